//! Gathers pairs that must differ, greedily, into groups that are all different.

use super::circuit::Quantity;

/// Visits groups in which every two members are a pair, until each pair is in one.
/// The members of each pair and of each group ascend.
pub(super) fn cover(mut pairs: Vec<[Quantity; 2]>, mut visit: impl FnMut(&[Quantity])) {
    pairs.sort_unstable_by_key(|&[a, b]| (a.index() as u64) << u32::BITS | b.index() as u64);
    let Some(mut graph) = Graph::new(&pairs) else { return };
    let mut group = Vec::new();
    for pair @ [a, b] in pairs {
        if graph.arc(a, b).is_some_and(|arc| graph.is_covered[arc]) {
            continue;
        }
        group.clear();
        group.extend(pair);
        for &other in graph.partners(a) {
            if group[1..].iter().all(|&member| graph.arc(member, other).is_some()) {
                group.push(other);
            }
        }
        if group.len() > 2 {
            group.sort_unstable();
            for (place, &a) in group.iter().enumerate() {
                for &b in &group[place + 1..] {
                    graph.arc(a, b).into_iter().for_each(|arc| graph.is_covered[arc] = true);
                }
            }
        }
        visit(&group);
    }
}

/// The partners of each quantity, ascending, in one list of arcs.
struct Graph {
    /// The index of the lowest quantity.
    lowest: usize,
    /// Where the arcs of each quantity from that one on start, and where the last end.
    starts: Vec<usize>,
    arcs: Vec<Quantity>,
    is_covered: Vec<bool>,
}

impl Graph {
    /// The pairs ascend. `None` if there are none.
    fn new(pairs: &[[Quantity; 2]]) -> Option<Self> {
        let (lowest, highest) = (pairs.first()?[0].index(), pairs.iter().map(|pair| pair[1].index()).max()?);
        let mut starts = vec![0; highest - lowest + 2];
        pairs.as_flattened().iter().for_each(|end| starts[end.index() - lowest] += 1);
        (1..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        let mut arcs = vec![Quantity::default(); 2 * pairs.len()];
        for (from, to) in pairs.iter().rev().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            let start = &mut starts[from.index() - lowest];
            *start -= 1;
            arcs[*start] = to;
        }
        Some(Self { lowest, starts, is_covered: vec![false; arcs.len()], arcs })
    }

    fn partners(&self, quantity: Quantity) -> &[Quantity] {
        let place = quantity.index() - self.lowest;
        &self.arcs[self.starts[place]..self.starts[place + 1]]
    }

    #[inline]
    fn arc(&self, from: Quantity, to: Quantity) -> Option<usize> {
        let partners = self.partners(from);
        let place = match partners.len() {
            ..=12 => partners.iter().position(|&partner| partner == to),
            _ => partners.binary_search(&to).ok(),
        };
        Some(self.starts[from.index() - self.lowest] + place?)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_groups_hold_all_the_pairs_and_no_others() {
        for (count, modulus) in itertools::iproduct!([0, 2, 5, 30], 2..9) {
            let all = (3..3 + count).tuple_combinations().filter(|(a, b)| (a * a + 3 * b) % modulus != 0);
            let pairs: BTreeSet<_> = all.map(|(a, b)| [a, b].map(Quantity::at)).collect();
            let mut covered = BTreeSet::new();
            cover(pairs.iter().rev().copied().collect(), |group| {
                covered.extend(group.iter().tuple_combinations().map(|(&a, &b)| [a, b]))
            });
            assert_eq!(covered, pairs);
        }
    }
}
