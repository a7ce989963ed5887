//! How the engine thinks and behaves, and the names by which clients and config files set that.

use std::sync::Arc;
use std::time::Duration;

use super::human::Imitation;
use super::level::Level;
use super::player::{EndPolicy, Endgame, Resources};
use crate::board::Colour;
use crate::net::Net;
use crate::random::Random;
use crate::search::{Allowance, Limits};
use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub resources: Resources,
    /// Fixed before the engine first thinks.
    pub net: Option<Arc<Net>>,
    pub human: Imitation,
    pub manners: EndPolicy,
    /// How well it plays its own moves; none is its best. Analysis is always at full strength.
    pub level: Option<Level>,
    /// Whether it keeps a game of Go close, by slack moves when it leads.
    pub teaches: bool,
    /// The most playouts for a move.
    pub playouts: Option<u64>,
    /// The most time for a move.
    pub seconds: Option<Duration>,
    /// What each move loses between the engine and the clock.
    pub lag: Duration,
    pub ponder: bool,
    /// Whether to play a variant with plain Go's search, as a yardstick.
    pub as_go: bool,
    /// None leaves it to the game. Fixed before the engine first thinks.
    pub endgame: Option<Endgame>,
    /// Whether the user chose the rules, so that a record's `RU` does not replace them.
    pub keeps_rules: bool,
    /// Whether someone else counts the game, by rules that the engine may not have been told.
    pub has_outside_referee: bool,
    /// None leaves it to the protocol.
    pub view: Option<Viewpoint>,
    pub name: String,
    pub version: String,
}

/// For whom analysis gives win rates, scores and ownership.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewpoint {
    Of(Colour),
    SideToMove,
}

