//! All that is found out about one region: its value, and a plan of play for sums.

use super::field::Field;
use super::reader::Reader;
use super::tree::{Edge, Tree};
use super::zones::Zone;
use crate::board::{ByColour, Colour, Point};
use crate::cgt::{Rational, Thermograph};
use crate::endgame::exact::local::Local;
use crate::endgame::exact::walls::Outline;
use crate::endgame::exact::{Bounded, Kos, Range, Region, Value};
use crate::endgame::{Budget, Certainty, Halt};

/// The most nodes of a tree.
const MOST_NODES: usize = 4000;
/// The most first moves of a colour that are added only because they may be as good as the best.
const RIVALS: usize = 3;

/// A position of a region's game. Its figures are Black's, and leave out the gains on the way.
pub struct Stage {
    pub walls: [Outline; 2],
    pub mean: f32,
    pub temperature: f32,
    pub moves: ByColour<Vec<Move>>,
    /// After a ko capture, the stage that follows when the banned player plays elsewhere.
    pub lifted: Option<usize>,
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
    /// Whether more work would change nothing.
    pub is_final: bool,
}

impl Appraisal {
    /// Reads a zone in at most so many steps. The value leaves out the `margin`'s area.
    pub fn new(zone: &Zone, margin: i32, steps: u64, budget: &Budget) -> Result<Self, Halt> {
        let region = &zone.region;
        if region.points.len() > Local::MAX_POINTS {
            return Err(Halt::Size);
        }
        let (field, mut meter) = (Field::new(zone), budget.meter());
        meter.allow(Some(steps));
        let mut reader = Reader::new(&field, meter);
        let (state, settled) = field.start(region);
        let (mut tree, cold) = Tree::new(&mut reader, &state)?;
        let growth = tree.grow(&mut reader, MOST_NODES);
        for _ in 0..if growth.is_ok() { RIVALS } else { 0 } {
            let counts = tree.nodes[tree.root].edges.0.each_ref().map(Vec::len);
            let broadened = tree.broaden(&mut reader);
            if broadened != Ok(true) || tree.grow(&mut reader, MOST_NODES).is_err() {
                // A move that was read only in part could spoil the value.
                let edges = &mut tree.nodes[tree.root].edges.0;
                edges.iter_mut().zip(counts).for_each(|(edges, count)| edges.truncate(count));
                break;
            }
        }
        if std::env::var_os("YOSE_DEBUG").is_some() {
            eprintln!(
                "region {} empties {} steps {} nodes {} {:?}",
                region.points.len(),
                zone.empty().len(),
                reader.steps,
                tree.nodes.len(),
                growth
            );
        }
        let root = &tree.nodes[tree.root];
        if root.edges.0.iter().any(Vec::is_empty) {
            growth?;
        }
        tree.sweep()?;
        if std::env::var("YOSE_DEBUG").is_ok_and(|x| x != "0") {
            dump(
                &tree,
                &field,
                tree.root,
                0,
                std::env::var("YOSE_DEBUG").unwrap().parse().unwrap(),
                0,
                &std::env::var("P").unwrap_or_default().split_whitespace().collect::<Vec<_>>(),
            );
        }
        let shift = settled + cold - region.stone_lead() - margin;
        let thermograph = tree.thermograph(tree.root)?.cooled(Rational::ZERO, shift.into())?;
        let stages = stages(&tree, &field.local);
        let (start, tax) = (tree.root + 1, thermograph.temperature().to_f64() as f32);
        let best = ByColour::from_fn(|colour| {
            let moves = best_moves(&stages, start, colour, tax);
            moves.into_iter().filter_map(|best| best.point).collect()
        });
        let has_ko = tree.nodes.iter().any(|node| node.ban.is_some());
        let value = Value {
            range: Some(range(&thermograph, growth.is_ok())?),
            thermograph,
            best,
            lines: ByColour::from_fn(|first| line(&stages, start, first, tax)),
            chilled: None,
            kos: if has_ko { Kos::Unknown } else { Kos::Harmless },
            certainty: Certainty::Estimated,
        };
        Ok(Self { value, stages, start, is_final: growth.is_ok() || growth == Err(Halt::Size) })
    }

    pub fn temperature(&self) -> f64 {
        self.value.thermograph.temperature().to_f64()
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
        let Some(value) = value else { return false };
        (self.value, self.is_final) = (value, true);
        true
    }
}

fn dump(tree: &Tree, field: &Field, at: usize, depth: usize, most: usize, sum: i32, path: &[&str]) {
    if depth >= most + path.len() {
        return;
    }
    for colour in Colour::BOTH {
        for edge in &tree.nodes[at].edges[colour] {
            let name = format!("{}{}", colour.letter(), field.local.point(edge.cell));
            if path.get(depth).is_some_and(|p| *p != name) {
                continue;
            }
            let (to, sum) = (&tree.nodes[edge.to], sum + edge.gain);
            eprintln!(
                "{}{name} {:?} m {:.2} T {:.2} {}",
                "  ".repeat(depth),
                to.stops.map(|x| x + sum),
                tree.table.at(to.walls[0], 100.0) + sum as f32,
                tree.temperature(edge.to),
                if to.ban.is_some() { "ko" } else { "" }
            );
            dump(tree, field, edge.to, depth + 1, most, sum, path);
            if let Some(ban) = to.ban {
                eprintln!("{}wait", "  ".repeat(depth + 1));
                dump(tree, field, ban.2, depth + 1, most, sum, path);
            }
        }
    }
}

fn stages(tree: &Tree, local: &Local) -> Vec<Stage> {
    let number = Stage {
        walls: [Outline::upright(), Outline::upright()],
        mean: 0.0,
        temperature: 0.0,
        moves: ByColour::default(),
        lifted: None,
    };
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
        Stage { walls, mean, temperature, moves, lifted: lifted.map(|at| at + 1) }
    });
    [number].into_iter().chain(stages).collect()
}

/// The moves that do best under a tax, and of those first the best with none.
fn best_moves(stages: &[Stage], at: usize, mover: Colour, tax: f32) -> Vec<Move> {
    let own = |step: &Move, tax| {
        mover.sign() as f32 * (step.gain + stages[step.to].walls[!mover as usize].at(tax))
    };
    let mut moves = stages[at].moves[mover].clone();
    let most = moves.iter().map(|step| own(step, tax)).fold(f32::MIN, f32::max);
    moves.retain(|step| own(step, tax) > most - 1e-3);
    moves.sort_by(|a, b| own(b, 0.0).total_cmp(&own(a, 0.0)));
    moves
}

fn line(stages: &[Stage], mut at: usize, mut mover: Colour, tax: f32) -> Vec<(Colour, Point)> {
    let mut line = Vec::new();
    while let Some(&Move { point: Some(point), to, .. }) =
        best_moves(stages, at, mover, tax).first()
    {
        line.push((mover, point));
        (at, mover) = (to, !mover);
        if stages[at].temperature <= tax + 1e-3 || line.len() == Value::LONGEST_LINE {
            break;
        }
    }
    line
}

/// The margins are those that `cargo bench --bench estimates` checks against exact answers.
fn range(thermograph: &Thermograph, is_grown: bool) -> Result<Range, Halt> {
    let (mean, temperature) = (thermograph.mean(), thermograph.temperature());
    let margin = temperature.plus(2.into())?.over(if is_grown { 8 } else { 4 })?;
    Ok(Range {
        mean: [mean.minus(margin)?, mean.plus(margin)?],
        temperature: [temperature.minus(margin)?.max(Rational::ZERO), temperature.plus(margin)?],
    })
}
