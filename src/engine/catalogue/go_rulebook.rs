//! The rules of Go and its variants in words, under the options that were chosen.

use super::Variant;
use crate::board::{Colour, Point, Points, Position, Size};
use crate::game::{Game, Language, Section, say};
use crate::go::variants::cards::DECK;
use crate::go::{Go, Ko, Rules, Scoring, Tax};

pub struct GoDiagram {
    pub position: Position,
    /// The points that the caption speaks of.
    pub dots: Points,
}

fn diagram(rows: &str, dot: &str) -> GoDiagram {
    let dots = dot.parse::<Point>().into_iter().collect();
    GoDiagram { position: rows.parse().expect("a diagram of the rules reads"), dots }
}

impl Variant {
    /// The rules of `game`, which must be this variant of Go.
    pub fn go_rulebook(&self, game: &dyn Game, language: Language) -> Vec<Section<GoDiagram>> {
        let name = self.entry.name;
        let agreed_dead = !["phantom", "multi-player"].contains(&name);
        let mut rules =
            game.part::<Go>().map_or(Rules { agreed_dead, ..Rules::CHINESE }, |go| go.rules);
        rules.suicide |= self.is_set("suicide", "true");
        let mut own =
            Section::new(say!(language, "This game", "本棋的规则"), self.differences(language));
        if name.starts_with("card") {
            own.diagrams = deck(language);
        }
        let mut sections = vec![own, stones(rules, name == "paper", language)];
        if name != "capture" {
            sections.push(self.count(rules, language));
        }
        let komi = game.view(None).komi;
        let added = (komi != 0.0)
            .then(|| say!(language, "White adds {komi} points.", "白方另加 {komi} 目。"));
        sections.push(Section::new(say!(language, "Komi", "贴目"), added.into_iter().collect()));
        sections.retain(|section| !section.lines.is_empty());
        sections
    }

    fn is_set(&self, option: &str, value: &str) -> bool {
        self.options.offers(option) && self.options.text(option).eq_ignore_ascii_case(value)
    }

    fn count(&self, rules: Rules, language: Language) -> Section<GoDiagram> {
        let name = self.entry.name;
        let mut lines = Vec::new();
        if !["coupon", "multi-player"].contains(&name) {
            lines.push(say!(
                language,
                "Two passes in a row end the game.",
                "双方连续停一手即终局。"
            ));
        }
        lines.push(match rules.agreed_dead {
            true => say!(
                language,
                "The players then agree which stones could not escape capture, and take them off as dead. If they disagree they play on.",
                "然后双方确认哪些棋子终究会被提，作为死子拿掉；有争议则继续下。",
            ),
            false => say!(language, "Every stone left at the end counts as alive, so capture dead ones before the game ends.", "终局时盘上的棋子都算活子，所以要先提掉死子。"),
        });
        lines.push(match rules.scoring {
            _ if name == "sunjang" => say!(language, "Your territory is the empty points that only your stones surround.", "只被己方棋子围住的空点是己方的空。"),
            Scoring::Area => say!(language, "You score a point for each of your stones, and for each empty point that only your stones surround.", "己方每颗棋子、每个只被己方围住的空点各得一目。"),
            Scoring::Territory => say!(
                language,
                "You score a point for each empty point that only your stones surround, and for each enemy stone that was captured or is dead.",
                "每个只被己方围住的空点、每颗提掉的敌子或敌方死子各得一目。",
            ),
        });
        if rules.tax != Tax::None {
            lines.push(say!(language, "Points inside groups that live only because neither side can attack (seki) do not score.", "双活中的空不算目。"));
        }
        if rules.tax == Tax::All {
            lines.push(say!(
                language,
                "Every other group pays two points for its eyes.",
                "其余每块棋扣两目眼位（还棋头）。"
            ));
        }
        if rules.button {
            lines.push(say!(
                language,
                "The game's first pass scores half a point, and does not count towards the end.",
                "全局第一次停一手得半目，且不计入终局。"
            ));
        }
        lines.push(say!(
            language,
            "The highest score wins. If all are equal, it is a draw.",
            "目数最多者胜，全都相同则为和棋。"
        ));
        let mut section = Section::new(say!(language, "The end", "终局"), lines);
        let caption = say!(
            language,
            "Black surrounds 4 points, and White 8.",
            "黑方围了 4 个点，白方围了 8 个。"
        );
        section.diagrams.push((diagram(".XO../.XO../.XO../.XO..", ""), caption));
        section
    }

