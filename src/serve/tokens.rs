//! The secrets in links.

use super::Problem;
use axum::http::StatusCode;

/// 128 bits from the system, whatever `--seed` is.
pub fn token() -> Result<String, Problem> {
    let mut bytes = [0; 16];
    let failed = |cause| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, cause);
    getrandom::fill(&mut bytes).map_err(failed)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Compares in a time that does not tell how much of a guess was right.
pub fn is_same(token: &str, guess: &str) -> bool {
    let difference =
        token.bytes().zip(guess.bytes()).fold(0, |sum, (one, other)| sum | one ^ other);
    token.len() == guess.len() && std::hint::black_box(difference) == 0
}
