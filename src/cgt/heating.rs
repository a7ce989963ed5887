//! Multiples, heating and overheating, and the infinitesimals that CGSuite has names for.

use super::{Game, Games, Result, Side};
use rustc_hash::FxHashMap;

impl Games {
    /// The sum of so many copies of a game, or of its negative.
    pub fn multiply(&mut self, game: Game, count: i64) -> Result<Game> {
        let (mut doubled, mut sum) =
            (if count < 0 { self.negate(game)? } else { game }, Game::ZERO);
        let mut left = count.unsigned_abs();
        while left > 0 {
            if left & 1 == 1 {
                sum = self.add(sum, doubled)?;
            }
            left >>= 1;
            if left > 0 {
                doubled = self.add(doubled, doubled)?;
            }
        }
        Ok(sum)
    }

    /// The game in which every move before a number is reached gains `by` more.
    pub fn heat(&mut self, game: Game, by: Game) -> Result<Game> {
        self.warm(game, None, by, &mut FxHashMap::default())
    }

    /// Berlekamp's overheating: as heating `by`, but down to the integers, each of which becomes
    /// that many copies of `unit`. From `1*` by 1 it undoes the chilling of a Go position.
    pub fn overheat(&mut self, game: Game, unit: Game, by: Game) -> Result<Game> {
        self.warm(game, Some(unit), by, &mut FxHashMap::default())
    }

    fn warm(
        &mut self,
        game: Game,
        unit: Option<Game>,
        by: Game,
        known: &mut FxHashMap<Game, Game>,
    ) -> Result<Game> {
        match (self.as_number(game), unit, known.get(&game)) {
            (.., Some(&warmed)) => return Ok(warmed),
            (Some(_), None, _) => return Ok(game),
            (Some(value), Some(unit), _) if value.denominator() == 1 => {
                return self.multiply(unit, value.numerator());
            }
            _ => {}
        }
        let mut options = [self.options(game, Side::Left)?, self.options(game, Side::Right)?];
        for (options, gain) in options.iter_mut().zip([by, self.negate(by)?]) {
            for option in options {
                let warmed = self.warm(*option, unit, by, known)?;
                *option = self.add(warmed, gain)?;
            }
        }
        let warmed = self.from_options(&options[0], &options[1])?;
        known.insert(game, warmed);
        Ok(warmed)
    }

    /// `{0 || 0 | -size}`.
    pub(super) fn tiny(&mut self, size: Game) -> Result<Game> {
        let loss = self.negate(size)?;
        let threat = self.from_options(&[Game::ZERO], &[loss])?;
        self.from_options(&[Game::ZERO], &[threat])
    }

    /// `^[n]`, the sum of the first `n` powers of up.
    pub(super) fn powers_of_up(&mut self, n: usize) -> Result<Game> {
        let star = self.nimber(1)?;
        (0..n).try_fold(Game::ZERO, |less, _| self.from_options(&[less], &[star]))
    }

    /// `^<n>`, of which no multiple reaches `^<n-1>`.
    pub(super) fn power_of_up(&mut self, n: usize) -> Result<Game> {
        let (all, less) = (self.powers_of_up(n)?, self.powers_of_up(n.saturating_sub(1))?);
        self.subtract(all, less)
    }
}
