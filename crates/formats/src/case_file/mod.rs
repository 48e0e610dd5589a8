//! Open Rules case files: perhaps a YAML header, then rule lines, bare or in the top-level fences
//! of a Markdown text.
//!
//! The reader knows no kind but `sudoku`, whose lines also declare the board.

mod board;
pub(super) mod edit;
mod fences;
mod givens;
mod grids;
mod header;
mod line;
mod words;
pub(super) mod write;

use clausoku_language::puzzle::{Clue, Puzzle};
use clausoku_language::rules;
use clausoku_language::source::yaml::Node;
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::fences::Fences;
pub(super) use self::grids::Grid;
pub(super) use self::header::CONVERSION_HINT;
use self::header::Header;
use self::line::{Line, logical_lines};
pub(super) use self::write::write;
use crate::classic;
use crate::datum::limit_runs;
use crate::decode::limit_document;
use crate::houses::SUDOKU;
use crate::page_link;
use crate::results::{Result, ensure};
use crate::typography::{is_dash, straightened};

/// Whether the input has a header, a fence, a name or a line that only a case file would have.
pub(super) fn recognises(input: &Span) -> bool {
    let text = input.text();
    let opens_with_rule = || logical_lines(input).next().is_some_and(|first| line::is_plainly_a_rule(&first));
    let opener = input.trimmed().first_line();
    header::is_delimiter(&opener)
        || (!opener.text().is_ascii()
            && opener.text().trim().chars().all(is_dash)
            && !classic::recognises(input))
        || [".rules.md", ".rules"].iter().any(|extension| input.source().name.ends_with(extension))
        || (input.source().name.ends_with(".md") && !classic::recognises(input))
        || (text.contains("```") && (text.contains("rule") || !classic::recognises(input)))
        || (text.contains(SUDOKU) && input.lines().any(|line| line::declares_grid(&line)))
        || (!classic::recognises(input) && opens_with_rule())
}

/// Whether the input is meant as a case file, whatever faults it has.
pub(super) fn is_meant(input: &Span) -> bool {
    let has_header = header::is_delimiter(&input.trimmed().first_line());
    input.lines().any(|line| {
        line::declares_grid(&line)
            || line.text().trim() == "```rules"
            || (has_header && header::starts_with_key(line.text()))
    })
}

/// A file in its parts, before the board is known.
struct Parsed {
    /// All of it, with plain quotes and dashes.
    input: Span,
    header: Header,
    body: Span,
    fences: Fences,
    /// Each logical line, and what it says.
    lines: Vec<(Span, Line)>,
    /// Those about the header.
    warnings: Vec<Diagnostic>,
}

impl Parsed {
    fn of(input: &Span) -> Result<Self> {
        limit_document(input, "a case file")?;
        let input = straightened(&page_link::followed(input)?);
        limit_runs(&input)?;
        let (header, body) = Header::split(&input)?;
        let warnings = header.warnings()?;
        let fences = Fences::find(&body, header::is_delimiter(&input.trimmed().first_line()))?;
        let parse = |span| Line::parse(&span).map(|line| (span, line));
        let lines = match fences.any {
            true => fences.rules.iter().flat_map(logical_lines).map(parse).try_collect()?,
            false => bare_lines(&body, header.has_board())?,
        };
        Ok(Self { input, header, body, fences, lines, warnings })
    }
}

pub(super) fn read(input: &Span) -> Result<Puzzle> {
    let Parsed { input, header, body, fences, lines, mut warnings } = Parsed::of(input)?;
    if lines.is_empty() {
        let no_rules = body.trimmed().first_line().diagnostic("this file has no rules");
        let no_rules =
            no_rules.with_hint("write them one a line; beside prose, in a fence that opens with ```rules");
        ensure!(header.has_board(), fences.warnings.into_iter().next().unwrap_or(no_rules));
        warnings.push(no_rules);
    }
    warnings.extend(fences.warnings);

    let mut puzzle = assemble(&input, &header, lines)?;
    puzzle.warnings.extend(warnings);
    puzzle.prose = (!fences.prose.is_empty()).then(|| fences.prose.join("\n\n"));
    for fence in &fences.custom_rules {
        puzzle.custom_kinds.extend(rules::custom_kinds(&Node::parse(fence)?)?);
    }
    Ok(puzzle)
}

