//! The readers of files.

use std::sync::{Arc, LazyLock};

use yose::cgt::Games;
use yose::internals::arena::{Config, Plan, Shard};
use yose::internals::board::Size;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::position;
use yose::internals::game::{Game, Options};
use yose::internals::go::{Go, Rules};
use yose::internals::net::{Evaluator, Kernels, Net, NetPosition, Symmetry};
use yose::internals::random::Random;
use yose::internals::solve::sliding::Puzzle;
use yose::internals::tabletop::{Definition, Tabletop};
use yose::internals::{sgf, text};

pub fn sgf(bytes: &[u8]) {
    if let Ok(tree) = sgf::read_first(bytes) {
        let again = sgf::read_first(tree.to_string().as_bytes()).expect("our own SGF is read");
        assert_eq!(again.main_line().count(), tree.main_line().count());
    }
    position(bytes);
}

pub fn position(bytes: &[u8]) {
    let read = |bytes: &[u8]| position::parse(bytes, &Variant::default(), None);
    let Ok(loaded) = read(bytes) else { return };
    let written = loaded.record.to_sgf().expect("a record that was read is written").to_string();
    let again = read(written.as_bytes()).unwrap_or_else(|cause| panic!("{cause} in {written}"));
    assert_eq!(again.game.view(None).stones, loaded.game.view(None).stones, "{written}");
}

pub fn expression(bytes: &[u8]) {
    let mut games = Games::with_step_limit(50_000);
    let Ok(game) = games.parse(&text::decode(bytes)) else { return };
    let mut printed = [0; 2000];
    let mut rest = &mut printed[..];
    let fits = std::io::Write::write_fmt(&mut rest, format_args!("{}", games.display(game)));
    let length = 2000 - rest.len();
    if fits.is_ok() {
        let printed = text::decode(&printed[..length]);
        match games.parse(&printed) {
            Err(fault @ yose::cgt::Error::Syntax { .. }) => panic!("{fault} in {printed}"),
            again => assert!(again.is_err() || again == Ok(game), "{printed}"),
        }
    }
    let _ = games.thermograph(game);
    let _ = games.atomic_weight(game);
}

pub fn net(bytes: &[u8]) {
    let Ok(net) = Net::read(bytes, Kernels::fastest()) else { return };
    let scene = NetPosition::of(&Go::new(Size::square(3), Rules::CHINESE, 7.5));
    Evaluator::new(Arc::new(net)).judge(&scene, &scene.choices(), Symmetry::new(0));
}

/// It plans the match, and starts no engine.
pub fn match_file(bytes: &[u8]) {
    static FILE: LazyLock<tempfile::NamedTempFile> =
        LazyLock::new(|| tempfile::NamedTempFile::new().expect("a scratch file"));
    std::fs::write(FILE.path(), bytes).expect("the scratch file is written");
    if let Ok(mut config) = Config::read(FILE.path()) {
        // These would name other files of this machine.
        config.openings.clear();
        let _ = Plan::new(&config, Shard::WHOLE);
    }
}

pub fn definition(bytes: &[u8]) {
    let Ok(definition) = Definition::parse(&text::decode(bytes)) else { return };
    let definition: &'static Definition = Box::leak(Box::new(definition));
    let Ok(rules) = definition.rules(&Options::new(definition.settings())) else { return };
    let (mut game, mut random): (Box<dyn Game>, _) =
        (Box::new(Tabletop::new(rules)), Random::new(1));
    for _ in 0..40 {
        let Some((seat, actions)) = game.choices() else { return };
        let action = actions[random.below(actions.len())];
        assert_eq!(game.parse_action(&game.action_name(action)), Ok(action));
        game.attempt(seat, action).expect("a listed action is taken");
    }
}

pub fn puzzle(bytes: &[u8]) {
    if let Ok(puzzle) = text::decode(bytes).parse::<Puzzle>() {
        let _ = puzzle.solve(false, 1 << 17);
    }
}
