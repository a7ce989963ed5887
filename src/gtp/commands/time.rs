//! Commands about clocks.

use crate::engine::clock::TimeControl;
use crate::gtp::words::{self, exactly, time};
use crate::gtp::{Fault, Reply, Session};
use crate::text::excerpt;

/// Each system of `kata-time_settings`, and the numbers that it takes.
const SYSTEMS: [(&str, &str); 6] = [
    ("none", ""),
    ("absolute", " MAIN"),
    ("byoyomi", " MAIN PERIOD PERIODS"),
    ("canadian", " MAIN PERIOD STONES"),
    ("fischer", " MAIN INCREMENT"),
    ("fischer-capped", " MAIN INCREMENT CAP LONGEST_MOVE"),
];

/// Stones or periods. As with times, servers send negative ones for none.
fn count(word: &str) -> Result<u32, Fault> {
    Ok(words::whole::<i64>(word)?.clamp(0, u32::MAX.into()) as u32)
}

pub fn time_settings(session: &mut Session, words: &[&str]) -> Reply {
    let [main, period, stones] = exactly(words)?;
    let control = TimeControl::from_gtp(time(main)?, time(period)?, count(stones)?);
    session.engine.set_time_control(control);
    Ok(String::new())
}

pub fn time_left(session: &mut Session, words: &[&str]) -> Reply {
    let [colour, seconds, stones] = exactly(words)?;
    let seat = words::seat(&session.engine, colour)?;
    session.engine.set_time_left(seat, time(seconds)?, count(stones)?);
    let (told, lag) = (session.engine.clock(seat), session.engine.settings.lag);
    session.engine.settings.lag = session.lag_watch.told(seat, told, lag);
    Ok(String::new())
}

pub fn named_settings(session: &mut Session, words: &[&str]) -> Reply {
    let (system, numbers) = words.split_first().ok_or(words::Usage)?;
    let system = system.to_ascii_lowercase().replace("byo-yomi", "byoyomi");
    let limit = |word| time(word).map(|time| Some(time).filter(|time| !time.is_zero()));
    let fischer = |main, increment, cap, longest_move| -> Result<_, Fault> {
        Ok(TimeControl::Fischer {
            main: time(main)?,
            increment: time(increment)?,
            cap,
            longest_move,
        })
    };
    let control = match (system.as_str(), numbers) {
        ("none", []) => TimeControl::Unlimited,
        ("absolute", [main]) => TimeControl::Absolute { main: time(main)? },
        ("byoyomi" | "canadian", [main, period, number]) => {
            match (time(main)?, time(period)?, count(number)?) {
                (main, period, count) if count == 0 || period.is_zero() => {
                    TimeControl::Absolute { main }
                }
                (main, period, periods) if system == "byoyomi" => {
                    TimeControl::ByoYomi { main, period, periods }
                }
                (main, period, stones) => TimeControl::Canadian { main, period, stones },
            }
        }
        ("fischer", [main, increment]) => fischer(main, increment, None, None)?,
        ("fischer-capped", [main, increment, cap, longest]) => {
            fischer(main, increment, limit(cap)?, limit(longest)?)?
        }
        _ => {
            return Err(match SYSTEMS.iter().find(|known| known.0 == system) {
                Some((_, numbers)) => format!("syntax error: expected {system}{numbers}"),
                None => {
                    format!("unknown time system {:?}; there are {}", excerpt(&system), names())
                }
            }
            .into());
        }
    };
    session.engine.set_time_control(control);
    Ok(String::new())
}

fn names() -> String {
    SYSTEMS.map(|system| system.0).join(" ")
}

pub fn list_settings(_: &mut Session, _: &[&str]) -> Reply {
    Ok(names())
}

pub fn cputime(_: &mut Session, _: &[&str]) -> Reply {
    Ok(format!("{:.3}", crate::os::cpu_time()?.as_secs_f64()))
}
