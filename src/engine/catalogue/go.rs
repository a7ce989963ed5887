//! The rows of Go and its variants. Plain Go comes first.

use super::{Entry, Start};
use crate::go::Go;
use crate::go::variants::coupon::Coupon;
use crate::go::variants::{
    Batoo, Blind, Capture, Cards, MultiPlayer, Paper, Phantom, Rengo, Sunjang, Tibetan,
    TimeIsMoney, cardie, one_colour,
};

pub static GAMES: &[Entry] = &[
    Entry {
        name: "go",
        title: "Go",
        description: "Go, under any of the usual rules",
        rules: "Surround more of the board than your opponent. A chain with no liberty is \
                captured. Two passes end the game, and the players then agree on the dead \
                stones.",
        settings: &[Go::SIZE, Go::KOMI, Go::RULES],
        start: Start::Code(|options| Ok(Box::new(Go::from_options(options)?))),
    },
    Entry {
        name: "coupon",
        title: "Coupon Go",
        description: "Coupon Go: a turn is a move, or the top coupon of a stack; played for points",
        rules: "Instead of moving, you may take the top coupon and score its value. Nobody \
                passes until the stack is gone. Two passes then start a clean-up, in which dead \
                stones are captured for free, and two more end the game. Territory, prisoners \
                and coupons count. A match is two games with colours swapped.",
        settings: &[Go::SIZE, Coupon::KOMI, Coupon::COUPONS],
        start: Start::Code(|options| Ok(Box::new(Coupon::from_options(options)?))),
    },
    Entry {
        name: "tibetan",
        title: "Tibetan Go",
        description: "Tibetan Go: set-up stones, no immediate recapture, bonuses for corners and centre",
        rules: "Twelve stones are set up, and White starts. No stone may go on a point that the \
                last move emptied. Owning all four corners earns a bonus, and so does the \
                centre.",
        settings: Tibetan::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Tibetan::new(options)?))),
    },
    Entry {
        name: "sunjang",
        title: "Sunjang baduk",
        description: "Sunjang baduk: set-up stones, and only empty points count once inner stones are lifted",
        rules: "Seventeen stones are set up, and White starts. Prisoners are worth nothing. At \
                the end each side lifts the stones that form no boundary, and only empty points \
                score.",
        settings: Sunjang::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Sunjang::new(options)?))),
    },
    Entry {
        name: "batoo",
        title: "Batoo",
        description: "Batoo: secret bases, a bid for the first move, marked points and one hidden stone",
        rules: "Pick three bases in secret, then bid points for the first move. The first stone \
                on a marked point gains or loses 5, and a living base counts 5. Once a game you \
                may play a hidden stone, and once, for 2 points, scan a point for your \
                opponent's.",
        settings: Batoo::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Batoo::new(options)?))),
    },
    Entry {
        name: "capture",
        title: "Capture Go",
        description: "Capture Go: the first to capture wins",
        rules: "Stones are played as in Go, but there is no territory. Whoever captures first \
                wins, and a player with no legal move loses.",
        settings: Capture::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Capture::new(options)?))),
    },
    Entry {
        name: "time-is-money",
        title: "Time is money",
        description: "Go in which the time left on the clock scores points",
        rules: "Go with a fixed allowance of time. Running out loses, and the time that you have \
                left at the end scores points.",
        settings: TimeIsMoney::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(TimeIsMoney::new(options)?))),
    },
    Entry {
        name: "cards",
        title: "Card Go",
        description: "Card Go: each turn builds the shape on a drawn card",
        rules: "Each turn you draw a card and build its shape, turned or mirrored as you like, \
                or give the card up. Some cards remove three enemy stones. Once your pile is \
                empty you move as in Go.",
        settings: Cards::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Cards::new(options)?))),
    },
    Entry {
        name: "cardie",
        title: "Cardie",
        description: "Card Go with a choice: draw a card, or roll a die for up to five stones",
        rules: "Each turn, choose a card or the die. A card gives a shape to build. A roll of 1 \
                to 5 allows that many stones, and a 6 loses the turn.",
        settings: Cards::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(cardie::new(options)?))),
    },
    Entry {
        name: "multi-player",
        title: "Multi-player Go",
        description: "Go for up to six colours, alone or in teams",
        rules: "The colours move in turn, and a chain with no liberty comes off whoever \
                surrounds it. The largest area wins. Every stone counts as alive, so capture \
                dead ones before you pass.",
        settings: MultiPlayer::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(MultiPlayer::new(options)?))),
    },
    Entry {
        name: "paper",
        title: "Paper Go",
        description: "Paper-and-pencil Go: surrounded stones are marked, never erased",
        rules: "Nothing is erased. A surrounded chain is marked: its points score for the captor \
                and are its liberties for ever. There is no ko, and suicide is legal.",
        settings: Paper::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Paper::new(options)?))),
    },
    Entry {
        name: "rengo",
        title: "Rengo",
        description: "Rengo and pair Go: partners take turns and may not confer",
        rules: "Partners share a colour and move in a fixed order, without conferring. They \
                resign only together.",
        settings: Rengo::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Rengo::new(options)?))),
    },
    Entry {
        name: "blind",
        title: "Blind Go",
        description: "Blind Go: the moves are heard, but the board is not seen",
        rules: "You hear each move and how many stones it took, and must keep the board in your \
                head. An illegal move is refused without a reason.",
        settings: Blind::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Blind::new(options)?))),
    },
    Entry {
        name: "one-colour",
        title: "One-colour Go",
        description: "One-colour Go: every stone looks white",
        rules: "Both players use white stones, and the referee remembers whose they are. An \
                illegal move is refused without a reason.",
        settings: one_colour::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(one_colour::new(options)?))),
    },
    Entry {
        name: "phantom",
        title: "Phantom Go",
        description: "Phantom Go: each player sees only their own stones",
        rules: "You see only your own stones. If a move is illegal the referee says so, and you \
                try again. Both players hear of captures. At the end every stone counts as \
                alive.",
        settings: Phantom::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Phantom::new(options)?))),
    },
];
