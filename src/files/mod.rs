//! Writes files without losing any of the user's.
//!
//! A file is judged by what it holds and never by its name, so a link to it changes nothing. It is
//! replaced whole or not at all, and keeps its mode, its owner where that is allowed, and any symbolic link to it.
//!
//! ```
//! use clausoku::files::{self, Overwrite};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("notes");
//! files::write(&path, b"first", Overwrite::Own)?;
//! assert!(files::write(&path, b"second", Overwrite::Own).is_err());
//! files::write(&path, b"second", Overwrite::Anything)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod staged;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use clausoku_language::source::Diagnostic;
use same_file::Handle;

pub(crate) use self::staged::StagedFile;
pub use crate::seal::Seal;
use crate::seal::{BLANK, HEAD, checksum_of_stream};

/// Which existing files may be replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overwrite {
    /// Only one that is empty, has the new bytes already, or is unchanged output with the same [`Seal`].
    #[default]
    Own,
    /// Any, as with `--force`.
    Anything,
}

/// What a path stands for.
enum Target {
    Vacant,
    File,
    /// A pipe or a device, which is written to and not replaced.
    Device,
    /// A file to which this process's own output is redirected, as `/dev/stdout` may be.
    Stream(Handle),
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::Vacant),
            Err(error) => Err(error),
            Ok(metadata) if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(metadata) if !metadata.is_file() => Ok(Self::Device),
            Ok(_) => {
                let file = Handle::from_path(path).ok();
                let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
                Ok(streams.find(|stream| Some(stream) == file.as_ref()).map_or(Self::File, Self::Stream))
            }
        }
    }
}

/// Tells before the work is done that [`write`] will refuse its result. `may_be_ours` says whether
/// a file that is in the way could turn out to be one that [`Overwrite::Own`] allows.
///
/// # Errors
///
/// If a file of the user's is in the way, or no file can be made there.
pub fn check(
    path: &Path,
    overwrite: Overwrite,
    may_be_ours: impl FnOnce() -> bool,
) -> Result<(), Diagnostic> {
    if let Target::Vacant | Target::File = Target::of(path).map_err(unwritable(path))? {
        check_overwrite(path, overwrite, "clausoku's unchanged output", may_be_ours)?;
        StagedFile::new(path, b"").map_err(unwritable(path))?;
    }
    Ok(())
}

/// Makes `bytes` the content of `path`.
///
/// # Errors
///
/// If `overwrite` does not allow it, or the system does not. Whatever file was there is then as it was.
pub fn write(path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Diagnostic> {
    let written = match Target::of(path).map_err(unwritable(path))? {
        Target::Device => {
            File::options().write(true).open(path).and_then(|mut device| device.write_all(bytes))
        }
        Target::Stream(stream) => stream.as_file().write_all(bytes),
        Target::File if holds(path, bytes) => Ok(()),
        Target::Vacant | Target::File => {
            let staged = StagedFile::new(path, bytes).map_err(unwritable(path))?;
            let is_ours = || Seal::of(bytes).is_some_and(|seal| seal.is_intact(path));
            check_overwrite(path, overwrite, "clausoku's unchanged output", is_ours)?;
            staged.commit()
        }
    };
    written.map_err(unwritable(path))
}

/// Fails if something would be lost with the file at `path`. `is_ours` says whether it is `what`.
pub(crate) fn check_overwrite(
    path: &Path,
    overwrite: Overwrite,
    what: &str,
    is_ours: impl FnOnce() -> bool,
) -> Result<(), Diagnostic> {
    let file = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Ok(file) if !file.is_file() => Err(io::Error::other("it is not a plain file")),
        found => found,
    };
    if file.map_err(unwritable(path))?.len() == 0 || overwrite == Overwrite::Anything || is_ours() {
        return Ok(());
    }
    let fault = format!("{} exists and is not known to be {what}, so it is left as it is", path.display());
    Err(Diagnostic::new(fault).with_hint("choose another name, or give --force to replace it"))
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| Diagnostic::new(format!("cannot write {}: {error}", path.display()))
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|content| content == bytes)
}

impl Seal {
    /// The one that `document` has, unbroken.
    fn of(document: &[u8]) -> Option<Self> {
        [Self::Picture, Self::Export, Self::Manifest].into_iter().find(|seal| seal.fits(document))
    }

    /// Whether the file has this seal, and has not changed since it got it.
    pub fn is_intact(self, path: &Path) -> bool {
        File::open(path).is_ok_and(|file| self.fits(BufReader::new(file)))
    }

    fn fits(self, mut document: impl BufRead) -> bool {
        let mut head = Vec::new();
        let read = document.by_ref().take(HEAD as u64).read_to_end(&mut head);
        let Some(range) = read.ok().and_then(|_| self.range(&head)) else { return false };
        let stated: Vec<u8> = head.splice(range, BLANK.bytes()).collect();
        checksum_of_stream(head.chain(document)).is_ok_and(|sum| sum.as_bytes() == stated)
    }
}

pub(crate) fn checksum_of_file(path: &Path) -> io::Result<String> {
    checksum_of_stream(BufReader::new(File::open(path)?))
}
