//! Coupon Go by plain minimax on the whole board, straight from the rules. It knows no regions,
//! values or bounds. It only leaves the walls' own eyes alone, and remembers what it has seen.

use std::collections::HashMap;
use yose::internals::board::{Colour, Point, Points, Position};
use yose::internals::go::immortal_stones;
use yose::internals::go::variants::coupon::Stack;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    position: Position,
    mover: Colour,
    taken: usize,
    passes: u8,
    cleaning_up: bool,
    /// The earlier boards that could recur, sorted.
    seen: Vec<u64>,
}

pub struct Oracle {
    pub root: State,
    coupons: Vec<i32>,
    unit: i32,
    walls: Points,
    playable: Points,
    known: HashMap<State, [i32; 2]>,
    /// How many more positions it will look at.
    patience: usize,
}

impl Oracle {
    pub fn new(position: &Position, mover: Colour, stack: &Stack, patience: usize) -> Self {
        let walls =
            immortal_stones(position, Colour::Black) | immortal_stones(position, Colour::White);
        let is_eye = |point: &Points| {
            let around = point.neighbours() & position.size().all();
            point.len() == 1
                && Colour::BOTH.iter().any(|&colour| around.is_within(position.stones(colour)))
        };
        let regions = (position.size().all() - walls).components().filter(|region| !is_eye(region));
        let playable = regions.fold(Points::EMPTY, |all, region| all | region);
        let root = State {
            position: *position,
            mover,
            taken: 0,
            passes: 0,
            cleaning_up: false,
            seen: Vec::new(),
        };
        let (coupons, unit) = (stack.units().to_vec(), stack.units_per_point());
        Self { root, coupons, unit, walls, playable, known: HashMap::new(), patience }
    }

    /// The result of the whole game in the stack's units, if the first action is `first` (none for
    /// the coupon or the pass) or is free. None if patience runs out.
    pub fn result(&mut self, first: Option<Option<Point>>) -> Option<i32> {
        let root = self.root.clone();
        let (state, gain) =
            first.map_or((root.clone(), 0), |action| self.after(&root, action).unwrap());
        let (mut least, mut most) = (-1 << 20, 1 << 20);
        while least < most {
            let target = (least + most + 1) >> 1;
            if self.black_reaches(&state, target)? { least = target } else { most = target - 1 }
        }
        Some(least + gain - self.lead(|colour| root.position.stones(colour)))
    }

    fn lead(&self, of: impl Fn(Colour) -> Points) -> i32 {
        self.unit * (of(Colour::Black).len() as i32 - of(Colour::White).len() as i32)
    }

    fn black_reaches(&mut self, state: &State, target: i32) -> Option<bool> {
        if state.passes == 2 {
            return Some(self.lead(|colour| state.position.area(colour)) >= target);
        }
        let [least, most] = self.known.get(state).copied().unwrap_or([i32::MIN, i32::MAX]);
        if target <= least || target > most {
            return Some(target <= least);
        }
        self.patience = self.patience.checked_sub(1)?;
        let wanted = state.mover == Colour::Black;
        let mut reached = !wanted;
        for action in
            [None].into_iter().chain((self.playable & state.position.empty()).iter().map(Some))
        {
            if let Some((next, gain)) = self.after(state, action)
                && self.black_reaches(&next, target - gain)? == wanted
            {
                reached = wanted;
                break;
            }
        }
        self.known
            .insert(state.clone(), if reached { [target, most] } else { [least, target - 1] });
        Some(reached)
    }

    fn after(&self, state: &State, action: Option<Point>) -> Option<(State, i32)> {
        let sign = state.mover.sign();
        let mut next = State { mover: !state.mover, passes: 0, ..state.clone() };
        let Some(point) = action else {
            if let Some(coupon) = self.coupons.get(state.taken) {
                return Some((
                    State { taken: state.taken + 1, seen: Vec::new(), ..next },
                    sign * coupon,
                ));
            }
            if state.passes == 1 && !state.cleaning_up {
                return Some((State { cleaning_up: true, seen: Vec::new(), ..next }, 0));
            }
            return Some((State { passes: state.passes + 1, ..next }, 0));
        };
        let removed = next.position.play(state.mover, point).ok()?;
        if !removed.suicided.is_empty() || state.seen.contains(&next.position.zobrist()) {
            return None;
        }
        next.seen.push(state.position.zobrist());
        next.seen.sort_unstable();
        if next.position.chain(point).meets(self.walls) {
            next.seen.clear();
        }
        Some((next, if state.cleaning_up { 0 } else { -sign * self.unit }))
    }
}
