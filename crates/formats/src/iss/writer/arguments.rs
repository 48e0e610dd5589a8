//! The arguments of one clue, taken one by one. Any that is never taken must have its default.

use clausoku_language::puzzle::{Cell, Value};
use clausoku_language::rules::Usage;
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;

use crate::results::Result;

pub(super) struct Arguments<'a> {
    usage: &'a Usage,
    span: &'a Span,
    taken: Vec<&'static str>,
}

pub(super) fn refusal(span: &Span, what: &str) -> Diagnostic {
    span.diagnostic(format!("Interactive Sudoku Solver cannot express {what}"))
        .with_hint("`--to sudokupad`, `--to rules` and `--to json` take every rule")
}

impl<'a> Arguments<'a> {
    pub fn new(usage: &'a Usage, span: &'a Span) -> Self {
        // Whatever defines values is refused, so each is its digit.
        Self { usage, span, taken: vec!["channel"] }
    }

    pub fn kind(&self) -> &'a str {
        self.usage.kind()
    }

    pub fn refusal(&self, detail: &str) -> Diagnostic {
        refusal(self.span, format!("`{}` {detail}", self.kind()).trim_end())
    }

    pub fn require(&self, test: bool, detail: &str) -> Result<()> {
        if test { Ok(()) } else { Err(self.refusal(detail)) }
    }

    pub fn is_default(&self, name: &str) -> bool {
        self.usage.unshown(&[]).all(|(stated, _)| stated != name)
    }

    pub fn check_rest(&self) -> Result<()> {
        let mut stated = self.usage.unshown(&[]).map(|(name, _)| name);
        stated
            .find(|name| !self.taken.contains(name))
            .map_or(Ok(()), |name| Err(self.refusal(&format!("with `{name}`"))))
    }

    /// For an argument that the caller has dealt with.
    pub fn ignore(&mut self, name: &'static str) {
        self.taken.push(name);
    }

    pub fn value(&mut self, name: &'static str) -> Result<&'a Value> {
        self.ignore(name);
        let value = self.usage.argument(name).and_then(|term| term.as_constant());
        value.ok_or_else(|| self.refusal("with a formula for an argument"))
    }

    /// What `read` makes of it, unless it is absent.
    pub fn optional<T>(
        &mut self,
        name: &'static str,
        read: fn(&mut Self, &'static str) -> Result<T>,
    ) -> Result<Option<T>> {
        (*self.value(name)? != Value::Absent).then(|| read(self, name)).transpose()
    }

    pub fn flag(&mut self, name: &'static str) -> Result<bool> {
        Ok(*self.value(name)? == Value::Bool(true))
    }

    /// Empty if it is absent.
    pub fn word(&mut self, name: &'static str) -> Result<&'a str> {
        Ok(if let Value::Text(text) = self.value(name)? { text } else { "" })
    }

    pub fn number(&mut self, name: &'static str) -> Result<i64> {
        self.value(name).and_then(|value| self.whole(value))
    }

    /// ISS takes a number outside this range for another, or for none.
    pub fn positive(&mut self, name: &'static str) -> Result<i64> {
        let number = self.number(name)?;
        self.require(number > 0, &format!("with the number {number}")).map(|()| number)
    }

    pub fn numbers(&mut self, name: &'static str) -> Result<Vec<i64>> {
        items(self.value(name)?).iter().map(|item| self.whole(item)).collect()
    }

    pub fn cells(&mut self, name: &'static str) -> Result<Vec<Cell>> {
        self.value(name).map(cells)
    }

    /// ISS reads these as a set, or as a line that does not cross itself.
    pub fn different_cells(&mut self, name: &'static str) -> Result<Vec<Cell>> {
        let cells = self.cells(name)?;
        self.require(!cells.is_empty(), "with no cells")?;
        self.require(cells.iter().all_unique(), "with a cell that comes twice").map(|()| cells)
    }

    pub fn groups(&mut self, name: &'static str) -> Result<Vec<Vec<Cell>>> {
        Ok(items(self.value(name)?).iter().map(cells).collect())
    }

    pub fn whole(&self, value: &Value) -> Result<i64> {
        let whole = if let Value::Number(number) = value { number.whole() } else { None };
        whole
            .filter(|whole| whole.abs() < 1 << 15)
            .ok_or_else(|| self.refusal(&format!("with the number {value}")))
    }
}

/// The members of a collection, none of what is absent, and otherwise the value itself.
pub(super) fn items(value: &Value) -> &[Value] {
    value.items().unwrap_or(if *value == Value::Absent { &[] } else { std::slice::from_ref(value) })
}

fn cells(value: &Value) -> Vec<Cell> {
    items(value)
        .iter()
        .filter_map(|item| if let Value::Cell(cell) = item { Some(*cell) } else { None })
        .collect()
}
