//! What one region is worth, in territory points.
//!
//! Regions are scored by area, which needs no prisoners and no verdict on dead stones. Territory
//! scoring charges a point for each stone, so its thermograph is the part of that one above 1.

use super::bounds::{Bounded, LARGE_GRAPH};
use super::forms::{Form, side};
use super::graph::{Edge, Graph};
use super::ko::{Swept, Tangle};
use super::layout::Region;
use crate::board::{ByColour, Colour, Point};
use crate::cgt::{Games, Rational, Side, Thermograph, Wall};
use crate::endgame::Certainty;
use crate::endgame::budget::{Budget, Halt};
use rustc_hash::FxHashMap;

/// The first tax, in area, below which a large region's mast is looked for.
const LOW_CEILING: i32 = 3;
/// A tax above the temperature of any region.
const HIGH_CEILING: i32 = 256;

/// How much a region's value owes to ko threats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kos {
    /// Nothing: there is no ko, or none that can change the thermograph.
    Harmless,
    /// The mean is the same whoever is komaster.
    Placid,
    /// It is not. These are the thermographs with each colour as komaster.
    Hyperactive(Box<ByColour<Thermograph>>),
    /// The region is too large to tell.
    Unknown,
}

/// The least and the most that an estimate's true values are likely to be, given the walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub mean: [Rational; 2],
    pub temperature: [Rational; 2],
}

#[derive(Clone, Debug)]
pub struct Value {
    /// Its territory, dead stones and prisoners to come; in a ko, with no outside threats.
    pub thermograph: Thermograph,
    /// The moves that are orthodox at its temperature; none if it is settled.
    pub best: ByColour<Vec<Point>>,
    /// With each colour first, a best move and the replies that cannot wait.
    pub lines: ByColour<Vec<(Colour, Point)>>,
    /// Only an estimate has one.
    pub range: Option<Range>,
    /// The game cooled by 1, if it is a short game and its name is of a readable length.
    pub chilled: Option<String>,
    pub kos: Kos,
    /// Given the walls.
    pub certainty: Certainty,
}

impl Value {
    pub(crate) const LONGEST_LINE: usize = 12;

    /// The value of a region that has an [owner](Region::owner).
    pub fn owned(region: &Region, owner: Colour) -> Self {
        let points = owner.sign() * region.points.len() as i32 - region.stone_lead();
        Self {
            thermograph: Thermograph::of_number(points.into()),
            best: ByColour::default(),
            lines: ByColour::default(),
            range: None,
            chilled: Some(points.to_string()),
            kos: Kos::Harmless,
            certainty: Certainty::Exact,
        }
    }

    pub fn of(region: &Region, bounded: &mut Bounded, budget: &Budget) -> Result<Self, Halt> {
        let stones = region.stone_lead();
        let [low, high] =
            Colour::BOTH.map(|keeper| bounded.sure(Graph::ROOT, keeper).plus(-stones));
        let mut territory = |form: Form| {
            bounded.forms.thermograph(form)?.cooled(Rational::ONE, form.offset().into())
        };
        let (thermograph, highest) = (territory(low)?, territory(high)?);
        if thermograph != highest {
            return Self::with_kos(stones, thermograph.mean() == highest.mean(), bounded, budget);
        }
        let mut moves = ByColour::<Vec<_>>::default();
        for colour in Colour::BOTH {
            for &edge in bounded.graph.moves(Graph::ROOT, colour) {
                let form = bounded.sure_after(edge, colour);
                let wall = bounded.forms.thermograph(form)?.wall(side(!colour));
                moves[colour].push((edge, wall.after_move(side(colour), form.offset().into())?));
            }
        }
        let best = orthodox(&thermograph, stones, &moves, &bounded.graph)?;
        let names = [low, high].map(|form| chilled(bounded, form));
        let chilled = names[0].clone().filter(|_| names[0] == names[1]);
        let lines = lines(bounded, &best, thermograph.temperature())?;
        let (kos, certainty) = (Kos::Harmless, Certainty::Exact);
        Ok(Self { thermograph, best, lines, range: None, chilled, kos, certainty })
    }

    fn with_kos(
        stones: i32,
        is_placid: bool,
        bounded: &mut Bounded,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        // Most of a large region's positions matter only under taxes that its own mast lies below.
        let is_large = bounded.graph.len() > LARGE_GRAPH;
        let ceiling = if is_large { LOW_CEILING } else { HIGH_CEILING };
        let (swept, positions, ceiling) = sweep(bounded, None, ceiling, budget)?;
        let territory = |area: &Thermograph| area.cooled(Rational::ONE, (-stones).into());
        let thermograph = territory(&swept.thermograph)?;
        let best = orthodox(&thermograph, stones, &swept.moves, &bounded.graph)?;
        let mut as_komaster = |colour| {
            (positions as u64 <= budget.spare_steps / 16).then_some(())?;
            let swept = sweep(bounded, Some(colour), ceiling, budget).ok()?.0;
            territory(&swept.thermograph).ok().filter(|_| swept.converged)
        };
        let mut komasters =
            || Some(ByColour([as_komaster(Colour::Black)?, as_komaster(Colour::White)?]));
        let kos = match (!is_placid).then(&mut komasters) {
            Some(None) => Kos::Unknown,
            Some(Some(both)) if both.0[0].mean() != both.0[1].mean() => {
                Kos::Hyperactive(Box::new(both))
            }
            _ => Kos::Placid,
        };
        let certainty = if swept.converged { Certainty::Assumed } else { Certainty::Estimated };
        let lines = lines(bounded, &best, thermograph.temperature())?;
        Ok(Self { thermograph, best, lines, range: None, chilled: None, kos, certainty })
    }

