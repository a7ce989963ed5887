//! The board games that come with Yose, and those whose rules are lost.

use super::Definition;
use super::texts::TEXTS;
use std::sync::LazyLock;

pub fn built_in() -> &'static [Definition] {
    static READ: LazyLock<Vec<Definition>> =
        LazyLock::new(|| TEXTS.iter().map(|(_, text)| Definition::trusted(text)).collect());
    &READ
}

/// A game of class C: too little of it survives to be played.
#[derive(Debug)]
pub struct Lost {
    pub name: &'static str,
    /// Its Chinese names, with spaces between them.
    aliases: &'static str,
    pub missing: &'static str,
}

impl Lost {
    pub fn aliases(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.split_whitespace()
    }
}

const fn lost(name: &'static str, aliases: &'static str, missing: &'static str) -> Lost {
    Lost { name, aliases, missing }
}

pub static LOST: &[Lost] = &[
    lost("stone-bug-wood", "石虫木棋", "the board, the set-up and the move"),
    lost("shandong-game", "", "its name and all its rules"),
    lost("laojun-group", "老君棋 双虎棋 小贼赶大贼", "everything but the names"),
    lost("twin-cities", "双城棋 双承棋", "everything but the name"),
    lost("forbidden-zone-2023", "禁区棋2023", "the board and the pieces"),
    lost("forbidden-zone-2024", "禁区棋2024", "everything but the name"),
    lost("medieval-jungle", "中古斗兽棋", "the cat, the rat, the set-up and the goal"),
    lost("sea-battle", "海战棋", "part of the pieces, the set-up and the goal"),
    lost(
        "six-cannon-xiangqi",
        "六炮象棋2023 六炮象棋",
        "three of the cannon's six faces, and which faces adjoin",
    ),
    lost("attack-defence-xiangqi", "攻防象棋", "the board, whose lines the moves follow"),
    lost("homeland-xiangqi", "本国象棋", "one army and its half of the board"),
    lost("camel-mule-xiangqi", "驼骡象棋", "everything but the name"),
    lost("corner-palace-xiangqi", "大角宫象棋2023 大角宫象棋", "everything but the name"),
    lost("catch-wang-lun", "拿王伦", "every rule but that each side has nine pieces"),
    lost("pet-jungle", "宠物斗兽棋", "the second way to capture, the set-up and the goal"),
    lost("great-king-shogi", "大王将棋", "five of its six moves, the set-up and the goal"),
    lost("thin-ice", "薄冰棋", "the board"),
    lost("two-officers", "两吏拿一差", "a board that agrees with its rules"),
    lost(
        "list-names",
        "顶牛棋 老虎棋 鬼怪棋 双蜂棋 差步棋 数控棋 象征棋 \
         冰球棋 山顶洞棋 四通八达棋 孤独求生棋 冲出蛇围棋 鹬蚌相争棋 狮虎掠食棋 \
         立刻晕方块 蜘蛛斗蟋蟀 打靶棋 炮兵棋 攻城棋",
        "everything but the names",
    ),
    lost("knight-xiangqi", "骑士象棋", "the palace's lines, the set-up and part of the pieces"),
    lost("point-cannon-chess", "平面点位加炮国际象棋", "the board and the set-up"),
    lost("two-faced-xiangqi", "郡丞象棋", "the moves of most pieces' reverse faces"),
    lost("bagua-xiangqi", "八卦象棋", "six of its eight added rules"),
];
