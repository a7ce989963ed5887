//! Rules as text: a name, or any mixture spelt field by field as KataGo spells it, in JSON or in
//! the compact form `koSIMPLEscoreAREAtaxNONEsui0`.

use std::str::FromStr;

use serde_json::{Map, Value, json};

use super::{Compensation, Ko, Rules, Scoring, Tax};
use crate::text::{excerpt, plain};

/// Each rule set, under its name and the other names that clients and records use.
const NAMED: [(Rules, &str, &[&str]); 9] = [
    (Rules::CHINESE, "chinese", &["chinesekgs", "chineseogs", "cn", "zh"]),
    (Rules::JAPANESE, "japanese", &["korean", "jp", "ja", "kr", "ko"]),
    (Rules::AGA, "aga", &["bga", "french"]),
    (Rules::NEW_ZEALAND, "new-zealand", &["nz"]),
    (Rules::TROMP_TAYLOR, "tromp-taylor", &["tt"]),
    (Rules::ING, "ing", &["goe"]),
    (Rules::AGA_BUTTON, "aga-button", &[]),
    (Rules::STONE_SCORING, "stone-scoring", &["ancientarea"]),
    (Rules::ANCIENT_TERRITORY, "ancient-territory", &[]),
];

/// Each field's name in JSON, and in the compact form.
const FIELDS: [(&str, &str); 7] = [
    ("ko", "ko"),
    ("scoring", "score"),
    ("tax", "tax"),
    ("suicide", "sui"),
    ("hasButton", "button"),
    ("whiteHandicapBonus", "whb"),
    ("friendlyPassOk", "fpok"),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRules {
    #[error(
        "unknown rules {:?}; the rules are {}, or KataGo's fields",
        excerpt(.0),
        NAMED.map(|named| named.1).join(", ")
    )]
    Unknown(String),
    #[error("unsupported rule: {} {}", excerpt(.field), excerpt(.value))]
    Unsupported { field: String, value: String },
    #[error("bad JSON: {0}")]
    Json(String),
}

/// What a text says of the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spelling {
    /// Here `agreed_dead` is KataGo's `friendlyPassOk`, which matters only under area scoring.
    fields: Rules,
    /// The komi, if the text has one.
    pub komi: Option<f64>,
}

impl Spelling {
    /// Reads a text as KataGo means it: its `chinese` has simple ko, as tournaments do.
    pub fn of_katago(text: &str) -> Result<Self, BadRules> {
        let is_chinese = text.trim().eq_ignore_ascii_case("chinese");
        if is_chinese {
            Ok(Rules { ko: Ko::Simple, ..Rules::CHINESE }.into())
        } else {
            text.parse()
        }
    }

    /// The same for a string or an object.
    pub fn from_json(json: &Value) -> Result<Self, BadRules> {
        Self::of_katago(&plain(json))
    }

    /// Fields and their values. Those left out are Tromp-Taylor's, but the tax suits the scoring.
    pub fn from_fields<T: AsRef<str>>(fields: &[(&str, T)]) -> Result<Self, BadRules> {
        let mut spelling = Self::from(Rules::TROMP_TAYLOR);
        for (field, value) in fields {
            spelling.amend(field, value.as_ref())?;
        }
        let rules = &mut spelling.fields;
        if rules.scoring == Scoring::Territory && fields.iter().all(|field| field.0 != "tax") {
            rules.tax = Tax::Seki;
        }
        Ok(spelling)
    }

    /// The rules that are meant. Territory is never counted with dead stones as alive, for taking
    /// them would cost points; KataGo settles them in a phase of its own after the passes.
    pub fn rules(self) -> Rules {
        let agreed_dead = self.fields.agreed_dead || self.fields.scoring == Scoring::Territory;
        Rules { agreed_dead, ..self.fields }
    }

    /// The text's komi, or else the one that KataGo takes with these rules.
    pub fn komi_or_usual(self) -> f64 {
        self.komi.unwrap_or(match self.fields.scoring {
            Scoring::Territory => 6.5,
            Scoring::Area if self.fields.button => 7.0,
            Scoring::Area => 7.5,
        })
    }

