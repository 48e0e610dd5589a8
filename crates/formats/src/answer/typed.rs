//! Answers as a person types them: grids or lists of cells, in sections.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Answer, Board, Cell, Number};
use clausoku_language::source::{Span, suggestion};
use itertools::Itertools;

use crate::datum::parse_number;
use crate::digits::{off_board, parse_assignments, parse_symbol};
use crate::results::{Result, ensure};
use crate::scanner::Scanner;

/// The candidates of each cell that has several.
pub type Marks = BTreeMap<Cell, Vec<i64>>;

const SECTIONS: [&str; 3] = ["digits", "shading", "values"];
const BLANK: &str = ".";
const UNDECIDED: &str = "?";

/// Whether each character of a grid is an entry, or each word.
#[derive(Clone, Copy)]
enum Entries {
    Characters,
    Words,
    /// Words that may have commas in them.
    Lists,
}

/// A grid of entries either skips the places that the board leaves out, or has `.` at each of them.
pub(super) fn read(input: &Span, board: &Board) -> Result<Answer> {
    let [digits, shading, values] = sections(input)?;
    let mut answer = Answer::default();
    if let Some(section) = digits {
        let entries = if board.has_narrow_symbols() { Entries::Characters } else { Entries::Words };
        answer.digits = by_cell(&section, board, entries, |entry| match entry.text() {
            BLANK | UNDECIDED => Ok(None),
            "0" if !board.symbols.contains(&0) => Ok(None),
            text => parse_symbol(board, entry, text).map(Some),
        })?;
    }
    with_shading_and_values(answer, board, shading, values)
}

/// The same with each cell's candidates as one word. `None` unless the words fit the board.
pub(super) fn read_marked(input: &Span, board: &Board) -> Result<Option<(Answer, Marks)>> {
    let [Some(digits), shading, values] = sections(input)? else { return Ok(None) };
    let Ok(words) = by_cell(&digits, board, Entries::Lists, |word| Ok(Some(word.clone()))) else {
        return Ok(None);
    };
    let (mut answer, mut marks) = (Answer::default(), Marks::new());
    for (cell, word) in words.into_iter().filter(|(_, word)| ![BLANK, UNDECIDED].contains(&word.text())) {
        let listed =
            word.text().split(',').flat_map(|part| part.split_inclusive(|_| board.has_narrow_symbols()));
        let digits: Vec<_> = listed.map(|digit| parse_symbol(board, &word, digit)).try_collect()?;
        match digits[..] {
            [] => {}
            [only] => _ = answer.digits.insert(cell, only),
            _ => _ = marks.insert(cell, digits),
        }
    }
    Ok(Some((with_shading_and_values(answer, board, shading, values)?, marks)))
}

fn with_shading_and_values(
    mut answer: Answer,
    board: &Board,
    shading: Option<Span>,
    values: Option<Span>,
) -> Result<Answer> {
    if let Some(section) = shading {
        answer.shading = by_cell(&section, board, Entries::Characters, |entry| match entry.text() {
            "#" => Ok(Some(true)),
            BLANK => Ok(Some(false)),
            UNDECIDED => Ok(None),
            _ => Err(entry.diagnostic("a shade is `#` for a shaded cell, `.` for an unshaded one, or `?`")),
        })?;
    }
    if let Some(section) = values {
        let mut stated = by_cell(&section, board, Entries::Words, |entry| match entry.text() {
            BLANK => Ok(None),
            UNDECIDED => Ok(Some(None)),
            text => parse_number(entry, text).map(|value| Some(Some(value))),
        })?;
        for (&cell, &digit) in &answer.digits {
            stated.entry(cell).or_insert(Some(Number::from(digit)));
        }
        answer.values = stated.into_iter().filter_map(|(cell, value)| Some((cell, value?))).collect();
    }
    Ok(answer)
}

/// The text of each of the [`SECTIONS`]. The digits need no heading if they come first.
fn sections(input: &Span) -> Result<[Option<Span>; 3]> {
    let mut sections: [Option<Span>; 3] = Default::default();
    let mut current = 0;
    for line in input.lines().map(|line| line.trimmed()).filter(|line| !line.text().is_empty()) {
        if line.text().starts_with("```") {
            continue;
        }
        let mut scanner = Scanner::new(line.clone());
        let heading = scanner.take_while(char::is_alphabetic);
        let name = heading.text();
        if let Some(named) = SECTIONS.iter().position(|section| section.eq_ignore_ascii_case(name)) {
            scanner.eat(':');
            current = named;
            let rest = scanner.rest();
            let is_legend = rest.contains("unshaded");
            if sections[current]
                .replace(line.around(if is_legend { &rest[rest.len()..] } else { rest }))
                .is_some()
            {
                return Err(heading.diagnostic(format!("this answer has two `{name}` sections")));
            }
        } else if suggestion(name, SECTIONS).is_some() {
            return Err(heading
                .diagnostic(format!("there is no section `{name}`"))
                .suggesting(name, SECTIONS));
        } else if sections.iter().any(Option::is_some) || !is_title(line.text()) {
            let section = &mut sections[current];
            *section = Some(section.as_ref().unwrap_or(&line).through(&line));
        }
    }
    Ok(sections)
}

