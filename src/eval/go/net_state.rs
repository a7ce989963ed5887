//! Go as the graph search sees it through a net, whose policy gives the priors.
//!
//! A net learns to win, and grows careless of points once the game is decided. So where only points
//! count, it is told the komi that makes the board even.

use super::count::{Count, Prospects};
use super::coupons::Forecast;
use super::setup::Setup;
use crate::board::{Colour, Point, Points, Position};
use crate::game::Action;
use crate::go::Scoring;
use crate::net::{Choices, NetOutput, NetPosition, NetService, NetView, Request, Symmetry};
use crate::random::scatter;
use crate::search::NetOptions;
use crate::search::graph::{Evaluation, State, Uncertainty, Value};
use std::sync::Arc;

/// The step by which the komi is moved. It is even, for the parity of area, and wide, so that one
/// search's evaluations serve the next.
const KOMI_STEP: f32 = 4.0;
/// Players who disagree about the dead stones play on, so the search goes on past two passes. So
/// many in a row end it.
const MOST_PASSES: u32 = 4;
/// The least weight of a pass that wins on the spot, beside a policy that adds up to 1.
const WINNING_PASS: f32 = 2.0;
/// With this slope, a logistic curve is closest to the normal one.
const LOGISTIC_SLOPE: f32 = 1.7;
/// Odds that are to be shifted are kept short of certainty.
const SUREST: f32 = 0.999;

#[derive(Clone)]
pub struct NetEvaluator {
    pub service: Arc<NetService>,
    pub seed: u64,
}

/// All that changes along a line of play, but for the net's position.
#[derive(Clone, Copy)]
struct Course<'a> {
    depth: usize,
    /// What Black has beyond the net's lead: all that the position's komi leaves out.
    extra: f32,
    coupons: &'a [f32],
    /// In a row, even where the net's position has been resumed.
    passes: u32,
    /// A hash of the boards since the last quiet move. A cycle is made of passes, captures and
    /// stones in atari, so positions that a ko rule may treat differently do not share a node.
    fight: u64,
}

#[derive(Clone)]
pub struct NetState<'a> {
    net: &'a NetEvaluator,
    setup: &'a Setup,
    optimism: f32,
    has_uncertainty: bool,
    /// In a variant with a count of its own, what a point adds to half the log odds of winning.
    slope: f32,
    root: (NetPosition, Course<'a>),
    position: NetPosition,
    course: Course<'a>,
    /// Of the present position, once they have been asked for.
    choices: Option<Choices>,
    output: Option<Arc<NetOutput>>,
}

impl<'a> NetState<'a> {
    /// The net is told that Black has 2 to the power `advantage` times White's playouts.
    pub fn new(
        net: &'a NetEvaluator,
        setup: &'a Setup,
        options: &NetOptions,
        advantage: f32,
    ) -> Self {
        let mut position = NetPosition::of(&setup.go);
        position.rules.agreed_dead = !setup.counts_as_is();
        position.rules.scoring =
            if setup.taxes_stones() { Scoring::Territory } else { Scoring::Area };
        (position.area_komi, position.advantage) = (-setup.offset(), advantage);
        position.passes = position.passes.min(1);
        if options.ignores_history {
            position.recent.fill(None);
        } else if setup.variant.coupons.is_some() {
            // A coupon stands in the moves as a pass, which would tell the net that all is over.
            let earlier = &mut position.recent[position.passes as usize..];
            let shown = earlier.iter().take_while(|turn| turn.is_some_and(|t| t.point.is_some()));
            let shown = shown.count();
            earlier[shown..].fill(None);
        }
        let (coupons, passes) = (setup.coupons(), position.passes);
        let course = Course { depth: 0, extra: 0.0, coupons, passes, fight: 0 };
        let mut state = Self {
            net,
            setup,
            optimism: options.tuning.optimism,
            has_uncertainty: false,
            slope: 0.0,
            root: (position.clone(), course),
            position,
            course,
            choices: None,
            output: None,
        };
        if setup.is_for_points() {
            state.level();
        } else if setup.variant.count != Count::Go {
            state.slope = state.measured_slope();
        }
        state.has_uncertainty = state.output().winloss_error.is_some();
        state
    }

    /// Moves the root's komi until the net finds the board about even.
    fn level(&mut self) {
        for _ in 0..3 {
            let lead = self.net_lead() * self.sign();
            if lead.abs() < 0.75 * KOMI_STEP {
                break;
            }
            self.shift_komi((lead / KOMI_STEP).round() * KOMI_STEP);
        }
        self.root = (self.position.clone(), self.course);
    }

