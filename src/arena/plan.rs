//! A match that has been checked and is ready to play.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::manifest::{Manifest, Settings};
use super::openings::{self, Opening};
use super::schedule::{Fixture, Schedule};
use super::seats::Engine;
use super::time_control::{self, seconds};
use super::{Adjudication, Config, Decide, Error, Shard};
use crate::engine::catalogue::Variant;
use crate::engine::clock::TimeControl;
use crate::engine::record::{Record, is_go_like, side_name};
use crate::game::{Game, Seat};

const MOST_ENGINES: usize = 100;
const MOST_WORKERS: usize = 1024;
const USUAL_LAG: f64 = 0.2;
const USUAL_TIMEOUT: f64 = 120.0;

pub struct Plan {
    pub(super) out: PathBuf,
    pub(super) variant: Variant,
    /// The seats that win together.
    pub(super) sides: Vec<Vec<Seat>>,
    /// The players, and after them any judge.
    pub(super) engines: Vec<Engine>,
    pub(super) judge: Option<usize>,
    /// Each entrant's engines, which take its side's seats in turn.
    pub(super) entrants: Vec<Vec<usize>>,
    pub(super) schedule: Schedule,
    pub(super) openings: Vec<Opening>,
    pub(super) random_moves: u32,
    pub(super) concurrency: usize,
    pub(super) seed: u64,
    pub(super) lag: Duration,
    pub(super) move_limit: u32,
    pub(super) adjudication: Option<Adjudication>,
    pub(super) allows_changes: bool,
    /// Its names are blank until the engines have given theirs.
    pub(super) manifest: Manifest,
}

