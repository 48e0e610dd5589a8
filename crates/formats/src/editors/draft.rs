//! A puzzle that is being read, and the clues and notes that mean the same in both tools.
//!
//! A few bytes of JSON can name many cells, so the size of the clues is limited here.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Board, Cell, Datum, DatumValue, Given, Puzzle, Use};
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;

use super::geometry;
use crate::houses::lays_out_board;
use crate::json_tree::Json;
use crate::results::{Result, ensure};

const MOST_CLUES: usize = 50_000;
/// Cells and numbers, over all the clues.
const MOST_ITEMS: usize = 1_000_000;
/// Further warnings, or further rules that were not read, would tell the user nothing new.
const MOST_REMARKS: usize = 100;

const LONGEST_QUOTE: usize = 300;

/// No sentence that has only these words asks for more than rows, columns and boxes.
const PLAIN_WORDS: [&str; 8] =
    ["normal", "standard", "classic", "regular", "usual", "sudoku", "rules", "apply"];

pub(crate) struct Draft {
    pub puzzle: Puzzle,
    region_of: BTreeMap<Cell, i64>,
    items: usize,
}

fn size(datum: &Datum) -> usize {
    if let DatumValue::List(items) = &datum.value { 1 + items.iter().map(size).sum::<usize>() } else { 1 }
}

fn remark(remarks: &mut Vec<Diagnostic>, new: Diagnostic) {
    if remarks.len() < MOST_REMARKS && remarks.iter().all(|old| old.message() != new.message()) {
        remarks.push(new);
    }
}

impl Draft {
    /// The title is under the key `title` of `json`.
    pub fn new(board: Board, json: &Json, title: &str) -> Self {
        let region_of = geometry::numbered(&board.regions);
        let text = |key| json.filled(key).map(|value| value.text().to_owned());
        let puzzle =
            Puzzle { title: text(title), setter: text("author"), ..Puzzle::blank(board, json.span.clone()) };
        Self { puzzle, region_of, items: 0 }
    }

    pub fn board(&self) -> &Board {
        &self.puzzle.board
    }

    /// Adds a clue, unless its list of cells is empty.
    pub fn add(&mut self, clue: Use) -> Result<()> {
        if clue.cells.as_ref().is_some_and(|cells| size(cells) == 1) {
            return Ok(());
        }
        let arguments = clue.arguments.iter().flat_map(|argument| &argument.value);
        self.items += clue.cells.iter().chain(arguments).map(size).sum::<usize>();
        let limit = format_args!("at most {MOST_CLUES} clues, of {MOST_ITEMS} cells in all");
        ensure!(!self.is_full(), clue.reference, "a puzzle may have {limit}");
        self.puzzle.assert(clue);
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.items > MOST_ITEMS || self.puzzle.clues.len() >= MOST_CLUES
    }

    /// Leaves a clue unread if the `result` of reading it is an error, so that the puzzle may be used without it.
    pub fn recover(&mut self, what: &str, result: Result<()>) -> Result<()> {
        match result {
            Err(error) if !self.is_full() => {
                remark(&mut self.puzzle.unread, error.prefaced(&format!("{what} cannot be read")));
                Ok(())
            }
            result => result,
        }
    }

    pub fn warn(&mut self, span: &Span, message: impl Into<String>) {
        self.add_warning(span.diagnostic(message));
    }

    pub fn add_warning(&mut self, warning: Diagnostic) {
        remark(&mut self.puzzle.warnings, warning);
    }

    /// SudokuPad shows these to the player, so they may be clues.
    pub fn warn_of_pencil_marks(&mut self, span: &Span) {
        self.warn(span, "pencil marks that are not marked as given are ignored");
    }

    pub fn warn_of_drawing(&mut self, span: &Span, what: &str) {
        self.warn(span, format!("{what} is only a drawing, so any rule that it stands for is not read"));
    }

    pub fn warn_of_unfinished(&mut self, span: &Span, what: &str) {
        self.warn(span, format!("this {what} is unfinished, so it asks nothing"));
    }

    pub fn leave_unread(&mut self, span: &Span, message: impl Into<String>) {
        remark(&mut self.puzzle.unread, span.diagnostic(message));
    }

