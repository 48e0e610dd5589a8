//! Turns each clue of a puzzle into a closed formula.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kind::Kind;
use super::slips::{self, Slips};
use super::{Asserted, Catalogue, Need, PRELUDE, Rule, Theory, Unknown, Usage, Values, arguments, unknowns};
use crate::formula::{
    self, Callee, Checker, Collective, Definition, Expr, Function, Geometry, Node, Primitive, Reading, Reads,
    Scope, Space, Term, Type,
};
use crate::puzzle::{
    Channel, Clue, Condition, Format, KindDefinition, Puzzle, Statement, Test, Use, Value, ValueLine,
};
use crate::source::{Diagnostic, Excerpt, Span};

pub(super) type Bound<T> = Result<T, Diagnostic>;

impl Theory {
    pub fn bind(puzzle: &Puzzle, catalogue: &Catalogue, integer_bound: Option<i64>) -> Bound<Self> {
        let board = puzzle.board_with_spare_cells()?;
        let mut scope = Scope { board: Some(&board), ..Scope::new(&PRELUDE) };
        let theory = Self {
            board: board.clone(),
            given_cells: Value::set(puzzle.givens.iter().map(|given| Value::Cell(given.cell))),
            unknowns: vec![],
            spare_unknowns: vec![],
            rules: Vec::with_capacity(puzzle.clues.len()),
            clues: Vec::with_capacity(puzzle.clues.len()),
            usages: Vec::with_capacity(puzzle.clues.len()),
            values: None,
            needs: vec![],
            shaded: vec![],
            integer_bound,
            warnings: vec![],
        };
        let (kinds, used, slips) = Default::default();
        let mut binder =
            Binder { puzzle, catalogue, kinds, used, slips, has_values: puzzle.value_line.is_some(), theory };
        puzzle.unknowns.iter().try_for_each(|unknown| binder.declare(unknown, &mut scope))?;
        let structures = binder.theory.rules.len();
        binder.define_custom_kinds(&scope)?;
        binder.has_values |= puzzle.clues.iter().any(|clue| binder.defines_values(clue, &scope));
        for (place, clue) in puzzle.clues.iter().enumerate().filter(|(_, clue)| !clue.asserted) {
            binder.mention(place, clue, &mut scope)?;
        }
        puzzle.value_line.iter().try_for_each(|line| binder.define_values(line, &scope))?;
        for (place, clue) in puzzle.clues.iter().enumerate().filter(|(_, clue)| clue.asserted) {
            binder.assert(place, clue, &scope)?;
        }
        let (shapes, clues) = binder.theory.rules.split_at(structures);
        if shapes.iter().any(unknowns::is_given_order)
            || clues.iter().any(|rule| rule.formula.reads().any(Reads::ORDER))
        {
            binder.number_routes();
        }
        binder.finish(&scope)
    }

    /// Adds a rule that gives an unknown a value.
    pub fn pin(&mut self, unknown: usize, value: Value) {
        let Unknown { name, span, .. } = &self.unknowns[unknown];
        let sides = vec![Expr::value(Node::Unknown(unknown), span), Expr::constant(value, span)];
        let formula = closed(Expr::statement(Node::Primitive(Primitive::Equal, sides), span));
        self.rules.push(Rule { label: name.clone(), kind: "unknown".into(), span: span.clone(), formula });
    }
}

pub(super) struct Binder<'a> {
    puzzle: &'a Puzzle,
    catalogue: &'a Catalogue,
    /// The custom kinds, and every other kind that has been looked up.
    kinds: FxHashMap<String, Arc<Kind>>,
    used: Vec<String>,
    slips: Slips,
    has_values: bool,
    pub theory: Theory,
}

/// A kind, and a term for each of its parameters.
type Heart = (Arc<Kind>, Vec<Term>);

/// A statement, and the use of a kind that lies at its heart, unless a `rule` line does.
struct Applied {
    statement: Term,
    heart: Option<Heart>,
}

