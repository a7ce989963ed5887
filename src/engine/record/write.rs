//! Writes a record as SGF: standard properties wherever they can say it, and ours besides where
//! they cannot.

use super::values::{self, point_name};
use super::{Error, Event, FORMAT, Record, Try, is_go_like, side_name, spoken_name, stones};
use crate::board::{Colour, Point, Points, Position, Size};
use crate::game::{Game, Seat, Tried, Turn};
use crate::go::variants::coupon::Coupon;
use crate::sgf::{Node, Tree, Value};

impl Record {
    pub fn to_sgf(&self) -> Result<Tree, Error> {
        let mut game = self.variant.start()?;
        let is_plain = self.variant.entry.name == "go";
        let is_go = is_go_like(&*game);
        let board = is_go.then(|| game.view(None).size);
        let mut tree = Tree::default();
        tree[Tree::ROOT] = self.root(&*game, is_plain, is_go);
        let mut last = Tree::ROOT;
        for (index, event) in self.events.iter().enumerate() {
            if !(is_plain && index == 0) || matches!(event, Event::Try(_)) {
                last = tree.add_child(last);
            }
            if let Event::Try(tried) = event {
                write_try(&mut tree[last], &mut *game, tried, board)?;
                continue;
            }
            let before = stones(&*game, None);
            event.apply(&mut *game).map_err(Error::Content)?;
            let node = &mut tree[last];
            if is_go {
                write_changes(node, &before, &stones(&*game, None));
            }
            match *event {
                Event::SetUp { ref diagram, to_move } => {
                    // With no stone changed, nothing else would say that the history ends here.
                    if !is_plain || index > 0 && before == stones(&*game, None) {
                        node.set("YD", format!("{} {diagram}", game.seat_name(to_move)));
                    }
                    write_player(node, &*game, to_move);
                }
                Event::Turn(seat) => {
                    write_player(node, &*game, seat);
                    if !is_plain {
                        node.set("YP", game.seat_name(seat));
                    }
                }
                Event::Handicap(ref stones) => {
                    // All of them, though a variant's own set-up may have had some.
                    node.remove("AB");
                    write_points(node, "AB", before.size(), **stones);
                    tree[Tree::ROOT].set("HA", stones.len().to_string());
                }
                Event::Time(seat, elapsed) => {
                    node.set("YS", format!("{} {}", game.seat_name(seat), elapsed.as_secs_f64()));
                }
                Event::Coupons(ref stack) => node.set("YC", stack.to_string()),
                Event::Try(_) => {}
            }
        }
        if is_go && !is_plain {
            // A set position may have changed it.
            tree[Tree::ROOT].set("KM", game.view(None).komi.to_string());
        }
        Ok(tree)
    }

    fn root(&self, start: &dyn Game, is_plain: bool, is_go: bool) -> Node {
        let view = start.view(None);
        let options = &self.variant.options;
        let mut root = Node::default();
        root.set("FF", "4");
        root.set("GM", if is_go { "1" } else { "0" });
        root.set("CA", "UTF-8");
        root.add("AP", Value::pair("Yose", env!("CARGO_PKG_VERSION")));
        root.set("SZ", view.size.to_string().replace('x', ":"));
        if is_go {
            root.set("KM", view.komi.to_string());
            write_changes(&mut root, &Position::new(view.size), &stones(start, None));
        }
        if options.offers("rules") {
            root.set("RU", rules_title(options.text("rules")));
        }
        let komi_misleads =
            values::komi_and_unit(&view.komi.to_string()) != Some((view.komi, None));
        if !is_plain || komi_misleads || self.tries().any(|tried| tried.elapsed.is_some()) {
            root.set("YF", FORMAT.to_string());
        }
        if !is_plain {
            root.set("YV", self.variant.entry.name);
            for (name, value) in options.iter().filter(|option| options.is_chosen(option.0)) {
                root.add("YO", Value::new(&format!("{name}={value}")));
            }
        } else if komi_misleads {
            root.set("YO", format!("komi={}", view.komi));
        }
        for property in &self.info.properties {
            root.remove(&property.name);
        }
        root.properties.extend(self.info.properties.iter().cloned());
        if let Some(result) = &self.result {
            root.set("RE", result);
        }
        root
    }
}

/// Writes a try, and makes it in `game`, which has a `board` if it is played with Go stones.
fn write_try(
    node: &mut Node,
    game: &mut dyn Game,
    tried: &Try,
    board: Option<Size>,
) -> Result<(), Error> {
    let (seat, side) = (game.seat_name(tried.seat), side_name(game, tried.seat));
    let action = spoken_name(game, tried.action);
    let top = game.part::<Coupon>().and_then(|game| game.stack().top());
    let outcome = Event::Try(tried.clone()).apply(game).map_err(Error::Content)?;
    let point = action.parse::<Point>().ok();
    let is_move = board.is_some()
        && outcome == Tried::Played
        && Colour::parse(side).is_some()
        && (point.is_some() || action == "pass");
    if is_move {
        node.set(
            side,
            board.zip(point).map_or(String::new(), |(size, point)| point_name(size, point)),
        );
    }
    if !is_move || seat != side {
        node.set("YA", format!("{seat} {action}"));
    }
    // The name of the node, which viewers show.
    if let Some(coupon) = top.filter(|_| tried.action == Coupon::TAKE) {
        node.set("N", format!("Coupon {}", coupon.to_f64()));
    } else if let Some(game) = game.part::<Coupon>().filter(|game| game.turn() == Turn::Over) {
        node.set("N", format!("Result: {}", game.score_in_parts()));
    }
    if let Some(elapsed) = tried.elapsed {
        node.set("YT", elapsed.as_secs_f64().to_string());
    }
    if let Some(comment) = &tried.comment {
        node.set("C", comment);
    }
    Ok(())
}

fn write_player(node: &mut Node, game: &dyn Game, seat: Seat) {
    if let Some(colour) = Colour::parse(side_name(game, seat)) {
        node.set("PL", colour.letter());
    }
}

fn write_changes(node: &mut Node, before: &Position, after: &Position) {
    let size = after.size();
    write_points(node, "AE", size, before.occupied() - after.occupied());
    for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
        write_points(node, name, size, after.stones(colour) - before.stones(colour));
    }
}

fn write_points(node: &mut Node, name: &str, size: Size, points: Points) {
    for point in size.points().filter(|&point| points.contains(point)) {
        node.add(name, Value::new(&point_name(size, point)));
    }
}

/// The name of a rule set as other programs expect it in `RU`.
fn rules_title(text: &str) -> &str {
    if text.eq_ignore_ascii_case("korean") {
        return "Korean";
    }
    match text.parse().ok().and_then(crate::go::Rules::name) {
        Some("chinese") => "Chinese",
        Some("japanese") => "Japanese",
        Some("aga") => "AGA",
        Some("new-zealand") => "NZ",
        Some("ing") => "GOE",
        Some("tromp-taylor") => "Tromp-Taylor",
        _ => text,
    }
}
