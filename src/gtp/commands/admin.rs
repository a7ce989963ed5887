//! Commands about the engine itself, and its settings.

use std::io::Write;

use serde_json::{Map, Value};

use super::COMMANDS;
use crate::engine::settings::{PARAMETERS, Parameter};
use crate::gtp::words::{self, Usage, exactly};
use crate::gtp::{Fault, Reply, Session};
use crate::text::{excerpt, plain};

pub fn known_command(_: &mut Session, words: &[&str]) -> Reply {
    let [name] = exactly(words)?;
    Ok(super::named(name).is_some().to_string())
}

pub fn list_commands(_: &mut Session, _: &[&str]) -> Reply {
    Ok(COMMANDS.iter().map(|command| command.name).collect::<Vec<_>>().join("\n"))
}

pub fn quit(session: &mut Session, _: &[&str]) -> Reply {
    session.has_quit = true;
    Ok(String::new())
}

pub fn stop(session: &mut Session, _: &[&str]) -> Reply {
    session.engine.rest();
    Ok(String::new())
}

pub fn clear_cache(session: &mut Session, _: &[&str]) -> Reply {
    session.engine.rest();
    session.engine.clear_cache();
    Ok(String::new())
}

pub fn set_random_seed(session: &mut Session, words: &[&str]) -> Reply {
    let [seed] = exactly(words)?;
    session.engine.reseed(words::whole(seed)?);
    Ok(String::new())
}

fn parameter(name: &str) -> Result<&'static Parameter, Fault> {
    Ok(Parameter::named(name).ok_or_else(|| {
        let names: Vec<_> = PARAMETERS.iter().map(|parameter| parameter.name).collect();
        format!("unknown parameter {:?}; the parameters are {}", excerpt(name), names.join(", "))
    })?)
}

pub fn get_parameter(session: &mut Session, words: &[&str]) -> Reply {
    let [name] = exactly(words)?;
    Ok((parameter(name)?.get)(&session.engine.settings))
}

pub fn list_parameters(_: &mut Session, _: &[&str]) -> Reply {
    Ok(parameter_names().collect::<Vec<_>>().join(" "))
}

fn parameter_names() -> impl Iterator<Item = &'static str> {
    PARAMETERS.iter().map(|parameter| parameter.name)
}

pub fn get_parameters(session: &mut Session, _: &[&str]) -> Reply {
    let mut all = Map::new();
    for name in parameter_names() {
        let text = get_parameter(session, &[name])?;
        let value = text.parse().ok().filter(|_| !["name", "version"].contains(&name));
        all.insert(name.into(), value.unwrap_or(Value::String(text)));
    }
    Ok(Value::Object(all).to_string())
}

/// Sets all of them or none.
fn set_all(session: &mut Session, values: &[(&str, String)]) -> Reply {
    let mut settings = session.engine.settings.clone();
    for (name, value) in values {
        let set = (parameter(name)?.set)(&mut settings, value.trim_matches('"'));
        set.map_err(|cause| format!("{name}: {cause}"))?;
    }
    if settings.human.profile != session.engine.settings.human.profile {
        settings.check_profile()?;
    }
    if let Some(notice) =
        settings.advantage_notice().filter(|_| session.engine.settings.advantage_notice().is_none())
    {
        let _ = writeln!(std::io::stderr(), "note: {notice}");
    }
    session.engine.settings = settings;
    session.engine.follow_profile();
    Ok(String::new())
}

pub fn set_parameter(session: &mut Session, words: &[&str]) -> Reply {
    match *words {
        [name @ "humanSLProfile"] | [name, _, ..] => {
            set_all(session, &[(name, words[1..].join(" "))])
        }
        _ => Err(Usage.into()),
    }
}

pub fn set_parameters(session: &mut Session, words: &[&str]) -> Reply {
    let values: Map<String, Value> =
        serde_json::from_str(&words.join(" ")).map_err(|bad| format!("bad JSON: {bad}"))?;
    set_all(session, &values.iter().map(|(name, it)| (&**name, plain(it))).collect::<Vec<_>>())
}

/// GNU Go's command, which clients made for it send as their difficulty. Its level 0 is our 1.
pub fn level(session: &mut Session, words: &[&str]) -> Reply {
    let [level] = *words else { return Err(Usage.into()) };
    set_parameter(session, &["level", if level == "0" { "1" } else { level }])
}

/// Lists or sets parameters, in the form of GoGui's dialog.
pub fn parameters(session: &mut Session, words: &[&str]) -> Reply {
    if !words.is_empty() {
        return set_parameter(session, words);
    }
    let line = |parameter: &Parameter| {
        let (name, value) = (parameter.name, (parameter.get)(&session.engine.settings));
        match value.parse::<bool>() {
            Ok(flag) => format!("[bool] {name} {}", u8::from(flag)),
            Err(_) => format!("[string] {name} {value}"),
        }
    };
    Ok(PARAMETERS.iter().map(line).collect::<Vec<_>>().join("\n"))
}

pub fn describe_engine(session: &mut Session, _: &[&str]) -> Reply {
    let (settings, variant) = (&session.engine.settings, session.engine.variant());
    let options = variant.options.iter().map(|(name, value)| format!(" {name}={value}"));
    let mut lines = vec![
        format!("Yose {}", env!("CARGO_PKG_VERSION")),
        format!("game {}{}", variant.entry.name, options.collect::<String>()),
        format!("seed {}", settings.resources.seed),
        format!("memory {} MB", settings.resources.memory_mb),
    ];
    let nets = settings.playing_net().into_iter().chain(&settings.human.net);
    lines.extend(nets.map(|net| format!("net {net:?}")));
    lines.extend(session.engine.net_notice());
    lines.extend(PARAMETERS.iter().map(|one| format!("{} {}", one.name, (one.get)(settings))));
    Ok(lines.join("\n"))
}
