//! Declares what clues share: `unknown` and `witness` lines.
//!
//! A partition, a path or a loop is a plain unknown or several, given their shape by a rule from
//! `structures/`. So the judge checks it as it does any clue.

use std::sync::Arc;

use itertools::Itertools;

use super::builder::Builder;
use super::kind::Usage;
use super::prelude::{self, PRELUDE};
use super::theory::{Keys, Role, Rule, Unknown};
use crate::formula::{
    Callee, Checker, CollectionOp, Definition, Expr, Function, Geometry, Node, Parts, Primitive, Reads,
    Scope, Shaped, Signature, Space, Term, Type,
};
use crate::puzzle::{self, Cell, DatumValue, Shape, Use, Value};
use crate::source::{Diagnostic, Excerpt, Result, Span};

/// The field of a route that numbers its cells.
const ORDER: &str = "order";

/// The last argument of a structure, until the unknown itself is declared.
const UNKNOWN: (&str, DatumValue) = ("unknown", DatumValue::Null);

impl Builder<'_> {
    pub fn declare(&mut self, declared: &puzzle::Unknown, scope: &mut Scope) -> Result<()> {
        let first = self.theory.unknowns.len();
        let definition = match &declared.shape {
            Shape::Typed(text) => self.typed(declared, text, scope)?,
            Shape::Cells { .. } => self.spare_cells(declared),
            Shape::Structure(shape) if shape.reference.text == "partition" => {
                self.partition(declared, shape, scope)?
            }
            Shape::Structure(shape) => self.route(declared, shape, scope)?,
        };
        scope.declare(&declared.name, definition)?;
        if self.theory.unknowns[first..].iter().any(|unknown| unknown.space.reads().any(Reads::ANSWER)) {
            let error = declared.span.diagnostic("what an unknown ranges over cannot depend on the answer");
            return Err(error.with_hint("narrow it with a `rule` line instead"));
        }
        Ok(())
    }

    /// Adds the unknown that is declared, or a `hidden` field of it.
    fn add(&mut self, declared: &puzzle::Unknown, hidden: Option<&str>, ty: Type, space: Space) -> Term {
        let (name, span) = (&declared.name.text, declared.span.clone());
        let (name, role) = match hidden {
            Some(field) => (format!("{name}.{field}"), Role::Hidden),
            None => (name.clone(), if declared.compared { Role::Compared } else { Role::Witness }),
        };
        let term = Expr::new(Node::Unknown(self.theory.unknowns.len()), &span, ty == Type::Boolean);
        self.theory.unknowns.push(Unknown { name, role, ty, space, keys: Keys::Plain, span });
        term
    }

    /// Says it of the unknown that was added last.
    fn set_keys(&mut self, keys: fn(Arc<Function>) -> Keys, term: Term) {
        let unknown = self.theory.unknowns.last_mut().expect("one was added");
        unknown.keys = keys(Function::new(&unknown.name, None, term, 0));
    }

    /// A map is a list, and its name is the term that looks a key up in it.
    fn typed(&mut self, declared: &puzzle::Unknown, text: &Excerpt, scope: &Scope) -> Result<Definition> {
        let span = &declared.span;
        let Shaped { keys, ty, space } = Checker::new(scope).shape(text)?;
        let Some((key, keys)) = keys else {
            return Ok(Definition::Value(ty.clone(), self.add(declared, None, ty, space)));
        };
        let keys = match keys.node {
            Node::Primitive(Primitive::Board(Geometry::EveryCell), _) => {
                Expr::constant(self.theory.board.every_cell().map(Value::Cell).collect_vec().into(), span)
            }
            _ => Expr::collection_op(CollectionOp::ToList, [keys], span),
        };
        let longest = Expr::collection_op(CollectionOp::Size, [keys.clone()], span);
        let space = Space::Lists { item: Box::new(space), longest, exactly: true };
        let all = self.add(declared, None, ty.clone().list(), space);
        self.set_keys(Keys::Listed, keys.clone());
        let index =
            Expr::collection_op(CollectionOp::IndexOf, [keys, Expr::value(Node::Local(0), span)], span);
        let entry = Node::Primitive(Primitive::Collection(CollectionOp::Index), vec![all, index]);
        let lookup = Function::new(&declared.name.text, None, Expr::new(entry, span, ty == Type::Boolean), 1);
        let parameters = Some(vec![(if key == Type::Cell { "c" } else { "key" }.into(), key)]);
        Ok(Definition::Term(Signature { generics: vec![], parameters, result: ty }, Callee::Function(lookup)))
    }

    /// The unknown is the list of the digits. To formulas, its name is the set of the cells.
    fn spare_cells(&mut self, declared: &puzzle::Unknown) -> Definition {
        let (board, span) = (&self.theory.board, &declared.span);
        let block = board.spare[self.theory.spare_unknowns.len()];
        let symbols = Value::set(board.symbols().iter().copied().map(Value::integer));
        let space = lists_of(block.cells().count(), Space::Members(Expr::constant(symbols, span)), span);
        self.theory.spare_unknowns.push(self.theory.unknowns.len());
        self.add(declared, None, Type::Digit.list(), space);
        self.set_keys(
            Keys::Listed,
            Expr::constant(block.cells().map(Value::Cell).collect_vec().into(), span),
        );
        Definition::Value(Type::Cell.set(), cell_set(block.cells(), span))
    }

    fn partition(&mut self, declared: &puzzle::Unknown, shape: &Use, scope: &Scope) -> Result<Definition> {
        let usage = self.structure(include_str!("structures/partition.yaml"), shape, &[UNKNOWN], scope)?;
        let is_given = |size: &&Term| size.as_constant().is_some_and(|size| *size != Value::Absent);
        let connected = usage.argument("connected").and_then(|term| term.as_constant()) == Some(&true.into());
        let parts = Parts { size: usage.argument("size").filter(is_given).cloned(), connected };
        let of = usage.argument("within").cloned().ok_or_else(Diagnostic::ill_typed)?;
        let space = Space::Partitions { of, parts };
        let itself = self.add(declared, None, Type::Cell.set().set(), space);
        self.constrain(declared, &itself, usage);
        Ok(Definition::Value(Type::Cell.set().set(), itself))
    }

    /// Its steps are the answer. The direction in which they are walked, the cells and their order are hidden.
    fn route(&mut self, declared: &puzzle::Unknown, shape: &Use, scope: &Scope) -> Result<Definition> {
        let span = &declared.span;
        let Some(Definition::Type(route)) = PRELUDE.get("Route").transpose()? else {
            return Err(span.diagnostic("the prelude has no `Route`"));
        };
        let closed = ("closed", DatumValue::Bool(shape.reference.text == "loop"));
        let usage =
            self.structure(include_str!("structures/route.yaml"), shape, &[closed, UNKNOWN], scope)?;
        let call = |term: &str, names: &[&str]| {
            prelude::call(term, names.iter().filter_map(|name| usage.argument(name)).cloned().collect(), span)
        };
        let arcs = call("possibleSteps", &["steps", "pairs", "walls", "doors", "within"])?;
        let steps = prelude::call("bothWays", vec![arcs.clone()], span)?;
        let cells = cell_set(self.theory.board.every_cell(), span);
        let no_order = Space::Members(Expr::constant(Value::set([Value::List([].into())]), span));
        let directed = call("isDirected", &["directed", "from", "to", "closed"])?;
        let mut hidden = |field: &str, ty, space| (field.into(), self.add(declared, Some(field), ty, space));
        let fields = vec![
            hidden("arcs", Type::Cell.list().set(), Space::Subsets(arcs)),
            hidden("cells", Type::Cell.set(), Space::Subsets(cells)),
            ("directed".into(), directed.clone()),
            hidden(ORDER, Type::Position.list(), no_order),
            ("steps".into(), self.add(declared, None, Type::Cell.list().set(), Space::Subsets(steps))),
        ];
        self.set_keys(Keys::Steps, directed);
        let itself = Expr::value(Node::Record(fields), span);
        self.constrain(declared, &itself, usage);
        Ok(Definition::Value(route.clone(), itself))
    }

    /// Adds the rule that gives a structure its shape.
    fn constrain(&mut self, declared: &puzzle::Unknown, itself: &Term, mut usage: Usage) {
        usage.arguments.pop();
        usage.arguments.push(itself.clone());
        let call = Node::Call(Arc::clone(&usage.kind.formula), usage.arguments.clone());
        let statement = Expr::statement(call, &declared.span);
        self.theory.rules.push(Rule::new(&declared.name.text, usage.kind(), &declared.span, statement));
        self.theory.usages.push(usage);
    }

    /// Numbers the cells along every route. That is costly, so it is done only if a clue asks, or an
    /// argument of a structure. Their rules are the first `structures`, and their own formulas do not count.
    pub fn number_routes(&mut self, structures: usize) -> Result<()> {
        let asks = |(index, rule): (usize, &Rule)| match &rule.formula.body.node {
            _ if index >= structures => rule.formula.reads().any(Reads::ORDER),
            Node::Call(_, arguments) => arguments.iter().any(|argument| argument.reads.any(Reads::ORDER)),
            _ => false,
        };
        let Some((_, asker)) = self.theory.rules.iter().enumerate().find(|&rule| asks(rule)) else {
            return Ok(());
        };
        let declared = self.theory.usages.iter().filter(|usage| usage.clue.is_none());
        let is_none = |cells: &Term| cells.as_constant().and_then(Value::items).is_some_and(<[_]>::is_empty);
        if !declared.filter_map(|usage| usage.argument("overpasses")).all(is_none) {
            let error = asker
                .span
                .diagnostic("`place` and `before` cannot be used where a route may visit a cell twice");
            return Err(error.with_hint("use `successive`, or take `overpasses` away"));
        }
        let cells = self.theory.board.every_cell().count();
        for Unknown { role, name, span, space, .. } in &mut self.theory.unknowns {
            if *role == Role::Hidden && name.ends_with(ORDER) {
                let places = Space::Range(Expr::integer(0, span), Expr::integer(cells as i64 - 1, span));
                *space = lists_of(cells, places, span);
            }
        }
        Ok(())
    }
}

fn cell_set(cells: impl Iterator<Item = Cell>, span: &Span) -> Term {
    Expr::constant(Value::set(cells.map(Value::Cell)), span)
}

fn lists_of(length: usize, item: Space, span: &Span) -> Space {
    Space::Lists { item: Box::new(item), longest: Expr::integer(length as i64, span), exactly: true }
}
