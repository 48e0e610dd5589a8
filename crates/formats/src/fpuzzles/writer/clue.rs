//! A clue whose arguments are taken one by one. Any that is never taken must make no difference.

use std::ptr;

use clausoku_language::formula::{Node, Term};
use clausoku_language::puzzle::{self, Argument, Cell, Channel, Datum, DatumValue, Puzzle, Statement, Use};
use clausoku_language::rules::{Catalogue, Theory};
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;

use crate::editors::Relation;
use crate::results::Result;

pub(super) struct Clue<'a> {
    written: &'a Use,
    pub span: &'a Span,
    /// The kind's own name, and not an alias.
    pub kind: String,
    unused: Vec<&'a Argument>,
}

/// The two cells of a `pair` stand in a relation that has a mark, or one that needs a line.
pub(super) enum Pairing {
    Mark(Relation),
    AtLeast(i64),
    Less,
}

impl<'a> Clue<'a> {
    pub fn new(clue: &'a puzzle::Clue) -> Result<Self> {
        let refuse = |what| Err(refusal(&clue.span, what));
        let written = match &clue.statement {
            _ if !clue.asserted => return refuse("a `maybe` clue"),
            Statement::Use(Use { channel: Some((Channel::Values, _)), .. }) => {
                return refuse("a clue `on V`");
            }
            Statement::Use(written) => written,
            Statement::Formula(_) => return refuse("a `rule` line"),
            Statement::Not(_) => return refuse("a clue with `not`"),
            _ => return refuse("a clue that holds only under a condition"),
        };
        let name = &written.reference.text;
        let name = name.rsplit_once('/').map_or(&**name, |(_, page)| page.trim_end_matches(".md"));
        let kind = Catalogue::default().describe(name).map_or(name.into(), |kind| kind.name().into());
        Ok(Self { written, span: &clue.span, kind, unused: written.arguments.iter().collect() })
    }

    pub fn refusal(&self, detail: &str) -> Diagnostic {
        refusal(self.span, format!("`{}` {detail}", self.written.reference.text).trim_end())
    }

    pub fn require(&self, test: bool, detail: &str) -> Result<()> {
        if test { Ok(()) } else { Err(self.refusal(detail)) }
    }

    /// Fails unless the arguments that were not taken are defaults, or words that the kind ignores.
    pub fn check_rest(mut self, puzzle: &Puzzle) -> Result<()> {
        // No puzzle that gets this far has values other than its digits.
        self.choice("channel", &["D", "V"])?;
        let Some(first) = self.unused.first() else { return Ok(()) };
        let with = bound(puzzle, self.written.clone());
        let matter = |arguments: &[&Argument]| {
            let is_kept = |argument: &&Argument| !arguments.iter().any(|other| ptr::eq(*argument, *other));
            let kept = self.written.arguments.iter().filter(is_kept);
            let without = bound(puzzle, Use { arguments: kept.cloned().collect(), ..self.written.clone() });
            let same = |(a, b): (&Term, &Term)| {
                Term::ptr_eq(a, b) || a.as_constant().is_some_and(|a| Some(a) == b.as_constant())
            };
            !with.as_ref().zip(without).is_some_and(|(with, without)| with.iter().zip(&without).all(same))
        };
        if !matter(&self.unused) {
            return Ok(());
        }
        let culprit = self.unused.iter().find(|argument| matter(&[argument])).unwrap_or(first);
        Err(self.refusal(&format!("with `{}`", culprit.word.text)))
    }

