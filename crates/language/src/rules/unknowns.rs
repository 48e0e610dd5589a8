//! Declares what clues share: `unknown` and `witness` lines.
//!
//! A partition, a path or a loop is a plain unknown or several, held in shape by a rule from
//! `structures/`. So the evaluator judges their shape as it does any clue.

use std::sync::Arc;

use itertools::Itertools;

use super::bind::{Binder, Bound, closed, prelude_call};
use super::kind::Kind;
use super::{PRELUDE, Role, Rule, Unknown, Usage, definitions};
use crate::formula::{
    self, Callee, Checker, Collective, Definition, Expr, Function, Node, Parts, Primitive, Reads, Scope,
    Signature, Space, Term, Type,
};
use crate::puzzle::{self, Cell, DatumValue, Shape, Use, Value};
use crate::source::{Excerpt, Span};

const ORDER: &str = "order";

impl Binder<'_> {
    pub(super) fn declare(&mut self, declared: &puzzle::Unknown, scope: &mut Scope) -> Bound<()> {
        let role = if declared.compared { Role::Compared } else { Role::Witness };
        let first = self.theory.unknowns.len();
        match &declared.shape {
            Shape::Typed(text) => self.declare_typed(declared, role, text, scope)?,
            Shape::Structure(shape) if shape.reference.text == "partition" => {
                self.declare_partition(declared, role, shape, scope)?
            }
            Shape::Cells { .. } => self.declare_cells(declared, role, scope)?,
            Shape::Structure(shape) => self.declare_route(declared, role, shape, scope)?,
        }
        if self.theory.unknowns[first..].iter().any(|unknown| unknown.space.reads().any(Reads::ANSWER)) {
            let fault = declared.span.diagnostic("what an unknown ranges over cannot depend on the answer");
            return Err(fault.with_hint("narrow it with a `rule` line instead"));
        }
        Ok(())
    }

    fn add(&mut self, name: String, role: Role, ty: Type, space: Space, span: &Span) -> Term {
        let term = Expr::new(Node::Unknown(self.theory.unknowns.len()), span, ty == Type::Boolean);
        self.theory.unknowns.push(Unknown { name, role, ty, space, span: span.clone() });
        term
    }

    fn declare_typed(
        &mut self,
        declared: &puzzle::Unknown,
        role: Role,
        text: &Excerpt,
        scope: &mut Scope,
    ) -> Bound<()> {
        let (name, span) = (&declared.name, &declared.span);
        let (is_map, ty, space) = Checker::new(scope).shape(text)?;
        if !is_map {
            let term = self.add(name.text.clone(), role, ty.clone(), space, span);
            return define(scope, name, Definition::Value(ty, term));
        }
        let all = self.add(name.text.clone(), role, ty.clone().list(), self.for_each_cell(space, span), span);
        let collective = |operation, operands: [Term; 2]| {
            Node::Primitive(Primitive::Collection(operation), operands.into())
        };
        let cells =
            Expr::constant(Value::List(self.theory.board.every_cell().map(Value::Cell).collect()), span);
        let place =
            Expr::value(collective(Collective::IndexOf, [cells, Expr::value(Node::Local(0), span)]), span);
        let body = Expr::new(collective(Collective::Index, [all, place]), span, ty == Type::Boolean);
        let signature =
            Signature { generics: vec![], parameters: Some(vec![("c".into(), Type::Cell)]), result: ty };
        let lookup = Function::new(&name.text, None, body, 1);
        define(scope, name, Definition::Term(signature, Callee::Function(lookup)))
    }

    /// The unknown is the list of the digits. To formulas, its name is the set of the cells.
    fn declare_cells(&mut self, declared: &puzzle::Unknown, role: Role, scope: &mut Scope) -> Bound<()> {
        let (board, span) = (&self.theory.board, &declared.span);
        let cells = board.spare[self.theory.spare_unknowns.len()].cells().collect_vec();
        let symbols = Value::set(board.symbols().iter().copied().map(Value::integer));
        let space = lists_of(cells.len(), Space::Members(Expr::constant(symbols, span)), span);
        self.theory.spare_unknowns.push(self.theory.unknowns.len());
        self.add(declared.name.text.clone(), role, Type::Digit.list(), space, span);
        define(scope, &declared.name, Definition::Value(Type::Cell.set(), cell_set(cells.into_iter(), span)))
    }

    fn for_each_cell(&self, item: Space, span: &Span) -> Space {
        lists_of(self.theory.board.every_cell().count(), item, span)
    }

    fn declare_partition(
        &mut self,
        declared: &puzzle::Unknown,
        role: Role,
        shape: &Use,
        scope: &mut Scope,
    ) -> Bound<()> {
        let kind = structure(include_str!("structures/partition.yaml"), shape)?;
        let mut arguments = self.arguments(&kind, shape, &[], scope)?;
        let constant = |name| {
            kind.place_of(name)
                .map(|place| &arguments[place])
                .and_then(|term| term.as_constant().zip(Some(term)))
        };
        let parts = Parts {
            size: constant("size").filter(|(size, _)| **size != Value::Absent).map(|(_, term)| term.clone()),
            connected: constant("connected").is_some_and(|(connected, _)| *connected == Value::Bool(true)),
        };
        let (ty, space) = (
            Type::Cell.set().set(),
            Space::Partitions { of: cell_set(self.theory.board.cells(), &declared.span), parts },
        );
        let itself = self.add(declared.name.text.clone(), role, ty.clone(), space, &declared.span);
        arguments.push(itself.clone());
        self.hold_in_shape(kind, arguments, declared);
        define(scope, &declared.name, Definition::Value(ty, itself))
    }

    /// Its steps are the answer. The direction in which they are walked, the cells and their order are hidden.
    fn declare_route(
        &mut self,
        declared: &puzzle::Unknown,
        role: Role,
        shape: &Use,
        scope: &mut Scope,
    ) -> Bound<()> {
        let (name, span) = (&declared.name, &declared.span);
        let kind = structure(include_str!("structures/route.yaml"), shape)?;
        let is_loop = [("closed", DatumValue::Bool(shape.reference.text == "loop"))];
        let Some(Definition::Type(route)) = PRELUDE.get("Route").transpose()? else {
            return Err(span.diagnostic("the prelude has no `Route`"));
        };

        let mut given = self.arguments(&kind, shape, &is_loop, scope)?;
        let call = |term: &str, names: &[&str]| {
            prelude_call(
                term,
                names.iter().filter_map(|name| Some(given[kind.place_of(name)?].clone())).collect(),
                span,
            )
        };
        let arcs = call("possibleSteps", &["steps", "pairs", "walls", "doors", "within"])?;
        let steps = prelude_call("bothWays", vec![arcs.clone()], span)?;

        let step_set = Type::Cell.list().set();
        let hidden = |field: &str| format!("{}.{field}", name.text);
        let no_order = Space::Members(Expr::constant(Value::set([Value::List([].into())]), span));
        let fields = vec![
            (
                "arcs".into(),
                self.add(hidden("arcs"), Role::Hidden, step_set.clone(), Space::Subsets(arcs), span),
            ),
            (
                "cells".into(),
                self.add(
                    hidden("cells"),
                    Role::Hidden,
                    Type::Cell.set(),
                    Space::Subsets(cell_set(self.theory.board.every_cell(), span)),
                    span,
                ),
            ),
            ("directed".into(), call("isDirected", &["directed", "from", "to", "closed"])?),
            (ORDER.into(), self.add(hidden(ORDER), Role::Hidden, Type::Position.list(), no_order, span)),
            ("steps".into(), self.add(name.text.clone(), role, step_set, Space::Subsets(steps), span)),
        ];
        let itself = Expr::value(Node::Record(fields), span);
        given.push(itself.clone());
        self.hold_in_shape(kind, given, declared);
        define(scope, name, Definition::Value(route.clone(), itself))
    }

    /// The arguments of a structure, all but the last: that is the unknown itself, which they shape.
    fn arguments(
        &mut self,
        kind: &Kind,
        shape: &Use,
        supplied: &[(&str, DatumValue)],
        scope: &Scope,
    ) -> Bound<Vec<Term>> {
        let span = &shape.reference.span;
        let is_supplied = |word: &str| word == "unknown" || supplied.iter().any(|(own, _)| *own == word);
        let written =
            shape.arguments.iter().map(|argument| &argument.word).find(|word| is_supplied(&word.text));
        if let Some(stray) = written.map(|word| &word.span).or(shape.channel.as_ref().map(|(_, span)| span)) {
            return Err(stray.diagnostic(format!("a {} takes no `{}`", kind.name(), stray.text())));
        }
        let supplied = supplied.iter().chain(&[("unknown", DatumValue::Null)]);
        let whole = supplied.fold(shape.clone(), |whole, (word, value)| whole.with(word, value));
        let mut arguments = self.read_arguments(kind, &whole, span, scope)?;
        arguments.pop();
        Ok(arguments)
    }

    fn hold_in_shape(&mut self, kind: Kind, arguments: Vec<Term>, declared: &puzzle::Unknown) {
        let formula =
            closed(Expr::statement(Node::Call(Arc::clone(&kind.formula), arguments.clone()), &declared.span));
        let (label, span) = (declared.name.text.clone(), declared.span.clone());
        self.theory.rules.push(Rule { label, kind: kind.name().into(), span, formula });
        self.theory.usages.push(Usage { clue: None, kind: Arc::new(kind), arguments });
    }

    /// Narrows each partition by what an unconditional `rule` line says of all its parts, if anything.
    pub(super) fn learn_parts(&mut self, rule: &Function) -> bool {
        let mut narrows = false;
        for (place, unknown) in self.theory.unknowns.iter_mut().enumerate() {
            let Space::Partitions { parts, .. } = &mut unknown.space else { continue };
            let stated = formula::parts_stated(
                &rule.body,
                &|term| matches!(term.node, Node::Unknown(own) if own == place),
                true,
                0,
            );
            narrows |= stated.connected || stated.size.is_some();
            parts.connected |= stated.connected;
            parts.size = parts.size.take().or(stated.size.map(|size| formula::in_frame(size, rule.frame)));
        }
        narrows
    }

    /// Numbers the cells along every route. That is costly, so it waits until a clue asks.
    pub(super) fn number_routes(&mut self) {
        let last = self.theory.board.every_cell().count() as i64 - 1;
        for place in 0..self.theory.unknowns.len() {
            let Unknown { role, name, span, .. } = &self.theory.unknowns[place];
            if *role == Role::Hidden && name.ends_with(ORDER) {
                let integer = |value| Expr::constant(Value::integer(value), span);
                self.theory.unknowns[place].space =
                    self.for_each_cell(Space::Range(integer(0), integer(last)), span);
            }
        }
    }
}