impl Default for Settings {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (memory_mb, seed) = (Resources::DEFAULT_MEMORY_MB, Random::fresh_seed());
        Self {
            resources: Resources { threads, memory_mb, seed },
            net: None,
            human: Imitation::default(),
            manners: EndPolicy::default(),
            level: None,
            teaches: false,
            playouts: None,
            seconds: None,
            lag: Duration::from_millis(100),
            ponder: false,
            as_go: false,
            endgame: None,
            keeps_rules: false,
            has_outside_referee: false,
            view: None,
            name: "Yose".into(),
            version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

impl Settings {
    /// The time for a move when nothing else limits it.
    pub const USUAL_TIME: Duration = Duration::from_secs(2);
    /// A clock that would allow a move more than this is one for correspondence, whose days are
    /// meant for other things.
    pub const LONGEST_TIME: Duration = Duration::from_secs(600);
    const CORRESPONDENCE_TIME: Duration = Duration::from_secs(20);

    /// The limits of one move, of which the clock allows `allowance`.
    pub fn limits(&self, allowance: Option<Allowance>) -> Limits {
        let time = match (allowance, self.seconds) {
            (Some(Allowance { usual, most, saves }), Some(cap)) => Some(Allowance {
                usual: usual.min(cap),
                most: most.min(cap),
                saves: saves && usual < cap,
            }),
            (Some(clock), None) if self.playouts.is_none() && clock.most > Self::LONGEST_TIME => {
                Some(Allowance::fixed(Self::CORRESPONDENCE_TIME))
            }
            (None, None) if self.playouts.is_none() => Some(Allowance::fixed(Self::USUAL_TIME)),
            (allowance, cap) => allowance.or(cap.map(Allowance::fixed)),
        };
        Limits { playouts: self.playouts, time, ..Limits::default() }
    }
}

/// One setting, under KataGo's name for it where it has one.
pub struct Parameter {
    pub name: &'static str,
    pub get: fn(&Settings) -> String,
    set: fn(&mut Settings, &str) -> Result<(), String>,
}

const PLAYOUTS: Parameter = Parameter {
    name: "maxPlayouts",
    get: |settings| settings.playouts.unwrap_or(0).to_string(),
    set: |settings, text| {
        settings.playouts = limit(text, 1e15)?.map(|count| count.ceil() as u64);
        Ok(())
    },
};

pub static PARAMETERS: &[Parameter] = &[
    PLAYOUTS,
    Parameter { name: "maxVisits", ..PLAYOUTS },
    Parameter {
        name: "maxTime",
        get: |settings| settings.seconds.unwrap_or_default().as_secs_f64().to_string(),
        set: |settings, text| {
            settings.seconds = limit(text, 1e9)?.map(Duration::from_secs_f64);
            Ok(())
        },
    },
    Parameter {
        name: "level",
        get: |settings| settings.level.unwrap_or(Level::BEST).to_string(),
        set: |settings, text| {
            settings.level = Some(text.parse::<Level>().map_err(|cause| cause.to_string())?);
            Ok(())
        },
    },
    Parameter {
        name: "teach",
        get: |settings| settings.teaches.to_string(),
        set: |settings, text| flag(text).map(|flag| settings.teaches = flag),
    },
    Parameter {
        name: "lagBuffer",
        get: |settings| settings.lag.as_secs_f64().to_string(),
        set: |settings, text| {
            settings.lag = Duration::from_secs_f64(number(text, 0.0, 3600.0)?);
            Ok(())
        },
    },
    Parameter {
        name: "numSearchThreads",
        get: |settings| settings.resources.threads.to_string(),
        set: |settings, text| {
            settings.resources.threads = number(text, 1.0, 1024.0)? as usize;
            Ok(())
        },
    },
    Parameter {
        name: "ponderingEnabled",
        get: |settings| settings.ponder.to_string(),
        set: |settings, text| flag(text).map(|flag| settings.ponder = flag),
    },
    Parameter {
        name: "allowResignation",
        get: |settings| settings.manners.resign_below.is_some().to_string(),
        set: |settings, text| {
            let threshold = settings.manners.resign_below.or(EndPolicy::default().resign_below);
            settings.manners.resign_below = if flag(text)? { threshold } else { None };
            Ok(())
        },
    },
    Parameter {
        name: "resignBelow",
        get: |settings| settings.manners.resign_below.unwrap_or(0.0).to_string(),
        set: |settings, text| {
            let winrate = number(text, 0.0, 1.0)? as f32;
            settings.manners.resign_below = (winrate > 0.0).then_some(winrate);
            Ok(())
        },
    },
    Parameter {
        name: "captureDead",
        get: |settings| settings.manners.capture_dead.to_string(),
        set: |settings, text| flag(text).map(|flag| settings.manners.capture_dead = flag),
    },
    Parameter {
        name: "reportAnalysisWinratesAs",
        get: |settings| match settings.view {
            Some(Viewpoint::Of(Colour::Black)) => "BLACK".into(),
            Some(Viewpoint::Of(Colour::White)) => "WHITE".into(),
            _ => "SIDETOMOVE".into(),
        },
        set: |settings, text| {
            let mover = text.eq_ignore_ascii_case("sidetomove").then_some(Viewpoint::SideToMove);
            let view = Colour::parse(text).map(Viewpoint::Of).or(mover);
            settings.view = Some(view.ok_or("expected BLACK, WHITE or SIDETOMOVE")?);
            Ok(())
        },
    },
    Parameter {
        name: "humanSLProfile",
        get: |settings| settings.human.profile.map_or("_".into(), |profile| profile.to_string()),
        set: |settings, text| {
            let name = Some(text).filter(|name| !["", "_", "\"\""].contains(name));
            name.map(str::parse).transpose().map(|profile| settings.human.profile = profile)
        },
    },
    Parameter {
        name: "humanSLChosenMoveProp",
        get: |settings| settings.human.share.to_string(),
        set: |settings, text| number(text, 0.0, 1.0).map(|it| settings.human.share = it),
    },
    Parameter {
        name: "humanSLChosenMovePiklLambda",
        get: |settings| settings.human.tolerance.to_string(),
        set: |settings, text| number(text, 0.0, 1e9).map(|it| settings.human.tolerance = it),
    },
    Parameter {
        name: "chosenMoveTemperature",
        get: |settings| settings.human.temperature.to_string(),
        set: |settings, text| number(text, 0.0, 5.0).map(|it| settings.human.temperature = it),
    },
    Parameter {
        name: "chosenMoveTemperatureOnlyBelowProb",
        get: |settings| settings.human.cooled_below.to_string(),
        set: |settings, text| number(text, 0.0, 1.0).map(|it| settings.human.cooled_below = it),
    },
    Parameter {
        name: "name",
        get: |settings| settings.name.clone(),
        set: |settings, text| {
            settings.name = text.to_owned();
            Ok(())
        },
    },
    Parameter {
        name: "version",
        get: |settings| settings.version.clone(),
        set: |settings, text| {
            settings.version = text.to_owned();
            Ok(())
        },
    },
];

impl Parameter {
    pub fn named(name: &str) -> Option<&'static Self> {
        PARAMETERS.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))
    }

    /// Sets it as one of a series, of which `caps` remembers the limits on playouts.
    pub fn apply(
        &self,
        settings: &mut Settings,
        caps: &mut PlayoutCaps,
        text: &str,
    ) -> Result<(), String> {
        (self.set)(settings, text)?;
        match self.name {
            "maxVisits" => caps.visits = settings.playouts,
            "maxPlayouts" => caps.playouts = settings.playouts,
            _ => return Ok(()),
        }
        settings.playouts = caps.lower();
        Ok(())
    }
}

/// What was last given as `maxVisits` and as `maxPlayouts`. The lower one holds, since clients such
/// as LizzieYzy set one and lift the other.
#[derive(Clone, Copy, Default)]
pub struct PlayoutCaps {
    pub visits: Option<u64>,
    playouts: Option<u64>,
}

impl PlayoutCaps {
    pub fn lower(&self) -> Option<u64> {
        self.visits.into_iter().chain(self.playouts).min()
    }
}

fn number(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("{:?} is not a number from {least} to {most}", excerpt(text)))
}

/// A limit, which 0 lifts, as does one too large to be met.
fn limit(text: &str, endless: f64) -> Result<Option<f64>, String> {
    let number = text.parse().ok().filter(|number: &f64| *number >= 0.0);
    let number = number.ok_or_else(|| format!("{:?} is not 0 or more", excerpt(text)))?;
    Ok((number > 0.0 && number < endless).then_some(number))
}

pub fn flag(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(format!("{:?} is neither true nor false", excerpt(text))),
    }
}
