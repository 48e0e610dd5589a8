//! The commonest cases of the primitives, which need no [`Symbolic`] made of their operands.
//!
//! Each gives what the general case would. Whatever is undefined or a fault is left to that.

use clausoku_language::formula::{Arithmetic, CollectionOp, Expr, Geometry, Node, Primitive, Reading, Term};
use clausoku_language::puzzle::{Cell, Number, Value};
use smallvec::SmallVec;

use super::handles::Handle;
use super::outcome::Run;
use super::state::{Interpreter, LONGEST_LIST, Polarity};
use crate::circuit::{Built, Form, Operation, Truth};
use crate::symbolic::Symbolic;

impl<'a> Interpreter<'a> {
    #[inline(always)]
    pub(super) fn applied(
        &mut self,
        primitive: Primitive,
        operands: &'a [Term],
        polarity: Polarity,
    ) -> Run<Handle<'a>> {
        match (primitive, operands) {
            (Primitive::Face | Primitive::Digit | Primitive::CellValue, [cell]) => {
                self.cell_number(primitive, cell)
            }
            (Primitive::Collection(CollectionOp::Index), [list, index]) => self.indexed(list, index),
            (Primitive::Collection(CollectionOp::List), [_, ..]) => self.list_of(operands),
            (Primitive::Collection(operation @ (CollectionOp::Size | CollectionOp::Sum)), [all])
                if !matches!(all.node, Node::Local(_)) =>
            {
                self.aggregate(operation, operands)
            }
            (Primitive::Collection(operation), [all]) => self.of_collection(operation, all),
            (_, [only]) => self.of_operand(primitive, only),
            (_, [a, b]) => self.of_operands(primitive, a, b, polarity),
            _ => self.of_any(primitive, operands),
        }
    }

    #[inline(always)]
    pub(super) fn of_collection(&mut self, operation: CollectionOp, all: &'a Expr) -> Run<Handle<'a>> {
        match all.node {
            Node::Collect { .. } => self.collect(all, Some(operation)),
            _ => self.of_operand(Primitive::Collection(operation), all),
        }
    }

    #[inline(never)]
    fn cell_number(&mut self, primitive: Primitive, cell: &'a Expr) -> Run<Handle<'a>> {
        let cell = self.operand(cell)?;
        let board = &self.theory.board;
        if let (Handle::Cell(bits), Some(numbers)) = (cell, self.plain_numbers(primitive))
            && let Some(&number) = numbers.get(board.index(Cell::from_bits(bits)))
        {
            return Ok(number);
        }
        self.of_one(primitive, cell)
    }

    /// What `face`, `D` or `V` reads, unless that may deserve a warning.
    #[inline(always)]
    pub(super) fn plain_numbers(&self, primitive: Primitive) -> Option<&[Handle<'a>]> {
        (self.reading != Reading::Unspecified).then(|| self.numbers(primitive))
    }

    #[inline(never)]
    fn indexed(&mut self, list: &'a Expr, index: &'a Expr) -> Run<Handle<'a>> {
        let (list, index) = (self.operand(list)?, self.operand(index)?);
        if let Handle::Whole(index) = index
            && let Some(item) = self.heap.part(list, |list| list.items()?.get(usize::try_from(index).ok()?))
        {
            return Ok(item);
        }
        self.of_two(Primitive::Collection(CollectionOp::Index), list, index)
    }

    #[inline(never)]
    fn of_operand(&mut self, primitive: Primitive, only: &'a Expr) -> Run<Handle<'a>> {
        if matches!(primitive, Primitive::Shortcut) && self.probe.is_some() {
            return Ok(false.into());
        }
        let only = self.operand(only)?;
        match self.unary(primitive, only) {
            Some(result) => Ok(result),
            None => self.of_one(primitive, only),
        }
    }

    #[inline(never)]
    fn of_operands(
        &mut self,
        primitive: Primitive,
        a: &'a Expr,
        b: &'a Expr,
        polarity: Polarity,
    ) -> Run<Handle<'a>> {
        let mut operands = [self.operand(a)?, self.operand(b)?];
        if !self.pins.is_empty() {
            operands = self.with_pins([a, b], operands);
        }
        match (self.binary(primitive, operands[0], operands[1]), operands) {
            (Some(result), _) => Ok(result),
            (None, [Handle::Held(_), Handle::Held(_)]) if polarity == Polarity::Both => {
                self.of_sums(primitive, operands)
            }
            (None, [a, b]) => self.of_two(primitive, a, b),
        }
    }

    /// Two sums whose comparison may go either way are seldom compared with each other alone.
    #[inline(never)]
    fn of_sums(&mut self, primitive: Primitive, operands: [Handle<'a>; 2]) -> Run<Handle<'a>> {
        use Primitive::{AtMost, Equal, Less, NotEqual};
        let is_sum = |&operand: &Handle<'a>| {
            let terms = self.heap.form(operand).map(|form| form.terms.clone()).unwrap_or_default();
            terms.len() > 1 && terms.iter().all(|(_, weight)| *weight == Number::ONE)
        };
        let are_shared = matches!(primitive, Equal | NotEqual | Less | AtMost) && operands.iter().all(is_sum);
        let [a, b] = if are_shared { operands.map(|sum| self.shared(sum)) } else { operands };
        self.of_two(primitive, a, b)
    }

    #[inline(always)]
    fn unary(&self, primitive: Primitive, operand: Handle<'a>) -> Option<Handle<'a>> {
        let (board, count) = (&self.theory.board, |count: usize| Handle::Whole(count as i64));
        let is_present = || match self.heap.held(operand) {
            Some(Symbolic::Maybe(_)) => None,
            _ => Some(!matches!(self.heap.compound(operand), Some(Value::Absent))),
        };
        Some(match (primitive, operand) {
            (Primitive::Board(Geometry::Row), Handle::Cell(cell)) => count(Cell::from_bits(cell).row()),
            (Primitive::Board(Geometry::Column), Handle::Cell(cell)) => count(Cell::from_bits(cell).column()),
            (Primitive::Board(Geometry::CellIndex), Handle::Cell(cell)) => {
                count(board.index(Cell::from_bits(cell)))
            }
            (Primitive::Arithmetic(Arithmetic::Absolute), Handle::Whole(a)) => {
                Handle::Whole(a.checked_abs()?)
            }
            (Primitive::Collection(CollectionOp::Size), _) => {
                count(self.heap.compound(operand)?.items()?.len())
            }
            (Primitive::Present, _) => is_present()?.into(),
            (Primitive::Unwrap, _) if is_present()? => operand,
            (Primitive::Shortcut, _) => operand,
            _ => return None,
        })
    }

    #[inline(always)]
    fn binary(&self, primitive: Primitive, a: Handle<'a>, b: Handle<'a>) -> Option<Handle<'a>> {
        Some(match (primitive, a, b) {
            (Primitive::Equal | Primitive::NotEqual, ..) => {
                let are_equal = match (a, b) {
                    (Handle::Whole(a), Handle::Whole(b)) => a == b,
                    (Handle::Cell(a), Handle::Cell(b)) => a == b,
                    (Handle::Quantity(_), _) => return None,
                    _ => self.heap.are_equal(a, b)?,
                };
                (are_equal == matches!(primitive, Primitive::Equal)).into()
            }
            (Primitive::Less, Handle::Whole(a), Handle::Whole(b)) => (a < b).into(),
            (Primitive::AtMost, Handle::Whole(a), Handle::Whole(b)) => (a <= b).into(),
            (Primitive::Arithmetic(operation), Handle::Whole(a), Handle::Whole(b)) => {
                Handle::Whole(match operation {
                    Arithmetic::Add => Number::from(a).checked_add(b.into())?.numerator(),
                    Arithmetic::Subtract => Number::from(a).checked_sub(b.into())?.numerator(),
                    Arithmetic::Multiply => Number::from(a).checked_mul(b.into())?.numerator(),
                    Arithmetic::Modulo if b > 0 => a.rem_euclid(b),
                    _ => return None,
                })
            }
            _ => return None,
        })
    }

    #[inline(never)]
    pub(super) fn of_one(&mut self, primitive: Primitive, only: Handle<'a>) -> Run<Handle<'a>> {
        let known = match (primitive, self.heap.compound(only)) {
            (Primitive::Collection(operation), Some(Value::List(items) | Value::Set(items))) => {
                match operation {
                    CollectionOp::ToList => Some(Value::List(items.clone())),
                    CollectionOp::ToSet => Some(Value::set(items.iter().cloned())),
                    CollectionOp::Flatten => {
                        let inner = items.iter().filter_map(Value::items);
                        let length: usize = inner.clone().map(<[_]>::len).sum();
                        let mut flat = inner.flatten();
                        (length <= LONGEST_LIST as usize).then(|| {
                            self.circuit.work += length as u64;
                            Value::List(
                                (0..length)
                                    .map(|_| flat.next().map_or(Value::Absent, Value::clone))
                                    .collect(),
                            )
                        })
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        match known {
            Some(known) => Ok(self.heap.hold(Symbolic::Known(known))),
            None => self.general(primitive, &[self.heap.symbolic(only)]),
        }
    }

    #[inline(never)]
    pub(super) fn of_two(&mut self, primitive: Primitive, a: Handle<'a>, b: Handle<'a>) -> Run<Handle<'a>> {
        match self.of_numbers(primitive, a, b).or_else(|| self.of_known(primitive, a, b).map(Ok)) {
            Some(Ok(result)) => Ok(result),
            Some(Err(fault)) => Err(self.halt(fault.into())),
            None => self.general(primitive, &[self.heap.symbolic(a), self.heap.symbolic(b)]),
        }
    }

    /// Comparisons, and the arithmetic that is never undefined.
    fn of_numbers(
        &mut self,
        primitive: Primitive,
        a: Handle<'a>,
        b: Handle<'a>,
    ) -> Option<Built<Handle<'a>>> {
        use Arithmetic::{Add, Multiply, Subtract};
        if matches!(primitive, Primitive::Collection(_) | Primitive::Board(_)) {
            return None;
        }
        let [a, b] = if self.circuit.has_routes() { self.on_routes(primitive, [a, b]) } else { [a, b] };
        let (a, b) = (self.heap.form(a)?, self.heap.form(b)?);
        let truth = match primitive {
            _ if a.terms.is_empty() && b.terms.is_empty() => return None,
            Primitive::Equal => self.circuit.equal(&a, &b),
            Primitive::NotEqual => self.circuit.equal(&a, &b).map(|equal| !equal),
            Primitive::Less => self.circuit.less(&a, &b),
            Primitive::AtMost => self.circuit.at_most(&a, &b),
            Primitive::Arithmetic(operation @ (Add | Subtract | Multiply)) => {
                let result = self.circuit.apply(Operation::Arithmetic(operation), &[&a, &b]);
                return Some(result.map(|(form, _)| self.heap.hold_form(form)));
            }
            _ => return None,
        };
        Some(truth.map(Handle::from))
    }

    /// Whether a known collection has a member, or the board a cell.
    fn of_known(&mut self, primitive: Primitive, a: Handle<'a>, b: Handle<'a>) -> Option<Handle<'a>> {
        use CollectionOp::{Difference, Intersection, Member, NotMember};
        let board = &self.theory.board;
        let operation = match (primitive, a, b) {
            (Primitive::Board(Geometry::OnBoard), Handle::Whole(row), Handle::Whole(column)) => {
                return Some(board.cell_at(row, column).is_some().into());
            }
            (Primitive::Board(Geometry::CellAt), Handle::Whole(row), Handle::Whole(column)) => {
                return Some(Handle::Cell(board.cell_at(row, column)?.to_bits()));
            }
            (Primitive::Collection(operation), ..) => operation,
            _ => return None,
        };
        let all = self.heap.compound(b)?;
        let (items, is_set) = (all.items()?, matches!(all, Value::Set(_)));
        let has =
            |item: &Value| if is_set { items.binary_search(item).is_ok() } else { items.contains(item) };
        let (result, tests) = match (operation, self.heap.known(a)?) {
            (Member | NotMember, item) => (Value::Bool(has(&item) == (operation == Member)), 1),
            (Intersection | Difference, Value::Set(some)) => {
                let kept = some.iter().filter(|item| has(item) == (operation == Intersection));
                let count = kept.clone().count();
                (
                    Value::Set(if count == some.len() { some.clone() } else { kept.cloned().collect() }),
                    some.len(),
                )
            }
            _ => return None,
        };
        self.circuit.work += (tests * if is_set { 1 } else { items.len() }) as u64;
        Some(self.heap.hold(result.into()))
    }

    #[inline(never)]
    fn of_any(&mut self, primitive: Primitive, operands: &'a [Term]) -> Run<Handle<'a>> {
        let mut values = SmallVec::<[Symbolic; 3]>::new();
        for operand in operands {
            let operand = self.operand(operand)?;
            values.push(self.heap.symbolic(operand));
        }
        self.general(primitive, &values)
    }

    fn general(&mut self, primitive: Primitive, operands: &[Symbolic]) -> Run<Handle<'a>> {
        let result = self.primitive(primitive, operands);
        self.held(result)
    }

    /// What an operation makes of the items from `first` on, if they need not be a collection for that.
    pub(super) fn of_items(&mut self, operation: CollectionOp, first: usize) -> Option<Handle<'a>> {
        let items = &self.items[first..];
        items.iter().all(|(guard, _)| *guard == Truth::TRUE).then_some(())?;
        match operation {
            CollectionOp::Size => Some(Handle::Whole(items.len() as i64)),
            CollectionOp::Sum => {
                let mut sum = Form::from(0);
                sum.terms.reserve_exact(items.len());
                for &(_, item) in items {
                    match item.quantity() {
                        Some(quantity) => sum.terms.push((quantity, Number::ONE)),
                        None => sum.add(Number::ONE, &*self.heap.form(item)?).ok()?,
                    }
                }
                self.circuit.work += items.len() as u64;
                Some(self.heap.hold_form(sum.in_order().ok()?))
            }
            CollectionOp::AllDifferent if items.len() > 2 => {
                let mut quantities = SmallVec::<[_; 16]>::new();
                let first = items[0].1.quantity().filter(|&first| self.circuit.scale(first).is_some())?;
                let domain = self.circuit.info(first).domain;
                for (_, item) in items {
                    quantities
                        .push(item.quantity().filter(|&other| self.circuit.info(other).domain == domain)?);
                }
                self.circuit.work += (items.len() * items.len() / 16) as u64;
                let differ = self.circuit.distinct(&mut quantities);
                Some(if self.is_established(differ) { Truth::TRUE } else { differ }.into())
            }
            _ => None,
        }
    }
}
