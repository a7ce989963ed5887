//! An SGF file's text, in the encoding that its `CA` names.
//!
//! The choice decides more than how names look. In Shift-JIS, GBK and Big5 a character's second
//! byte can be `]` or `\`, while in Latin-1 `é]` is two characters.

use encoding_rs::{Encoding, UTF_8};

use crate::text;

/// The text of an SGF file. On UTF-8 its `CA` has no say, either way: an editor that saves a file
/// to or from UTF-8 leaves the property as it was.
pub fn decode(bytes: &[u8]) -> String {
    let found = text::encoding_of(bytes);
    let declared = declared(bytes).filter(|&declared| declared != UTF_8 && found != UTF_8);
    text::decode_as(bytes, declared.unwrap_or(found))
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // The property could not have been found in an encoding that does not extend ASCII.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}
