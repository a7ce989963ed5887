//! The table of canonical forms, and the group operations on it.

use super::Side;
use super::{Error, Rational, Result, Thermograph};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cmp::Ordering;

/// A value in a [`Games`] table. Two games of one table are equal just when their handles are.
/// With any other table a handle means nothing, and using it there may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game(pub(super) u32);

impl Game {
    /// The game in which nobody can move, in every table.
    pub const ZERO: Self = Self(0);
}

pub(super) type Options = SmallVec<[Game; 4]>;

/// What a game adds to its stop, if that is a multiple of up and a nimber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tail {
    pub ups: i32,
    pub stars: u32,
}

#[derive(Debug)]
pub(super) struct Node {
    /// Left's and Right's, sorted by handle. A number's are not stored.
    pub options: [Options; 2],
    pub stops: [Rational; 2],
    /// The most moves that can be made before a number is reached.
    pub depth: usize,
    pub tail: Option<Tail>,
}

/// A table of games in canonical form, which remembers every result until it is dropped.
#[derive(Debug)]
pub struct Games {
    pub(super) nodes: Vec<Node>,
    numbers: FxHashMap<Rational, Game>,
    pub(super) forms: FxHashMap<[Options; 2], Game>,
    sums: FxHashMap<(Game, Game), Game>,
    negatives: FxHashMap<Game, Game>,
    order: FxHashMap<(Game, Game), bool>,
    nimbers: Vec<Game>,
    pub(super) thermographs: FxHashMap<Game, Thermograph>,
    pub(super) cooled: FxHashMap<(Game, Rational), Game>,
    pub(super) weights: FxHashMap<Game, Option<Game>>,
    steps: u64,
    step_limit: u64,
}

impl Default for Games {
    fn default() -> Self {
        Self::new()
    }
}

impl Games {
    /// The most characters that [`parse`](Self::parse) takes.
    pub const MAX_LENGTH: usize = 100_000;
    /// The most moves from a game to a number, and the deepest nesting in an expression. It is
    /// also the largest nimber.
    pub const MAX_DEPTH: usize = 200;

    /// An empty table that works for as long as it takes.
    pub fn new() -> Self {
        Self::with_step_limit(u64::MAX)
    }

    /// An empty table that fails with [`Error::TooComplex`] after so many steps in all. A step is
    /// about one look-up, so the limit bounds both time and memory.
    pub fn with_step_limit(step_limit: u64) -> Self {
        let mut games = Self {
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            forms: FxHashMap::default(),
            sums: FxHashMap::default(),
            negatives: FxHashMap::default(),
            order: FxHashMap::default(),
            nimbers: vec![Game::ZERO],
            thermographs: FxHashMap::default(),
            cooled: FxHashMap::default(),
            weights: FxHashMap::default(),
            steps: 0,
            step_limit,
        };
        games.dyadic(Rational::ZERO);
        games
    }

    /// Allows the steps of its limit afresh. What it remembers stays, and takes memory.
    pub fn renew_steps(&mut self) {
        self.steps = 0;
    }

    /// A number, whose denominator must be a power of 2.
    pub fn number(&mut self, value: Rational) -> Result<Game> {
        if value.is_dyadic() { Ok(self.dyadic(value)) } else { Err(Error::NotDyadic(value)) }
    }

    /// The nimber `*n`.
    pub fn nimber(&mut self, n: usize) -> Result<Game> {
        if n > Self::MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        while self.nimbers.len() <= n {
            let smaller = Options::from_slice(&self.nimbers);
            let next = self.intern([smaller.clone(), smaller])?;
            self.nimbers.push(next);
        }
        Ok(self.nimbers[n])
    }

    /// The value of a game that is a number.
    pub fn as_number(&self, game: Game) -> Option<Rational> {
        let node = self.node(game);
        (node.depth == 0).then_some(node.stops[0])
    }

    /// The options of the canonical form.
    pub fn options(&mut self, game: Game, side: Side) -> Result<Vec<Game>> {
        let Some(value) = self.as_number(game) else {
            return Ok(self.stored(game, side).into_vec());
        };
        if value.denominator() == 1 && side.view(value) <= Rational::ZERO {
            return Ok(Vec::new());
        }
        let step = Rational::new(side.sign().into(), value.denominator())?;
        Ok(vec![self.dyadic(value.minus(step)?)])
    }

    /// The number that best play reaches with `first` to start.
    pub fn stop(&self, game: Game, first: Side) -> Rational {
        self.node(game).stops[first as usize]
    }

    /// The game with the sides swapped.
    pub fn negate(&mut self, game: Game) -> Result<Game> {
        if let Some(value) = self.as_number(game) {
            return Ok(self.dyadic(-value));
        }
        if let Some(&known) = self.negatives.get(&game) {
            return Ok(known);
        }
        let [left, right] = self.map_options(game, |games, option, _| games.negate(option))?;
        let negative = self.intern([right, left])?;
        self.negatives.extend([(game, negative), (negative, game)]);
        Ok(negative)
    }

