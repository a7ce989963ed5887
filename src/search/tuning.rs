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

tunables! {
    exploration: 1.0 in 0.05..=5.0, 0.35;
    exploration_growth: 0.45 in 0.0..=2.0, 0.2;
    root_exploration: 1.0 in 0.2..=5.0, 0.5;
    spread_share: 0.85 in 0.0..=1.0, 0.4;
    temperature: 1.0 in 0.5..=3.0, 0.2;
    root_temperature: 1.0 in 0.5..=3.0, 0.25;
    first_play: 0.2 in -0.5..=1.0, 0.15;
    root_first_play: 0.1 in -0.5..=1.0, 0.15;
    own_weight: 1.0 in 0.1..=4.0, 0.6;
    sharpness: 0.22 in 0.0..=20.0, 1.3;
    pruning: 6.7 in 0.0..=50.0, 6.0;
    bias: 0.45 in 0.0..=1.0, 0.4;
    usual_error: 0.25 in 0.0..=1.0, 0.08;
    optimism: 1.0 in 0.0..=1.0, 0.4;
    score_worth: 0.3 in 0.0..=2.0, 0.25;
    caution: 5.0 in 0.0..=12.0, 1.5;
    least_share: 0.15 in 0.0..=1.0, 0.12;
    trust: 0.0 in 0.0..=2.0, 0.08;
    doubt: 0.0 in 0.0..=2.0, 0.05;
    halving: 0.0 in 0.0..=32.0, 1.0;
    lead_share: 0.0 in 0.0..=1.0, 0.5;
    futile: 0.0 in 0.0..=2.0, 0.5;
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
