//! The one owner of a net's cache and working memory, which searches, reviews and queries share.
//!
//! An output depends only on what was asked, never on what the cache holds: its key has the last
//! moves and the view. So a seeded search repeats exactly, whatever else uses the service.

use super::cache::Cache;
use super::{Choices, Evaluator, Net, NetOutput, NetPosition, Request, Symmetry};
use crate::board::Size;
use crate::random::scatter;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How a position is shown to the net, and which of its policies is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NetView {
    pub symmetry: Symmetry,
    /// From 0 to 1: the share of the optimistic policy, where the net has one.
    pub optimism: f32,
}

impl NetView {
    /// What `kata-raw-nn 0` shows.
    pub const PLAIN: Self = Self { symmetry: Symmetry::PLAIN, optimism: Evaluator::USUAL_OPTIMISM };
}

pub struct NetService {
    net: Arc<Net>,
    cache: Cache,
    /// Working memory that no thread is using.
    idle: Mutex<Vec<Evaluator>>,
    /// How many passes through the net are under way.
    busy: AtomicUsize,
    cores: AtomicUsize,
}

impl NetService {
    const USUAL_CACHE_BYTES: usize = 4 << 20;

    /// The net's service. Everybody gets the same one, for as long as anybody holds it.
    pub fn of(net: &Arc<Net>) -> Arc<Self> {
        let mut known = net.service.lock().unwrap_or_else(PoisonError::into_inner);
        known.upgrade().unwrap_or_else(|| {
            let cache = Cache::new(Self::USUAL_CACHE_BYTES);
            let (idle, busy, cores) = Default::default();
            let made = Arc::new(Self { net: Arc::clone(net), cache, idle, busy, cores });
            *known = Arc::downgrade(&made);
            made
        })
    }

    pub fn net(&self) -> &Arc<Net> {
        &self.net
    }

    pub fn limit_cache(&self, bytes: usize) {
        self.cache.set_limit(bytes);
    }

    /// Whether it pays to share a pass between cores or positions. A smaller net's layers are over
    /// before another core could join in, and its weights stay in the processor's cache.
    pub fn is_large(&self) -> bool {
        self.net.weights() >= 5_000_000
    }

    /// Lets so many cores share an evaluation while it is the only one.
    pub fn allow_cores(&self, cores: usize) {
        // Asking the system reads files, and a review comes here for each of its searches.
        let most = || std::thread::available_parallelism().map_or(1, usize::from);
        self.cores.store(if cores > 1 && self.is_large() { cores.min(most()) } else { 1 }, Relaxed);
    }

    /// How many positions on this board are best [evaluated together](Self::evaluate_all). On a
    /// small board one alone waits for the weights to come from memory.
    pub fn batch(size: Size) -> usize {
        (361 / size.area()).clamp(1, 4)
    }

    pub fn clear_cache(&self) {
        self.cache.clear();
    }

    /// The net's output for a position on a board that it [takes](Net::takes), as it stands.
    pub fn evaluate(&self, position: &NetPosition) -> Arc<NetOutput> {
        self.evaluate_as(position, &position.choices(), NetView::PLAIN)
    }

    /// The same in any view, for a position whose [choices](NetPosition::choices) are known.
    pub fn evaluate_as(
        &self,
        position: &NetPosition,
        choices: &Choices,
        view: NetView,
    ) -> Arc<NetOutput> {
        let NetView { symmetry, optimism } = view;
        self.evaluate_all(&[Request { position, choices, symmetry, optimism }]).remove(0)
    }

