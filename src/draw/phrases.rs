//! Figures and lines of play, as the reports on endgames spell them.

use crate::cgt::Rational;
use crate::endgame::{Analysis, Step};
use crate::go::variants::coupon::Coupon;

pub(super) fn tenths(value: Rational) -> Rational {
    Rational::new((10.0 * value.to_f64()).round() as i64, 10).unwrap_or(value)
}

pub(super) fn line(analysis: &Analysis, steps: &[Step], is_whole: bool) -> String {
    let is_take = |step: &Step| step.action == Coupon::TAKE;
    let top = |step: &Step| points(step.top.unwrap_or_default());
    let runs = steps.chunk_by(|a, b| is_take(a) && is_take(b)).map(|run| match run {
        [first, .., last] => format!("coupons {} to {}", top(first), top(last)),
        _ if is_take(&run[0]) => format!("{} coupon {}", run[0].colour.letter(), top(&run[0])),
        _ => format!("{} {}", run[0].colour.letter(), analysis.action_name(run[0].action)),
    });
    runs.chain((!is_whole).then(|| "...".into())).collect::<Vec<_>>().join(", ")
}

/// Points as players say them: halves and quarters as decimals.
pub(super) fn points(value: Rational) -> String {
    if 100 % value.denominator() == 0 { value.to_f64().to_string() } else { value.to_string() }
}
