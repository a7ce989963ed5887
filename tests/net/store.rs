//! `yose net` and the store behind it, against a mirror on loopback.

use crate::file;
use crate::twin::Shape;
use sha2::{Digest, Sha256};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};
use yose::internals::net::store::{Download, Offer, Store};

/// Answers one request with this status, length and body, and then keeps silent if it `lingers`.
fn mirror(status: &'static str, length: usize, body: Vec<u8>, lingers: bool) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/nets/", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut lines = BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
        let request: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        assert!(request[0].starts_with("GET /nets/") && request[0].contains(".bin.gz "));
        write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n").unwrap();
        let _ = stream.write_all(&body);
        lingers.then(|| lines.next());
    });
    address
}

fn fetch(store: &Store, net: &[u8], mirror: &str, stop_at: u64) -> Result<(), String> {
    let sum: String = Sha256::digest(net).iter().map(|byte| format!("{byte:02x}")).collect();
    let offer = Offer { bytes: net.len() as u64, sha256: sum.leak(), ..Offer::RECOMMENDED };
    let progress = &mut |so_far| {
        if so_far < stop_at { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let patience = Duration::from_secs(2);
    let download = Download { offer, mirror: Some(mirror), patience, progress };
    store.fetch(download).map_err(|cause| cause.to_string())
}

#[test]
fn a_download_installs_the_published_file_or_nothing() {
    let (home, net) = (tempfile::tempdir().unwrap(), file(Shape::SMALL));
    let (store, whole) = (Store::in_home(home.path()), net.len());
    let mut altered = net.clone();
    altered[whole / 2] ^= 1;
    for (mirror, cause) in [
        (mirror("404 Not Found", 0, vec![], false), "404"),
        (mirror("200 OK", whole, net[..100].to_vec(), false), "cut off after 100 of"),
        (mirror("200 OK", 100, net[..100].to_vec(), false), "cut off after 100 of"),
        (mirror("200 OK", whole, net[..100].to_vec(), true), "stalled"),
        (mirror("200 OK", whole, altered, false), "SHA-256"),
        (mirror("200 OK", 2 * whole, net.repeat(2), false), "its size is more"),
    ] {
        let refusal = fetch(&store, &net, &mirror, u64::MAX).unwrap_err();
        assert!(refusal.contains(cause) && refusal.contains(&mirror), "{refusal}");
        assert_eq!(fs::read_dir(store.folder()).unwrap().count(), 0, "{cause}");
    }
    let good = || mirror("200 OK", whole, net.clone(), false);
    assert!(fetch(&store, &net, &good(), 1).unwrap_err().contains("stopped"));
    assert_eq!(fs::read_dir(store.folder()).unwrap().count(), 0);
    fetch(&store, &net, &good(), u64::MAX).unwrap();
    assert_eq!(fs::read(store.find("b10c384").unwrap()).unwrap(), net);
}

/// The exit status, and both outputs. Without a subcommand the engine is asked to describe itself.
fn yose(home: &Path, arguments: &str) -> (i32, String) {
    told(home, arguments, "gomill-describe_engine\n")
}

fn told(home: &Path, arguments: &str, input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.args(arguments.split_whitespace()).current_dir(home);
    let programs = Path::new(env!("CARGO_BIN_EXE_yose")).parent().unwrap();
    command.env("YOSE_HOME", home).env("HOME", home).env("PATH", programs);
    let pipe = Stdio::piped;
    let mut child = command.stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn the_net_in_use_is_the_default_but_for_levels_until_it_is_removed() {
    let home = tempfile::tempdir().unwrap();
    let says = |arguments: &str, status, words: &str| {
        let (found, text) = yose(home.path(), arguments);
        assert!(found == status && text.contains(words), "{arguments}: {found} {text}");
    };
    fs::create_dir(home.path().join(".katrain")).unwrap();
    fs::write(home.path().join(".katrain/mine.bin.gz"), file(Shape::SMALL)).unwrap();
    fs::write(home.path().join("mine.txt"), file(Shape { channels: 8, ..Shape::SMALL })).unwrap();
    fs::write(home.path().join("junk.bin"), "junk").unwrap();
    says("net list", 0, "mine.bin.gz");
    says("net add junk.bin", 1, "junk.bin: not a KataGo model file");
    says("net add .katrain/mine.bin.gz", 0, "mine is installed");
    says("net add .katrain/mine.bin.gz", 0, "mine is installed");
    says("net add mine.txt", 1, "another net is named \"mine\"");
    says("net add mine.txt --name ../out", 1, "cannot name a net");
    says("net add mine.txt --name b6c96", 1, "another net is named");
    says("", 0, "net yose-b");
    says("--net mine", 0, "net tiny");
    says("--net b6c96", 1, "`yose net get b6c96` fetches it");
    says("net use other", 1, "no net named \"other\"");
    says("net use mine", 0, "mine is now in use");
    says("", 0, "net tiny");
    says("--level 3", 0, "net yose-b");
    says("--net builtin", 0, "net yose-b");
    says("net", 0, "mine        in use");
    says("net get --mirror .", 1, "b10c384h6nbttflrs.bin.gz");
    says("net get b99", 1, "is not on offer");
    says("", 0, "net tiny");
    fs::write(home.path().join("nets/mine.bin.gz"), "junk").unwrap();
    says("", 0, "the built-in net stands in");
    says("net remove mine", 0, "builtin is in use");
    says("net remove mine", 1, "no net named");
    assert!(home.path().join(".katrain/mine.bin.gz").exists());
}

#[test]
fn a_level_plays_by_the_built_in_net_and_analyses_by_the_users() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("mine.bin"), file(Shape::SMALL)).unwrap();
    let ask = |flags, commands: &str| {
        let flags = format!("--seed 1 --threads 1 --set size=9 {flags}");
        told(home.path(), &flags, commands).1
    };
    let moves = "genmove b\ngenmove w\n".repeat(3);
    assert_eq!(ask("--net mine.bin --level 7", &moves), ask("--net builtin --level 7", &moves));
    let policy = |flags| ask(flags, "yose-policy\n");
    assert_eq!(policy("--net mine.bin --level 7"), policy("--net mine.bin"));
    assert_ne!(policy("--net mine.bin"), policy("--net builtin"));
}

#[test]
fn a_match_names_each_net_and_does_not_pool_the_games_of_two() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("mine.bin"), file(Shape::SMALL)).unwrap();
    let play = |games: usize| {
        let engines = "--engine yose --engine random --size 5 --playouts 1 --threads 1 --out games";
        yose(home.path(), &format!("match {engines} --games {games}"))
    };
    assert_eq!(play(2).0, 0);
    for number in 1..=2 {
        let record = fs::read_to_string(home.path().join(format!("games/game-0000{number}.sgf")));
        let record = record.unwrap();
        assert_eq!(record.matches("'s net: yose-b").count(), 1, "{record}");
    }
    yose(home.path(), "net add mine.bin");
    yose(home.path(), "net use mine");
    let (status, text) = play(4);
    assert!(status == 1 && text.contains("engine 1's net has changed"), "{text}");
}

#[test]
fn a_choice_of_format_1_is_read_and_a_later_one_is_refused_by_name() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::in_home(home.path());
    fs::create_dir(store.folder()).unwrap();
    let (sample, path) =
        (include_str!("../formats/2/in-use.toml"), store.folder().join("in-use.toml"));
    for text in [sample.to_owned(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
        fs::write(&path, text).unwrap();
        assert_eq!(store.in_use().unwrap(), "b10c384");
    }
    fs::write(&path, "format = 2").unwrap();
    assert!(store.in_use().unwrap_err().to_string().contains("its format is 2"));
}
