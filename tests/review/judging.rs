//! The reviewer as fronts use it, on a board whose values are known.

use crate::{MISTAKE, game};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use yose::internals::board::Colour;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::Record;
use yose::internals::engine::settings::Settings;
use yose::internals::review::{Review, Reviewer, action_name};

fn record(sgf: &str) -> Record {
    let tree = yose::internals::sgf::read_first(sgf.as_bytes()).unwrap();
    Record::from_sgf(&tree, &Variant::default(), None).unwrap()
}

fn endgame(moves: &str) -> Record {
    record(&game("KM[0]RU[Japanese]", moves))
}

fn reviewer(threads: usize) -> Reviewer {
    let mut settings = Settings::default();
    (settings.resources.threads, settings.resources.seed) = (threads, 1);
    Reviewer::new(&settings)
}

fn review(reviewer: &mut Reviewer, record: &Record) -> Review {
    reviewer.review(record, &Arc::default(), &mut |_| {}).unwrap()
}

#[test]
fn a_gote_before_the_sente_loses_three_points() {
    let (mut reviewer, record) = (reviewer(2), endgame(MISTAKE));
    let mut review = review(&mut reviewer, &record);
    reviewer.explain(&record, &mut review, &Arc::default(), &mut |_, _| {}).unwrap();
    let lesson = &review.lessons[0];
    assert_eq!((lesson.verdict.number, &*action_name(lesson.better())), (1, "H1"));
    assert_eq!((lesson.verdict.lost, lesson.verdict.score), (3.0, -5.0));
    assert_eq!(
        lesson.values(),
        [
            "The region of H1 is Black's sente, with a miai value of 3 (exact).",
            "The region of B9 is gote, with a miai value of 3 (exact)."
        ]
    );
    assert_eq!(Colour::BOTH.map(|colour| review.totals(colour).mistakes), [1, 0]);
}

#[test]
fn best_play_has_no_mistake() {
    let review = review(&mut reviewer(2), &endgame(";B[hi];W[fi];B[ba];W[];B[]"));
    assert!(review.is_whole() && !review.moves.iter().any(|it| it.is_mistake()), "{review:?}");
}

#[test]
fn a_coupon_is_judged_against_the_board() {
    let root = "YV[coupon]YO[size=9][komi=0][coupons=20,1]";
    let sgf = game("", ";B[ba];W[]").replacen("SZ[9]", &format!("{root};"), 1);
    let first = &review(&mut reviewer(2), &record(&sgf)).moves[0];
    assert_eq!((first.top_coupon, &*action_name(first.better[0])), (Some(20.0), "coupon"));
    assert_eq!((first.score_before, first.lost), (13.0, 34.0));
}

#[test]
fn threads_and_earlier_reviews_change_nothing() {
    let mut used = reviewer(3);
    for moves in [";B[ba]", ";B[hi];W[fi]", ";B[ba];W[hi];B[]"] {
        review(&mut used, &endgame(moves));
    }
    let (record, mut shown) = (endgame(MISTAKE), Vec::new());
    let again = used.review(&record, &Arc::default(), &mut |so_far| shown.push(so_far.moves.len()));
    assert_eq!(again.unwrap().moves, review(&mut reviewer(1), &record).moves);
    assert_eq!(shown, [1, 2, 4], "only the last two moves are studied");
}

#[test]
fn a_stopped_review_gives_what_it_has_and_goes_on_later() {
    let (mut reviewer, record) = (reviewer(1), endgame(MISTAKE));
    let stop = Arc::new(AtomicBool::new(false));
    let part = reviewer.review(&record, &stop, &mut |_| stop.store(true, Ordering::Relaxed));
    assert_eq!(part.map(|part| (part.is_whole(), part.length)), Ok((false, 4)));
    assert!(review(&mut reviewer, &record).is_whole());
}

#[test]
fn a_move_is_judged_on_its_own_board_whatever_follows() {
    let plain = review(&mut reviewer(2), &endgame(";B[ba]")).moves.remove(0);
    for rest in [";B[hi]", ";AE[ah:hh];W[hi]"] {
        let first = review(&mut reviewer(2), &endgame(&format!(";B[ba]{rest}"))).moves.remove(0);
        assert_eq!((first.lost, first.score), (plain.lost, plain.score), "{rest}");
    }
}