    /// Leaves unread whatever `object`, which is `what`, has under a key that is in none of the `known` lists.
    pub fn only_keys(&mut self, object: &Json, what: &str, known: &[&[&str]]) -> Result<()> {
        for (key, value) in object.entries()?.filter(|(key, _)| known.iter().all(|keys| !keys.contains(key)))
        {
            self.leave_unread(&value.span, format!("{what} has `{key}`, which is not a known rule"));
        }
        Ok(())
    }

    pub fn digit(&self, json: &Json) -> Result<i64> {
        let symbols = &self.board().symbols;
        json.within(symbols[0]..=symbols[symbols.len() - 1], "a digit")
    }

    /// The digits under `key`, which may be absent.
    pub fn digits(&self, json: &Json, key: &str) -> Result<Vec<i64>> {
        json.list(key)?.iter().map(|digit| self.digit(digit)).collect()
    }

    /// Reads the `value` of each cell. One that is not `given` is a player's, or part of a stored solution.
    pub fn place_digits(&mut self, cells: &[&Json]) -> Result<()> {
        let (mut digits, mut first_entered) = (BTreeMap::new(), None);
        for (cell, json) in self.board().places().zip(cells) {
            let is_empty = |value: &&Json| value.as_integer() == Some(0) && self.board().symbols[0] > 0;
            let Some(value) = json.filled("value").filter(|value| !is_empty(value)) else { continue };
            if json.flag("given")? {
                self.puzzle.givens.push(Given { cell, digit: self.digit(value)?, span: json.span.clone() });
            } else {
                first_entered = first_entered.or(Some(&json.span));
            }
            digits.extend(self.digit(value).ok().map(|digit| (cell, digit)));
        }
        match first_entered {
            Some(_) if digits.len() == self.board().active.len() => {
                self.puzzle.stored_solution = Some(digits)
            }
            Some(span) => self.warn(span, "digits that were entered but are not givens are ignored"),
            None => {}
        }
        Ok(())
    }

    pub fn differ(&mut self, cells: &[Cell], span: &Span) -> Result<()> {
        if cells.len() < 2 { Ok(()) } else { self.add(Use::new("unique", span).on(cells)) }
    }

    pub fn disjoint_groups(&mut self, span: &Span) -> Result<()> {
        let Some(groups) = geometry::disjoint_groups(&self.board().regions) else {
            self.leave_unread(span, "disjoint groups cannot be read without regions of one size");
            return Ok(());
        };
        groups.iter().try_for_each(|group| self.differ(group, span))
    }

    /// The `value` of a clue. Setters also type text there, such as `>10`, which is left unread.
    pub fn number(&mut self, what: &str, clue: &Json) -> Option<i64> {
        let value = clue.filled("value")?;
        if value.as_integer().is_none() {
            let message = format!("{what} has the value `{}`, which is not a whole number", value.text());
            self.leave_unread(&value.span, message);
        }
        value.as_integer()
    }

    /// A total of 0 is none.
    pub fn cage(&mut self, cells: &[Cell], total: Option<i64>, span: &Span) -> Result<()> {
        let cage = Use::new("cage", span).on(cells);
        self.add(match total {
            None | Some(0) => cage,
            Some(total) => cage.with("total", total),
        })
    }

    /// The first cell of each line is where it leaves the bulb, and is not added.
    pub fn arrows(&mut self, bulb: &[Cell], lines: &[(Vec<Cell>, &Span)], span: &Span) -> Result<()> {
        if bulb.is_empty() || lines.is_empty() || lines.iter().any(|(line, _)| line.len() < 2) {
            self.warn_of_unfinished(span, "arrow");
        }
        let mut finished = lines.iter().filter(|(line, _)| !bulb.is_empty() && line.len() > 1);
        finished
            .try_for_each(|(line, span)| self.add(Use::new("arrow", span).on(&line[1..]).with("bulb", bulb)))
    }

    /// A line whose first and last cells are the `ends` of its kind.
    pub fn ended_line(&mut self, kind: &str, line: &[Cell], span: &Span) -> Result<()> {
        let &[first, _, .., last] = line else {
            self.warn_of_unfinished(span, "line");
            return Ok(());
        };
        self.add(Use::new(kind, span).on(&line[1..line.len() - 1]).with("ends", vec![first, last]))
    }

