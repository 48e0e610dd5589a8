//! Open Rules case files: a YAML header, then Markdown whose top-level fences hold the rules.
//!
//! The reader knows no kind but `sudoku`, whose line also declares the board.

mod board;
mod fences;
mod givens;
mod header;
mod line;

use rustc_hash::FxHashMap;

use self::fences::Fences;
use self::header::Header;
use self::line::Line;
use super::decode::limit_document;
use crate::puzzle::{Clue, Puzzle};
use crate::rules;
use crate::source::yaml::Node;
use crate::source::{Diagnostic, Span};

/// Whether the input has a header, a fence or a name that only a case file would have.
pub(super) fn recognises(input: &Span) -> bool {
    let text = input.text();
    header::is_delimiter(&input.trimmed().first_line())
        || input.source().name.ends_with(".md")
        || (text.contains('`') && text.contains("```"))
}

pub(super) fn read(input: &Span) -> Result<Puzzle, Diagnostic> {
    limit_document(input, "a case file")?;
    let (header, body) = Header::split(input)?;
    let mut warnings = header.warnings()?;
    let fences = Fences::find(&body)?;
    let lines = fences.rules.iter().flat_map(Span::lines).filter_map(|line| Line::parse(line).transpose());
    let lines: Vec<Line> = lines.collect::<Result<_, _>>()?;

    if lines.is_empty() {
        let no_rules = body.trimmed().first_line().diagnostic("this file has no rules");
        let no_rules = no_rules.with_hint("write them one a line in a fence that opens with ```rules");
        if header.node.get("board").is_none() {
            return Err(fences.warnings.into_iter().next().unwrap_or(no_rules));
        }
        warnings.push(no_rules);
    }
    warnings.extend(fences.warnings);

    let board = board::read(&header.node, board_line(&lines)?)?;
    let negate_all = header.negates_all()?;
    let mut clues = board::houses(&header.node, &board)?;
    clues.extend(lines.into_iter().map(|line| line.into_clue(negate_all)));
    check_labels(&clues)?;

    let mut puzzle = Puzzle::blank(board, input.clone());
    puzzle.title = header.text("title")?;
    puzzle.setter = header.text("setter")?;
    puzzle.givens = givens::read(&header.node, &puzzle.board)?;
    puzzle.clues = clues;
    puzzle.warnings = warnings;
    for fence in &fences.custom_rules {
        puzzle.custom_kinds.extend(rules::custom_kinds(&Node::parse(fence)?)?);
    }
    Ok(puzzle)
}

/// The `sudoku 9x9` line, if there is one.
fn board_line(lines: &[Line]) -> Result<Option<&Span>, Diagnostic> {
    let mut found = lines.iter().filter(|line| line.declares_board()).map(|line| &line.span);
    match (found.next(), found.next()) {
        (_, Some(second)) => Err(second.diagnostic("a file may have only one `sudoku` line")),
        (first, None) => Ok(first),
    }
}

fn check_labels(clues: &[Clue]) -> Result<(), Diagnostic> {
    let mut seen = FxHashMap::default();
    for label in clues.iter().filter_map(|clue| clue.label.as_ref()) {
        if let Some(first) = seen.insert(&label.text, label) {
            let line = first.span.source().line_of(first.span.range().start);
            return Err(label
                .diagnostic(format!("the label `{}` is used twice", label.text))
                .with_hint(format!("it is also on line {line}; rename one of them")));
        }
    }
    Ok(())
}
