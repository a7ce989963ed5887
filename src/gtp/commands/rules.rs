//! Commands about komi and rule sets. They keep the position.

use serde_json::Value;

use crate::engine::Engine;
use crate::go::{Go, Rules};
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

fn rules(engine: &Engine) -> Result<Rules, Fault> {
    let options = &engine.variant().options;
    match engine.game().part::<Go>() {
        Some(go) => Ok(go.rules),
        None if options.offers("rules") => Ok(options.get("rules")?),
        None => Err(format!("{} has rules of its own", engine.variant().entry.name).into()),
    }
}

pub fn kata_set_rules(session: &mut Session, words: &[&str]) -> Reply {
    let text = words.join(" ");
    let word = match text.chars().next().ok_or(Usage)? {
        '{' | '"' => {
            let json: Value =
                serde_json::from_str(&text).map_err(|bad| format!("bad JSON: {bad}"))?;
            rules(&session.engine).unwrap_or_default().amended(&json)?.word()
        }
        _ => Rules::from_kata_name(&text)?.word(),
    };
    choose(&mut session.engine, "rules", &word)
}

pub fn kata_set_rule(session: &mut Session, words: &[&str]) -> Reply {
    let [field, value] = exactly(words)?;
    let mut rules = rules(&session.engine)?;
    rules.amend(field, value)?;
    choose(&mut session.engine, "rules", &rules.word())
}

pub fn kata_get_rules(session: &mut Session, _: &[&str]) -> Reply {
    Ok(rules(&session.engine)?.to_json().to_string())
}

pub fn kgs_rules(session: &mut Session, words: &[&str]) -> Reply {
    let rules: Rules = words.first().ok_or(Usage)?.parse()?;
    choose(&mut session.engine, "rules", &rules.word())
}
