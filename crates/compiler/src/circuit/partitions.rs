//! Partitions of cells, as one truth for each two of them: whether they share a part.

use std::sync::Arc;

use itertools::Itertools;

use super::form::{Built, Form};
use super::nodes::{CellPartition, Gate, Quantity, Truth};
use super::store::Circuit;

impl Circuit {
    /// Gives the partition's place, and the truth that a whole one is in shape.
    pub fn add_partition(&mut self, partition: CellPartition) -> (usize, Truth) {
        let (place, is_whole) = (self.partitions.len(), partition.whole.is_some());
        self.partitions.push(Arc::new(partition));
        (place, if is_whole { self.gate(Gate::Partition(place), None) } else { Truth::TRUE })
    }

    /// Whether `numbers`, one for each cell of a partition, differ in the part of the cell `anchor`.
    pub fn distinct_part(&mut self, partition: usize, numbers: &[Form], anchor: usize) -> Truth {
        let numbers = self
            .numberings
            .get_index_of(numbers)
            .unwrap_or_else(|| self.numberings.insert_full(numbers.into()).0);
        self.gate(Gate::DistinctPart { partition, numbers, anchor }, None)
    }

    /// The numbers of such a gate as plain quantities over one domain, if they are.
    pub fn plain_numbering(&self, numbers: usize) -> Option<Vec<Quantity>> {
        let quantities: Vec<_> =
            self.numberings[numbers].iter().map(Form::as_quantity).collect::<Option<_>>()?;
        quantities.iter().map(|&quantity| self.info(quantity).domain).all_equal().then_some(quantities)
    }

    /// Such a gate in simpler ones: no cell of the part has the same number as a cell that shares a
    /// part with it. All parts share those clauses, so there is one for each pair and not each triple.
    pub fn spell_distinct_part(&mut self, partition: usize, numbers: usize, anchor: usize) -> Built<Truth> {
        let (parts, forms) = (Arc::clone(&self.partitions[partition]), Arc::clone(&self.numberings[numbers]));
        let sharers = |cell: usize| {
            parts.same[cell].iter().copied().enumerate().filter(|(_, shares)| *shares != Truth::FALSE)
        };
        let mut each = Vec::new();
        for (cell, present) in sharers(anchor) {
            if !self.alone.contains_key(&[partition, numbers, cell]) {
                let mut clashes = Vec::new();
                for (other, shares) in sharers(cell).filter(|(other, _)| *other != cell) {
                    let agree = self.equal(&forms[cell], &forms[other])?;
                    clashes.push(self.and(shares, agree));
                }
                let alone = !self.any(clashes);
                self.alone.insert([partition, numbers, cell], alone);
            }
            each.push(self.implies(present, self.alone[&[partition, numbers, cell]]));
        }
        Ok(self.all(each))
    }
}
