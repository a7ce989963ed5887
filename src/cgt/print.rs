//! Games as text, in CGSuite's notation.

use super::games::Tail;
use super::{Game, Games, Rational, Side};
use std::cmp::{Ordering, Reverse};
use std::fmt::{self, Display, Formatter};

impl Games {
    /// The canonical form as CGSuite abbreviates it: `3*`, `^^`, `+-2`, `Tiny(1)`, `{4||0|-6}`.
    /// With `{:#}` it is spelt out in nested braces, using only numbers, nimbers, `^` and `v`.
    /// [`parse`](Self::parse) reads both. The text of a sum can be exponentially long.
    pub fn display(&self, game: Game) -> impl Display + '_ {
        Shown { games: self, game }
    }
}

#[derive(Clone, Copy)]
struct Shown<'a> {
    games: &'a Games,
    game: Game,
}

/// The forms that have a name.
enum Name<'a> {
    Simple(Rational, Tail),
    /// A number plus tiny (for Left) or miny of a positive number.
    Tiny(Rational, Side, Rational),
    /// Plus or minus a number, or one of several games.
    Switch(Vec<Shown<'a>>),
}

impl<'a> Shown<'a> {
    /// The options, best first, in an order that depends on values alone.
    fn options(self, side: Side) -> Vec<Self> {
        let stored = self.games.stored(self.game, side);
        let mut options: Vec<_> = stored.iter().map(|&game| Self { game, ..self }).collect();
        options.sort_by(|a, b| a.precedence(*b, side, side));
        options
    }

    /// A total order on the forms, as `ours` sees this one and `theirs` sees the other. So with
    /// different sides, equal means that they are each other's negatives.
    fn precedence(self, other: Self, ours: Side, theirs: Side) -> Ordering {
        if ours == theirs && self.game == other.game {
            return Ordering::Equal;
        }
        let key = |shown: Self, side: Side| {
            let node = shown.games.node(shown.game);
            let facts =
                |by: Side| (side.view(node.stops[by as usize]), node.options[by as usize].len());
            (node.depth, Reverse(facts(!side)), Reverse(facts(side)))
        };
        key(self, ours).cmp(&key(other, theirs)).then_with(|| {
            let pairs = [(ours, theirs), (!ours, !theirs)].into_iter().flat_map(|(a, b)| {
                let options = self.options(a).into_iter().zip(other.options(b));
                options.map(move |(x, y)| x.precedence(y, a, b))
            });
            pairs.into_iter().find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        })
    }

    fn name(self) -> Option<Name<'a>> {
        let node = self.games.node(self.game);
        if let Some(tail) = node.tail {
            return Some(Name::Simple(node.stops[0], tail));
        }
        let only = |game, side: Side| match self.games.node(game).options[side as usize][..] {
            [only] => Some(only),
            _ => None,
        };
        let tiny = Side::BOTH.into_iter().find_map(|side| {
            let (base, threat) = (only(self.game, side)?, only(self.game, !side)?);
            let (value, lost) = (self.games.as_number(base)?, only(threat, !side)?);
            let size = side.view(value.minus(self.games.as_number(lost)?).ok()?);
            (only(threat, side)? == base).then_some(Name::Tiny(value, side, size))
        });
        // Checking deep games for symmetry would cost as much as printing them.
        let symmetric =
            || node.depth <= 4 && self.precedence(self, Side::Left, Side::Right).is_eq();
        tiny.or_else(|| symmetric().then(|| Name::Switch(self.options(Side::Left))))
    }

    /// How many bars part the sides when the lone options go without braces, up to `most`.
    fn bars(self, most: usize) -> Option<usize> {
        let inner = |side| match self.lone(side) {
            Some(option) => option.bars(most.checked_sub(1)?),
            None => Some(0),
        };
        Some(1 + inner(Side::Left)?.max(inner(Side::Right)?)).filter(|&bars| bars <= most)
    }

    /// The only option of `side`, if it has no name.
    fn lone(self, side: Side) -> Option<Self> {
        let &[game] = &self.games.node(self.game).options[side as usize][..] else { return None };
        Some(Self { game, ..self }).filter(|option| option.name().is_none())
    }

    fn write_sides(self, out: &mut Formatter) -> fmt::Result {
        let bars = self.bars(3).filter(|_| !out.alternate());
        for side in Side::BOTH {
            match bars.and(self.lone(side)) {
                Some(option) => option.write_sides(out)?,
                None => write_list(&self.options(side), out)?,
            }
            if side == Side::Left {
                out.write_str(&"|".repeat(bars.unwrap_or(1)))?;
            }
        }
        Ok(())
    }
}

fn write_list(games: &[Shown], out: &mut Formatter) -> fmt::Result {
    for (index, game) in games.iter().enumerate() {
        out.write_str(if index > 0 { "," } else { "" })?;
        game.fmt(out)?;
    }
    Ok(())
}

fn write_simple(number: Rational, Tail { ups, stars }: Tail, out: &mut Formatter) -> fmt::Result {
    if number != Rational::ZERO || (ups, stars) == (0, 0) {
        write!(out, "{number}")?;
    }
    let arrow = if ups > 0 { "^" } else { "v" };
    match ups.unsigned_abs() {
        count @ 0..=2 => out.write_str(&arrow.repeat(count as usize))?,
        count => write!(out, "{arrow}{count}")?,
    }
    match stars {
        0 => Ok(()),
        1 => out.write_str("*"),
        _ => write!(out, "*{stars}"),
    }
}

impl Display for Shown<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let is_basic = |name: &Name| match *name {
            Name::Simple(_, Tail { ups: 0, stars: 0 }) => true,
            Name::Simple(Rational::ZERO, tail) => {
                tail.ups == 0 || tail.ups.abs() == 1 && tail.stars == 0
            }
            _ => false,
        };
        match self.name().filter(|name| !out.alternate() || is_basic(name)) {
            Some(Name::Simple(number, tail)) => write_simple(number, tail, out),
            Some(Name::Tiny(number, side, size)) => {
                if number != Rational::ZERO {
                    write!(out, "{number}+")?;
                }
                write!(out, "{}({size})", ["Tiny", "Miny"][side as usize])
            }
            Some(Name::Switch(options)) => match options[..] {
                [only] if self.games.node(only.game).depth == 0 => write!(out, "+-{only}"),
                _ => {
                    out.write_str("+-(")?;
                    write_list(&options, out)?;
                    out.write_str(")")
                }
            },
            None => {
                out.write_str("{")?;
                self.write_sides(out)?;
                out.write_str("}")
            }
        }
    }
}
