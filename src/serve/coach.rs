//! Practice: an endgame against the analysis, which says what each of the person's moves lost.
//!
//! A move loses the difference between the results of best play before it and after it. The reason
//! comes from the regions of the move and of the best one.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Problem;
use super::searches::Permit;
use super::study::{self, Corrections, Query};
use super::table::Facts;
use crate::board::Colour;
use crate::cgt::Rational;
use crate::endgame::exact::Layout;
use crate::endgame::{Analysis, Budget, Certainty, Entry, thread_pool};
use crate::engine::catalogue::Variant;
use crate::engine::record::{Event, Record};
use crate::game::{Action, Game};
use crate::go::variants::coupon::{Coupon, Stack};

/// The most time for one position.
const TIME: Duration = Duration::from_secs(5);
const MOST_LOCAL_POSITIONS: usize = 200_000;

/// What is stored of a practice game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Practice {
    pub marks: Corrections,
    /// One for each of the person's moves, with its number from 1.
    pub lessons: Vec<(usize, Value)>,
    /// The number of moves at which the position was last examined.
    pub examined: Option<usize>,
    /// Black's lead and its grade, once no move gains anything.
    pub result: Option<(f64, String)>,
}

impl Practice {
    pub fn again(&self) -> Self {
        Self { marks: self.marks.clone(), ..Self::default() }
    }
}

/// What the coach makes of a position.
pub struct Examination {
    pub analysis: Arc<Analysis>,
    pub lesson: Option<Value>,
    pub result: Option<(f64, String)>,
    /// None if the analysis has found none, and a search must choose.
    pub best: Option<Action>,
}

/// A game from a studied position, in which a person has the move. The prisoners and coupons that
/// are already won go into the komi.
pub fn table(query: &Query) -> Result<(Record, Facts), Problem> {
    let game = query.sound_game()?;
    let (go, mut record) = (game.go(), Record::new(Variant::named("coupon")?));
    query.marks.hints(go.size())?;
    let [black, white] = Colour::BOTH.map(|colour| f64::from(go.prisoners(colour)));
    let komi = go.komi - (black - white) - game.bonus();
    for (name, value) in [
        ("size", go.size().to_string()),
        ("komi", komi.to_string()),
        ("coupons", game.stack().to_string()),
    ] {
        record.variant.options.set(name, &value)?;
    }
    record.events.push(Event::set_up(go.position(), go.to_move().into()));
    let levels = Colour::BOTH.map(|colour| (colour != go.to_move()).then_some(10)).into();
    let practice = Some(Practice { marks: query.marks.clone(), ..Practice::default() });
    Ok((record, Facts { levels, practice, ..Facts::default() }))
}

/// Examines the end of `record`. With `judges`, its last move gets a lesson, for which `before` may
/// be the analysis of the position that it was played in.
pub fn examine(
    permit: &mut Permit,
    mut record: Record,
    marks: &Corrections,
    (judges, before): (bool, Option<Arc<Analysis>>),
    stop: &Arc<AtomicBool>,
) -> Result<Examination, Problem> {
    let mut analyse = |record: &Record| {
        let game = record.variant.as_coupon_go(&*record.replay()?).map_err(Problem::bad)?;
        let budget = permit.searches.budget(TIME, stop);
        permit.analyse(&game, &marks.hints(game.go().size())?, &budget).map(Arc::new)
    };
    let analysis = analyse(&record)?;
    let lesson = match record.events.pop() {
        Some(Event::Try(tried)) if judges => {
            let before = before.map_or_else(|| analyse(&record), Ok)?;
            let mut budget = permit.searches.budget(TIME, stop);
            budget.position_limit = MOST_LOCAL_POSITIONS;
            Some(lesson(&before, tried.action, loss(&before, tried.action, &analysis, &budget)))
        }
        _ => None,
    };
    // A problem in one corner of an open board is over once it has no region.
    let is_cold = analysis.entries.is_empty()
        || analysis.temperature().is_some_and(|heat| heat <= Rational::ZERO);
    let is_over = (is_cold && analysis.game.stack().is_empty()) || analysis.game.is_cleaning_up();
    let result = value(&analysis).or(analysis.count.map(|count| (count, Certainty::Estimated)));
    let result =
        result.filter(|_| is_over).map(|(lead, grade)| (lead.to_f64(), grade.name().into()));
    let best =
        analysis.play.as_ref().ok().and_then(|play| play.best.first().copied().or(play.safe));
    Ok(Examination { analysis, lesson, result, best })
}

fn value(analysis: &Analysis) -> Option<(Rational, Certainty)> {
    let play = analysis.play.as_ref().ok()?;
    Some((play.value.ok()?, play.certainty))
}

