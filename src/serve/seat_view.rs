//! A table as one link may see it. All that a page learns of a game in play comes from here, and
//! is made from that seat's view and observations alone.

use serde_json::{Value, json};

use super::gallery;
use super::news::News;
use super::table::{Phase, Table};
use crate::board::{ByColour, Point, Points};
use crate::draw::game::{self, Marks};
use crate::engine::record::is_go_like;
use crate::game::{Action, Game, Seat, Standing};
use crate::go::variants::cards::{self, Cards, DECK};
use crate::tabletop::{Man, Tabletop};

/// Unless told, a board game is drawn from the seat's own side.
pub fn state(table: &Table, link: usize, is_turned: Option<bool>) -> Value {
    let (game, facts, phase) = (table.game(), &table.facts, table.phase());
    let seat = table.seat_of(link);
    let viewer = seat.filter(|&seat| table.is_veiled(seat));
    let is_blindfolded = seat.is_some_and(|seat| table.is_blindfolded(seat));
    let view = game.view(viewer);
    // Practice may end with a result that no count of the board gives.
    let is_valued = facts.practice.is_some() && facts.dead.is_none();
    let is_counted = facts.resigned.is_none() && table.engine.ended_by_passes() && !is_valued;
    let is_marked = phase == Phase::Over || facts.dead.is_some();
    let tally = table.engine.tally(table.dead()).filter(|_| is_counted && is_marked);
    let marks = Marks {
        last: last_turn(table, viewer),
        dead: table.dead(),
        territory: tally.as_ref().map(|tally| tally.territory).unwrap_or_default(),
        is_turned: is_turned.unwrap_or(seat == Some(Seat(1))),
    };
    // A list of the moves would be a board for one who may not see it.
    let told = if is_blindfolded { table.news.len().saturating_sub(1) } else { 0 };
    let news = table.news[told..].iter().map(|news| news.for_viewer(game, viewer));
    let acting = seat.filter(|&seat| table.is_due(seat));
    let actions = acting.map_or(Vec::new(), |seat| actions(table, seat));
    let rows = tally.iter().flat_map(|tally| &tally.rows);
    let rows = rows.map(|(name, ByColour([black, white]))| json!([name, black, white]));
    let entry = table.engine.variant().entry;
    json!({
        "version": facts.version,
        "game": entry.name,
        "title": facts.practice.as_ref().map_or(gallery::title(entry), |_| "Practice".into()),
        "seat": seat.map(|seat| game.seat_name(seat)),
        "seats": seats(table),
        "phase": match phase {
            Phase::Play => "play",
            Phase::Count => "count",
            Phase::Over => "over",
        },
        "veiled": viewer.is_some(),
        "blindfolded": is_blindfolded,
        "svg": game::board(game, viewer, &marks).svg(""),
        "komi": view.komi,
        "details": view.details,
        "pieces": game.part::<Tabletop>().map(|game| pieces(game, viewer)),
        "card": game.part::<Cards>().and_then(|game| card(game, acting.is_some())),
        "actions": actions.into_iter().map(|action| gesture(game, action)).collect::<Value>(),
        "moves": table.news.len(),
        "news": news.collect::<Value>(),
        "undo": table.undoer().map(|(seat, _)| game.seat_name(seat)),
        "count": rows.collect::<Value>(),
        "result": (phase != Phase::Play && is_marked).then(|| result(table)),
        "dead": table.dead().iter().map(|point| point.to_string()).collect::<Value>(),
        "first_game": facts.first_game,
        "match": table.match_standing().map(|standing| outcome(game, standing)),
        "lessons": facts.practice.as_ref().map(|practice| &practice.lessons),
        "account": facts.practice.as_ref().and_then(|practice| practice.account()),
        "is_examined": facts.practice.as_ref().map(|it| it.examined == Some(table.news.len())),
        "problem": table.problem(),
        "next": facts.links[link].next,
        "fault": table.fault,
        "unsaved": table.unsaved,
    })
}

fn seats(table: &Table) -> Value {
    let (game, facts) = (table.game(), &table.facts);
    let describe = |(seat, colour): (Seat, &str)| {
        let running = table.mover_clock().filter(|clock| clock.0 == seat).map(|clock| clock.1);
        let link = facts.links.iter().find(|link| link.seat == Some(seat.0));
        let partners = game.partners(seat).iter().map(|own| game.seat_name(own));
        let left = table.is_late(seat).then(Default::default).or(running).or(table.time_left(seat));
        json!({
            "name": game.seat_name(seat),
            "colour": colour,
            "partners": partners.collect::<Value>(),
            "level": facts.levels[seat.index()],
            "due": table.is_due(seat),
            "absent": link.is_some_and(|link| !link.opened),
            "left": link.is_some_and(|link| link.left),
            "away": table.visitors[seat.index()].is_away,
            "accepted": facts.dead.is_some() && table.accepts(seat),
            "resigning": facts.resigning.contains(&seat.0),
            "seconds": left.map(|left| left.as_secs_f64()),
            "periods": facts.timing.as_ref().map_or(0, |timing| timing.periods(game, seat)),
            "period": facts.timing.as_ref().map_or(0, |timing| timing.control.period),
            "clock_runs": running.is_some() && table.since.is_some(),
        })
    };
    table.seats().zip(game::colours(game)).map(describe).collect()
}

