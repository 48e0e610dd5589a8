//! Changes to a case file that keep the rest of it as it was typed.
//!
//! Each goes by the places that the reader found. The result is read again, and given only if it says what the
//! old file did but for that change.

mod givens;
mod numbers;

use std::collections::BTreeMap;
use std::ops::Range;

use clausoku_language::puzzle::{Cell, Clue, Puzzle};
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use self::numbers::{NumberField, numbers_of};
use super::Parsed;
use super::line::{Line, indentation};
use super::write::header::scalar;
use crate::decode::Decoder;
use crate::results::{Result, ensure};

/// A case file that can be read.
pub struct CaseFile {
    typed: String,
    /// Its spans are in the text that the reader made of `typed`, which has the same lines.
    parsed: Parsed,
    puzzle: Puzzle,
}

/// What a file says, as far as an edit could change it.
#[derive(PartialEq)]
struct Contents {
    /// Every logical line but those of givens.
    statements: Vec<String>,
    givens: BTreeMap<Cell, i64>,
    title: Option<String>,
}

/// A range of the reader's text, and what takes its place.
type Splice = (Range<usize>, String);

impl CaseFile {
    pub fn read(name: &str, typed: String) -> Result<Self> {
        let input = Decoder::new(name, typed.as_bytes()).into_whole()?;
        Ok(Self { parsed: Parsed::of(&input)?, puzzle: super::read(&input)?, typed })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn into_text(self) -> String {
        self.typed
    }

    /// With these rule lines after the last one. They are the last clues of its puzzle.
    pub fn with_lines(&self, lines: &[String]) -> Result<Self> {
        let mut wanted = self.contents();
        wanted.statements.extend_from_slice(lines);
        let last = self.parsed.lines.iter().rposition(|(_, line)| !matches!(line, Line::Givens(_)));
        self.first_that_says(self.insertions(last, lines), &wanted)
    }

    /// Without the clue at `index`, its `draw` lines and the comments on its own lines.
    pub fn without_clue(&self, index: usize) -> Result<Self> {
        let (place, clue) = self.line_of_clue(index)?;
        let lines = &self.parsed.lines[place..=place + clue.drawings.len()];
        let whole = lines[0].0.through(&lines[lines.len() - 1].0).range();
        let mut wanted = self.contents();
        let first = self.statements_before(place);
        wanted.statements.drain(first..first + lines.len());
        let splice = (self.line_start(whole.start)..self.line_end(whole.end), String::new());
        self.first_that_says([splice], &wanted)
    }

    /// With this title, and a header for it if there is none.
    pub fn with_title(&self, title: &str) -> Result<Self> {
        let (entry, header) = (format!("title: {}\n", scalar(title)), &self.parsed.header.node);
        let old = header.map("the header")?.iter().find(|(key, _)| key.text == "title");
        let start = self.parsed.input.trimmed().range().start;
        let splice = match old {
            Some((key, value)) => {
                let written = key.span.through(&value.span).trimmed().range();
                (written.start..self.line_end(written.end), entry)
            }
            None if self.parsed.body.range().start > 0 => (self.line_end(start)..self.line_end(start), entry),
            None => (0..0, format!("---\n{entry}---\n")),
        };
        self.first_that_says([splice], &Contents { title: Some(title.into()), ..self.contents() })
    }

    fn line_of_clue(&self, index: usize) -> Result<(usize, &Clue)> {
        let clue = self.puzzle.clues.get(index).ok_or_else(|| Diagnostic::new("there is no such clue"))?;
        let place =
            self.parsed.lines.iter().position(|(span, _)| span.range().start == clue.span.range().start);
        let in_header = || clue.span.diagnostic("this is part of the header, so change it in the text");
        Ok((place.ok_or_else(in_header)?, clue))
    }

    fn statements_before(&self, place: usize) -> usize {
        self.parsed.lines[..place].iter().filter(|(_, line)| !matches!(line, Line::Givens(_))).count()
    }

    /// The ways to put `lines` below the logical line at `place`, or where rules belong if there is none.
    fn insertions(&self, place: Option<usize>, lines: &[String]) -> Vec<Splice> {
        let at = |offset: usize, block: String| {
            let is_open = !self.text()[..offset].ends_with('\n');
            (offset..offset, if is_open { format!("\n{block}") } else { block })
        };
        let block = |margin: &str| lines.iter().map(|line| format!("{margin}{line}\n")).join("");
        let Some(place) = place.or(self.parsed.lines.len().checked_sub(1)) else {
            let end = self.text().len();
            let in_fence = self.parsed.fences.rules.last().map(|fence| at(fence.range().start, block("")));
            let at_end = [at(end, block("")), at(end, format!("\n```rules\n{}```\n", block("")))];
            return in_fence.into_iter().chain(at_end).collect();
        };
        let above = &self.parsed.lines[..=place];
        let (leader, _) = above.iter().rfind(|(_, line)| !matches!(line, Line::Draw(_))).unwrap_or(&above[0]);
        let start = self.line_start(leader.range().start);
        let margin: String = self.text()[start..].chars().take(indentation(leader)).collect();
        vec![at(self.line_end(above[place].0.range().end), block(&margin))]
    }

    fn text(&self) -> &str {
        self.parsed.input.text()
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text()[..offset].rfind('\n').map_or(0, |feed| feed + 1)
    }

    /// Past the line feed.
    fn line_end(&self, offset: usize) -> usize {
        self.text()[offset..].find('\n').map_or(self.text().len(), |feed| offset + feed + 1)
    }

    fn contents(&self) -> Contents {
        let statements = self.parsed.lines.iter().filter(|(_, line)| !matches!(line, Line::Givens(_)));
        Contents {
            statements: statements.map(|(span, _)| span.text().into()).collect(),
            givens: self.puzzle.givens().collect(),
            title: self.puzzle.title.clone(),
        }
    }

    /// The file after the first of these splices that makes it say just what is `wanted`.
    fn first_that_says(&self, splices: impl IntoIterator<Item = Splice>, wanted: &Contents) -> Result<Self> {
        let mut fault = Diagnostic::new("this change can be made only in the text");
        for splice in splices {
            match self.spliced(splice) {
                Ok(changed) if changed.contents() == *wanted => return Ok(changed),
                Ok(_) => {}
                Err(error) => fault = error.without_place(),
            }
        }
        Err(fault)
    }

    /// The reader straightens quotes and dashes, so each line that is left alone goes back to how it was typed.
    fn spliced(&self, (range, replacement): Splice) -> Result<Self> {
        let mut text = self.text().to_owned();
        text.replace_range(range, &replacement);
        let (read, typed) = (self.text().split_inclusive('\n'), self.typed.split_inclusive('\n'));
        if self.text() != self.typed && read.clone().count() == typed.clone().count() {
            let as_typed: FxHashMap<_, _> = read.zip(typed).collect();
            text = text.split_inclusive('\n').map(|line| *as_typed.get(line).unwrap_or(&line)).collect();
        }
        Self::read(&self.parsed.input.source().name, text)
    }

    /// With `written` for the number or the list of numbers at `field` of [`numbers_of`] the clue at `index`.
    pub fn with_number(&self, index: usize, field: usize, written: &str) -> Result<Self> {
        let (place, clue) = self.line_of_clue(index)?;
        let fields = numbers_of(clue);
        ensure!(field < fields.len(), Diagnostic::new("this clue has no such number"));
        let (range, replacement) = (fields[field].span.range(), fields[field].rewritten(written)?);
        let (mut wanted, line) = (self.contents(), &self.parsed.lines[place].0);
        wanted.statements[self.statements_before(place)].replace_range(within(line, &range), &replacement);
        self.first_that_says([(range, replacement)], &wanted)
    }
}

/// `range` of the whole text, counted from the start of `outer`.
fn within(outer: &Span, range: &Range<usize>) -> Range<usize> {
    range.start - outer.range().start..range.end - outer.range().start
}
