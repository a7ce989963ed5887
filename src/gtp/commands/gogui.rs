//! GoGui's extensions: the displays of its Analyze window, and the engine as its "ruler".

use super::{analysis, moves, state};
use crate::board::Point;
use crate::engine::record::{side_name, spoken_name};
use crate::game::{Action, Game, Turn};
use crate::gtp::words::{self, Usage, exactly};
use crate::gtp::{Reply, Session};
use crate::search::Report;

/// The entries of the Analyze window: type, label and command.
const DISPLAYS: &[&str] = &[
    "gfx/Best Moves/yose-show moves",
    "gfx/Ownership/yose-show ownership",
    "gfx/Best Line/yose-show line",
    "gfx/Policy/yose-show policy",
    "gfx/Endgame Move Values/yose-endgame values",
    "gfx/Endgame Counts/yose-endgame counts",
    "gfx/Endgame Best Line/yose-endgame line",
    "gfx/Endgame Walls/yose-endgame walls",
    "string/Endgame Report/yose-endgame report",
    "gfx/Life and Death/yose-life status",
    "gfx/Life and Death of a Group/yose-life line %p",
    "string/Life and Death Report/yose-life report",
    "none/Set Coupons/yose-coupons %s",
    "plist/Dead Stones/final_status_list dead",
    "plist/Stones in Seki/final_status_list seki",
    "string/Final Score/final_score",
    "string/Explain Last Move/gomill-explain_last_move",
    "string/Show Board/showboard",
    "param/Settings/yose-param",
];

/// How many moves get a label.
const LABELS: usize = 8;

pub fn analyze_commands(_: &mut Session, _: &[&str]) -> Reply {
    Ok(DISPLAYS.join("\n"))
}

pub fn show(session: &mut Session, words: &[&str]) -> Reply {
    let [display] = exactly(words)?;
    if !["moves", "ownership", "line", "policy"].contains(&display) {
        return Err(Usage.into());
    }
    let seat = session.engine.seat_to_move();
    let (known, limits) = (session.engine.known(seat)?, moves::limits(session, seat));
    let (game, player) = (known.game(), session.engine.player());
    if display == "policy" {
        let mut policy = player.policy(&known);
        policy.sort_by(|a, b| b.1.total_cmp(&a.1));
        return Ok(labels(game, &policy) + "TEXT probability in percent, before any search");
    }
    let report = player.analyse(&known, &limits, &mut |_| {});
    let picture = match display {
        "moves" => {
            let visited = report.candidates.iter().filter(|candidate| candidate.visits > 0);
            labels(game, &visited.map(|one| (one.action, one.winrate)).collect::<Vec<_>>())
        }
        "ownership" => {
            let points = game.view(Some(seat)).size.points().zip(&report.ownership);
            let sign = seat.colour().sign() as f32;
            let shares = points.map(|(point, owner)| format!(" {point} {:.2}", sign * owner));
            format!("INFLUENCE{}\n", shares.collect::<String>())
        }
        _ => best_line(game, &report),
    };
    Ok(format!("{picture}TEXT {}", analysis::summary(game, game.seat_name(seat), &report)))
}

fn point(game: &dyn Game, action: Action) -> Option<Point> {
    game.action_name(action).parse().ok()
}

/// The first of `shares` in percent, with the very first in green.
fn labels(game: &dyn Game, shares: &[(Action, f32)]) -> String {
    let label = |&(action, share): &(Action, f32)| {
        Some(format!(" {} {:.0}", point(game, action)?, 100.0 * share))
    };
    let labels: String = shares.iter().take(LABELS).filter_map(label).collect();
    let best = shares.first().and_then(|best| point(game, best.0));
    format!("LABEL{labels}\n{}", best.map_or(String::new(), |at| format!("COLOR #80e080 {at}\n")))
}

fn best_line(game: &dyn Game, report: &Report) -> String {
    let mut game = game.duplicate();
    let steps = report.candidates.iter().take(1).flat_map(|best| &best.line);
    let moves = steps.map_while(|&(action, _)| {
        let (seat, name) = (game.turn().mover()?, spoken_name(&*game, action));
        let side = side_name(&*game, seat);
        let is_move =
            ["B", "W"].contains(&side) && (name == "pass" || name.parse::<Point>().is_ok());
        game.attempt(seat, action).ok().filter(|_| is_move).map(|_| format!(" {side} {name}"))
    });
    format!("VAR{}\n", moves.collect::<String>())
}

pub fn game_id(session: &mut Session, _: &[&str]) -> Reply {
    let name = session.engine.variant().entry.name.replace('-', "");
    let mut letters = name.chars();
    Ok(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect())
}

/// GoGui sends this once, on attaching a player.
pub fn interrupt(session: &mut Session, _: &[&str]) -> Reply {
    session.plays_for_gogui = true;
    Ok(String::new())
}

pub fn board_size(session: &mut Session, _: &[&str]) -> Reply {
    // GoGui asks its players too, and throws away the open game if that is on another board.
    let variant = session.engine.variant();
    if session.plays_for_gogui && variant.entry.name == "go" && !variant.options.is_chosen("size") {
        return Err("Go is played on any board".into());
    }
    Ok(session.engine.size().to_string().replace('x', " "))
}

pub fn board(session: &mut Session, _: &[&str]) -> Reply {
    let view = session.engine.game().view(None);
    let marked =
        session.engine.game().part().map(crate::go::variants::Paper::marked).unwrap_or_default();
    let symbol = |point| {
        Some(crate::draw::diagram::symbol(&view, point))
            .filter(|&found| "XO.".contains(found) && !marked.contains(point))
    };
    let symbols: Vec<_> =
        view.size.points().map(|at| symbol(at).unwrap_or('?').to_string()).collect();
    Ok(symbols.chunks(view.size.width()).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
}

/// Marks what the board cannot show: stones of other kinds than black and white.
pub fn board_gfx(session: &mut Session, _: &[&str]) -> Reply {
    let view = session.engine.game().view(None);
    let others =
        view.stones.iter().filter(|(name, at)| !["B", "W"].contains(name) && !at.is_empty());
    Ok(others.map(|(_, points)| format!("MARK {}\n", words::list(*points))).collect())
}

pub fn side_to_move(session: &mut Session, _: &[&str]) -> Reply {
    Ok(session.engine.seat_to_move().colour().to_string().to_lowercase())
}

pub fn legal_moves(session: &mut Session, _: &[&str]) -> Reply {
    let game = session.engine.game();
    let actions = game.choices().map(|choices| choices.1).unwrap_or_default();
    let names = actions.into_iter().map(|action| spoken_name(game, action));
    Ok(names.filter(|name| !name.contains(' ')).collect::<Vec<_>>().join(" "))
}

pub fn captured_count(session: &mut Session, _: &[&str]) -> Reply {
    let taken_by = |side| state::prisoners(session.engine.game(), side).unwrap_or(0);
    Ok(format!("{} {}", taken_by("B"), taken_by("W")))
}

pub fn final_result(session: &mut Session, words: &[&str]) -> Reply {
    if session.engine.game().turn() != Turn::Over {
        return Ok("The game is not over.".into());
    }
    state::final_score(session, words)
}
