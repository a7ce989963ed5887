//! A table's game as the SGF that its players keep, with its result, dead stones and clocks.

use super::Problem;
use super::table::{Phase, Table};
use super::timing::{Control, Timing};
use crate::board::Colour;
use crate::engine::record::pgn::Notation;
use crate::engine::record::{Record, point_name, side_name};
use crate::game::Seat;
use crate::sgf::{Node, Tree, Value};

impl Table {
    /// The record, unless it would tell `seat` too much.
    pub fn record_for(&self, seat: Option<Seat>) -> Result<String, Problem> {
        if seat.is_some_and(|seat| self.is_veiled(seat)) {
            return Err(Problem::refused("the record shows everything, so it waits for the end"));
        }
        let mut tree = self.with_names().to_sgf()?;
        if let Some(timing) = &self.facts.timing {
            self.write_clocks(timing, &mut tree);
        }
        if self.phase() == Phase::Over && self.reason() == "count" {
            let last = tree.main_line().last().unwrap_or(Tree::ROOT);
            self.write_count(&mut tree[last]);
        }
        Ok(tree.to_string())
    }

    /// A game of xiangqi, which has no secrets, as PGN.
    pub fn pgn(&self, notation: Notation) -> Result<String, Problem> {
        Ok(self.with_names().to_pgn(notation, &[])?)
    }

    /// The record, with its result and with Yose among its players.
    fn with_names(&self) -> Record {
        let mut record = self.engine.record().clone();
        record.result = (self.phase() == Phase::Over).then(|| self.result_text());
        if let [black, white] = self.facts.levels[..] {
            for (name, level) in [("PB", black), ("PW", white)] {
                level.inspect(|level| record.info.set(name, format!("Yose, level {level}")));
            }
        }
        record
    }

    fn write_clocks(&self, timing: &Timing, tree: &mut Tree) {
        let Control { main, increment, period, periods } = timing.control;
        let overtime = match periods {
            0 => format!("{increment} fischer"),
            _ => format!("{periods}x{period} byo-yomi"),
        };
        tree[Tree::ROOT].set("TM", main.to_string());
        tree[Tree::ROOT].set("OT", overtime);
        let is_try = |node: &Node| ["B", "W", "YA"].iter().any(|name| node.get(name).is_some());
        let tries: Vec<_> = tree.main_line().filter(|&node| is_try(&tree[node])).collect();
        for turn in &timing.turns {
            // A turn may end with the next one's card.
            let own = self.news.iter().take(turn.end).rposition(|news| news.seat != Seat::CHANCE);
            let Some(&node) = own.and_then(|index| tries.get(index)) else { continue };
            let (side, (time, count)) = (side_name(self.game(), Seat(turn.side)), turn.after);
            tree[node].set(&format!("{side}L"), (time as f64 / 1000.0).to_string());
            if count > 0 {
                tree[node].set(&format!("O{side}"), count.to_string());
            }
        }
    }

    /// SGF marks a stone as dead by giving its point to the other colour.
    fn write_count(&self, node: &mut Node) {
        let (dead, size) = (self.dead(), self.engine.size());
        let territory = self.engine.tally(dead).map(|tally| tally.territory).unwrap_or_default();
        for (name, colour) in [("TB", Colour::Black), ("TW", Colour::White)] {
            for point in territory[colour].iter() {
                node.add(name, Value::new(&point_name(size, point)));
            }
        }
        if !dead.is_empty() {
            let names: Vec<_> = dead.iter().map(|point| point.to_string()).collect();
            node.set("C", format!("Dead stones: {}", names.join(" ")));
        }
    }
}
