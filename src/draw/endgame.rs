//! An endgame analysis in words and tables, for the terminal and for the page.

use super::board::Diagram;
use super::explanation::{self, Explanation};
use super::phrases::{line, points, tenths};
use super::thermograph::Figure;
use crate::board::{BlackLead, Colour, Point, Points};
use crate::cgt::Rational;
use crate::endgame::exact::{Kos, Value};
use crate::endgame::{Analysis, Certainty, Play, ValuedRegion};
use crate::game::Action;
use crate::go::Tax;
use crate::go::variants::coupon::Coupon;
use crate::life::{Reading, Status};

/// How many regions the plain text explains with diagrams.
const EXPLAINED: usize = 3;

/// The whole report in plain text.
pub fn text(analysis: &Analysis) -> String {
    let mut blocks = vec![diagram(analysis).text(), wrapped("", &heading(analysis))];
    blocks.extend(Some(table(analysis)).filter(|rows| rows.len() > 1).map(|rows| aligned(&rows)));
    let explanations = analysis.entries.iter().filter_map(|entry| Explanation::of(analysis, entry));
    let mut briefs = Vec::new();
    for (rank, it) in explanations.enumerate() {
        let headline = wrapped("", &format!("Region {}: {}.", it.letter, it.headline));
        if rank < EXPLAINED {
            blocks.push(format!(
                "{headline}\n{}\n{}",
                it.diagrams_text(),
                wrapped("", &it.reasons)
            ));
        } else {
            briefs.push(headline);
        }
    }
    blocks.push(briefs.join("\n"));
    blocks
        .push(notes(analysis).iter().map(|note| wrapped("", note)).collect::<Vec<_>>().join("\n"));
    let findings =
        findings(analysis).into_iter().map(|(name, text)| wrapped(&format!("{name:14}"), &text));
    blocks.push(findings.collect::<Vec<_>>().join("\n"));
    blocks.extend(source(analysis).map(|text| wrapped("", &text)));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

/// Which net the estimates come from.
pub fn source(analysis: &Analysis) -> Option<String> {
    let net = analysis.net.as_ref()?;
    let hint = if net.is_builtin() { crate::net::Net::STRONGER } else { "" };
    Some(format!("Judged by the net {}. {hint}", net.name()).trim_end().to_owned())
}

/// The board with its regions lettered.
fn diagram(analysis: &Analysis) -> Diagram<'_> {
    let areas = analysis.entries.iter().map(|entry| (entry.letter.as_str(), entry.region.points));
    Diagram {
        areas: areas.collect(),
        window: window(analysis),
        ..Diagram::new(&analysis.layout.position)
    }
}

/// Of a diagram, only the part that is used.
pub fn window(analysis: &Analysis) -> Option<(Point, Point)> {
    let position = &analysis.layout.position;
    let regions = analysis.entries.iter().map(|entry| entry.region.points);
    let used = regions.fold(position.occupied(), |used, points| used | points);
    explanation::window(position.size(), used).filter(|_| analysis.is_diagram)
}

