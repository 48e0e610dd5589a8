//! Where a command's document goes, and whether it may: that is asked before the work, and again after it.

use std::fs;
use std::path::Path;

use serde::Serialize;

use super::arguments::{Command, Destination, Render};
use crate::files::{self, Overwrite, Seal};
use crate::request::{Findings, Response};
use crate::{Certificate, Deadline, Diagnostic, Error, Format, LARGEST_INPUT, Puzzle, Verdict};

/// What was written, as the JSON line names it.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Written {
    Output(String),
    Proof(String),
}

fn overwrite(force: bool) -> Overwrite {
    if force { Overwrite::Anything } else { Overwrite::Own }
}

impl Destination {
    /// `None` stands for standard output.
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    fn check(&self, may_be_ours: impl FnOnce(&Path) -> bool) -> Result<(), Error> {
        let Some(path) = self.file() else { return Ok(()) };
        Ok(files::check(path, overwrite(self.force), || may_be_ours(path))?)
    }
}

impl Command {
    /// Whether its result is a document, which no words may be mixed with.
    pub fn makes_document(&self) -> bool {
        matches!(self, Self::Convert { .. } | Self::Export { .. } | Self::Render(_) | Self::Generate { .. })
    }

    pub fn check_destination(&self, puzzle: &Puzzle, deadline: &Deadline) -> Result<(), Error> {
        match self {
            Self::Unique { proof: Some(folder), force, .. } => {
                Certificate::check_folder(folder, overwrite(*force), deadline)
            }
            Self::Render(Render { to, .. }) => {
                if let Some(ending) = to.file().and_then(Path::extension)
                    && ["png", "jpg", "jpeg", "pdf"].iter().any(|other| ending.eq_ignore_ascii_case(other))
                {
                    let fault =
                        format!("pictures are SVG, so name the file `.svg` and not `.{}`", ending.display());
                    return Err(Diagnostic::new(fault).into());
                }
                to.check(|path| Seal::Picture.is_intact(path))
            }
            Self::Export { to, .. } => to.check(|path| Seal::Export.is_intact(path)),
            Self::Minimise { to, .. } | Self::Generate { to, .. } => to.check(|path| {
                let is_input = |name: &String| {
                    Path::new(name).is_file() && same_file::is_same_file(name, path).unwrap_or(false)
                };
                let (inputs, _) = self.inputs();
                !inputs.iter().any(is_input) && may_come_from(puzzle, path)
            }),
            _ => Ok(()),
        }
    }

    /// Moves the response's document or certificate to its place on the disk, if it has one there.
    pub fn deliver(&self, response: &mut Response) -> Result<Option<Written>, Error> {
        let is_undecided = response.verdict == Some(Verdict::Unknown);
        if is_undecided || matches!(response.findings, Some(Findings::Conflict { solvable: true, .. })) {
            response.svg = None;
        }
        match self {
            Self::Unique { proof: Some(folder), force, .. } => {
                let Some(certificate) = response.certificate.take() else {
                    let is_late = response.error.take_if(|error| matches!(error, Error::Expired)).is_some();
                    let why = if is_late { "The proof ran out of time, so no" } else { "No" };
                    let note = response.error.is_none().then(|| format!("{why} certificate is written."));
                    response.notes.extend(note);
                    return Ok(None);
                };
                // A finished proof is not thrown away for want of time to write it.
                certificate.write(folder, overwrite(*force), &Deadline::never())?;
                response.notes.push(format!("The certificate is in {}.", folder.display()));
                Ok(Some(Written::Proof(folder.display().to_string())))
            }
            Self::Convert { to, .. }
            | Self::Export { to, .. }
            | Self::Render(Render { to, .. })
            | Self::Generate { to, .. }
            | Self::Minimise { to, .. } => {
                let Some(path) = to.file() else { return Ok(None) };
                let Some(document) = take_document(response) else { return Ok(None) };
                files::write(path, document.as_bytes(), overwrite(to.force))?;
                Ok(Some(Written::Output(path.display().to_string())))
            }
            _ => Ok(None),
        }
    }
}

pub fn take_document(response: &mut Response) -> Option<String> {
    response.text.take().or(response.dimacs.take()).or(response.svg.take())
}

/// Whether a file is just as a puzzle made from this one would be written. Only the work can show that it is the same.
fn may_come_from(puzzle: &Puzzle, path: &Path) -> bool {
    let is_small = path.metadata().is_ok_and(|file| file.len() <= LARGEST_INPUT as u64);
    let Some(Ok(text)) = is_small.then(|| fs::read_to_string(path)) else { return false };
    Puzzle::parse("", &text).is_ok_and(|other| {
        (other.board().symbols(), other.title()) == (puzzle.board().symbols(), puzzle.title())
            && other.write(Format::Rules).is_ok_and(|written| written == text)
    })
}
