//! Moves as text and as actions. Neither depends on the position.

use super::cells::{Cell, NOWHERE};
use super::position::{MAX_KINDS, Move, Sort};
use super::rules::Rules;
use crate::game::Action;

/// The actions are the pass, the two rolls, and then rows with one action for each target: a row
/// of removals, one of choices, one for each kind dropped, and one for each origin with each tag.
const FIRST_IN_ROWS: usize = 3;
const FIRST_DROP_ROW: usize = 2;
const FIRST_MOVE_ROW: usize = FIRST_DROP_ROW + MAX_KINDS;

impl Rules {
    /// Whether there are actions enough for moves with tags up to `tags`.
    pub(super) fn has_actions_for(&self, tags: u8) -> bool {
        let area = usize::from(self.grid.area());
        FIRST_IN_ROWS + (FIRST_MOVE_ROW + (1 + usize::from(tags)) * area) * area <= 1 << u16::BITS
    }

    #[inline]
    pub(crate) fn action(&self, mv: Move) -> Action {
        let area = usize::from(self.grid.area());
        let (from, extra) = (usize::from(mv.from), usize::from(mv.extra));
        let row = match mv.sort {
            Sort::Pass => return Action::PASS,
            Sort::Roll => return Action(1 + u16::from(mv.extra)),
            Sort::Remove => 0,
            Sort::Choose => 1,
            Sort::Drop => FIRST_DROP_ROW + extra,
            Sort::Promote | Sort::Walk => FIRST_MOVE_ROW + extra * area + from,
            Sort::Plain | Sort::Take | Sort::Swap | Sort::Castle => FIRST_MOVE_ROW + from,
        };
        Action((FIRST_IN_ROWS + row * area + usize::from(mv.to)) as u16)
    }

    /// A move that is written like the one that `action` stands for.
    pub(super) fn spelt(&self, action: Action) -> Move {
        let area = usize::from(self.grid.area());
        let Some(number) = usize::from(action.0).checked_sub(FIRST_IN_ROWS) else {
            let roll = |number: u16| Move::on(Sort::Roll, NOWHERE, number as u8);
            return action.0.checked_sub(1).map_or(Move::PASS, roll);
        };
        let to = (number % area) as Cell;
        match number / area {
            0 => Move::on(Sort::Remove, to, 0),
            1 => Move::on(Sort::Choose, to, 0),
            row @ ..FIRST_MOVE_ROW => Move::on(Sort::Drop, to, (row - FIRST_DROP_ROW) as u8),
            row => {
                let (from, extra) = ((row - FIRST_MOVE_ROW) % area, (row - FIRST_MOVE_ROW) / area);
                let sort = self.tagged.filter(|_| extra > 0).unwrap_or(Sort::Plain);
                Move { sort, from: from as Cell, to, extra: extra as u8 }
            }
        }
    }

    pub(super) fn move_name(&self, mv: Move) -> String {
        self.move_name_from(mv, 1)
    }

    /// The name of a move where the lowest rank is called `first_rank`.
    pub(super) fn move_name_from(&self, mv: Move, first_rank: u8) -> String {
        let name = |cell| self.grid.name_from(cell, first_rank);
        let letter = || self.kinds.get(usize::from(mv.extra)).map_or('?', |kind| kind.letter);
        match mv.sort {
            Sort::Pass => "pass".into(),
            Sort::Roll => if mv.extra == 0 { "even" } else { "odd" }.into(),
            Sort::Remove => format!("x{}", name(mv.to)),
            Sort::Choose => format!("true:{}", name(mv.to)),
            Sort::Drop if self.placed_kind == Some(mv.extra) => format!("@{}", name(mv.to)),
            Sort::Drop => format!("{}@{}", letter(), name(mv.to)),
            Sort::Promote => {
                format!("{}{}{}", name(mv.from), name(mv.to), letter().to_ascii_lowercase())
            }
            Sort::Walk => format!("{}{}/{}", name(mv.from), name(mv.to), mv.extra),
            Sort::Plain | Sort::Take | Sort::Swap | Sort::Castle => name(mv.from) + &name(mv.to),
        }
    }

    /// Reads what [`move_name_from`](Self::move_name_from) writes, in either case, and with an
    /// optional `-` or `x` between the points.
    pub(super) fn parse_move(&self, text: &str, first_rank: u8) -> Option<Move> {
        let text = text.to_ascii_lowercase();
        let start = |text| self.grid.parse_start(text, first_rank);
        let cell = |text| start(text).and_then(|(cell, rest)| rest.is_empty().then_some(cell));
        let kind = |letter: &str| self.kind_of(letter.parse().ok()?);
        if let Some(remainder) = ["even", "odd"].iter().position(|&name| name == text) {
            Some(Move::on(Sort::Roll, NOWHERE, remainder as u8))
        } else if text == "pass" {
            Some(Move::PASS)
        } else if let Some(to) = text.strip_prefix("true:") {
            Some(Move::on(Sort::Choose, cell(to)?, 0))
        } else if let Some((letter, to)) = text.split_once('@') {
            let kind = if letter.is_empty() { self.placed_kind } else { kind(letter) };
            Some(Move::on(Sort::Drop, cell(to)?, kind?))
        } else if let Some(to) = text.strip_prefix('x') {
            Some(Move::on(Sort::Remove, cell(to)?, 0))
        } else {
            let (from, rest) = start(&text)?;
            let (to, tag) = start(rest.strip_prefix(['-', 'x']).unwrap_or(rest))?;
            if tag.is_empty() {
                return Some(Move::plain(from, to));
            }
            let sort = self.tagged?;
            let extra = match sort {
                Sort::Walk => tag.strip_prefix('/')?.parse().ok().filter(|&steps| steps <= 9)?,
                _ => kind(tag.strip_prefix('=').unwrap_or(tag))?,
            };
            (extra > 0 && self.has_actions_for(extra)).then_some(Move { sort, from, to, extra })
        }
    }
}
