//! The search's board: bitboards, with each chain's liberties kept up to date beside them.
//!
//! It gives up history, superko and suicide. Points are *cells* of its size class. A mispredicted
//! branch costs more than anything else in a playout, so a move that neither joins two chains nor
//! captures runs straight through: every cell without a stone belongs to a dummy chain, which
//! takes the updates meant for a neighbour that is not there.

use super::{Bitboard, ByColour, Colour, Grid, Links, Position, Size};
use std::hint::select_unpredictable;

/// What a cell holds: this, [`EDGE`], or the [`stone`] of a colour.
pub const EMPTY: u8 = 0;
pub const EDGE: u8 = 3;
/// A cell that is on no board. It stands for a pass, for no ko and for the dummy chain.
pub const NOWHERE: usize = 0;

#[inline(always)]
pub const fn stone(colour: Colour) -> u8 {
    colour as u8 + 1
}

#[derive(Clone, Copy)]
pub struct FastBoard<const W: usize> {
    size: Size,
    stones: ByColour<Bitboard<W>>,
    empty: Bitboard<W>,
    content: Grid<u8, W>,
    /// The contents of each cell's [ring](Self::RING), two bits each: the sides, then the corners.
    codes: Grid<u16, W>,
    /// The chain of each stone, named by one of its cells, which indexes the next three.
    chain: Links<W>,
    liberties: Grid<Bitboard<W>, W>,
    liberty_count: Grid<u16, W>,
    stone_count: Grid<u16, W>,
    /// The stones of a chain form a ring.
    next: Links<W>,
    /// The empty cells in no order, of which the first `shelved` are set aside, and where each is.
    vacant: Links<W>,
    vacant_count: usize,
    shelved: usize,
    slot: Links<W>,
    ko: usize,
    /// The number of stones that the last move captured, and if any, which.
    captured: usize,
    taken: Bitboard<W>,
}

impl<const W: usize> FastBoard<W> {
    pub const STRIDE: usize = Bitboard::<W>::STRIDE;
    /// The steps from a cell to its neighbours, anticlockwise from below: side 0, corner 0, side 1...
    pub const RING: [isize; 8] = {
        let up = Self::STRIDE as isize;
        [-up, 1 - up, 1, up + 1, up, up - 1, -1, -up - 1]
    };

    /// The position must [fit](Bitboard::fits) this size class.
    pub fn new(position: &Position) -> Self {
        let stones = ByColour::from_fn(|colour| position.stones(colour).resized());
        let empty: Bitboard<W> = position.empty().resized();
        let mut board = Self {
            size: position.size(),
            stones,
            empty,
            content: Grid::filled(EDGE),
            codes: Grid::filled(u16::MAX),
            chain: Links::ZEROS,
            liberties: Grid::filled(Bitboard::EMPTY),
            liberty_count: Grid::filled(0),
            stone_count: Grid::filled(0),
            next: Links::ZEROS,
            vacant: Links::ZEROS,
            vacant_count: 0,
            shelved: 0,
            slot: Links::ZEROS,
            ko: NOWHERE,
            captured: 0,
            taken: Bitboard::EMPTY,
        };
        board.liberty_count[NOWHERE] = u16::MAX;
        empty.cells().for_each(|cell| board.vacate(cell, EDGE));
        for colour in Colour::BOTH {
            for members in stones[colour].components() {
                let chain = members.cells().next().expect("a chain has a stone");
                board.liberties[chain] = members.neighbours() & empty;
                board.liberty_count[chain] = board.liberties[chain].len() as u16;
                board.stone_count[chain] = members.len() as u16;
                for (cell, next) in members.cells().zip(members.cells().skip(1).chain([chain])) {
                    board.change(cell, EDGE, stone(colour));
                    board.chain.set(cell, chain);
                    board.next.set(cell, next);
                }
            }
        }
        board
    }

    pub fn position(&self) -> Position {
        let mut position = Position::new(self.size);
        for colour in Colour::BOTH {
            position.fill(self.stones[colour].resized(), Some(colour));
        }
        position
    }

    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// One check, from which the compiler learns that all eight neighbours are in bounds.
    #[inline(always)]
    pub const fn assert_inside(cell: usize) {
        assert!(cell > Self::STRIDE && cell < 64 * W - Self::STRIDE - 2);
    }

