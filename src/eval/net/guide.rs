//! A net as the search's evaluator: its policy gives the priors, and its value judges each leaf.

use super::cache::Cache;
use super::{Choices, Evaluator, Judgement, Net, Scene, Symmetry};
use crate::board::{Colour, Points, Position, Size};
use crate::eval::go::{GoEvaluator, Patterns, Setup};
use crate::game::{Action, Seat};
use crate::go::Scoring;
use crate::random::{Random, scatter};
use crate::search::{Coverage, Outcome, Simulation, Style};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Judges by a net wherever it [applies](Self::applies), and by playouts elsewhere.
pub struct Guide {
    net: Arc<Net>,
    seed: u64,
    cache_bytes: usize,
    cache: OnceLock<Cache>,
    /// Working memory that earlier simulations have warmed.
    idle: Mutex<Vec<Evaluator>>,
}

impl Guide {
    /// `seed` decides in which orientation the net sees each position below the root.
    pub fn new(net: Arc<Net>, cache_bytes: usize, seed: u64) -> Self {
        Self { net, seed, cache_bytes, cache: OnceLock::new(), idle: Mutex::default() }
    }

    /// A net knows nothing of coupons.
    fn applies(setup: &Setup) -> bool {
        Net::takes(setup.go.size()) && setup.house.coupon.is_none()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Evaluator>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl GoEvaluator for Guide {
    fn style(&self, setup: &Setup) -> Style {
        if !Self::applies(setup) {
            return Patterns.style(setup);
        }
        let points = setup.go.size().area();
        Style { aim: setup.aim(1.2 * (points as f32).sqrt()), points, ..Style::NET }
    }

    fn simulation<'a>(&'a self, setup: &'a Setup) -> Box<dyn Simulation + 'a> {
        if !Self::applies(setup) {
            return Patterns.simulation(setup);
        }
        let mut root = Scene::of(&setup.go);
        root.rules.agreed_dead = !setup.counts_as_is();
        root.rules.scoring = if setup.taxes_stones() { Scoring::Territory } else { Scoring::Area };
        root.area_komi = -setup.offset();
        root.passes = root.passes.min(1);
        let evaluator = self.idle().pop().or_else(|| Some(Evaluator::new(Arc::clone(&self.net))));
        let (scene, owners) = (root.clone(), Owners::Counted(Default::default()));
        Box::new(Guided {
            guide: self,
            setup,
            evaluator,
            root,
            scene,
            depth: 0,
            judged: None,
            owners,
        })
    }

    fn forget(&mut self) {
        self.cache.take();
    }
}

/// Who owned what in the last evaluation.
enum Owners {
    /// Black's area and White's.
    Counted([Points; 2]),
    /// A judgement for this colour.
    Judged(Arc<Judgement>, Colour),
}

struct Guided<'a> {
    guide: &'a Guide,
    setup: &'a Setup,
    /// There until it is handed back.
    evaluator: Option<Evaluator>,
    root: Scene,
    scene: Scene,
    depth: usize,
    /// Of the present scene, once it has been asked for.
    judged: Option<(Choices, Arc<Judgement>)>,
    owners: Owners,
}

impl Guided<'_> {
    fn judged(&mut self) -> &(Choices, Arc<Judgement>) {
        self.judged.get_or_insert_with(|| {
            let (Guide { seed, cache, cache_bytes, .. }, scene) = (self.guide, &self.scene);
            let choices = scene.choices();
            // The root is judged in the plain orientation and by its own history, so what users
            // are shown of it never depends on earlier searches.
            let (key, symmetry) = match scene.key(&choices) {
                key if self.depth == 0 => (key ^ scene.history_key(), Symmetry::PLAIN),
                key => (key, Symmetry::new(scatter(key ^ seed))),
            };
            let evaluator = self.evaluator.as_mut().expect("it is not yet handed back");
            let cache = cache.get_or_init(|| Cache::new(*cache_bytes, scene.size()));
            (choices, cache.get_or(key, || evaluator.judge(scene, &choices, symmetry)))
        })
    }
}

