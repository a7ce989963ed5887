//! What a move does to other pieces, and how the game is won or drawn, in words.

use super::{Diagram, Writer};
use crate::game::{Section, say};
use crate::tabletop::position::Side;
use crate::tabletop::rules::{Flip, Goal, Placing, Shape, Stuck};

impl Writer<'_> {
    pub(super) fn effects(&self) -> Section<Diagram> {
        let (language, rules, place) = (self.language, self.rules, self.place());
        let mut section = Section::new(say!(language, "Winning pieces", "得子"), Vec::new());
        if !rules.runs.is_empty() {
            let runs = rules
                .runs
                .iter()
                .map(|(own, enemies)| say!(language, "{own} take {enemies}", "{own} 吃 {enemies}"));
            let runs = language.all_of(runs);
            section.lines.push(say!(
                language,
                "After your move, look at each line through the {place} where it ended. If your pieces and then the enemy's stand there in one unbroken row, with no other piece anywhere on that line, {runs}. No other numbers capture.",
                "走完后，看经过落点的每一条线：若己方棋子和敌子依次紧连成一排，且整条线上没有别的棋子，则 {runs}。其他数目不吃子。",
            ));
            section.lines.push(say!(
                language,
                "Only the player who has just moved captures.",
                "只有刚走棋的一方能吃子。"
            ));
            section.diagrams.extend(rules.runs.iter().filter_map(|&run| self.run_diagram(run)));
        }
        section.lines.extend(rules.flanks.then(|| {
            say!(
                language,
                "Your move captures each enemy that then stands on a line between the piece that moved and another of yours, next to both. A piece that moves between two enemies is safe.",
                "走完后，凡在一条线上被刚走的棋子和己方另一子紧紧夹住的一个敌子，都被吃掉。自己走入两敌子之间不会被吃。",
            )
        }));
        if let Some(flip) = rules.flip {
            let near = self.nearness();
            section.lines.push(match flip {
                Flip::BesideTarget => say!(language, "When your move ends, every enemy {near} becomes yours.", "与落点{near}的敌子全部变为己方棋子。"),
                Flip::BesidePath => say!(
                    language,
                    "Every enemy directly to the left or right of a {place} that your move enters, the last included, becomes yours.",
                    "途经的每一{place}（含落点，不含起点）左右紧邻的敌子，全部变为己方棋子。",
                ),
            });
            section.diagrams.extend(self.flip_diagram(flip));
        }
        section
    }

    /// Each `shape` statement in words, with one such shape.
    pub(super) fn shapes(&self) -> Vec<(String, Shape)> {
        let language = self.language;
        let describe = |statement: &super::Statement| {
            let mut shapes = Vec::new();
            self.board
                .add_shapes(&statement.head, &mut shapes)
                .expect("the definition has compiled");
            let words: Vec<_> =
                statement.head.words.iter().map(|word| word.to_ascii_lowercase()).collect();
            let size = words.get(2).map_or("", String::as_str);
            let text = match (words[1].as_str(), size) {
                ("row", _) => say!(
                    language,
                    "{size} in an unbroken row along a rank or file",
                    "横或竖紧连的 {size} 子"
                ),
                ("diagonal", _) => say!(
                    language,
                    "a whole diagonal of {size}, from edge to edge",
                    "从边到边的整条 {size} 子斜线"
                ),
                ("square", "any") => say!(
                    language,
                    "the corners of a square of any size, upright or tilted",
                    "任意大小、正放或斜放的正方形的四角"
                ),
                ("square", _) => say!(
                    language,
                    "the corners of an upright square of side {size}",
                    "边长为 {size} 的正放正方形的四角"
                ),
                _ => language.all_of(self.cells(shapes[0].cells)),
            };
            (text, shapes[shapes.len() / 2])
        };
        self.definition.all("shape").map(describe).collect()
    }

    pub(super) fn winning(&self) -> Section<Diagram> {
        let (language, rules) = (self.language, self.rules);
        let mut section = Section::new(say!(language, "Winning", "胜负"), Vec::new());
        if let Some(royal) = rules.royal {
            let name = self.name(royal.kind);
            section.lines.push(match royal.check {
                true => say!(
                    language,
                    "A {name} that the enemy could capture is in check. No move may leave your own in check. If you are in check and have no move, you are checkmated and lose.",
                    "{name}能被对方吃掉即为被将军。任何着法都不能使己方被将军。被将军而无棋可走即被将死，判负。",
                ),
                false if rules.has_secrets() => say!(language, "Capture the enemy's true {name} to win. There is no check: you may leave yours attacked.", "吃掉对方的真{name}即胜。没有将军：可以让己方的{name}处在攻击之下。"),
                false => say!(language, "Whoever loses their {name}, in any way, loses. There is no check: you may leave it attacked.", "不论怎样失去{name}都判负。没有将军：可以让它处在攻击之下。"),
            });
            section.lines.extend(royal.no_facing.then(|| {
                say!(
                    language,
                    "No move may leave two opposing {name}s on one file with nothing between them.",
                    "任何着法都不能使双方的{name}在同一竖线上直接对面。"
                )
            }));
        }
        section.lines.extend(rules.too_few.map(|few| match (few, rules.placing.is_some()) {
            (0, _) => {
                say!(language, "A player with no piece left loses.", "棋子全部失去的一方判负。")
            }
            (_, false) => say!(
                language,
                "A player whose pieces are down to {few} or fewer loses.",
                "棋子只剩 {few} 枚或更少的一方判负。"
            ),
            (_, true) => say!(
                language,
                "A player whose pieces, with those in hand, are down to {few} or fewer loses.",
                "连手中的在内，棋子只剩 {few} 枚或更少的一方判负。"
            ),
        }));
        for &goal in &rules.goals {
            self.goal(goal, &mut section);
        }
        let blocked = if rules.placing == Some(Placing::OrMoving) {
            say!(
                language,
                "A player who can neither move nor place a piece",
                "轮到走棋却既不能走子也不能放子"
            )
        } else {
            say!(
                language,
                "A player with no piece that can move, or none left,",
                "轮到走棋却没有棋子或没有能动的棋子"
            )
        };
        let is_checked = rules.royal.is_some_and(|royal| royal.check);
        let stuck = if is_checked {
            say!(language, "A player with no move who is not in check", "未被将军却无棋可走")
        } else {
            blocked
        };
        if !["janggi", "five-sticks"].contains(&self.code_name().as_str()) {
            section.lines.push(match rules.stuck {
                Stuck::Loses => say!(
                    language,
                    "{stuck} loses. Nobody may pass.",
                    "{stuck}的一方判负。不能停着。"
                ),
                Stuck::Draws => say!(
                    language,
                    "{stuck} draws the game. Nobody may pass.",
                    "{stuck}时为和棋。不能停着。"
                ),
                Stuck::Counts => say!(
                    language,
                    "{stuck} ends the game with a count. Nobody may pass.",
                    "{stuck}时终局计分。不能停着。"
                ),
            });
        }
        section.lines.extend(rules.has_count().then(|| self.count()));
        section
    }

    fn goal(&self, goal: Goal, section: &mut Section<Diagram>) {
        let language = self.language;
        let (line, zone, side) = match goal {
            Goal::Reach(kind, zone) => {
                let owners = self.owners(kind);
                let (name, cells) = (self.name(kind), self.zone(zone, &owners));
                (
                    say!(
                        language,
                        "The side whose {name} reaches {cells} wins.",
                        "{name}到达 {cells} 即胜。"
                    ),
                    zone,
                    owners[0],
                )
            }
            Goal::AllIn(zone) => {
                let cells = self.zone(zone, &Side::BOTH);
                (
                    say!(
                        language,
                        "You win if, after your move, all the pieces that you have left are on {cells}.",
                        "走完后，己方剩下的棋子全在 {cells} 即胜。"
                    ),
                    zone,
                    Side::First,
                )
            }
            Goal::AloneIn(zone) => {
                let cells = self.zone(zone, &Side::BOTH);
                let line = say!(
                    language,
                    "You win if, after your move, all the pieces that you have left are on {cells}, and no enemy is there.",
                    "走完后，己方剩下的棋子全在 {cells}，且那里没有敌子，即胜。"
                );
                (line, zone, Side::First)
            }
            Goal::CaptureIn(zone) => {
                let cells = self.zone(zone, &Side::BOTH);
                return section.lines.push(say!(
                    language,
                    "You win by capturing a piece on {cells}.",
                    "在 {cells} 吃掉一子即胜。"
                ));
            }
            Goal::Shape => {
                let shapes = self.shapes();
                let list = shapes
                    .iter()
                    .map(|shape| shape.0.clone())
                    .collect::<Vec<_>>()
                    .join(&say!(language, "; or ", "；或"));
                section.diagrams.extend(
                    shapes.iter().map(|shape| (self.shape_diagram(shape.1.cells), String::new())),
                );
                return section.lines.push(say!(
                    language,
                    "You win when your pieces make one of these shapes: {list}.",
                    "己方棋子摆成以下形状之一即胜：{list}。"
                ));
            }
        };
        let name = &self.sides[side.index()];
        section.lines.push(line);
        section.diagrams.push((
            self.zone_diagram(zone[side.index()]),
            say!(language, "The goal of {name}", "{name}的目标"),
        ));
    }

    fn count(&self) -> String {
        let (language, rules) = (self.language, self.rules);
        let is_counted =
            |&kind: &u8| rules.royal.is_none_or(|royal| royal.kind != kind || !royal.check);
        let worths = rules
            .all_kinds()
            .filter(is_counted)
            .map(|kind| format!("{} {}", self.name(kind), rules.about(kind).points));
        let (worths, second, komi) = (language.all_of(worths), &self.sides[1], rules.komi);
        let extra = if komi == 0.0 {
            String::new()
        } else {
            say!(language, " {second} adds {komi}.", "{second}另加 {komi} 分。")
        };
        say!(
            language,
            "In a count, each side scores the pieces that it has: {worths}.{extra} The higher score wins, and equal scores draw.",
            "计分时各算己方现有的棋子：{worths}。{extra}分高者胜，同分为和。",
        )
    }

    pub(super) fn other_endings(&self) -> Section<Diagram> {
        let (language, rules, limit) = (self.language, self.rules, self.rules.limit);
        if let Some(deadline) = rules.deadline {
            let second = &self.sides[1];
            let line = say!(
                language,
                "{second} wins after {deadline} moves in a row (of both sides together) in which no piece entered or left the board.",
                "双方合计连续 {deadline} 步没有棋子进出棋盘时，{second}胜。",
            );
            return Section::new(say!(language, "The deadline", "步数限制"), vec![line]);
        }
        let (heading, outcome) = match rules.draws_count {
            true => (
                say!(language, "Endless games", "僵局"),
                say!(language, "ends with a count", "终局计分"),
            ),
            false => (say!(language, "Draws", "和棋"), say!(language, "is drawn", "判和")),
        };
        let mut lines = vec![say!(
            language,
            "The game {outcome} when a position arises a third time with the same player to move, or after {limit} moves in a row (of both sides together) in which no piece entered or left the board.",
            "同一局面（且轮到同一方）第三次出现，或双方合计连续 {limit} 步没有棋子进出棋盘时，{outcome}。",
        )];
        if rules.perpetual_check_loses && rules.royal.is_some_and(|royal| royal.check) {
            lines.push(say!(
                language,
                "But a player who alone gave check with every move of the repetition loses.",
                "但重复中只有一方步步将军时，该方判负。"
            ));
        }
        if rules.perpetual_chase_loses && rules.royal.is_some_and(|royal| royal.check) {
            lines.push(say!(
                language,
                "If nobody did, a player loses who alone chased one piece with every move. To chase is to threaten anew a piece that has no defender free to recapture, or one that outranks its attacker: a chariot outranks a horse or cannon, and those an advisor or elephant. Generals and soldiers may chase, a soldier on its own side of the river may be chased, and an even exchange may be offered.",
                "无人长将时，若只有一方步步捉同一子，该方判负。捉，指新造成威胁去吃无根子，或以小捉大：马炮捉车，士象捉车马炮。将帅、兵卒可以长捉，未过河的兵卒可被长捉，同类子邀兑不算捉。",
            ));
        }
        Section::new(heading, lines)
    }
}
