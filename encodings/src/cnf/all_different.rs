//! All-different: each value at most once, and at least once where there are none to spare.

use itertools::Itertools;

use super::builder::Bit;
use super::encoder::Encoder;
use super::error::Result;
use crate::model::Var;

impl Encoder<'_> {
    pub(super) fn all_different(&mut self, vars: &[Var], guard: Bit) -> Result {
        let vars = vars.iter().copied().sorted_unstable().collect_vec();
        let columns = self.columns(&vars)?;
        let choices = columns.iter().enumerate().flat_map(|(column, choices)| {
            choices.iter().map(move |choice| (choice.value, column, choice.bit))
        });
        let choices = choices.sorted_unstable_by_key(|&(value, column, _)| (value, column)).collect_vec();
        let by_value = || choices.chunk_by(|a, b| a.0 == b.0);
        let values = by_value().count();
        if values < vars.len() || vars.windows(2).any(|pair| pair[0] == pair[1]) {
            return self.out.require(guard, []);
        }
        let pairwise = vars.len() <= self.config.pairwise;
        // Whether this group is the first to separate each pair, once they are seen to share a value.
        let mut is_first = vec![None; if pairwise { vars.len().pow(2) } else { 0 }];
        for takers in by_value() {
            let bits = takers.iter().map(|&(_, _, bit)| bit);
            if pairwise {
                for (index, &(_, left, a)) in takers.iter().enumerate() {
                    for &(_, right, b) in &takers[index + 1..] {
                        let separate = || self.differences.separate(vars[left], vars[right], guard);
                        if *is_first[left * vars.len() + right].get_or_insert_with(separate) {
                            self.out.exclude(guard, a, b)?;
                        }
                    }
                }
            } else {
                self.out.at_most_one(guard, &bits.clone().collect_vec())?;
            }
            // For two variables over two values, the clauses above already say that both are taken.
            if values == vars.len() && values > 2 {
                self.out.require(guard, bits)?;
            }
        }
        Ok(())
    }
}
