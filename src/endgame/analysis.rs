//! A whole position: the value of each region, the count, and best play.

use super::ValuedRegion;
use super::exact::{Bounded, Layout, Region, Solver, Value};
use super::{Budget, Certainty, Halt, Play, ThreatMove, Threats, scoring};
use crate::board::{BlackLead, Colour, Point, Points};
use crate::cgt::{Kind, Rational, Side};
use crate::game::{Action, Game};
use crate::go::Tax;
use crate::go::variants::coupon::Coupon;
use crate::life::Reading;
use rayon::prelude::*;

/// Where the net's own search still disagrees with the regions, after they were read again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dissent {
    /// Its move, if the values find that clearly worse than their own.
    pub choice: Option<Action>,
    /// Whether its score lies outside the range of the result.
    pub score: bool,
}

/// All values are Black minus White. Those of regions are in territory points, and those of the whole
/// board follow the rules of the game.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub game: Coupon,
    pub layout: Layout,
    /// Every region but mere eyes: those without a value, then the hottest first.
    pub entries: Vec<ValuedRegion>,
    /// The stones that are taken to be dead.
    pub dead: Points,
    /// Whether the walls, and the territory outside the regions, are estimated.
    pub is_surveyed: bool,
    /// Whether wide open space is left out, where a move may be worth more than in any region.
    pub is_open: bool,
    /// Whether most of the board is empty, as in an opening or a diagram.
    pub is_sparse: bool,
    /// Whether it is a diagram of a few fights, with no game around them.
    pub is_diagram: bool,
    /// Whether the user has confined play on a surveyed board to some points.
    pub is_confined: bool,
    /// What a move gains where nothing is urgent, by a net's estimate.
    pub ambient: Option<f32>,
    /// The result by a net's judgement alone, with no coupons.
    pub net_lead: Option<BlackLead>,
    /// The net that was asked, if one was.
    pub net: Option<std::sync::Arc<crate::net::Net>>,
    /// The score so far plus every mean, less komi; none unless every region has a value.
    pub count: Option<Rational>,
    /// The result by the orthodox rule: the count, and half the ambient temperature for the mover.
    pub forecast: Option<Rational>,
    pub play: Result<Play, Halt>,
    pub dissent: Dissent,
    /// The groups that the life-and-death solver finds unsafe.
    pub groups: Vec<Reading>,
    /// In a diagram, the groups that it could not read.
    pub unread: Points,
    /// Whether some reading was cut short by the clock.
    pub is_hurried: bool,
    pub threats: Threats,
    /// The points that a diagram names by letters.
    pub labels: Vec<(char, Point)>,
}

impl Analysis {
    /// Analyses a game on the walls of `layout`, in the [pool](super::thread_pool) that calls it.
    #[cfg(feature = "internals")]
    pub fn new(game: &Coupon, layout: Layout, budget: &Budget) -> Self {
        Self::with_threats(game, layout, &Threats::default(), budget)
    }

    /// The same, where the sides have ko threats elsewhere.
    pub fn with_threats(game: &Coupon, layout: Layout, threats: &Threats, budget: &Budget) -> Self {
        let mut regions: Vec<&Region> =
            layout.regions.iter().filter(|region| !region.is_eye()).collect();
        // A region that will use up the budget must not keep the others waiting.
        regions.sort_by_key(|region| region.points.len());
        let solve = |region| solve(&layout, region, budget);
        let mut solved: Vec<_> = regions.into_iter().par_bridge().map(solve).collect();
        solved.sort_by_key(|(entry, _)| entry.rank(&layout));
        let (entries, mut open): (Vec<ValuedRegion>, Vec<_>) = solved.into_iter().unzip();
        let mut analysis = Self::of_entries(game, layout, entries, threats);
        let Self { layout, entries, .. } = &analysis;
        let failure = entries.iter().find_map(|entry| entry.value.as_ref().err().copied());
        analysis.play = failure.map_or(Ok(()), Err).and_then(|()| {
            let solver = Solver::new(
                scoring::table(game),
                layout,
                open.iter_mut().flatten().collect(),
                budget,
            );
            Play::new(solver.with_threats(threats), game, layout, entries)
        });
        let has_stones = |play: &Play| play.line.iter().any(|step| step.action.point().is_some());
        let has_dame = analysis.play.as_ref().is_ok_and(has_stones);
        analysis.restated(has_dame)
    }

    /// With the figures of the whole board by the game's own rules.
    pub(super) fn restated(mut self, has_dame: bool) -> Self {
        if let Err(halt) = self.follow_rules(has_dame) {
            (self.count, self.forecast, self.play) = (None, None, Err(halt));
        }
        self
    }

    /// Orders and names the entries, and counts the board. Play is left to the caller.
    pub(super) fn of_entries(
        game: &Coupon,
        layout: Layout,
        entries: Vec<ValuedRegion>,
        threats: &Threats,
    ) -> Self {
        let mut analysis = Self {
            game: game.clone(),
            layout,
            entries: Vec::new(),
            dead: Points::EMPTY,
            is_surveyed: false,
            is_open: false,
            is_sparse: false,
            is_diagram: false,
            is_confined: false,
            ambient: None,
            net_lead: None,
            net: None,
            count: None,
            forecast: None,
            play: Err(Halt::Steps),
            dissent: Dissent::default(),
            groups: Vec::new(),
            unread: Points::EMPTY,
            is_hurried: false,
            threats: threats.clone(),
            labels: Vec::new(),
        };
        analysis.take_entries(entries);
        (analysis.count, analysis.forecast) = analysis.orthodox(game.stack().top()).ok().unzip();
        analysis
    }

