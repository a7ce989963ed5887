//! The user's nets: a folder of model files, and `in-use.toml`, which names the default one.

mod download;
pub mod elsewhere;
mod offers;

pub use download::{BadDownload, Download, USUAL_PATIENCE};
pub use offers::{OFFERS, Offer};

use super::{BadNet, Kernels, Net};
use crate::files::{self, Flush};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub const BUILT_IN: &str = "builtin";
/// What `--net` takes for playouts.
pub const NO_NET: &str = "none";
/// A file's name is that of its net, and then the first of these that fits.
const ENDINGS: [&str; 5] = [".bin.gz", ".txt.gz", ".bin", ".txt", ".gz"];
const CHOICE_FILE: &str = "in-use.toml";
const CHOICE_FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Choice {
    format: u32,
    #[serde(default)]
    net: String,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no folder for this user's data; set YOSE_HOME to one")]
    Homeless,
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: {cause}", path.display())]
    Net { path: PathBuf, cause: BadNet },
    #[error("{}: {fault}; `yose net use NAME` writes it anew", path.display())]
    Choice { path: PathBuf, fault: String },
    #[error("the net {0} is not installed; `yose net get {0}` fetches it")]
    NotFetched(&'static str),
    #[error("no net named {0:.80?} is installed; `yose net list` shows those that are")]
    Unknown(String),
    #[error("another net is named {0:?}; remove that one, or give this one a --name")]
    Taken(String),
    #[error("{0:.80?} cannot name a net: use letters, digits and . _ -, and not builtin or none")]
    BadName(String),
    #[error("cannot fetch {address}: {cause}. Nothing was installed")]
    Download { address: String, cause: BadDownload },
}

fn at(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |cause| StoreError::File { path: path.to_owned(), cause }
}

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The one in `YOSE_HOME`, or else in the platform's folder for data. Nothing is made yet.
    pub fn of_user() -> Result<Self, StoreError> {
        let named = std::env::var_os("YOSE_HOME").filter(|home| !home.is_empty());
        let usual = || etcetera::base_strategy::choose_native_strategy().ok();
        let home = named.map(PathBuf::from).or_else(|| Some(usual()?.data_dir().join("yose")));
        Ok(Self::in_home(&home.ok_or(StoreError::Homeless)?))
    }

    pub fn in_home(home: &Path) -> Self {
        Self { folder: home.join("nets") }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Each net's name and file, by name.
    pub fn installed(&self) -> Result<Vec<(String, PathBuf)>, StoreError> {
        let entries = match fs::read_dir(&self.folder) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(at(&self.folder))?,
        };
        let named = |path: PathBuf| {
            let (name, _) = split_name(path.file_name()?.to_str()?)?;
            (is_good_name(name) && path.is_file()).then(|| name.to_owned()).zip(Some(path))
        };
        let mut nets: Vec<_> = entries.flatten().filter_map(|it| named(it.path())).collect();
        nets.sort();
        Ok(nets)
    }

    /// The file of an installed net.
    pub fn find(&self, name: &str) -> Result<PathBuf, StoreError> {
        let found = self.installed()?.into_iter().find(|net| net.0 == name);
        found.map(|net| net.1).ok_or_else(|| match Offer::named(name) {
            Some(offer) if offer.name == name => StoreError::NotFetched(offer.name),
            _ => StoreError::Unknown(name.to_owned()),
        })
    }

    pub fn open(&self, name: &str, kernels: Kernels) -> Result<Net, StoreError> {
        if name == BUILT_IN { Ok(Net::builtin(kernels)) } else { open(&self.find(name)?, kernels) }
    }

    /// The name of the default net, which is [`BUILT_IN`] until another is chosen.
    pub fn in_use(&self) -> Result<String, StoreError> {
        let path = self.folder.join(CHOICE_FILE);
        let text = match files::read_text(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(BUILT_IN.into()),
            text => text.map_err(at(&path))?,
        };
        let fault = match toml::from_str(&text) {
            Ok(Choice { format: CHOICE_FORMAT, net }) => return Ok(net),
            Ok(Choice { format, .. }) => format!("its format is {format}, and Yose reads 1"),
            Err(cause) => cause.message().to_owned(),
        };
        Err(StoreError::Choice { path, fault })
    }

    /// Makes a net the default, if it loads.
    pub fn choose(&self, name: &str) -> Result<(), StoreError> {
        self.open(name, Kernels::fastest())?;
        let choice = Choice { format: CHOICE_FORMAT, net: name.to_owned() };
        let text = toml::to_string(&choice).expect("a choice is plain data");
        let path = self.prepare(CHOICE_FILE)?;
        files::replace(&path, text).map_err(at(&path))
    }

    /// Whether the offer is installed, byte for byte.
    pub fn has(&self, offer: &Offer) -> bool {
        self.find(offer.name).is_ok_and(|path| is_offer(&path, offer))
    }

    /// Installs the whole of the published file, or nothing.
    pub fn fetch(&self, mut download: Download) -> Result<(), StoreError> {
        let path = self.prepare(&format!("{}{}", download.offer.name, ENDINGS[0]))?;
        let mut failure = None;
        let saved = files::replace_with(&path, Flush::Now, &mut |file| {
            failure = download.pour(file).err();
            if failure.is_some() { Err(ErrorKind::Other.into()) } else { Ok(()) }
        });
        saved.map_err(|cause| StoreError::Download {
            address: download.offer.address(download.mirror),
            cause: failure.unwrap_or(BadDownload::Unsaved(cause)),
        })
    }

    /// Installs a copy of a model file, and returns its name: `name` if that is given, an offer's
    /// if it is one, or else the file's.
    pub fn add(&self, file: &Path, name: Option<&str>) -> Result<String, StoreError> {
        open(file, Kernels::fastest())?;
        let own = file.file_name().unwrap_or_default().to_string_lossy();
        let (stem, ending) = split_name(&own).unwrap_or((&own, ".bin"));
        let published = OFFERS.iter().find(|offer| is_offer(file, offer)).map(|offer| offer.name);
        let tidied = stem.replace(|letter| !is_good_letter(letter), "-");
        let name = name.or(published).unwrap_or(&tidied).to_owned();
        if !is_good_name(&name) {
            return Err(StoreError::BadName(name));
        }
        // `get` would write over anything else under an offer's name.
        if OFFERS.iter().any(|offer| offer.name == name) && published != Some(&name) {
            return Err(StoreError::Taken(name));
        }
        if let Ok(old) = self.find(&name) {
            let [old, new] = [&old, file].map(|path| files::fingerprint_file(path).ok());
            return if old == new { Ok(name) } else { Err(StoreError::Taken(name)) };
        }
        let ending = if published.is_some() { ENDINGS[0] } else { ending };
        let path = self.prepare(&format!("{name}{ending}"))?;
        let copy = &mut |to: &mut dyn io::Write| io::copy(&mut File::open(file)?, to).map(drop);
        files::replace_with(&path, Flush::Now, copy).map_err(at(&path))?;
        Ok(name)
    }

    /// Deletes the store's copy. If it was in use, the built-in net is again.
    pub fn remove(&self, name: &str) -> Result<(), StoreError> {
        let path = self.find(name).map_err(|_| StoreError::Unknown(name.to_owned()))?;
        if self.in_use().is_ok_and(|used| used == name) {
            self.choose(BUILT_IN)?;
        }
        fs::remove_file(&path).map_err(at(&path))
    }

    /// The path of a file that is to be written.
    fn prepare(&self, file: &str) -> Result<PathBuf, StoreError> {
        fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        Ok(self.folder.join(file))
    }
}

fn open(path: &Path, kernels: Kernels) -> Result<Net, StoreError> {
    Net::open(path, kernels).map_err(|cause| StoreError::Net { path: path.to_owned(), cause })
}

fn is_offer(path: &Path, offer: &Offer) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() == offer.bytes)
        && files::fingerprint_file(path).is_ok_and(|found| offer.sha256.starts_with(&found))
}

fn split_name(file: &str) -> Option<(&str, &'static str)> {
    ENDINGS.into_iter().find_map(|ending| Some((file.strip_suffix(ending)?, ending)))
}

fn is_good_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "._-".contains(letter)
}

fn is_good_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_good_letter)
        && split_name(name).is_none()
        && ![BUILT_IN, NO_NET].contains(&name)
}
