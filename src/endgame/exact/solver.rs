//! The result of best play on the whole board, and the actions that attain it.
//!
//! The result is proved if the two bounds agree, or if a search of every move in the open regions
//! finishes, and gives the same with three waiting moves in settled territory for either side.

use super::bounds::Bounded;
use super::forms::Form;
use super::full_solver::{Act, FullSolver, Model, Situation};
use super::graph::Graph;
use super::layout::Layout;
use super::sum_solver::{Choice, Score, SumSolver};
use crate::board::{Colour, Points};
use crate::cgt::Rational;
use crate::endgame::budget::{Budget, Halt};
use crate::endgame::{ThreatMove, Threats};
use crate::game::Action;
use crate::go::variants::coupon::{Coupon, Stack};
use crate::go::{Go, Ko};

/// More than any result, in units.
const FAR: Score = 1 << 27;
/// How many times the spare steps the search without threats may take, as bounds are known by then.
const LIKELY_SHARES: u64 = 10;

/// A game as the solver needs to know it.
#[derive(Clone, Copy)]
pub struct GameToSolve<'a> {
    pub go: &'a Go,
    pub stack: &'a Stack,
    /// Whether a stone costs a point, as under territory scoring before the clean-up.
    pub charged: bool,
    /// Whether two passes start a clean-up, and do not end the game with every stone alive.
    pub resumes: bool,
    /// The passes in a row that count towards those.
    pub passes: u32,
}

impl<'a> From<&'a Coupon> for GameToSolve<'a> {
    fn from(game: &'a Coupon) -> Self {
        let (go, charged) = (game.go(), !game.is_cleaning_up());
        Self { go, stack: game.stack(), charged, resumes: charged, passes: go.passes() }
    }
}

/// What is known of the result: Black's lead in area at the end, less stones paid for from now on,
/// plus coupons still to be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The least and the most that it can be, whatever happens in kos.
    pub bounds: [Rational; 2],
    pub value: Result<Rational, Halt>,
    pub is_proved: bool,
    /// Whether the value allows for every ko threat in the open regions.
    pub counts_threats: bool,
}

pub struct Solver<'a> {
    full: FullSolver<'a>,
    at: Situation,
    /// The area that is already settled.
    settled: Score,
    /// The mover's own result from here on, once it is known.
    goal: Score,
    /// The model in which the goal holds; none if it holds in all.
    model: Option<Model>,
    /// The outside threats that the line has left unanswered.
    pending: Vec<(Colour, u16)>,
}

impl<'a> Solver<'a> {
    /// `open` holds each region of the layout that has no owner.
    pub fn new(
        table: GameToSolve,
        layout: &Layout,
        open: Vec<&'a mut Bounded>,
        budget: &'a Budget,
    ) -> Self {
        let GameToSolve { go, stack, charged, resumes, passes } = table;
        let owned = layout
            .regions
            .iter()
            .filter_map(|region| Some(region.owner()?.sign() * region.points.len() as i32));
        let settled = Score::from(layout.outside_area() + owned.sum::<i32>());
        let board = go.position().zobrist();
        // No board from before the last stone of a wall can come back.
        let is_open =
            |played: &&crate::go::Move| played.point.is_none_or(|at| !layout.walls.contains(at));
        let recent = match go.rules.ko {
            Ko::Simple => usize::from(go.ko().is_some()),
            _ => go.moves().iter().rev().take_while(is_open).count().min(24),
        };
        let seen = &go.seen()[go.seen().len().saturating_sub(recent + 1)..];
        let at = Situation {
            nodes: (0..open.len()).map(|region| (region as u16, Graph::ROOT)).collect(),
            parts: Default::default(),
            left: stack.len(),
            mover: go.to_move(),
            passes: if stack.is_empty() { passes.min(2) as u8 } else { 0 },
            charged,
            resumes,
            board,
            earlier: seen.iter().map(|seen| seen.0).filter(|&hash| hash != board).collect(),
            waited: 0,
            threats: Default::default(),
        };
        let sums = SumSolver::new(stack, budget);
        Self {
            settled: settled * sums.unit,
            full: FullSolver::new(open, sums),
            at,
            goal: 0,
            model: None,
            pending: Vec::new(),
        }
    }

    pub fn with_threats(mut self, threats: &Threats) -> Self {
        self.full.give_threats(&mut self.at, threats);
        self
    }

