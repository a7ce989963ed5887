//! Batoo: secret bases, a bid for the first move, marked points, a hidden stone and a scan.

mod opening;
mod secrets;
mod step;
mod tries;

pub use step::{HIGHEST_BID, Step};

use super::common::{self, check_turn};
use crate::board::{ByColour, Colour, Point, Points, Position, Size};
use crate::game::{
    Action, BadAction, BadOption, CountRows, Game, Options, Refusal, Seat, Setting, Standing,
    Tried, Turn, View,
};
use crate::go::Go;
use crate::go::vertex;
use crate::random::Random;

pub const BASES: usize = 3;
/// What a mark gives or takes, and what a living base stone counts.
pub const MARK: i32 = 5;
pub const SCAN_COST: i32 = 2;
const STANDARD: Size = Size::square(11);
/// The plus points and the minus points of the standard board.
const STANDARD_MAP: [&str; 2] = ["A6,F1,F11,L6", "C3,C9,J3,J9"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Bases,
    Bids {
        again: bool,
    },
    /// Both bid this, for a second tie.
    Lot {
        bid: u8,
    },
    Play,
}

/// One player's hidden move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    Unused,
    /// It was this turn of the game. The point is missing where it has been redacted.
    Secret {
        turn: usize,
        point: Option<Point>,
    },
    Revealed,
}

#[derive(Clone, Debug)]
pub struct Batoo {
    /// The board and its history. A hidden move that is redacted stands in it as a pass.
    go: Go,
    pub phase: Phase,
    pub to_move: Colour,
    pub passes: u32,
    /// The marks not yet seen to be used up.
    pub plus: Points,
    pub minus: Points,
    /// The points picked, and from the bids on the base stones still on the board.
    pub bases: ByColour<Points>,
    /// The public points for marks, the bid and the scan.
    pub bonus: ByColour<i32>,
    pub hidden: ByColour<Hidden>,
    pub scanned: ByColour<bool>,
    /// The points rebuffed in this turn.
    pub refused: Points,
    /// The marks that the options chose, where they are not the standard ones.
    map: [Option<Points>; 2],
    tie_first: Option<Colour>,
    first: Colour,
    picked: ByColour<usize>,
    bids: ByColour<Option<u8>>,
    /// The winning bid, for the player who did not make it.
    received: ByColour<u8>,
    /// Where each colour's hidden stone has been shown not to be.
    cleared: ByColour<Points>,
    told: ByColour<Option<String>>,
    /// The player for whom the game was redacted.
    knower: Option<Colour>,
}

impl Batoo {
    pub const SETTINGS: &[Setting] = &[
        Setting { default: "11", ..Go::SIZE },
        Setting {
            name: "plus",
            default: STANDARD_MAP[0],
            help: "the points that gain 5; by default none but on 11x11",
        },
        Setting {
            name: "minus",
            default: STANDARD_MAP[1],
            help: "the points that lose 5; by default none but on 11x11",
        },
        Setting {
            name: "tie_first",
            default: "random",
            help: "who starts after two tied bids: random, B or W",
        },
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        let size = options.get("size")?;
        let marks = |name, standard| {
            let chosen = Some(options.text(name)).filter(|&text| text != standard);
            let points = chosen.map(|list| vertex::parse_points(size, list)).transpose();
            points.map_err(|bad| BadOption::value(name, bad.0.trim_start_matches("illegal move: ")))
        };
        let map = [marks("plus", STANDARD_MAP[0])?, marks("minus", STANDARD_MAP[1])?];
        let firsts = [("random", None), ("B", Some(Colour::Black)), ("W", Some(Colour::White))];
        let tie_first = options.one_of("tie_first", &firsts)?;
        let game = Self::starting(&Position::new(size), map, tie_first);
        match (game.plus & game.minus).first() {
            Some(point) => Err(BadOption::value("plus", format!("{point} is a minus point too"))),
            None => Ok(game),
        }
    }

