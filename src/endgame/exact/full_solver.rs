//! The whole game by its real rules: board, coupons, superko, passes and the clean-up.
//!
//! Each position is first tried on the regions' [bounds](super::bounds), whose sums are
//! [sums of short games](super::sum_solver). If the mover reaches the target although every ko goes badly, or misses it
//! although every ko goes well, that is the answer. Only what is left is searched move by move.

use super::bounds::Bounded;
use super::forms::Form;
use super::graph::{Edge, Node};
use super::sum_solver::{self, Choice, Parts, Score, SumSolver, key};
use crate::board::{ByColour, Colour};
use crate::endgame::Threats;
use crate::endgame::budget::{Halt, table_bytes};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The most moves in a row that could all be undone. A longer fight is beyond the search.
const MAX_HISTORY: usize = 48;
/// The deepest line, which bounds the stack.
const MAX_DEPTH: usize = 4000;

/// How much of the game is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    /// Sensible moves only, so no mere ko threats; and positions count as the same whatever led
    /// to them, but for a simple ko.
    NoThreats,
    /// Every move in the open regions.
    Full,
    /// Every move, and this colour may also wait by playing in settled territory, which unlike a
    /// pass lifts ko bans.
    Waiting(Colour),
}

/// How many times a colour may wait in [`Model::Waiting`].
const WAITS: u8 = 3;

/// A position of the whole game, less what is already scored.
#[derive(Clone, Debug)]
pub struct Situation {
    /// The regions that are played move by move, with their positions.
    pub nodes: SmallVec<[(u16, Node); 16]>,
    /// The regions that are played as their values.
    pub parts: Parts,
    /// How many coupons are left.
    pub left: usize,
    pub mover: Colour,
    /// Passes in a row.
    pub passes: u8,
    /// Whether a stone costs a point.
    pub charged: bool,
    /// Whether two passes start a clean-up, in which it does not.
    pub resumes: bool,
    /// The hash of the board, and of each earlier one that could still recur.
    pub board: u64,
    pub earlier: SmallVec<[u64; 4]>,
    pub waited: u8,
    /// A bit for each outside threat that is still to be had.
    pub threats: ByColour<u8>,
}

impl Situation {
    pub fn is_over(&self) -> bool {
        self.passes >= 2
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Act {
    /// A move in the region at an index of [`Situation::nodes`].
    Stone(usize, Edge),
    Sum(Choice),
    Pass,
    Wait,
    /// The mover's outside threat at this index.
    Threat(usize),
}

pub struct FullSolver<'a> {
    pub regions: Vec<&'a mut Bounded>,
    pub sums: SumSolver<'a>,
    /// For each region, the shapes copied to `sums`: in area, and as each colour counts territory.
    copies: Vec<[FxHashMap<u32, Form>; 3]>,
    table: FxHashMap<[u64; 2], [i32; 2]>,
    depth: usize,
    /// What each outside threat leaves to be answered.
    pub threats: ByColour<Vec<Form>>,
    /// Whether a move was ever banned with no coupon left, when waiting could matter.
    pub waiting_matters: bool,
}

impl<'a> FullSolver<'a> {
    pub fn new(regions: Vec<&'a mut Bounded>, sums: SumSolver<'a>) -> Self {
        let copies = vec![Default::default(); regions.len()];
        Self {
            regions,
            sums,
            copies,
            table: FxHashMap::default(),
            depth: 0,
            threats: ByColour::default(),
            waiting_matters: false,
        }
    }

    pub fn give_threats(&mut self, at: &mut Situation, threats: &Threats) {
        for colour in Colour::BOTH {
            for &size in threats.of(colour) {
                let gain = colour.sign() * i32::from(size);
                let options = [gain.max(0), gain.min(0)].map(Form::number);
                at.threats[colour] |= 1 << self.threats[colour].len();
                self.threats[colour]
                    .push(self.sums.forms.make([&options[..1], &options[1..]], || 0));
            }
        }
    }

    /// What `keeper` can make sure of in one region.
    fn sure(&mut self, (region, node): (u16, Node), keeper: Colour, charged: bool) -> Form {
        let bounded = &self.regions[usize::from(region)];
        let copies =
            &mut self.copies[usize::from(region)][if charged { keeper as usize } else { 2 }];
        self.sums.forms.import(
            (&bounded.forms, bounded.sure(node, keeper)),
            charged.then_some(keeper),
            copies,
        )
    }

    /// The sum that `keeper` can make sure of, as its hot parts and a score. There is none just
    /// after the keeper's pass, which may have left something undone.
    pub fn sure_sum(&mut self, at: &Situation, keeper: Colour) -> Option<(Parts, Score)> {
        if at.passes > 0 && keeper != at.mover {
            return None;
        }
        let (mut parts, mut points) = (at.parts.clone(), 0);
        for &place in &at.nodes {
            let form = self.sure(place, keeper, at.charged);
            points += Score::from(form.offset());
            parts.extend((!form.is_number()).then(|| form.bare()));
        }
        Some((parts, points * self.sums.unit))
    }

