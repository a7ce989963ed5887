//! Where handicap stones go, and how many a game has.

use super::Go;
use crate::board::{Colour, Point, Size};

/// The placement that GTP prescribes for `count` stones, if it has one on this board.
pub fn fixed_handicap(size: Size, count: usize) -> Option<Vec<Point>> {
    let (width, height) = (size.width(), size.height());
    let has_middle = |side: usize| side % 2 == 1 && side > 7;
    let most = if has_middle(width) && has_middle(height) { 9 } else { 4 };
    if width.min(height) < 7 || !(2..=most).contains(&count) {
        return None;
    }
    let lines = |side: usize| {
        let inset = if side >= 13 { 3 } else { 2 };
        [inset, side / 2, side - 1 - inset]
    };
    let (columns, rows) = (lines(width), lines(height));
    let stars = [(0, 0), (2, 2), (0, 2), (2, 0), (0, 1), (2, 1), (1, 0), (1, 2)];
    let centre = (count > 4 && count % 2 == 1).then_some((1, 1));
    let chosen = stars.into_iter().take(count - centre.iter().len()).chain(centre);
    Some(chosen.map(|(column, row)| Point::new(columns[column], rows[row])).collect())
}

/// A placement of any `count` from 2 to one less than the board holds: the fixed one as far as it
/// goes, then each stone as far from the others and from the edge as it can be.
pub fn free_handicap(size: Size, count: usize) -> Option<Vec<Point>> {
    if !(2..size.area()).contains(&count) {
        return None;
    }
    let fixed = (2..=count.min(9)).rev().find_map(|count| fixed_handicap(size, count));
    let mut stones = fixed.unwrap_or_default();
    let gap = |a: Point, b: Point| {
        a.column().abs_diff(b.column()).pow(2) + a.row().abs_diff(b.row()).pow(2)
    };
    let mut room: Vec<(Point, usize)> = size
        .points()
        .map(|point| {
            let edge = [1, 2, 10].get(size.line(point)).copied().unwrap_or(usize::MAX);
            (point, stones.iter().map(|&stone| gap(point, stone)).fold(edge, usize::min))
        })
        .collect();
    while stones.len() < count {
        let &(stone, _) = room.iter().max_by_key(|&&(point, room)| (room, size.line(point)))?;
        room.iter_mut().for_each(|(point, room)| *room = gap(*point, stone).min(*room));
        stones.push(stone);
    }
    Some(stones)
}

impl Go {
    /// The number of handicap stones, or 0 in an even game.
    ///
    /// Clients blur this both ways. Some send a handicap as a run of Black moves; others send a
    /// problem's Black stones as a handicap, and its White stones as a run of moves. Stones that
    /// are scattered, and a White who takes turns, are what mark a real handicap.
    pub fn handicap(&self) -> usize {
        let placed = self.placed_handicap();
        if placed != self.start().occupied() {
            return 0;
        }
        let moves = self.moves();
        let run = moves.iter().take_while(|turn| turn.colour == Colour::Black).count();
        let stones = placed | moves[..run].iter().filter_map(|turn| turn.point).collect();
        let is_scattered = !stones.neighbours().meets(stones)
            && stones.iter().all(|stone| self.size().line(stone) > 0);
        let white_takes_turns = moves.get(run + 1).is_none_or(|turn| turn.colour == Colour::Black);
        if is_scattered && white_takes_turns && stones.len() >= 2 {
            stones.len()
        } else if is_scattered || white_takes_turns {
            placed.len()
        } else {
            0
        }
    }
}
