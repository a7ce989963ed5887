//! The nets that `yose net get` fetches from their makers.

/// A published file, with all that it takes to fetch and check it.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub name: &'static str,
    pub about: &'static str,
    /// The address of the folder that holds `file`.
    pub folder: &'static str,
    pub file: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
    pub licence: &'static str,
    /// Its [cost](crate::net::Net::cost), by which its speed is guessed before it is here.
    pub cost: f32,
}

const TEST_MODELS: &str =
    "https://raw.githubusercontent.com/lightvector/KataGo/v1.16.4/cpp/tests/models";
const PUBLIC_DOMAIN: &str = "CC0 1.0 (public domain)";
const KATAGO_LICENCE: &str =
    "the KataGo Neural Network License, like MIT's: https://katagotraining.org/network_license/";

/// All are KataGo's, by David Wu and those who trained them. The first is the recommended one.
pub const OFFERS: [Offer; 4] = [
    Offer {
        name: "b10c384",
        about: "superhuman; recommended",
        folder: "https://github.com/lightvector/KataGo/releases/download/v1.17.1",
        file: "b10c384h6nbttflrs.bin.gz",
        bytes: 38_245_488,
        sha256: "0ba27eced5180b3e3d0b898b280c541112989765e789d1eb6cd0d31b2b2c1229",
        licence: KATAGO_LICENCE,
        cost: 9.5,
    },
    Offer {
        name: "b18c384nbt",
        about: "superhuman; needs more memory",
        folder: "https://media.katagotraining.org/uploaded/networks/models/kata1",
        file: "kata1-b18c384nbt-s9996604416-d4316597426.bin.gz",
        bytes: 97_898_094,
        sha256: "9d7a6afed8ff5b74894727e156f04f0cd36060a24824892008fbb6e0cba51f1d",
        licence: KATAGO_LICENCE,
        cost: 9.5,
    },
    Offer {
        name: "b10c128",
        about: "small",
        folder: TEST_MODELS,
        file: "g170e-b10c128-s1141046784-d204142634.bin.gz",
        bytes: 11_138_361,
        sha256: "1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04",
        licence: PUBLIC_DOMAIN,
        cost: 1.0,
    },
    Offer {
        name: "b6c96",
        about: "tiny",
        folder: TEST_MODELS,
        file: "g170-b6c96-s175395328-d26788732.bin.gz",
        bytes: 3_827_339,
        sha256: "f5d32604e3675c480c7c8f6aa579a1ea857135628a0afccc8fa56330fbacd38d",
        licence: PUBLIC_DOMAIN,
        cost: 0.4,
    },
];

impl Offer {
    pub const RECOMMENDED: Self = OFFERS[0];

    /// By its short name or that of its file.
    pub fn named(name: &str) -> Option<Self> {
        OFFERS.into_iter().find(|offer| offer.name == name || offer.file == name)
    }

    /// Where it is fetched from: its makers, or a folder that holds it under the same name.
    pub fn address(&self, mirror: Option<&str>) -> String {
        format!("{}/{}", mirror.unwrap_or(self.folder).trim_end_matches('/'), self.file)
    }
}