    /// Asks the net how its odds follow the komi. Its spread of scores is far too wide for that late
    /// in a game, as it allows for blunders. Only around an even komi are its odds not used up.
    fn measured_slope(&self) -> f32 {
        let mut even = self.clone();
        even.level();
        let [less, more] = [-KOMI_STEP, KOMI_STEP].map(|gift| {
            let mut state = even.clone();
            state.shift_komi(-self.sign() * gift);
            half_log_odds(&state.output())
        });
        ((more - less) / (2.0 * KOMI_STEP)).max(0.0)
    }

    /// 1 if Black is to move, and -1 if White is.
    fn sign(&self) -> f32 {
        self.position.to_move.sign() as f32
    }

    /// Tells the net of more komi than there is.
    fn shift_komi(&mut self, points: f32) {
        self.position.area_komi += points;
        self.course.extra += points;
        self.output = None;
    }

    fn ambient(&self) -> f32 {
        self.setup.variant.coupons.as_ref().map_or(0.0, |coupons| coupons.ambient)
    }

    /// Gives the turn away for nothing, and keeps the board about even.
    fn hand_over(&mut self) {
        self.shift_komi(-self.sign() * self.ambient().round());
        self.position.hand_over();
        self.course = Course { depth: self.course.depth + 1, passes: 0, fight: 0, ..self.course };
        (self.choices, self.output) = (None, None);
    }

    fn choices(&mut self) -> Choices {
        *self.choices.get_or_insert_with(|| self.position.choices())
    }

    /// The root is seen plainly, so that its figures are those that `kata-raw-nn 0` shows.
    fn view(&self, choices: &Choices) -> NetView {
        let symmetry = Symmetry::new(scatter(self.position.key(choices) ^ self.net.seed));
        if self.course.depth == 0 {
            NetView::PLAIN
        } else {
            NetView { symmetry, optimism: self.optimism }
        }
    }

    pub fn output(&mut self) -> Arc<NetOutput> {
        let choices = self.choices();
        let evaluate =
            || self.net.service.evaluate_as(&self.position, &choices, self.view(&choices));
        let output = self.output.clone().unwrap_or_else(evaluate);
        Arc::clone(self.output.insert(output))
    }

    /// How many positions are best evaluated together.
    pub fn batch(&self) -> usize {
        if self.net.service.is_large() { NetService::batch(self.position.size()) } else { 1 }
    }

    /// The mover's lead at the komi that the net is told.
    fn net_lead(&mut self) -> f32 {
        let output = self.output();
        match self.setup.is_for_points() {
            true => output.lead_for_points(self.position.own_komi()),
            false => output.lead,
        }
    }

    /// The same with the coupons taken, at the real komi.
    fn lead(&mut self) -> f32 {
        self.net_lead() + self.sign() * self.course.extra
    }

    fn forecast(&mut self) -> Option<Forecast> {
        let (left, ambient) = (self.course.coupons, self.ambient());
        // The evaluation that this takes serves again when the coupon is tried.
        let measured = |state: &mut Self| {
            let mut handed = state.clone();
            handed.hand_over();
            state.lead() + handed.lead()
        };
        let turn = self.output().turn;
        let turn = turn.or_else(|| Forecast::needs_turn(left, ambient).then(|| measured(self)));
        Forecast::new(left, ambient, turn.unwrap_or(ambient))
    }

    /// The probability of each action.
    pub fn policy(&mut self) -> Vec<(Action, f32)> {
        let forecast = self.forecast();
        let mut options = self.options(forecast);
        let total: f32 = options.iter().map(|option| option.1).sum();
        options.iter_mut().for_each(|option| option.1 /= total);
        options
    }

    /// The pass or the coupon comes last.
    fn options(&mut self, forecast: Option<Forecast>) -> Vec<(Action, f32)> {
        let (choices, output, variant) = (self.choices(), self.output(), &self.setup.variant);
        let (size, [now, before, _]) = (self.position.size(), &self.position.boards);
        let allowed = match self.course.depth {
            0 => self.setup.legal,
            _ if variant.bans_recapture => before.position.empty() & now.position.empty(),
            _ => size.all(),
        };
        let prior = |place: usize| output.policy[place].max(1e-20);
        let points = (choices.legal & allowed) - choices.repeating;
        let mut options = Vec::with_capacity(points.len() + 1);
        options.extend(points.iter().map(|at| (at.into(), prior(size.reading_order(at)))));
        let coupon = variant.coupons.as_ref().zip(forecast).map(|(coupons, forecast)| {
            let likeliest = options.iter().map(|option| option.1).fold(1e-20, f32::max);
            (coupons.take, likeliest * forecast.odds())
        });
        options.push(coupon.unwrap_or((Action::PASS, prior(size.area()))));
        options
    }

