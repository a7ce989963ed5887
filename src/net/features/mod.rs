//! The inputs of KataGo's nets (its input version 7).
//!
//! | Plane | Set where | Global | Value |
//! |---|---|---|---|
//! | 0 | on the board | 0–4 | which of the last moves were passes |
//! | 1, 2 | the mover's stones, the opponent's | 5 | the mover's komi over 20 |
//! | 3–5 | stones with one, two, three liberties | 6, 7 | the ko rule |
//! | 6 | ko forbids a move | 8 | suicide is legal |
//! | 9–13 | the last five moves | 9, 10 | territory scoring; eyes in seki do not score |
//! | 14–16 | laddered stones: now, one and two moves ago | 14 | a pass would end the game |
//! | 17 | moves that start a ladder | 11, 17 | the group tax; the button is there to take |
//! | 18, 19 | the mover's area, the opponent's | 18 | where komi stands between possible draws |
//!
//! Globals 15 and 16 are the playout doubling advantage. The others belong to the encore, and stay zero.
//!
//! Yose's own nets have the mover's `tempo` as global 6, and ten more planes:
//!
//! | Plane | In format 2 | In format 1 |
//! |---|---|---|
//! | 7, 8 | stones with four liberties, and with five or six | |
//! | 18, 19 | the plain areas, under any rules | |
//! | 20 | moves that start a ladder against the mover | |
//! | 21 | pass-alive stones and territory | |
//! | 22–27 | the pattern `prior` | the same |
//! | 28–31 | the `liberties` left by the mover's move, and by the opponent's | `playout_planes` |

mod area;
mod ladder;
mod liberties;
mod playout_planes;
mod prior;

use super::Symmetry;
use super::model::Maker;
use super::position::{Board, Choices, NetPosition};
use crate::board::{ByColour, Colour, Points, Size};
use crate::go::{Ko, Scoring, Tax};
use crate::random::scatter;
use ladder::Chains;
use liberties::Liberties;
use playout_planes::playout_planes;
use prior::{PRIOR_PLANES, prior_planes};

pub const PLANES: usize = 22;
/// The planes that only Yose's own nets have.
pub const OWN_PLANES: usize = PRIOR_PLANES + 4;
pub const GLOBALS: usize = 19;

#[derive(Clone, Debug, PartialEq)]
pub struct Features {
    pub size: Size,
    pub planes: [Points; PLANES],
    /// Empty for KataGo's nets.
    pub own: [Points; OWN_PLANES],
    pub globals: [f32; GLOBALS],
}

impl Features {
    /// Fills in the planes of a net of format 1 that depend on chance.
    pub(super) fn add_playouts(&mut self, scene: &NetPosition, seed: u64) {
        self.own[PRIOR_PLANES..].copy_from_slice(&playout_planes(scene, seed));
    }

    /// Fills in the planes that came with format 2.
    fn add_life(&mut self, scene: &NetPosition, chains: &Chains) {
        let (position, own, planes) = (scene.position(), scene.to_move, &mut self.planes);
        let safe = ByColour::from_fn(|colour| area::pass_alive(position, colour, false));
        let (areas, liberties) = (area::areas(position, safe), Liberties::of(position));
        [planes[7], planes[8]] = liberties.of_stones;
        (planes[18], planes[19]) = (areas[own], areas[!own]);
        planes[20] = chains.ladder_moves[own];
        planes[21] = safe[Colour::Black] | safe[Colour::White];
        let of_moves = [liberties.of_moves[own], liberties.of_moves[!own]];
        self.own[PRIOR_PLANES..].copy_from_slice(of_moves.as_flattened());
    }

    /// Sets `bits` to the planes of each point of the turned board, in reading order.
    pub fn pack(&self, symmetry: Symmetry, bits: &mut Vec<u32>) {
        bits.clear();
        bits.resize(self.size.area(), 1);
        for (bit, plane) in self.planes.iter().chain(&self.own).enumerate().skip(1) {
            plane.iter().for_each(|point| bits[symmetry.place(self.size, point)] |= 1 << bit);
        }
    }
}

/// Finds features, remembering the ladders of recent boards: a search asks for each three times.
pub struct Observer {
    maker: Maker,
    assumes_suicide: bool,
    known: Vec<(u64, Chains)>,
}

impl Observer {
    const REMEMBERED: usize = 1024;

    /// With `assumes_suicide`, pass-alive area is found as if suicide were legal under any rules.
    pub fn new(maker: Maker, assumes_suicide: bool) -> Self {
        Self { maker, assumes_suicide, known: vec![Default::default(); Self::REMEMBERED] }
    }

