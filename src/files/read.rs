//! Reading a file, or standard input for `-`, within a size limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::text;

/// The largest file that is read, in bytes.
pub const MAX_BYTES: usize = 32 << 20;

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if path == Path::new("-") {
        read_limited(io::stdin().lock())
    } else {
        read_limited(File::open(path)?)
    }
}

/// [`read`], then [`text::decode`].
pub fn read_text(path: &Path) -> io::Result<String> {
    read(path).map(|bytes| text::decode(&bytes))
}

pub(super) fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        let cause = format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_source_is_refused() {
        let error = read_limited(io::repeat(b';')).unwrap_err();
        assert_eq!(error.to_string(), "the file is larger than the limit of 32 MiB");
    }
}
