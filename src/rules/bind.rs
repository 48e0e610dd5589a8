//! Turns each clue of a puzzle into a closed formula.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kind::Kind;
use super::{Catalogue, PRELUDE, Rule, Theory, Values, arguments};
use crate::lang::{Callee, Collective, Definition, Expr, Function, Node, Primitive, Scope, Term, Type};
use crate::puzzle::{Clue, Condition, Puzzle, Statement, Test, Use};
use crate::source::{Diagnostic, Excerpt, Span};

const STANDARD_LIBRARY: &str = "https://rules.sudoku-sleuth.com/";

type Bound<T> = Result<T, Diagnostic>;

impl Theory {
    pub fn bind(puzzle: &Puzzle, catalogue: &Catalogue, integer_bound: Option<i64>) -> Bound<Self> {
        let scope = Scope { board: Some(&puzzle.board), ..Scope::new(&PRELUDE) };
        let board = puzzle.board.clone();
        let theory =
            Self { board, rules: vec![], values: None, needs: vec![], integer_bound, warnings: vec![] };
        let mut binder = Binder { catalogue, kinds: FxHashMap::default(), used: Vec::new(), theory };
        binder.define_custom_kinds(puzzle, &scope)?;
        for clue in &puzzle.clues {
            binder.assert(clue, &scope)?;
        }
        let mut names = puzzle.custom_kinds.iter().map(|kind| &kind.names[0]);
        match names.find(|name| !binder.used.contains(&name.text)) {
            Some(name) => Err(name
                .diagnostic(format!("no line uses the custom rule `{}`", name.text))
                .with_hint(format!("add a line that starts with `{}` to a `rules` fence", name.text))),
            None => Ok(binder.theory),
        }
    }
}

struct Binder<'a> {
    catalogue: &'a Catalogue,
    /// The custom kinds, and every other kind that has been looked up.
    kinds: FxHashMap<String, Arc<Kind>>,
    used: Vec<String>,
    theory: Theory,
}

/// A statement, and the use of a kind that lies at its heart.
struct Applied {
    statement: Term,
    kind: Arc<Kind>,
    arguments: Vec<Term>,
}

impl Binder<'_> {
    fn define_custom_kinds(&mut self, puzzle: &Puzzle, scope: &Scope) -> Bound<()> {
        for definition in &puzzle.custom_kinds {
            let kind = Arc::new(Kind::check(definition.clone(), scope)?);
            for name in &definition.names {
                if self.kinds.insert(name.text.clone(), Arc::clone(&kind)).is_some() {
                    return Err(name.diagnostic(format!("the custom rule `{}` is defined twice", name.text)));
                }
            }
        }
        Ok(())
    }

    fn assert(&mut self, clue: &Clue, scope: &Scope) -> Bound<()> {
        let Applied { statement, kind, arguments } = self.statement(&clue.statement, &clue.span, scope)?;
        if let Some(range) = &kind.values {
            if !matches!(clue.statement, Statement::Use(_)) {
                return Err(misplaced_definer(&kind, &clue.span));
            }
            let range = closed(Expr::value(Node::Call(Arc::clone(range), arguments), &clue.span));
            if self.theory.values.replace(Values { range, definer: self.theory.rules.len() }).is_some() {
                return Err(clue.span.diagnostic("an earlier clue already says what each cell's value is"));
            }
        }
        let label = clue.label.as_ref().map_or(kind.name(), |label| &label.text).to_owned();
        self.theory.rules.push(Rule {
            label,
            kind: kind.name().into(),
            span: clue.span.clone(),
            formula: closed(statement),
        });
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, span: &Span, scope: &Scope) -> Bound<Applied> {
        Ok(match statement {
            Statement::Use(clue) => self.apply(clue, span, scope)?,
            Statement::Formula(formula) => return Err(formula.diagnostic("a `rule` line is not supported")),
            Statement::Not(inner) => {
                let inner = self.statement(inner, span, scope)?;
                Applied { statement: Expr::statement(Node::Not(inner.statement), span), ..inner }
            }
            Statement::Provided(condition, inner) => {
                let inner = self.statement(inner, span, scope)?;
                let test = test(condition, &inner)?;
                let excuse = if condition.unless { test } else { Expr::statement(Node::Not(test), span) };
                Applied { statement: Expr::statement(Node::Or(vec![excuse, inner.statement]), span), ..inner }
            }
        })
    }

    fn apply(&mut self, clue: &Use, span: &Span, scope: &Scope) -> Bound<Applied> {
        let kind = self.kind(&clue.reference, scope)?;
        let arguments = arguments::read(&kind, clue, scope, &mut |embedded, span| {
            let applied = self.apply(embedded, span, scope)?;
            if applied.kind.values.is_some() {
                Err(misplaced_definer(&applied.kind, span))
            } else {
                Ok(applied.statement)
            }
        })?;
        let call = |function: &Arc<Function>| {
            Expr::statement(Node::Call(Arc::clone(function), arguments.clone()), span)
        };
        for (test, (_, asks)) in kind.needs.iter().zip(&kind.definition.needs) {
            let rule = Rule {
                label: String::new(),
                kind: String::new(),
                span: span.clone(),
                formula: closed(call(test)),
            };
            self.theory
                .needs
                .push((rule, span.diagnostic(format!("`{}` needs {asks}", clue.reference.text))));
        }
        Ok(Applied { statement: call(&kind.formula), kind, arguments })
    }

    fn kind(&mut self, reference: &Excerpt, scope: &Scope) -> Bound<Arc<Kind>> {
        let written = reference.text.as_str();
        if !self.kinds.contains_key(written) {
            let name = written
                .strip_prefix(STANDARD_LIBRARY)
                .and_then(|page| page.strip_suffix(".md"))
                .unwrap_or(written);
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

fn closed(body: Term) -> Arc<Function> {
    Arc::new(Function { name: String::new(), requires: None, body, frame: 0 })
}

fn misplaced_definer(kind: &Kind, span: &Span) -> Diagnostic {
    span.diagnostic(format!(
        "`{}` says what each cell's value is, so it cannot be negated or made conditional",
        kind.name()
    ))
}

fn test(condition: &Condition, clue: &Applied) -> Bound<Term> {
    let span = &condition.span;
    let has_cells = |&place: &usize| clue.kind.parameters[place].ty.member() == Some(&Type::Cell);
    let cells = clue.kind.primary().filter(has_cells).map(|place| clue.arguments[place].clone()).ok_or_else(
        || {
            span.diagnostic(format!(
                "a condition tests the clue's own cells, and `{}` has none",
                clue.kind.name()
            ))
        },
    )?;
    let as_set = || Expr::primitive(Primitive::Collection(Collective::ToSet), [cells.clone()], span);
    let (term, argument) = match condition.test {
        Test::Uniform => ("uniform", as_set()),
        Test::Connected => ("connected", as_set()),
        Test::Distinct => ("noRepeats", cells.clone()),
    };
    let node = match PRELUDE.get(term).transpose()? {
        Some(Definition::Term(_, Callee::Function(function))) => {
            Node::Call(Arc::clone(function), vec![argument])
        }
        Some(Definition::Term(_, Callee::Primitive(primitive))) => {
            Node::Primitive(*primitive, vec![argument])
        }
        _ => return Err(Diagnostic::ill_typed()),
    };
    Ok(Expr::statement(node, span))
}
