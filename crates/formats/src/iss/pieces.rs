//! A text cut wherever a puzzle could end, with what each piece holds.

use clausoku_language::source::Span;
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;

use super::layout::size;
use super::plain::{self, Form};
use super::{text, tree};

/// Whole constraints, a link, or a puzzle in a plain form.
pub(super) struct Piece {
    pub span: Span,
    pub follows_blank_line: bool,
    pub form: Option<Form>,
    is_link: bool,
    /// Whether it is a link that goes on after its constraints.
    pub is_closed_link: bool,
    /// Those inside a group do not count.
    pub constraints: usize,
    pub shapes: usize,
    pub opens_with_shape: bool,
    /// The rows and the columns of its `Shape`.
    pub size: Option<(u16, u16)>,
    lists_givens: bool,
    /// The row and the column of each cell that is given one digit.
    pub given: Vec<(u16, u16)>,
    /// The same of each cell in a `Cage`.
    pub caged: Vec<(u16, u16)>,
    /// Of all the cells that it names.
    pub last_row: u16,
    pub last_column: u16,
    open_groups: usize,
}

/// Words that cannot be parted, since all but the first begin in the middle of a constraint.
struct Run {
    words: Vec<Span>,
    follows_blank_line: bool,
    form: Option<Form>,
}

pub(super) fn of(input: &Span) -> Vec<Piece> {
    let runs = runs(input);
    // A break inside a constraint shows the width at which the text was wrapped.
    let wrapped =
        runs.iter().filter(|run| run.form.is_none()).flat_map(|run| run.words.iter().dropping_back(1));
    let widths: FxHashSet<usize> = wrapped.map(|word| word.text().len()).collect();
    let (mut pieces, mut was_full) = (Vec::<Piece>::new(), false);
    for run in &runs {
        let open_groups = pieces.last().map_or(0, |last| last.open_groups);
        let piece = Piece::new(run, open_groups);
        match pieces.last_mut() {
            Some(last) if open_groups > 0 || (was_full && last.may_go_on_with(&piece)) => last.extend(piece),
            _ => pieces.push(piece),
        }
        was_full = run.words.last().is_some_and(|word| widths.contains(&word.text().len()));
    }
    pieces
}

fn runs(input: &Span) -> Vec<Run> {
    let lines =
        input.lines().map(|line| line.trimmed()).filter(|line| !line.text().starts_with('#')).collect_vec();
    let mut runs: Vec<Run> = Vec::new();
    for section in lines.split(|line| line.text().is_empty()) {
        let mut follows_blank_line = true;
        let mut start = |runs: &mut Vec<Run>, words, form| {
            runs.push(Run { words, follows_blank_line: std::mem::take(&mut follows_blank_line), form });
        };
        let form_of = |lines: &[Span]| {
            plain::form(&lines.iter().flat_map(|line| line.text().split_whitespace()).join(""))
        };
        let is_list = |line: &[Span]| matches!(form_of(line), Some(Form::Killer | Form::Jigsaw));
        match form_of(section) {
            None | Some(Form::Killer) if section.chunks(1).all(is_list) => {
                section.chunks(1).for_each(|line| start(&mut runs, line.to_vec(), form_of(line)));
            }
            Some(form) => start(&mut runs, section.to_vec(), Some(form)),
            None => {
                let words = section
                    .iter()
                    .flat_map(|line| line.text().split_whitespace().map(|word| line.around(word)));
                for word in words {
                    match runs.last_mut() {
                        Some(run) if !opens_constraint(word.text()) => run.words.push(word),
                        _ => start(&mut runs, vec![word], None),
                    }
                }
            }
        }
    }
    runs
}

/// False for a row of a grid that starts with a blank.
fn opens_constraint(word: &str) -> bool {
    let Some(rest) = word.strip_prefix('.') else { return false };
    let (name, after) =
        rest.split_at(rest.find(|next: char| !next.is_ascii_alphabetic()).unwrap_or(rest.len()));
    after.starts_with(['~', '%']) || name == "End" || tree::is_type(name)
}

/// The row and the column of a name such as `R2Ca`.
fn cell(name: &str) -> Option<(u16, u16)> {
    let [b'R' | b'r', row, b'C' | b'c', column, ..] = *name.as_bytes() else { return None };
    let number = |digit| char::from(digit).to_digit(17).map(|number| number as u16);
    number(row).zip(number(column))
}

impl Piece {
    fn new(run: &Run, open_groups: usize) -> Self {
        let mut written: String = run.words.iter().map(Span::text).collect();
        let is_link = text::opens_link(&written);
        // A link may be encoded twice.
        for _ in 0..2 {
            if !written.contains('~') {
                written = percent_decode_str(&written).decode_utf8_lossy().into_owned();
            }
        }
        let string = if is_link { written.split_once("q=").map_or("", |(_, query)| query) } else { &written };
        let mut piece = Self {
            span: run.words[0].through(&run.words[run.words.len() - 1]),
            follows_blank_line: run.follows_blank_line,
            form: run.form,
            is_link,
            is_closed_link: is_link && string.contains(['&', '#', '>', '"']),
            constraints: 0,
            shapes: 0,
            opens_with_shape: string.starts_with(".Shape"),
            size: None,
            lists_givens: false,
            given: vec![],
            caged: vec![],
            last_row: 0,
            last_column: 0,
            open_groups,
        };
        if run.form.is_none() {
            string.split('.').filter(|written| !written.is_empty()).for_each(|written| piece.count(written));
        }
        piece
    }

    fn count(&mut self, constraint: &str) {
        let mut arguments = constraint.split('~');
        let (name, is_outermost) = (arguments.next().unwrap_or_default(), self.open_groups == 0);
        self.constraints += usize::from(is_outermost);
        arguments.clone().filter_map(cell).for_each(|place| self.stretch(place));
        match name {
            "Or" | "And" | "Replicate" => self.open_groups += 1,
            "End" => self.open_groups = self.open_groups.saturating_sub(1),
            "Shape" => (self.shapes, self.size) = (self.shapes + 1, arguments.next().and_then(size)),
            "Cage" if is_outermost => self.caged.extend(arguments.filter_map(cell)),
            "" | "Given" if is_outermost => {
                self.lists_givens |= arguments.clone().nth(1).is_some();
                self.given.extend(arguments.filter(|entry| entry.matches('_').count() == 1).filter_map(cell));
            }
            _ => {}
        }
    }

    fn stretch(&mut self, (row, column): (u16, u16)) {
        (self.last_row, self.last_column) = (self.last_row.max(row), self.last_column.max(column));
    }

    /// Whether it holds enough to be a puzzle that ISS wrote.
    pub fn may_stand_alone(&self) -> bool {
        self.is_link || self.constraints > 1 || self.lists_givens
    }

    /// ISS writes the `Shape` and the givens once in a string.
    fn may_go_on_with(&self, next: &Self) -> bool {
        let repeats = next.opens_with_shape || (self.lists_givens && next.lists_givens);
        !repeats && !next.follows_blank_line && self.shapes + next.shapes < 2
    }

    fn extend(&mut self, next: Self) {
        self.span = self.span.through(&next.span);
        self.constraints += next.constraints;
        self.shapes += next.shapes;
        self.size = self.size.or(next.size);
        self.lists_givens |= next.lists_givens;
        self.stretch((next.last_row, next.last_column));
        self.given.extend(next.given);
        self.caged.extend(next.caged);
        self.open_groups = next.open_groups;
    }
}
