//! The search of Go: the graph where a net judges, and else the tree of playouts. It sees for
//! itself how much of its last search still applies.

use super::evaluator::GoEvaluator;
use super::net_state::NetState;
use super::setup::Setup;
use super::{net_search, patterns};
use crate::game::Action;
use crate::search::graph::GraphSearch;
use crate::search::{Coverage, Limits, Report, Search, Steered};

/// What the process needs beside a graph: code, pattern tables and buffers.
const OVERHEAD_MB: usize = 14;

/// What a player asks of the root, so that the choice that follows the search is well informed.
pub trait Preferences: Sync {
    /// For a net: a lower class is preferred among actions that are level, and one with none is
    /// not to be played.
    fn class(&self, _action: Action) -> Option<u8> {
        Some(0)
    }

    /// For playouts, whose priors know nothing of how games end: drops or reweighs options.
    fn steer(&self, _options: &mut Vec<(Action, f32)>) {}
}

/// None at all.
impl Preferences for () {}

pub struct GoSearch {
    evaluator: GoEvaluator,
    tree: Search,
    graph: GraphSearch,
    /// What was last searched, with the net's advantage and whether history was hidden from it.
    last: Option<(Setup, (f32, bool))>,
}

impl GoSearch {
    /// Memory is taken as it is needed. `memory_mb` is for the whole process, less any net.
    pub fn new(evaluator: GoEvaluator, threads: usize, memory_mb: usize, seed: u64) -> Self {
        let bytes = memory_mb.saturating_sub(OVERHEAD_MB).saturating_mul(1 << 20);
        let graph = GraphSearch::new(threads, bytes, seed);
        Self { evaluator, tree: Search::new(threads, memory_mb, seed), graph, last: None }
    }

    pub fn evaluator(&self) -> &GoEvaluator {
        &self.evaluator
    }

    /// The next search owes nothing to the last.
    pub fn forget(&mut self) {
        self.last = None;
    }

    pub fn run(
        &mut self,
        setup: &Setup,
        preferences: &dyn Preferences,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (start, net) = (std::time::Instant::now(), self.evaluator.net(setup));
        let advantage = net.map_or(0.0, |net| net_search::advantage(net, setup, &limits.net));
        let told = (advantage, limits.net.ignores_history);
        let last = self.last.replace((setup.clone(), told)).filter(|last| last.1 == told);
        match last.and_then(|last| path(&last.0, setup)) {
            Some(path) => path.into_iter().for_each(|action| {
                self.tree.advance(action);
                self.graph.advance(action);
            }),
            None => {
                self.tree.forget();
                self.graph.forget();
            }
        }
        if let Some(net) = net {
            let state = NetState::new(net, setup, &limits.net, advantage);
            let (class, limits) =
                (|action| preferences.class(action), limits.after(start.elapsed()));
            return net_search::run(&mut self.graph, (setup, state), &class, &limits, progress);
        }
        let steer = |options: &mut Vec<(Action, f32)>| {
            let (count, seat) = (options.len(), setup.go.to_move().into());
            // A client may allow nothing but a pass that the steering would drop.
            if options.iter().any(|it| it.0 != Action::PASS && limits.permits(seat, it.0))
                || limits.restrictions.is_empty()
            {
                preferences.steer(options);
            }
            if options.len() == count { Coverage::Complete } else { Coverage::Partial }
        };
        let simulate = || Box::new(Steered::new(patterns::simulation(setup), steer)) as _;
        self.tree.run(&patterns::style(setup), &simulate, limits, progress)
    }
}

/// The actions that lead from one setup to another, if some do.
fn path(old: &Setup, new: &Setup) -> Option<Vec<Action>> {
    let terms = |setup: &Setup| {
        let (go, variant) = (&setup.go, &setup.variant);
        (*go.start(), go.rules, go.white_bonus(), variant.is_cleaning_up, variant.for_points)
    };
    let later = new.go.moves().strip_prefix(old.go.moves()).filter(|_| terms(old) == terms(new))?;
    let (mut colour, mut coupons) = (old.go.to_move(), old.coupons());
    let mut path = Vec::new();
    for turn in
        later.iter().take_while(|turn| turn.colour == std::mem::replace(&mut colour, !turn.colour))
    {
        let takes_coupon = turn.point.is_none() && coupons.split_off_first().is_some();
        let take = old.variant.coupons.as_ref().filter(|_| takes_coupon);
        path.push(take.map_or(turn.point.into(), |coupons| coupons.take));
    }
    let is_same =
        later.is_empty() && (old.go.passes(), old.offset()) == (new.go.passes(), new.offset());
    let arrives = path.len() == later.len() && colour == new.go.to_move();
    (arrives && coupons == new.coupons() && (is_same || !later.is_empty())).then_some(path)
}
