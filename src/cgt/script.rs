//! Statements about games: names, and comparisons.

use super::Names;
use super::parse::Parser;
use super::{Game, Games, Result};
use std::cmp::Ordering;

/// What the last statement of a script comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The value of an expression, or of a name that was given one.
    Value(Game),
    /// Whether a comparison holds, and how its sides stand; none if they are confused.
    Comparison(bool, Option<Ordering>),
}

/// Each sign of comparison, and the orders under which it holds. A sign comes before its own start.
const SIGNS: [(&str, &[Option<Ordering>]); 8] = [
    ("==", &[Some(Ordering::Equal)]),
    ("!=", &[Some(Ordering::Less), Some(Ordering::Greater), None]),
    ("<=", &[Some(Ordering::Less), Some(Ordering::Equal)]),
    (">=", &[Some(Ordering::Greater), Some(Ordering::Equal)]),
    ("<>", &[None]),
    ("<", &[Some(Ordering::Less)]),
    (">", &[Some(Ordering::Greater)]),
    ("=", &[Some(Ordering::Equal)]),
];

impl Games {
    /// Runs statements parted by `;` or by line breaks; none if there are only `//` comments.
    ///
    /// A statement is an [expression](Self::parse), `name := expression`, or two expressions with
    /// `==`, `!=`, `<`, `<=`, `>`, `>=` or `<>` (confused) between them.
    ///
    /// ```
    /// use yose::cgt::{Answer, Games, Names};
    ///
    /// let answer = Games::new().run("g := ^[2]; 2 * g > *", &mut Names::new())?;
    /// assert!(matches!(answer, Some(Answer::Comparison(true, _))));
    /// # Ok::<(), yose::cgt::Error>(())
    /// ```
    pub fn run(&mut self, script: &str, names: &mut Names) -> Result<Option<Answer>> {
        let (mut parser, mut answer) = (Parser::new(self, script, names)?, None);
        loop {
            while parser.take(";") {}
            if parser.peek().is_none() {
                return Ok(answer);
            }
            answer = Some(parser.statement()?);
            if !(parser.peek().is_none() || parser.starts_a_line() || parser.take(";")) {
                return parser.expected("the end");
            }
        }
    }
}

impl Parser<'_> {
    fn statement(&mut self) -> Result<Answer> {
        let name = self.assigned_name()?;
        let game = self.expression()?;
        if let Some(name) = name {
            self.names.insert(name, game);
        } else if let Some((_, orders)) = SIGNS.into_iter().find(|sign| self.take(sign.0)) {
            let other = self.expression()?;
            let order = self.games.compare(game, other)?;
            return Ok(Answer::Comparison(orders.contains(&order), order));
        }
        Ok(Answer::Value(game))
    }
}
