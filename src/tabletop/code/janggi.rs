//! Janggi: the choice of wings, passing, and the count that facing generals or two passes call for.

use super::Code;
use crate::game::{BadOption, Options, Setting};
use crate::tabletop::Wanted;
use crate::tabletop::position::{Move, Outcome, Position, Side, Sort};
use crate::tabletop::rules::Rules;

#[derive(Debug)]
pub struct Janggi;

/// The place in `aside` that says whether the last ply was a pass.
const PASSED: usize = 0;

static SETTINGS: [Setting; 2] = [
    Setting {
        name: "swap_first",
        default: "none",
        help: "the wings where the first player swaps horse and elephant: none, left, right or both",
    },
    Setting {
        name: "swap_second",
        default: "none",
        help: "the same for the second player, whose left is file i",
    },
];

impl Code for Janggi {
    fn fit(&self, rules: &mut Rules) -> Result<(), String> {
        let fits = rules.royal.is_some_and(|royal| !royal.no_facing) && rules.grid.width >= 6;
        if fits { Ok(()) } else { Err("needs six files, and a royal piece that may face".into()) }
    }

    fn settings(&self) -> &'static [Setting] {
        &SETTINGS
    }

    fn configure(&self, rules: &mut Rules, options: &Options) -> Result<(), BadOption> {
        let grid = rules.grid;
        for (side, Setting { name, .. }) in Side::BOTH.into_iter().zip(SETTINGS) {
            let bad = |cause: &str| BadOption::Value { name, cause: cause.into() };
            let (mut wings, mut rank) = ([1, grid.width - 3], 0);
            if side == Side::Second {
                wings.reverse();
                rank = grid.height - 1;
            }
            let wings = match options.text(name).to_ascii_lowercase().as_str() {
                "none" => &[],
                "left" => &wings[..1],
                "right" => &wings[1..],
                "both" => &wings[..],
                _ => return Err(bad("expected none, left, right or both")),
            };
            for &file in wings {
                let cells = [grid.at(file, rank), grid.at(file + 1, rank)];
                if cells.iter().any(|&cell| rules.start.at(cell).is_none()) {
                    return Err(bad("that wing has no two pieces to swap"));
                }
                let [one, other] = cells.map(|cell| rules.start.lift(cell));
                rules.start.put(cells[0], other);
                rules.start.put(cells[1], one);
            }
        }
        Ok(())
    }

    fn moves(&self, rules: &Rules, position: &Position, wanted: Wanted, list: &mut Vec<Move>) {
        rules.defined_moves(position, wanted, list);
        let facing = rules.facing(position);
        if facing {
            list.retain(|&mv| !rules.facing(&rules.after(position, mv)));
        }
        if facing || wanted == Wanted::All && !rules.in_check(position, position.mover) {
            list.push(Move::PASS);
        }
    }

    fn play(&self, rules: &Rules, position: &mut Position, mv: Move) {
        let passes = mv.sort == Sort::Pass;
        rules.play_defined(position, mv);
        if passes && (position.aside[PASSED] == 1 || rules.facing(position)) {
            position.outcome = Some(Outcome::Count);
        }
        position.aside[PASSED] = passes.into();
    }

    fn write_state(&self, _rules: &Rules, position: &Position) -> [Option<String>; 2] {
        [(position.aside[PASSED] == 1).then(|| "pass".into()), None]
    }

    fn read_state(
        &self,
        _rules: &Rules,
        position: &mut Position,
        [passed, _]: [Option<&str>; 2],
    ) -> Result<(), String> {
        if passed.is_some_and(|field| field != "pass") {
            return Err("the third field must be `pass` or `-`".into());
        }
        position.aside[PASSED] = passed.is_some().into();
        Ok(())
    }
}
