//! Chains of almost locked sets, almost hidden sets and almost fish (Berthier, online supplement 3.3.1 to
//! "The Hidden Logic of Sudoku").
//!
//! In an almost subset, so many base sets have their members in one cover more. A node is its members in one cover. At most
//! one node lacks a true member, so any two are strongly linked. A chain's length is the number of its base sets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use clausoku_base::{Deadline, Timed};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use crate::family::{Family, Limits, Step};
use crate::ids::{Candidate, SetGroup, SetId};
use crate::matrix::LARGEST_SUBSET;
use crate::position::Position;

/// The most cells in an almost locked set of a named pattern.
const MOST_CELLS: usize = 8;

/// Unless a length is asked for, a chain of any number of subsets has at most this.
const USUAL_LENGTH: usize = 12;

struct Almost {
    family: Family,
    base: Vec<SetId>,
    nodes: Range<usize>,
}

struct Node {
    almost: usize,
    members: Vec<Candidate>,
    /// What is linked to every member, ascending.
    seen: Vec<Candidate>,
}

/// For each subset in turn, the node that would be false and the one that is then true.
type Chain = Vec<[usize; 2]>;

pub(crate) struct AlmostSubsets<'a> {
    position: &'a Position<'a>,
    all: Vec<Almost>,
    nodes: Vec<Node>,
    /// For each node, those of other subsets that it makes false.
    weak: Vec<Vec<usize>>,
    /// For each candidate, the nodes that see it.
    seeing: Vec<Vec<usize>>,
}

impl<'a> AlmostSubsets<'a> {
    /// `largest` gives the most base sets for the naked, the hidden and the fish.
    pub fn new(
        position: &'a Position<'a>,
        largest: impl Fn(Family) -> usize,
        deadline: &Deadline,
    ) -> Timed<Self> {
        let structure = position.structure;
        let (mut all, mut nodes, mut known) = (Vec::new(), Vec::<Node>::new(), FxHashSet::default());
        for matrix in structure.matrices.iter().sorted_by_key(|matrix| matrix.family) {
            for size in 1..=largest(matrix.family) {
                deadline.check()?;
                for SetGroup { base, links } in matrix.groups(&position.domains, size, 1) {
                    if !known.insert(base.clone()) {
                        continue;
                    }
                    let first = nodes.len();
                    for cover in links {
                        let is_inside = |member: &Candidate| {
                            structure.memberships[member.index()].iter().any(|(set, _)| base.contains(set))
                        };
                        let members = position.members(cover).filter(is_inside).collect_vec();
                        nodes.push(Node { almost: all.len(), seen: position.seen_by(&members), members });
                    }
                    all.push(Almost { family: matrix.family, base, nodes: first..nodes.len() });
                }
            }
        }
        let (mut seeing, mut starting) =
            (vec![vec![]; structure.links.len()], vec![vec![]; structure.links.len()]);
        for (index, node) in nodes.iter().enumerate().filter(|(_, node)| !node.seen.is_empty()) {
            node.seen.iter().for_each(|seen| seeing[seen.index()].push(index));
            starting[node.members[0].index()].push(index);
        }
        let weak = nodes.iter().map(|node| {
            let is_seen = |&other: &usize| {
                nodes[other].almost != node.almost
                    && nodes[other].members[1..].iter().all(|member| node.seen.binary_search(member).is_ok())
            };
            deadline.check().map(|()| {
                node.seen.iter().flat_map(|seen| &starting[seen.index()]).copied().filter(is_seen).collect()
            })
        });
        Ok(Self { position, weak: weak.try_collect()?, all, nodes, seeing })
    }

    fn almost(&self, node: usize) -> &Almost {
        &self.all[self.nodes[node].almost]
    }

    fn siblings(&self, node: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        self.almost(node).nodes.clone().filter(move |&other| other != node)
    }

