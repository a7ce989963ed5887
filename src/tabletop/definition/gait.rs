//! One way in which a piece moves: reading its line, and spelling it out as routes.

use super::board::Board;
use super::words::{Line, Read, Words};
use crate::tabletop::cells::{Cell, CellSet, Cells, EVERYWHERE, MAX_SIDE, Offset, only, set_of};
use crate::tabletop::position::{Kind, Side};
use crate::tabletop::tables::{ANY_KIND, Condition, Kinds, Landing, Route, Terms};
use crate::text::excerpt;

/// A set of the five ways that a move can head, as the mover sees them.
pub type Headings = u8;

const HEADINGS: &[(&str, Headings)] = &[
    ("forward", 1),
    ("backward", 2),
    ("sideways", 4),
    ("forward-diagonal", 8),
    ("backward-diagonal", 16),
    ("vertical", 1 | 2),
    ("orthogonal", 1 | 2 | 4),
    ("diagonal", 8 | 16),
];

fn heading(side: Side, (files, ranks): Offset) -> Headings {
    match (files, ranks * side.sign()) {
        (_, 0) => 4,
        (0, 1..) => 1,
        (0, _) => 2,
        (_, 1..) => 8,
        _ => 16,
    }
}

const LANDINGS: &[(&str, Landing)] = &[
    ("or-capture", Landing::MoveOrCapture),
    ("to-capture", Landing::Capture),
    ("to-swap", Landing::Swap),
    ("taking", Landing::TakeScreen),
];

/// The cells on which a leap can be blocked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Block {
    /// The next one in the long direction.
    Leg,
    /// The next one diagonally.
    Eye,
    /// Every one, going straight and then diagonally.
    Path,
}

#[derive(Clone, Copy)]
pub enum Form {
    /// Along a line, passing a number of pieces; if `packed`, passing nothing else.
    Ray {
        distance: (u8, u8),
        over: (u8, u8),
        packed: bool,
    },
    Leap {
        long: i32,
        short: i32,
        block: Option<Block>,
        occupied: bool,
    },
    /// Along a file and a rank, in either order.
    Bend,
}

pub struct Gait {
    pub form: Form,
    pub headings: Headings,
    pub from: [Cells; 2],
    pub to: [Cells; 2],
    pub terms: Terms,
}

/// Reads the letter of a kind, given the letters of all.
pub fn kind(words: &mut Words, letters: &[char]) -> Read<Kind> {
    match kinds(words, letters)? {
        set if set.is_power_of_two() => Ok(set.trailing_zeros() as Kind),
        _ => Err(words.expected("the letter of one piece")),
    }
}

fn kinds(words: &mut Words, letters: &[char]) -> Read<Kinds> {
    words.word("the letter of a piece")?.chars().try_fold(0, |set, letter| {
        let kind = letters.iter().position(|known| known.eq_ignore_ascii_case(&letter));
        Ok(set | 1 << kind.ok_or_else(|| words.error(format!("there is no piece `{letter}`")))?)
    })
}

fn condition(words: &mut Words, board: &Board, letters: &[char]) -> Read<Condition> {
    Ok(if words.skip("count") {
        let (kind, (least, most)) = (kind(words, letters)?, words.span(0..=128)?);
        Condition::Count(kind, least, most)
    } else if words.skip("neighbours") {
        let (least, most) = words.span(0..=16)?;
        Condition::Neighbours(least, most)
    } else if words.skip("gaps-touch") {
        Condition::GapsTouch
    } else if words.peek().is_some_and(|word| word.len() == 1) {
        let kind = kind(words, letters)?;
        words.choice(&[("in", ())])?;
        Condition::In(kind, board.zone(words)?)
    } else {
        let what = "`count`, `neighbours`, `gaps-touch` or a piece's letter and `in`";
        words.word(what)?;
        return Err(words.expected(what));
    })
}

impl Form {
    pub const FAR: u8 = 127;

