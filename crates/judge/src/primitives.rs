//! The primitives on cells, numbers and expression trees.

use std::cell::RefCell;

use clausoku_language::formula::{self, Arithmetic, Geometry, Primitive, Reading};
use clausoku_language::puzzle::{Answer, Board, Cell, Expression, Number, Value};
use clausoku_language::rules::Theory;
use num_integer::Integer;

use crate::automata::Machine;
use crate::collections;
use crate::outcome::{Evaluated, Stop, cell, expression, ill_typed, members, number, overflow, whole};

/// All that a primitive may read besides its operands.
pub(crate) struct Context<'a> {
    pub theory: &'a Theory,
    pub answer: &'a Answer,
    pub reading: Reading,
    /// The answer's digits, by the places of the board.
    digits: Vec<Option<i64>>,
    /// The automaton that was run last.
    machine: RefCell<Option<Machine>>,
}

impl<'a> Context<'a> {
    pub fn new(theory: &'a Theory, answer: &'a Answer) -> Self {
        let digits = theory.board.by_place(&answer.digits, |&digit| digit).unwrap_or_default();
        Self { theory, answer, reading: Reading::AsWritten, digits, machine: RefCell::default() }
    }

    pub fn unknown(&self, index: usize) -> Evaluated<&'a Value> {
        let name = &self.theory.unknowns[index].name;
        self.answer.unknowns.get(name).or_else(|| self.answer.hidden.get(name)).ok_or(Stop::Undecided)
    }

    /// Whether `face`, `D` or `V` reads a value here that is not simply the digit.
    #[inline(always)]
    pub fn reads_value(&self, primitive: Primitive) -> bool {
        self.theory.values.is_some()
            && match self.reading {
                Reading::AsWritten | Reading::Unspecified => matches!(primitive, Primitive::CellValue),
                Reading::ValuesForD => !matches!(primitive, Primitive::Face),
                Reading::AllValues => true,
                Reading::AllDigits => false,
            }
    }

    /// The answer's digit in a cell that is not spare.
    #[inline(always)]
    pub fn digit(&self, cell: Cell) -> Option<i64> {
        let board = &self.theory.board;
        if board.encloses(cell) { *self.digits.get(board.index(cell))? } else { None }
    }

    fn accepts(&self, automaton: &Value, word: &[Value]) -> Evaluated<bool> {
        let last = self.machine.take().filter(|last| last.is(automaton));
        let machine = last.map_or_else(|| Machine::new(automaton), Ok)?;
        self.machine.borrow_mut().insert(machine).accepts(word)
    }

    pub fn apply(&self, primitive: Primitive, operands: &[Value]) -> Evaluated {
        let board = &self.theory.board;
        let is_shaded = |cell: Cell| self.answer.shading.get(&cell) == Some(&true);
        Ok(match primitive {
            Primitive::Board(geometry) => of_board(board, geometry, operands)?,
            Primitive::Arithmetic(operation) => arithmetic(operation, operands)?,
            Primitive::Collection(operation) => collections::apply(operation, operands)?,
            Primitive::Face | Primitive::Digit | Primitive::CellValue => {
                let cell = cell(&operands[0])?;
                if let Some((unknown, index)) = board.spare_place(cell) {
                    let digits = members(self.unknown(self.theory.spare_unknowns[unknown])?)?;
                    return digits.get(index).cloned().ok_or(Stop::Undefined);
                }
                let number = match self.reads_value(primitive) {
                    true => self.answer.values.get(&cell).copied(),
                    false => self.answer.digits.get(&cell).map(|&digit| digit.into()),
                };
                Value::Number(number.ok_or(Stop::Undecided)?)
            }
            Primitive::Givens => self.theory.given_cells.clone(),
            Primitive::Shading => Value::set(board.cells().filter(|&cell| is_shaded(cell)).map(Value::Cell)),
            Primitive::Shaded => Value::Bool(is_shaded(cell(&operands[0])?)),
            Primitive::Equal => Value::Bool(operands[0] == operands[1]),
            Primitive::NotEqual => Value::Bool(operands[0] != operands[1]),
            Primitive::Less => Value::Bool(number(&operands[0])? < number(&operands[1])?),
            Primitive::AtMost => Value::Bool(number(&operands[0])? <= number(&operands[1])?),
            Primitive::Present => Value::Bool(operands[0] != Value::Absent),
            Primitive::Unwrap if operands[0] == Value::Absent => return Err(Stop::Undefined),
            Primitive::Unwrap | Primitive::Identity | Primitive::Shortcut => operands[0].clone(),
            Primitive::Blank => return Err(Stop::Undecided),
            Primitive::LetterCount => {
                let trees = members(&operands[0])?.iter().map(expression).collect::<Evaluated<Vec<_>>>()?;
                Value::integer(Expression::letters(trees).len() as i64)
            }
            Primitive::Defined => match evaluate(expression(&operands[0])?, members(&operands[1])?) {
                Err(Stop::Undefined) => Value::Bool(false),
                other => Value::Bool(other.map(|_| true)?),
            },
            Primitive::Evaluate => {
                Value::integer(evaluate(expression(&operands[0])?, members(&operands[1])?)?)
            }
            Primitive::Accepts => Value::Bool(self.accepts(&operands[0], members(&operands[1])?)?),
            Primitive::Machine => formula::listed_automaton(&operands[0], &operands[1]),
            Primitive::Regex => {
                let Value::Text(pattern) = &operands[0] else { return Err(ill_typed()) };
                formula::regex_automaton(pattern, board.symbols()).map_err(Stop::Error)?
            }
        })
    }
}

