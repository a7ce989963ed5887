//! The SGF file of a match's game: its record, with the players, clocks, result and reason. The
//! root's private property `YM` holds its [`Outcome`].

use std::time::{Duration, SystemTime};

use super::outcome::Outcome;
use super::schedule::Fixture;
use super::{Error, Plan, time_control};
use crate::engine::clock::TimeControl;
use crate::engine::record::Record;
use crate::sgf::{self, Tree};

const OUTCOME: &str = "YM";

pub struct ScoreSheet {
    /// A line of the comment for each.
    nets: Vec<String>,
    pub record: Record,
    /// The mover's time and periods left, after the event with this index.
    clocks: Vec<(usize, (Duration, u32))>,
}

impl ScoreSheet {
    pub fn new(record: Record) -> Self {
        Self { record, clocks: Vec::new(), nets: Vec::new() }
    }

    pub fn note_net(&mut self, seat: &str, net: &str) {
        self.nets.push(format!("\n{seat}'s net: {net}"));
    }

    /// Notes the clock of the last event's mover.
    pub fn note_clock(&mut self, left: (Duration, u32)) {
        self.clocks.push((self.record.events.len() - 1, left));
    }

    pub fn truncate(&mut self, events: usize) {
        self.record.events.truncate(events);
        self.clocks.retain(|clock| clock.0 < events);
    }

    pub fn write(
        mut self,
        plan: &Plan,
        names: &[String],
        fixture: &Fixture,
        outcome: &Outcome,
    ) -> Result<String, Error> {
        let (sides, info) = (&plan.manifest.sides, &mut self.record.info);
        let result = outcome.result(sides);
        let mut comment = format!("{result}: {}", outcome.reason);
        for ((side, &entrant), used) in sides.iter().zip(&fixture.lineup).zip(&outcome.sides) {
            let name = &names[entrant];
            if side.starts_with(['B', 'W']) {
                info.set(&format!("P{side:.1}"), name);
            }
            comment += &format!("\n{side}: {name}, {} moves in {:.3} s", used.moves, used.seconds);
        }
        info.set("RE", result);
        info.set("GN", format!("Game {}", fixture.number));
        info.set("RO", (fixture.round + 1).to_string());
        info.set("DT", today());
        if let Some(opening) = &outcome.opening {
            info.set("ON", opening);
        }
        // SGF has one clock for both players.
        let controls: Vec<_> =
            plan.seating(fixture).iter().map(|&it| plan.engines[it].control).collect();
        if controls.iter().all(|&it| it == controls[0] && it != TimeControl::Unlimited) {
            info.set("TM", controls[0].main().as_secs_f64().to_string());
            time_control::overtime(controls[0]).into_iter().for_each(|text| info.set("OT", text));
        }
        info.set("C", comment + &self.nets.concat());
        info.set(OUTCOME, serde_json::to_string(outcome).map_err(Error::new)?);

        let mut tree = self.record.to_sgf().map_err(Error::new)?;
        // Each event has a node, but the first may share the root.
        let nodes: Vec<_> = tree.main_line().collect();
        for (event, (time, count)) in self.clocks {
            let node = &mut tree[nodes[nodes.len() + event - self.record.events.len()]];
            let Some(colour) = ["B", "W"].into_iter().find(|it| node.get(it).is_some()) else {
                continue;
            };
            node.set(&format!("{colour}L"), format!("{:.3}", time.as_secs_f64()));
            if count > 0 {
                node.set(&format!("O{colour}"), count.to_string());
            }
        }
        Ok(tree.to_string())
    }
}

pub fn read_outcome(bytes: &[u8]) -> Result<Outcome, String> {
    let tree = sgf::read_first(bytes).map_err(|cause| cause.to_string())?;
    let text = tree[Tree::ROOT].get(OUTCOME).ok_or("the record has no YM property")?;
    serde_json::from_str(&text).map_err(|cause| format!("its YM property is damaged: {cause}"))
}

fn today() -> String {
    date(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / 86_400)
}

/// The date, in UTC, this many days after 1970 began.
fn date(mut days: u64) -> String {
    let (mut year, mut month) = (1970u32, 1);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return format!("{year}-{month:02}-{:02}", days + 1);
        }
        days -= length;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_keep_leap_years() {
        let dates = [0, 11_016, 19_722, 47_541].map(super::date);
        assert_eq!(dates, ["1970-01-01", "2000-02-29", "2023-12-31", "2100-03-01"]);
    }
}
