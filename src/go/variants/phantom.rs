//! Phantom Go: each player sees only their own stones, and the referee says what is illegal.

mod memory;
mod news;

pub use memory::Memory;
pub use news::News;

use super::common::{self, check_turn, colour_of};
use crate::board::{ByColour, Colour, LARGE, Point, Points, Position, Size};
use crate::game::{
    Action, BadAction, BadOption, Game, Options, Refusal, Seat, Setting, Standing, Tried, Turn,
    View,
};
use crate::go::Go;
use crate::go::vertex::{self, illegal, move_of};
use crate::random::Random;

#[derive(Clone, Debug)]
pub struct Phantom {
    /// The true game or, once redacted, the stones that one player is sure of.
    go: Go,
    calls: Calls,
    to_move: Colour,
    passes: u32,
    prisoners: ByColour<u32>,
    memories: ByColour<Memory<LARGE>>,
    told: ByColour<Option<News>>,
    /// The player for whom the game was redacted.
    knower: Option<Colour>,
}

/// How much the referee says.
#[derive(Clone, Copy, Debug)]
struct Calls {
    reasons: bool,
    /// Whether the capturer, too, hears which stones were captured.
    captures: bool,
    atari: bool,
}

impl Phantom {
    pub const SETTINGS: &[Setting] = &[
        Setting { default: "9", ..Go::SIZE },
        Go::KOMI,
        Setting {
            name: "feedback",
            default: "reason",
            help: "reason (occupied, suicide or ko) or plain (illegal)",
        },
        Setting {
            name: "captures",
            default: "both",
            help: "who hears which stones were captured: both or victim",
        },
        Setting { name: "atari", default: "false", help: "whether the referee calls atari" },
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        let calls = Calls {
            reasons: options.one_of("feedback", &[("reason", true), ("plain", false)])?,
            captures: options.one_of("captures", &[("both", true), ("victim", false)])?,
            atari: options.flag("atari")?,
        };
        Ok(Self::starting(common::empty_board(options)?, calls))
    }

    fn starting(go: Go, calls: Calls) -> Self {
        Self {
            calls,
            to_move: go.to_move(),
            passes: 0,
            prisoners: ByColour::default(),
            memories: ByColour::from_fn(|colour| Memory::of(go.position(), colour)),
            told: ByColour::default(),
            knower: None,
            go,
        }
    }

    pub fn size(&self) -> Size {
        self.go.size()
    }

    pub fn komi(&self) -> f64 {
        self.go.komi
    }

    pub fn passes(&self) -> u32 {
        self.passes
    }

    pub fn memory(&self, colour: Colour) -> &Memory<LARGE> {
        &self.memories[colour]
    }

    /// Judges a stone on the true board, and gives the news for the mover and for the opponent.
    fn judge(&mut self, colour: Colour, point: Point) -> Result<[News; 2], Refusal> {
        if let Some(objection) = self.go.objection(colour, point) {
            let reason = match objection {
                _ if !self.calls.reasons => "illegal",
                "is occupied" => "occupied",
                "is suicide" => "suicide",
                _ => "ko",
            };
            return Ok([News::Refused(Some((point, reason))), News::Refused(None)]);
        }
        let before = *self.go.position();
        let captured = self.go.play(colour, Some(point))?.captured;
        let is_new = |side| {
            let was = in_atari(&before, side);
            in_atari(self.go.position(), side).components().any(|chain| !chain.meets(was))
        };
        let atari = ByColour::from_fn(|side| self.calls.atari && is_new(side));
        let shown = if self.calls.captures { captured } else { Points::EMPTY };
        let taken = captured.len();
        Ok([
            News::Played { point: Some(point), taken, captured: shown, atari },
            News::Played { point: None, taken, captured, atari },
        ])
    }

    /// Notes what both players learn from any news of a try by `mover`.
    fn proclaim(&mut self, mover: Colour, news: News) {
        match news {
            News::Refused(_) => self.to_move = mover,
            News::Pass => (self.to_move, self.passes) = (!mover, self.passes + 1),
            News::Played { taken, .. } => {
                (self.to_move, self.passes) = (!mover, 0);
                self.prisoners[mover] += taken as u32;
            }
        }
    }

    fn tell(&mut self, listener: Colour, mover: Colour, news: News) {
        self.memories[listener].learn(self.go.size(), listener, listener == mover, news);
        self.told[listener] = Some(news);
    }

    /// Replaces the true board by the stones of `colour` and these of the enemy.
    fn suppose(&mut self, colour: Colour, enemy: Points) {
        let mut board = Position::new(self.size());
        board.fill(self.memories[colour].own, Some(colour));
        board.fill(enemy, Some(!colour));
        self.go = Go::from_position(board, self.to_move, self.go.rules, self.go.komi);
    }
}

