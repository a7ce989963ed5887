//! From a position to the net's judgement of it, in any orientation.

use super::Symmetry;
use super::features::{Features, Observer};
use super::forward::{Forward, Raw, Slot};
use super::kernels::softplus;
use super::model::Maker;
use super::position::{Choices, NetPosition};
use super::{Net, Profile};
use crate::board::{Points, Size};
use crate::go::{Ko, Scoring, Tax};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};

/// A net's estimates for the player to move. Lists run over the points in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NetOutput {
    /// The probability of each move, or -1 where it is illegal; the pass comes last.
    pub policy: Vec<f32>,
    /// From 1 (the mover's) to -1.
    pub ownership: Vec<f32>,
    pub win: f32,
    pub loss: f32,
    /// The chance of a cycle that voids the game.
    pub no_result: f32,
    /// The change of komi that would make the game even.
    pub lead: f32,
    /// The mean of the final score, and of its square, if the net played on against itself.
    pub score: f32,
    pub score_square: f32,
    /// How long the result will stay in doubt. This and the rest are none if the net does not say.
    pub variance_time: Option<f32>,
    /// The likely error in `win - loss`, and in the score. KataGo's nets mean how far a short search
    /// would move them, and Yose's how far its teacher would differ.
    pub winloss_error: Option<f32>,
    pub score_error: Option<f32>,
    /// The worth of the turn: by how much the lead would fall if the opponent were to move.
    pub turn: Option<f32>,
}

impl NetOutput {
    /// How Yose's own nets are read. Their lead is a correction to the count of their ownership,
    /// and their odds one to that lead, which spares a small net learning to count.
    fn counted(policy: Vec<f32>, ownership: Vec<f32>, komi: f32, raw: &Raw, maker: Maker) -> Self {
        let [correction, stdev, odds, sharpness, winloss_error, score_error] = raw.score.map(tame);
        let lead = ownership.iter().sum::<f32>() + komi + 5.0 * correction;
        let win = 1.0 / (1.0 + (-odds - lead * softplus(sharpness) / 4.0).exp());
        let score_square = lead * lead + (10.0 * softplus(stdev)).powi(2);
        let known = |figure: f32| (maker == Maker::Yose2).then_some(figure);
        Self {
            policy,
            ownership,
            win,
            loss: 1.0 - win,
            no_result: 0.0,
            lead,
            score: lead,
            score_square,
            variance_time: None,
            // No error is likely where the odds leave no room for one.
            winloss_error: known(2.0 * (win * (1.0 - win)).sqrt() * softplus(winloss_error) / 4.0),
            score_error: known(2.0 * softplus(score_error)),
            turn: known(10.0 * tame(raw.outcome[0])),
        }
    }

    /// The lead where every point matters, given the mover's [komi](NetPosition::own_komi). No net has
    /// learnt it for a board that is nearly all one side's: there it is often 20 points out, and
    /// differently with each side to move, while the count of the ownership stays right.
    pub fn lead_for_points(&self, komi: f32) -> f32 {
        /// The leads, as shares of the board, between which the count takes over. In lopsided games on
        /// 9×9, three nets agreed with their counts up to the first, and not beyond the second.
        const LOPSIDED: (f32, f32) = (0.25, 0.55);
        let area: f32 = self.ownership.iter().sum();
        let share = area.abs() / self.ownership.len() as f32;
        let trust = ((share - LOPSIDED.0) / (LOPSIDED.1 - LOPSIDED.0)).clamp(0.0, 1.0);
        self.lead + trust * (area + komi - self.lead)
    }

    /// The chance of winning, with no result counting as a half.
    pub fn winrate(&self) -> f32 {
        self.win + self.no_result / 2.0
    }
}

/// One thread's use of a net.
pub struct Evaluator {
    /// From 0 to 1: the share of the [optimistic](Raw::optimistic) policy in a judgement's.
    pub optimism: f32,
    /// How many cores share a pass through the net.
    pub cores: usize,
    net: Arc<Net>,
    observer: Observer,
    forward: Forward,
    slots: Vec<Slot>,
}

