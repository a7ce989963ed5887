//! `yose cgt`: an abstract game's value and thermograph.

use std::cmp::Ordering;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Failure, print};
use crate::cgt::{Answer, Error, Game, Games, Kind, Names, Rational, Side, Thermograph};
use crate::draw::thermograph::Figure;
use crate::{files, text};

/// About two seconds and 500 MB at the worst.
const STEP_LIMIT: u64 = 40_000_000;
/// The longest form that is printed, in characters. A sum's can be exponentially long.
const PRINT_LIMIT: usize = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Notation:
  3  -7/4  2.5       numbers
  *  *2  ^  v  ^^*   nimbers, ups and downs
  {1,*|{0|-6}}       Left's options, a bar, and Right's
  ^<2>  ^[2]         a power of up, and the sum of the powers up to it
  +-3  Tiny(2)       switches and tinies
  a + b  a - b  3 * a
  a.Cool(1)  a.Heat(1)  a.Overheat(1*,1)  a.Freeze  a.Mean  a.Temperature
  g := {2|0}; g + g  names, and statements parted by semicolons
  a < b  a == b      comparisons; also <=, >, >=, != and <> for confused")]
pub struct Args {
    /// A game in CGSuite's notation, such as "{4|{0|-6}} + ^*"; or - for standard input [default: a prompt]
    #[arg(allow_hyphen_values = true)]
    expression: Option<String>,
    /// Run these statements first, such as those of `yose endgame --export`
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Cool the game by this much first; 1 chills it
    #[arg(long, value_name = "T")]
    cool: Option<Rational>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also draw the thermograph in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// A table, and the statements that have given it its names.
struct Session {
    games: Games,
    names: Names,
    history: Vec<String>,
}

impl Session {
    fn new() -> Self {
        Self { games: Games::with_step_limit(STEP_LIMIT), names: Names::new(), history: Vec::new() }
    }

    fn run(&mut self, script: &str) -> Result<Option<Answer>, Error> {
        self.games.renew_steps();
        let mut names = self.names.clone();
        let answer = self.games.run(script, &mut names)?;
        if std::mem::replace(&mut self.names, names) != self.names {
            self.history.push(script.into());
        }
        Ok(answer)
    }

