//! Clues as they were written: a kind's name and untyped arguments, under negations and conditions.

use clausoku_base::named_enum;

use super::board::Cell;
use super::number::Number;
use crate::source::{Excerpt, Span};

/// Stands for a number that the setter has yet to choose.
pub const BLANK: &str = "?";

/// Is written for each `?`, so that the clue can be bound. No setter would choose it.
pub const UNCHOSEN: i64 = -987_654_321;

#[derive(Clone, Debug)]
pub struct Clue {
    pub label: Option<Excerpt>,
    pub statement: Statement,
    /// False for a `maybe` clue, which has a label and holds only if some formula needs it to.
    pub asserted: bool,
    /// The `draw` lines under it. Each has a shape in place of a kind.
    pub drawings: Vec<Use>,
    /// The whole line, without its comment.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Use(Use),
    /// A `rule` line.
    Formula(Excerpt),
    Not(Box<Statement>),
    /// The statement is required only where the condition is met.
    Provided(Condition, Box<Statement>),
}

/// A kind of rule, applied to arguments.
#[derive(Clone, Debug)]
pub struct Use {
    /// A kind's name, `#id`, or a URL that ends in `.md`.
    pub reference: Excerpt,
    /// The cells written straight after the reference, as a list.
    pub cells: Option<Datum>,
    pub arguments: Vec<Argument>,
    /// What `on D` or `on V` says that the clue reads, and where it says so.
    pub channel: Option<(Channel, Span)>,
}

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Channel {
        Digits = "D",
        Values = "V",
    }
}

/// An `unknown` or `witness` line: something that clues share.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub name: Excerpt,
    /// False for a witness.
    pub compared: bool,
    pub shape: Shape,
    pub span: Span,
}

impl Unknown {
    /// Whether it has a result for each cell.
    pub fn is_map(&self) -> bool {
        let Shape::Typed(ty) = &self.shape else { return false };
        ty.text.strip_prefix("cell").is_some_and(|rest| rest.trim_start().starts_with(['-', '→', '⇒']))
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// A type or the like, as written.
    Typed(Excerpt),
    /// `partition`, `path` or `loop`, with its arguments.
    Structure(Use),
    /// Spare cells, each with a symbol.
    Cells { corner: Cell, rows: u16, columns: u16 },
}

/// A `value c = …` line, which defines V.
#[derive(Clone, Debug)]
pub struct ValueLine {
    pub cell: Excerpt,
    pub formula: Excerpt,
    pub span: Span,
}

/// A word and the value that follows it. Only the kind can tell a parameter's name from a keyword,
/// so `total 9`, `difference 2` and the bare `white` all take this form.
#[derive(Clone, Debug)]
pub struct Argument {
    pub word: Excerpt,
    pub value: Option<Datum>,
}

/// `if` or `unless`, and a test of the clue's own cells.
#[derive(Clone, Debug)]
pub struct Condition {
    pub unless: bool,
    pub test: Test,
    pub span: Span,
}

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Test {
        Uniform = "uniform",
        Distinct = "distinct",
        Connected = "connected",
    }
}

/// An argument's value before it is given a type.
#[derive(Clone, Debug)]
pub struct Datum {
    pub value: DatumValue,
    pub span: Span,
}

#[derive(Clone, Debug)]
// A tag of its own is quicker to branch on than one that is packed into a field.
#[repr(u8)]
pub enum DatumValue {
    Null,
    Bool(bool),
    Number(Number),
    /// A quoted string. It names a cell where the parameter's type asks for one.
    Text(String),
    /// A bare cell. It may lie off the board.
    Cell(Cell),
    /// A bracketed list, or two or more bare cells joined into a path.
    List(Vec<Datum>),
    /// No key occurs twice.
    Record(Vec<(Excerpt, Datum)>),
    /// What stood between round brackets, or a `?`.
    Formula(Excerpt),
}

impl Statement {
    /// The use of a kind under any negations and conditions. A `rule` line has none.
    pub fn inner_use(&self) -> Option<&Use> {
        match self {
            Self::Use(clue) => Some(clue),
            Self::Formula(_) => None,
            Self::Not(inner) | Self::Provided(_, inner) => inner.inner_use(),
        }
    }

    /// The name of its kind, as written.
    pub fn kind(&self) -> &str {
        self.inner_use().map_or("rule", |clue| &clue.reference.text)
    }

    /// Each value in its arguments, at any depth, in the order written.
    pub(crate) fn data(&self) -> impl Iterator<Item = &Datum> {
        let arguments = self.inner_use().into_iter().flat_map(|clue| {
            clue.cells.iter().chain(clue.arguments.iter().flat_map(|argument| &argument.value))
        });
        arguments.flat_map(Datum::descendants)
    }

    /// Those that are neither lists nor records.
    pub fn leaves(&self) -> Vec<&Datum> {
        let is_leaf = |datum: &&Datum| !matches!(datum.value, DatumValue::List(_) | DatumValue::Record(_));
        self.data().filter(is_leaf).collect()
    }

    /// Its formula, and each formula among its arguments.
    pub(crate) fn formulas(&self) -> Vec<&Excerpt> {
        match self {
            Self::Formula(formula) => vec![formula],
            Self::Not(inner) | Self::Provided(_, inner) => inner.formulas(),
            Self::Use(clue) => {
                let mut formulas = Vec::new();
                for datum in
                    clue.cells.iter().chain(clue.arguments.iter().flat_map(|argument| &argument.value))
                {
                    datum.find(&mut |datum| {
                        if let DatumValue::Formula(formula) = &datum.value {
                            formulas.push(formula);
                        }
                        false
                    });
                }
                formulas
            }
        }
    }

