//! The primitives on cells, numbers and expression trees.

use clausoku_language::formula::{self, Arithmetic, CollectionOp, Geometry, Primitive, Reading};
use clausoku_language::puzzle::{Board, Cell, Expression, Value};
use clausoku_language::source::Diagnostic;
use itertools::Itertools;
use smallvec::SmallVec;

use super::handles::Handle;
use super::outcome::{Grounded, Stop, borrowed_form, form, undefined};
use super::state::Interpreter;
use crate::board_terms::Key;
use crate::circuit::{Form, Operation, Truth};
use crate::symbolic::{Layout, Symbolic};

impl<'a> Interpreter<'a> {
    pub(super) fn primitive(&mut self, primitive: Primitive, operands: &[Symbolic]) -> Grounded {
        if self.probe.is_some()
            && let Some(result) = self.on_unbounded(primitive, operands)?
        {
            return Ok(result);
        }
        let board = &self.theory.board;
        Ok(match primitive {
            Primitive::Board(fact @ (Geometry::Rows | Geometry::Columns)) => {
                geometry(board, fact, &[])?.into()
            }
            Primitive::Board(fact) if operands.is_empty() => {
                self.remembered(Key::Fact(fact), primitive.reads(), |this| {
                    this.spend(board.active.len() / 8)?;
                    geometry(board, fact, &[]).map(Symbolic::from)
                })?
            }
            Primitive::Board(fact) => {
                self.for_known(operands, |_, known| geometry(board, fact, known).map(Symbolic::from))?
            }
            Primitive::Arithmetic(Arithmetic::Prime) => self
                .circuit
                .apply(Operation::Arithmetic(Arithmetic::Prime), &[&form(&operands[0])?])?
                .1
                .into(),
            Primitive::Arithmetic(operation) => {
                self.arithmetic(Operation::Arithmetic(operation), operands)?
            }
            Primitive::Collection(operation) => self.collection_op(operation, operands)?,
            Primitive::Face | Primitive::Digit | Primitive::CellValue => {
                self.read_digits_unasked |=
                    (self.reading, primitive) == (Reading::Unspecified, Primitive::Digit);
                self.for_known(operands, |this, known| {
                    if let Some((unknown, place)) = board.spare_place(cell(&known[0])?) {
                        let digits = this.unknowns.declared.get(this.theory.spare_unknowns[unknown]);
                        let early = || Diagnostic::new("this cell is read before it is declared");
                        return Ok(digits.and_then(|digits| digits.item(place)).ok_or_else(early)?);
                    }
                    let numbers = this.numbers(primitive);
                    let circular = || Diagnostic::new("values are read here before they are defined");
                    Ok(this.heap.symbolic(*numbers.get(board.index(cell(&known[0])?)).ok_or_else(circular)?))
                })?
            }
            Primitive::Givens => self.theory.given_cells.clone().into(),
            Primitive::Shading => {
                let items = board
                    .cells()
                    .map(|cell| (self.unknowns.shades[board.index(cell)], Value::Cell(cell).into()));
                Symbolic::collection(items.collect(), Layout::SortedSet)
            }
            Primitive::Shaded => self.for_known(operands, |this, known| {
                let shade = this.unknowns.shades.get(board.index(cell(&known[0])?));
                Ok(shade.copied().unwrap_or(Truth::FALSE).into())
            })?,
            Primitive::Equal => self.equal(&operands[0], &operands[1])?.into(),
            Primitive::NotEqual => (!self.equal(&operands[0], &operands[1])?).into(),
            Primitive::Less | Primitive::AtMost => match operands {
                [Symbolic::Known(a), Symbolic::Known(b)] => {
                    Truth::from(a < b || (a == b && primitive == Primitive::AtMost))
                }
                _ if primitive == Primitive::Less => {
                    self.circuit.less(&*borrowed_form(&operands[0])?, &*borrowed_form(&operands[1])?)?
                }
                _ => self.circuit.at_most(&*borrowed_form(&operands[0])?, &*borrowed_form(&operands[1])?)?,
            }
            .into(),
            Primitive::Present => operands[0].optional().map_or(Truth::FALSE, |(present, _)| present).into(),
            Primitive::Unwrap => {
                let (present, value) = operands[0]
                    .optional()
                    .ok_or_else(|| undefined("this is unwrapped, but it was not given"))?;
                self.require(present, "").map(|()| value.clone())?
            }
            Primitive::Identity | Primitive::Shortcut => operands[0].clone(),
            Primitive::Blank => return Err(Diagnostic::new("this number has yet to be chosen").into()),
            Primitive::LetterCount => self.letter_count(&operands[0])?,
            Primitive::Evaluate => self.expression(operands)?,
            Primitive::Accepts => self.accepts(&operands[0], &operands[1])?.into(),
            Primitive::Machine => {
                let open = || Diagnostic::new("an automaton cannot depend on the answer");
                let [accepting, moves] = [0, 1].map(|place| operands[place].known().ok_or_else(open));
                formula::listed_automaton(&accepting?, &moves?).into()
            }
            Primitive::Regex => self.for_known(operands, |this, known| {
                let Value::Text(pattern) = &known[0] else { return Err(Diagnostic::ill_typed().into()) };
                let machine = formula::regex_automaton(pattern, board.symbols())?;
                this.spend(
                    machine.field("moves").and_then(Value::items).map_or(0, |moves| 16 * moves.len()),
                )?;
                Ok(machine.into())
            })?,
            Primitive::Defined => {
                let mark = self.conditions.len();
                let outcome = self.expression(operands);
                let defined = self.take_conditions(mark);
                match outcome {
                    Err(Stop::Undefined(_)) => Truth::FALSE.into(),
                    _ => outcome.map(|_| defined.into())?,
                }
            }
        })
    }

