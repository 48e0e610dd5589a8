//! What a circuit remembers of how some nodes were built, so that a later test of them can be rewritten.

use std::sync::Arc;

use clausoku_language::puzzle::Number;
use rustc_hash::FxHashMap;

use super::form::Form;
use super::nodes::{Quantity, Truth};

/// A route as a path through cells that are known by their places. No arc enters its start.
pub(crate) struct Course {
    pub on: Vec<Truth>,
    pub starts: Vec<Truth>,
    pub arcs: Vec<([usize; 2], Truth)>,
    /// The steps from the start to each cell, or zero off the route.
    pub numbers: Vec<Quantity>,
}

/// Each map is by the cell from which it counts, or `None` for the start.
#[derive(Clone)]
pub(super) struct Route {
    pub course: Arc<Course>,
    pub reverse: Option<usize>,
    /// For each number of steps and each cell, whether it is that far ahead.
    pub ahead: FxHashMap<Option<usize>, Vec<Vec<Truth>>>,
    pub later: FxHashMap<usize, Vec<Truth>>,
    /// For each cell, the near numbers of steps that might reach it, as bits.
    pub reach: FxHashMap<usize, Vec<u32>>,
}

/// A number that is another form in each case.
pub(super) struct Selection {
    /// Without one, the values of the cases mean nothing, and only an equation is split.
    pub pivot: Option<Form>,
    pub depth: usize,
    pub cases: Vec<Case>,
}

/// A value of the pivot, the truth that it has that value, and a form.
pub(crate) type Case = (Number, Truth, Form);

/// Numbers of which only some may be present.
pub(crate) struct DistinctItems {
    /// That no two that are present are equal.
    pub differ: Truth,
    pub items: Vec<(Truth, Form)>,
    /// Each value, with the truths that an item is present and has it.
    pub holders: Vec<(Number, Vec<Truth>)>,
}
