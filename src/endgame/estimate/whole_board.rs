//! The regions of a whole real board by a net, each read in full where that can be done, and their
//! sum, checked against the net's own search.
//!
//! A place of up to 16 empty points is also read between walls, and that value stands if the net sees
//! as much at stake. The count is the net's searched score, less what the regions say that the move is
//! worth. Of moves that are closer than their ranges the net's choice comes first, and one that only
//! ownership vouches for is not chosen against the net's search. If that search's move is clearly worse,
//! or its score is outside the result's range, the regions at fault are read again.

use super::appraisal::Appraisal;
use super::net_tree::NetTree;
use super::net_view::{Lookout, Spot};
use super::places::Places;
use super::survey::Survey;
use super::zones::{Zone, Zones};
use super::{Hints, Question, sum};
use crate::board::{BlackLead, Colour, Point, Points, Position};
use crate::cgt::Rational;
use crate::endgame::exact::{Line, Region};
use crate::endgame::{Analysis, Budget, Certainty, Dissent, Halt, ValuedRegion};
use crate::life;
use crate::search::Report;
use rayon::prelude::*;
use std::sync::Arc;

/// The most empty points of a place that is read in full, and the most steps for it.
const READABLE: usize = 16;
const STEPS: u64 = 150_000;
/// A place that is cooler than this by the net alone may be only its noise.
const COOLEST: f64 = 0.25;
/// The shares of the effort after which the search, the finding of places and their reading end.
/// The rest is kept for a second reading.
const SHARES: [f32; 3] = [0.2, 0.55, 0.92];
/// How many times the sum is played at the most.
const ROUNDS: usize = 3;

/// A place as it was read in full.
struct Reading {
    appraisal: Arc<Appraisal>,
    points: Points,
}

pub struct WholeBoard<'a> {
    question: &'a Question<'a>,
    survey: Survey,
    search: Report,
    /// By index, how much the search and the policy like each of the mover's moves.
    liking: Vec<f32>,
    places: Places,
    /// How far the net's counts scatter.
    noise: f32,
    readings: Vec<Option<Reading>>,
}

impl<'a> WholeBoard<'a> {
    /// With about so many `evaluations` by the net.
    pub fn analyse(
        question: &'a Question,
        lookout: &Lookout,
        evaluations: u64,
        budget: &Budget,
    ) -> Result<Analysis, Halt> {
        let [for_search, for_places, for_trees] =
            SHARES.map(|share| (share * evaluations as f32) as u64);
        let mut board = Self::new(question, lookout, for_search.max(1), budget)?;
        board.places.discover(lookout, for_places, &budget.part(0.4))?;
        let (mover, ambient) = (question.game.go().to_move(), board.places.quiet.turn().max(0.5));
        let importance = |_, tree: &NetTree| {
            let liking: f32 =
                tree.first_moves(mover).iter().map(|at| board.liking[at.index()]).sum();
            (tree.temperature() / ambient)
                .max(liking.max(tree.interest()).powf(0.25))
                .clamp(0.1, 1.0)
        };
        board.places.deepen(lookout, for_trees, importance, &budget.part(0.6))?;
        board.read_in_full(&budget.part(0.7));
        let mut analysis = board.sum(budget)?;
        for _ in 1..ROUNDS {
            let suspects = board.suspects(&analysis);
            if suspects.is_empty() || budget.is_over() {
                break;
            }
            suspects.iter().for_each(|&at| board.readings[at] = None);
            let more = evaluations.min(lookout.evaluations() + (evaluations - for_trees) / 2);
            board.places.deepen(lookout, more, |at, _| suspects.contains(&at).into(), budget)?;
            analysis = board.sum(budget)?;
        }
        Ok(analysis)
    }

    /// Searches the board, and reads the moves that the search, the solver and the user name.
    fn new(
        question: &'a Question,
        lookout: &Lookout,
        playouts: u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let (go, mover) = (question.game.go(), question.game.go().to_move());
        let search = lookout.search(go, playouts, budget);
        let root = lookout.look_afresh(Spot::of(go), BlackLead::of(mover, search.score).0, 2.0);
        let mut liking = vec![0.0; Point::LIMIT];
        let stones = search.candidates.iter().filter_map(|it| Some((it.action.point()?, it)));
        for (point, candidate) in stones.clone() {
            liking[point.index()] =
                (candidate.visits as f32 + candidate.prior) / search.visits.max(1) as f32;
        }
        let first = search.candidates[0].action.point();
        first.iter().for_each(|point| liking[point.index()] = 1.0);
        let mut places = Places::new(lookout, &root, mover, first, budget)?;
        let views = lookout.views(&root, if budget.is_over() { 0 } else { 2 });
        let holds = views.holds();
        let judge = life::Survey::from_ownership(go.position(), &holds);
        let liked = stones.map(|it| it.0).filter(|at| liking[at.index()] > 0.04).take(5);
        let mut named: Vec<_> =
            liked.chain(question.tried.and_then(|it| it.point())).map(|at| (mover, at)).collect();
        for colour in Colour::BOTH.into_iter().filter(|_| !budget.is_over()) {
            let defence = judge.urgent_moves(colour).into_iter();
            named.extend(
                defence
                    .max_by(|&a, &b| root.prior(colour, a).total_cmp(&root.prior(colour, b)))
                    .map(|at| (colour, at)),
            );
        }
        for (rank, (colour, point)) in named.into_iter().enumerate() {
            if rank > 0 && budget.is_over() {
                break;
            }
            places.seed(lookout, colour, point, true)?;
        }
        let survey = Survey::new(*go.position(), &Hints::default(), Some(&holds));
        Ok(Self {
            question,
            survey,
            search,
            liking,
            places,
            noise: views.noise(),
            readings: Vec::new(),
        })
    }

