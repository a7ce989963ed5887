//! Gzip and zip files, unpacked in memory within limits.

use std::borrow::Cow;
use std::io::{self, Cursor};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::read::read_limited;
use crate::text;

const MOST_MEMBERS: usize = 100_000;
const MOST_UNPACKED: u64 = 256 << 20;

/// The contents of a gzip file. Other bytes are their own contents.
pub fn gunzip(bytes: &[u8]) -> io::Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(Cow::Borrowed(bytes));
    }
    read_limited(MultiGzDecoder::new(bytes)).map(Cow::Owned).map_err(unpacking)
}

fn unpacking(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot be unpacked: {cause}"))
}

pub struct Zip<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unpacked.
    allowance: u64,
}

impl<'a> Zip<'a> {
    /// None if the bytes do not start as a zip file does.
    pub fn open(bytes: &'a [u8]) -> io::Result<Option<Self>> {
        if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
            return Ok(None);
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(unpacking)?;
        if archive.len() > MOST_MEMBERS {
            return Err(unpacking(format!("it holds more than the limit of {MOST_MEMBERS} files")));
        }
        let zip = Self { archive, allowance: MOST_UNPACKED };
        match zip.archive.decompressed_size() {
            Some(claimed) if claimed > MOST_UNPACKED.into() => Err(too_large()),
            _ => Ok(Some(zip)),
        }
    }

    /// Each file's name, with `/` between its folders, and its index; in the order of the names.
    pub fn names(&mut self) -> io::Result<Vec<(String, usize)>> {
        let mut raw = Vec::new();
        for index in 0..self.archive.len() {
            raw.push(self.archive.by_index_raw(index).map_err(unpacking)?.name_raw().to_vec());
        }
        // Windows writes names in its own code page, which all of them together tell best.
        let encoding = text::encoding_of(&raw.join(&b'\n'));
        let names = raw.iter().map(|name| encoding.decode(name).0.replace('\\', "/")).zip(0..);
        let mut names: Vec<_> = names.filter(|(name, _)| !name.ends_with('/')).collect();
        names.sort();
        Ok(names)
    }

    /// The contents of a file, which may itself be gzipped.
    pub fn read(&mut self, index: usize) -> io::Result<Vec<u8>> {
        // The sizes that an archive claims may be false, so a failure is charged in full.
        if self.allowance == 0 {
            return Err(too_large());
        }
        let member = self.archive.by_index(index).map_err(unpacking)?;
        let packed = read_limited(member).map_err(unpacking);
        let contents = packed.and_then(|packed| Ok(gunzip(&packed)?.into_owned()));
        let cost = contents.as_ref().map_or(super::read::MAX_BYTES, Vec::len);
        self.allowance = self.allowance.saturating_sub(cost as u64);
        contents
    }
}

fn too_large() -> io::Error {
    unpacking(format!("the files come to more than the limit of {} MiB", MOST_UNPACKED >> 20))
}
