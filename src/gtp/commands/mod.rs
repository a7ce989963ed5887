//! The table of commands. Each must also have an example in `protocol.md`, which a test runs.

mod admin;
mod analysis;
mod endgame;
mod gogui;
mod life;
mod moves;
mod net;
mod rules;
mod secrets;
mod set_up;
mod state;
mod time;

use super::info::Dialect::{KataGo, LeelaZero};
use super::{Reply, Session};
use moves::Commitment::{Cancellable, Play, Search};

pub struct Command {
    pub name: &'static str,
    /// As `protocol.md` and syntax errors show them.
    pub arguments: &'static str,
    pub(super) run: fn(&mut Session, &[&str]) -> Reply,
}

const fn row(
    name: &'static str,
    arguments: &'static str,
    run: fn(&mut Session, &[&str]) -> Reply,
) -> Command {
    Command { name, arguments, run }
}

pub fn named(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name)
}

const ANALYZE: &str = "[COLOUR] [CENTISECONDS] [OPTION VALUE]...";

pub static COMMANDS: &[Command] = &[
    row("protocol_version", "", |_, _| Ok("2".into())),
    row("name", "", |session, _| Ok(session.engine.settings.name.clone())),
    row("version", "", |session, _| Ok(session.engine.settings.version.clone())),
    row("known_command", "NAME", admin::known_command),
    row("list_commands", "", admin::list_commands),
    row("quit", "", admin::quit),
    row("boardsize", "WIDTH [HEIGHT]", set_up::boardsize),
    row("rectangular_boardsize", "WIDTH HEIGHT", set_up::boardsize),
    row("clear_board", "", set_up::clear_board),
    row("fixed_handicap", "STONES", set_up::fixed_handicap),
    row("place_free_handicap", "STONES", set_up::place_free_handicap),
    row("set_free_handicap", "VERTEX...", set_up::set_free_handicap),
    row("set_position", "[COLOUR VERTEX]...", set_up::set_position),
    row("loadsgf", "FILE [MOVE]", set_up::loadsgf),
    row("printsgf", "[FILE]", state::printsgf),
    row("komi", "POINTS", rules::komi),
    row("get_komi", "", rules::get_komi),
    row("kata-set-rules", "RULES", rules::kata_set_rules),
    row("kata-set-rule", "FIELD VALUE", rules::kata_set_rule),
    row("kata-get-rules", "", rules::kata_get_rules),
    row("kgs-rules", "RULES", rules::kgs_rules),
    row("play", "COLOUR ACTION", moves::play),
    row("genmove", "COLOUR", moves::genmove),
    row("reg_genmove", "COLOUR", moves::reg_genmove),
    row("kata-search", "COLOUR", |s, words| moves::search(s, Search, words)),
    row("kata-search_cancellable", "COLOUR", |s, words| moves::search(s, Cancellable, words)),
    row("kgs-genmove_cleanup", "COLOUR", moves::genmove_cleanup),
    row("undo", "", |session, _| moves::undo(session, &[])),
    row("gg-undo", "[MOVES]", moves::undo),
    row("showboard", "", state::showboard),
    row("list_stones", "COLOUR", state::list_stones),
    row("captures", "COLOUR", state::captures),
    row("final_score", "", state::final_score),
    row("final_status_list", "alive|dead|seki", state::final_status_list),
    row("owl_attack", "VERTEX", life::owl_attack),
    row("owl_defend", "VERTEX", life::owl_defend),
    row("dragon_status", "[VERTEX]", life::dragon_status),
    row("analyze_semeai", "VERTEX VERTEX", life::analyze_semeai),
    row("time_settings", "MAIN PERIOD STONES", time::time_settings),
    row("time_left", "COLOUR SECONDS COUNT", time::time_left),
    row("kgs-time_settings", "SYSTEM [NUMBER]...", time::named_settings),
    row("kata-time_settings", "SYSTEM [NUMBER]...", time::named_settings),
    row("kata-list_time_settings", "", time::list_settings),
    row("cputime", "", time::cputime),
    row("gomill-cpu_time", "", time::cputime),
    row("lz-analyze", ANALYZE, |s, words| analysis::analyze(s, LeelaZero, words)),
    row("kata-analyze", ANALYZE, |s, words| analysis::analyze(s, KataGo, words)),
    row("lz-genmove_analyze", ANALYZE, |s, words| analysis::genmove(s, LeelaZero, Play, words)),
    row("kata-genmove_analyze", ANALYZE, |s, words| analysis::genmove(s, KataGo, Play, words)),
    row("kata-search_analyze", ANALYZE, |s, words| analysis::genmove(s, KataGo, Search, words)),
    row("kata-search_analyze_cancellable", ANALYZE, |s, words| {
        analysis::genmove(s, KataGo, Cancellable, words)
    }),
    row("kata-raw-nn", "[COLOUR] 0..7|all [OPTIMISM]", net::raw_outputs),
    row("kata-raw-human-nn", "[COLOUR] 0..7|all [OPTIMISM]", net::human_outputs),
    row("kata-get-models", "", |session, _| Ok(session.engine.settings.models().to_string())),
    row("stop", "", admin::stop),
    row("kgs-game_over", "", admin::stop),
    row("clear_cache", "", admin::clear_cache),
    row("set_random_seed", "SEED", admin::set_random_seed),
    row("level", "1..10", admin::level),
    row("kata-get-param", "NAME", admin::get_parameter),
    row("kata-set-param", "NAME VALUE", admin::set_parameter),
    row("kata-list-params", "", admin::list_parameters),
    row("kata-get-params", "", admin::get_parameters),
    row("kata-set-params", "JSON", admin::set_parameters),
    row("gomill-describe_engine", "", admin::describe_engine),
    row("gomill-explain_last_move", "", analysis::explain_last_move),
    row("gogui-analyze_commands", "", gogui::analyze_commands),
    row("gogui-interrupt", "", gogui::interrupt),
    row("gogui-setup", "[COLOUR VERTEX]...", set_up::gogui_setup),
    row("gogui-setup_player", "COLOUR", set_up::setup_player),
    row("gogui-play_sequence", "[COLOUR VERTEX]...", moves::play_sequence),
    row("gogui-rules_game_id", "", gogui::game_id),
    row("gogui-rules_board_size", "", gogui::board_size),
    row("gogui-rules_board", "", gogui::board),
    row("gogui-rules_board_gfx", "", gogui::board_gfx),
    row("gogui-rules_side_to_move", "", gogui::side_to_move),
    row("gogui-rules_legal_moves", "", gogui::legal_moves),
    row("gogui-rules_captured_count", "", gogui::captured_count),
    row("gogui-rules_final_result", "", gogui::final_result),
    row("yose-show", "moves|ownership|line|policy", gogui::show),
    row("yose-param", "[NAME VALUE]", admin::parameters),
    row("yose-variant", "NAME [OPTION=VALUE]...", set_up::variant),
    row("yose-coupons", "LIST", endgame::coupons),
    row(
        "yose-endgame",
        "[values|counts|line|walls|report] [region|alive|dead=POINTS]...",
        endgame::endgame,
    ),
    row("yose-life", "[status|line|report] [VERTEX]", life::life),
    row("yose-position", "COLOUR ROW/ROW/...", set_up::position),
    row("yose-try", "COLOUR ACTION", moves::attempt),
    row("yose-seat", "COLOUR", secrets::seat),
    row("yose-observe", "COLOUR OBSERVATION", secrets::observe),
    row("yose-actions", "", state::actions),
    row("yose-state", "[COLOUR]", state::state),
    row("yose-pgn", "chinese|wxf|iccs [FILE]", state::pgn),
    row("yose-perft", "DEPTH", state::perft),
    row("yose-policy", "", analysis::policy),
];
