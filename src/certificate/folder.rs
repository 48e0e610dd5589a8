//! A certificate in a folder, where it may replace another and nothing else.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use clausoku_base::Deadline;
use clausoku_language::rules::Catalogue;
use clausoku_language::source::Diagnostic;

use super::manifest::Manifest;
use super::parts::{Certificate, FORMULA, MANIFEST, PROOF, SOLUTION};
use super::verify::Finding;
use crate::compile::Error;
use crate::files::{self, Overwrite, Seal, StagedFile};

impl Certificate {
    /// Reads the files in `folder`.
    ///
    /// # Errors
    ///
    /// If one cannot be read. Only the solution may be missing.
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let read = |name: &str| {
            let path = folder.join(name);
            let bytes = fs::metadata(&path).and_then(|file| match file.is_file() {
                true => fs::read(&path),
                false => Err(io::Error::other("it is not a plain file")),
            });
            bytes.map_err(|error| Diagnostic::new(format!("cannot read {}: {error}", path.display())))
        };
        Ok(Self {
            manifest: read(MANIFEST)?,
            solution: folder.join(SOLUTION).exists().then(|| read(SOLUTION)).transpose()?,
            formula: read(FORMULA)?,
            proof: read(PROOF)?,
        })
    }

    /// Tells before the work is done that [`write`](Self::write) will refuse this folder.
    ///
    /// # Errors
    ///
    /// If it has a file with the name of one of a certificate's, which is not the unchanged part of one.
    pub fn check_folder(folder: &Path, overwrite: Overwrite, deadline: &Deadline) -> Result<(), Error> {
        if folder.ancestors().find(|path| path.exists()).is_some_and(|path| !path.is_dir()) {
            return Err(unwritable(folder)(io::ErrorKind::NotADirectory.into()).into());
        }
        let checksums = if overwrite == Overwrite::Own { stored_checksums(folder, deadline)? } else { None };
        for name in [MANIFEST, SOLUTION, FORMULA, PROOF] {
            let path = folder.join(name);
            let is_listed = |all: &BTreeMap<_, _>| {
                name == MANIFEST
                    || files::checksum_of_file(&path).is_ok_and(|sum| all.get(name) == Some(&sum))
            };
            let is_ours = || checksums.as_ref().is_some_and(is_listed);
            files::check_overwrite(&path, overwrite, "an unchanged part of a certificate", is_ours)?;
        }
        Ok(())
    }

    /// Writes the [files](Self::files) to `folder`, which is made if need be. None is touched until all
    /// are staged, and the manifest is absent while the others change.
    ///
    /// # Errors
    ///
    /// As [`check_folder`](Self::check_folder), or if the system refuses.
    pub fn write(&self, folder: &Path, overwrite: Overwrite, deadline: &Deadline) -> Result<(), Error> {
        Self::check_folder(folder, overwrite, deadline)?;
        let is_new = !folder.exists();
        let written = self.replace(folder).inspect_err(|_| _ = is_new.then(|| fs::remove_dir(folder)));
        Ok(written.map_err(unwritable(folder))?)
    }

    fn replace(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let present = self.files().into_iter().filter_map(|(name, bytes)| Some((folder.join(name), bytes?)));
        let staged =
            present.map(|(path, bytes)| StagedFile::new(&path, bytes)).collect::<io::Result<Vec<_>>>()?;
        let manifest = staged.last().map(|file| file.target().to_owned());
        let stale_solution = self.solution.is_none().then(|| folder.join(SOLUTION));
        manifest.iter().chain(&stale_solution).filter(|path| path.exists()).try_for_each(fs::remove_file)?;
        staged.into_iter().try_for_each(StagedFile::commit)
    }
}

/// The checksum of each other file of the certificate whose unchanged manifest is in `folder`.
fn stored_checksums(folder: &Path, deadline: &Deadline) -> Result<Option<BTreeMap<String, String>>, Error> {
    let path = folder.join(MANIFEST);
    let bytes = path.is_file().then(|| fs::read(&path).ok()).flatten().unwrap_or_default();
    let Ok(manifest) = Manifest::read(&bytes) else { return Ok(None) };
    if Seal::Manifest.is_intact(&path) {
        return Ok(Some(manifest.checksums));
    }
    // The first release wrote no seal. Its files are known by making up a certificate that holds.
    let is_unsealed = manifest.checksums.is_empty() && manifest.write() == bytes;
    let (true, Ok(certificate), Ok(puzzle)) = (is_unsealed, Certificate::read(folder), manifest.puzzle())
    else {
        return Ok(None);
    };
    match certificate.verify(&puzzle, &Catalogue::default(), deadline).map(|verified| verified.finding) {
        Ok(Finding::Verified | Finding::NotDerived(_)) => Ok(Some(certificate.checksums())),
        Err(Error::Expired) => Err(Error::Expired),
        _ => Ok(None),
    }
}

fn unwritable(folder: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| Diagnostic::new(format!("cannot write to {}: {error}", folder.display()))
}
