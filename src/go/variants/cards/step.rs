//! The actions of Card Go and Cardie, and their numbers.

use super::DECK;
use crate::board::Point;
use crate::game::Action;

/// One action of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Pass,
    Stone(Point),
    Remove(Point),
    Discard,
    ChooseCard,
    ChooseDie,
    Stop,
    /// Chance shows this face of the die.
    Rolled(u8),
    /// Chance turns this card of the [`DECK`].
    Drawn(usize),
}

pub const WORDS: [(Step, &str); 5] = [
    (Step::Pass, "pass"),
    (Step::Discard, "discard"),
    (Step::ChooseCard, "card"),
    (Step::ChooseDie, "die"),
    (Step::Stop, "stop"),
];

impl From<Step> for Action {
    fn from(step: Step) -> Self {
        let rest = 2 * Point::LIMIT;
        Self(match step {
            Step::Pass => 0,
            Step::Stone(point) => point.index(),
            Step::Remove(point) => Point::LIMIT + point.index(),
            Step::Discard => rest,
            Step::ChooseCard => rest + 1,
            Step::ChooseDie => rest + 2,
            Step::Stop => rest + 3,
            Step::Rolled(face) => rest + 3 + usize::from(face),
            Step::Drawn(card) => rest + 10 + card,
        } as u16)
    }
}

impl Step {
    pub fn of(action: Action) -> Option<Self> {
        let (kind, index) = (action.0 as usize / Point::LIMIT, action.0 as usize % Point::LIMIT);
        match (kind, index) {
            (0, 0) => Some(Self::Pass),
            (0, _) => Point::from_index(index).map(Self::Stone),
            (1, _) => Point::from_index(index).map(Self::Remove),
            (2, 0..4) => Some(WORDS[index + 1].0),
            (2, 4..10) => Some(Self::Rolled(index as u8 - 3)),
            (2, _) if index - 10 < DECK.len() => Some(Self::Drawn(index - 10)),
            _ => None,
        }
    }
}