    pub fn observe(&mut self, scene: &NetPosition, choices: &Choices) -> Features {
        let (position, own, rules) = (scene.position(), scene.to_move, scene.rules);
        let (mut planes, mut globals) = ([Points::EMPTY; PLANES], [0.0; GLOBALS]);
        planes[..3].copy_from_slice(&[
            scene.size().all(),
            position.stones(own),
            position.stones(!own),
        ]);
        let chains = *self.chains(&scene.boards[0]);
        planes[3..6].copy_from_slice(&chains.by_liberties);
        planes[6] = choices.banned;
        planes[14] = chains.laddered;
        planes[17] = chains.ladder_moves[!own];

        // The nets learnt to count every stone as alive after two passes. Where dead stones come
        // off by agreement, a first pass is hidden from them, or they would fear the second.
        let hides_pass = scene.passes == 1 && rules.scoring == Scoring::Area && rules.agreed_dead;
        let most = match scene.passes {
            _ if hides_pass => 0,
            0 | 1 => scene.recent.len(),
            _ => 1,
        };
        let mut shown = 0;
        for (turn, colour) in scene.recent[..most].iter().zip([!own, own].into_iter().cycle()) {
            match turn.filter(|turn| turn.colour == colour).map(|turn| turn.point) {
                Some(Some(point)) => planes[9 + shown].insert(point),
                Some(None) => globals[shown] = 1.0,
                None => break,
            }
            shown += 1;
        }
        for age in 1..=2 {
            planes[14 + age] = self.chains(&scene.boards[age.min(shown)]).laddered;
        }

        let limit = scene.size().area() as f32 + 20.0;
        let komi = scene.own_komi().clamp(-limit, limit);
        globals[5] = komi / 20.0;
        [globals[6], globals[7]] = match rules.ko {
            Ko::Simple => [0.0, 0.0],
            Ko::Positional => [1.0, 0.5],
            Ko::Situational => [1.0, -0.5],
        };
        globals[8] = rules.suicide.into();
        globals[9] = (rules.scoring == Scoring::Territory).into();
        globals[10] = (rules.tax != Tax::None).into();
        // Nets of format 1 never learnt these two.
        if self.maker != Maker::Yose1 {
            globals[11] = (rules.tax == Tax::All).into();
            globals[17] = scene.has_button().into();
        }
        if self.maker == Maker::KataGo && scene.advantage != 0.0 {
            [globals[15], globals[16]] = [1.0, 0.5 * scene.advantage * own.sign() as f32];
        }
        globals[14] = (scene.passes > 0 && !hides_pass).into();
        if rules.scoring == Scoring::Area {
            globals[18] = parity_wave(komi, scene.size());
        }
        if rules.scoring == Scoring::Area && self.maker != Maker::Yose2 {
            let suicide = rules.suicide || self.assumes_suicide;
            let safe = ByColour::from_fn(|colour| area::pass_alive(position, colour, suicide));
            let mut areas = area::areas(position, safe);
            if rules.tax != Tax::None {
                areas = area::without_seki(position, areas, chains.by_liberties[0]);
            }
            (planes[18], planes[19]) = (areas[own], areas[!own]);
        }
        let mut features =
            Features { size: scene.size(), planes, own: Default::default(), globals };
        if self.maker != Maker::KataGo {
            features.own[..PRIOR_PLANES].copy_from_slice(&prior_planes(scene, choices));
            features.globals[6] = tempo(scene);
        }
        if self.maker == Maker::Yose2 {
            features.add_life(scene, &chains);
        }
        features
    }

    fn chains(&mut self, board: &Board) -> &Chains {
        let size = board.position.size();
        let rest = board.ko.map_or(0, |ko| ko.index()) << 16 | size.width() << 8 | size.height();
        let key = scatter(board.hash) ^ rest as u64;
        let known = &mut self.known[key as usize % Self::REMEMBERED];
        if known.0 != key {
            *known = (key, Chains::of(board));
        }
        &known.1
    }
}

/// The mover's surplus of stones, up to two, fading out as a quarter of the board fills. In the
/// opening a stone is worth a turn, but it is too small a part of a pooled mean to be counted.
fn tempo(scene: &NetPosition) -> f32 {
    let [own, other] =
        [scene.to_move, !scene.to_move].map(|colour| scene.position().stones(colour).len() as f32);
    (own - other).clamp(-2.0, 2.0)
        * (1.0 - 4.0 * (own + other) / scene.size().area() as f32).max(0.0)
}

/// A triangular wave of period 2 that rises through zero at each komi with which a draw is usual.
fn parity_wave(komi: f32, size: Size) -> f32 {
    match (komi - (size.area() % 2) as f32).rem_euclid(2.0) {
        past @ ..0.5 => past,
        past @ ..1.5 => 1.0 - past,
        past => past - 2.0,
    }
}
