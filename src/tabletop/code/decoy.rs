//! Decoy xiangqi: each side has two royal pieces, of which it secretly names one the true general.
//!
//! Both are of one kind on the board, and `aside` follows each side's true one. So the board, the
//! moves and the repetitions give nothing away, and hiding the secret means wiping one byte.

use super::Code;
use crate::game::Action;
use crate::random::Random;
use crate::tabletop::Wanted;
use crate::tabletop::cells::{Cell, CellSet, NOWHERE};
use crate::tabletop::position::{Move, Outcome, Phase, Position, Side, Sort};
use crate::tabletop::rules::Rules;

#[derive(Debug)]
pub struct Decoy;

/// In place of the true general's cell: it is chosen, but this copy of the game is not told which.
const HIDDEN: Cell = NOWHERE;
const UNCHOSEN: Cell = NOWHERE - 1;

/// The place in `note` of the side that moves once both have chosen.
const THEN: usize = 0;

/// Wipes which of its two pieces `side` has chosen.
pub fn hide(rules: &Rules, position: &mut Position, side: Side) {
    let secret = rules.royals(position, side).count_ones() == 2;
    if secret && position.aside[side.index()] != UNCHOSEN {
        position.aside[side.index()] = HIDDEN;
    }
}

/// Chooses at random in place of each choice that is hidden.
pub fn imagine(rules: &Rules, position: &mut Position, random: &mut Random) {
    for side in Side::BOTH {
        if position.aside[side.index()] == HIDDEN {
            let cell = rules.royals(position, side).cells().nth(random.below(2));
            position.aside[side.index()] = cell.expect("only one of two is hidden");
        }
    }
}

/// What `viewer` is told of `mv`, where its name would say too much or too little: `true:?` for
/// the opponent's choice, and `true` or `double` after a move that captures one of the two.
pub fn observation(rules: &Rules, before: &Position, mv: Move, viewer: Side) -> Option<String> {
    let victim = !before.mover;
    if mv.sort == Sort::Choose {
        return (viewer == victim).then(|| "true:?".into());
    }
    let face = if before.aside[victim.index()] == mv.to { "true" } else { "double" };
    rules.royals(before, victim).has(mv.to).then(|| format!("{} {face}", rules.move_name(mv)))
}

/// Takes what an [`observation`] reveals. Gives the action to play, and the side whose secret is
/// to be hidden again after it.
pub fn hear(rules: &Rules, position: &mut Position, text: &str) -> Option<(Action, Option<Side>)> {
    let (side, (name, face)) = (position.mover, text.split_once(' ').unwrap_or((text, "")));
    if text == "true:?" {
        let any = Move::on(Sort::Choose, rules.royals(position, side).lowest(), 0);
        return Some((rules.action(any), Some(side)));
    }
    let mv = rules.parse_move(name, 1)?;
    let (unmasks, secret) =
        (rules.royals(position, !side).has(mv.to), &mut position.aside[(!side).index()]);
    match face {
        "" if !unmasks || *secret != HIDDEN => {}
        "true" if unmasks && [HIDDEN, mv.to].contains(secret) => *secret = mv.to,
        "double" if unmasks && *secret != mv.to => {}
        _ => return None,
    }
    Some((rules.action(mv), None))
}

/// Gives the turn to a side that has yet to choose, or else to `then`.
fn ask_for_choices(position: &mut Position, then: Side) {
    let chooser = Side::BOTH.into_iter().find(|side| position.aside[side.index()] == UNCHOSEN);
    (position.phase, position.mover, position.note[THEN]) = match chooser {
        Some(chooser) => (Phase::Choose, chooser, then as u8),
        None => (Phase::Move, then, 0),
    };
}

/// Every way to return a lost piece of the mover's to an empty starting point of its kind.
fn rescues(rules: &Rules, position: &Position) -> impl Iterator<Item = Move> {
    let side = position.mover;
    rules.all_kinds().flat_map(move |kind| {
        let homes = rules.start.pieces(side, kind) & !rules.royals(&rules.start, side);
        let lost = position.pieces(side, kind).count_ones() < homes.count_ones();
        let free = if lost { homes & rules.empty(position) } else { 0 };
        free.cells().map(move |to| Move::on(Sort::Drop, to, kind))
    })
}