    /// What the variant adds to Go, or changes.
    fn differences(&self, language: Language) -> Vec<String> {
        let option = |name| self.options.text(name);
        let illegal = || match option("illegal_limit") {
            "0" => say!(
                language,
                "An illegal move is refused without a reason, and you try again.",
                "不合法的着手会被拒绝，不说原因，然后重下。"
            ),
            limit => say!(
                language,
                "An illegal move is refused without a reason. Your illegal move number {limit} loses the game.",
                "不合法的着手会被拒绝，不说原因；第 {limit} 次违规判负。"
            ),
        };
        let card = [
            say!(
                language,
                "A card's shape may be shifted, turned and mirrored. Its stones go down together on empty points, then capture, and must then all have a liberty.",
                "牌上的棋形可以平移、旋转、镜像。各子同时落在空点上，然后提子，之后都须有气。",
            ),
            say!(
                language,
                "The two remove-three cards of a deck each remove exactly three enemy stones of your choice. With fewer on the board, the card is lost.",
                "没有棋形的那种牌每副两张，可任意拿掉对方恰好三子；盘上不足三子则此牌作废。"
            ),
            say!(
                language,
                "You may give a card up, and one that cannot be used is lost. Either ends your turn, and neither is a pass.",
                "可以弃牌，用不了的牌作废；两者都结束这一手，但不算停一手。"
            ),
        ];
        match self.entry.name {
            "coupon" => vec![
                say!(
                    language,
                    "Instead of placing a stone you may take the top coupon, and add its value to your score. That lifts every ko ban.",
                    "可以不落子而取最上面的券，券面目数计入得分；取券后所有劫禁解除。"
                ),
                say!(
                    language,
                    "Nobody passes until the coupons are gone. Two passes then start a clean-up, in which each stone that you play gives you back its point. Two more end the game.",
                    "券取完之前不能停一手。此后双方连续停一手即进入清理阶段，其间每下一子补回一目；再连续停一手则终局。",
                ),
                say!(
                    language,
                    "A match is two games with colours swapped, and the larger total wins. Resigning either game loses it.",
                    "一场比赛为换先的两局，合计目数多者胜；任一局认输即输掉比赛。"
                ),
            ],
            "tibetan" => {
                let (corners, centre) = (option("corner_bonus"), option("centre_bonus"));
                vec![
                    say!(
                        language,
                        "White starts. On 17×17 each side has six stones set up.",
                        "白先。17 路时双方各有六颗座子。"
                    ),
                    say!(
                        language,
                        "No stone may go on a point that the opponent's last move emptied.",
                        "不能下在对方上一手刚提空的点上。"
                    ),
                    match self.is_set("centre_needs_corners", "true") {
                        true => say!(
                            language,
                            "Owning all four corner points at the end earns {corners}, and owning the centre point as well earns {centre} more.",
                            "终局时占有四个角点得 {corners} 目；同时还占有天元再得 {centre} 目。"
                        ),
                        false => say!(
                            language,
                            "Owning all four corner points at the end earns {corners}, and owning the centre point earns {centre}.",
                            "终局时占有四个角点得 {corners} 目；占有天元得 {centre} 目。"
                        ),
                    },
                ]
            }
            "sunjang" => {
                let lines = [
                    say!(
                        language,
                        "On 19×19 seventeen stones are set up, and White starts.",
                        "19 路时先摆十七颗座子，白先。"
                    ),
                    say!(
                        language,
                        "At the end each side lifts every stone whose neighbours are all its own stones or territory, unless that would leave a chain with one liberty. Only territory and the points of lifted stones score; other stones and prisoners do not.",
                        "终局时，四邻都是己方棋子或己方空的棋子全部拿掉，但不能使棋串只剩一气。只有空和拿掉棋子后的点算目，其余棋子和俘子不算。",
                    ),
                ];
                let void = self.is_set("seki", "void").then(|| {
                    say!(
                        language,
                        "A group that touches a neutral point scores nothing.",
                        "挨着公气的棋不得目。"
                    )
                });
                lines.into_iter().chain(void).collect()
            }
            "batoo" => vec![
                say!(
                    language,
                    "Each player secretly picks three points for base stones. A point that both pick stays empty and becomes a −5 point. A base that lives to the end scores 5 instead of 1.",
                    "双方各暗选三个点放基地子。双方都选中的点留空，成为 −5 点。活到终局的基地子算 5 目而不是 1 目。",
                ),
                say!(
                    language,
                    "Each secretly bids from 0 to 50. The higher bidder starts, and the other gets that bid in points. A tie is bid again once. After a second tie, a lot or the option tie_first says who starts.",
                    "双方各暗中出价 0 到 50。高者先行，对方得到这个出价的目数。相同则重出一次；再次相同，由抽签或选项 tie_first 决定谁先行。",
                ),
                say!(
                    language,
                    "The first stone on a marked point gains or loses 5 for good. An unused −5 point is no territory.",
                    "第一颗落在标记点上的棋子得 5 目或扣 5 目，不再改变。没用过的 −5 点不算空。"
                ),
                say!(
                    language,
                    "Once a game your stone may be hidden. It is revealed when it is captured, helps to capture, or makes the opponent's try illegal by taking its point or its last liberty. A refused try costs nothing.",
                    "每局可以下一颗隐藏子。它被提、参与提子，或因占着对方试下的点或最后一气而使其不能下时，即告现形。试下被拒绝没有损失。",
                ),
                say!(
                    language,
                    "Once a game, while the opponent has a stone hidden, you may pay 2 points to scan one point that looks empty, and then still move.",
                    "对方有隐藏子时，每局可以花 2 目扫描一个看似空着的点，之后照常落子。"
                ),
            ],
            "capture" => {
                let target = option("target");
                vec![
                    say!(
                        language,
                        "There is no territory. The first player whose captured stones come to {target} wins.",
                        "不比地盘。先累计提到 {target} 子的一方获胜。"
                    ),
                    match self.is_set("pass", "true") {
                        true => say!(
                            language,
                            "Two passes in a row end the game. More captures then win, and equal captures draw.",
                            "双方连续停一手即终局，提子多者胜，相同为和。"
                        ),
                        false => say!(
                            language,
                            "There is no passing, and a player with no legal move loses.",
                            "不能停一手，无处可下的一方判负。"
                        ),
                    },
                ]
            }
            "time-is-money" => {
                let (time, price) = (option("main_time"), option("seconds_per_point"));
                vec![say!(
                    language,
                    "Each player has {time} seconds in all, and loses by running out. At the end, each whole {price} seconds left score a point.",
                    "每方共有 {time} 秒，超时判负。终局时每剩满 {price} 秒得一目。",
                )]
            }
            "cards" => {
                let turn = say!(
                    language,
                    "Each turn you draw a card from your own pile. Once that is empty you move, or pass, as in Go.",
                    "每一手从自己的牌堆抽一张牌。牌抽完后才按普通围棋落子或停一手。"
                );
                [turn].into_iter().chain(card).collect()
            }
            "cardie" => {
                let turn = say!(
                    language,
                    "Each turn you draw a card from your own pile, roll the die, or pass. A roll of 1 to 5 allows up to that many stones, one after another, and placing none is a pass. A 6 loses the turn, and is not a pass.",
                    "每一手可以从自己的牌堆抽牌、掷骰子或停一手。掷出 1 到 5 最多可依次下那么多子，一子不下算停一手；掷出 6 则失去这一手，但不算停一手。",
                );
                [turn].into_iter().chain(card).collect()
            }
            "multi-player" => vec![
                say!(
                    language,
                    "The colours move in turn. A move captures every chain of another colour that it leaves with no liberty, whoever surrounds it.",
                    "各色轮流落子。落子后，没有气的他色棋串不论被谁包围都一并提走。",
                ),
                say!(
                    language,
                    "The game ends when all have passed in a row. One who resigns cannot win, and the others play on.",
                    "所有人连续停一手即终局。认输者不能获胜，其余人继续下。"
                ),
                match self.is_set("alliance", "chains") {
                    true => say!(
                        language,
                        "A team scores as one, and its stones join into chains.",
                        "同队合计目数，同队的棋子连成棋串。"
                    ),
                    false => say!(
                        language,
                        "A team scores as one, but its colours can capture each other.",
                        "同队合计目数，但各色之间仍可互提。"
                    ),
                },
            ],
            "paper" => vec![say!(
                language,
                "A captured chain is marked, and nobody may play on its points again. They score for the side that surrounded them, and are liberties for ever, so a chain beside them cannot die.",
                "被提的棋串作上标记，那些点不能再下。它们算作包围方的目数，并永远是气，所以挨着它们的棋串不会死。",
            )],
            "rengo" => vec![say!(
                language,
                "Partners share a colour and play it in a fixed order, without conferring. They win, lose and resign together.",
                "队友同执一色，按固定次序落子，不得商量；同胜同负，认输须全队同意。",
            )],
            "blind" => vec![
                say!(
                    language,
                    "A blind player sees no stones, and hears only the last move and how many stones it captured.",
                    "下盲棋的一方看不到棋子，只知道上一手及其提子数。"
                ),
                illegal(),
            ],
            "one-colour" => vec![
                say!(
                    language,
                    "Every stone looks white, and the referee remembers whose it is.",
                    "所有棋子看上去都是白色，由裁判记住各属于谁。"
                ),
                illegal(),
            ],
            "phantom" => vec![
                say!(
                    language,
                    "You see only your own stones. The referee tells both players of each move, pass and capture, but not where the other has played.",
                    "你只看得到自己的棋子。裁判把每次落子、停一手和提子告知双方，但不说对方下在哪里。"
                ),
                say!(
                    language,
                    "If your move is illegal on the true board you are told so, and try again at no cost.",
                    "着手在真实棋盘上不合法时，裁判会告诉你，然后重下，没有损失。"
                ),
            ],
            _ => Vec::new(),
        }
    }
}

