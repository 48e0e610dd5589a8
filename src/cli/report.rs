//! The result for one puzzle, and how it is printed as text or as JSON.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use clausoku::render::{diagnostic_to_json, mention_to_json};
use clausoku::{Answer, Diagnostic, Error, Mention, Puzzle, answer_to_json, printable, render};
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::summary::Rated;

/// The exit status. With several puzzles the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    No,
    BadInput,
    OutOfTime,
    /// A certificate passed every check that this release can make of it.
    NotDerived,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

/// Anything that stops a command on one puzzle.
pub enum Fault {
    Query(Error),
    Other(String),
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Query(error.into())
    }
}

/// Only the form that will be printed is filled in.
#[derive(Default)]
pub struct Report {
    pub status: Status,
    pub rated: Option<Rated>,
    json: bool,
    fields: Map<String, Value>,
    heading: String,
    text: String,
    warnings: Vec<Diagnostic>,
    /// Warnings about the command line, and not the puzzle.
    cautions: Vec<String>,
    errors: String,
}

/// A report as it is printed: the result, and what goes to standard error.
pub struct Finished {
    pub status: Status,
    pub rated: Option<Rated>,
    result: Vec<u8>,
    messages: Vec<String>,
}

impl Finished {
    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.result)?;
        if !self.messages.is_empty() {
            out.flush()?;
        }
        // A closed standard error must not lose the results or change the status.
        _ = self.messages.iter().try_for_each(|message| writeln!(anstream::stderr(), "{message}"));
        Ok(())
    }
}

impl Report {
    pub fn new(source: &str, json: bool) -> Self {
        let mut report = Self { json, fields: Map::with_capacity(12), ..Self::default() };
        report.field("source", source);
        report
    }

    pub fn field(&mut self, name: &str, value: impl Into<Value>) {
        if self.json {
            self.fields.insert(name.into(), value.into());
        }
    }

    pub fn withdraw(&mut self, field: &str) {
        self.fields.shift_remove(field);
    }

    pub fn heading(&mut self, heading: impl std::fmt::Display) {
        if !self.json {
            self.heading = format!("== {}\n", printable(&heading.to_string()));
        }
    }

    /// A line of text, which must be safe to print.
    pub fn line(&mut self, line: impl std::fmt::Display) {
        if !self.json {
            _ = writeln!(self.text, "{line}");
        }
    }

    /// Whole lines of text, which are made only if they will be printed.
    pub fn text(&mut self, text: impl FnOnce() -> String) {
        if !self.json {
            self.text += &text();
        }
    }

    pub fn clear_text(&mut self) {
        self.text.clear();
    }

    /// The text of a file, which in JSON is the field `name`.
    pub fn document(&mut self, name: &str, text: &str) {
        if self.json { self.field(name, text) } else { self.text += text }
    }

    /// The verdict in words, coloured by the status that it sets.
    pub fn headline(&mut self, status: Status, words: &str) {
        let colour = match status {
            Status::Done => AnsiColor::Green,
            Status::OutOfTime | Status::NotDerived | Status::Interrupted => AnsiColor::Yellow,
            _ => AnsiColor::Red,
        };
        let style = Style::new().bold().fg_color(Some(colour.into()));
        self.status = status;
        self.line(format_args!("{style}{words}{style:#}"));
    }

    pub fn title(&mut self, puzzle: &Puzzle) {
        let Some(title) = puzzle.title().filter(|title| !title.is_empty()) else { return };
        let setter = puzzle
            .setter()
            .filter(|setter| !setter.is_empty())
            .map(|setter| format!(" by {}", printable(setter)));
        self.line(format_args!("{}{}", printable(title), setter.unwrap_or_default()));
        self.field("title", title);
    }