    /// The mover's lead if every stone on the board is alive.
    fn count(&self) -> f32 {
        let end = self.position.position();
        let taxed = || area_lead(end) - self.position.rules.tax.cost_to_black(end) as f32;
        let counted = self.setup.variant.count.lead(end).unwrap_or_else(taxed);
        self.sign() * (counted - self.position.area_komi + self.course.extra)
    }

    fn end(&self) -> Evaluation {
        let (mover, end) = (self.position.to_move, self.position.position());
        let [own, other] = [mover, !mover].map(|colour| end.area(colour));
        let owner = |point| f32::from(own.contains(point)) - f32::from(other.contains(point));
        Evaluation {
            mover,
            value: Value::counted(self.count()),
            uncertainty: self.has_uncertainty.then(Uncertainty::default),
            options: Vec::new(),
            is_counted: true,
            ownership: end.size().points().map(owner).collect(),
            pattern: None,
        }
    }

    /// The last two moves, and the stones within two lines of the last before it was played.
    fn pattern(&self) -> Option<u64> {
        let [last, earlier, ..] = self.position.recent;
        let (last, earlier) = (last?, earlier?.point.map_or(0, Point::index));
        let (centre, before) = (last.point?, &self.position.boards[1]);
        let is_near = |at: &Point| {
            at.column().abs_diff(centre.column()).max(at.row().abs_diff(centre.row())) <= 2
        };
        let around = (0..4).fold(Points::single(centre), |around, _| around.dilate());
        let near =
            |colour| (before.position.stones(colour) & around).iter().filter(is_near).collect();
        let stones = Colour::BOTH.map(|colour| Position::keys(colour, near(colour)));
        let others = (before.ko.map_or(0, Point::index) << 16 | earlier) as u64;
        Some(scatter(Position::key(last.colour, centre) ^ others) ^ stones[0] ^ stones[1])
    }
}

impl State for NetState<'_> {
    fn restart(&mut self) {
        self.position.reset(&self.root.0);
        (self.course, self.choices, self.output) = (self.root.1, None, None);
    }

    fn play(&mut self, action: Action) {
        if self.setup.variant.coupons.as_ref().is_some_and(|coupons| coupons.take == action) {
            let top = self.course.coupons.split_off_first().expect("a coupon was on offer");
            self.course.extra += self.sign() * top;
            return self.hand_over();
        }
        self.position.play(action.point());
        let ([now, before, _], course) = (&self.position.boards, &mut self.course);
        let is_quiet = action.point().is_some_and(|point| {
            before.position.occupied().is_within(now.position.occupied())
                && now.position.liberties(now.position.chain(point)).len() > 1
        });
        course.fight = if is_quiet { 0 } else { scatter(course.fight ^ before.hash) };
        course.passes = if self.position.passes > 0 { course.passes + 1 } else { 0 };
        course.depth += 1;
        if self.position.passes >= 2 && !self.setup.counts_as_is() {
            self.position.resume();
        }
        (self.choices, self.output) = (None, None);
    }

    /// The number of moves is in it, so that not even a cycle comes back to a key.
    fn key(&mut self) -> u64 {
        let (Course { depth, extra, coupons, passes, fight }, choices) =
            (self.course, self.choices());
        let moves = self.setup.go.moves().len() + depth;
        let repeating = Position::keys(Colour::White, choices.repeating);
        [
            moves as u64,
            extra.to_bits().into(),
            coupons.len() as u64,
            passes.into(),
            fight,
            repeating,
        ]
        .into_iter()
        .fold(self.position.key(&choices), |key, part| scatter(key) ^ part)
    }

    fn prepare(states: &mut [&mut Self]) {
        let mut open = Vec::from_iter(states.iter_mut().filter(|it| it.position.passes < 2));
        let Some(service) = open.get(1).map(|state| &state.net.service) else { return };
        let choices = Vec::from_iter(open.iter_mut().map(|state| state.choices()));
        let requests = open.iter().zip(&choices).map(|(state, choices)| {
            let NetView { symmetry, optimism } = state.view(choices);
            Request { position: &state.position, choices, symmetry, optimism }
        });
        let outputs = service.evaluate_all(&Vec::from_iter(requests));
        open.into_iter().zip(outputs).for_each(|(state, output)| state.output = Some(output));
    }

    fn evaluate(&mut self) -> Evaluation {
        if self.position.passes >= 2 {
            return self.end();
        }
        let (output, forecast, setup) = (self.output(), self.forecast(), self.setup);
        let NetOutput { win, loss, no_result, lead, score, score_square, .. } = *output;
        let prospects = setup.variant.count.prospects(self.position.size(), &output.ownership);
        let by_variant = prospects.as_ref().map_or(0.0, Prospects::mean);
        let beyond = self.lead() - lead + by_variant + forecast.map_or(0.0, Forecast::worth);
        let mut value =
            Value { winloss: win - loss, no_result, lead, score, score_square }.shifted(beyond);
        // The net's own odds are for another count.
        if setup.is_for_points() {
            let deviations = value.lead / value.score_variance().sqrt().max(1.0);
            value.winloss = (LOGISTIC_SLOPE * deviations / 2.0).tanh();
        } else if let Some(prospects) = prospects {
            value.winloss = prospects.winloss(lead, half_log_odds(&output), self.slope);
        }
        let mut options = self.options(forecast);
        let may_end = self.position.passes == 1 && setup.counts_as_is() && !setup.is_for_points();
        if self.course.passes >= MOST_PASSES {
            options.clear();
        } else if may_end && self.count() > 0.0 {
            options.last_mut().expect("a pass is an option").1 += WINNING_PASS;
        }
        let errors = output.winloss_error.zip(output.score_error);
        Evaluation {
            mover: self.position.to_move,
            value,
            uncertainty: errors.map(|(winloss, points)| Uncertainty { winloss, points }),
            options,
            is_counted: false,
            ownership: output.ownership.clone(),
            pattern: self.pattern(),
        }
    }
}

