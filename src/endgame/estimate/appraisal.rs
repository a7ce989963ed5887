//! All that is found out about one region: its value, and a plan of play for sums.

use super::field::Field;
use super::reader::Reader;
use super::tree::{Edge, Tree};
use super::zones::Zone;
use crate::board::{ByColour, Colour, Point, Points};
use crate::cgt::{Game, Games, Kind, Rational, Side, Thermograph};
use crate::endgame::exact::local::Local;
use crate::endgame::exact::walls::Outline;
use crate::endgame::exact::{Bounded, Export, FollowUp, Kos, Line, Range, Region, Value};
use crate::endgame::{Budget, Certainty, Halt, Tradition};

/// The most nodes of a tree.
const MOST_NODES: usize = 4000;
/// The most first moves of a colour that are added only because they may be as good as the best.
const RIVALS: usize = 3;
/// What even the smallest region may spend on those, and on mere threats.
const SPARE_STEPS: u64 = 10_000;
const SPARE_NODES: usize = 150;
/// The most positions of a region that goes to the exact solver on assumed walls, and of a ko that does.
const SMALL: usize = 3000;
const SMALL_KO: usize = 40_000;
const HAIR: f32 = Value::HAIR;

/// A position of a region's game. Its figures are Black's, and leave out the gains on the way.
pub struct Stage {
    pub walls: [Outline; 2],
    pub mean: f32,
    pub temperature: f32,
    pub moves: ByColour<Vec<Move>>,
    /// After a ko capture, the stage that follows when the banned player plays elsewhere.
    pub lifted: Option<usize>,
    /// A colour's likeliest move, where none has been read.
    pub likeliest: ByColour<Option<Point>>,
}

impl Stage {
    pub fn number() -> Self {
        let (walls, (moves, lifted, likeliest)) =
            ([Outline::upright(), Outline::upright()], Default::default());
        Self { walls, mean: 0.0, temperature: 0.0, moves, lifted, likeliest }
    }

    pub fn new(thermograph: &Thermograph, moves: ByColour<Vec<Move>>) -> Self {
        let walls = Side::BOTH.map(|side| Outline::of_wall(thermograph.wall(side)));
        let [mean, temperature] =
            [thermograph.mean(), thermograph.temperature()].map(|it| it.to_f64() as f32);
        Self { walls, mean, temperature, moves, ..Self::number() }
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    /// None where the tree ends, and the move stands for all the play that gives the stop.
    pub point: Option<Point>,
    pub to: usize,
    pub gain: f32,
}

pub struct Appraisal {
    pub value: Value,
    /// The first is a number, 0.
    pub stages: Vec<Stage>,
    pub start: usize,
}

impl Appraisal {
    /// Reads a zone in at most so many steps. The value leaves out the `margin`'s area.
    /// The `wishes` are moves that are read even if they look poor.
    pub fn new(
        zone: &Zone,
        margin: i32,
        wishes: &[(Colour, Point)],
        steps: u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let region = &zone.region;
        if region.points.len() > Region::MAX_POINTS {
            return Err(Halt::Size);
        }
        let (field, mut meter) = (Field::new(zone), budget.meter());
        meter.allow(Some(steps));
        let mut reader = Reader::new(&field, meter);
        let (state, settled) = field.start(region);
        let (mut tree, cold) = Tree::new(&mut reader, &state)?;
        let shift = settled + cold - region.stone_lead() - margin;
        tree.grow(&mut reader, MOST_NODES)?;
        let mut appraisal = Self::of(&mut tree, &field.local, shift)?;
        // What follows only refines, so it gets no more work than the value took, and a little.
        reader.allow(steps.min((1 + wishes.len() as u64) * (reader.steps + SPARE_STEPS)));
        let most_nodes = 2 * tree.nodes.len() + SPARE_NODES;
        let mut refine = |tree: &mut Tree| {
            for &(colour, point) in wishes.iter().filter(|wish| region.points.contains(wish.1)) {
                if !appraisal.offers(colour, point) {
                    let cell = field.local.bits(Points::single(point)).trailing_zeros() as u8;
                    tree.insist(&mut reader, colour, cell)?;
                    tree.grow(&mut reader, most_nodes)?;
                    appraisal = Self::of(tree, &field.local, shift)?;
                }
            }
            for _ in 0..RIVALS {
                if tree.broaden(&mut reader)? {
                    tree.grow(&mut reader, most_nodes)?;
                    appraisal = Self::of(tree, &field.local, shift)?;
                }
            }
            // In a ko they would count as ko threats, which the books leave out.
            tree.takes_threats = !tree.has_ko();
            tree.grow(&mut reader, most_nodes)?;
            if !tree.has_ko() {
                appraisal = Self::of(tree, &field.local, shift)?;
            }
            Ok::<_, Halt>(())
        };
        // Where that is cut short, the last whole tree stands.
        refine(&mut tree).ok();
        Ok(appraisal)
    }

