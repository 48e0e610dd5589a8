//! Finds and reads what the command line names, and writes files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clausoku::{Format, LARGEST_INPUT, Puzzle, read_puzzles};
use itertools::Either;

use super::report::Fault;

/// The name to report, and the bytes or the reason that there are none.
pub type Input = (String, Result<Vec<u8>, String>);

/// A puzzle or the fault in it, the input that held it, and its number where that holds several.
pub struct Entry {
    pub source: String,
    pub number: Option<usize>,
    pub puzzle: Result<Puzzle, Fault>,
}

/// Every puzzle that `names` stand for, read one at a time.
pub fn entries(names: &[String], format: Option<Format>) -> impl Iterator<Item = Entry> + Send {
    names.iter().flat_map(|name| expand(name)).flat_map(move |input| entries_of(input, format))
}

fn entries_of((source, bytes): Input, format: Option<Format>) -> impl Iterator<Item = Entry> {
    let puzzles = match bytes {
        Ok(bytes) => {
            Either::Left(read_puzzles(&source, &bytes, format).map(|puzzle| puzzle.map_err(Fault::from)))
        }
        Err(message) => Either::Right(std::iter::once(Err(Fault::Other(message)))),
    };
    let mut puzzles = (1..).zip(puzzles).peekable();
    std::iter::from_fn(move || {
        let (number, puzzle) = puzzles.next()?;
        Some(Entry {
            source: source.clone(),
            number: (number > 1 || puzzles.peek().is_some()).then_some(number),
            puzzle,
        })
    })
}

/// The input that `name` stands for, or one for each puzzle file in and below a folder.
fn expand(name: &str) -> Box<dyn Iterator<Item = Input> + Send> {
    if !Path::new(name).is_dir() {
        return Box::new(std::iter::once(read(name)));
    }
    let mut files = Vec::new();
    let fault = match gather(Path::new(name), &mut files) {
        Err(error) => format!("cannot read {name}: {error}"),
        Ok(()) if files.is_empty() => format!("there are no puzzle files in {name}"),
        Ok(()) => {
            files.sort();
            return Box::new(files.into_iter().map(|path| (path.display().to_string(), read_file(&path))));
        }
    };
    Box::new(std::iter::once((name.into(), Err(fault))))
}

fn gather(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_prose = name.ends_with(".md") && !name.ends_with(".rules.md");
        if name.starts_with('.') || is_prose {
            continue;
        }
        if entry.file_type()?.is_dir() {
            gather(&entry.path(), files)?;
        } else if entry.path().is_file() {
            files.push(entry.path());
        }
    }
    Ok(())
}

/// A file, standard input, or the text itself where it is no file's name and looks pasted.
pub fn read(name: &str) -> Input {
    let looks_pasted = name.contains('\n')
        || !name.contains(|character: char| character.is_alphabetic())
        || name.contains('=');
    match name {
        "-" => (
            "<stdin>".into(),
            read_bounded(io::stdin()).map_err(|error| format!("cannot read standard input: {error}")),
        ),
        _ if looks_pasted && !Path::new(name).exists() => ("<pasted>".into(), Ok(name.into())),
        _ => (name.into(), read_file(Path::new(name))),
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    File::open(path)
        .and_then(read_bounded)
        .map_err(|error| format!("cannot read {}: {error}", path.display()))
}

fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(LARGEST_INPUT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LARGEST_INPUT {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", LARGEST_INPUT >> 20)));
    }
    Ok(bytes)
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is followed, and a device or a pipe cannot be replaced.
    let path = &path.canonicalize().unwrap_or_else(|_| path.into());
    if path.metadata().is_ok_and(|target| !target.is_file()) {
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|fault| fault.error)
}