/// One position of a batch, with its [choices](NetPosition::choices).
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub position: &'a NetPosition,
    pub choices: &'a Choices,
    pub symmetry: Symmetry,
    /// As [`Evaluator::optimism`].
    pub optimism: f32,
}

static CORES: LazyLock<Option<rayon::ThreadPool>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());

impl Evaluator {
    /// What KataGo uses at the root, and so shows in `kata-raw-nn`.
    pub const USUAL_OPTIMISM: f32 = 0.2;

    pub fn new(net: Arc<Net>) -> Self {
        let (observer, forward) =
            (Observer::new(net.model.maker, net.model.assumes_suicide), Forward::new(net.kernels));
        Self { optimism: Self::USUAL_OPTIMISM, cores: 1, net, observer, forward, slots: Vec::new() }
    }

    /// Set this to [`Profile::started`] to time what follows.
    pub fn profile(&mut self) -> &mut Profile {
        self.forward.profile()
    }

    /// This net's inputs, but for any that depend on chance.
    pub fn features(&mut self, scene: &NetPosition, choices: &Choices) -> Features {
        self.observer.observe(scene, choices)
    }

    /// The net's outputs for the turned board, as they come.
    #[cfg(feature = "internals")]
    pub fn raw(&mut self, features: &Features, symmetry: Symmetry) -> &Raw {
        self.fill(0, features, symmetry);
        self.run(features.size, 1);
        &self.slots[0].raw
    }

    fn fill(&mut self, index: usize, features: &Features, symmetry: Symmetry) -> &mut Slot {
        self.slots.resize_with(self.slots.len().max(index + 1), Slot::default);
        let slot = &mut self.slots[index];
        features.pack(symmetry, &mut slot.planes);
        features.globals[..].clone_into(&mut slot.globals);
        slot
    }

    fn run(&mut self, size: Size, count: usize) {
        let Self { net, forward, slots, cores, .. } = self;
        net.evaluations.fetch_add(count as u64, Relaxed);
        let mut run = |cores| forward.run(&net.model, size, &mut slots[..count], cores);
        match (*cores > 1).then(|| CORES.as_ref()).flatten() {
            Some(pool) => pool.install(|| run(*cores)),
            None => run(1),
        }
    }

    /// Judges `position`, whose [choices](NetPosition::choices) are given.
    pub fn judge(
        &mut self,
        position: &NetPosition,
        choices: &Choices,
        symmetry: Symmetry,
    ) -> NetOutput {
        let request = Request { position, choices, symmetry, optimism: self.optimism };
        self.judge_all(&[request]).remove(0)
    }

    /// Judges positions on one board in a single pass, which reads the weights only once. Each
    /// output is exactly what it would be alone.
    pub fn judge_all(&mut self, requests: &[Request]) -> Vec<NetOutput> {
        let Some(size) = requests.first().map(|first| first.position.size()) else { return vec![] };
        for (index, &Request { position, choices, symmetry, .. }) in requests.iter().enumerate() {
            assert_eq!(position.size(), size, "a batch is of one board");
            let mut features = self.features(position, choices);
            if self.net.model.maker == Maker::Yose1 {
                features.add_playouts(position, symmetry.number().into());
            }
            let bias = self.net.profile_bias(position.to_move, size);
            self.fill(index, &features, symmetry).stem_bias = bias;
        }
        self.run(size, requests.len());
        requests.iter().zip(&self.slots).map(|(it, slot)| self.read(it, &slot.raw)).collect()
    }

    /// A judgement of the board as it stands, and the channels that the heads read, point by point.
    #[cfg(feature = "internals")]
    pub fn judge_openly(
        &mut self,
        position: &NetPosition,
        choices: &Choices,
    ) -> (NetOutput, Vec<f32>) {
        self.slots.resize_with(1, Slot::default);
        self.slots[0].head_channels = Some(Vec::new());
        let output = self.judge(position, choices, Symmetry::PLAIN);
        (output, self.slots[0].head_channels.take().unwrap_or_default())
    }

    /// The latest judgement again, for a request that differs only in its optimism.
    #[cfg(feature = "internals")]
    pub fn reread(&self, request: &Request) -> NetOutput {
        self.read(request, &self.slots[0].raw)
    }