    /// The thermographs with each colour as komaster, if their means differ.
    pub fn komaster(&self) -> Option<&ByColour<Thermograph>> {
        if let Kos::Hyperactive(both) = &self.kos { Some(both) } else { None }
    }
}

/// Sweeps under a ceiling, which it raises until the mast starts below it. Gives also how many
/// positions took part, and the last ceiling.
fn sweep(
    bounded: &mut Bounded,
    komaster: Option<Colour>,
    mut ceiling: i32,
    budget: &Budget,
) -> Result<(Swept, usize, i32), Halt> {
    while ceiling <= HIGH_CEILING {
        let (tangle, mut meter) = (Tangle::new(bounded, ceiling, budget)?, budget.meter());
        meter.hold(tangle.bytes())?;
        let positions = tangle.positions();
        let swept = tangle.sweep(komaster, budget)?;
        if swept.thermograph.is_cold_at(ceiling.into()) {
            return Ok((swept, positions, ceiling));
        }
        // Walls close in by at most 2 for each point of tax, but in a ko.
        let [black, white] = Side::BOTH.map(|side| swept.thermograph.wall(side).at(ceiling.into()));
        ceiling += 1 + (0.55 * black?.minus(white?)?.to_f64()) as i32;
    }
    Err(Halt::Size)
}

/// The moves whose walls, which are in area, attain the mean at the temperature.
fn orthodox(
    thermograph: &Thermograph,
    stones: i32,
    moves: &ByColour<Vec<(Edge, Wall)>>,
    graph: &Graph,
) -> Result<ByColour<Vec<Point>>, Halt> {
    let mut best = ByColour::<Vec<_>>::default();
    let tax = thermograph.temperature().plus(Rational::ONE)?;
    let mean = thermograph.mean().plus(stones.into())?;
    for colour in Colour::BOTH.into_iter().filter(|_| tax > Rational::ONE) {
        let mut results = Vec::new();
        for (edge, wall) in &moves[colour] {
            results.push((
                wall.at(tax)?.minus(mean)?.times(colour.sign().into())?,
                graph.point(*edge),
            ));
        }
        let most = results.iter().map(|result| result.0).max();
        best[colour]
            .extend(results.iter().filter(|result| Some(result.0) == most).map(|result| result.1));
        best[colour].sort_by_key(|point| (point.column(), point.row()));
    }
    Ok(best)
}

/// Each colour's first best move, and the replies while the region is hotter than it was. A line
/// ends where a ko is taken.
fn lines(
    bounded: &mut Bounded,
    best: &ByColour<Vec<Point>>,
    temperature: Rational,
) -> Result<ByColour<Vec<(Colour, Point)>>, Halt> {
    let (tax, mut lines) = (temperature.plus(Rational::ONE)?, ByColour::<Vec<_>>::default());
    for first in Colour::BOTH {
        let (graph, mut mover) = (&bounded.graph, first);
        let is_best = |edge: &Edge| Some(&graph.point(*edge)) == best[first].first();
        let mut next = graph.moves(Graph::ROOT, first).iter().copied().find(is_best);
        while let Some(edge) = next.take().filter(|_| lines[first].len() < Value::LONGEST_LINE) {
            lines[first].push((mover, bounded.graph.point(edge)));
            mover = !mover;
            let form = bounded.sure(edge.to, mover);
            if edge.takes_ko() || bounded.forms.thermograph(form)?.temperature() <= tax {
                break;
            }
            let mut most = None;
            for &reply in bounded.graph.moves(edge.to, mover) {
                let form = bounded.sure_after(reply, mover);
                let result = bounded.forms.thermograph(form)?.wall(side(!mover)).at(tax)?;
                let own = Some(result.plus(form.offset().into())?.times(mover.sign().into())?);
                if own > most {
                    (most, next) = (own, Some(reply));
                }
            }
        }
    }
    Ok(lines)
}

/// The name of the area game cooled by 2, with the books' arrows.
fn chilled(bounded: &Bounded, form: Form) -> Option<String> {
    const LONGEST: usize = 200;
    let mut games = Games::with_step_limit(200_000);
    (bounded.forms.size(form) < u16::MAX).then_some(())?;
    let area = bounded.forms.export(form, &mut games, &mut FxHashMap::default()).ok()?;
    let chilled = games.cool(area, 2.into()).ok()?;
    let name = games.display(chilled).to_string();
    (name.len() <= LONGEST).then(|| name.replace('^', "↑").replace('v', "↓"))
}