impl Code for Decoy {
    fn fit(&self, rules: &mut Rules) -> Result<(), String> {
        let pairs =
            Side::BOTH.iter().all(|&side| rules.royals(&rules.start, side).count_ones() == 2);
        if !pairs || rules.royal.is_some_and(|royal| royal.check) {
            return Err("needs two royal pieces a side, and no check".into());
        }
        if rules.tables.has_odd_landings || rules.flip.is_some() || rules.takes_on_lines() {
            return Err("cannot have swaps, taking jumps, flips, flanks or runs".into());
        }
        if rules.placing.is_some() || rules.piles != 0 {
            return Err("cannot have hands or piles".into());
        }
        rules.start.aside = [UNCHOSEN; 2];
        ask_for_choices(&mut rules.start, Side::First);
        Ok(())
    }

    fn moves(&self, rules: &Rules, position: &Position, wanted: Wanted, list: &mut Vec<Move>) {
        match position.phase {
            Phase::Choose => {
                let royals = rules.royals(position, position.mover);
                list.extend(royals.cells().map(|cell| Move::on(Sort::Choose, cell, 0)));
            }
            Phase::Rescue => list.extend(rescues(rules, position).chain([Move::PASS])),
            _ => rules.defined_moves(position, wanted, list),
        }
    }

    fn play(&self, rules: &Rules, position: &mut Position, mv: Move) {
        let side = position.mover;
        if mv.sort == Sort::Choose {
            position.aside[side.index()] = mv.to;
            return ask_for_choices(position, Side::BOTH[usize::from(position.note[THEN])]);
        }
        let unmasks = rules.royals(position, !side).has(mv.to);
        if mv.sort == Sort::Plain && position.aside[side.index()] == mv.from {
            position.aside[side.index()] = mv.to;
        }
        position.phase = Phase::Move;
        rules.play_defined(position, mv);
        // Where the secret is hidden, the piece taken counts as the double.
        if unmasks && position.aside[(!side).index()] == mv.to {
            position.outcome = Some(Outcome::Win(side));
        } else if unmasks {
            position.aside[(!side).index()] = rules.royals(position, !side).lowest();
            position.mover = side;
            if rescues(rules, position).next().is_some() {
                position.phase = Phase::Rescue;
            } else {
                position.mover = !side;
            }
        }
    }

    fn write_state(&self, rules: &Rules, position: &Position) -> [Option<String>; 2] {
        let generals = position.aside.map(|cell| match cell {
            HIDDEN => "?".to_owned(),
            UNCHOSEN => "-".to_owned(),
            cell => rules.grid.name(cell),
        });
        let chosen = position.aside != [UNCHOSEN; 2];
        [chosen.then(|| generals.join(",")), (position.phase == Phase::Rescue).then(|| "@".into())]
    }

    fn read_state(
        &self,
        rules: &Rules,
        position: &mut Position,
        [generals, rescue]: [Option<&str>; 2],
    ) -> Result<(), String> {
        let bad = "the third field names the two true generals, as in e1,f10";
        let (first, second) = generals.unwrap_or("-,-").split_once(',').ok_or(bad)?;
        for (side, name) in Side::BOTH.into_iter().zip([first, second]) {
            let royals = rules.royals(position, side);
            position.aside[side.index()] = match name {
                "-" if royals.count_ones() == 1 => royals.lowest(),
                "-" => UNCHOSEN,
                name => rules.grid.parse(name).filter(|&cell| royals.has(cell)).ok_or(bad)?,
            };
        }
        // The first player has chosen, so the side given is the chooser and not the next to move.
        let half_chosen = first != "-" && position.aside[1] == UNCHOSEN;
        ask_for_choices(position, if half_chosen { Side::First } else { position.mover });
        match (rescue, position.phase) {
            (None, _) => {}
            (Some("@"), Phase::Move) => position.phase = Phase::Rescue,
            _ => return Err("the fourth field must be `@`, while a rescue is due, or `-`".into()),
        }
        Ok(())
    }

    fn has_secrets(&self) -> bool {
        true
    }
}
