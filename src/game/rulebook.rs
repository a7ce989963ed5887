//! Rules in words, for a newcomer. Each sentence stands in English and in Chinese, side by side.
//! The Chinese is model-translated.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

/// Formats whichever of two sentences is in the language.
macro_rules! say {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        match $language {
            $crate::game::Language::English => std::fmt::format(format_args!($english)),
            $crate::game::Language::Chinese => std::fmt::format(format_args!($chinese)),
        }
    };
}
pub(crate) use say;

impl Language {
    /// Such as "a, b and c".
    pub fn all_of(self, items: impl IntoIterator<Item = String>) -> String {
        self.list(items, &say!(self, " and ", "、"))
    }

    pub fn any_of(self, items: impl IntoIterator<Item = String>) -> String {
        self.list(items, &say!(self, " or ", "或"))
    }

    fn list(self, items: impl IntoIterator<Item = String>, last_gap: &str) -> String {
        let mut items: Vec<_> = items.into_iter().collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() {
            last
        } else {
            items.join(&say!(self, ", ", "、")) + last_gap + &last
        }
    }
}

/// One topic of a game's rules.
#[derive(Clone, Debug)]
pub struct Section<Diagram> {
    pub heading: String,
    pub lines: Vec<String>,
    /// Each with its caption.
    pub diagrams: Vec<(Diagram, String)>,
}

impl<Diagram> Section<Diagram> {
    pub fn new(heading: String, lines: Vec<String>) -> Self {
        Self { heading, lines, diagrams: Vec::new() }
    }

    pub fn map<Other>(self, mut draw: impl FnMut(Diagram) -> Other) -> Section<Other> {
        let diagrams = self.diagrams.into_iter().map(|(diagram, caption)| (draw(diagram), caption));
        Section { heading: self.heading, lines: self.lines, diagrams: diagrams.collect() }
    }
}
