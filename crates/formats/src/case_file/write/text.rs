//! Strings, cells and long lines as they are written out.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::source::{Excerpt, printable};
use itertools::Itertools;
use serde_json::Value as Json;

use crate::results::Result;
use crate::scanner::{nesting, without_comments};

const WIDTH: usize = 100;

/// Whether a character would not come back as itself, or would act on a terminal.
pub(super) fn is_unsafe(character: char) -> bool {
    let is_changed =
        matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    is_changed
        || (!matches!(character, ' '..='~')
            && !printable(character.encode_utf8(&mut [0; 4])).starts_with(character))
}

/// A JSON string, with its unsafe characters escaped.
pub(crate) fn escaped(plain: &str) -> String {
    let mut text = String::with_capacity(plain.len());
    for character in Json::from(plain).to_string().chars() {
        match is_unsafe(character) {
            true => text += &format!("\\u{:04x}", u32::from(character)),
            false => text.push(character),
        }
    }
    text
}

/// JSON or YAML on one line, with each string and key as `quote` writes it.
pub(crate) fn one_line(value: &Json, quote: &dyn Fn(&str) -> String) -> String {
    let entry = |(key, value): (&String, _)| format!("{}: {}", quote(key), one_line(value, quote));
    match value {
        Json::String(text) => quote(text),
        Json::Array(items) => format!("[{}]", items.iter().map(|item| one_line(item, quote)).format(", ")),
        Json::Object(entries) => format!("{{{}}}", entries.iter().map(entry).format(", ")),
        _ => value.to_string(),
    }
}

/// A string that JSON, YAML and rule lines read alike, and that Markdown takes for no fence.
pub(super) fn quoted(text: &str) -> String {
    escaped(text).replace("``", "`\\u0060").replace("~~", "~\\u007e").replace("''", "'\\u0027")
}

/// The cells in their order, with `r1c1..r1c4` for each three or more in a straight line.
pub(super) fn runs(mut cells: &[Cell]) -> impl Iterator<Item = String> {
    let step = |(from, to): (&Cell, &Cell)| {
        let (down, right) =
            (to.row() as isize - from.row() as isize, to.column() as isize - from.column() as isize);
        let reach = from.row().max(from.column()).max(to.row()).max(to.column());
        (down.abs().max(right.abs()) == 1 && reach < Board::LONGEST_SIDE.into()).then_some((down, right))
    };
    std::iter::from_fn(move || {
        let first = cells.first()?;
        let mut steps = cells.iter().tuple_windows().map(step);
        let further =
            steps.next().flatten().map_or(0, |way| steps.take_while(|&next| next == Some(way)).count());
        let run;
        (run, cells) = cells.split_at(if further > 0 { further + 2 } else { 1 });
        Some(if further > 0 { format!("{first}..{}", run[run.len() - 1]) } else { first.to_string() })
    })
}

/// A formula on one line, without its comments.
pub(crate) fn formula(written: &Excerpt) -> Result<String> {
    let (mut text, mut open) = (String::new(), 0);
    for line in written.text.lines() {
        let pieces = without_comments(line).map(|(_, piece)| piece).take_while(|&piece| piece != "#");
        for piece in pieces.chain([" "]) {
            open += nesting(piece);
            match piece.trim() {
                _ if open < 0 => {
                    return Err(written.diagnostic("this formula closes a bracket that is not open"));
                }
                "" if text.is_empty() || text.ends_with(' ') => {}
                "" => text.push(' '),
                _ => text += piece,
            }
        }
    }
    match text.trim_end() {
        _ if open > 0 => Err(written.diagnostic("this formula leaves a bracket open")),
        text if text.contains(is_unsafe) => Err(written.diagnostic("this formula holds a control character")),
        text => Ok(text.into()),
    }
}

/// `head` and then `rest`, which goes on over further lines where it is long. It is cut only
/// inside brackets, unless it `is_free` text.
pub(super) fn wrapped(head: &str, rest: &str, is_free: bool) -> String {
    let (mut words, mut open) = (vec![String::new()], 0);
    for (at, piece) in without_comments(rest) {
        open += nesting(piece);
        if piece == " " && (is_free || open > 0) && !rest[..at].ends_with("\":") {
            words.push(String::new());
        } else if let Some(word) = words.last_mut() {
            *word += piece;
        }
    }
    let margin = " ".repeat(head.len() - head.trim_start().len() + 2);
    let mut text = format!("{head}{}", words[0]);
    let mut column = text.chars().count();
    for word in &words[1..] {
        let length = word.chars().count();
        if column + 1 + length > WIDTH {
            text = text + "\n" + &margin;
            column = margin.len() + length;
        } else {
            text.push(' ');
            column += 1 + length;
        }
        text += word;
    }
    text
}

/// An entry for each place, in rows. Spaces part the boxes, or every entry if some has several characters.
pub(super) fn digit_grid(board: &Board, digits: &BTreeMap<Cell, i64>) -> String {
    let top_of_box = |cells: &Vec<Cell>| cells.iter().take_while(|cell| cell.row() == cells[0].row()).count();
    let box_width = board.regions.iter().map(top_of_box).all_equal_value().ok().filter(|&width| width > 1);
    let group = if digits.values().all(|digit| (0..=9).contains(digit)) { box_width } else { Some(1) };
    let entries = board.places().map(|place| digits.get(&place).map_or(".".into(), i64::to_string));
    let row = |row: &[String]| row.chunks(group.unwrap_or(row.len())).map(<[_]>::concat).join(" ");
    entries.collect_vec().chunks(board.columns()).map(|entries| format!("\n  {}", row(entries))).collect()
}
