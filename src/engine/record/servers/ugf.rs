//! Pandanet's UGF: `[Header]` with `KEY=VALUE` lines, `[Data]` with moves such as `QP,B1,1,0`, and
//! in a review `[ReviewComment]`.

use super::{Sheet, bad_line, lines};
use crate::board::{Colour, Size};
use crate::sgf::Tree;

fn section<'a>(text: &'a str, heading: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let is_heading = |line: &str| line.starts_with('[') && line.ends_with(']');
    let body = lines(text).skip_while(move |line| line.1 != heading).skip(1);
    body.take_while(move |line| !is_heading(line.1))
}

pub fn read(text: &str) -> Result<Tree, String> {
    let field = |key: &str| {
        section(text, "[Header]").find_map(|(number, line)| {
            let (name, value) = line.split_once('=')?;
            name.trim().eq_ignore_ascii_case(key).then_some((number, value.trim()))
        })
    };
    let part = |key: &str, place: usize| {
        field(key).and_then(|it| it.1.split(',').nth(place)).unwrap_or_default().trim()
    };
    if !matches!(part("Crypt", 0), "" | "0") {
        return Err("the moves are encrypted".into());
    }
    if !lines(text).any(|line| line.1 == "[Data]") {
        return Err("the moves are missing: there is no [Data]".into());
    }
    let size = field("Size").map(|line| line.1.parse().map_err(|_| bad_line(line, "a size")));
    let mut sheet = Sheet::new(size.unwrap_or(Ok(Size::square(19)))?);
    sheet.player(Colour::Black, part("PlayerB", 0), part("PlayerB", 1));
    sheet.player(Colour::White, part("PlayerW", 0), part("PlayerW", 1));
    sheet.describe("HA", part("Hdcp", 0).trim_start_matches('0'));
    sheet.describe("KM", part("Hdcp", 1));
    sheet.describe(
        "RU",
        match part("Rule", 0) {
            "JPN" => "Japanese",
            "CHN" => "Chinese",
            other => other,
        },
    );
    if let winner @ ("B" | "W") = part("Winner", 0) {
        // C is for chuoshi, a win by resignation.
        sheet.describe("RE", format!("{winner}+{}", part("Winner", 1).replace('C', "R")));
    }
    sheet.date(part("Date", 0));
    for (name, key) in [("GN", "Title"), ("PC", "Place"), ("CP", "Copyright"), ("GC", "Comment")] {
        sheet.describe(name, field(key).map_or("", |it| it.1.trim_matches(',')));
    }
    for line in section(text, "[Data]") {
        datum(&mut sheet, line.1).ok_or_else(|| bad_line(line, "a move"))?;
    }
    add_comments(&mut sheet.tree, text);
    Ok(sheet.tree)
}

/// Takes a move, or under the number 0 a handicap stone.
fn datum(sheet: &mut Sheet, line: &str) -> Option<()> {
    let mut parts = line.split(',').map(str::trim);
    let (place, colour) = (parts.next()?, Colour::parse(parts.next()?.get(..1)?)?);
    let point = match *place.as_bytes() {
        [b'Y', b'A'] => None,
        // Rows count from the bottom.
        [column @ b'A'..=b'Z', row @ b'A'..=b'Z'] => {
            let row = (sheet.size.height() - 1).checked_sub(usize::from(row - b'A'))?;
            Some(sheet.point(usize::from(column - b'A'), row)?)
        }
        _ => return None,
    };
    match parts.next()?.parse::<u32>().ok()? {
        0 => sheet.place(colour, point?),
        _ => sheet.play(colour, point),
    }
    Some(())
}

/// `.Comment,N` starts the comment on node N, where the root is 1 and variations come last.
fn add_comments(tree: &mut Tree, text: &str) {
    let nodes: Vec<_> = tree.main_line().collect();
    let (mut comments, mut place) = (vec![String::new(); nodes.len()], None);
    for (_, line) in section(text, "[ReviewComment]") {
        if let Some(number) = line.strip_prefix(".Comment,") {
            place = number.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        } else if let Some(comment) = place.and_then(|place| comments.get_mut(place)) {
            comment.extend([line, "\n"]);
        }
    }
    for (node, comment) in nodes.into_iter().zip(comments).filter(|it| !it.1.is_empty()) {
        tree[node].set("C", comment.trim_end());
    }
}
