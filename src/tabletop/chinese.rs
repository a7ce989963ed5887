//! Xiangqi's own notations: Chinese (炮二平五) and its spelling in letters, WXF (C2=5).
//!
//! Both name a piece by its file, counted from the mover's right, or by its order on a file that
//! holds several. Then come forward, back or sideways, and the new file; or, for a move along a
//! file, the distance.

use super::cells::{Cell, CellSet};
use super::position::{Kind, Move, Piece, Position, Side};
use super::rules::Rules;

const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// Other names in common use, beside a definition's own letters and characters.
const NAMES: &[(char, &str)] = &[
    ('K', "帅帥将將Gg"),
    ('A', "仕士"),
    ('B', "相象Ee"),
    ('N', "马馬傌Hh"),
    ('R', "车車俥"),
    ('C', "炮砲包"),
    ('P', "兵卒Ss"),
];

/// Which of several like pieces on a file.
#[derive(Clone, Copy)]
enum Order {
    /// Counted from the front, from 1.
    Nth(usize),
    Middle,
    Rear,
}

fn number(mark: char) -> Option<u8> {
    let digit = mark.to_digit(10).and_then(|digit| (digit as usize).checked_sub(1));
    let place = |list: [char; 9]| list.iter().position(|&known| known == mark);
    Some(1 + digit.or(place(NUMERALS)).or(place(WIDE_DIGITS))? as u8)
}

fn order(mark: char) -> Option<Order> {
    match mark {
        '前' | '+' | '＋' => Some(Order::Nth(1)),
        '中' | '=' | '.' => Some(Order::Middle),
        '后' | '後' | '-' | '－' => Some(Order::Rear),
        _ => None,
    }
}

/// 1 for forward, 0 for sideways and -1 for back.
fn way(mark: char) -> Option<i32> {
    match mark {
        '进' | '進' | '+' | '＋' => Some(1),
        '平' | '=' | '＝' | '.' => Some(0),
        '退' | '-' | '－' => Some(-1),
        _ => None,
    }
}

impl Rules {
    fn named_kind(&self, mark: char) -> Option<Kind> {
        let drawn =
            |&kind: &Kind| self.about(kind).glyphs.is_some_and(|glyphs| glyphs.contains(&mark));
        let other = || self.kind_of(NAMES.iter().find(|names| names.1.contains(mark))?.0);
        self.kind_of(mark).or_else(|| self.all_kinds().find(drawn)).or_else(other)
    }

    fn file_number(&self, side: Side, cell: Cell) -> u8 {
        let file = self.grid.file(cell);
        if side == Side::First { self.grid.width - file } else { file + 1 }
    }

    /// The pieces like the one on `cell` that share its file, the front one first.
    fn tandem(&self, position: &Position, cell: Cell) -> Vec<Cell> {
        let piece = position.piece(cell);
        let alike = position.pieces(piece.side(), piece.kind()).cells();
        let mut tandem: Vec<_> =
            alike.filter(|&other| self.grid.file(other) == self.grid.file(cell)).collect();
        if piece.side() == Side::First {
            tandem.reverse();
        }
        tandem
    }

    /// The way that a move goes, and the number that follows it.
    fn course(&self, side: Side, mv: Move) -> (i32, u8) {
        let (files, ranks) = self.grid.offset(mv.from, mv.to);
        let number =
            if files == 0 { ranks.unsigned_abs() as u8 } else { self.file_number(side, mv.to) };
        (ranks.signum() * side.sign(), number)
    }