    /// Sets one field, by its name in JSON.
    pub fn amend(&mut self, field: &str, value: &str) -> Result<(), BadRules> {
        let unsupported = || BadRules::Unsupported { field: field.into(), value: value.into() };
        let (rules, value) = (&mut self.fields, value.trim().to_ascii_uppercase());
        let flag = match value.as_str() {
            "TRUE" | "1" => Ok(true),
            "FALSE" | "0" => Ok(false),
            _ => Err(unsupported()),
        };
        match (field, value.as_str()) {
            ("ko", "SIMPLE") => rules.ko = Ko::Simple,
            ("ko", "POSITIONAL") => rules.ko = Ko::Positional,
            ("ko", "SITUATIONAL") => rules.ko = Ko::Situational,
            ("scoring" | "score", "AREA") => rules.scoring = Scoring::Area,
            ("scoring" | "score", "TERRITORY") => rules.scoring = Scoring::Territory,
            ("tax", "NONE") => rules.tax = Tax::None,
            ("tax", "SEKI") => rules.tax = Tax::Seki,
            ("tax", "ALL") => rules.tax = Tax::All,
            ("suicide", _) => rules.suicide = flag?,
            ("hasButton", _) => rules.button = flag?,
            ("whiteHandicapBonus", "0") => rules.compensation = Compensation::None,
            ("whiteHandicapBonus", "N") => rules.compensation = Compensation::Every,
            ("whiteHandicapBonus", "N-1") => rules.compensation = Compensation::AllButOne,
            ("friendlyPassOk", _) => rules.agreed_dead = flag?,
            ("komi", komi) => {
                let komi = komi.parse().ok().filter(|komi: &f64| komi.is_finite());
                self.komi = Some(komi.ok_or_else(unsupported)?);
            }
            _ => return Err(unsupported()),
        }
        Ok(())
    }

    /// Every field but the komi.
    pub fn to_json(self) -> Value {
        let rules = self.fields;
        json!({
            "ko": match rules.ko {
                Ko::Simple => "SIMPLE",
                Ko::Positional => "POSITIONAL",
                Ko::Situational => "SITUATIONAL",
            },
            "scoring": if rules.scoring == Scoring::Area { "AREA" } else { "TERRITORY" },
            "tax": match rules.tax {
                Tax::None => "NONE",
                Tax::Seki => "SEKI",
                Tax::All => "ALL",
            },
            "suicide": rules.suicide,
            "hasButton": rules.button,
            "whiteHandicapBonus": match rules.compensation {
                Compensation::None => "0",
                Compensation::Every => "N",
                Compensation::AllButOne => "N-1",
            },
            "friendlyPassOk": rules.agreed_dead,
        })
    }

    /// One word that parses to these fields: a name, or else the compact form.
    pub fn word(self) -> String {
        let json = self.to_json();
        let field = |(name, short): (&str, &str)| match &json[name] {
            Value::Bool(flag) => format!("{short}{}", u8::from(*flag)),
            value => format!("{short}{}", plain(value)),
        };
        let rules = self.rules();
        let name = rules.name().filter(|_| Self::from(rules).fields == self.fields);
        name.map_or_else(|| FIELDS.map(field).concat(), str::to_owned)
    }
}

impl From<Rules> for Spelling {
    fn from(rules: Rules) -> Self {
        let agreed_dead = rules.agreed_dead && rules.scoring == Scoring::Area;
        Self { fields: Rules { agreed_dead, ..rules }, komi: None }
    }
}

impl FromStr for Spelling {
    type Err = BadRules;

    fn from_str(text: &str) -> Result<Self, BadRules> {
        let text = text.trim();
        if let Some(rules) = Rules::named(text) {
            return Ok(rules.into());
        }
        if text.starts_with('{') {
            let object: Map<String, Value> =
                serde_json::from_str(text).map_err(|bad| BadRules::Json(bad.to_string()))?;
            let fields = object.iter().map(|(field, value)| (field.as_str(), plain(value)));
            return Self::from_fields(&fields.collect::<Vec<_>>());
        }
        Self::from_fields(&compact_fields(text).ok_or_else(|| BadRules::Unknown(text.into()))?)
    }
}

/// The fields of the compact form, whose names are in lower case and whose values are not.
fn compact_fields(mut text: &str) -> Option<Vec<(&'static str, &str)>> {
    let mut fields = Vec::new();
    while !text.is_empty() || fields.is_empty() {
        let end = text.find(|letter: char| !letter.is_ascii_lowercase())?;
        let (name, rest) = text.split_at(end);
        let mut known = FIELDS.into_iter().chain([("scoring", "scoring"), ("komi", "komi")]);
        let (field, _) = known.find(|field| field.1 == name)?;
        let end = rest.find(|letter: char| letter.is_ascii_lowercase()).unwrap_or(rest.len());
        fields.push((field, rest[..end].trim()));
        text = &rest[end..];
    }
    Some(fields)
}

impl Rules {
    /// Reads a name, whatever its case, spaces, hyphens and underscores.
    pub fn named(name: &str) -> Option<Self> {
        let bare = |name: &str| name.to_ascii_lowercase().replace([' ', '-', '_'], "");
        let word = bare(name);
        let found = NAMED.iter().find(|it| bare(it.1) == word || it.2.contains(&word.as_str()));
        found.map(|named| named.0)
    }

    /// The name of the rules, unless they are a mixture.
    pub fn name(self) -> Option<&'static str> {
        NAMED.iter().find(|named| named.0 == self).map(|named| named.1)
    }

    /// One word that parses to these rules.
    pub fn word(self) -> String {
        Spelling::from(self).word()
    }
}

impl FromStr for Rules {
    type Err = BadRules;

    fn from_str(text: &str) -> Result<Self, BadRules> {
        text.parse().map(Spelling::rules)
    }
}
