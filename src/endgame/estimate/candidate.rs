//! A move that is not yet in the tree, with as much of its results as has had to be read.

use super::moves::Reading;
use super::reader::{POINT, Reader, Turn};
use crate::board::Colour;
use crate::endgame::Halt;
use crate::endgame::exact::local::{Played, State};

/// Its figures are the mover's, in the reader's units.
pub struct Candidate {
    mover: Colour,
    pub cell: u8,
    pub state: State,
    /// The cell that the other player may not answer at.
    pub ko: Option<u8>,
    /// What it settles, less its stone.
    pub gain: i32,
    /// The most that it gets if it is answered.
    most: i32,
    /// What it gets if it is answered, and if it is not.
    results: Option<[i32; 2]>,
    is_idle: Option<bool>,
}

/// The moves worth reading, the likeliest first.
fn plays(reader: &Reader, state: &State, mover: Colour, ko: Option<u8>) -> Vec<(u8, Played)> {
    let mut list = Reading::new(reader.field, state, mover).moves(ko.is_some());
    list.sort_unstable_by_key(|item| -item.0);
    let cells = list.into_iter().map(|item| item.1).filter(|&cell| Some(cell) != ko);
    cells.filter_map(|cell| Some((cell, reader.field.play(state, mover, cell)?))).collect()
}

impl Candidate {
    /// The moves of a player who is banned from `ko`.
    pub fn all(reader: &Reader, state: &State, mover: Colour, ko: Option<u8>) -> Vec<Self> {
        let of = |(cell, played)| Self::new(state, mover, cell, &played);
        plays(reader, state, mover, ko).into_iter().map(of).collect()
    }

    pub fn new(before: &State, mover: Colour, cell: u8, played: &Played) -> Self {
        let (ko, gain, state) = (Reader::ban(before, played), Reader::gain(played), played.state);
        Self { mover, cell, state, ko, gain, most: i32::MAX, results: None, is_idle: None }
    }

    /// Its results, unless an answer holds it below `target`. A threat is read only as far as to
    /// know that it must be answered under `tax`.
    pub fn read(
        &mut self,
        reader: &mut Reader,
        target: i32,
        tax: f32,
    ) -> Result<Option<[i32; 2]>, Halt> {
        if self.results.is_none() && self.most >= target {
            let turn = Turn::of(!self.mover, self.ko);
            let reply = reader.test(&self.state, turn, self.gain + 1 - target)?;
            self.most = self.gain - reply;
            if self.most >= target {
                let reply = reader.stop(&self.state, turn, reply)?;
                let enough = (tax + 2.0) as i32 * POINT - reply;
                let free =
                    reader.stop_up_to(&self.state, Turn::of(self.mover, None), enough, enough)?;
                let free = if free < enough { free } else { free + 20 * POINT };
                self.most = self.gain - reply;
                self.results = Some([self.most, self.gain + free]);
            }
        }
        Ok(self.results.filter(|_| self.most >= target))
    }

    /// Whether it is a mere threat: some answer leaves neither stop better for the mover than it
    /// was. `second` is his stop when the other starts.
    pub fn is_idle(&mut self, reader: &mut Reader, second: i32) -> Result<bool, Halt> {
        if let Some(known) = self.is_idle {
            return Ok(known);
        }
        let is_threat =
            self.ko.is_none() && self.results.is_some_and(|[answered, free]| free > answered);
        let replies =
            if is_threat { plays(reader, &self.state, !self.mover, None) } else { Vec::new() };
        for (_, played) in replies.into_iter().filter(|reply| !reply.1.takes_ko) {
            let gain = self.gain - Reader::gain(&played);
            let (more, as_much) = (self.most + 1 - gain, gain - second);
            if reader.test(&played.state, Turn::of(self.mover, None), more)? < more
                && reader.test(&played.state, Turn::of(!self.mover, None), as_much)? >= as_much
            {
                return Ok(*self.is_idle.insert(true));
            }
        }
        Ok(*self.is_idle.insert(false))
    }
}
