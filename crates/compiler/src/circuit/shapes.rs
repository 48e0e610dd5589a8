//! What a circuit has worked out once, in terms that hold for any quantities with the same domains.

use std::sync::Arc;

use clausoku_language::puzzle::{Number, Value};
use smallvec::SmallVec;
use tinyvec::ArrayVec;

use super::operation::Operation;

/// An operation and its operands, with places in the support for quantities.
pub(super) type ShapeKey = (Operation, SmallVec<[i64; 24]>);

/// Places in a support.
pub(super) type Places = ArrayVec<[usize; 3]>;

pub(super) struct Shape {
    pub value: NumberShape,
    pub defined: TruthShape,
}

#[derive(Clone, Copy)]
pub(crate) struct TruthShape {
    /// Absent for a constant.
    pub table: Option<(Places, usize)>,
    pub on_first_tuple: bool,
}

pub(crate) enum NumberShape {
    /// A coefficient for each place, and a constant.
    Linear(Vec<Number>, Number),
    /// The first number where the truth holds, and the second elsewhere.
    Either(TruthShape, [Number; 2]),
    Function {
        inputs: Places,
        results: usize,
        domain: usize,
    },
}

/// A test of the difference of two sides. All that are equal have the same table.
pub(super) type PlainComparison = (Operation, [Side; 2]);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Whole(i64),
    /// A quantity that is no table over others: its domain, and whether it is the first of the support.
    Quantity(usize, bool),
}

/// The domains of a support, and the tables to be conjoined with the places of their quantities in it.
pub(super) type ConjunctionKey = SmallVec<[u32; 24]>;

/// A value of the type `Automaton`, what its numbers were multiplied by, and a value that it passes over.
#[derive(Clone)]
pub(super) struct MachineKey {
    pub machine: Value,
    pub scale: Number,
    pub skipped: Option<i64>,
}

impl PartialEq for MachineKey {
    fn eq(&self, other: &Self) -> bool {
        let is_shared = matches!((&self.machine, &other.machine), (Value::Record(a), Value::Record(b)) if Arc::ptr_eq(a, b));
        (self.scale, self.skipped) == (other.scale, other.skipped)
            && (is_shared || self.machine == other.machine)
    }
}
