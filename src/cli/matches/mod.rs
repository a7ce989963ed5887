//! `yose match`: turns flags into a match, and prints its results.

mod flags;
mod live;

use std::sync::Arc;
use std::sync::atomic::Ordering;

pub use flags::Args;

use super::progress::say;
use super::{Failure, Shared, print};
use crate::arena::{self, Config, Plan, Shard, Summary, Surroundings, report};
use crate::os;

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let show = |summary: &Summary| {
        for (own, name) in &summary.moved_reports {
            super::note(own, format!("it was edited, and is kept; the new one is {name}"));
        }
        match args.json {
            true => print(serde_json::to_string_pretty(summary)?),
            false => print(report::table(summary)),
        }
    };
    if let (Some(out), false) = (&args.out, args.merge.is_empty()) {
        let summary = arena::merge(&args.merge, out, args.anchor.clone(), args.allow_changes)?;
        if !summary.complete {
            let missing = summary.scheduled - summary.games;
            say(&format!("warning: {missing} games are in none of these folders"));
        }
        return show(&summary);
    }

    let config = args.config(shared)?;
    let plan = plan(args, &config)?;
    // The log may be meant to lie among the games.
    if let Some(out) = config.out.as_ref().filter(|_| shared.log.is_some()) {
        std::fs::create_dir_all(out).map_err(|cause| Failure::in_file(out, cause))?;
    }
    let around = Surroundings { stop: Arc::default(), log: shared.open_log(config.seed)? };
    let stop = Arc::clone(&around.stop);
    os::on_interrupt(move || stop.store(true, Ordering::Relaxed))?;
    let mut screen = (!args.quiet).then(live::Screen::new);
    let summary = arena::run(&plan, &around, &mut |event| {
        if let Some(screen) = &mut screen {
            screen.show(event);
        }
    });
    drop(screen);
    let summary = summary?;
    show(&summary)?;
    if !summary.complete {
        let (games, scheduled) = (summary.games, summary.scheduled);
        return Err(Failure::job(format!(
            "interrupted after {games} of {scheduled} games; the same command resumes the match"
        )));
    }
    Ok(())
}

/// A fault that remains without any file is one of the flags.
fn plan(args: &Args, config: &Config) -> Result<Plan, Failure> {
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    Plan::new(config, shard).map_err(|fault| {
        let (flags_alone, fault) =
            (Config { openings: Vec::new(), ..config.clone() }, fault.to_string());
        let remains = Plan::new(&flags_alone, shard).is_err_and(|again| again.to_string() == fault);
        let has_file = args.file.is_some() || !config.definitions.is_empty();
        if remains && !has_file { Failure::Usage(fault) } else { Failure::Job(fault) }
    })
}
