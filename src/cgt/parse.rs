//! Reads CGSuite's notation.

use super::{Error, Game, Games, Rational, Result};

impl Games {
    /// Reads an expression.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `3`, `-7/4`, `2.5` | numbers |
    /// | `*`, `*2`, `^`, `v`, `^^*`, `v3`, `1/2^*` | nimbers and ups, also after a number |
    /// | `{1,*\|{0\|-6}}`, `4\|\|0\|-6` | options; the longest run of bars parts the sides |
    /// | `+-3`, `1+-2`, `+-(1,{2\|0})` | switches |
    /// | `Tiny(2)`, `Miny(2)` | tinies |
    /// | `a + b`, `a - b`, `-a`, `(a)` | sums, differences and negatives |
    ///
    /// The signs `↑`, `↓`, `∗`, `±` and `−` are read too, as are full-width characters.
    pub fn parse(&mut self, text: &str) -> Result<Game> {
        let ascii = |letter| match letter {
            '↑' => '^',
            '↓' => 'v',
            '∗' => '*',
            '−' | '–' => '-',
            '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
            '\u{feff}' => ' ',
            _ => letter,
        };
        let text: Vec<char> = text.chars().take(Self::MAX_LENGTH + 1).map(ascii).collect();
        if text.len() > Self::MAX_LENGTH {
            return Err(Error::TooLong);
        }
        let mut parser = Parser { games: self, text, at: 0, depth: 0 };
        let games = parser.body(None)?;
        parser.single(&games, 0)
    }
}

/// A list of games, and the run of bars after it.
struct Section {
    games: Vec<Game>,
    bars: usize,
    bars_at: usize,
}

struct Parser<'a> {
    games: &'a mut Games,
    text: Vec<char>,
    at: usize,
    depth: usize,
}

fn fault<T>(at: usize, cause: impl Into<String>) -> Result<T> {
    Err(Error::Syntax { at: at + 1, cause: cause.into() })
}

impl Parser<'_> {
    /// Lists parted by bars, up to and with the bracket `close` or the end of the text.
    fn body(&mut self, close: Option<char>) -> Result<Vec<Game>> {
        let mut sections = Vec::new();
        loop {
            let mut games = Vec::new();
            if !matches!(self.peek(), None | Some('|' | '}' | ')')) {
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
        if self.peek() != close {
            return self.expected(&close.map_or("the end".into(), |close| format!("{close:?}")));
        }
        if close == Some('}') && sections.len() == 1 {
            return self.expected("a bar between Left's and Right's options");
        }
        self.at += 1;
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
        let mut sum = self.term()?;
        loop {
            sum = if self.sees("+-") || self.sees("±") || self.take("+") {
                let term = self.term()?;
                self.games.add(sum, term)?
            } else if self.take("-") {
                let term = self.term()?;
                self.games.subtract(sum, term)?
            } else {
                return Ok(sum);
            };
        }
    }

    fn term(&mut self) -> Result<Game> {
        let start = (self.peek(), self.at).1;
        let digit_at = |at| self.text.get(at).is_some_and(|&letter| is_numeric(letter));
        if digit_at(start) || self.text.get(start) == Some(&'-') && digit_at(start + 1) {
            return self.literal();
        }
        if self.take("+-") || self.take("±") {
            let left =
                if self.take("(") { self.bracket(')')? } else { vec![self.nested(Self::term)?] };
            let right: Result<Vec<_>> = left.iter().map(|&game| self.games.negate(game)).collect();
            return self.games.from_options(&left, &right?);
        }
        for (name, is_miny) in [("tiny", false), ("miny", true)] {
            if self.take(name) {
                let size = self.nested(Self::term)?;
                let loss = self.games.negate(size)?;
                let threat = self.games.from_options(&[Game::ZERO], &[loss])?;
                let tiny = self.games.from_options(&[Game::ZERO], &[threat])?;
                return if is_miny { self.games.negate(tiny) } else { Ok(tiny) };
            }
        }
        if self.take("-") {
            let term = self.nested(Self::term)?;
            self.games.negate(term)
        } else if self.take("+") {
            self.nested(Self::term)
        } else if self.take("{") || self.take("(") {
            let games = self.bracket(if self.text[start] == '{' { '}' } else { ')' })?;
            self.single(&games, start)
        } else if matches!(self.peek(), Some('^' | 'v' | '*')) {
            self.tail()
        } else {
            self.expected("a game")
        }
    }

    /// A number with its sign, which does not reach to what follows: `-1^` is up more than -1.
    fn literal(&mut self) -> Result<Game> {
        let start = self.at;
        let sign = if self.take("-") { "-" } else { "" };
        let digits = self.run(|letter| is_numeric(letter) || letter == '/');
        let number = format!("{sign}{digits}").parse::<Rational>();
        let number = number.and_then(|value| self.games.number(value));
        let number = number.or_else(|cause| fault(start, cause.to_string()))?;
        let tail = self.tail()?;
        self.games.add(number, tail)
    }

    /// Ups or downs, then a nimber; either may be missing.
    fn tail(&mut self) -> Result<Game> {
        let mut game = Game::ZERO;
        if let Some(&arrow @ ('^' | 'v')) = self.text.get(self.at) {
            let arrows = self.run(|letter| letter == arrow).len();
            let count = if arrows == 1 { self.count()? } else { arrows };
            let star = self.games.nimber(1)?;
            let up = self.games.from_options(&[Game::ZERO], &[star])?;
            let step = if arrow == '^' { up } else { self.games.negate(up)? };
            for _ in 0..count {
                game = self.games.add(game, step)?;
            }
        }
        if self.text.get(self.at) == Some(&'*') {
            self.at += 1;
            let count = self.count()?;
            let nimber = self.games.nimber(count)?;
            game = self.games.add(game, nimber)?;
        }
        Ok(game)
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

    fn expected<T>(&mut self, what: &str) -> Result<T> {
        let found = self.peek().map_or("the end".into(), |letter| format!("{letter:?}"));
        fault(self.at, format!("expected {what}, but found {found}"))
    }

    /// The next character that is not a space.
    fn peek(&mut self) -> Option<char> {
        while self.text.get(self.at)?.is_whitespace() {
            self.at += 1;
        }
        Some(self.text[self.at])
    }

    fn sees(&mut self, word: &str) -> bool {
        self.peek();
        let mut rest = self.text.iter().skip(self.at);
        word.chars().all(|wanted| rest.next().is_some_and(|is| is.eq_ignore_ascii_case(&wanted)))
    }

    fn take(&mut self, word: &str) -> bool {
        let seen = self.sees(word);
        self.at += if seen { word.chars().count() } else { 0 };
        seen
    }

    fn run(&mut self, belongs: impl Fn(char) -> bool) -> String {
        let run: String = self.text.iter().skip(self.at).take_while(|&&is| belongs(is)).collect();
        self.at += run.len();
        run
    }
}

fn is_numeric(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '.'
}
