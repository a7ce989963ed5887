//! UCI and its Chinese cousin UCCI, which xiangqi and janggi programs speak.

mod go;

use std::sync::{Arc, Mutex};

use crate::engine::catalogue::{self, Variant};
use crate::engine::player::tabletop::TabletopPlayer;
use crate::engine::settings::Settings;
use crate::game::{Action, Game, Seat};
use crate::tabletop::Tabletop;
use crate::text::excerpt;
use crate::wire::{Input, Line, Output, lock};
use go::{Request, Search};

/// The words with which clients begin.
pub const GREETINGS: [&str; 3] = ["uci", "ucci", "ucicyclone"];
const MOST_THREADS: usize = 1024;
const MOST_HASH_MB: usize = 4096;
const MOST_LINES: usize = 500;
/// A count cannot be stopped, so it is refused if the first moves promise more than this.
const LARGEST_PERFT: f64 = 1e10;

/// How the client speaks.
#[derive(Clone, Copy)]
struct Dialect {
    is_ucci: bool,
    uses_milliseconds: bool,
    first_rank: u8,
}

impl Dialect {
    /// The milliseconds in a unit of UCCI's clock.
    fn time_unit(self) -> u64 {
        if self.uses_milliseconds { 1 } else { 1000 }
    }
}

pub struct Session {
    variant: Variant,
    settings: Settings,
    hash_mb: usize,
    /// `MultiPV`.
    lines: usize,
    dialect: Dialect,
    /// Whether the client has shown that it speaks Cyclone's UCI, which counts ranks from 0.
    is_cyclone: bool,
    /// Whether the user has said how ranks are numbered.
    ranks_are_fixed: bool,
    /// None after a bad `position`, so that `go` does not answer for the one before it.
    game: Option<Tabletop>,
    banned: Vec<Action>,
    /// Made for the first search, and lent to each.
    player: Option<TabletopPlayer>,
    search: Option<Search>,
    output: Arc<Mutex<Output>>,
}

/// The start of a game that UCI can carry: one without dice, secrets or Go stones.
fn start(variant: &Variant) -> Result<Tabletop, String> {
    let game = variant.start().map_err(|bad| bad.to_string())?;
    let is_offered = variant.entry.definition().is_some_and(|game| game.is_open());
    let unfit = || format!("UCI cannot carry {}; use GTP", variant.entry.name);
    game.part::<Tabletop>().filter(|_| is_offered).cloned().ok_or_else(unfit)
}

impl Session {
    pub fn new(
        variant: Variant,
        settings: Settings,
        first_rank: Option<u8>,
        output: Output,
    ) -> Result<Self, String> {
        Ok(Self {
            game: Some(start(&variant)?),
            variant,
            hash_mb: TabletopPlayer::table_mb(settings.resources).min(MOST_HASH_MB),
            settings,
            dialect: Dialect {
                is_ucci: false,
                uses_milliseconds: false,
                first_rank: first_rank.unwrap_or(1),
            },
            lines: 1,
            is_cyclone: false,
            ranks_are_fixed: first_rank.is_some(),
            banned: Vec::new(),
            player: None,
            search: None,
            output: Arc::new(Mutex::new(output)),
        })
    }

    /// Obeys until `quit` or the end of the input.
    pub fn run(mut self, input: &Input) {
        while let Some(line) = input.next_line().filter(|_| lock(&self.output).is_open()) {
            let words: Vec<_> = line.text.split_whitespace().collect();
            let result = match words[..] {
                _ if line.is_cut => Err(Line::too_long()),
                [] => Ok(()),
                ["quit", ..] => {
                    self.end_search(true);
                    return self.say(if self.dialect.is_ucci { "bye" } else { "" });
                }
                [command, ref rest @ ..] => self.obey(command, rest),
            };
            if let Err(cause) = result {
                self.say(&format!("info string error: {cause}"));
            }
        }
        let has_left = !lock(&self.output).is_open();
        self.end_search(has_left);
    }

    fn say(&self, text: &str) {
        let mut output = lock(&self.output);
        text.lines().for_each(|line| output.line(line));
    }

    fn obey(&mut self, command: &str, words: &[&str]) -> Result<(), String> {
        match command {
            "isready" => self.say("readyok"),
            "stop" => self.end_search(true),
            "ponderhit" => {
                if let Some(search) = self.search.take_if(|search| search.request.is_pondering) {
                    let mut request = search.request.clone();
                    request.is_pondering = false;
                    self.player = Some(search.finish(true).0);
                    self.begin_search(request)?;
                }
            }
            "debug" | "register" | "probe" => {}
            _ if GREETINGS.contains(&command) => self.greet(command),
            "fen" | "startpos" => {
                self.hear_cyclone();
                self.obey("position", &[&[command], words].concat())?;
            }
            "ucinewgame" | "setoption" | "position" | "banmoves" | "go" | "d" => {
                self.end_search(false);
                self.obey_at_rest(command, words)?;
            }
            _ => return Err(format!("unknown command {:?}", excerpt(command))),
        }
        Ok(())
    }