fn stones(rules: Rules, is_paper: bool, language: Language) -> Section<GoDiagram> {
    let mut section = Section::new(
        say!(language, "Stones", "落子与提子"),
        vec![
            say!(
                language,
                "Unless the game says otherwise, Black starts, and a turn is one stone on an empty point, or a pass.",
                "除非另有规定，黑先，每一手在空点上下一子，或停一手。"
            ),
            say!(
                language,
                "Stones of one colour that are joined along the lines form a chain. Its liberties are the empty points next to it. Filling an enemy chain's last liberty captures it.",
                "沿线相连的同色棋子是一个棋串，与它相邻的空点是它的气。填掉敌方棋串的最后一气即把它提走。",
            ),
        ],
    );
    section.diagrams.push((
        diagram(".XX./XOO./.XX.", "D2"),
        say!(language, "Black captures on the dot.", "黑下在圆点处即提子。"),
    ));
    if is_paper {
        section.lines.push(say!(
            language,
            "You may leave your own chain with no liberty, which captures it. There is no ko rule.",
            "可以使己方棋串没有气，该棋串即被提。没有劫的限制。"
        ));
        return section;
    }
    section.lines.push(match rules.suicide {
        true => say!(language, "If, after any captures, your own chain has no liberty, it comes off. A single stone may not do that.", "提子之后己方棋串若没有气，则被提走；但单独一子不能这样下。"),
        false => say!(language, "A move is illegal if, after any captures, its own chain has no liberty.", "提子之后己方棋串仍没有气的着手不合法。"),
    });
    section.lines.push(match rules.ko {
        Ko::Simple => say!(
            language,
            "Ko: a move may not bring back the board as it was before the opponent's last move.",
            "劫：不能下出对方上一手之前的局面。"
        ),
        Ko::Positional => say!(
            language,
            "Ko: a move may not bring back any earlier board.",
            "劫：不能下出以前出现过的局面。"
        ),
        Ko::Situational => say!(
            language,
            "Ko: a move may not bring back an earlier board with the same player to move.",
            "劫：不能下出以前出现过且轮到同一方的局面。"
        ),
    });
    let ko = say!(
        language,
        "If Black has just captured a stone on the dot, White may not play there at once.",
        "若黑刚提掉圆点处的白子，白不能立即下在那里。"
    );
    section.diagrams.push((diagram(".XO./X.XO/.XO.", "B2"), ko));
    section
}

fn deck(language: Language) -> Vec<(GoDiagram, String)> {
    let shapes = DECK.iter().filter(|card| !card.stones.is_empty()).map(|card| {
        let mut position = Position::new(Size::new(4, 3).expect("a card's board has a size"));
        position.fill(
            card.stones.iter().map(|&(column, row)| Point::new(column, row)).collect(),
            Some(Colour::Black),
        );
        let (name, copies) = (card.name, card.copies);
        (
            GoDiagram { position, dots: Points::EMPTY },
            say!(language, "{name}: {copies} in a deck", "每副 {copies} 张"),
        )
    });
    shapes.collect()
}
