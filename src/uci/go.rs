//! The `go` command: reading its limits, and searching on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use super::Dialect;
use crate::engine::clock::{Clock, TimeControl};
use crate::engine::player::tabletop::TabletopPlayer;
use crate::engine::settings::Settings;
use crate::game::{Action, Game, Seat};
use crate::search::{Allowance, Limits, Restriction};
use crate::solve::Finding;
use crate::tabletop::Tabletop;
use crate::text::excerpt;
use crate::wire::{Output, lock};

/// How many more moves a clock is taken to be for, if the client does not say.
const MOVES_LEFT: u64 = 30;

/// What a `go` asks for.
#[derive(Clone, Default)]
pub struct Request {
    limits: Limits,
    depth: Option<i32>,
    pub is_infinite: bool,
    pub is_pondering: bool,
}

impl Request {
    pub fn read(
        words: &[&str],
        game: &Tabletop,
        banned: &[Action],
        dialect: Dialect,
        settings: &Settings,
    ) -> Result<Self, String> {
        let (mut request, mut words) = (Self::default(), words.iter().copied().peekable());
        let seat = game.turn().mover().unwrap_or(Seat(0));
        let restriction = |actions, allow| Restriction { seat, actions, allow, depth: 1 };
        request.limits.restrictions.push(restriction(banned.to_vec(), false));
        let (mut left, mut increment, mut moves_left) = (None, Duration::ZERO, MOVES_LEFT);
        while let Some(word) = words.next() {
            // UCCI spells an endless search `go depth infinite`.
            if word == "infinite" || word == "depth" && words.next_if_eq(&"infinite").is_some() {
                request.is_infinite = true;
                continue;
            }
            let mut number = || {
                let text = words.next().unwrap_or_default();
                let number = text.parse::<i64>().map(|number| number.clamp(0, 1 << 40) as u64);
                number.map_err(|_| format!("{word} needs a whole number, not {:?}", excerpt(text)))
            };
            let (milliseconds, unit) = (Duration::from_millis, dialect.time_unit());
            match (word, seat.0) {
                ("ponder", _) => request.is_pondering = true,
                ("nodes", _) => request.limits.playouts = Some(number()?),
                ("depth", _) => request.depth = Some(number()?.min(1000) as i32),
                ("mate", _) => request.depth = Some(4 * number()?.min(1000) as i32 + 2),
                ("movetime", _) => {
                    request.limits.time = Some(Allowance::fixed(milliseconds(number()?)))
                }
                ("wtime", 0) | ("btime", 1) => left = Some(milliseconds(number()?)),
                ("winc", 0) | ("binc", 1) => increment = milliseconds(number()?),
                ("time", _) => left = Some(milliseconds(number()? * unit)),
                ("increment", _) => increment = milliseconds(number()? * unit),
                ("movestogo", _) => moves_left = number()?.clamp(1, MOVES_LEFT),
                ("searchmoves", _) => {
                    let read = |word: &&str| game.parse_uci(word, dialect.first_rank).ok();
                    let moves = std::iter::from_fn(|| {
                        words.peek().and_then(read).inspect(|_| _ = words.next())
                    });
                    request.limits.restrictions.push(restriction(moves.collect(), true));
                }
                // Both protocols ask that what is not understood be passed over.
                _ => {}
            }
        }
        let limits = &mut request.limits;
        let has_limit =
            limits.time.is_some() || limits.playouts.is_some() || request.depth.is_some();
        if let Some(main) = left.filter(|_| limits.time.is_none()) {
            let clock =
                Clock::new(TimeControl::Fischer { main, increment, cap: None, longest_move: None });
            limits.time = clock.allowance(moves_left as u32, settings.lag);
        }
        if !has_limit && limits.time.is_none_or(|clock| clock.most > Settings::LONGEST_TIME) {
            Limits { playouts: limits.playouts, time: limits.time, .. } =
                settings.limits(limits.time);
        }
        Ok(request)
    }
}

/// A search that is running, or whose answer is being held back.
pub struct Search {
    pub request: Request,
    stop: Arc<AtomicBool>,
    thread: JoinHandle<(TabletopPlayer, Option<String>)>,
}

impl Search {
    pub fn start(
        mut player: TabletopPlayer,
        game: Tabletop,
        request: Request,
        dialect: Dialect,
        output: Arc<Mutex<Output>>,
    ) -> Self {
        let (stop, depth) = (Arc::new(AtomicBool::new(false)), request.depth);
        let is_endless = request.is_infinite || request.is_pondering;
        let mut limits = Limits { stop: stop.clone(), ..request.limits.clone() };
        if is_endless {
            (limits.playouts, limits.time) = (None, None);
        }
        let thread = std::thread::spawn(move || {
            let is_ranked = player.lines > 1;
            let mut tell = |finding: &Finding| {
                let mut output = lock(&output);
                for (rank, line) in (1..).zip([finding].into_iter().chain(&finding.rivals)) {
                    output.line(&info(&game, finding, (is_ranked.then_some(rank), line), dialect));
                }
            };
            let finding = player.think(&game, &limits, depth, &mut tell);
            if !finding.line.is_empty() {
                tell(&finding);
            }
            let answer = match &names(&game, &finding.line, dialect)[..] {
                [] if dialect.is_ucci => "nobestmove".to_owned(),
                [] => "bestmove (none)".to_owned(),
                [best] => format!("bestmove {best}"),
                [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
            };
            if !is_endless {
                lock(&output).line(&answer);
            }
            (player, is_endless.then_some(answer))
        });
        Self { request, stop, thread }
    }

    /// Waits for the end, which it brings about if told to or if nothing else would. Gives the
    /// player back, and the answer if it is still to be said.
    pub fn finish(self, at_once: bool) -> (TabletopPlayer, Option<String>) {
        let is_endless = self.request.is_infinite || self.request.is_pondering;
        self.stop.store(at_once || is_endless, Ordering::Relaxed);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// The names of a line's moves, as far as the game goes on.
fn names(game: &Tabletop, line: &[Action], dialect: Dialect) -> Vec<String> {
    let mut game = game.clone();
    let name = |&action| {
        let name = game.uci_name(action, dialect.first_rank);
        game.attempt(game.turn().mover()?, action).ok().map(|_| name)
    };
    line.iter().map_while(name).collect()
}

/// One line of a finding, with its rank if the client has asked for several.
fn info(
    game: &Tabletop,
    Finding { nodes, elapsed, .. }: &Finding,
    (rank, line): (Option<usize>, &Finding),
    dialect: Dialect,
) -> String {
    let (depth, value) = (line.depth, line.value);
    let score = match line.proof() {
        _ if dialect.is_ucci => value.to_string(),
        Some(plies) => format!("mate {}", (plies + plies.signum()) / 2),
        None => format!("cp {value}"),
    };
    let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
    let (speed, time) = (*nodes as f64 / elapsed.as_secs_f64().max(1e-3), elapsed.as_millis());
    let pv = names(game, &line.line, dialect).join(" ");
    format!(
        "info depth {depth}{rank} score {score} nodes {nodes} nps {speed:.0} time {time} pv {pv}"
    )
}
