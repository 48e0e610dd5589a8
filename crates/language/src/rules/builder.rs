//! Turns each clue of a puzzle into a closed formula.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::catalogue::{Catalogue, standard_name};
use super::kind::{Kind, Usage};
use super::lints::{self, Lints};
use super::theory::{Asserted, Need, Rule, Theory, Values};
use super::{arguments, prelude};
use crate::formula::{
    self, Binder, Checker, CollectionOp, Definition, Expr, Function, Geometry, Node, Primitive, Reading,
    Reads, Scope, Space, Term, Type,
};
use crate::puzzle::{Channel, Clue, Condition, Format, Puzzle, Statement, Test, Use, ValueLine};
use crate::source::{Excerpt, Result, Span};

pub(super) struct Builder<'a> {
    puzzle: &'a Puzzle,
    catalogue: &'a Catalogue,
    /// The custom kinds, and every other kind that has been looked up.
    kinds: FxHashMap<String, Arc<Kind>>,
    /// The custom kinds that no line has used so far.
    unused: Vec<&'a Excerpt>,
    lints: Lints,
    pub has_values: bool,
    pub theory: Theory,
}

/// A statement, and the use of a kind under its negations and conditions. A `rule` line has none.
struct Applied {
    statement: Term,
    usage: Option<Usage>,
}

impl<'a> Builder<'a> {
    pub fn new(puzzle: &'a Puzzle, catalogue: &'a Catalogue, theory: Theory) -> Self {
        let (kinds, lints) = (FxHashMap::default(), Lints::new(puzzle.clues.len()));
        let unused = puzzle.custom_kinds.iter().map(|kind| &kind.names[0]).collect();
        Self { puzzle, catalogue, kinds, unused, lints, has_values: puzzle.value_line.is_some(), theory }
    }

    /// `defined` has the name of each `let` line.
    pub fn finish(mut self, scope: &Scope, defined: &[Excerpt]) -> Result<Theory> {
        if let Some(Excerpt { text: name, span }) = self.unused.first() {
            let error = span.diagnostic(format!("no line uses the custom rule `{name}`"));
            return Err(error.with_hint(format!("add a line that starts with `{name}` to a `rules` fence")));
        }
        self.theory.warnings.extend(self.lints.warnings);
        self.theory.warnings.extend(lints::unread_names(self.puzzle, scope, defined));
        Checker::new(scope).unused_lets()?;
        Ok(self.theory)
    }

    pub fn define_custom_kinds(&mut self, scope: &Scope) -> Result<()> {
        for definition in &self.puzzle.custom_kinds {
            let kind = Arc::new(Kind::check(definition.clone(), scope)?);
            for name in &definition.names {
                if self.kinds.insert(name.text.clone(), Arc::clone(&kind)).is_some() {
                    return Err(name.diagnostic(format!("the custom rule `{}` is defined twice", name.text)));
                }
            }
        }
        Ok(())
    }

    pub fn defines_values(&mut self, clue: &Clue, scope: &Scope) -> bool {
        matches!(&clue.statement, Statement::Use(clue) if self.kind(&clue.reference, scope).is_ok_and(|kind| kind.values.is_some()))
    }

    /// Gives a `maybe` clue its name.
    pub fn define_maybe(&mut self, index: usize, clue: &Clue, scope: &mut Scope) -> Result<()> {
        let Applied { statement, usage } = self.statement(&clue.statement, &clue.span, scope)?;
        refuse_definer(&usage, &clue.span)?;
        self.note_usage(index, usage);
        let label =
            clue.label.as_ref().ok_or_else(|| clue.span.diagnostic("a `maybe` clue needs a label"))?;
        scope.declare(label, Definition::Value(Type::Clause, Expr::in_frame(statement, 0)))
    }

    pub fn assert(&mut self, index: usize, clue: &Clue, scope: &Scope) -> Result<()> {
        let (first, span, mut narrows) = (self.theory.rules.len(), &clue.span, false);
        let Applied { statement, usage } = self.statement(&clue.statement, span, scope)?;
        self.lints.check_repeat(clue, usage.as_ref());
        match (&usage, &clue.statement, &statement.node) {
            (Some(Usage { kind, arguments, .. }), Statement::Use(Use { channel: None, .. }), _) => {
                if let Some(range) = &kind.values {
                    let range = Expr::value(Node::Call(Arc::clone(range), arguments.clone()), span);
                    let is_claimed = !kind.formula.body.span.source().built_in;
                    self.set_values(Function::new("", None, range, 0), is_claimed, span)?;
                }
            }
            (None, Statement::Formula(_), Node::Call(rule, _)) => narrows = self.narrow_partitions(rule),
            _ => refuse_definer(&usage, span)?,
        }
        let kind = usage.as_ref().map_or("rule", Usage::kind);
        let label = clue.label.as_ref().map_or(kind, |label| &label.text);
        self.theory.rules.push(Rule::new(label, kind, span, statement));
        self.theory.clues.push(Asserted { clue: index, rules: first..self.theory.rules.len(), narrows });
        self.note_usage(index, usage);
        Ok(())
    }

