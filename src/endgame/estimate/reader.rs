//! Reads a region out in alternating play, for its stops: the results with nothing else on the board.
//!
//! It is an alpha-beta search to the end of the game of [`moves`](super::moves). A player who may
//! not retake a ko can wait, which lifts the ban. If the taker then passes too, he gives the ko up.
//! Parts of a position that have come apart are read alone first, and dropped if they are cold.

use super::field::Field;
use super::moves::Reading;
use crate::board::Colour;
use crate::endgame::budget::{Halt, Meter};
use crate::endgame::exact::local::{Played, State};
use crate::random::scatter;

/// Results are in parts of a point, of which taking a ko costs one. That changes no whole number,
/// but marks a result that rests on winning a ko, and so is no number under a tax.
pub const POINT: i32 = 32;
/// Worse than any result.
const LOST: i32 = -500 * POINT;
const NO_CELL: u8 = 64;
/// The slots of the table at first, and at most.
const SLOTS: [usize; 2] = [1 << 10, 1 << 22];

/// All that matters in a position but its stones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    mover: Colour,
    /// The cell that a ko closes to the mover.
    ko: u8,
    /// By colour, whether it has given up its kos.
    yields: [bool; 2],
    /// Whether this is the clean-up, in which stones cost nothing.
    is_free: bool,
}

impl Turn {
    pub fn of(mover: Colour, ko: Option<u8>) -> Self {
        Self { mover, ko: ko.unwrap_or(NO_CELL), yields: [false; 2], is_free: false }
    }

    fn passed(self) -> Self {
        Self { mover: !self.mover, ko: NO_CELL, ..self }
    }

    fn key(self, state: &State) -> u64 {
        let flags = [self.mover as u8, self.ko, self.yields[0].into(), self.yields[1].into()];
        let turn = u64::from(u32::from_le_bytes(flags)) << 1 | u64::from(self.is_free);
        let mix = |key: u64, set: u64| {
            let wide = u128::from(key ^ set) * 0x9e37_79b9_7f4a_7c15;
            wide as u64 ^ (wide >> 64) as u64
        };
        [state.room.0, state.walled.0].as_flattened().iter().copied().fold(scatter(turn), mix)
    }
}

/// Bounds on the mover's result if he plays a stone.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    least: i16,
    most: i16,
    cell: u8,
    /// The logarithm of the steps that it took.
    work: u8,
}

pub struct Reader<'a> {
    pub field: &'a Field,
    meter: Meter<'a>,
    slots: Vec<Slot>,
    filled: usize,
    pub steps: u64,
    /// The positions of the current line that followed a capture.
    path: Vec<u64>,
    /// By colour, the cell last played and the reply: how well that reply has done.
    merit: Box<[[[i16; 64]; 65]; 2]>,
}

impl<'a> Reader<'a> {
    pub fn new(field: &'a Field, meter: Meter<'a>) -> Self {
        let (slots, merit) = (vec![Slot::default(); SLOTS[0]], Box::new([[[0; 64]; 65]; 2]));
        Self { field, meter, slots, filled: 0, steps: 0, path: Vec::new(), merit }
    }

    /// Allows so many steps from now.
    pub fn allow(&mut self, steps: u64) {
        self.meter.allow(Some(steps));
    }

    /// The mover's own result, given a guess at it.
    pub fn stop(&mut self, state: &State, turn: Turn, guess: i32) -> Result<i32, Halt> {
        self.stop_up_to(state, turn, guess, -LOST)
    }

    /// The same, or some bound that it reaches if it reaches `enough`.
    pub fn stop_up_to(
        &mut self,
        state: &State,
        turn: Turn,
        guess: i32,
        enough: i32,
    ) -> Result<i32, Halt> {
        let (mut least, mut most, mut last) = (LOST, enough, guess);
        while least < most {
            let target = last.clamp(least + 1, most);
            last = self.test(state, turn, target)?;
            if last >= target { least = last } else { most = last }
        }
        Ok(last)
    }

    /// A bound on the mover's own result: the least if it reaches `target`, or else the most.
    pub fn test(&mut self, state: &State, turn: Turn, target: i32) -> Result<i32, Halt> {
        self.search(state, turn, target, NO_CELL)
    }

    /// Black's results with each colour first.
    fn stops(&mut self, state: &State, is_free: bool) -> Result<[i32; 2], Halt> {
        let turn = Turn { is_free, ..Turn::of(Colour::Black, None) };
        let black = self.stop(state, turn, POINT * self.field.local.count(state))?;
        Ok([black, -self.stop(state, turn.passed(), -black)?])
    }

