//! Turning bytes into text, whatever the encoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// How much the detector is shown after the leading ASCII. It is slow, and sure long before this.
const SAMPLE_BYTES: usize = 1 << 18;

/// The encoding that chardetng finds.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// Text in any common encoding, without a byte-order mark and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, encoding_of(bytes))
}

/// Like [`decode`], in `encoding` unless a byte-order mark names another.
pub fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> String {
    let text = encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    // A file that went through two editors can have two marks; DOS ends a file with Ctrl-Z.
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned()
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

/// Two lower-case digits for each byte.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A JSON value as text, without the quotes of a string.
pub fn plain(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The text, unless it is longer than `most` bytes, in which case it is never written out in full.
pub fn within(text: std::fmt::Arguments, most: usize) -> Option<String> {
    struct Limited(String, usize);

    impl std::fmt::Write for Limited {
        fn write_str(&mut self, more: &str) -> std::fmt::Result {
            self.0.push_str(more);
            if self.0.len() > self.1 { Err(std::fmt::Error) } else { Ok(()) }
        }
    }

    let mut limited = Limited(String::new(), most);
    std::fmt::write(&mut limited, text).ok().map(|()| limited.0)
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
