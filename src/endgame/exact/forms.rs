//! Games that end in a whole score and in which a player may pass, in their simplest form.
//!
//! Who moves last does not matter in such a game, so two are equal if they differ by an
//! infinitesimal. What is left is the reduced canonical form (Grossman and Siegel, "Reductions of
//! Partizan Games"), which is much smaller than the canonical one. A form is stored once for all
//! the games that differ from it by a number.

use crate::board::{ByColour, Colour};
use crate::cgt::{self, Game, Games, Side, Thermograph, Wall};
use crate::endgame::budget::table_bytes;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A game in a [`Forms`] table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Form {
    /// The game less its offset; 0 for a number.
    pub shape: u32,
    stops: [i16; 2],
}

impl Form {
    pub fn number(value: i32) -> Self {
        Self { shape: 0, stops: [value as i16; 2] }
    }

    pub fn is_number(self) -> bool {
        self.shape == 0
    }

    /// The score that best play reaches with `first` to start.
    pub fn stop(self, first: Colour) -> i32 {
        self.stops[first as usize].into()
    }

    pub fn offset(self) -> i32 {
        self.stop(Colour::White)
    }

    pub fn plus(self, points: i32) -> Self {
        Self { stops: self.stops.map(|stop| stop + points as i16), ..self }
    }

    /// The game with offset 0.
    pub fn bare(self) -> Self {
        self.plus(-self.offset())
    }
}

pub type Options = SmallVec<[Form; 4]>;

#[derive(Default)]
struct Shape {
    options: ByColour<Options>,
    /// The same game with nothing left to bypass.
    reduced: Option<Form>,
    depth: u32,
    /// The positions in its tree, up to a limit.
    size: u16,
    /// Whether all its scores are even.
    even: bool,
}

pub struct Forms {
    shapes: Vec<Shape>,
    /// The bytes of the lists of options that are too long to lie in their shapes and keys.
    spilled: usize,
    index: FxHashMap<ByColour<Options>, u32>,
    order: FxHashMap<(u32, u32, i32), bool>,
    sums: FxHashMap<(u32, u32, i32), Form>,
    thermographs: FxHashMap<u32, Thermograph>,
}

impl Default for Forms {
    fn default() -> Self {
        Self {
            shapes: vec![Shape { even: true, ..Shape::default() }],
            spilled: 0,
            index: FxHashMap::default(),
            order: FxHashMap::default(),
            sums: FxHashMap::default(),
            thermographs: FxHashMap::default(),
        }
    }
}

pub fn side(colour: Colour) -> Side {
    Side::BOTH[colour as usize]
}

impl Forms {
    /// Comparisons are forgotten when there are more than this, as they are cheap to make again.
    const ORDER_LIMIT: usize = 3 << 19;

    pub fn bytes(&self) -> usize {
        let tables = table_bytes(&self.index) + table_bytes(&self.order) + table_bytes(&self.sums);
        let thermographs = table_bytes(&self.thermographs) + 200 * self.thermographs.len();
        size_of_val(&self.shapes[..]) + self.spilled + tables + thermographs
    }

    pub fn options(&self, form: Form, colour: Colour) -> Options {
        let options = &self.shapes[form.shape as usize].options[colour];
        options.iter().map(|option| option.plus(form.offset())).collect()
    }

    /// The most moves that can be made.
    pub fn depth(&self, form: Form) -> u32 {
        self.shapes[form.shape as usize].depth
    }

    /// The number of positions in the game's tree, or 65,535 if that is less.
    pub fn size(&self, form: Form) -> u16 {
        self.shapes[form.shape as usize].size
    }

    /// Whether all the game's scores differ by even numbers.
    pub fn keeps_parity(&self, form: Form) -> bool {
        self.shapes[form.shape as usize].even
    }