    /// The outputs for positions on one board, each just what it would be alone.
    pub fn evaluate_all(&self, requests: &[Request]) -> Vec<Arc<NetOutput>> {
        let (mut outputs, mut missing, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for (place, &request @ Request { position, choices, .. }) in requests.iter().enumerate() {
            let optimism = if self.net.is_optimistic() { request.optimism } else { 0.0 };
            let manner = u64::from(optimism.to_bits()) << 8 | u64::from(request.symmetry.number());
            let key = scatter(scatter(position.key(choices) ^ position.history_key()) ^ manner);
            outputs.push(self.cache.get(key));
            if outputs[place].is_none() {
                missing.push(Request { optimism, ..request });
                places.push((place, key));
            }
        }
        if let Some(first) = missing.first() {
            let idle = self.idle().pop();
            let mut evaluator = idle.unwrap_or_else(|| Evaluator::new(Arc::clone(&self.net)));
            let is_alone = self.busy.fetch_add(1, Relaxed) == 0;
            evaluator.cores = if is_alone { self.cores.load(Relaxed) } else { 1 };
            let batches = missing.chunks(Self::batch(first.position.size()));
            for (output, (place, key)) in batches.flat_map(|it| evaluator.judge_all(it)).zip(places)
            {
                outputs[place] = Some(self.cache.put(key, output));
            }
            self.busy.fetch_sub(1, Relaxed);
            self.idle().push(evaluator);
        }
        outputs.into_iter().flatten().collect()
    }

    /// The mean over the first `count` of the eight symmetries, in each of which a net errs
    /// differently.
    pub fn average(&self, position: &NetPosition, count: u8) -> NetOutput {
        let choices = position.choices();
        // Any first few of these differ in as many ways as they can.
        let symmetries = [0, 7, 3, 4, 5, 2, 6, 1].into_iter().take(count.max(1).into());
        let (choices, optimism) = (&choices, Evaluator::USUAL_OPTIMISM);
        let request = |at| Request { position, choices, symmetry: Symmetry::new(at), optimism };
        mean(&self.evaluate_all(&symmetries.map(request).collect::<Vec<_>>()))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Evaluator>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn mean(outputs: &[Arc<NetOutput>]) -> NetOutput {
    let count = outputs.len() as f32;
    let of = |figure: &dyn Fn(&NetOutput) -> f32| {
        outputs.iter().map(|output| figure(output)).sum::<f32>() / count
    };
    let if_known = |figure: fn(&NetOutput) -> Option<f32>| {
        Some(outputs.iter().map(|output| figure(output)).sum::<Option<f32>>()? / count)
    };
    NetOutput {
        policy: (0..outputs[0].policy.len()).map(|at| of(&|it| it.policy[at])).collect(),
        ownership: (0..outputs[0].ownership.len()).map(|at| of(&|it| it.ownership[at])).collect(),
        win: of(&|it| it.win),
        loss: of(&|it| it.loss),
        no_result: of(&|it| it.no_result),
        lead: of(&|it| it.lead),
        score: of(&|it| it.score),
        score_square: of(&|it| it.score_square),
        variance_time: if_known(|it| it.variance_time),
        winloss_error: if_known(|it| it.winloss_error),
        score_error: if_known(|it| it.score_error),
        turn: if_known(|it| it.turn),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour;
    use crate::go::{Go, Rules};
    use crate::net::Kernels;

    #[test]
    fn holders_share_outputs_but_only_of_the_same_question() {
        let net = Arc::new(Net::builtin(Kernels::fastest()));
        let (one, other) = (NetService::of(&net), NetService::of(&net));
        let after = |moves: [&str; 3]| {
            let mut go = Go::new(Size::square(7), Rules::CHINESE, 7.5);
            for (vertex, colour) in moves.iter().zip(Colour::BOTH.iter().cycle()) {
                go.play(*colour, vertex.parse().ok()).unwrap();
            }
            NetPosition::of(&go)
        };
        let position = after(["C3", "E5", "C5"]);
        assert_eq!(one.evaluate(&position), other.evaluate(&position));
        assert_eq!(one.average(&position, 1), *one.evaluate(&position));
        assert_eq!(net.evaluations(), 1);
        one.evaluate(&after(["C5", "E5", "C3"]));
        one.average(&position, 4);
        assert_eq!(net.evaluations(), 5);
    }
}