fn cell_set(cells: impl Iterator<Item = Cell>, span: &Span) -> Term {
    Expr::constant(Value::set(cells.map(Value::Cell)), span)
}

fn lists_of(length: usize, item: Space, span: &Span) -> Space {
    let longest = Expr::constant(Value::integer(length as i64), span);
    Space::Lists { item: Box::new(item), longest, exactly: true }
}

/// Whether an argument of a structure asks for places along a route. Its own formula does not count.
pub(super) fn is_given_order(shape: &Rule) -> bool {
    matches!(&shape.formula.body.node, Node::Call(_, arguments) if arguments.iter().any(|own| own.reads.any(Reads::ORDER)))
}

fn structure(file: &str, shape: &Use) -> Bound<Kind> {
    let mut definition = definitions::catalogue_file(&Span::of_built_in("structure", file))?;
    definition.names = vec![shape.reference.clone()];
    Kind::check(definition, &Scope::new(&PRELUDE))
}

/// Gives formulas a name that the puzzle declares.
pub(super) fn define(scope: &mut Scope, name: &Excerpt, definition: Definition) -> Bound<()> {
    let text = name.text.as_str();
    if !formula::is_name(text) || ["C", "D", "V", "H", "none"].contains(&text) {
        let fault = name.diagnostic(format!("`{text}` cannot be a name in formulas"));
        return Err(fault.with_hint("use letters, digits and `_`, and no word that formulas already need"));
    }
    match scope.declared.insert(text.into(), definition) {
        Some(_) => Err(name.diagnostic(format!("`{text}` is declared twice"))),
        None => Ok(()),
    }
}
