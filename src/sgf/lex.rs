//! Cuts SGF text into tokens. It never fails: what is not SGF comes out as junk, which the parser
//! skips.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    Semicolon,
    /// A word with a value after it.
    Name(&'a str),
    /// What stands between brackets, and how many brackets in it a careful writer would not leave.
    Value {
        raw: &'a str,
        oddities: usize,
    },
    /// The text ends before the value does.
    Unclosed,
    Junk,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// The text not yet read, from the start of the next token.
    pub fn rest(&self) -> &'a str {
        self.rest.trim_start()
    }

    /// Reads a value whose `[` has been consumed.
    fn value(&mut self) -> Token<'a> {
        let (mut open, mut oddities, mut escaped) = (0usize, 0, false);
        for (at, byte) in self.rest.bytes().enumerate() {
            match (byte, escaped) {
                (b'[', false) => open += 1,
                (b']', true) => open = open.saturating_sub(1),
                // Some servers write chat such as `name [9k]: hi` with no escape.
                (b']', false) if open > 0 && !may_follow_value(&self.rest[at + 1..]) => {
                    open -= 1;
                    oddities += 1;
                }
                (b']', false) => {
                    let raw = &self.rest[..at];
                    self.rest = &self.rest[at + 1..];
                    return Token::Value { raw, oddities: oddities + open };
                }
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
        }
        self.rest = "";
        Token::Unclosed
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let text = self.rest();
        let (word, after) = split_word(text);
        if !word.is_empty() {
            self.rest = after;
            return Some(if self.rest().starts_with('[') {
                Token::Name(word)
            } else {
                Token::Junk
            });
        }
        let mut letters = text.chars();
        let first = letters.next()?;
        self.rest = letters.as_str();
        Some(match first {
            '(' => Token::Open,
            ')' => Token::Close,
            ';' => Token::Semicolon,
            '[' => self.value(),
            _ => Token::Junk,
        })
    }
}

/// The property name that `text` starts with, if any, and the rest. Before FF[4], names could
/// hold digits.
fn split_word(text: &str) -> (&str, &str) {
    if !text.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        return ("", text);
    }
    text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count())
}

/// Whether `text` starts with a property's name and its `[`.
pub fn starts_with_property(text: &str) -> bool {
    let (word, after) = split_word(text.trim_start());
    !word.is_empty() && after.trim_start().starts_with('[')
}

/// Whether `text` reads as SGF, rather than prose, when it comes after a value.
pub fn may_follow_value(text: &str) -> bool {
    let text = text.trim_start();
    let after_marks = text.trim_start_matches(|c: char| "();".contains(c) || c.is_whitespace());
    text.starts_with(['[', ')']) || after_marks.is_empty() || starts_with_property(after_marks)
}
