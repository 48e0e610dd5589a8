//! The YAML of a case file: its header, and its custom kinds.

use clausoku_language::puzzle::{Board, Cell, Fog, Puzzle};
use itertools::Itertools;
use serde_json::{Map, Value as Json};

use super::outline::Outline;
use super::text::{digit_grid, is_unsafe, one_line, quoted, runs, wrapped};
use crate::case_file::header::{FORMAT, VERSION};

pub(super) fn header(puzzle: &Puzzle, outline: &Outline) -> String {
    let mut lines = vec!["---".into(), format!("format: {FORMAT}"), format!("version: {VERSION}")];
    lines.extend(puzzle.title.iter().map(|title| format!("title: {}", scalar(title))));
    lines.extend(puzzle.setter.iter().map(|setter| format!("setter: {}", scalar(setter))));
    lines.extend(puzzle.channel.map(|channel| format!("reads: {}", channel.name())));
    if outline.lists_symbols {
        lines.push("board:".into());
        lines.push(wrapped("  symbols: ", &format!("[{}]", puzzle.board.symbols.iter().format(", ")), false));
    }
    if !outline.has_grids {
        lines.extend(shape(&puzzle.board));
    }
    for (key, notes) in [("unread:", &outline.unread), ("warnings:", &outline.warnings)] {
        lines.extend(notes.first().map(|_| key.into()));
        lines.extend(notes.iter().map(|note| format!("  - {}", quoted(note))));
    }
    lines.extend(puzzle.fog.iter().flatten().flat_map(fog));
    lines.extend(
        puzzle
            .stored_solution
            .iter()
            .map(|digits| format!("solution: |{}", digit_grid(&puzzle.board, digits))),
    );
    lines.join("\n") + "\n---\n"
}

fn group(head: &str, cells: &[Cell]) -> String {
    wrapped(head, &format!("[{}]", runs(cells).format(", ")), false)
}

fn fog(fog: &Fog) -> Vec<String> {
    let mut lines = vec!["fog:".into(), group("  initiallyLit: ", &fog.initially_lit)];
    lines.extend(
        fog.links.iter().map(|links| if links.is_empty() { "  links: []" } else { "  links:" }.into()),
    );
    for link in fog.links.iter().flatten() {
        lines.extend([group("    - trigger: ", &link.trigger), group("      lights: ", &link.lights)]);
    }
    lines
}

fn shape(board: &Board) -> Vec<String> {
    let mut lines = vec![format!("  rows: {}", board.rows), format!("  cols: {}", board.columns)];
    if board.active.contains(&false) {
        lines.push(group("  activeCells: ", &board.cells().collect_vec()));
    }
    lines.extend(board.regions.first().map(|_| "  regions:".into()));
    lines.extend(board.regions.iter().map(|region| group("    - ", region)));
    lines
}

pub(super) fn custom_kinds(kinds: &[Map<String, Json>]) -> String {
    let flow = |value: &Json| one_line(value, &scalar);
    let entry = |(key, value): (&String, &Json)| match value {
        Json::String(maths) if key == "maths" && !maths.contains(|next| next != '\n' && is_unsafe(next)) => {
            format!("{key}: |{}", maths.split('\n').map(|line| format!("\n    {line}")).format(""))
        }
        Json::Object(entries) => {
            let lines =
                entries.iter().map(|(name, value)| format!("\n    {}: {}", scalar(name), flow(value)));
            format!("{key}:{}", lines.format(""))
        }
        Json::Array(items) => {
            format!("{key}:{}", items.iter().map(|item| format!("\n    - {}", flow(item))).format(""))
        }
        _ => format!("{key}: {}", flow(value)),
    };
    kinds.iter().map(|kind| format!("- {}\n", kind.iter().map(entry).format("\n  "))).collect()
}

/// Bare if it is plainly words, which any YAML reader takes for text, and otherwise in quotes.
pub(crate) fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(|next| next.is_alphanumeric() || " -_.<>".contains(next))
        && !["null", "true", "false", "yes", "no", "on", "off"].contains(&&*text.to_lowercase());
    if is_plain { text.into() } else { quoted(text) }
}
