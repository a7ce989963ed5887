//! The reviewer as fronts use it, on a board whose values are known.

use crate::{MISTAKE, game};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use yose::internals::board::Colour;
use yose::internals::draw::review::page;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::Record;
use yose::internals::engine::settings::Settings;
use yose::internals::review::{MistakeKind, Review, Reviewer, action_name};

fn record(sgf: &str) -> Record {
    let tree = yose::internals::sgf::read_first(sgf.as_bytes()).unwrap();
    Record::from_sgf(&tree, &Variant::default(), None).unwrap()
}

fn endgame(moves: &str) -> Record {
    record(&game("KM[0]RU[Japanese]", moves))
}

fn reviewer(threads: usize) -> Reviewer {
    let mut settings = Settings { playouts: Some(100), ..Settings::default() };
    settings.resources.threads = threads;
    Reviewer::new(&settings)
}

fn review(reviewer: &Reviewer, record: &Record) -> Review {
    reviewer.review(record, Reviewer::ALL_MOVES, &Arc::default(), &mut |_| {}).unwrap()
}

/// Black gives away a corner, on a board that only searches can judge.
const OPEN: &str = "(;SZ[5]KM[0.5];B[cc];W[cb];B[aa];W[bc];B[dc];W[bb];B[ee];W[cd])";

#[test]
fn a_gote_before_the_sente_loses_three_points() {
    let review = review(&reviewer(2), &endgame(MISTAKE));
    let lesson = &review.lessons[0];
    assert_eq!((lesson.mistake.number, &*action_name(lesson.better())), (1, "H1"));
    let first = &review.moves[0];
    assert_eq!((first.lost, first.lost_range, first.score.0), (3.0, [3.0, 3.0], -5.0));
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
fn each_mistake_of_the_endgame_has_its_kind() {
    for (moves, kind) in [
        (";B[ba]", MistakeKind::Sente),
        (";B[fi]", MistakeKind::Point),
        (";B[]", MistakeKind::Idle),
    ] {
        assert_eq!(review(&reviewer(1), &endgame(moves)).moves[0].kind, Some(kind), "{moves}");
    }
    let three_plays =
        include_str!("../../data/examples/three-plays.sgf").trim().trim_end_matches(')');
    let roomy = three_plays.replacen("[ha]", "", 1);
    for (start, moves, kind) in [
        (three_plays, ";B[hi];W[fi];B[bc]", MistakeKind::Smaller),
        (&roomy, ";B[ha]", MistakeKind::Defence),
    ] {
        let review = review(&reviewer(1), &record(&format!("{start}{moves})")));
        assert_eq!(review.moves.last().unwrap().kind, Some(kind), "{moves}");
    }
}

#[test]
fn best_play_loses_nothing_at_all() {
    let review = review(&reviewer(2), &endgame(";B[hi];W[fi];B[ba];W[];B[]"));
    assert!(review.is_whole(), "{review:?}");
    assert_eq!(Colour::BOTH.map(|colour| review.totals(colour).lost), [0.0; 2], "{review:?}");
}

#[test]
fn each_loss_is_the_step_of_the_curve_and_lies_in_its_range() {
    let review = review(&reviewer(2), &record(OPEN));
    assert!(review.moves.windows(2).all(|pair| pair[0].score == pair[1].score_before));
    for it in &review.moves {
        let (step, [least, most]) = (it.score_before.over(it.score, it.colour), it.lost_range);
        assert!((step - it.lost).abs() < 1e-3 && least <= it.lost && it.lost <= most, "{it:?}");
        assert!(least < most && it.is_mistake() == (least >= 1.0), "{it:?}");
    }
}

#[test]
fn a_coupon_is_judged_against_the_board() {
    let root = "YV[coupon]YO[size=9][komi=0][coupons=20,1]";
    let sgf = game("", ";B[ba];W[]").replacen("SZ[9]", &format!("{root};"), 1);
    let first = &review(&reviewer(2), &record(&sgf)).moves[0];
    assert_eq!((first.top_coupon, &*action_name(first.better[0])), (Some(20.0), "coupon"));
    assert_eq!((first.score_before.0, first.lost), (13.0, 34.0));
    let page = page(&review(&reviewer(2), &record(&sgf)), &record(&sgf), "game");
    for words in ["Top coupon", "A move gains", "<td>White coupon 20</td>"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn threads_and_earlier_reviews_change_nothing() {
    let used = reviewer(3);
    review(&used, &record(&OPEN.replace("W[cd]", "W[dd]")));
    assert_eq!(review(&used, &record(OPEN)).moves, review(&reviewer(1), &record(OPEN)).moves);
}

#[test]
fn a_stopped_review_gives_what_it_has_and_goes_on_later() {
    let (reviewer, record) = (reviewer(1), endgame(MISTAKE));
    let stop = Arc::new(AtomicBool::new(false));
    let part = reviewer
        .review(&record, Reviewer::ALL_MOVES, &stop, &mut |_| stop.store(true, Ordering::Relaxed));
    assert_eq!(part.map(|part| (part.is_whole(), part.length)), Ok((false, 4)));
    assert!(review(&reviewer, &record).is_whole());
}

#[test]
fn a_move_is_judged_on_its_own_board_whatever_follows() {
    let plain = review(&reviewer(2), &endgame(";B[ba]")).moves.remove(0);
    for rest in [";B[hi]", ";AE[ah:hh];W[hi]"] {
        let first = review(&reviewer(2), &endgame(&format!(";B[ba]{rest}"))).moves.remove(0);
        assert_eq!((first.lost, first.score), (plain.lost, plain.score), "{rest}");
    }
}
