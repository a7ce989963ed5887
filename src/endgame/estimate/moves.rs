//! The moves that are worth reading, the likeliest first.
//!
//! The choice depends on the position alone, so it defines a smaller game, which is then solved
//! outright. What it leaves out are stones deep in either side's territory.

use super::field::Field;
use crate::board::Colour;
use crate::endgame::exact::local::{State, cells};
use smallvec::SmallVec;

/// Each move's urgency and cell.
pub type Moves = SmallVec<[(i32, u8); 32]>;

/// What one colour's chains offer.
#[derive(Default)]
struct Side {
    /// The empty cells at which a stone would touch a wall, or a chain that is a move from one.
    solid: u64,
    /// Those a step further out.
    near: u64,
    /// The stones that are neither.
    loose: u64,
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

/// The moves of `colour`, some of which may be suicide. `is_free` is for the clean-up, in which
/// dead stones have to be captured.
pub fn list(field: &Field, state: &State, colour: Colour, is_free: bool) -> Moves {
    let (local, empty) = (&field.local, state.empty());
    let mut urgency = [0i16; 64];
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
    let step = |from: u64| local.neighbours(from) & empty;

    let threatened = foe.near | foe.liberties;
    let mut moves = own.near & (threatened | step(foe.near) & field.edge);
    moves |= foe.short[1] | own.short[1] | own.liberties & threatened;
    moves |= step(foe.loose);
    let loose_air = step(own.loose);
    let k = super::knob;
    if k(4) == 0 || loose_air & own.near != 0 || foe.short[2] != 0 {
        moves |= loose_air;
    } else {
        moves &= !loose_air | own.near;
    }
    if k(6) != 0 {
        // A stone that touches nothing can be left alone.
        moves &= own.near | own.liberties | foe.liberties;
    }
    if own.loose & !field.old[colour as usize] == 0 {
        // One stone at a time may be risked: a cut, a clamp, a knight's move or a monkey jump.
        let far = step(own.near);
        moves |= if k(3) == 0 { foe.liberties } else { foe.short[2] }
            | (far | step(far & field.edge) & field.edge) & threatened;
        moves |= step(loose_air) & threatened;
    }
    // A cutting point may need a guard before the enemy is near it.
    if foe.solid | foe.liberties != 0 {
        moves |= own.liberties & (state.walled[colour] | own.short[2]);
    }
    if is_free || field.is_group(colour, state.stones(colour)) && state.walled[colour] == 0 {
        moves = empty;
    }
    if k(8) != 0 && !is_free {
        // Far from the enemy's stones, only a move on the front defends anything.
        moves &= !state.walled[colour] | foe.near | foe.liberties | own.liberties;
    }
    if !is_free && super::knob(0) == 0 {
        moves &= !field.margin
            | match k(7) {
                0 => own.short[1] | foe.short[1] | foe.liberties,
                1 => own.short[1] | foe.short[1],
                _ => own.short[0] | foe.short[1] & (own.solid | foe.short[0]),
            };
    }

    let stones = state.stones(colour);
    let rate = |cell: u8| {
        let (around, bit) = (local.neighbours(1 << cell), 1u64 << cell);
        let has = |set: u64| i32::from(set & bit != 0);
        let air = around & empty;
        let mut score = i32::from(urgency[usize::from(cell)]);
        score += 12 * has(state.walled[colour]) + 10 * has(own.solid) + 6 * has(own.near);
        score += 22 * has(foe.solid) + 8 * has(foe.near);
        score += has(foe.solid) * 7 * (air & !foe.solid).count_ones() as i32;
        score += has(own.solid) * 5 * (air & !own.solid).count_ones() as i32;
        let is_bare = state.walled[colour] & bit == 0 && foe.short[0] & bit == 0;
        if is_bare && air.count_ones() < 2 {
            let chain = local.flood(bit, stones | bit);
            if (step(chain) & !bit).count_ones() < 2 {
                score = score / 4 - 20;
            }
        }
        (score, cell)
    };
    cells(moves).map(rate).collect()
}
