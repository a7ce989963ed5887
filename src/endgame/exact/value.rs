//! What one region is worth, in territory points.
//!
//! Regions are scored by area, which needs no prisoners and no verdict on dead stones. Territory
//! scoring charges a point for each stone, so its thermograph is the part of that one above 1.

use super::bounds::{Bounded, LARGE_GRAPH};
use super::forms::{Form, side};
use super::graph::{Edge, Graph, Node};
use super::ko::{Swept, Tangle};
use super::layout::Region;
use crate::board::{ByColour, Colour, Point};
use crate::cgt::{Game, Games, Rational, Side, Thermograph, Wall};
use crate::endgame::budget::{Budget, Halt};
use crate::endgame::{Certainty, Tradition};
use rustc_hash::FxHashMap;

/// A tax above the temperature of any region.
const HIGH_CEILING: i32 = 256;
/// The rounds after which walls are taken never to settle, and a count that differs from that by a prime.
const ROUNDS: u8 = 100;
const FEWER_ROUNDS: u8 = 41;

/// How much a region's value owes to ko threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kos {
    /// Nothing: there is no ko, or none that can change the thermograph.
    Harmless,
    /// The mean is the same whoever is komaster.
    Placid,
    /// It is not.
    Hyperactive,
    /// The region is too large to tell.
    Unknown,
}

/// The least and the most that an estimate's true values are likely to be, given the walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub mean: [Rational; 2],
    pub temperature: [Rational; 2],
}

pub type Line = Vec<(Colour, Point)>;

/// What a player goes on with if the first move gets no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FollowUp {
    pub point: Point,
    /// The miai value of the position after the first move.
    pub gain: Rational,
}

/// A region's game in nested braces, which `yose cgt` and CGSuite both read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// In territory points.
    pub game: String,
    /// The same cooled by 1.
    pub chilled: String,
    /// A ko is no short game, and has a bound from each side: who is taken to win every ko in this one.
    pub ko_winner: Option<Colour>,
}

impl Export {
    /// The steps for making one, and its most characters.
    pub(in crate::endgame) const STEPS: u64 = 200_000;
    const LONGEST: usize = 20_000;

    pub(in crate::endgame) fn of(games: &mut Games, game: Game) -> Option<Self> {
        let chilled = games.cool(game, Rational::ONE).ok()?;
        let text =
            |game| crate::text::within(format_args!("{:#}", games.display(game)), Self::LONGEST);
        Some(Self { game: text(game)?, chilled: text(chilled)?, ko_winner: None })
    }
}

#[derive(Clone, Debug)]
pub struct Value {
    /// Its territory, dead stones and prisoners to come; in a ko, with no outside threats.
    pub thermograph: Thermograph,
    /// The moves that are orthodox at its temperature; none if it is settled.
    pub best: ByColour<Vec<Point>>,
    /// With each colour first, a best move and the replies that cannot wait.
    pub lines: ByColour<Line>,
    /// The same on a board that is cool enough for a gote to be played [in sente](Tradition::in_sente).
    pub sente_lines: ByColour<Line>,
    pub follow_ups: ByColour<Option<FollowUp>>,
    /// Only an estimate has one.
    pub range: Option<Range>,
    /// The game cooled by 1, if it is a short game and its name is of a readable length.
    pub chilled: Option<String>,
    /// The game, or its two bounds; none if it is too long to write.
    pub exports: Vec<Export>,
    pub kos: Kos,
    /// Where a ko matters, the thermographs with each colour as komaster.
    pub komaster: Option<Box<ByColour<Thermograph>>>,
    /// Given the walls.
    pub certainty: Certainty,
}

impl Value {
    pub(crate) const LONGEST_LINE: usize = 12;
    /// Just under a tax, at which a move that is as hot as the tax is answered.
    pub(in crate::endgame) const HAIR: f32 = 1e-3;

    /// One of which only the thermograph is known.
    pub(in crate::endgame) fn bare(
        thermograph: Thermograph,
        kos: Kos,
        certainty: Certainty,
    ) -> Self {
        let (best, lines, sente_lines, follow_ups, range, chilled, exports, komaster) =
            Default::default();
        Self {
            thermograph,
            best,
            lines,
            sente_lines,
            follow_ups,
            range,
            chilled,
            exports,
            kos,
            komaster,
            certainty,
        }
    }

