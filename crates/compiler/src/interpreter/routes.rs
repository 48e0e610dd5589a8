//! Hands the circuit each route whose places are asked for, and turns differences of places into distances.

use clausoku_language::formula::{Arithmetic, Primitive};
use clausoku_language::puzzle::{Cell, Value};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::groups::cells;
use super::handles::Handle;
use super::outcome::Grounded;
use super::state::Interpreter;
use crate::circuit::{Course, Form, Truth};
use crate::rewrites::Rewrite;
use crate::symbolic::Symbolic;

impl<'a> Interpreter<'a> {
    /// Stands for `isNumbered`. The numbers become a function of the arcs, and what is left is the choice of a loop's start.
    pub(super) fn follow_route(&mut self, route: &Symbolic) -> Grounded<Option<Truth>> {
        let numbers = route.field("order").and_then(|order| order.quantities());
        let is_new = |numbers: &Vec<_>| {
            numbers.len() > 2 && numbers.iter().all(|&number| self.circuit.is_free(number))
        };
        let (Some(numbers), Some(on), Some(arcs), Some(from), Some(Value::Bool(is_closed)), true) = (
            numbers.filter(is_new),
            route.field("cells"),
            route.field("arcs"),
            self.local(1)?.known(),
            self.local(2)?.known(),
            self.circuit.rewrites.has(Rewrite::Steps),
        ) else {
            return Ok(None);
        };
        let every_cell = self.theory.board.every_cell().collect_vec();
        let places: FxHashMap<Cell, usize> = every_cell.iter().copied().zip(0..).collect();
        let mut arcs = self
            .pairs(&arcs)?
            .into_iter()
            .map(|(ends, arc)| (ends.map(|end| places[&end]), arc))
            .collect_vec();
        let on = FxHashMap::from_iter(cells(&on));
        let on = every_cell.iter().map(|cell| on.get(cell).copied().unwrap_or(Truth::FALSE)).collect_vec();
        let is_start = |(place, &cell): (usize, &Cell)| match from {
            Value::Cell(from) => Truth::from(cell == from),
            _ if is_closed => {
                let flag = self.circuit.free_flag();
                self.circuit.is_set(flag)
            }
            _ => self.circuit.all(
                arcs.iter().filter(|([_, to], _)| *to == place).map(|&(_, arc)| !arc).chain([on[place]]),
            ),
        };
        let starts = every_cell.iter().enumerate().map(is_start).collect_vec();
        let mut needed = Vec::new();
        if is_closed {
            arcs.iter_mut().for_each(|([_, to], arc)| *arc = self.circuit.and(*arc, !starts[*to]));
            needed.extend(starts.iter().zip(&on).map(|(&starts, &on)| self.circuit.implies(starts, on)));
            let count = self.circuit.count(starts.iter().copied())?;
            needed.push(self.circuit.equal(&count, &1.into())?);
        }
        arcs.retain(|&([_, to], arc)| arc != Truth::FALSE && starts[to] != Truth::TRUE);
        self.circuit.add_route(Course { on, starts, arcs, numbers })?;
        Ok(Some(self.circuit.all(needed)))
    }

    pub(super) fn place(&mut self, route: &Symbolic) -> Grounded<Option<Symbolic>> {
        let numbers = route.field("order").filter(|_| self.circuit.rewrites.has(Rewrite::Steps));
        let route = numbers.and_then(|numbers| self.circuit.route_of(&numbers.quantities()?));
        let (Some((route, course)), Some(Value::Cell(cell))) = (route, self.local(1)?.known()) else {
            return Ok(None);
        };
        let Some(to) = self.theory.board.every_cell().position(|other| other == cell) else {
            return Ok(None);
        };
        self.require(course.on[to], "this cell is never on the route")?;
        Ok(Some(Form::from(self.circuit.place(route, to)).into()))
    }

    /// The operands of a sum or a comparison, or if their places make one distance, that and zero. A place is read
    /// only where its cell is on the route, and there nothing changes.
    #[cold]
    pub(super) fn on_routes(&mut self, primitive: Primitive, operands: [Handle<'a>; 2]) -> [Handle<'a>; 2] {
        use Primitive::{AtMost, Equal, Less, NotEqual};
        let has_distance = |form: &Form| {
            form.terms.iter().any(|&(quantity, _)| self.circuit.as_distance(quantity).is_some())
        };
        let whole = match (primitive, operands.map(|operand| self.heap.form(operand))) {
            (_, [Some(a), Some(b)]) if !has_distance(&a) && !has_distance(&b) => None,
            (Primitive::Arithmetic(Arithmetic::Add), [Some(a), Some(b)]) => a.plus(&b).ok(),
            (
                Primitive::Arithmetic(Arithmetic::Subtract) | Equal | NotEqual | Less | AtMost,
                [Some(a), Some(b)],
            ) => a.minus(&b).ok(),
            _ => None,
        };
        let restated = whole.and_then(|whole| self.circuit.with_distances(&whole).ok()?);
        restated.map_or(operands, |form| [self.heap.hold_form(form), Handle::Whole(0)])
    }
}