    fn starting(board: &Position, map: [Option<Points>; 2], tie_first: Option<Colour>) -> Self {
        let standard = common::set_up(
            STANDARD,
            if board.size() == STANDARD { STANDARD_MAP } else { ["", ""] },
        );
        let marks =
            |kind: usize| map[kind].unwrap_or(standard.stones(Colour::BOTH[kind])) & board.empty();
        Self {
            go: Go::from_position(*board, Colour::Black, common::RULES, 0.0),
            phase: Phase::Bases,
            to_move: Colour::Black,
            passes: 0,
            plus: marks(0),
            minus: marks(1),
            bases: ByColour::default(),
            bonus: ByColour::default(),
            hidden: ByColour([Hidden::Unused; 2]),
            scanned: ByColour::default(),
            refused: Points::EMPTY,
            map,
            tie_first,
            first: Colour::Black,
            picked: ByColour::default(),
            bids: ByColour::default(),
            received: ByColour::default(),
            cleared: ByColour::default(),
            told: ByColour::default(),
            knower: None,
        }
    }

    pub fn size(&self) -> Size {
        self.go.size()
    }

    /// The board and its history, less whatever has been redacted.
    pub fn board(&self) -> &Go {
        &self.go
    }

    pub fn is_hiding(&self, colour: Colour) -> bool {
        matches!(self.hidden[colour], Hidden::Secret { .. })
    }

    /// The stone that `colour` still hides, unless it is redacted.
    pub fn secret(&self, colour: Colour) -> Option<Point> {
        if let Hidden::Secret { point, .. } = self.hidden[colour] { point } else { None }
    }

    /// What the first stone on `point` gains.
    pub fn mark(&self, point: Point) -> i32 {
        MARK * (i32::from(self.plus.contains(point)) - i32::from(self.minus.contains(point)))
    }

    fn trigger(&mut self, colour: Colour, point: Point) {
        self.bonus[colour] += self.mark(point);
        self.plus.remove(point);
        self.minus.remove(point);
    }

    /// Shows the hidden stone of `owner` for good, and with it any mark that it triggered.
    fn reveal(&mut self, owner: Colour) {
        if let Some(point) = self.secret(owner) {
            self.trigger(owner, point);
            (self.hidden[owner], self.cleared[owner]) = (Hidden::Revealed, Points::EMPTY);
        }
    }

    /// Plays a pass, or a stone on an empty point, and reveals what its captures give away.
    fn advance(&mut self, point: Option<Point>) {
        let mover = self.to_move;
        let captured = self.go.play(mover, point).expect("the point is empty").captured;
        if let Some(point) = point.filter(|&point| self.secret(mover) != Some(point)) {
            self.trigger(mover, point);
        }
        for (owner, telltale) in [(mover, captured.neighbours()), (!mover, captured)] {
            if self.secret(owner).is_some_and(|secret| telltale.contains(secret)) {
                self.reveal(owner);
            }
        }
        self.bases[!mover] -= captured;
        self.passes = if point.is_some() { 0 } else { self.passes + 1 };
        (self.to_move, self.refused) = (!mover, Points::EMPTY);
    }

    fn hide(&mut self, point: Option<Point>) {
        self.hidden[self.to_move] = Hidden::Secret { turn: self.go.moves().len(), point };
        self.advance(point);
        self.passes = 0;
    }

    fn note_scan(&mut self, point: Point) {
        self.scanned[self.to_move] = true;
        self.bonus[self.to_move] -= SCAN_COST;
        self.clear(point);
    }

    fn note_refusal(&mut self, point: Point) {
        self.refused.insert(point);
        self.clear(point);
    }

    fn clear(&mut self, point: Point) {
        if self.is_hiding(!self.to_move) {
            self.cleared[!self.to_move].insert(point);
        }
    }