/// Each region's game as assignments that `yose cgt` and CGSuite read.
pub fn exports(analysis: &Analysis, is_chilled: bool) -> String {
    let mut lines = Vec::new();
    for entry in &analysis.entries {
        let Some(value) = entry.value.as_ref().ok().filter(|value| !value.exports.is_empty())
        else {
            lines.push(format!(
                "// Region {} has no game that is short enough to write.",
                entry.letter
            ));
            continue;
        };
        for export in &value.exports {
            let (suffix, ko) = export.ko_winner.map_or_else(Default::default, |winner| {
                (
                    format!("_{}", winner.letter()),
                    format!("; a bound, in which {winner} wins every ko"),
                )
            });
            let (game, grade) =
                (if is_chilled { &export.chilled } else { &export.game }, value.certainty);
            lines
                .push(format!("{}{suffix} := {game}; // {grade}{ko}", entry.letter.to_uppercase()));
        }
    }
    lines.join("\n")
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
    for colour in Colour::BOTH.into_iter().filter(|&colour| !analysis.threats.of(colour).is_empty())
    {
        let sizes = analysis.threats.of(colour).iter().map(u16::to_string);
        facts.push(format!("{colour} has ko threats of {}", list(sizes, usize::MAX, ", ")));
    }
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
            entry.swing().map(show).unwrap_or_default(),
            match entry.tradition.map(|it| it.spent.0) {
                Some([0, 0]) => "double sente",
                Some([0, 1]) => "Black's sente",
                Some([1, 0]) => "White's sente",
                _ => kind(value),
            }
            .into(),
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
    // Among estimates, only a region that is a ko, or whose count hangs on one, is worth a remark.
    let is_notable = |entry: &&ValuedRegion| {
        !analysis.is_surveyed
            || entry
                .value
                .as_ref()
                .is_ok_and(|value| value.kind() == "ko" || value.kos == Kos::Hyperactive)
    };
    let mut notes: Vec<String> =
        analysis.entries.iter().filter(is_notable).filter_map(note).collect();
    let is_placid = |entry: &&ValuedRegion| {
        entry.value.as_ref().is_ok_and(|value| value.kos == Kos::Placid && value.kind() != "ko")
    };
    let placid: Vec<_> =
        analysis.entries.iter().filter(is_placid).map(|entry| &*entry.letter).collect();
    if !placid.is_empty() && !analysis.is_surveyed {
        let letters = placid.join(", ");
        notes.push(format!("A ko may arise in {letters}: no outside threats are assumed, and the count is the same whoever has more."));
    }
    let layout = &analysis.layout;
    notes.extend(analysis.groups.iter().filter_map(group));
    let unread = analysis.unread.first();
    notes.extend(
        unread.map(|stone| format!("The life of the group at {stone} could not be read out.")),
    );
    notes.extend(
        analysis
            .is_hurried
            .then(|| "The reading was cut short, and more time would take it further.".into()),
    );
    let labels = analysis.labels.iter().map(|(letter, point)| format!("{letter} is {point}"));
    notes.extend(
        (!analysis.labels.is_empty())
            .then(|| format!("In the diagram, {}.", list(labels, usize::MAX, ", "))),
    );
    let open = layout.regions.iter().fold(Points::EMPTY, |open, region| open | region.points);
    let chains = |stones: Points, near: Points| {
        let chains = layout.position.chains().filter(|chain| chain.1.meets(stones));
        let names = chains.filter_map(|chain| Some((chain.1 & near).first()?.to_string()));
        names.collect::<Vec<_>>().join(", ")
    };
    for (fate, names) in [
        (
            "alive",
            chains(
                if is_by_net(analysis) { Points::EMPTY } else { layout.assumed },
                open.neighbours(),
            ),
        ),
        ("dead", chains(analysis.dead, analysis.dead)),
    ] {
        notes
            .extend((!names.is_empty()).then(|| format!("Assumed {fate}: the chains at {names}.")));
    }
    if analysis.is_open && !analysis.is_diagram && !analysis.entries.is_empty() {
        notes.push(
            "The open space is left out, though a move there may be worth more than any of these."
                .into(),
        );
    }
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
    if analysis.is_diagram {
        notes.push("Correct what lives with --alive or --dead.".into());
    } else if analysis.is_surveyed {
        notes.push("The rest of the board is counted by an estimate of who holds it. Correct it with --alive, --dead or --region.".into());
    } else if !layout.proves_all() {
        notes.push(
            "Play is confined to the regions; the rest of the board counts as it stands.".into(),
        );
    }
    notes
}