    /// The value of a region that has an [owner](Region::owner).
    pub fn owned(region: &Region, owner: Colour) -> Self {
        let points = owner.sign() * region.points.len() as i32 - region.stone_lead();
        let (thermograph, name) = (Thermograph::of_number(points.into()), points.to_string());
        let exports = vec![Export { game: name.clone(), chilled: name.clone(), ko_winner: None }];
        Self {
            chilled: Some(name),
            exports,
            ..Self::bare(thermograph, Kos::Harmless, Certainty::Exact)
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
        Self { best, chilled, ..Self::bare(thermograph, Kos::Harmless, Certainty::Exact) }
            .explained(stones, bounded)
    }

    fn with_kos(
        stones: i32,
        is_placid: bool,
        bounded: &mut Bounded,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        // Most of a large region's positions matter only under taxes that its own mast lies below.
        let is_large = bounded.graph.len() > LARGE_GRAPH;
        let ceiling =
            if is_large { headroom(bounded.gap(Graph::ROOT).into()) } else { HIGH_CEILING };
        let (swept, positions, ceiling) = sweep(bounded, None, (ceiling, ROUNDS), budget)?;
        let territory = |area: &Thermograph| area.cooled(Rational::ONE, (-stones).into());
        let thermograph = territory(&swept.thermograph)?;
        let best = orthodox(&thermograph, stones, &swept.moves, &bounded.graph)?;
        let mut as_komaster = |colour| {
            (positions as u64 <= budget.spare_steps / 16).then_some(())?;
            let mut after = |rounds| {
                let swept = sweep(bounded, Some(colour), (ceiling, rounds), budget).ok()?.0;
                Some((territory(&swept.thermograph).ok()?, swept.converged))
            };
            // Some cycle may cost a komaster, who must go on, more in each round without ever mattering.
            let (found, converged) = after(ROUNDS)?;
            (converged || after(FEWER_ROUNDS)?.0 == found).then_some(found)
        };
        let mut komasters =
            || Some(ByColour([as_komaster(Colour::Black)?, as_komaster(Colour::White)?]));
        let komaster = komasters().map(Box::new);
        let kos = match &komaster {
            _ if is_placid => Kos::Placid,
            None => Kos::Unknown,
            Some(both) if both.0[0].mean() != both.0[1].mean() => Kos::Hyperactive,
            Some(_) => Kos::Placid,
        };
        let certainty = if swept.converged { Certainty::Assumed } else { Certainty::Estimated };
        Self { best, komaster, ..Self::bare(thermograph, kos, certainty) }
            .explained(stones, bounded)
    }

    /// With its lines, its follow-ups and its game.
    fn explained(mut self, stones: i32, bounded: &mut Bounded) -> Result<Self, Halt> {
        let tax = self.thermograph.temperature().plus(Rational::ONE)?;
        let (usual, in_sente) =
            (Tradition::of(&self.thermograph), Tradition::in_sente(&self.thermograph));
        let just_under = |tax: Rational| tax.minus(Rational::new(1, 1024)?);
        for first in Colour::BOTH {
            // Of the orthodox moves, the one that is still best on a slightly cooler board comes first.
            let (graph, best) = (&bounded.graph, &mut self.best[first]);
            let mut orthodox = graph.moves(Graph::ROOT, first).to_vec();
            orthodox.retain(|&edge| best.contains(&graph.point(edge)));
            orthodox.sort_by_key(|&edge| best.iter().position(|&at| at == graph.point(edge)));
            let Some(edge) = best_of(bounded, &orthodox, first, just_under(tax)?)? else {
                continue;
            };
            best.sort_by_key(|&at| at != bounded.graph.point(edge));
            let spent = usual.map(|it| it.spent[first]);
            self.lines[first] = line(bounded, (edge, first), just_under(tax)?, spent)?;
            let form = bounded.sure(edge.to(), first);
            let heat = bounded.forms.thermograph(form)?.temperature();
            let gain = heat.minus(Rational::ONE)?;
            let next = best_move(bounded, edge.to(), first, heat)?
                .filter(|_| gain > Rational::ZERO && !edge.takes_ko());
            self.follow_ups[first] =
                next.map(|next| FollowUp { point: bounded.graph.point(next), gain });
            if let Some(Tradition { ambient, spent, .. }) = in_sente {
                let tax = just_under(ambient.plus(Rational::ONE)?)?;
                let edge = best_move(bounded, Graph::ROOT, first, tax)?.unwrap_or(edge);
                self.sente_lines[first] = line(bounded, (edge, first), tax, Some(spent[first]))?;
            }
        }
        let bound = |keeper: Colour| {
            let (mut games, area) =
                area_game(bounded, bounded.sure(Graph::ROOT, keeper).plus(-stones))?;
            let game = games.cool(area, Rational::ONE).ok()?;
            Export::of(&mut games, game)
        };
        self.exports = match Colour::BOTH.map(|winner| bound(!winner)) {
            [Some(black), Some(white)] if black == white => vec![black],
            [Some(black), Some(white)] => {
                let won = |(export, winner)| Export { ko_winner: Some(winner), ..export };
                [black, white].into_iter().zip(Colour::BOTH).map(won).collect()
            }
            _ => Vec::new(),
        };
        Ok(self)
    }
}

/// Sweeps under a ceiling, which it raises until the mast starts below it. Gives also how many
/// positions took part, and the last ceiling.
fn sweep(
    bounded: &mut Bounded,
    komaster: Option<Colour>,
    (mut ceiling, rounds): (i32, u8),
    budget: &Budget,
) -> Result<(Swept, usize, i32), Halt> {
    while ceiling <= HIGH_CEILING {
        let tangle = Tangle::new(bounded, ceiling, budget)?;
        let positions = tangle.positions();
        let swept = tangle.sweep(komaster, rounds, budget)?;
        if swept.thermograph.is_cold_at(ceiling.into()) {
            return Ok((swept, positions, ceiling));
        }
        let [black, white] = Side::BOTH.map(|side| swept.thermograph.wall(side).at(ceiling.into()));
        ceiling += headroom(black?.minus(white?)?.to_f64());
    }
    Err(Halt::Size)
}

/// How much more tax is likely to bring walls together that are a `gap` apart. In a gote each closes
/// in by a point for a point.
fn headroom(gap: f64) -> i32 {
    1 + (0.55 * gap.max(0.0)) as i32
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

/// The best move of a position under a tax in area, even if every ko goes badly.
fn best_move(
    bounded: &mut Bounded,
    node: Node,
    mover: Colour,
    tax: Rational,
) -> Result<Option<Edge>, Halt> {
    let moves = bounded.graph.moves(node, mover).to_vec();
    best_of(bounded, &moves, mover, tax)
}

/// The first of the best among some moves.
fn best_of(
    bounded: &mut Bounded,
    moves: &[Edge],
    mover: Colour,
    tax: Rational,
) -> Result<Option<Edge>, Halt> {
    let (mut most, mut best) = (None, None);
    for &edge in moves {
        let form = bounded.sure_after(edge, mover);
        let result = bounded.forms.thermograph(form)?.wall(side(!mover)).at(tax)?;
        let own = Some(result.plus(form.offset().into())?.times(mover.sign().into())?);
        if own > most {
            (most, best) = (own, Some(edge));
        }
    }
    Ok(best)
}

/// A move, and the replies while the region is hotter than the tax, or the first player has not
/// [spent](Tradition::spent) what he should. It ends where a ko is taken.
fn line(
    bounded: &mut Bounded,
    (first, mut mover): (Edge, Colour),
    tax: Rational,
    spent: Option<i32>,
) -> Result<Line, Halt> {
    let (mut line, mut next) = (Line::new(), Some(first));
    while let Some(edge) = next.filter(|_| line.len() < Value::LONGEST_LINE) {
        line.push((mover, bounded.graph.point(edge)));
        mover = !mover;
        let form = bounded.sure(edge.to(), mover);
        let heat = bounded.forms.thermograph(form)?.temperature();
        let is_due = Tradition::wants_more(spent, line.len()) && heat > Rational::ONE;
        if edge.takes_ko() || heat <= tax && !is_due {
            break;
        }
        next = best_move(bounded, edge.to(), mover, tax)?;
    }
    Ok(line)
}

fn area_game(bounded: &Bounded, form: Form) -> Option<(Games, Game)> {
    let mut games = Games::with_step_limit(Export::STEPS);
    (bounded.forms.size(form) < u16::MAX).then_some(())?;
    let area = bounded.forms.export(form, &mut games, &mut FxHashMap::default()).ok()?;
    Some((games, area))
}

/// The name of the area game cooled by 2, with the books' arrows.
fn chilled(bounded: &Bounded, form: Form) -> Option<String> {
    const LONGEST: usize = 200;
    let (mut games, area) = area_game(bounded, form)?;
    let chilled = games.cool(area, 2.into()).ok()?;
    let name = crate::text::within(format_args!("{}", games.display(chilled)), LONGEST)?;
    Some(name.replace('^', "↑").replace('v', "↓"))
}