    fn count(&self, dead: Points) -> (ByColour<Points>, CountRows) {
        let board = self.go.position().without(dead);
        let territory = ByColour::from_fn(|colour| board.territory(colour) - self.minus);
        let row = |name, points: &dyn Fn(Colour) -> i32| {
            (name, ByColour::from_fn(|own| points(own).into()))
        };
        let bid = |colour| i32::from(self.received[colour]);
        let scan = |colour| -SCAN_COST * i32::from(self.scanned[colour]);
        let unseen = |colour| self.secret(colour).map_or(0, |point| self.mark(point));
        let rows = vec![
            row("territory", &|own| territory[own].len() as i32),
            row("stones", &|own| (board.stones(own) - self.bases[own]).len() as i32),
            row("bases", &|own| MARK * (board.stones(own) & self.bases[own]).len() as i32),
            row("marked points", &|own| self.bonus[own] - bid(own) - scan(own) + unseen(own)),
            row("bid received", &bid),
            row("scan", &scan),
        ];
        (territory, rows)
    }

    /// Reopens a finished game for `mover`. What the count has shown stays shown.
    fn resume(&mut self, mover: Colour) -> Tried {
        let shown: Points = Colour::BOTH.into_iter().filter_map(|own| self.secret(own)).collect();
        Colour::BOTH.into_iter().for_each(|owner| self.reveal(owner));
        self.give_turn(mover.into());
        let shown = (!shown.is_empty()).then(|| format!(" shown {}", vertex::list(shown)));
        let told = format!("{}{}", Step::Resume, shown.unwrap_or_default());
        self.told = ByColour::from_fn(|_| Some(told.clone()));
        Tried::Played
    }

    /// Takes a step that is allowed, and gives what it shows to each player.
    fn take(&mut self, mover: Colour, step: Step) -> (Tried, ByColour<String>) {
        let secrets = ByColour::from_fn(|colour| self.secret(colour));
        let (mut tried, mut shown) = (Tried::Played, ByColour::default());
        match (step, self.phase) {
            (Step::Base(point), _) => {
                self.pick(mover, point);
                if self.picked.0 == [BASES; 2] {
                    shown = ByColour::from_fn(|colour| vertex::list(self.bases[!colour]));
                    self.show_bases();
                }
            }
            (Step::Bid(bid), _) => {
                self.bids[mover] = Some(bid);
                if let [Some(black), Some(white)] = self.bids.0 {
                    shown = ByColour([white.to_string(), black.to_string()]);
                    self.show_bids();
                }
            }
            (Step::Lot(first), Phase::Lot { bid }) => self.begin(first, bid),
            (Step::Scan(point), _) => {
                if self.secret(!mover) == Some(point) {
                    self.reveal(!mover);
                }
                self.note_scan(point);
            }
            (Step::Stone(point), _) => tried = self.try_stone(point, false),
            (Step::Hidden(point), _) => tried = self.try_stone(point, true),
            _ => self.advance(None),
        }
        let revealed = Colour::BOTH.into_iter().filter(|&colour| !self.is_hiding(colour));
        let revealed: Points = revealed.filter_map(|colour| secrets[colour]).collect();
        if !revealed.is_empty() {
            shown = ByColour::from_fn(|_| vertex::list(revealed));
        }
        (tried, shown)
    }
}

impl Game for Batoo {
    fn turn(&self) -> Turn {
        let those = |waits: &dyn Fn(Colour) -> bool| {
            Turn::Seats(
                Colour::BOTH.into_iter().filter(|&colour| waits(colour)).map(Seat::from).collect(),
            )
        };
        match self.phase {
            Phase::Bases => those(&|colour| self.picked[colour] < BASES),
            Phase::Bids { .. } => those(&|colour| self.bids[colour].is_none()),
            Phase::Lot { .. } => Turn::Chance,
            Phase::Play if self.passes >= 2 => Turn::Over,
            Phase::Play => Turn::of(self.to_move.into()),
        }
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        if seat == Seat::CHANCE || check_turn(self.turn(), seat).is_err() {
            return Vec::new();
        }
        let on_points = |kind: fn(Point) -> Step| self.size().all().iter().map(kind);
        let steps: Vec<Step> = match self.phase {
            Phase::Bases => on_points(Step::Base).collect(),
            Phase::Play => [Step::Stone, Step::Hidden, Step::Scan]
                .into_iter()
                .flat_map(on_points)
                .chain([Step::Pass])
                .collect(),
            _ => (0..=HIGHEST_BID).map(Step::Bid).collect(),
        };
        let allowed =
            steps.into_iter().filter(|&step| self.refusal(seat.colour(), Some(step)).is_none());
        allowed.map(Action::from).collect()
    }

