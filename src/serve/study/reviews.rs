//! The review of a record under study: as it grows, and as the files of `yose review`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use serde_json::json;

use super::{Query, REPORT_EVERY};
use crate::draw::{self, curves};
use crate::review::{Progress, Review};
use crate::serve::Problem;
use crate::serve::http::{Emit, Reply};
use crate::serve::searches::Searches;
use crate::sgf::{self, Tree};

impl Query {
    /// Streams the review of the record's game as it grows.
    pub fn review(
        &self,
        searches: &Searches,
        stop: &Arc<AtomicBool>,
        emit: Emit,
    ) -> Result<(), Problem> {
        let record = self.load(None)?.record;
        let line = |review: &Review| {
            let [score, losses, temperature] = curves::all(review, curves::NARROW);
            json!({"review": review.json(), "charts": [temperature, score, losses]})
        };
        let mut reported: Option<Instant> = None;
        let review = searches.admit(None, stop)?.review(&record, stop, &mut |progress| {
            if reported.is_none_or(|then| then.elapsed() > 2 * REPORT_EVERY) {
                let (&Progress { round, done, all, .. }, mut line) =
                    (progress, line(&progress.so_far()));
                line["progress"] = json!({"round": round.name(), "done": done, "all": all});
                emit(line);
                reported = Some(Instant::now());
            }
        })?;
        emit(line(&review));
        Ok(())
    }

    /// The page of the whole review, or the record with the review written into it.
    pub fn export(
        &self,
        searches: &Searches,
        stop: &Arc<AtomicBool>,
        as_page: bool,
    ) -> Result<Reply, Problem> {
        let (mut tree, record) = (sgf::first_game(&self.record)?, self.load(None)?.record);
        let review = searches.admit(None, stop)?.review(&record, stop, &mut |_| {})?;
        if stop.load(Relaxed) {
            return Err(Problem::refused("cancelled"));
        }
        if as_page {
            let name = self.name.clone().or(tree[Tree::ROOT].get("GN")).unwrap_or("a game".into());
            let page = draw::review::page(&review, &record, &name);
            return Ok(Reply::File("text/html; charset=utf-8", "review.html".into(), page));
        }
        review.annotate(&mut tree, record.variant.start()?.view(None).size);
        Ok(Reply::sgf("review", tree.to_string()))
    }
}
