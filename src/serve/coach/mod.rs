//! Practice: a game against Yose, which says what each of the person's moves lost, and why.
//!
//! A `frame` values each position, and the `ledger` keeps the losses in step with those values.
//! `tsumego` makes and judges problems of life and death, which have no account in points.

mod frame;
mod ledger;
mod outlook;
mod tsumego;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Problem;
use super::searches::{Owner, Permit};
use super::study::{self, Corrections, Query};
use crate::board::Colour;
use crate::endgame::{Analysis, Certainty};
use crate::engine::catalogue::Variant;
use crate::engine::record::{Event, Record, Try};
use crate::game::{Action, Game, Turn};
use crate::go::variants::coupon::Coupon;
use crate::go::{Rules, Scoring};
use crate::random::Random;
use crate::review::{Judge, MistakeKind, Stage, kind};
use frame::{Frame, Valuer, before_ko, plain};
use ledger::{Lesson, Opening, hundredths};
pub use outlook::Outlook;
use tsumego::Tsumego;

/// The most actions shown of a better line.
const LINE: usize = 6;

/// What is stored of a practice game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Practice {
    marks: Corrections,
    /// One for each of the person's moves, with its number from 1.
    pub lessons: Vec<(usize, Lesson)>,
    /// The number of moves at which the position was last examined.
    pub examined: Option<usize>,
    /// Black's lead and its grade, once the game is over.
    pub result: Option<(f64, String)>,
    /// Whether the person ended it early.
    #[serde(default)]
    pub is_broken_off: bool,
    /// The number of moves that belong to the start.
    #[serde(default)]
    pub start: usize,
    frame: Option<Frame>,
    first: Option<Opening>,
}

/// The start of a practice game.
pub struct Exercise {
    pub record: Record,
    pub practice: Practice,
    /// The person's colour.
    pub pupil: Colour,
}

/// The outlooks before the last move and after it, where they have been found already.
pub type Known = [Option<Arc<Outlook>>; 2];

/// What the coach makes of a position.
pub struct Examination {
    frame: Frame,
    /// Before the move that has a lesson.
    before: Option<Arc<Outlook>>,
    lesson: Option<Lesson>,
    pub outlook: Arc<Outlook>,
    to_move: Colour,
}

impl Practice {
    pub fn again(&self) -> Self {
        let mut practice = self.clone();
        practice.go_back(0);
        practice
    }

    /// Forgets what came after so many moves.
    pub fn go_back(&mut self, moves: usize) {
        self.lessons.retain(|lesson| lesson.0 <= moves);
        (self.examined, self.result, self.is_broken_off) = (None, None, false);
    }

    /// In a problem of life and death, `live` or `kill`.
    pub fn problem(&self) -> Option<&'static str> {
        let Some(Frame::Life(problem)) = &self.frame else { return None };
        Some(if problem.is_to_live { "live" } else { "kill" })
    }

    /// Takes in the examination after so many moves.
    pub fn take(&mut self, moves: usize, found: Examination, person: Colour) {
        let Examination { frame, before, lesson, outlook, to_move } = found;
        self.frame = Some(frame);
        if outlook.fate.is_none() {
            self.open(before.as_ref().unwrap_or(&outlook), person);
        }
        self.lessons.extend(lesson.map(|lesson| (moves, lesson)));
        if to_move == person || outlook.is_over {
            self.settle(outlook.lead, person);
        }
        let result = (hundredths(outlook.lead), outlook.certainty.name().into());
        (self.examined, self.result) = (Some(moves), outlook.is_over.then_some(result));
    }
}

