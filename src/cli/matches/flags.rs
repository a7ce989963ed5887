//! The flags of `yose match`. Beside a TOML file they override what it says.

use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::arena::stats::Sprt;
use crate::arena::{Adjudication, Anchor, Config, Decide, EngineConfig, Format, Scalar, Shard};
use crate::cli::progress::say;
use crate::cli::{Failure, Shared};
use crate::engine::catalogue::Variant;
use crate::os;

/// A value for the engine with this number, from 1.
type ForEngine = (usize, String);

#[derive(clap::Args, Debug)]
#[command(after_help = "\
--playouts, --seconds, --level, --threads, --memory, --net and --variant-file are passed on to each
engine that is yose and does not set them itself.

Example:
  yose match --size 9 --out results --engine \"yose --level 3\" --engine \"gnugo --mode gtp\"")]
pub struct Args {
    /// A TOML file that describes the match
    #[arg(value_name = "FILE.toml")]
    pub file: Option<PathBuf>,
    /// An engine's command line, uci:COMMAND for a UCI engine, or random; repeat it for each engine
    #[arg(long, value_name = "COMMAND")]
    engine: Vec<String>,
    /// The folder for games and reports; the same command resumes a match there
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Games for each meeting of engines [default: 5 for each side; with --sprt, 100000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The board, such as 9 or 7x11 [default: the game's; 19 in Go]
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// The points that White adds [default: the game's; 7.5 in Go]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    komi: Option<String>,
    /// Stones that Black starts with; komi is then 0.5 unless it is given, and 1 means only that
    #[arg(long, value_name = "N")]
    handicap: Option<u16>,
    /// Swap no sides: the first engine is always Black
    #[arg(long)]
    fixed_sides: bool,
    /// Fix this engine's rating, and measure the others' from it
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor)]
    pub anchor: Option<Anchor>,
    /// Resume or merge though an engine's program, net or config has changed
    #[arg(long)]
    pub allow_changes: bool,
    /// The stack of Coupon Go, such as 10..0.5
    #[arg(long, value_name = "LIST")]
    coupons: Option<String>,
    /// Games at a time [default: 1]
    #[arg(long, short = 'j', value_name = "N")]
    concurrency: Option<usize>,
    /// Who meets whom [default: round-robin]
    #[arg(long)]
    format: Option<Format>,
    /// Seconds: 300 (absolute), 300+5 (Fischer), 300+3x30 (byo-yomi) or 300+25/600 (Canadian)
    #[arg(long, value_name = "TIME")]
    clock: Option<String>,
    /// Seconds by which an engine may overstep its clock [default: 0.2]
    #[arg(long, value_name = "S")]
    lag: Option<f64>,
    /// Seconds after which an engine that is not on a clock has hung [default: 120]
    #[arg(long, value_name = "S")]
    timeout: Option<f64>,
    /// Moves after which a game is judged as it stands [default: 5 for each point, at least 1000]
    #[arg(long, value_name = "N")]
    move_limit: Option<u32>,
    /// Records, diagrams, zip files or folders; each opening is played with both colours
    #[arg(long, value_name = "PATH", num_args = 1..)]
    openings: Vec<PathBuf>,
    /// Take only this many moves of each opening
    #[arg(long, value_name = "N")]
    opening_moves: Option<usize>,
    /// Start each pair with this many random moves
    #[arg(long, value_name = "N")]
    random_moves: Option<u32>,
    /// Stop once a test tells ELO0 from ELO1; both risks are 0.05 unless given
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// What wins a pair [default: points in Coupon Go, else games]
    #[arg(long)]
    decide: Option<Decide>,
    /// End a game once both engines see one side this many points ahead, asking from MOVE on
    #[arg(long, value_name = "POINTS[,MOVE]", value_parser = adjudication)]
    adjudicate: Option<Adjudication>,
    /// A GTP engine that settles disputed dead stones, which are otherwise played out
    #[arg(long, value_name = "COMMAND")]
    judge: Option<String>,
    /// The name of engine number I, counted from 1 [default: what it calls itself]
    #[arg(long, value_name = "I=NAME", value_parser = for_engine)]
    name: Vec<ForEngine>,
    /// The folder that engine I runs in
    #[arg(long, value_name = "I=DIR", value_parser = for_engine)]
    dir: Vec<ForEngine>,
    /// A variable of engine I's environment
    #[arg(long, value_name = "I=NAME=VALUE", value_parser = for_engine)]
    env: Vec<ForEngine>,
    /// A command that engine I gets as it starts
    #[arg(long, value_name = "I=COMMAND", value_parser = for_engine)]
    startup: Vec<ForEngine>,
    /// The limit of UCI engine I, such as "2=nodes 2000"
    #[arg(long, value_name = "I=LIMIT", value_parser = for_engine)]
    go: Vec<ForEngine>,
    /// Tell engine I that the variant is plain Go
    #[arg(long, value_name = "I")]
    plain: Vec<usize>,
    /// Play only part I of N of the schedule
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Play nothing: combine these shards' folders in --out
    #[arg(long, value_name = "DIR", num_args = 1.., requires = "out")]
    #[arg(conflicts_with_all = ["file", "engine", "shard", "games", "sprt", "handicap", "fixed_sides"])]
    pub merge: Vec<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
    /// Show no progress
    #[arg(long, short)]
    pub quiet: bool,
}

