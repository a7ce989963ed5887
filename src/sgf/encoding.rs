//! Finds an SGF file's encoding, given that `CA` may be absent, late or wrong.
//!
//! The choice decides more than how names look. In Shift-JIS, GBK and Big5 a character's second
//! byte can be `]` or `\`, while in Latin-1 `é]` is two characters; read the wrong way, either hides
//! moves inside a comment. So each plausible encoding is tried, and the soundest syntax wins.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::lex::{Lexer, Token};
use super::parse::next_game;
use crate::text;

/// The text of an SGF file.
pub fn decode(bytes: &[u8]) -> String {
    if let Some(encoding) = text::evident_encoding(bytes) {
        return text::decode_as(bytes, encoding);
    }
    let encoding = |run| text::evident_encoding(run).unwrap_or_else(|| soundest_encoding(run));
    runs(bytes).into_iter().map(|run| text::decode_as(run, encoding(run))).collect()
}

/// The file, cut before each game that shows another encoding than those before it, as files that
/// were joined may. Games that agree stay together, since more text makes for a better guess.
fn runs(bytes: &[u8]) -> Vec<&[u8]> {
    let starts_game = |&at: &usize| {
        let root = bytes[at..].strip_prefix(b"(;").map(<[u8]>::trim_ascii_start);
        let names = [b"GM[", b"FF[", b"CA[", b"SZ[", b"AP["];
        root.is_some_and(|root| names.iter().any(|name| root.starts_with(*name)))
    };
    let (mut runs, mut run_start, mut game_start, mut known) = (Vec::new(), 0, 0, None);
    for end in (0..bytes.len()).filter(starts_game).skip(1).chain([bytes.len()]) {
        let game = &bytes[game_start..end];
        if !game.is_ascii() {
            let signs = (str::from_utf8(game).is_ok(), declared_encoding(game));
            if known.replace(signs).is_some_and(|known| known != signs) {
                runs.push(&bytes[std::mem::replace(&mut run_start, game_start)..game_start]);
            }
        }
        game_start = end;
    }
    runs.push(&bytes[run_start..]);
    runs
}

fn soundest_encoding(bytes: &[u8]) -> &'static Encoding {
    let likely = text::likely_encoding(bytes);
    // Editors write Latin-1, SGF's default, into `CA` whatever the text is.
    let declared = declared_encoding(bytes).filter(|&declared| {
        likely != UTF_8 && (declared != WINDOWS_1252 || likely.is_single_byte())
    });
    let others = [likely, SHIFT_JIS, GBK, BIG5, EUC_KR, EUC_JP, WINDOWS_1252];
    let mut best = ((usize::MAX, true), WINDOWS_1252);
    for encoding in declared.into_iter().chain(others) {
        let faults = (damage(&text::decode_as(bytes, encoding)), !text::fits(bytes, encoding));
        if faults == (0, false) {
            return encoding;
        }
        if faults < best.0 {
            best = (faults, encoding);
        }
    }
    best.1
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?.trim_ascii();
    let encoding = match label.to_ascii_lowercase().as_slice() {
        b"cp932" | b"shiftjis" => SHIFT_JIS,
        b"cp936" => GBK,
        b"cp949" | b"euckr" => EUC_KR,
        b"cp950" => BIG5,
        label => Encoding::for_label(label)?,
    };
    encoding.is_ascii_compatible().then_some(encoding)
}

/// How many signs of misplaced brackets the games in `text` show.
fn damage(mut text: &str) -> usize {
    let mut signs = 0;
    while let Some(body) = next_game(text) {
        let mut lexer = Lexer::new(body);
        let mut depth = 1usize;
        let mut in_junk = false;
        while depth > 0 {
            let Some(token) = lexer.next() else { break };
            match token {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::Value { oddities, .. } => signs += oddities,
                Token::Unclosed => signs += 1,
                // A run counts once, or encodings with fewer characters would look sounder.
                Token::Junk => signs += usize::from(!in_junk),
                Token::Semicolon | Token::Name(_) => {}
            }
            in_junk = token == Token::Junk;
        }
        text = lexer.rest();
    }
    signs
}