    fn obey_at_rest(&mut self, command: &str, words: &[&str]) -> Result<(), String> {
        match (command, words) {
            ("ucinewgame", _) => self.player = None,
            ("setoption", _) => self.set_option(words)?,
            ("position", _) => {
                (self.game, self.banned) = (None, Vec::new());
                self.game = Some(self.position(words)?);
            }
            ("banmoves", _) => {
                let (game, first_rank) = (self.game()?, self.dialect.first_rank);
                let banned =
                    words.iter().map(|word| game.parse_uci(word, first_rank).map_err(|bad| bad.0));
                self.banned = banned.collect::<Result<_, _>>()?;
            }
            ("go", ["perft", depth, ..]) => self.perft(depth)?,
            ("go", _) => {
                let read =
                    |game| Request::read(words, game, &self.banned, self.dialect, &self.settings);
                let started =
                    self.game().and_then(read).and_then(|request| self.begin_search(request));
                // The client waits for an answer, whatever went wrong.
                if let Err(cause) = started {
                    let none = if self.dialect.is_ucci { "nobestmove" } else { "bestmove (none)" };
                    self.say(&format!("info string error: {cause}\n{none}"));
                }
            }
            _ => self.say(&format!(
                "{}\nFen: {}",
                self.game()?.picture(None, false),
                self.game()?.fen()
            )),
        }
        Ok(())
    }

    fn game(&self) -> Result<&Tabletop, String> {
        self.game.as_ref().ok_or_else(|| "the last position was refused".into())
    }

    fn hear_cyclone(&mut self) {
        if !std::mem::replace(&mut self.is_cyclone, true) && !self.ranks_are_fixed {
            self.dialect.first_rank = 0;
        }
    }

    fn greet(&mut self, protocol: &str) {
        let was_ucci = std::mem::replace(&mut self.dialect.is_ucci, protocol == "ucci");
        match protocol {
            "ucicyclone" => self.hear_cyclone(),
            _ if self.ranks_are_fixed => {}
            "ucci" => self.dialect.first_rank = 0,
            _ if was_ucci => self.dialect.first_rank = (!self.is_cyclone).into(),
            // A later `uci` takes back nothing that the client has shown.
            _ => {}
        }
        let offered = catalogue::entries().into_iter();
        let offered = offered.filter(|entry| entry.definition().is_some_and(|game| game.is_open()));
        let variants: String = offered.map(|entry| format!(" var {}", entry.name)).collect();
        let (threads, hash, variant) =
            (self.settings.resources.threads, self.hash_mb, self.variant.entry.name);
        // Some GUIs send every default back, which must not fix the ranks.
        let first_rank =
            if self.ranks_are_fixed { self.dialect.first_rank.to_string() } else { "auto".into() };
        let (name, version) = (&self.settings.name, &self.settings.version);
        self.say(&format!("id name {name} {version}\nid author the Yose project"));
        self.say(&match self.dialect.is_ucci {
            true => format!(
                "option usemillisec type check default false\n\
                 option threads type spin min 1 max {MOST_THREADS} default {threads}\n\
                 option hashsize type spin min 1 max {MOST_HASH_MB} default {hash}\n\
                 ucciok"
            ),
            false => format!(
                "option name Threads type spin default {threads} min 1 max {MOST_THREADS}\n\
                 option name Hash type spin default {hash} min 1 max {MOST_HASH_MB}\n\
                 option name MultiPV type spin default 1 min 1 max {MOST_LINES}\n\
                 option name Ponder type check default false\n\
                 option name FirstRank type combo default {first_rank} var auto var 0 var 1\n\
                 option name UCI_Variant type combo default {variant}{variants}\n\
                 uciok"
            ),
        });
    }

