//! An exact solver for Capture Go with a target of one stone and no passing, on boards up to 9×9.
//!
//! No stone ever leaves the board, so positions cannot repeat and each is a win or a loss. Atari
//! forces the reply and self-atari loses, which makes the tree narrow in some lines and wide in
//! others: the ground on which proof numbers beat alpha-beta. The search is depth-first (Nagai's
//! df-pn) with the 1 + ε trick and Ueda's weak proof numbers, which do not count transpositions twice.

use crate::board::{Bitboard, Colour, Point, Position, SMALL, Size};
use crate::random::scatter;
use smallvec::SmallVec;

type Set = Bitboard<SMALL>;

/// A position's key under each symmetry of the board: the mover's stones in the low half and the
/// other's in the high half. Up to 32 points that is the position itself; beyond, a Zobrist hash.
type Keys = [u64; 8];

const CERTAIN: u32 = u32::MAX / 4;
/// The effort that an even position is guessed to take, and that each further move to refute adds.
const EVEN: i32 = 10;
const BRANCH: u32 = 4;
const WAYS: usize = 4;

/// How hard it looks to prove that the mover wins, and that the mover loses.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Effort {
    win: u32,
    loss: u32,
}

const WON: Effort = Effort { win: 0, loss: CERTAIN };
const LOST: Effort = Effort { win: CERTAIN, loss: 0 };

