//! An endgame analysis in words and tables, for the terminal and for the page.

use super::board::Diagram;
use super::thermograph::Figure;
use crate::board::{Colour, Point, Points};
use crate::cgt::Rational;
use crate::endgame::exact::{Kos, Value};
use crate::endgame::{Analysis, Certainty, Entry, Play, Step};
use crate::game::{Action, Game};
use crate::go::Tax;
use crate::go::variants::coupon::Coupon;

/// The whole report in plain text.
pub fn text(analysis: &Analysis) -> String {
    let mut blocks = vec![diagram(analysis).text(), wrapped("", &heading(analysis))];
    blocks.extend(Some(table(analysis)).filter(|rows| rows.len() > 1).map(|rows| aligned(&rows)));
    blocks
        .push(notes(analysis).iter().map(|note| wrapped("", note)).collect::<Vec<_>>().join("\n"));
    let findings =
        findings(analysis).into_iter().map(|(name, text)| wrapped(&format!("{name:14}"), &text));
    blocks.push(findings.collect::<Vec<_>>().join("\n"));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

/// The board with its regions lettered.
fn diagram(analysis: &Analysis) -> Diagram<'_> {
    let areas = analysis.entries.iter().map(|entry| (entry.letter.as_str(), entry.region.points));
    Diagram { areas: areas.collect(), ..Diagram::new(&analysis.layout.position) }
}

pub fn heading(analysis: &Analysis) -> String {
    let (go, stack) = (analysis.game.go(), analysis.game.stack());
    let mut facts = vec![format!("{} to move", go.to_move()), format!("komi {}", go.komi)];
    let [black, white] = Colour::BOTH.map(|colour| go.prisoners(colour));
    facts.extend(
        (black + white > 0 && !analysis.is_by_area())
            .then(|| format!("prisoners {black} for Black and {white} for White")),
    );
    facts.extend((!stack.is_empty()).then(|| format!("coupons {stack}")));
    let whole = if analysis.is_by_area() { " The whole board is counted by area." } else { "" };
    facts.join("; ") + ". Values are Black minus White, in territory points." + whole
}

/// The regions that have a value, under a row of headings.
pub fn table(analysis: &Analysis) -> Vec<Vec<String>> {
    let headings =
        ["Region", "Count", "Miai", "Range", "Swing", "Kind", "Black", "White", "Chilled", "Grade"];
    let mut rows = vec![headings.map(str::to_owned).to_vec()];
    let has_coupons = !analysis.game.stack().is_empty();
    rows[0].extend(has_coupons.then(|| "Play at coupon".to_owned()));
    for entry in &analysis.entries {
        let Ok(value) = &entry.value else { continue };
        let show = |number| value.certainty.show(number);
        let moves = |colour| list(value.best[colour].iter().map(ToString::to_string), 3, " ");
        let mut row = vec![
            entry.letter.clone(),
            show(value.thermograph.mean()),
            show(value.thermograph.temperature()),
            value
                .range
                .map(|range| {
                    range.temperature.map(|end| format!("{:.1}", end.to_f64())).join(" to ")
                })
                .unwrap_or_default(),
            value.swing().map(show).unwrap_or_default(),
            kind(value).into(),
            moves(Colour::Black),
            moves(Colour::White),
            value
                .chilled
                .clone()
                .filter(|name| name.chars().count() <= 20 && !analysis.is_surveyed)
                .unwrap_or_default(),
            value.certainty.name().into(),
        ];
        let coupon = analysis.worth_playing_at(value).map_or("after the last".into(), points);
        row.extend(
            has_coupons.then(|| if value.kind() == "settled" { String::new() } else { coupon }),
        );
        rows.push(row);
    }
    for column in (0..rows[0].len()).rev() {
        let is_optional = ["Range", "Chilled"].contains(&&*rows[0][column]);
        if is_optional && rows[1..].iter().all(|row| row[column].is_empty()) {
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    rows
}

pub fn kind(value: &Value) -> &'static str {
    match value.kind() {
        "sente-B" => "Black's sente",
        "sente-W" => "White's sente",
        other => other,
    }
}

/// A region's thermograph in SVG, whose labels are decimals if it is an estimate.
pub fn thermograph(value: &Value, title: &str) -> Option<String> {
    let mut figure = Figure::new(&value.thermograph).ok()?;
    figure.is_rough = value.certainty == Certainty::Estimated;
    Some(figure.svg(title, ["Black", "White"]))
}

/// What the table cannot say: regions without a value, and all that is assumed.
pub fn notes(analysis: &Analysis) -> Vec<String> {
    // Among estimates, only a ko whose threats change the count is worth a remark.
    let is_notable = |entry: &&Entry| {
        !analysis.is_surveyed || entry.value.as_ref().is_ok_and(|value| value.komaster().is_some())
    };
    let mut notes: Vec<String> =
        analysis.entries.iter().filter(is_notable).filter_map(note).collect();
    let is_placid =
        |entry: &&Entry| entry.value.as_ref().is_ok_and(|value| value.kos == Kos::Placid);
    let placid: Vec<_> =
        analysis.entries.iter().filter(is_placid).map(|entry| &*entry.letter).collect();
    if !placid.is_empty() && !analysis.is_surveyed {
        let letters = placid.join(", ");
        notes.push(format!("A ko may arise in {letters}: no outside threats are assumed, and the count is the same whoever has more."));
    }
    let layout = &analysis.layout;
    if analysis.is_surveyed {
        notes.extend(analysis.entries.iter().filter_map(local_lines));
    }
    let open = layout.regions.iter().fold(Points::EMPTY, |open, region| open | region.points);
    let chains = |stones: Points, near: Points| {
        let chains = layout.position.chains().filter(|chain| chain.1.meets(stones));
        let names = chains.filter_map(|chain| Some((chain.1 & near).first()?.to_string()));
        names.collect::<Vec<_>>().join(", ")
    };
    for (fate, names) in [
        ("alive", chains(layout.assumed, open.neighbours())),
        ("dead", chains(analysis.dead, analysis.dead)),
    ] {
        notes
            .extend((!names.is_empty()).then(|| format!("Assumed {fate}: the chains at {names}.")));
    }
    if analysis.is_open && !analysis.entries.is_empty() {
        notes.push(
            "The open space is left out, though a move there may be worth more than any of these."
                .into(),
        );
    }
    notes.extend(analysis.vetoed.map(|choice| {
        let choice = analysis.game.action_name(choice.action);
        format!("The regions favour {choice}, but a search finds it much worse, so the best move and the line are the search's. A wall may be unsafe, or a big move outside every region.")
    }));
    notes.extend(
        untold_rule(analysis)
            .map(|rule| format!("The best play takes no account of {rule}, but the result does.")),
    );
    if analysis.is_confined {
        notes.push(
            "Play is confined to the points that were named or marked; --region all frees it."
                .into(),
        );
    }
    if analysis.is_surveyed {
        notes.push("The rest of the board is counted by an estimate of who holds it. Correct it with --alive, --dead or --region.".into());
    } else if !layout.proves_all() {
        notes.push(
            "Play is confined to the regions; the rest of the board counts as it stands.".into(),
        );
    }
    notes
}

/// The rule for which the result may have been counted again.
fn untold_rule(analysis: &Analysis) -> Option<&'static str> {
    let (go, play) = (analysis.game.as_go()?, analysis.play.as_ref().ok()?);
    match go.rules.tax {
        Tax::All => Some("the group tax"),
        _ if go.has_button() => Some("the button"),
        _ => play.ends_in_seki.then_some("the rule that eyes in seki do not score"),
    }
}

