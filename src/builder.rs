//! Puzzles made in code.
//!
//! Each clue is an input of its own, whose name tells a diagnostic's reader which it is.

use clausoku_formats::{Rectangle, assemble};
use clausoku_language::puzzle::{Argument, Cell, Clue, Datum, DatumValue, Expression, Statement, Use, Value};
use clausoku_language::source::{Diagnostic, Excerpt, Span};
use itertools::Itertools;

use crate::puzzle::Puzzle;

/// As deep as a value in a file may be.
const DEEPEST: usize = 64;

/// Makes a [`Puzzle`] from its parts. [The crate's page](crate#build-a-puzzle-in-code) has an example.
///
/// For labels, unknowns, regions and kinds of the puzzle's own, write a case file or JSON and call
/// [`Puzzle::parse`].
#[derive(Clone, Debug)]
pub struct PuzzleBuilder {
    title: Option<String>,
    rectangle: Option<Rectangle>,
    givens: Vec<(Cell, i64)>,
    clues: Vec<Result<Clue, Diagnostic>>,
    /// How many clues and formulas the caller has added.
    added: usize,
}

impl PuzzleBuilder {
    /// A square with the digits from 1 to `size`, which differ in each row, column and box.
    /// Boxes are as near square as can be and no higher than wide. A prime size has none.
    pub fn sudoku(size: usize) -> Self {
        let board = Part { name: "board".into() };
        let size = i64::try_from(size).map_or_else(|_| Value::Text(size.to_string().into()), Value::from);
        Self { clues: vec![board.clue("sudoku", &[], &[("size", size)])], ..Self::on(None) }
    }

    /// A rectangle of cells that each hold one of `symbols`. Digits may repeat until a clue says otherwise.
    pub fn board(rows: usize, columns: usize, symbols: &[i64]) -> Self {
        Self::on(Some(Rectangle { rows, columns, symbols: symbols.to_vec() }))
    }

    fn on(rectangle: Option<Rectangle>) -> Self {
        Self { title: None, rectangle, givens: vec![], clues: vec![], added: 0 }
    }

    /// Sets the title, which may be any text.
    pub fn title(&mut self, title: &str) -> &mut Self {
        self.title = (!title.is_empty()).then(|| title.into());
        self
    }

    /// Adds given digits.
    pub fn givens(&mut self, givens: impl IntoIterator<Item = (Cell, i64)>) -> &mut Self {
        self.givens.extend(givens);
        self
    }

    /// Adds a clue of a kind in the [`Catalogue`](crate::Catalogue), with the names and values of its arguments.
    ///
    /// `cells` are those that follow the kind on a rule line, and are empty where none would.
    pub fn clue(&mut self, kind: &str, cells: &[Cell], arguments: &[(&str, Value)]) -> &mut Self {
        self.add(kind, |part| part.clue(kind, cells, arguments))
    }

    /// Adds a statement of the formula language as a clue, as a `rule` line does.
    pub fn formula(&mut self, formula: &str) -> &mut Self {
        self.add("formula", |part| {
            let statement = Statement::Formula(part.excerpt(formula));
            Ok(Clue { label: None, span: part.span(formula), statement, asserted: true, drawings: vec![] })
        })
    }

    fn add(&mut self, kind: &str, clue: impl FnOnce(Part) -> Result<Clue, Diagnostic>) -> &mut Self {
        self.added += 1;
        self.clues.push(clue(Part { name: format!("clue {} ({kind})", self.added) }));
        self
    }

    /// The puzzle so far.
    ///
    /// # Errors
    ///
    /// If the board is past a limit, a given is repeated or does not fit it, or a clue is malformed.
    /// As with a puzzle that was read, a clue's kind, cells, arguments and formula are checked by
    /// [`Compiled::new`](crate::Compiled::new), which knows the catalogue.
    ///
    /// From either, [`Location::file`](crate::Location::file) names the part: `board`, `givens`, or
    /// `clue 2 (cage)` for the second clue or formula that was added.
    pub fn build(&self) -> Result<Puzzle, Diagnostic> {
        let mut data =
            assemble(self.rectangle.as_ref(), &self.givens, self.clues.iter().cloned().try_collect()?)?;
        data.title.clone_from(&self.title);
        Ok(data.into())
    }
}

/// What diagnostics call one part of the puzzle.
struct Part {
    name: String,
}

impl Part {
    fn span(&self, text: &str) -> Span {
        Span::of_input(&self.name, text)
    }

    fn excerpt(&self, text: &str) -> Excerpt {
        Excerpt { text: text.into(), span: self.span(text) }
    }

    fn clue(&self, kind: &str, cells: &[Cell], arguments: &[(&str, Value)]) -> Result<Clue, Diagnostic> {
        let path = cells.iter().map(|&cell| self.datum(&cell.into(), 0)).try_collect()?;
        let cells = (!cells.is_empty()).then(|| Datum::list(path, &self.span(&cells.iter().join("-"))));
        let arguments = self.fields(arguments.iter().map(|(name, value)| (*name, value)), 0)?;
        let arguments =
            arguments.into_iter().map(|(word, value)| Argument { word, value: Some(value) }).collect();
        Ok(Use { cells, arguments, ..Use::of(self.excerpt(kind)) }.into())
    }

    fn fields<'a>(
        &self,
        fields: impl Iterator<Item = (&'a str, &'a Value)> + Clone,
        depth: usize,
    ) -> Result<Vec<(Excerpt, Datum)>, Diagnostic> {
        if let Some(name) = fields.clone().map(|(name, _)| name).duplicates().next() {
            return Err(self.span(name).diagnostic(format!("`{name}` is given twice")));
        }
        fields.map(|(name, value)| Ok((self.excerpt(name), self.datum(value, depth)?))).collect()
    }

    fn datum(&self, value: &Value, depth: usize) -> Result<Datum, Diagnostic> {
        if depth > DEEPEST {
            return Err(self.span("…").diagnostic("this value is nested too deeply"));
        }
        let (value, text) = match value {
            Value::Absent => (DatumValue::Null, value.to_string()),
            Value::Bool(truth) => (DatumValue::Bool(*truth), value.to_string()),
            Value::Number(number) => (DatumValue::Number(*number), value.to_string()),
            Value::Cell(cell) => (DatumValue::Cell(*cell), value.to_string()),
            Value::Text(text) => (DatumValue::Text(text.to_string()), text.to_string()),
            // The brackets tell a list from a path.
            Value::List(items) | Value::Set(items) => (
                DatumValue::List(items.iter().map(|item| self.datum(item, depth + 1)).try_collect()?),
                "[…]".into(),
            ),
            Value::Record(fields) => {
                let fields = self.fields(fields.iter().map(|(name, value)| (&**name, value)), depth + 1)?;
                (DatumValue::Record(fields), "{…}".into())
            }
            Value::Expression(tree) => return self.datum(&as_record(tree), depth),
        };
        Ok(Datum { value, span: self.span(&text) })
    }
}

/// The top of an expression tree, as a rule line writes it.
fn as_record(tree: &Expression) -> Value {
    let operand = |tree: &Expression| Value::Expression(tree.clone().into());
    let fields = match tree {
        Expression::Number(number) => vec![("op", "number".into()), ("value", (*number).into())],
        Expression::Letter(name, _) => vec![("op", "letter".into()), ("name", Value::Text(name.clone()))],
        Expression::Operation(sign, sides) => {
            let [left, right] = [&sides[0], &sides[1]].map(operand);
            vec![("op", (*sign.to_string()).into()), ("left", left), ("right", right)]
        }
    };
    Value::Record(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
}
