//! Model files, sound and unsound.

use crate::twin::Shape;
use crate::{evaluator, file, middle_game};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;
use yose::internals::net::{BadNet, Kernels, Net, NetOutput, NetPosition, Symmetry};
use yose::internals::random::Random;

fn text() -> String {
    String::from_utf8(file(Shape { binary: false, version: 15, ..Shape::SMALL })).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    zipped.write_all(bytes).unwrap();
    zipped.finish().unwrap()
}

fn judgement(file: &[u8]) -> NetOutput {
    let scene = NetPosition::of(&middle_game("5"));
    evaluator(file, Kernels::fastest()).judge(&scene, &scene.choices(), Symmetry::PLAIN)
}

fn refusal(file: &[u8]) -> BadNet {
    Net::read(file, Kernels::fastest()).unwrap_err()
}

#[test]
fn every_encoding_holds_the_same_net() {
    let binary = file(Shape { version: 15, ..Shape::SMALL });
    let windows = format!("\u{feff}{}\r\n", text().replace('\n', "\r\n"));
    for other in [gzip(&binary), gzip(text().as_bytes()), text().into(), windows.into()] {
        assert_eq!(judgement(&other), judgement(&binary));
    }
}

#[test]
fn a_file_cut_off_anywhere_says_so() {
    let binary = file(Shape { version: 15, ..Shape::SMALL });
    for whole in [gzip(&binary), binary] {
        let ends = (10..400).chain((400..whole.len() - 9).step_by(41));
        for end in ends.chain(whole.len() - 9..whole.len() - 1) {
            let refusal = refusal(&whole[..end]);
            assert!(matches!(refusal, BadNet::CutOff { .. }), "at {end}: {refusal}");
        }
    }
}

#[test]
fn each_fault_is_named() {
    for (sound, unsound, cause) in [
        ("tiny\n15", "tiny\n5", "version 5, and Yose reads versions 8 to 17"),
        ("tiny\n15", "tiny\n18", "version 18"),
        ("tiny\n15", "1\n0.25", "Leela Zero"),
        ("tiny\n15", "<!DOCTYPE html>", "not a KataGo model file"),
        ("tiny\n15", "PK\u{3}\u{4} x", "zip archive"),
        ("150\n0", "150\n1", "facts about the game"),
        ("150\n0\n0\n0", "150\n0\n0\n3", "an option that Yose lacks"),
        ("trunk\n2\n12", "trunk\n2\n2000000000", "2000000000 channels, and Yose takes 4096"),
        ("trunk\n2", "trunk\n99999999999", "too large in layer \"trunk\""),
        ("trunk\n2", "trunk\n-2", "expected a number of blocks, found \"-2\""),
        ("trunk\n2", "trunk\n0", "no blocks"),
        ("3\n3\n12\n12\n1\n1", "3\n3\n12\n12\n2\n2", "dilated 3x3 convolution"),
        ("3\n3\n12\n12", "3\n3\n13\n12", "13 input channels where 12 are due"),
        ("gpool_block", "liquid_block", "unknown kind of block \"liquid_block\""),
        ("ACTIVATION_RELU", "ACTIVATION_GELU", "unknown activation"),
        ("0.001\n1\n1\n", "0.001\n1\n1\nnan ", "corrupt in layer \"norm\": a weight is NaN"),
        ("0.001\n1\n1\n", "0.001\n1\n1\n1,5 ", "expected a weight, found \"1,5\""),
    ] {
        let refusal = refusal(text().replacen(sound, unsound, 1).as_bytes()).to_string();
        assert!(refusal.contains(cause), "{unsound:?}: {refusal}");
    }
    assert!(refusal(b"").to_string().contains("empty"));
    assert!(refusal((text() + "more").as_bytes()).to_string().contains("more data"));
    let endless = std::io::BufReader::new(std::io::repeat(b' '));
    assert!(Net::read(endless, Kernels::fastest()).unwrap_err().to_string().contains("gap"));
}

#[test]
fn a_wrong_checksum_is_noticed() {
    let mut zipped = gzip(&file(Shape::SMALL));
    let checksum = zipped.len() - 8;
    zipped[checksum] ^= 1;
    assert!(matches!(refusal(&zipped), BadNet::Corrupt { .. }));
}

#[test]
fn a_damaged_file_is_refused_or_still_gives_probabilities() {
    let (sound, mut random) = (file(Shape::SMALL), Random::new(5));
    for _ in 0..300 {
        let mut damaged = sound.clone();
        for _ in 0..8 {
            damaged[random.below(sound.len())] = random.bits() as u8;
        }
        if Net::read(&damaged[..], Kernels::fastest()).is_ok() {
            let judgement = judgement(&damaged);
            let total: f32 = judgement.policy.iter().filter(|&&chance| chance > 0.0).sum();
            assert!((total - 1.0).abs() < 1e-4 && (0.0..=1.0).contains(&judgement.win));
        }
    }
}