    /// Each above its line as it was written, and in JSON as the field `name`.
    pub fn mentions(&mut self, name: &str, mentions: &[Mention]) {
        self.field(name, mentions.iter().map(mention_to_json).collect::<Value>());
        for Mention { diagnostic, .. } in mentions {
            self.line(diagnostic);
            // One word is a given, or a kind with no arguments, and the message has named it already.
            if let Some(at) = diagnostic.location().filter(|at| at.text.contains([' ', ','])) {
                self.line(one_line(&format!("    {}", at.text)));
            }
        }
    }

    pub fn warn(&mut self, warnings: &[Diagnostic]) {
        self.warnings.extend_from_slice(warnings);
    }

    pub fn caution(&mut self, message: String) {
        self.cautions.push(message);
    }

    /// One solution, or two side by side with their differences marked.
    pub fn solutions(&mut self, puzzle: &Puzzle, solutions: &[Answer]) {
        if self.json {
            return self.field(
                "solutions",
                solutions.iter().map(|solution| answer_to_json(solution, puzzle.board())).collect::<Value>(),
            );
        }
        let marked: BTreeSet<_> =
            if let [first, second] = solutions { first.differences(second) } else { BTreeSet::new() };
        let grids = solutions.iter().map(|solution| render::grid(puzzle, solution, &marked));
        self.text.extend(grids.reduce(|left, right| render::side_by_side(&left, &right)));
        if !solutions.is_empty() {
            self.text += &render::legend(puzzle, solutions, &marked);
            self.text += &render::hidden_parts(puzzle, solutions);
        }
    }

    pub fn fail(&mut self, fault: Fault) {
        self.status =
            if matches!(fault, Fault::Query(Error::Expired)) { Status::OutOfTime } else { Status::BadInput };
        self.text.clear();
        let plain =
            |message: String| (format!("error: {}", printable(&message)), json!({ "message": message }));
        let (text, error) = match fault {
            Fault::Query(Error::Input(fault) | Error::Internal(fault)) => {
                self.warnings
                    .retain(|own| (own.message(), own.location()) != (fault.message(), fault.location()));
                (fault.render_error(), diagnostic_to_json(&fault))
            }
            Fault::Query(other) => plain(other.to_string()),
            Fault::Other(message) => plain(message),
        };
        self.errors = text;
        self.field("error", error);
    }

    /// The time is asked for last, so that it covers writing the rest.
    pub fn finish(mut self, elapsed: impl FnOnce() -> Duration) -> Finished {
        let (status, rated) = (self.status, self.rated.take());
        let warnings = self.warnings.iter().unique_by(ToString::to_string);
        if self.json {
            let cautions = self.cautions.iter().map(|message| json!({ "message": message }));
            self.field("warnings", warnings.map(diagnostic_to_json).chain(cautions).collect::<Value>());
            let mut result = Vec::with_capacity(512);
            _ = serde_json::to_writer(&mut result, &std::mem::take(&mut self.fields));
            result.pop();
            let milliseconds = Value::from((elapsed().as_secs_f64() * 1e6).round() / 1e3);
            _ = writeln!(result, r#","ms":{milliseconds}}}"#);
            return Finished { status, rated, result, messages: vec![] };
        }
        let errors = Some(self.errors).filter(|text| !text.is_empty());
        let cautions = self.cautions.iter().map(|message| format!("warning: {}", printable(message)));
        let messages = warnings.map(Diagnostic::render_warning).chain(cautions).chain(errors).collect();
        Finished { status, rated, result: (self.heading + &self.text).into(), messages }
    }
}

/// The text, safe to print and cut short if it would wrap in a wide terminal.
pub fn one_line(text: &str) -> String {
    const COLUMNS: usize = 120;
    if text.chars().nth(COLUMNS).is_none() {
        return printable(text);
    }
    printable(&text.chars().take(COLUMNS - 3).collect::<String>()) + "..."
}

/// Lines of columns that are as wide as their entries.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|own| own.chars().count()).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        row.iter().enumerate().map(|(column, own)| format!("{own:0$}  ", width(column))).collect::<String>()
    };
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

/// `1 clue` or `2 clues`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
