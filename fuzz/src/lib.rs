//! What the fuzz targets do with their bytes. A panic, a hang or runaway memory is a finding, and so
//! is an internal error or a message that a terminal would act on.

use std::time::Duration;

use clausoku::render::{Picture, Showing};
use clausoku::{Compiled, Deadline, Diagnostic, Error, Format, Options, read_puzzles};

/// Reads every puzzle in `bytes`, and draws and compiles the first that can be read.
pub fn read_and_compile(bytes: &[u8], format: Option<Format>) {
    let mut first = None;
    for read in read_puzzles("fuzz", bytes, format) {
        match read {
            Ok(puzzle) => _ = first.get_or_insert(puzzle),
            Err(fault) => show(&fault),
        }
    }
    let Some(mut puzzle) = first else { return };
    puzzle.ignore_unknown();
    let picture = Picture::new(&puzzle, &Options::default(), &deadline());
    accept(picture.map(|picture| picture.to_svg(Showing::Clues)));
    let deadline = deadline();
    accept(Compiled::new(&puzzle, &Options::default(), &deadline).and_then(|compiled| {
        compiled.warnings().iter().for_each(show);
        compiled.export(&deadline)
    }));
}

/// The parts of an input that stands for several files.
pub fn files(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == b'\x0c')
}

pub fn deadline() -> Deadline {
    Deadline::after(Duration::from_millis(20))
}

pub fn accept<T>(result: Result<T, Error>) {
    match result {
        Err(Error::Internal(fault)) => panic!("{fault}"),
        Err(Error::Input(fault)) => show(&fault),
        _ => {}
    }
}

fn show(diagnostic: &Diagnostic) {
    assert!(!diagnostic.to_string().contains(char::is_control));
    assert!(!diagnostic.render_error().contains('\u{7}'));
}