    /// The four cells beside one that is on the board: anticlockwise from below.
    #[inline(always)]
    pub const fn sides(cell: usize) -> [usize; 4] {
        Self::assert_inside(cell);
        [cell - Self::STRIDE, cell + 1, cell + Self::STRIDE, cell - 1]
    }

    /// The contents of a cell's four sides and of its four corners, two bits each.
    #[inline(always)]
    pub fn codes(&self, cell: usize) -> [u8; 2] {
        self.codes[cell].to_le_bytes()
    }

    #[inline(always)]
    pub fn stones(&self, colour: Colour) -> Bitboard<W> {
        self.stones[colour]
    }

    #[inline(always)]
    pub fn empty(&self) -> Bitboard<W> {
        self.empty
    }

    #[inline(always)]
    pub fn content(&self, cell: usize) -> u8 {
        self.content[cell]
    }

    /// The chain of the stone on `cell`, or else the dummy, which has no end of liberties.
    #[inline(always)]
    pub fn chain(&self, cell: usize) -> usize {
        self.chain.get(cell)
    }

    #[inline(always)]
    pub fn liberties(&self, chain: usize) -> Bitboard<W> {
        self.liberties[chain]
    }

    #[inline(always)]
    pub fn liberty_count(&self, chain: usize) -> usize {
        self.liberty_count[chain].into()
    }

    /// The lowest liberty of a chain that has one.
    #[inline(always)]
    pub fn liberty(&self, chain: usize) -> usize {
        self.liberties[chain].cells().next().unwrap_or(NOWHERE)
    }

    #[inline(always)]
    pub fn stone_count(&self, chain: usize) -> usize {
        self.stone_count[chain].into()
    }

    /// The cells of a chain.
    #[inline(always)]
    pub fn members(&self, chain: usize) -> impl Iterator<Item = usize> {
        let mut cell = chain;
        (0..self.stone_count(chain)).map(move |_| {
            cell = self.next.get(cell);
            cell
        })
    }

    #[inline(always)]
    pub fn member_set(&self, chain: usize) -> Bitboard<W> {
        let mut set = Bitboard::EMPTY;
        self.members(chain).for_each(|cell| set.set(cell));
        set
    }

    /// Where the player to move would retake a ko at once.
    #[inline(always)]
    pub fn ko(&self) -> usize {
        self.ko
    }

    pub fn set_ko(&mut self, cell: usize) {
        self.ko = cell;
    }

    /// How many stones the last move captured.
    #[inline(always)]
    pub fn captured(&self) -> usize {
        self.captured
    }

    /// The stones that the last move captured.
    #[inline(always)]
    pub fn taken(&self) -> Bitboard<W> {
        if self.captured > 0 { self.taken } else { Bitboard::EMPTY }
    }

    /// The empty cells.
    #[inline(always)]
    pub fn vacancies(&self) -> &[u16] {
        &self.vacant.as_slice()[..self.vacant_count]
    }

    /// The empty cells that are not [shelved](Self::shelve).
    #[inline(always)]
    pub fn open_vacancies(&self) -> &[u16] {
        &self.vacancies()[self.shelved..]
    }

    /// Sets an open cell aside, so that a playout need not keep looking at the same eyes.
    #[inline(always)]
    pub fn shelve(&mut self, cell: usize) {
        self.list(self.vacant.get(self.shelved), self.slot.get(cell));
        self.list(cell, self.shelved);
        self.shelved += 1;
    }

    /// The low bit of each pair in a code that holds `content`.
    #[inline(always)]
    fn holding(code: u8, content: u8) -> u8 {
        let differences = code ^ (0x55 * content);
        !(differences | differences >> 1) & 0x55
    }

    /// How many of the four cells beside `cell` hold `content`.
    #[inline(always)]
    pub fn count_sides(&self, cell: usize, content: u8) -> usize {
        Self::holding(self.codes(cell)[0], content).count_ones() as usize
    }

    /// Whether a stone on an empty cell would have a liberty. Ko is not considered.
    #[inline(always)]
    pub fn breathes(&self, colour: Colour, cell: usize) -> bool {
        let mut ataris = 0;
        for (turn, side) in Self::sides(cell).into_iter().enumerate() {
            ataris |= u8::from(self.liberty_count(self.chain(side)) == 1) << (2 * turn);
        }
        // The enemy and the edge shut a side. An atari opens the enemy's, and shuts a friend's.
        (self.codes(cell)[0] >> (!colour as u8) ^ ataris) & 0x55 != 0x55
    }