    /// The sum, in which a turn is a move in either part.
    pub fn add(&mut self, a: Game, b: Game) -> Result<Game> {
        let (a, b) = if a.0 <= b.0 { (a, b) } else { (b, a) };
        if a == Game::ZERO {
            return Ok(b);
        }
        if let Some(&known) = self.sums.get(&(a, b)) {
            return Ok(known);
        }
        self.spend(4)?;
        let sum = match (self.as_number(a), self.as_number(b)) {
            (Some(a), Some(b)) => self.dyadic(a.plus(b)?),
            (Some(_), None) => self.translate(b, a)?,
            (None, Some(_)) => self.translate(a, b)?,
            (None, None) => match self.as_nimber(a).zip(self.as_nimber(b)) {
                Some((a, b)) => self.nimber(a ^ b)?,
                None => {
                    let mut options = self.map_options(a, |games, a, _| games.add(a, b))?;
                    let more = self.map_options(b, |games, b, _| games.add(a, b))?;
                    options.iter_mut().zip(more).for_each(|(options, more)| options.extend(more));
                    self.simplify(options)?
                }
            },
        };
        self.sums.insert((a, b), sum);
        Ok(sum)
    }

    /// The difference `a - b`.
    pub fn subtract(&mut self, a: Game, b: Game) -> Result<Game> {
        let negative = self.negate(b)?;
        self.add(a, negative)
    }

    /// How `a` stands to `b`; none if they are confused.
    pub fn compare(&mut self, a: Game, b: Game) -> Result<Option<Ordering>> {
        Ok(match (self.at_most(a, b)?, self.at_most(b, a)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        })
    }

    /// Whether `side` likes `a` at least as well as `b`.
    pub(super) fn as_good(&mut self, side: Side, a: Game, b: Game) -> Result<bool> {
        if side == Side::Left { self.at_most(b, a) } else { self.at_most(a, b) }
    }

    fn at_most(&mut self, a: Game, b: Game) -> Result<bool> {
        if a == b {
            return Ok(true);
        }
        if let Some(plain) = at_most_by_stops(self.node(a).stops, self.node(b).stops) {
            return Ok(plain);
        }
        if let Some(&known) = self.order.get(&(a, b)) {
            return Ok(known);
        }
        // A number's own options never decide a comparison with a game that is none.
        let mut holds = true;
        for (side, from, other) in [(Side::Left, a, b), (Side::Right, b, a)] {
            let mut index = 0;
            while holds && let Some(&option) = self.node(from).options[side as usize].get(index) {
                holds = !self.as_good(side, option, other)?;
                index += 1;
            }
            self.spend(index + 1)?;
        }
        self.order.insert((a, b), holds);
        Ok(holds)
    }

    /// Adding a number keeps a form canonical.
    fn translate(&mut self, game: Game, number: Game) -> Result<Game> {
        let options = self.map_options(game, |games, option, _| games.add(option, number))?;
        self.intern(options)
    }

    fn as_nimber(&self, game: Game) -> Option<usize> {
        let node = self.node(game);
        let tail = node.tail.filter(|tail| tail.ups == 0 && node.stops[0] == Rational::ZERO)?;
        Some(tail.stars as usize)
    }

    pub(super) fn node(&self, game: Game) -> &Node {
        &self.nodes[game.0 as usize]
    }

    pub(super) fn stored(&self, game: Game, side: Side) -> Options {
        Options::from_slice(&self.node(game).options[side as usize])
    }

    pub(super) fn map_options(
        &mut self,
        game: Game,
        mut change: impl FnMut(&mut Self, Game, Side) -> Result<Game>,
    ) -> Result<[Options; 2]> {
        let mut options = Side::BOTH.map(|side| self.stored(game, side));
        for side in Side::BOTH {
            self.spend(options[side as usize].len())?;
            for option in &mut options[side as usize] {
                *option = change(self, *option, side)?;
            }
        }
        Ok(options)
    }

    pub(super) fn dyadic(&mut self, value: Rational) -> Game {
        *self.numbers.entry(value).or_insert_with(|| {
            let tail = Some(Tail::default());
            self.nodes.push(Node {
                options: Default::default(),
                stops: [value; 2],
                depth: 0,
                tail,
            });
            Game(self.nodes.len() as u32 - 1)
        })
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps as u64;
        if self.steps > self.step_limit { Err(Error::TooComplex(self.step_limit)) } else { Ok(()) }
    }
}

/// Whether one game is at most another, if their stops alone tell.
pub(super) fn at_most_by_stops(a: [Rational; 2], b: [Rational; 2]) -> Option<bool> {
    if a[0] > b[0] || a[1] > b[1] { Some(false) } else { (a[0] < b[1]).then_some(true) }
}