    /// Whether the mover can make their own result from here on at least `target`.
    pub fn reaches(&mut self, at: &Situation, target: Score, model: Model) -> Result<bool, Halt> {
        let sign = Score::from(at.mover.sign());
        if at.is_over() {
            let count =
                |&(region, node): &(u16, Node)| self.regions[usize::from(region)].graph.count(node);
            return Ok(sign
                * Score::from(at.nodes.iter().map(count).sum::<i32>())
                * self.sums.unit
                >= target);
        }
        self.sums.step()?;
        let hash = self.hash(at, model);
        let [least, most] = self.table.get(&hash).copied().unwrap_or([i32::MIN, i32::MAX]);
        if target <= least.into() || target > most.into() {
            return Ok(target <= least.into());
        }
        for keeper in [!at.mover, at.mover] {
            if let Some((parts, score)) = self.sure_sum(at, keeper) {
                let reached =
                    self.sums.reaches(&parts, at.left, at.mover, target - sign * score)?;
                if reached == (keeper == at.mover) {
                    return Ok(reached);
                }
            }
        }
        if self.depth >= MAX_DEPTH || at.earlier.len() > MAX_HISTORY && model != Model::NoThreats {
            return Err(Halt::Steps);
        }
        self.depth += 1;
        let found = self.acts(at, model).and_then(|acts| self.find(at, &acts, target, model));
        self.depth -= 1;
        let reached = found?.is_some();
        if self.table.len() >= self.sums.table_limit {
            self.table.clear();
        }
        self.table
            .insert(hash, if reached { [target as i32, most] } else { [least, target as i32 - 1] });
        self.sums.caller_bytes = table_bytes(&self.table);
        Ok(reached)
    }

    /// The first of `acts` by which the mover reaches `target`.
    pub fn find(
        &mut self,
        at: &Situation,
        acts: &[Act],
        target: Score,
        model: Model,
    ) -> Result<Option<Act>, Halt> {
        for &act in acts {
            let (mut next, mut gain) = self.after(at, act);
            if model == Model::NoThreats && !next.is_over() {
                gain += self.abstract_short_regions(&mut next);
            }
            if !self.reaches(&next, Score::from(at.mover.sign()) * gain - target + 1, model)? {
                return Ok(Some(act));
            }
        }
        Ok(None)
    }

    /// The position after an act, and what the act scores.
    pub fn after(&self, at: &Situation, act: Act) -> (Situation, Score) {
        let mut next = Situation { mover: !at.mover, passes: 0, ..at.clone() };
        let cost = if at.charged { at.mover.sign() } else { 0 };
        let mut lifts_bans = true;
        let points = match act {
            Act::Stone(index, edge) => {
                next.board = self.board_after(at, index, edge);
                next.earlier.push(at.board);
                next.nodes[index].1 = edge.to();
                if self.regions[usize::from(at.nodes[index].0)].graph.open_points(edge.to()) == 0 {
                    next.nodes.remove(index);
                }
                lifts_bans = edge.is_irreversible();
                edge.gain() - cost
            }
            Act::Sum(Choice::Move(index, to)) => {
                next.parts = sum_solver::after(&at.parts, index, to);
                to.offset()
            }
            Act::Sum(Choice::Coupon) => {
                next.left -= 1;
                0
            }
            Act::Pass => {
                lifts_bans = at.passes == 1 && at.resumes;
                if lifts_bans {
                    (next.charged, next.resumes, next.threats) =
                        (false, false, ByColour::default());
                } else {
                    next.passes = at.passes + 1;
                }
                0
            }
            Act::Wait => {
                next.waited += 1;
                -cost
            }
            Act::Threat(index) => {
                let threat = self.threats[at.mover][index];
                next.threats[at.mover] &= !(1 << index);
                next.parts.push(threat.bare());
                threat.offset()
            }
        };
        if lifts_bans {
            next.earlier.clear();
        }
        let coupon = if next.left < at.left { self.sums.top(at.left) } else { 0 };
        (next, Score::from(points) * self.sums.unit + Score::from(at.mover.sign()) * coupon)
    }

    fn board_after(&self, at: &Situation, index: usize, edge: Edge) -> u64 {
        let (region, node) = at.nodes[index];
        let graph = &self.regions[usize::from(region)].graph;
        at.board ^ graph.zobrist(node) ^ graph.zobrist(edge.to())
    }

    /// Replaces each region in which no ko matters by its value, and gives the score that frees.
    fn abstract_short_regions(&mut self, at: &mut Situation) -> Score {
        let mut points = 0;
        for place in std::mem::take(&mut at.nodes) {
            let [low, high] = Colour::BOTH.map(|keeper| self.sure(place, keeper, at.charged));
            if low == high {
                points += Score::from(low.offset());
                at.parts.extend((!low.is_number()).then(|| low.bare()));
            } else {
                at.nodes.push(place);
            }
        }
        points * self.sums.unit
    }