/// The lines of a text with no fence. Under a header with a board, nothing but prose is no lines.
fn bare_lines(body: &Span, has_board: bool) -> Result<Vec<(Span, Line)>> {
    let lines = logical_lines(body).collect_vec();
    let is_prose = |line: &Span| line::starts_as_prose(line) && !line::is_plainly_a_rule(line);
    let may_be_rule = |line: &Span| !is_prose(line) && Line::parse(line).is_ok();
    if has_board && lines.first().is_some_and(line::starts_as_prose) && !lines.iter().any(may_be_rule) {
        return Ok(vec![]);
    }
    let hint =
        "with no fence, every line is a rule: start a comment with `# `, and indent the rest of a formula";
    let parse = |span: Span| match Line::parse(&span) {
        Ok(line) => Ok((span, line)),
        Err(error) => Err(if line::starts_as_prose(&span) { error.with_hint(hint) } else { error }),
    };
    lines.into_iter().map(parse).collect()
}

fn assemble(input: &Span, header: &Header, lines: Vec<(Span, Line)>) -> Result<Puzzle> {
    let grid = |(_, line): &(Span, Line)| match line {
        Line::Clue(clue) => clue.grid.clone(),
        _ => None,
    };
    let grids = lines.iter().filter_map(grid).collect_vec();
    let mut puzzle = declared(input, header, &grids)?;
    let negate_all = header.negates_all()?;
    let (mut givens, mut may_draw) = (Vec::new(), false);
    for (_, line) in lines {
        may_draw = matches!(line, Line::Clue(_)) || (may_draw && matches!(line, Line::Draw(_)));
        match line {
            Line::Draw(drawing) => {
                let stray = || {
                    drawing
                        .reference
                        .diagnostic("a `draw` line belongs straight under a clue or a `rule` line")
                };
                puzzle.clues.last_mut().filter(|_| may_draw).ok_or_else(stray)?.drawings.push(drawing);
            }
            Line::Let(definition) => puzzle.definitions.push(definition),
            Line::Clue(clue) => puzzle.clues.push(clue.into_clue(negate_all, grids.len() > 1)),
            Line::Unknown(unknown) => puzzle.unknowns.push(unknown),
            Line::Givens(digits) => givens.push(digits),
            Line::Value(second) if puzzle.value_line.is_some() => {
                return Err(second.span.diagnostic("a file may have only one `value` line"));
            }
            Line::Value(line) => puzzle.value_line = Some(line),
            Line::Reads(_, second) if puzzle.channel.is_some() => {
                return Err(second.diagnostic("a file may say `reads` only once"));
            }
            Line::Reads(channel, _) => puzzle.channel = Some(channel),
        }
    }
    completed(puzzle, header, &givens)
}

/// The puzzle of a format that has the keys of a header, and clues that are not lines.
pub(super) fn from_data(input: &Span, keys: Node, grids: &[Grid], clues: Vec<Clue>) -> Result<Puzzle> {
    let header = Header { node: keys };
    let mut puzzle = declared(input, &header, grids)?;
    puzzle.clues.extend(clues);
    completed(puzzle, &header, &[])
}

/// The board, and all that the header says but its givens.
fn declared(input: &Span, header: &Header, grids: &[Grid]) -> Result<Puzzle> {
    let mut puzzle = Puzzle::blank(board::read(&header.node, grids)?, input.clone());
    puzzle.title = header.text("title")?;
    puzzle.setter = header.text("setter")?;
    puzzle.channel = header.channel()?;
    puzzle.clues = board::houses(&header.node, &puzzle.board)?;
    puzzle.unread = header.carried("unread")?;
    puzzle.warnings = header.carried("warnings")?;
    puzzle.fog = header.node.get("fog").map(|node| header::fog(node, &puzzle.board));
    puzzle.stored_solution =
        header.node.get("solution").map(|node| header::solution(node, &puzzle.board)).transpose()?;
    Ok(puzzle)
}

/// Checks the labels of the clues, and adds the givens of the header and of these lines.
fn completed(puzzle: Puzzle, header: &Header, givens: &[Span]) -> Result<Puzzle> {
    let mut seen = FxHashMap::default();
    for label in puzzle.clues.iter().filter_map(|clue| clue.label.as_ref()) {
        if let Some(first) = seen.insert(&label.text, label) {
            let line = first.span.source().line_of(first.span.range().start);
            return Err(label
                .diagnostic(format!("the label `{}` is used twice", label.text))
                .with_hint(format!("it is also on line {line}; rename one of them")));
        }
    }
    Ok(Puzzle { givens: givens::read(&header.node, givens, &puzzle.board)?, ..puzzle })
}
