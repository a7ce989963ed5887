//! Best play in a whole position, in terms that a report can show.

use super::exact::{Layout, Solver};
use super::scoring::{besides_area, difference};
use super::{Certainty, Halt, ThreatMove, ValuedRegion};
use crate::board::{Colour, Points};
use crate::cgt::Rational;
use crate::game::{Action, Game};
use crate::go::variants::coupon::Coupon;

#[derive(Clone, Debug)]
pub struct Play {
    /// The result of the whole board with the stack, less komi, by the game's own rules.
    pub value: Result<Rational, Halt>,
    pub certainty: Certainty,
    /// Whether the value allows for every ko threat in the open regions.
    pub counts_threats: bool,
    /// The least and the most that the result can be, whatever happens in kos.
    pub bounds: Option<[Rational; 2]>,
    /// Where an estimated result is likely to lie.
    pub range: Option<[Rational; 2]>,
    /// Optimal actions, the most natural first.
    pub best: Vec<Action>,
    /// Where the value is unknown, an action that makes sure of the mover's bound.
    pub safe: Option<Action>,
    /// The coupon or the pass, and the best move of each hot region; the least loss first.
    pub alternatives: Vec<Alternative>,
    /// Every action that a search of estimates has weighed.
    pub losses: Vec<Alternative>,
    pub trial: Option<Trial>,
    /// Best play up to the passes that end it.
    pub line: Vec<Step>,
    /// Whether the line gets that far.
    pub line_is_whole: bool,
    /// Whether it ends with eyes in seki, which the rules take from the result.
    pub ends_in_seki: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Alternative {
    pub action: Action,
    pub loss: Rational,
}

/// A move that the user asked about.
#[derive(Clone, Debug)]
pub struct Trial {
    pub action: Action,
    pub loss: Rational,
    pub certainty: Certainty,
    /// Best play from there, starting with the move.
    pub line: Vec<Step>,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub colour: Colour,
    pub action: Action,
    /// The top coupon at that moment.
    pub top: Option<Rational>,
}

impl Step {
    /// Plays an action on a game that serves only to follow a line, unless it is illegal.
    pub(super) fn take(game: &mut Coupon, action: Action) -> Option<Self> {
        let (colour, top) = (game.go().to_move(), game.stack().top());
        if ThreatMove::of(action).is_some() {
            *game = Coupon::new(*game.go().position(), !colour, game.stack().clone(), 0.0);
        } else {
            game.attempt(colour.into(), action).ok()?;
        }
        Some(Self { colour, action, top })
    }
}

impl Play {
    /// One of which only the result is known.
    pub(super) fn bare(value: Result<Rational, Halt>, certainty: Certainty) -> Self {
        let (bounds, range, best, safe, alternatives, losses, trial, line) = Default::default();
        let (counts_threats, line_is_whole, ends_in_seki) = (true, false, false);
        Self {
            value,
            certainty,
            counts_threats,
            bounds,
            range,
            best,
            safe,
            alternatives,
            losses,
            trial,
            line,
            line_is_whole,
            ends_in_seki,
        }
    }

    pub(super) fn new(
        mut solver: Solver,
        game: &Coupon,
        layout: &Layout,
        entries: &[ValuedRegion],
    ) -> Result<Self, Halt> {
        let rest = besides_area(game, layout)?.plus(difference(game, layout)?)?;
        let (solution, own_game) = (solver.solve()?, game.as_go());
        let is_exact = solution.is_proved && layout.proves_all();
        let bounds = [solution.bounds[0].plus(rest)?, solution.bounds[1].plus(rest)?];
        let certainty = if is_exact { Certainty::Exact } else { Certainty::Assumed };
        let mut play = Self {
            counts_threats: solution.counts_threats,
            // The bounds do not hold after a pass, which may have left something undone.
            bounds: (game.go().passes() == 0).then_some(bounds),
            ..Self::bare(solution.value.and_then(|value| Ok(value.plus(rest)?)), certainty)
        };
        if play.value.is_err() {
            play.safe = solver.best_action().ok().flatten().filter(|_| play.bounds.is_some());
            return Ok(play);
        }
        play.best = solver.best_actions()?;
        let is_hot = |entry: &&ValuedRegion| {
            entry.value.as_ref().is_ok_and(|value| value.kind() != "settled")
        };
        let places = entries.iter().filter(is_hot).map(|entry| entry.region.points);
        let places: Vec<Points> = [Points::EMPTY].into_iter().chain(places).collect();
        let losses = places.iter().filter_map(|&points| solver.loss(points, places.len()));
        play.alternatives = losses.map(|(action, loss)| Alternative { action, loss }).collect();
        play.alternatives.sort_by_key(|alternative| alternative.loss);
        let line = solver.line();
        let counts_as_is =
            own_game.as_ref().map_or(game.is_cleaning_up(), |go| !go.rules.agreed_dead);
        if counts_as_is && let Some(point) = layout.capturing_move(game.go()) {
            // Settled points count as won, but here their dead stones must still go.
            play.best.retain(|&action| action != Action::PASS);
            play.alternatives.clear();
            play.best.extend(play.best.is_empty().then_some(Action::from(point)));
        } else {
            play.follow(game.clone(), &line);
        }
        if let Some(go) = own_game {
            let is_on_board = line.iter().all(|&action| ThreatMove::of(action).is_none());
            play.recount(
                &go,
                (solver.is_at_end() && layout.proves_all() && is_on_board).then_some(&line),
            )?;
        }
        Ok(play)
    }

    fn follow(&mut self, mut game: Coupon, actions: &[Action]) {
        self.line_is_whole = game.turn().mover().is_none();
        for &action in actions {
            if action == Action::PASS && game.go().passes() == 1 {
                self.line.pop_if(|step| step.action == Action::PASS);
                self.line_is_whole = true;
            }
            match Step::take(&mut game, action).filter(|_| !self.line_is_whole) {
                Some(step) => self.line.push(step),
                None => return,
            }
        }
    }
}