    fn take_where(&mut self, test: impl Fn(&Argument) -> bool) -> Option<&'a Argument> {
        let place = self.unused.iter().position(|argument| test(argument))?;
        Some(self.unused.remove(place))
    }

    pub fn take(&mut self, name: &str) -> Option<&'a Datum> {
        let argument = self.take_where(|argument| argument.word.text == name && argument.value.is_some())?;
        argument.value.as_ref().filter(|datum| !matches!(datum.value, DatumValue::Null))
    }

    /// Which of `words` a parameter is, whether it is quoted, bare after its name, or a keyword.
    pub fn choice(&mut self, name: &str, words: &[&str]) -> Result<Option<&'a str>> {
        if let Some(datum) = self.take(name) {
            return self.text(datum).map(Some);
        }
        self.take_where(|argument| argument.word.text == name);
        let word =
            self.take_where(|argument| argument.value.is_none() && words.contains(&&*argument.word.text));
        Ok(word.map(|argument| &*argument.word.text))
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>> {
        match self.take(name).map(|datum| &datum.value) {
            Some(DatumValue::Bool(truth)) => Ok(Some(*truth)),
            Some(_) => Err(self.computed()),
            None => Ok(None),
        }
    }

    pub fn number(&mut self, name: &str) -> Result<Option<i64>> {
        self.take(name).map(|datum| self.whole(datum)).transpose()
    }

    pub fn required_number(&mut self, name: &str) -> Result<i64> {
        self.number(name)?.ok_or_else(|| self.refusal(&format!("without `{name}`")))
    }

    /// What `read` makes of each item of a list, which is empty if it is left out.
    pub fn list<T>(&mut self, name: &str, read: fn(&Self, &'a Datum) -> Result<T>) -> Result<Vec<T>> {
        self.take(name).map_or(Ok(vec![]), |datum| self.each(datum, read))
    }

    /// The cells that follow the kind's name, or that stand for them.
    pub fn cells(&mut self) -> Result<Vec<Cell>> {
        let named = self.take("cells").or_else(|| self.take("line"));
        self.written.cells.as_ref().or(named).map_or(Ok(vec![]), |datum| self.each(datum, Self::cell))
    }

    pub fn groups(&mut self, name: &str) -> Result<Vec<Vec<Cell>>> {
        self.take(name).map_or(Ok(vec![]), |datum| self.groups_in(datum))
    }

    /// A list of lists of cells, for which a bare path is a list of one.
    pub fn groups_in(&self, datum: &'a Datum) -> Result<Vec<Vec<Cell>>> {
        if datum.is_path() {
            return Ok(vec![self.each(datum, Self::cell)?]);
        }
        self.each(datum, |clue, group| clue.each(group, Self::cell))
    }

    /// The `relation` of a `pair`, as a record or as a keyword with its number.
    pub fn pairing(&mut self) -> Result<Pairing> {
        if let Some(record) = self.take("relation") {
            return self.recorded_pairing(record);
        }
        let words = ["difference", "ratio", "sum", "at-least", "less"];
        let keyword = self.take_where(|argument| words.contains(&&*argument.word.text));
        let keyword = keyword.ok_or_else(|| self.refusal("with this relation"))?;
        self.named_pairing(&keyword.word.text, keyword.value.as_ref())
    }

    pub fn recorded_pairing(&self, record: &'a Datum) -> Result<Pairing> {
        let op = record.field("op").ok_or_else(|| self.computed())?;
        self.named_pairing(self.text(op)?, record.field("value"))
    }

    fn named_pairing(&self, word: &str, value: Option<&Datum>) -> Result<Pairing> {
        Ok(match (word, value) {
            ("less", _) => Pairing::Less,
            ("difference", Some(value)) => Pairing::Mark(Relation::Difference(self.whole(value)?)),
            ("ratio", Some(value)) => Pairing::Mark(Relation::Ratio(self.whole(value)?)),
            ("sum", Some(value)) => Pairing::Mark(Relation::Sum(self.whole(value)?)),
            ("at-least", Some(value)) => Pairing::AtLeast(self.whole(value)?),
            _ => return Err(self.refusal("with this relation")),
        })
    }

    pub fn each<T>(&self, datum: &'a Datum, read: fn(&Self, &'a Datum) -> Result<T>) -> Result<Vec<T>> {
        match &datum.value {
            DatumValue::List(items) => items.iter().map(|item| read(self, item)).try_collect(),
            _ => Ok(vec![read(self, datum)?]),
        }
    }

    pub fn cell(&self, datum: &'a Datum) -> Result<Cell> {
        datum.cell().ok_or_else(|| self.computed())
    }

    pub fn text(&self, datum: &'a Datum) -> Result<&'a str> {
        if let DatumValue::Text(text) = &datum.value { Ok(text) } else { Err(self.computed()) }
    }

    pub fn whole(&self, datum: &Datum) -> Result<i64> {
        let DatumValue::Number(number) = &datum.value else { return Err(self.computed()) };
        let whole = number.whole().filter(|whole| (0..=i32::MAX.into()).contains(whole));
        whole.ok_or_else(|| self.refusal(&format!("with the number {number}")))
    }

    fn computed(&self) -> Diagnostic {
        self.refusal("with a formula for an argument")
    }
}

/// What each parameter of a clue's kind is bound to.
fn bound(puzzle: &Puzzle, clue: Use) -> Option<Vec<Term>> {
    let mut alone = Puzzle::blank(puzzle.board.clone(), puzzle.span.clone());
    alone.assert(clue);
    let theory = Theory::bind(&alone, &Catalogue::default(), None).ok()?;
    let Node::Reading(_, call) = &theory.rules.last()?.formula.body.node else { return None };
    if let Node::Call(_, arguments) = &call.node { Some(arguments.clone()) } else { None }
}

pub(super) fn refusal(span: &Span, what: &str) -> Diagnostic {
    span.diagnostic(format!("f-puzzles cannot express {what}"))
        .with_hint("`--to rules` and `--to json` keep every rule")
}