    /// Takes `name NAME value VALUE`, or UCCI's `NAME VALUE`.
    fn set_option(&mut self, words: &[&str]) -> Result<(), String> {
        let (name, value) = match *words {
            ["name", name, "value", value] | ["name", name @ "Clear", value] | [name, value] => {
                (name, value)
            }
            [name] => (name, ""),
            _ => return Err(format!("unknown option {:?}", excerpt(&words.join(" ")))),
        };
        let number = |least: usize, most: usize| {
            let number = value.parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| format!("{} needs a number from {least} to {most}", excerpt(name)))
        };
        match name.to_ascii_lowercase().as_str() {
            "threads" => self.settings.resources.threads = number(1, MOST_THREADS)?,
            "hash" | "hashsize" => self.hash_mb = number(1, MOST_HASH_MB)?,
            "multipv" => {
                self.lines = number(1, MOST_LINES)?;
                // GUIs change it during analysis, and what was learnt still holds.
                return Ok(());
            }
            "usemillisec" => {
                self.dialect.uses_milliseconds =
                    ["true", "on"].iter().any(|yes| value.eq_ignore_ascii_case(yes))
            }
            "firstrank" if value.eq_ignore_ascii_case("auto") => self.ranks_are_fixed = false,
            "firstrank" => {
                (self.dialect.first_rank, self.ranks_are_fixed) = (number(0, 1)? as u8, true)
            }
            "uci_variant" => {
                let named = Variant::named(value).map_err(|bad| bad.to_string())?;
                // The options given on the command line stay with their game.
                if named.entry.name != self.variant.entry.name {
                    (self.game, self.variant) = (Some(start(&named)?), named);
                }
            }
            "ponder" | "newgame" | "clear" | "clearhash" => {}
            _ => return Err(format!("unknown option {:?}", excerpt(name))),
        }
        self.player = None;
        Ok(())
    }

    fn position(&mut self, words: &[&str]) -> Result<Tabletop, String> {
        let (set_up, moves) =
            words.split_at(words.iter().take_while(|&&word| word != "moves").count());
        let mut game = start(&self.variant)?;
        match set_up {
            ["startpos"] => {}
            ["fen", fen @ ..] => game.load_fen(&fen.join(" "), None)?,
            _ => return Err("expected `position startpos` or `position fen FEN`".into()),
        }
        let replay = |first_rank| {
            let mut game = game.clone();
            for (number, word) in moves.iter().enumerate().skip(1) {
                let at = |cause: &dyn std::fmt::Display| {
                    format!("move {number}, {}: {cause}", excerpt(word))
                };
                let action = game.parse_uci(word, first_rank).map_err(|bad| at(&bad))?;
                let seat = game.turn().mover().ok_or_else(|| at(&"the game is over"))?;
                game.attempt(seat, action).map_err(|refusal| at(&refusal))?;
                // The client judges repetitions.
                game.resume();
            }
            game.resume();
            Ok::<_, String>(game)
        };
        replay(self.dialect.first_rank).or_else(|cause| {
            let other = 1 - self.dialect.first_rank;
            let game = replay(other).ok().filter(|_| !self.ranks_are_fixed).ok_or(cause)?;
            self.dialect.first_rank = other;
            self.say(&format!("info string ranks are now numbered from {other}"));
            Ok(game)
        })
    }

    fn perft(&self, depth: &str) -> Result<(), String> {
        let depth = depth.parse().ok().filter(|depth| (1..=20).contains(depth));
        let depth: u32 = depth.ok_or("perft needs a depth from 1 to 20")?;
        let (game, mut total) = (self.game()?, 0);
        let count =
            |game: &dyn Game, depth| game.perft(depth, &mut || false).expect("nothing gives up");
        if (count(game, 3) as f64).powf(f64::from(depth) / 3.0) > LARGEST_PERFT {
            return Err(format!(
                "depth {depth} has more than the limit of {LARGEST_PERFT:e} sequences"
            ));
        }
        let seat = game.turn().mover().unwrap_or(Seat(0));
        for action in game.actions(seat) {
            let mut next = game.clone();
            next.attempt(seat, action).expect("a listed action is taken");
            let count = count(&next, depth - 1);
            self.say(&format!("{}: {count}", game.uci_name(action, self.dialect.first_rank)));
            total += count;
        }
        self.say(&format!("\nNodes searched: {total}"));
        Ok(())
    }

    fn begin_search(&mut self, request: Request) -> Result<(), String> {
        let game = self.game()?.clone();
        let fresh = || TabletopPlayer::with_table(self.settings.resources, self.hash_mb);
        let mut player = self.player.take().unwrap_or_else(fresh);
        player.lines = self.lines;
        self.search = Some(Search::start(player, game, request, self.dialect, self.output.clone()));
        Ok(())
    }

    fn end_search(&mut self, at_once: bool) {
        if let Some(search) = self.search.take() {
            let (player, answer) = search.finish(at_once);
            self.player = Some(player);
            self.say(&answer.unwrap_or_default());
        }
    }
}