    /// What a tree says, with `shift` added to its values.
    fn of(tree: &mut Tree, local: &Local, shift: i32) -> Result<Self, Halt> {
        let thermograph = tree.thermograph(tree.root)?.cooled(Rational::ZERO, shift.into())?;
        let kos = if tree.has_ko() { Kos::Unknown } else { Kos::Harmless };
        Self::of_stages(thermograph, stages(tree, local), tree.root + 1, kos)
    }

    /// The value of a plan, whose stages may all differ from its `thermograph` by a number.
    pub fn of_stages(
        thermograph: Thermograph,
        stages: Vec<Stage>,
        start: usize,
        kos: Kos,
    ) -> Result<Self, Halt> {
        let tax = thermograph.temperature().to_f64() as f32;
        let (usual, in_sente) = (Tradition::of(&thermograph), Tradition::in_sente(&thermograph));
        let mut value = Value {
            range: Some(range(&thermograph)?),
            ..Value::bare(thermograph, kos, Certainty::Estimated)
        };
        for first in Colour::BOTH {
            let told = |it: Tradition| {
                line(&stages, start, first, it.ambient.to_f64() as f32, Some(it.spent[first]))
            };
            let plain = || line(&stages, start, first, tax, None);
            value.lines[first] = usual.map_or_else(plain, told);
            value.sente_lines[first] = in_sente.map(told).unwrap_or_default();
            let mut moves = best_moves(&stages, start, first, tax);
            moves.sort_by_key(|best| best.point != value.lines[first].first().map(|step| step.1));
            value.best[first] = moves.iter().filter_map(|best| best.point).collect();
            value.follow_ups[first] =
                moves.first().and_then(|best| follow_up(&stages, best.to, first));
        }
        Ok(Self { value, stages, start })
    }

    /// The value as a report gives it, with its game.
    pub fn reported(&self) -> Value {
        let mut value = self.value.clone();
        if value.exports.is_empty() {
            value.exports.extend(self.export());
        }
        // The plan knows a ko only as a choice of two outcomes, and that no threat changes.
        if value.thermograph.kind() == Kind::Ko {
            let both = || Box::new(ByColour::from_fn(|_| self.value.thermograph.clone()));
            value.komaster.get_or_insert_with(both);
        }
        value
    }

    fn export(&self) -> Option<Export> {
        let mut games = Games::with_step_limit(Export::STEPS);
        let game = self.game(self.start, &mut games, &mut vec![None; self.stages.len()], 0)?;
        let shift = self.value.thermograph.mean().to_f64() as f32 - self.stages[self.start].mean;
        let shift = dyadic(shift, &mut games)?;
        let game = games.add(game, shift).ok()?;
        Export::of(&mut games, game)
    }

    /// A stage as a short game, in which a ko that has been taken stands as its count.
    fn game(
        &self,
        at: usize,
        games: &mut Games,
        known: &mut [Option<Game>],
        depth: usize,
    ) -> Option<Game> {
        let stage = &self.stages[at];
        if known[at].is_some() || depth > Games::MAX_DEPTH {
            return known[at];
        } else if stage.temperature == 0.0 || stage.lifted.is_some() {
            return dyadic(stage.mean, games);
        }
        let mut options = [Vec::new(), Vec::new()];
        for (options, moves) in options.iter_mut().zip(&stage.moves.0) {
            for step in moves {
                let (to, gain) =
                    (self.game(step.to, games, known, depth + 1)?, dyadic(step.gain, games)?);
                options.push(games.add(to, gain).ok()?);
            }
        }
        known[at] = games.from_options(&options[0], &options[1]).ok();
        known[at]
    }

    /// Whether the plan starts with that move.
    pub fn offers(&self, colour: Colour, point: Point) -> bool {
        self.stages[self.start].moves[colour].iter().any(|step| step.point == Some(point))
    }

    pub fn temperature(&self) -> f64 {
        self.value.thermograph.temperature().to_f64()
    }

    /// Asks the exact solver too, if the region is small.
    pub fn confirm_if_small(&mut self, region: &Region, must_agree: bool, budget: &Budget) {
        let mut budget = budget.part(1.0);
        budget.position_limit =
            if self.value.thermograph.kind() == Kind::Ko { SMALL_KO } else { SMALL };
        if region.looks_smaller_than(budget.position_limit) {
            self.confirm(region, must_agree, &budget);
        }
    }

