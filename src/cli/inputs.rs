//! Finds and reads what the command line names.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::request::Text;
use crate::{Diagnostic, Format, LARGEST_INPUT, Puzzle, detect_format, stream_puzzles};

const STANDARD_INPUT: &str = "<stdin>";

struct Input {
    /// The name to report.
    name: String,
    /// The source of the bytes, or the reason that there is none.
    bytes: Result<Box<dyn Read + Send>, String>,
    /// Whether reading may wait for whoever writes it, as with a pipe.
    may_wait: bool,
}

impl Input {
    fn ready(name: &str, bytes: Result<Box<dyn Read + Send>, String>) -> Self {
        Self { name: name.into(), bytes, may_wait: false }
    }
}

/// Each with the time that it took to read.
type Puzzles = Box<dyn Iterator<Item = (Result<Puzzle, Diagnostic>, Duration)> + Send>;

/// A puzzle or the fault in it, the input that held it, and its number where that holds several.
pub struct Entry {
    pub source: String,
    pub number: Option<usize>,
    pub puzzle: Result<Puzzle, Diagnostic>,
    pub reading: Duration,
    /// Whether the next puzzle of the input has been read too.
    pub is_followed: bool,
}

/// Every puzzle that `names` stand for, read one at a time.
pub fn entries(names: Vec<String>, format: Option<Format>) -> impl Iterator<Item = Entry> + Send {
    let inputs = timed(names.into_iter().flat_map(|name| expand(&name)), Duration::ZERO);
    inputs.flat_map(move |(input, opening)| entries_of(input, opening, format))
}

/// Each item with the time that it took to get. The first is charged `earlier` too.
fn timed<T>(
    mut items: impl Iterator<Item = T>,
    mut earlier: Duration,
) -> impl Iterator<Item = (T, Duration)> {
    std::iter::from_fn(move || {
        let started = Instant::now();
        Some((items.next()?, started.elapsed() + std::mem::take(&mut earlier)))
    })
}

fn entries_of(input: Input, opening: Duration, format: Option<Format>) -> impl Iterator<Item = Entry> {
    let (started, Input { name, bytes, may_wait }) = (Instant::now(), input);
    let mut puzzles: Puzzles = match bytes {
        Ok(bytes) => {
            let puzzles = stream_puzzles(&name, bytes, format);
            Box::new(timed(puzzles, opening + started.elapsed()))
        }
        Err(message) => Box::new(std::iter::once((Err(Diagnostic::new(message)), opening))),
    };
    let first = puzzles.next();
    let (has_more, rest) = if name == STANDARD_INPUT { peek_briefly(puzzles) } else { peek(puzzles) };
    let mut numbered = (1..).zip(first.into_iter().chain(rest)).peekable();
    std::iter::from_fn(move || {
        let (number, (puzzle, reading)) = numbered.next()?;
        let is_followed = !may_wait && numbered.peek().is_some();
        Some(Entry { source: name.clone(), number: has_more.then_some(number), puzzle, reading, is_followed })
    })
}

/// Whether there is another puzzle, and all that there are.
fn peek(puzzles: Puzzles) -> (bool, Puzzles) {
    let mut puzzles = puzzles.peekable();
    (puzzles.peek().is_some(), Box::new(puzzles))
}

/// As [`peek`], but an input that stays open is taken to have more: its writer may be waiting for
/// the first result.
fn peek_briefly(puzzles: Puzzles) -> (bool, Puzzles) {
    const PATIENCE: Duration = Duration::from_millis(500);
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || _ = sender.send(peek(puzzles)));
    receiver
        .recv_timeout(PATIENCE)
        .unwrap_or_else(|_| (true, Box::new(receiver.into_iter().flat_map(|(_, rest)| rest))))
}

/// The input that `name` stands for, or one for each puzzle file in and below a folder.
fn expand(name: &str) -> Box<dyn Iterator<Item = Input> + Send> {
    let metadata = fs::metadata(name).ok();
    if !metadata.as_ref().is_some_and(Metadata::is_dir) {
        return Box::new(std::iter::once(open(name, metadata)));
    }
    let mut files = Vec::new();
    let fault = match collect_files(Path::new(name), &mut files) {
        Err(error) => format!("cannot read {name}: {error}"),
        Ok(()) if files.is_empty() => format!("there are no puzzle files in {name}"),
        Ok(()) => {
            files.sort();
            let input = |path: PathBuf| Input::ready(&path.display().to_string(), open_file(&path));
            return Box::new(files.into_iter().map(input));
        }
    };
    Box::new(std::iter::once(Input::ready(name, Err(fault))))
}

fn collect_files(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_prose = name.ends_with(".md") && !name.ends_with(".rules.md");
        if name.starts_with('.') || is_prose {
            continue;
        }
        if entry.file_type()?.is_dir() {
            collect_files(&entry.path(), files)?;
        } else if entry.path().is_file() {
            files.push(entry.path());
        }
    }
    Ok(())
}

/// A file, standard input, or the text itself where it is no file's name and looks pasted.
fn open(name: &str, metadata: Option<Metadata>) -> Input {
    match (name, metadata) {
        ("-", _) => Input { name: STANDARD_INPUT.into(), bytes: Ok(Box::new(io::stdin())), may_wait: true },
        (_, None) if looks_pasted(name) => {
            Input::ready("<pasted>", Ok(Box::new(io::Cursor::new(name.to_owned()))))
        }
        (_, metadata) => {
            let may_wait = metadata.is_some_and(|target| !target.is_file());
            Input { name: name.into(), bytes: open_file(Path::new(name)), may_wait }
        }
    }
}

fn looks_pasted(text: &str) -> bool {
    const LONGEST_FILE_NAME: usize = 255;
    let is_extension =
        |end: &str| (2..=5).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase());
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    let is_link = text.contains("://") || [".app/", ".com/", ".io/"].iter().any(|host| text.contains(host));
    is_link
        || text.contains(['\n', '=', '{'])
        || !text.contains(char::is_alphabetic)
        || (!has_extension && (text.len() > LONGEST_FILE_NAME || detect_format(text).is_some()))
}

fn open_file(path: &Path) -> Result<Box<dyn Read + Send>, String> {
    let file = File::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(Box::new(file))
}

/// An input that is held whole.
pub fn read(name: &str) -> Result<Text, Diagnostic> {
    let Input { name, bytes, .. } = open(name, fs::metadata(name).ok());
    let bytes = bytes.and_then(|source| {
        let mut bytes = Vec::new();
        match source.take(LARGEST_INPUT as u64 + 1).read_to_end(&mut bytes) {
            Ok(length) if length <= LARGEST_INPUT => Ok(bytes),
            Ok(_) => Err(format!("{name} is larger than the limit of {} MiB", LARGEST_INPUT >> 20)),
            Err(error) => Err(format!("cannot read {name}: {error}")),
        }
    });
    Ok(Text { name, text: bytes.map_err(Diagnostic::new)? })
}
