//! Where a command's document goes, and whether it may: that is asked before the work, and again after it.

use std::fs;
use std::path::Path;

use clausoku::files::{self, Overwrite, Seal};
use clausoku::{Certificate, Format, LARGEST_INPUT, Puzzle};

use super::arguments::{Command, Destination, Render};
use super::commands::{Done, Job};

pub fn overwrite(force: bool) -> Overwrite {
    if force { Overwrite::Anything } else { Overwrite::Own }
}

impl Destination {
    /// `None` stands for standard output.
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    fn check(&self, may_be_own: impl FnOnce(&Path) -> bool) -> Done {
        let Some(path) = self.file() else { return Ok(()) };
        Ok(files::check(path, overwrite(self.force), || may_be_own(path))?)
    }
}

impl Job<'_> {
    pub fn check_destination(&self, command: &Command) -> Done {
        match command {
            Command::Unique { proof: Some(folder), force, .. } => {
                Ok(Certificate::check_folder(folder, overwrite(*force), self.deadline)?)
            }
            Command::Render(Render { to, .. }) => to.check(|path| Seal::Picture.is_intact(path)),
            Command::Export { to, .. } => to.check(|path| Seal::Export.is_intact(path)),
            Command::Minimise { to, .. } | Command::Generate { to, .. } => to.check(|path| {
                let is_input = |name: &String| {
                    Path::new(name).is_file() && same_file::is_same_file(name, path).unwrap_or(false)
                };
                !command.inputs().0.iter().any(is_input) && self.may_have_given(path)
            }),
            _ => Ok(()),
        }
    }

    /// Whether a file is just as a puzzle made from this one would be written. Only the work can show that it is the same.
    fn may_have_given(&self, path: &Path) -> bool {
        let is_small = path.metadata().is_ok_and(|own| own.len() <= LARGEST_INPUT as u64);
        let Some(Ok(text)) = is_small.then(|| fs::read_to_string(path)) else { return false };
        Puzzle::parse("", &text).is_ok_and(|other| {
            (other.board().symbols(), other.title()) == (self.puzzle.board().symbols(), self.puzzle.title())
                && other.write(Format::Rules).is_ok_and(|written| written == text)
        })
    }

    /// Writes a document to its file, or else into the report as `field`.
    pub fn deliver(&mut self, field: &str, document: &[u8], to: &Destination) -> Done {
        match to.file() {
            Some(path) => {
                files::write(path, document, overwrite(to.force))?;
                self.report.field("output", path.display().to_string());
            }
            None => self.report.document(field, &String::from_utf8_lossy(document)),
        }
        Ok(())
    }
}
