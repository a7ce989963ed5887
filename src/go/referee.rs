//! A game of Go as its referee keeps it: the board, the history that ko needs, and the prisoners.

use super::{Ko, Rules, vertex};
use crate::board::{ByColour, Colour, Point, Points, Position, Removed, Size};
use crate::game::{
    Action, BadAction, BadOption, Game, Options, Refusal, Seat, Setting, Standing, Tried, Turn,
    View,
};

/// One turn: a stone, or with no point a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub colour: Colour,
    pub point: Option<Point>,
}

#[derive(Clone, Debug)]
pub struct Go {
    pub rules: Rules,
    pub komi: f64,
    start: Position,
    /// Whether the stones of `start` were placed as a handicap.
    handicap_placed: bool,
    moves: Vec<Move>,
    position: Position,
    hash: u64,
    to_move: Colour,
    /// The hash of each board that may not recur, and who was to move on it.
    seen: Vec<(u64, Colour)>,
    /// The move that would retake a ko at once.
    ko: Option<Move>,
    /// Passes in a row.
    passes: u32,
    prisoners: ByColour<u32>,
    button_taker: Option<Colour>,
}

impl Go {
    pub const SIZE: Setting =
        Setting { name: "size", default: "19", help: "the board: 2 to 25, or a rectangle as 7x11" };
    pub const KOMI: Setting =
        Setting { name: "komi", default: "7.5", help: "the points that White adds" };
    pub const RULES: Setting = Setting {
        name: "rules",
        default: "chinese",
        help: "chinese, japanese, korean, aga, new-zealand, tromp-taylor, ing, aga-button, \
            stone-scoring or ancient-territory",
    };

    /// A game on an empty board, with Black to move.
    pub fn new(size: Size, rules: Rules, komi: f64) -> Self {
        Self::from_position(Position::new(size), Colour::Black, rules, komi)
    }

    pub fn from_options(options: &Options) -> Result<Self, BadOption> {
        Ok(Self::new(options.get("size")?, options.get("rules")?, options.number("komi")?))
    }

    /// A game from any position, with no history, prisoners or handicap.
    pub fn from_position(position: Position, to_move: Colour, rules: Rules, komi: f64) -> Self {
        let hash = position.zobrist();
        Self {
            rules,
            komi,
            start: position,
            handicap_placed: false,
            moves: Vec::new(),
            position,
            hash,
            to_move,
            seen: vec![(hash, to_move)],
            ko: None,
            passes: 0,
            prisoners: ByColour::default(),
            button_taker: None,
        }
    }

    /// Replaces the board and forgets the history. Rules, komi, prisoners and the button stay.
    pub fn set_up(&mut self, position: Position, to_move: Colour) {
        let fresh = Self::from_position(position, to_move, self.rules, self.komi);
        *self = Self { prisoners: self.prisoners, button_taker: self.button_taker, ..fresh };
    }

    /// Starts again with these Black stones as a handicap, and White to move.
    pub fn place_handicap(&mut self, stones: Points) {
        let mut position = Position::new(self.size());
        position.fill(stones, Some(Colour::Black));
        *self = Self::from_position(position, Colour::White, self.rules, self.komi);
        self.handicap_placed = true;
    }

    pub fn size(&self) -> Size {
        self.position.size()
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first of [`moves`](Self::moves).
    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The stones given to [`place_handicap`](Self::place_handicap).
    pub fn placed_handicap(&self) -> Points {
        if self.handicap_placed { self.start.stones(Colour::Black) } else { Points::EMPTY }
    }

    /// Who is to move, or would be if play went on.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// How many of the last moves were passes, but for one that took the button. Two end the game.
    pub fn passes(&self) -> u32 {
        self.passes
    }

    /// The stones that `colour` has captured.
    pub fn prisoners(&self, colour: Colour) -> u32 {
        self.prisoners[colour]
    }

    /// Whether a pass would take the button.
    pub fn has_button(&self) -> bool {
        self.rules.button && self.button_taker.is_none()
    }

    pub fn button_taker(&self) -> Option<Colour> {
        self.button_taker.filter(|_| self.rules.button)
    }

    /// The point where the player to move would retake a ko at once.
    pub fn ko(&self) -> Option<Point> {
        self.ko.filter(|ban| ban.colour == self.to_move)?.point
    }

    /// The [hash](Position::zobrist) of each board that superko remembers, and who was to move.
    pub fn seen(&self) -> &[(u64, Colour)] {
        &self.seen
    }

    /// Lifts every ko ban and ends any run of passes.
    pub fn lift_bans(&mut self) {
        self.seen = vec![(self.hash, self.to_move)];
        self.ko = None;
        self.passes = 0;
    }

    /// Why `colour` may not play at `point`, if it may not, whoever is to move.
    pub fn objection(&self, colour: Colour, point: Point) -> Option<&'static str> {
        let (_, removed) = match self.after(colour, point) {
            Ok(after) => after,
            Err(objection) => return Some(objection),
        };
        // One stone's suicide would be a pass in disguise, so no rules allow it.
        if !removed.suicided.is_empty() && (!self.rules.suicide || removed.suicided.len() == 1) {
            return Some("is suicide");
        }
        if self.ko == Some(Move { colour, point: Some(point) }) {
            return Some("retakes a ko");
        }
        let hash = self.hash_after(colour, point, removed);
        let repeats = match self.rules.ko {
            Ko::Simple => false,
            Ko::Positional => self.seen.iter().any(|seen| seen.0 == hash),
            Ko::Situational => self.seen.contains(&(hash, !colour)),
        };
        repeats.then_some("repeats an earlier position")
    }

