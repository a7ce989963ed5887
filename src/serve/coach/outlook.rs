//! What best play makes of a position.

use crate::board::{Colour, Points};
use crate::cgt::Rational;
use crate::endgame::{Analysis, Certainty};
use crate::game::Action;
use crate::life::Status;

/// Half the range of a result: by estimated regions, and by a search in units of its judge's error.
const REGIONS_DOUBT: f64 = 0.5;

pub struct Outlook {
    /// Black's, and half its range.
    pub lead: f64,
    pub doubt: f64,
    pub certainty: Certainty,
    /// Empty if no move has been found, and a search must choose.
    pub line: Vec<(Colour, Action)>,
    /// Whether no move gains anything.
    pub is_over: bool,
    pub is_endgame: bool,
    /// If the board was counted.
    pub dead: Option<Points>,
    /// In a problem of life and death.
    pub fate: Option<Status>,
    /// If that made it.
    pub analysis: Option<Analysis>,
}

impl Outlook {
    pub fn best(&self) -> Option<Action> {
        self.line.first().map(|step| step.1)
    }

    pub(super) fn of(analysis: Analysis) -> Option<Self> {
        let (play, mover) = (analysis.play.as_ref().ok(), analysis.game.go().to_move());
        let result = play.and_then(|play| Some((play.value.ok()?, play.certainty)));
        let (lead, certainty) = result.or(analysis.count.map(|it| (it, Certainty::Estimated)))?;
        let best = play.and_then(|play| play.best.first().copied().or(play.safe));
        let line = play.iter().flat_map(|play| &play.line).map(|step| (step.colour, step.action));
        let mut line: Vec<_> = line.collect();
        if line.first().map(|step| step.1) != best {
            line = best.map(|best| (mover, best)).into_iter().collect();
        }
        // A problem in one corner of an open board is over once it has no region.
        let is_cold = analysis.entries.is_empty()
            || analysis.temperature().is_some_and(|heat| heat <= Rational::ZERO);
        Some(Self {
            lead: lead.to_f64(),
            doubt: if certainty == Certainty::Estimated { REGIONS_DOUBT } else { 0.0 },
            certainty,
            line,
            is_over: is_cold && analysis.game.stack().is_empty() || analysis.game.is_cleaning_up(),
            is_endgame: true,
            dead: None,
            fate: None,
            analysis: Some(analysis),
        })
    }
}
