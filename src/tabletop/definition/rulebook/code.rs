//! The words for the rules in `tabletop/code`.

use super::{Diagram, Writer};
use crate::game::{Section, say};

impl Writer<'_> {
    pub(super) fn code(&self) -> Section<Diagram> {
        let (language, place) = (self.language, self.place());
        let royal = self.rules.royal.map_or(String::new(), |royal| self.name(royal.kind));
        let mut section = Section::new(say!(language, "Special rules", "特别规则"), Vec::new());
        section.lines = match self.code_name().as_str() {
            "black-hole" => {
                let hole = language.all_of(self.cells(self.rules.marked));
                section.diagrams.push((
                    self.zone_diagram(self.rules.marked),
                    say!(language, "The hole", "黑洞"),
                ));
                vec![
                    say!(
                        language,
                        "The hole is {hole}. A move that starts or ends in it needs a roll of the die. If that is even the move is made. If it is odd the moving piece is lost and captures nothing, and the same player moves again. Passing across the hole needs no roll.",
                        "黑洞是 {hole}。起点或落点在洞中的着法须掷骰子：双数则这步成立；单数则走动的棋子消失，也不吃子，然后仍由该方走。只是穿过黑洞不用掷。",
                    ),
                    say!(
                        language,
                        "A piece in the hole may also capture any enemy that attacks it, however either of them moves. It lands on that enemy's {place}, and this too needs the roll.",
                        "洞中的棋子还可以吃掉任何正在攻击它的敌子，不受自身走法限制，落在该敌子的位置；这也要掷骰子。",
                    ),
                ]
            }
            "chess" => vec![
                say!(
                    language,
                    "A pawn that reaches the last rank of the whole board becomes a queen, rook, bishop or knight.",
                    "兵到达整个棋盘的底线时，升变为后、车、相或马。"
                ),
                say!(
                    language,
                    "A pawn that has just moved two squares may be captured, on the next turn only, by an enemy pawn beside it, as if it had moved one.",
                    "兵刚走两格时，旁边的敌兵可以在紧接的一步把它当作只走了一格而吃掉。",
                ),
                say!(
                    language,
                    "To castle, move the king two squares towards a rook, which goes to the square passed. Neither may have moved, nothing may stand between them, and the king may not start on, pass or end on an attacked square.",
                    "易位：王向车走两格，车移到王经过的格。王和车都须没动过，中间没有棋子，王的起点、经过的格和落点都不能受攻击。",
                ),
                say!(
                    language,
                    "A pawn's move starts the limit on moves again.",
                    "走兵后，步数限制重新计算。"
                ),
            ],
            "decoy" => vec![
                say!(
                    language,
                    "First each player secretly chooses one of their two {royal}s as the true one. The other is its double, and moves alike.",
                    "开局时双方各自在两个{royal}中暗选一个为真身，另一个是替身，走法相同。",
                ),
                say!(
                    language,
                    "Whoever captures a double may at once return one of their own lost pieces, but no {royal}, to an empty starting {place} of its kind, or pass that up.",
                    "吃掉替身的一方可以立即把一枚己方被吃的棋子（{royal}除外）放回同类棋子的空起始点，也可以放弃。",
                ),
            ],
            "five-sticks" => {
                let shapes = self.shapes();
                let worths = shapes.iter().map(|(name, shape)| {
                    let worth = shape.worth;
                    say!(language, "{worth} for {name}", "{name}，{worth} 枚")
                });
                let worths = worths.collect::<Vec<_>>().join(&say!(language, "; ", "；"));
                section.diagrams.extend(shapes.iter().map(|(_, shape)| {
                    let worth = shape.worth;
                    (
                        self.shape_diagram(shape.cells),
                        say!(language, "Removes {worth}", "拿掉 {worth} 枚"),
                    )
                }));
                vec![
                    say!(
                        language,
                        "When the piece that you place or move completes shapes of your pieces, you remove enemy pieces of your choice: {worths}. Several shapes add up, and a shape may be made again.",
                        "刚放下或走动的棋子使己方成形时，可任选敌子拿掉：{worths}。几个形状累加，同一形状可以重复做成。",
                    ),
                    say!(
                        language,
                        "A piece in a shape may be removed only when its side has no other on the board.",
                        "对方盘上还有散子时，不能拿掉成形的棋子。"
                    ),
                    say!(
                        language,
                        "If the board is full when your turn starts, your turn is to remove one enemy piece. You pass if, and only if, you have no move.",
                        "轮到你时若棋盘已满，你拿掉一枚敌子，这一回合即告结束。无棋可走时停着，其余时候不能停着。",
                    ),
                ]
            }
            "janggi" => vec![
                say!(
                    language,
                    "You may pass unless you are in check. Two passes in a row end the game with a count.",
                    "未被将军时可以停着。双方连续停着则终局计分。"
                ),
                say!(
                    language,
                    "A move may leave the {royal}s facing on a file with nothing between them (bikjang). The other player must then part them, or else pass, even in check, which ends the game with a count.",
                    "可以走成两{royal}在同一竖线上直接照面（빅장）。此时对方必须走开或隔开，否则只能停着（被将军时也可以），停着即终局计分。",
                ),
            ],
            "rising-steps" => vec![
                say!(
                    language,
                    "A move is a walk of one piece, step by step along ranks and files, over empty {place}s. It may turn, but may not enter a {place} twice or return to its start. Nothing is captured.",
                    "每着让一枚棋子沿横竖方向一步步走过空{place}，可以转弯，但不能重复经过同一{place}，也不能回到起点。不吃子。",
                ),
                say!(
                    language,
                    "The first walk has any length from 1 to 9. Each later one is exactly one step longer than the opponent's last, and after 9 comes 1.",
                    "第一着可走 1 到 9 步。此后每着须比对方上一着恰好多一步；9 之后回到 1。",
                ),
            ],
            _ => Vec::new(),
        };
        section
    }
}
