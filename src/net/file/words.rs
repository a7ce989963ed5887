//! The words and runs of floats that a model file is made of, and where reading has got to.

use super::{BadNet, MOST_WEIGHTS, Read};
use std::borrow::Cow;
use std::io::{self, BufRead, ErrorKind};

/// The most bytes in a word, or in the space before one.
const LONGEST: usize = 4096;
/// No trained weight comes near this, and squares of larger ones would soon overflow.
const LARGEST_WEIGHT: f32 = 1e12;
/// The weights of dead channels decay until they are subnormal, which x86 multiplies very slowly.
const LEAST_WEIGHT: f32 = 1e-30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Text,
    Floats,
    Halves,
    Unknown,
}

pub struct Words<'a> {
    input: &'a mut dyn BufRead,
    /// All of the input, if that is a slice which stays in memory.
    resident: Option<&'static [u8]>,
    word: Vec<u8>,
    /// The name of the layer being read.
    layer: Option<String>,
    weights: usize,
    in_weights: bool,
}

impl<'a> Words<'a> {
    pub fn new(input: &'a mut dyn BufRead, resident: Option<&'static [u8]>) -> Self {
        Self { input, resident, word: Vec::new(), layer: None, weights: 0, in_weights: false }
    }

    pub fn place(&self) -> String {
        self.layer.as_ref().map_or("its header".to_owned(), |name| format!("layer {name:?}"))
    }

    pub fn corrupt(&self, fault: impl Into<String>) -> BadNet {
        BadNet::Corrupt { place: self.place(), fault: fault.into() }
    }

    pub fn oversized(&self, fault: String) -> BadNet {
        BadNet::Oversized { place: self.place(), fault }
    }

    fn failure(&self, error: io::Error) -> BadNet {
        match error.kind() {
            ErrorKind::UnexpectedEof => BadNet::CutOff { place: self.place() },
            ErrorKind::InvalidInput | ErrorKind::InvalidData => self.corrupt(error.to_string()),
            _ => error.into(),
        }
    }

    /// Moves the bytes that are space, or those that are not, into `word`. Returns the next byte.
    fn take_run(&mut self, space: bool) -> Read<Option<u8>> {
        self.word.clear();
        loop {
            let bytes = match self.input.fill_buf() {
                Ok(bytes) => bytes,
                Err(error) => return Err(self.failure(error)),
            };
            let run = bytes.iter().take(LONGEST + 1);
            let length = run.take_while(|byte| byte.is_ascii_whitespace() == space).count();
            let next = bytes.get(length).copied();
            self.word.extend_from_slice(&bytes[..length]);
            self.input.consume(length);
            if self.word.len() > LONGEST {
                return Err(self.corrupt(format!("a word or a gap is over {LONGEST} bytes long")));
            }
            if next.is_some() || length == 0 {
                return Ok(next);
            }
        }
    }

    /// Skips to the next word, and returns its first byte.
    fn peek(&mut self) -> Read<u8> {
        self.take_run(true)?.ok_or_else(|| BadNet::CutOff { place: self.place() })
    }

    pub fn word(&mut self) -> Read<&str> {
        self.peek()?;
        // A model ends with weights, so any other word that ends the file is only part of one.
        if self.take_run(false)?.is_none() && !self.in_weights {
            return Err(BadNet::CutOff { place: self.place() });
        }
        self.word.truncate(120);
        str::from_utf8(&self.word).map_err(|_| self.corrupt("expected a word, found binary data"))
    }

    /// The name and the version with which every model starts.
    pub fn title(&mut self) -> Read<(String, usize)> {
        let foreign = match self.take_run(true)? {
            None => Some("it is empty"),
            Some(_) if self.input.fill_buf()?.starts_with(b"PK\x03\x04") => {
                Some("it is a zip archive; use the .bin.gz file")
            }
            Some(_) => None,
        };
        if let Some(cause) = foreign {
            return Err(BadNet::Foreign(cause));
        }
        let mut name = String::new();
        let version =
            self.word().map(|word| word.trim_start_matches('\u{feff}').clone_into(&mut name));
        match version.and_then(|()| self.integer("a version")) {
            Ok(version) => Ok((name, version)),
            Err(_) if name.parse::<u8>().is_ok() => {
                Err(BadNet::Foreign("it starts with a number, as Leela Zero's weights do"))
            }
            // An error of the input itself comes again, and a plain end does not.
            Err(error) if self.input.fill_buf().is_err() => Err(error),
            Err(_) => Err(BadNet::Foreign("it does not start with a name and a version")),
        }
    }

    /// Reads the name of the next layer.
    pub fn name(&mut self) -> Read<()> {
        self.layer = Some(self.word()?.to_owned());
        Ok(())
    }

    fn parse<T: std::str::FromStr>(&mut self, what: &str) -> Read<T> {
        let word = self.word()?;
        let fault = match word.parse() {
            Ok(value) => return Ok(value),
            Err(_) => format!("expected {what}, found {word:?}"),
        };
        // Half a number at the very end is the mark of a cut, not of damage.
        let at_end = self.input.fill_buf().is_ok_and(<[u8]>::is_empty);
        Err(if at_end { BadNet::CutOff { place: self.place() } } else { self.corrupt(fault) })
    }