    /// Finds the result, which the other methods play for; failing that, the mover's bound.
    pub fn solve(&mut self) -> Result<Solution, Halt> {
        self.allow(None);
        let [least, most] = [self.bound(self.at.mover, -FAR)?, self.bound(!self.at.mover, FAR)?];
        let value = if least == most { Ok(least) } else { self.solve_in_full([least, most]) };
        self.goal = value.unwrap_or(least);
        self.model = self.model.filter(|_| value.is_ok());
        let mut bounds = [least, most].map(|own| self.result(own));
        bounds.sort();
        Ok(Solution {
            bounds,
            value: value.map(|own| self.result(own)),
            is_proved: value.is_ok() && self.model.is_none(),
            counts_threats: value.is_ok() && self.model != Some(Model::NoThreats),
        })
    }

    /// The mover's result in the sum that `keeper` can make sure of.
    fn bound(&mut self, keeper: Colour, otherwise: Score) -> Result<Score, Halt> {
        let (left, mover) = (self.at.left, self.at.mover);
        let sum = self.full.sure_sum(&self.at, keeper).filter(|_| !self.at.is_over());
        let Some((parts, score)) = sum else { return Ok(otherwise) };
        let sums = &mut self.full.sums;
        let [least, most] = sums.limits(&parts, left, mover)?;
        let own = highest([least, most], (least + most + 1) / 2, |target| {
            sums.reaches(&parts, left, mover, target)
        })?;
        Ok(own + Score::from(mover.sign()) * score)
    }

    /// The mover's result when kos matter: first without threats, then with all if that is quick.
    fn solve_in_full(&mut self, range: [Score; 2]) -> Result<Score, Halt> {
        let acts = self.full.acts(&self.at, Model::Full)?;
        let guess = if range[1] == FAR { range[0].max(0) } else { (range[0] + range[1] + 1) / 2 };
        self.model = Some(Model::NoThreats);
        let meter = &mut self.full.sums.meter;
        meter.allow(Some(meter.budget.spare_steps.saturating_mul(LIKELY_SHARES)));
        let likely = self.best_result(&acts, range, guess, Model::NoThreats)?;
        self.allow(Some(1));
        let Ok(value) = self.best_result(&acts, range, likely, Model::Full) else {
            return Ok(likely);
        };
        self.model = Some(Model::Full);
        let (at, full) = (&self.at, &mut self.full);
        if !full.waiting_matters
            || full.reaches(at, value, Model::Waiting(!at.mover)) == Ok(true)
                && full.reaches(at, value + 1, Model::Waiting(at.mover)) == Ok(false)
        {
            self.model = None;
        }
        Ok(value)
    }

    fn best_result(
        &mut self,
        acts: &[Act],
        range: [Score; 2],
        guess: Score,
        model: Model,
    ) -> Result<Score, Halt> {
        let (at, full) = (&self.at, &mut self.full);
        highest(range, guess, |target| match at.is_over() {
            true => full.reaches(at, target, model),
            false => Ok(full.find(at, acts, target, model)?.is_some()),
        })
    }

    /// The most natural of the optimal actions; none once the game is over.
    pub fn best_action(&mut self) -> Result<Option<Action>, Halt> {
        self.allow(None);
        Ok(self.best_act()?.map(|act| self.action(act)))
    }

    fn best_act(&mut self) -> Result<Option<Act>, Halt> {
        if self.at.is_over() {
            return Ok(None);
        }
        let acts = self.full.acts(&self.at, Model::Full)?;
        // An act that the bounds vouch for needs no search of any ko.
        for &act in acts.iter().filter(|_| self.model.is_none()) {
            let (next, gain) = self.full.after(&self.at, act);
            let Some((parts, score)) = self.full.sure_sum(&next, self.at.mover) else { break };
            let too_much = Score::from(self.at.mover.sign()) * (gain + score) - self.goal + 1;
            if !self.full.sums.reaches(&parts, next.left, next.mover, too_much)? {
                return Ok(Some(act));
            }
        }
        self.full.find(&self.at, &acts, self.goal, self.testing_model())
    }

    /// The optimal actions, or as many as a short search finds.
    pub fn best_actions(&mut self) -> Result<Vec<Action>, Halt> {
        let mut best = Vec::from_iter(self.best_action()?);
        let acts =
            if best.is_empty() { Vec::new() } else { self.full.acts(&self.at, Model::Full)? };
        for &act in &acts {
            self.allow(Some(acts.len()));
            let found = self.full.find(&self.at, &[act], self.goal, self.testing_model());
            if self.action(act) != best[0] && matches!(found, Ok(Some(_))) {
                best.push(self.action(act));
            }
        }
        Ok(best)
    }

