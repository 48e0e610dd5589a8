//! Gathers pairs that must differ, greedily, into groups that are all different.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::circuit::Quantity;

/// Visits groups in which every two members are a pair, until each pair is in one.
/// The members of each pair and of each group ascend.
pub(super) fn cover(mut pairs: Vec<[Quantity; 2]>, mut visit: impl FnMut(&[Quantity])) {
    pairs.sort_unstable();
    let mut is_covered: FxHashMap<_, _> = pairs.iter().map(|&pair| (pair, false)).collect();
    let arcs = pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).sorted_unstable().collect_vec();
    let mut group = Vec::new();
    for pair @ [a, _] in pairs {
        if is_covered[&pair] {
            continue;
        }
        group.splice(.., pair);
        let from_a =
            arcs[arcs.partition_point(|(from, _)| *from < a)..].iter().take_while(|(from, _)| *from == a);
        for &(_, other) in from_a {
            if group[1..]
                .iter()
                .all(|&member| is_covered.contains_key(&[member.min(other), member.max(other)]))
            {
                group.push(other);
            }
        }
        group.sort_unstable();
        is_covered.extend(group.iter().tuple_combinations().map(|(&a, &b)| ([a, b], true)));
        visit(&group);
    }
}