    /// What the mover may do, the likeliest first.
    pub fn acts(&mut self, at: &Situation, model: Model) -> Result<Vec<Act>, Halt> {
        // Gains are in area, so a stone gains a point more than it does in territory.
        let cost = f64::from(u8::from(at.charged));
        let mut ambient = self.sums.top(at.left) as f64 / self.sums.unit as f64;
        let mut acts = Vec::new();
        for choice in self.sums.choices(&at.parts, at.left, at.mover)? {
            let gain = match choice {
                Choice::Coupon => ambient,
                Choice::Move(index, to) => {
                    self.sums.heat(at.parts[index])?.gain(self.sums.heat(to)?, at.mover, ambient)
                }
            };
            acts.push((gain + cost + 1e-3, Act::Sum(choice)));
        }
        if acts.is_empty() {
            acts.push((1e-3, Act::Pass));
        }
        if model == Model::Waiting(at.mover)
            && at.left == 0
            && at.waited < WAITS
            && !at.earlier.is_empty()
        {
            acts.push((0.0, Act::Wait));
        }
        // A threat serves only to lift a ban, and of equal ones any will do.
        let unused = (0..self.threats[at.mover].len())
            .filter(|index| at.threats[at.mover] >> index & 1 != 0);
        let mut unused: Vec<usize> = unused.filter(|_| !at.earlier.is_empty()).collect();
        unused.dedup_by_key(|index| self.threats[at.mover][*index]);
        acts.extend(unused.into_iter().map(|index| (5e-4, Act::Threat(index))));
        let mut heats = Vec::new();
        for &place in &at.nodes {
            heats.push(self.area_heat(place)?);
        }
        let mut temperatures: Vec<f64> = heats.iter().map(|heat| heat.temperature).collect();
        ambient += if at.left > 0 { cost } else { 0.0 };
        temperatures.extend([ambient, 0.0]);
        temperatures.sort_by(|a, b| b.total_cmp(a));
        for (index, &(region, node)) in at.nodes.iter().enumerate() {
            let ambient = temperatures[usize::from(heats[index].temperature == temperatures[0])];
            let bounded = &mut self.regions[usize::from(region)];
            let places = match model {
                Model::NoThreats => bounded.sensible_moves(node, at.mover, i16::MAX.into()),
                _ => bounded.graph.places(node, at.mover).collect(),
            };
            for place in places {
                let edge = self.regions[usize::from(region)].graph.edges()[place];
                let repeats = || at.earlier.contains(&self.board_after(at, index, edge));
                let is_endless = model == Model::NoThreats && at.earlier.len() >= MAX_HISTORY;
                if !edge.is_irreversible() && (is_endless || repeats()) {
                    self.waiting_matters |= at.left == 0;
                    continue;
                }
                let mut next = self.area_heat((region, edge.to()))?;
                next.mean += f64::from(edge.gain());
                acts.push((heats[index].gain(next, at.mover, ambient), Act::Stone(index, edge)));
            }
        }
        acts.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(acts.into_iter().map(|act| act.1).collect())
    }

    /// Halfway between the bounds.
    fn area_heat(&mut self, place: (u16, Node)) -> Result<sum_solver::Heat, Halt> {
        let forms = ByColour::from_fn(|keeper| self.sure(place, keeper, false));
        let (low, high) = (self.sums.heat(forms.0[0])?, self.sums.heat(forms.0[1])?);
        let temperature = low.temperature.max(high.temperature).max((high.mean - low.mean) / 2.0);
        Ok(sum_solver::Heat { mean: (low.mean + high.mean) / 2.0, temperature })
    }

    fn hash(&self, at: &Situation, model: Model) -> [u64; 2] {
        let (model, remembered) = match model {
            Model::NoThreats => (0, 1),
            Model::Full => (1, usize::MAX),
            Model::Waiting(colour) => (2 + colour as u8, usize::MAX),
        };
        let flags =
            [model, at.mover as u8, at.passes, at.charged.into(), at.resumes.into(), at.waited];
        let turn = flags.into_iter().fold(at.left as u64, |bits, flag| bits << 2 | u64::from(flag));
        let turn = turn | u64::from(u16::from_le_bytes(at.threats.0)) << 48;
        let nodes =
            at.nodes.iter().map(|&(region, node)| u64::from(region + 2) << 32 | u64::from(node));
        let parts = at.parts.iter().map(|part| 1 << 32 | u64::from(part.shape));
        // A board differs from an earlier one by the stones that changed, whatever was settled before.
        let earlier = at.earlier.iter().rev().take(remembered).map(|earlier| earlier ^ at.board);
        let hash = nodes
            .chain(parts)
            .chain(earlier)
            .fold(key(turn), |hash, item| hash.wrapping_add(key(item)));
        [hash as u64, (hash >> 64) as u64]
    }
}
