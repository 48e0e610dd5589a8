//! The logical lines of rule text, and what each says.
//!
//! ```text
//! [label: | maybe name:] {not} reference [cells] {word [value]} [(if | unless) test]
//! [label: | maybe name:] {not} rule formula
//! (unknown | witness) name: (type | cells size at cell | (partition | path | loop) {word [value]})
//! let name [(parameters)] = formula
//! draw shape [cells] {word [value]}
//! value name = formula
//! givens digits
//! reads (D | V)
//! ```

use clausoku_language::formula::is_name;
use clausoku_language::puzzle::{
    Cell, Channel, Clue, Condition, Shape, Statement, Test, Unknown, Use, ValueLine,
};
use clausoku_language::source::{Excerpt, Span};

use super::grids::{self, Grid};
use super::words::{at_condition, at_end, declared_name, free_text, is_in_name, label, name, rule};
use crate::datum;
use crate::houses::SUDOKU;
use crate::results::{Result, ensure};
use crate::scanner::{Scanner, nesting, without_comments};

/// The words that have a meaning at the start of a line alone.
const OPENERS: [&str; 8] = ["maybe", "unknown", "witness", "let", "draw", "value", "givens", "reads"];
const STRUCTURES: [&str; 3] = ["partition", "path", "loop"];

pub(super) enum Line {
    Clue(Box<ClueLine>),
    Unknown(Unknown),
    Let(Excerpt),
    Draw(Use),
    Value(ValueLine),
    /// The digits, unread until the board is known.
    Givens(Span),
    Reads(Channel, Span),
}

pub(super) struct ClueLine {
    head: Head,
    statement: Statement,
    condition: Option<Condition>,
    pub grid: Option<Grid>,
    span: Span,
}

/// What stands before the kind of a clue.
struct Head {
    label: Option<Excerpt>,
    asserted: bool,
    /// Two `not`s cancel, so a line of any length makes a shallow statement.
    negated: bool,
}

impl Line {
    pub fn parse(line: &Span) -> Result<Self> {
        let scanner = &mut Scanner::new(line.trimmed());
        let parsed = match scanner.peek_word() {
            "unknown" | "witness" => Self::Unknown(unknown(scanner)?),
            "let" => {
                scanner.take_word();
                Self::Let(formula(scanner, "a name and its formula")?)
            }
            "draw" => {
                scanner.take_word();
                let shape = name(scanner, "a shape, such as `line`, `circle` or `cage`")?;
                Self::Draw(rule(scanner, shape)?)
            }
            "value" => {
                scanner.take_word();
                let cell = declared_name(scanner, '=', "value c = 2 * D(c)")?;
                let formula = formula(scanner, "a formula")?;
                Self::Value(ValueLine { cell, formula, span: so_far(scanner) })
            }
            "givens" => {
                scanner.take_word();
                Self::Givens(free_text(scanner, "digits, as in `givens r1c1=5`")?)
            }
            "reads" => Self::reads(scanner)?,
            // No kind is called `D` or `V`, so this is the header's spelling and not a label.
            "reads:" if Channel::named(past_head(line).peek_word()).is_some() => Self::reads(scanner)?,
            _ => Self::Clue(Box::new(ClueLine::parse(scanner)?)),
        };
        scanner.skip_spaces();
        if at_end(scanner) {
            return Ok(parsed);
        }
        let error = scanner.expected("the end of the line");
        Err(match parsed {
            Self::Clue(_) => error.with_hint("a rule has one condition, at its end"),
            _ => error,
        })
    }

    fn reads(scanner: &mut Scanner) -> Result<Self> {
        scanner.take_word();
        let channel = Channel::named(scanner.peek_word());
        let channel = channel.ok_or_else(|| scanner.expected("`V` for values or `D` for digits"))?;
        scanner.take_word();
        Ok(Self::Reads(channel, so_far(scanner)))
    }
}

