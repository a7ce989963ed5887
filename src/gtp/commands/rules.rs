//! Commands about komi and rule sets. They keep the position.

use serde_json::Value;

use crate::engine::Engine;
use crate::go::{Go, Spelling};
use crate::gtp::words::{self, Usage, exactly};
use crate::gtp::{Fault, Reply, Session};

/// Sets an option that clients send whatever the game. One that lacks it is left as it is.
fn choose(engine: &mut Engine, option: &str, value: &str) -> Reply {
    if engine.variant().options.offers(option) {
        engine.set_option(option, value)?;
    }
    Ok(String::new())
}

pub fn komi(session: &mut Session, words: &[&str]) -> Reply {
    let [komi] = exactly(words)?;
    // Clients that format numbers for their locale send `6,5`.
    let komi = words::number(&komi.replace(',', "."))? + 0.0;
    choose(&mut session.engine, "komi", &komi.to_string())
}

pub fn get_komi(session: &mut Session, _: &[&str]) -> Reply {
    Ok(format!("{:?}", session.engine.game().view(None).komi))
}

fn rules(engine: &Engine) -> Result<Spelling, Fault> {
    let options = &engine.variant().options;
    match engine.game().part::<Go>() {
        _ if options.offers("rules") => Ok(options.get("rules")?),
        Some(go) => Ok(go.rules.into()),
        None => Err(format!("{} has rules of its own", engine.variant().entry.name).into()),
    }
}

fn set_rules(engine: &mut Engine, rules: Spelling) -> Reply {
    let (variant, own) = (engine.variant(), engine.game().part::<Go>().map(|go| go.rules.word()));
    if !variant.options.offers("rules") && own != Some(rules.word()) {
        // Clients send rules whatever the game, and some take a refusal for a crash.
        return Ok(format!("{} keeps its own rules", variant.entry.name));
    }
    choose(engine, "rules", &rules.word())?;
    rules.komi.map_or(Ok(String::new()), |komi| choose(engine, "komi", &komi.to_string()))
}

pub fn kata_set_rules(session: &mut Session, words: &[&str]) -> Reply {
    let text = words.join(" ");
    let rules = match text.chars().next().ok_or(Usage)? {
        '"' => {
            let json = serde_json::from_str::<Value>(&text);
            Spelling::from_json(&json.map_err(|bad| format!("bad JSON: {bad}"))?)?
        }
        _ => Spelling::of_katago(&text)?,
    };
    set_rules(&mut session.engine, rules)
}

pub fn kata_set_rule(session: &mut Session, words: &[&str]) -> Reply {
    let [field, value] = exactly(words)?;
    let mut rules = rules(&session.engine)?;
    rules.komi = None;
    rules.amend(field, value)?;
    set_rules(&mut session.engine, rules)
}

pub fn kata_get_rules(session: &mut Session, _: &[&str]) -> Reply {
    Ok(rules(&session.engine)?.to_json().to_string())
}

pub fn kgs_rules(session: &mut Session, words: &[&str]) -> Reply {
    set_rules(&mut session.engine, words.first().ok_or(Usage)?.parse()?)
}