    pub fn integer(&mut self, what: &str) -> Read<usize> {
        self.parse(what)
    }

    /// A count of `what`, from 1 to `most`.
    pub fn size(&mut self, what: &str, most: usize) -> Read<usize> {
        match self.integer(&format!("a number of {what}"))? {
            0 => Err(self.corrupt(format!("it has no {what}"))),
            size if size > most => {
                Err(self.oversized(format!("{size} {what}, and Yose takes {most}")))
            }
            size => Ok(size),
        }
    }

    /// A count of `what` that earlier layers have settled.
    pub fn expect(&mut self, what: &str, expected: usize) -> Read<usize> {
        match self.integer(&format!("a number of {what}"))? {
            found if found == expected => Ok(found),
            found => Err(self.corrupt(format!("it has {found} {what} where {expected} are due"))),
        }
    }

    pub fn flag(&mut self, what: &str) -> Read<bool> {
        match self.integer(&format!("0 or 1 for {what}"))? {
            found @ (0 | 1) => Ok(found == 1),
            found => Err(BadNet::Unsupported(format!("{} has {found} for {what}", self.place()))),
        }
    }

    /// Skips fields that the format keeps for later use.
    pub fn reserved(&mut self, count: usize) -> Read<()> {
        for _ in 0..count {
            if self.integer("0")? != 0 {
                let place = self.place();
                return Err(BadNet::Unsupported(format!("{place} uses an option that Yose lacks")));
            }
        }
        Ok(())
    }

    pub fn positive(&mut self, what: &str) -> Read<f32> {
        match self.parse(what)? {
            value if value > 0.0 && value <= LARGEST_WEIGHT => Ok(value),
            value => Err(self.corrupt(format!("{what} is {value}"))),
        }
    }

    /// Counts the weights that come next, and reads how they are written.
    pub fn start_weights(&mut self, count: usize) -> Read<Notation> {
        self.weights += count;
        if self.weights > MOST_WEIGHTS {
            return Err(self.oversized(format!("Yose takes {MOST_WEIGHTS} weights in all")));
        }
        if self.peek()? != b'@' {
            return Ok(Notation::Text);
        }
        let mut mark = [0; 5];
        self.input.read_exact(&mut mark).map_err(|error| self.failure(error))?;
        Ok(match &mark {
            b"@BIN@" => Notation::Floats,
            b"@F16@" => Notation::Halves,
            _ => Notation::Unknown,
        })
    }

    /// So many of the weights that have been started, as they are.
    pub fn halves(&mut self, count: usize) -> Read<Cow<'static, [u8]>> {
        if let Some(file) = self.resident {
            let rest = &file[file.len() - self.input.fill_buf()?.len()..];
            let halves = rest.get(..2 * count).ok_or(BadNet::CutOff { place: self.place() })?;
            self.input.consume(2 * count);
            return Ok(Cow::Borrowed(halves));
        }
        let mut bytes = vec![0; 2 * count];
        self.input.read_exact(&mut bytes).map_err(|error| self.failure(error))?;
        match bytes.as_chunks().0.iter().all(|&pair| half::f16::from_le_bytes(pair).is_finite()) {
            true => Ok(Cow::Owned(bytes)),
            false => Err(self.corrupt("a weight is no number")),
        }
    }

    pub fn floats(&mut self, count: usize) -> Read<Vec<f32>> {
        let notation = self.start_weights(count)?;
        self.floats_in(notation, count)
    }

    /// The weights that have been started. Memory grows with what is really there, not with what
    /// `count` promises.
    pub fn floats_in(&mut self, notation: Notation, count: usize) -> Read<Vec<f32>> {
        let mut values: Vec<f32> = Vec::new();
        if notation != Notation::Text {
            if notation != Notation::Floats {
                return Err(self.corrupt("expected @BIN@ before its weights"));
            }
            while values.len() < count {
                let done = values.len();
                values.resize(count.min(done + (1 << 20)), 0.0);
                let bytes = bytemuck::cast_slice_mut(&mut values[done..]);
                self.input.read_exact(bytes).map_err(|error| self.failure(error))?;
            }
            values.iter_mut().for_each(|value| *value = f32::from_le_bytes(value.to_ne_bytes()));
        } else {
            self.in_weights = true;
            for _ in 0..count {
                values.push(self.parse("a weight")?);
            }
            self.in_weights = false;
        }
        match values.iter().find(|value| !(-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(*value)) {
            Some(value) => Err(self.corrupt(format!("a weight is {value:e}"))),
            None => {
                values.iter_mut().filter(|it| it.abs() < LEAST_WEIGHT).for_each(|it| *it = 0.0);
                Ok(values)
            }
        }
    }

    /// Reads to the end, where gzip keeps its checksum, and returns the number of weights.
    pub fn finish(&mut self) -> Read<usize> {
        match self.take_run(true) {
            Ok(None) => Ok(self.weights),
            Ok(Some(_)) => Err(self.corrupt("more data follows the last layer")),
            Err(BadNet::Corrupt { fault, .. }) => {
                Err(BadNet::Corrupt { place: "its compression".to_owned(), fault })
            }
            Err(other) => Err(other),
        }
    }
}
