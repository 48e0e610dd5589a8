//! Small random clues and plain statements of their rules, for the tests of both readers.
//!
//! A cell is its place in reading order, on a 4x4 board unless a test says otherwise.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use clausoku::{Compiled, Deadline, Options, Puzzle, read_puzzles};
use fastrand::Rng;
use itertools::Itertools;

pub type Grid = Vec<i64>;
pub type Predicate = Box<dyn Fn(&[i64]) -> bool>;

pub static LATIN_SQUARES: LazyLock<Vec<Grid>> = LazyLock::new(|| {
    let squares = (1..=4).permutations(4).permutations(4).map(|rows| rows.concat());
    squares.filter(|grid| (0..4).all(|column| grid[column..].iter().step_by(4).all_unique())).collect()
});

pub fn write(puzzle: &Puzzle) -> Result<String, clausoku::Diagnostic> {
    puzzle.write(clausoku::Format::Fpuzzles).map(|link| link.trim_end().into())
}

pub fn usual_box(cell: usize) -> usize {
    cell / 8 * 2 + cell % 4 / 2
}

pub fn pick(grid: &[i64], cells: &[usize]) -> Vec<i64> {
    cells.iter().map(|&cell| grid[cell]).collect()
}

/// Whether any two cells that `sees` relates hold different digits.
pub fn differ_where(grid: &[i64], sees: impl Fn(usize, usize) -> bool) -> bool {
    (0..grid.len()).tuple_combinations().all(|(a, b)| grid[a] != grid[b] || !sees(a, b))
}

/// The smaller and the larger of the distances between two cells, down and across.
pub fn leap(a: usize, b: usize) -> (usize, usize) {
    let (down, across) = ((a / 4).abs_diff(b / 4), (a % 4).abs_diff(b % 4));
    (down.min(across), down.max(across))
}

pub fn sides() -> Vec<(usize, usize)> {
    (0..16).tuple_combinations().filter(|&(a, b)| leap(a, b) == (0, 1)).collect()
}

/// Three or four different cells, each touching the next.
pub fn walk(random: &mut Rng) -> Vec<usize> {
    let mut line = vec![random.usize(..16)];
    for _ in 1..random.usize(3..=4) {
        let free = (0..16).filter(|&next| leap(line[line.len() - 1], next).1 == 1 && !line.contains(&next));
        line.push(random.choice(free.collect_vec()).unwrap());
    }
    line
}

/// A row and a column beside the board that count from 1, and the cells seen from there.
pub fn view(random: &mut Rng, slant: i64) -> ((i64, i64), (i64, i64), Vec<usize>) {
    let along = random.i64(2..=3);
    let views = [
        ((0, along), (1, slant)),
        ((5, along), (-1, slant)),
        ((along, 0), (slant, 1)),
        ((along, 5), (slant, -1)),
    ];
    let (from, step) = views[random.usize(..4)];
    let places = (1..=4).map(|n| (from.0 + n * step.0 - 1, from.1 + n * step.1 - 1));
    let inside = places.filter(|(row, column)| (0..4).contains(row) && (0..4).contains(column));
    (from, step, inside.map(|(row, column)| (row * 4 + column) as usize).collect())
}

/// Whether the digits on `line` obey the line rule of this name.
pub fn line_holds(rule: &str, line: &[usize], grid: &[i64]) -> bool {
    let digits = pick(grid, line);
    let (first, last, inside) = (digits[0], digits[digits.len() - 1], &digits[1..digits.len() - 1]);
    let (low, high) = (first.min(last), first.max(last));
    let mirrored = || digits.iter().zip(digits.iter().rev());
    let cycles = |class: fn(&i64) -> i64| digits.windows(3).all(|three| three.iter().map(class).all_unique());
    match rule {
        "thermometer" => digits.is_sorted_by(|a, b| a < b),
        "slowthermometer" => digits.is_sorted(),
        "palindrome" => mirrored().all(|(a, b)| a == b),
        "renban" => digits.iter().sorted().tuple_windows().all(|(a, b)| b - a == 1),
        "nabner" => digits.iter().sorted().tuple_windows().all(|(a, b)| b - a > 1),
        "whispers" => digits.windows(2).all(|step| (step[0] - step[1]).abs() >= 2),
        "betweenline" => inside.iter().all(|&digit| low < digit && digit < high),
        "lockout" => high - low >= 2 && inside.iter().all(|&digit| digit < low || high < digit),
        "doublearrow" => inside.iter().sum::<i64>() == first + last,
        "arrow" => digits[1..].iter().sum::<i64>() == first,
        "zipperline" if digits.len() == 3 => first + last == digits[1],
        "zipperline" => mirrored().map(|(a, b)| a + b).all_equal(),
        "modularline" => cycles(|digit| digit % 3),
        "entropicline" => cycles(|digit| digit / 2),
        "sequence" => digits.windows(2).map(|step| step[1] - step[0]).all_equal(),
        "regionsumline" => {
            let visits = line.chunk_by(|&a, &b| usual_box(a) == usual_box(b));
            visits.map(|visit| pick(grid, visit).iter().sum::<i64>()).all_equal()
        }
        _ => panic!("no rule is called {rule}"),
    }
}