fn outcome(game: &dyn Game, standing: Standing) -> Value {
    json!({
        "winners": standing.winners.iter().map(|seat| game.seat_name(seat)).collect::<Value>(),
        "score": (standing.score * 1e6).round() / 1e6,
    })
}

fn result(table: &Table) -> Value {
    let mut standing = table.standing();
    if table.game().early_end().is_some() {
        standing.score = 0.0;
    }
    let mut result = outcome(table.game(), standing);
    result["text"] = table.result_text().into();
    result["reason"] = table.reason().into();
    result["certainty"] = json!(table.practice_result().map(|result| &result.1));
    result
}

/// The points of the last seat's run of actions, as far as the viewer has heard of them.
fn last_turn(table: &Table, viewer: Option<Seat>) -> Points {
    let game = table.game();
    let told = || table.news.iter().rev().filter(|news| news.seat != Seat::CHANCE);
    let points = |news: &News| {
        let word = news.heard_by(viewer).split(' ').next().unwrap_or("");
        match game.part::<Tabletop>() {
            Some(game) => game.parse_action(word).map_or(Points::EMPTY, |action| {
                let gesture = game.gesture(action);
                gesture.from.into_iter().chain(gesture.to).collect()
            }),
            None => word.parse::<Point>().into_iter().collect(),
        }
    };
    let mover = told().next().map(|news| news.seat);
    // The failed tries of a turn leave no stone.
    let most = if game.has_secrets() { 1 } else { usize::MAX };
    let run = told().take_while(|news| Some(news.seat) == mover).take(most);
    run.fold(Points::EMPTY, |all, news| all | points(news))
}

/// What a seat may try. For one who cannot see the board that is every point, legal or not.
fn actions(table: &Table, seat: Seat) -> Vec<Action> {
    let game = table.game();
    if !table.is_blindfolded(seat) {
        return game.actions(seat);
    }
    let view = game.view(Some(seat));
    let open = view.stones.iter().fold(view.size.all(), |open, stones| open - stones.1);
    open.iter().map(Action::from).chain([Action::PASS]).collect()
}

/// An action, with the verb and the points by which a pointer makes it.
pub fn gesture(game: &dyn Game, action: Action) -> Value {
    let name = game.action_name(action);
    let text = |point: Option<Point>| point.map(|point| point.to_string());
    if let Some(gesture) = game.part::<Tabletop>().map(|game| game.gesture(action)) {
        let verb = if gesture.verb.is_empty() { &name } else { gesture.verb };
        let (from, to) = (text(gesture.from), text(gesture.to));
        let choice = gesture.choice;
        return json!({"name": name, "verb": verb, "from": from, "to": to, "choice": choice});
    }
    let (verb, object) = name.split_once(' ').unwrap_or(("", &name));
    match (verb, object.parse().ok().filter(|_| is_go_like(game))) {
        ("", None) => json!({"name": name, "verb": name}),
        (_, None) => json!({"name": name, "verb": verb, "choice": object}),
        ("", to) => json!({"name": name, "verb": "stone", "to": text(to)}),
        (_, to) => json!({"name": name, "verb": verb, "to": text(to)}),
    }
}

/// The shape to build, and for its builder every place where it may go.
fn card(game: &Cards, is_builder: bool) -> Option<Value> {
    let cards::Phase::Shape { card, named, fits } = &game.phase else { return None };
    let names = |fit: &Points| fit.iter().map(|point| point.to_string()).collect::<Value>();
    let fits = fits.iter().filter(|_| is_builder && named.is_empty()).map(names);
    Some(json!({"stones": DECK[*card].stones, "fits": fits.collect::<Value>()}))
}

fn pieces(game: &Tabletop, viewer: Option<Seat>) -> Value {
    let scene = game.scene(viewer);
    let man = |man: &Man| {
        let Man { name, letter, glyph, count, .. } = man;
        let seat = game.seats()[man.seat.index()];
        json!({"seat": seat, "name": name, "letter": letter, "glyph": glyph, "count": count})
    };
    let placed = scene.men.iter().map(|(point, one)| (point.to_string(), man(one)));
    json!({
        "board": placed.collect::<serde_json::Map<_, _>>(),
        "in_hand": scene.in_hand.iter().map(man).collect::<Value>(),
        "fen": (!game.has_secrets()).then(|| game.fen()),
        "check": !scene.in_check.is_empty(),
        "steps": scene.steps,
        "armies": scene.armies.iter().map(man).collect::<Value>(),
        "points": game.points(),
        "facing": game.are_generals_facing(),
        "pass_counts": game.would_pass_count(),
        "removals": scene.removals,
    })
}