/// Each colour's best line in a region, where either is more than one move.
fn local_lines(entry: &Entry) -> Option<String> {
    let lines = &entry.value.as_ref().ok()?.lines.0;
    let step = |(colour, point): &(Colour, Point)| format!("{} {point}", colour.letter());
    let [black, white] =
        lines.each_ref().map(|line| line.iter().map(step).collect::<Vec<_>>().join(", "));
    let is_worth_it = lines.iter().any(|line| line.len() > 1) && !lines.iter().any(Vec::is_empty);
    is_worth_it.then(|| format!("Play in {}: {black}; or {white}.", entry.letter))
}

fn note(Entry { letter, region, value }: &Entry) -> Option<String> {
    let value = match value {
        Ok(value) => value,
        Err(halt) => {
            let size = region.points.len();
            return Some(format!(
                "Region {letter}, of {size} points, is too big to solve exactly: {halt}."
            ));
        }
    };
    let komaster = value.komaster().map(|both| {
        let [black, white] = both
            .0
            .each_ref()
            .map(|one| format!("count {} and miai {}", one.mean(), one.temperature()));
        format!(" If Black has more it is {black}; if White has, {white}.")
    });
    let model = match value.certainty {
        Certainty::Estimated => {
            "has kos whose values never settle; the figures are the last found."
        }
        _ if matches!(value.kos, Kos::Harmless | Kos::Placid) => return None,
        _ if value.kos == Kos::Unknown => {
            "assumes no outside ko threats, and is too large to say what they change."
        }
        _ => "hangs on a ko, and its value is for no outside threats.",
    };
    Some(format!("Region {letter} {model}{}", komaster.unwrap_or_default()))
}

