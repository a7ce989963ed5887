//! A region with its value, and the words for it.

use super::exact::{Kos, Layout, Region, Value};
use super::{Halt, Threats, Tradition};
use crate::board::Colour;
use crate::cgt::Rational;

/// A region, with its value or the reason that it has none.
#[derive(Clone, Debug)]
pub struct ValuedRegion {
    /// Its name on the board.
    pub letter: String,
    pub region: Region,
    pub value: Result<Value, Halt>,
    /// How players describe it, with the rest of the board as hot as it is.
    pub tradition: Option<Tradition>,
    /// The side whose outside threats win its ko, for whom its value is then given.
    pub komaster: Option<Colour>,
}

impl ValuedRegion {
    pub(super) fn new(region: Region, value: Result<Value, Halt>) -> Self {
        Self { letter: String::new(), region, value, tradition: None, komaster: None }
    }

    pub(super) fn temperature(&self) -> Option<Rational> {
        self.value.as_ref().ok().map(|value| value.thermograph.temperature())
    }

    pub(super) fn apply(&mut self, threats: &Threats) {
        let Ok(value) = &mut self.value else { return };
        let Some(both) = value.komaster.as_ref().filter(|_| value.kos == Kos::Hyperactive) else {
            return;
        };
        self.komaster = threats.komaster(value.thermograph.temperature());
        self.komaster.iter().for_each(|&colour| value.thermograph = both[colour].clone());
    }

    /// Chooses its words and its lines, where a move elsewhere gains `rest`.
    pub(super) fn describe(&mut self, rest: Rational) {
        let Ok(value) = &mut self.value else { return };
        let has_lines = value.sente_lines.0.iter().all(|line| !line.is_empty());
        let in_sente =
            Tradition::in_sente(&value.thermograph).filter(|it| has_lines && rest < it.ambient);
        if in_sente.is_some() {
            value.lines = value.sente_lines.clone();
        }
        self.tradition = in_sente.or(Tradition::of(&value.thermograph));
    }

    /// The traditional (deiri) value: the gap between the outcomes of its two lines.
    pub fn swing(&self) -> Option<Rational> {
        let settled = self.temperature().filter(|&heat| heat == Rational::ZERO);
        self.tradition.map(|tradition| tradition.swing).or(settled)
    }

    /// Those without a value first, then the hottest, then in reading order.
    pub(super) fn rank(&self, layout: &Layout) -> impl Ord + use<> {
        let heat = self.temperature().map(|heat| -heat);
        (heat, layout.regions.iter().position(|region| *region == self.region))
    }
}
