//! Exact fractions whose arithmetic reports overflow.

use super::{Error, Result};
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Neg, Rem};
use std::str::FromStr;

/// A fraction in lowest terms, whose numerator and denominator each fit 63 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rational {
    numerator: i64,
    denominator: i64,
}

impl Rational {
    /// Nought.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    /// One.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// The quotient of two integers. Dividing by 0 is an [`Error::Overflow`].
    pub fn new(numerator: i64, denominator: i64) -> Result<Self> {
        Self::reduced(numerator.into(), denominator.into())
    }

    /// The numerator, which carries the sign.
    pub const fn numerator(self) -> i64 {
        self.numerator
    }

    /// The denominator, at least 1.
    pub const fn denominator(self) -> i64 {
        self.denominator
    }

    /// The value as a float, for drawing.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The sum.
    pub fn plus(self, other: Self) -> Result<Self> {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        if b == d { Self::reduced(a + c, b) } else { Self::reduced(a * d + c * b, b * d) }
    }

    /// The difference.
    pub fn minus(self, other: Self) -> Result<Self> {
        self.plus(-other)
    }

    /// The product with an integer.
    pub fn times(self, factor: i64) -> Result<Self> {
        let (numerator, denominator) = self.wide();
        Self::reduced(numerator * i128::from(factor), denominator)
    }

    /// The quotient by an integer.
    pub fn over(self, divisor: i64) -> Result<Self> {
        let (numerator, denominator) = self.wide();
        Self::reduced(numerator, denominator * i128::from(divisor))
    }

    pub(super) fn in_lowest_terms(numerator: i16, denominator: i16) -> Self {
        Self { numerator: numerator.into(), denominator: denominator.into() }
    }

    pub(crate) fn is_dyadic(self) -> bool {
        self.denominator.count_ones() == 1
    }

    pub(crate) fn floor(self) -> Self {
        Self { numerator: self.numerator.div_euclid(self.denominator), denominator: 1 }
    }

    fn wide(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    #[inline]
    fn reduced(numerator: i128, denominator: i128) -> Result<Self> {
        let (numerator, denominator) = match denominator {
            0 => return Err(Error::Overflow),
            // Nearly every value is dyadic, and needs no division.
            1.. if denominator.count_ones() == 1 => {
                let twos = (numerator | denominator).trailing_zeros();
                (numerator >> twos, denominator >> twos)
            }
            // Division is several times as quick in a single word.
            _ if (numerator.unsigned_abs() | denominator.unsigned_abs()) >> 31 == 0 => {
                let (numerator, denominator) = (numerator as i32, denominator as i32);
                let common = gcd(numerator, denominator).abs() * denominator.signum();
                ((numerator / common).into(), (denominator / common).into())
            }
            _ => {
                let common = gcd(numerator, denominator).abs() * denominator.signum();
                (numerator / common, denominator / common)
            }
        };
        // Leaving out `i64::MIN` makes negation total.
        let narrow = |part| i64::try_from(part).ok().filter(|&part| part != i64::MIN);
        let parts = narrow(numerator).zip(narrow(denominator)).ok_or(Error::Overflow)?;
        Ok(Self { numerator: parts.0, denominator: parts.1 })
    }
}

/// Up to its sign.
fn gcd<T: Copy + Default + PartialEq + Rem<Output = T>>(mut a: T, mut b: T) -> T {
    while b != T::default() {
        (a, b) = (b, a % b);
    }
    a
}

impl Default for Rational {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i32> for Rational {
    fn from(integer: i32) -> Self {
        Self { numerator: integer.into(), denominator: 1 }
    }
}

impl Neg for Rational {
    type Output = Self;

    fn neg(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

impl Ord for Rational {
    fn cmp(&self, other: &Self) -> Ordering {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rational {
    /// `3` or `-7/2`.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.denominator {
            1 => out.pad(&self.numerator.to_string()),
            _ => out.pad(&format!("{}/{}", self.numerator, self.denominator)),
        }
    }
}

impl fmt::Debug for Rational {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl FromStr for Rational {
    type Err = Error;

    /// Reads `3`, `-7/2`, `2.5` or `.5`.
    fn from_str(text: &str) -> Result<Self> {
        let bad = || Error::NotANumber(text.chars().take(40).collect());
        let digits = |part: &str| {
            if part.is_empty() || !part.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(bad());
            }
            part.parse::<i128>().map_err(|_| Error::Overflow)
        };
        let size = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (numerator, denominator) = if let Some((above, below)) = size.split_once('/') {
            (digits(above)?, digits(below)?)
        } else if let Some((whole, places)) = size.split_once('.') {
            let numerator = digits(&format!("{whole}{places}"))?;
            let places = u32::try_from(places.len()).ok();
            (numerator, places.and_then(|n| 10i128.checked_pow(n)).ok_or(Error::Overflow)?)
        } else {
            (digits(size)?, 1)
        };
        if denominator == 0 {
            return Err(bad());
        }
        Self::reduced(if text.starts_with('-') { -numerator } else { numerator }, denominator)
    }
}
