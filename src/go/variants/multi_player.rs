//! Go for up to six colours, alone or in teams, after Robert Jasiek's rules.

use super::common::{check_turn, smothered};
use crate::board::{Bitboard, Colour, LARGE, Point, Points, Position, Size};
use crate::game::{
    Action, BadAction, BadOption, EarlyEnd, Game, Options, Refusal, Seat, Seats, Setting, Standing,
    Tried, Turn, View,
};
use crate::go::Go;
use crate::go::vertex::{self, illegal, move_of};
use crate::random::scatter;
use crate::text::excerpt;

pub const MOST_COLOURS: usize = 6;
const NAMES: [&str; MOST_COLOURS] = ["B", "W", "R", "G", "Y", "P"];

/// The stones of each colour.
pub type Stones<const W: usize> = [Bitboard<W>; MOST_COLOURS];

#[derive(Clone, Debug)]
pub struct MultiPlayer {
    pub table: Seating,
    pub size: Size,
    pub stones: Stones<LARGE>,
    pub to_move: usize,
    /// Passes in a row, counting those of players who have resigned.
    pub passes: usize,
    pub resigned: [bool; MOST_COLOURS],
    seen: Vec<u64>,
}

/// Who plays with whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating {
    pub players: usize,
    /// The team of each colour, named by its first member.
    pub team: [usize; MOST_COLOURS],
    /// Whether allied stones form one chain.
    pub joined: bool,
    pub suicide: bool,
}

impl Seating {
    /// The stones of the team of `colour`.
    pub fn allied<const W: usize>(&self, stones: &Stones<W>, colour: usize) -> Bitboard<W> {
        let allies = (0..self.players).filter(|&other| self.team[other] == self.team[colour]);
        allies.fold(Bitboard::EMPTY, |all, ally| all | stones[ally])
    }

    /// The stones with which those of `colour` form chains.
    pub fn kin<const W: usize>(&self, stones: &Stones<W>, colour: usize) -> Bitboard<W> {
        if self.joined { self.allied(stones, colour) } else { stones[colour] }
    }

    /// The board after a stone goes on an empty cell, unless that is a forbidden suicide.
    pub fn after<const W: usize>(
        &self,
        mut stones: Stones<W>,
        all: Bitboard<W>,
        colour: usize,
        cell: usize,
    ) -> Option<Stones<W>> {
        stones[colour].set(cell);
        let empty = stones.iter().fold(all, |empty, &stones| empty - stones);
        let (own, beside) = (self.kin(&stones, colour), Bitboard::single_cell(cell).neighbours());
        let mut taken = Bitboard::EMPTY;
        for other in (0..self.players).filter(|&other| (stones[other] - own).meets(beside)) {
            let kin = self.kin(&stones, other);
            taken |= smothered((beside & kin).flood(kin), empty);
        }
        if taken.is_empty() && !beside.meets(empty) {
            taken = smothered(Bitboard::single_cell(cell).flood(own), empty);
            if !taken.is_empty() && (!self.suicide || taken.len() == 1) {
                return None;
            }
        }
        Some(stones.map(|stones| stones - taken))
    }

    /// For each colour, the points that its team owns.
    pub fn areas<const W: usize>(&self, stones: &Stones<W>, all: Bitboard<W>) -> Stones<W> {
        let empty = stones.iter().fold(all, |empty, &stones| empty - stones);
        let reach = |stones: Bitboard<W>| (stones.neighbours() & empty).flood(empty);
        std::array::from_fn(|colour| {
            let own =
                if colour < self.players { self.allied(stones, colour) } else { Bitboard::EMPTY };
            own | (reach(own) - reach(all - empty - own))
        })
    }
}

impl MultiPlayer {
    /// Giving up, which leaves the others to play on. It is always allowed and never listed.
    pub const RESIGN: Action = Action(Point::LIMIT as u16);

