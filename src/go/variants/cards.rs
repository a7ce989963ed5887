//! Card Go: each turn builds the shape on a card drawn from one's own pile.
//!
//! A turn is several actions: chance turns a card, then its stones are named one by one in any
//! order, and go down together with the last. [Cardie](super::cardie) adds the choice of a die.

mod deck;
mod step;

pub use deck::DECK;
pub use step::Step;

use super::common::{self, check_turn, smothered};
use crate::board::{ByColour, Colour, Point, Points, Position};
use crate::game::{
    Action, BadAction, BadOption, Game, Options, Refusal, Seat, Setting, Standing, Tried, Turn,
    View,
};
use crate::go::Go;
use crate::go::vertex::{self, illegal};
use crate::text::excerpt;
use std::ops::RangeInclusive;
use std::sync::Arc;
use step::WORDS;

/// Of the die.
pub const FACES: RangeInclusive<u8> = 1..=6;

/// How many of each card are left.
pub type Pile = [u16; DECK.len()];

/// The most stones that the removal card takes.
pub const REMOVALS: usize = 3;

/// How far the turn has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Card, die or pass.
    Choose,
    Draw,
    Roll,
    /// The legal placements of the card that hold every stone named so far.
    Shape {
        card: usize,
        named: Points,
        fits: Arc<[Points]>,
    },
    Remove {
        named: Points,
    },
    /// Stones that the die allows.
    Stones {
        left: u8,
        any_placed: bool,
    },
    /// A move of Go, once the pile is empty.
    Ordinary,
}

#[derive(Clone, Debug)]
pub struct Cards {
    pub has_die: bool,
    pub komi: f64,
    pub position: Position,
    pub to_move: Colour,
    pub phase: Phase,
    pub piles: ByColour<Pile>,
    /// Passes in a row.
    pub passes: u32,
    decks: u16,
    seen: Vec<u64>,
}

impl Cards {
    pub const SETTINGS: &[Setting] = &[
        Go::SIZE,
        Go::KOMI,
        Setting { name: "decks", default: "1", help: "how many decks of 32 cards make a pile" },
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        Self::dealt(options, false)
    }

    pub(super) fn dealt(options: &Options, has_die: bool) -> Result<Self, BadOption> {
        let mut game = Self {
            has_die,
            komi: options.number("komi")?,
            position: Position::new(options.get("size")?),
            to_move: Colour::Black,
            phase: Phase::Choose,
            piles: ByColour::default(),
            passes: 0,
            decks: options.whole("decks", 1..=100)? as u16,
            seen: Vec::new(),
        };
        game.place(&game.position.clone(), Colour::Black.into());
        Ok(game)
    }

    pub fn has_cards(&self) -> bool {
        self.piles[self.to_move].iter().any(|&copies| copies > 0)
    }

    pub(super) fn end_turn(&mut self, passed: bool) {
        self.passes = if passed { self.passes + 1 } else { 0 };
        self.to_move = !self.to_move;
        self.phase = match (self.has_die, self.has_cards()) {
            (true, _) => Phase::Choose,
            (false, true) => Phase::Draw,
            (false, false) => Phase::Ordinary,
        };
    }