    /// Writes `number` for each `?`.
    pub fn fill(&mut self, number: Number) {
        match self {
            Self::Use(clue) => {
                let values = clue.arguments.iter_mut().flat_map(|argument| &mut argument.value);
                values.for_each(|value| value.fill(number));
            }
            Self::Formula(formula) => fill(formula, number),
            Self::Not(inner) | Self::Provided(_, inner) => inner.fill(number),
        }
    }
}

/// The offset of each `?` in a formula, but for those in strings and comments.
pub(super) fn blanks_in(formula: &str) -> impl Iterator<Item = usize> {
    let mut characters = formula.char_indices();
    std::iter::from_fn(move || {
        loop {
            match characters.next()? {
                (offset, '?') => return Some(offset),
                (_, '#') => _ = characters.find(|&(_, next)| next == '\n'),
                (_, '"') => {
                    while characters.find(|&(_, next)| next == '"' || next == '\\')?.1 == '\\' {
                        characters.next();
                    }
                }
                _ => {}
            }
        }
    })
}

fn fill(formula: &mut Excerpt, number: Number) {
    let mut text = formula.text.clone();
    for offset in blanks_in(&formula.text).collect::<Vec<_>>().into_iter().rev() {
        text.replace_range(offset..=offset, &format!("({number})"));
    }
    if text != formula.text {
        *formula = Excerpt::verbatim(Span::of_input(&formula.span.source().name, &text));
    }
}

impl Datum {
    /// The cell that it names, bare or in quotes.
    pub fn cell(&self) -> Option<Cell> {
        match &self.value {
            DatumValue::Cell(cell) => Some(*cell),
            DatumValue::Text(text) => Cell::parse(text),
            _ => None,
        }
    }

    /// The members of a list.
    pub fn items(&self) -> Option<&[Self]> {
        if let DatumValue::List(items) = &self.value { Some(items) } else { None }
    }

    /// The members of a list that holds bare cells, and nothing else.
    pub fn cells(&self) -> Option<Vec<Cell>> {
        let bare = |item: &Self| if let DatumValue::Cell(cell) = item.value { Some(cell) } else { None };
        match &self.value {
            DatumValue::List(items) if !items.is_empty() => items.iter().map(bare).collect(),
            _ => None,
        }
    }

    /// Where groups are expected, the path `r1c1-r1c2` is one, whereas `[r1c1, r1c2]` is two.
    /// Their values are equal: only the way in which they were written tells them apart.
    pub fn is_path(&self) -> bool {
        let DatumValue::List(items) = &self.value else { return false };
        matches!(items.first(), Some(Self { value: DatumValue::Cell(_), .. }))
            && !self.span.text().starts_with('[')
    }

    /// A field of a record.
    pub fn field(&self, name: &str) -> Option<&Self> {
        let DatumValue::Record(fields) = &self.value else { return None };
        fields.iter().find(|(key, _)| key.text == name).map(|(_, value)| value)
    }

    /// Itself and all that it holds, in the order written.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = Vec::new();
        std::iter::successors(Some(self), move |&datum| {
            match &datum.value {
                DatumValue::List(items) => pending.extend(items.iter().rev()),
                DatumValue::Record(fields) => pending.extend(fields.iter().rev().map(|(_, value)| value)),
                _ => {}
            }
            pending.pop()
        })
    }

    /// The first of those that passes `test`.
    #[inline(always)]
    pub(crate) fn find<'a>(&'a self, test: &mut impl FnMut(&'a Self) -> bool) -> Option<&'a Self> {
        match &self.value {
            _ if test(self) => Some(self),
            DatumValue::List(_) | DatumValue::Record(_) => self.find_within(test),
            _ => None,
        }
    }

    fn find_within<'a>(&'a self, test: &mut impl FnMut(&'a Self) -> bool) -> Option<&'a Self> {
        match &self.value {
            DatumValue::List(items) => items.iter().find_map(|item| item.find(test)),
            DatumValue::Record(fields) => fields.iter().find_map(|(_, value)| value.find(test)),
            _ => None,
        }
    }

    /// The text of a field that is a quoted string.
    #[inline]
    pub(crate) fn text_field(&self, name: &str) -> Option<&str> {
        if let DatumValue::Text(text) = &self.field(name)?.value { Some(text) } else { None }
    }

    /// Whether it is a formula or a `?`.
    #[inline]
    pub(crate) fn is_formula(&self) -> bool {
        matches!(self.value, DatumValue::Formula(_))
    }

    #[inline]
    pub fn is_blank(&self) -> bool {
        matches!(&self.value, DatumValue::Formula(formula) if formula.text == BLANK)
    }

    fn fill(&mut self, number: Number) {
        match &mut self.value {
            DatumValue::List(items) => items.iter_mut().for_each(|item| item.fill(number)),
            DatumValue::Record(fields) => fields.iter_mut().for_each(|(_, value)| value.fill(number)),
            DatumValue::Formula(formula) if formula.text == BLANK => self.value = DatumValue::Number(number),
            DatumValue::Formula(formula) => fill(formula, number),
            _ => {}
        }
    }
}