    /// By how much a figure of the net's may be out.
    fn error(&self) -> f32 {
        0.4 + self.noise
    }

    /// By how much the result may be out. A net that scatters more has more than that wrong. The
    /// figures are set by the yardstick `range`, to hold the judge's lead nine times in ten.
    fn margin(&self) -> Result<Rational, Halt> {
        Ok(Rational::new((7.0 + 75.0 * self.noise).round() as i64, 10)?)
    }

    /// A region's count by the net's ownership.
    fn owned(&self, region: &Region) -> f32 {
        let worth = |hold: f32| (hold / 0.95).clamp(-1.0, 1.0);
        let area: f32 = region.points.iter().map(|at| worth(self.survey.hold(at))).sum();
        area - region.stone_lead() as f32
    }

    fn read_in_full(&mut self, budget: &Budget) {
        let extents = self.places.extents();
        let all = extents.iter().fold(Points::EMPTY, |all, &points| all | points);
        let read =
            |(tree, &points): (&NetTree, &Points)| self.reading(tree, points, all - points, budget);
        self.readings = self.places.trees.par_iter().zip(&extents).map(read).collect();
    }

    /// A place read out between walls. None if it is too large, or if the net sees more or less at
    /// stake than that finds, in which case the walls do not hold it.
    fn reading(
        &self,
        tree: &NetTree,
        points: Points,
        others: Points,
        budget: &Budget,
    ) -> Option<Reading> {
        let (position, mover) = (&self.survey.position, self.question.game.go().to_move());
        let mut within = points | (points.neighbours() & position.empty());
        for (_, chain) in position.chains().filter(|chain| chain.1.meets(points.dilate())) {
            let liberties = position.liberties(chain);
            if liberties.len() <= 2
                || (liberties - within).len() <= 1
                || chain.meets(self.survey.dead)
            {
                within |= chain | liberties;
            }
        }
        let hints = Hints { within: within - others, ..Hints::default() };
        (!points.is_empty()).then_some(())?;
        let zones = Zones::new(&self.survey, &hints, Vec::new());
        let wishes: Vec<_> = tree.first_moves(mover).iter().map(|at| (mover, at)).collect();
        let holds_all = |zone: &Zone| {
            (tree.first_moves(mover) | (tree.first_moves(!mover) & points))
                .is_within(zone.region.points)
        };
        let zone = zones.whole().into_iter().find(holds_all)?;
        let (region, margin) = zones.core(&zone);
        ((region.points & position.empty()).len() <= READABLE).then_some(())?;
        let mut appraisal =
            Appraisal::new(&zone, margin, &wishes, STEPS.min(budget.step_limit), budget).ok()?;
        let excess = appraisal.value.thermograph.mean().to_f64() as f32 - self.owned(&region);
        let gap = appraisal.temperature() as f32 - tree.temperature();
        let is_offered = |wish: &(Colour, Point)| {
            appraisal.offers(mover, wish.1) || self.liking[wish.1.index()] < 0.04
        };
        (gap.abs() <= self.error()
            && excess.abs() <= 1.5 * self.error()
            && wishes.iter().all(is_offered))
        .then_some(())?;
        appraisal.confirm_if_small(&region, !zone.margin.is_empty(), budget);
        Some(Reading { appraisal: Arc::new(appraisal), points: region.points })
    }

