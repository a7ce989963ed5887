//! Any mixture of rules, spelt field by field as KataGo's protocols and records spell it.

use serde_json::{Value, json};

use super::{BadRules, Compensation, Ko, Rules, Scoring};
use crate::text::excerpt;

/// Each field's name in JSON, and in the compact form `koSIMPLEscoreAREAtaxNONEsui0`.
const FIELDS: [(&str, &str); 7] = [
    ("ko", "ko"),
    ("scoring", "score"),
    ("tax", "tax"),
    ("suicide", "sui"),
    ("hasButton", "button"),
    ("whiteHandicapBonus", "whb"),
    ("friendlyPassOk", "fpok"),
];

impl Rules {
    pub fn to_json(self) -> Value {
        json!({
            "ko": match self.ko {
                Ko::Simple => "SIMPLE",
                Ko::Positional => "POSITIONAL",
                Ko::Situational => "SITUATIONAL",
            },
            "scoring": if self.scoring == Scoring::Area { "AREA" } else { "TERRITORY" },
            "tax": if self.seki_scores { "NONE" } else { "SEKI" },
            "suicide": self.suicide,
            "hasButton": false,
            "whiteHandicapBonus": match self.compensation {
                Compensation::None => "0",
                Compensation::Every => "N",
                Compensation::AllButOne => "N-1",
            },
            "friendlyPassOk": self.agreed_dead,
        })
    }

    /// Reads a name as KataGo means it: its `chinese` has simple ko, as tournaments do.
    pub fn from_kata_name(name: &str) -> Result<Self, BadRules> {
        let is_chinese = name.eq_ignore_ascii_case("chinese");
        if is_chinese { Ok(Self { ko: Ko::Simple, ..Self::CHINESE }) } else { name.parse() }
    }

    /// Reads a name, or an object whose fields amend these rules.
    pub fn amended(mut self, json: &Value) -> Result<Self, String> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let Some(fields) = json.as_object() else {
            return Self::from_kata_name(&text(json)).map_err(|bad| bad.to_string());
        };
        for (field, value) in fields.iter().filter(|field| field.0 != "komi") {
            self.amend(field, &text(value))?;
        }
        Ok(self)
    }

    /// Sets one field, by its name in JSON.
    pub fn amend(&mut self, field: &str, value: &str) -> Result<(), String> {
        match (field, value.to_ascii_uppercase().as_str()) {
            ("ko", "SIMPLE") => self.ko = Ko::Simple,
            ("ko", "POSITIONAL") => self.ko = Ko::Positional,
            ("ko", "SITUATIONAL") => self.ko = Ko::Situational,
            ("scoring", "AREA") => self.scoring = Scoring::Area,
            ("scoring", "TERRITORY") => self.scoring = Scoring::Territory,
            ("tax", "NONE") => self.seki_scores = true,
            ("tax", "SEKI") => self.seki_scores = false,
            ("suicide", "TRUE" | "1") => self.suicide = true,
            ("suicide", "FALSE" | "0") => self.suicide = false,
            ("hasButton", "FALSE" | "0") => {}
            ("whiteHandicapBonus", "0") => self.compensation = Compensation::None,
            ("whiteHandicapBonus", "N") => self.compensation = Compensation::Every,
            ("whiteHandicapBonus", "N-1") => self.compensation = Compensation::AllButOne,
            ("friendlyPassOk", "TRUE" | "1") => self.agreed_dead = true,
            ("friendlyPassOk", "FALSE" | "0") => self.agreed_dead = false,
            _ => return Err(format!("unsupported rule: {} {}", excerpt(field), excerpt(value))),
        }
        Ok(())
    }

    /// One word that parses to these rules: their name, or else the compact form.
    pub fn word(self) -> String {
        let json = self.to_json();
        let field = |(name, short): (&str, &str)| match &json[name] {
            Value::Bool(flag) => format!("{short}{}", u8::from(*flag)),
            value => format!("{short}{}", value.as_str().unwrap_or_default()),
        };
        self.name().map_or_else(|| FIELDS.map(field).concat(), str::to_owned)
    }

    /// Reads the compact form, in which the fields left out are Tromp-Taylor's.
    pub(super) fn from_fields(mut text: &str) -> Option<Self> {
        let mut rules = Self::TROMP_TAYLOR;
        text.starts_with("ko").then_some(())?;
        while !text.is_empty() {
            let (field, rest) =
                FIELDS.iter().find_map(|(name, short)| Some((name, text.strip_prefix(short)?)))?;
            let end = rest.find(|letter: char| letter.is_ascii_lowercase()).unwrap_or(rest.len());
            rules.amend(field, &rest[..end]).ok()?;
            text = &rest[end..];
        }
        Some(rules)
    }
}
