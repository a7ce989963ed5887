//! The command line of the engine, and the catalogue.

use serde_json::Value;

use crate::client::{Client, yose};

#[test]
fn flags_set_the_game_the_name_and_the_manners() {
    let flags =
        "gtp --name KataGo --gtp-version 1.16 --no-resign --capture-dead --set size=9 --rules aga";
    let mut client = Client::new(&flags.split(' ').collect::<Vec<_>>());
    assert_eq!([client.run("name"), client.run("version")], ["KataGo", "1.16"]);
    assert_eq!(client.run("kata-get-param allowResignation"), "false");
    assert_eq!(client.run("kata-get-param captureDead"), "true");
    assert_eq!(client.state()["size"][0], 9);
    std::fs::write(client.folder.path().join("a.sgf"), "(;RU[Japanese])").unwrap();
    assert!(client.run("loadsgf a.sgf;kata-get-rules").contains("N-1"));
}

#[test]
fn katagos_flags_and_config_are_taken() {
    let folder = tempfile::tempdir().unwrap();
    let (config, model) = (folder.path().join("gtp.cfg"), folder.path().join("none.bin.gz"));
    let text = "\u{feff}# maxTime = 9\r\nmaxVisits = 7 # few\r\nrules = japanese\r\nlogDir = x\r\n";
    std::fs::write(&config, text).unwrap();
    std::fs::write(&model, "").unwrap();
    let [config, model] = [&config, &model].map(|path| path.to_str().unwrap());
    let more = "ponderingEnabled=true,maxTime=3,lagBuffer=soon,lagBuffer=";
    let mut client =
        Client::new(&["gtp", "-model", model, "-config", config, "-override-config", more]);
    let values = ["maxVisits", "maxTime", "ponderingEnabled"];
    assert_eq!(
        values.map(|name| client.run(&format!("kata-get-param {name}"))),
        ["7", "3", "true"]
    );
    assert!(client.run("kata-get-rules").contains("TERRITORY"));
}

#[test]
fn a_config_may_include_another_and_spell_its_rules_out() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    write("my rules.cfg", "koRule = SIMPLE\nSCORINGRULE = TERRITORY\nmaxVisits = 7\n");
    let text = "@include 'my rules.cfg'\nmaxPlayouts = 90\nresignThreshold = -0.5\n";
    let config = write("gtp.cfg", text);
    let mut client = Client::new(&["gtp", "-config", &config, "-override-version", "0.17"]);
    let values = ["maxVisits", "resignBelow", "version"];
    assert_eq!(
        values.map(|name| client.run(&format!("kata-get-param {name}"))),
        ["7", "0.25", "0.17"]
    );
    let rules = client.run("kata-get-rules");
    assert!(["SIMPLE", "TERRITORY", "SEKI"].iter().all(|word| rules.contains(word)), "{rules}");
    for (text, cause) in [
        ("@include bad.cfg", "line 1: includes go deeper"),
        ("\nmaxVisits: 5", "line 2: expected KEY = VALUE"),
        ("rules = klingon", "line 1: rules: unknown rules"),
    ] {
        let output = yose(&["gtp", "-config", &write("bad.cfg", text)]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(cause), "{text}: {said}");
    }
}

#[test]
fn the_log_holds_the_seed_and_both_sides_of_the_traffic() {
    let mut client = Client::new(&["--log", "traffic.log", "--seed", "42"]);
    client.ask("7 play b Z99");
    let log = std::fs::read_to_string(client.folder.path().join("traffic.log")).unwrap();
    assert!(log.contains("seed 42") && log.contains("< 7 play b Z99\n"), "{log}");
    assert!(log.contains("> ?7 invalid vertex"), "{log}");
}

#[test]
fn bad_flags_end_with_a_cause_and_a_status() {
    for (flags, status, cause) in [
        ("--variant nonesuch", 2, "unknown variant"),
        ("--set size=99", 2, "option size"),
        ("--rules klingon", 2, "unknown rules"),
        ("--resign 7", 2, "from 0 to 1"),
        ("--memory 1", 2, "at least 16"),
        ("--ponder games", 2, "GTP options"),
        ("--log no/such/folder/log", 1, "no/such/folder/log"),
        ("analysis -config no-such.cfg", 1, "no-such.cfg"),
        ("gtp -override-config maxVisits=many", 1, "maxVisits"),
    ] {
        let output = yose(&flags.split(' ').collect::<Vec<_>>()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && said.contains(cause), "{flags}: {said}");
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn every_game_of_the_catalogue_starts() {
    let games = yose(&["games", "--json"]).output().unwrap().stdout;
    let games: Vec<Value> = serde_json::from_slice(&games).unwrap();
    assert_eq!(games[0]["options"][0]["name"], "size");
    let mut client = Client::new(&[]);
    for game in games {
        client.run(&format!("yose-variant {}", game["name"].as_str().unwrap()));
        assert_eq!(client.state()["variant"], game["name"]);
    }
}

#[test]
fn every_listed_parameter_can_be_read_and_several_are_set_all_or_none() {
    let mut client = Client::new(&[]);
    let all = client.run("kata-get-params");
    let values: Value = all.parse().unwrap();
    for name in client.run("kata-list-params").split(' ') {
        assert!(
            !client.run(&format!("kata-get-param {name}")).is_empty() && !values[name].is_null()
        );
    }
    for bad in [r#""maxVisits": "many""#, r#""humanSLProfile": "rank_5k""#] {
        assert!(
            client.ask(&format!(r#"kata-set-params {{"maxTime": 3, {bad}}}"#)).starts_with('?')
        );
    }
    assert_eq!(client.run(&format!("kata-set-params {all};kata-get-params")), all);
}
