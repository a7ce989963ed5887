//! KataGo's JSON analysis protocol, as `docs/analysis.md` describes it.
//!
//! The calling thread reads queries and answers actions at once. A second thread takes positions
//! from the queue one at a time, and gives each the whole engine.

mod endgame;
mod fields;
mod overrides;
mod query;
mod queue;
mod reply;
mod root;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::engine::Engine;
use crate::search::Limits;
use crate::wire::{Input, Line, Output, lock};
use fields::{Fault, Fields};
use query::{Defaults, Query};
use queue::{Job, Queue};
use reply::Replies;
use root::Root;

/// How often an endless search looks for queries that it keeps waiting.
const GLANCE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub struct Habits {
    /// Whether the queries that are left at the end of the input are answered.
    pub finishes: bool,
    /// Whether an unknown field gets a warning.
    pub warns_of_fields: bool,
}

struct Server {
    habits: Habits,
    queue: Queue,
    output: Mutex<Output>,
}

/// Answers queries until the input ends.
pub fn run(mut engine: Engine, input: &Input, output: Output, habits: Habits) {
    let defaults =
        Defaults { variant: engine.variant().clone(), settings: engine.settings.clone() };
    let server = Server { habits, queue: Queue::default(), output: Mutex::new(output) };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while let Some(job) = server.queue.take() {
                server.work(&mut engine, job);
                if !lock(&server.output).is_open() {
                    input.hang_up();
                    return;
                }
            }
        });
        while let Some(line) = input.next_line().filter(|_| lock(&server.output).is_open()) {
            server.receive(&line, &defaults);
        }
        // Nobody is left to end an endless search.
        let dropped = server.queue.terminate(|job| !habits.finishes || job.query.is_endless());
        dropped.iter().for_each(|job| server.finish(job));
        server.queue.close();
    });
}

impl Server {
    fn send(&self, message: &Value) {
        lock(&self.output).line(&message.to_string());
    }

    fn receive(&self, line: &Line, defaults: &Defaults) {
        if line.is_cut {
            return self.send(&json!({"error": Line::too_long()}));
        }
        if line.text.trim().is_empty() {
            return;
        }
        let message = match serde_json::from_str::<Value>(&line.text) {
            Ok(message) if message["id"].is_string() => message,
            Ok(_) => {
                return self.send(&json!({"error": "a query is an object with a string \"id\""}));
            }
            Err(bad) => return self.send(&json!({"error": format!("not JSON: {bad}")})),
        };
        let done = match message.get("action") {
            Some(_) => self.act(&message, defaults),
            None => self.enqueue(&message, defaults),
        };
        if let Err(Fault { field, text }) = done {
            self.send(&json!({"id": message["id"], "field": field, "error": text}));
        }
    }

    fn enqueue(&self, message: &Value, defaults: &Defaults) -> Result<(), Fault> {
        let query = Arc::new(Query::parse(Fields(message), defaults)?);
        for Fault { field, text } in &query.warnings {
            self.send(&json!({"id": query.id, "field": field, "warning": text}));
        }
        for field in Fields(message).unknown().filter(|_| self.habits.warns_of_fields) {
            let warning = "unknown field, which is ignored";
            self.send(&json!({"id": query.id, "field": field, "warning": warning}));
        }
        self.queue.add(&query).map_err(|text| Fault { field: "analyzeTurns", text })
    }

    fn act(&self, message: &Value, defaults: &Defaults) -> Result<(), Fault> {
        let (fields, mut echo) = (Fields(message), message.clone());
        match fields.required::<String>("action")?.as_str() {
            "query_version" => {
                echo["version"] = json!(defaults.settings.version);
                echo["git_hash"] = json!("<omitted>");
            }
            "query_models" => echo["models"] = defaults.settings.models(),
            "clear_cache" => self.queue.ask_for_new_player(),
            action @ ("terminate" | "terminate_all") => {
                let id = (action == "terminate").then(|| fields.required::<String>("terminateId"));
                let (id, turns) = (id.transpose()?, fields.optional::<Vec<usize>>("turnNumbers")?);
                self.send(&echo);
                let dropped = self.queue.terminate(|job| {
                    id.as_ref().is_none_or(|id| *id == job.query.id)
                        && turns.as_ref().is_none_or(|turns| turns.contains(&job.turn))
                });
                dropped.iter().for_each(|job| self.finish(job));
                return Ok(());
            }
            _ => {
                let known = "query_version, query_models, clear_cache, terminate and terminate_all";
                return Err(Fault { field: "action", text: format!("the actions are {known}") });
            }
        }
        self.send(&echo);
        Ok(())
    }

    /// Sends a position's one last reply.
    fn finish(&self, job: &Job) {
        let (id, turn) = (&job.query.id, job.turn);
        let none =
            json!({"id": id, "turnNumber": turn, "isDuringSearch": false, "noResults": true});
        self.send(job.result.as_ref().unwrap_or(&none));
    }

    fn work(&self, engine: &mut Engine, mut job: Job) {
        if self.queue.wants_new_player() {
            engine.dismiss_player();
        }
        let searched = catch_unwind(AssertUnwindSafe(|| self.search(engine, &job)));
        let searched = searched.unwrap_or_else(|_| {
            engine.dismiss_player();
            Err("internal error: please report it, with the file that --log writes".into())
        });
        let gave_way = job.stop.load(Ordering::Relaxed) && searched.is_ok();
        let failed = |text| json!({"id": job.query.id, "turnNumber": job.turn, "error": text});
        job.result = Some(searched.unwrap_or_else(failed));
        if let Some(job) = self.queue.release(job, gave_way) {
            self.finish(&job);
        }
    }

    /// Searches one position, streaming if asked to, and returns the last reply.
    fn search(&self, engine: &mut Engine, job: &Job) -> Result<Value, String> {
        let query = &job.query;
        engine.load(query.record_at(job.turn)).map_err(|bad| bad.to_string())?;
        let known = engine.known(engine.seat_to_move()).map_err(|bad| bad.to_string())?;
        engine.settings.human.profile = query.human_profile;
        engine.follow_profile();
        // Otherwise a query's answer, and its count of visits, would depend on those before it.
        // The net's cache stays, as it changes no answer.
        engine.player().forget();
        let root = Root::new(engine, &known, query.includes_policy);
        let replies = Replies { job, known: &known, root };
        let glance = query.is_endless().then_some(GLANCE);
        let looks = [query.first_report, query.report_every, glance].into_iter().flatten().min();
        let limits = Limits { stop: job.stop.clone(), report_every: looks, ..query.limits.clone() };
        let (mut reported, mut wait) = (Instant::now(), query.first_report.or(query.report_every));
        let report = engine.player().analyse(&known, &limits, &mut |report| {
            let is_due = |wait| Some(wait) == looks || reported.elapsed() >= wait;
            if wait.is_some_and(is_due) && !report.candidates.is_empty() {
                self.send(&replies.reply(report, true));
                (reported, wait) = (Instant::now(), query.report_every);
            }
            let gives_way = query.is_endless() && self.queue.is_kept_waiting();
            job.stop.fetch_or(gives_way || !lock(&self.output).is_open(), Ordering::Relaxed);
        });
        let mut last = replies.reply(&report, false);
        if let Some(request) = query.endgame.as_ref().filter(|_| !query.is_endless()) {
            request.answer(engine, job.stop.clone(), &mut last)?;
        }
        Ok(last)
    }
}
