//! A stack of coupons, and the lists that name one.

use crate::cgt::Rational;
use crate::text::excerpt;
use std::fmt;
use std::str::FromStr;

/// Positive numbers, the largest on top. They are whole multiples of one small unit, so that
/// searches can add them as integers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    /// The top first.
    units: Vec<i32>,
    units_per_point: i32,
}

/// A list that names no stack.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadStack {
    #[error("{0:?} is not a coupon; a stack is a list as 3,2.5,1, a range as 20..0.5, or none")]
    Syntax(String),
    #[error("{0} is out of range: coupons and steps are above 0 and at most {max}", max = Stack::MAX_COUPON)]
    Range(Rational),
    #[error("coupons must not rise, but {1} lies under {0}")]
    Rising(Rational, Rational),
    #[error("the stack is longer than the limit of {} coupons", Stack::MAX_LENGTH)]
    TooLong,
    #[error("the coupons' common denominator is past the limit of {}", Stack::MAX_DENOMINATOR)]
    TooFine,
}

impl Stack {
    pub const MAX_LENGTH: usize = 1000;
    pub const MAX_COUPON: i32 = 1000;
    pub const MAX_DENOMINATOR: i32 = 10_000;

    /// The stack of these coupons, the top first.
    pub fn new(coupons: &[Rational]) -> Result<Self, BadStack> {
        if coupons.len() > Self::MAX_LENGTH {
            return Err(BadStack::TooLong);
        }
        let mut units_per_point = 1;
        for &coupon in coupons {
            let scaled = checked(coupon)?.times(units_per_point).map_err(|_| BadStack::TooFine)?;
            units_per_point *= scaled.denominator();
            if units_per_point > Self::MAX_DENOMINATOR.into() {
                return Err(BadStack::TooFine);
            }
        }
        if let Some(pair) = coupons.windows(2).find(|pair| pair[0] < pair[1]) {
            return Err(BadStack::Rising(pair[0], pair[1]));
        }
        let units = |coupon: &Rational| coupon.numerator() * units_per_point / coupon.denominator();
        let units = coupons.iter().map(|coupon| units(coupon) as i32).collect();
        Ok(Self { units, units_per_point: units_per_point as i32 })
    }

    pub fn len(&self) -> usize {
        self.units.len()
    }

    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    pub fn top(&self) -> Option<Rational> {
        self.iter().next()
    }

    /// The coupons, the top first.
    pub fn iter(&self) -> impl Iterator<Item = Rational> + '_ {
        self.units.iter().map(|&units| self.points(units))
    }

    /// Takes the top coupon.
    pub fn take(&mut self) -> Option<Rational> {
        self.top().inspect(|_| _ = self.units.remove(0))
    }

    /// What the player to move gains if both only take coupons.
    #[cfg(feature = "internals")]
    pub fn worth(&self) -> Rational {
        self.points(self.units.iter().rev().fold(0, |rest, coupon| coupon - rest))
    }

    /// The coupons as multiples of the unit, the top first.
    pub fn units(&self) -> &[i32] {
        &self.units
    }

    pub fn units_per_point(&self) -> i32 {
        self.units_per_point
    }

    /// So many units, in points.
    pub fn points(&self, units: i32) -> Rational {
        Rational::new(units.into(), self.units_per_point.into()).expect("both fit 32 bits")
    }
}

fn checked(value: Rational) -> Result<Rational, BadStack> {
    if value <= Rational::ZERO || value > Stack::MAX_COUPON.into() {
        Err(BadStack::Range(value))
    } else if value.denominator() > Stack::MAX_DENOMINATOR.into() {
        Err(BadStack::TooFine)
    } else {
        Ok(value)
    }
}

impl Default for Stack {
    /// No coupons.
    fn default() -> Self {
        Self { units: Vec::new(), units_per_point: 1 }
    }
}

impl FromStr for Stack {
    type Err = BadStack;

    /// Reads `3,2.5,1`; a range `20..0.5`, which falls by a half; `20..1:1`, with a step; `none`;
    /// or a list with ranges in it.
    fn from_str(text: &str) -> Result<Self, BadStack> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::default());
        }
        let number = |text: &str| {
            checked(text.trim().parse().map_err(|_| BadStack::Syntax(excerpt(text.trim())))?)
        };
        let mut coupons = Vec::new();
        for item in text.split(',') {
            // It would read as a range down to a fraction.
            if item.contains("...") {
                return Err(BadStack::Syntax(excerpt(item.trim())));
            }
            let (top, rest) = item.split_once("..").unwrap_or((item, item));
            let (bottom, step) = rest.split_once(':').unwrap_or((rest, "0.5"));
            let (mut coupon, bottom, step) = (number(top)?, number(bottom)?, number(step)?);
            if coupon < bottom {
                return Err(BadStack::Rising(coupon, bottom));
            }
            while coupon >= bottom {
                if coupons.len() == Self::MAX_LENGTH {
                    return Err(BadStack::TooLong);
                }
                coupons.push(coupon);
                coupon = coupon.minus(step).map_err(|_| BadStack::TooFine)?;
            }
        }
        Self::new(&coupons)
    }
}

impl fmt::Display for Stack {
    /// A list that [`from_str`](Self::from_str) reads, as a range if it is a long even one.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = |units: i32| {
            let value = self.points(units);
            if 10_000 % value.denominator() == 0 {
                value.to_f64().to_string()
            } else {
                value.to_string()
            }
        };
        let falls_by = |step| step > 0 && self.units.windows(2).all(|two| two[0] - two[1] == step);
        match self.units[..] {
            [] => out.write_str("none"),
            [top, next, _, _, .., bottom] if falls_by(top - next) => {
                write!(out, "{}..{}", name(top), name(bottom))?;
                if 2 * (top - next) != self.units_per_point {
                    write!(out, ":{}", name(top - next))?;
                }
                Ok(())
            }
            _ => out.write_str(&self.units.iter().map(|&c| name(c)).collect::<Vec<_>>().join(",")),
        }
    }
}
