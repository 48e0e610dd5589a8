//! The nodes of a circuit: gates and the truths that refer to them, and quantities.

use std::ops::Not;
use std::sync::Arc;

use clausoku_encodings::global::Global;
use clausoku_language::puzzle::Cell;
use tinyvec::ArrayVec;

/// The most values that a sum or a choice may have and still become one variable.
pub(crate) const NARROW: usize = 4096;

/// A gate, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Truth(u32);

impl Truth {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn of_gate(index: usize) -> Self {
        Self(2 * index as u32)
    }

    /// The one with this [`index`](Self::index).
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn gate_index(self) -> usize {
        self.0 as usize / 2
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

impl From<bool> for Truth {
    fn from(truth: bool) -> Self {
        Self::FALSE.negated_if(truth)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Quantity(u32);

impl Quantity {
    pub const FIRST: Self = Self(0);

    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Up to three quantities, in ascending order.
pub(crate) type Support = ArrayVec<[Quantity; 3]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gate {
    True,
    /// The table is false on its first tuple, and depends on each of the quantities.
    Table(Support, usize),
    /// Two or more truths in ascending order, none of them a conjunction.
    And(Arc<[Truth]>),
    /// A sum over quantities scaled to integers is equal to `bound`, or else at most `bound`.
    Linear {
        terms: Arc<[(Quantity, i64)]>,
        equal: bool,
        bound: i64,
    },
    AllDifferent(Arc<[Quantity]>),
    Connected(Arc<Graph>),
    /// A word of quantities with whole values, and the place of the machine that accepts it.
    Automaton(Arc<[Quantity]>, usize),
    /// One of some letters, in ascending order, takes the value at this place.
    Shows(Arc<[Quantity]>, usize),
    /// One that defines quantities is never negated.
    Global(Arc<Global<Quantity>>),
    /// The partition at this place is in shape. It is never negated.
    Partition(usize),
    /// A numbering of a partition's cells has no repeat in the part of the cell `anchor`.
    DistinctPart {
        partition: usize,
        numbers: usize,
        anchor: usize,
    },
}

/// Cells that may be present, and edges between them by their places. It may be empty.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Graph {
    pub nodes: Vec<(Cell, Truth)>,
    pub edges: Vec<([usize; 2], Truth)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Definition {
    /// Part of the answer, or a witness.
    Free,
    /// Its view is its definition.
    Function,
    /// One where the truth holds, and zero elsewhere.
    Indicator(Truth),
    /// Tied to other quantities by a truth that is required wherever this one is used.
    Implicit(Truth),
    /// A table over it is spelled out in steps, so it seldom needs a variable.
    Distance(Distance),
}

/// How many steps a route takes to one cell from another, or from its start. It is negative if they come in
/// the other order, and the least of its domain if either is off the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Distance {
    pub route: usize,
    pub from: Option<usize>,
    pub to: usize,
}

/// A quantity as a table over others: a place in its domain for each tuple of theirs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tabulation {
    pub inputs: Support,
    pub results: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct QuantityInfo {
    pub domain: usize,
    pub definition: Definition,
    pub view: Option<Tabulation>,
}

/// For each two members, whether they share a part.
pub(crate) type Sharing = Vec<Vec<Truth>>;

pub(crate) struct CellPartition {
    pub cells: Vec<Cell>,
    pub same: Sharing,
    /// Present if [`Gate::Partition`] holds it in shape, and its parts are connected.
    pub whole: Option<Whole>,
}

pub(crate) struct Whole {
    pub size: Option<usize>,
    /// The flag of each two neighbours.
    pub edges: Vec<([usize; 2], Quantity)>,
    /// The flags of the other pairs that are near enough to share a part.
    pub pairs: Vec<([usize; 2], Quantity)>,
}
