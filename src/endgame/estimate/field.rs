//! Go inside one region, as a player reads it: stones that are cut off from their walls are dead,
//! unless they belong to a group that was there from the start and has room for two eyes.
//!
//! A result is Black's lead in area on the open points, less a point for each stone played.

use super::zones::Zone;
use crate::board::Colour;
use crate::endgame::exact::Region;
use crate::endgame::exact::local::{Local, Played, State, cells};

/// The fewest stones that may live by themselves.
const LEAST_GROUP: u32 = 4;

pub struct Field {
    pub local: Local,
    /// The stones of the first position, and those of them that are not known to be dead.
    pub old: [u64; 2],
    hopeful: [u64; 2],
    /// The cells on the first line.
    pub edge: u64,
    pub margin: u64,
    dead_ends: [u64; 2],
}

impl Field {
    pub fn new(zone: &Zone) -> Self {
        let (local, stones) = (Local::new(zone.region.points, false), zone.region.stones.0);
        Self {
            old: stones.map(|stones| local.bits(stones)),
            hopeful: stones.map(|stones| local.bits(stones - zone.dead)),
            edge: local.bits(zone.edge),
            margin: local.bits(zone.margin),
            dead_ends: zone.dead_ends.0.map(|points| local.bits(points)),
            local,
        }
    }

    /// The first position, and Black's lead in the points that are settled in it.
    pub fn start(&self, region: &Region) -> (State, i32) {
        let (mut state, mut lead) = (self.local.state(region), 0);
        for colour in Colour::BOTH.into_iter().filter(|&colour| !region.walled[colour].is_empty()) {
            let before = state;
            let is_lost =
                |pocket, inner| !self.may_live(!colour, before.stones(!colour) & pocket, inner);
            self.local.settle(&mut state, colour, 0, is_lost);
            lead += colour.sign() * (before.open() ^ state.open()).count_ones() as i32;
        }
        (state, lead)
    }

    #[inline]
    pub fn play(&self, state: &State, colour: Colour, cell: u8) -> Option<Played> {
        if self.dead_ends[colour as usize] >> cell & 1 != 0 && self.is_chased(state, colour, cell) {
            return None;
        }
        let enemy = state.stones(!colour);
        let is_lost = |pocket, inner| !self.may_live(!colour, enemy & pocket, inner);
        let is_group = self.is_group(colour, state.stones(colour));
        let mut played = self.local.play_judged(state, colour, cell, is_group, is_lost)?;
        let linked = self.linked(&played.state, colour);
        if linked != 0 {
            self.local.settle(&mut played.state, colour, linked, is_lost);
            played.settled = (state.open() ^ played.state.open()).count_ones();
        }
        Some(played)
    }

    /// Whether a stone on `cell` runs from an atari to no other way out, with nothing to capture.
    fn is_chased(&self, state: &State, colour: Colour, cell: u8) -> bool {
        let (local, stone) = (&self.local, 1 << cell);
        let (chain, rest) =
            (local.flood(stone, state.stones(colour) | stone), state.empty() & !stone);
        let chasers =
            local.flood(local.neighbours(chain) & state.stones(!colour), state.stones(!colour));
        chain != stone
            && local.neighbours(chain & !stone) & rest == 0
            && local.components(chasers).all(|it| (local.neighbours(it) & rest).count_ones() > 1)
    }

    /// The stones that have two ways to join a wall, at points that the enemy is not near.
    #[inline]
    fn linked(&self, state: &State, colour: Colour) -> u64 {
        let (local, empty, stones) = (&self.local, state.empty(), state.stones(colour));
        let mut links = state.walled[colour] & empty & local.neighbours(stones);
        if links & links.wrapping_sub(1) == 0 {
            return 0;
        }
        let near = (state.walled[!colour] | local.neighbours(state.stones(!colour))) & empty;
        links &= !near;
        links &= !local.neighbours(near);
        let chains = local.components(local.flood(local.neighbours(links) & stones, stones));
        chains
            .filter(|&chain| {
                (local.neighbours(chain) & links & !local.neighbours(stones & !chain)).count_ones()
                    >= 2
            })
            .fold(0, |a, b| a | b)
    }

    pub fn is_group(&self, colour: Colour, stones: u64) -> bool {
        (stones & self.hopeful[colour as usize]).count_ones() >= LEAST_GROUP
    }

    /// Whether stones could have two eyes in `room`.
    pub fn may_live(&self, colour: Colour, stones: u64, room: u64) -> bool {
        self.is_group(colour, stones) && {
            let eyes = room & !stones & self.local.neighbours(stones);
            cells(eyes).any(|eye| eyes & !(1 << eye | self.local.neighbours(1 << eye)) != 0)
        }
    }

    /// The cells that a path joins to a colour's walls, with no enemy stone on it.
    pub fn reach(&self, state: &State, colour: Colour) -> u64 {
        self.local.flood(state.walled[colour] & state.room[colour], state.room[colour])
    }

    /// The result if play stops here; none if a capturing race or a group's life has to be read.
    pub fn count(&self, state: &State) -> Option<i32> {
        let local = &self.local;
        let near = Colour::BOTH.map(|colour| self.reach(state, colour));
        let mut lead = 0;
        for colour in Colour::BOTH {
            let cut_off = state.stones(colour) & !near[colour as usize];
            let rivals = state.stones(!colour) & near[!colour as usize];
            let far = match rivals == state.stones(!colour) {
                true => near[colour as usize],
                false => local.flood(state.walled[colour] & !rivals, state.open() & !rivals),
            };
            if cut_off != 0 {
                let room = !(rivals | local.neighbours(rivals) | state.walled[!colour]);
                if cut_off & far != 0 || self.may_live(colour, cut_off, room & state.open()) {
                    return None;
                }
            }
            lead += colour.sign() * far.count_ones() as i32;
        }
        Some(lead)
    }

    /// Whether there is a point between both walls, to fill which is never worse than to pass.
    pub fn has_dame(state: &State) -> bool {
        state.walled.0[0] & state.walled.0[1] & state.empty() != 0
    }
}
