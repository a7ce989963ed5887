//! The definitions of `data/games`, built into the binary.

macro_rules! definitions {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../data/games/", $name, ".game")))),*]
    };
}

pub static TEXTS: &[(&str, &str)] = definitions![
    "xiangqi",
    "janggi",
    "lone-soldier-xiangqi",
    "strong-xiangqi",
    "gallop-xiangqi",
    "tent-xiangqi",
    "lure-xiangqi",
    "black-hole-xiangqi",
    "decoy-xiangqi",
    "iron-cannon-chess",
    "cannons-and-soldiers",
    "sheep-and-tigers",
    "five-sticks",
    "behind-the-lines",
    "rhino-and-goat",
    "annihilation",
    "digit-chess",
    "ploughing",
    "rummage",
    "forbidden-zone-25",
    "trap-the-ox",
    "ox-horn",
    "hare-and-wolves",
    "cat-and-mouse",
    "four-harmony",
    "zigzag",
    "rising-steps",
    "linked-steps",
    "leapfrog",
    "rabbit-burrows",
    "square-four",
];

/// The definition of the built-in game with this name.
pub fn text_of(name: &str) -> Option<&'static str> {
    TEXTS.iter().find(|game| game.0.eq_ignore_ascii_case(name)).map(|game| game.1)
}