impl Drop for Guided<'_> {
    fn drop(&mut self) {
        self.guide.idle().extend(self.evaluator.take());
    }
}

impl Simulation for Guided<'_> {
    fn restart(&mut self, _: &mut Random) {
        self.scene.reset(&self.root);
        (self.depth, self.judged) = (0, None);
    }

    fn mover(&self) -> Option<Seat> {
        (self.scene.passes < 2).then(|| self.scene.to_move.into())
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let (size, [now, before, _]) = (self.scene.size(), &self.scene.boards);
        let allowed = match self.depth {
            0 => self.setup.legal,
            _ if self.setup.house.bans_recapture => before.position.empty() & now.position.empty(),
            _ => size.all(),
        };
        let (choices, judgement) = self.judged();
        let prior = |place: usize| judgement.policy[place].max(1e-20);
        let points = ((choices.legal & allowed) - choices.repeating).iter();
        options.extend(points.map(|point| (point.into(), prior(size.reading_order(point)))));
        options.push((Action::PASS, prior(size.area())));
        Coverage::Complete
    }

    fn play(&mut self, action: Action) {
        self.scene.play(action.point());
        (self.depth, self.judged) = (self.depth + 1, None);
    }

    fn evaluate(&mut self, _: &mut Random, outcome: &mut Outcome) {
        if self.scene.passes >= 2 && self.setup.counts_as_is() {
            let end = self.scene.position();
            let counted =
                self.setup.house.count.as_ref().map_or(area_lead(end), |count| count(end));
            let lead = counted - self.scene.area_komi;
            outcome.set_lead(lead);
            outcome.proven = (lead != 0.0).then(|| Colour::BOTH[usize::from(lead < 0.0)].into());
            self.owners = Owners::Counted(Colour::BOTH.map(|colour| end.area(colour)));
            return;
        }
        if self.scene.passes >= 2 {
            // Players who disagree about the dead stones play on, so that is what the end is worth.
            self.scene.resume();
        }
        let (mover, judgement) = (self.scene.to_move, Arc::clone(&self.judged().1));
        outcome.variance = (judgement.score_square - judgement.score.powi(2)).max(0.0);
        let (mut win, mut lead) = match mover {
            Colour::Black => (judgement.winrate(), judgement.lead),
            Colour::White => (1.0 - judgement.winrate(), -judgement.lead),
        };
        if let Some(count) = &self.setup.house.count {
            let end = expected_end(&judgement, mover, self.scene.size());
            lead += count(&end) - area_lead(&end);
            // The net's own odds are for another count. This curve is close to the normal one.
            win = 1.0 / (1.0 + (-1.7 * lead / outcome.variance.sqrt().max(1.0)).exp());
        }
        outcome.set_duel(win, lead);
        self.owners = Owners::Judged(judgement, mover);
    }

    fn add_ownership(&self, sums: &mut [f32]) {
        match &self.owners {
            Owners::Counted(areas) => {
                for (area, sign) in areas.iter().zip([1.0, -1.0]) {
                    area.iter()
                        .for_each(|point| sums[self.root.size().reading_order(point)] += sign);
                }
            }
            Owners::Judged(judgement, colour) => {
                for (sum, owner) in sums.iter_mut().zip(&judgement.ownership) {
                    *sum += colour.sign() as f32 * owner;
                }
            }
        }
    }
}

fn area_lead(position: &Position) -> f32 {
    position.area(Colour::Black).len() as f32 - position.area(Colour::White).len() as f32
}

/// A board with the stone of its likelier owner on every point.
fn expected_end(judgement: &Judgement, mover: Colour, size: Size) -> Position {
    let own = size.points().zip(&judgement.ownership).filter(|point| *point.1 > 0.0);
    let mut end = Position::new(size);
    end.fill(size.all(), Some(!mover));
    end.fill(own.map(|point| point.0).collect(), Some(mover));
    end
}
