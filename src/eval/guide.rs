//! A net as the search's evaluator: its policy gives the priors, and its value judges each leaf.
//!
//! A net learns to win, and grows careless of points once the game is decided. So where only points
//! count, it is told the komi that makes the board even. It knows nothing of coupons either: to the
//! net a coupon only hands over the turn, and the stack's forecast is added to its lead.

use crate::board::{Colour, Points, Position, Size};
use crate::eval::go::{GoEvaluator, NEARLY_OVER, Patterns, Setup, decided};
use crate::game::{Action, Seat};
use crate::go::Scoring;
use crate::net::{Choices, Net, NetOutput, NetPosition, NetService, NetView, Symmetry};
use crate::random::{Random, scatter};
use crate::search::{Aim, Coverage, Outcome, Simulation, Style};
use std::sync::Arc;

/// The step by which the komi is moved. It is even, for the parity of area, and wide, so that one
/// search's judgements serve the next.
const KOMI_STEP: f32 = 4.0;

/// Judges by a net wherever it [applies](Self::applies), and by playouts elsewhere.
pub struct Guide {
    service: Arc<NetService>,
    seed: u64,
}

impl Guide {
    /// `seed` decides in which orientation the net sees each position below the root.
    pub fn new(net: Arc<Net>, cache_bytes: usize, seed: u64) -> Self {
        let service = NetService::of(&net);
        service.limit_cache(cache_bytes);
        Self { service, seed }
    }

    fn applies(setup: &Setup) -> bool {
        Net::takes(setup.go.size())
    }
}

impl GoEvaluator for Guide {
    fn style(&self, setup: &Setup) -> Style {
        if !Self::applies(setup) {
            return Patterns.style(setup);
        }
        let points = setup.go.size().area();
        let root = Arc::clone(&Guided::new(self, setup).judged().1);
        let aim = if setup.is_for_points() {
            // The scale keeps to a few values, as a tree is dropped when it changes.
            let doubt = variance(&root).sqrt();
            Aim::Points { scale: doubt.clamp(2.0, 32.0).log2().round().exp2() * 2.5 }
        } else {
            setup.aim(1.2 * (points as f32).sqrt())
        };
        // Late in a game few moves are left, and the one that saves a group may be an unlikely one.
        let is_late = decided(&root.ownership) > NEARLY_OVER;
        let first_play_penalty = if is_late { 0.0 } else { Style::NET.first_play_penalty };
        Style { aim, points, first_play_penalty, ..Style::NET }
    }

    fn simulation<'a>(&'a self, setup: &'a Setup) -> Box<dyn Simulation + 'a> {
        if !Self::applies(setup) {
            return Patterns.simulation(setup);
        }
        Box::new(Guided::new(self, setup))
    }

    fn is_steady(&self, setup: &Setup) -> bool {
        Self::applies(setup)
    }

    fn worth_of_turn(&self, setup: &Setup) -> Option<f32> {
        Self::applies(setup).then(|| Guided::new(self, setup).judged().1.turn)?
    }

    fn wants_second_opinion(&self) -> bool {
        self.service.net().is_own()
    }

    fn forget(&mut self) {
        self.service.clear_cache();
    }
}

/// Who owned what in the last evaluation.
enum Owners {
    /// Black's area and White's.
    Counted([Points; 2]),
    /// A judgement for this colour.
    Judged(Arc<NetOutput>, Colour),
}

struct Guided<'a> {
    guide: &'a Guide,
    setup: &'a Setup,
    root: NetPosition,
    scene: NetPosition,
    depth: usize,
    /// What Black has beyond the net's lead, at the root and now: all that the scene's komi leaves out.
    root_extra: f32,
    extra: f32,
    coupons: &'a [f32],
    /// Of the present scene, once it has been asked for.
    judged: Option<(Choices, Arc<NetOutput>)>,
    owners: Owners,
}

impl<'a> Guided<'a> {
    fn new(guide: &'a Guide, setup: &'a Setup) -> Self {
        let mut root = NetPosition::of(&setup.go);
        root.rules.agreed_dead = !setup.counts_as_is();
        root.rules.scoring = if setup.taxes_stones() { Scoring::Territory } else { Scoring::Area };
        root.area_komi = -setup.offset();
        root.passes = root.passes.min(1);
        if setup.house.coupon.is_some() {
            // A coupon stands in the moves as a pass, which would tell the net that all is over.
            let earlier = &mut root.recent[root.passes as usize..];
            let shown = earlier.iter().take_while(|turn| turn.is_some_and(|t| t.point.is_some()));
            let shown = shown.count();
            earlier[shown..].fill(None);
        }
        let mut guided = Self {
            guide,
            setup,
            scene: root.clone(),
            root,
            depth: 0,
            root_extra: 0.0,
            extra: 0.0,
            coupons: &setup.house.coupons,
            judged: None,
            owners: Owners::Counted(Default::default()),
        };
        if setup.is_for_points() {
            guided.level();
        }
        guided
    }

