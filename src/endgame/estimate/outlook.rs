//! What a net makes of a board: at a glance, and by short searches, which see the cuts and the
//! shortages of liberties that a glance misses.

use crate::board::{Colour, Point};
use crate::endgame::Budget;
use crate::eval::go::{GoEvaluator, GoSearch, Setup, VariantRules};
use crate::go::{Go, Rules};
use crate::net::{Evaluator, Net, NetPosition, NetService, Symmetry};
use crate::search::{Allowance, Limits, Report};
use std::sync::Arc;
use std::time::Duration;

/// The orientations in which Yose's own net is asked. It is quick, and errs differently in each.
const VIEWS: u64 = 4;
/// The megabytes for a search, most of which it leaves to the process.
const SEARCH_MB: usize = 20;

pub struct Outlook {
    /// From 1 (Black's) to -1, by index. It is the mean with each colour to move, so that what the
    /// next move decides comes out as doubtful.
    pub holds: Vec<f32>,
    /// How likely each of the mover's moves is, by index.
    pub policy: Vec<f32>,
    /// Black's lead at the end by the net's own judgement, with komi and prisoners.
    pub net_lead: f32,
    /// With the mover first, and with the other.
    pub searches: Option<[Report; 2]>,
}

pub struct Lookout {
    evaluator: Box<Evaluator>,
    guide: GoEvaluator,
}

impl Lookout {
    pub fn new(net: Arc<Net>) -> Self {
        let guide = GoEvaluator::by_net(NetService::of(&net), 0);
        Self { evaluator: Box::new(Evaluator::new(net)), guide }
    }

    pub fn net(&self) -> &Arc<Net> {
        self.evaluator.net()
    }

    pub fn guide(&self) -> &GoEvaluator {
        &self.guide
    }

    /// The outlook by the net alone. Unless `is_thorough` it takes one orientation.
    pub fn glance(&mut self, go: &Go, is_thorough: bool) -> Outlook {
        let (mut holds, mut policy) = (vec![0.0; Point::LIMIT], vec![0.0; Point::LIMIT]);
        let (mut scene, mover, mut net_lead) = (NetPosition::of(go), go.to_move(), 0.0);
        (scene.rules, scene.passes) = (Rules::JAPANESE, 0);
        let views = if is_thorough && self.net().is_own() { VIEWS } else { 1 };
        for colour in [mover, !mover] {
            let (choices, share) = (scene.choices(), 1.0 / views as f32);
            for view in 0..views {
                let symmetry = Symmetry::new(5 * u64::from(colour != mover) + 2 * view);
                let judgement = self.evaluator.judge(&scene, &choices, symmetry);
                let weight = share * colour.sign() as f32;
                for (point, own) in go.size().points().zip(judgement.ownership) {
                    holds[point.index()] += weight * own / 2.0;
                }
                if colour == mover {
                    net_lead += weight * judgement.lead;
                    let likings = go.size().points().zip(judgement.policy);
                    likings.for_each(|(at, liking)| policy[at.index()] += share * liking);
                }
            }
            scene.resume();
            (scene.to_move, scene.boards[0].ko) = (!colour, None);
        }
        Outlook { holds, policy, net_lead, searches: None }
    }

    /// Improves an outlook by a search with each colour first.
    pub fn deepen(&self, outlook: &mut Outlook, go: &Go, playouts: u64, budget: &Budget) {
        let (mover, time) = (go.to_move(), budget.time_left() / 12);
        let limits = limits(playouts, time, budget);
        let searches = [mover, !mover].map(|first| self.search(&setup(go, first), &limits));
        for (order, point) in go.size().points().enumerate() {
            let [own, other] = searches.each_ref().map(|report| report.ownership[order]);
            let hold = &mut outlook.holds[point.index()];
            *hold = hold.midpoint(mover.sign() as f32 * (own - other) / 2.0);
        }
        // The net's liking stays as a tie-break between the moves that were not visited.
        outlook.policy.iter_mut().for_each(|liking| *liking /= 10.0);
        for choice in &searches[0].candidates {
            if let Some(point) = choice.action.point() {
                outlook.policy[point.index()] +=
                    choice.visits as f32 / searches[0].visits.max(1) as f32;
            }
        }
        outlook.searches = Some(searches);
    }

    /// The mover's lead after a stone, if the time allows a search worth the name.
    pub fn lead_after(&self, go: &Go, point: Point, playouts: u64, budget: &Budget) -> Option<f32> {
        let mut next = go.clone();
        next.play(go.to_move(), Some(point)).ok()?;
        let limits = limits(playouts, budget.time_left(), budget);
        let report = self.search(&setup(&next, next.to_move()), &limits);
        Some(-report.candidates.first().filter(|_| report.playouts >= playouts / 8)?.score)
    }

    fn search(&self, setup: &Setup, limits: &Limits) -> Report {
        GoSearch::new(self.guide.clone(), 1, SEARCH_MB, 0).run(setup, &(), limits, &mut |_| {})
    }
}

fn limits(playouts: u64, time: Duration, budget: &Budget) -> Limits {
    let (playouts, time) = (Some(playouts), Some(Allowance::fixed(time)));
    Limits { playouts, time, stop: Arc::clone(&budget.stop), ..Limits::default() }
}

/// The board played for points, with `first` to move.
fn setup(go: &Go, first: Colour) -> Setup {
    let mut go = go.clone();
    if first != go.to_move() || go.passes() > 0 {
        let taken = go.prisoners(Colour::Black) as f64 - go.prisoners(Colour::White) as f64;
        go = Go::from_position(*go.position(), first, go.rules, go.white_bonus() - taken);
    }
    go.rules = Rules::JAPANESE;
    Setup::new(go, VariantRules { for_points: true, ..VariantRules::default() })
}
