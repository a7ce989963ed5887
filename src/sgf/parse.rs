//! Builds game trees from tokens, skipping the junk that real files have around and inside games.

use super::lex::{Lexer, Token, may_follow_value, starts_with_property};
use super::tree::{NodeId, Property, Tree, Value};

/// Why text could not be read as SGF.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("no SGF game found: a game starts with \"(;\"")]
    NoGame,
    #[error("the SGF is cut short: the property on line {line} has no closing \"]\"")]
    CutShort { line: usize },
    #[error("on line {line} the game passes the limit of {MOST_NODES} nodes")]
    TooLarge { line: usize },
}

/// More than the largest file can hold with a move in each. Empty ones cost 50 times their text.
const MOST_NODES: usize = 5_000_000;

/// A fault, given its line.
type Fault = fn(usize) -> Error;

/// The games in `text`, parsed one at a time. Text without a game gives [`Error::NoGame`].
pub fn games(text: &str) -> Games<'_> {
    Games { text, rest: text, first: true }
}

/// The iterator that [`games`] returns.
pub struct Games<'a> {
    text: &'a str,
    rest: &'a str,
    first: bool,
}

impl<'a> Games<'a> {
    /// The next game, with the text that stands before it.
    pub fn next_with_preface(&mut self) -> Option<(&'a str, Result<Tree, Error>)> {
        let before = preface(self.rest);
        self.next().map(|game| (before, game))
    }

    /// The text after the last game that was read.
    pub fn unread(&self) -> &'a str {
        self.rest
    }
}

/// The text before the first game: all of it, if there is none.
pub fn preface(text: &str) -> &str {
    next_game(text).map_or(text, |body| &text[..text.len() - body.len() - 1])
}

impl Iterator for Games<'_> {
    type Item = Result<Tree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = std::mem::take(&mut self.first);
        // A game with no property, `(;)`, is also a wink in a mail, so it is a last resort.
        let bare = || after_opening(self.rest, |body| body.trim_start().starts_with(';'));
        let Some(body) = next_game(self.rest).or_else(|| bare().filter(|_| first)) else {
            return first.then_some(Err(Error::NoGame));
        };
        let mut lexer = Lexer::new(body);
        let game = parse_game(&mut lexer).map_err(|(fault, unread)| {
            let read = &self.text[..self.text.len() - unread];
            fault(1 + read.matches('\n').count())
        });
        self.rest = lexer.rest();
        Some(game)
    }
}

/// The text after the first `(` that `accept` takes for the start of a game.
fn after_opening(text: &str, accept: impl Fn(&str) -> bool) -> Option<&str> {
    text.match_indices('(').map(|(at, _)| &text[at + 1..]).find(|body| accept(body))
}

/// The text after the `(` of the next game. Other parentheses belong to prose.
fn next_game(text: &str) -> Option<&str> {
    // Looking only so far ahead keeps the search linear, whatever the text.
    const LOOK_AHEAD: usize = 400;
    after_opening(text, |body| {
        let end = (0..=LOOK_AHEAD.min(body.len())).rfind(|&at| body.is_char_boundary(at));
        let mut lexer = Lexer::new(&body[..end.unwrap_or(0)]);
        match lexer.next() {
            Some(Token::Semicolon) => {
                let mut ahead = lexer.take(8).take_while(|&token| token != Token::Close);
                ahead.any(|token| matches!(token, Token::Name(_)))
            }
            // Korean and Chinese servers leave out the root's semicolon.
            Some(Token::Name(name)) if name.bytes().all(|byte| byte.is_ascii_uppercase()) => {
                lexer.next();
                !lexer.rest().starts_with(')') && may_follow_value(lexer.rest())
            }
            _ => false,
        }
    })
}

/// Parses a game whose `(` has been consumed. An error comes with its place, in bytes from the end
/// of the text. Closing parentheses may be missing at the end.
fn parse_game(lexer: &mut Lexer) -> Result<Tree, (Fault, usize)> {
    let mut tree = Tree::default();
    // The node being filled: none before the root has begun.
    let mut node: Option<NodeId> = None;
    // For each open variation, the node from which it branches.
    let mut branches: Vec<Option<NodeId>> = Vec::new();
    let mut previous = Token::Open;
    // Whether a value here continues the node's last property.
    let mut in_property = false;
    loop {
        let unread = lexer.rest().len();
        let Some(token) = lexer.next() else { return Ok(tree) };
        if tree.node_count().max(branches.len()) > MOST_NODES {
            return Err((|line| Error::TooLarge { line }, unread));
        }
        match token {
            Token::Open => branches.push(node),
            Token::Close => match branches.pop() {
                Some(branch) => node = branch.or(node),
                None if game_goes_on(lexer.rest()) => {}
                None => return Ok(tree),
            },
            Token::Semicolon => node = Some(next_node(&mut tree, node)),
            Token::Name(word) => {
                let id = match node {
                    Some(id) if previous != Token::Open => id,
                    _ => next_node(&mut tree, node),
                };
                node = Some(id);
                let property = Property { name: name(word), values: Vec::with_capacity(1) };
                tree[id].properties.reserve_exact(usize::from(previous == Token::Semicolon));
                tree[id].properties.push(property);
            }
            Token::Value { raw, oddities } if in_property => {
                if let Some(property) = node.and_then(|id| tree[id].properties.last_mut()) {
                    let escaped = if oddities > 0 { escape_brackets(raw) } else { raw.to_owned() };
                    property.values.push(Value(escaped));
                }
            }
            Token::Unclosed => return Err((|line| Error::CutShort { line }, unread)),
            Token::Value { .. } | Token::Junk => {}
        }
        in_property = match token {
            Token::Name(_) => true,
            Token::Value { .. } => in_property,
            _ => false,
        };
        previous = token;
    }
}

fn next_node(tree: &mut Tree, node: Option<NodeId>) -> NodeId {
    node.map_or(Tree::ROOT, |parent| tree.add_child(parent))
}

/// Whether a node follows what seemed the game's last `)`, which was then a stray one.
fn game_goes_on(rest: &str) -> bool {
    rest.strip_prefix(';').is_some_and(starts_with_property)
}

/// A property's name as FF[4] spells it.
fn name(word: &str) -> String {
    // Before FF[4] small letters were padding, as in `AddBlack`. But `sz` and `Km` are just typed.
    let capitals: String = word.chars().filter(|letter| !letter.is_ascii_lowercase()).collect();
    let typed = word.len() == 2 && word.starts_with(|letter: char| letter.is_ascii_uppercase());
    if typed || !capitals.starts_with(|letter: char| letter.is_ascii_uppercase()) {
        word.to_ascii_uppercase()
    } else {
        capitals
    }
}

/// Adds the escapes that a careless writer left out.
fn escape_brackets(raw: &str) -> String {
    let mut mended = String::with_capacity(raw.len() + 1);
    let mut escaped = false;
    for letter in raw.chars() {
        if letter == ']' && !escaped {
            mended.push('\\');
        }
        mended.push(letter);
        escaped = letter == '\\' && !escaped;
    }
    mended
}