/// What `played` lost, and how sure that is.
fn loss(
    before: &Analysis,
    played: Action,
    after: &Analysis,
    budget: &Budget,
) -> Option<(Rational, Certainty)> {
    let (play, (was, grade)) = (before.play.as_ref().ok()?, value(before)?);
    let mover = before.game.go().to_move();
    let gap = |better: Rational, worse| {
        Some(better.minus(worse).ok()?.times(mover.sign().into()).ok()?.max(Rational::ZERO))
    };
    let best = play.best.iter().map(|&action| (action, Rational::ZERO));
    let known: Vec<_> =
        best.chain(play.alternatives.iter().map(|other| (other.action, other.loss))).collect();
    if let Some(&(_, loss)) = known.iter().find(|known| known.0 == played) {
        return Some((loss, grade));
    }
    // The surveys of two positions may count the rest of the board differently. So where it can be,
    // the move is compared with a known one of its region, on the same walls.
    let locally = || {
        let entry = before.entry_at(played.point()?)?;
        let is_there =
            |action: Action| action.point().is_some_and(|at| entry.region.points.contains(at));
        let &(rival, loss) = known.iter().find(|known| is_there(known.0))?;
        let [better, worse] =
            [rival, played].map(|action| local_result(before, entry, action, budget));
        loss.plus(gap(better?, worse?)?).ok()
    };
    let as_a_pass = || {
        let pass = known.iter().find(|known| known.0 == Action::PASS)?;
        before.entry_at(played.point()?).is_none().then_some(pass.1)
    };
    if let Some(loss) = before.is_surveyed.then(|| locally().or_else(as_a_pass)).flatten() {
        return Some((loss, Certainty::Estimated));
    }
    let (is, later_grade) = value(after)?;
    Some((gap(was, is)?, grade.max(later_grade)))
}

/// The result of one region after an action there, beside coupons as hot as the rest of the game.
fn local_result(
    before: &Analysis,
    entry: &Entry,
    action: Action,
    budget: &Budget,
) -> Option<Rational> {
    let (go, within) = (before.game.go(), entry.region.points);
    let others = before.entries.iter().filter(|other| other.letter != entry.letter);
    let heats = others.flat_map(|other| &other.value).map(|value| value.thermograph.temperature());
    let stack =
        match heats.chain(before.game.stack().top()).max().map(|heat| (2.0 * heat.to_f64()) as u32)
        {
            None | Some(0) => Stack::default(),
            Some(halves) => format!("{}..0.5", f64::from(halves) / 2.0).parse().ok()?,
        };
    let mut position = *go.position();
    position.fill(before.dead - within, None);
    let mut game = Coupon::new(position, go.to_move(), stack, 0.0);
    game.attempt(go.to_move().into(), action).ok()?;
    let layout = Layout::assuming(game.go().position(), before.layout.walls, within);
    let walls =
        Colour::BOTH.map(|colour| (layout.walls & layout.position.stones(colour)).len() as i32);
    let beyond = layout.outside_area() - (walls[0] - walls[1]);
    let analysis = thread_pool(1).ok()?.install(|| Analysis::new(&game, layout, budget));
    value(&analysis)?.0.minus(beyond.into()).ok()
}

fn lesson(before: &Analysis, played: Action, loss: Option<(Rational, Certainty)>) -> Value {
    let (game, mover) = (&before.game, before.game.go().to_move());
    let best = before.play.as_ref().ok().and_then(|play| play.best.first().copied());
    let entry =
        |action: Action| before.entry_at(action.point()?).filter(|entry| entry.value.is_ok());
    let heat =
        |entry: &Entry| entry.value.as_ref().ok().map(|value| value.thermograph.temperature());
    let gain = |action| match action {
        Coupon::TAKE => game.stack().top().unwrap_or_default(),
        _ => entry(action).and_then(heat).unwrap_or_default(),
    };
    let describe = |action: Action| {
        let value = entry(action).and_then(|entry| entry.value.as_ref().ok());
        let grade = value.map_or(Certainty::Exact, |value| value.certainty);
        json!({
            "action": game.action_name(action),
            "gain": grade.show(gain(action)),
            "kind": value.map(|value| value.kind()),
        })
    };
    let reason = match loss.zip(best) {
        None => "unknown",
        Some(((loss, _), _)) if loss == Rational::ZERO => "best",
        Some(_) if before.vetoed.is_some() => "danger",
        Some((_, best)) => {
            let (own, better) = (entry(played), entry(best));
            let is_sente = |entry: &Entry| {
                entry
                    .value
                    .as_ref()
                    .is_ok_and(|value| value.kind() == ["sente-B", "sente-W"][mover as usize])
            };
            if own.zip(better).is_some_and(|(own, better)| own.letter == better.letter) {
                "point"
            } else if gain(played) <= Rational::ZERO {
                "idle"
            } else if better.is_some_and(is_sente) {
                "sente"
            } else if gain(played) < gain(best) {
                "smaller"
            } else if own
                .and_then(|own| own.value.as_ref().ok())
                .zip(played.point())
                .is_some_and(|(value, point)| !value.best[mover].contains(&point))
            {
                "local"
            } else {
                "order"
            }
        }
    };
    let line = before.play.iter().flat_map(|play| &play.line).take(6);
    let line = line.map(
        |step| json!({"colour": step.colour.letter(), "action": game.action_name(step.action)}),
    );
    json!({
        "played": describe(played),
        "best": best.map(describe),
        "loss": loss.map(|(loss, grade)| grade.show(loss)),
        "certainty": loss.map(|(_, grade)| grade.name()),
        "reason": reason,
        "line": line.collect::<Value>(),
        "svg": best.and_then(entry).filter(|_| reason != "best").and_then(study::thermograph),
    })
}
