//! The moves that are worth reading, the likeliest first.
//!
//! The choice depends on the position alone, so it defines a smaller game, which is then solved
//! outright. What it leaves out are stones deep in either side's territory.

use super::field::Field;
use crate::board::Colour;
use crate::endgame::exact::local::{State, cells};
use smallvec::SmallVec;

/// What a [floor](Reading::floor) keeps in hand for tesuji, in points.
const SLACK: i32 = 3;

/// Each move's urgency and cell.
pub type Moves = SmallVec<[(i32, u8); 32]>;

/// What one colour's chains offer.
#[derive(Default)]
struct Side {
    /// The empty cells at which a stone would touch a wall, or a chain that is a move from one.
    solid: u64,
    /// Those a step further out.
    near: u64,
    /// The stones of the other chains.
    loose: u64,
    /// The stones with at most two liberties, and the number of chains.
    frail: u64,
    chains: i32,
    /// The liberties of all chains, and of those with at most one, two and three.
    liberties: u64,
    short: [u64; 3],
}

impl Side {
    #[inline]
    fn of(
        field: &Field,
        state: &State,
        colour: Colour,
        mut chain_has: impl FnMut(u64, u64),
    ) -> Self {
        let (local, empty) = (&field.local, state.empty());
        let mut side = Self { solid: state.walled[colour] & empty, ..Self::default() };
        let mut chains: SmallVec<[(u64, u64); 12]> = SmallVec::new();
        for chain in local.components(state.stones(colour)) {
            let liberties = local.neighbours(chain) & empty;
            side.liberties |= liberties;
            for short in side.short.iter_mut().skip((liberties.count_ones() as usize).max(1) - 1) {
                *short |= liberties;
            }
            side.frail |= if liberties.count_ones() <= 2 { chain } else { 0 };
            side.chains += 1;
            chain_has(chain, liberties);
            chains.push((chain, liberties));
        }
        let is_group = field.is_group(colour, state.stones(colour));
        let is_rooted = |chain: u64| is_group && chain & field.old[colour as usize] != 0;
        while let Some(at) =
            chains.iter().position(|&(chain, air)| air & side.solid != 0 || is_rooted(chain))
        {
            side.solid |= chains.swap_remove(at).1;
        }
        side.loose = chains.iter().fold(0, |loose, chain| loose | chain.0);
        side.near = side.solid | local.neighbours(side.solid) & empty;
        side
    }
}

/// A position as the mover sees it at a glance.
pub struct Reading<'a> {
    field: &'a Field,
    state: &'a State,
    colour: Colour,
    own: Side,
    foe: Side,
    /// By cell, what it does to chains that are short of liberties.
    urgency: [i16; 64],
}

impl<'a> Reading<'a> {
    #[inline]
    pub fn new(field: &'a Field, state: &'a State, colour: Colour) -> Self {
        let mut urgency = [0; 64];
        let mut press = |is_own: bool, chain: u64, liberties: u64| {
            let size = chain.count_ones().min(6) as i16;
            let worth = match (liberties.count_ones(), is_own) {
                (1, false) => 50 + 12 * size,
                (1, true) => 30 + 12 * size,
                (2, false) => 14 + 3 * size,
                (2, true) => 6 + 2 * size,
                _ => 3,
            };
            for cell in cells(liberties) {
                let joins = is_own && state.walled[colour] >> cell & 1 != 0;
                urgency[usize::from(cell)] += worth + if joins { 8 + 2 * size } else { 0 };
            }
        };
        let own = Side::of(field, state, colour, |chain, air| press(true, chain, air));
        let foe = Side::of(field, state, !colour, |chain, air| press(false, chain, air));
        Self { field, state, colour, own, foe, urgency }
    }

    fn step(&self, from: u64) -> u64 {
        self.field.local.neighbours(from) & self.state.empty()
    }

