//! Why a region is worth what it is, as a book would show it: its name in the traditional words, the
//! finished diagram with each colour first, the follow-ups and the arithmetic.

use super::board::Diagram;
use super::phrases::{line, points, tenths};
use crate::board::{Colour, Point, Points, Size};
use crate::cgt::Rational;
use crate::endgame::exact::Value;
use crate::endgame::{Analysis, Certainty, Tradition, Trial, ValuedRegion};
use crate::go::variants::coupon::Coupon;

pub struct Explanation<'a> {
    pub letter: &'a str,
    /// Such as "6 points in gote".
    pub headline: String,
    /// With Black first and with White: the finished diagram, and its caption.
    pub diagrams: [(Diagram<'a>, String); 2],
    pub reasons: String,
}

/// An estimate to a tenth, unless it is in quarters.
fn rounded(value: &Value, number: Rational) -> Rational {
    let is_rough = value.certainty == Certainty::Estimated && 4 % number.denominator() != 0;
    if is_rough { tenths(number) } else { number }
}

fn figure(value: &Value, number: Rational) -> String {
    points(rounded(value, number))
}

/// The gap between the outcomes as they are shown.
fn swing(value: &Value, tradition: Tradition) -> String {
    let [black, white] = tradition.outcomes.0.map(|outcome| rounded(value, outcome));
    points(black.minus(white).unwrap_or(tradition.swing))
}

/// The part of a board that holds some points, with a line around them and any edge that is near.
pub fn window(size: Size, shown: Points) -> Option<(Point, Point)> {
    let span = |of: fn(Point) -> usize, side: usize| {
        let (low, high) = (shown.iter().map(of).min()?, shown.iter().map(of).max()?);
        Some((
            if low <= 3 { 0 } else { low - 1 },
            if high + 4 >= side { side - 1 } else { high + 1 },
        ))
    };
    let (columns, rows) = (span(Point::column, size.width())?, span(Point::row, size.height())?);
    Some((Point::new(columns.0, rows.0), Point::new(columns.1, rows.1)))
}

/// The region in the words of the player to move, and in those that hold at another temperature.
pub fn words(entry: &ValuedRegion, mover: Colour) -> Option<String> {
    let (value, tradition) = (entry.value.as_ref().ok()?, entry.tradition?);
    let say = |it: Tradition| {
        let (swing, name) = (swing(value, it), it.name(mover));
        let side = if it.moves() == 1 { format!(" for {mover}") } else { String::new() };
        format!("{swing} point{} in {name}{side}", if swing == "1" { "" } else { "s" })
    };
    let about = if value.certainty == Certainty::Estimated { "about " } else { "" };
    let usual = say(Tradition::of(&value.thermograph)?);
    Some(match Tradition::in_sente(&value.thermograph).map(|it| (it, figure(value, it.ambient))) {
        Some((cooler, limit)) if cooler == tradition => {
            format!(
                "{about}{} while the rest is cooler than {limit}; otherwise {usual}",
                say(cooler)
            )
        }
        Some((cooler, limit)) => {
            format!("{about}{usual}; {} once the rest is cooler than {limit}", say(cooler))
        }
        None => format!("{about}{usual}"),
    })
}

impl<'a> Explanation<'a> {
    /// None for a region that is settled, or has no value.
    pub fn of(analysis: &'a Analysis, entry: &'a ValuedRegion) -> Option<Self> {
        let (value, tradition) = (entry.value.as_ref().ok()?, entry.tradition?);
        let position = &analysis.layout.position;
        let played: Points = value.lines.0.iter().flatten().map(|step| step.1).collect();
        let window = window(position.size(), entry.region.points | played);
        let diagrams = Colour::BOTH.map(|first| {
            let mut diagram = Diagram { dead: analysis.dead, window, ..Diagram::new(position) };
            let others = diagram.number(value.lines[first].iter().map(|step| (step.1, step.0)));
            let manner = ["in sente", "in gote", "on winning the ko"]
                [tradition.spent[first].clamp(0, 2) as usize];
            let outcome = figure(value, tradition.outcomes[first]);
            (diagram, format!("{first} first: {outcome} {manner}.{others}"))
        });
        let headline = words(entry, analysis.game.go().to_move())?;
        Some(Self { letter: &entry.letter, headline, diagrams, reasons: reasons(value, tradition) })
    }

    /// Its diagrams side by side, with the moves as numbers.
    pub fn diagrams_text(&self) -> String {
        let [left, right] = self.diagrams.each_ref().map(|(diagram, caption)| {
            let names: Vec<String> = diagram.numbered.iter().map(|it| it.2.to_string()).collect();
            let stones = diagram.numbered.iter().map(|it| Points::single(it.0));
            let areas = names.iter().map(String::as_str).zip(stones).collect();
            let text =
                Diagram { areas, window: diagram.window, ..Diagram::new(diagram.position) }.text();
            // The second row of letters would only make it longer.
            format!("{caption}\n{}", text.rsplit_once('\n').map_or(&*text, |parts| parts.0))
        });
        let width = left.lines().map(str::len).max().unwrap_or(0) + 4;
        let rows =
            left.lines().zip(right.lines()).map(|(left, right)| format!("{left:width$}{right}"));
        rows.collect::<Vec<_>>().join("\n")
    }
}

/// From the two outcomes to the miai value, and the follow-ups on which that rests.
fn reasons(value: &Value, tradition: Tradition) -> String {
    let show = |number| figure(value, number);
    let ([black, white], swing) = (tradition.outcomes.0.map(show), swing(value, tradition));
    let (mean, temperature) = (show(value.thermograph.mean()), value.thermograph.temperature());
    let mut text = format!("From {white} to {black} is {swing}");
    text += &match tradition.moves() {
        _ if tradition.ambient < temperature => format!(
            ". On a hotter board there is no answer, a move gains {}, and the count is {mean}.",
            show(temperature)
        ),
        1 => format!(
            ", all of which the reverse sente gains. The count is that after the sente, {mean}."
        ),
        moves => format!(
            " in {moves} moves, so each gains {}, and the count is {mean}.",
            show(temperature)
        ),
    };
    for first in Colour::BOTH {
        if let (Some(next), Some(start)) = (value.follow_ups[first], value.best[first].first()) {
            text += &format!(
                " After {first}'s {start}, the follow-up at {} gains {}.",
                next.point,
                show(next.gain)
            );
        }
    }
    text
}

/// What the move that the user asked about loses, and why.
pub fn trial(analysis: &Analysis, trial: &Trial, best: crate::game::Action) -> String {
    let (name, mover) = (|action| analysis.action_name(action), analysis.game.go().to_move());
    let region = |action: crate::game::Action| {
        let entry = analysis.entry_at(action.point()?)?;
        Some((&entry.letter, entry.value.as_ref().ok()?))
    };
    let gain = |action| match region(action) {
        Some((letter, value)) => {
            format!("a move in {letter} gains {}", figure(value, value.thermograph.temperature()))
        }
        None if action == Coupon::TAKE => {
            format!(
                "the coupon is worth {}",
                points(analysis.game.stack().top().unwrap_or_default())
            )
        }
        None if action.point().is_none() => "a pass gains nothing".into(),
        None => format!("{} lies outside every region", name(action)),
    };
    let heat = |action| region(action).map(|it| it.1.thermograph.temperature());
    let is_local_best =
        |value: &Value| trial.action.point().is_some_and(|at| value.best[mover].contains(&at));
    let why = match region(trial.action) {
        Some((letter, value))
            if region(best).is_some_and(|it| it.0 == letter)
                || !is_local_best(value) && !value.best[mover].is_empty() =>
        {
            let better = if region(best).is_some_and(|it| it.0 == letter) {
                name(best)
            } else {
                value.best[mover][0].to_string()
            };
            format!("in region {letter} the point is {better}, and {}", gain(best))
        }
        Some(_) if heat(trial.action) >= heat(best) && best != Coupon::TAKE => {
            format!("it is big enough, but {} has to come first", name(best))
        }
        _ => format!("{}, and {}", gain(trial.action), gain(best)),
    };
    let about = if trial.certainty == Certainty::Estimated { "about " } else { "" };
    let verdict = match if about.is_empty() { trial.loss } else { tenths(trial.loss) } {
        _ if trial.action == best => "is the best move".into(),
        Rational::ZERO => format!("is {about}as good as {}", name(best)),
        loss => format!("loses {about}{} against {}: {why}", points(loss), name(best)),
    };
    let shown = &trial.line[..trial.line.len().min(8)];
    let sequel = if shown.len() > 1 {
        format!(" Then: {}", line(analysis, &shown[1..], shown.len() == trial.line.len()))
    } else {
        String::new()
    };
    format!("{} {verdict}.{sequel}", name(trial.action))
}