    /// Unless it is stated, the gap is half the number of digits, rounded down.
    pub fn lockout(&mut self, line: &[Cell], gap: Option<i64>, span: &Span) -> Result<()> {
        let gap = gap.unwrap_or(self.board().symbols.len() as i64 / 2);
        match *line {
            [] | [_] => Ok(()),
            [_, _] => self.add(Use::new("whispers", span).on(line).with("gap", gap)),
            [first, ref inside @ .., last] => self
                .add(Use::new("lockout", span).on(inside).with("ends", vec![first, last]).with("gap", gap)),
        }
    }

    /// A region sum line, which may branch or close. `pooled` makes one sum of all the visits to a region.
    pub fn region_sum(&mut self, lines: &[Vec<Cell>], pooled: bool, span: &Span) -> Result<()> {
        if self.region_of.is_empty() {
            self.leave_unread(span, "a region sum line cannot be read without regions");
            return Ok(());
        }
        let region = |cell| self.region_of.get(&cell).copied().unwrap_or(-1);
        if let [line] = lines {
            let closed = line.len() > 3 && line.first() == line.last();
            let cells = &line[usize::from(closed)..];
            if cells.iter().all_unique() && cells.iter().all(|&cell| region(cell) >= 0) {
                let options = [("loop", closed), ("combine", pooled)].into_iter().filter(|&(_, is_on)| is_on);
                let clue = Use::new("region-sum", span).on(cells);
                return self.add(options.fold(clue, |clue, (name, _)| clue.with(name, true)));
            }
        }
        let groups = if pooled {
            geometry::regions(lines.iter().flatten().unique().map(|&cell| (region(cell), cell)))
        } else {
            geometry::connected(lines, |a, b| region(a) == region(b))
        };
        self.add(Use::new("equal-sums", span).with("groups", groups))
    }

    /// Comes after the houses are asserted, since they may be all that the prose asks for.
    pub fn warn_of_prose(&mut self, prose: &str, span: &Span) {
        self.puzzle.prose =
            self.puzzle.prose.take().or(Some(prose.trim().into()).filter(|prose: &String| !prose.is_empty()));
        let is_sudoku = !self.board().regions.is_empty() && self.puzzle.clues.iter().any(lays_out_board);
        let mut words = prose.split(|next: char| next.is_whitespace() || ".,:;!-+*•".contains(next));
        let is_plain =
            |word: &str| is_sudoku && PLAIN_WORDS.iter().any(|plain| plain.eq_ignore_ascii_case(word));
        if words.all(|word| word.is_empty() || is_plain(word)) {
            return;
        }
        let mut quote = prose.split_whitespace().join(" ");
        if let Some((end, _)) = quote.char_indices().nth(LONGEST_QUOTE) {
            quote.replace_range(end.., "...");
        }
        let warning = span.diagnostic(format!("the rules in words are not read: {quote}"));
        let hint = "only the constraints count; to add a rule that they lack, first use `convert --to rules`";
        self.add_warning(warning.with_hint(hint));
    }

    /// `json` is a list of digits or of rows, or else `text` has them, parted by commas, spaces or nothing.
    pub fn store_solution(&mut self, json: &Json, text: &str) {
        let board = self.board();
        let words =
            text.split(|next: char| next == ',' || next.is_whitespace()).filter(|word| !word.is_empty());
        let entries: Vec<&str> = match json.items() {
            Ok(items) => items.iter().flat_map(Json::one_or_many).map(Json::text).collect(),
            Err(_) if words.clone().count() == board.active.len() => words.collect(),
            Err(_) => words.flat_map(|word| word.matches(|_| true)).collect(),
        };
        let is_blank =
            |entry: &str| matches!(entry, "" | "." | "?" | "null") || (entry == "0" && board.symbols[0] > 0);
        if entries.iter().all(|entry| is_blank(entry)) {
            return;
        }
        let filled = board.places().zip(&entries).filter(|(_, entry)| !is_blank(entry));
        let digits: Option<_> = filled.map(|(cell, entry)| Some((cell, entry.parse().ok()?))).collect();
        match digits.filter(|_| entries.len() == board.active.len()) {
            None => self.warn(&json.span, "the stored solution is not a digit for each cell, and is ignored"),
            digits => self.puzzle.stored_solution = digits,
        }
    }
}