impl Plan {
    pub fn new(config: &Config, shard: Shard) -> Result<Self, Error> {
        let out =
            config.out.clone().ok_or_else(|| Error::new("no folder was named for the games"))?;
        let mut variant = variant(config)?;
        let mut openings = openings::read(&config.openings, &mut variant, config.opening_moves)?;
        if config.handicap > 0 {
            let start = Record::with_handicap(variant, config.handicap.into());
            let start = start.map_err(|cause| Error(format!("handicap: {cause}")))?;
            variant = start.variant;
            openings.push(Opening {
                name: format!("handicap {}", config.handicap),
                events: start.events,
            });
        }
        let game = variant.start().map_err(Error::new)?;
        let sides = sides(&*game);
        let engines = engines(config, &*game)?;
        let entrants = entrants(config, &sides)?;

        let usual_games = if config.sprt.is_some() { 100_000 } else { 5 * sides.len() as u64 };
        let games = config.games.unwrap_or(usual_games);
        let is_for_points = variant.options.offers("coupons") && !config.fixed_sides;
        let decide =
            config.decide.unwrap_or(if is_for_points { Decide::Points } else { Decide::Games });
        let area = game.view(None).size.area() as u32;
        let move_limit = config.move_limit.unwrap_or((5 * area).max(1000));
        let concurrency = config.concurrency.unwrap_or(1);
        let lag = seconds(config.lag.unwrap_or(USUAL_LAG));
        let lag =
            lag.ok_or_else(|| Error::new("lag: expected seconds, such as 0.2, up to a year"))?;

        config.sprt.map_or(Ok(()), |sprt| sprt.check()).map_err(Error)?;
        let is_duel = sides.len() == 2;
        let is_open_go = is_duel && is_go_like(&*game) && !game.has_secrets();
        let margin = config.adjudicate.map_or(1.0, |rule| rule.margin);
        let faults = [
            (
                config.sprt.is_some() && !(is_duel && entrants.len() == 2),
                "sprt: it compares two engines, in a game of two sides",
            ),
            (
                decide == Decide::Points && !is_duel,
                "decide: points are summed only in a game of two sides",
            ),
            (
                config.adjudicate.is_some() && !is_open_go,
                "adjudicate: it needs a game of Go with two sides and no secrets",
            ),
            (
                config.judge.is_some() && !is_open_go,
                "judge: it needs a game of Go with two sides and no secrets",
            ),
            (
                decide == Decide::Points && config.fixed_sides,
                "decide: points are summed over a pair with sides swapped, and these are fixed",
            ),
            (
                config.handicap > 0 && !config.openings.is_empty(),
                "handicap: it takes the place of openings; put the stones in those instead",
            ),
            (config.anchor.is_some() && !is_duel, "anchor: ratings need a game of two sides"),
            (
                config.anchor.as_ref().is_some_and(|anchor| !(-1e6..=1e6).contains(&anchor.elo)),
                "anchor: expected a rating within a million of 0",
            ),
            (!(margin > 0.0 && margin.is_finite()), "adjudicate: the margin must be above 0"),
            (!(1..=MOST_WORKERS).contains(&concurrency), "concurrency: expected 1 to 1024"),
            (!(1..=100_000).contains(&move_limit), "move_limit: expected 1 to 100000"),
            (config.random_moves > 1000, "random_moves: expected at most 1000"),
            (
                config.opening_moves.is_some() && config.openings.is_empty(),
                "opening_moves: no openings were named",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|fault| fault.0) {
            return Err(Error::new(fault));
        }

        let files = &config.definitions;
        let others = json!({
            "variant": variant.entry.name,
            "options": variant.options.iter().collect::<std::collections::BTreeMap<_, _>>(),
            "variant_files": (!files.is_empty()).then(|| format!("{:016x}", super::digest::of_text(files))),
            "engine": config.engines,
            "teams": config.teams,
            "judge": config.judge,
            "openings": fingerprint(&openings, &variant),
            "handicap": (config.handicap > 0).then_some(config.handicap),
            "random_moves": config.random_moves,
            "seed": config.seed,
            "clock": config.clock,
            "lag": lag.as_secs_f64(),
            "timeout": config.timeout.unwrap_or(USUAL_TIMEOUT),
            "move_limit": move_limit,
            "adjudicate": config.adjudicate,
        });
        let name = |side: &Vec<Seat>| {
            let mut names: Vec<_> = side.iter().map(|&seat| side_name(&*game, seat)).collect();
            names.dedup();
            names.join("+")
        };
        let events = openings.first().map_or(Vec::new(), |opening| opening.events.clone());
        let start =
            Record { events, ..Record::new(variant.clone()) }.replay().map_err(Error::new)?;
        let Config { format, sprt, fixed_sides, .. } = *config;
        let mut settings = Settings { format, decide, sprt, fixed_sides, others };
        settings.hide_environments();
        let manifest = Manifest {
            version: Manifest::VERSION,
            title: title(&variant, &*start, config),
            names: vec![String::new(); entrants.len()],
            sides: sides.iter().map(name).collect(),
            games,
            shard,
            anchor: config.anchor.clone(),
            settings,
            files: Vec::new(),
            reports: Default::default(),
        };
        Ok(Self {
            out,
            variant,
            sides,
            engines,
            judge: config.judge.is_some().then_some(config.engines.len()),
            entrants,
            schedule: manifest.schedule()?,
            openings,
            random_moves: config.random_moves,
            concurrency,
            seed: config.seed,
            lag,
            move_limit,
            adjudication: config.adjudicate,
            allows_changes: config.allow_changes,
            manifest,
        })
    }

    pub(super) fn side_of(&self, seat: Seat) -> usize {
        self.sides.iter().position(|side| side.contains(&seat)).expect("every seat has a side")
    }

    /// The engine in each seat.
    pub(super) fn seating(&self, fixture: &Fixture) -> Vec<usize> {
        let mut seating = vec![0; self.sides.iter().map(Vec::len).sum()];
        for (side, &entrant) in self.sides.iter().zip(&fixture.lineup) {
            for (seat, &engine) in side.iter().zip(self.entrants[entrant].iter().cycle()) {
                seating[seat.index()] = engine;
            }
        }
        seating
    }

    pub(super) fn opening(&self, fixture: &Fixture) -> Option<&Opening> {
        self.openings.get(fixture.deal.checked_rem(self.openings.len() as u64)? as usize)
    }
}

fn variant(config: &Config) -> Result<Variant, Error> {
    let mut variant =
        Variant::named(config.variant.as_deref().unwrap_or("go")).map_err(Error::new)?;
    let [size, komi] = [&config.size, &config.komi].map(|value| value.as_ref().map(|it| &it.0));
    let named = [("size", size), ("komi", komi), ("rules", config.rules.as_ref())];
    let named = named.into_iter().filter_map(|(name, value)| Some((name, value?)));
    for (name, value) in named.chain(config.options.iter().map(|(name, it)| (&**name, &it.0))) {
        // GTP parts its words by spaces.
        let words = |gap| value.split_whitespace().collect::<Vec<_>>().join(gap);
        let value = match name {
            "rules" if crate::go::Rules::named(value).is_some() => words("-").to_lowercase(),
            "rules" => words(""),
            _ => words(",").replace(",,", ","),
        };
        variant.options.set(name, &value).map_err(Error::new)?;
    }
    Ok(variant)
}

fn sides(game: &dyn Game) -> Vec<Vec<Seat>> {
    let seats = (0..game.seats().len()).map(|index| Seat(index as u8));
    let side =
        |seat| Some(game.partners(seat).iter().collect::<Vec<_>>()).filter(|it| it[0] == seat);
    seats.filter_map(side).collect()
}

fn engines(config: &Config, game: &dyn Game) -> Result<Vec<Engine>, Error> {
    if config.engines.len() > MOST_ENGINES {
        return Err(Error(format!("a match may have at most {MOST_ENGINES} engines")));
    }
    let patience = |timeout: f64| {
        let timeout = seconds(timeout).filter(|timeout| !timeout.is_zero());
        timeout.ok_or("timeout: expected seconds above 0, up to a year".to_owned())
    };
    let control = |clock: &super::Scalar| match game.time_left(Seat(0)) {
        Some(_) => Err("clock: this game keeps its own; see its options".to_owned()),
        None => time_control::parse(&clock.0).map_err(|cause| format!("clock: {cause}")),
    };
    let timeout = patience(config.timeout.unwrap_or(USUAL_TIMEOUT)).map_err(Error)?;
    let clock = config.clock.as_ref().map_or(Ok(TimeControl::Unlimited), control).map_err(Error)?;
    let mut engines: Vec<Engine> = Vec::new();
    for (index, given) in config.engines.iter().chain(&config.judge).enumerate() {
        let is_judge = index == config.engines.len();
        let label = if is_judge { "the judge".to_owned() } else { format!("engine {}", index + 1) };
        let check = || {
            if given.name.is_some() && engines.iter().any(|it| it.config.name == given.name) {
                return Err("an earlier engine has the same name".to_owned());
            }
            let clock = given.clock.as_ref().map_or(Ok(clock), control)?;
            let engine =
                Engine::new(given, &label, clock, given.timeout.map_or(Ok(timeout), patience)?)?;
            let cause = "a UCI engine plays only open board games, such as --variant xiangqi";
            if engine.can_play(game) { Ok(engine) } else { Err(cause.to_owned()) }
        };
        engines.push(check().map_err(|cause| Error(format!("{label}: {cause}")))?);
    }
    Ok(engines)
}

fn entrants(config: &Config, sides: &[Vec<Seat>]) -> Result<Vec<Vec<usize>>, Error> {
    let count = config.engines.len();
    if config.teams.is_empty() {
        // With an engine for each seat of a game of partners, they sit down in their order.
        let fills_the_seats = count == sides.iter().map(Vec::len).sum::<usize>();
        return Ok(match fills_the_seats {
            true => {
                sides.iter().map(|side| side.iter().map(|seat| seat.index()).collect()).collect()
            }
            false => (0..count).map(|engine| vec![engine]).collect(),
        });
    }
    let places = sides.iter().map(Vec::len).max().unwrap_or(1);
    let member = |name: &String| {
        let found = config.engines.iter().position(|engine| engine.name.as_ref() == Some(name));
        found.ok_or_else(|| Error(format!("teams: no engine has the name {name:.40}")))
    };
    let team = |names: &Vec<String>| match (1..=places).contains(&names.len()) {
        true => names.iter().map(member).collect(),
        false => Err(Error(format!("teams: a side of this game seats from 1 to {places} engines"))),
    };
    config.teams.iter().map(team).collect()
}

/// The openings by their moves, so that the files may lie elsewhere on another machine.
fn fingerprint(openings: &[Opening], variant: &Variant) -> Option<String> {
    let game = variant.start().ok().filter(|_| !openings.is_empty())?;
    let digest = openings.iter().fold(0, |digest: u64, opening| {
        crate::random::scatter(digest ^ super::digest::of_events(&*game, &opening.events))
    });
    Some(format!("{} with digest {digest:016x}", openings.len()))
}

fn title(variant: &Variant, start: &dyn Game, config: &Config) -> String {
    let komi = start.view(None).komi.to_string();
    let matters = |name: &str| variant.options.is_chosen(name) || ["size", "komi"].contains(&name);
    let options = variant.options.iter().filter(|option| matters(option.0));
    let options = options.map(|(name, value)| (name, if name == "komi" { &komi } else { value }));
    let handicap = config.handicap.to_string();
    let options = options.chain((config.handicap > 0).then_some(("handicap", &*handicap)));
    let options = options.chain(config.clock.as_ref().map(|clock| ("clock", &*clock.0)));
    let options = options.map(|(name, value)| format!(", {name} {}", crate::text::excerpt(value)));
    variant.entry.name.to_owned() + &options.collect::<String>()
}
