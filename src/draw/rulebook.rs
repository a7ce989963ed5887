//! Any game's rules with their diagrams: as SVG for the page, as text for a terminal, and as the
//! manual's Markdown.

use super::goban::{Goban, PITCH};
use super::{game, pieces};
use crate::board::{Colour, Point, Points};
use crate::engine::catalogue::{self, GoDiagram, Variant};
use crate::game::{BadOption, Language, Section, say};
use crate::tabletop::{Diagram, Tabletop};

/// The pixels between two lines of a diagram.
const SMALL_PITCH: usize = 24;
/// A board with no more points than this is shown whole.
const SMALL_BOARD: usize = 49;

/// A diagram, drawn both ways.
pub struct Figure {
    pub svg: String,
    pub text: String,
}

pub fn of(variant: &Variant, language: Language) -> Result<Vec<Section<Figure>>, BadOption> {
    let start = variant.start()?;
    let Some((definition, board)) = variant.entry.definition().zip(start.part::<Tabletop>()) else {
        return Ok(variant
            .go_rulebook(&*start, language)
            .into_iter()
            .map(|section| section.map(go_figure))
            .collect());
    };
    let colours = game::colours(&*start);
    let sides = [0, 1].map(|seat| match colours[seat] {
        "black" => say!(language, "Black", "黑方"),
        "white" => say!(language, "White", "白方"),
        "red" => say!(language, "Red", "红方"),
        _ => say!(language, "Blue", "蓝方"),
    });
    Ok(definition
        .rulebook(board, sides, language)
        .into_iter()
        .map(|section| section.map(piece_figure))
        .collect())
}

fn go_figure(GoDiagram { position, dots }: GoDiagram) -> Figure {
    let mut board = Goban::go(position.size());
    for colour in Colour::BOTH {
        position.stones(colour).iter().for_each(|point| board.stone(point, colour.letter()));
    }
    let sign = |point| match Colour::BOTH.map(|colour| position.stones(colour).contains(point)) {
        [true, _] => 'X',
        [_, true] => 'O',
        _ => '.',
    };
    figure(board, position.size().all(), (dots, Points::EMPTY), sign)
}

fn piece_figure(Diagram { scene, dots, rings }: Diagram) -> Figure {
    let men: Points = scene.men.iter().map(|man| man.0).collect();
    let is_whole = scene.size.area() <= SMALL_BOARD || !scene.marked.is_empty();
    let shown = if is_whole { scene.size.all() } else { men | dots };
    let sign = |point| match scene.men.iter().find(|man| man.0 == point) {
        Some((_, man)) if man.seat.0 == 0 => man.letter,
        Some((_, man)) => man.letter.to_ascii_lowercase(),
        None if scene.marked.contains(point) => '@',
        None if scene.pits.contains(point) => '#',
        None if scene.points.contains(point) => '.',
        None => ' ',
    };
    figure(pieces::board(&scene, Points::EMPTY, false), shown, (dots, rings), sign)
}

/// The smallest rectangle that holds the points `shown`. In text a dot is `*`, and a ring brackets.
fn figure(
    mut board: Goban,
    shown: Points,
    (dots, rings): (Points, Points),
    sign: impl Fn(Point) -> char,
) -> Figure {
    dots.iter().for_each(|point| board.disc(point, 6.0, "fill=\"#1d7343\""));
    rings.iter().for_each(|point| {
        board.disc(point, 15.0, "fill=\"none\" stroke=\"#1d7343\" stroke-width=\"3.5\"")
    });
    let span = |along: fn(Point) -> usize| {
        let places = || shown.iter().map(along);
        places().min().unwrap_or(0)..places().max().unwrap_or(0) + 1
    };
    let (columns, rows) = (span(Point::column), span(Point::row));
    let cell = |point| match sign(point) {
        _ if dots.contains(point) => " * ".to_owned(),
        sign if rings.contains(point) => format!("({sign})"),
        sign => format!(" {sign} "),
    };
    let line = |row| {
        columns
            .clone()
            .map(|column| cell(Point::new(column, row)))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    let text = rows.clone().rev().map(line).collect::<Vec<_>>().join("\n");
    let (left, top) = board.at(Point::new(columns.start, rows.end - 1));
    let edge = PITCH / 2 + 2;
    let [width, height] = [columns.len(), rows.len()].map(|points| (points - 1) * PITCH + 2 * edge);
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{} {} {width} {height}\" width=\"{}\" height=\"{}\">\n{}</svg>\n",
        left - edge,
        top - edge,
        width * SMALL_PITCH / PITCH,
        height * SMALL_PITCH / PITCH,
        board.svg(""),
    );
    Figure { svg, text }
}