    /// The game with these options. If nobody gains by starting, it is the number between their
    /// results that is nearest to `rest`, the score if both pass.
    pub fn make(&mut self, options: [&[Form]; 2], rest: impl FnOnce() -> i32) -> Form {
        let black = options[0].iter().map(|to| to.stop(Colour::White)).max().unwrap_or(i32::MIN);
        let white = options[1].iter().map(|to| to.stop(Colour::Black)).min().unwrap_or(i32::MAX);
        if black <= white {
            return Form::number(if black == white { black } else { rest().clamp(black, white) });
        }
        let stops = [black as i16, white as i16];
        let draft = self.intern(options, stops);
        if let Some(reduced) = self.shapes[draft.shape as usize].reduced {
            return reduced.plus(white);
        }
        let [black_options, white_options] =
            Colour::BOTH.map(|colour| self.bypassed(draft, colour));
        let reduced = self.intern([&black_options, &white_options], stops);
        self.shapes[draft.shape as usize].reduced = Some(reduced.bare());
        reduced
    }

    /// The options of a hot game, with each that an answer reverses replaced by its follow-ups.
    fn bypassed(&mut self, game: Form, colour: Colour) -> Options {
        let (mut waiting, mut kept) = (self.options(game, colour), Options::new());
        let mut seen = waiting.clone();
        while let Some(option) = waiting.pop() {
            let answers = self.options(option, !colour);
            let Some(answer) = answers.into_iter().find(|&to| self.as_good(colour, game, to))
            else {
                kept.push(option);
                continue;
            };
            for next in self.options(answer, colour) {
                if !seen.contains(&next) {
                    seen.push(next);
                    waiting.push(next);
                }
            }
        }
        kept
    }

    fn intern(&mut self, options: [&[Form]; 2], stops: [i16; 2]) -> Form {
        let options = ByColour::from_fn(|colour| {
            let mut kept = Options::new();
            for option in options[colour as usize].iter().map(|to| to.plus(-i32::from(stops[1]))) {
                if !kept.iter().any(|&rival| self.as_good(colour, rival, option)) {
                    kept.retain(|rival| !self.as_good(colour, option, *rival));
                    kept.push(option);
                }
            }
            kept.sort_unstable();
            kept
        });
        if let Some(&shape) = self.index.get(&options) {
            return Form { shape, stops };
        }
        let all = || options.0.iter().flatten().copied();
        let shape = Shape {
            reduced: None,
            depth: 1 + all().map(|to| self.depth(to)).max().unwrap_or(0),
            size: all().fold(1, |size: u16, to| size.saturating_add(self.size(to).max(1))),
            even: all().all(|to| self.keeps_parity(to) && to.offset() % 2 == 0),
            options: options.clone(),
        };
        let spilled = options.0.iter().filter(|list| list.spilled());
        self.spilled += spilled.map(|list| 32 + 16 * list.capacity()).sum::<usize>();
        self.index.insert(options, self.shapes.len() as u32);
        self.shapes.push(shape);
        Form { shape: self.shapes.len() as u32 - 1, stops }
    }

    /// Whether `colour` does at least as well with `a` as with `b`, in any sum.
    #[inline]
    pub fn as_good(&mut self, colour: Colour, a: Form, b: Form) -> bool {
        let (a, b) = if colour == Colour::Black { (a, b) } else { (b, a) };
        if a.stops[0] < b.stops[0] || a.stops[1] < b.stops[1] {
            return false;
        }
        a.stops[1] >= b.stops[0] || a.shape == b.shape || self.holds_second(a, b)
    }

    /// Whether Black, going second in `a - b`, scores at least 0. Neither is a number.
    fn holds_second(&mut self, a: Form, b: Form) -> bool {
        let key = (a.shape, b.shape, a.offset() - b.offset());
        if let Some(&known) = self.order.get(&key) {
            return known;
        }
        let holds = self.options(a, Colour::White).iter().all(|&a| self.holds_first(a, b))
            && self.options(b, Colour::Black).iter().all(|&b| self.holds_first(a, b));
        if self.order.len() >= Self::ORDER_LIMIT {
            self.order.clear();
        }
        self.order.insert(key, holds);
        holds
    }

