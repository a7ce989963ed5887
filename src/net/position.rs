//! A game of Go as a net sees it: the board, the rules and the little history that matters.

use crate::board::{Colour, Point, Points, Position, Size};
use crate::go::{Go, Ko, Move, Rules, Scoring};
use crate::random::scatter;

/// How many of the last moves a net is shown.
pub const RECENT_MOVES: usize = 5;

/// A position, and the point at which a ko could be retaken at once.
#[derive(Clone, Copy)]
pub struct Board {
    pub position: Position,
    pub ko: Option<Point>,
    /// The position's [Zobrist hash](Position::zobrist).
    pub hash: u64,
}

/// Cheaper to copy and to play on than the referee's [`Go`].
#[derive(Clone)]
pub struct NetPosition {
    pub rules: Rules,
    /// What White adds to the difference in *area*. Under territory rules that includes a point for
    /// each stone that Black has played, less one for each of White's. It also includes a button
    /// that has been taken.
    pub area_komi: f32,
    pub to_move: Colour,
    /// The board now, one move ago and two moves ago.
    pub boards: [Board; 3],
    /// The last moves, latest first.
    pub recent: [Option<Move>; RECENT_MOVES],
    /// Passes in a row.
    pub passes: u32,
    /// Black has 2 to this power times White's playouts. Only KataGo's nets are told.
    pub advantage: f32,
    is_button_taken: bool,
    seen: Vec<(u64, Colour)>,
    /// Wherever a stone has stood. A stone anywhere else makes a new position.
    touched: Points,
}

impl NetPosition {
    /// A position with no history or prisoners. `komi` is all that White adds to the count.
    pub fn new(position: Position, to_move: Colour, rules: Rules, komi: f32) -> Self {
        let board = Board { position, ko: None, hash: position.zobrist() };
        let stones = |colour| position.stones(colour).len() as f32;
        let unscored = match rules.scoring {
            Scoring::Area => 0.0,
            Scoring::Territory => stones(Colour::Black) - stones(Colour::White),
        };
        Self {
            rules,
            area_komi: komi + unscored,
            to_move,
            boards: [board; 3],
            recent: [None; RECENT_MOVES],
            passes: 0,
            advantage: 0.0,
            is_button_taken: false,
            seen: vec![(board.hash, to_move)],
            touched: position.occupied(),
        }
    }

    pub fn of(go: &Go) -> Self {
        let prisoners = |colour| go.prisoners(colour) as f32;
        let mut komi = (go.white_bonus() - go.button_lead()) as f32;
        if go.rules.scoring == Scoring::Territory {
            komi += prisoners(Colour::White) - prisoners(Colour::Black);
        }
        let mut now = Self::new(*go.position(), go.to_move(), go.rules, komi);
        let mut replay = Self::new(*go.start(), Colour::Black, go.rules, 0.0);
        for turn in go.moves() {
            replay.to_move = turn.colour;
            replay.play(turn.point);
        }
        if replay.position() == go.position() {
            Self { boards: now.boards, recent: now.recent, touched: now.touched, .. } = replay;
        }
        now.boards[0].ko = go.ko();
        now.passes = go.passes();
        now.is_button_taken = go.button_taker().is_some();
        now.seen = go.seen().to_vec();
        now
    }

    /// Becomes a copy of `other`, allocating nothing.
    pub fn reset(&mut self, other: &Self) {
        let mut seen = std::mem::take(&mut self.seen);
        seen.clone_from(&other.seen);
        *self = Self { seen, ..*other };
    }

    pub fn position(&self) -> &Position {
        &self.boards[0].position
    }

    pub fn size(&self) -> Size {
        self.position().size()
    }

    /// What the player to move adds to the difference in area.
    pub fn own_komi(&self) -> f32 {
        -self.area_komi * self.to_move.sign() as f32
    }

    /// Whether a pass would take the button.
    pub fn has_button(&self) -> bool {
        self.rules.button && !self.is_button_taken
    }

    /// Plays on an empty point, or passes, whatever the ko and suicide rules say.
    pub fn play(&mut self, point: Option<Point>) {
        let colour = self.to_move;
        if self.passes >= 2 {
            // A net has never seen play go on after the end, so only the last pass is remembered.
            self.recent[1..].fill(None);
        }
        let board = match point {
            Some(point) => self.after(point).0,
            None => Board { ko: None, ..self.boards[0] },
        };
        self.boards = [board, self.boards[0], self.boards[1]];
        self.recent.rotate_right(1);
        self.recent[0] = Some(Move { colour, point });
        self.passes = if point.is_some() { 0 } else { self.passes + 1 };
        if point.is_none() && self.has_button() {
            (self.is_button_taken, self.passes) = (true, 0);
            self.area_komi -= colour.sign() as f32 * Go::BUTTON as f32;
            self.seen.clear();
        }
        self.to_move = !colour;
        self.seen.push((board.hash, self.to_move));
        if let Some(point) = point {
            self.touched.insert(point);
            if self.rules.scoring == Scoring::Territory {
                self.area_komi += colour.sign() as f32;
            }
        }
    }

