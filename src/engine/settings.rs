//! How the engine thinks and behaves, and the names by which clients and config files set that.

use std::sync::Arc;
use std::time::Duration;

use super::human::Imitation;
use super::level::Level;
use super::player::{EndPolicy, Endgame, Resources};
use crate::board::Colour;
use crate::game::Seat;
use crate::net::Net;
use crate::random::Random;
use crate::search::{Allowance, Limits, NetOptions};
use crate::text::excerpt;
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub resources: Resources,
    /// Fixed before the engine first thinks.
    pub net: Option<Arc<Net>>,
    pub human: Imitation,
    pub end_policy: EndPolicy,
    /// How well it plays its own moves; none is its best. Analysis is always at full strength.
    pub level: Option<Level>,
    /// Whether it keeps a game of Go close, by slack moves when it leads.
    pub teaches: bool,
    /// The most playouts for a move.
    pub playouts: Option<u64>,
    /// The most visits for a move, with those of a reused search.
    pub visits: Option<u64>,
    pub net_options: NetOptions,
    /// What replaces `wide_root_noise` in GTP's analysis.
    pub analysis_noise: f32,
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
            end_policy: EndPolicy::default(),
            level: None,
            teaches: false,
            playouts: None,
            visits: None,
            net_options: NetOptions::default(),
            analysis_noise: 0.0,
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
        // Clients such as LizzieYzy set one limit and lift the other.
        let playouts = self.playouts.into_iter().chain(self.visits).min();
        let time = match (allowance, self.seconds) {
            (Some(Allowance { usual, most, saves }), Some(cap)) => Some(Allowance {
                usual: usual.min(cap),
                most: most.min(cap),
                saves: saves && usual < cap,
            }),
            (Some(clock), None) if playouts.is_none() && clock.most > Self::LONGEST_TIME => {
                Some(Allowance::fixed(Self::CORRESPONDENCE_TIME))
            }
            (None, None) if playouts.is_none() => Some(Allowance::fixed(Self::USUAL_TIME)),
            (allowance, cap) => allowance.or(cap.map(Allowance::fixed)),
        };
        Limits { playouts, visits: self.visits, time, net: self.net_options, ..Limits::default() }
    }

    /// The net's options while the engine plays `seat`.
    pub fn net_options_of(&self, seat: Seat) -> NetOptions {
        let own = Some(seat.colour());
        let advantaged = self.net_options.advantaged.or(own);
        NetOptions { advantaged, catches_up: own, ..self.net_options }
    }

    /// What to tell a user who has set an advantage that nothing takes.
    pub fn advantage_notice(&self) -> Option<&'static str> {
        let is_taken = self.net.as_ref().is_some_and(|net| net.takes_an_advantage());
        (self.net_options.advantage != 0.0 && !is_taken)
            .then_some("playoutDoublingAdvantage has no effect without one of KataGo's nets")
    }
}

/// One setting, under KataGo's name for it where it has one.
pub struct Parameter {
    pub name: &'static str,
    pub get: fn(&Settings) -> String,
    pub set: fn(&mut Settings, &str) -> Result<(), String>,
}