    pub fn length(&self, chain: &Chain) -> usize {
        chain.iter().map(|&[node, _]| self.almost(node).base.len()).sum()
    }

    /// A shortest chain on `target`, of so many subsets if `count` is given.
    pub fn shortest(&self, target: Candidate, count: Option<usize>, longest: usize) -> Option<Chain> {
        // A state is a node that is false, and how many subsets came before it if that matters.
        let layers = count.unwrap_or(1);
        let mut came_from = vec![None; self.nodes.len() * layers];
        let mut best = vec![usize::MAX; came_from.len()];
        let mut queue = BinaryHeap::new();
        let mut reach = |queue: &mut BinaryHeap<_>,
                         node: usize,
                         layer: usize,
                         before: usize,
                         from: Option<(usize, usize)>| {
            let (state, length) = (node * layers + layer, before + self.almost(node).base.len());
            if length <= longest && length < best[state] {
                best[state] = length;
                queue.push(Reverse((length, state, from)));
            }
        };
        self.seeing[target.index()].iter().for_each(|&node| reach(&mut queue, node, 0, 0, None));
        let mut is_spread = vec![false; came_from.len()];
        while let Some(Reverse((length, state, from))) = queue.pop() {
            let (node, layer) = (state / layers, state % layers);
            if came_from[state].is_some() {
                continue;
            }
            came_from[state] = Some(from);
            for exit in self.siblings(node) {
                if layer + 1 == layers && self.nodes[exit].seen.binary_search(&target).is_ok() {
                    let backwards =
                        std::iter::successors(Some((state, exit)), |&(state, _)| came_from[state].flatten());
                    return Some(
                        backwards
                            .map(|(state, exit)| [state / layers, exit])
                            .collect_vec()
                            .into_iter()
                            .rev()
                            .collect(),
                    );
                }
                let next = if count.is_some() { layer + 1 } else { 0 };
                if next < layers && !std::mem::replace(&mut is_spread[exit * layers + layer], true) {
                    self.weak[exit]
                        .iter()
                        .for_each(|&other| reach(&mut queue, other, next, length, Some((state, exit))));
                }
            }
        }
        None
    }

    fn seen_by_both(&self, a: usize, b: usize) -> impl Iterator<Item = Candidate> {
        self.nodes[a].seen.iter().copied().filter(move |seen| self.nodes[b].seen.binary_search(seen).is_ok())
    }

    /// The chains of two subsets. Of each pair that are linked twice there is one, which closes a loop.
    fn pairs(&self, longest: usize) -> impl Iterator<Item = (Chain, bool)> {
        let links =
            (0..self.nodes.len()).flat_map(|exit| self.weak[exit].iter().map(move |&entry| (exit, entry)));
        let is_short = move |&(a, b): &(usize, usize)| {
            a < b && self.almost(a).base.len() + self.almost(b).base.len() <= longest
        };
        links.filter(is_short).filter_map(|(exit, entry)| {
            let mut ends = iproduct!(self.siblings(exit), self.siblings(entry));
            let closing = ends.clone().find(|(start, end)| self.weak[*end].contains(start));
            let (start, end) = closing
                .or_else(|| ends.find(|&(start, end)| self.seen_by_both(start, end).next().is_some()))?;
            Some((vec![[start, exit], [entry, end]], closing.is_some()))
        })
    }

