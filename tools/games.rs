//! The professional games, and the one in fifty that is kept out of all training. The pattern prior
//! is an input of the net, so a game that either learnt from would be no fair test.

use yose::internals::board::{Colour, Point, Position, Size};
use yose::internals::engine::record::parse_point;
use yose::internals::go::Rules;
use yose::internals::net::NetPosition;
use yose::internals::sgf;

/// An even game, up to its first pass or irregular move.
pub struct Game {
    pub size: Size,
    pub komi: f32,
    pub moves: Vec<Point>,
    /// Whether it was played to the end.
    pub is_counted: bool,
}

#[derive(Default)]
pub struct Games {
    /// For training: on 19×19, and on other boards.
    pub large: Vec<Game>,
    pub small: Vec<Game>,
    /// On 19×19.
    pub kept_out: Vec<Game>,
}

impl Games {
    pub fn read(text: &[u8]) -> Result<Self, &'static str> {
        let mut games = Self::default();
        for (index, game) in text.split(|&byte| byte == b'\n').filter_map(Game::parse).enumerate() {
            match (index % 50 == 0, game.size == Size::square(19)) {
                _ if game.moves.len() < 20 => {}
                (true, true) => games.kept_out.push(game),
                (true, false) => {}
                (false, true) => games.large.push(game),
                (false, false) => games.small.push(game),
            }
        }
        if games.large.is_empty() || games.kept_out.is_empty() {
            return Err("expected SGF games on 19x19, one to a line, not compressed");
        }
        Ok(games)
    }
}

impl Game {
    /// The position after so many `moves`.
    pub fn after(&self, moves: usize, rules: Rules, komi: f32) -> NetPosition {
        let mut scene = NetPosition::new(Position::new(self.size), Colour::Black, rules, komi);
        self.moves[..moves].iter().for_each(|&point| scene.play(Some(point)));
        scene
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let tree = sgf::read_first(line).ok()?;
        let root = &tree[sgf::Tree::ROOT];
        let size: Size = root.get("SZ").as_deref().unwrap_or("19").parse().ok()?;
        let komi = root.get("KM").and_then(|komi| komi.parse::<f32>().ok()).unwrap_or(0.0);
        let (mut moves, mut board) = (Vec::new(), Position::new(size));
        for node in tree.main_line().map(|id| &tree[id]) {
            if size.width().max(size.height()) > 19 || node.get("AB").or(node.get("AW")).is_some() {
                return None;
            }
            let Some(text) = node.get("B").or(node.get("W")) else { continue };
            let colour = Colour::BOTH[moves.len() % 2];
            let is_in_turn = node.get(colour.letter()).is_some();
            match parse_point(size, &text) {
                Ok(point) if is_in_turn && board.play(colour, point).is_ok() => moves.push(point),
                _ => break,
            }
        }
        // Chinese records give komi in stones, each worth two points.
        let komi = if (2.0 * komi).fract() == 0.0 { komi } else { 2.0 * komi };
        let margin =
            root.get("RE").and_then(|result| result.split_once('+')?.1.parse::<f32>().ok());
        Some(Self { size, komi: komi.clamp(-20.0, 20.0), moves, is_counted: margin.is_some() })
    }
}