/// The answers about the whole board, each under its name.
pub fn findings(analysis: &Analysis) -> Vec<(&'static str, String)> {
    let mut findings = Vec::new();
    findings.extend(analysis.ambient.map(|ambient| {
        ("Ambient", format!("about {ambient:.1}: what a move gains where nothing is urgent"))
    }));
    if let Some((count, forecast)) = analysis.count.zip(analysis.forecast) {
        let grade = analysis.certainty();
        let count = format!(
            "{} ({}): the score so far and every region's count",
            grade.show(count),
            grade.name()
        );
        findings.push(("Count", count));
        let sources = match analysis.net_lead {
            Some(_) if analysis.is_sparse => "the net's score for the whole game to come",
            Some(_) => "the temperatures and the net's score",
            None => "the temperatures alone",
        };
        findings.push(("Forecast", format!("about {:.1}, by {sources}", forecast.to_f64())));
    }
    let play = match &analysis.play {
        Ok(play) => play,
        Err(_) if analysis.count.is_none() => {
            return [findings, vec![("Result", "unknown, as a region has no value".into())]]
                .concat();
        }
        Err(halt) => return [findings, vec![("Result", format!("unknown: {halt}"))]].concat(),
    };
    let scope = if analysis.is_sparse { ", leaving out the open space" } else { "" };
    findings.push(("Result", result(play) + scope));
    let top = analysis.game.stack().top();
    let name = |action: Action| match action.point().and_then(|point| analysis.entry_at(point)) {
        Some(entry) => format!("{} ({})", analysis.game.action_name(action), entry.letter),
        None if action == Coupon::TAKE => {
            format!("the coupon of {}", points(top.unwrap_or_default()))
        }
        None => analysis.game.action_name(action),
    };
    if let Some((&first, others)) = play.best.split_first() {
        let verb = if first == Coupon::TAKE {
            "take "
        } else if first == Action::PASS {
            ""
        } else {
            "play "
        };
        let others = list(others.iter().map(|&action| name(action)), 8, ", ");
        let others = if others.is_empty() { others } else { format!("; as good: {others}") };
        findings.push(("Best", format!("{verb}{}{others}", name(first))));
    }
    findings.extend(
        play.safe
            .map(|safe| ("Safe", format!("{} keeps the result within those bounds", name(safe)))),
    );
    let losing = play.alternatives.iter().filter(|other| other.loss > Rational::ZERO);
    let losing: Vec<_> = losing
        .map(|other| format!("{} loses {}", name(other.action), points(other.loss)))
        .collect();
    findings.extend((!losing.is_empty()).then(|| ("Alternatives", losing.join(", "))));
    findings.extend((!play.line.is_empty()).then(|| ("Line", line(analysis, play))));
    findings
}

fn result(play: &Play) -> String {
    let range = play.bounds.filter(|bounds| {
        bounds[0] != bounds[1] && (play.value.is_err() || play.certainty != Certainty::Exact)
    });
    let range = range
        .map(|[least, most]| format!("; whatever the kos, from {} to {}", lead(least), lead(most)));
    let finding = match play.value {
        Err(halt) => format!("unknown: {halt}"),
        Ok(value) if play.certainty == Certainty::Estimated => {
            let tenths = Rational::new((10.0 * value.to_f64()).round() as i64, 10).unwrap_or(value);
            format!("about {} with best play (estimated)", lead(tenths))
        }
        Ok(value) => {
            let model = if play.counts_threats { "" } else { ": no ko threats" };
            format!("{} with best play ({}{model})", lead(value), play.certainty.name())
        }
    };
    finding + &range.unwrap_or_default()
}

fn line(analysis: &Analysis, play: &Play) -> String {
    let is_take = |step: &Step| step.action == Coupon::TAKE;
    let top = |step: &Step| points(step.top.unwrap_or_default());
    let runs = play.line.chunk_by(|a, b| is_take(a) && is_take(b)).map(|run| match run {
        [first, .., last] => format!("coupons {} to {}", top(first), top(last)),
        _ if is_take(&run[0]) => format!("{} coupon {}", run[0].colour.letter(), top(&run[0])),
        _ => format!("{} {}", run[0].colour.letter(), analysis.game.action_name(run[0].action)),
    });
    runs.chain((!play.line_is_whole).then(|| "...".into())).collect::<Vec<_>>().join(", ")
}

/// Points as players say them: halves and quarters as decimals.
fn points(value: Rational) -> String {
    if 100 % value.denominator() == 0 { value.to_f64().to_string() } else { value.to_string() }
}

/// `B+3.5`, `W+2` or `a draw`.
pub fn lead(value: Rational) -> String {
    match value.numerator() {
        0 => "a draw".into(),
        1.. => format!("B+{}", points(value)),
        _ => format!("W+{}", points(-value)),
    }
}

fn list(items: impl Iterator<Item = String>, most: usize, joint: &str) -> String {
    let mut items: Vec<String> = items.collect();
    if items.len() > most {
        items.splice(most.., ["...".to_owned()]);
    }
    items.join(joint)
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}  ", width(column)));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// `text` after `name`, broken after commas and full stops to fit a terminal.
fn wrapped(name: &str, text: &str) -> String {
    const WIDTH: usize = 100;
    let mut lines = vec![name.to_owned()];
    let words: Vec<&str> = text.split_inclusive(' ').collect();
    for phrase in words.split_inclusive(|word| word.trim_end().ends_with([',', ';', '.'])) {
        let (phrase, used) = (phrase.concat(), lines[lines.len() - 1].len());
        if used > name.len() && used + phrase.len() > WIDTH {
            lines.push(" ".repeat(name.len()));
        }
        lines.last_mut().expect("there is a line").push_str(&phrase);
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
