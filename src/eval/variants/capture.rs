//! Capture Go for the search. An atari that would decide the game leaves one or two options, which
//! lets the tree prove results; playouts capture, run from atari and read ladders.

use super::{action_at, game_of};
use crate::board::{Bitboard, ByColour, Colour, FastBoard, NOWHERE, Point, in_size_class};
use crate::game::{Action, Known, Seat};
use crate::go::Go;
use crate::go::variants::Capture;
use crate::patterns::playout::Recent;
use crate::patterns::prior::weigh;
use crate::random::Random;
use crate::search::{Coverage, Outcome, Simulation, Style};

pub fn style(_: &Known) -> Style {
    Style {
        rave_actions: Point::LIMIT,
        expand_after: 2,
        first_width: 12.0,
        most_options: 96,
        ..Style::PATTERNS
    }
}

pub fn simulation(known: &Known) -> Box<dyn Simulation> {
    let (go, game) = (game_of::<Go>(known), game_of::<Capture>(known));
    in_size_class!(go.size(), W => Box::new(Simulated::<W>::new(go, game)))
}

#[derive(Clone, Copy)]
struct Fight<const W: usize> {
    board: FastBoard<W>,
    colour: Colour,
    recent: Recent,
    /// The stones that each side has yet to capture.
    needed: ByColour<usize>,
    passes: u32,
}

/// The chains that are short of liberties, for the player to move.
#[derive(Default)]
struct Dangers<const W: usize> {
    /// Where to capture, and where that wins.
    captures: Bitboard<W>,
    wins: Bitboard<W>,
    /// The last liberties of own chains, and whether losing one of them loses the game.
    escapes: Bitboard<W>,
    is_fatal: bool,
    /// The names of the enemy's chains that have two liberties.
    prey: Bitboard<W>,
}

impl<const W: usize> Fight<W> {
    fn dangers(&self) -> Dangers<W> {
        let (board, own, mut dangers) = (&self.board, self.colour, Dangers::<W>::default());
        let is_short = |&cell: &usize| board.chain(cell) == cell && board.liberty_count(cell) <= 2;
        for chain in board.stones(!own).cells().filter(is_short) {
            if board.liberty_count(chain) == 2 {
                dangers.prey.set(chain);
            } else if board.liberty(chain) != board.ko() {
                dangers.captures |= board.liberties(chain);
                dangers
                    .wins
                    .set_if(board.liberty(chain), board.stone_count(chain) >= self.needed[own]);
            }
        }
        for chain in board.stones(own).cells().filter(is_short) {
            if board.liberty_count(chain) == 1 {
                dangers.escapes |= board.liberties(chain);
                dangers.is_fatal |= board.stone_count(chain) >= self.needed[!own];
            }
        }
        dangers
    }

    fn is_legal(&self, cell: usize) -> bool {
        cell != self.board.ko() && self.board.breathes(self.colour, cell)
    }

    fn is_safe(&self, cell: usize) -> bool {
        cell != self.board.ko() && self.board.liberties_after(self.colour, cell).len() >= 2
    }

    fn play(&mut self, cell: usize) {
        if cell == NOWHERE {
            self.board.pass();
        } else {
            self.board.play(self.colour, cell);
        }
        self.needed[self.colour] = self.needed[self.colour].saturating_sub(self.board.captured());
        self.passes = if cell == NOWHERE { self.passes + 1 } else { 0 };
        (self.colour, self.recent) = (!self.colour, self.recent.then(cell));
    }

    fn ladder(&self, dangers: &Dangers<W>) -> Option<usize> {
        dangers.prey.cells().find_map(|prey| {
            let catches = |&cell: &usize| {
                self.is_safe(cell) && self.board.starts_ladder(!self.colour, prey, cell)
            };
            self.board.liberties(prey).cells().find(catches)
        })
    }

    /// A playout's move. Points that the enemy cannot safely play are kept for last, as they are
    /// the moves that outlast it.
    fn choose(&self, dangers: &Dangers<W>, random: &mut Random) -> Option<usize> {
        let escape = || dangers.escapes.cells().find(|&cell| self.is_safe(cell));
        if let Some(cell) =
            dangers.captures.cells().next().or_else(escape).or_else(|| self.ladder(dangers))
        {
            return Some(cell);
        }
        let (board, open) = (&self.board, self.board.vacancies());
        let (first, second) = open.split_at(random.below(open.len()));
        let mut best = (0, None);
        for cell in second
            .iter()
            .chain(first)
            .map(|&cell| usize::from(cell))
            .filter(|&cell| self.is_safe(cell))
        {
            let is_reserve = board.liberties_after(!self.colour, cell).len() < 2;
            let is_thin = board.liberties_after(self.colour, cell).len() == 2;
            match (is_reserve, is_thin) {
                (false, false) => return Some(cell),
                (false, true) if best.0 < 3 && !board.runs_into_ladder(self.colour, cell) => {
                    best = (3, Some(cell))
                }
                (true, _) if best.0 < 2 => best = (2, Some(cell)),
                _ if best.0 < 1 => best = (1, Some(cell)),
                _ => {}
            }
        }
        best.1
    }
}

