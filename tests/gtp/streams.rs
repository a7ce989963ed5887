//! Analysis streams, interruptions, pondering and clients that leave.

use std::io::{BufRead, BufReader, Write};

use crate::client::{Client, ENDLESS, QUICK, assert_ends_quietly, yose};

fn field<'a>(info: &'a str, key: &str) -> &'a str {
    info.split(' ').skip_while(|word| *word != key).nth(1).unwrap_or_else(|| panic!("{info}"))
}

/// The first report of an analysis, which a bare line end then stops.
fn first_report(client: &mut Client, command: &str) -> String {
    client.write(format!("{command}\n"));
    assert_eq!(client.line(), "=");
    let report = client.line();
    client.ask("");
    report
}

#[test]
fn any_command_ends_a_stream_and_is_answered_after_it() {
    let mut client = Client::after("boardsize 7");
    client.write("4 lz-analyze 1\n");
    assert_eq!(client.line(), "=4");
    let report = client.line();
    assert!(field(&report, "winrate").parse::<u32>().unwrap() <= 10_000);
    assert!(client.ask("5 name").lines().all(|line| line.starts_with("info move ")));
    assert_eq!(client.reply(), "=5 Yose");
    client.write("lz-analyze 1\nkata-analyze\nname\n");
    assert_eq!([client.reply(), client.reply(), client.reply()], ["=", "=", "= Yose"]);
}

#[test]
fn figures_are_for_the_colour_asked_about() {
    let mut client = Client::after("komi 0.5;yose-position B .X.X./XXXXX/.X.XX/XXXXX/.....");
    let black = first_report(&mut client, "kata-analyze b 10 ownership true");
    let white = first_report(&mut client, "kata-analyze w 10 ownership true rootInfo true");
    assert!(field(&black, "winrate").parse::<f32>().unwrap() > 0.9, "{black}");
    assert!(field(&white, "scoreLead").parse::<f32>().unwrap() < -5.0, "{white}");
    assert!(field(&black, "ownership").parse::<f32>().unwrap() > 0.5, "{black}");
    assert!(field(&white, "ownership").parse::<f32>().unwrap() < -0.5, "{white}");
    assert_eq!(white.split_once(" ownership ").unwrap().1.split(' ').count(), 25);
    assert!(white.contains(" rootInfo visits ") && !black.contains("rootInfo"));
    assert_eq!(client.state()["to_move"], "B");
    client.run("kata-set-param reportAnalysisWinratesAs BLACK");
    let turned = first_report(&mut client, "kata-analyze w 10 ownership true");
    let figures = ["winrate", "scoreLead", "ownership"];
    assert!(
        figures.iter().all(|key| field(&turned, key).parse::<f32>().unwrap() > 0.5),
        "{turned}"
    );
}

#[test]
fn options_confine_the_candidates() {
    let mut client = Client::after("boardsize 7");
    let mut moves = |options: &str| {
        let report = first_report(&mut client, &format!("kata-analyze 2 {options}"));
        let mut moves: Vec<_> = report.split("info ").skip(1).map(|i| field(i, "move")).collect();
        moves.sort_unstable();
        moves.join(" ")
    };
    assert_eq!(moves("allow b A1,G7 1 minmoves 9"), "A1 G7");
    assert!(!moves("avoid b D4 1 avoid b C3,pass 2 minmoves 60").contains("D4"));
    assert_eq!(moves("minmoves 3 maxmoves 3").split(' ').count(), 3);
}

#[test]
fn waiting_input_does_not_cut_a_move_short() {
    let mut client = Client::new(&QUICK);
    client.write("boardsize 7\nkata-genmove_analyze b rootInfo true\nquit\n");
    let said = client.finish();
    let visits: u32 = field(said[3].split_once("rootInfo").unwrap().1, "visits").parse().unwrap();
    assert!(visits >= 39, "{said:?}");
    assert_eq!(said[4], format!("play {}", field(&said[3], "move")));
}

#[test]
fn an_interrupt_makes_a_search_answer() {
    let mut client = Client::new(&ENDLESS);
    let vertex = client.run("boardsize 9;genmove b\n# interrupt");
    assert_eq!(client.run("list_stones b"), vertex);
}