    pub const SETTINGS: &[Setting] = &[
        Go::SIZE,
        Setting { name: "players", default: "3", help: "2 to 6, who take B W R G Y P in turn" },
        Setting { name: "teams", default: "none", help: "fixed teams, such as B+R,W+G" },
        Setting {
            name: "alliance",
            default: "score",
            help: "what allies share: score, or chains as well",
        },
        Setting { name: "suicide", default: "false", help: "whether a chain may kill itself" },
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        let players = options.whole("players", 2..=MOST_COLOURS as u32)? as usize;
        let table = Seating {
            players,
            team: teams(options.text("teams"), players)
                .map_err(|why| BadOption::value("teams", why))?,
            joined: options.one_of("alliance", &[("score", false), ("chains", true)])?,
            suicide: options.flag("suicide")?,
        };
        Ok(Self::starting(table, &Position::new(options.get("size")?), 0))
    }

    fn starting(table: Seating, position: &Position, to_move: usize) -> Self {
        let mut stones = Stones::default();
        stones[..2].copy_from_slice(&Colour::BOTH.map(|colour| position.stones(colour)));
        let (size, seen) = (position.size(), vec![hash(&stones)]);
        Self { table, size, stones, to_move, passes: 0, resigned: [false; MOST_COLOURS], seen }
    }

    fn empty(&self) -> Points {
        self.stones.iter().fold(self.size.all(), |empty, &stones| empty - stones)
    }

    fn after(&self, colour: usize, point: Point) -> Result<Stones<LARGE>, &'static str> {
        if !self.empty().contains(point) {
            return Err("is occupied");
        }
        let after = self.table.after(self.stones, self.size.all(), colour, point.index());
        let stones = after.ok_or("is suicide")?;
        if self.seen.contains(&hash(&stones)) {
            return Err("repeats an earlier position");
        }
        Ok(stones)
    }

    /// The colours that have not resigned.
    fn playing(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.table.players).filter(|&colour| !self.resigned[colour])
    }

    fn has_rivals(&self) -> bool {
        let mut teams = self.playing().map(|colour| self.table.team[colour]);
        teams.next().is_some_and(|first| teams.any(|team| team != first))
    }

    /// Gives the turn to `colour`, or passes it on from those who have resigned.
    fn turn_to(&mut self, colour: usize) {
        self.to_move = colour % self.table.players;
        while self.resigned[self.to_move] {
            self.passes += 1;
            self.to_move = (self.to_move + 1) % self.table.players;
        }
    }
}

/// The team of each colour, from a list such as `B+R,W+G`.
fn teams(list: &str, players: usize) -> Result<[usize; MOST_COLOURS], String> {
    let mut team = std::array::from_fn(|colour| colour);
    let mut named = Vec::new();
    for group in vertex::items(list) {
        let first = named.len();
        for name in group.split('+') {
            let colour = NAMES[..players].iter().position(|own| own.eq_ignore_ascii_case(name));
            let valid = NAMES[..players].join(", ");
            let colour = colour.ok_or(format!("{:?} is not one of {valid}", excerpt(name)))?;
            if named.contains(&colour) {
                return Err(format!("{name} is named twice"));
            }
            named.push(colour);
        }
        named[first..].sort_unstable();
        named[first..].iter().for_each(|&colour| team[colour] = named[first]);
    }
    if team[..players].iter().all(|&team| team == 0) {
        return Err("one team leaves nobody to play against".into());
    }
    Ok(team)
}

fn hash(stones: &Stones<LARGE>) -> u64 {
    let cells = (0..)
        .zip(stones)
        .flat_map(|(colour, stones)| stones.cells().map(move |cell| (colour, cell)));
    cells.fold(0, |hash, (colour, cell)| hash ^ scatter((cell * MOST_COLOURS + colour) as u64))
}

impl Game for MultiPlayer {
    fn seats(&self) -> &[&'static str] {
        &NAMES[..self.table.players]
    }