/// Whether a net has read the whole board, with no walls.
fn is_by_net(analysis: &Analysis) -> bool {
    analysis.play.as_ref().is_ok_and(|play| play.range.is_some())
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

/// What the life-and-death solver says of a group.
fn group(reading: &Reading) -> Option<String> {
    let (colour, stone) = (reading.group.colour, reading.group.stones.first()?);
    let fate = |first: Colour| {
        let outcome = reading.outcome(first);
        let moves = list(outcome.best.iter().map(Point::to_string), 3, " or ");
        let status = if outcome.status == Status::Ko { "a ko" } else { outcome.status.name() };
        if moves.is_empty() {
            format!("{status} with {first} first")
        } else {
            format!("{status} after {first}'s {moves}")
        }
    };
    Some(match reading.defender_first.status {
        Status::Dead => {
            format!("{colour}'s group at {stone} is dead, even if {colour} plays first.")
        }
        _ => format!("{colour}'s group at {stone} is {}, and {}.", fate(!colour), fate(colour)),
    })
}

fn note(
    ValuedRegion { letter, region, value, komaster: master, .. }: &ValuedRegion,
) -> Option<String> {
    let value = match value {
        Ok(value) => value,
        Err(halt) => {
            let size = region.points.len();
            return Some(format!(
                "Region {letter}, of {size} points, is too big to solve exactly: {halt}."
            ));
        }
    };
    let komaster = value.komaster.as_ref().map(|both| {
        let show = |number| value.certainty.show(number);
        let [black, white] = both
            .0
            .each_ref()
            .map(|one| format!("count {} and miai {}", show(one.mean()), show(one.temperature())));
        match black == white {
            true => format!(" Whoever is komaster, it has {black}."),
            false => format!(" With Black as komaster it has {black}; with White, {white}."),
        }
    });
    let model = match (value.certainty, master) {
        (_, Some(master)) => &format!(
            "hangs on a ko, and is valued with {master}, who has more threats, as komaster."
        ),
        _ if value.kind() == "ko" => "is a ko.",
        (Certainty::Estimated, _) => {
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
    // The count of a few fights is no score.
    let (mut findings, has_score) = (Vec::new(), !(analysis.is_sparse && analysis.is_open));
    findings.extend(analysis.ambient.map(|ambient| {
        ("Ambient", format!("about {ambient:.1}: what a move gains where nothing is urgent"))
    }));
    if let Some((count, forecast)) = analysis.count.zip(analysis.forecast).filter(|_| has_score) {
        let grade = analysis.certainty();
        // Where the count comes from the net's score, the forecast would only give that back.
        let (source, forecast) = match is_by_net(analysis) {
            true => ("the net's score, less the worth of moving first", None),
            false => ("the score so far and every region's count", Some(forecast.to_f64())),
        };
        findings.push(("Count", format!("{} ({}): {source}", grade.show(count), grade.name())));
        findings.extend(
            forecast.map(|it| ("Forecast", format!("about {it:.1}, by the temperatures alone"))),
        );
    }
    findings.extend(analysis.net_lead.and_then(|BlackLead(score)| {
        let score =
            Rational::new((10.0 * (f64::from(score) + analysis.game.bonus())).round() as i64, 10)
                .ok()?;
        let doubt =
            if analysis.dissent.score { ", which is outside the range of the result" } else { "" };
        let stack = if analysis.game.stack().is_empty() {
            ""
        } else {
            ", without the coupons that are left"
        };
        Some(("Net", format!("about {} by its own judgement{stack}{doubt}", lead(score))))
    }));
    let play = match &analysis.play {
        Ok(play) => play,
        Err(_) if analysis.count.is_none() => {
            return [findings, vec![("Result", "unknown, as a region has no value".into())]]
                .concat();
        }
        Err(_) if analysis.is_diagram => {
            return [findings, vec![("Best", "no move here gains anything".into())]].concat();
        }
        Err(halt) => return [findings, vec![("Result", format!("unknown: {halt}"))]].concat(),
    };
    findings.extend(has_score.then(|| ("Result", result(play))));
    let top = analysis.game.stack().top();
    let name = |action: Action| match action.point().and_then(|point| analysis.entry_at(point)) {
        Some(entry) => format!("{} ({})", analysis.action_name(action), entry.letter),
        None if action == Coupon::TAKE => {
            format!("the coupon of {}", points(top.unwrap_or_default()))
        }
        None => analysis.action_name(action),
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
    findings.extend(analysis.dissent.choice.map(|choice| {
        (
            "Search",
            format!(
                "the net's own search prefers {}, so the values may miss something there",
                name(choice)
            ),
        )
    }));
    findings.extend(
        play.safe
            .map(|safe| ("Safe", format!("{} keeps the result within those bounds", name(safe)))),
    );
    let is_shown = |action: Action| action.point().is_none_or(|at| analysis.entry_at(at).is_some());
    let losing = play
        .alternatives
        .iter()
        .filter(|other| other.loss > Rational::ZERO && is_shown(other.action));
    let loss = |loss| {
        if play.range.is_some() {
            points(tenths(loss).max(Rational::new(1, 10).unwrap_or(loss)))
        } else {
            points(loss)
        }
    };
    let losing: Vec<_> =
        losing.map(|other| format!("{} loses {}", name(other.action), loss(other.loss))).collect();
    findings
        .extend((!losing.is_empty()).then(|| ("Alternatives", list(losing.into_iter(), 8, ", "))));
    findings.extend(
        (!play.line.is_empty()).then(|| ("Line", line(analysis, &play.line, play.line_is_whole))),
    );
    if let (Some(trial), Some(&best)) = (&play.trial, play.best.first()) {
        findings.push(("Tried", explanation::trial(analysis, trial, best)));
    }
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
            let range = play.range.map(|range| range.map(|end| lead(tenths(end))));
            let range = range.map(|[least, most]| format!(", likely from {least} to {most}"));
            format!(
                "about {} with best play (estimated){}",
                lead(tenths(value)),
                range.unwrap_or_default()
            )
        }
        Ok(value) => {
            let model = if play.counts_threats { "" } else { ": no ko threats" };
            format!("{} with best play ({}{model})", lead(value), play.certainty.name())
        }
    };
    finding + &range.unwrap_or_default()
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