    /// A result that the mover can hardly miss: it gives up its weak stones and every point that
    /// the enemy is near, and pays to connect all the rest.
    pub fn floor(&self) -> i32 {
        let Self { field, state, colour, own, foe, .. } = self;
        let (stones, empty) = (state.stones(*colour), state.empty());
        let weak = own.loose | own.frail;
        let lost = foe.near | foe.liberties | self.step(weak);
        let room = empty & !lost | stones & !weak;
        let held = field.local.flood(state.walled[*colour] & room | stones & !weak, room);
        let shared = own.solid & lost & !self.step(weak);
        let is_safe = !field.is_group(*colour, stones);
        let held = if is_safe { held } else { held & !stones & state.walled[*colour] };
        held.count_ones() as i32
            - (state.open() & !held & !shared).count_ones() as i32
            - own.chains
            - SLACK
    }

    /// The moves to read, some of which may be suicide. A player who `is_banned` from a ko makes no
    /// sacrifice: the books count kos without threats.
    pub fn moves(&self, is_banned: bool) -> Moves {
        let Self { field, state, colour, own, foe, .. } = self;
        let walled = state.walled[*colour];
        if walled == 0 && field.is_group(*colour, state.stones(*colour))
            || state.walled[!*colour] == 0 && field.is_group(!*colour, state.stones(!*colour))
        {
            return self.rated(
                own.near & foe.near
                    | own.liberties
                    | foe.liberties
                    // The vital point of an eye space may touch no stone.
                    | self.step(own.liberties | foe.liberties) & !walled,
            );
        }
        let threatened = foe.near | foe.liberties;
        let mut moves = own.near & (threatened | self.step(foe.near) & field.edge);
        moves |= foe.short[1] | own.short[1] | own.liberties & threatened | self.step(foe.loose);
        let loose_air = self.step(own.loose);
        if loose_air & own.near != 0 || foe.short[2] != 0 {
            moves |= loose_air;
        } else {
            moves &= !loose_air | own.near;
        }
        if own.loose & !field.old[*colour as usize] == 0 {
            // One stone at a time may be risked: a cut, a clamp, a knight's move or a monkey jump.
            let far = self.step(own.near);
            let far = far | self.step(far & field.edge) & field.edge | self.step(loose_air);
            moves |= foe.short[2] | far & threatened;
        }
        // A cutting point may need a guard before the enemy is near it.
        if foe.solid | foe.liberties != 0 {
            moves |= own.liberties & (walled | own.short[2]);
        }
        // Far from the enemy, a stone beside a wall defends nothing.
        moves &= !walled | threatened | own.liberties;
        moves &= !field.margin | own.short[1] | foe.short[1];
        self.rated(if is_banned { moves & (own.solid | foe.short[0]) } else { moves })
    }

    /// The moves that decide a capturing race, or the life of a group, after both have passed.
    pub fn clean_up(&self) -> Moves {
        let cut_off = Colour::BOTH.map(|colour| {
            let stones = self.state.stones(colour) & !self.field.reach(self.state, colour);
            let air = self.step(stones);
            if self.field.is_group(colour, stones) { air | self.step(air) } else { air }
        });
        self.rated(cut_off[0] | cut_off[1] | self.own.short[0] | self.foe.short[0])
    }

    fn rated(&self, moves: u64) -> Moves {
        let Self { field, state, colour, own, foe, .. } = self;
        let rate = |cell: u8| {
            let bit = 1u64 << cell;
            let (has, air) = (|set: u64| i32::from(set & bit != 0), self.step(bit));
            let mut score = i32::from(self.urgency[usize::from(cell)]);
            score += 12 * has(state.walled[*colour]) + 10 * has(own.solid) + 6 * has(own.near);
            score += 22 * has(foe.solid) + 8 * has(foe.near);
            score += has(foe.solid) * 7 * (air & !foe.solid).count_ones() as i32;
            score += has(own.solid) * 5 * (air & !own.solid).count_ones() as i32;
            if has(state.walled[*colour] | foe.short[0]) == 0 && air.count_ones() < 2 {
                let chain = field.local.flood(bit, state.stones(*colour) | bit);
                let is_self_atari = (self.step(chain) & !bit).count_ones() < 2;
                score = if is_self_atari { score / 4 - 20 } else { score };
            }
            (score, cell)
        };
        cells(moves).map(rate).collect()
    }
}