/// Whether a line above the digits is a title or a comment.
fn is_title(line: &str) -> bool {
    let starts_with_word =
        line.trim_start_matches('"').chars().take_while(|next| next.is_alphabetic()).count() > 1;
    let is_row = line.split([' ', '\t', ',', ';']).filter(|word| word.parse::<i64>().is_ok()).count() > 3;
    !is_row
        && (line.starts_with('#') || line.starts_with("sep=") || (starts_with_word && !line.contains('=')))
}

fn by_cell<T>(
    section: &Span,
    board: &Board,
    entries: Entries,
    read: impl Fn(&Span) -> Result<Option<T>>,
) -> Result<BTreeMap<Cell, T>> {
    let text = section.text();
    let placed = if text.contains('=') && text.contains(['r', 'R']) {
        let items = parse_assignments(board, text, |item| section.around(item))?;
        items.into_iter().map(|item| (item.cell, section.around(item.value))).collect()
    } else {
        grid(section, board, entries)?
    };
    let entry = |(cell, entry)| Ok(read(&entry)?.map(|value| (cell, value)));
    placed.into_iter().map(entry).flatten_ok().collect()
}

/// The entry for each cell. Where there is a line for each row, each line must fit its row.
fn grid(section: &Span, board: &Board, entries: Entries) -> Result<Vec<(Cell, Span)>> {
    let lines = section.lines().map(|line| (split(&line, entries), line));
    let lines = lines.filter(|(found, _)| !found.is_empty()).collect_vec();
    let mut found = lines.iter().flat_map(|(found, _)| found);
    if let Some(stray) = found.find(|entry| entry.text().starts_with(char::is_alphabetic)) {
        return Err(stray.diagnostic(format!("`{}` does not belong in a grid", stray.text())));
    }
    let places = board.places().collect_vec();
    if lines.len() == board.rows() {
        let rows = lines.into_iter().zip(places.chunks(board.columns()));
        rows.map(|((found, line), row)| fit(found, row, board, &line, "row")).flatten_ok().collect()
    } else {
        let found = lines.into_iter().flat_map(|(found, _)| found).collect();
        fit(found, &places, board, &section.trimmed(), "grid")
    }
}

fn split(line: &Span, entries: Entries) -> Vec<Span> {
    let is_frame = |next: char| {
        next.is_whitespace() || matches!(next, ',' | ';' | '"' | '*' | '|' | '+' | '=' | '─'..='╿')
    };
    // A table with decimal points has `5.0` for 5.
    let fields = line.text().split([',', ';', '\t']).map(|field| field.trim().strip_suffix(".0"));
    if let Some(whole @ [_, _, ..]) = fields.collect::<Option<Vec<_>>>().as_deref() {
        return whole.iter().map(|number| line.around(number)).collect();
    }
    match entries {
        Entries::Characters => {
            let characters = line.characters().filter(|&(next, _)| !is_frame(next) && next != '-');
            characters.map(|(_, span)| span).collect()
        }
        Entries::Lists if line.text().contains("---") => vec![],
        Entries::Words | Entries::Lists => {
            let parts = |next| is_frame(next) && (next != ',' || matches!(entries, Entries::Words));
            let words = line.text().split(parts).filter(|word| word.contains(|next| next != '-'));
            words.map(|word| line.around(word)).collect()
        }
    }
}

/// Pairs the entries `found` in the `what` at `written` with the cells among `places`.
fn fit(
    found: Vec<Span>,
    places: &[Cell],
    board: &Board,
    written: &Span,
    what: &str,
) -> Result<Vec<(Cell, Span)>> {
    let cells = places.iter().copied().filter(|&place| board.contains(place)).collect_vec();
    if found.len() == cells.len() {
        return Ok(cells.into_iter().zip(found).collect());
    }
    let (needed, count) = (cells.len(), found.len());
    ensure!(count == places.len(), written, "this {what} should have {needed} entries, but has {count}");
    let (kept, left_out): (Vec<_>, Vec<_>) =
        places.iter().copied().zip(found).partition(|&(place, _)| board.contains(place));
    match left_out.iter().find(|(_, entry)| entry.text() != BLANK) {
        Some((place, entry)) => Err(off_board(entry, *place).with_hint("write `.` there")),
        None => Ok(kept),
    }
}