    /// Whether Black, going first in `a - b`, scores at least 0.
    fn holds_first(&mut self, a: Form, b: Form) -> bool {
        if a.stops[0] >= b.stops[0] || a.stops[1] >= b.stops[1] {
            return true;
        }
        let black = Colour::Black;
        a.stops[0] >= b.stops[1]
            && (self.options(a, black).iter().any(|&a| self.as_good(black, a, b))
                || self.options(b, !black).iter().any(|&b| self.as_good(black, a, b)))
    }

    /// `a - b`.
    pub fn difference(&mut self, a: Form, b: Form) -> Form {
        if b.is_number() {
            return a.plus(-b.offset());
        }
        let (key, shift) = ((a.shape, b.shape, 0), a.offset() - b.offset());
        if let Some(known) = self.sums.get(&key) {
            return known.plus(shift);
        }
        let [black, white] = Colour::BOTH.map(|colour| {
            let (ours, theirs) = (self.options(a, colour), self.options(b, !colour));
            let pairs = ours.iter().map(|&a| (a, b)).chain(theirs.iter().map(|&b| (a, b)));
            pairs.map(|(a, b)| self.difference(a, b)).collect::<Options>()
        });
        let difference = self.make([&black, &white], || unreachable!("hot parts leave no gap"));
        self.sums.insert(key, difference.plus(-shift));
        difference
    }

    /// Copies a game of another table. `copies` remembers the shapes already copied.
    ///
    /// With a `payer`, each move costs a point, and what nobody then cares to play is left to a
    /// free clean-up. The copy is what the payer can count on, whoever starts that.
    pub fn import(
        &mut self,
        (from, form): (&Self, Form),
        payer: Option<Colour>,
        copies: &mut FxHashMap<u32, Form>,
    ) -> Form {
        if form.is_number() {
            return form;
        }
        if let Some(known) = copies.get(&form.shape) {
            return known.plus(form.offset());
        }
        let [black, white] = Colour::BOTH.map(|colour| {
            let cost = if payer.is_some() { colour.sign() } else { 0 };
            let options = from.options(form, colour).into_iter();
            options
                .map(|to| self.import((from, to), payer, copies).plus(-cost))
                .collect::<Options>()
        });
        let copy = self.make([&black, &white], || form.stop(!payer.unwrap_or(Colour::Black)));
        copies.insert(form.shape, copy.plus(-form.offset()));
        copy
    }

    /// The thermograph of the game's [bare](Form::bare) shape.
    pub fn thermograph(&mut self, form: Form) -> Result<&Thermograph, cgt::Error> {
        if !self.thermographs.contains_key(&form.shape) {
            let scaffolds =
                (self.scaffold(form, Colour::Black)?, self.scaffold(form, Colour::White)?);
            let thermograph = match scaffolds {
                (Some(black), Some(white)) => {
                    Thermograph::from_scaffolds(&black, &white, 0.into())?
                }
                _ => Thermograph::of_number(0.into()),
            };
            self.thermographs.insert(form.shape, thermograph);
        }
        Ok(&self.thermographs[&form.shape])
    }

    fn scaffold(&mut self, form: Form, colour: Colour) -> Result<Option<Wall>, cgt::Error> {
        let mut best: Option<Wall> = None;
        for option in self.options(form.bare(), colour) {
            let wall = self.thermograph(option)?.wall(side(!colour));
            let wall = wall.after_move(side(colour), option.offset().into())?;
            best = Some(best.map_or(Ok(wall.clone()), |best| best.best(&wall, side(colour)))?);
        }
        Ok(best)
    }

    /// The same game in a table of canonical forms. `copies` remembers those already made.
    pub fn export(
        &self,
        form: Form,
        games: &mut Games,
        copies: &mut FxHashMap<Form, Game>,
    ) -> Result<Game, cgt::Error> {
        if form.is_number() {
            return games.number(form.offset().into());
        }
        if let Some(&known) = copies.get(&form) {
            return Ok(known);
        }
        let [black, white] = Colour::BOTH.map(|colour| {
            let options = self.options(form, colour).into_iter();
            options.map(|to| self.export(to, games, copies)).collect::<Result<Vec<_>, _>>()
        });
        let game = games.from_options(&black?, &white?)?;
        copies.insert(form, game);
        Ok(game)
    }
}
