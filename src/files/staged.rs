//! A file's new content, complete on the disk before it takes the file's name.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// It is removed unless it is committed.
pub(crate) struct StagedFile {
    file: NamedTempFile,
    /// Where the path leads, so that a link stays a link even if it leads to nothing yet.
    target: PathBuf,
}

impl StagedFile {
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let target = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1).last();
        let target = target.expect("the path itself comes first");
        let folder = target.parent().filter(|path| !path.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = match target.metadata() {
            // This one starts out private.
            Ok(old) => {
                NamedTempFile::new_in(folder).and_then(|file| inherit(file.as_file(), &old).map(|()| file))
            }
            Err(_) => tempfile::Builder::new().make_in(folder, |name| File::create_new(name)),
        }
        // The message would name the temporary file, which the user knows nothing of.
        .map_err(|error| io::Error::from(error.kind()))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(Self { file, target })
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.persist(self.target).map(drop).map_err(|fault| fault.error)
    }
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Anyone may keep a group of their own, but only root another's ownership.
        _ = fchown(file, None, Some(old.gid())).and_then(|()| fchown(file, Some(old.uid()), None));
    }
    file.set_permissions(old.permissions())
}
