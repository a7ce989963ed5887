//! Go inside one region, whose points are the bits of a word.
//!
//! Points leave play as soon as their owner is certain: stones that join a wall or make two eyes,
//! and pockets in which the other colour cannot live. So positions that differ only in what is
//! settled are one state, and a move that settles anything can never be undone.

use super::layout::Region;
use crate::board::{ByColour, Colour, Point, Points, Position};
use smallvec::SmallVec;

/// The points that are still open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// The open points that are empty or hold a stone of that colour.
    pub room: ByColour<u64>,
    /// The open points beside a wall of that colour.
    pub walled: ByColour<u64>,
}

impl State {
    pub fn open(&self) -> u64 {
        self.room.0[0] | self.room.0[1]
    }

    pub fn empty(&self) -> u64 {
        self.room.0[0] & self.room.0[1]
    }

    pub fn stones(&self, colour: Colour) -> u64 {
        self.room[colour] & !self.room[!colour]
    }

    /// The part on `cells`.
    pub fn within(mut self, cells: u64) -> Self {
        self.room.0.iter_mut().chain(&mut self.walled.0).for_each(|set| *set &= cells);
        self
    }
}

/// A list of states, each in as few words as its region needs.
pub struct States {
    words: Vec<u16>,
    /// The words of one set.
    width: usize,
}

impl States {
    pub fn new(points: usize) -> Self {
        Self { words: Vec::new(), width: points.div_ceil(16).max(1) }
    }

    pub fn len(&self) -> usize {
        self.words.len() / (4 * self.width)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub fn push(&mut self, State { room, walled }: State) {
        for shift in (0..self.width).map(|word| 16 * word) {
            self.words
                .extend([room.0, walled.0].as_flattened().iter().map(|set| (set >> shift) as u16));
        }
    }

    #[inline]
    pub fn get(&self, index: u32) -> State {
        let words = &self.words[4 * self.width * index as usize..][..4 * self.width];
        let sets = words.as_chunks::<4>().0.iter().rev().fold([0; 4], |sets: [u64; 4], words| {
            std::array::from_fn(|set| sets[set] << 16 | u64::from(words[set]))
        });
        State { room: ByColour([sets[0], sets[1]]), walled: ByColour([sets[2], sets[3]]) }
    }
}

/// What a move leads to.
pub struct Played {
    pub state: State,
    /// The points that it settled, all of which are the mover's.
    pub settled: u32,
    pub takes_ko: bool,
}

/// The shape of a region.
pub struct Local {
    points: Vec<Point>,
    /// For each byte of a set, the neighbours of each value that it may have.
    beside: Vec<[u64; 256]>,
    suicide: bool,
}

impl Local {
    /// The shape of at most [`MAX_POINTS`](Region::MAX_POINTS) points.
    pub fn new(points: Points, suicide: bool) -> Self {
        let mut local = Self { points: points.iter().collect(), beside: Vec::new(), suicide };
        for byte in local.points.chunks(8) {
            let mut table = [0; 256];
            for (bit, &point) in byte.iter().enumerate() {
                let around = local.bits(Points::single(point).neighbours());
                (0..1 << bit).for_each(|lower| table[lower | 1 << bit] = table[lower] | around);
            }
            local.beside.push(table);
        }
        local
    }

    pub fn state(&self, region: &Region) -> State {
        State {
            room: ByColour::from_fn(|colour| self.bits(region.points - region.stones[!colour])),
            walled: ByColour::from_fn(|colour| self.bits(region.walled[colour])),
        }
    }

    pub fn point(&self, cell: u8) -> Point {
        self.points[usize::from(cell)]
    }

    pub fn are_adjacent(&self, a: u8, b: u8) -> bool {
        self.neighbours(1 << a) >> b & 1 != 0
    }

    /// What the stones on open points add to the board's [hash](Position::zobrist).
    pub fn zobrist(&self, state: &State) -> u64 {
        let keys = |colour| cells(state.stones(colour)).map(move |cell| (colour, self.point(cell)));
        let keys = Colour::BOTH.into_iter().flat_map(keys);
        keys.fold(0, |hash, (colour, point)| hash ^ Position::key(colour, point))
    }

    /// Black's lead in area on the open points, with every stone alive.
    pub fn count(&self, state: &State) -> i32 {
        let empty = state.empty();
        let [black, white] = Colour::BOTH.map(|colour| {
            let stones = state.stones(colour);
            let reach = self.flood((self.neighbours(stones) | state.walled[colour]) & empty, empty);
            (stones | reach).count_ones() as i32
        });
        black - white
    }

