//! The measures. Each gives one number for every case, and `main` sums them up.

use crate::Result;
use crate::games::Game;
use crate::judge::Judge;
use crate::line::{Action, Line, action};
use serde_json::Value as Json;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;
use yose::cgt::Rational;
use yose::internals::board::{Colour, Point};
use yose::internals::go::Rules;
use yose::internals::net::{Evaluator, Net, Symmetry};
use yose::internals::random::Random;

/// How many moves before the end of a game its late position is, in turn.
const LATE: [usize; 3] = [60, 40, 20];
const BLUNDER: f32 = 4.0;
/// No blunder is planted in a game's first so many moves.
const OPENING: usize = 4;

/// The words that start the program under test.
pub struct Program<'a>(pub &'a [String]);

impl Program<'_> {
    fn run(&self, arguments: &[&str], input: &str) -> Result<String> {
        let (name, flags) = self.0.split_first().ok_or("name the program to measure after --")?;
        let mut command = Command::new(name);
        command.args(flags).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child =
            command.stderr(Stdio::piped()).spawn().map_err(|cause| format!("{name}: {cause}"))?;
        child.stdin.take().expect("it is piped").write_all(input.as_bytes())?;
        let output = child.wait_with_output()?;
        if !output.status.success() {
            return Err(format!("{name}: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }

    fn genmove(&self, line: &Line) -> Result<Action> {
        let script = format!("{}genmove {}\nquit\n", line.gtp(), line.to_move.letter());
        let replies = self.run(&[], &script)?;
        if let Some(refusal) = replies.lines().find(|reply| reply.starts_with('?')) {
            return Err(format!("the engine said {refusal}").into());
        }
        let mut answers =
            replies.lines().filter_map(|reply| reply.strip_prefix('=')).map(str::trim);
        Ok(action(answers.rfind(|answer| !answer.is_empty()).ok_or("the engine gave no move")?)?)
    }

    fn endgame(&self, line: &Line) -> Result<Json> {
        Ok(serde_json::from_str(&self.run(&["endgame", "-", "--json"], &line.sgf())?)?)
    }

    /// What the review says of the moves from number `first` to `last`.
    fn review(&self, line: &Line, first: usize, last: usize) -> Result<Vec<Json>> {
        let [from, to] = [first, last].map(|number| number.to_string());
        let words = ["review", "-", "--json", "--quiet", "--from", &from, "--to", &to];
        let text = self.run(&words, &line.sgf())?;
        Ok(list(&serde_json::from_str::<Json>(&text)?["games"][0]["moves"])?.to_vec())
    }
}

fn list(json: &Json) -> Result<&[Json]> {
    Ok(json.as_array().ok_or("the program's JSON lacks a list")?)
}

/// A figure of `yose endgame`, which is a decimal or a fraction.
fn figure(json: &Json) -> Option<f32> {
    let text = json.as_str()?;
    text.parse().ok().or_else(|| Some(text.parse::<Rational>().ok()?.to_f64() as f32))
}

fn is_mistake(reviewed: &Json) -> bool {
    reviewed["is_mistake"] == true
}

/// A late position of each of the first so many counted games, and the professional's move in it.
pub fn late_positions(
    games: &[Game],
    count: usize,
    judge: &mut Judge,
) -> Result<Vec<(Line, Action)>> {
    let counted = games.iter().filter(|game| game.is_counted && game.moves.len() >= 200);
    let late = |(game, left): (&Game, &usize)| {
        let moves = game.moves.len() - left;
        Ok((judge.evened(Line::of(game, moves))?, Some(game.moves[moves])))
    };
    counted.zip(LATE.iter().cycle()).take(count).map(late).collect()
}

/// With no program, the professional's.
pub fn points_lost(
    judge: &mut Judge,
    program: &Program,
    (line, played): &(Line, Action),
) -> Result<Vec<f32>> {
    let chosen = if program.0.is_empty() { *played } else { program.genmove(line)? };
    Ok(vec![judge.best_worth(line, *played)? - judge.worth(line, chosen)?])
}

pub fn endgame_points_lost(
    judge: &mut Judge,
    program: &Program,
    (line, played): &(Line, Action),
) -> Result<Vec<f32>> {
    let chosen = action(program.endgame(line)?["play"]["best"][0].as_str().unwrap_or("pass"))?;
    Ok(vec![judge.best_worth(line, *played)? - judge.worth(line, chosen)?])
}

pub fn result_is_near(
    judge: &mut Judge,
    program: &Program,
    (line, _): &(Line, Action),
) -> Result<Vec<f32>> {
    let (result, lead) =
        (figure(&program.endgame(line)?["play"]["value"]), judge.black_lead(line)?);
    Ok(vec![result.is_some_and(|result| (result - lead).abs() <= 1.5).into()])
}

pub fn range_holds(
    judge: &mut Judge,
    program: &Program,
    (line, _): &(Line, Action),
) -> Result<Vec<f32>> {
    let (report, lead) = (program.endgame(line)?, judge.black_lead(line)?);
    let [least, most] = [0, 1].map(|end| figure(&report["play"]["range"][end]));
    Ok(vec![least.zip(most).is_some_and(|(least, most)| (least..=most).contains(&lead)).into()])
}

pub fn ends_on_a_threat(
    judge: &mut Judge,
    program: &Program,
    (line, _): &(Line, Action),
) -> Result<Vec<f32>> {
    let (report, before) = (program.endgame(line)?, judge.cost_of_passing(line)?);
    let regions = list(&report["regions"])?.iter();
    let mut regions: Vec<_> =
        regions.filter_map(|each| Some((figure(&each["temperature"])?, each))).collect();
    regions.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut found = Vec::new();
    for &(temperature, region) in regions.iter().take(3) {
        for first in Colour::BOTH {
            let mut end = line.clone();
            for step in list(&region["lines"][first.letter()])? {
                end.to_move = if step["colour"] == "B" { Colour::Black } else { Colour::White };
                end = end.after(action(step["action"].as_str().unwrap_or_default())?);
            }
            if end.len() > line.len() {
                let limit = before.max(2.0 * temperature) + 3.0;
                found.push((judge.cost_of_passing(&end)? > limit).into());
            }
        }
    }
    Ok(found)
}

pub fn mistakes_upheld(judge: &mut Judge, program: &Program, game: &Game) -> Result<Vec<f32>> {
    let review = program.review(&Line::of(game, game.moves.len()), 1, game.moves.len())?;
    let upheld = |(number, reviewed): (usize, &Json)| {
        let (line, better) =
            (Line::of(game, number), reviewed["better"].as_str().unwrap_or("pass"));
        let gain =
            judge.worth(&line, action(better)?)? - judge.worth(&line, Some(game.moves[number]))?;
        Ok((gain >= 1.0).into())
    };
    review.iter().enumerate().filter(|each| is_mistake(each.1)).map(upheld).collect()
}

/// Plants a move near the professional's, if one of the few that it tries loses enough.
pub fn blunder_is_found(judge: &mut Judge, program: &Program, game: &Game) -> Result<Vec<f32>> {
    let mut random = Random::new(Line::of(game, game.moves.len()).key());
    let moves = OPENING + random.below(game.moves.len() - OPENING);
    let (line, played) = (judge.evened(Line::of(game, moves))?, game.moves[moves]);
    let is_near =
        |at: &Point| at.column().abs_diff(played.column()) + at.row().abs_diff(played.row()) <= 3;
    let mut near: Vec<Point> = line.scene().choices().legal.iter().filter(is_near).collect();
    for _ in 0..near.len().min(3) {
        let planted = Some(near.swap_remove(random.below(near.len())));
        if judge.worth(&line, Some(played))? - judge.worth(&line, planted)? >= BLUNDER {
            let after = line.after(planted);
            let reply = judge.verdict(&after)?.choices[0];
            let review = program.review(&after.after(reply), moves + 1, moves + 1)?;
            return Ok(vec![review.first().is_some_and(is_mistake).into()]);
        }
    }
    Ok(Vec::new())
}

/// Whether a net's first choice is the professional's move, in positions spread evenly over games.
pub fn agrees(net: Net, games: &[Game], count: usize) -> Vec<f32> {
    let mut evaluator = Evaluator::new(Arc::new(net));
    let all: Vec<_> =
        games.iter().flat_map(|game| (0..game.moves.len()).map(move |at| (game, at))).collect();
    let agrees = |&(game, number): &(&Game, usize)| {
        let scene = game.after(number, Rules::JAPANESE, game.komi);
        let policy = evaluator.judge(&scene, &scene.choices(), Symmetry::PLAIN).policy;
        let played = policy[game.size.reading_order(game.moves[number])];
        f32::from(policy.iter().all(|&other| other <= played))
    };
    all.iter().step_by((all.len() / count.max(1)).max(1)).map(agrees).collect()
}