    /// Keeps the names, and gives back the memory of all else.
    fn tidy(&mut self) -> Result<(), Error> {
        let history = std::mem::replace(self, Self::new()).history;
        history.iter().try_for_each(|script| self.run(script).map(drop))
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut session = Session::new();
    if let Some(path) = &args.load {
        let script = files::read_text(path).map_err(|cause| Failure::in_file(path, cause))?;
        session.run(&script).map_err(|cause| Failure::in_file(path, cause))?;
    }
    let script = match args.expression.as_deref() {
        None => return prompt(session, args),
        Some("-") => files::read_text(Path::new("-"))?,
        Some(flag)
            if flag
                .strip_prefix("--")
                .is_some_and(|name| name.starts_with(char::is_alphabetic)) =>
        {
            return Err(Failure::usage(format!("unknown option {}", text::excerpt(flag))));
        }
        Some(given) => given.to_owned(),
    };
    let answer = session.run(&script)?;
    show(
        &mut session.games,
        answer.ok_or(Failure::job("expected a game, such as {4|{0|-6}}".to_owned()))?,
        args,
    )
}

/// Answers each line in a line, and in full after `show`. A bad line ends nothing.
fn prompt(mut session: Session, args: &Args) -> Result<(), Failure> {
    let (mut input, is_terminal) = (io::stdin().lock(), io::stdin().is_terminal());
    if is_terminal {
        eprintln!(
            "Type a game, g := GAME, a comparison, show GAME, or quit. `yose cgt --help` has the notation."
        );
    }
    loop {
        if is_terminal {
            let _ = write!(io::stderr(), "> ");
        }
        let mut bytes = Vec::new();
        input.by_ref().take(4 * Games::MAX_LENGTH as u64 + 4).read_until(b'\n', &mut bytes)?;
        if !bytes.ends_with(b"\n") && !bytes.is_empty() {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes);
        if bytes.is_empty() || ["quit", "exit"].contains(&line.trim()) {
            return Ok(());
        }
        let in_full = line.trim_start().strip_prefix("show ");
        let brief = |games: &mut Games, game| -> Result<String, Error> {
            let game = args.cool.map_or(Ok(game), |tax| games.cool(game, tax))?;
            Ok(short(games, game).unwrap_or_else(too_long))
        };
        match session.run(in_full.unwrap_or(&line)) {
            Ok(Some(Answer::Value(game))) if in_full.is_none() && !args.json => {
                print(
                    brief(&mut session.games, game)
                        .unwrap_or_else(|cause| format!("error: {cause}")),
                )?;
            }
            Ok(answer) => answer.map_or(Ok(()), |answer| show(&mut session.games, answer, args))?,
            Err(cause) => {
                eprintln!("error: {cause}");
                if matches!(cause, Error::TooComplex(_)) {
                    session.tidy()?;
                }
            }
        }
    }
}

fn show(games: &mut Games, answer: Answer, args: &Args) -> Result<(), Failure> {
    let mut game = match answer {
        Answer::Value(game) => game,
        Answer::Comparison(holds, order) => {
            let (name, words) = match order {
                Some(Ordering::Less) => ("less", "the first is less"),
                Some(Ordering::Equal) => ("equal", "they are equal"),
                Some(Ordering::Greater) => ("greater", "the first is greater"),
                None => ("confused", "they are confused"),
            };
            return if args.json {
                print(json!({"holds": holds, "order": name}))
            } else {
                print(format_args!("{holds}: {words}"))
            };
        }
    };
    if let Some(tax) = args.cool {
        game = games.cool(game, tax)?;
    }
    let thermograph = games.thermograph(game)?.clone();
    let figure = Figure::new(&thermograph)?;
    let facts = facts(games, game, &thermograph)?;
    if let Some(path) = &args.svg {
        let title = text::excerpt(facts["short"].as_str().unwrap_or("Thermograph"));
        let svg = files::seal_markup(&figure.svg(&title, ["Left", "Right"]));
        files::save(path, files::Kind::Markup, &svg)
            .map_err(|cause| Failure::in_file(path, cause))?;
    }
    if args.json {
        print(facts)
    } else {
        print(format_args!("{}\n{}", table(&facts), figure.text()))
    }
}

fn facts(games: &mut Games, game: Game, thermograph: &Thermograph) -> Result<Value, Error> {
    let corners = |side| -> Result<Vec<_>, Error> {
        let corners = thermograph.wall(side).corners()?.into_iter();
        Ok(corners.map(|(tax, value)| [tax.to_string(), value.to_string()]).collect())
    };
    let kind = match thermograph.kind() {
        _ if games.as_number(game).is_some() => "number",
        Kind::Cold => "tepid",
        Kind::LeftSente => "sente-L",
        Kind::RightSente => "sente-R",
        Kind::Gote | Kind::Ko => "gote",
    };
    let outcome = match games.compare(game, Game::ZERO)? {
        Some(order) if order.is_gt() => "Left",
        Some(order) if order.is_lt() => "Right",
        Some(_) => "the second player",
        None => "the first player",
    };
    let temperature = games.temperature(game)?;
    // These can cost far more than the value itself, which must not be lost for their sake.
    let weight = games.atomic_weight(game).ok().flatten().filter(|_| game != Game::ZERO);
    let is_brief = short(games, game).is_some_and(|text| text.len() <= 200);
    let incentives = Side::BOTH.map(|side| {
        let gains = is_brief.then(|| games.incentives(game, side).ok())??;
        gains.into_iter().map(|gain| short(games, gain)).collect::<Option<Vec<_>>>()
    });
    Ok(json!({
        "canonical": text::within(format_args!("{:#}", games.display(game)), PRINT_LIMIT),
        "short": short(games, game),
        "mean": thermograph.mean().to_string(),
        "temperature": temperature.to_string(),
        "left_stop": thermograph.stop(Side::Left).to_string(),
        "right_stop": thermograph.stop(Side::Right).to_string(),
        "kind": kind,
        "winner": outcome,
        "atomic_weight": weight.and_then(|weight| short(games, weight)),
        "incentives": {"left": incentives[0], "right": incentives[1]},
        "thermograph": {"left": corners(Side::Left)?, "right": corners(Side::Right)?},
    }))
}

fn table(facts: &Value) -> String {
    let field = |name: &str| facts[name].as_str().map(str::to_owned);
    let gains = |side: &str| {
        let gains = facts["incentives"][side].as_array()?.iter().filter_map(Value::as_str);
        Some(gains.collect::<Vec<_>>().join(", ")).filter(|list| (1..=60).contains(&list.len()))
    };
    let kind = field("kind").map(|kind| match kind.as_str() {
        "sente-L" => "Left's sente".into(),
        "sente-R" => "Right's sente".into(),
        "tepid" => "a number plus an infinitesimal".into(),
        _ => kind,
    });
    let rows = [
        ("Value", Some(field("short").unwrap_or_else(too_long))),
        ("Mean", field("mean")),
        ("Temperature", field("temperature")),
        ("Left stop", field("left_stop")),
        ("Right stop", field("right_stop")),
        ("Kind", kind),
        ("Winner", field("winner")),
        ("Atomic weight", field("atomic_weight")),
        ("Left incentives", gains("left")),
        ("Right incentives", gains("right")),
    ];
    rows.into_iter().filter_map(|(name, value)| Some(format!("{name:18}{}\n", value?))).collect()
}

fn short(games: &Games, game: Game) -> Option<String> {
    text::within(format_args!("{}", games.display(game)), PRINT_LIMIT)
}

fn too_long() -> String {
    format!("(longer than the limit of {PRINT_LIMIT} characters)")
}