    /// Moves the root's komi until the net finds the board about even.
    fn level(&mut self) {
        for _ in 0..3 {
            let lead = self.judged().1.lead * self.scene.to_move.sign() as f32;
            if lead.abs() < 0.75 * KOMI_STEP {
                break;
            }
            self.shift_komi((lead / KOMI_STEP).round() * KOMI_STEP);
            self.judged = None;
        }
        (self.root.area_komi, self.root_extra) = (self.scene.area_komi, self.extra);
    }

    /// Tells the net of more komi than there is.
    fn shift_komi(&mut self, points: f32) {
        self.scene.area_komi += points;
        self.extra += points;
    }

    fn take_coupon(&mut self) {
        let NetPosition { rules, area_komi, to_move, .. } = self.scene;
        let sign = to_move.sign() as f32;
        self.extra += sign * self.coupons.split_off_first().expect("a coupon was on offer");
        self.scene = NetPosition::new(*self.scene.position(), !to_move, rules, 0.0);
        self.scene.area_komi = area_komi;
        self.shift_komi(-sign * self.setup.house.ambient.round());
    }

    /// What the stack adds for the mover. The net's lead already holds the right to move at the
    /// ambient temperature, so each coupon is worth only what it has above that.
    fn stack_forecast(&self) -> f32 {
        let excesses = self.coupons.iter().map(|top| (top - self.setup.house.ambient).max(0.0));
        excesses.rev().fold(0.0, |rest, excess| excess - rest)
    }

    fn judged(&mut self) -> &(Choices, Arc<NetOutput>) {
        self.judged.get_or_insert_with(|| {
            let (Guide { seed, service }, scene) = (self.guide, &self.scene);
            let choices = scene.choices();
            let symmetry = match self.depth {
                0 => Symmetry::PLAIN,
                _ => Symmetry::new(scatter(scene.key(&choices) ^ seed)),
            };
            (choices, service.evaluate_as(scene, &choices, NetView { symmetry, ..NetView::PLAIN }))
        })
    }
}

impl Simulation for Guided<'_> {
    fn restart(&mut self, _: &mut Random) {
        self.scene.reset(&self.root);
        (self.depth, self.judged) = (0, None);
        (self.extra, self.coupons) = (self.root_extra, &self.setup.house.coupons);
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
        let house = &self.setup.house;
        let coupon = house.coupon.zip(self.coupons.first()).map(|(take, top)| {
            // The board's weights add up to 1. Either choice must get the visits to be judged.
            (take, ((top - house.ambient) / 2.0).exp().clamp(0.25, 1.5))
        });
        let (choices, judgement) = self.judged();
        let prior = |place: usize| judgement.policy[place].max(1e-20);
        let points = ((choices.legal & allowed) - choices.repeating).iter();
        options.extend(points.map(|point| (point.into(), prior(size.reading_order(point)))));
        options.push(coupon.unwrap_or((Action::PASS, prior(size.area()))));
        Coverage::Complete
    }

    fn play(&mut self, action: Action) {
        if Some(action) == self.setup.house.coupon {
            self.take_coupon();
        } else {
            self.scene.play(action.point());
        }
        (self.depth, self.judged) = (self.depth + 1, None);
    }

    fn evaluate(&mut self, _: &mut Random, outcome: &mut Outcome) {
        if self.scene.passes >= 2 && self.setup.counts_as_is() {
            let end = self.scene.position();
            let taxed = || area_lead(end) - self.scene.rules.tax.cost_to_black(end) as f32;
            let counted = self.setup.house.count.as_ref().map_or_else(taxed, |count| count(end));
            let lead = counted - self.scene.area_komi + self.extra;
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
        outcome.variance = variance(&judgement);
        let (mut win, mut lead) = match mover {
            Colour::Black => (judgement.winrate(), judgement.lead),
            Colour::White => (1.0 - judgement.winrate(), -judgement.lead),
        };
        if let Some(bonuses) = &self.setup.house.bonuses {
            let size = self.scene.size();
            let hold = |point| f64::from(judgement.ownership[size.reading_order(point)]);
            let earned = |sign: f64| bonuses.expected(size, |point| 0.5 + 0.5 * sign * hold(point));
            lead += mover.sign() as f32 * (earned(1.0) - earned(-1.0)) as f32;
        } else if let Some(count) = &self.setup.house.count {
            let end = expected_end(&judgement, mover, self.scene.size());
            lead += count(&end) - area_lead(&end);
        }
        lead += self.extra + mover.sign() as f32 * self.stack_forecast();
        if self.setup.house.count.is_some() || self.setup.is_for_points() {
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

fn variance(judgement: &NetOutput) -> f32 {
    (judgement.score_square - judgement.score.powi(2)).max(0.0)
}

fn area_lead(position: &Position) -> f32 {
    position.area(Colour::Black).len() as f32 - position.area(Colour::White).len() as f32
}

/// A board with the stone of its likelier owner on every point.
fn expected_end(judgement: &NetOutput, mover: Colour, size: Size) -> Position {
    let own = size.points().zip(&judgement.ownership).filter(|point| *point.1 > 0.0);
    let mut end = Position::new(size);
    end.fill(size.all(), Some(!mover));
    end.fill(own.map(|point| point.0).collect(), Some(mover));
    end
}