    /// The points where `colour` may play, whoever is to move.
    pub fn legal_points(&self, colour: Colour) -> Points {
        let empty = self.position.empty().iter();
        empty.filter(|&point| self.objection(colour, point).is_none()).collect()
    }

    /// Plays any move on an empty point, or a pass, whatever the turn, ko and suicide rules say.
    pub fn play(&mut self, colour: Colour, point: Option<Point>) -> Result<Removed, Refusal> {
        let mut removed = Removed::default();
        if let Some(point) = point {
            (self.position, removed) =
                self.after(colour, point).map_err(|why| vertex::illegal(point, why))?;
            self.hash = self.hash_after(colour, point, removed);
        }
        let takes_ko = point.is_some_and(|point| {
            let around = Points::single(point).neighbours() & self.size().all();
            removed.captured.len() == 1
                && around - self.position.stones(!colour) == removed.captured
        });
        self.ko = takes_ko.then(|| Move { colour: !colour, point: removed.captured.first() });
        self.prisoners[colour] += removed.captured.len() as u32;
        self.prisoners[!colour] += removed.suicided.len() as u32;
        self.passes = if point.is_some() { 0 } else { self.passes + 1 };
        self.to_move = !colour;
        self.seen.push((self.hash, self.to_move));
        self.moves.push(Move { colour, point });
        if point.is_none() && self.has_button() {
            self.button_taker = Some(colour);
            // No earlier position can recur, as each had the button in it.
            self.lift_bans();
        }
        Ok(removed)
    }

    fn after(&self, colour: Colour, point: Point) -> Result<(Position, Removed), &'static str> {
        if !self.size().contains(point) {
            return Err("is off the board");
        }
        let mut next = self.position;
        let removed = next.play(colour, point).map_err(|_| "is occupied")?;
        Ok((next, removed))
    }

    fn hash_after(&self, colour: Colour, point: Point, removed: Removed) -> u64 {
        self.hash
            ^ Position::key(colour, point)
            ^ Position::keys(!colour, removed.captured)
            ^ Position::keys(colour, removed.suicided)
    }
}

impl Game for Go {
    fn turn(&self) -> Turn {
        if self.passes >= 2 { Turn::Over } else { Turn::of(self.to_move.into()) }
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        if self.turn().mover() != Some(seat) {
            return Vec::new();
        }
        vertex::moves_on(self.legal_points(self.to_move))
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if self.turn().mover().ok_or(Refusal::Over)? != seat {
            return Err(Refusal::OutOfTurn);
        }
        if let Some(point) = action.point()
            && let Some(objection) = self.objection(self.to_move, point)
        {
            return Err(vertex::illegal(point, objection));
        }
        self.force(seat, action)
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if seat.index() >= 2 {
            return Err(Refusal::OutOfTurn);
        }
        if action != Action::PASS && action.point().is_none() {
            return Err(Refusal::Illegal("not a move of Go".into()));
        }
        self.play(seat.colour(), action.point()).map(|_| Tried::Played)
    }

    fn give_turn(&mut self, seat: Seat) -> bool {
        if seat.index() >= 2 {
            return false;
        }
        if self.passes >= 2 || self.to_move != seat.colour() {
            self.passes = 0;
        }
        self.to_move = seat.colour();
        true
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        let fits = to_move.index() < 2;
        if fits {
            *self = Self::from_position(*position, to_move.colour(), self.rules, self.komi);
        }
        fits
    }

    fn standing(&self) -> Standing {
        Standing::by_score(self.count(Points::EMPTY))
    }

    fn standing_without(&self, dead: Points) -> Standing {
        Standing::by_score(self.count(dead))
    }

    fn load_diagram(&mut self, diagram: &str, to_move: Seat) -> Result<(), String> {
        let position = diagram.parse::<Position>().map_err(|bad| bad.to_string())?;
        if position.size() != self.size() {
            return Err(format!("the board's size is {}, not {}", self.size(), position.size()));
        }
        if to_move.index() >= 2 {
            return Err("Black or White must be to move".into());
        }
        self.set_up(position, to_move.colour());
        Ok(())
    }

    fn take_handicap(&mut self, stones: Points) -> bool {
        self.place_handicap(stones);
        true
    }

    fn parse_action(&self, text: &str) -> Result<Action, BadAction> {
        vertex::parse_move(self.size(), text)
    }

    fn action_name(&self, action: Action) -> String {
        vertex::move_name(action)
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let [black, white] = self.prisoners.0;
        let captures = ("captures".to_owned(), serde_json::json!({"B": black, "W": white}));
        View {
            size: self.size(),
            komi: self.komi,
            stones: Colour::BOTH
                .map(|colour| (colour.letter(), self.position.stones(colour)))
                .into(),
            score: Some(self.count(Points::EMPTY)),
            details: [captures].into_iter().collect(),
        }
    }
}
