//! Collections are read as they arrive, however the bytes are cut up.

use std::io::{self, Cursor, Read};

use clausoku::{Diagnostic, Puzzle, read_puzzles, stream_puzzles};
use fastrand::Rng;
use itertools::Itertools;

/// Gives a few bytes at a time.
struct Trickle(Cursor<Vec<u8>>, Rng);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1.usize(1..8)])
    }
}

/// Gives the same bytes for ever.
struct Endless(Vec<u8>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.0[..]).read(buffer)
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("unplugged"))
    }
}

fn line() -> String {
    format!("{:.<81}", "53..7")
}

/// The title and the line of the last given, or the line of the fault.
fn summary(read: Result<Puzzle, Diagnostic>) -> Result<(Option<String>, usize), usize> {
    let line = |fault: Diagnostic| fault.location().unwrap().line;
    read.map(|puzzle| (puzzle.title.clone(), line(puzzle.givens.last().unwrap().span.diagnostic(""))))
        .map_err(line)
}

#[test]
fn bytes_may_arrive_in_any_pieces() {
    let text = format!("\u{feff}é😀\r\n{0}\r\n{0}1\r\n\r\n1...\r\n....\r\n....\r\n...2\r\n{0}", line());
    let expected = [Ok((Some("é😀".into()), 2)), Err(3), Ok((None, 8)), Ok((None, 9))];
    for seed in 0..50 {
        for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_be_bytes).collect()] {
            let source = Trickle(Cursor::new(bytes), Rng::with_seed(seed));
            assert_eq!(stream_puzzles("t", source, None).map(summary).collect_vec(), expected);
        }
    }
}

#[test]
fn an_endless_collection_is_read_with_its_line_numbers() {
    let source = Endless(format!("{}\n# note\n", line()).repeat(100).into_bytes());
    assert_eq!(stream_puzzles("t", source, None).nth(4999).map(summary), Some(Ok((None, 9999))));
}

#[test]
fn an_array_may_arrive_in_any_pieces() {
    let text = "Monday\n[1, 0, 0, 4,\n 0, 0, 0, 0,\n 0, 0, 0, 0,\n 0, 3, 2, 0]\n";
    for seed in 0..20 {
        let source = Trickle(Cursor::new(text.into()), Rng::with_seed(seed));
        assert_eq!(
            stream_puzzles("t", source, None).map(summary).collect_vec(),
            [Ok((Some("Monday".into()), 5))]
        );
    }
}

#[test]
fn an_endless_input_of_another_kind_is_refused() {
    for (piece, words) in
        [("thermo r1c1-r1c2\n", "other than classic grids may hold at most 64 MiB"), ("1", "a line may")]
    {
        let source = Endless(piece.repeat(3000).into_bytes());
        let fault = stream_puzzles("t", source, None).exactly_one().ok().unwrap().unwrap_err();
        assert!(fault.message().contains(words), "{fault}");
    }
}

#[test]
fn damage_spoils_only_its_own_line() {
    let line = line().into_bytes();
    let bytes = [&line, &b" # caf\xe9\n\xe9"[..], &line[1..], b"\n", &line].concat();
    assert_eq!(
        read_puzzles("t", &bytes, None).map(summary).collect_vec(),
        [Ok((None, 1)), Err(2), Ok((None, 3))]
    );
    let source = Cursor::new([&line[..], b"\n"].concat()).chain(Broken);
    assert_eq!(stream_puzzles("t", source, None).map(summary).collect_vec(), [Ok((None, 1)), Err(2)]);
}