    /// Whether an empty cell has only stones of `colour` beside it, and too few enemy stones at
    /// its corners to make it a false eye.
    #[inline(always)]
    pub fn is_eye(&self, colour: Colour, cell: usize) -> bool {
        let [sides, corners] = self.codes(cell);
        let enemies = Self::holding(corners, stone(!colour)).count_ones();
        let is_on_edge = sides & sides >> 1 & 0x55 != 0;
        // The edge has the bits of both colours.
        (sides >> (colour as u8) & 0x55 == 0x55) & (enemies + u32::from(is_on_edge) < 2)
    }

    /// The liberties that a stone on an empty cell would have. Of those won by capturing, only
    /// the ones beside the cell itself are included.
    #[inline(always)]
    pub fn liberties_after(&self, colour: Colour, cell: usize) -> Bitboard<W> {
        let mut liberties = Bitboard::EMPTY;
        for side in Self::sides(cell) {
            let (content, chain) = (self.content[side], self.chain(side));
            liberties |=
                self.liberties[select_unpredictable(content == stone(colour), chain, NOWHERE)];
        }
        for side in Self::sides(cell) {
            let content = self.content[side];
            let falls = (content == stone(!colour)) & (self.liberty_count(self.chain(side)) == 1);
            liberties.set_if(side, (content == EMPTY) | falls);
        }
        liberties.clear(cell);
        liberties
    }

    #[inline(always)]
    pub fn pass(&mut self) {
        (self.ko, self.captured) = (NOWHERE, 0);
    }

    /// Plays on an empty cell where the stone [breathes](Self::breathes).
    #[inline(always)]
    pub fn play(&mut self, colour: Colour, cell: usize) {
        debug_assert!(self.content[cell] == EMPTY && self.breathes(colour, cell));
        let sides = Self::sides(cell);
        let chains = sides.map(|side| self.chain(side));
        let counts = chains.map(|chain| self.liberty_count[chain] - 1);
        let (mut highest, mut lowest, mut kills) = (NOWHERE, usize::MAX, false);
        for index in 0..4 {
            let is_friend = self.content[sides[index]] == stone(colour);
            kills |= !is_friend & (counts[index] == 0);
            highest = highest.max(select_unpredictable(is_friend, chains[index], NOWHERE));
            lowest = lowest.min(select_unpredictable(is_friend, chains[index], usize::MAX));
        }
        // The stone enters a friend's chain, or else starts its own as a copy of the dummy.
        let is_alone = highest == NOWHERE;
        let mut home = select_unpredictable(is_alone, cell, highest);
        let next = select_unpredictable(is_alone, cell, self.next.get(highest));
        let count = select_unpredictable(is_alone, 0, self.liberty_count[highest] - 1);
        let stones = self.stone_count[highest] + 1;
        let gain = self.liberties[highest].gain(cell, &self.empty);

        // All is read before anything is written, so a chain met twice is simply written twice.
        for (chain, count) in chains.into_iter().zip(counts) {
            self.liberties[chain].clear(cell);
            self.liberty_count[chain] = count;
        }
        self.liberty_count[NOWHERE] = u16::MAX;
        self.liberties[select_unpredictable(is_alone, cell, NOWHERE)] = Bitboard::EMPTY;
        self.liberties[home].apply(gain);
        self.liberty_count[home] = count + gain.count;
        self.stone_count[home] = stones;
        self.chain.set(cell, home);
        self.next.set(cell, next);
        self.next.set(home, cell);
        self.change(cell, EMPTY, stone(colour));
        self.stones[colour].set(cell);
        self.empty.clear(cell);
        self.occupy(cell);
        self.pass();

        if lowest < highest {
            for side in sides {
                if self.content[side] == stone(colour) && self.chain(side) != home {
                    home = self.merge(home, self.chain(side));
                }
            }
        }
        if kills {
            self.taken = Bitboard::EMPTY;
            for side in sides {
                if self.content[side] == stone(!colour) && self.liberty_count(self.chain(side)) == 0
                {
                    self.capture(!colour, self.chain(side));
                }
            }
            self.stones[!colour] -= self.taken;
            self.empty |= self.taken;
            if self.captured == 1 && self.stone_count[home] == 1 && self.liberty_count[home] == 1 {
                self.ko = self.liberty(home);
            }
        }
    }

