//! Positions as FEN: `BOARD[HANDS] SIDE STATE STATE QUIET MOVE`, all but the board optional.

use super::cells::{Cell, CellSet, Cells, NOWHERE, only};
use super::position::{MAX_HEAP, Outcome, Piece, Position, Side, Sort};
use super::rules::Rules;
use crate::text::excerpt;

impl Rules {
    pub(super) fn fen(&self, position: &Position, move_number: usize) -> String {
        let rows: Vec<_> =
            (0..self.grid.height).rev().map(|rank| self.fen_row(position, rank)).collect();
        let mut board = rows.join("/");
        if self.placing.is_some() {
            let pieces = Side::BOTH
                .iter()
                .flat_map(|&side| self.all_kinds().map(move |kind| Piece::new(side, kind)));
            let held =
                |piece| std::iter::repeat_n(self.letter(piece), position.in_hand(piece).into());
            board = format!("{board}[{}]", pieces.flat_map(held).collect::<String>());
        }
        let [third, fourth] =
            self.code.map_or([None, None], |code| code.write_state(self, position));
        let frozen = (position.frozen != NOWHERE).then(|| self.grid.name(position.frozen));
        let [third, fourth] = [third, fourth.or(frozen)].map(|field| field.unwrap_or("-".into()));
        let side = if position.mover == Side::First { 'w' } else { 'b' };
        format!("{board} {side} {third} {fourth} {} {move_number}", position.quiet)
    }

    fn fen_row(&self, position: &Position, rank: u8) -> String {
        let cells: Vec<_> = (0..self.grid.width).map(|file| self.grid.at(file, rank)).collect();
        let is_blank = |cell| !(position.occupied() | self.pits).has(cell);
        let run = |run: &[Cell]| match (position.at(run[0]), self.height(position, run[0])) {
            (Some(piece), 1) => self.letter(piece).to_string(),
            (Some(piece), height) => format!("({height}{})", self.letter(piece)),
            (None, _) if self.pits.has(run[0]) => "*".into(),
            (None, _) => run.len().to_string(),
        };
        cells.chunk_by(|&one, &next| is_blank(one) && is_blank(next)).map(run).collect()
    }

    /// Reads a position and its move number. `mover` stands in for FEN's side, or must agree with it.
    pub(super) fn parse_fen(
        &self,
        text: &str,
        mover: Option<Side>,
    ) -> Result<(Position, usize), String> {
        let mut fields = text.trim().trim_matches(['"', '\'']).split_whitespace().peekable();
        let board = fields.next().ok_or("the position is empty")?;
        let (board, hands) = board.split_once('[').unwrap_or((board, "]"));
        let mut position = self.parse_board(board)?;
        self.parse_hands(hands, &mut position)?;
        let stated = match fields.next() {
            None => None,
            Some("w" | "W" | "r" | "R") => Some(Side::First),
            Some("b" | "B") => Some(Side::Second),
            Some(other) => {
                return Err(format!("the side to move is w or b, not {:?}", excerpt(other)));
            }
        };
        if stated.zip(mover).is_some_and(|(stated, mover)| stated != mover) {
            return Err(
                "the colour contradicts the FEN's side: B, the first player, is FEN's w".into()
            );
        }
        position.mover = stated.or(mover).unwrap_or(Side::First);
        self.check_position(&position)?;
        let side = position.mover;
        if self.has_won(&position, !side, 0) {
            position.outcome = Some(Outcome::Win(!side));
        } else if self.is_spent(&position, !side) {
            position.outcome = Some(Outcome::Win(side));
        }
        // Xiangqi programs often go straight on to the counts. Only a walk's state is a number.
        let is_state =
            |field: &&str| self.tagged == Some(Sort::Walk) || field.parse::<u16>().is_err();
        let mut state = [(); 2].map(|()| fields.next_if(is_state).filter(|&field| field != "-"));
        if let Some(name) = state[1].take_if(|_| self.tables.has_odd_landings) {
            let frozen =
                self.grid.parse(name).filter(|&cell| position.side(position.mover).has(cell));
            position.frozen =
                frozen.ok_or("the fourth field must name the mover's frozen piece")?;
        }
        match self.code {
            Some(code) => code.read_state(self, &mut position, state)?,
            None if state == [None; 2] => {}
            None => return Err("the third and fourth fields of this game's FEN are `-`".into()),
        }
        let mut number = |default: u16| match fields.next() {
            None | Some("-") => Ok(default),
            Some(field) => {
                field.parse().map_err(|_| format!("{:?} is not a count of moves", excerpt(field)))
            }
        };
        position.quiet = number(0)?;
        if self.is_overdue(&position) {
            position.outcome.get_or_insert(Outcome::Win(Side::Second));
        }
        let move_number = number(1)?.max(1).into();
        match fields.next() {
            Some(extra) => Err(format!("{:?} follows the last field of the FEN", excerpt(extra))),
            None => Ok((position, move_number)),
        }
    }