/// The number that an outside clue of this name shows for some digits.
pub fn outside_number(rule: &str, digits: &[i64]) -> i64 {
    match rule {
        "littlekillersum" => digits.iter().sum(),
        "sandwichsum" => digits.split(|&digit| digit == 1 || digit == 4).nth(1).unwrap().iter().sum(),
        "xsum" => digits[..digits[0] as usize].iter().sum(),
        "skyscraper" => {
            (0..4).filter(|&n| digits[..n].iter().all(|&before| before < digits[n])).count() as i64
        }
        "numberedroom" => digits[digits[0] as usize - 1],
        _ => panic!("no rule is called {rule}"),
    }
}

/// Whether the marked `cells` obey the rule of this name.
pub fn cells_hold(rule: &str, cells: &[usize], grid: &[i64]) -> bool {
    cells.iter().all(|&cell| {
        let (digit, row, column) = (grid[cell] as usize, cell / 4, cell % 4);
        let mut rivals = (0..16).filter(|&other| leap(cell, other) == (0, 1) && !cells.contains(&other));
        let own_box = (0..16).filter(|&other| usual_box(other) == usual_box(cell)).collect_vec();
        match rule {
            "odd" => digit % 2 == 1,
            "even" => digit % 2 == 0,
            "minimum" => rivals.all(|other| grid[other] > grid[cell]),
            "maximum" => rivals.all(|other| grid[other] < grid[cell]),
            "rowindexer" => grid[(digit - 1) * 4 + column] == row as i64 + 1,
            "columnindexer" => grid[row * 4 + digit - 1] == column as i64 + 1,
            "boxindexer" => own_box[grid[own_box[digit - 1]] as usize - 1] == cell,
            "extraregion" => cells.iter().filter(|&&other| grid[other] == grid[cell]).count() == 1,
            "counting" => cells.iter().filter(|&&other| grid[other] == grid[cell]).count() == digit,
            _ => panic!("no rule is called {rule}"),
        }
    })
}

/// Whether some clue, with these numbers of solutions, ruled out some Sudokus and not all.
pub fn is_telling(counts: &[usize]) -> bool {
    counts.iter().any(|count| (1..288).contains(count))
}

pub fn needs_more(counts: &[usize]) -> bool {
    counts.len() < if is_telling(counts) { 6 } else { 80 }
}

pub fn parse(text: &str) -> Puzzle {
    Puzzle::parse("test", text).unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

pub fn solutions(puzzle: &Puzzle) -> BTreeSet<Grid> {
    let deadline = Deadline::never();
    let compiled = Compiled::new(puzzle, &Options::default(), &deadline).unwrap();
    compiled
        .solutions(&deadline)
        .unwrap()
        .map(|answer| answer.unwrap().digits.into_values().collect())
        .collect()
}

pub fn messages(diagnostics: &[clausoku::Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic.message()).collect()
}

/// The cells that are lit at first, and then each link.
pub fn fog_in_words(puzzle: &Puzzle) -> String {
    let fog = puzzle.fog.clone().expect("there is fog").unwrap();
    let links = fog.links.iter().flatten();
    let links =
        links.map(|link| format!("; {} -> {}", link.trigger.iter().join(" "), link.lights.iter().join(" ")));
    fog.initially_lit.iter().join(" ") + &links.collect::<String>()
}

/// Reads, compiles and writes copies of `sample` with a few pieces changed. Some must be read and some refused.
pub fn survives_mutation(sample: &str, random: &mut Rng) {
    const PIECES: [&str; 16] = [
        "",
        "0",
        "1",
        "5",
        "-1",
        "99",
        "2147483647",
        "1e99",
        "null",
        "true",
        "[]",
        "{}",
        "R0C0",
        "R5C2",
        "é",
        "%",
    ];
    let words = sample.chars().chunk_by(|&next| next.is_alphanumeric());
    let words: Vec<String> = words.into_iter().map(|(_, word)| word.collect()).collect();
    let (mut read, mut refused) = (0, 0);
    for _ in 0..300 {
        let mut words = words.clone();
        for _ in 0..random.usize(1..=2) {
            let (place, other) = (random.usize(..words.len()), random.usize(..words.len()));
            words[place] =
                if random.bool() { PIECES[random.usize(..16)].into() } else { words[other].clone() };
        }
        for puzzle in read_puzzles("test", words.concat().as_bytes(), None) {
            match puzzle {
                Ok(puzzle) => {
                    _ = Compiled::new(&puzzle, &Options::default(), &Deadline::never());
                    _ = write(&puzzle);
                    read += 1;
                }
                Err(fault) => {
                    refused += usize::from(fault.location().is_some() && !fault.render_error().is_empty())
                }
            }
        }
    }
    assert!(read > 0 && refused > 0, "{read} read and {refused} refused");
}