/// The key, then both efforts, then the positions searched to learn them; 0 for a free slot.
type Slot = [u32; 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureProof {
    /// The mover wins by playing here.
    Win(Point),
    Loss,
}

pub struct Solver {
    all: Set,
    keys: Vec<Keys>,
    table: Vec<[Slot; WAYS]>,
    /// The positions searched so far.
    pub nodes: u64,
    gave_up: bool,
}

#[derive(Clone, Copy)]
struct State {
    own: Set,
    other: Set,
    keys: Keys,
}

struct Child {
    cell: usize,
    key: u64,
    effort: Effort,
}

impl Solver {
    /// A solver for positions on a board of this size, if it fits, with a table of about `bytes`.
    pub fn new(size: Size, bytes: usize) -> Option<Self> {
        Set::fits(size).then_some(())?;
        let (width, height) = (size.width(), size.height());
        let mut keys = vec![[0; 8]; Set::CELLS];
        for point in size.points() {
            keys[Set::cell_of(point)] = std::array::from_fn(|symmetry| {
                let (x, y) = (point.column(), point.row());
                let (x, y) = if symmetry & 4 != 0 && width == height { (y, x) } else { (x, y) };
                let x = if symmetry & 1 != 0 { width - 1 - x } else { x };
                let y = if symmetry & 2 != 0 { height - 1 - y } else { y };
                let index = (y * width + x) as u64;
                if size.area() <= 32 { 1 << index } else { scatter(index) }
            });
        }
        let table = bytemuck::zeroed_vec((bytes / size_of::<[Slot; WAYS]>()).max(1));
        Some(Self { all: Set::board(size), keys, table, nodes: 0, gave_up: false })
    }

    /// Who wins, unless `give_up` says so first; it is asked often, with the positions searched.
    /// Every chain must have a liberty. What is learnt is kept for later calls.
    pub fn solve(
        &mut self,
        position: &Position,
        mover: Colour,
        give_up: &mut dyn FnMut(u64) -> bool,
    ) -> Option<CaptureProof> {
        let [own, other] =
            [mover, !mover].map(|colour| position.stones(colour).iter().collect::<Set>());
        let empty = self.all - own - other;
        if let Some(cell) = last_liberties(other, empty).cells().next() {
            return Some(CaptureProof::Win(Set::point_at(cell)));
        }
        let key = |stones: Set, symmetry: usize| {
            stones.cells().fold(0, |key, cell| key ^ self.keys[cell][symmetry])
        };
        let keys = std::array::from_fn(|symmetry| {
            key(own, symmetry) ^ key(other, symmetry).rotate_left(32)
        });
        self.gave_up = false;
        let limit = Effort { win: CERTAIN, loss: CERTAIN };
        match self.search(&State { own, other, keys }, limit, give_up) {
            (WON, cell) => Some(CaptureProof::Win(Set::point_at(cell))),
            (LOST, _) => Some(CaptureProof::Loss),
            _ => None,
        }
    }

    fn after(&self, state: &State, cell: usize) -> State {
        let keys = std::array::from_fn(|index| {
            (state.keys[index] ^ self.keys[cell][index]).rotate_left(32)
        });
        State { own: state.other, other: state.own | Set::single_cell(cell), keys }
    }

    /// Searches until an effort reaches its limit. Gives the efforts and the most promising move.
    fn search(
        &mut self,
        state: &State,
        limit: Effort,
        give_up: &mut dyn FnMut(u64) -> bool,
    ) -> (Effort, usize) {
        let before = self.nodes;
        self.nodes += 1;
        self.gave_up |= self.nodes.is_multiple_of(64) && give_up(self.nodes);
        let mut children = self.children(state);
        loop {
            let (mut best, mut second, mut hardest, mut open) = (0, CERTAIN, 0, 0);
            let mut win = CERTAIN;
            for (index, child) in children.iter().enumerate() {
                if child.effort.loss < win {
                    (best, second, win) = (index, win, child.effort.loss);
                } else {
                    second = second.min(child.effort.loss);
                }
                hardest = hardest.max(child.effort.win);
                open += u32::from(child.effort.win > 0);
            }
            let loss = (hardest + open.saturating_sub(1) * BRANCH).min(CERTAIN);
            let effort = Effort { win, loss };
            if win >= limit.win || loss >= limit.loss || self.gave_up {
                self.store(canonical(&state.keys), effort, self.nodes - before);
                return (effort, children.get(best).map_or(0, |child| child.cell));
            }
            let inner = Effort {
                win: limit.loss - (loss - hardest),
                loss: limit.win.min(second + second / 2 + 1),
            };
            children[best].effort =
                self.search(&self.after(state, children[best].cell), inner, give_up).0;
        }
    }

    /// The moves that do not lose at once, one of each symmetric set. The mover cannot capture.
    fn children(&self, state: &State) -> SmallVec<[Child; 32]> {
        let empty = self.all - state.own - state.other;
        let mut children = SmallVec::<[Child; 32]>::new();
        for cell in safe_moves(state.own, empty).cells() {
            let next = self.after(state, cell);
            let key = canonical(&next.keys);
            if children.iter().all(|child| child.key != key) {
                let effort = self.look_up(key).unwrap_or_else(|| self.first_guess(&next));
                children.push(Child { cell, key, effort });
                if effort == LOST {
                    break;
                }
            }
        }
        children
    }

    /// The efforts for a position never searched.
    fn first_guess(&self, state: &State) -> Effort {
        let empty = self.all - state.own - state.other;
        let moves = safe_moves(state.own, empty).len() as u32;
        if moves == 0 {
            return LOST;
        }
        // Liberties count double, the free points beyond them once, and each chain is a weakness.
        let room = |stones: Set, enemy: Set| {
            let first = stones.neighbours() & empty;
            let second = first.neighbours() & (empty - enemy.neighbours());
            (first.len() + (first | second).len()) as i32 - 2 * stones.components().count() as i32
        };
        let lead = room(state.own, state.other) - room(state.other, state.own);
        Effort {
            win: (EVEN - lead).max(1) as u32,
            loss: (EVEN + lead).max(1) as u32 + moves * BRANCH,
        }
    }

    fn bucket(&self, key: u64) -> usize {
        ((u128::from(scatter(key)) * self.table.len() as u128) >> 64) as usize
    }

    fn look_up(&self, key: u64) -> Option<Effort> {
        let slot = self.table[self.bucket(key)].iter().find(|slot| holds(slot, key))?;
        Some(Effort { win: slot[2], loss: slot[3] })
    }

    /// Replaces the same position, or else the one that was cheapest to learn.
    fn store(&mut self, key: u64, effort: Effort, work: u64) {
        let bucket = self.bucket(key);
        let slots = self.table[bucket].iter_mut();
        let slot =
            slots.min_by_key(|slot| (!holds(slot, key), slot[4])).expect("a bucket has slots");
        let work = work + if holds(slot, key) { slot[4].into() } else { 0 };
        *slot = [
            key as u32,
            (key >> 32) as u32,
            effort.win,
            effort.loss,
            work.min(u32::MAX.into()) as u32,
        ];
    }
}

fn holds(slot: &Slot, key: u64) -> bool {
    slot[0] == key as u32 && slot[1] == (key >> 32) as u32 && slot[4] > 0
}

fn canonical(keys: &Keys) -> u64 {
    keys.iter().fold(u64::MAX, |least, &key| least.min(key))
}

/// The liberties of those chains of `stones` that have only one.
fn last_liberties(stones: Set, empty: Set) -> Set {
    let liberties = stones.components().map(|chain| chain.neighbours() & empty);
    liberties.filter(|only| only.len() == 1).fold(Set::EMPTY, |all, only| all | only)
}

/// The moves after which no chain of `own` is in atari, given that none captures.
fn safe_moves(own: Set, empty: Set) -> Set {
    let (mut forced, mut roomy) = (Set::EMPTY, Set::EMPTY);
    for liberties in own.components().map(|chain| chain.neighbours() & empty) {
        match liberties.len() {
            1 => forced |= liberties,
            2 => {}
            _ => roomy |= liberties,
        }
    }
    let mut moves = match forced.len() {
        0 => empty,
        1 => forced,
        _ => return Set::EMPTY,
    };
    for cell in (moves - roomy).cells() {
        let stone = Set::single_cell(cell);
        if (stone.neighbours() & empty).len() < 2
            && ((stone.flood(own | stone).neighbours() & empty) - stone).len() < 2
        {
            moves.clear(cell);
        }
    }
    moves
}
