//! The options of a game: what it offers, and what was chosen.

use crate::text::excerpt;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// One option that a game offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: &'static str,
    pub default: &'static str,
    pub help: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadOption {
    #[error("unknown option {name:?}; the options are {valid}")]
    Unknown { name: String, valid: String },
    #[error("option {name}: {cause}")]
    Value { name: &'static str, cause: String },
}

impl BadOption {
    pub fn value(name: &'static str, cause: impl Into<String>) -> Self {
        Self::Value { name, cause: cause.into() }
    }
}

/// A value, as text, for each option of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    settings: &'static [Setting],
    /// By the user.
    chosen: BTreeMap<&'static str, String>,
    /// The option, if any, whose choice no record overrides.
    firm: Option<&'static str>,
    /// By the record that was read last. These come first.
    recorded: BTreeMap<&'static str, String>,
    /// In place of the defaults, for what that record left open.
    assumed: BTreeMap<&'static str, &'static str>,
}

impl Options {
    /// Every option at its default.
    pub fn new(settings: &'static [Setting]) -> Self {
        let (chosen, firm, recorded, assumed) = Default::default();
        Self { settings, chosen, firm, recorded, assumed }
    }

    pub fn offers(&self, name: &str) -> bool {
        self.setting(name).is_some()
    }

    /// Chooses a value. Its game checks it on starting.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), BadOption> {
        let name = self.known(name)?;
        self.recorded.remove(name);
        self.chosen.insert(name, value.to_owned());
        Ok(())
    }

    /// Keeps records from changing this option.
    pub fn insist(&mut self, name: &'static str) {
        self.firm = Some(name);
    }

    /// Takes a record's value, which hides the user's until the record is forgotten.
    pub fn follow_record(&mut self, name: &str, value: &str) -> Result<(), BadOption> {
        let name = self.known(name)?;
        if self.firm != Some(name) {
            self.recorded.insert(name, value.to_owned());
        }
        Ok(())
    }

    /// Fills a record's gap. The option still counts as not [chosen](Self::is_chosen).
    pub fn assume(&mut self, name: &'static str, value: &'static str) {
        self.assumed.insert(name, value);
    }

    /// For a new game, which keeps what the last record stated.
    pub fn forget_assumptions(&mut self) {
        self.assumed.clear();
    }

    /// For another record, which owes nothing to the last.
    pub fn forget_record(&mut self) {
        self.recorded.clear();
        self.assumed.clear();
    }

    fn known(&self, name: &str) -> Result<&'static str, BadOption> {
        self.setting(name).map(|setting| setting.name).ok_or_else(|| {
            let names: Vec<_> = self.settings.iter().map(|setting| setting.name).collect();
            let valid =
                if names.is_empty() { "none in this game".into() } else { names.join(", ") };
            BadOption::Unknown { name: name.chars().take(40).collect(), valid }
        })
    }

    /// Every option with its value, chosen or not.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.settings.iter().map(|setting| (setting.name, self.text(setting.name)))
    }

    /// Whether the option was set or stated by a record, if only to its default.
    pub fn is_chosen(&self, name: &str) -> bool {
        self.chosen.contains_key(name) || self.recorded.contains_key(name)
    }

    /// The value of an option that the game offers.
    pub fn text(&self, name: &str) -> &str {
        let setting = self.setting(name).expect("a game reads only its own options");
        let given = self.recorded.get(setting.name).or_else(|| self.chosen.get(setting.name));
        let usual = self.assumed.get(setting.name).copied().unwrap_or(setting.default);
        given.map_or(usual, String::as_str)
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &'static str) -> Result<T, BadOption> {
        let bad = |cause: T::Err| BadOption::value(name, cause.to_string());
        self.text(name).parse().map_err(bad)
    }

    /// The value of an option that is a finite number.
    pub fn number(&self, name: &'static str) -> Result<f64, BadOption> {
        let text = self.text(name);
        let bad = || BadOption::value(name, format!("{text:.40} is not a number"));
        text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(bad)
    }

    /// The value of an option that is a whole number in `range`.
    pub fn whole(&self, name: &'static str, range: RangeInclusive<u32>) -> Result<u32, BadOption> {
        let text = self.text(name);
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most, text) = (range.start(), range.end(), excerpt(text));
            BadOption::value(name, format!("{text:?} is not a whole number from {least} to {most}"))
        })
    }

    /// The meaning of an option that is one of a few words.
    pub fn one_of<T: Copy>(&self, name: &'static str, words: &[(&str, T)]) -> Result<T, BadOption> {
        let text = self.text(name);
        let found = words.iter().find(|word| word.0.eq_ignore_ascii_case(text));
        found.map(|word| word.1).ok_or_else(|| {
            let valid = words.iter().map(|word| word.0).collect::<Vec<_>>().join(", ");
            BadOption::value(name, format!("{:?} is not one of {valid}", excerpt(text)))
        })
    }

    pub fn flag(&self, name: &'static str) -> Result<bool, BadOption> {
        self.one_of(name, &[("true", true), ("false", false)])
    }

    fn setting(&self, name: &str) -> Option<&'static Setting> {
        self.settings.iter().find(|setting| setting.name.eq_ignore_ascii_case(name))
    }
}
