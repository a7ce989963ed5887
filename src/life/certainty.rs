//! How sure an answer is.

/// The grade of an answer. The surer of two compares as the less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Certainty {
    /// Proved, with walls that are unconditionally alive.
    Exact,
    /// Exact if the named walls live and the stated ko model holds.
    Assumed,
    /// From a selective search or a net.
    Estimated,
}

impl Certainty {
    /// `exact`, `assumed` or `estimated`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Assumed => "assumed",
            Self::Estimated => "estimated",
        }
    }

    /// A value as a fraction, or as a decimal if it is only an estimate.
    pub(crate) fn show(self, value: crate::cgt::Rational) -> String {
        if self == Self::Estimated { format!("{:.2}", value.to_f64()) } else { value.to_string() }
    }
}

impl std::fmt::Display for Certainty {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.pad(self.name())
    }
}
