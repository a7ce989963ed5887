//! A player whose time has a price. It doubles its thinking for as long as the points that this
//! should gain are more than the time would score.

use super::as_inner_does;
use crate::engine::player::go::GoPlayer;
use crate::engine::player::{Decision, EndPolicy, Player};
use crate::game::Known;
use crate::go::variants::TimeIsMoney;
use crate::search::{Allowance, Limits, Report};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// The points' worth of time that every move gets.
const FIRST_OUTLAY: f64 = 0.005;
/// The most that a move of a set number of playouts may cost, in points.
const MOST_OUTLAY: f64 = 0.25;

pub struct Thrifty {
    inner: GoPlayer,
}

impl Thrifty {
    pub fn new(inner: GoPlayer) -> Self {
        Self { inner }
    }
}

/// The points that searching as long again should gain: the most by which a rival is then expected
/// to overtake the best move, taking the error of each mean as normal.
fn gain_from_doubling(report: &Report) -> f32 {
    let Some((best, rivals)) = report.candidates.split_first() else { return 0.0 };
    let gains =
        rivals.iter().filter(|rival| rival.visits > 0 && rival.image_of.is_none()).map(|rival| {
            // Doubling the samples moves a mean by its standard error over √2.
            let variance = 0.5 / (best.visits + 1) as f32 + 0.5 / (rival.visits + 16) as f32;
            let (drift, gap) =
                (report.score_stdev * variance.sqrt(), (best.score - rival.score).abs());
            // E[max(0, X - gap)] for a normal X, to within 0.02 drift.
            let reach = gap / drift.max(1e-6);
            0.4 * drift * (-1.25 * reach - 0.3 * reach * reach).exp()
        });
    // In a game that is already decided, no move is worth refining.
    gains.fold(0.0, f32::max) * (4.0 * report.winrate * (1.0 - report.winrate))
}

impl Player for Thrifty {
    as_inner_does!();

    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        end_policy: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let (start, price) =
            (Instant::now(), known.game().part::<TimeIsMoney>().expect("its own game").price);
        let most = limits.time.map_or(price, |time| time.usual);
        let mut spell =
            price.mul_f64(if limits.playouts.is_some() { MOST_OUTLAY } else { FIRST_OUTLAY });
        loop {
            let time = Some(Allowance::fixed(spell.min(most.saturating_sub(start.elapsed()))));
            let decision =
                self.inner.decide(known, &Limits { time, ..limits.clone() }, end_policy, progress);
            spell = start.elapsed();
            let pays = gain_from_doubling(&decision.report) > spell.div_duration_f32(price);
            if !pays
                || limits.playouts.is_some()
                || spell.mul_f32(1.25) > most
                || limits.stop.load(Relaxed)
            {
                return Decision {
                    report: Report { elapsed: spell, ..decision.report },
                    ..decision
                };
            }
        }
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.inner.analyse(known, limits, progress)
    }
}
