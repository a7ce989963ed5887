//! The engine's play: tactics, and how it ends a game.

use crate::{game, play, points};
use yose::internals::board::Colour::{Black, White};
use yose::internals::board::{Points, Size};
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::player::go::GoPlayer;
use yose::internals::engine::player::{Decision, EndPolicy, Player, Resources};
use yose::internals::eval::go::{Coupons, GoEvaluator, VariantRules};
use yose::internals::game::{Action, Game, Known};
use yose::internals::go::{Go, Rules, fixed_handicap};
use yose::internals::search::Limits;

const RESOURCES: Resources = Resources { threads: 1, memory_mb: 32, seed: 1 };
const PLAYS_ON: EndPolicy = EndPolicy { resign_below: None, capture_dead: false };
/// Black has 45 points to White's 36, once the stone on B7 is off.
const FINISHED: &str = "....XO.../....XO.../.O..XO.../....XO.../.XX.XO.O./\
                        ....XO.../..X.XO.../....XO.../....XO...";

fn player() -> GoPlayer {
    GoPlayer::new(RESOURCES, GoEvaluator::PLAYOUTS, |_| VariantRules::default())
}

fn decide(player: &mut dyn Player, go: &Go, playouts: u64, end_policy: EndPolicy) -> Decision {
    let limits = Limits { playouts: Some(playouts), ..Limits::default() };
    player.decide(&Known::new(go, go.to_move().into()), &limits, end_policy, &mut |_| {})
}

fn choice(go: &Go, end_policy: EndPolicy) -> String {
    let action = decide(&mut player(), go, 1000, end_policy).action;
    action.map_or("resign".into(), |action| go.action_name(action))
}

#[test]
fn it_kills_and_lives_on_the_vital_point() {
    let rows = "...OX..../OOOOX..../XXXXX.X../....XXXXX/XXXXOOOOO/OOOOO..../..O...O..";
    for colour in [Black, White] {
        assert_eq!(choice(&game(rows, colour, Rules::CHINESE, 0.5), PLAYS_ON), "B7");
    }
}

#[test]
fn it_passes_rather_than_fill_its_territory_or_take_dead_stones() {
    for rules in [Rules::CHINESE, Rules::JAPANESE] {
        let mut go = game(FINISHED, White, rules, 0.5);
        play(&mut go, "pass");
        assert_eq!(choice(&go, EndPolicy::default()), "pass");
        let clean = game(&FINISHED.replacen("/.O", "/..", 1), Black, rules, 0.5);
        assert_eq!(choice(&clean, EndPolicy::default()), "pass");
        assert_eq!(player().dead_stones(&Known::new(&go, Black.into())), points("B7"));
    }
}

#[test]
fn it_closes_an_open_border_even_after_a_pass() {
    let rows = FINISHED.replacen("XO.../....XO.../.O", ".O.../....XO.../..", 1);
    let mut go = game(&rows, White, Rules::JAPANESE, 0.5);
    play(&mut go, "pass");
    assert_eq!(choice(&go, EndPolicy::default()), "E9");
}

#[test]
fn it_captures_dead_stones_before_passing_where_they_would_count() {
    for (rules, capture_dead) in [(Rules::TROMP_TAYLOR, false), (Rules::JAPANESE, true)] {
        let (mut go, mut player) = (game(FINISHED, White, rules, 0.5), player());
        while go.passes() < 2 {
            play(&mut go, "pass");
            let decision = decide(&mut player, &go, 300, EndPolicy { capture_dead, ..PLAYS_ON });
            go.attempt(Black.into(), decision.action.unwrap()).unwrap();
        }
        assert_eq!(go.position().area(Black).len(), 45, "{:?}", go.position());
        assert!(go.moves().len() <= 20, "it filled its territory: {:?}", go.position());
    }
}

#[test]
fn it_resigns_a_lost_game_but_not_a_handicap() {
    assert_eq!(
        choice(&game(FINISHED, Black, Rules::CHINESE, 40.5), EndPolicy::default()),
        "resign"
    );
    for side in [9, 19] {
        let mut go = Go::new(Size::square(side), Rules::CHINESE, 0.5);
        go.place_handicap(fixed_handicap(go.size(), 9).unwrap().into_iter().collect());
        let action = decide(&mut player(), &go, 200, EndPolicy::default()).action;
        assert!(go.size().line(action.unwrap().point().unwrap()) >= 1);
    }
}

