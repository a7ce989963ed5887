//! Rising steps: a move is a walk that never crosses itself, one step longer than the last.

use super::{Code, allow_tags};
use crate::tabletop::Wanted;
use crate::tabletop::cells::{Cell, CellSet, Cells, only};
use crate::tabletop::position::{Move, Position, Sort};
use crate::tabletop::rules::Rules;

#[derive(Debug)]
pub struct RisingSteps;

const LONGEST: u8 = 9;
/// The place in `note` of the next walk's length, or of 0 while the mover may choose it.
const STEPS: usize = 0;

/// Where walks of exactly `steps` from `from` end, over the cells in `free`.
fn ends(rules: &Rules, from: Cell, free: Cells, steps: u8) -> Cells {
    let next = rules.neighbours[usize::from(from)] & free;
    if steps == 1 {
        return next;
    }
    next.cells().fold(0, |found, cell| found | ends(rules, cell, free ^ only(cell), steps - 1))
}

impl Code for RisingSteps {
    fn fit(&self, rules: &mut Rules) -> Result<(), String> {
        // The number of walks grows as a power of the number of ways on.
        if rules.neighbours.iter().any(|neighbours| neighbours.count_ones() > 4) {
            return Err("needs a board where no point has more than four neighbours".into());
        }
        allow_tags(rules, Sort::Walk, LONGEST)
    }

    fn moves(&self, rules: &Rules, position: &Position, wanted: Wanted, list: &mut Vec<Move>) {
        let free = rules.empty(position);
        for from in position.side(position.mover).cells().filter(|_| wanted == Wanted::All) {
            let ends = |steps| ends(rules, from, free, steps).cells();
            match position.note[STEPS] {
                0 => (1..=LONGEST).for_each(|extra| {
                    list.extend(ends(extra).map(|to| Move { sort: Sort::Walk, from, to, extra }));
                }),
                steps => list.extend(ends(steps).map(|to| Move::plain(from, to))),
            }
        }
    }

    fn play(&self, rules: &Rules, position: &mut Position, mv: Move) {
        let steps = if mv.sort == Sort::Walk { mv.extra } else { position.note[STEPS] };
        position.note[STEPS] = steps % LONGEST + 1;
        rules.play_defined(position, mv);
    }

    fn write_state(&self, _rules: &Rules, position: &Position) -> [Option<String>; 2] {
        [(position.note[STEPS] > 0).then(|| position.note[STEPS].to_string()), None]
    }

    fn read_state(
        &self,
        _rules: &Rules,
        position: &mut Position,
        [steps, _]: [Option<&str>; 2],
    ) -> Result<(), String> {
        let read = |field: &str| field.parse().ok().filter(|steps| (1..=LONGEST).contains(steps));
        position.note[STEPS] = (steps.map_or(Some(0), read))
            .ok_or("the third field gives the steps of the next move, from 1 to 9")?;
        Ok(())
    }
}