    fn note_usage(&mut self, clue: usize, usage: Option<Usage>) {
        self.theory.usages.extend(usage.map(|usage| Usage { clue: Some(clue), ..usage }));
        let embedded = self.theory.embedded.iter_mut().rev().take_while(|inner| inner.clue.is_none());
        embedded.for_each(|inner| inner.clue = Some(clue));
    }

    /// Narrows each partition by what an unconditional `rule` line says of all its parts, if anything.
    fn narrow_partitions(&mut self, rule: &Function) -> bool {
        let mut narrows = false;
        for (index, unknown) in self.theory.unknowns.iter_mut().enumerate() {
            let Space::Partitions { parts, .. } = &mut unknown.space else { continue };
            let is_partition = |term: &Term| matches!(term.node, Node::Unknown(read) if read == index);
            let stated = formula::stated_parts(&rule.body, &is_partition, true, 0);
            narrows |= stated.connected || stated.size.is_some();
            parts.connected |= stated.connected;
            parts.size = parts.size.take().or(stated.size.map(|size| Expr::in_frame(size, rule.frame)));
        }
        narrows
    }

    /// Makes the next rule the one that defines values.
    fn set_values(&mut self, range: Arc<Function>, is_claimed: bool, span: &Span) -> Result<()> {
        let values = Values { range, is_claimed, unclaimed: vec![], definer: self.theory.rules.len() };
        let Some(_) = self.theory.values.replace(values) else { return Ok(()) };
        let hint = "for two modifiers at once, declare them as unknowns and write one `value c = …` line";
        Err(span.diagnostic("another line already says what each cell's value is").with_hint(hint))
    }

    pub fn define_values(&mut self, line: &ValueLine, scope: &Scope) -> Result<()> {
        let span = &line.span;
        let mut checker = Checker::new(scope);
        checker.parameter(&line.cell, Type::Cell)?;
        let value = checker.formula(&line.formula, &Type::Number)?;
        let cells = Expr::primitive(Primitive::Board(Geometry::Cells), [], span);
        let read = Expr::primitive(Primitive::CellValue, [Expr::value(Node::Local(0), span)], span);
        let agrees = Expr::equality(read, value.clone(), span);

        let each =
            Expr::value(Node::Collect { slot: 0, source: cells.clone(), filter: None, item: value }, span);
        let range = Expr::collection_op(CollectionOp::ToSet, [each], span);
        self.set_values(checker.function("value", None, range), false, span)?;
        let binder =
            Binder { name: line.cell.text.clone(), slot: 0, space: Space::Members(cells), written: None };
        let everywhere =
            Expr::statement(Node::Quantifier { universal: true, binder: binder.into(), body: agrees }, span);
        let formula = checker.function("value", None, everywhere);
        let (label, kind) = ("value".into(), "value".into());
        self.theory.rules.push(Rule { label, kind, span: span.clone(), formula });
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, span: &Span, scope: &Scope) -> Result<Applied> {
        Ok(match statement {
            Statement::Use(clue) => self.apply(clue, span, scope)?,
            Statement::Formula(formula) => {
                let mut checker = Checker::new(scope);
                let body = checker.formula(formula, &Type::Boolean)?;
                let call = Node::Call(checker.function("rule", None, body), vec![]);
                Applied { statement: Expr::statement(call, span), usage: None }
            }
            Statement::Not(inner) => {
                let inner = self.statement(inner, span, scope)?;
                Applied { statement: Expr::statement(Node::Not(inner.statement), span), ..inner }
            }
            Statement::Provided(condition, inner) => {
                let inner = self.statement(inner, span, scope)?;
                let test = test_of_cells(condition, &inner)?;
                let excuse = if condition.unless { test } else { Expr::statement(Node::Not(test), span) };
                Applied { statement: Expr::statement(Node::Or(vec![excuse, inner.statement]), span), ..inner }
            }
        })
    }

    fn apply(&mut self, clue: &Use, span: &Span, scope: &Scope) -> Result<Applied> {
        let kind = self.kind(&clue.reference, scope)?;
        let arguments = self.arguments(&kind, clue, span, scope)?;
        // Another program may draw a line that jumps, and the hints are about case files.
        if !matches!(self.puzzle.format, Some(Format::Iss | Format::Fpuzzles | Format::Sudokumaker)) {
            self.lints.check_lines(&kind, clue, &arguments);
        }
        let call = Expr::statement(Node::Call(Arc::clone(&kind.formula), arguments.clone()), span);
        let names_channel = names_channel(clue);
        if self.has_values
            && arguments::names_clues(&kind, clue)?
            && let Some((_, on)) = &clue.channel
        {
            let error = on.diagnostic("a clue that is named in a formula reads what its own line says");
            return Err(error.with_hint("move this to its `maybe` line"));
        }
        self.lints.check_effect(&kind, clue);
        let reading = match (&clue.channel, self.puzzle.channel) {
            (Some((_, on)), _) if names_channel => {
                let error = on.diagnostic("`channel` already says what this clue reads");
                return Err(error.with_hint("keep one of the two"));
            }
            _ if !self.has_values || kind.values.is_some() => Reading::AsWritten,
            (Some((Channel::Values, _)), _) => Reading::AllValues,
            (Some((Channel::Digits, _)), _) => Reading::AllDigits,
            (None, _) if names_channel => Reading::AsWritten,
            (None, Some(Channel::Values)) => Reading::ValuesForD,
            (None, Some(Channel::Digits)) => Reading::AsWritten,
            (None, None) => Reading::Unspecified,
        };
        let statement = Expr::statement(Node::Reading(reading, call), span);
        Ok(Applied { statement, usage: Some(Usage { clue: None, kind, arguments }) })
    }