impl Args {
    pub fn config(&self, shared: &Shared) -> Result<Config, Failure> {
        let file = self.file.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        shared.variant.as_deref().map(Variant::named).transpose().map_err(Failure::usage)?;
        let scalar = |flag: &Option<String>| flag.clone().map(Scalar);
        let engine =
            |command: &String| EngineConfig { command: command.clone(), ..Default::default() };
        let mut config = Config {
            out: self.out.clone().or(file.out),
            variant: shared.variant.clone().or(file.variant),
            handicap: self.handicap.unwrap_or(file.handicap),
            fixed_sides: self.fixed_sides || file.fixed_sides,
            anchor: self.anchor.clone().or(file.anchor),
            allow_changes: self.allow_changes || file.allow_changes,
            games: self.games.or(file.games),
            format: self.format.unwrap_or(file.format),
            concurrency: self.concurrency.or(file.concurrency),
            seed: shared.seed.unwrap_or(file.seed),
            clock: scalar(&self.clock).or(file.clock),
            lag: self.lag.or(file.lag),
            timeout: self.timeout.or(file.timeout),
            move_limit: self.move_limit.or(file.move_limit),
            openings: if self.openings.is_empty() { file.openings } else { self.openings.clone() },
            opening_moves: self.opening_moves.or(file.opening_moves),
            random_moves: self.random_moves.unwrap_or(file.random_moves),
            decide: self.decide.or(file.decide),
            sprt: self.sprt.or(file.sprt),
            adjudicate: self.adjudicate.or(file.adjudicate),
            judge: self.judge.as_ref().map(engine).or(file.judge),
            ..file
        };
        let named = [("size", &self.size), ("komi", &self.komi), ("coupons", &self.coupons)];
        let named = named.into_iter().chain([("rules", &shared.rules)]);
        let named = named.filter_map(|(name, value)| Some((name.to_owned(), value.clone()?)));
        for (name, value) in shared.set.iter().cloned().chain(named) {
            config.options.insert(name.to_lowercase(), Scalar(value));
        }
        for path in &shared.variant_file {
            config.definitions +=
                &crate::files::read_text(path).map_err(|why| Failure::in_file(path, why))?;
        }
        config.engines.extend(self.engine.iter().map(engine));

        if config.engines.len() < 2 {
            return Err(match &self.file {
                Some(file) => {
                    Failure::in_file(file, "a match needs at least two [[engine]] tables")
                }
                None => Failure::usage("a match needs --engine COMMAND twice, or a TOML file"),
            });
        }
        if config.out.is_none() {
            let file = self.file.as_ref().filter(|file| file.extension().is_some());
            let file = file.ok_or_else(|| Failure::usage("a match needs a folder: --out DIR"))?;
            config.out = Some(file.with_extension(""));
        }
        self.equip(&mut config.engines)?;
        pass_on(shared, &mut config.engines)?;
        Ok(config)
    }