pub fn text(sections: &[Section<Figure>], language: Language) -> String {
    let mut text = String::new();
    for section in sections {
        text += &format!("{}\n", section.heading);
        text.extend(section.lines.iter().map(|line| format!("  - {line}\n")));
        for (figure, caption) in &section.diagrams {
            text += "\n";
            text.extend(
                figure.text.lines().map(|line| format!("{}\n", format!("    {line}").trim_end())),
            );
            text.extend((!caption.is_empty()).then(|| format!("     {caption}\n")));
        }
        text += "\n";
    }
    text + &say!(
        language,
        "In the diagrams, * is a dot, brackets are a ring and @ is a zone. The first player has the capitals, or X, and is seat B whatever its colour.",
        "图中 * 是圆点，括号是圆圈，@ 是区域。大写字母或 X 是先手方，不论颜色都记作 B。",
    )
}

/// Every game under its usual options, without diagrams. What an earlier game has said is not repeated.
pub fn manual(language: Language) -> String {
    let mut text = say!(
        language,
        "# The rules of every game\n\n`yose games --variant NAME` and the page give these rules with diagrams, under the options that you choose.\n`yose games --manual` writes this file.\n",
        "# 各棋种的规则\n\n`yose games --variant NAME --chinese` 和网页按所选的选项给出这些规则，并附图。\n本文件由 `yose games --manual --chinese` 生成，中文由模型翻译。\n",
    );
    let mut said: Vec<(&str, String, Vec<String>)> = Vec::new();
    for entry in catalogue::entries() {
        let (name, mut borrowed) = (entry.name, Vec::<(&str, Vec<String>)>::new());
        let alias = entry.aliases().first().map_or(String::new(), |alias| format!("{alias}\n\n"));
        text +=
            &format!("\n## {name}\n\n{}", if language == Language::Chinese { &alias } else { "" });
        for Section { heading, lines, .. } in
            of(&Variant::of(entry), language).expect("a game starts with its defaults")
        {
            let earlier = said.iter().filter(|old| old.1 == heading && lines.starts_with(&old.2));
            match earlier.max_by_key(|old| old.2.len()) {
                Some((game, _, old)) if old.len() == lines.len() => {
                    match borrowed.iter_mut().find(|from| from.0 == *game) {
                        Some(from) => from.1.push(heading),
                        None => borrowed.push((game, vec![heading])),
                    }
                }
                earlier => {
                    let (known, from) = earlier.map_or((0, String::new()), |(game, _, old)| {
                        (
                            old.len(),
                            say!(
                                language,
                                "As in [{game}](#{game}), and also: ",
                                "同 [{game}](#{game})，此外："
                            ),
                        )
                    });
                    let rest = lines[known..].join(&say!(language, " ", ""));
                    text += &say!(
                        language,
                        "- **{heading}.** {from}{rest}\n",
                        "- **{heading}**：{from}{rest}\n"
                    );
                    said.push((name, heading, lines));
                }
            }
        }
        let sources = borrowed.into_iter().map(|(game, headings)| {
            let bare = |heading: &String| {
                let name = heading.split(['(', '（']).next().unwrap_or_default();
                name.trim().trim_start_matches("The ").to_lowercase()
            };
            let list = language.all_of(headings.iter().map(bare));
            say!(language, "{list} as in [{game}](#{game})", "{list}同 [{game}](#{game})")
        });
        let sources = sources.collect::<Vec<_>>().join(&say!(language, "; ", "；"));
        if !sources.is_empty() {
            text += &say!(language, "- **Also:** {sources}.\n", "- **其余**：{sources}。\n");
        }
    }
    text.trim_end().to_owned()
}
