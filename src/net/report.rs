//! A judgement in the words of KataGo's `kata-raw-nn`.

use super::{NetOutput, NetPosition, Symmetry};
use crate::board::Colour;
use std::fmt;

/// Shows one judgement of a scene, with its values for White.
pub struct RawReport<'a> {
    pub scene: &'a NetPosition,
    pub symmetry: Symmetry,
    pub judgement: &'a NetOutput,
    /// Whether to use the words of `kata-raw-human-nn`.
    pub is_human: bool,
}

impl fmt::Display for RawReport<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let NetOutput { win, loss, no_result, lead, score, score_square, .. } = *self.judgement;
        let (sign, win, loss) = match self.scene.to_move {
            Colour::White => (1.0, win, loss),
            Colour::Black => (-1.0, loss, win),
        };
        let NetOutput { variance_time, winloss_error, score_error, .. } = *self.judgement;
        let [time, value_error, score_error] =
            [variance_time, winloss_error, score_error].map(|figure| figure.unwrap_or(-1.0));
        writeln!(out, "symmetry {}", self.symmetry)?;
        writeln!(out, "whiteWin {win:.6}\nwhiteLoss {loss:.6}\nnoResult {no_result:.6}")?;
        if self.is_human {
            writeln!(out, "whiteScore {:.3}\nwhiteScoreSq {score_square:.3}", sign * score)?;
        } else {
            writeln!(out, "whiteLead {:.3}\nwhiteScoreSelfplay {:.3}", sign * lead, sign * score)?;
            writeln!(out, "whiteScoreSelfplaySq {score_square:.3}\nvarTimeLeft {time:.3}")?;
        }
        writeln!(out, "shorttermWinlossError {value_error:.3}")?;
        writeln!(out, "shorttermScoreError {score_error:.3}")?;

        let size = self.scene.size();
        let (points, pass) = self.judgement.policy.split_at(size.area());
        writeln!(out, "policy")?;
        for row in points.chunks(size.width()) {
            for &chance in row {
                if chance < 0.0 { write!(out, "    NAN ") } else { write!(out, "{chance:8.6} ") }?;
            }
            writeln!(out)?;
        }
        write!(out, "policyPass {:8.6} \nwhiteOwnership", pass[0])?;
        for row in self.judgement.ownership.chunks(size.width()) {
            writeln!(out)?;
            row.iter().try_for_each(|owner| write!(out, "{:9.7} ", sign * owner))?;
        }
        Ok(())
    }
}
