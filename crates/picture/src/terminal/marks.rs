//! Candidates as a grid of pencil marks.

use std::collections::BTreeMap;
use std::fmt::Display;

use clausoku_language::puzzle::{Board, Candidates, Cell, Number, Settled, Value};
use clausoku_language::source::printable;
use itertools::Itertools;

use super::borders::framed;

/// A grid of the digits that each cell may take, and below it the shades and the values, if there are any.
/// With a cap above 1, a list follows of how many solutions each open candidate has.
pub fn pencil_marks(board: &Board, candidates: &Candidates) -> String {
    let Candidates { cap, digits, values, shading, unknowns } = candidates;
    let gap = if board.has_narrow_symbols() { "" } else { "," };
    let shade = |&is_shaded: &bool| if is_shaded { "#" } else { "." };
    let mut text = marked(board, |cell| choices(&digits[&cell]).join(gap));
    if !shading.is_empty() {
        text += "Shading: # shaded, . unshaded, ? either\n";
        text += &marked(board, |cell| match shading.get(&cell).map(Vec::as_slice) {
            Some([(only, _)]) => shade(only).into(),
            Some(_) => "?".into(),
            None => String::new(),
        });
    }
    let modified =
        values.iter().filter(|(cell, values)| !choices(values).eq(choices(&digits[cell]).map(Number::from)));
    let modified = modified.map(|(cell, values)| format!("  {cell}: {}\n", choices(values).format(" ")));
    text += &section("Values, where they may not be the digits:", modified);
    text += &section("Unknowns:", unknowns.iter().flat_map(|(name, items)| settled_lines(name, items)));
    if *cap > 1 {
        text += &section("Solutions for each digit:", counted(digits, *cap, |digit| *digit));
        text += &section("Solutions for each value:", counted(values, *cap, |value| *value));
        text += &section("Solutions for each shade:", counted(shading, *cap, shade));
    }
    text
}

/// A line for each item. A pair of cells is a step, or a border of a partition.
fn settled_lines(name: &str, items: &[Settled]) -> Vec<String> {
    let word = |value: &Value| value.items().map_or_else(|| value.to_string(), |ends| ends.iter().join("-"));
    let line = |(place, Settled { surely, perhaps }): (usize, &Settled)| {
        let lists =
            [("surely", surely), ("perhaps", perhaps)].into_iter().filter(|(_, values)| !values.is_empty());
        let lists =
            lists.map(|(how, values)| format!("{how} {}", values.iter().map(word).format(" "))).join("; ");
        let which = if items.len() > 1 { format!("[{place}]") } else { String::new() };
        (!lists.is_empty()).then(|| format!("  {}\n", printable(&format!("{name}{which}: {lists}"))))
    };
    items.iter().enumerate().filter_map(line).collect()
}

fn choices<T: Copy>(counted: &[(T, u64)]) -> impl Iterator<Item = T> {
    counted.iter().map(|&(choice, _)| choice)
}

/// The board with a text in each cell.
fn marked(board: &Board, marks: impl Fn(Cell) -> String) -> String {
    let text = |place| if board.contains(place) { marks(place) } else { String::new() };
    let texts = board.places().map(text).collect_vec();
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
    let places = texts.iter().map(|text| (format!(" {text:width$} "), false)).collect_vec();
    framed(board, board.regions(), width + 2, &places)
}

fn counted<T, D: Display>(
    cells: &BTreeMap<Cell, Vec<(T, u64)>>,
    cap: u64,
    show: fn(&T) -> D,
) -> impl Iterator<Item = String> {
    let each = move |(choice, count): &(T, u64)| {
        format!("{} ({count}{})", show(choice), if *count == cap { "+" } else { "" })
    };
    let open = cells.iter().filter(|(_, choices)| choices.len() > 1);
    open.map(move |(cell, choices)| format!("  {cell}: {}\n", choices.iter().map(each).format("  ")))
}

fn section(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("{title}\n{lines}") }
}
