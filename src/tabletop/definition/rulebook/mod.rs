//! A definition in words and diagrams. All is worked out from the statements that the referee plays
//! by, except for the rules that are written in Rust, whose words are in `code`.

mod code;
mod diagrams;
mod endings;
mod moves;

pub use diagrams::Diagram;

use super::Definition;
use super::board::Board;
use super::gait::{Gait, kind};
use super::text::Statement;
use crate::game::{Language, Section, say};
use crate::tabletop::Tabletop;
use crate::tabletop::cells::{CellSet, Cells, set_of};
use crate::tabletop::position::{Kind, Piece, Side};
use crate::tabletop::rules::{Drawing, Placing, Rules};
use crate::tabletop::tables::{Landing, Terms};

struct Writer<'a> {
    definition: &'a Definition,
    game: &'a Tabletop,
    rules: &'a Rules,
    board: Board<'a>,
    language: Language,
    /// What each side is called.
    sides: [String; 2],
}

impl Definition {
    /// The rules of `game`, which must be at the start of this definition's game.
    pub fn rulebook(
        &self,
        game: &Tabletop,
        sides: [String; 2],
        language: Language,
    ) -> Vec<Section<Diagram>> {
        let compiled = "the definition has compiled";
        let mut board =
            Board::from_diagram(self.all("board").next().expect(compiled)).expect(compiled);
        self.all("lines").for_each(|lines| board.add_lines(&lines.head).expect(compiled));
        self.all("zone").for_each(|zone| board.add_zone(&zone.head).expect(compiled));
        let writer = Writer { definition: self, game, rules: game.rules(), board, language, sides };
        let pieces = writer.rules.all_kinds().map(|kind| writer.piece(kind));
        let rest = [writer.effects(), writer.code(), writer.winning(), writer.other_endings()];
        let all = [writer.start()].into_iter().chain(pieces).chain(rest);
        let mut sections: Vec<_> = all.filter(|section| !section.lines.is_empty()).collect();
        // A sentence leaves room round a zone, which needs none where it ends in Chinese.
        for line in sections.iter_mut().flat_map(|section| &mut section.lines) {
            *line = line.replace("） ", "）").replace("行 ", "行");
        }
        sections
    }

    fn all(&self, keyword: &'static str) -> impl Iterator<Item = &Statement> {
        self.statements.iter().filter(move |statement| statement.head.keyword() == keyword)
    }
}