    fn read(verb: &str, words: &mut Words) -> Read<Self> {
        let ray =
            |most, over, packed| Self::Ray { distance: (1, most), over: (over, over), packed };
        Ok(match verb {
            "step" => ray(1, 0, false),
            "slide" => ray(Self::FAR, 0, false),
            "hop" => ray(Self::FAR, 1, false),
            "jump" => ray(Self::FAR, 1, true),
            "bend" => Self::Bend,
            _ => {
                let what = "the leap's two lengths, such as 2,1";
                let read = |length: &str| length.parse::<u8>().ok().map(i32::from);
                let pair = words.word(what)?.split_once(',');
                let pair = pair.and_then(|(one, other)| read(one).zip(read(other)));
                let pair = pair.map(|(one, other)| (one.max(other), one.min(other)));
                let pair = pair.filter(|(long, _)| (1..MAX_SIDE as i32).contains(long));
                let (long, short) = pair.ok_or_else(|| words.expected(what))?;
                Self::Leap { long, short, block: None, occupied: false }
            }
        })
    }

    /// Reads a clause that only this form has, if one comes next.
    fn read_clause(&mut self, verb: &str, words: &mut Words) -> Read<bool> {
        match self {
            Self::Ray { distance, .. } if verb != "step" && words.skip("distance") => {
                *distance = words.span(1..=Self::FAR)?;
            }
            Self::Ray { over, .. } if over.0 > 0 && words.skip("over") => {
                *over = words.span(1..=14)?
            }
            Self::Leap { long, short, block: block @ None, occupied } => {
                let blocks = [("leg", Block::Leg), ("eye", Block::Eye), ("path", Block::Path)];
                *block = words.any_of(&blocks);
                match *block {
                    None => return Ok(false),
                    Some(_) if *long == 1 => return Err(words.error("this leap passes no point")),
                    Some(Block::Leg) if long == short => {
                        return Err(words.error("a diagonal leap has an `eye`, not a `leg`"));
                    }
                    Some(_) => *occupied = words.skip("occupied"),
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Gait {
    pub fn read(line: &Line, board: &Board, letters: &[char]) -> Read<Self> {
        let (verb, mut words) = (line.keyword(), line.rest());
        let mut form = Form::read(verb, &mut words)?;
        let (mut headings, mut from, mut to) = (0, [EVERYWHERE; 2], [EVERYWHERE; 2]);
        let (screens, takes) = (ANY_KIND, ANY_KIND);
        let mut terms =
            Terms { landing: Landing::Move, guard: None, screens, takes, beside_enemy: false };
        while let Some(word) = words.peek() {
            if let Some(heading) = words.any_of(HEADINGS) {
                headings |= heading;
            } else if let Some(landing) = words.any_of(LANDINGS) {
                if std::mem::replace(&mut terms.landing, landing) != Landing::Move {
                    return Err(words.error("a move lands in one way: write a line for each"));
                }
            } else if let Some(truth) = words.any_of(&[("if", true), ("unless", false)]) {
                if terms.guard.replace((condition(&mut words, board, letters)?, truth)).is_some() {
                    return Err(words.error("a move may have one `if` or `unless`"));
                }
            } else if words.skip("from") {
                from = board.zone(&mut words)?;
            } else if words.skip("to") {
                to = board.zone(&mut words)?;
            } else if words.skip("screens") {
                terms.screens = kinds(&mut words, letters)?;
            } else if words.skip("takes") {
                terms.takes = kinds(&mut words, letters)?;
            } else if words.skip("beside-enemy") {
                terms.beside_enemy = true;
            } else if !form.read_clause(verb, &mut words)? {
                return Err(words.error(format!(
                    "`{}` means nothing in a `{verb}`: expected a direction such as `forward`, a \
                     landing such as `or-capture`, `from`, `to` or `if`",
                    excerpt(word)
                )));
            }
        }
        let passes_one = match form {
            Form::Ray { over, .. } => over == (1, 1),
            Form::Leap { block, occupied, .. } => occupied && block != Some(Block::Path),
            Form::Bend => false,
        };
        if terms.landing == Landing::TakeScreen && !passes_one {
            return Err(words.error("`taking` needs a move that passes exactly one piece"));
        }
        let headings = if headings == 0 { Headings::MAX } else { headings };
        Ok(Self { form, headings, from, to, terms })
    }

    /// The routes of a piece of `side` from one cell, strand by strand.
    pub fn strands(&self, board: &Board, side: Side, from: Cell, terms: u16) -> Vec<Vec<Route>> {
        if !self.from[side.index()].has(from) {
            return Vec::new();
        }
        let (grid, cells) = (board.grid, board.points | board.pits);
        let heads = |to| self.headings & heading(side, grid.offset(from, to)) != 0;
        let route = |to, between, over| Route { between, from, to, over, terms };
        let mut strands: Vec<Vec<Route>> = Vec::new();
        match self.form {
            Form::Ray { distance, over, packed } => {
                for line in &board.lines {
                    let Some(at) = line.iter().position(|&cell| cell == from) else { continue };
                    let rays =
                        [line[at + 1..].to_vec(), line[..at].iter().rev().copied().collect()];
                    for ray in
                        rays.iter().filter(|ray| ray.first().is_some_and(|&next| heads(next)))
                    {
                        for over in over.0..=over.1 {
                            let most = if packed { distance.1.min(over + 1) } else { distance.1 };
                            let lengths =
                                usize::from(distance.0.max(over + 1))..=ray.len().min(most.into());
                            let passed = |length: usize| set_of(ray[..length - 1].iter().copied());
                            let routes =
                                lengths.map(|length| route(ray[length - 1], passed(length), over));
                            strands.push(routes.collect());
                        }
                    }
                }
            }
            Form::Leap { long, short, block, occupied } => {
                for to in board.points.cells().filter(|&to| heads(to)) {
                    let (files, ranks) = grid.offset(from, to);
                    if ![(long, short), (short, long)].contains(&(files.abs(), ranks.abs())) {
                        continue;
                    }
                    let eye = (files.signum(), ranks.signum());
                    let leg = if files.abs() > ranks.abs() { (eye.0, 0) } else { (0, eye.1) };
                    let steps = match block {
                        None => Vec::new(),
                        Some(Block::Leg) => vec![leg],
                        Some(Block::Eye) => vec![eye],
                        Some(Block::Path) => {
                            (1..long).map(|n| if n <= long - short { leg } else { eye }).collect()
                        }
                    };
                    let between = set_of(steps.into_iter().scan(from, |at, step| {
                        grid.shifted(*at, step).inspect(|&next| *at = next)
                    }));
                    let over = if occupied { between.count_ones() as u8 } else { 0 };
                    strands.push(vec![route(to, between, over)]);
                }
            }
            Form::Bend => {
                for to in board.points.cells().filter(|&to| heads(to)) {
                    let (files, ranks) = grid.offset(from, to);
                    let along = |start, (x, y): Offset| {
                        set_of(
                            grid.walk(start, (x.signum(), y.signum()))
                                .take((x + y).unsigned_abs() as usize),
                        )
                    };
                    for (first, then) in [((files, 0), (0, ranks)), ((0, ranks), (files, 0))] {
                        let corner =
                            grid.shifted(from, first).expect("it shares a line with each end");
                        let between = (along(from, first) | along(corner, then)) & !only(to);
                        if files != 0 && ranks != 0 && between & !cells == 0 {
                            strands.push(vec![route(to, between, 0)]);
                        }
                    }
                }
            }
        }
        for strand in &mut strands {
            strand.retain(|route| (self.to[side.index()] & board.points).has(route.to));
        }
        strands.retain(|strand| !strand.is_empty());
        strands
    }
}
