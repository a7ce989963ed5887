//! The entrants' names. Engines that call themselves alike are named by what differs.

use std::path::Path;

use super::Plan;
use super::seats::{Engine, printable};

/// A name goes into every record, so a setting with one of these in its key stays out.
const SECRETS: [&str; 5] = ["key", "token", "secret", "passw", "auth"];

/// The name of each entrant, given what each engine calls itself.
pub fn entrants(plan: &Plan, own: &[String]) -> Vec<String> {
    let name = |index: usize| {
        let given = plan.engines[index].config.name.clone();
        let is_namesake = |&other: &usize| own[other] == own[index] && Some(other) != plan.judge;
        let namesakes = (0..own.len()).filter(is_namesake).map(|other| &plan.engines[other]);
        given.unwrap_or_else(|| {
            let marks = marks(&plan.engines[index], &namesakes.collect::<Vec<_>>());
            format!("{} {:.60}", own[index], printable(&marks)).trim_end().to_owned()
        })
    };
    let team =
        |members: &Vec<usize>| members.iter().map(|&it| name(it)).collect::<Vec<_>>().join(" + ");
    let mut teams: Vec<String> = plan.entrants.iter().map(team).collect();
    // A number may make a name equal to yet another.
    while let Some(shared) = teams.iter().find(|a| teams.iter().filter(|b| a == b).count() > 1) {
        let shared = shared.clone();
        for (name, number) in teams.iter_mut().zip(1..).filter(|(name, _)| **name == shared) {
            *name = format!("{shared} #{number}");
        }
    }
    teams
}

/// The engine's traits that not all its namesakes have. A path is cut to its end where that will do.
fn marks(engine: &Engine, namesakes: &[&Engine]) -> String {
    let all: Vec<Vec<String>> = namesakes.iter().map(|other| traits(other)).collect();
    let short = |text: &str| {
        let end = |word| Path::new(word).file_name().and_then(|end| end.to_str()).unwrap_or(word);
        text.split(' ').map(end).collect::<Vec<_>>().join(" ")
    };
    let own = traits(engine).into_iter().filter(|own| !all.iter().all(|other| other.contains(own)));
    let shown = own.map(|own| {
        let is_ambiguous = all.iter().flatten().any(|it| *it != own && short(it) == short(&own));
        if is_ambiguous { own } else { short(&own) }
    });
    shown.collect::<Vec<_>>().join(", ")
}

/// Its program, each flag with its value, as in `level 3`, and its own settings.
fn traits(engine: &Engine) -> Vec<String> {
    let (config, mut traits) = (&engine.config, Vec::new());
    let is_flag = |word: &str| word.starts_with('-') && word.parse::<f64>().is_err();
    let mut words = engine.words().iter().peekable();
    while let Some(word) = words.next() {
        let value = words.next_if(|next| is_flag(word) && !word.contains('=') && !is_flag(next));
        traits.push(match (is_flag(word).then(|| word.trim_start_matches('-')), value) {
            (Some(flag), Some(value)) => format!("{flag} {value}"),
            (Some(flag), None) => flag.replacen('=', " ", 1),
            (None, _) => word.clone(),
        });
    }
    traits.extend(config.startup.iter().chain(&config.go).cloned());
    traits.extend(config.clock.iter().map(|clock| format!("clock {clock}")));
    traits.extend(config.dir.iter().map(|dir| format!("in {}", dir.display())));
    traits.retain(|text| !SECRETS.iter().any(|secret| text.to_lowercase().contains(secret)));
    traits
}
