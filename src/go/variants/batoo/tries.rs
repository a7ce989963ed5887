//! What a player of Batoo may try, and what the referee makes of a stone on the true board.

use super::{Batoo, Hidden, Phase, Step};
use crate::board::{Colour, Point, Points};
use crate::game::{Refusal, Tried};
use crate::go::vertex::illegal;

impl Batoo {
    /// The points that look empty to the mover.
    fn open(&self) -> Points {
        self.go.position().empty() | self.secret(!self.to_move).into_iter().collect()
    }

    /// Why the mover, from what they know, may not try a stone on `point`. While an enemy stone
    /// is hidden, only the referee can tell whether a point that looks empty is legal.
    fn objection(&self, point: Point) -> Option<&'static str> {
        if !self.is_hiding(!self.to_move) {
            self.go.objection(self.to_move, point)
        } else if !self.open().contains(point) {
            Some("is occupied")
        } else {
            self.refused.contains(point).then_some("was refused in this turn")
        }
    }

    /// Why `colour`, whose turn it is, may not try `step`.
    pub(super) fn refusal(&self, colour: Colour, step: Option<Step>) -> Option<Refusal> {
        let about = |point, why: Option<&str>| why.map(|why| illegal(point, why));
        let why = match (self.phase, step) {
            (
                _,
                Some(
                    Step::Stone(point)
                    | Step::Hidden(point)
                    | Step::Scan(point)
                    | Step::Base(point),
                ),
            ) if !self.size().contains(point) => return about(point, Some("is off the board")),
            (Phase::Bases, Some(Step::Base(point))) => {
                return about(
                    point,
                    self.bases[colour].contains(point).then_some("is picked already"),
                );
            }
            (Phase::Bids { .. }, Some(Step::Bid(_)))
            | (Phase::Lot { .. }, Some(Step::Lot(_)))
            | (Phase::Play, Some(Step::Pass)) => return None,
            (Phase::Bases, _) => "expected a base, as in base C3",
            (Phase::Bids { .. }, _) => "expected a bid, as in bid 7",
            (Phase::Lot { .. }, _) => "expected B or W, to move first",
            (_, Some(Step::Hidden(_))) if self.hidden[colour] != Hidden::Unused => {
                "the hidden move is used"
            }
            (_, Some(Step::Stone(point) | Step::Hidden(point))) => {
                return about(point, self.objection(point));
            }
            (_, Some(Step::Scan(_))) if self.scanned[colour] => "the scan is used",
            (_, Some(Step::Scan(_))) if !self.is_hiding(!colour) => "no stone is hidden",
            (_, Some(Step::Scan(point))) => {
                return about(point, (!self.open().contains(point)).then_some("is occupied"));
            }
            _ => "expected a vertex, pass, hidden or scan",
        };
        Some(Refusal::Illegal(why.into()))
    }

    /// Tries a stone on the true board.
    pub(super) fn try_stone(&mut self, point: Point, hidden: bool) -> Tried {
        let mover = self.to_move;
        let Some(objection) = self.go.objection(mover, point) else {
            if hidden {
                self.hide(Some(point))
            } else {
                self.advance(Some(point))
            }
            return Tried::Played;
        };
        let (reason, telltale) = match self.go.position().clone().play(mover, point) {
            Err(_) => ("occupied", Points::single(point)),
            Ok(removed) if objection == "is suicide" => ("suicide", removed.suicided.neighbours()),
            Ok(_) => ("ko", Points::EMPTY),
        };
        if self.secret(!mover).is_some_and(|secret| telltale.contains(secret)) {
            self.reveal(!mover);
        }
        self.note_refusal(point);
        Tried::Rebuffed(reason)
    }
}
