//! Naked subsets, hidden subsets and fish as one rule: if the members of so many disjoint exact
//! sets lie in as many covers, then those hold no other (Berthier, "The Hidden Logic of Sudoku", 2007).

use itertools::Itertools;

use crate::family::Family;
use crate::ids::{Mask, SOLVED, SetGroup, SetId, bits, mask_of};

pub(crate) const LARGEST_SUBSET: usize = 4;

/// Candidates laid out with a base set for each row, and a cover set for each column.
#[derive(Debug)]
pub(crate) struct Matrix {
    pub family: Family,
    /// Disjoint exact sets, each with the column of each of its members.
    pub bases: Vec<(SetId, Vec<u8>)>,
    pub covers: Vec<SetId>,
}

impl Matrix {
    /// The subsets of this size among the members that are left.
    pub fn subsets(&self, domains: &[Mask], size: usize) -> Vec<SetGroup> {
        self.groups(domains, size, 0)
    }

    /// So many base sets, with two or more members each, that lie in as many covers and some to `spare`.
    pub fn groups(&self, domains: &[Mask], size: usize, spare: usize) -> Vec<SetGroup> {
        let rows = self.bases.iter().filter_map(|(set, columns)| {
            let domain = domains[set.index()];
            let fits = domain & SOLVED == 0 && (2..=(size + spare) as u32).contains(&domain.count_ones());
            fits.then(|| (*set, mask_of(bits(domain).map(|bit| columns[bit].into()))))
        });
        let mut found = Vec::new();
        self.extend(&rows.collect_vec(), [size, size + spare], &mut Vec::new(), 0, &mut found);
        found
    }

    fn extend(
        &self,
        rows: &[(SetId, Mask)],
        shape @ [size, width]: [usize; 2],
        base: &mut Vec<SetId>,
        covers: Mask,
        found: &mut Vec<SetGroup>,
    ) {
        if base.len() == size {
            let links = bits(covers).map(|column| self.covers[column]).collect_vec();
            return found.extend((links.len() == width).then(|| SetGroup { base: base.clone(), links }));
        }
        let enough_follow = (rows.len() + base.len() + 1).saturating_sub(size);
        for (index, &(set, columns)) in rows.iter().enumerate().take(enough_follow) {
            if (covers | columns).count_ones() as usize <= width {
                base.push(set);
                self.extend(&rows[index + 1..], shape, base, covers | columns, found);
                base.pop();
            }
        }
    }
}
