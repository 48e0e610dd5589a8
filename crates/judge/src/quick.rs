//! The commonest primitives, on handles.
//!
//! Each gives what [`Context::apply`] would, or else nothing. All that is undefined or a fault is left to that.

use clausoku_language::formula::{Arithmetic, CollectionOp, Geometry, Primitive};
use clausoku_language::puzzle::{Cell, Number, Value};

use crate::handle::{Handle, Heap};
use crate::primitives::Context;

/// `face`, `D` or `V`.
#[inline(always)]
pub(crate) fn read<'a>(primitive: Primitive, cell: Handle<'a>, context: &Context) -> Option<Handle<'a>> {
    match cell {
        Handle::Cell(cell) if !context.reads_value(primitive) => {
            context.digit(Cell::from_bits(cell)).map(Handle::Whole)
        }
        _ => None,
    }
}

#[inline(always)]
fn digit(cell: &Value, context: &Context) -> Option<i64> {
    if let Value::Cell(cell) = cell { context.digit(*cell) } else { None }
}

/// The list of the digits in some cells.
pub(crate) fn digits(cells: &[Value], context: &Context) -> Option<Value> {
    let mut is_complete = true;
    let digits = cells.iter().map(|cell| {
        let digit = digit(cell, context);
        is_complete &= digit.is_some();
        Value::integer(digit.unwrap_or(0))
    });
    Some(Value::List(digits.collect())).filter(|_| is_complete)
}

/// Whether those differ, or their sum, if each is from 0 to 63.
pub(crate) fn of_digits<'a>(
    operation: CollectionOp,
    cells: &[Value],
    context: &Context,
) -> Option<Handle<'a>> {
    matches!(operation, CollectionOp::AllDifferent | CollectionOp::Sum).then_some(())?;
    let (mut seen, mut repeated, mut sum) = (0_u64, 0, 0);
    for cell in cells {
        let digit = digit(cell, context).filter(|digit| (0..64).contains(digit))?;
        repeated |= seen & 1 << digit;
        seen |= 1 << digit;
        sum += digit;
    }
    Some(if operation == CollectionOp::Sum { Handle::Whole(sum) } else { (repeated == 0).into() })
}

#[inline(always)]
pub(crate) fn index<'a>(list: Handle<'a>, index: Handle<'a>, heap: &mut Heap<'a>) -> Option<Handle<'a>> {
    let Handle::Whole(index) = index else { return None };
    heap.part(list, |list| list.items()?.get(usize::try_from(index).ok()?))
}

/// Whether a set has a member, or the board a cell.
pub(crate) fn look_up<'a>(
    primitive: Primitive,
    a: Handle<'a>,
    b: Handle<'a>,
    heap: &Heap<'a>,
    context: &Context,
) -> Option<Handle<'a>> {
    let board = &context.theory.board;
    Some(match (primitive, a, b) {
        (Primitive::Board(Geometry::OnBoard), Handle::Whole(row), Handle::Whole(column)) => {
            board.cell_at(row, column).is_some().into()
        }
        (Primitive::Board(Geometry::CellAt), Handle::Whole(row), Handle::Whole(column)) => {
            Handle::Cell(board.cell_at(row, column)?.to_bits())
        }
        (Primitive::Collection(test @ (CollectionOp::Member | CollectionOp::NotMember)), ..) => {
            let Value::Set(members) = heap.compound(b)? else { return None };
            (members.binary_search(&heap.value(a)?).is_ok() == (test == CollectionOp::Member)).into()
        }
        _ => return None,
    })
}

#[inline(always)]
pub(crate) fn unary<'a>(
    primitive: Primitive,
    operand: Handle<'a>,
    heap: &Heap<'a>,
    context: &Context,
) -> Option<Handle<'a>> {
    let count = |count: usize| Handle::Whole(count as i64);
    let is_present = || !matches!(heap.compound(operand), Some(Value::Absent));
    Some(match (primitive, operand) {
        (Primitive::Board(Geometry::Row), Handle::Cell(cell)) => count(Cell::from_bits(cell).row()),
        (Primitive::Board(Geometry::Column), Handle::Cell(cell)) => count(Cell::from_bits(cell).column()),
        (Primitive::Board(Geometry::CellIndex), Handle::Cell(cell)) => {
            count(context.theory.board.index(Cell::from_bits(cell)))
        }
        (Primitive::Arithmetic(Arithmetic::Absolute), Handle::Whole(a)) => Handle::Whole(a.checked_abs()?),
        (Primitive::Collection(CollectionOp::Size), _) => count(heap.compound(operand)?.items()?.len()),
        (Primitive::Present, _) => is_present().into(),
        (Primitive::Unwrap, _) if is_present() => operand,
        _ => return None,
    })
}

