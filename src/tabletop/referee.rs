//! A board game in progress, as the `Game` contract asks for it.

use super::Wanted;
use super::cells::{CellSet, Cells};
use super::code::decoy;
use super::history::Trace;
use super::position::{Move, Outcome, Phase, Piece, Position, Side, Sort};
use super::rules::Rules;
use crate::board::{Point, Size};
use crate::game::{Action, BadAction, Game, Refusal, Seat, Standing, Tried, Turn, View};
use crate::random::Random;
use crate::text::excerpt;
use serde_json::{Map, Value, json};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Tabletop {
    rules: Arc<Rules>,
    position: Position,
    /// Every position since a piece last entered or left the board, this one included.
    history: Vec<Trace>,
    /// The legal moves, were it not for repetition and the move limit.
    moves: Vec<Move>,
    /// The outcome, and what brought it about.
    ending: Option<(Outcome, &'static str)>,
    move_number: usize,
    /// In a game with secrets, what each side was told of the last ply, if not simply its name.
    told: [Option<String>; 2],
}

fn seat_of(side: Side) -> Seat {
    Seat(side as u8)
}

fn side_of(seat: Seat) -> Option<Side> {
    Side::BOTH.get(seat.index()).copied()
}

impl Tabletop {
    pub fn new(rules: Arc<Rules>) -> Self {
        let start = rules.start.clone();
        Self::starting_at(rules, start, 1)
    }

    fn starting_at(rules: Arc<Rules>, position: Position, move_number: usize) -> Self {
        let (history, moves, told) = Default::default();
        let mut game = Self { rules, position, history, moves, ending: None, move_number, told };
        game.judge();
        game
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn history(&self) -> &[Trace] {
        &self.history
    }

    /// Whether the choice that is due is a secret one, which is best made at random.
    pub fn is_choosing(&self) -> bool {
        self.position.phase == Phase::Choose
    }

    pub fn fen(&self) -> String {
        self.rules.fen(&self.position, self.move_number)
    }

    /// Replaces the position, with no history. `to_move` must agree with the FEN if both name a side.
    pub fn load_fen(&mut self, fen: &str, to_move: Option<Seat>) -> Result<(), String> {
        let (position, number) = self.rules.parse_fen(fen, to_move.and_then(side_of))?;
        *self = Self::starting_at(self.rules.clone(), position, number);
        Ok(())
    }

    /// The board as `viewer` sees it, drawn with Chinese characters or with letters.
    pub fn picture(&self, viewer: Option<Seat>, chinese: bool) -> String {
        self.rules.picture(&self.seen_by(viewer), chinese)
    }

    /// What ended the game.
    pub fn ending(&self) -> Option<&'static str> {
        self.ending.map(|ending| ending.1)
    }

    /// A legal action in Chinese notation, in a game that has it.
    pub fn chinese_name(&self, action: Action) -> Option<String> {
        self.rules.chinese_name(&self.position, self.legal(action)?)
    }

    /// The same in WXF's letters.
    pub fn wxf_name(&self, action: Action) -> Option<String> {
        self.rules.wxf_name(&self.position, self.legal(action)?)
    }

    /// An action of the mover as UCI spells it. Fairy-Stockfish counts ranks from 1; UCCI and most
    /// xiangqi engines, from 0. A pass is the general's move to his own point.
    pub fn uci_name(&self, action: Action, first_rank: u8) -> String {
        let general = self.rules.royals(&self.position, self.position.mover).cells().next();
        let stay = general.filter(|_| action == Action::PASS).map(|cell| Move::plain(cell, cell));
        self.rules.move_name_from(stay.unwrap_or(self.rules.spelt(action)), first_rank)
    }

    pub fn parse_uci(&self, text: &str, first_rank: u8) -> Result<Action, BadAction> {
        let mv =
            if text == "0000" { Some(Move::PASS) } else { self.rules.parse_move(text, first_rank) };
        let mv = mv.ok_or_else(|| BadAction(format!("{:?} is not a move", excerpt(text))))?;
        Ok(if mv.from == mv.to { Action::PASS } else { self.rules.action(mv) })
    }

    /// Goes on with a game that repetition or the move limit has ended, where a client is the judge.
    ///
    /// Clients have move limits of their own, or none. A search that trusted ours when it is near
    /// would find every move a draw, and hang a piece. So from there on the game has no limit.
    pub fn resume(&mut self) {
        const NEAR: u16 = 10;
        self.ending.take_if(|_| !self.moves.is_empty());
        if self.position.quiet.saturating_add(NEAR) >= self.rules.limit {
            Arc::make_mut(&mut self.rules).limit = Rules::NO_LIMIT;
        }
    }

    pub fn has_move_limit(&self) -> bool {
        self.rules.limit != Rules::NO_LIMIT
    }

    fn legal(&self, action: Action) -> Option<Move> {
        self.moves.iter().copied().find(|&mv| self.rules.action(mv) == action)
    }

    /// The seat that moves next, or would if the game went on.
    pub fn side_to_move(&self) -> Seat {
        seat_of(self.position.mover)
    }

    fn due(&self) -> Seat {
        if self.position.phase == Phase::Roll { Seat::CHANCE } else { seat_of(self.position.mover) }
    }

    /// Takes note of a new position.
    fn judge(&mut self) {
        let (rules, position) = (&*self.rules, &self.position);
        if position.quiet == 0 {
            self.history.clear();
        }
        self.history.push(rules.trace(position));
        self.moves = rules.all_moves(position);
        let stuck = if rules.in_check(position, position.mover) { "mate" } else { "no move" };
        self.ending = match position.outcome {
            Some(Outcome::Count) => Some((Outcome::Count, "count")),
            Some(outcome) => Some((outcome, "goal")),
            None if self.moves.is_empty() => Some((rules.when_stuck(position), stuck)),
            None => rules
                .repeated(position, &self.history, usize::MAX)
                .or_else(|| Some((rules.timed_out(position)?, "move limit"))),
        };
    }

    fn play(&mut self, mv: Move) {
        let next = self.rules.after(&self.position, mv);
        if self.has_secrets() {
            self.told =
                Side::BOTH.map(|side| decoy::observation(&self.rules, &self.position, mv, side));
        }
        let is_new_round = self.position.mover == Side::Second && next.mover == Side::First;
        self.move_number += usize::from(is_new_round);
        self.position = next;
        self.judge();
    }

    pub(super) fn seen_by(&self, viewer: Option<Seat>) -> Position {
        let mut position = self.position.clone();
        if let Some(side) = viewer.and_then(side_of).filter(|_| self.has_secrets()) {
            decoy::hide(&self.rules, &mut position, !side);
        }
        position
    }

    /// Why a move that is not listed is illegal.
    fn objection(&self, mv: Move) -> String {
        let (rules, position) = (&*self.rules, &self.position);
        let mut defined = Vec::new();
        rules.unchecked_moves(position, Wanted::All, &mut defined);
        let exposing = defined.into_iter().find(|&other| rules.action(other) == rules.action(mv));
        let name = |cell| rules.grid.name(cell);
        if let Some((mv, royal)) = exposing.zip(rules.royal) {
            let (mut next, royal) = (position.clone(), &rules.about(royal.kind).name);
            rules.shift(&mut next, mv);
            return match rules.in_check(&next, position.mover) {
                true => format!("it leaves the {royal} in check"),
                false => format!("it leaves the {royal}s facing"),
            };
        }
        let example = rules.move_name(self.moves[0]);
        let piece = position.at(mv.from).filter(|piece| piece.side() == position.mover);
        match (mv.sort, piece) {
            _ if position.phase != Phase::Move
                || self.moves.iter().all(|other| other.sort != mv.sort) =>
            {
                format!("the ply that is due is one such as {example}")
            }
            (Sort::Plain, None) => format!("the mover has no piece on {}", name(mv.from)),
            (_, Some(_)) if mv.from == position.frozen => {
                format!("the piece on {} is frozen", name(mv.from))
            }
            (_, Some(piece)) => {
                let to = |other: &&Move| (other.from, other.to) == (mv.from, mv.to);
                let (piece, from) = (&rules.about(piece.kind()).name, name(mv.from));
                match self.moves.iter().find(to) {
                    Some(&other) => {
                        format!("such a move is written like {}", rules.move_name(other))
                    }
                    None => {
                        let (to, why) = (name(mv.to), self.obstacle(mv));
                        format!("the {piece} on {from} cannot go to {to}: {why}")
                    }
                }
            }
            _ => format!("{} is not open to the mover", rules.move_name(mv)),
        }
    }
}

impl Game for Tabletop {
    fn turn(&self) -> Turn {
        match self.due() {
            _ if self.ending.is_some() => Turn::Over,
            Seat::CHANCE => Turn::Chance,
            seat => Turn::of(seat),
        }
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        let is_due = self.ending.is_none() && seat == self.due() && seat != Seat::CHANCE;
        self.moves.iter().filter(|_| is_due).map(|&mv| self.rules.action(mv)).collect()
    }

    fn odds(&self) -> Vec<(Action, f64)> {
        let rolls = self.moves.iter().filter(|_| self.turn() == Turn::Chance);
        rolls.map(|&mv| (self.rules.action(mv), 1.0 / self.moves.len() as f64)).collect()
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if self.ending.is_some() { Err(Refusal::Over) } else { self.force(seat, action) }
    }

    /// Plays on after a repetition or the move limit, as clients with other rules for those do.
    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if self.moves.is_empty() {
            return Err(Refusal::Over);
        }
        if seat != self.due() {
            return Err(Refusal::OutOfTurn);
        }
        let illegal = || Refusal::Illegal(self.objection(self.rules.spelt(action)));
        self.play(self.legal(action).ok_or_else(illegal)?);
        Ok(Tried::Played)
    }

    fn load_diagram(&mut self, diagram: &str, to_move: Seat) -> Result<(), String> {
        self.load_fen(diagram, Some(to_move))
    }

    fn standing(&self) -> Standing {
        let otherwise = if self.rules.has_count() { Outcome::Count } else { Outcome::Draw };
        match self.ending.map_or(otherwise, |ending| ending.0) {
            Outcome::Win(side) => {
                Standing { score: 0.0, winners: [seat_of(side)].into_iter().collect() }
            }
            Outcome::Draw => Standing::by_score(0.0),
            Outcome::Count => Standing::by_score(self.rules.count(&self.position)),
        }
    }

    fn parse_action(&self, text: &str) -> Result<Action, BadAction> {
        let (rules, text) = (&*self.rules, text.trim());
        if let Some(mv) = rules.parse_move(text, 1) {
            return Ok(rules.action(mv));
        }
        let names =
            |moves: &[Move]| moves.iter().map(|&mv| rules.move_name(mv)).collect::<Vec<_>>();
        let cause = match rules.chinese_moves(&self.position, text).as_deref() {
            Some(&[mv]) => return Ok(rules.action(mv)),
            Some([]) => "no legal move fits it".to_owned(),
            Some(moves) => format!("it could be {}", names(moves).join(" or ")),
            None => match self.moves.first() {
                Some(&mv) => format!("expected one such as {}", rules.move_name(mv)),
                None => "the game is over".to_owned(),
            },
        };
        Err(BadAction(format!("invalid move {:?}: {cause}", excerpt(text))))
    }

    fn action_name(&self, action: Action) -> String {
        self.rules.move_name(self.rules.spelt(action))
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let (rules, grid, position) = (&*self.rules, self.rules.grid, self.seen_by(viewer));
        let point = |cell| Point::new(grid.file(cell).into(), grid.rank(cell).into());
        let stones = Side::BOTH.map(|side| {
            (self.seats()[side.index()], position.side(side).cells().map(point).collect())
        });
        let names = |cells: Cells| cells.cells().map(|cell| grid.name(cell)).collect::<Value>();
        let pieces = position.occupied().cells().map(|cell| position.piece(cell));
        let by_letter = |piece: Piece| {
            (rules.letter(piece).into(), names(position.pieces(piece.side(), piece.kind())))
        };
        let mut details = Map::new();
        details.insert("fen".into(), rules.fen(&position, self.move_number).into());
        details.insert("pieces".into(), pieces.map(by_letter).collect::<Map<_, _>>().into());
        details.insert("ending".into(), json!(self.ending()));
        View {
            size: Size::new(grid.width.into(), grid.height.into())
                .expect("a side has 2 to 16 points"),
            komi: rules.komi,
            stones: stones.into(),
            score: Some(if rules.has_count() { rules.count(&position) } else { 0.0 }),
            details,
        }
    }

    fn count_plies(&self, depth: u32, give_up: &mut dyn FnMut() -> bool) -> Option<Option<u64>> {
        Some(self.rules.perft(&self.position, depth, give_up))
    }

    fn observation(&self, seat: Seat) -> Option<String> {
        self.told.get(seat.index())?.clone()
    }

    fn has_secrets(&self) -> bool {
        self.rules.has_secrets()
    }

    fn hear(&mut self, mover: Seat, observation: &str) -> Result<(), BadAction> {
        if !self.has_secrets() {
            return Err(BadAction("this game hides nothing".into()));
        }
        let mut heard = self.clone();
        let (action, hider) = decoy::hear(&self.rules, &mut heard.position, observation)
            .ok_or_else(|| BadAction(format!("invalid observation {:?}", excerpt(observation))))?;
        heard.force(mover, action).map_err(|refusal| BadAction(refusal.to_string()))?;
        if let Some(hider) = hider {
            heard.redact(seat_of(!hider));
        }
        *self = heard;
        Ok(())
    }

    fn redact(&mut self, seat: Seat) {
        self.position = self.seen_by(Some(seat));
        let told = self.observation(seat);
        self.told = Side::BOTH.map(|side| told.clone().filter(|_| seat_of(side) == seat));
    }

    fn imagine(&mut self, random: &mut Random) {
        if self.has_secrets() {
            decoy::imagine(&self.rules, &mut self.position, random);
        }
    }
}
