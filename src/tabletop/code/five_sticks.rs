//! Five sticks: a shape earns removals, one a ply, and a board that fills up earns one too.

use super::Code;
use crate::tabletop::Wanted;
use crate::tabletop::cells::CellSet;
use crate::tabletop::position::{Move, Phase, Position, Sort};
use crate::tabletop::rules::Rules;

#[derive(Debug)]
pub struct FiveSticks;

/// The place in `note` of the number of removals due.
const DUE: usize = 0;

/// Has the mover remove `due` enemies, or hands the turn over if there is none to remove.
fn owe(position: &mut Position, due: u8) {
    if due > 0 && position.side(!position.mover) != 0 {
        (position.phase, position.note[DUE]) = (Phase::Remove, due);
    } else {
        (position.phase, position.note[DUE]) = (Phase::Move, 0);
        position.mover = !position.mover;
    }
}

impl Code for FiveSticks {
    fn fit(&self, rules: &mut Rules) -> Result<(), String> {
        if rules.shapes.is_empty() { Err("needs a `shape`".into()) } else { Ok(()) }
    }

    fn moves(&self, rules: &Rules, position: &Position, wanted: Wanted, list: &mut Vec<Move>) {
        if position.phase == Phase::Remove {
            let enemies = position.side(!position.mover);
            let shapes = rules.shapes_of(position, !position.mover);
            let loose = shapes.fold(enemies, |loose, shape| loose & !shape.cells);
            let open = if loose == 0 { enemies } else { loose };
            list.extend(open.cells().map(|to| Move::on(Sort::Remove, to, 0)));
        } else {
            rules.defined_moves(position, wanted, list);
            if list.is_empty() && wanted == Wanted::All {
                list.push(Move::PASS);
            }
        }
    }

    fn play(&self, rules: &Rules, position: &mut Position, mv: Move) {
        let side = position.mover;
        rules.play_defined(position, mv);
        position.mover = side;
        let due = if mv.sort == Sort::Remove {
            position.note[DUE] - 1
        } else {
            let made = rules.shapes_of(position, side).filter(|shape| shape.cells.has(mv.to));
            made.fold(0, |due: u8, shape| due.saturating_add(shape.worth))
        };
        owe(position, due);
        if position.phase == Phase::Move && rules.empty(position) == 0 {
            owe(position, 1);
        }
    }

    fn write_state(&self, _rules: &Rules, position: &Position) -> [Option<String>; 2] {
        [(position.phase == Phase::Remove).then(|| format!("x{}", position.note[DUE])), None]
    }

    fn read_state(
        &self,
        rules: &Rules,
        position: &mut Position,
        [due, _]: [Option<&str>; 2],
    ) -> Result<(), String> {
        let number = |field: &str| field.strip_prefix('x')?.parse().ok().filter(|&due| due > 0);
        match due.map(number) {
            Some(None) => return Err("the third field gives the removals due, as in x2".into()),
            Some(Some(due)) => owe(position, due),
            None if rules.empty(position) == 0 => owe(position, 1),
            None => {}
        }
        Ok(())
    }
}
