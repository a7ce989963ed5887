//! The one routine that writes files. A draft is filled beside the file and then takes its name, so
//! a full disk, a crash or a reader at the wrong moment never meets half a file.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::os;

/// Whether the contents reach the disk before they get the name. If not, a power cut may leave the
/// file empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flush {
    Now,
    Later,
}

/// Makes `contents` the file at `path`, or fails and leaves what was there.
///
/// A link is followed, permissions stay, and a read-only file is refused. A pipe, a device or our
/// own standard output is simply written to.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    replace_with(path, Flush::Now, &mut |file| file.write_all(contents.as_ref()))
}

/// [`replace`], with the contents that `fill` writes.
pub fn replace_with(
    path: &Path,
    flush: Flush,
    fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut pour = |file: &File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered).and_then(|()| buffered.flush())
    };
    match Target::at(path)? {
        Target::Stream(Some(own)) => pour(&own),
        Target::Stream(None) => pour(&File::options().write(true).open(path)?),
        Target::File { path, old } => {
            let draft = draft(&path, old.as_ref())?;
            pour(draft.as_file())?;
            if flush == Flush::Now {
                draft.as_file().sync_data()?;
            }
            Ok(draft.into_temp_path().persist(path)?)
        }
    }
}

/// Finds what would stop [`replace`] before the work is done, not after. It changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match Target::at(path)? {
        Target::Stream(_) => Ok(()),
        Target::File { path, old } => draft(&path, old.as_ref()).map(drop),
    }
}

/// Whether [`replace`] would discard any bytes.
pub(super) fn holds_contents(path: &Path) -> bool {
    fs::metadata(path)
        .is_ok_and(|old| old.is_file() && old.len() > 0 && os::own_output(&old).is_none())
}

enum Target {
    /// What has no contents to lose, with our handle if it is our standard output or error.
    Stream(Option<File>),
    /// The path is past any links.
    File { path: PathBuf, old: Option<Metadata> },
}

impl Target {
    fn at(path: &Path) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return match fs::read_link(path) {
                    // A circle of links is another error, so this ends.
                    Ok(next) => Self::at(&folder_of(path).join(next)),
                    Err(_) => Ok(Self::File { path: path.to_owned(), old: None }),
                };
            }
            found => found?,
        };
        if old.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
        }
        let own = os::own_output(&old);
        if own.is_some() || !old.is_file() {
            return Ok(Self::Stream(own));
        }
        // Renaming asks only the folder's leave.
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        File::options().write(true).open(path)?;
        Ok(Self::File { path: path.canonicalize()?, old: Some(old) })
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An empty file beside `path`, which is removed unless it is persisted.
fn draft(path: &Path, old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let mut names = tempfile::Builder::new();
    // Opened here, it gets the usual permissions of a new file, and not a temporary one's.
    let draft = names
        .prefix(".yose-")
        .suffix(".part")
        .make_in(folder_of(path), |name| File::options().write(true).create_new(true).open(name))?;
    if let Some(old) = old {
        os::copy_access(old, draft.as_file());
    }
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.sgf");
        replace(&path, "old").unwrap();
        let failed = replace_with(&path, Flush::Now, &mut |file| {
            file.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
        check_writable(&folder.path().join("other.sgf")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_folder_a_missing_folder_and_a_read_only_file_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.sgf");
        replace(&path, "old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        for bad in [folder.path(), &folder.path().join("none/game.sgf"), &path] {
            assert!(check_writable(bad).is_err() && replace(bad, "new").is_err(), "{bad:?}");
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }

    #[cfg(unix)]
    #[test]
    fn links_permissions_and_devices_stay_what_they_are() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [link, real] = ["link", "real"].map(|name| folder.path().join(name));
        symlink("real", &link).unwrap();
        replace(&link, "first").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        replace(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "second");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
        assert!(matches!(Target::at(Path::new("/dev/null")), Ok(Target::Stream(_))));
    }
}
