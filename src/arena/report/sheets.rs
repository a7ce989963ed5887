//! The CSV files: one row for each entrant, and one for each game.

use std::io::{self, Write};

use crate::arena::Summary;
use crate::arena::folder::game_file;
use crate::arena::manifest::Manifest;
use crate::arena::outcome::Outcome;
use crate::arena::schedule::Fixture;
use crate::arena::summary::Estimate;

pub fn standings(file: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    const HEAD: &str = "engine games wins draws losses forfeits score score_low score_high \
                        rating rating_low rating_high seconds_per_move";
    let mut sheet = csv::Writer::from_writer(file);
    sheet.write_record(HEAD.split(' ').map(String::from).collect::<Vec<_>>())?;
    let cells = |estimate: Option<Estimate>, digits: usize| match estimate {
        Some(Estimate { value, low, high }) => [value, low, high].map(|x| format!("{x:.digits$}")),
        None => Default::default(),
    };
    for it in &summary.engines {
        let mut row = vec![text(&it.name)];
        row.extend([it.games, it.wins, it.draws, it.losses, it.forfeits].map(|n| n.to_string()));
        row.extend(cells(it.score, 4).into_iter().chain(cells(it.rating, 1)));
        row.push(it.seconds_per_move.map_or(String::new(), |seconds| format!("{seconds:.4}")));
        sheet.write_record(row)?;
    }
    sheet.flush()
}

pub struct Games<'a> {
    sheet: csv::Writer<&'a mut dyn Write>,
    manifest: &'a Manifest,
}

impl<'a> Games<'a> {
    pub fn new(file: &'a mut dyn Write, manifest: &'a Manifest) -> io::Result<Self> {
        let mut head = vec!["game".to_owned()];
        head.extend(manifest.sides.iter().map(|side| text(side)));
        let middle = "result winner score ending moves opening duplicate_of file reason";
        head.extend(middle.split(' ').map(String::from));
        head.extend(manifest.sides.iter().map(|side| format!("seconds_{side}")));
        head.extend(["score_board", "score_coupons"].map(String::from));
        let mut sheet = csv::Writer::from_writer(file);
        sheet.write_record(head)?;
        Ok(Self { sheet, manifest })
    }

    pub fn add(&mut self, fixture: &Fixture, game: &Outcome, twin: Option<u64>) -> io::Result<()> {
        let names = || fixture.lineup.iter().map(|&entrant| self.manifest.names[entrant].as_str());
        let winners = names().zip(&game.sides).filter(|(_, side)| side.won).map(|(name, _)| name);
        let mut row = vec![game.number.to_string()];
        row.extend(names().map(text));
        row.extend([
            game.result(&self.manifest.sides),
            text(&winners.collect::<Vec<_>>().join(", ")),
            game.score.map_or(String::new(), |score| score.to_string()),
            game.ending.name(),
            game.moves().to_string(),
            text(game.opening.as_deref().unwrap_or_default()),
            twin.map_or(String::new(), |number| number.to_string()),
            game_file(game.number),
            text(&game.reason),
        ]);
        row.extend(game.sides.iter().map(|side| format!("{:.3}", side.seconds)));
        let parts = game.score.zip(game.coupons).map(|(score, coupons)| [score - coupons, coupons]);
        row.extend(
            parts
                .map(|parts| parts.map(|lead| ((lead * 1e6).round() / 1e6).to_string()))
                .unwrap_or_default(),
        );
        Ok(self.sheet.write_record(row)?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.sheet.flush()
    }
}

/// A cell that a spreadsheet will not run as a formula.
fn text(cell: &str) -> String {
    let mark = if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{mark}{cell}")
}
