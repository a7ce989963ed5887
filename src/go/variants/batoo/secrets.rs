//! The secrets of Batoo: what a player is told, what is wiped, and where a hidden stone may be.
//!
//! An observation is the action, cut to its first word where it is secret; or `refused`, after
//! the action if it was the listener's own. Then comes `shown` and whatever has become public:
//! the other player's bases or bid, or hidden stones.

use super::{BASES, Batoo, HIGHEST_BID, Hidden, Phase, Step};
use crate::board::{ByColour, Colour, Point, Points};
use crate::game::{BadAction, Game, Seat, Turn, View};
use crate::go::Go;
use crate::go::variants::common::{self, check_turn};
use crate::go::vertex;
use crate::random::Random;
use crate::text::excerpt;

impl Batoo {
    /// Puts the hidden stone of `owner` on `point` or, with none, nowhere, from the turn when it
    /// was played. While it is hidden it has had no part in any capture, so the moves replay.
    pub(super) fn rehide(&mut self, owner: Colour, point: Option<Point>) {
        let Hidden::Secret { turn, .. } = self.hidden[owner] else { return };
        let mut go = Go::from_position(*self.go.start(), self.first, self.go.rules, 0.0);
        for (index, played) in self.go.moves().iter().enumerate() {
            // Only a referee who lies can make a move fall on a stone.
            let point = if index == turn { point } else { played.point };
            let point = point.filter(|&point| go.position().empty().contains(point));
            go.play(played.colour, point).expect("the point is empty");
        }
        self.go = go;
        self.hidden[owner] = Hidden::Secret { turn, point };
    }

    /// Where the hidden stone of `owner` may be, in a game redacted for the opponent.
    pub fn hiding_places(&self, owner: Colour) -> Points {
        let Hidden::Secret { turn, point: None } = self.hidden[owner] else { return Points::EMPTY };
        let mut board = *self.go.start();
        let mut places = board.size().all() - self.cleared[owner];
        for (index, played) in self.go.moves().iter().enumerate() {
            let removed = played.point.and_then(|point| board.play(played.colour, point).ok());
            if index >= turn {
                places -= board.occupied();
                if let Some(removed) = removed.filter(|_| played.colour == owner) {
                    places -= removed.captured.neighbours();
                }
            }
        }
        let is_quiet = |&point: &Point| board.clone().play(owner, point) == Ok(Default::default());
        places.iter().filter(is_quiet).collect()
    }

    /// The game as it would be if the hidden stone of `owner` were found on `point`.
    pub fn with_stone_found(&self, owner: Colour, point: Point) -> Self {
        let mut game = self.clone();
        game.rehide(owner, Some(point));
        game.reveal(owner);
        game
    }

    /// The game as it would begin if `first` moved first for nothing.
    pub fn unbid(&self, first: Colour) -> Self {
        let mut game = Self { bids: Default::default(), ..self.clone() };
        game.begin(first, 0);
        game
    }

    pub(super) fn wipe(&mut self, knower: Colour) {
        if self.phase == Phase::Bases {
            self.bases[!knower] = Points::EMPTY;
        }
        self.bids[!knower] = self.bids[!knower].map(|_| 0);
        self.rehide(!knower, None);
        self.cleared[knower] = Points::EMPTY;
        if self.to_move != knower {
            self.refused = Points::EMPTY;
        }
        self.told[!knower] = None;
        self.knower = Some(knower);
    }

    pub(super) fn seen_by(&self, viewer: Option<Seat>) -> View {
        let limited = viewer.filter(|_| self.turn() != Turn::Over).map(Seat::colour);
        let (mut game, knower) = (self.clone(), self.knower.or(limited));
        knower.inspect(|&knower| game.wipe(knower));
        let knows = |colour| knower.is_none_or(|knower| knower == colour);
        let score =
            knower.is_none_or(|knower| !game.is_hiding(!knower)).then(|| game.standing().score);
        let hidden = ByColour::from_fn(|colour| match game.hidden[colour] {
            Hidden::Unused => "unused".into(),
            Hidden::Secret { point, .. } => {
                point.map_or("somewhere".into(), |point| point.to_string())
            }
            Hidden::Revealed => "revealed".to_owned(),
        });
        let phase = match game.phase {
            Phase::Bases => "bases",
            Phase::Bids { again: false } => "bids",
            Phase::Bids { again: true } => "second bids",
            Phase::Lot { .. } => "lot",
            Phase::Play => "play",
        };
        let unused = |marks| common::json_points(marks & game.go.position().empty());
        View { score, ..game.go.view(None) }
            .with("phase", phase)
            .with("plus", unused(game.plus))
            .with("minus", unused(game.minus))
            .with("bases", common::json_pair(ByColour(game.bases.0.map(common::json_points))))
            .with(
                "bids",
                common::json_pair(ByColour::from_fn(|colour| {
                    game.bids[colour].filter(|_| knows(colour))
                })),
            )
            .with("bonus", common::json_pair(game.bonus))
            .with("hidden", common::json_pair(hidden))
            .with("scanned", common::json_pair(game.scanned))
    }

