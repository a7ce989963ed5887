//! From any options to the canonical form: the simplicity rule, domination and reversal.

use super::games::{Node, Options, Tail, at_most_by_stops};
use super::{Error, Game, Games, Rational, Result, Side};
use rustc_hash::FxHashMap;

/// A game that is known to be no number, but has no handle yet.
struct Draft {
    options: [Options; 2],
    stops: [Rational; 2],
    /// Whether a side likes it at least as well as another game.
    known: FxHashMap<(Side, Game), bool>,
}

/// One end of a range of numbers, as a side sees it: the range lies above.
#[derive(Clone, Copy)]
struct Threshold {
    value: Rational,
    included: bool,
}

impl Threshold {
    fn admits(self, value: Rational) -> bool {
        value > self.value || self.included && value == self.value
    }
}

impl Games {
    /// The game `{left | right}`.
    pub fn from_options(&mut self, left: &[Game], right: &[Game]) -> Result<Game> {
        self.simplify([left.into(), right.into()])
    }

    pub(super) fn simplify(&mut self, mut options: [Options; 2]) -> Result<Game> {
        for side in Side::BOTH {
            options[side as usize] = self.undominated(side, &options[side as usize])?;
        }
        let left = self.threshold(Side::Left, &options[0])?;
        let right = self.threshold(Side::Right, &options[1])?;
        if let Some(value) = simplest(left, right)? {
            return Ok(self.dyadic(value));
        }
        let stops = self.stops_of(&options);
        let mut draft = Draft { options: options.clone(), stops, known: FxHashMap::default() };
        for side in Side::BOTH {
            let mut waiting = std::mem::take(&mut options[side as usize]);
            let mut kept = Options::new();
            let mut bypassed = Options::new();
            while let Some(option) = waiting.pop() {
                self.spend(1 + bypassed.len() / 16)?;
                if kept.contains(&option) || bypassed.contains(&option) {
                    continue;
                }
                match self.reversal(&mut draft, side, option)? {
                    Some(answer) => {
                        bypassed.push(option);
                        waiting.extend(self.options(answer, side)?);
                    }
                    None => kept.push(option),
                }
            }
            options[side as usize] =
                if bypassed.is_empty() { kept } else { self.undominated(side, &kept)? };
        }
        self.intern(options)
    }

