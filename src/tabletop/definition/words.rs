//! The words of one line of a definition, read from left to right.

use super::BadDefinition;
use crate::text::excerpt;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub type Read<T> = Result<T, BadDefinition>;

#[derive(Clone, Debug)]
pub struct Line {
    /// Its number; for a line taken from another game, that of the `like` which took it.
    pub number: usize,
    pub inherited: bool,
    pub words: Vec<String>,
}

impl Line {
    pub fn keyword(&self) -> &str {
        &self.words[0]
    }

    /// The words after the keyword.
    pub fn rest(&self) -> Words<'_> {
        Words { line: self, next: 1 }
    }

    pub fn error(&self, cause: impl Display) -> BadDefinition {
        let cause = match self.inherited {
            true => format!("in the inherited `{}`: {cause}", excerpt(&self.words.join(" "))),
            false => cause.to_string(),
        };
        BadDefinition { line: self.number, cause }
    }
}

pub struct Words<'a> {
    line: &'a Line,
    next: usize,
}

impl<'a> Words<'a> {
    pub fn error(&self, cause: impl Display) -> BadDefinition {
        self.line.error(cause)
    }

    /// The error for the word just read.
    pub fn expected(&self, what: impl Display) -> BadDefinition {
        let found = excerpt(&self.line.words[self.next - 1]);
        self.error(format!("expected {what}, found `{found}`"))
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.line.words.get(self.next).map(String::as_str)
    }

    pub fn optional(&mut self) -> Option<&'a str> {
        self.peek().inspect(|_| self.next += 1)
    }

    pub fn word(&mut self, what: impl Display) -> Read<&'a str> {
        let last = &self.line.words[self.next - 1];
        self.optional()
            .ok_or_else(|| self.error(format!("expected {what} after `{}`", excerpt(last))))
    }

    /// Reads `word` if it comes next.
    pub fn skip(&mut self, word: &str) -> bool {
        let found = self.peek().is_some_and(|next| next.eq_ignore_ascii_case(word));
        self.next += usize::from(found);
        found
    }

    /// Reads one of `choices` if it comes next.
    pub fn any_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|choice| self.skip(choice.0)).map(|choice| choice.1)
    }

    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Read<T> {
        if let Some(chosen) = self.any_of(choices) {
            return Ok(chosen);
        }
        let names: Vec<_> = choices.iter().map(|choice| format!("`{}`", choice.0)).collect();
        let what = names.join(" or ");
        self.word(&what)?;
        Err(self.expected(what))
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Read<T> {
        let what = format!("a number from {} to {}", range.start(), range.end());
        let number = self.word(&what)?.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(what))
    }

    /// Reads `2` or `1-3`, within `range`.
    pub fn span(&mut self, range: RangeInclusive<u8>) -> Read<(u8, u8)> {
        let what =
            format!("a number or a range such as 1-2, from {} to {}", range.start(), range.end());
        let word = self.word(&what)?;
        let (least, most) = word.split_once('-').unwrap_or((word, word));
        let read = |end: &str| end.parse().ok().filter(|end| range.contains(end));
        let span = read(least).zip(read(most)).filter(|(least, most)| least <= most);
        span.ok_or_else(|| self.expected(what))
    }

    pub fn end(&mut self) -> Read<()> {
        self.optional().map_or(Ok(()), |_| Err(self.expected("the end of the line")))
    }
}