    /// The position without the parts that are numbers, and Black's lead in those, in points.
    /// It reads mainly with `first` to start.
    pub fn pruned(&mut self, state: &State, first: Colour) -> Result<(State, i32), Halt> {
        let (field, turn, mut hot, mut lead) = (self.field, Turn::of(first, None), 0, 0);
        for part in field.local.components(state.open()).map(|cells| state.within(cells)) {
            let own = self.stop(&part, turn, first.sign() * POINT * field.local.count(&part))?;
            if own % POINT == 0 && self.test(&part, turn.passed(), 1 - own)? <= -own {
                lead += first.sign() * own / POINT;
            } else {
                hot |= part.open();
            }
        }
        Ok((state.within(hot), lead))
    }

    /// The mover's gain, with its stone paid for.
    pub fn gain(played: &Played) -> i32 {
        POINT * (played.settled as i32 - 1) - i32::from(played.takes_ko)
    }

    /// The cell that a move closes to the other player.
    pub fn ban(state: &State, played: &Played) -> Option<u8> {
        let freed = played.state.empty() & !state.empty();
        (played.takes_ko && freed != 0).then_some(freed.trailing_zeros() as u8)
    }

    fn search(&mut self, state: &State, turn: Turn, target: i32, last: u8) -> Result<i32, Halt> {
        let open = state.open();
        let size = POINT * open.count_ones() as i32;
        if size <= POINT && state.walled.0[0] & state.walled.0[1] == open {
            return Ok(if turn.is_free { size } else { 0 });
        }
        if target > size {
            return Ok(size);
        }
        if target <= -size {
            return Ok(-size);
        }
        let first = self.field.local.flood(open & open.wrapping_neg(), open);
        if first == open || turn.ko != NO_CELL || turn.yields != [false; 2] {
            return self.whole(state, turn, target, last);
        }
        let (field, sign) = (self.field, turn.mover.sign());
        let largest = field.local.components(open).max_by_key(|part| part.count_ones());
        let largest = largest.unwrap_or(open);
        let (mut hot, mut cold, mut others) = (largest, 0, [0; 2]);
        for part in field.local.components(open & !largest) {
            let stops = self.stops(&state.within(part), turn.is_free)?;
            let [most, least] = [turn.mover, !turn.mover].map(|first| sign * stops[first as usize]);
            if most <= least {
                cold += least;
            } else {
                (hot, others) = (hot | part, [others[0] + least, others[1] + most]);
            }
        }
        let (main, target) = (state.within(largest), target - cold);
        let least = self.search(&main, turn, target - others[0], last)? + others[0];
        if least >= target || hot == largest {
            return Ok(least + cold);
        }
        let most = self.search(&main, turn, target - others[1], last)? + others[1];
        if most < target {
            return Ok(most + cold);
        }
        Ok(self.whole(&state.within(hot), turn, target, last)? + cold)
    }

    fn whole(&mut self, state: &State, turn: Turn, target: i32, last: u8) -> Result<i32, Halt> {
        if let Some(count) = turn.is_free.then(|| self.field.count(state)).flatten() {
            return Ok(turn.mover.sign() * POINT * count);
        }
        let played = self.play(state, turn, target, last)?;
        if played >= target || Field::has_dame(state) && played > LOST && turn.ko == NO_CELL {
            return Ok(played);
        }
        let passed = if turn.ko == NO_CELL {
            self.after_pass(state, turn, target)?
        } else {
            let mut next = turn.passed();
            let taker = self.play(state, next, 1 - target, NO_CELL)?;
            if taker > -target {
                -taker
            } else {
                next.yields[next.mover as usize] = true;
                let again = self.play(state, next.passed(), target, NO_CELL)?;
                let again =
                    if again >= target { again } else { again.max(self.end(state, turn, target)?) };
                again.min(-taker)
            }
        };
        Ok(played.max(passed))
    }

    /// A bound on the result of a pass.
    fn after_pass(&mut self, state: &State, turn: Turn, target: i32) -> Result<i32, Halt> {
        let end = self.end(state, turn, target)?;
        if end < target {
            return Ok(end);
        }
        Ok(end.min(-self.play(state, turn.passed(), 1 - target, NO_CELL)?))
    }

    /// A bound on the result after two passes.
    fn end(&mut self, state: &State, turn: Turn, target: i32) -> Result<i32, Halt> {
        let count = match self.field.count(state) {
            Some(count) => count,
            None if turn.is_free => self.field.local.count(state),
            None => {
                return self.search(
                    state,
                    Turn { is_free: true, ko: NO_CELL, ..turn },
                    target,
                    NO_CELL,
                );
            }
        };
        Ok(turn.mover.sign() * POINT * count)
    }