    /// Reopens a finished game, with no hint of how it ended.
    pub fn resume(&mut self) {
        (self.passes, self.recent) = (0, [None; RECENT_MOVES]);
    }

    /// Gives the turn to the other side with no pass, and lifts every ko ban, as a move on another
    /// board would.
    pub fn hand_over(&mut self) {
        self.resume();
        self.to_move = !self.to_move;
        self.boards = [Board { ko: None, ..self.boards[0] }; 3];
        self.seen = vec![(self.boards[0].hash, self.to_move)];
    }

    /// The board after a stone on an empty point, and how many stones that takes by suicide.
    fn after(&self, point: Point) -> (Board, usize) {
        let (colour, Board { mut position, hash, .. }) = (self.to_move, self.boards[0]);
        let removed = position.play(colour, point).expect("the point is empty");
        let hash = hash
            ^ Position::key(colour, point)
            ^ Position::keys(!colour, removed.captured)
            ^ Position::keys(colour, removed.suicided);
        let takes_ko = removed.captured.len() == 1
            && (Points::single(point).neighbours() & self.size().all()) - position.stones(!colour)
                == removed.captured;
        let ko = takes_ko.then(|| removed.captured.first()).flatten();
        (Board { position, ko, hash }, removed.suicided.len())
    }

    pub fn choices(&self) -> Choices {
        let empty = self.position().empty();
        let (mut suicidal, mut repeating) = (Points::EMPTY, Points::EMPTY);
        for point in ((empty - empty.neighbours()) | (empty & self.touched)).iter() {
            let (Board { hash, .. }, suicided) = self.after(point);
            let repeats = || match self.rules.ko {
                Ko::Positional => self.seen.iter().any(|seen| seen.0 == hash),
                Ko::Situational | Ko::Simple => self.seen.contains(&(hash, !self.to_move)),
            };
            if suicided == 1 || suicided > 1 && !self.rules.suicide {
                suicidal.insert(point);
            } else if repeats() {
                repeating.insert(point);
            }
        }
        let mut banned = if self.rules.ko == Ko::Simple { Points::EMPTY } else { repeating };
        banned |= self.boards[0].ko.into_iter().collect();
        Choices { legal: empty - suicidal - banned, banned, repeating }
    }

    /// A hash of what [`key`](Self::key) leaves out.
    pub fn history_key(&self) -> u64 {
        let code = |turn: Move| 2 * turn.point.map_or(1, Point::index) + turn.colour as usize;
        let moves = self.recent.iter().map(|turn| turn.map_or(0, code) as u64);
        moves
            .chain(self.boards.iter().map(|board| board.hash))
            .fold(0, |key, part| scatter(key ^ part))
    }

    /// A hash of all that decides the outcome from here. The last moves, which only hint at good
    /// play, are left out so that transpositions share an evaluation.
    pub fn key(&self, choices: &Choices) -> u64 {
        let Rules { ko, scoring, suicide, tax, agreed_dead, .. } = self.rules;
        let size = self.size();
        let small = [size.width() as u8, size.height() as u8, self.to_move as u8, ko as u8];
        let count = scoring as u8 | (tax as u8) << 1;
        let flags = [count, suicide.into(), self.has_button().into(), agreed_dead.into()];
        let setting = u64::from_le_bytes(bytemuck::cast([small, flags]));
        let state = u64::from(self.area_komi.to_bits()) << 32 | u64::from(self.passes.min(2));
        let bans = Position::keys(Colour::Black, choices.banned);
        [setting, state, bans, (self.advantage + 0.0).to_bits().into()]
            .into_iter()
            .fold(self.boards[0].hash, |key, part| scatter(key) ^ part)
    }
}

/// Where the player to move may play.
#[derive(Clone, Copy)]
pub struct Choices {
    pub legal: Points,
    /// The points that only the ko rule forbids.
    pub banned: Points,
    /// The points that repeat a position. Simple ko allows most, but a cycle gains nothing.
    pub repeating: Points,
}