    /// The report: the regions, their count and the play of their sum.
    fn sum(&self, budget: &Budget) -> Result<Analysis, Halt> {
        let (game, position) = (self.question.game, &self.survey.position);
        let (mut entries, mut parts, mut taken) = (Vec::new(), Vec::new(), Points::EMPTY);
        let extents = self.places.extents();
        for ((tree, reading), &points) in self.places.trees.iter().zip(&self.readings).zip(&extents)
        {
            // Two readings may share a point that neither plays.
            let region =
                Region::bare(reading.as_ref().map_or(points, |it| it.points) - taken, position);
            let appraisal = match reading {
                Some(reading) => Arc::clone(&reading.appraisal),
                None => Arc::new(tree.appraisal(self.owned(&region))?),
            };
            let coolest = if reading.is_some() { 0.0 } else { COOLEST };
            if appraisal.temperature() > coolest && !region.points.is_empty() {
                taken |= region.points;
                let mut value = appraisal.reported();
                value.certainty = value.certainty.max(Certainty::Assumed);
                // It may have been read on a board that the urgent play has changed.
                for line in value.lines.0.iter_mut().chain(&mut value.sente_lines.0) {
                    line.truncate(playable(line, *position));
                }
                entries.push(ValuedRegion::new(region, Ok(value)));
            }
            parts.push(appraisal);
        }
        let layout = self.survey.layout(entries.iter().map(|it| it.region.clone()).collect());
        let choice = self.search.candidates[0].action;
        let is_idle = |at: &Point| !parts.iter().any(|part| part.offers(game.go().to_move(), *at));
        let dame = choice.point().filter(is_idle).or(self.dame());
        let mut analysis = Analysis::of_entries(game, layout, entries, self.question.threats);
        (analysis.dead, analysis.is_surveyed) = (self.survey.dead, true);
        let lead = BlackLead::of(game.go().to_move(), self.search.score).0;
        let ambient = self.places.quiet.turn().max(0.0);
        (analysis.net_lead, analysis.ambient) = (Some(BlackLead(lead)), Some(ambient));
        let hottest = analysis.temperature().map_or(0.0, |heat| heat.to_f64() as f32);
        let mut start = sum::Start {
            question: self.question,
            count: Rational::ZERO,
            dame,
            liking: &self.liking,
            // The trees leave out the small moves at their leaves, which then serve as an environment.
            floor: 0.6 * ambient,
            // The ranges of two estimates, and the net's own scatter.
            error: 1.0 + hottest / 4.0 + self.noise,
            dismissed: self.dismissed(),
        };
        // The points outside the regions are counted by the net. Its score also holds the right to
        // move, of which the regions know the worth.
        let count = lead - sum::worth_of_moving(&parts, start.floor, game.go().to_move())
            + game.bonus() as f32;
        start.count = Rational::new((100.0 * count).round() as i64, 100)?;
        analysis.recount(start.count)?;
        let mut play = sum::play(&parts, &start, budget)?;
        let (value, margin) = (play.value?, self.margin()?);
        play.range = Some([value.minus(margin)?, value.plus(margin)?]);
        let loss = play.losses.iter().find(|it| it.action == choice).map(|it| it.loss);
        let loss = loss.filter(|&loss| loss > Rational::ZERO && game.stack().is_empty());
        let is_outside = game.stack().is_empty()
            && (f64::from(lead) + game.bonus() - value.to_f64()).abs() > margin.to_f64();
        analysis.dissent = Dissent { choice: loss.map(|_| choice), score: is_outside };
        analysis.play = Ok(play);
        Ok(analysis.restated(dame.is_some()))
    }

    /// The moves that only the net's ownership vouches for, and that its search has no use for. In a
    /// ko or a capturing race that no line settles, they would seem to gain what is at stake there.
    fn dismissed(&self) -> Points {
        let mover = self.question.game.go().to_move();
        let by_net = self.places.trees.iter().zip(&self.readings).filter(|it| it.1.is_none());
        let moves = by_net.flat_map(|it| it.0.first_moves(mover).iter());
        moves.filter(|at| self.liking[at.index()] <= sum::NATURAL).collect()
    }

    /// A neutral point that the mover can fill.
    fn dame(&self) -> Option<Point> {
        let (go, living) =
            (self.question.game.go(), self.survey.position.without(self.survey.dead));
        let [black, white] = Colour::BOTH.map(|colour| living.stones(colour).neighbours());
        let is_safe = |at: &Point| {
            let mut next = *go.position();
            go.objection(go.to_move(), *at).is_none()
                && next.play(go.to_move(), *at).is_ok()
                && next.liberties(next.chain(*at)).len() > 2
        };
        (black & white & go.position().empty())
            .iter()
            .filter(|&at| self.survey.hold(at).abs() < 0.8)
            .find(is_safe)
    }

    /// The places that are likeliest to be at fault where the search disagrees: those of the two
    /// moves, and the two hottest, which decide how far the result lies from the count.
    fn suspects(&self, analysis: &Analysis) -> Vec<usize> {
        let Ok(play) = &analysis.play else { return Vec::new() };
        let mover = analysis.game.go().to_move();
        let moves = analysis.dissent.choice.iter().flat_map(|choice| [choice, &play.best[0]]);
        let moves: Points = moves.filter_map(|action| action.point()).collect();
        let trees = self.places.trees.iter().enumerate();
        let mut suspects: Vec<_> =
            trees.filter(|it| it.1.first_moves(mover).meets(moves)).map(|it| it.0).collect();
        if analysis.dissent.score {
            let mut order: Vec<usize> = (0..self.places.trees.len()).collect();
            order.sort_by(|&a, &b| {
                self.places.trees[b].temperature().total_cmp(&self.places.trees[a].temperature())
            });
            suspects.extend(order.into_iter().take(2));
        }
        suspects
    }
}

/// How many moves of a line can be played from a position.
fn playable(line: &Line, mut position: Position) -> usize {
    let is_played = |&&(colour, point): &&(Colour, Point)| {
        position.play(colour, point).is_ok_and(|removed| removed.suicided.is_empty())
    };
    line.iter().take_while(is_played).count()
}