    fn parse_board(&self, text: &str) -> Result<Position, String> {
        let (rows, height) = (text.split('/'), self.grid.height);
        if rows.clone().count() != usize::from(height) {
            return Err(format!("the position has {} rows, and the board {height}", rows.count()));
        }
        let mut position = Position::EMPTY;
        for (rank, row) in (0..height).rev().zip(rows) {
            let read = self.parse_row(row, rank, &mut position);
            read.map_err(|cause| format!("rank {}: {cause}", rank + 1))?;
        }
        Ok(position)
    }

    fn parse_row(&self, mut row: &str, rank: u8, position: &mut Position) -> Result<(), String> {
        let (width, mut file) = (usize::from(self.grid.width), 0usize);
        let number = |row: &mut &str| {
            let (digits, rest) = row.split_at(row.bytes().take_while(u8::is_ascii_digit).count());
            *row = rest;
            (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
        };
        while let Some(mut mark) = row.chars().next() {
            if let Some(blanks) = number(&mut row) {
                file = file.saturating_add(blanks);
                continue;
            }
            row = &row[mark.len_utf8()..];
            let mut height = 1;
            if mark == '(' {
                let pile = number(&mut row).filter(|height| (1..=MAX_HEAP.into()).contains(height));
                let pile = pile.zip(row.split_once(')'));
                let pile = pile.and_then(|(height, (letter, rest))| {
                    Some((height, letter.parse().ok()?, rest))
                });
                (height, mark, row) = pile.ok_or("a pile is written like (6s)")?;
            }
            if file < width && !".-*".contains(mark) {
                let cell = self.grid.at(file as u8, rank);
                let piece = self.fen_piece(mark)?;
                if !self.points.has(cell) {
                    return Err(format!("no piece can stand on {}", self.grid.name(cell)));
                }
                position.put(cell, piece);
                if height > 1 {
                    let none = || format!("{} cannot hold a pile", self.grid.name(cell));
                    position.buried[self.pile(cell).ok_or_else(none)?] = height as u8 - 1;
                }
            }
            file = file.saturating_add(1);
        }
        match file {
            _ if file == width => Ok(()),
            _ if file < width => Err(format!("it has {file} points, and the board {width}")),
            _ => Err(format!("it has more than the board's {width} points")),
        }
    }

    fn fen_piece(&self, letter: char) -> Result<Piece, String> {
        // Xiangqi's horse and elephant have two letters each in common use.
        let other =
            "HhEe".find(letter).map(|at| char::from(b"NnBb"[at])).filter(|_| self.royal.is_some());
        self.piece_of(letter).or_else(|| self.piece_of(other?)).ok_or_else(|| {
            let letters: String = self.kinds.iter().map(|kind| kind.letter).collect();
            format!(
                "{letter:?} is no piece: they are {letters}, in lower case for the second player"
            )
        })
    }

    fn parse_hands(&self, text: &str, position: &mut Position) -> Result<(), String> {
        let letters = text.strip_suffix(']').ok_or("the pieces in hand have no closing `]`")?;
        for letter in letters.chars().filter(|&letter| letter != '-') {
            let piece = self.fen_piece(letter)?;
            if position.in_hand(piece) == self.start.in_hand(piece) {
                return Err(format!("more {letter} are in hand than the game starts with"));
            }
            position.set_hand(piece, position.in_hand(piece) + 1);
        }
        Ok(())
    }

    /// Refuses a position whose royal pieces no play could have left as they are.
    pub(super) fn check_position(&self, position: &Position) -> Result<(), String> {
        let Some(royal) = self.royal else { return Ok(()) };
        let name = &self.about(royal.kind).name;
        for (side, player) in Side::BOTH.into_iter().zip(["first", "second"]) {
            let piece = Piece::new(side, royal.kind);
            let (royals, most) =
                (self.royals(position, side), self.stock(&self.start, side, royal.kind));
            if royals == 0 || royals.count_ones() > most {
                let how = if royals == 0 { "no" } else { "an extra" };
                return Err(format!("the {player} player has {how} {name}"));
            }
            let by_itself = !self.tables.has_odd_landings && self.placing.is_none();
            let strays = royals & !self.range(piece);
            if by_itself && strays != 0 && self.marked == 0 {
                return Err(format!(
                    "the {player} player's {name} cannot reach {}",
                    self.grid.name(strays.lowest())
                ));
            }
        }
        if self.in_check(position, !position.mover) {
            return Err(format!("the side that is not to move has its {name} in check"));
        }
        // Without check, a lost roll can leave them facing.
        if royal.check && royal.no_facing && self.facing(position) {
            return Err(format!("the {name}s face each other"));
        }
        Ok(())
    }

    /// Every cell that a piece can get to by its own moves, from where it starts.
    pub(super) fn range(&self, piece: Piece) -> Cells {
        let mut range = self.start.pieces(piece.side(), piece.kind());
        let mut fresh = range;
        while fresh != 0 {
            let reach = self.tables.reach(piece, fresh.lowest());
            fresh = (fresh ^ only(fresh.lowest())) | (reach & !range);
            range |= reach;
        }
        range
    }
}