    pub(super) fn guess(&mut self, random: &mut Random) {
        let Some(other) = self.knower.take().map(|knower| !knower) else { return };
        let bid = random.below(usize::from(HIGHEST_BID) + 1) as u8;
        self.bids[other] = self.bids[other].map(|_| bid);
        let mut any = |points: Points| points.iter().nth(random.below(points.len()));
        while self.phase == Phase::Bases && self.bases[other].len() < self.picked[other] {
            let base = any(self.size().all() - self.bases[other]).expect("bases fit");
            self.bases[other].insert(base);
        }
        self.rehide(other, any(self.hiding_places(other)));
    }

    /// Takes in an observation, or fails having changed the game in part.
    pub(super) fn follow(&mut self, mover: Seat, observation: &str) -> Result<(), BadAction> {
        let bad = || BadAction(format!("impossible observation {:?}", excerpt(observation)));
        let knower = self.knower.ok_or(BadAction("the referee hears no observations".into()))?;
        check_turn(self.turn(), mover).map_err(|refusal| BadAction(refusal.to_string()))?;
        let (lower, size, own) = (observation.to_ascii_lowercase(), self.size(), mover.colour());
        let (event, shown) = lower.split_once(" shown ").unwrap_or((&lower, ""));
        let is_mine = mover == knower.into();
        match (self.phase, event) {
            (Phase::Bases, "base") if !is_mine => self.picked[own] += 1,
            (Phase::Bases, _) => match Step::parse(size, event)? {
                Step::Base(point) if is_mine && !self.bases[own].contains(point) => {
                    self.pick(own, point)
                }
                _ => return Err(bad()),
            },
            (Phase::Bids { .. }, "bid") if !is_mine => self.bids[own] = Some(0),
            (Phase::Bids { .. }, _) => match Step::parse(size, event)? {
                Step::Bid(bid) if is_mine => self.bids[own] = Some(bid),
                _ => return Err(bad()),
            },
            (Phase::Lot { .. }, _) => {
                self.attempt(mover, Step::parse(size, event)?.into()).map_err(|_| bad())?;
            }
            (Phase::Play, _) => {
                let shown = vertex::parse_points(size, shown)?;
                self.follow_play(knower, event, shown).ok_or_else(bad)?;
            }
        }
        if self.phase == Phase::Bases && self.picked.0 == [BASES; 2] {
            self.bases[!knower] = vertex::parse_points(size, shown)?;
            (self.bases[!knower].len() == BASES).then(|| self.show_bases()).ok_or_else(bad)?;
        } else if self.bids.0.iter().all(Option::is_some) {
            let bid = shown.parse().ok().filter(|&bid| bid <= HIGHEST_BID).ok_or_else(bad)?;
            self.bids[!knower] = Some(bid);
            self.show_bids();
        }
        self.told[knower] = Some(observation.to_owned());
        self.wipe(knower);
        Ok(())
    }

    fn follow_play(&mut self, knower: Colour, event: &str, shown: Points) -> Option<()> {
        let mover = self.to_move;
        let refused = event.strip_suffix("refused").map(str::trim);
        let step = Step::parse(self.size(), refused.unwrap_or(event)).ok();
        // A hidden move that captures is shown as it is made.
        let at_once = if let Some(Step::Hidden(point)) = step {
            Points::single(point)
        } else {
            Points::EMPTY
        };
        let shown_before = if refused.is_some() { shown } else { shown - at_once };
        for point in shown_before.iter() {
            let owner = if self.secret(knower) == Some(point) { knower } else { !knower };
            if owner != knower {
                (self.is_hiding(owner) && self.go.position().empty().contains(point))
                    .then_some(())?;
                self.rehide(owner, Some(point));
            }
            self.reveal(owner);
        }
        match step {
            Some(Step::Stone(point) | Step::Hidden(point)) if refused.is_some() => {
                self.note_refusal(point)
            }
            None if refused == Some("") => {}
            None if event == "hidden" && self.hidden[mover] == Hidden::Unused => self.hide(None),
            Some(Step::Scan(point)) if !self.scanned[mover] => self.note_scan(point),
            Some(Step::Pass) => self.advance(None),
            Some(Step::Stone(point)) if self.go.position().empty().contains(point) => {
                self.advance(Some(point))
            }
            Some(Step::Hidden(point)) if self.go.position().empty().contains(point) => {
                self.hide(Some(point))
            }
            _ => return None,
        }
        Some(())
    }
}
