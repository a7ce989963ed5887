//! Rules as clients, configs and records spell them.

use serde_json::{Value, json};

use crate::client::{Client, QUICK};

/// Black leads by 2.5 once three White stones come off, and both sides have passed.
const GAME: &str = "SZ[9]KM[6.5]AB[ea:ei][cg][cc][ce][bf][bd]AW[fa:fi][bh][bb][ae][hg][hc]";
const JAPANESE: [&str; 5] = [
    "koSIMPLEscoreTERRITORYtaxSEKIsui0",
    "koSIMPLE scoringTERRITORY sui0 fpok0",
    r#"{"ko":"SIMPLE","score":"TERRITORY","suicide":false}"#,
    r#"{"ko":"SIMPLE","scoring":"TERRITORY","tax":"SEKI","suicide":false,"friendlyPassOk":false}"#,
    r#"{"ko":"SIMPLE","scoring":"TERRITORY","suicide":false,"friendlyPassOk":true}"#,
];

fn load(client: &mut Client, rules: &str, moves: &str) {
    let record = format!("(;{GAME}RU[{rules}]{moves})");
    std::fs::write(client.folder.path().join("game.sgf"), record).unwrap();
    client.run("loadsgf game.sgf");
}

fn rules(client: &mut Client) -> Value {
    client.run("kata-get-rules").parse().unwrap()
}

#[test]
fn territory_is_counted_without_dead_stones_whatever_friendly_pass_says() {
    let mut client = Client::new(&[&QUICK[..], &["--net", "none"]].concat());
    for spelling in JAPANESE {
        load(&mut client, spelling, ";B[];W[]");
        assert_eq!(client.run("final_score"), "B+2.5", "{spelling}");
        load(&mut client, "Chinese", ";W[]");
        client.run(&format!("kata-set-rules {spelling}"));
        assert_eq!([client.run("genmove b"), client.run("final_score")], ["pass", "B+2.5"]);
    }
}

#[test]
fn a_config_and_a_query_mean_the_same_by_japanese_rules() {
    let keys =
        "koRule=SIMPLE,scoringRule=TERRITORY,multiStoneSuicideLegal=false,friendlyPassOk=false";
    let mut configured = Client::new(&["gtp", "-override-config", keys]);
    assert_eq!(rules(&mut configured), rules(&mut Client::after("kata-set-rules japanese")));

    let mut client = Client::new(&[&["analysis"], &QUICK[..]].concat());
    let mut analyse = |rules: Value| {
        let query = json!({"id": "q", "rules": rules, "boardXSize": 5, "boardYSize": 5,
            "moves": [["B", "C3"], ["W", "A1"], ["B", "pass"]], "maxVisits": 8});
        client.write(format!("{}\n{query}\n", json!({"id": "c", "action": "clear_cache"})));
        client.line();
        client.line()
    };
    let named = analyse("Japanese".into());
    assert!(named.contains("moveInfos"), "{named}");
    for spelling in JAPANESE {
        assert_eq!(analyse(spelling.into()), named);
        assert_eq!(analyse(spelling.parse().unwrap_or(spelling.into())), named);
    }
}

#[test]
fn under_tromp_taylor_every_stone_is_alive_after_two_passes() {
    let mut client = Client::new(&[&QUICK[..], &["--net", "none"]].concat());
    load(&mut client, "Tromp-Taylor", ";B[];W[]");
    assert_eq!([client.run("final_score"), client.run("final_status_list dead")], ["W+31.5", ""]);
    assert_eq!(client.run("kata-set-rule friendlyPassOk true;final_score"), "B+2.5");
}

#[test]
fn every_spelling_means_the_same_in_a_command_a_record_a_config_and_a_flag() {
    for (spelling, fields) in [
        ("GOE", "POSITIONAL AREA NONE true false 0 true"),
        ("aga_button", "SITUATIONAL AREA NONE false true N-1 true"),
        ("Stone Scoring", "SIMPLE AREA ALL false false 0 true"),
        ("ancient-territory", "SIMPLE TERRITORY ALL false false 0 false"),
        ("koSIMPLEscoreAREAtaxALLsui0", "SIMPLE AREA ALL false false 0 false"),
        ("sui0button1whbN-1komi7", "POSITIONAL AREA NONE false true N-1 false"),
        (r#"{"scoring": "TERRITORY"}"#, "POSITIONAL TERRITORY SEKI true false 0 false"),
    ] {
        let mut told = Client::after(&format!("kata-set-rules {spelling}"));
        let said = rules(&mut told);
        let names = "ko scoring tax suicide hasButton whiteHandicapBonus friendlyPassOk".split(' ');
        let values: Vec<_> = names.map(|name| said[name].to_string().replace('"', "")).collect();
        assert_eq!(values.join(" "), fields);
        assert_eq!(
            told.run("printsgf a.sgf;kgs-rules aga;loadsgf a.sgf;kata-get-rules"),
            said.to_string()
        );
        told.run("kgs-rules aga");
        load(&mut told, spelling, "");
        let config = format!("rules={spelling}");
        let flagged =
            [["--rules", spelling], ["-override-config", &config]].map(|it| Client::new(&it));
        for mut client in flagged.into_iter().chain([told]) {
            assert_eq!(rules(&mut client), said, "{spelling}");
        }
    }
}

#[test]
fn fields_may_be_set_in_any_order() {
    let mut client = Client::after("kata-set-rules chinese;kata-set-rule scoring TERRITORY");
    assert_eq!(rules(&mut client)["friendlyPassOk"], true);
    client.run("kata-set-rule friendlyPassOk false;kata-set-rule scoring AREA");
    assert_eq!(rules(&mut client)["friendlyPassOk"], false);
}
