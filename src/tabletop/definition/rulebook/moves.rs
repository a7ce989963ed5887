//! How each piece moves and captures, in words.

use super::{Diagram, Writer};
use crate::game::{Section, say};
use crate::tabletop::cells::EVERYWHERE;
use crate::tabletop::definition::gait::{Block, Form, Gait, Headings};
use crate::tabletop::position::{Kind, Side};
use crate::tabletop::rules::Drawing;
use crate::tabletop::tables::{ANY_KIND, Condition, Kinds, Landing};

const ORTHOGONAL: Headings = 1 | 2 | 4;
const DIAGONAL: Headings = 8 | 16;

impl Writer<'_> {
    pub(super) fn piece(&self, kind: Kind) -> Section<Diagram> {
        let (language, about) = (self.language, self.rules.about(kind));
        let (gaits, owners) = (self.gaits(kind), self.owners(kind));
        let glyphs = owners.iter().filter_map(|side| Some(about.glyphs?[side.index()]));
        let mut signs: Vec<_> = glyphs.map(String::from).collect();
        signs.dedup();
        signs.push(about.letter.into());
        let (name, signs) = (self.name(kind), signs.join(" "));
        let heading = say!(language, "The {name} ({signs})", "{name}（{signs}）");
        // That code has no use for the piece's own way of moving.
        if self.code_name() == "rising-steps" {
            return Section::new(heading, Vec::new());
        }
        let is_harmless = gaits.iter().all(|gait| gait.terms.landing == Landing::Move);
        let mut lines: Vec<_> =
            gaits.iter().map(|gait| self.gait(gait, &owners, is_harmless)).collect();
        if gaits.is_empty() {
            lines.push(say!(language, "It never moves.", "不能走动。"));
        } else if is_harmless && !self.has_effects() {
            lines.push(say!(language, "It never captures.", "不能吃子。"));
        }
        let diagrams = self.piece_diagram(kind, owners[0], &gaits).into_iter().collect();
        Section { heading, lines, diagrams }
    }

    fn gait(&self, gait: &Gait, owners: &[Side], is_harmless: bool) -> String {
        let (language, terms, way) = (self.language, gait.terms, self.way(gait));
        let mut text = match terms.landing {
            Landing::Move if is_harmless => say!(language, "It moves {way}.", "{way}。"),
            Landing::Move => {
                say!(language, "Without capturing, it moves {way}.", "不吃子时：{way}。")
            }
            Landing::MoveOrCapture => {
                say!(language, "It moves or captures {way}.", "走子或吃子：{way}。")
            }
            Landing::Capture => {
                say!(language, "Only to capture, it moves {way}.", "仅在吃子时：{way}。")
            }
            Landing::TakeScreen => say!(
                language,
                "It captures by moving {way}. It must land on an empty place, and takes the enemy that it passes.",
                "吃子时：{way}；落点须空，吃掉越过的敌子。"
            ),
            Landing::Swap => say!(
                language,
                "It may move {way}, to change places with an enemy there. That enemy may not move on the next turn.",
                "{way}，与落点的敌子互换位置；该敌子下一回合不能动。"
            ),
        };
        text += &self.leap_block(gait.form);
        if gait.from[0] != EVERYWHERE {
            let zone = self.zone(gait.from, owners);
            text += &say!(language, " It must start on {zone}.", "起点须在 {zone}。");
        }
        if gait.to[0] != EVERYWHERE {
            let zone = self.zone(gait.to, owners);
            text += &say!(language, " It must end on {zone}.", "落点须在 {zone}。");
        }
        if terms.beside_enemy {
            let near = self.nearness();
            text +=
                &say!(language, " It must end with an enemy {near}.", "落点须有敌子与之{near}。");
        }
        if let Some(kinds) = self.kinds(terms.screens) {
            text += &say!(language, " It may pass over {kinds}.", "可越过的棋子：{kinds}。");
        }
        if let Some(kinds) = self.kinds(terms.takes) {
            text += &say!(language, " The enemy may be {kinds}.", "该敌子可以是：{kinds}。");
        }
        let Some((condition, truth)) = terms.guard else { return text };
        let condition = self.condition(condition, owners);
        text + &match truth {
            true => say!(
                language,
                " It may do so only while {condition}.",
                "仅当{condition}时可以这样走。"
            ),
            false => say!(
                language,
                " It may not do so while {condition}.",
                "当{condition}时不能这样走。"
            ),
        }
    }

    /// What it is to be a neighbour.
    pub(super) fn nearness(&self) -> String {
        let heading = self.ray_headings(Headings::MAX);
        say!(self.language, "one step away {heading}", "{heading}相邻")
    }

    /// Such as "one step forward".
    fn way(&self, gait: &Gait) -> String {
        let (language, place) = (self.language, self.place());
        let is_any = gait.headings & (ORTHOGONAL | DIAGONAL) == ORTHOGONAL | DIAGONAL;
        let heading = self.headings(gait.headings, false);
        let ending = match is_any {
            true => String::new(),
            false => say!(language, ", to a {place} that lies {heading}", "，方向须{heading}"),
        };
        match gait.form {
            Form::Ray { distance, over, packed } => self.ray(gait.headings, distance, over, packed),
            Form::Leap { long: 1, short: 1, .. } => {
                say!(language, "one {place} diagonally{ending}", "斜走一{place}{ending}")
            }
            Form::Leap { long, short, .. } if long == short => say!(
                language,
                "exactly {long} {place}s diagonally{ending}",
                "斜走恰好 {long} {place}{ending}"
            ),
            Form::Leap { long, short: 0, .. } => say!(
                language,
                "exactly {long} along a rank or file{ending}",
                "横走或竖走恰好 {long} {place}{ending}"
            ),
            Form::Leap { long, short, .. } => say!(
                language,
                "by a leap of {long} {place}s along a rank or file and {short} across{ending}",
                "跳到横竖一向相距 {long} {place}、另一向相距 {short} {place}之处{ending}"
            ),
            Form::Bend => say!(
                language,
                "along a file and then a rank, or the reverse, at least one step each and over empty {place}s{ending}",
                "先竖后横或先横后竖，每段至少一步，沿途须空{ending}",
            ),
        }
    }

    fn ray(&self, headings: Headings, distance: (u8, u8), over: (u8, u8), packed: bool) -> String {
        let (language, place, heading) = (self.language, self.place(), self.ray_headings(headings));
        let length = match distance {
            (1, 1) => say!(language, "one step", "一步"),
            (1, Form::FAR) => say!(language, "any distance", "任意步数"),
            (least, most) if least == most => {
                say!(language, "exactly {least} steps", "恰好 {least} 步")
            }
            (least, most) => say!(language, "{least} to {most} steps", " {least} 到 {most} 步"),
        };
        let pieces = match over {
            (1, 1) => say!(language, "exactly one piece", "恰好一枚棋子"),
            (least, most) if least == most => {
                say!(language, "exactly {least} pieces", "恰好 {least} 枚棋子")
            }
            (least, most) => {
                say!(language, "{least} to {most} pieces", " {least} 到 {most} 枚棋子")
            }
        };
        let limit = match distance {
            (1, Form::FAR) => String::new(),
            _ => say!(language, " ({length} in all)", "（共{length}）"),
        };
        match over {
            (0, _) if distance.1 == 1 => {
                say!(language, "{length} {heading}", "{heading}走{length}")
            }
            (0, _) => say!(
                language,
                "{length} {heading}, straight over empty {place}s",
                "{heading}直走{length}，沿途须空"
            ),
            _ if packed => say!(
                language,
                "{heading}, jumping {pieces} of either side next to it with no gap{limit}, to the {place} right behind",
                "{heading}跳过紧挨着的{pieces}（不分敌我）{limit}，落在紧后面的{place}上",
            ),
            _ => say!(
                language,
                "{length} {heading}, straight over {pieces} of either side",
                "{heading}直走{length}，中间须隔着{pieces}（不分敌我）"
            ),
        }
    }

    /// The directions of a move that follows the board's lines, which a board of squares does not show.
    fn ray_headings(&self, headings: Headings) -> String {
        let (language, grid) = (self.language, self.rules.grid);
        let is_slanted = |pair: &[u8]| {
            let (files, ranks) = grid.offset(pair[0], pair[1]);
            files != 0 && ranks != 0
        };
        let has_diagonals =
            self.rules.lines.iter().flat_map(|line| line.windows(2)).any(is_slanted);
        let possible = if has_diagonals { ORTHOGONAL | DIAGONAL } else { ORTHOGONAL };
        let words = self.headings(headings & possible, true);
        match self.rules.drawing {
            Drawing::Squares => words,
            _ if headings & possible == possible => {
                say!(language, "along a drawn line", "沿画出的线")
            }
            _ if headings & possible & DIAGONAL == 0 => words,
            _ => say!(language, "{words} along a drawn line", "沿画出的线{words}"),
        }
    }

    fn headings(&self, mut headings: Headings, is_straight: bool) -> String {
        let (language, mut words) = (self.language, Vec::new());
        let slant = |way: String| match is_straight {
            true => say!(language, "diagonally {way}", "斜向{way}"),
            false => say!(language, "{way} and to one side", "偏向侧{way}方"),
        };
        for (set, name) in [
            (ORTHOGONAL, say!(language, "along a rank or file", "沿横线或竖线")),
            (1 | 2, say!(language, "forward or backward", "向前或向后")),
            (1, say!(language, "forward", "向前")),
            (2, say!(language, "backward", "向后")),
            (4, say!(language, "sideways", "横向")),
            (DIAGONAL, say!(language, "diagonally", "斜向")),
            (8, slant(say!(language, "forward", "前"))),
            (16, slant(say!(language, "backward", "后"))),
        ] {
            if headings & set == set {
                headings &= !set;
                words.push(name);
            }
        }
        language.any_of(words)
    }

    fn leap_block(&self, form: Form) -> String {
        let (language, place) = (self.language, self.place());
        let Form::Leap { long: 2.., block, occupied, .. } = form else { return String::new() };
        let passed = match block {
            None => return say!(language, " Nothing blocks it.", "不受阻挡。"),
            Some(Block::Leg) => say!(
                language,
                "The {place} next to it in the leap's longer direction",
                "较长方向上紧邻的{place}"
            ),
            Some(Block::Eye) => say!(
                language,
                "The {place} diagonally next to it on the way",
                "去向上斜邻的{place}"
            ),
            Some(Block::Path) => say!(
                language,
                "Each {place} on the way, which goes straight and then diagonally,",
                "先直后斜所经过的各{place}"
            ),
        };
        match occupied {
            true => say!(language, " {passed} must be occupied.", "{passed}须有棋子。"),
            false => say!(language, " {passed} must be empty.", "{passed}须空。"),
        }
    }

    /// The kinds in a set that leaves some out.
    fn kinds(&self, set: Kinds) -> Option<String> {
        let (within, without): (Vec<_>, Vec<_>) =
            self.rules.all_kinds().partition(|kind| set >> kind & 1 == 1);
        let is_most = !without.is_empty() && without.len() < within.len();
        let listed = if is_most { without } else { within };
        let names = self.language.any_of(listed.into_iter().map(|kind| self.name(kind)));
        (set != ANY_KIND).then(|| match is_most {
            true => say!(self.language, "any piece but a {names}", "{names}以外的棋子"),
            false => say!(self.language, "only a {names}", "仅限{names}"),
        })
    }

    fn condition(&self, condition: Condition, owners: &[Side]) -> String {
        let (language, place) = (self.language, self.place());
        let span = |least: u8, most: u8| {
            if least == most { least.to_string() } else { format!("{least}–{most}") }
        };
        match condition {
            Condition::Count(kind, least, most) => {
                let (name, count) = (self.name(kind), span(least, most));
                say!(
                    language,
                    "you have exactly {count} {name} on the board",
                    "己方盘上的{name}恰有 {count} 枚"
                )
            }
            Condition::In(kind, zone) => {
                let (name, zone) = (self.name(kind), self.zone(zone, owners));
                say!(language, "your {name} is on {zone}", "己方的{name}在 {zone} ")
            }
            Condition::Neighbours(least, most) => {
                let (count, near) = (span(least, most), self.nearness());
                say!(
                    language,
                    "it has {count} pieces of either side {near}",
                    "与它{near}的棋子（不分敌我）有 {count} 枚"
                )
            }
            Condition::GapsTouch => {
                say!(language, "two of the empty {place}s are neighbours", "有两个空{place}相邻")
            }
        }
    }

    /// Whether pieces are won other than by landing on them or passing them.
    pub(super) fn has_effects(&self) -> bool {
        self.rules.takes_on_lines()
            || self.rules.flip.is_some()
            || self.code_name() == "five-sticks"
    }
}