    /// The board after the mover's `stones` go down together, or what forbids that.
    pub(super) fn after(&self, stones: Points) -> Result<Position, &'static str> {
        let (mut board, own) = (self.position, self.to_move);
        if !stones.is_within(board.empty()) {
            return Err("is occupied");
        }
        board.fill(stones, Some(own));
        let beside = (stones.neighbours() & board.stones(!own)).flood(board.stones(!own));
        board.fill(smothered(beside, board.empty()), None);
        if !smothered(stones.flood(board.stones(own)), board.empty()).is_empty() {
            return Err("is suicide");
        }
        if self.seen.contains(&board.zobrist()) {
            return Err("repeats an earlier position");
        }
        Ok(board)
    }

    pub(super) fn show(&mut self, board: Position) {
        self.position = board;
        self.seen.push(board.zobrist());
    }

    /// Whether `named` can be made up to a removal that brings back no earlier board.
    fn can_remove(&self, named: Points) -> bool {
        let rest = self.position.stones(!self.to_move) - named;
        if named.len() == REMOVALS || rest.is_empty() {
            return !self.seen.contains(&self.position.without(named).zobrist());
        }
        rest.iter().any(|point| self.can_remove(named | Points::single(point)))
    }

    fn draw(&mut self, card: usize) {
        self.piles[self.to_move][card] -= 1;
        let named = Points::EMPTY;
        if DECK[card].stones.is_empty() {
            self.phase = Phase::Remove { named };
        } else {
            let mut fits = DECK[card].placements(self.position.size());
            fits.retain(|&stones| self.after(stones).is_ok());
            self.phase = Phase::Shape { card, named, fits: fits.into() };
        }
        if self.steps() == [Step::Discard] {
            self.end_turn(false);
        }
    }

    /// What the mover, or chance, may do now.
    fn steps(&self) -> Vec<Step> {
        let legal = |&point: &Point| self.after(Points::single(point)).is_ok();
        let stones = || self.position.empty().iter().filter(legal).map(Step::Stone);
        let discard = |named: &Points| named.is_empty().then_some(Step::Discard);
        match &self.phase {
            Phase::Choose => {
                let card = self.has_cards().then_some(Step::ChooseCard);
                card.into_iter().chain([Step::ChooseDie, Step::Pass]).collect()
            }
            Phase::Draw => {
                let left = |&card: &usize| self.piles[self.to_move][card] > 0;
                (0..DECK.len()).filter(left).map(Step::Drawn).collect()
            }
            Phase::Roll => FACES.map(Step::Rolled).collect(),
            Phase::Shape { named, fits, .. } => {
                let open = fits.iter().fold(Points::EMPTY, |all, &fit| all | fit) - *named;
                open.iter().map(Step::Stone).chain(discard(named)).collect()
            }
            Phase::Remove { named } => {
                let rest = (self.position.stones(!self.to_move) - *named).iter();
                let open = rest.filter(|&point| self.can_remove(*named | Points::single(point)));
                open.map(Step::Remove).chain(discard(named)).collect()
            }
            Phase::Stones { .. } => stones().chain([Step::Stop]).collect(),
            Phase::Ordinary => stones().chain([Step::Pass]).collect(),
        }
    }

    /// Takes one of the [`steps`](Self::steps).
    fn take(&mut self, step: Step) {
        match (self.phase.clone(), step) {
            (_, Step::Pass) => self.end_turn(true),
            (_, Step::Discard) => self.end_turn(false),
            (_, Step::Drawn(card)) => self.draw(card),
            (Phase::Shape { card, mut named, fits }, Step::Stone(point)) => {
                named.insert(point);
                let fits = fits.iter().copied().filter(|fit| fit.contains(point)).collect();
                self.phase = Phase::Shape { card, named, fits };
                if named.len() == DECK[card].stones.len() {
                    self.show(self.after(named).expect("the shape fits"));
                    self.end_turn(false);
                }
            }
            (Phase::Remove { mut named }, Step::Remove(point)) => {
                named.insert(point);
                self.phase = Phase::Remove { named };
                if named.len() == REMOVALS || named == self.position.stones(!self.to_move) {
                    self.show(self.position.without(named));
                    self.end_turn(false);
                }
            }
            (Phase::Ordinary, Step::Stone(point)) => {
                self.show(self.after(Points::single(point)).expect("the move is legal"));
                self.end_turn(false);
            }
            _ => self.take_with_die(step),
        }
    }

    /// Why a step that is not among the [`steps`](Self::steps) is refused.
    fn objection(&self, step: Option<Step>) -> Refusal {
        let why = match (&self.phase, step) {
            (Phase::Stones { .. } | Phase::Ordinary, Some(Step::Stone(point))) => {
                let why = self.after(Points::single(point)).err();
                return illegal(point, why.unwrap_or("is off the board"));
            }
            (Phase::Shape { card, .. }, Some(Step::Stone(point))) => {
                return illegal(point, &format!("is in no legal {} here", DECK[*card].name));
            }
            (Phase::Remove { .. }, Some(Step::Remove(point))) => {
                return illegal(point, "holds no enemy stone that may be removed");
            }
            (Phase::Choose, _) if self.has_cards() => "expected card, die or pass",
            (Phase::Choose, _) => "expected die or pass",
            (Phase::Draw, _) => "expected a card that is left in the pile",
            (Phase::Roll, _) => "expected a roll from 1 to 6",
            (Phase::Shape { .. }, _) => "expected a stone of the shape or, before any, discard",
            (Phase::Remove { .. }, _) => "expected remove and a vertex or, before any, discard",
            (Phase::Stones { .. }, _) => "expected a vertex or stop",
            (Phase::Ordinary, _) => "expected a vertex or pass",
        };
        Refusal::Illegal(why.into())
    }
}

