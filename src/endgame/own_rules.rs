//! Restating a result and a whole analysis by the rules of the game itself.

use super::exact::Layout;
use super::scoring::{difference, is_by_area, rational};
use super::{Analysis, Certainty, Halt, Play};
use crate::board::{BlackLead, Colour, Points, Position};
use crate::cgt::Rational;
use crate::game::Action;
use crate::go::{Go, Tax};

impl Play {
    /// The result of a game that passes have ended, or that `best` would end.
    fn ended(value: Rational, best: Vec<Action>, certainty: Certainty) -> Self {
        Self { best, line_is_whole: true, ..Self::bare(Ok(value), certainty) }
    }

    /// Allows for what the solver knows nothing of, given its `line` to the very end of the game.
    pub(super) fn recount(&mut self, go: &Go, line: Option<&[Action]>) -> Result<(), Halt> {
        let value = self.value?;
        let grade = match go.rules.tax {
            _ if go.has_button() => Certainty::Estimated,
            Tax::None => return Ok(()),
            Tax::Seki => Certainty::Assumed,
            Tax::All => Certainty::Estimated,
        };
        let counted = line.map(|line| rational(count_after(go, line))).transpose()?;
        if counted != Some(value) || grade == Certainty::Estimated {
            self.ends_in_seki = counted.is_some() && grade == Certainty::Assumed;
            self.value = Ok(counted.unwrap_or(value));
            (self.certainty, self.bounds) = (self.certainty.max(grade), None);
        }
        Ok(())
    }
}

/// The count at the first two passes of a line. The rest of it shows which stones are dead.
fn count_after(go: &Go, line: &[Action]) -> f64 {
    let (mut go, mut stopped) = (go.clone(), None);
    let mut passes = go.passes();
    for action in line {
        go.play(go.to_move(), action.point()).expect("the solver's stones go on empty points");
        passes = if action.point().is_none() { passes + 1 } else { 0 };
        if passes == 2 {
            stopped.get_or_insert_with(|| go.clone());
        }
    }
    let regions = Layout::of(go.position()).regions;
    let lost = regions.iter().filter_map(|region| Some(region.stones[!region.owner()?]));
    let end = go.position().without(lost.fold(Points::EMPTY, |all, stones| all | stones));
    let stopped = stopped.unwrap_or(go);
    let [black, white] = Colour::BOTH.map(|own| stopped.position().stones(own) & end.area(!own));
    stopped.count(black | white)
}

impl Analysis {
    /// Whether the count, the forecast and the result are by area. Regions never are.
    pub fn is_by_area(&self) -> bool {
        is_by_area(&self.game)
    }

    /// Restates the figures of the whole board that were found in territory points: all but a result
    /// of the exact solver's. `has_dame` is whether a neutral point can be filled.
    pub(super) fn follow_rules(&mut self, has_dame: bool) -> Result<(), Halt> {
        let Some(go) = self.game.as_go() else { return Ok(()) };
        let is_hot = self.temperature().is_none_or(|heat| heat > Rational::ZERO);
        let tax = go.rules.tax.cost_to_black(&self.cleared());
        // Until the borders are closed, a seki cannot be told from a fight.
        let tax = if is_hot && go.rules.tax == Tax::Seki { 0 } else { tax };
        let difference = difference(&self.game, &self.layout)?.minus(tax.into())?;
        let sign = f64::from(go.to_move().sign());
        // By area the mover gains a point if the last stone is theirs. The button evens that out.
        let has_last = self.is_by_area() && (is_hot || has_dame);
        let last = if has_last || go.has_button() { 0.5 } else { 0.0 };
        let usual = difference.plus(rational(sign * last)?)?;
        self.count = self.count.map(|count| count.plus(difference)).transpose()?;
        self.forecast = self.forecast.map(|forecast| forecast.plus(usual)).transpose()?;
        self.net_lead = self.net_lead.map(|lead| BlackLead(lead.0 + usual.to_f64() as f32));
        let fills_board = has_last && !(go.has_button() || self.is_open || self.is_confined);
        if let Some(play) = self.play.as_mut().ok().filter(|_| self.is_surveyed) {
            let value = play.value?;
            play.value = Ok(if fills_board {
                // The two areas then add up to the board, which says whose the last stone is.
                let value = value.plus(difference)?;
                let lead = value.to_f64() + go.white_bonus() - go.button_lead() + f64::from(tax);
                let odd = (lead - go.size().area() as f64).rem_euclid(2.0);
                value.plus(rational(sign * odd.min(2.0 - odd))?)?
            } else {
                value.plus(usual)?
            });
            let shift = play.value?.minus(value)?;
            play.range = play
                .range
                .map(|[low, high]| Ok::<_, Halt>([low.plus(shift)?, high.plus(shift)?]))
                .transpose()?;
        }
        if go.rules.agreed_dead || go.passes() == 0 {
            return Ok(());
        }
        // Two passes leave every stone alive, even one in settled territory.
        let now = rational(go.count(Points::EMPTY))?;
        if go.passes() >= 2 {
            self.play = Ok(Play::ended(now, Vec::new(), Certainty::Exact));
        } else if let Ok(Play { value: Ok(value), certainty, .. }) = self.play
            && sign * now.minus(value)?.to_f64() > 0.0
        {
            self.play = Ok(Play::ended(now, vec![Action::PASS], certainty));
        }
        Ok(())
    }

    /// The board without the stones that are dead, or in a region that goes wholly to their enemy.
    fn cleared(&self) -> Position {
        let lost = self.entries.iter().filter_map(|entry| {
            let mean = entry.value.as_ref().ok()?.thermograph.mean();
            (mean.denominator() == 1).then(|| entry.region.doomed(mean.numerator() as i32))
        });
        self.layout.position.without(lost.fold(self.dead, |all, stones| all | stones))
    }
}