impl Binder<'_> {
    fn define_custom_kinds(&mut self, scope: &Scope) -> Bound<()> {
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

    fn finish(mut self, scope: &Scope) -> Bound<Theory> {
        let mut names = self.puzzle.custom_kinds.iter().map(|kind| &kind.names[0]);
        if let Some(name) = names.find(|name| !self.used.contains(&name.text)) {
            let fault = name.diagnostic(format!("no line uses the custom rule `{}`", name.text));
            return Err(
                fault.with_hint(format!("add a line that starts with `{}` to a `rules` fence", name.text))
            );
        }
        self.theory.warnings.extend(self.slips.warnings);
        self.theory.warnings.extend(slips::unread_names(self.puzzle, scope));
        Ok(self.theory)
    }

    fn defines_values(&mut self, clue: &Clue, scope: &Scope) -> bool {
        matches!(&clue.statement, Statement::Use(clue) if self.kind(&clue.reference, scope).is_ok_and(|kind| kind.values.is_some()))
    }

    /// Gives a `maybe` clue its name.
    fn mention(&mut self, place: usize, clue: &Clue, scope: &mut Scope) -> Bound<()> {
        let Applied { statement, heart } = self.statement(&clue.statement, &clue.span, scope)?;
        if let Some((kind, _)) = heart.as_ref().filter(|(kind, _)| kind.values.is_some()) {
            return Err(misplaced_definer(kind, &clue.span));
        }
        self.note_usage(place, heart);
        let label =
            clue.label.as_ref().ok_or_else(|| clue.span.diagnostic("a `maybe` clue needs a label"))?;
        unknowns::define(scope, label, Definition::Value(Type::Clause, formula::in_frame(statement, 0)))
    }

    fn assert(&mut self, place: usize, clue: &Clue, scope: &Scope) -> Bound<()> {
        let (first, mut narrows) = (self.theory.rules.len(), false);
        let Applied { statement, heart } = self.statement(&clue.statement, &clue.span, scope)?;
        self.slips.check_repeat(clue, heart.as_ref().map(|(kind, arguments)| (kind.name(), &arguments[..])));
        let kind = heart.as_ref().map_or("rule", |(kind, _)| kind.name());
        match (&heart, &clue.statement, &statement.node) {
            (Some((definer, _)), ..) if definer.values.is_none() => {}
            (Some((definer, arguments)), Statement::Use(Use { channel: None, .. }), _) => {
                let range = definer
                    .values
                    .iter()
                    .map(|range| Expr::value(Node::Call(Arc::clone(range), arguments.clone()), &clue.span));
                let is_claimed = !definer.formula.body.span.source().built_in;
                range.map(closed).try_for_each(|range| self.set_values(range, is_claimed, &clue.span))?;
            }
            (Some((definer, _)), ..) => return Err(misplaced_definer(definer, &clue.span)),
            (None, Statement::Formula(_), Node::Call(rule, _)) => narrows = self.learn_parts(rule),
            (None, ..) => {}
        }
        let label = clue.label.as_ref().map_or(kind, |label| &label.text).to_owned();
        self.theory.rules.push(Rule {
            label,
            kind: kind.into(),
            span: clue.span.clone(),
            formula: closed(statement),
        });
        self.theory.clues.push(Asserted { clue: place, rules: first..self.theory.rules.len(), narrows });
        self.note_usage(place, heart);
        Ok(())
    }

    fn note_usage(&mut self, place: usize, heart: Option<Heart>) {
        let usage = |(kind, arguments)| Usage { clue: Some(place), kind, arguments };
        self.theory.usages.extend(heart.map(usage));
    }

    /// Makes the next rule the one that defines values.
    fn set_values(&mut self, range: Arc<Function>, is_claimed: bool, span: &Span) -> Bound<()> {
        let values = Values { range, is_claimed, unclaimed: vec![], definer: self.theory.rules.len() };
        match self.theory.values.replace(values) {
            Some(_) => Err(span.diagnostic("another line already says what each cell's value is").with_hint(
                "for two modifiers at once, declare them as unknowns and write one `value c = …` line",
            )),
            None => Ok(()),
        }
    }

    fn define_values(&mut self, line: &ValueLine, scope: &Scope) -> Bound<()> {
        let span = &line.span;
        let mut checker = Checker::new(scope);
        checker.parameter(&line.cell, Type::Cell)?;
        let value = checker.formula(&line.formula, &Type::Number)?;
        let cells = Expr::primitive(Primitive::Board(Geometry::Cells), [], span);
        let read = Expr::primitive(Primitive::Effective, [Expr::value(Node::Local(0), span)], span);
        let agrees = Expr::statement(Node::Primitive(Primitive::Equal, vec![read, value.clone()]), span);

        let each =
            Expr::value(Node::Collect { slot: 0, source: cells.clone(), filter: None, item: value }, span);
        let range = Expr::primitive(Primitive::Collection(Collective::ToSet), [each], span);
        self.set_values(checker.function("value", None, range), false, span)?;
        let binder = formula::Binder {
            name: line.cell.text.clone(),
            slot: 0,
            space: Space::Members(cells),
            written: None,
        };
        let everywhere = Expr::statement(Node::Quantifier { universal: true, binder, body: agrees }, span);
        let formula = checker.function("value", None, everywhere);
        self.theory.rules.push(Rule {
            label: "value".into(),
            kind: "value".into(),
            span: span.clone(),
            formula,
        });
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, span: &Span, scope: &Scope) -> Bound<Applied> {
        Ok(match statement {
            Statement::Use(clue) => self.apply(clue, span, scope)?,
            Statement::Formula(formula) => {
                let mut checker = Checker::new(scope);
                let body = checker.formula(formula, &Type::Boolean)?;
                Applied {
                    statement: Expr::statement(
                        Node::Call(checker.function("rule", None, body), vec![]),
                        span,
                    ),
                    heart: None,
                }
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

    fn apply(&mut self, clue: &Use, span: &Span, scope: &Scope) -> Bound<Applied> {
        let kind = self.kind(&clue.reference, scope)?;
        let arguments = self.read_arguments(&kind, clue, span, scope)?;
        // Another program may draw a line that jumps, and the hints are about case files.
        if !matches!(self.puzzle.format, Some(Format::Iss | Format::Fpuzzles | Format::Sudokumaker)) {
            self.slips.check_lines(&kind, clue, &arguments);
        }
        let call = Expr::statement(Node::Call(Arc::clone(&kind.formula), arguments.clone()), span);
        let names_channel = names_channel(clue);
        if let (Some((_, on)), true) =
            (&clue.channel, self.has_values && arguments::names_clues(&kind, clue)?)
        {
            let fault = on.diagnostic("a clue that is named in a formula reads what its own line says");
            return Err(fault.with_hint("move this to its `maybe` line"));
        }
        self.slips.check_effect(&kind, clue);
        let reading = match (&clue.channel, self.puzzle.channel) {
            (Some((_, on)), _) if names_channel => {
                return Err(on
                    .diagnostic("`channel` already says what this clue reads")
                    .with_hint("keep one of the two"));
            }
            _ if !self.has_values || kind.values.is_some() => Reading::AsWritten,
            (Some((Channel::Values, _)), _) => Reading::AllValues,
            (Some((Channel::Digits, _)), _) => Reading::AllDigits,
            (None, _) if names_channel => Reading::AsWritten,
            (None, Some(Channel::Values)) => Reading::ValuesForD,
            (None, Some(Channel::Digits)) => Reading::AsWritten,
            (None, None) => Reading::Untold,
        };
        Ok(Applied {
            statement: Expr::statement(Node::Reading(reading, call), span),
            heart: Some((kind, arguments)),
        })
    }

    /// One term for each parameter. What the kind needs of them is noted, to be tested later; a need
    /// that depends on the answer becomes a rule.
    pub(super) fn read_arguments(
        &mut self,
        kind: &Kind,
        clue: &Use,
        span: &Span,
        scope: &Scope,
    ) -> Bound<Vec<Term>> {
        let arguments = arguments::read(kind, clue, scope, &mut |mut embedded, span| {
            embedded.channel = clue.channel.clone().filter(|_| !names_channel(&embedded));
            match self.apply(&embedded, span, scope)? {
                Applied { heart: Some((kind, _)), .. } if kind.values.is_some() => {
                    Err(misplaced_definer(&kind, span))
                }
                applied => Ok(applied.statement),
            }
        })?;
        let KindDefinition { needs, expects, .. } = &kind.definition;
        for (place, (test, (_, asks))) in kind.needs.iter().zip(needs.iter().chain(expects)).enumerate() {
            let formula =
                closed(Expr::statement(Node::Call(Arc::clone(test), test.only_used(&arguments)), span));
            let test =
                Rule { label: kind.name().into(), kind: kind.name().into(), span: span.clone(), formula };
            let is_advice = place >= needs.len();
            if !test.formula.reads().any(Reads::ANSWER) {
                let verb = if is_advice { "expects" } else { "needs" };
                let otherwise = span.diagnostic(["`", &clue.reference.text, "` ", verb, " ", asks].concat());
                self.theory.needs.push(Need { test, otherwise, is_advice });
            } else if !is_advice {
                self.theory.rules.push(test);
            }
        }
        Ok(arguments)
    }

    fn kind(&mut self, reference: &Excerpt, scope: &Scope) -> Bound<Arc<Kind>> {
        let written = reference.text.as_str();
        if !self.kinds.contains_key(written) {
            let name = super::catalogue::standard_name(written).unwrap_or(written);
            let is_custom = |name: &str| name.contains(['#', '/']);
            let custom = || self.kinds.keys().map(String::as_str).filter(|name| is_custom(name));
            if is_custom(name) {
                return Err(reference
                    .diagnostic(format!("no custom rule is called `{written}`"))
                    .with_hint("define it in a `custom-rules` fence; nothing is downloaded")
                    .suggesting(written, custom()));
            }
            let kind = self
                .catalogue
                .find(name, scope)
                .map_err(|fault| fault.blaming(&reference.span).suggesting(name, custom()))?;
            if self.catalogue.replaces(name) {
                self.theory.warnings.push(
                    reference.diagnostic(format!("this is your library's `{name}`, not the built-in one")),
                );
            }
            self.kinds.insert(written.into(), kind);
        }
        let kind = Arc::clone(&self.kinds[written]);
        if !self.used.iter().any(|name| name == kind.name()) {
            self.used.push(kind.name().into());
        }
        Ok(kind)
    }
}

pub(super) fn closed(body: Term) -> Arc<Function> {
    Function::new("", None, body, 0)
}

fn names_channel(clue: &Use) -> bool {
    clue.arguments.iter().any(|argument| argument.word.text == "channel")
}

fn misplaced_definer(kind: &Kind, span: &Span) -> Diagnostic {
    span.diagnostic(format!(
        "`{}` says what each cell's value is, so it cannot be negated, made conditional or read `on` anything",
        kind.name()
    ))
}

fn test_of_cells(condition: &Condition, clue: &Applied) -> Bound<Term> {
    let span = &condition.span;
    let own_cells = clue.heart.as_ref().and_then(|(kind, arguments)| {
        let place =
            kind.primary().filter(|&place| kind.parameters[place].ty.member() == Some(&Type::Cell))?;
        Some(arguments[place].clone())
    });
    let cells = own_cells
        .ok_or_else(|| span.diagnostic("a condition tests the clue's own cells, and this clue has none"))?;
    let as_set = || Expr::primitive(Primitive::Collection(Collective::ToSet), [cells.clone()], span);
    match condition.test {
        Test::Uniform => prelude_call("uniform", vec![as_set()], span),
        Test::Connected => prelude_call("isConnected", vec![as_set()], span),
        Test::Distinct => prelude_call("noRepeats", vec![cells.clone()], span),
    }
}

pub(super) fn prelude_call(term: &str, arguments: Vec<Term>, span: &Span) -> Bound<Term> {
    let Some(Definition::Term(signature, Callee::Function(function))) = PRELUDE.get(term).transpose()? else {
        return Err(Diagnostic::ill_typed());
    };
    Ok(Expr::new(Node::Call(Arc::clone(function), arguments), span, signature.result == Type::Boolean))
}