    /// Puts other regions in place of its own, in order and named. The count and the play stay.
    pub fn take_entries(&mut self, mut entries: Vec<ValuedRegion>) {
        entries.iter_mut().for_each(|entry| entry.apply(&self.threats));
        entries.sort_by_key(|entry| entry.rank(&self.layout));
        let heats: Vec<_> = entries.iter().filter_map(ValuedRegion::temperature).collect();
        for (index, entry) in entries.iter_mut().enumerate() {
            let rest = heats.get(usize::from(index == 0)).copied();
            entry.describe(rest.max(self.game.stack().top()).unwrap_or_default());
        }
        self.entries = entries;
        self.label(self.labels.clone());
    }

    /// Takes a diagram's letters, and names the regions by others.
    pub fn label(&mut self, labels: Vec<(char, Point)>) {
        // No stone is drawn with these.
        let all = "abcdefghijklmnpqrstuvwyz".chars();
        let mut free: Vec<char> =
            all.filter(|&letter| labels.iter().all(|it| it.0 != letter)).collect();
        free.extend(free.is_empty().then_some('R'));
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let (letter, round) = (free[index % free.len()], index / free.len());
            entry.letter =
                if round == 0 { letter.into() } else { format!("{letter}{}", round + 1) };
        }
        self.labels = labels;
    }

    /// Takes another count of the points outside the regions, which makes the whole count this.
    pub(super) fn recount(&mut self, count: Rational) -> Result<(), Halt> {
        let (old, forecast) = self.count.zip(self.forecast).ok_or(Halt::Overflow)?;
        (self.count, self.forecast) = (Some(count), Some(forecast.plus(count.minus(old)?)?));
        Ok(())
    }

    pub fn action_name(&self, action: Action) -> String {
        ThreatMove::of(action).map_or_else(|| self.game.action_name(action), |it| it.to_string())
    }

    /// The temperature of the hottest region; none if a region has no value, or an open board no region.
    pub fn temperature(&self) -> Option<Rational> {
        let Some(hottest) = self.entries.first() else {
            return (!self.is_open).then_some(Rational::ZERO);
        };
        hottest.temperature()
    }

    /// The worst grade of any region, and so that of the count and the temperature.
    pub fn certainty(&self) -> Certainty {
        let grades =
            self.entries.iter().flat_map(|entry| &entry.value).map(|value| value.certainty);
        // Which groups there will be to tax is only a guess.
        let taxes_groups = self.game.as_go().is_some_and(|go| go.rules.tax == Tax::All);
        let least = match () {
            _ if self.is_surveyed || taxes_groups => Certainty::Estimated,
            _ if self.layout.proves_all() => Certainty::Exact,
            _ => Certainty::Assumed,
        };
        grades.fold(least, Certainty::max)
    }

    pub fn entry_at(&self, point: Point) -> Option<&ValuedRegion> {
        self.entries.iter().find(|entry| entry.region.points.contains(point))
    }

    /// The largest coupon of the stack that is worth no more than a move in the region.
    pub fn worth_playing_at(&self, value: &Value) -> Option<Rational> {
        self.game.stack().iter().find(|&coupon| coupon <= value.thermograph.temperature())
    }

    /// The count, and the forecast beside a stack with that `top`.
    pub(super) fn orthodox(&self, top: Option<Rational>) -> Result<(Rational, Rational), Halt> {
        let eyes = self.layout.regions.iter().filter(|region| region.is_eye());
        let eyes = eyes.filter_map(|eye| Some(eye.owner()?.sign() * eye.points.len() as i32));
        let stones = self.entries.iter().map(|entry| entry.region.stone_lead());
        let area = self.layout.outside_area() + eyes.chain(stones).sum::<i32>();
        let mut count = scoring::besides_area(&self.game, &self.layout)?.plus(area.into())?;
        let mut thermographs = Vec::new();
        for entry in &self.entries {
            let thermograph = &entry.value.as_ref().map_err(|&halt| halt)?.thermograph;
            count = count.plus(thermograph.mean())?;
            thermographs.push(thermograph);
        }
        let second = thermographs.get(1).map(|thermograph| thermograph.temperature());
        let ambient = second.max(top).unwrap_or_default();
        let mover = self.game.go().to_move();
        let mut forecast = count.plus(ambient.over(2 * i64::from(mover.sign()))?)?;
        if let Some(hottest) = thermographs.first() {
            let wall = hottest.wall(Side::BOTH[mover as usize]).at(ambient)?;
            forecast = forecast.plus(wall.minus(hottest.mean())?)?;
        }
        Ok((count, forecast))
    }
}

fn solve(layout: &Layout, region: &Region, budget: &Budget) -> (ValuedRegion, Option<Bounded>) {
    let mut open = None;
    let mut value = match region.owner() {
        Some(owner) => Ok(Value::owned(region, owner)),
        None => Bounded::new(region, false, budget).and_then(|bounded| {
            budget.keep(bounded.bytes());
            Value::of(region, open.insert(bounded), budget)
        }),
    };
    if let Ok(value) = &mut value
        && !layout.proves(region)
    {
        value.certainty = value.certainty.max(Certainty::Assumed);
    }
    (ValuedRegion::new(region.clone(), value), open)
}

impl Value {
    /// `gote`, `sente-B`, `sente-W`, `ko` or `settled`.
    pub fn kind(&self) -> &'static str {
        match self.thermograph.kind() {
            Kind::Cold => "settled",
            Kind::Gote => "gote",
            Kind::LeftSente => "sente-B",
            Kind::RightSente => "sente-W",
            Kind::Ko => "ko",
        }
    }

    pub fn stop(&self, first: Colour) -> Rational {
        self.thermograph.stop(Side::BOTH[first as usize])
    }
}