/// A game from a studied position, by its rules, in which a person has the move.
pub fn table(query: &Query) -> Result<Exercise, Problem> {
    let game = query.sound_game()?;
    let (own, mover) = (game.as_go(), game.go().to_move());
    let hints = query.marks.hints(game.go().size())?;
    let mut record = Record::new(Variant::named(if own.is_some() { "go" } else { "coupon" })?);
    let go = own.as_ref().unwrap_or(game.go());
    // A ko that has just been taken is taken again, for the sake of its ban.
    let ko = before_ko(go, go.position());
    // What has been won already goes into the komi.
    let [black, white] = Colour::BOTH.map(|colour| f64::from(go.prisoners(colour)));
    let prisoners = black - white + ko.map_or(0.0, |_| f64::from(mover.sign()));
    let prisoners = if go.rules.scoring == Scoring::Territory { prisoners } else { 0.0 };
    let komi = go.white_bonus() - prisoners - go.button_lead() - game.bonus();
    let rules = Rules { button: go.has_button(), ..go.rules };
    let terms = match &own {
        Some(_) => ("rules", rules.word()),
        None => ("coupons", game.stack().to_string()),
    };
    for (name, value) in [("size", go.size().to_string()), ("komi", komi.to_string()), terms] {
        record.variant.options.set(name, &value)?;
    }
    let (board, first) = ko.map_or((*go.position(), mover), |ko| (ko.0, !mover));
    record.events.push(Event::set_up(&board, first.into()));
    record.events.extend(ko.map(|ko| Event::Try(Try::new((!mover).into(), ko.1.into()))));
    // A game that began without White's stones is no problem in one part of a board.
    let is_whole = game.go().start().stones(Colour::White).is_empty() && hints.within.is_empty();
    let practice = Practice {
        marks: query.marks.clone(),
        start: record.tries().count(),
        frame: is_whole.then_some(Frame::Search),
        ..Practice::default()
    };
    Ok(Exercise { record, practice, pupil: mover })
}

/// A new problem of life and death, for a person who has Black.
pub fn problem(seed: u64) -> Result<Exercise, Problem> {
    let (problem, board) = Tsumego::new(&mut Random::new(seed));
    let mut record = Record::new(Variant::named("go")?);
    for (name, value) in
        [("size", &*board.size().to_string()), ("komi", "0"), ("rules", "japanese")]
    {
        record.variant.options.set(name, value)?;
    }
    record.events.push(Event::set_up(&board, Colour::Black.into()));
    let practice = Practice { frame: Some(Frame::Life(problem)), ..Practice::default() };
    Ok(Exercise { record, practice, pupil: Colour::Black })
}

/// Examines the end of `record`. With `judges`, its last move gets a lesson.
pub fn examine(
    (permit, owner): (&mut Permit, Owner),
    mut record: Record,
    practice: &Practice,
    (judges, [before, now]): (bool, Known),
    stop: &Arc<AtomicBool>,
) -> Result<Examination, Problem> {
    let replay = |record: &Record| {
        let game = record.replay()?;
        let is_over = game.turn() == Turn::Over;
        Ok::<_, Problem>((record.variant.as_coupon_go(&*game).map_err(Problem::bad)?, is_over))
    };
    let (game, is_over) = replay(&record)?;
    let is_counted = is_over && matches!(practice.frame, Some(Frame::Search));
    let count = is_counted.then(|| count(permit, owner, record.clone())).transpose()?;
    let (judge, hints) =
        (permit.judge(game.go().size(), stop), practice.marks.hints(game.go().size())?);
    let mut valuer = Valuer { permit, judge, hints, stop };
    let last = match record.events.pop() {
        Some(Event::Try(tried)) if judges => Some((replay(&record)?.0, tried.action)),
        _ => None,
    };
    let start = last.as_ref().map_or(&game, |last| &last.0);
    let frame = practice.frame.clone().map_or_else(|| valuer.frame(start), Ok)?;
    let value = || {
        let outlook = count.map_or_else(|| valuer.outlook(&frame, &game), Ok)?;
        Ok::<_, Problem>(Arc::new(Outlook { is_over: outlook.is_over || is_over, ..outlook }))
    };
    let outlook = now.map_or_else(value, Ok)?;
    let (mut lesson, mut known) = (None, None);
    if let Some((start, played)) = last {
        let before = before.map_or_else(|| valuer.outlook(&frame, &start).map(Arc::new), Ok)?;
        lesson = Some(teach(&mut valuer, (&start, played), &before, &outlook)?);
        known = Some(before);
    }
    let to_move = game.go().to_move();
    Ok(Examination { frame, before: known, lesson, outlook, to_move })
}

