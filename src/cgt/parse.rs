//! Reads CGSuite's notation.

use super::{Error, Game, Games, Rational, Result};
use std::collections::HashMap;

/// The games of one table that have been given names.
pub type Names = HashMap<String, Game>;

impl Games {
    /// Reads an expression.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `3`, `-7/4`, `2.5` | numbers |
    /// | `*`, `*2`, `^`, `v`, `^^*`, `v3`, `1/2^*` | nimbers and ups, also after a number |
    /// | `{1,*\|{0\|-6}}`, `4\|\|0\|-6` | options; the longest run of bars parts the sides |
    /// | `^<2>`, `v[3]*`, `^.Pow(2)`, `^.PowTo(3)` | a power of up, and the sum of the powers up to it |
    /// | `+-3`, `1+-2`, `+-(1,{2\|0})`, `+-{1,1*}` | switches |
    /// | `Tiny(2)`, `Miny(2)`, `2.Tiny` | tinies |
    /// | `3 * a` | multiples |
    /// | `a.Cool(t)`, `a.Heat(t)`, `a.Overheat(s,t)`, `a.Freeze`, `a.Mean`, `a.Temperature` | operators |
    /// | `a + b`, `a - b`, `-a`, `(a)` | sums, differences and negatives |
    ///
    /// The signs `↑`, `↓`, `∗`, `±` and `−` are read too, as are full-width characters.
    pub fn parse(&mut self, text: &str) -> Result<Game> {
        let names = &mut Names::new();
        let mut parser = Parser::new(self, text, names)?;
        let games = parser.body(None)?;
        if parser.peek().is_some() {
            return parser.expected("the end");
        }
        parser.single(&games, 0)
    }
}

/// A list of games, and the run of bars after it.
struct Section {
    games: Vec<Game>,
    bars: usize,
    bars_at: usize,
}

pub(super) struct Parser<'a> {
    pub games: &'a mut Games,
    pub names: &'a mut Names,
    text: Vec<char>,
    at: usize,
    depth: usize,
}

fn fault<T>(at: usize, cause: impl Into<String>) -> Result<T> {
    Err(Error::Syntax { at: at + 1, cause: cause.into() })
}

impl<'a> Parser<'a> {
    pub fn new(games: &'a mut Games, text: &str, names: &'a mut Names) -> Result<Self> {
        let ascii = |letter| match letter {
            '↑' => '^',
            '↓' => 'v',
            '∗' => '*',
            '−' | '–' => '-',
            '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
            '\u{feff}' => ' ',
            _ => letter,
        };
        let text: Vec<char> = text.chars().take(Games::MAX_LENGTH + 1).map(ascii).collect();
        if text.len() > Games::MAX_LENGTH {
            return Err(Error::TooLong);
        }
        Ok(Self { games, names, text, at: 0, depth: 0 })
    }

    pub fn expression(&mut self) -> Result<Game> {
        let start = (self.peek(), self.at).1;
        let games = self.body(None)?;
        self.single(&games, start)
    }

    /// The name before a `:=`, if one comes next.
    pub fn assigned_name(&mut self) -> Result<Option<String>> {
        let start = (self.peek(), self.at).1;
        let name = self.run(is_in_name);
        if !self.take(":=") {
            self.at = start;
            return Ok(None);
        }
        if !is_name(&name) || ["tiny", "miny"].contains(&&*name.to_lowercase()) {
            return fault(start, "a name starts with a letter, and is not v, Tiny or Miny");
        }
        Ok(Some(name))
    }

    /// Whether only spaces stand before the next character on its line.
    pub fn starts_a_line(&self) -> bool {
        self.text[..self.at]
            .iter()
            .rev()
            .take_while(|letter| letter.is_whitespace())
            .any(|&it| it == '\n')
    }