    /// Replaces the estimate by the exact solver's value, and says whether that came within the
    /// budget. The solver knows nothing of a margin, so where there is one the two `must_agree`.
    pub fn confirm(&mut self, region: &Region, must_agree: bool, budget: &Budget) -> bool {
        let solved = match region.owner() {
            Some(owner) => Ok(Value::owned(region, owner)),
            None => Bounded::new(region, false, budget)
                .and_then(|mut bounded| Value::of(region, &mut bounded, budget)),
        };
        let agrees = |value: &Value| !must_agree || value.thermograph == self.value.thermograph;
        let value =
            solved.ok().filter(|value| value.certainty != Certainty::Estimated && agrees(value));
        let Some(mut value) = value else { return false };
        // The tree's lines go on through kos.
        for colour in Colour::BOTH {
            let line = &mut self.value.lines[colour];
            if line.first().is_some_and(|step| value.best[colour].contains(&step.1)) {
                value.lines[colour] = std::mem::take(line);
            }
        }
        self.value = value;
        true
    }
}

fn stages(tree: &Tree, local: &Local) -> Vec<Stage> {
    let stages = tree.nodes.iter().enumerate().map(|(at, node)| {
        let lifted = node.ban.map(|ban| ban.2);
        let moves = ByColour::from_fn(|colour| {
            let step = |&Edge { cell, to, gain }: &Edge| Move {
                point: Some(local.point(cell)),
                to: to + 1,
                gain: gain as f32,
            };
            let mut moves: Vec<Move> = node.edges[colour].iter().map(step).collect();
            if moves.is_empty() && lifted.is_none() && !node.is_number {
                moves.push(Move { point: None, to: 0, gain: node.stops[colour as usize] as f32 });
            }
            moves
        });
        let (walls, plain) =
            (node.walls.map(|wall| tree.table.outline(wall)), lifted.unwrap_or(at));
        let temperature = tree.temperature(plain);
        let mean = tree.table.at(tree.nodes[plain].walls[0], temperature);
        Stage {
            walls,
            mean,
            temperature,
            moves,
            lifted: lifted.map(|at| at + 1),
            ..Stage::number()
        }
    });
    [Stage::number()].into_iter().chain(stages).collect()
}

fn dyadic(value: f32, games: &mut Games) -> Option<Game> {
    const GRAIN: i64 = 256;
    games.number(Rational::new((value * GRAIN as f32).round() as i64, GRAIN).ok()?).ok()
}

fn follow_up(stages: &[Stage], at: usize, mover: Colour) -> Option<FollowUp> {
    let at = stages[at].lifted.unwrap_or(at);
    let Stage { temperature, likeliest, .. } = stages[at];
    let read = best_moves(stages, at, mover, temperature).first().and_then(|best| best.point);
    let gain = Rational::new((100.0 * temperature).round() as i64, 100).ok()?;
    Some(FollowUp { point: read.or(likeliest[mover]).filter(|_| temperature > 0.2)?, gain })
}

/// The moves that do best under a tax, and of those first the best with none.
fn best_moves(stages: &[Stage], at: usize, mover: Colour, tax: f32) -> Vec<Move> {
    let own = |step: &Move, tax| {
        mover.sign() as f32 * (step.gain + stages[step.to].walls[!mover as usize].at(tax))
    };
    let mut moves = stages[at].moves[mover].clone();
    let most = moves.iter().map(|step| own(step, tax)).fold(f32::MIN, f32::max);
    moves.retain(|step| own(step, tax) > most - HAIR);
    moves.sort_by(|a, b| own(b, 0.0).total_cmp(&own(a, 0.0)));
    moves
}

/// Best play just under a tax, until the first player has [spent](Tradition::spent) what he should.
fn line(stages: &[Stage], mut at: usize, mut mover: Colour, tax: f32, spent: Option<i32>) -> Line {
    let (mut line, under) = (Vec::new(), (tax - 4.0 * HAIR).max(0.0));
    while let Some(&Move { point, to, .. }) = best_moves(stages, at, mover, under).first() {
        line.extend(point.or(stages[at].likeliest[mover]).map(|point| (mover, point)));
        (at, mover) = (to, !mover);
        let coolest = match stages[at].lifted {
            Some(_) => tax,
            None if Tradition::wants_more(spent, line.len()) => 0.0,
            None => under,
        };
        if stages[at].temperature <= coolest + HAIR || line.len() == Value::LONGEST_LINE {
            break;
        }
    }
    line
}

/// Half a point and an eighth of the temperature, which a test checks against exact answers.
pub fn range(thermograph: &Thermograph) -> Result<Range, Halt> {
    let (mean, temperature) = (thermograph.mean(), thermograph.temperature());
    let margin = temperature.plus(4.into())?.over(8)?;
    Ok(Range {
        mean: [mean.minus(margin)?, mean.plus(margin)?],
        temperature: [temperature.minus(margin)?.max(Rational::ZERO), temperature.plus(margin)?],
    })
}