/// The result of a game that passes have ended.
fn count(permit: &mut Permit, owner: Owner, record: Record) -> Result<Outlook, Problem> {
    let engine = permit.engine(owner, record)?;
    let dead = if engine.awaits_dead_stones() { engine.dead_stones() } else { Default::default() };
    Ok(Outlook {
        lead: engine.game().standing_without(dead).score,
        doubt: 0.0,
        certainty: Certainty::Assumed,
        line: Vec::new(),
        is_over: true,
        is_endgame: true,
        dead: Some(dead),
        fate: None,
        analysis: None,
    })
}

/// What a move lost, with half its range, and the better line.
fn loss(
    judge: &Judge,
    (game, played): (&Coupon, Action),
    before: &Outlook,
    after: &Outlook,
) -> (f64, f64, Vec<(Colour, Action)>) {
    let mover = game.go().to_move();
    if before.analysis.is_none() {
        let weighing =
            judge.weigh((&*plain(game), before.doubt == 0.0), played, None, Stage::LONGEST);
        let line = [mover, !mover].into_iter().cycle().zip(weighing.better).collect();
        return (weighing.loss.into(), weighing.doubt.into(), line);
    }
    let gap = (before.lead - after.lead) * f64::from(mover.sign());
    let gap = if before.best() == Some(played) { 0.0 } else { gap.max(0.0) };
    (gap, before.doubt.max(after.doubt), before.line.clone())
}

fn teach(
    valuer: &mut Valuer,
    (game, played): (&Coupon, Action),
    before: &Outlook,
    after: &Outlook,
) -> Result<Lesson, Problem> {
    if let Some(fate) = after.fate {
        return Ok(Lesson {
            played: describe(game, None, played),
            best: before.best().map_or(Value::Null, |best| describe(game, None, best)),
            fate: Some(fate.name().into()),
            certainty: Some(after.certainty.name().into()),
            reason: if after.lead < before.lead { "life" } else { "best" }.into(),
            line: steps(game, &before.line),
            ..Lesson::default()
        });
    }
    let (gap, doubt, line) = loss(&valuer.judge, (game, played), before, after);
    // A loss that may be noise is left to the account, which books it if it lasts.
    let lost = if gap > doubt { hundredths(gap) } else { 0.0 };
    let best = line.first().map(|step| step.1).or(before.best());
    let wants_regions = lost > 0.0 && before.analysis.is_none() && before.is_endgame;
    let fresh = wants_regions.then(|| valuer.analyse(game)).transpose()?;
    let analysis = before.analysis.as_ref().or(fresh.as_ref());
    let reason = match analysis.zip(best) {
        _ if lost == 0.0 => "best",
        Some((it, best)) => MistakeKind::of(it, played, best, (gap - doubt) as f32).name(),
        None => "search",
    };
    let certainty = match doubt {
        0.0 if before.analysis.is_none() => before.certainty,
        0.0 => before.certainty.max(after.certainty),
        _ => Certainty::Estimated,
    };
    let better_region = analysis.zip(best).and_then(|(it, best)| kind::region(it, best));
    Ok(Lesson {
        played: describe(game, analysis, played),
        best: best.map_or(Value::Null, |best| describe(game, analysis, best)),
        loss: Some(lost.to_string()),
        range: (doubt > 0.0).then(|| [(gap - doubt).max(0.0), gap + doubt].map(hundredths)),
        regained: 0.0,
        fate: None,
        certainty: Some(certainty.name().into()),
        reason: reason.into(),
        line: steps(game, &line),
        svg: better_region.filter(|_| lost > 0.0).and_then(|it| study::thermograph(it.0)),
    })
}

fn steps(game: &Coupon, line: &[(Colour, Action)]) -> Value {
    let step = |&(colour, action): &(Colour, Action)| json!({"colour": colour.letter(), "action": game.action_name(action)});
    line.iter().take(LINE).map(step).collect()
}

fn describe(game: &Coupon, analysis: Option<&Analysis>, action: Action) -> Value {
    let value = analysis.and_then(|it| kind::region(it, action)).map(|region| region.1);
    let gain = analysis.map(|it| kind::gain(it, action)).unwrap_or_default();
    json!({
        "action": game.action_name(action),
        "gain": value.map_or(Certainty::Exact, |value| value.certainty).show(gain),
        "kind": value.map(|value| value.kind()),
    })
}
