//! Turning bytes into text, whatever the encoding.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

/// How much text the statistical detector is shown. It is slow, and sure long before this.
const SAMPLE_BYTES: usize = 1 << 16;

/// Text in any common encoding, without a byte-order mark and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = evident_encoding(bytes).unwrap_or_else(|| likely_encoding(bytes));
    decode_as(bytes, encoding)
}

/// Like [`decode`], in a known encoding. Malformed sequences become U+FFFD.
pub fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> String {
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    let text = if text.contains('\r') {
        Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        text
    };
    // A file that went through two editors can have two marks; DOS ends a file with Ctrl-Z.
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned()
}

/// The encoding, where the bytes leave no real doubt.
pub fn evident_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes).filter(|&(found, _)| found != UTF_8) {
        return Some(encoding);
    }
    // UTF-16 without a mark: every other byte of ASCII text is zero.
    let head = &bytes[..bytes.len().min(256)];
    let zeros = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    for (encoding, high, low) in [(UTF_16LE, zeros(1), zeros(0)), (UTF_16BE, zeros(0), zeros(1))] {
        if high * 4 > head.len() && low * 4 < high {
            return Some(encoding);
        }
    }
    let text = str::from_utf8(bytes).ok()?;
    Some(if text.is_ascii() && text.contains("\u{1b}$B") { ISO_2022_JP } else { UTF_8 })
}

/// The best guess for bytes that have no [`evident_encoding`].
pub fn likely_encoding(bytes: &[u8]) -> &'static Encoding {
    // Servers cut names at a byte count, which leaves UTF-8 with the odd broken character.
    if bytes.starts_with("\u{feff}".as_bytes()) || fits(bytes, UTF_8) {
        return UTF_8;
    }
    let start = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(16);
    let end = bytes.len().min(start + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

/// Whether nearly all that is not ASCII is well formed in this encoding.
pub fn fits(bytes: &[u8], encoding: &'static Encoding) -> bool {
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    let foreign = text.chars().filter(|letter| !letter.is_ascii()).count();
    text.matches(char::REPLACEMENT_CHARACTER).count() * 5 <= foreign
}

/// A piece of a user's input made fit for a one-line message: short, with no control characters.
pub fn excerpt(input: &str) -> String {
    const LETTERS: usize = 40;
    let tidy = |letter: char| if letter.is_control() { ' ' } else { letter };
    let mut short: String = input.chars().take(LETTERS).map(tidy).collect();
    if input.chars().nth(LETTERS).is_some() {
        short.push_str("...");
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_ends_leave_no_trace() {
        let text = "été\r\nX O\r. .\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        ] {
            assert_eq!(decode(&bytes), "été\nX O\n. .\n", "{bytes:?}");
        }
    }

    #[test]
    fn an_excerpt_is_one_short_line() {
        assert_eq!(excerpt("a\nb"), "a b");
        assert_eq!(excerpt(&"碁".repeat(99)), "碁".repeat(40) + "...");
    }
}
