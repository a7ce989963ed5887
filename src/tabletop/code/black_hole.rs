//! Black-hole xiangqi: a move into or out of the hole waits for a die, and a piece in the hole
//! strikes back at its attackers.

use super::Code;
use crate::game::{BadOption, Options, Setting};
use crate::tabletop::Wanted;
use crate::tabletop::cells::{CellSet, NOWHERE, only};
use crate::tabletop::position::{Move, Outcome, Phase, Position, Sort};
use crate::tabletop::rules::Rules;
use crate::text::excerpt;

#[derive(Debug)]
pub struct BlackHole;

const HOLE: Setting =
    Setting { name: "hole", default: "d4:f6", help: "the hole: points or rectangles, with commas" };

impl Code for BlackHole {
    fn fit(&self, rules: &mut Rules) -> Result<(), String> {
        match rules.royal {
            Some(royal) if royal.check => Err("cannot have check, which a roll may undo".into()),
            _ if rules.tables.has_odd_landings => Err("cannot have swaps or taking jumps".into()),
            _ => Ok(()),
        }
    }

    fn has_dice(&self) -> bool {
        true
    }

    fn settings(&self) -> &'static [Setting] {
        &[HOLE]
    }

    fn configure(&self, rules: &mut Rules, options: &Options) -> Result<(), BadOption> {
        rules.marked = 0;
        for part in options.text(HOLE.name).split(',') {
            let cells = rules.grid.parse_rectangle(part.trim().replace('-', ":").as_str());
            rules.marked |= cells.ok_or_else(|| BadOption::Value {
                name: HOLE.name,
                cause: format!("{:?} is no point or rectangle of the board", excerpt(part)),
            })?;
        }
        Ok(())
    }

    fn moves(&self, rules: &Rules, position: &Position, wanted: Wanted, list: &mut Vec<Move>) {
        if position.phase == Phase::Roll {
            list.extend([0, 1].map(|remainder| Move::on(Sort::Roll, NOWHERE, remainder)));
            return;
        }
        let side = position.mover;
        rules.defined_moves(position, wanted, list);
        for from in (position.side(side) & rules.marked).cells() {
            let attackers = rules.attackers(position, !side, from);
            let unlisted = attackers & !rules.plain_targets(position, from, attackers);
            list.extend(unlisted.cells().map(|to| Move::plain(from, to)));
        }
    }

    fn play(&self, rules: &Rules, position: &mut Position, mv: Move) {
        if mv.sort == Sort::Roll {
            let [from, to] = std::mem::take(&mut position.note);
            position.phase = Phase::Move;
            if mv.extra == 0 {
                rules.play_defined(position, Move::plain(from, to));
            } else {
                rules.capture(position, from);
                if rules.is_spent(position, position.mover) {
                    position.outcome = Some(Outcome::Win(!position.mover));
                }
            }
        } else if mv.sort == Sort::Plain && rules.marked & (only(mv.from) | only(mv.to)) != 0 {
            (position.phase, position.note) = (Phase::Roll, [mv.from, mv.to]);
            position.quiet = position.quiet.saturating_add(1);
        } else {
            rules.play_defined(position, mv);
        }
    }

    fn write_state(&self, rules: &Rules, position: &Position) -> [Option<String>; 2] {
        let declared = || rules.move_name(Move::plain(position.note[0], position.note[1]));
        [(position.phase == Phase::Roll).then(declared), None]
    }

    fn read_state(
        &self,
        rules: &Rules,
        position: &mut Position,
        [declared, _]: [Option<&str>; 2],
    ) -> Result<(), String> {
        let Some(declared) = declared else { return Ok(()) };
        let mv = rules.all_moves(position).into_iter().find(|&mv| rules.move_name(mv) == declared);
        let waiting =
            mv.map(|mv| rules.after(position, mv)).filter(|next| next.phase == Phase::Roll);
        let waiting = waiting.ok_or("the third field must be a move that waits for the die")?;
        (position.phase, position.note) = (waiting.phase, waiting.note);
        Ok(())
    }
}