    /// Lists parted by bars, up to and with the bracket `close`, or else as far as they go.
    fn body(&mut self, close: Option<char>) -> Result<Vec<Game>> {
        let mut sections = Vec::new();
        loop {
            let mut games = Vec::new();
            if !matches!(self.peek(), None | Some('|' | '}' | ')' | ';')) {
                games.push(self.sum()?);
                while self.take(",") {
                    games.push(self.sum()?);
                }
            }
            self.peek();
            let bars_at = self.at;
            let bars = self.run(|letter| letter == '|').len();
            sections.push(Section { games, bars, bars_at });
            if bars == 0 {
                break;
            }
        }
        if let Some(close) = close {
            if self.peek() != Some(close) {
                return self.expected(&format!("{close:?}"));
            }
            self.at += 1;
        }
        self.join(&sections)
    }

    fn join(&mut self, sections: &[Section]) -> Result<Vec<Game>> {
        let gaps = &sections[..sections.len() - 1];
        let Some(split) = (0..gaps.len()).rev().max_by_key(|&index| gaps[index].bars) else {
            return Ok(sections[0].games.clone());
        };
        if let Some(rival) = gaps[split + 1..].iter().find(|gap| gap.bars == gaps[split].bars) {
            return fault(rival.bars_at, "it is unclear which bar parts the sides; add braces");
        }
        let left = self.nested(|parser| parser.join(&sections[..=split]))?;
        let right = self.nested(|parser| parser.join(&sections[split + 1..]))?;
        Ok(vec![self.games.from_options(&left, &right)?])
    }

    fn sum(&mut self) -> Result<Game> {
        let mut sum = self.product()?;
        loop {
            sum = if self.sees("+-") || self.sees("±") || self.take("+") {
                let term = self.product()?;
                self.games.add(sum, term)?
            } else if self.take("-") {
                let term = self.product()?;
                self.games.subtract(sum, term)?
            } else {
                return Ok(sum);
            };
        }
    }

    fn product(&mut self) -> Result<Game> {
        let mut product = self.term()?;
        while self.peek().is_some_and(|sign| "*×·".contains(sign)) && !self.starts_a_line() {
            let sign = self.at;
            self.at += 1;
            let factor = self.term()?;
            let whole = |game| self.games.as_number(game).filter(|it| it.denominator() == 1);
            product = match (whole(product), whole(factor)) {
                (Some(count), _) => self.games.multiply(factor, count.numerator())?,
                (_, Some(count)) => self.games.multiply(product, count.numerator())?,
                _ => return fault(sign, "one side of a multiple must be a whole number"),
            };
        }
        Ok(product)
    }

    fn term(&mut self) -> Result<Game> {
        let start = (self.peek(), self.at).1;
        let mut game = if self.is_numeric(start)
            || self.text.get(start) == Some(&'-') && self.is_numeric(start + 1)
        {
            self.literal()?
        } else if self.take("+-") || self.take("±") {
            let close = if self.take("(") { Some(')') } else { self.take("{").then_some('}') };
            let left = match close {
                Some(close) => self.bracket(close)?,
                None => vec![self.nested(Self::term)?],
            };
            let right: Result<Vec<_>> = left.iter().map(|&game| self.games.negate(game)).collect();
            self.games.from_options(&left, &right?)?
        } else if self.take("-") {
            let term = self.nested(Self::term)?;
            self.games.negate(term)?
        } else if self.take("+") {
            self.nested(Self::term)?
        } else if self.take("(") {
            let games = self.bracket(')')?;
            self.single(&games, start)?
        } else if self.take("{") {
            let (games, end) = (self.bracket('}')?, self.at - 1);
            if !has_own_bar(&self.text[start + 1..end]) {
                self.at = end;
                return self.expected("a bar between Left's and Right's options");
            }
            games[0]
        } else {
            self.word()?
        };
        while self.text.get(self.at) == Some(&'.') {
            self.at += 1;
            game = self.method(game)?;
        }
        Ok(game)
    }