    /// What `face`, `D` or `V` reads here, for each place of the board.
    #[inline]
    pub(super) fn numbers(&self, primitive: Primitive) -> &[Handle<'a>] {
        match (self.reading, primitive) {
            (Reading::AllDigits, _) => &self.unknowns.digits,
            (Reading::AllValues, _) | (_, Primitive::CellValue) | (Reading::ValuesForD, Primitive::Digit) => {
                &self.unknowns.values
            }
            _ => &self.unknowns.digits,
        }
    }

    fn arithmetic(&mut self, operation: Operation, operands: &[Symbolic]) -> Grounded {
        let why = match operation {
            Operation::Arithmetic(Arithmetic::Modulo) => {
                "`mod` needs whole numbers and a positive divisor, and never has them here"
            }
            Operation::Arithmetic(Arithmetic::Power) => {
                "a power needs a whole exponent, which for a base of zero is not negative"
            }
            _ => "this always divides by zero",
        };
        let (a, b) = (&operands[0], &operands[operands.len() - 1]);
        if let (Symbolic::Known(Value::Number(a)), Symbolic::Known(Value::Number(b))) = (a, b) {
            return Ok(Value::Number(operation.on(*a, *b)?.ok_or_else(|| undefined(why))?).into());
        }
        let (a, b) = (borrowed_form(a)?, borrowed_form(b)?);
        let (result, defined) = self.circuit.apply(operation, &[&*a, &*b][..operands.len()])?;
        self.require(defined, why).map(|()| result.into())
    }

    fn accepts(&mut self, machine: &Symbolic, word: &Symbolic) -> Grounded<Truth> {
        let known = |(name, field): (_, Symbolic)| Some((name, field.known()?));
        let machine = machine
            .known()
            .or_else(|| machine.fields()?.into_iter().map(known).collect::<Option<_>>().map(Value::Record));
        let machine = machine.ok_or_else(|| Diagnostic::new("an automaton cannot depend on the answer"))?;
        super::collections::check_order(word)?;
        let word: Vec<_> =
            word.items().map(|(present, item)| form(&item).map(|item| (present, item))).try_collect()?;
        let accepts = self.circuit.accepts(&machine, &word)?;
        self.spend(1).map(|()| accepts)
    }

    fn letter_count(&mut self, expressions: &Symbolic) -> Grounded {
        let trees = self.set(expressions.items().collect())?;
        let mut letters = Vec::new();
        for (present, tree) in trees.items() {
            if let Symbolic::Known(Value::Expression(tree)) = tree {
                letters.extend(
                    Expression::letters([&*tree])
                        .into_iter()
                        .map(|name| (present, Value::Text(name.into()).into())),
                );
            }
        }
        let letters = self.set(letters)?;
        self.size(&letters).map(Symbolic::from)
    }