    pub(super) fn undominated(&mut self, side: Side, options: &[Game]) -> Result<Options> {
        let mut kept = Options::new();
        'options: for &option in options {
            self.spend(1 + kept.len())?;
            let mut index = 0;
            while let Some(&rival) = kept.get(index) {
                if self.as_good(side, rival, option)? {
                    continue 'options;
                } else if self.as_good(side, option, rival)? {
                    kept.swap_remove(index);
                } else {
                    index += 1;
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// Where the numbers start that `side` likes no option as well as; none without options.
    fn threshold(&mut self, side: Side, options: &[Game]) -> Result<Option<Threshold>> {
        let stops = options.iter().map(|&option| side.view(self.stop(option, !side)));
        let Some(value) = stops.max() else { return Ok(None) };
        let number = self.dyadic(side.view(value));
        let mut included = true;
        for &option in options {
            included &= !self.as_good(side, option, number)?;
        }
        Ok(Some(Threshold { value, included }))
    }

    /// An answer to `option` that leaves the opponent no worse off than before it.
    fn reversal(&mut self, draft: &mut Draft, side: Side, option: Game) -> Result<Option<Game>> {
        // A number among the options of a game that is none never reverses.
        for answer in self.stored(option, !side) {
            if self.draft_as_good(draft, side, answer)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// Whether `side` likes the draft at least as well as `other`.
    fn draft_as_good(&mut self, draft: &mut Draft, side: Side, other: Game) -> Result<bool> {
        let plain = match side {
            Side::Left => at_most_by_stops(self.node(other).stops, draft.stops),
            Side::Right => at_most_by_stops(draft.stops, self.node(other).stops),
        };
        if let Some(known) = plain.or_else(|| draft.known.get(&(side, other)).copied()) {
            return Ok(known);
        }
        let (theirs, others) = (draft.options[!side as usize].clone(), self.stored(other, side));
        self.spend(theirs.len() + others.len())?;
        let mut holds = true;
        for option in theirs {
            holds = holds && !self.as_good(!side, option, other)?;
        }
        for option in others {
            holds = holds && !self.draft_as_good(draft, !side, option)?;
        }
        draft.known.insert((side, other), holds);
        Ok(holds)
    }

    fn stops_of(&self, options: &[Options; 2]) -> [Rational; 2] {
        Side::BOTH.map(|side| {
            let stops = options[side as usize].iter().map(|&to| side.view(self.stop(to, !side)));
            side.view(stops.max().expect("only a number leaves a side without options"))
        })
    }

    /// The handle of a form that is canonical and no number.
    pub(super) fn intern(&mut self, mut options: [Options; 2]) -> Result<Game> {
        options.iter_mut().for_each(|options| options.sort_unstable_by_key(|game| game.0));
        if let Some(&known) = self.forms.get(&options) {
            return Ok(known);
        }
        let depth = options.iter().flatten().map(|&option| self.node(option).depth + 1).max();
        let depth = depth.filter(|&depth| depth <= Self::MAX_DEPTH).ok_or(Error::TooDeep)?;
        self.spend(16)?;
        let stops = self.stops_of(&options);
        let tail = self.tail_of(&options, stops[0]);
        let game = Game(u32::try_from(self.nodes.len()).map_err(|_| Error::Overflow)?);
        self.nodes.push(Node { options: options.clone(), stops, depth, tail });
        self.forms.insert(options, game);
        Ok(game)
    }

    /// Recognises the canonical forms of `stop` plus ups and a nimber.
    fn tail_of(&self, options: &[Options; 2], stop: Rational) -> Option<Tail> {
        let tail = |&game: &Game| self.node(game).tail.filter(|_| self.node(game).stops[0] == stop);
        let is_nimber =
            |game: &Game, below| tail(game).is_some_and(|t| t.ups == 0 && t.stars < below);
        let count = options[0].len() as u32;
        if options[0] == options[1] && options[0].iter().all(|game| is_nimber(game, count)) {
            return Some(Tail { ups: 0, stars: count });
        }
        Side::BOTH.into_iter().find_map(|side| {
            let &[theirs] = &options[!side as usize][..] else { return None };
            let (ours, theirs) = (&options[side as usize], tail(&theirs)?);
            let count = if theirs == Tail::default() { 2 } else { 1 };
            let fits = ours.len() as u32 == count
                && ours.iter().all(|game| is_nimber(game, count))
                && theirs.ups * side.sign() >= 0;
            fits.then_some(Tail { ups: theirs.ups + side.sign(), stars: theirs.stars ^ 1 })
        })
    }
}

/// The simplest number that both thresholds admit, if there is any.
fn simplest(left: Option<Threshold>, right: Option<Threshold>) -> Result<Option<Rational>> {
    let admits = |end: Option<Threshold>, value| end.is_none_or(|end| end.admits(value));
    if let Some((left, right)) = left.zip(right)
        && !(left.admits(-right.value) && right.admits(-left.value))
    {
        return Ok(None);
    }
    let (side, near, far) = match (left, right) {
        (Some(left), _) if !left.admits(Rational::ZERO) => (Side::Left, left, right),
        (_, Some(right)) if !right.admits(Rational::ZERO) => (Side::Right, right, left),
        _ => return Ok(Some(Rational::ZERO)),
    };
    let mut value = near.value.floor();
    if !near.admits(value) {
        value = value.plus(Rational::ONE)?;
    }
    let mut step = Rational::ONE;
    while !(near.admits(value) && admits(far, -value)) {
        step = step.over(2)?;
        value = value.plus(if near.admits(value) { -step } else { step })?;
    }
    Ok(Some(side.view(value)))
}
