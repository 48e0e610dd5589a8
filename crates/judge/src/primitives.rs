//! The primitives on cells, numbers and expression trees.

use std::collections::BTreeSet;

use clausoku_language::formula::{self, Arithmetic, Geometry, Primitive, Reading};
use clausoku_language::puzzle::{Board, Cell, Expression, Number, Value};
use num_integer::Integer;

use crate::collections;
use crate::evaluator::{Evaluated, Evaluator, Stop, ill_typed, members, overflow};

pub(crate) fn number(value: &Value) -> Evaluated<Number> {
    if let Value::Number(number) = value { Ok(*number) } else { Err(ill_typed()) }
}

/// Under `on V` even a term typed as whole may be a fraction, which leaves it undefined.
pub(crate) fn whole(value: &Value) -> Evaluated<i64> {
    number(value)?.whole().ok_or(Stop::Undefined)
}

pub(crate) fn cell(value: &Value) -> Evaluated<Cell> {
    if let Value::Cell(cell) = value { Ok(*cell) } else { Err(ill_typed()) }
}

impl Evaluator<'_> {
    pub(crate) fn primitive(&self, primitive: Primitive, operands: &[Value]) -> Evaluated {
        let board = &self.theory.board;
        let is_shaded = |cell: Cell| self.answer.shading.get(&cell) == Some(&true);
        Ok(match primitive {
            Primitive::Board(fact) => geometry(board, fact, operands)?,
            Primitive::Arithmetic(operation) => arithmetic(operation, operands)?,
            Primitive::Collection(operation) => collections::apply(operation, operands)?,
            Primitive::Face | Primitive::Digit | Primitive::Effective => {
                let reads_value = match self.reading {
                    Reading::AsWritten | Reading::Untold => primitive == Primitive::Effective,
                    Reading::ValuesForD => primitive != Primitive::Face,
                    Reading::AllValues => true,
                    Reading::AllDigits => false,
                };
                let cell = cell(&operands[0])?;
                if let Some((unknown, place)) = board.spare_place(cell) {
                    let digits = members(self.unknown(self.theory.spare_unknowns[unknown])?)?;
                    return digits.get(place).cloned().ok_or(Stop::Undefined);
                }
                let number = match reads_value && self.theory.values.is_some() {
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
            Primitive::LetterCount => Value::integer(letters(&operands[0])?.len() as i64),
            Primitive::Defined => match expression_value(operands) {
                Err(Stop::Undefined) => Value::Bool(false),
                other => Value::Bool(other.map(|_| true)?),
            },
            Primitive::Evaluate => Value::integer(expression_value(operands)?),
            Primitive::Accepts => Value::Bool(accepts(&operands[0], members(&operands[1])?)?),
            Primitive::Machine => formula::listed_automaton(&operands[0], &operands[1]),
            Primitive::Regex => {
                let Value::Text(pattern) = &operands[0] else { return Err(ill_typed()) };
                formula::regex_automaton(pattern, board.symbols()).map_err(Stop::Fault)?
            }
        })
    }
}

fn geometry(board: &Board, fact: Geometry, operands: &[Value]) -> Evaluated {
    let size = |size: usize| Value::integer(size as i64);
    let place = |value: &Value| cell(value).map(|cell| (cell.row() as i64, cell.column() as i64));
    let named = || Ok(board.cell_at(whole(&operands[0])?, whole(&operands[1])?).map(Value::Cell));
    Ok(match fact {
        Geometry::Cells => Value::Set(board.cells().map(Value::Cell).collect()),
        Geometry::EveryCell => Value::set(board.every_cell().map(Value::Cell)),
        Geometry::Symbols => Value::List(board.symbols().iter().copied().map(Value::integer).collect()),
        Geometry::Rows => size(board.rows()),
        Geometry::Columns => size(board.columns()),
        Geometry::Regions => Value::set(
            board.regions().iter().map(|region| Value::set(region.iter().copied().map(Value::Cell))),
        ),
        Geometry::GridHouses => {
            Value::set(board.houses.iter().map(|house| Value::set(house.iter().copied().map(Value::Cell))))
        }
        Geometry::Row => size(cell(&operands[0])?.row()),
        Geometry::Column => size(cell(&operands[0])?.column()),
        Geometry::CellIndex => size(board.index(cell(&operands[0])?)),
        Geometry::CellAt => named()?.ok_or(Stop::Undefined)?,
        Geometry::OnBoard => Value::Bool(named()?.is_some()),
        Geometry::Leaps => {
            let ((row, column), a, b) = (place(&operands[0])?, whole(&operands[1])?, whole(&operands[2])?);
            let steps = [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)];
            let reached = steps.map(|(down, right)| {
                board.any_cell_at(row.saturating_add(down), column.saturating_add(right))
            });
            Value::set(reached.into_iter().flatten().map(Value::Cell))
        }
        Geometry::Run => {
            let (from, to) = (place(&operands[0])?, place(&operands[1])?);
            let (down, right) = (to.0 - from.0, to.1 - from.1);
            if down != 0 && right != 0 && down.abs() != right.abs() {
                return Err(Stop::Undefined);
            }
            let at =
                |step: i64| board.any_cell_at(from.0 + step * down.signum(), from.1 + step * right.signum());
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

fn accepts(machine: &Value, word: &[Value]) -> Evaluated<bool> {
    fn field<'a>(record: &'a Value, name: &str) -> Evaluated<&'a Value> {
        record.field(name).ok_or_else(ill_typed)
    }
    let mut states: BTreeSet<&Value> = members(field(machine, "starts")?)?.iter().collect();
    let moves = members(field(machine, "moves")?)?.iter();
    let moves =
        moves.map(|step| Ok((field(step, "from")?, members(field(step, "on")?)?, field(step, "to")?)));
    let mut moves = moves.collect::<Evaluated<Vec<_>>>()?;
    moves.sort_by_key(|step| step.0);
    let moves_from = |state: &Value| {
        &moves[moves.partition_point(|step| step.0 < state)..moves.partition_point(|step| step.0 <= state)]
    };
    for number in word {
        let open = states.into_iter().flat_map(moves_from).filter(|step| step.1.contains(number));
        states = open.map(|step| step.2).collect();
    }
    Ok(members(field(machine, "accepting")?)?.iter().any(|state| states.contains(state)))
}

fn letters(expressions: &Value) -> Evaluated<Vec<&str>> {
    let trees = members(expressions)?.iter().map(|value| match value {
        Value::Expression(tree) => Ok(&**tree),
        _ => Err(ill_typed()),
    });
    Ok(Expression::letters(trees.collect::<Evaluated<Vec<_>>>()?))
}

fn expression_value(operands: &[Value]) -> Evaluated<i64> {
    let Value::Expression(tree) = &operands[0] else { return Err(ill_typed()) };
    tree_value(tree, members(&operands[1])?)
}

fn tree_value(tree: &Expression, letters: &[Value]) -> Evaluated<i64> {
    let (sign, a, b) = match tree {
        Expression::Number(number) => return Ok(*number),
        Expression::Letter(_, place) => return whole(letters.get(*place).ok_or(Stop::Undefined)?),
        Expression::Operation(sign, sides) => {
            (sign, tree_value(&sides[0], letters)?, tree_value(&sides[1], letters)?)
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