    fn partners(&self, seat: Seat) -> Seats {
        let Seating { players, team, .. } = self.table;
        (0..players as u8)
            .map(Seat)
            .filter(|other| team[other.index()] == team[seat.index()])
            .collect()
    }

    fn turn(&self) -> Turn {
        if self.passes >= self.table.players || !self.has_rivals() {
            return Turn::Over;
        }
        Turn::of(Seat(self.to_move as u8))
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        if self.turn().mover() != Some(seat) {
            return Vec::new();
        }
        let is_legal = |&point: &Point| self.after(self.to_move, point).is_ok();
        vertex::moves_on(self.empty().iter().filter(is_legal).collect())
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if action != Self::RESIGN || self.turn() == Turn::Over {
            check_turn(self.turn(), seat)?;
        }
        self.force(seat, action)
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        let colour = self.playing().find(|&own| own == seat.index()).ok_or(Refusal::OutOfTurn)?;
        if !self.has_rivals() {
            return Err(Refusal::Over);
        }
        if action == Self::RESIGN {
            self.resigned[colour] = true;
            self.turn_to(self.to_move);
            return Ok(Tried::Played);
        }
        if let Some(point) = move_of(self.size, action)? {
            self.stones = self.after(colour, point).map_err(|why| illegal(point, why))?;
            self.seen.push(hash(&self.stones));
        }
        self.passes = if action == Action::PASS { self.passes + 1 } else { 0 };
        self.turn_to(colour + 1);
        Ok(Tried::Played)
    }

    fn give_turn(&mut self, seat: Seat) -> bool {
        let can = self.has_rivals() && self.playing().any(|colour| colour == seat.index());
        if can && self.turn().mover() != Some(seat) {
            (self.to_move, self.passes) = (seat.index(), 0);
        }
        can
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        let can = to_move.index() < self.table.players;
        if can {
            *self = Self::starting(self.table, position, to_move.index());
        }
        can
    }

    fn early_end(&self) -> Option<EarlyEnd> {
        (!self.has_rivals()).then_some(EarlyEnd::Resignation)
    }

    fn standing(&self) -> Standing {
        self.standing_without(Points::EMPTY)
    }

    /// The score is Black's team less White's or, if they are allies, the next team.
    fn standing_without(&self, dead: Points) -> Standing {
        let stones = self.stones.map(|stones| stones - dead);
        let areas = self.table.areas(&stones, self.size.all()).map(|area| area.len());
        let top = self.playing().map(|colour| areas[colour]).max();
        let best = self.playing().filter(|&colour| Some(areas[colour]) == top);
        let is_draw = best.clone().count() == self.table.players;
        let rival =
            self.table.team.iter().position(|&team| team != 0).expect("there are two teams");
        Standing {
            score: areas[0] as f64 - areas[rival] as f64,
            winners: if is_draw {
                Seats::default()
            } else {
                best.map(|colour| Seat(colour as u8)).collect()
            },
        }
    }

    fn parse_action(&self, text: &str) -> Result<Action, BadAction> {
        if text.eq_ignore_ascii_case("resign") {
            return Ok(Self::RESIGN);
        }
        vertex::parse_move(self.size, text)
    }

    fn action_name(&self, action: Action) -> String {
        if action == Self::RESIGN { "resign".into() } else { vertex::move_name(action) }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let names = self.seats().iter().copied();
        let areas = self.table.areas(&self.stones, self.size.all()).map(|area| area.len().into());
        let areas: serde_json::Map<_, _> = names.clone().map(String::from).zip(areas).collect();
        let resigned = names.clone().zip(self.resigned).filter(|seat| seat.1).map(|seat| seat.0);
        let view = View {
            size: self.size,
            komi: 0.0,
            stones: names.zip(self.stones).collect(),
            score: Some(self.standing().score),
            details: serde_json::Map::new(),
        };
        view.with("areas", areas).with("resigned", resigned.collect::<Vec<_>>())
    }
}
