//! Western chess: castling, en passant, promotion, and pawn moves that restart the move limit.

use super::{Code, allow_tags};
use crate::tabletop::Wanted;
use crate::tabletop::cells::{Cell, CellSet, NOWHERE, only, set_of};
use crate::tabletop::position::{Kind, Move, Piece, Position, Side, Sort};
use crate::tabletop::rules::Rules;

#[derive(Debug)]
pub struct Chess;

/// The kinds, in the order in which the definition must list them first.
const LETTERS: &str = "KQRBN";
const KING: Kind = 0;
const ROOK: Kind = 2;
const PROMOTIONS: std::ops::RangeInclusive<Kind> = 1..=4;

/// The places in `note` of the castling rights, and of the cell that a pawn has just passed.
const RIGHTS: usize = 0;
const PASSED: usize = 1;

/// The rights in the order of their bits: FEN's letter, the side, and the way that the king goes.
const CASTLES: [(char, Side, i32); 4] = [
    ('K', Side::First, 1),
    ('Q', Side::First, -1),
    ('k', Side::Second, 1),
    ('q', Side::Second, -1),
];

fn pawn(rules: &Rules) -> Kind {
    rules.kind_of('P').expect("the definition was found to have pawns")
}

/// The starting cells of the king and rook of one castling, if the start has them.
fn castlers(rules: &Rules, side: Side, way: i32) -> Option<(Cell, Cell)> {
    let king = rules.start.pieces(side, KING).cells().next()?;
    let rooks = rules.start.pieces(side, ROOK);
    Some((king, rules.grid.walk(king, (way, 0)).skip(2).find(|&cell| rooks.has(cell))?))
}

/// The rights whose king and rook still stand where they started.
fn possible_rights(rules: &Rules, position: &Position) -> u8 {
    let stands = |&(_, side, way): &(char, Side, i32)| {
        castlers(rules, side, way).is_some_and(|(king, rook)| {
            position.pieces(side, KING).has(king) && position.pieces(side, ROOK).has(rook)
        })
    };
    CASTLES.iter().rev().fold(0, |rights, castle| rights << 1 | u8::from(stands(castle)))
}

/// The castling of the king one `way`, if nothing is in the way and no attack forbids it.
fn castling(rules: &Rules, position: &Position, way: i32) -> Option<Move> {
    let side = position.mover;
    let (from, rook) = castlers(rules, side, way)?;
    let path = || rules.grid.walk(from, (way, 0));
    let clear = set_of(path().take_while(|&cell| cell != rook)) & !rules.empty(position) == 0;
    let mv = Move { sort: Sort::Castle, from, to: path().nth(1)?, extra: 0 };
    let safe = |mv| !rules.in_check(&rules.after(position, mv), side);
    let halfway = Move::plain(from, path().next()?);
    (clear && !rules.in_check(position, side) && safe(halfway) && safe(mv)).then_some(mv)
}

/// The captures of a pawn that has just passed `passed`.
fn en_passant(rules: &Rules, position: &Position, passed: Cell) -> impl Iterator<Item = Move> {
    let (side, grid) = (position.mover, rules.grid);
    let runner = grid.shifted(passed, (0, -side.sign())).filter(|&runner| {
        position.pieces(!side, pawn(rules)).has(runner) && rules.empty(position).has(passed)
    });
    [1, -1].into_iter().filter_map(move |way| {
        let (extra, from) = (runner?, grid.shifted(runner?, (way, 0))?);
        let mv = Move { sort: Sort::Take, from, to: passed, extra };
        position.pieces(side, pawn(rules)).has(from).then_some(mv)
    })
}

/// Notes the cell that a pawn has passed, if that gives a move: only then is the position another.
fn note_passed(rules: &Rules, position: &mut Position, passed: Cell) {
    let open = en_passant(rules, position, passed).any(|mv| rules.is_safe(position, 0, mv));
    position.note[PASSED] = if open { passed } else { NOWHERE };
}