    fn expression(&mut self, operands: &[Symbolic]) -> Grounded {
        self.for_known(&operands[..1], |this, known| match &known[0] {
            Value::Expression(tree) => this.tree(tree, &operands[1], this.largest_power(tree, &operands[1])),
            _ => Err(Diagnostic::ill_typed().into()),
        })
    }

    fn tree(&mut self, tree: &Expression, letters: &Symbolic, largest_power: Option<i64>) -> Grounded {
        self.spend(1)?;
        match tree {
            Expression::Number(number) => Ok(Value::integer(*number).into()),
            Expression::Letter(_, place) => {
                let letter = self.collection_op(
                    CollectionOp::Index,
                    &[letters.clone(), Form::from(*place as i64).into()],
                )?;
                let is_whole = self.circuit.is_whole(&form(&letter)?)?;
                self.require(is_whole, "a letter must stand for a whole number").map(|()| letter)
            }
            Expression::Operation(sign, sides) => {
                let operation = match sign {
                    '+' => Operation::Arithmetic(Arithmetic::Add),
                    '-' => Operation::Arithmetic(Arithmetic::Subtract),
                    '*' => Operation::Arithmetic(Arithmetic::Multiply),
                    '/' => Operation::WholeQuotient,
                    _ => Operation::WholePower(largest_power),
                };
                let sides: Vec<Symbolic> =
                    sides.iter().map(|side| self.tree(side, letters, largest_power)).try_collect()?;
                self.arithmetic(operation, &sides)
            }
        }
    }
}

fn cell(value: &Value) -> Grounded<Cell> {
    if let Value::Cell(cell) = value { Ok(*cell) } else { Err(Diagnostic::ill_typed().into()) }
}

fn geometry(board: &Board, fact: Geometry, operands: &[Value]) -> Grounded<Value> {
    let count = |count: usize| Value::integer(count as i64);
    let cells = |cells: &mut dyn Iterator<Item = Cell>| Value::set(cells.map(Value::Cell));
    let whole = |place: usize| match operands[place] {
        Value::Number(number) => {
            number.whole().ok_or_else(|| undefined("a row or a column is never a fraction"))
        }
        _ => Err(Diagnostic::ill_typed().into()),
    };
    let shifted = |from: Cell, down: i64, right: i64| {
        board.any_cell_at((from.row() as i64).checked_add(down)?, (from.column() as i64).checked_add(right)?)
    };
    Ok(match fact {
        Geometry::Cells => cells(&mut board.cells()),
        Geometry::EveryCell => cells(&mut board.every_cell()),
        Geometry::Symbols => {
            Value::List(board.symbols().iter().map(|&symbol| Value::integer(symbol)).collect())
        }
        Geometry::Rows => count(board.rows()),
        Geometry::Columns => count(board.columns()),
        Geometry::Regions => {
            Value::set(board.regions().iter().map(|region| cells(&mut region.iter().copied())))
        }
        Geometry::GridHouses => {
            Value::set(board.houses.iter().map(|house| cells(&mut house.iter().copied())))
        }
        Geometry::Row => count(cell(&operands[0])?.row()),
        Geometry::Column => count(cell(&operands[0])?.column()),
        Geometry::CellIndex => count(board.index(cell(&operands[0])?)),
        Geometry::CellAt => Value::Cell(
            board
                .cell_at(whole(0)?, whole(1)?)
                .ok_or_else(|| undefined("this cell is always off the board"))?,
        ),
        Geometry::OnBoard => Value::Bool(board.cell_at(whole(0)?, whole(1)?).is_some()),
        Geometry::Leaps => {
            let (from, a, b) = (cell(&operands[0])?, whole(1)?, whole(2)?);
            let steps = [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)];
            let mut reached = SmallVec::<[Cell; 8]>::from_iter(
                steps.into_iter().filter_map(|(down, right)| shifted(from, down, right)),
            );
            reached.sort_unstable();
            reached.dedup();
            Value::Set(reached.iter().map(|&cell| Value::Cell(cell)).collect())
        }
        Geometry::Run => {
            let run = board.run(cell(&operands[0])?, cell(&operands[1])?);
            Value::List(
                run.ok_or_else(|| undefined("no straight run of cells joins these two"))?
                    .into_iter()
                    .map(Value::Cell)
                    .collect(),
            )
        }
    })
}
