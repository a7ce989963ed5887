//! The rows of Go and its variants. Plain Go comes first.

use super::{CatalogueRow, Start};
use crate::go::Go;
use crate::go::variants::coupon::Coupon;
use crate::go::variants::{
    Batoo, Blind, Capture, Cards, MultiPlayer, Paper, Phantom, Rengo, Sunjang, Tibetan,
    TimeIsMoney, cardie, one_colour,
};

pub static GAMES: &[CatalogueRow] = &[
    CatalogueRow {
        name: "go",
        title: "Go",
        description: "Go, under any of the usual rules",
        settings: &[Go::SIZE, Go::KOMI, Go::RULES],
        start: Start::Code(|options| Ok(Box::new(Go::from_options(options)?))),
    },
    CatalogueRow {
        name: "coupon",
        title: "Coupon Go",
        description: "Coupon Go: a turn is a move, or the top coupon of a stack; played for points",
        settings: &[Go::SIZE, Coupon::KOMI, Coupon::COUPONS],
        start: Start::Code(|options| Ok(Box::new(Coupon::from_options(options)?))),
    },
    CatalogueRow {
        name: "tibetan",
        title: "Tibetan Go",
        description: "Tibetan Go: set-up stones, no immediate recapture, bonuses for corners and centre",
        settings: Tibetan::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Tibetan::new(options)?))),
    },
    CatalogueRow {
        name: "sunjang",
        title: "Sunjang baduk",
        description: "Sunjang baduk: set-up stones, and only empty points count once inner stones are lifted",
        settings: Sunjang::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Sunjang::new(options)?))),
    },
    CatalogueRow {
        name: "batoo",
        title: "Batoo",
        description: "Batoo: secret bases, a bid for the first move, marked points and one hidden stone",
        settings: Batoo::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Batoo::new(options)?))),
    },
    CatalogueRow {
        name: "capture",
        title: "Capture Go",
        description: "Capture Go: the first to capture wins",
        settings: Capture::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Capture::new(options)?))),
    },
    CatalogueRow {
        name: "time-is-money",
        title: "Time is money",
        description: "Go in which the time left on the clock scores points",
        settings: TimeIsMoney::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(TimeIsMoney::new(options)?))),
    },
    CatalogueRow {
        name: "cards",
        title: "Card Go",
        description: "Card Go: each turn builds the shape on a drawn card",
        settings: Cards::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Cards::new(options)?))),
    },
    CatalogueRow {
        name: "cardie",
        title: "Cardie",
        description: "Card Go with a choice: draw a card, or roll a die for up to five stones",
        settings: Cards::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(cardie::new(options)?))),
    },
    CatalogueRow {
        name: "multi-player",
        title: "Multi-player Go",
        description: "Go for up to six colours, alone or in teams",
        settings: MultiPlayer::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(MultiPlayer::new(options)?))),
    },
    CatalogueRow {
        name: "paper",
        title: "Paper Go",
        description: "Paper-and-pencil Go: surrounded stones are marked, never erased",
        settings: Paper::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Paper::new(options)?))),
    },
    CatalogueRow {
        name: "rengo",
        title: "Rengo",
        description: "Rengo and pair Go: partners take turns and may not confer",
        settings: Rengo::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Rengo::new(options)?))),
    },
    CatalogueRow {
        name: "blind",
        title: "Blind Go",
        description: "Blind Go: the moves are heard, but the board is not seen",
        settings: Blind::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Blind::new(options)?))),
    },
    CatalogueRow {
        name: "one-colour",
        title: "One-colour Go",
        description: "One-colour Go: every stone looks white",
        settings: one_colour::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(one_colour::new(options)?))),
    },
    CatalogueRow {
        name: "phantom",
        title: "Phantom Go",
        description: "Phantom Go: each player sees only their own stones",
        settings: Phantom::SETTINGS,
        start: Start::Code(|options| Ok(Box::new(Phantom::new(options)?))),
    },
];