    /// A name, a tiny, or ups and a nimber.
    fn word(&mut self) -> Result<Game> {
        let (start, word) = (self.at, self.run(is_in_name));
        if let Some(&game) = self.names.get(&word) {
            return Ok(game);
        }
        self.at = start;
        for (name, is_miny) in [("tiny", false), ("miny", true)] {
            if self.take(name) {
                let size = self.nested(Self::term)?;
                let tiny = self.games.tiny(size)?;
                return if is_miny { self.games.negate(tiny) } else { Ok(tiny) };
            }
        }
        match self.peek() {
            _ if is_name(&word) => {
                fault(start, format!("expected a game, but {word} is no name of one"))
            }
            Some('^' | 'v' | '*') => self.tail(false),
            _ => self.expected("a game"),
        }
    }

    /// What CGSuite writes after a game and a dot.
    fn method(&mut self, game: Game) -> Result<Game> {
        let (start, name) =
            (self.at, self.run(|letter| letter.is_ascii_alphabetic()).to_lowercase());
        let has_bracket = self.text.get(self.at) == Some(&'(') && self.take("(");
        let arguments = if has_bracket { self.bracket(')')? } else { Vec::new() };
        let games = &mut *self.games;
        match (&*name, &arguments[..]) {
            ("tiny", []) => games.tiny(game),
            ("miny", []) => games.tiny(game).and_then(|tiny| games.negate(tiny)),
            ("heat", &[by]) => games.heat(game, by),
            ("overheat", &[unit, by]) => games.overheat(game, unit, by),
            ("cool", &[by]) => match games.as_number(by) {
                Some(tax) => games.cool(game, tax),
                None => fault(start, "a game is cooled by a number"),
            },
            ("freeze", []) => {
                games.temperature(game).and_then(|it| games.cool(game, it.max(Rational::ZERO)))
            }
            ("mean", []) => {
                games.thermograph(game).map(|it| it.mean()).and_then(|it| games.number(it))
            }
            ("temperature", []) => games.temperature(game).and_then(|it| games.number(it)),
            _ => fault(
                start,
                "expected Cool(t), Heat(t), Overheat(s,t), Freeze, Mean, Temperature, Tiny or Miny",
            ),
        }
    }

    /// Whether the character at a place belongs to a number. A dot before a word does not.
    fn is_numeric(&self, at: usize) -> bool {
        let is_letter = self.text.get(at + 1).is_some_and(char::is_ascii_alphabetic);
        self.text.get(at).is_some_and(|&it| it.is_ascii_digit() || it == '.' && !is_letter)
    }

    /// A number with its sign, which does not reach to what follows: `-1^` is up more than -1.
    fn literal(&mut self) -> Result<Game> {
        let start = self.at;
        self.take("-");
        let is_slash =
            |parser: &Self| parser.text.get(parser.at) == Some(&'/') && !parser.is_at_comment();
        while self.is_numeric(self.at) || is_slash(self) {
            self.at += 1;
        }
        let number = String::from_iter(&self.text[start..self.at]).parse::<Rational>();
        let number = number.and_then(|value| self.games.number(value));
        let number = number.or_else(|cause| fault(start, cause.to_string()))?;
        let is_joined = self.text.get(self.at).is_some_and(char::is_ascii_alphabetic);
        let is_tiny = is_joined && (self.sees("tiny") || self.sees("miny"));
        let tail = if is_tiny { self.word()? } else { self.tail(true)? };
        self.games.add(number, tail)
    }

    /// Ups or downs, then a nimber; either may be missing. After a number, a star that stands
    /// before a game is left for a multiple.
    fn tail(&mut self, follows_number: bool) -> Result<Game> {
        let mut game = Game::ZERO;
        if let Some(&arrow @ ('^' | 'v')) = self.text.get(self.at) {
            let arrows = self.run(|letter| letter == arrow).len();
            game = match self.power()? {
                Some(power) => self.games.multiply(power, arrows as i64)?,
                None => {
                    let (count, up) = (
                        if arrows == 1 { self.count()? } else { arrows },
                        self.games.powers_of_up(1)?,
                    );
                    self.games.multiply(up, count as i64)?
                }
            };
            game = if arrow == '^' { game } else { self.games.negate(game)? };
        }
        let starts_game = |next: &char| next.is_alphabetic() || "{(^".contains(*next);
        let multiplies = follows_number && self.text.get(self.at + 1).is_some_and(starts_game);
        if self.text.get(self.at) == Some(&'*') && !multiplies {
            self.at += 1;
            let count = self.count()?;
            let nimber = self.games.nimber(count)?;
            game = self.games.add(game, nimber)?;
        }
        Ok(game)
    }

