//! Ending a game well: when to pass, and when to resign.
//!
//! To a search, a move inside settled territory is as good as a pass, and passing with a border
//! open is as good as closing it later. People mind both. So the root's priors are steered towards
//! the moves that still do something, and among choices that come out level, such a move comes
//! first, then a pass, and an idle move last.

use super::survey::{Care, Survey};
use crate::board::{Colour, FastBoard, LARGE, Point, Points};
use crate::eval::go::{GoEvaluator, NEARLY_OVER, Setup, decided};
use crate::game::Action;
use crate::patterns::playout::is_bad_self_atari;
use crate::search::{Candidate, Report};

/// Enclosed points that their owner gets this surely are territory.
const FIRM: f32 = 0.45;

pub struct Ending {
    /// The moves that do something: all but those in territory, in eyes, or into atari.
    busy: Points,
    may_pass: bool,
    /// The mover's lead if the game were counted now, once it may be over.
    counted: Option<f32>,
}

impl Ending {
    /// With `captures`, passing waits until the enemy's dead stones are off the board.
    pub fn new(evaluator: &dyn GoEvaluator, setup: &Setup, captures: bool, care: Care) -> Self {
        let (go, colour) = (&setup.go, setup.go.to_move());
        let position = go.position();
        let board = FastBoard::<LARGE>::new(position);
        let is_sound = |point: &Point| {
            let cell = point.index();
            let is_safe = |&side: &usize| board.liberty_count(board.chain(side)) > 1;
            let is_quiet = FastBoard::<LARGE>::sides(cell).iter().all(is_safe);
            board.breathes(colour, cell)
                && !(is_quiet && board.is_eye(colour, cell))
                && !is_bad_self_atari(&board, colour, cell)
        };
        let sound: Points = setup.legal.iter().filter(is_sound).collect();
        let is_pressed = |busy: Points| busy.len() <= 4 || !setup.house.coupons.is_empty();
        let open = Self { busy: sound, may_pass: is_pressed(sound), counted: None };
        if go.passes() == 0 && 8 * position.occupied().len() < go.size().area() {
            return open;
        }
        let mut survey = Survey::new(evaluator, position, Care::Glance);
        if survey.decided() < NEARLY_OVER {
            return open;
        }
        if matches!(care, Care::Full) {
            survey = Survey::new(evaluator, position, care);
        }

        let cleared = survey.cleared();
        let firm = |owner| {
            let territory = cleared.territory(owner).iter();
            territory.filter(|&point| survey.hold(owner, point) > FIRM).collect::<Points>()
        };
        let mut busy = sound - firm(Colour::Black) - firm(Colour::White);
        let mut may_pass = busy.len() <= 12 || is_pressed(busy);
        let prey = survey.dead & position.stones(!colour);
        if captures && !prey.is_empty() {
            // Where no liberty can be filled yet, some move nearby must prepare it.
            let near = [prey.neighbours(), prey.flood(cleared.empty()), cleared.area(colour)];
            let work = near.into_iter().map(|near| near & sound).find(|work| !work.is_empty());
            busy |= work.unwrap_or_default();
            may_pass &= work.is_none() || !setup.house.coupons.is_empty();
        }
        let lead = match &setup.house.count {
            Some(count) => count(&cleared) - go.white_bonus() as f32,
            None => go.count(if setup.counts_as_is() { Points::EMPTY } else { survey.dead }) as f32,
        };
        Self { busy, may_pass, counted: Some((lead + setup.house.bonus) * colour.sign() as f32) }
    }

    fn is_busy(&self, action: Action) -> bool {
        action.point().map_or(action != Action::PASS, |point| self.busy.contains(point))
    }

    /// Reweighs the root's options, so that each kind of choice gets the visits to be judged.
    pub fn steer(&self, options: &mut Vec<(Action, f32)>) {
        if !self.may_pass && options.iter().any(|option| option.0 != Action::PASS) {
            options.retain(|option| option.0 != Action::PASS);
        }
        if self.counted.is_none() {
            return;
        }
        let kind = |action| usize::from(action != Action::PASS) + usize::from(self.is_busy(action));
        let mut totals = [0.0; 3];
        options.iter().for_each(|&(action, weight)| totals[kind(action)] += weight);
        let all: f32 = totals.iter().sum();
        // A pass, idle moves, busy moves. An idle move that answers a threat keeps most of its due.
        let shares = [0.15, 0.02 + 0.5 * totals[1] / all, 0.2 + totals[2] / all];
        for (action, weight) in options {
            *weight *= shares[kind(*action)] / totals[kind(*action)];
        }
    }