    fn odds(&self) -> Vec<(Action, f64)> {
        let lots = Colour::BOTH.map(|first| (Step::Lot(first).into(), 0.5));
        if self.turn() == Turn::Chance { lots.into() } else { Vec::new() }
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        check_turn(self.turn(), seat)?;
        let (mover, step) = (seat.colour(), Step::of(action));
        self.refusal(mover, step).map_or(Ok(()), Err)?;
        let step = step.expect("an unknown action is refused");
        let (tried, shown) = self.take(mover, step);
        self.told = ByColour::from_fn(|listener| {
            let event = match (step, tried) {
                (_, Tried::Rebuffed(_)) if listener == mover => format!("{step} refused"),
                (_, Tried::Rebuffed(_)) => "refused".into(),
                (Step::Base(_), _) if listener != mover => "base".into(),
                (Step::Bid(_), _) if listener != mover => "bid".into(),
                (Step::Hidden(_), _) if listener != mover && self.is_hiding(mover) => {
                    "hidden".into()
                }
                _ => step.to_string(),
            };
            Some(if shown[listener].is_empty() {
                event
            } else {
                format!("{event} shown {}", shown[listener])
            })
        });
        Ok(tried)
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if action == Step::Resume.into() && self.turn() == Turn::Over {
            return common::colour_of(seat).map(|colour| self.resume(colour));
        }
        let mut given = self.clone();
        given.give_turn(seat);
        given.attempt(seat, action).inspect(|_| *self = given)
    }

    fn give_turn(&mut self, seat: Seat) -> bool {
        if self.phase == Phase::Play && seat.index() < 2 && self.turn().mover() != Some(seat) {
            (self.to_move, self.passes, self.refused) = (seat.colour(), 0, Points::EMPTY);
        }
        seat != Seat::CHANCE && check_turn(self.turn(), seat).is_ok()
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        let Ok(first) = common::colour_of(to_move) else { return false };
        *self = Self::starting(position, self.map, self.tie_first);
        self.begin(first, 0);
        true
    }

    fn standing(&self) -> Standing {
        self.standing_without(Points::EMPTY)
    }

    fn standing_without(&self, dead: Points) -> Standing {
        let (_, rows) = self.count(dead);
        Standing::by_score(rows.iter().map(|(_, ByColour([black, white]))| black - white).sum())
    }

    fn own_count(&self, dead: Points) -> Option<(ByColour<Points>, CountRows)> {
        Some(self.count(dead))
    }

    fn parse_action(&self, text: &str) -> Result<Action, BadAction> {
        Step::parse(self.size(), text).map(Action::from)
    }

    fn action_name(&self, action: Action) -> String {
        Step::of(action).map_or("?".into(), |step| step.to_string())
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        self.seen_by(viewer)
    }

    fn has_secrets(&self) -> bool {
        true
    }

    fn observation(&self, seat: Seat) -> Option<String> {
        self.told[seat.colour()].clone()
    }

    fn hear(&mut self, mover: Seat, observation: &str) -> Result<(), BadAction> {
        let mut next = self.clone();
        next.follow(mover, observation).map(|()| *self = next)
    }

    fn redact(&mut self, seat: Seat) {
        self.wipe(seat.colour());
    }

    fn imagine(&mut self, random: &mut Random) {
        self.guess(random);
    }
}