    /// `None` if it eliminates nothing.
    fn step(&self, family: Family, chain: &Chain, is_loop: bool) -> Option<Step> {
        let (structure, [start, exit], [entry, end]) =
            (self.position.structure, chain[0], chain[chain.len() - 1]);
        let mut eliminations = self.seen_by_both(start, end).collect_vec();
        if is_loop {
            let locked =
                chain.iter().flat_map(|&[one, other]| self.siblings(one).filter(move |&node| node != other));
            eliminations.extend(
                locked.flat_map(|node| &self.nodes[node].seen).copied().chain(self.seen_by_both(exit, entry)),
            );
        } else if chain.len() > 1 {
            let ends = iproduct!(self.siblings(exit), self.siblings(entry));
            eliminations.extend(ends.flat_map(|(start, end)| self.seen_by_both(start, end)));
        }
        eliminations.first()?;
        let are_naked = chain.iter().all(|&[node, _]| self.almost(node).family == Family::Naked);
        let name = match chain.len() {
            _ if !are_naked => "LS-chain",
            2 if is_loop => "doubly linked ALS-XZ",
            2 => "ALS-XZ",
            3 => "ALS-XY-wing",
            _ => "ALS-chain",
        };
        let link = |&[from, to]: &[usize; 2]| {
            let [from_name, to_name] = [from, to].map(|node| structure.node_name(&self.nodes[node].members));
            format!("{from_name} = {to_name} [{}]", structure.set_names(&self.almost(from).base))
        };
        let notation = chain.iter().map(link).chain(is_loop.then(|| "loop".into())).join(" - ");
        let base = chain.iter().flat_map(|&[node, _]| self.almost(node).base.clone()).collect();
        let step = Step::new(family, format!("{name}[{}]", self.length(chain)), notation, base, eliminations);
        Some(step.because(self.in_words(chain, is_loop)))
    }

    fn in_words(&self, chain: &Chain, is_loop: bool) -> String {
        let structure = self.position.structure;
        let holds = |node: usize| structure.one_of(&self.nodes[node].members);
        let subsets = chain.iter().map(|&[node, _]| structure.sets_in_words(&self.almost(node).base));
        let lead = format!(
            "{} each have just one option to spare",
            subsets.map(|words| format!("({words})")).join(" and ")
        );
        match (is_loop, &chain[..]) {
            (true, &[[start, exit], _]) => format!(
                "{lead}, and they compete twice: for {}, and for {}. Each gives way once, and must then use all its other options",
                holds(start),
                holds(exit)
            ),
            _ => {
                let middle = chain[..chain.len() - 1]
                    .iter()
                    .map(|&[_, node]| format!("{}, which the next must do without", holds(node)));
                let last = format!(
                    "the last uses every other option, {} among them",
                    holds(chain[chain.len() - 1][1])
                );
                format!(
                    "{lead}. Either the first uses every other option, {} among them, or it has {}",
                    holds(chain[0][0]),
                    middle.chain([last]).join(", then ")
                )
            }
        }
    }
}

impl Position<'_> {
    pub(crate) fn almost_chains(
        &self,
        family: Family,
        limits: Limits,
        deadline: &Deadline,
    ) -> Timed<Vec<Step>> {
        let is_named = family != Family::AlsChain;
        let mut longest =
            limits.longest.unwrap_or(if is_named || limits.wants_all { usize::MAX } else { USUAL_LENGTH });
        let largest = |kind| match kind {
            Family::Naked => MOST_CELLS.min(longest),
            _ if is_named => 0,
            _ => LARGEST_SUBSET.min(longest),
        };
        let (subsets, mut steps) = (AlmostSubsets::new(self, largest, deadline)?, Vec::new());
        if family == Family::AlsXz {
            let pairs = subsets.pairs(longest).sorted_by_key(|(chain, _)| subsets.length(chain));
            steps.extend(
                pairs
                    .filter_map(|(chain, is_loop)| subsets.step(family, &chain, is_loop))
                    .take(limits.most_steps()),
            );
        }
        for target in self.open().filter(|_| family != Family::AlsXz) {
            deadline.check()?;
            if let Some(chain) = subsets.shortest(target, is_named.then_some(3), longest) {
                longest = if limits.wants_all { longest } else { subsets.length(&chain) - 1 };
                steps.extend(subsets.step(family, &chain, false));
            }
        }
        steps.sort_by_key(|step| step.base.len());
        Ok(steps.into_iter().unique_by(|step| step.eliminations.clone()).take(limits.most_steps()).collect())
    }
}
