//! What is drawn in one cell: its digit, and the marks around it.

use std::collections::{BTreeMap, BTreeSet};

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use clausoku_language::puzzle::{Answer, Cell, Number, Puzzle};

// Fixed colours for shaded cells, so that they read alike on a light terminal and a dark one.
const SHADE: Color = Color::Ansi256(Ansi256Color(250));
const INK_ON_SHADE: Color = Color::Ansi256(Ansi256Color(16));

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Entry {
    pub digit: Option<i64>,
    /// Only where it is not the digit.
    pub value: Option<Number>,
    pub given: bool,
    pub shaded: bool,
    pub marked: bool,
}

/// The columns that a cell has up to the end of its digit, and after it.
#[derive(Clone, Copy)]
pub(super) struct Widths {
    head: usize,
    tail: usize,
}

impl Widths {
    /// Room for any of `entries`, such that two numbers never touch and a shade always shows.
    pub fn fitting<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        entries.into_iter().fold(Self { head: 2, tail: 1 }, |widths, entry| Self {
            head: widths.head.max(width(&entry.head()) + usize::from(entry.shaded || !entry.marked)),
            tail: widths.tail.max(width(&entry.tail())),
        })
    }

    pub fn total(self) -> usize {
        self.head + self.tail
    }
}

impl Entry {
    /// An entry for each place of the board that is a cell, row by row.
    pub fn by_place(puzzle: &Puzzle, answer: &Answer, marked: &BTreeSet<Cell>) -> Vec<Option<Self>> {
        let givens: BTreeMap<Cell, i64> = puzzle.givens().collect();
        let entry = |cell| {
            let digit = answer.digits.get(&cell).or(givens.get(&cell)).copied();
            let value = answer.values.get(&cell).copied();
            Self {
                digit,
                value: value.filter(|&value| Some(value) != digit.map(Number::from)),
                given: givens.get(&cell).is_some_and(|&given| Some(given) == digit),
                shaded: answer.shading.get(&cell) == Some(&true),
                marked: marked.contains(&cell),
            }
        };
        let board = puzzle.board();
        board.places().map(|place| board.contains(place).then(|| entry(place))).collect()
    }

    /// The digit with no marks.
    pub fn bare(&self) -> Self {
        Self { digit: self.digit, ..Self::default() }
    }

    pub fn draw(&self, widths: Widths) -> String {
        let (head, tail, style) = (self.head(), self.tail(), self.style());
        let before = padding(self.shaded, widths.head - width(&head));
        let after = padding(self.shaded, widths.tail - width(&tail));
        format!("{before}{style}{head}{tail}{style:#}{after}")
    }

    fn head(&self) -> String {
        let digit = self.digit.map_or("·".into(), |digit| digit.to_string());
        if self.marked { format!("[{digit}") } else { digit }
    }

    fn tail(&self) -> String {
        let value = self.value.map(|value| format!("→{value}")).unwrap_or_default();
        format!("{}{value}{}", if self.given { "'" } else { "" }, if self.marked { "]" } else { "" })
    }

    fn style(&self) -> Style {
        let ink = match self {
            Self { marked: true, .. } => Some(AnsiColor::Red.into()),
            Self { value: Some(_), .. } => Some(AnsiColor::Magenta.into()),
            _ => self.shaded.then_some(INK_ON_SHADE),
        };
        let style = Style::new().fg_color(ink).bg_color(self.shaded.then_some(SHADE));
        if self.given { style.bold() } else { style }
    }
}

/// Empty room. In colour the shading character takes the colour behind it, and so looks solid.
pub(super) fn padding(shaded: bool, width: usize) -> String {
    if !shaded || width == 0 {
        return " ".repeat(width);
    }
    let style = SHADE.on(SHADE);
    format!("{style}{}{style:#}", "░".repeat(width))
}

fn width(text: &str) -> usize {
    text.chars().count()
}
