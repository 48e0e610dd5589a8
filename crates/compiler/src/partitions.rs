//! Writes partitions into the model. That waits until all else is written, so that a pair of cells
//! has a variable only if some rule asks about it, and a rule about every part joins the partition.

use clausoku_encodings::model::{Constraint, Partition};
use itertools::Itertools;

use super::circuit::{Built, Quantity};
use super::emit::Emitter;

impl Emitter {
    pub fn post_partitions(&mut self) -> Built<()> {
        let mut numberings = vec![Vec::new(); self.deferred.partitions.len()];
        while let Some(((partition, numbers, guard), (anchors, origin))) = self.deferred.distinct.pop() {
            let is_open = |(&(place, under, _), taken): (&(usize, _, _), &Vec<Quantity>)| {
                (place, under) == (partition, guard) && taken.is_empty()
            };
            let home = self.deferred.partitions.iter().zip(&numberings).position(is_open);
            let plain = self.circuit.plain_numbering(numbers).filter(|plain| {
                plain.len() == anchors.len() && self.circuit.values(plain[0]).len() <= Partition::MOST_VALUES
            });
            if let Some((home, plain)) = home.zip(plain) {
                plain.iter().for_each(|&quantity| _ = self.var(quantity));
                numberings[home] = plain;
            } else {
                for anchor in anchors {
                    let spelled = self.circuit.spell_distinct_part(partition, numbers, anchor)?;
                    self.require(spelled, guard);
                }
            }
            self.origin = origin;
            self.flush()?;
        }
        numberings.resize(self.deferred.partitions.len(), Vec::new());
        for ((place, guard, origin), numbering) in
            std::mem::take(&mut self.deferred.partitions).into_iter().zip(numberings)
        {
            let parts = self.circuit.partitions[place].clone();
            let Some(whole) = &parts.whole else { continue };
            let partition = Partition {
                nodes: parts.cells.len(),
                edges: whole.edges.iter().map(|&(ends, flag)| (ends, self.var(flag).takes(1))).collect(),
                pairs: whole
                    .pairs
                    .iter()
                    .filter_map(|&(ends, flag)| Some((ends, self.existing_var(flag)?.takes(1))))
                    .collect(),
                size: whole.size,
                distinct: numbering.into_iter().map(|quantity| self.var(quantity)).collect_vec(),
            };
            self.model.post(Constraint::Partition(partition.into()), guard, origin);
        }
        Ok(())
    }
}
