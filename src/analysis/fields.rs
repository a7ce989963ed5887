//! Reads the fields of a message, so that whatever is wrong names its field.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// The fields that Yose or KataGo reads. Any other is probably misspelt.
const FIELDS: &str = "id terminateId turnNumbers boardXSize boardYSize moves initialStones \
    initialPlayer rules komi whiteHandicapBonus analyzeTurns maxVisits priority priorities \
    avoidMoves allowMoves includeOwnership includeOwnershipStdev includeMovesOwnership \
    includeMovesOwnershipStdev includePolicy includePVVisits analysisPVLen \
    reportDuringSearchEvery firstReportDuringSearchAfter overrideSettings rootPolicyTemperature \
    rootFpuReductionMax includeEndgame endgameTime endgameRegion endgameAlive endgameDead";

/// What is wrong with a field.
pub struct Fault {
    pub field: &'static str,
    pub text: String,
}

pub fn fault<E: ToString>(field: &'static str) -> impl Fn(E) -> Fault {
    move |cause| Fault { field, text: cause.to_string() }
}

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Value);

impl<'a> Fields<'a> {
    /// The fields that no query has.
    pub fn unknown(self) -> impl Iterator<Item = &'a String> {
        let names = self.0.as_object().into_iter().flat_map(Map::keys);
        names.filter(|name| !FIELDS.split(' ').any(|known| known == name.as_str()))
    }

    pub fn optional<T: DeserializeOwned>(self, field: &'static str) -> Result<Option<T>, Fault> {
        Option::deserialize(&self.0[field]).map_err(fault(field))
    }

    pub fn required<T: DeserializeOwned>(self, field: &'static str) -> Result<T, Fault> {
        self.optional(field)?.ok_or_else(|| fault(field)("the field is required"))
    }

    pub fn flag(self, field: &'static str) -> Result<bool, Fault> {
        Ok(self.optional(field)?.unwrap_or(false))
    }

    pub fn within<T: DeserializeOwned + PartialOrd + Display>(
        self,
        field: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Fault> {
        match self.optional(field)? {
            Some(value) if !range.contains(&value) => {
                Err(fault(field)(format!("must be from {} to {}", range.start(), range.end())))
            }
            value => Ok(value),
        }
    }

    /// Refuses a query that has both fields.
    pub fn either(self, field: &'static str, other: &str) -> Result<(), Fault> {
        if self.0[field].is_null() || self.0[other].is_null() {
            return Ok(());
        }
        Err(fault(field)(format!("cannot go with {other}")))
    }
}