    /// A bound on the best result of playing a stone.
    fn play(&mut self, state: &State, turn: Turn, target: i32, last: u8) -> Result<i32, Halt> {
        let key = turn.key(state);
        let mut slot = self.slots[self.place(key)];
        if slot.key != key {
            slot = Slot { key, least: LOST as i16, most: -LOST as i16, cell: NO_CELL, work: 0 };
        } else if i32::from(slot.least) >= target {
            return Ok(slot.least.into());
        } else if i32::from(slot.most) < target {
            return Ok(slot.most.into());
        }
        let bytes = size_of_val(&self.slots[..]);
        self.meter.step(|| bytes)?;
        let (start, mover) = (self.steps, turn.mover as usize);
        self.steps += 1;
        let reading = Reading::new(self.field, state, turn.mover);
        if turn.ko == NO_CELL && !turn.is_free && POINT * reading.floor() >= target {
            return Ok(POINT * reading.floor());
        }
        let mut list =
            if turn.is_free { reading.clean_up() } else { reading.moves(turn.ko != NO_CELL) };
        for (urgency, cell) in &mut list {
            let merit =
                |last: u8| i32::from(self.merit[mover][usize::from(last)][usize::from(*cell)]);
            *urgency +=
                merit(last) / 8 + merit(NO_CELL) / 32 + if *cell == slot.cell { 1000 } else { 0 };
        }
        list.sort_unstable_by_key(|item| -item.0);
        let mut best = LOST;
        for (index, &(_, cell)) in list.iter().enumerate().filter(|(_, item)| item.1 != turn.ko) {
            let Some(result) = self.try_cell(state, turn, cell, target)? else { continue };
            best = best.max(result);
            if result >= target {
                slot.cell = cell;
                let bonus = 4 * (self.steps - start).ilog2() as i32 + 4;
                for (rank, &(_, tried)) in list[..=index].iter().enumerate() {
                    let change = if rank == index { bonus } else { -bonus };
                    for last in [last, NO_CELL] {
                        let merit = &mut self.merit[mover][usize::from(last)][usize::from(tried)];
                        *merit += (change - i32::from(*merit) * bonus / 512) as i16;
                    }
                }
                break;
            }
        }
        best = best.clamp(LOST, -LOST);
        if best >= target {
            slot.least = best as i16
        } else {
            slot.most = best as i16
        }
        slot.work = slot.work.max((self.steps - start).ilog2() as u8 + 1);
        self.store(slot);
        Ok(best)
    }

    /// A bound on the result of one move, if it is legal.
    fn try_cell(
        &mut self,
        state: &State,
        turn: Turn,
        cell: u8,
        target: i32,
    ) -> Result<Option<i32>, Halt> {
        let Some(played) = self.field.play(state, turn.mover, cell) else { return Ok(None) };
        if played.takes_ko && turn.yields[turn.mover as usize] {
            return Ok(None);
        }
        let next = Turn {
            ko: Self::ban(state, &played).unwrap_or(NO_CELL),
            yields: if played.settled > 0 { [false; 2] } else { turn.yields },
            ..turn.passed()
        };
        let depth = self.path.len();
        if played.settled == 0 && played.state.empty() & !state.empty() != 0 {
            let key = next.key(&played.state);
            if self.path.contains(&key) || depth >= 12 {
                return Ok(None);
            }
            self.path.push(key);
        }
        let gain = if turn.is_free { POINT * played.settled as i32 } else { Self::gain(&played) };
        let reply = self.search(&played.state, next, gain + 1 - target, cell);
        self.path.truncate(depth);
        Ok(Some(gain - reply?))
    }

    /// The slot of a pair that holds a key, or else the one that is cheaper to lose.
    fn place(&self, key: u64) -> usize {
        let at = key as usize & (self.slots.len() - 1);
        let (this, other) = (self.slots[at], self.slots[at ^ 1]);
        if this.key == key || other.key != key && this.work <= other.work { at } else { at ^ 1 }
    }

    fn store(&mut self, slot: Slot) {
        let at = self.place(slot.key);
        self.filled += usize::from(self.slots[at].work == 0);
        self.slots[at] = slot;
        let bytes = size_of_val(&self.slots[..]);
        let is_due = 2 * self.filled > self.slots.len() && self.slots.len() < SLOTS[1];
        // The room is claimed first, as another thread may want it too.
        if is_due && 8 * bytes < self.meter.budget.bytes_left() && self.meter.claim(5 * bytes) {
            let grown = vec![Slot::default(); 4 * self.slots.len()];
            for slot in
                std::mem::replace(&mut self.slots, grown).into_iter().filter(|slot| slot.work > 0)
            {
                let at = self.place(slot.key);
                self.slots[at] = slot;
            }
        }
    }
}