    fn read(&self, request: &Request, raw: &Raw) -> NetOutput {
        let Request { position: scene, choices, symmetry, optimism } = *request;
        let (size, model) = (scene.size(), &self.net.model);

        // What people would play owes nothing to optimism.
        let optimism = if self.net.human_profile().is_some() { 0.0 } else { optimism };
        let logit = |place: usize| {
            tame(raw.policy[place] + optimism * (raw.optimistic[place] - raw.policy[place]))
        };
        let mut policy = Vec::with_capacity(size.area() + 1);
        let mut ownership = Vec::with_capacity(size.area());
        for point in size.points() {
            let place = symmetry.place(size, point);
            let legal = choices.legal.contains(point);
            policy.push(if legal { logit(place) } else { f32::NEG_INFINITY });
            ownership.push(1.0 - 2.0 / (1.0 + (2.0 * tame(raw.ownership[place])).exp()));
        }
        policy.push(logit(size.area()));
        softmax(&mut policy);
        if model.maker != Maker::KataGo {
            let mut komi = scene.own_komi();
            if model.maker == Maker::Yose1 && scene.rules.tax == Tax::All {
                komi -= group_tax(scene, &ownership);
            }
            return NetOutput::counted(policy, ownership, komi, raw, model.maker);
        }

        let mut outcome = raw.outcome.map(tame);
        if scene.rules.ko != Ko::Simple && scene.rules.scoring == Scoring::Area {
            outcome[2] = f32::NEG_INFINITY;
        }
        softmax(&mut outcome);
        let [win, loss, no_result] = outcome.map(|chance| chance.max(0.0));
        let [score, stdev, lead, time, value_error, score_error] = raw.score.map(tame);
        let units = &model.units;
        let (score, stdev) = (score * units.score, softplus(stdev) * units.stdev);
        let error = |raw: f32, unit: f32, oldest_unit: f32| match model.version {
            14.. => softplus(raw / 2.0) * unit.sqrt(),
            10.. => (softplus(raw) * unit).sqrt(),
            _ => softplus(raw) * oldest_unit,
        };
        let known = |figure: f32| (model.version >= 9).then_some(figure);
        let decided = 1.0 - no_result;
        NetOutput {
            policy,
            ownership,
            win,
            loss,
            no_result,
            lead: lead * units.lead * decided,
            score: score * decided,
            score_square: (score * score + stdev * stdev) * decided,
            variance_time: known(softplus(time) * units.variance_time),
            winloss_error: known(error(value_error, units.value_error, 1.0)),
            score_error: known(error(score_error, units.score_error, 10.0)),
            turn: None,
        }
    }
}

/// How much more the mover's groups would pay than the opponent's, for a net that cannot say.
fn group_tax(scene: &NetPosition, ownership: &[f32]) -> f32 {
    let groups = |colour, sign: f32| {
        let owned = scene.size().points().zip(ownership).filter(|point| sign * point.1 > 0.0);
        let area: Points = owned.map(|point| point.0).collect();
        area.components().filter(|part| part.meets(scene.position().stones(colour))).count() as f32
    };
    2.0 * (groups(scene.to_move, 1.0) - groups(!scene.to_move, -1.0))
}

/// Keeps the overflow of a net with absurd weights out of the search's sums.
fn tame(output: f32) -> f32 {
    if output.is_nan() { 0.0 } else { output.clamp(-1e4, 1e4) }
}

/// Turns logits into probabilities, and minus infinity into -1.
pub fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let mut sum = 0.0;
    for logit in logits.iter_mut() {
        *logit = if logit.is_finite() { (*logit - highest).exp() } else { -1.0 };
        sum += logit.max(0.0);
    }
    logits.iter_mut().filter(|weight| **weight > 0.0).for_each(|weight| *weight /= sum);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_replaces_the_lead_only_on_a_board_that_is_nearly_all_one_sides() {
        let lead = |own: usize| {
            let ownership = (0..81).map(|at| if at < own { 1.0 } else { -1.0 }).collect();
            NetOutput { ownership, lead: 7.0, ..NetOutput::default() }.lead_for_points(-70.0)
        };
        assert_eq!([45, 81, 0].map(lead), [7.0, 11.0, -151.0]);
    }
}
