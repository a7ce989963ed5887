//! A region as players describe it: so many points in gote, in sente or in double sente.
//!
//! The figure is the gap between the two outcomes, one with each colour first. Whether a move is
//! answered depends on how hot the rest of the board is, so a gote with a large follow-up has a
//! second description, which holds while the rest is cooler than that follow-up.

use crate::board::{ByColour, Colour};
use crate::cgt::{Rational, Side, Thermograph};

/// The outcomes of a region while a move elsewhere gains just under some `ambient`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tradition {
    pub ambient: Rational,
    /// With each colour first, the count once the answers are over.
    pub outcomes: ByColour<Rational>,
    /// How many more moves the first player has then made: 0 in sente, 1 in gote and 2 in a ko.
    pub spent: ByColour<i32>,
    /// The gap between the outcomes.
    pub swing: Rational,
}

impl Tradition {
    /// At the region's own temperature. None if it is settled, or a ko only bends its mast.
    pub fn of(thermograph: &Thermograph) -> Option<Self> {
        Self::at(thermograph, thermograph.temperature()).filter(|it| it.swing > Rational::ZERO)
    }

    /// Where the rest is so much cooler that a gote gets an answer: double sente if there is such a
    /// temperature. A follow-up of a point, or of under half the miai value, makes nobody say so.
    pub fn in_sente(thermograph: &Thermograph) -> Option<Self> {
        let usual = Self::of(thermograph).filter(|it| it.spent.0 == [1, 1])?;
        let corners = Side::BOTH.map(|side| thermograph.wall(side).corners().unwrap_or_default());
        let least = usual.ambient.over(2).ok()?;
        let taxes = corners.concat().into_iter().map(|corner| corner.0);
        let cooler = taxes.filter(|&tax| tax > Rational::ONE && tax >= least);
        let cooler = cooler.filter_map(|tax| Self::at(thermograph, tax));
        // Deep in a ko a player may even get more answers than he has made moves.
        let is_sente = |it: &Self| it.moves() < 2 && it.spent.0.iter().all(|&spent| spent >= 0);
        cooler.filter(is_sente).min_by_key(|it| (it.moves(), -it.ambient))
    }

    fn at(thermograph: &Thermograph, ambient: Rational) -> Option<Self> {
        let lines = Side::BOTH.map(|side| thermograph.wall(side).outcome_below(ambient));
        let swing = lines[0].0.minus(lines[1].0).ok()?;
        let spent = ByColour([-lines[0].1, lines[1].1]);
        Some(Self { ambient, outcomes: ByColour(lines.map(|line| line.0)), spent, swing })
    }

    /// Whether a line of so many moves is one short of a sente or a gote, by what the first player has
    /// `spent` there.
    pub(super) fn wants_more(spent: Option<i32>, moves: usize) -> bool {
        let ends_in_gote = moves % 2 == 1;
        match spent {
            Some(0) => ends_in_gote,
            Some(1) => !ends_in_gote,
            _ => false,
        }
    }

    /// How many moves part the outcomes.
    pub fn moves(&self) -> i32 {
        self.spent.0[0] + self.spent.0[1]
    }

    /// What it is for `mover`.
    pub fn name(&self, mover: Colour) -> &'static str {
        match (self.spent[mover], self.spent[!mover]) {
            (0, 0) => "double sente",
            (0, 1) => "sente",
            (1, 0) => "reverse sente",
            (1, 1) => "gote",
            _ => "ko",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cgt::{Games, Wall};

    /// Black's words at the region's temperature, and on a cooler board.
    fn words(game: &str) -> [Option<String>; 2] {
        let mut games = Games::new();
        let game = games.parse(game).unwrap();
        let thermograph = games.thermograph(game).unwrap();
        let say = |it: Tradition| format!("{} {} {}", it.swing, it.name(Colour::Black), it.ambient);
        [Tradition::of(thermograph).map(say), Tradition::in_sente(thermograph).map(say)]
    }

    #[test]
    fn the_swing_is_the_gap_between_the_outcomes() {
        let some = |text: &str| Some(text.to_owned());
        assert_eq!(words("6|0"), [some("6 gote 3"), None]);
        assert_eq!(words("0||-3|-20"), [some("3 reverse sente 3"), None]);
        assert_eq!(words("7|1||-1|-7"), [some("8 gote 4"), some("2 double sente 3")]);
        assert_eq!(words("4||0|-6"), [some("7 gote 7/2"), some("4 reverse sente 3")]);
        assert_eq!(words("2||1|0"), [some("3/2 gote 3/4"), None]);
        assert_eq!(words("3"), [None, None]);
    }

    #[test]
    fn a_wall_that_a_ko_bends_outwards_is_no_sente() {
        let after =
            |side, result: i32| Wall::upright(result.into()).after_move(side, Rational::ZERO);
        let [gote, ko] = [(Side::Left, 4), (Side::Right, -2)].map(|it| after(it.0, it.1).unwrap());
        let (left, right) = (gote.best(&ko, Side::Right).unwrap(), after(Side::Right, -4).unwrap());
        let thermograph = Thermograph::from_scaffolds(&left, &right, Rational::ZERO).unwrap();
        assert_eq!(Tradition::of(&thermograph).unwrap().swing, 8.into());
        assert_eq!(Tradition::in_sente(&thermograph), None);
    }
}