    /// Which of the report's candidates to play.
    pub fn choose(&self, setup: &Setup, report: &Report) -> usize {
        let best = &report.candidates[0];
        if !setup.house.coupons.is_empty() {
            return stack_or_board(setup, report);
        }
        let pass = report.candidates.iter().position(|choice| choice.action == Action::PASS);
        if let (Some(counted), Some(pass)) = (self.counted, pass)
            && setup.house.coupon.is_none()
            && self.busy.is_empty()
            && counted >= best.score - 1.5
        {
            // Nothing is left to gain. Playouts still fear for a dead stone or a wide territory,
            // so a defence is made only if the game may go on and passing would cost much.
            let passing = &report.candidates[pass];
            let is_safe = passing.winrate > 0.75 && passing.score >= best.score - 4.0;
            let ends = setup.go.passes() > 0 && (counted > 0.0 || best.winrate < 0.2);
            if ends || (counted > 0.0 && is_safe) {
                return pass;
            }
        }
        if self.is_busy(best.action) {
            return 0;
        }
        let (points, odds) = if setup.house.coupon.is_some() { (0.3, 1.0) } else { (1.0, 0.04) };
        let is_level = |choice: &Candidate| {
            choice.visits > best.visits / 200
                && choice.score >= best.score - points
                && choice.winrate >= best.winrate - odds
        };
        // Only the best-read busy move counts. The rest may look level because the threat that the
        // idle move answers has not been found after them.
        let busy = report.candidates.iter().position(|choice| self.is_busy(choice.action));
        [busy, pass].into_iter().flatten().find(|&at| is_level(&report.candidates[at])).unwrap_or(0)
    }
}

/// The coupon or the best move, whichever scores more. Visits would favour the coupon, as the
/// board's are spread over many moves. Where none of those has enough, they are judged together.
fn stack_or_board(setup: &Setup, report: &Report) -> usize {
    let is_coupon = |choice: &Candidate| Some(choice.action) == setup.house.coupon;
    let best = &report.candidates[0];
    let is_rival = |choice: &Candidate| is_coupon(choice) != is_coupon(best);
    let (mut visits, mut points) = (0, 0.0);
    for rival in report.candidates.iter().filter(|choice| is_rival(choice)) {
        visits += rival.visits;
        points += rival.score * rival.visits as f32;
        if visits >= (best.visits / 4).max(4) {
            let is_better = points / visits as f32 > best.score;
            return report.candidates.iter().position(is_rival).filter(|_| is_better).unwrap_or(0);
        }
    }
    0
}

/// Whether the game is lost beyond doubt: the win rate is below `threshold`, and the points still
/// in play could hardly make up the gap. A handicap is no reason to give up before half-way.
pub fn is_hopeless(setup: &Setup, report: &Report, threshold: f32) -> bool {
    let (go, best) = (&setup.go, &report.candidates[0]);
    let area = go.size().area() as f32;
    let in_play = (1.0 - decided(&report.ownership)) * area;
    let filled = go.position().occupied().len() as f32 / area;
    let is_catching_up = go.handicap() > 0 && go.to_move() == Colour::White;
    let doubt = if best.winrate < threshold / 5.0 { 0.3 } else { 0.6 };
    setup.house.coupon.is_none()
        && best.winrate < threshold
        && (report.proven_win == Some(false)
            || report.visits >= 50
                && filled > if is_catching_up { 0.5 } else { 0.2 }
                && -best.score > doubt * in_play)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Position, Size};
    use crate::eval::go::VariantRules;
    use crate::go::{Go, Rules};

    /// The choice among a defence at A1 and neutral points at B1 and C1, by visits and score.
    fn choice(results: [(u64, f32); 3]) -> usize {
        let points = ["A1", "B1", "C1"].map(|vertex| vertex.parse::<Point>().unwrap());
        let candidates = points.into_iter().zip(results).map(|(point, (visits, score))| {
            let (action, line) = (point.into(), Vec::new());
            Candidate { action, visits, winrate: 0.9, lcb: 0.9, score, prior: 0.3, line }
        });
        let report = Report { candidates: candidates.collect(), ..Report::default() };
        let position = Position::new("9".parse::<Size>().unwrap());
        let go = Go::from_position(position, Colour::Black, Rules::JAPANESE, 6.5);
        let busy = points[1..].iter().copied().collect();
        Ending { busy, may_pass: true, counted: None }
            .choose(&Setup::new(go, VariantRules::default()), &report)
    }

    #[test]
    fn a_defence_gives_way_only_to_a_neutral_point_that_was_read() {
        assert_eq!(choice([(60, 5.0), (20, 4.8), (1, 6.0)]), 1);
        assert_eq!(choice([(60, 5.0), (20, -9.0), (1, 6.0)]), 0);
    }
}
