//! Sliding-block puzzles such as Huarong Dao, solved in the fewest moves by breadth-first search.
//!
//! Blocks of one shape are interchangeable unless the goal names them, which shrinks the classic
//! puzzle from millions of states to some 26,000.

mod drawing;

use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;

/// A set of cells, numbered in reading order.
type Cells = u64;
/// Where each block's first cell is, in six bits each.
type State = u128;

pub const MAX_CELLS: usize = Cells::BITS as usize;
pub const MAX_BLOCKS: usize = State::BITS as usize / 6;
/// What a state costs at worst, while the table of them grows.
const STATE_BYTES: usize = 130;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Block {
    label: String,
    cells: Cells,
    /// Equal for blocks that may stand in for each other.
    class: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    width: usize,
    height: usize,
    walls: Cells,
    /// In the order of their classes.
    blocks: Vec<Block>,
    /// The cells that a block of each of these classes must come to cover.
    goal: Vec<(usize, Cells)>,
}

/// One block's move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slide {
    pub label: String,
    /// The row and column, from 1 at the top left, of the block's first cell before the move.
    pub from: (usize, usize),
    pub path: Vec<Way>,
    /// The puzzle's rows after the move.
    pub rows: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("the puzzle has no solution: the goal is in none of its {0} positions")]
    Impossible(usize),
    #[error(
        "no solution lies within the {0} positions that fit in the memory allowed; see --memory"
    )]
    TooLarge(usize),
}

impl Puzzle {
    /// A shortest solution. A move takes one block any distance, round corners too; or, with
    /// `single_steps`, one cell.
    pub fn solve(&self, single_steps: bool, memory_bytes: usize) -> Result<Vec<Slide>, Unsolved> {
        let mut places: Vec<_> = self.blocks.iter().map(|block| block.cells).collect();
        let (start, most) = (self.state(&places), memory_bytes / STATE_BYTES);
        let mut parents = FxHashMap::from_iter([(start, start)]);
        let (mut waiting, mut routes) = (VecDeque::from([start]), Vec::new());
        let end = loop {
            let state = waiting.pop_front().ok_or(Unsolved::Impossible(parents.len()))?;
            for (index, (place, block)) in places.iter_mut().zip(&self.blocks).enumerate() {
                *place = block.cells >> block.cells.trailing_zeros() << (state >> (6 * index) & 63);
            }
            let covers = |&(class, cells): &(usize, Cells)| {
                self.blocks
                    .iter()
                    .zip(&places)
                    .any(|(block, &place)| (block.class, place) == (class, cells))
            };
            if self.goal.iter().all(covers) {
                break state;
            }
            if parents.len() > most {
                return Err(Unsolved::TooLarge(most));
            }
            for index in 0..places.len() {
                self.find_routes(&places, index, single_steps, &mut routes);
                for route in &routes[1..] {
                    places[index] = route.cells;
                    if let Entry::Vacant(entry) = parents.entry(self.state(&places)) {
                        waiting.push_back(*entry.key());
                        entry.insert(state);
                    }
                }
                places[index] = routes[0].cells;
            }
        };
        let earlier = |state: &State| Some(parents[state]).filter(|parent| parent != state);
        let states: Vec<_> = std::iter::successors(Some(end), earlier).collect();
        let mut places = self.blocks.iter().map(|block| block.cells).collect::<Vec<_>>();
        Ok(states
            .iter()
            .rev()
            .skip(1)
            .map(|&next| self.slide_to(&mut places, next, single_steps))
            .collect())
    }

    /// The same for all ways of putting interchangeable blocks on these places.
    fn state(&self, places: &[Cells]) -> State {
        let mut firsts = [(0, 0); MAX_BLOCKS];
        for (first, (block, place)) in firsts.iter_mut().zip(self.blocks.iter().zip(places)) {
            *first = (block.class, place.trailing_zeros());
        }
        let firsts = &mut firsts[..places.len()];
        firsts.sort_unstable();
        firsts.iter().rev().fold(0, |state, first| state << 6 | State::from(first.1))
    }

    /// `cells` moved one way, unless that leaves the board.
    fn shifted(&self, cells: Cells, way: Way) -> Option<Cells> {
        let all = Cells::MAX >> (MAX_CELLS - self.width * self.height);
        let top = Cells::MAX >> (MAX_CELLS - self.width);
        let left = all / top;
        let (edge, moved) = match way {
            Way::Up => (top, cells.unbounded_shr(self.width as u32)),
            Way::Down => {
                (top << (self.width * (self.height - 1)), cells.unbounded_shl(self.width as u32))
            }
            Way::Left => (left, cells >> 1),
            Way::Right => (left << (self.width - 1), cells << 1),
        };
        (cells & edge == 0).then_some(moved)
    }

    /// Lists the places that one block can get to, nearest first, starting with its own.
    fn find_routes(
        &self,
        places: &[Cells],
        index: usize,
        single_steps: bool,
        routes: &mut Vec<Route>,
    ) {
        let taken = places.iter().fold(self.walls, |taken, place| taken | place) ^ places[index];
        routes.clear();
        routes.push(Route { cells: places[index], last_step: None });
        let mut next = 0;
        while next < if single_steps { 1 } else { routes.len() } {
            for way in [Way::Up, Way::Down, Way::Left, Way::Right] {
                let free = self.shifted(routes[next].cells, way).filter(|cells| cells & taken == 0);
                if let Some(cells) =
                    free.filter(|&cells| routes.iter().all(|route| route.cells != cells))
                {
                    routes.push(Route { cells, last_step: Some((next, way)) });
                }
            }
            next += 1;
        }
    }

    /// Makes the move that leads from `places` to the state `next`.
    fn slide_to(&self, places: &mut [Cells], next: State, single_steps: bool) -> Slide {
        let mut routes = Vec::new();
        for index in 0..places.len() {
            self.find_routes(places, index, single_steps, &mut routes);
            for route in routes.iter().rev() {
                places[index] = route.cells;
                if self.state(places) == next {
                    let steps =
                        std::iter::successors(route.last_step, |step| routes[step.0].last_step);
                    let mut path: Vec<_> = steps.map(|step| step.1).collect();
                    path.reverse();
                    let first = routes[0].cells.trailing_zeros() as usize;
                    let from = (first / self.width + 1, first % self.width + 1);
                    return Slide {
                        label: self.blocks[index].label.clone(),
                        from,
                        path,
                        rows: self.rows(places),
                    };
                }
            }
        }
        unreachable!("the search came this way")
    }

    fn rows(&self, places: &[Cells]) -> Vec<String> {
        let is_wide = self.blocks.iter().any(|block| !block.label.is_ascii());
        let width = self.blocks.iter().map(|block| block.label.chars().count()).max().unwrap_or(1);
        let mark = |cell: usize| match places.iter().position(|place| place >> cell & 1 == 1) {
            Some(index) => format!("{:>width$}", self.blocks[index].label),
            None if self.walls >> cell & 1 == 1 => {
                format!("{:>width$}", if is_wide { '＃' } else { '#' })
            }
            None => format!("{:>width$}", if is_wide { '．' } else { '.' }),
        };
        let row = |row| {
            (0..self.width)
                .map(|column| mark(row * self.width + column))
                .collect::<Vec<_>>()
                .join(" ")
        };
        (0..self.height).map(row).collect()
    }
}

/// A place that a block can get to, and the number of the route and the way that it came by.
struct Route {
    cells: Cells,
    last_step: Option<(usize, Way)>,
}