    /// The legal moves that `text` could mean, if it is in one of the two notations.
    pub(super) fn chinese_moves(&self, position: &Position, text: &str) -> Option<Vec<Move>> {
        let marks: Vec<_> = text.chars().filter(|mark| !mark.is_whitespace()).take(6).collect();
        let (who, [way_mark, number_mark]) =
            marks.split_last_chunk().filter(|_| self.xiangqi_notation)?;
        let course = (way(*way_mark)?, number(*number_mark)?);
        let kind = |mark| self.named_kind(mark);
        let nth = |mark| order(mark).or(number(mark).map(|nth| Order::Nth(nth.into())));
        let (kind, file, order) = match *who {
            [first, second] => match (kind(first), kind(second)) {
                (Some(kind), _) if order(second).is_some() => (kind, None, order(second)),
                (Some(kind), _) => (kind, Some(number(second)?), None),
                (None, Some(kind)) => (kind, None, Some(nth(first)?)),
                // Only soldiers stand in tandem on two files, and then go unnamed.
                (None, None) => (self.kind_of('P')?, Some(number(second)?), Some(nth(first)?)),
            },
            [first, piece, file] => (kind(piece)?, Some(number(file)?), Some(nth(first)?)),
            _ => return None,
        };
        let side = position.mover;
        let is_in_order = |from, order| {
            let tandem = self.tandem(position, from);
            let place = match order {
                Order::Nth(nth) => nth - 1,
                Order::Middle if tandem.len() % 2 == 1 => tandem.len() / 2,
                Order::Middle => return false,
                Order::Rear => tandem.len() - 1,
            };
            tandem.len() > 1 && tandem.get(place) == Some(&from)
        };
        let mut moves = self.all_moves(position);
        moves.retain(|mv| {
            position.at(mv.from) == Some(Piece::new(side, kind))
                && self.course(side, *mv) == course
                && file.is_none_or(|file| file == self.file_number(side, mv.from))
                && order.is_none_or(|order| is_in_order(mv.from, order))
        });
        Some(moves)
    }

    /// A legal move in Chinese notation, if that names it beyond doubt.
    pub(super) fn chinese_name(&self, position: &Position, mv: Move) -> Option<String> {
        let (piece, side) = (position.at(mv.from)?, position.mover);
        let glyph = self.about(piece.kind()).glyphs?[side.index()];
        let numerals = if side == Side::First { NUMERALS } else { WIDE_DIGITS };
        let numeral = |number: u8| numerals.get(usize::from(number) - 1);
        let (way, number) = self.course(side, mv);
        let course = format!("{}{}", ['退', '平', '进'][(way + 1) as usize], numeral(number)?);
        let (file, tandem) =
            (numeral(self.file_number(side, mv.from))?, self.tandem(position, mv.from));
        let order = match tandem.iter().position(|&cell| cell == mv.from)? {
            0 => '前',
            place if place + 1 == tandem.len() => '后',
            _ if tandem.len() == 3 => '中',
            place => *NUMERALS.get(place)?,
        };
        let mut names =
            [format!("{order}{glyph}"), format!("{glyph}{file}"), format!("{order}{file}")];
        // Advisors and elephants in tandem are told apart by the way that they go.
        if "AB".contains(self.about(piece.kind()).letter) {
            names.swap(0, 1);
        }
        let means_it =
            |name: &String| self.chinese_moves(position, name).is_some_and(|moves| moves == [mv]);
        names.into_iter().map(|who| who + &course).find(means_it)
    }

    /// The same in WXF, which spells it mark by mark, but puts the piece before its order.
    pub(super) fn wxf_name(&self, position: &Position, mv: Move) -> Option<String> {
        let letter = match self.about(position.at(mv.from)?.kind()).letter {
            'B' => 'E',
            'N' => 'H',
            letter => letter,
        };
        let spell = |mark| match mark {
            '前' | '进' => '+',
            '中' | '平' => '.',
            '后' | '退' => '-',
            _ => number(mark).map_or(letter, |number| char::from(b'0' + number)),
        };
        let mut marks: Vec<_> = self.chinese_name(position, mv)?.chars().map(spell).collect();
        if marks[1] == letter && !marks[0].is_ascii_digit() {
            marks.swap(0, 1);
        }
        // A name that starts with a dot or a digit would be taken for a move's number.
        let name = String::from_iter(&marks);
        let is_plain = marks[0] != '.' && (marks[1] == letter || !marks[0].is_ascii_digit());
        (is_plain && self.chinese_moves(position, &name)? == [mv]).then_some(name)
    }
}