impl Writer<'_> {
    fn code_name(&self) -> String {
        let word = self.definition.all("code").next().map(|code| &code.head.words[1]);
        word.map_or(String::new(), |name| name.to_ascii_lowercase())
    }

    fn gaits(&self, own: Kind) -> Vec<Gait> {
        let letters: Vec<_> = self.rules.kinds.iter().map(|kind| kind.letter).collect();
        let statements = self.definition.all("piece").chain(self.definition.all("also"));
        let about_it = statements.filter(|one| kind(&mut one.head.rest(), &letters) == Ok(own));
        let lines = about_it.flat_map(|statement| &statement.body);
        let ways = lines
            .filter(|line| !["value", "mobility", "points", "bonus"].contains(&line.keyword()));
        ways.map(|line| {
            Gait::read(line, &self.board, &letters).expect("the definition has compiled")
        })
        .collect()
    }

    fn name(&self, kind: Kind) -> String {
        let about = self.rules.about(kind);
        let glyph = about.glyphs.map(|glyphs| glyphs[0]).filter(|glyph| glyph.is_alphabetic());
        match (self.language, glyph) {
            (Language::Chinese, _) if about.name == "piece" => "棋子".into(),
            (Language::Chinese, Some('楚')) => "将".into(),
            (Language::Chinese, Some('帅')) => "将帅".into(),
            (Language::Chinese, Some(glyph)) if about.name.parse::<u32>().is_err() => glyph.into(),
            (Language::Chinese, None) if about.name == "frog" => "蛙".into(),
            (Language::Chinese, None) if about.name == "rabbit" => "兔".into(),
            _ => about.name.clone(),
        }
    }

    fn stock(&self, side: Side, kind: Kind) -> u32 {
        self.rules.stock(&self.rules.start, side, kind)
    }

    /// The sides that may have a piece of this kind.
    fn owners(&self, kind: Kind) -> Vec<Side> {
        let owners: Vec<_> =
            Side::BOTH.into_iter().filter(|&side| self.stock(side, kind) > 0).collect();
        if owners.is_empty() || self.rules.flip.is_some() { Side::BOTH.into() } else { owners }
    }

    /// What a place on the board is called.
    fn place(&self) -> String {
        match self.rules.drawing {
            Drawing::Squares => say!(self.language, "square", "格"),
            _ => say!(self.language, "point", "点"),
        }
    }

    /// Cells as ranks, rectangles and single points.
    fn cells(&self, mut cells: Cells) -> Vec<String> {
        let (grid, mut parts) = (self.rules.grid, Vec::new());
        while cells != 0 {
            let starts_rank = |&cell: &u8| {
                grid.file(cell) == 0 && grid.walk(cell, (1, 0)).all(|next| cells.has(next))
            };
            let first = cells.cells().find(starts_rank).unwrap_or(cells.lowest());
            let width = grid.walk(first, (1, 0)).take_while(|&cell| cells.has(cell)).count();
            let row =
                |start| set_of([start].into_iter().chain(grid.walk(start, (1, 0)).take(width)));
            let above = grid.walk(first, (0, 1)).take_while(|&start| row(start) & !cells == 0);
            let block = above.fold(row(first), |block, start| block | row(start));
            let last = block.ilog2() as u8;
            let (low, high) = (grid.rank(first) + 1, grid.rank(last) + 1);
            let (one, other) = (grid.name(first), grid.name(last));
            match width + 1 == usize::from(grid.width) {
                _ if block.count_ones() <= 2 => {
                    parts.extend(block.cells().map(|cell| grid.name(cell)))
                }
                true if low == high => parts.push(say!(self.language, "rank {low}", "{low} 行")),
                true => parts.push(say!(self.language, "ranks {low}–{high}", "{low}–{high} 行")),
                false => parts.push(format!("{one}–{other}")),
            }
            cells &= !block;
        }
        parts
    }

    /// A zone, for those sides that it concerns.
    fn zone(&self, zone: [Cells; 2], sides: &[Side]) -> String {
        let [first, second] =
            zone.map(|cells| self.language.any_of(self.cells(cells & self.rules.points)));
        let other = &self.sides[1];
        match sides {
            [Side::Second] => second,
            [Side::First] => first,
            _ if first == second => first,
            _ => say!(
                self.language,
                "{first} (for {other}: {second})",
                "{first}（{other}为 {second}）"
            ),
        }
    }

    fn start(&self) -> Section<Diagram> {
        let (language, rules, place) = (self.language, self.rules, self.place());
        let army = |side| {
            let kinds = rules.all_kinds().filter(|&kind| self.stock(side, kind) > 0);
            language.all_of(
                kinds.map(|kind| format!("{} ×{}", self.name(kind), self.stock(side, kind))),
            )
        };
        let ([first, second], [own, other]) = (&self.sides, Side::BOTH.map(army));
        let mut lines = vec![say!(
            language,
            "{first} starts, from the side of rank 1.",
            "{first}先走，坐在第 1 行一侧。"
        )];
        lines.push(match own == other {
            true => say!(language, "Each side has: {own}.", "每方有：{own}。"),
            false => say!(
                language,
                "{first} has: {own}. {second} has: {other}.",
                "{first}有：{own}。{second}有：{other}。"
            ),
        });
        let mut gaits = rules.all_kinds().flat_map(|kind| self.gaits(kind));
        // Headings come in pairs, of which one is forward and the next backward.
        if gaits.any(|gait| {
            [0, 3].iter().any(|at| gait.headings >> at & 1 != gait.headings >> (at + 1) & 1)
        }) {
            lines.push(say!(
                language,
                "Forward is towards the other player.",
                "“向前”指朝向对方。"
            ));
        }
        let captures =
            |terms: &Terms| matches!(terms.landing, Landing::Capture | Landing::MoveOrCapture);
        if rules.tables.terms().iter().any(captures) {
            lines.push(say!(
                language,
                "A piece captures an enemy by landing on it.",
                "吃子即落在敌子的位置上，并把它拿掉。"
            ));
        }
        if rules.drawing == Drawing::River {
            lines.push(say!(
                language,
                "Every file runs on across the river.",
                "每条竖线都穿过河界。"
            ));
        }
        let held = |side| {
            rules
                .all_kinds()
                .map(|kind| u32::from(rules.start.in_hand(Piece::new(side, kind))))
                .sum::<u32>()
        };
        let holders = Side::BOTH.into_iter().filter(|&side| held(side) > 0).map(|side| {
            let (name, count) = (&self.sides[side.index()], held(side));
            say!(language, "{count} of {name}'s pieces", "{name}的 {count} 枚棋子")
        });
        let holders = language.all_of(holders);
        lines.extend(rules.placing.map(|placing| match placing {
            Placing::InTurn => say!(
                language,
                "{holders} start in hand. While you hold any, your turn is to place one on any empty {place}.",
                "{holders}开始时在手中。手中还有棋子时，每回合只能把一枚放在任一空{place}上。",
            ),
            Placing::AtOnce => say!(
                language,
                "{holders} start in hand. They are all placed on any empty {place}s, and the same player then moves.",
                "{holders}开始时在手中。先把它们全部放在任意空{place}上，然后仍由该方走。",
            ),
            Placing::OrMoving => say!(
                language,
                "{holders} start in hand. On any turn you may place one on any empty {place} instead of moving.",
                "{holders}开始时在手中。任何回合都可以不走子，而把一枚放在任一空{place}上。",
            ),
        }));
        if rules.piles != 0 {
            let piles = language.all_of(self.cells(rules.piles));
            lines.push(say!(
                language,
                "The pieces on {piles} are piles. They leave one at a time, and are never piled again. A capture by jumping takes one piece of a pile.",
                "{piles} 上的棋子是叠起来的，一次离开一枚，不能再叠回去。跳吃一次只吃掉其中一枚。",
            ));
        }
        if rules.pits != 0 {
            let pits = language.all_of(self.cells(rules.pits));
            lines.push(say!(
                language,
                "Nobody may enter the pit at {pits}. It counts as a piece when it is in the way.",
                "{pits} 是坑，谁都不能进入；挡在路上时算作一枚棋子。",
            ));
        }
        Section::new(say!(language, "The sides", "双方"), lines)
    }
}