impl Code for Chess {
    fn fit(&self, rules: &mut Rules) -> Result<(), String> {
        let letters: String = rules.kinds.iter().map(|kind| kind.letter).collect();
        let royal = rules.royal.is_some_and(|royal| royal.kind == KING && royal.check);
        if !(letters.starts_with(LETTERS) && letters.contains('P') && royal) {
            return Err("needs K, Q, R, B and N as its first pieces, P, and `royal K check`".into());
        }
        // Every pawn move restarts the limit, so one that could be undone would allow endless games.
        let strays = |from: Cell| {
            let reach = rules.tables.reach(Piece::new(Side::First, pawn(rules)), from);
            reach.cells().any(|to| rules.grid.rank(to) <= rules.grid.rank(from))
        };
        if rules.points.cells().any(strays) || rules.tables.has_odd_landings || rules.flip.is_some()
        {
            return Err("needs pawns that only advance, and no swaps, taking jumps or flips".into());
        }
        rules.start.note = [possible_rights(rules, &rules.start), NOWHERE];
        allow_tags(rules, Sort::Promote, *PROMOTIONS.end())
    }

    fn moves(&self, rules: &Rules, position: &Position, wanted: Wanted, list: &mut Vec<Move>) {
        let (side, grid) = (position.mover, rules.grid);
        let pawns = position.pieces(side, pawn(rules));
        let last_rank = if side == Side::First { grid.height - 1 } else { 0 };
        let last_rank = (only(grid.width) - 1) << grid.at(0, last_rank);
        rules.defined_moves(position, wanted, list);
        if wanted == Wanted::Loud {
            for from in (pawns & rules.beside(last_rank)).cells() {
                let targets = rules.plain_targets(position, from, last_rank & !position.occupied());
                list.extend(targets.cells().map(|to| Move::plain(from, to)));
            }
        }
        for index in 0..list.len() {
            let mv = list[index];
            if mv.sort == Sort::Plain && pawns.has(mv.from) && last_rank.has(mv.to) {
                let mut all = PROMOTIONS.map(|extra| Move { sort: Sort::Promote, extra, ..mv });
                list[index] = all.next().expect("there is a queen");
                list.extend(all.filter(|_| wanted == Wanted::All));
            }
        }
        if position.note[PASSED] != NOWHERE {
            list.extend(en_passant(rules, position, position.note[PASSED]));
        }
        for (bit, &(_, owner, way)) in CASTLES.iter().enumerate() {
            if wanted == Wanted::All && owner == side && position.note[RIGHTS] >> bit & 1 == 1 {
                list.extend(castling(rules, position, way));
            }
        }
    }

    fn play(&self, rules: &Rules, position: &mut Position, mv: Move) {
        let side = position.mover;
        let by_pawn = position.pieces(side, pawn(rules)).has(mv.from);
        let halfway = mv.from.midpoint(mv.to);
        if mv.sort == Sort::Castle {
            let way = rules.grid.offset(mv.from, mv.to).0.signum();
            position.lift(castlers(rules, side, way).expect("a castling has its rook").1);
            position.put(halfway, Piece::new(side, ROOK));
        }
        rules.play_defined(position, mv);
        if position.note[RIGHTS] != 0
            && (rules.start.occupied() & (only(mv.from) | only(mv.to))) != 0
        {
            position.note[RIGHTS] &= possible_rights(rules, position);
        }
        position.note[PASSED] = NOWHERE;
        if by_pawn {
            position.quiet = 0;
            if rules.grid.offset(mv.from, mv.to) == (0, 2 * side.sign()) {
                note_passed(rules, position, halfway);
            }
        }
    }

    fn write_state(&self, rules: &Rules, position: &Position) -> [Option<String>; 2] {
        let [rights, passed] = position.note;
        let held = CASTLES.iter().enumerate().filter(|(bit, _)| rights >> bit & 1 == 1);
        let letters = (rights != 0).then(|| held.map(|(_, castle)| castle.0).collect());
        [letters, (passed != NOWHERE).then(|| rules.grid.name(passed))]
    }

    fn read_state(
        &self,
        rules: &Rules,
        position: &mut Position,
        [rights, passed]: [Option<&str>; 2],
    ) -> Result<(), String> {
        position.note = [0, NOWHERE];
        for letter in rights.unwrap_or_default().chars() {
            let bit = CASTLES.iter().position(|castle| castle.0 == letter);
            position.note[RIGHTS] |= 1 << bit.ok_or("castling rights are letters of KQkq")?;
        }
        position.note[RIGHTS] &= possible_rights(rules, position);
        if let Some(passed) = passed {
            let passed = rules.grid.parse(passed).ok_or("the en passant field is not a square")?;
            note_passed(rules, position, passed);
        }
        Ok(())
    }
}