    fn equip(&self, engines: &mut [EngineConfig]) -> Result<(), Failure> {
        let plain: Vec<_> = self.plain.iter().map(|&number| (number, String::new())).collect();
        let flags = [&self.name, &self.dir, &self.env, &self.startup, &self.go, &plain];
        for (flag, values) in
            ["name", "dir", "env", "startup", "go", "plain"].into_iter().zip(flags)
        {
            for (number, value) in values.iter().cloned() {
                let bad = |cause: &str| Failure::usage(format!("--{flag} {number}: {cause}"));
                let engine = engines.get_mut(number.wrapping_sub(1));
                let engine =
                    engine.ok_or_else(|| bad("there is no such engine; they count from 1"))?;
                match flag {
                    "name" => engine.name = Some(value),
                    "dir" if engine.base.as_os_str().is_empty() => engine.dir = Some(value.into()),
                    "dir" => engine.dir = Some(std::path::absolute(value)?),
                    "startup" => engine.startup.push(value),
                    "go" => engine.go = Some(value),
                    "plain" => engine.plain = true,
                    _ => {
                        let (name, value) =
                            value.split_once('=').ok_or_else(|| bad("expected I=NAME=VALUE"))?;
                        engine.env.insert(name.to_owned(), Scalar(value.to_owned()));
                    }
                }
            }
        }
        Ok(())
    }
}

/// Gives the flags that steer a search, and the user's own games, to the engines that are Yose.
fn pass_on(shared: &Shared, engines: &mut [EngineConfig]) -> Result<(), Failure> {
    let words = |engine: &EngineConfig| {
        os::split_command(engine.command.trim_start_matches("uci:")).unwrap_or_default()
    };
    let is_yose = |word: &String| Path::new(word).file_stem().is_some_and(|stem| stem == "yose");
    let mut ours: Vec<_> =
        engines.iter_mut().filter(|engine| words(engine).first().is_some_and(is_yose)).collect();
    let flags = [
        ("--playouts", shared.playouts.map(|count| count.to_string())),
        ("--seconds", shared.seconds.map(|time| time.as_secs_f64().to_string())),
        ("--level", shared.level.map(|level| level.to_string())),
        ("--threads", shared.threads.map(|count| count.to_string())),
        ("--memory", shared.memory.map(|megabytes| megabytes.to_string())),
        ("--net", shared.net.clone()),
    ];
    let flags = flags.into_iter().filter_map(|(flag, value)| Some((flag, value?)));
    let files = shared.variant_file.iter().map(|it| ("--variant-file", it.display().to_string()));
    for (flag, value) in flags.chain(files) {
        if ours.is_empty() && flag != "--variant-file" {
            let hint = "see --clock and --concurrency";
            say(&format!("warning: {flag} has no effect, as no engine is yose; {hint}"));
        }
        for engine in &mut ours {
            let runs_elsewhere = engine.dir.is_some() || !engine.base.as_os_str().is_empty();
            let is_file =
                ["--net", "--variant-file"].contains(&flag) && Path::new(&value).is_file();
            let value = match runs_elsewhere && is_file {
                true => std::path::absolute(&value)?.display().to_string(),
                false => value.clone(),
            };
            if !words(engine).iter().any(|word| word.split('=').next() == Some(flag)) {
                engine.flags.extend([flag.to_owned(), value]);
            }
        }
    }
    Ok(())
}

fn for_engine(text: &str) -> Result<ForEngine, &'static str> {
    let parts = text.split_once('=');
    let read = parts.and_then(|(number, value)| Some((number.trim().parse().ok()?, value.into())));
    read.ok_or("expected the engine's number first, as in 2=VALUE")
}

fn anchor(text: &str) -> Result<Anchor, &'static str> {
    let read = |(name, elo): (&str, &str)| {
        let elo = elo.trim().parse().ok().filter(|elo: &f64| elo.is_finite())?;
        Some(Anchor { name: name.trim().to_owned(), elo })
    };
    text.rsplit_once('=').and_then(read).ok_or("expected a name and a rating, as in gnugo=1800")
}

fn sprt(text: &str) -> Result<Sprt, String> {
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let risk = Sprt::usual_risk();
    let sprt = match numbers.as_deref() {
        Ok(&[elo0, elo1]) => Sprt { elo0, elo1, alpha: risk, beta: risk },
        Ok(&[elo0, elo1, alpha, beta]) => Sprt { elo0, elo1, alpha, beta },
        _ => return Err("expected two or four numbers, such as 0,20".into()),
    };
    sprt.check().map(|()| sprt)
}

fn adjudication(text: &str) -> Result<Adjudication, &'static str> {
    let (margin, after) = text.split_once(',').map_or((text, None), |(a, b)| (a, Some(b)));
    let read = || {
        let after = after.map(|after| after.trim().parse()).transpose().ok()?;
        Some(Adjudication { margin: margin.trim().parse().ok()?, after })
    };
    read().ok_or("expected points and perhaps a move, such as 20 or 20,40")
}