struct Simulated<const W: usize> {
    root: Fight<W>,
    fight: Fight<W>,
    may_pass: bool,
    /// With a target of one, no position can repeat, so what the board shows is all there is.
    is_exact: bool,
    turns: Vec<(Colour, usize)>,
}

impl<const W: usize> Simulated<W> {
    fn new(go: &Go, game: &Capture) -> Self {
        let mut board = FastBoard::new(go.position());
        board.set_ko(go.ko().map_or(NOWHERE, Bitboard::<W>::cell_of));
        let last = go.moves().last().and_then(|last| last.point);
        let root = Fight {
            board,
            colour: go.to_move(),
            recent: Recent::default().then(last.map_or(NOWHERE, Bitboard::<W>::cell_of)),
            needed: ByColour::from_fn(|colour| {
                game.target.saturating_sub(go.prisoners(colour)) as usize
            }),
            passes: go.passes().min(1),
        };
        Self {
            root,
            fight: root,
            may_pass: game.may_pass,
            is_exact: game.target == 1,
            turns: Vec::new(),
        }
    }

    fn is_stuck(&self) -> bool {
        let fight = &self.fight;
        !self.may_pass && !fight.board.vacancies().iter().any(|&cell| fight.is_legal(cell.into()))
    }

    /// Plays until somebody is sure to win, or the game is counted.
    fn play_out(&mut self, random: &mut Random) -> Option<Colour> {
        self.turns.clear();
        let fight = &mut self.fight;
        while fight.passes < 2 && self.turns.len() < 3 * fight.board.size().area() {
            let (own, dangers) = (fight.colour, fight.dangers());
            if fight.needed[!own] == 0 {
                return Some(!own);
            }
            if !dangers.wins.is_empty() {
                return Some(own);
            }
            let mut choice = fight.choose(&dangers, random);
            if dangers.is_fatal
                && choice.is_none_or(|cell| !(dangers.captures | dangers.escapes).has(cell))
            {
                return Some(!own);
            }
            if choice.is_none() && !self.may_pass {
                let mut legal = fight.board.empty().cells().filter(|&cell| fight.is_legal(cell));
                choice = legal.next().filter(|_| fight.needed[!own] > 1);
                if choice.is_none() {
                    return Some(!own);
                }
            }
            self.turns.push((own, choice.unwrap_or(NOWHERE)));
            fight.play(choice.unwrap_or(NOWHERE));
        }
        None
    }
}

impl<const W: usize> Simulation for Simulated<W> {
    fn restart(&mut self, _: &mut Random) {
        self.fight = self.root;
    }

    fn mover(&self) -> Option<Seat> {
        let is_over = self.fight.passes >= 2 || self.fight.needed.0.contains(&0) || self.is_stuck();
        (!is_over).then(|| self.fight.colour.into())
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let (fight, dangers) = (&self.fight, self.fight.dangers());
        let those = |among: Bitboard<W>, holds: &dyn Fn(usize) -> bool| {
            let mut cells = Bitboard::EMPTY;
            among.cells().for_each(|cell| cells.set_if(cell, holds(cell)));
            cells
        };
        let legal = those(fight.board.empty(), &|cell| fight.is_legal(cell));
        let among = if dangers.is_fatal { dangers.escapes | dangers.captures } else { legal };
        let is_sane = |cell| {
            fight.needed[!fight.colour] > 1 || dangers.captures.has(cell) || fight.is_safe(cell)
        };
        let sane = those(among & legal, &is_sane);
        let moves = [dangers.wins, sane, legal].into_iter().find(|moves| !moves.is_empty());
        weigh(&fight.board, fight.colour, fight.recent, moves.unwrap_or_default(), options);
        // Go's priors are only a hint here, and a ladder counts for more than any of them.
        options.iter_mut().for_each(|option| option.1 = option.1.sqrt());
        let (total, ladder) =
            (options.iter().map(|option| option.1).sum::<f32>(), fight.ladder(&dangers));
        for (action, weight) in options.iter_mut() {
            *weight += if ladder.map(action_at::<W>) == Some(*action) { total } else { 0.0 };
        }
        if self.may_pass {
            options.push((Action::PASS, if sane.is_empty() { total + 1.0 } else { 0.01 * total }));
        }
        if self.is_exact { Coverage::Complete } else { Coverage::Partial }
    }

    fn play(&mut self, action: Action) {
        self.fight.play(action.point().map_or(NOWHERE, Bitboard::<W>::cell_of));
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        let winner = self.play_out(random);
        let [black, white] = self.fight.needed.0.map(|needed| needed as f32);
        match winner {
            Some(winner) => outcome.set_duel(f32::from(winner == Colour::Black), white - black),
            None => outcome.set_lead(white - black),
        }
        let is_certain = self.turns.is_empty() && (self.is_exact || black.min(white) == 0.0);
        outcome.proven = winner.filter(|_| is_certain).map(Seat::from);
        for (turn, &(colour, cell)) in
            self.turns.iter().enumerate().rev().filter(|turn| turn.1.1 != NOWHERE)
        {
            outcome.note(
                colour.into(),
                action_at::<W>(cell),
                (255 - 160 * turn / self.turns.len()) as u8,
            );
        }
    }
}
