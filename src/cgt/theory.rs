//! What is derived from a canonical form: thermograph, cooling, incentives and atomic weight.

use super::{Error, Game, Games, Rational, Result, Side, Thermograph, Wall};
use std::cmp::Ordering;

impl Games {
    /// The thermograph, with the mean, the stops and sente or gote.
    pub fn thermograph(&mut self, game: Game) -> Result<&Thermograph> {
        if !self.thermographs.contains_key(&game) {
            self.spend(32)?;
            let thermograph = match self.as_number(game) {
                Some(value) => Thermograph::of_number(value),
                None => Thermograph::from_scaffolds(
                    &self.scaffold(game, Side::Left)?,
                    &self.scaffold(game, Side::Right)?,
                    self.stop(game, Side::Left),
                )?,
            };
            self.thermographs.insert(game, thermograph);
        }
        Ok(&self.thermographs[&game])
    }

    fn scaffold(&mut self, game: Game, side: Side) -> Result<Wall> {
        let mut best: Option<Wall> = None;
        for option in self.stored(game, side) {
            let wall = self.thermograph(option)?.wall(!side);
            best = Some(best.map_or_else(|| Ok(wall.clone()), |best| best.best(wall, side))?);
        }
        best.expect("only a number leaves a side without options").after_move(side, Rational::ZERO)
    }

    /// What the first move gains. For a number with denominator `d` it is `-1/d`.
    pub fn temperature(&mut self, game: Game) -> Result<Rational> {
        match self.as_number(game) {
            Some(value) => Rational::new(-1, value.denominator()),
            None => Ok(self.thermograph(game)?.temperature()),
        }
    }

    /// The game with every move taxed, which above its temperature is its mean. The tax must be
    /// dyadic and not negative. Cooling by 1 is called chilling.
    pub fn cool(&mut self, game: Game, tax: Rational) -> Result<Game> {
        if tax < Rational::ZERO {
            return Err(Error::NegativeTax(tax));
        }
        let charges = [self.number(-tax)?, self.number(tax)?];
        if let Some(&known) = self.cooled.get(&(game, tax)) {
            return Ok(known);
        }
        let cooled = if self.temperature(game)? < tax {
            let mean = self.thermograph(game)?.mean();
            self.dyadic(mean)
        } else {
            let options = self.map_options(game, |games, option, side| {
                let option = games.cool(option, tax)?;
                games.add(option, charges[side as usize])
            })?;
            self.simplify(options)?
        };
        self.cooled.insert((game, tax), cooled);
        Ok(cooled)
    }

    /// What each move of the canonical form gains for `side`, leaving out gains that are dominated.
    pub fn incentives(&mut self, game: Game, side: Side) -> Result<Vec<Game>> {
        let mut gains = self.options(game, side)?;
        for gain in &mut gains {
            *gain = match side {
                Side::Left => self.subtract(*gain, game)?,
                Side::Right => self.subtract(game, *gain)?,
            };
        }
        Ok(self.undominated(Side::Left, &gains)?.into_vec())
    }

    /// About how many ups the game is worth; none unless it is all-small, which is to say that
    /// either both sides can move or neither can, throughout.
    pub fn atomic_weight(&mut self, game: Game) -> Result<Option<Game>> {
        if let Some(value) = self.as_number(game) {
            return Ok((value == Rational::ZERO).then_some(Game::ZERO));
        }
        if let Some(&known) = self.weights.get(&game) {
            return Ok(known);
        }
        let weight = self.weigh(game)?;
        self.weights.insert(game, weight);
        Ok(weight)
    }

    fn weigh(&mut self, game: Game) -> Result<Option<Game>> {
        let mut options = Side::BOTH.map(|side| self.stored(game, side));
        for side in Side::BOTH {
            let toll = self.dyadic((-2 * side.sign()).into());
            for option in &mut options[side as usize] {
                let Some(weight) = self.atomic_weight(*option)? else { return Ok(None) };
                *option = self.add(weight, toll)?;
            }
        }
        let weight = self.simplify(options.clone())?;
        if self.as_number(weight).is_none_or(|value| value.denominator() != 1) {
            return Ok(Some(weight));
        }
        // Several integers may fit. The side that wins against a remote star gets its choice.
        let remote_star = self.nimber((self.node(game).depth + 1).min(Self::MAX_DEPTH))?;
        let winner = match self.compare(game, remote_star)? {
            Some(Ordering::Greater) => Side::Left,
            Some(Ordering::Less) => Side::Right,
            _ => return Ok(Some(Game::ZERO)),
        };
        let step = self.dyadic(winner.sign().into());
        let mut weight = weight;
        loop {
            let next = self.add(weight, step)?;
            for &option in &options[!winner as usize] {
                if self.as_good(winner, next, option)? {
                    return Ok(Some(weight));
                }
            }
            weight = next;
        }
    }
}