pub static PARAMETERS: &[Parameter] = &[
    Parameter {
        name: "maxPlayouts",
        get: |settings| settings.playouts.unwrap_or(0).to_string(),
        set: |settings, text| count(text).map(|count| settings.playouts = count),
    },
    Parameter {
        name: "maxVisits",
        get: |settings| settings.visits.unwrap_or(0).to_string(),
        set: |settings, text| count(text).map(|count| settings.visits = count),
    },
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
        get: |settings| settings.end_policy.resign_below.is_some().to_string(),
        set: |settings, text| {
            let threshold = settings.end_policy.resign_below.or(EndPolicy::default().resign_below);
            settings.end_policy.resign_below = if flag(text)? { threshold } else { None };
            Ok(())
        },
    },
    Parameter {
        name: "resignBelow",
        get: |settings| settings.end_policy.resign_below.unwrap_or(0.0).to_string(),
        set: |settings, text| {
            let winrate = number(text, 0.0, 1.0)? as f32;
            settings.end_policy.resign_below = (winrate > 0.0).then_some(winrate);
            Ok(())
        },
    },
    Parameter {
        name: "captureDead",
        get: |settings| settings.end_policy.capture_dead.to_string(),
        set: |settings, text| flag(text).map(|flag| settings.end_policy.capture_dead = flag),
    },
    Parameter {
        name: "reportAnalysisWinratesAs",
        get: |settings| match settings.view {
            Some(Viewpoint::Of(Colour::Black)) => "BLACK".into(),
            Some(Viewpoint::Of(Colour::White)) => "WHITE".into(),
            _ => "SIDETOMOVE".into(),
        },
        set: |settings, text| {
            settings.view = Some(side(text)?.map_or(Viewpoint::SideToMove, Viewpoint::Of));
            Ok(())
        },
    },
    Parameter {
        name: "wideRootNoise",
        get: |settings| settings.net_options.wide_root_noise.to_string(),
        set: |settings, text| {
            number(text, 0.0, 5.0).map(|it| settings.net_options.wide_root_noise = it as f32)
        },
    },
    Parameter {
        name: "analysisWideRootNoise",
        get: |settings| settings.analysis_noise.to_string(),
        set: |settings, text| number(text, 0.0, 5.0).map(|it| settings.analysis_noise = it as f32),
    },
    Parameter {
        name: "rootPolicyTemperature",
        get: |settings| settings.net_options.root_temperature.to_string(),
        set: |settings, text| {
            number(text, 0.01, 100.0).map(|it| settings.net_options.root_temperature = it as f32)
        },
    },
    Parameter {
        name: "playoutDoublingAdvantage",
        get: |settings| settings.net_options.advantage.to_string(),
        set: |settings, text| {
            number(text, -3.0, 3.0).map(|it| settings.net_options.advantage = it as f32)
        },
    },
    Parameter {
        name: "playoutDoublingAdvantagePla",
        get: |settings| {
            settings
                .net_options
                .advantaged
                .map_or("SIDETOMOVE".into(), |it| it.to_string().to_uppercase())
        },
        set: |settings, text| side(text).map(|side| settings.net_options.advantaged = side),
    },
    Parameter {
        name: "ignorePreRootHistory",
        get: |settings| settings.net_options.ignores_history.to_string(),
        set: |settings, text| flag(text).map(|flag| settings.net_options.ignores_history = flag),
    },
    Parameter {
        name: "searchTuning",
        get: |settings| settings.net_options.tuning.to_string(),
        set: |settings, text| text.parse().map(|tuning| settings.net_options.tuning = tuning),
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

fn count(text: &str) -> Result<Option<u64>, String> {
    Ok(limit(text, 1e15)?.map(|count| count.ceil() as u64))
}

/// A colour, or none for the side to move.
fn side(text: &str) -> Result<Option<Colour>, String> {
    let mover = text.eq_ignore_ascii_case("sidetomove").then_some(None);
    Ok(Colour::parse(text).map(Some).or(mover).ok_or("expected BLACK, WHITE or SIDETOMOVE")?)
}

pub fn flag(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(format!("{:?} is neither true nor false", excerpt(text))),
    }
}

impl Settings {
    /// The net that judges, and then any that imitates.
    pub fn nets(&self) -> impl Iterator<Item = &Arc<Net>> {
        self.net.iter().chain(&self.human.net)
    }

    /// Those nets as KataGo's protocols list them.
    pub fn models(&self) -> Value {
        let model = |net: &Arc<Net>| {
            json!({
                "name": net.name(),
                "internalName": net.name(),
                "version": net.version(),
                "usesHumanSLProfile": net.human_profile().is_some(),
                "maxBatchSize": 1,
                "usingFP16": "false",
            })
        };
        self.nets().map(model).collect()
    }

    /// Refuses a profile that no net can follow.
    pub fn check_profile(&self) -> Result<(), &'static str> {
        let is_followed = self.nets().any(|net| net.human_profile().is_some());
        if self.human.profile.is_none() || is_followed {
            return Ok(());
        }
        Err("humanSLProfile needs a human-imitation net: start Yose with -human-model FILE")
    }
}
