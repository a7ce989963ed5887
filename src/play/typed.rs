//! Reads actions as people type them: `d4`, `D 4`, `4d`, `p` for a pass, `7` for `bid 7`, or the
//! several steps of one turn on one line.

use crate::game::{Action, BadAction, Game, Seat};

/// The first action in `line`, and the rest of the line.
pub fn first_action<'a>(
    game: &dyn Game,
    seat: Seat,
    line: &'a str,
) -> Result<(Action, &'a str), BadAction> {
    let is_gap = |letter: char| letter.is_whitespace() || letter == ',';
    let ends = line.match_indices(is_gap).map(|(end, _)| end).take(4);
    let ends: Vec<_> = ends.chain([line.len()]).collect();
    let found = ends
        .iter()
        .rev()
        .find_map(|&end| Some((action(game, seat, line[..end].trim()).ok()?, end)));
    match found {
        Some((action, end)) => Ok((action, line[end..].trim_start_matches(is_gap))),
        None => action(game, seat, line).map(|action| (action, "")),
    }
}

fn action(game: &dyn Game, seat: Seat, text: &str) -> Result<Action, BadAction> {
    let listed = game.actions(seat);
    let parsed =
        game.parse_action(text).or_else(|bad| game.parse_action(&respelt(text)).map_err(|_| bad));
    if parsed.as_ref().is_ok_and(|action| listed.contains(action)) {
        return parsed;
    }
    // The verb may be left out where every action on a point, or a number, has the same one.
    let names: Vec<_> = listed.iter().map(|&action| game.action_name(action)).collect();
    let mut verbs =
        names.iter().filter(|name| name.contains(|letter: char| letter.is_ascii_digit()));
    let verb = verbs.next().and_then(|name| name.split_once(' ')).map(|name| name.0);
    let verb = verb.filter(|verb| verbs.all(|name| name.starts_with(verb)));
    verb.and_then(|verb| game.parse_action(&format!("{verb} {}", respelt(text))).ok())
        .map_or(parsed, Ok)
}

/// A vertex without its gaps and with its letter first, or the word for an initial.
fn respelt(text: &str) -> String {
    let text: String = text.chars().filter(|letter| !" ,-.()".contains(*letter)).collect();
    let digits = text.chars().take_while(char::is_ascii_digit).count();
    if text.eq_ignore_ascii_case("p") {
        "pass".into()
    } else {
        format!("{}{}", &text[digits..], &text[..digits])
    }
}
