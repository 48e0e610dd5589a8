//! A puzzle laid out as its file will have it: what a case file and JSON write alike.

use clausoku_language::puzzle::{
    Cell, Clue, Condition, Datum, KindDefinition, ParameterDefinition, Puzzle, Statement, Use,
};
use clausoku_language::source::yaml::{Content, Node};
use clausoku_language::source::{Diagnostic, Excerpt};
use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use crate::case_file::grids::{self, Grid};
use crate::case_file::header::CONVERSION_HINT;
use crate::houses::SUDOKU;
use crate::results::{Result, ensure};

const MISPLACED_CONDITION: &str = "a condition can be written only at the end of a kind's line";

pub(crate) struct Outline<'a> {
    pub clues: Vec<FlatClue<'a>>,
    /// Whether `sudoku` clues declare the size and the regions of the board.
    pub has_grids: bool,
    /// Whether the file must list the symbols.
    pub lists_symbols: bool,
    /// Each as an entry of a `custom-rules` fence.
    pub custom_kinds: Vec<Map<String, Json>>,
    pub unread: Vec<String>,
    pub warnings: Vec<String>,
}

/// A clue with at most one negation, inside at most one condition.
pub(crate) struct FlatClue<'a> {
    pub clue: &'a Clue,
    pub negated: bool,
    pub body: Body<'a>,
    pub grid: Option<Grid>,
    pub channel: Option<&'static str>,
    /// `if` or `unless`, and the test.
    pub condition: Option<(&'static str, &'static str)>,
}

pub(crate) enum Body<'a> {
    Use(&'a Use),
    Formula(&'a Excerpt),
}

impl<'a> Outline<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Result<Self> {
        let board = &puzzle.board;
        let clues: Vec<FlatClue> =
            puzzle.clues.iter().map(|clue| FlatClue::of(clue, puzzle)).try_collect()?;
        let grids = clues.iter().filter_map(|clue| clue.grid.clone()).collect_vec();
        let declares = |symbols| grids::board(&grids, symbols).is_ok_and(|declared| declared == *board);
        let has_grids = !grids.is_empty();
        let is_declared =
            if has_grids { declares(Some(board.symbols.clone())) } else { board.houses.is_empty() };
        ensure!(is_declared, puzzle.span.first_line(), "no `sudoku` lines can declare this board");
        Ok(Self {
            clues,
            has_grids,
            lists_symbols: !has_grids || !declares(None),
            custom_kinds: puzzle.custom_kinds.iter().map(custom_kind).try_collect()?,
            unread: puzzle.unread.iter().map(note).unique().collect(),
            warnings: puzzle.warnings.iter().map(note).unique().collect(),
        })
    }
}

impl<'a> FlatClue<'a> {
    fn of(clue: &'a Clue, puzzle: &Puzzle) -> Result<Self> {
        let (condition, mut statement) = match &clue.statement {
            Statement::Provided(Condition { unless, test, .. }, inner) => {
                (Some((if *unless { "unless" } else { "if" }, test.name())), &**inner)
            }
            other => (None, other),
        };
        let mut negated = false;
        while let Statement::Not(inner) = statement {
            (negated, statement) = (!negated, inner);
        }
        let (body, grid) = match statement {
            Statement::Use(rule) if rule.reference.text == SUDOKU => {
                let grid = Grid::asserted_by(rule, &puzzle.board);
                let error = || clue.span.diagnostic("no `sudoku` line has the houses of this clue");
                (Body::Use(rule), Some(grid.ok_or_else(error)?))
            }
            Statement::Use(rule) => (Body::Use(rule), None),
            Statement::Formula(formula) if condition.is_none() => (Body::Formula(formula), None),
            _ => return Err(clue.span.diagnostic(MISPLACED_CONDITION)),
        };
        let channel = statement.inner_use().and_then(|rule| rule.channel.as_ref());
        let channel = channel.map(|(channel, _)| channel.name());
        Ok(Self { clue, negated, body, grid, channel, condition })
    }
}

