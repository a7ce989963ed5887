//! Ending a game well: when to pass.
//!
//! To a search, a move inside settled territory is as good as a pass, and passing with a border
//! open is as good as closing it later. People mind both. So among choices that come out level, a
//! move that still does something comes first, then a pass, and an idle move last. The search is
//! told that order only so that it reads the choices that will be compared.

use crate::board::{Colour, FastBoard, LARGE, Point, Points, Position};
use crate::eval::go::{GoEvaluator, NEARLY_OVER, Setup};
use crate::game::Action;
use crate::life::Survey;
use crate::patterns::playout::is_bad_self_atari;
use crate::search::{Candidate, Report};

/// Enclosed points that their owner gets this surely are territory.
const FIRM: f32 = 0.45;
/// A board is finished if no move is busy, and the search promises no more than this above its count.
const COUNT_ERROR: f32 = 1.5;
/// Below this win rate there is nothing to play on for.
const LOST: f32 = 0.2;
/// With no more moves than this that do something, a pass is near.
const FEW_MOVES: usize = 4;

/// How much work goes into judging which stones live.
#[derive(Clone, Copy)]
pub enum Care {
    Glance,
    Full,
}

impl Care {
    pub fn survey(self, evaluator: &GoEvaluator, position: &Position) -> Survey {
        match self {
            Self::Glance => Survey::glance(position, evaluator.own_net()),
            Self::Full => Survey::new(position, evaluator.own_net()),
        }
    }
}

/// How far behind a choice may be and still count as level: about the error of its figures.
#[derive(Clone, Copy)]
struct Margin {
    points: f32,
    winrate: f32,
}

impl Margin {
    const NET: Self = Self { points: 0.75, winrate: 0.02 };
    const PLAYOUTS: Self = Self { points: 1.0, winrate: 0.04 };
    /// In Coupon Go every point counts, and the win does not.
    const COUPON_GO: Self = Self { points: 0.3, winrate: 1.0 };
}

/// The kinds of choice, the most welcome first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Busy,
    Pass,
    Idle,
}

pub struct Ending {
    /// The moves that do something: all but those in territory, in eyes, or into atari.
    pub busy: Points,
    /// Whether dead stones must come off before a pass.
    pub must_capture: bool,
    /// The mover's lead if the game were counted now, once it may be over.
    pub counted: Option<f32>,
    /// Whether a pass would make that count the result.
    pass_ends: bool,
    margin: Margin,
}

impl Ending {
    /// With `captures`, passing waits until the enemy's dead stones are off the board.
    pub fn new(evaluator: &GoEvaluator, setup: &Setup, captures: bool, care: Care) -> Self {
        let (go, colour, is_net) = (&setup.go, setup.go.to_move(), evaluator.is_net(setup));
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
        let margin = match setup.variant.coupons {
            Some(_) => Margin::COUPON_GO,
            None if is_net => Margin::NET,
            None => Margin::PLAYOUTS,
        };
        // A net knows a sacrifice from a blunder.
        let busy = if is_net { setup.legal } else { sound };
        let pass_ends = go.passes() > 0 && setup.variant.coupons.is_none();
        let open = Self { busy, must_capture: false, counted: None, pass_ends, margin };
        if go.passes() == 0 && 8 * position.occupied().len() < go.size().area()
            // This costs nothing, as the search needs the same evaluation.
            || go.passes() == 0 && evaluator.glance(setup).is_some_and(|it| it.decided < NEARLY_OVER)
        {
            return open;
        }
        if Survey::glance(position, evaluator.own_net()).decided() < NEARLY_OVER {
            return open;
        }

        let survey = care.survey(evaluator, position);
        let unsettled = |dead: Points| {
            let firm = |owner| {
                let territory = position.without(dead).territory(owner).iter();
                territory.filter(|&point| survey.hold(owner, point) > FIRM).collect::<Points>()
            };
            sound - firm(Colour::Black) - firm(Colour::White)
        };
        // The guess is read out once the end is near enough for it to matter.
        let is_near = go.passes() > 0 || unsettled(survey.likely_dead()).len() <= FEW_MOVES;
        let dead = if is_near { survey.dead_stones() } else { survey.likely_dead() };
        let (cleared, mut busy) = (position.without(dead), unsettled(dead));
        let (prey, mut must_capture) = (dead & position.stones(!colour), false);
        if captures && !prey.is_empty() {
            // Where no liberty can be filled yet, some move nearby must prepare it.
            let near = [prey.neighbours(), prey.flood(cleared.empty()), cleared.area(colour)];
            let work = near.into_iter().map(|near| near & sound).find(|work| !work.is_empty());
            busy |= work.unwrap_or_default();
            must_capture = work.is_some() && setup.coupons().is_empty();
        }
        let lead = match setup.variant.count.lead(&cleared) {
            Some(lead) => lead - go.white_bonus() as f32,
            None => go.count(if setup.counts_as_is() { Points::EMPTY } else { dead }) as f32,
        };
        let counted = Some((lead + setup.variant.bonus) * colour.sign() as f32);
        Self { busy, must_capture, counted, pass_ends, margin }
    }