    /// One term for each parameter. What the kind needs of them is noted, to be tested later; a need
    /// that depends on the answer becomes a rule.
    pub fn arguments(
        &mut self,
        kind: &Arc<Kind>,
        clue: &Use,
        span: &Span,
        scope: &Scope,
    ) -> Result<Vec<Term>> {
        let arguments = arguments::read(kind, clue, scope, &mut |mut embedded, span| {
            embedded.channel = clue.channel.clone().filter(|_| !names_channel(&embedded));
            let Applied { statement, usage } = self.apply(&embedded, span, scope)?;
            refuse_definer(&usage, span)?;
            self.theory.embedded.extend(usage);
            Ok(statement)
        })?;
        for (index, test) in kind.needs.iter().enumerate() {
            let alias = Some(&clue.reference.text).filter(|written| *written != kind.name()).cloned();
            let need = Need {
                kind: Arc::clone(kind),
                index,
                alias,
                arguments: test.only_used(&arguments),
                span: span.clone(),
            };
            if !need.reads().any(Reads::ANSWER) {
                self.theory.needs.push(need);
            } else if !need.is_advice() {
                let call = Expr::statement(Node::Call(Arc::clone(test), need.arguments), span);
                self.theory.rules.push(Rule::new(kind.name(), kind.name(), span, call));
            }
        }
        Ok(arguments)
    }

    fn kind(&mut self, reference: &Excerpt, scope: &Scope) -> Result<Arc<Kind>> {
        let written = reference.text.as_str();
        if let Some(kind) = self.kinds.get(written).filter(|_| self.unused.is_empty()) {
            return Ok(Arc::clone(kind));
        }
        if !self.kinds.contains_key(written) {
            let name = standard_name(written).unwrap_or(written);
            let is_custom = |name: &str| name.contains(['#', '/']);
            let custom = || self.kinds.keys().map(String::as_str).filter(|name| is_custom(name));
            if is_custom(name) {
                let error = reference.diagnostic(format!("no custom rule is called `{written}`"));
                let hint = "define it in a `custom-rules` fence; nothing is downloaded";
                return Err(error.with_hint(hint).suggesting(written, custom()));
            }
            let found = self.catalogue.find(name, scope);
            let kind = found.map_err(|error| error.or_at(&reference.span).suggesting(name, custom()))?;
            if self.catalogue.replaces(name) {
                let message = format!("this is your library's `{name}`, not the built-in one");
                self.theory.warnings.push(reference.diagnostic(message));
            }
            self.kinds.insert(written.into(), kind);
        }
        let kind = Arc::clone(&self.kinds[written]);
        self.unused.retain(|name| name.text != kind.name());
        Ok(kind)
    }
}

fn names_channel(clue: &Use) -> bool {
    clue.arguments.iter().any(|argument| argument.word.text == "channel")
}

/// A kind that defines values may only be asserted as it stands.
fn refuse_definer(usage: &Option<Usage>, span: &Span) -> Result<()> {
    let Some(definer) = usage.as_ref().filter(|usage| usage.kind.values.is_some()) else { return Ok(()) };
    let limits = "it cannot be negated, made conditional or read `on` anything";
    Err(span.diagnostic(format!("`{}` says what each cell's value is, so {limits}", definer.kind())))
}

fn test_of_cells(condition: &Condition, clue: &Applied) -> Result<Term> {
    let span = &condition.span;
    let cells = clue.usage.as_ref().and_then(|Usage { kind, arguments, .. }| {
        let index =
            kind.primary().filter(|&index| kind.parameters[index].ty.member() == Some(&Type::Cell))?;
        Some(arguments[index].clone())
    });
    let cells = cells
        .ok_or_else(|| span.diagnostic("a condition tests the clue's own cells, and this clue has none"))?;
    let (term, cells) = match condition.test {
        Test::Uniform => ("uniform", Expr::collection_op(CollectionOp::ToSet, [cells], span)),
        Test::Connected => ("isConnected", Expr::collection_op(CollectionOp::ToSet, [cells], span)),
        Test::Distinct => ("noRepeats", cells),
    };
    prelude::call(term, vec![cells], span)
}
