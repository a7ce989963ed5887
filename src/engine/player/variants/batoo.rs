//! The player of Batoo. The search chooses stones; bases, bids, the hidden move and the scan are
//! decided here, by searching what would follow from each.
//!
//! It draws its bases by their priors, and bids half the difference between moving first and second. It
//! hides a move when that gains enough from an opponent who ignores it, and scans when knowing is worth
//! over 2 points.

use super::searcher::Searcher;
use crate::board::{Colour, Point, Points};
use crate::engine::player::{Decision, EndPolicy, Player, Resources};
use crate::eval::go::priors;
use crate::eval::variants::batoo::{belief, simulation, style};
use crate::game::{Action, Game, Known, Tried};
use crate::go::variants::batoo::{Batoo, HIGHEST_BID, Hidden, Phase, SCAN_COST, Step};
use crate::random::Random;
use crate::search::{Candidate, Limits, Report};

/// What the hidden move must gain to be used on an empty board. The price falls as the board fills,
/// to nothing with a third of it left.
const HIDDEN_PRICE: f32 = 12.0;
/// A place less likely than this is not worth a search to see whether a scan pays.
const LEAST_ODDS: f32 = 0.1;

pub struct Schemer {
    inner: Searcher,
    random: Random,
}

fn batoo(known: &Known) -> &Batoo {
    known.game().part().expect("a player is given its own game")
}

/// The weight of each base: Go's, for a board of the bases so far, and the marks'.
fn bases(game: &Batoo, colour: Colour) -> Vec<(Action, f32)> {
    let mut board = *game.board().position();
    board.fill(game.bases[colour], Some(colour));
    let moves = priors(&board, colour, None);
    let weight = |point: Point| {
        let prior = moves.iter().find(|prior| prior.0 == point.into()).map_or(0.0, |prior| prior.1);
        (prior + 1e-6) * if game.mark(point) < 0 { 0.01 } else { 1.0 }
    };
    board.empty().iter().map(|point| (Step::Base(point).into(), weight(point))).collect()
}

/// A report that names one action, with the estimates of `basis`.
fn only(step: Step, basis: Report) -> Report {
    let Report { visits, winrate, score, .. } = basis;
    let best = Candidate { lcb: 0.0, ..Candidate::new(step.into(), visits, winrate, score) };
    Report { candidates: vec![best], ..basis }
}

impl Schemer {
    pub fn new(resources: Resources) -> Self {
        Self {
            inner: Searcher::new(resources, style, simulation),
            random: Random::new(resources.seed).fork(),
        }
    }

    fn search(&mut self, game: &Batoo, colour: Colour, limits: &Limits) -> Report {
        self.inner.analyse(&Known::new(game, colour.into()), limits, &mut |_| {})
    }

    /// Half of what the first move is worth: at that price either outcome is as good.
    fn bid(&mut self, game: &Batoo, colour: Colour, limits: &Limits) -> Report {
        let (game, half) = (game.unbid(colour), limits.share(1, 2));
        let (first, second) =
            (self.search(&game, colour, &half), self.search(&game, !colour, &half));
        let bid = ((first.score + second.score) / 2.0 + self.random.fraction())
            .clamp(0.0, HIGHEST_BID.into());
        let (score, winrate) =
            ((first.score - second.score) / 2.0, (1.0 + first.winrate - second.winrate) / 2.0);
        only(Step::Bid(bid as u8), Report { score, winrate, ..first })
    }

    /// What hiding a stone on `point` gains: the enemy answers as if nothing had been played.
    fn gain_by_hiding(
        &mut self,
        game: &Batoo,
        point: Point,
        open: f32,
        limits: &Limits,
    ) -> Option<f32> {
        let (colour, mut game) = (game.to_move, game.clone());
        let mut unaware = game.clone();
        game.attempt(colour.into(), Step::Hidden(point).into())
            .ok()
            .filter(|_| game.is_hiding(colour))?;
        unaware.passes = 0;
        let reply = self.search(&unaware, !colour, limits).candidates.first()?.action;
        let tried = game.attempt((!colour).into(), reply).ok()?;
        (tried == Tried::Played).then(|| self.search(&game, colour, limits).score - open)
    }

    /// The likeliest place of the enemy's stone, if finding it there would be worth the scan.
    fn scan(&mut self, game: &Batoo, chosen: Action, limits: &Limits) -> Option<Point> {
        let (colour, places) = (game.to_move, belief(game, !game.to_move));
        let (point, odds) = places.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        // To play on the point tests it for nothing.
        (odds >= LEAST_ODDS && chosen != point.into()).then_some(())?;
        let mut found = game.with_stone_found(!colour, point);
        let informed = self.search(&found, colour, limits).score;
        found.attempt(colour.into(), chosen).ok()?;
        let blind = -self.search(&found, !colour, limits).score;
        (odds * (informed - blind) > SCAN_COST as f32).then_some(point)
    }

    fn play(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (game, colour) = (batoo(known), known.seat().colour());
        let may_hide = game.hidden[colour] == Hidden::Unused;
        let may_scan = game.is_hiding(!colour) && !game.scanned[colour];
        let (sides, aside) = (2 * (u32::from(may_hide) + u32::from(may_scan)), limits.share(1, 8));
        let report = self.inner.analyse(known, &limits.share(8 - sides, 8), progress);
        let Some(&Candidate { action, score, .. }) = report.candidates.first() else {
            return report;
        };
        if may_scan && let Some(point) = self.scan(game, action, &aside) {
            return only(Step::Scan(point), report);
        }
        let open = game.board().position().empty().len() as f32 / game.size().area() as f32;
        let price = HIDDEN_PRICE * (1.5 * open - 0.5);
        if let Some(point) = action.point().filter(|_| may_hide)
            && self.gain_by_hiding(game, point, score, &aside).is_some_and(|gain| gain > price)
        {
            return only(Step::Hidden(point), report);
        }
        report
    }
}

impl Player for Schemer {
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        _: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let report = match batoo(known).phase {
            Phase::Play => self.play(known, limits, progress),
            _ => self.analyse(known, limits, progress),
        };
        Decision::best(report)
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (game, colour) = (batoo(known), known.seat().colour());
        let even = Report { winrate: 0.5, ..Report::default() };
        match game.phase {
            Phase::Play => self.inner.analyse(known, limits, progress),
            _ if !known.may_act() => even,
            Phase::Bases => {
                let bases = bases(game, colour);
                let base = bases[self.random.weighted(bases.iter().map(|base| base.1))].0;
                only(Step::of(base).expect("a base is a step"), even)
            }
            _ => {
                let playouts = limits.playouts.or(limits.time.is_none().then_some(20_000));
                self.bid(game, colour, &Limits { playouts, ..limits.clone() })
            }
        }
    }

    fn policy(&mut self, known: &Known) -> Vec<(Action, f32)> {
        let mut weights = match batoo(known).phase {
            Phase::Play => return self.inner.policy(known),
            Phase::Bases => bases(batoo(known), known.seat().colour()),
            _ => known.game().actions(known.seat()).into_iter().map(|bid| (bid, 1.0)).collect(),
        };
        let total: f32 = weights.iter().map(|weight| weight.1).sum();
        weights.iter_mut().for_each(|weight| weight.1 /= total);
        weights
    }

    /// A hidden stone is shown at the end, but not to this player, who then calls nothing dead.
    fn dead_stones(&mut self, known: &Known) -> Points {
        if batoo(known).phase == Phase::Play {
            self.inner.dead_stones(known)
        } else {
            Points::EMPTY
        }
    }

    fn forget(&mut self) {
        self.inner.forget();
    }
}
