//! Exact play in a sum of short games beside a stack of coupons.
//!
//! It is a search for a yes or a no: can the player to move reach a target? Three things keep it
//! small. The result lies between the sum of the means and that plus the highest temperature
//! (Milnor, Hanner). A move is never needed if another, in any part, has at least its incentive
//! (Müller's decomposition search). And positions are remembered by the shapes in them, whatever
//! their order and their offsets.

use super::forms::{Form, Forms};
use crate::board::{ByColour, Colour};
use crate::endgame::budget::{Budget, Halt, Meter, table_bytes};
use crate::go::variants::coupon::Stack;
use crate::random::scatter;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Incentives of games with larger trees cost more than they save.
const MAX_COMPARED_SIZE: u16 = 2000;
/// Means are floats here, so a bound that is drawn from them gives way by this much.
const SLACK: f64 = 1e-6;

/// A score, Black minus White, in the stack's units.
pub type Score = i64;
/// The hot games of a sum, each [bare](Form::bare).
pub type Parts = SmallVec<[Form; 16]>;

/// A move in a sum: the top coupon, or an option of the part at an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Coupon,
    Move(usize, Form),
}

/// A game's mean and temperature, near enough.
#[derive(Clone, Copy, Debug)]
pub struct Heat {
    pub mean: f64,
    pub temperature: f64,
}

impl Heat {
    /// About what `mover` gains by going on to `next`, if the rest is as hot as `ambient`.
    pub fn gain(self, next: Self, mover: Colour, ambient: f64) -> f64 {
        f64::from(mover.sign()) * (next.mean - self.mean) - (next.temperature - ambient).max(0.0)
    }
}

/// A move, with the least and the most that its incentive may be, for the mover.
struct Candidate {
    choice: Choice,
    gain: f64,
    incentive: Option<[Form; 2]>,
}

/// What is known of the mover's result in a position, and the choice that last did well.
#[derive(Clone, Copy)]
struct Known {
    least: i32,
    most: i32,
    hint: Option<(u32, Form)>,
}

pub struct SumSolver<'a> {
    pub forms: Forms,
    pub meter: Meter<'a>,
    /// The coupons from the bottom up, each with what the stack up to it is worth.
    coupons: Vec<(Score, Score)>,
    /// The units in a point.
    pub unit: Score,
    heats: Vec<Option<Heat>>,
    incentives: ByColour<FxHashMap<(u32, Form), Option<Form>>>,
    switches: FxHashMap<Score, Form>,
    table: FxHashMap<[u64; 2], Known>,
    /// The most entries that a table may have before it is emptied.
    pub table_limit: usize,
    /// The bytes of the caller's own table.
    pub caller_bytes: usize,
}

/// Spreads a number over 128 bits, so that sums of such keys never meet by chance.
pub fn key(value: u64) -> u128 {
    u128::from(scatter(value)) << 64 | u128::from(scatter(!value))
}

impl<'a> SumSolver<'a> {
    pub fn new(stack: &Stack, budget: &'a Budget) -> Self {
        let mut worth = 0;
        let from_bottom = stack.units().iter().rev().map(|&coupon| {
            worth = Score::from(coupon) - worth;
            (Score::from(coupon), worth)
        });
        Self {
            forms: Forms::default(),
            meter: budget.meter(),
            coupons: [(0, 0)].into_iter().chain(from_bottom).collect(),
            unit: stack.units_per_point().into(),
            heats: Vec::new(),
            incentives: ByColour::default(),
            switches: FxHashMap::default(),
            table: FxHashMap::default(),
            table_limit: (budget.bytes_left() / 512).max(1 << 10),
            caller_bytes: 0,
        }
    }

    /// The top coupon when `left` are left; 0 if none is.
    pub fn top(&self, left: usize) -> Score {
        self.coupons[left].0
    }

    pub fn step(&mut self) -> Result<(), Halt> {
        self.meter.step(|| {
            let incentives: usize = self.incentives.0.iter().map(table_bytes).sum();
            self.forms.bytes() + table_bytes(&self.table) + incentives + self.caller_bytes
        })
    }

    pub fn heat(&mut self, form: Form) -> Result<Heat, Halt> {
        let shape = form.shape as usize;
        if self.heats.len() <= shape {
            self.heats.resize(shape + 1, None);
        }
        let heat = match self.heats[shape] {
            Some(known) => known,
            None => {
                let bare = self.forms.thermograph(form)?;
                let (mean, temperature) = (bare.mean().to_f64(), bare.temperature().to_f64());
                *self.heats[shape].insert(Heat { mean, temperature })
            }
        };
        Ok(Heat { mean: heat.mean + f64::from(form.offset()), ..heat })
    }

    /// The least and the most that the mover's own result can be, without any search.
    pub fn limits(
        &mut self,
        parts: &[Form],
        left: usize,
        mover: Colour,
    ) -> Result<[Score; 2], Halt> {
        let (mut mean, mut hottest, mut even) = (0.0, 0.0, left == 0);
        for &part in parts {
            let heat = self.heat(part)?;
            mean += heat.mean * f64::from(mover.sign());
            hottest = heat.temperature.max(hottest);
            even &= self.forms.keeps_parity(part);
        }
        let (mean, hottest) = (mean * self.unit as f64, hottest * self.unit as f64);
        let (top, worth) = (self.coupons[left].0 as f64, self.coupons[left].1 as f64);
        let least = mean + (worth - hottest).max(0.0);
        let most = mean + (worth + hottest).min(top.max(hottest));
        let grain = if left > 0 { 1 } else { self.unit << u8::from(even) };
        let [least, most] = [least, most].map(|limit| limit / grain as f64);
        Ok([(least - SLACK).ceil(), (most + SLACK).floor()].map(|limit| limit as Score * grain))
    }