impl ClueLine {
    fn parse(scanner: &mut Scanner) -> Result<Self> {
        let head = Head::parse(scanner)?;
        if scanner.eat_word("rule") {
            let statement = Statement::Formula(formula(scanner, "a formula")?);
            return Ok(Self { head, statement, condition: None, grid: None, span: so_far(scanner) });
        }
        let reference = reference(scanner, head.label.as_ref())?;
        let (grid, rule) = if reference.text == SUDOKU {
            Grid::parse(scanner, reference).map(|(grid, rule)| (Some(grid), rule))?
        } else {
            (None, rule(scanner, reference)?)
        };
        let condition = condition(scanner)?;
        Ok(Self { head, statement: Statement::Use(rule), condition, grid, span: so_far(scanner) })
    }

    pub fn into_clue(self, negate_all: bool, several_grids: bool) -> Clue {
        let Self { head: Head { label, asserted, negated }, mut statement, condition, grid, span } = self;
        if let (Statement::Use(rule), Some(grid), true) = (&mut statement, grid, several_grids) {
            rule.arguments.push(grid.as_argument());
        }
        for _ in 0..u8::from(negated) + u8::from(negate_all && asserted) {
            statement = Statement::Not(Box::new(statement));
        }
        if let Some(condition) = condition {
            statement = Statement::Provided(condition, Box::new(statement));
        }
        Clue { asserted, label, statement, drawings: vec![], span }
    }
}

impl Head {
    fn parse(scanner: &mut Scanner) -> Result<Self> {
        let asserted = !scanner.eat_word("maybe");
        let label = if asserted {
            label(scanner)?
        } else {
            Some(declared_name(scanner, ':', "maybe a: thermo r1c1-r1c2")?)
        };
        let mut negated = false;
        while scanner.eat_word("not") {
            negated = !negated;
        }
        Ok(Self { label, asserted, negated })
    }
}

/// The line from its kind or its opening word on.
fn past_head(line: &Span) -> Scanner {
    let start = Scanner::new(line.trimmed());
    let mut scanner = start.clone();
    Head::parse(&mut scanner).map_or(start, |_| scanner)
}

/// Whether a line runs on to its end with no bracket to show where that is.
fn ends_in_free_text(line: &Span) -> bool {
    matches!(past_head(line).peek_word(), "rule" | "let" | "value" | "givens")
}

/// No formula has a name straight after another, so such a line never goes on from the one before.
fn is_drawing(line: &Span) -> bool {
    let scanner = &mut Scanner::new(line.trimmed());
    scanner.eat_word("draw") && is_name(scanner.peek_word())
}

pub(super) fn declares_grid(line: &Span) -> bool {
    let scanner = &mut past_head(line);
    scanner.take_word().text() == SUDOKU && grids::size(scanner.peek_word()).is_some()
}

/// Whether a line starts with a label or one of the format's own words, or has cells after its first word.
pub(super) fn is_plainly_a_rule(line: &Span) -> bool {
    let scanner = &mut past_head(line);
    let has_head = scanner.position() > 0;
    let first = scanner.take_word();
    has_head
        || OPENERS.contains(&first.text())
        || ["rule", SUDOKU].contains(&first.text())
        || datum::cell_comes_next(scanner)
}

/// Whether a line starts as a sentence or as Markdown does, which no kind's name does.
pub(super) fn starts_as_prose(line: &Span) -> bool {
    let scanner = past_head(line);
    let start = scanner.rest().strip_prefix('#').unwrap_or(scanner.rest());
    !datum::cell_comes_next(&scanner)
        && start.starts_with(|first: char| first.is_uppercase() || "#>*-_<![".contains(first))
}

fn so_far(scanner: &Scanner) -> Span {
    scanner.since(0).trimmed()
}

fn formula(scanner: &mut Scanner, what: &str) -> Result<Excerpt> {
    datum::formula(free_text(scanner, what)?)
}

fn unknown(scanner: &mut Scanner) -> Result<Unknown> {
    let compared = scanner.take_word().text() == "unknown";
    let name = declared_name(scanner, ':', "unknown Hot: set<cell>")?;
    let shape = if STRUCTURES.contains(&scanner.peek_word()) {
        let reference = Excerpt::verbatim(scanner.take_word());
        Shape::Structure(rule(scanner, reference)?)
    } else if scanner.eat_word("cells") {
        spare_cells(scanner)?
    } else {
        Shape::Typed(formula(scanner, "a type, `cells`, `partition`, `path` or `loop`")?)
    };
    Ok(Unknown { name, compared, shape, span: so_far(scanner) })
}