    /// A move on an empty cell, unless it is a forbidden suicide. Ko bans are the caller's matter.
    pub fn play(&self, state: &State, colour: Colour, cell: u8) -> Option<Played> {
        self.play_judged(state, colour, cell, true, |_, inner| inner.count_ones() <= 1)
    }

    /// The same, where the mover's stones can make two eyes only if it `may_live`, and the enemy
    /// `is_lost` in a pocket, given its cells and those of them that touch no wall.
    #[inline]
    pub fn play_judged(
        &self,
        state: &State,
        colour: Colour,
        cell: u8,
        may_live: bool,
        is_lost: impl Fn(u64, u64) -> bool + Copy,
    ) -> Option<Played> {
        let stone = 1 << cell;
        let mut next = *state;
        next.room[!colour] &= !stone;
        let (enemy, air) = (next.stones(!colour), self.neighbours(next.empty()));
        let around = self.neighbours(stone);
        let mut captured = 0;
        for seed in cells(around & enemy & !air) {
            let chain = self.flood(1 << seed, enemy);
            captured |= if chain & air == 0 { chain } else { 0 };
        }
        next.room[colour] |= captured;
        let chain = self.flood(stone, next.stones(colour));
        let mut takes_ko = false;
        if chain & next.walled[colour] != 0 {
            self.settle(&mut next, colour, chain, is_lost);
        } else if captured == 0 && chain & air == 0 {
            if !self.suicide || chain == stone {
                return None;
            }
            next.room[!colour] |= chain;
        } else {
            takes_ko =
                chain == stone && captured.is_power_of_two() && around & next.empty() == captured;
        }
        let alive = if may_live { self.two_eyed(&next, colour) } else { 0 };
        if alive != 0 {
            self.settle(&mut next, colour, alive, is_lost);
        }
        Some(Played { state: next, settled: (state.open() ^ next.open()).count_ones(), takes_ko })
    }

    /// Makes a wall of `stones`, and closes the pockets that this leaves.
    #[inline]
    pub fn settle(
        &self,
        state: &mut State,
        colour: Colour,
        stones: u64,
        is_lost: impl Fn(u64, u64) -> bool,
    ) {
        let mut open = state.open() & !stones;
        let walled = state.walled[colour] | self.neighbours(stones);
        let enclosed = open & !self.flood(state.walled[!colour] & open, open);
        for pocket in self.components(enclosed) {
            if is_lost(pocket, pocket & !walled) {
                open &= !pocket;
            }
        }
        state.walled[colour] = walled;
        *state = state.within(open);
    }

    /// The stones of `colour` that pass Benson's test.
    fn two_eyed(&self, state: &State, colour: Colour) -> u64 {
        let (mut alive, free) = (state.stones(colour), state.room[!colour]);
        if alive == 0 {
            return 0;
        }
        // Stones that may kill themselves leave their points empty.
        let empty = if self.suicide { free } else { state.empty() };
        let enclosed = free & !self.flood(state.walled[!colour] & free, free);
        let mut eyes: SmallVec<[u64; 8]> = self.components(enclosed).collect();
        while eyes.len() >= 2 {
            let mut mortal = 0;
            for chain in self.components(alive) {
                let beside = self.neighbours(chain);
                let vital =
                    eyes.iter().filter(|&&eye| eye & empty != 0 && eye & empty & !beside == 0);
                mortal |= if vital.count() < 2 { chain } else { 0 };
            }
            if mortal == 0 {
                return alive;
            }
            alive &= !mortal;
            let exposed = self.neighbours(mortal);
            eyes.retain(|eye| *eye & exposed == 0);
        }
        0
    }

    pub fn bits(&self, points: Points) -> u64 {
        self.points
            .iter()
            .rev()
            .fold(0, |bits, &point| bits << 1 | u64::from(points.contains(point)))
    }

    #[inline]
    pub fn neighbours(&self, mut set: u64) -> u64 {
        let mut around = 0;
        for table in &self.beside {
            around |= table[usize::from(set as u8)];
            set >>= 8;
        }
        around
    }

    #[inline]
    pub fn flood(&self, mut set: u64, within: u64) -> u64 {
        loop {
            let grown = set | self.neighbours(set) & within;
            if grown == set {
                return set;
            }
            set = grown;
        }
    }

    pub fn components(&self, mut set: u64) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let part = self.flood(1 << cells(set).next()?, set);
            set &= !part;
            Some(part)
        })
    }
}

/// The cells of a set, in rising order.
pub fn cells(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(cell)
    })
}
