//! Strong links: an exact set whose members fall into two nodes, of which one must be true.
//!
//! A node is a candidate, or some of a group. Two nodes are weakly linked if each member of one is
//! linked to each of the other (StrmCkr, "Strong Links & Weaklinks", the Enjoy Sudoku forum, 2018).

use clausoku_base::named_enum;
use itertools::Itertools;

use crate::ids::{Candidate, Mask, SetId};
use crate::layout::HouseKind;
use crate::position::Position;

named_enum! {
    /// What the two ends of a strong link are.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum LinkKind {
        /// The two digits of a cell.
        Bivalue = "bivalue",
        /// The two cells of a digit in a house.
        Bilocal = "bilocal",
        /// A cell, and several that share another house.
        SingleToGroup = "single to group",
        /// The reverse of that.
        GroupToSingle = "group to single",
        /// Two such groups.
        GroupToGroup = "group to group",
        /// The part of a box that lies in one row, and the part that lies in one column.
        EmptyRectangle = "empty rectangle",
    }
}

/// If no member of one end is true, then a member of the other is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrongLink {
    /// What its ends are.
    pub kind: LinkKind,
    /// The set that they make up.
    pub set: SetId,
    /// The end with the first candidate comes first.
    pub ends: [Vec<Candidate>; 2],
}

impl Position<'_> {
    /// Every strong link, by its kind.
    pub fn strong_links(&self) -> Vec<StrongLink> {
        let (structure, mut links) = (self.structure, Vec::new());
        for (set, mask) in self.open_sets().filter(|(_, mask)| mask.count_ones() > 1) {
            let groups = structure.groups_in[set.index()].iter().map(|&(group, _)| group);
            let is_node =
                |part: Mask| part.is_power_of_two() || (part != 0 && structure.is_in_group(set, part));
            let first = mask & mask.wrapping_neg();
            let parts = groups.map(|group| group & mask).chain((mask.count_ones() == 2).then_some(first));
            let parts = parts.map(|part| if part & first == 0 { mask & !part } else { part });
            for part in parts.filter(|&part| is_node(part) && is_node(mask & !part)).sorted_unstable().dedup()
            {
                let ends = [part, mask & !part].map(|end| structure.members_in(set, end).collect_vec());
                links.push(StrongLink { kind: self.kind_of(set, &ends), set, ends });
            }
        }
        links.sort_by_key(|link| link.kind);
        links
    }

    fn kind_of(&self, set: SetId, ends: &[Vec<Candidate>; 2]) -> LinkKind {
        let place = |&member: &Candidate| self.structure.row_and_column(member);
        let in_row = |end: &[Candidate]| end.iter().map(place).map(|(row, _)| row).all_equal();
        let in_column = |end: &[Candidate]| end.iter().map(place).map(|(_, column)| column).all_equal();
        let is_bent = !in_row(&ends.concat()) && !in_column(&ends.concat());
        let is_cross = (in_row(&ends[0]) && in_column(&ends[1])) || (in_column(&ends[0]) && in_row(&ends[1]));
        match (self.structure.house_kind(set), ends[0].len(), ends[1].len()) {
            (None, ..) => LinkKind::Bivalue,
            (_, 1, 1) => LinkKind::Bilocal,
            (Some(HouseKind::Region(_)), ..) if is_bent && is_cross => LinkKind::EmptyRectangle,
            (_, 1, _) => LinkKind::SingleToGroup,
            (_, _, 1) => LinkKind::GroupToSingle,
            _ => LinkKind::GroupToGroup,
        }
    }

    /// Each two ends of strong links that cannot both be true, unless they make up a strong link themselves.
    pub fn weak_links(&self) -> Vec<[Vec<Candidate>; 2]> {
        let graph = Graph::new(self, self.strong_links());
        let mut pairs = Vec::new();
        for (from, weak) in graph.weak.iter().enumerate() {
            let is_strong = |to| graph.leaving[from].iter().any(|&arc| graph.arcs[arc].to == to);
            let others = weak.iter().filter(|&&to| to > from && !is_strong(to));
            pairs.extend(others.map(|&to| [from, to].map(|node| graph.nodes[node].clone())));
        }
        pairs
    }
}

/// A strong link in one direction.
pub(crate) struct Arc {
    pub kind: LinkKind,
    pub set: SetId,
    pub from: usize,
    pub to: usize,
}

/// The ends of some strong links, and the links of both kinds between them.
pub(crate) struct Graph {
    /// Ascending.
    pub nodes: Vec<Vec<Candidate>>,
    pub arcs: Vec<Arc>,
    /// For each node: the arcs from it, the nodes that it is weakly linked to, and the candidates that it sees.
    pub leaving: Vec<Vec<usize>>,
    pub weak: Vec<Vec<usize>>,
    pub seen: Vec<Vec<Candidate>>,
}

impl Graph {
    pub fn new(position: &Position, links: Vec<StrongLink>) -> Self {
        let nodes = links.iter().flat_map(|link| &link.ends).sorted().dedup().cloned().collect_vec();
        let (mut arcs, mut leaving) = (Vec::new(), vec![vec![]; nodes.len()]);
        for StrongLink { kind, set, ends } in links {
            let [a, b] = ends.map(|end| nodes.partition_point(|node| *node < end));
            for (from, to) in [(a, b), (b, a)] {
                leaving[from].push(arcs.len());
                arcs.push(Arc { kind, set, from, to });
            }
        }
        let seen = nodes.iter().map(|node| position.seen_by(node)).collect_vec();
        let starting_with = |first: &Candidate| {
            nodes.partition_point(|node| node[0] < *first)..nodes.partition_point(|node| node[0] <= *first)
        };
        let weak = |seen: &Vec<Candidate>| {
            let is_seen = |&node: &usize| nodes[node].iter().all(|member| seen.binary_search(member).is_ok());
            seen.iter().flat_map(starting_with).filter(is_seen).collect()
        };
        Self { weak: seen.iter().map(weak).collect(), nodes, arcs, leaving, seen }
    }

    /// The candidates that two nodes both see.
    pub fn seen_by_both(&self, a: usize, b: usize) -> impl Iterator<Item = Candidate> {
        self.seen[a].iter().copied().filter(move |other| self.seen[b].binary_search(other).is_ok())
    }
}