fn of_board(board: &Board, geometry: Geometry, operands: &[Value]) -> Evaluated {
    let size = |size: usize| Value::integer(size as i64);
    let cells = |cells: &Vec<Cell>| Value::set(cells.iter().copied().map(Value::Cell));
    let coordinates = |value: &Value| cell(value).map(|cell| (cell.row() as i64, cell.column() as i64));
    let named = || Ok(board.cell_at(whole(&operands[0])?, whole(&operands[1])?).map(Value::Cell));
    Ok(match geometry {
        Geometry::Cells => Value::Set(board.cells().map(Value::Cell).collect()),
        Geometry::EveryCell => Value::set(board.every_cell().map(Value::Cell)),
        Geometry::Symbols => Value::List(board.symbols().iter().copied().map(Value::integer).collect()),
        Geometry::Rows => size(board.rows()),
        Geometry::Columns => size(board.columns()),
        Geometry::Regions => Value::set(board.regions().iter().map(cells)),
        Geometry::GridHouses => Value::set(board.houses.iter().map(cells)),
        Geometry::Row => size(cell(&operands[0])?.row()),
        Geometry::Column => size(cell(&operands[0])?.column()),
        Geometry::CellIndex => size(board.index(cell(&operands[0])?)),
        Geometry::CellAt => named()?.ok_or(Stop::Undefined)?,
        Geometry::OnBoard => Value::Bool(named()?.is_some()),
        Geometry::Leaps => {
            let ((row, column), a, b) =
                (coordinates(&operands[0])?, whole(&operands[1])?, whole(&operands[2])?);
            let steps = [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)];
            let reached = steps.into_iter().filter_map(|(down, right)| {
                board.any_cell_at(row.saturating_add(down), column.saturating_add(right))
            });
            Value::set(reached.map(Value::Cell))
        }
        Geometry::Run => {
            let ((row, column), (last_row, last_column)) =
                (coordinates(&operands[0])?, coordinates(&operands[1])?);
            let (down, right) = (last_row - row, last_column - column);
            if down != 0 && right != 0 && down.abs() != right.abs() {
                return Err(Stop::Undefined);
            }
            let at =
                |step: i64| board.any_cell_at(row + step * down.signum(), column + step * right.signum());
            let cells = (0..=down.abs().max(right.abs())).map(|step| at(step).map(Value::Cell));
            Value::List(cells.collect::<Option<_>>().ok_or(Stop::Undefined)?)
        }
    })
}

fn arithmetic(operation: Arithmetic, operands: &[Value]) -> Evaluated {
    let (a, b) = (number(&operands[0])?, number(&operands[operands.len() - 1])?);
    let result = match operation {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        Arithmetic::Divide if b == Number::ZERO => return Err(Stop::Undefined),
        Arithmetic::Divide => a.checked_div(b),
        Arithmetic::Modulo if b <= Number::ZERO => return Err(Stop::Undefined),
        Arithmetic::Modulo => Some(whole(&operands[0])?.mod_floor(&whole(&operands[1])?).into()),
        Arithmetic::Power if a == Number::ZERO && b < Number::ZERO => return Err(Stop::Undefined),
        Arithmetic::Power => a.checked_pow(whole(&operands[1])?),
        Arithmetic::Absolute => Some(a.abs()),
        Arithmetic::Floor => Some(a.floor().into()),
        Arithmetic::Prime => {
            return Ok(Value::Bool(a.whole().is_some_and(|a| a > 1 && primal_check::miller_rabin(a as u64))));
        }
    };
    result.map(Value::Number).ok_or_else(overflow)
}

fn evaluate(expression: &Expression, letters: &[Value]) -> Evaluated<i64> {
    let (sign, a, b) = match expression {
        Expression::Number(number) => return Ok(*number),
        Expression::Letter(_, index) => return whole(letters.get(*index).ok_or(Stop::Undefined)?),
        Expression::Operation(sign, operands) => {
            (sign, evaluate(&operands[0], letters)?, evaluate(&operands[1], letters)?)
        }
    };
    let result = match sign {
        '+' => a.checked_add(b),
        '-' => a.checked_sub(b),
        '*' => a.checked_mul(b),
        '/' if b == 0 || a % b != 0 => return Err(Stop::Undefined),
        '/' => Some(a / b),
        _ if b < 0 => return Err(Stop::Undefined),
        _ => Number::from(a).checked_pow(b).map(Number::numerator),
    };
    result.filter(|&result| result != i64::MIN).ok_or_else(overflow)
}