    pub fn kind(&self, action: Action) -> Kind {
        match action.point() {
            Some(point) if !self.busy.contains(point) => Kind::Idle,
            None if action == Action::PASS => Kind::Pass,
            _ => Kind::Busy,
        }
    }

    /// The place of the pass among the candidates, if the board is finished.
    pub fn final_pass(&self, report: &Report) -> Option<usize> {
        let is_finished =
            self.busy.is_empty() && self.counted? >= report.candidates[0].score - COUNT_ERROR;
        report.candidates.iter().position(|choice| is_finished && choice.action == Action::PASS)
    }

    /// Which of the report's candidates to play.
    pub fn choose(&self, report: &Report) -> usize {
        let best = &report.candidates[0];
        // The search values the end as if play went on, but here the count is known.
        let accepts = self.pass_ends && (self.counted > Some(0.0) || best.winrate < LOST);
        if let Some(pass) = self.final_pass(report).filter(|_| accepts) {
            return pass;
        }
        let is_level = |choice: &Candidate| {
            choice.visits > best.visits / 200
                && choice.score >= best.score - self.margin.points
                && choice.winrate >= best.winrate - self.margin.winrate
        };
        // Only the first of each kind counts. The rest may look level because the threat that the
        // idle move answers has not been found after them.
        let first = |kind| report.candidates.iter().position(|it| self.kind(it.action) == kind);
        let better = [Kind::Busy, Kind::Pass].into_iter().filter(|&it| it < self.kind(best.action));
        better.filter_map(first).find(|&at| is_level(&report.candidates[at])).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The choice among a defence at A1, neutral points at B1 and C1 and a pass, by their scores.
    fn choice(scores: [f32; 4]) -> usize {
        let points = ["A1", "B1", "C1", "pass"].map(|vertex| vertex.parse::<Point>().ok());
        let candidate =
            |(point, score): (Option<Point>, f32)| Candidate::new(point.into(), 9, 0.9, score);
        let candidates = points.into_iter().zip(scores).map(candidate).collect();
        let busy = points[1..].iter().flatten().copied().collect();
        Ending { busy, must_capture: false, counted: None, pass_ends: false, margin: Margin::NET }
            .choose(&Report { candidates, ..Report::default() })
    }

    #[test]
    fn a_defence_gives_way_to_the_first_neutral_point_or_to_a_pass_if_they_lose_nothing() {
        assert_eq!(choice([5.0, 4.8, 6.0, 5.0]), 1);
        assert_eq!(choice([5.0, -9.0, 6.0, 4.8]), 3);
        assert_eq!(choice([5.0, -9.0, 6.0, 4.0]), 0);
    }
}