/// The stones of `colour` whose chains have one liberty.
fn in_atari(board: &Position, colour: Colour) -> Points {
    let short =
        board.stones(colour).components().filter(|&chain| board.liberties(chain).len() == 1);
    short.fold(Points::EMPTY, |all, chain| all | chain)
}

impl Game for Phantom {
    fn turn(&self) -> Turn {
        if self.passes >= 2 { Turn::Over } else { Turn::of(self.to_move.into()) }
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        if self.turn().mover() != Some(seat) {
            return Vec::new();
        }
        let memory = &self.memories[self.to_move];
        vertex::moves_on(self.size().all() - memory.own - memory.refused)
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        check_turn(self.turn(), seat)?;
        self.force(seat, action)
    }

    /// Lenient only about the turn: the referee's answers are the game.
    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        let mover = colour_of(seat)?;
        let memory = &self.memories[mover];
        let [own, other] = match move_of(self.size(), action)? {
            None => self.go.play(mover, None).map(|_| [News::Pass; 2])?,
            Some(point) if memory.own.contains(point) => {
                return Err(illegal(point, "holds your own stone"));
            }
            Some(point) if memory.refused.contains(point) => {
                return Err(illegal(point, "was refused in this turn"));
            }
            Some(point) => self.judge(mover, point)?,
        };
        self.proclaim(mover, own);
        self.tell(mover, mover, own);
        self.tell(!mover, mover, other);
        Ok(match own {
            News::Refused(Some((_, reason))) => Tried::Rebuffed(reason),
            _ => Tried::Played,
        })
    }

    fn give_turn(&mut self, seat: Seat) -> bool {
        if seat.index() < 2 && self.turn().mover() != Some(seat) {
            (self.to_move, self.passes) = (seat.colour(), 0);
        }
        seat.index() < 2
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        let placed = self.go.place(position, to_move);
        if placed {
            *self = Self::starting(self.go.clone(), self.calls);
        }
        placed
    }

    fn standing(&self) -> Standing {
        self.go.standing()
    }

    fn parse_action(&self, text: &str) -> Result<Action, BadAction> {
        self.go.parse_action(text)
    }

    fn action_name(&self, action: Action) -> String {
        self.go.action_name(action)
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let limited = viewer.filter(|_| self.turn() != Turn::Over).map(Seat::colour);
        let view = match self.knower.or(limited) {
            None => self.go.view(None),
            Some(colour) => {
                let (memory, mut board) = (&self.memories[colour], Position::new(self.size()));
                board.fill(memory.own, Some(colour));
                common::view_of(&board, self.go.komi, None)
                    .with("found", common::json_points(memory.found))
                    .with("refused", common::json_points(memory.refused))
                    .with("heard", self.told[colour].map(|news| news.to_string()))
            }
        };
        view.with("captures", common::json_pair(self.prisoners))
    }

    fn has_secrets(&self) -> bool {
        true
    }

    fn observation(&self, seat: Seat) -> Option<String> {
        self.told[seat.colour()].map(|news| news.to_string())
    }

    fn hear(&mut self, mover: Seat, observation: &str) -> Result<(), BadAction> {
        let knower = self.knower.ok_or(BadAction("the referee hears no observations".into()))?;
        check_turn(self.turn(), mover).map_err(|refusal| BadAction(refusal.to_string()))?;
        let (mover, news) = (mover.colour(), News::parse(self.size(), observation)?);
        let names_point =
            matches!(news, News::Refused(Some(_)) | News::Played { point: Some(_), .. });
        if news != News::Pass && names_point != (mover == knower) {
            return Err(BadAction(
                "a try is told with its vertex to the mover, and to nobody else".into(),
            ));
        }
        self.proclaim(mover, news);
        self.tell(knower, mover, news);
        self.redact(knower.into());
        Ok(())
    }

    fn redact(&mut self, seat: Seat) {
        let colour = seat.colour();
        self.suppose(colour, self.memories[colour].found);
        (self.memories[!colour], self.told[!colour]) = (Memory::default(), None);
        self.knower = Some(colour);
    }

    fn imagine(&mut self, random: &mut Random) {
        let Some(colour) = self.knower.take() else { return };
        self.suppose(colour, self.memories[colour].imagine(self.size().all(), random));
        let enemies = self.memories[colour].own.len();
        self.memories[!colour] = Memory { enemies, ..Memory::of(self.go.position(), !colour) };
    }
}