#[inline(always)]
pub(crate) fn binary<'a>(
    primitive: Primitive,
    a: Handle<'a>,
    b: Handle<'a>,
    heap: &Heap<'a>,
) -> Option<Handle<'a>> {
    Some(match (primitive, a, b) {
        (Primitive::Equal | Primitive::NotEqual, ..) => {
            let are_equal = match (a, b) {
                (Handle::Whole(a), Handle::Whole(b)) => a == b,
                (Handle::Cell(a), Handle::Cell(b)) => a == b,
                _ => heap.are_equal(a, b)?,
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

#[cfg(test)]
mod tests {
    use clausoku_language::formula::Reading;
    use clausoku_language::puzzle::{Answer, Board, Puzzle};
    use clausoku_language::rules::{Catalogue, Theory};
    use clausoku_language::source::Span;
    use itertools::{Itertools, chain, iproduct};

    use super::*;

    #[test]
    fn each_gives_what_the_plain_primitive_does() {
        use Primitive::{AtMost, CellValue, Collection, Digit, Equal, Face, Less, NotEqual, Present, Unwrap};

        use self::Arithmetic::{Absolute, Add, Modulo, Multiply, Subtract};
        let puzzle = Puzzle::blank(Board::rectangle(2, 3, vec![1, 2, 3]), Span::of_input("", ""));
        let theory = Theory::bind(&puzzle, &Catalogue::default(), None).unwrap();
        let answer = Answer { digits: theory.board.cells().zip([3, 1, 2, 2]).collect(), ..Answer::default() };
        let wholes = [-i64::MAX, -7, -1, 0, 1, 2, 5, i64::MAX].map(Value::integer);
        let cells = iproduct!(0..3, 0..4).map(|(row, column)| Value::Cell(Cell::new(row, column)));
        let others = [Value::Absent, true.into(), "a".into(), "b".into(), Number::new(1, 2).unwrap().into()];
        let lists = [
            vec![4_i64, 5].into(),
            vec![vec![true], vec![]].into(),
            Value::set([Value::integer(2), Value::integer(5)]),
        ];
        let values = Vec::from_iter(chain!(wholes, cells, others, lists));
        let geometry =
            [Geometry::Row, Geometry::Column, Geometry::CellIndex, Geometry::OnBoard, Geometry::CellAt]
                .map(Primitive::Board);
        let primitives = chain!(
            [Face, Digit, CellValue, Present, Unwrap, Equal, NotEqual, Less, AtMost],
            [Add, Subtract, Multiply, Modulo, Absolute].map(Primitive::Arithmetic),
            [CollectionOp::Size, CollectionOp::Index, CollectionOp::Member, CollectionOp::NotMember]
                .map(Collection),
            geometry,
        );
        let (mut context, mut compared) = (Context::new(&theory, &answer), 0);
        context.reading = Reading::ValuesForD;
        for (primitive, a, b, is_held) in iproduct!(primitives, &values, &values, [false, true]) {
            let mut heap = Heap::default();
            let (first, second) = (if is_held { heap.hold_copy(a) } else { a.into() }, b.into());
            let one = match primitive {
                Face | Digit | CellValue => read(primitive, first, &context),
                _ => unary(primitive, first, &heap, &context),
            };
            let two = match primitive {
                Collection(CollectionOp::Index) => index(first, second, &mut heap),
                _ => binary(primitive, first, second, &heap)
                    .or(look_up(primitive, first, second, &heap, &context)),
            };
            let both = [(one, vec![a.clone()]), (two, vec![a.clone(), b.clone()])];
            for (quick, operands) in both.into_iter().filter(|(quick, _)| quick.is_some()) {
                let plain = context.apply(primitive, &operands).ok();
                assert_eq!(heap.value(quick.unwrap()), plain, "{primitive:?} of {operands:?}");
                compared += 1;
            }
        }
        assert!(compared > 5000);

        let operations = [CollectionOp::AllDifferent, CollectionOp::Sum];
        for (cells, operation) in iproduct!(theory.board.cells().map(Value::Cell).powerset(), operations) {
            let each = cells.iter().map(|cell| context.apply(Digit, std::slice::from_ref(cell)).ok());
            let list = each.collect::<Option<_>>().map(Value::List);
            assert_eq!(digits(&cells, &context), list);
            let quick =
                of_digits(operation, &cells, &context).and_then(|result| Heap::default().value(result));
            assert_eq!(quick, list.and_then(|list| context.apply(Collection(operation), &[list]).ok()));
        }
    }
}