#[test]
fn its_score_is_that_of_the_rules() {
    for (rules, lead) in [(Rules::CHINESE, 8.5), (Rules::JAPANESE, 7.5)] {
        let go = game(FINISHED, Black, rules, 0.5);
        assert_eq!(go.count(points("B7")), lead);
        let report = decide(&mut player(), &go, 1000, PLAYS_ON).report;
        assert!((f64::from(report.score) - lead).abs() < 1.5, "{}", report.score);
        assert!(report.ownership[0] > 0.8 && report.ownership[8] < -0.8);
    }
}

#[test]
fn it_takes_a_coupon_that_beats_the_board_and_leaves_one_that_does_not() {
    const TAKE: Action = Action(1000);
    fn stack(left: &[f32]) -> VariantRules {
        let coupons = Some(Coupons { take: TAKE, left: left.to_vec(), ambient: 0.0 });
        VariantRules { coupons, ..VariantRules::default() }
    }
    let rows = "...OX..../OOOOX..../XXXXX.X../....XXXXX/XXXXOOOOO/OOOOO..../..O...O..";
    let go = game(rows, Black, Rules::JAPANESE, 0.0);
    let rules: [fn(&dyn Game) -> VariantRules; 2] =
        [|_| stack(&[20.0, 19.0]), |_| stack(&[20.0, 19.0, 18.0])];
    let small: fn(&dyn Game) -> VariantRules = |_| stack(&[2.0, 1.5, 1.0]);
    let action = |rule| {
        let mut player = GoPlayer::new(RESOURCES, GoEvaluator::PLAYOUTS, rule);
        decide(&mut player, &go, 2000, PLAYS_ON).action.unwrap()
    };
    assert_eq!(rules.map(action), [TAKE; 2]);
    assert_eq!(go.action_name(action(small)), "B7");
}

#[test]
fn games_against_itself_are_legal_and_end_under_all_rules_on_odd_boards() {
    let all =
        [Rules::CHINESE, Rules::JAPANESE, Rules::AGA, Rules::NEW_ZEALAND, Rules::TROMP_TAYLOR];
    for (rules, (width, height)) in all.into_iter().cycle().zip([
        (2, 2),
        (3, 3),
        (5, 4),
        (2, 11),
        (3, 2),
        (6, 6),
        (21, 2),
        (4, 4),
        (5, 5),
        (5, 5),
    ]) {
        let mut go = Go::new(Size::new(width, height).unwrap(), rules, 0.5);
        let mut player = Variant::default().player(RESOURCES);
        while go.passes() < 2 {
            let action = decide(&mut *player, &go, 60, PLAYS_ON).action.unwrap();
            go.attempt(go.to_move().into(), action).unwrap();
            assert!(go.moves().len() < 60 + 4 * width * height, "{:?}", go.position());
        }
        let is_blacks = width == height && width % 2 == 1;
        assert!(!is_blacks || go.count(Points::EMPTY) > 0.0, "{:?}", go.position());
    }
}

#[test]
fn it_takes_the_button_and_counts_on_it() {
    let clean = FINISHED.replacen("/.O", "/..", 1);
    for colour in [Black, White] {
        let mut go = game(&clean, colour, Rules::AGA_BUTTON, 9.0);
        let decision = decide(&mut player(), &go, 500, PLAYS_ON);
        assert_eq!(decision.action, Some(Action::PASS));
        play(&mut go, "pass pass pass");
        assert_eq!(go.count(Points::EMPTY) * f64::from(colour.sign()), 0.5);
    }
}

#[test]
fn under_the_group_tax_it_takes_the_neutral_point_that_connects() {
    // D3 joins the groups of whoever takes it. G3 is neutral too, and joins nothing.
    let rows = ".XO.OX./XXOOOXX/.XO.OX./XXOOOXX/XXX.XX./OOOOOOO/.O.O.O.";
    for colour in [Black, White] {
        let go = game(rows, colour, Rules::STONE_SCORING, -5.0);
        let best = &decide(&mut player(), &go, 500, PLAYS_ON).report.candidates[0];
        assert_eq!(go.action_name(best.action), "D3");
        assert!(best.winrate > 0.8, "without the tax it would be a draw: {best:?}");
    }
}