fn half_log_odds(output: &NetOutput) -> f32 {
    (output.win - output.loss).clamp(-SUREST, SUREST).atanh()
}

fn area_lead(position: &Position) -> f32 {
    position.area(Colour::Black).len() as f32 - position.area(Colour::White).len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::go::VariantRules;
    use crate::go::variants::tibetan::Bonuses;
    use crate::go::{Go, Rules};
    use crate::net::{Kernels, Net};

    #[test]
    fn in_tibetan_go_four_corners_outweigh_a_sure_lead_in_area() {
        let half = ".O.OXO.O./OOOOXOOOO/XXXXXXXXX/X.X.X.X.X";
        let other = Vec::from_iter(half.rsplit('/')).join("/");
        let position = format!("{half}/XXXXXXXXX/{other}").parse().unwrap();
        let service = NetService::of(&Arc::new(Net::builtin(Kernels::fastest())));
        let net = NetEvaluator { service, seed: 0 };
        let winloss = |corners| {
            let go = Go::from_position(position, Colour::Black, Rules::CHINESE, 0.5);
            let bonuses = Bonuses { corners, centre: 0.0, centre_needs_corners: true };
            let rules = VariantRules { count: Count::Tibetan(bonuses), ..VariantRules::default() };
            let setup = Setup::new(go, rules);
            NetState::new(&net, &setup, &NetOptions::default(), 0.0).evaluate().value.winloss
        };
        let [small, usual] = [5.0, 40.0].map(winloss);
        assert!(small > 0.5 && usual < -0.5, "{small} {usual}");
    }

    /// For each line of play from a board with a ko at B4 and C4, its key and its options.
    fn after<const N: usize>(lines: [&str; N]) -> [(u64, Vec<Action>); N] {
        let position = ".XO..../XO.O.../.XO..../......./.......".parse().unwrap();
        let go = Go::from_position(position, Colour::Black, Rules::CHINESE, 0.5);
        let service = NetService::of(&Arc::new(Net::builtin(Kernels::fastest())));
        let (net, setup) =
            (NetEvaluator { service, seed: 0 }, Setup::new(go, VariantRules::default()));
        let mut state = NetState::new(&net, &setup, &NetOptions::default(), 0.0);
        lines.map(|line| {
            state.restart();
            line.split(' ').for_each(|vertex| state.play(vertex.parse::<Point>().ok().into()));
            (state.key(), state.evaluate().options.iter().map(|option| option.0).collect())
        })
    }

    #[test]
    fn move_orders_share_a_key_unless_they_differ_in_a_ko() {
        let [one, other, free, banned] = after(["F2 F4 E2", "E2 F4 F2", "C4 F4 F2", "F2 F4 C4"]);
        assert_eq!(one, other);
        assert_ne!(free.0, banned.0);
        let retake = "B4".parse::<Point>().unwrap().into();
        assert!(free.1.contains(&retake) && !banned.1.contains(&retake));
    }

    #[test]
    fn passes_make_no_cycle_and_come_to_an_end() {
        let [stone, two, four] = after(["F2", "F2 pass pass", "F2 pass pass pass pass"]);
        assert!(stone.0 != two.0 && two.0 != four.0);
        assert_eq!((stone.1 == two.1, four.1.len()), (true, 0));
    }
}