    /// Fills empty `cells`, around which there are only stones of `captor`, with more of those, and
    /// gives their chains liberties off the board that nobody can take: a capture in paper Go.
    pub fn entomb(&mut self, captor: Colour, cells: Bitboard<W>) {
        for stone in (cells.neighbours() & self.stones[captor]).cells() {
            let chain = self.chain(stone);
            (1..=6).for_each(|padding| self.liberties[chain].set(padding));
            self.liberty_count[chain] = self.liberties[chain].len() as u16;
        }
        cells.cells().for_each(|cell| self.play(captor, cell));
    }

    /// Joins two chains under the larger one's name, which it returns.
    #[inline(always)]
    fn merge(&mut self, one: usize, other: usize) -> usize {
        let is_larger = self.stone_count[one] >= self.stone_count[other];
        let (large, small) = select_unpredictable(is_larger, (one, other), (other, one));
        let mut cell = small;
        for _ in 0..self.stone_count[small] {
            self.chain.set(cell, large);
            cell = self.next.get(cell);
        }
        let after_large = self.next.get(large);
        self.next.set(large, self.next.get(small));
        self.next.set(small, after_large);
        self.stone_count[large] += self.stone_count[small];
        self.liberties[large] = self.liberties[large] | self.liberties[small];
        self.liberty_count[large] = self.liberties[large].len() as u16;
        large
    }

    #[inline(always)]
    fn capture(&mut self, owner: Colour, chain: usize) {
        let mut cell = chain;
        self.captured += self.stone_count(chain);
        for _ in 0..self.stone_count(chain) {
            self.chain.set(cell, NOWHERE);
            self.vacate(cell, stone(owner));
            self.taken.set(cell);
            // The dummy and the captured chain gain a liberty too, which nobody will read.
            let chains = Self::sides(cell).map(|side| self.chain(side));
            let counts = chains.map(|chain| self.liberty_count[chain].wrapping_add(1));
            for (chain, count) in chains.into_iter().zip(counts) {
                self.liberties[chain].set(cell);
                self.liberty_count[chain] = count;
            }
            cell = self.next.get(cell);
        }
        (self.liberties[NOWHERE], self.liberty_count[NOWHERE]) = (Bitboard::EMPTY, u16::MAX);
    }

    #[inline(always)]
    fn list(&mut self, cell: usize, slot: usize) {
        self.vacant.set(slot, cell);
        self.slot.set(cell, slot);
    }

    #[inline(always)]
    fn change(&mut self, cell: usize, from: u8, to: u8) {
        Self::assert_inside(cell);
        self.content[cell] = to;
        // For the rows below, at and above: where `cell` stands in the ring of three neighbours.
        const BITS: [[u16; 4]; 3] =
            [[1 << 10, 1 << 4, 1 << 12, 0], [1 << 2, 0, 1 << 6, 0], [1 << 8, 1, 1 << 14, 0]];
        for (row, bits) in BITS.into_iter().enumerate() {
            let codes = self.codes.four_mut(cell + row * Self::STRIDE - Self::STRIDE - 1);
            let flips = bytemuck::cast::<_, u64>(bits) * u64::from(from ^ to);
            *codes = bytemuck::cast(bytemuck::cast::<_, u64>(*codes) ^ flips);
        }
    }

    #[inline(always)]
    fn vacate(&mut self, cell: usize, from: u8) {
        self.change(cell, from, EMPTY);
        self.list(cell, self.vacant_count);
        self.vacant_count += 1;
    }

    #[inline(always)]
    fn occupy(&mut self, cell: usize) {
        let mut slot = self.slot.get(cell);
        if slot < self.shelved {
            self.shelved -= 1;
            self.list(self.vacant.get(self.shelved), slot);
            slot = self.shelved;
            self.list(cell, slot);
        }
        self.vacant_count -= 1;
        self.list(self.vacant.get(self.vacant_count), slot);
    }

    /// Each colour's stones and the empty cells that only it reaches.
    #[inline(always)]
    pub fn areas(&self) -> ByColour<Bitboard<W>> {
        let [black, white] = self.stones.0;
        let by_black = (black.neighbours() & self.empty).flood(self.empty);
        let by_white = (white.neighbours() & self.empty).flood(self.empty);
        ByColour([black | (by_black - by_white), white | (by_white - by_black)])
    }
}