    /// The best of the moves on `points`, or with none the coupon or the pass, and what it loses.
    /// None if there is no such action, or if one of `shares` of the spare steps does not tell.
    pub fn loss(&mut self, points: Points, shares: usize) -> Option<(Action, Rational)> {
        let mut acts = self.full.acts(&self.at, Model::Full).ok().filter(|_| !self.at.is_over())?;
        acts.retain(|&act| {
            let is_idle = points.is_empty() && !matches!(act, Act::Threat(_));
            self.action(act).point().map_or(is_idle, |at| points.contains(at))
        });
        acts.first()?;
        self.allow(Some(shares));
        let model = self.model.unwrap_or(Model::Full);
        let result = self.best_result(&acts, [-FAR, self.goal], self.goal, model).ok()?;
        let act = self.full.find(&self.at, &acts, result, model).ok()??;
        Some((self.action(act), self.points(self.goal - result)))
    }

    /// Plays on to the end of the game, or as far as a short search gets.
    pub fn line(&mut self) -> Vec<Action> {
        self.allow(Some(1));
        let mut line = Vec::new();
        while let Ok(Some(act)) = self.best_act() {
            line.push(self.action(act));
            let mover = self.at.mover;
            let ended = match ThreatMove::of(self.action(act)) {
                Some(ThreatMove::Answer(size)) => Some((!mover, size)),
                Some(ThreatMove::CarryOut(size)) => Some((mover, size)),
                Some(ThreatMove::Make(size)) => {
                    self.pending.push((mover, size));
                    None
                }
                None => None,
            };
            if let Some(at) = self.pending.iter().position(|&threat| Some(threat) == ended) {
                self.pending.remove(at);
            }
            let (next, gain) = self.full.after(&self.at, act);
            self.goal = Score::from(self.at.mover.sign()) * gain - self.goal;
            self.settled += gain;
            self.at = next;
        }
        line
    }

    /// Whether the [line](Self::line) has reached the end of the game.
    pub fn is_at_end(&self) -> bool {
        self.at.is_over()
    }

    /// Whether it has ended with every region wholly settled or wholly one
    /// colour's, and so without a seki.
    pub fn ends_plainly(&self) -> bool {
        self.at.is_over()
            && self.at.nodes.iter().all(|&(region, node)| {
                let graph = &self.full.regions[usize::from(region)].graph;
                graph.count(node).abs() == graph.open_points(node)
            })
    }

    /// The model in which an action must attain the goal.
    fn testing_model(&self) -> Model {
        let worst =
            if self.full.waiting_matters { Model::Waiting(!self.at.mover) } else { Model::Full };
        self.model.unwrap_or(worst)
    }

    /// Allows one of so many shares of the spare steps from now, or any number.
    fn allow(&mut self, shares: Option<usize>) {
        let meter = &mut self.full.sums.meter;
        meter.allow(shares.map(|shares| meter.budget.spare_steps / shares as u64));
    }

    fn action(&self, act: Act) -> Action {
        let size = |threat: Form| (threat.stop(Colour::Black) - threat.stop(Colour::White)) as u16;
        match act {
            Act::Stone(index, edge) => {
                self.full.regions[usize::from(self.at.nodes[index].0)].graph.point(edge).into()
            }
            Act::Sum(Choice::Coupon) => Coupon::TAKE,
            Act::Pass => Action::PASS,
            Act::Threat(index) => {
                ThreatMove::Make(size(self.full.threats[self.at.mover][index])).action()
            }
            // At the root only a threat is played as its value.
            Act::Sum(Choice::Move(index, _)) => {
                let size = size(self.at.parts[index]);
                let is_answer = self.pending.contains(&(!self.at.mover, size));
                if is_answer { ThreatMove::Answer(size) } else { ThreatMove::CarryOut(size) }
                    .action()
            }
            Act::Wait => unreachable!("the root has only real moves"),
        }
    }

    fn result(&self, own: Score) -> Rational {
        self.points(self.settled + Score::from(self.at.mover.sign()) * own)
    }

    fn points(&self, units: Score) -> Rational {
        Rational::new(units, self.full.sums.unit).expect("a score is small")
    }
}

/// The highest target in a range that is reached, given that its lowest is. Tests start at the
/// guess and stride away from it, since those far from the answer are cheap but tell little.
fn highest(
    [mut least, mut most]: [Score; 2],
    mut guess: Score,
    mut reaches: impl FnMut(Score) -> Result<bool, Halt>,
) -> Result<Score, Halt> {
    let mut stride = 1;
    while least < most {
        let target = guess.clamp(least + 1, most);
        if reaches(target)? {
            least = target;
            guess = (target + stride).min((least + most + 1) / 2);
        } else {
            most = target - 1;
            guess = (target - stride).max((least + most + 1) / 2);
        }
        stride = FAR.min(2 * stride);
    }
    Ok(least)
}
