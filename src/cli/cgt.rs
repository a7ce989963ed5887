//! `yose cgt`: an abstract game's value and thermograph.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Failure, print};
use crate::cgt::{Error, Game, Games, Kind, Rational, Side, Thermograph};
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
  +-3  Tiny(2)       switches and tinies
  a + b  a - b       sums and differences")]
pub struct Args {
    /// A game in CGSuite's notation, such as "{4|{0|-6}} + ^*"; or - for standard input
    #[arg(allow_hyphen_values = true)]
    expression: String,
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

pub fn run(args: &Args) -> Result<(), Failure> {
    let expression = match args.expression.as_str() {
        "-" => files::read_text(Path::new("-"))?,
        flag if flag
            .strip_prefix("--")
            .is_some_and(|name| name.starts_with(char::is_alphabetic)) =>
        {
            return Err(Failure::usage(format!("unknown option {}", text::excerpt(flag))));
        }
        given => given.to_owned(),
    };
    let mut games = Games::with_step_limit(STEP_LIMIT);
    let mut game = games.parse(&expression)?;
    if let Some(tax) = args.cool {
        game = games.cool(game, tax)?;
    }
    let thermograph = games.thermograph(game)?.clone();
    let figure = Figure::new(&thermograph)?;
    let facts = facts(&mut games, game, &thermograph)?;
    if let Some(path) = &args.svg {
        let title = text::excerpt(facts["short"].as_str().unwrap_or(&expression));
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
    let short = |games: &Games, game| within_limit(format_args!("{}", games.display(game)));
    let is_brief = short(games, game).is_some_and(|text| text.len() <= 200);
    let incentives = Side::BOTH.map(|side| {
        let gains = is_brief.then(|| games.incentives(game, side).ok())??;
        gains.into_iter().map(|gain| short(games, gain)).collect::<Option<Vec<_>>>()
    });
    Ok(json!({
        "canonical": within_limit(format_args!("{:#}", games.display(game))),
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
    let too_long = || format!("(longer than the limit of {PRINT_LIMIT} characters)");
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

/// The text, unless it is longer than [`PRINT_LIMIT`].
fn within_limit(text: fmt::Arguments) -> Option<String> {
    struct Limited(String);

    impl Write for Limited {
        fn write_str(&mut self, more: &str) -> fmt::Result {
            self.0.push_str(more);
            if self.0.len() > PRINT_LIMIT { Err(fmt::Error) } else { Ok(()) }
        }
    }

    let mut limited = Limited(String::new());
    limited.write_fmt(text).ok().map(|()| limited.0)
}
