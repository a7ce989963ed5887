//! The opening of Batoo: bases shown together, then bids for the first move.

use super::{Batoo, Phase};
use crate::board::{ByColour, Colour, Point};

impl Batoo {
    pub(super) fn pick(&mut self, colour: Colour, point: Point) {
        self.bases[colour].insert(point);
        self.picked[colour] += 1;
    }

    pub(super) fn show_bases(&mut self) {
        let clash = self.bases[Colour::Black] & self.bases[Colour::White];
        (self.plus, self.minus) = (self.plus - clash, self.minus | clash);
        let mut board = *self.go.position();
        for colour in Colour::BOTH {
            board.fill(self.bases[colour] - clash, Some(colour));
            board.stones(colour).iter().for_each(|point| self.trigger(colour, point));
        }
        board.fill(board.breathless(), None);
        self.bases = ByColour::from_fn(|colour| board.stones(colour));
        self.go.set_up(board, Colour::Black);
        self.phase = Phase::Bids { again: false };
    }

    pub(super) fn show_bids(&mut self) {
        let [Some(black), Some(white)] = std::mem::take(&mut self.bids).0 else { return };
        match self.tie_first {
            _ if black > white => self.begin(Colour::Black, black),
            _ if white > black => self.begin(Colour::White, white),
            _ if self.phase == (Phase::Bids { again: false }) => {
                self.phase = Phase::Bids { again: true }
            }
            Some(first) => self.begin(first, black),
            None => self.phase = Phase::Lot { bid: black },
        }
    }

    pub(super) fn begin(&mut self, first: Colour, bid: u8) {
        self.bonus[!first] += i32::from(bid);
        self.received[!first] = bid;
        self.go.set_up(*self.go.position(), first);
        (self.phase, self.first, self.to_move) = (Phase::Play, first, first);
    }
}
