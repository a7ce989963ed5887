//! The tunables of the search for nets. `tools/tune-search.rs` sets them by games.

use crate::text::excerpt;
use std::fmt;
use std::str::FromStr;

/// A tunable's name, its range, and a step that should just show in play.
pub struct Tunable {
    pub name: &'static str,
    pub range: std::ops::RangeInclusive<f32>,
    #[cfg_attr(not(feature = "internals"), expect(dead_code))]
    pub step: f32,
    pub of: fn(&mut Tuning) -> &mut f32,
}

macro_rules! tunables {
    ($($(#[$meaning:meta])* $name:ident: $usual:literal in $range:expr, $step:literal;)*) => {
        /// Utility runs from -1 for a loss to 1 for a win, and a usual evaluation weighs 1.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            $($(#[$meaning])* pub $name: f32,)*
        }

        impl Tuning {
            pub const USUAL: Self = Self { $($name: $usual,)* };
            pub const TUNABLES: &[Tunable] = &[$(
                Tunable { name: stringify!($name), range: $range, step: $step, of: |it| &mut it.$name },
            )*];
        }
    };
}

// Those marked † are KataGo's. The others come from 600 pairs of games with b6c96 on 9×9, at 32
// playouts a move, in which no one step was worth over 30 Elo.
tunables! {
    /// The weight of the bonus for a move that is likely and little visited.
    exploration: 0.97 in 0.05..=5.0, 0.35;
    /// What that weight gains with the logarithm of the visits. †
    exploration_growth: 0.45 in 0.0..=2.0, 0.3;
    /// How many times as much the root explores.
    root_exploration: 1.2 in 0.2..=5.0, 0.5;
    /// How far exploration follows the spread of the utilities below a node.
    spread_share: 0.65 in 0.0..=1.0, 0.35;
    /// Above 1 it evens out the priors, and below 1 it sharpens them.
    temperature: 0.92 in 0.5..=3.0, 0.2;
    /// How much worse than its siblings an unvisited move is taken to be.
    first_play: 0.27 in -0.5..=1.0, 0.15;
    /// The same at the root.
    root_first_play: 0.18 in -0.5..=2.0, 0.15;
    /// How much more a better child weighs in its parent's mean.
    sharpness: 1.6 in 0.0..=20.0, 1.3;
    /// How fast a worse child loses the weight that its prior did not earn.
    pruning: 4.0 in 0.0..=50.0, 4.0;
    /// The share of its pattern's error that is taken off an evaluation.
    bias: 0.45 in 0.0..=1.0, 0.4;
    /// The net's likely error, in utility, at which an evaluation weighs about 1. At 0 all do. †
    usual_error: 0.25 in 0.0..=1.0, 0.12;
    /// The share of the optimistic policy below the root, where the net has one. †
    optimism: 1.0 in 0.0..=1.0, 0.4;
    /// The most that points around the expected score add to utility.
    score_worth: 0.27 in 0.0..=2.0, 0.2;
    /// In the choice of move: the standard errors that are taken off a move's utility.
    caution: 2.4 in 0.0..=12.0, 1.5;
    /// The utility that a move with one visit gains by being e times as likely.
    trust: 0.1 in 0.0..=2.0, 0.08;
    /// The share of the heaviest move's weight that a move needs to be chosen.
    least_share: 0.21 in 0.0..=1.0, 0.12;
}

impl Default for Tuning {
    fn default() -> Self {
        Self::USUAL
    }
}

impl FromStr for Tuning {
    type Err = String;

    /// Reads words such as `exploration=0.9`. What they leave out is as usual.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut tuning = Self::USUAL;
        for word in text.split_whitespace() {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let Some(tunable) = Self::TUNABLES.iter().find(|tunable| tunable.name == name) else {
                let names = Vec::from_iter(Self::TUNABLES.iter().map(|it| it.name)).join(", ");
                return Err(format!("unknown tunable {:?}; there are {names}", excerpt(name)));
            };
            let (least, most) = (tunable.range.start(), tunable.range.end());
            let value = value.parse().ok().filter(|value| tunable.range.contains(value));
            *(tunable.of)(&mut tuning) =
                value.ok_or_else(|| format!("{name} takes a number from {least} to {most}"))?;
        }
        Ok(tuning)
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let word = |tunable: &Tunable| format!("{}={}", tunable.name, (tunable.of)(&mut { *self }));
        out.write_str(&Vec::from_iter(Self::TUNABLES.iter().map(word)).join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tunables_are_read_as_they_are_written_and_only_within_their_ranges() {
        let tuning: Tuning = "exploration=2 bias=0".parse().unwrap();
        assert_eq!(tuning, Tuning { exploration: 2.0, bias: 0.0, ..Tuning::USUAL });
        assert_eq!(tuning.to_string().parse(), Ok(tuning));
        for bad in ["bias=2", "bias=NaN", "bias", "luck=1"] {
            assert!(bad.parse::<Tuning>().is_err(), "{bad}");
        }
    }
}