    /// Whether the mover can make their own result at least `target`, with `left` coupons left.
    pub fn reaches(
        &mut self,
        parts: &[Form],
        left: usize,
        mover: Colour,
        target: Score,
    ) -> Result<bool, Halt> {
        let [least, most] = self.limits(parts, left, mover)?;
        if target <= least || target > most {
            return Ok(target <= least);
        }
        let turn = key(1 << 32 | (left as u64) << 1 | mover as u64);
        let hash = parts.iter().fold(turn, |hash, part| hash.wrapping_add(key(part.shape.into())));
        let hash = [hash as u64, (hash >> 64) as u64];
        let unknown = Known { least: least as i32, most: most as i32, hint: None };
        let mut entry = self.table.get(&hash).copied().unwrap_or(unknown);
        if target <= entry.least.into() || target > entry.most.into() {
            return Ok(target <= entry.least.into());
        }
        self.step()?;
        let name = |choice: &Choice| match *choice {
            Choice::Coupon => (0, Form::number(0)),
            Choice::Move(index, to) => (parts[index].shape, to),
        };
        let mut choices = self.choices(parts, left, mover)?;
        if let Some(hinted) = choices.iter().position(|choice| Some(name(choice)) == entry.hint) {
            choices[..=hinted].rotate_right(1);
        }
        let mut reached = false;
        for choice in choices {
            let answered = match choice {
                Choice::Coupon => {
                    self.reaches(parts, left - 1, !mover, self.top(left) - target + 1)
                }
                Choice::Move(index, to) => {
                    let gain = Score::from(mover.sign() * to.offset()) * self.unit;
                    self.reaches(&after(parts, index, to), left, !mover, gain - target + 1)
                }
            };
            if !answered? {
                (reached, entry.hint) = (true, Some(name(&choice)));
                break;
            }
        }
        if reached {
            entry.least = target as i32;
        } else {
            entry.most = target as i32 - 1;
        }
        if self.table.len() >= self.table_limit {
            self.table.clear();
        }
        self.table.insert(hash, entry);
        Ok(reached)
    }

    /// The choices that no other dominates, the likeliest first.
    pub fn choices(
        &mut self,
        parts: &[Form],
        left: usize,
        mover: Colour,
    ) -> Result<SmallVec<[Choice; 8]>, Halt> {
        let top = self.top(left);
        let mut hottest = [top as f64 / self.unit as f64, 0.0];
        let mut kept: SmallVec<[Candidate; 8]> = SmallVec::new();
        if left > 0 {
            // A swing that is no whole number lies between two that are.
            let swings = [2 * top / self.unit, (2 * top + self.unit - 1) / self.unit];
            let incentive = Some(swings.map(|swing| self.switch(swing)));
            kept.push(Candidate { choice: Choice::Coupon, gain: hottest[0], incentive });
        }
        for &part in parts {
            let temperature = self.heat(part)?.temperature;
            hottest = [hottest[0].max(temperature), hottest[1].max(temperature.min(hottest[0]))];
        }
        for (index, &part) in parts.iter().enumerate() {
            if parts[..index].contains(&part) {
                continue;
            }
            let heat = self.heat(part)?;
            let ambient = hottest[usize::from(heat.temperature == hottest[0])];
            for to in self.forms.options(part, mover) {
                let incentive = self.incentive(part, to, mover).map(|exact| [exact; 2]);
                let mut beats = |a: Option<[Form; 2]>, b: Option<[Form; 2]>| {
                    a.zip(b).is_some_and(|(a, b)| self.forms.as_good(Colour::Black, a[0], b[1]))
                };
                if !kept.iter().any(|rival| beats(rival.incentive, incentive)) {
                    kept.retain(|rival| !beats(incentive, rival.incentive));
                    let gain = heat.gain(self.heat(to)?, mover, ambient);
                    kept.push(Candidate { choice: Choice::Move(index, to), gain, incentive });
                }
            }
        }
        kept.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        Ok(kept.iter().map(|candidate| candidate.choice).collect())
    }

    fn incentive(&mut self, part: Form, to: Form, mover: Colour) -> Option<Form> {
        *self.incentives[mover].entry((part.shape, to)).or_insert_with(|| {
            let (a, b) = if mover == Colour::Black { (to, part) } else { (part, to) };
            (self.forms.size(part) <= MAX_COMPARED_SIZE).then(|| self.forms.difference(a, b))
        })
    }

    /// `{swing | 0}`, the incentive of a coupon of half that.
    fn switch(&mut self, swing: Score) -> Form {
        let options = [Form::number(swing as i32), Form::number(0)];
        *self
            .switches
            .entry(swing)
            .or_insert_with(|| self.forms.make([&options[..1], &options[1..]], || 0))
    }
}

/// The parts after a move in one.
pub fn after(parts: &[Form], index: usize, to: Form) -> Parts {
    let mut next = Parts::from_slice(parts);
    if to.is_number() {
        next.swap_remove(index);
    } else {
        next[index] = to.bare();
    }
    next
}