impl Game for Cards {
    fn turn(&self) -> Turn {
        match self.phase {
            _ if self.passes >= 2 => Turn::Over,
            Phase::Draw | Phase::Roll => Turn::Chance,
            _ => Turn::of(self.to_move.into()),
        }
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        if seat == Seat::CHANCE || self.turn().mover() != Some(seat) {
            return Vec::new();
        }
        self.steps().into_iter().map(Action::from).collect()
    }

    fn odds(&self) -> Vec<(Action, f64)> {
        let steps = if self.turn() == Turn::Chance { self.steps() } else { Vec::new() };
        let ways = |step: &Step| match *step {
            Step::Drawn(card) => f64::from(self.piles[self.to_move][card]),
            _ => 1.0,
        };
        let all: f64 = steps.iter().map(ways).sum();
        steps.iter().map(|step| ((*step).into(), ways(step) / all)).collect()
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        check_turn(self.turn(), seat)?;
        match Step::of(action) {
            Some(step) if self.steps().contains(&step) => self.take(step),
            step => return Err(self.objection(step)),
        }
        Ok(Tried::Played)
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        let Ok(colour) = common::colour_of(to_move) else { return false };
        self.piles = ByColour([DECK.map(|card| card.copies * self.decks); 2]);
        self.seen.clear();
        self.show(*position);
        self.to_move = !colour;
        self.end_turn(false);
        true
    }

    fn standing(&self) -> Standing {
        self.standing_without(Points::EMPTY)
    }

    fn standing_without(&self, dead: Points) -> Standing {
        Standing::by_score(common::area_lead(&self.position.without(dead)) - self.komi)
    }

    fn parse_action(&self, text: &str) -> Result<Action, BadAction> {
        let (size, lower) = (self.position.size(), text.to_ascii_lowercase());
        let step = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["remove", vertex] => Step::Remove(vertex::parse_point(size, vertex)?),
            // To place none of a roll is to pass, and may be said so.
            ["pass"] if matches!(self.phase, Phase::Stones { any_placed: false, .. }) => Step::Stop,
            [word] | ["chance", word] => {
                let known = WORDS.iter().find(|known| known.1 == word).map(|known| known.0);
                let card = DECK.iter().position(|card| card.name == word).map(Step::Drawn);
                let face = word.parse().ok().filter(|face| FACES.contains(face));
                match known.or(card).or(face.map(Step::Rolled)) {
                    Some(step) => step,
                    None if self.phase == Phase::Draw => {
                        let (word, valid) = (excerpt(word), DECK.map(|card| card.name).join(", "));
                        return Err(BadAction(format!(
                            "unknown card {word:?}; the cards are {valid}"
                        )));
                    }
                    None => Step::Stone(vertex::parse_point(size, word)?),
                }
            }
            _ => return Err(BadAction(format!("unknown action {:?}", excerpt(text)))),
        };
        Ok(step.into())
    }

    fn action_name(&self, action: Action) -> String {
        match Step::of(action) {
            Some(Step::Stone(point)) => point.to_string(),
            Some(Step::Remove(point)) => format!("remove {point}"),
            Some(Step::Rolled(face)) => face.to_string(),
            Some(Step::Drawn(card)) => DECK[card].name.into(),
            step => {
                WORDS.iter().find(|word| Some(word.0) == step).map_or("?", |word| word.1).into()
            }
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let piles = self.piles.0.map(|pile| {
            let left = DECK.iter().zip(pile).filter(|card| card.1 > 0);
            left.map(|(card, copies)| (card.name.to_owned(), copies.into()))
                .collect::<serde_json::Map<_, _>>()
        });
        let view = common::view_of(&self.position, self.komi, Some(self.standing().score))
            .with("player", self.to_move.letter())
            .with("piles", common::json_pair(ByColour(piles)));
        let (card, named) = match self.phase {
            Phase::Shape { card, named, .. } => (card, named),
            Phase::Remove { named } => (DECK.len() - 1, named),
            Phase::Stones { left, .. } => return view.with("stones_left", left),
            _ => return view,
        };
        view.with("card", DECK[card].name).with("named", common::json_points(named))
    }
}
