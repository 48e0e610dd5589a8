//! A tree of order-encoded adders: the totalizer (Bailleux and Boufkhad, "Efficient CNF Encoding of
//! Boolean Cardinality Constraints", CP 2003) over integers.
//!
//! Each node holds its partial sum clamped to a window, beyond which the other addends cannot bring
//! the total back to any bound of interest. So clamping the parts never changes the clamped total.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::form::{Comparison, Test};
use super::order::Order;
use crate::cnf::builder::{Bit, Builder};
use crate::cnf::error::Result;

/// All sums up to `low` are alike, and so are all from `high`, which is greater.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window {
    low: i128,
    high: i128,
    /// The premise rules out sums up to `low`.
    floor: bool,
    /// The premise rules out sums from `high`.
    ceiling: bool,
}

impl Window {
    /// The window that decides some tests, each marked with whether it follows from the premise.
    pub fn for_tests(tests: impl Iterator<Item = (Test, bool)>) -> Self {
        let (mut low, mut high) = (i128::MAX, i128::MIN);
        let (mut floor, mut ceiling) = (None, None);
        for (test, certain) in tests {
            low = low.min(test.bound - i128::from(test.comparison != Comparison::AtMost));
            high = high.max(test.bound + i128::from(test.comparison != Comparison::AtLeast));
            if certain {
                floor = floor.max(test.least().map(|least| least - 1));
                ceiling = ceiling.into_iter().chain(test.greatest().map(|greatest| greatest + 1)).min();
            }
        }
        let low = floor.unwrap_or(low);
        let high = ceiling.unwrap_or(high).max(low + 1);
        Self { low, high, floor: floor.is_some(), ceiling: ceiling.is_some() }
    }

    /// The window for one part of the sum, when the rest adds between `min` and `max`.
    pub fn without(self, min: i128, max: i128) -> Self {
        Self { low: self.low - max, high: self.high - min, ..self }
    }

    /// Whether the premise allows some sum between `min` and `max`.
    pub fn admits(self, min: i128, max: i128) -> bool {
        !(self.floor && max <= self.low || self.ceiling && min >= self.high)
    }

    /// The same window for a sum between `min` and `max`, such that clamping keeps it there.
    fn within(self, min: i128, max: i128) -> Self {
        Self { low: self.low.clamp(min - 1, max), high: self.high.clamp(min, max + 1), ..self }
    }

    fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, floor: self.ceiling, ceiling: self.floor }
    }
}

/// The leaves, then the adders, each after its parts.
pub(super) struct Tree {
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    min: i128,
    max: i128,
    parts: Option<[usize; 2]>,
    window: Window,
    values: Vec<i128>,
}

impl Tree {
    /// Lays out the tree over the ascending values of some leaves, unless more than `budget` pairs of
    /// values would be added.
    pub fn plan(
        leaves: Vec<Vec<i128>>,
        window: Window,
        budget: usize,
        out: &Builder,
    ) -> Result<Option<Self>> {
        let leaf = |values: Vec<i128>| Node {
            min: values[0],
            max: values[values.len() - 1],
            values,
            ..Node::default()
        };
        let mut nodes = leaves.into_iter().map(leaf).collect_vec();
        // Joining the narrowest first leaves a wide addend, such as a total, next to the root.
        let entry = |nodes: &[Node], index: usize| Reverse((nodes[index].max - nodes[index].min, index));
        let mut queue: BinaryHeap<_> = (0..nodes.len()).map(|index| entry(&nodes, index)).collect();
        while let (Some(Reverse((_, a))), Some(Reverse((_, b)))) = (queue.pop(), queue.pop()) {
            let (min, max) = (nodes[a].min + nodes[b].min, nodes[a].max + nodes[b].max);
            nodes.push(Node { min, max, parts: Some([a, b]), window, values: Vec::new() });
            queue.push(entry(&nodes, nodes.len() - 1));
        }
        for index in (0..nodes.len()).rev() {
            let Node { min, max, parts: Some([a, b]), window, .. } = nodes[index] else { break };
            let window = window.within(min, max);
            nodes[index].window = window;
            nodes[a].window = window.without(nodes[b].min, nodes[b].max);
            nodes[b].window = window.without(nodes[a].min, nodes[a].max);
        }
        let mut budget = budget;
        for index in 0..nodes.len() {
            let Node { parts: Some([a, b]), window, .. } = nodes[index] else { continue };
            out.check_deadline()?;
            let Some(values) = sums(&nodes[a].values, &nodes[b].values, window, &mut budget) else {
                return Ok(None);
            };
            nodes[index].values = values;
        }
        Ok(Some(Self { nodes }))
    }

    /// Writes the adders over `leaves`, and returns the root.
    pub fn write(self, leaves: Vec<Order>, premise: Bit, out: &mut Builder) -> Result<Order> {
        let mut orders = leaves;
        for Node { parts, window, values, .. } in self.nodes {
            let Some([a, b]) = parts else { continue };
            if values.is_empty() {
                out.require(premise, [])?;
                break;
            }
            let sum = Order::new(values, out)?;
            let adder = [&orders[a], &orders[b], &sum];
            raise(adder, window, premise, out)?;
            raise(adder.map(|order| order.scaled(-1)).each_ref(), window.negated(), premise, out)?;
            orders.push(sum);
        }
        Ok(orders.pop().unwrap_or_else(|| Order::constant(0)))
    }
}

/// The clamped sums that the window admits. Each pair that needs a clause is paid from `budget`.
fn sums(left: &[i128], right: &[i128], window: Window, budget: &mut usize) -> Option<Vec<i128>> {
    let mut sums = Vec::new();
    for a in left {
        let start = right.partition_point(|b| a + b <= window.low).saturating_sub(1);
        let end = right.len().min(right.partition_point(|b| a + b < window.high) + 1);
        *budget = budget.checked_sub(end - start)?;
        let clamped = right[start..end].iter().map(|b| (a + b).clamp(window.low, window.high));
        sums.extend(clamped.filter(|&sum| window.admits(sum, sum)));
    }
    sums.sort_unstable();
    sums.dedup();
    Some(sums)
}

/// Makes lower bounds on the two parts give a lower bound on their sum.
fn raise([left, right, sum]: [&Order; 3], window: Window, premise: Bit, out: &mut Builder) -> Result {
    let step = |i: usize, j: usize| {
        let clamped = (left.values[i] + right.values[j]).clamp(window.low, window.high);
        sum.values.partition_point(|&value| value < clamped)
    };
    for (i, a) in left.values.iter().enumerate() {
        for j in right.values.partition_point(|b| a + b <= sum.values[0])..right.values.len() {
            let reached = step(i, j);
            let subsumed = i > 0 && step(i - 1, j) == reached || j > 0 && step(i, j - 1) == reached;
            if !subsumed {
                let conclusion = if reached == sum.values.len() { !premise } else { sum.reaches[reached] };
                out.clause([!left.reaches[i], !right.reaches[j], conclusion])?;
            }
            if a + right.values[j] >= window.high {
                break;
            }
        }
    }
    Ok(())
}
