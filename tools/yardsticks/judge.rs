//! A far stronger net that judges single moves. Its verdicts are kept in a file: after a line that
//! names the net, one for each position, with its key, the mover's lead and three first choices.

use crate::Result;
use crate::line::{Action, Line, action, name};
use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use yose::internals::board::Colour;
use yose::internals::net::{Evaluator, Net, Symmetry};

const FORMAT: &str = "yose verdicts, format 1, model-labelled by";

#[derive(Clone)]
pub struct Verdict {
    /// For the player to move.
    pub lead: f32,
    pub choices: Vec<Action>,
}

pub struct Judge {
    evaluator: Evaluator,
    known: HashMap<u64, Verdict>,
    file: File,
}

impl Judge {
    pub fn new(net: Net, path: &Path) -> Result<Self> {
        let place = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let file = File::options().read(true).append(true).create(true).open(path);
        let (mut file, mut text) = (file.map_err(|cause| place(&cause))?, String::new());
        file.read_to_string(&mut text).map_err(|cause| place(&cause))?;
        let (title, mut lines) = (format!("{FORMAT} {}", net.name()), text.lines());
        match lines.next() {
            None => writeln!(file, "{title}")?,
            Some(first) if first == title => {}
            Some(_) => return Err(place(&format!("expected {title:?}")).into()),
        }
        let read =
            |(number, line)| parse(line).ok_or_else(|| place(&format!("line {number} is damaged")));
        let known = (2..).zip(lines).map(read).collect::<std::result::Result<_, _>>()?;
        Ok(Self { evaluator: Evaluator::new(Arc::new(net)), known, file })
    }

    pub fn verdict(&mut self, line: &Line) -> Result<Verdict> {
        let key = line.key();
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let scene = line.scene();
        let judgement = self.evaluator.judge(&scene, &scene.choices(), Symmetry::PLAIN);
        let actions = scene.size().points().map(Some).chain([None]);
        let mut ranked: Vec<_> =
            actions.zip(judgement.policy).filter(|each| each.1 >= 0.0).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        let choices: Vec<_> = ranked.iter().take(3).map(|each| name(each.0)).collect();
        // It is read back from its text, so that a rerun gives the very same figures.
        let text = format!("{key:x} {:.2} {}\n", judgement.lead, choices.join(" "));
        self.file.write_all(text.as_bytes())?;
        self.known.extend(parse(&text));
        Ok(self.known[&key].clone())
    }

    pub fn black_lead(&mut self, line: &Line) -> Result<f32> {
        Ok(self.verdict(line)?.lead * line.to_move.sign() as f32)
    }

    /// The mover's mean lead after a move and after each of the judge's next two.
    pub fn worth(&mut self, line: &Line, action: Action) -> Result<f32> {
        let (mut next, mut total) = (line.clone().after(action), 0.0);
        for _ in 0..3 {
            total += self.black_lead(&next)?;
            let choice = self.verdict(&next)?.choices[0];
            next = next.after(choice);
        }
        Ok(total / 3.0 * line.to_move.sign() as f32)
    }

    /// The best worth among the judge's choices and the professional's move.
    pub fn best_worth(&mut self, line: &Line, professional: Action) -> Result<f32> {
        let mut actions = self.verdict(line)?.choices.into_iter().chain([professional]);
        actions.try_fold(f32::MIN, |best, action| Ok(best.max(self.worth(line, action)?)))
    }

    pub fn cost_of_passing(&mut self, line: &Line) -> Result<f32> {
        Ok(self.verdict(&line.bare(Colour::Black))?.lead
            + self.verdict(&line.bare(Colour::White))?.lead)
    }

    /// The line with the komi, ending in a half, that makes it even.
    pub fn evened(&mut self, mut line: Line) -> Result<Line> {
        line.komi = line.komi.floor() + 0.5;
        for _ in 0..3 {
            let lead = self.black_lead(&line)?;
            if lead.abs() < 1.0 {
                break;
            }
            line.komi += lead.round();
        }
        Ok(line)
    }
}

fn parse(text: &str) -> Option<(u64, Verdict)> {
    let mut words = text.split_whitespace();
    let (key, lead) = (u64::from_str_radix(words.next()?, 16).ok()?, words.next()?.parse().ok()?);
    let choices: Vec<_> = words.map(|word| action(word).ok()).collect::<Option<_>>()?;
    (!choices.is_empty()).then_some((key, Verdict { lead, choices }))
}