fn spare_cells(scanner: &mut Scanner) -> Result<Shape> {
    let expected = |scanner: &Scanner, what| {
        scanner.expected(what).with_hint("spare cells are declared as in `unknown X: cells 2x9 at r11c1`")
    };
    let (rows, columns) = grids::size(scanner.peek_word()).ok_or_else(|| expected(scanner, "a size"))?;
    scanner.take_word();
    ensure!(scanner.eat_word("at"), expected(scanner, "`at`"));
    let corner = Cell::parse(scanner.peek_word()).ok_or_else(|| expected(scanner, "a cell"))?;
    scanner.take_word();
    Ok(Shape::Cells { corner, rows, columns })
}

fn reference(scanner: &mut Scanner, label: Option<&Excerpt>) -> Result<Excerpt> {
    const WHAT: &str = "a kind of rule";
    let next = scanner.peek_word();
    if next.ends_with(".md") || next.strip_prefix('#').is_some_and(|id| id.starts_with(is_in_name)) {
        Ok(Excerpt::verbatim(scanner.take_word()))
    } else if next.contains("://") {
        Err(scanner.take_word().diagnostic("the URL of a rule ends in `.md`"))
    } else if OPENERS.contains(&next) {
        let error = scanner.expected(WHAT);
        Err(error.with_hint(format!("`{next}` must be the first word of its line")))
    } else if (next.len() > 3 && next.chars().all(|entry| matches!(entry, '0'..='9' | '.' | '_')))
        || (datum::cell_comes_next(scanner) && next.contains('='))
    {
        let hint = match label {
            Some(_) => "write `givens` before digits, with no colon",
            None => "write `givens` before digits, and indent any further lines of them",
        };
        Err(scanner.expected(WHAT).with_hint(hint))
    } else if datum::cell_comes_next(scanner) || at_condition(scanner) {
        Err(scanner.expected(WHAT).with_hint("a rule starts with its kind, as in `thermo r1c1-r1c2`"))
    } else {
        name(scanner, WHAT)
    }
}

fn condition(scanner: &mut Scanner) -> Result<Option<Condition>> {
    if !at_condition(scanner) {
        return Ok(None);
    }
    let keyword = scanner.take_word();
    let Some(&(_, test)) = Test::NAMED.iter().find(|(name, _)| *name == scanner.peek_word()) else {
        let error = scanner.expected("`uniform`, `distinct` or `connected`");
        return Err(error.suggesting(scanner.peek_word(), Test::NAMED.map(|(name, _)| name)));
    };
    let span = keyword.through(&scanner.take_word());
    Ok(Some(Condition { unless: keyword.text() == "unless", test, span }))
}

/// The logical lines of `text`, without blank lines and lines of comment between them.
///
/// A line goes on over those after it that are indented more deeply, but only while it has a
/// bracket open or if it ends in free text. Other lines may be indented at will.
pub(super) fn logical_lines(text: &Span) -> impl Iterator<Item = Span> {
    let is_blank = |line: &str| matches!(line.split_whitespace().next(), None | Some("#"));
    let mut lines = text.lines().filter(move |line| !is_blank(line.text())).peekable();
    std::iter::from_fn(move || {
        let first = lines.next()?;
        let (margin, free) = (indentation(&first), ends_in_free_text(&first));
        let (mut whole, mut open) = (first.clone(), brackets_opened(&first));
        while let Some(next) = lines.next_if(|next| {
            let closes = next.text().trim_start().starts_with([')', ']', '}']);
            (open > 0 && closes) || ((open > 0 || (free && !is_drawing(next))) && indentation(next) > margin)
        }) {
            open += brackets_opened(&next);
            whole = whole.through(&next);
        }
        Some(whole.trimmed())
    })
}

/// Counted in the source, since the text of an indented fence starts in the middle of a line.
pub(super) fn indentation(line: &Span) -> usize {
    let before = &line.source().text[..line.trimmed().range().start];
    before.chars().rev().take_while(|&character| character != '\n').count()
}

fn brackets_opened(line: &Span) -> isize {
    without_comments(line.text()).map(|(_, piece)| nesting(piece)).sum()
}