#[test]
fn the_end_of_input_ends_any_search() {
    let clients = ["genmove b", "kata-analyze 5", "lz-genmove_analyze b 5"].map(|command| {
        let mut client = Client::new(&ENDLESS);
        client.write(format!("{command}\n"));
        client.close_input();
        client
    });
    for client in clients {
        let said = client.finish();
        assert!(said[0].starts_with('=') && said.last().unwrap().is_empty(), "{said:?}");
    }
}

#[test]
fn a_closed_output_ends_any_stream() {
    let query =
        r#"{"id":"a","moves":[],"boardXSize":9,"boardYSize":9,"reportDuringSearchEvery":0.01}"#;
    for (front, line) in
        [("gtp", "kata-analyze 1"), ("gtp", "lz-genmove_analyze b 1"), ("analysis", query)]
    {
        let mut child = yose(&ENDLESS).arg(front).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(2).count(), 2);
        assert_ends_quietly(&mut child);
    }
}

#[test]
fn pondering_works_between_commands_and_yields_to_them() {
    let mut client = Client::new(&[&QUICK[..], &["--ponder"]].concat());
    let mut cpu_time = |commands: &str| client.run(commands).parse::<f64>().unwrap();
    let start = cpu_time("boardsize 9;genmove b;cputime");
    let has_pondered = (0..100).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        cpu_time("time_left w 10 0;cputime") > start + 0.1
    });
    assert!(has_pondered);
    client.run("play w A1;genmove b");
    assert_eq!(client.finish(), [""; 0]);
}

#[test]
fn a_proved_position_goes_on_gaining_visits() {
    // Black's pass wins at once; White has only a pass, which loses.
    let set_up = "kata-set-rules tromp-taylor;komi 0.5;yose-position B .X.X./XXXXX/.X.X.";
    for (passer, mover, winrate) in [("w", "b", "1.0000"), ("b", "w", "0.0000")] {
        let mut client = Client::after(&format!("{set_up};play {passer} pass"));
        client.write(format!("kata-analyze {mover} 1\n"));
        assert_eq!(client.line(), "=");
        let mut reports = std::iter::repeat_with(|| client.line()).take(3000);
        let report = reports.find(|report| field(report, "visits").parse::<u32>().unwrap() > 200);
        assert_eq!(field(&report.unwrap(), "winrate"), winrate);
    }
}

#[test]
fn a_solver_that_has_finished_goes_on_gaining_visits() {
    let mut client = Client::after("yose-variant capture size=3;yose-position B .X./XO./.X.");
    client.write("lz-analyze 1\n");
    assert_eq!(client.line(), "=");
    let mut reports = std::iter::repeat_with(|| client.line()).take(3000);
    let report = reports.find(|report| field(report, "visits").parse::<u32>().unwrap() > 200);
    assert_eq!(field(&report.unwrap(), "move"), "C2");
}

#[test]
fn a_search_chooses_what_genmove_would_and_plays_nothing() {
    let mut client = Client::after("boardsize 7;play b D4");
    let before = client.state();
    let choice = client.run("set_random_seed 3;kata-search w");
    let streamed = client.run("set_random_seed 3;kata-search_analyze w");
    assert!(streamed.starts_with("info move") && streamed.ends_with(&format!("play {choice}")));
    assert_eq!(client.state(), before);
    assert_eq!(client.run("set_random_seed 3;genmove w"), choice);
}

#[test]
fn any_input_cancels_a_cancellable_search() {
    let mut client = Client::new(&ENDLESS);
    assert_eq!(client.run("boardsize 9;kata-search_cancellable b\n"), "cancelled");
    assert!(client.run("kata-search_analyze_cancellable b\nname").ends_with("play cancelled"));
    assert_eq!([client.reply(), client.run("list_stones b")], ["= Yose", ""]);
}

#[test]
fn every_switch_adds_its_figures() {
    let mut client = Client::after("boardsize 5;komi 0.5;play b B2;play w D3");
    let switches = "movesOwnership movesOwnershipStdev ownershipStdev pvEdgeVisits noResultValue";
    let asked = switches.replace(' ', " true ");
    let said = client.ask(&format!("kata-search_analyze b maxmoves 1 {asked} true"));
    let numbers = |key| {
        let after = said.split_whitespace().skip_while(|word| *word != key).skip(1);
        after.take_while(|word| word.parse::<f32>().is_ok()).count()
    };
    let counts = Vec::from_iter(switches.split(' ').map(numbers));
    assert!(counts[..3] == [25; 3] && counts[3] > 0 && counts[4] == 1, "{said}");
}