    /// The power of up, or the sum of powers, that is written after an arrow.
    fn power(&mut self) -> Result<Option<Game>> {
        let start = self.at;
        for (open, close, is_sum) in
            [("<", ">", false), ("[", "]", true), (".Pow(", ")", false), (".PowTo(", ")", true)]
        {
            if self.take(open) && self.peek().is_some_and(|it| it.is_ascii_digit()) {
                let n = self.count()?;
                if self.take(close) {
                    return if is_sum {
                        self.games.powers_of_up(n)
                    } else {
                        self.games.power_of_up(n)
                    }
                    .map(Some);
                }
            }
            self.at = start;
        }
        Ok(None)
    }

    /// The multiple after an arrow or a star: 1 if there is none.
    fn count(&mut self) -> Result<usize> {
        let digits = self.run(|letter| letter.is_ascii_digit());
        let count = if digits.is_empty() { Some(1) } else { digits.parse().ok() };
        count.filter(|&count| count <= Games::MAX_DEPTH).ok_or(Error::TooDeep)
    }

    fn bracket(&mut self, close: char) -> Result<Vec<Game>> {
        self.nested(|parser| parser.body(Some(close)))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        // The innermost bar of a game of the greatest depth takes one level more.
        if self.depth > Games::MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        self.depth += 1;
        let read = read(self);
        self.depth -= 1;
        read
    }

    fn single(&self, games: &[Game], start: usize) -> Result<Game> {
        match games {
            [game] => Ok(*game),
            [] => fault(start, "expected a game, such as {4|{0|-6}}"),
            _ => fault(start, "a list of options needs a bar, as in {1,*|0}"),
        }
    }

    pub fn expected<T>(&mut self, what: &str) -> Result<T> {
        let found = self.peek().map_or("the end".into(), |letter| format!("{letter:?}"));
        fault(self.at, format!("expected {what}, but found {found}"))
    }

    fn is_at_comment(&self) -> bool {
        self.text[self.at..].starts_with(&['/', '/'])
    }

    /// The next character that is not a space or in a comment.
    pub fn peek(&mut self) -> Option<char> {
        while self.text.get(self.at)?.is_whitespace() || self.is_at_comment() {
            let is_comment = self.is_at_comment();
            self.at += 1;
            self.run(|letter| is_comment && letter != '\n');
        }
        Some(self.text[self.at])
    }

    fn sees(&mut self, word: &str) -> bool {
        self.peek();
        let mut rest = self.text.iter().skip(self.at);
        word.chars().all(|wanted| rest.next().is_some_and(|is| is.eq_ignore_ascii_case(&wanted)))
    }

    pub fn take(&mut self, word: &str) -> bool {
        let seen = self.sees(word);
        self.at += if seen { word.chars().count() } else { 0 };
        seen
    }

    fn run(&mut self, belongs: impl Fn(char) -> bool) -> String {
        let run: String = self.text.iter().skip(self.at).take_while(|&&is| belongs(is)).collect();
        self.at += run.chars().count();
        run
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// `v`, `vv` and `v3` are downs.
fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && !word.trim_start_matches('v').chars().all(|it| it.is_ascii_digit())
}

/// Whether there is a bar outside all brackets.
fn has_own_bar(text: &[char]) -> bool {
    let mut depth = 0;
    text.iter().any(|&letter| {
        depth += i32::from("{(".contains(letter)) - i32::from("})".contains(letter));
        letter == '|' && depth == 0
    })
}