/// The cells of a path of two or more.
pub(crate) fn path_of(datum: &Datum) -> Option<Vec<Cell>> {
    datum.cells().filter(|cells| cells.len() > 1 && datum.is_path())
}

/// The cells that follow the name of a kind.
pub(crate) fn leading_cells(rule: &Use) -> Result<Option<Vec<Cell>>> {
    let error = || rule.reference.diagnostic(format!("this `{}` has no cells to write", rule.reference.text));
    rule.cells.as_ref().map(|cells| cells.cells().ok_or_else(error)).transpose()
}

/// The message, with the text that it points at if it would mean little alone.
pub(crate) fn note(omission: &Diagnostic) -> String {
    const LONGEST_QUOTE: usize = 100;
    let message = omission.message();
    let needs_quote = message.starts_with("this ") && omission.hint() != Some(CONVERSION_HINT);
    match omission.location().filter(|at| needs_quote && (1..=LONGEST_QUOTE).contains(&at.text.len())) {
        Some(at) => format!("{message}: {}", at.text),
        None => message.into(),
    }
}

fn custom_kind(kind: &KindDefinition) -> Result<Map<String, Json>> {
    let name = &kind.names[0];
    if kind.values.is_some() || !kind.ignored.is_empty() || kind.names.len() > 2 {
        return Err(name.diagnostic(format!("`{}` cannot be written as a custom rule", name.text)));
    }
    let tests = |tests: &[(Excerpt, String)]| {
        tests.iter().map(|(test, asks)| json!({ "test": test.text.trim(), "asks": asks })).collect::<Json>()
    };
    let id = name.text.strip_prefix('#');
    let parameters = kind.parameters.iter().map(|defined| (defined.name.text.clone(), parameter(defined)));
    Ok(filled([
        ("id", id.into()),
        ("url", kind.names.get(usize::from(id.is_some())).map(|url| &*url.text).into()),
        ("definition", Some(&*kind.meaning).filter(|meaning| !meaning.is_empty()).into()),
        ("parameters", Json::Object(parameters.collect())),
        ("needs", tests(&kind.needs)),
        ("expects", tests(&kind.expects)),
        ("maths", kind.maths.text.trim().into()),
    ]))
}

fn parameter(parameter: &ParameterDefinition) -> Json {
    let mut entries = filled([
        ("type", parameter.ty.text.trim().into()),
        ("description", Some(&*parameter.description).filter(|text| !text.is_empty()).into()),
        ("keyword", parameter.keyword.then_some(true).into()),
    ]);
    entries.extend(parameter.default.iter().map(|default| ("default".into(), node_to_json(default))));
    if entries.len() == 1 { entries["type"].take() } else { entries.into() }
}

fn node_to_json(node: &Node) -> Json {
    match &node.content {
        Content::Null => Json::Null,
        Content::Scalar(Excerpt { text, .. }) => {
            let whole = text.parse::<i64>().ok().filter(|whole| whole.to_string() == *text).map(Json::from);
            whole.or(text.parse().ok().map(Json::Bool)).unwrap_or_else(|| text.as_str().into())
        }
        Content::List(items) => items.iter().map(node_to_json).collect(),
        Content::Map(entries) => {
            entries.iter().map(|(key, value)| (&*key.text, node_to_json(value))).collect()
        }
    }
}

/// An object of those entries that hold something.
pub(crate) fn filled<'a>(entries: impl IntoIterator<Item = (&'a str, Json)>) -> Map<String, Json> {
    let holds_something = |(_, value): &(&str, Json)| match value {
        Json::Null => false,
        Json::Array(items) => !items.is_empty(),
        Json::Object(entries) => !entries.is_empty(),
        _ => true,
    };
    entries.into_iter().filter(holds_something).map(|(key, value)| (key.into(), value)).collect()
}
