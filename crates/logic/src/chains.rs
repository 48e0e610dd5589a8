//! Alternating inference chains: strong links joined by weak ones. One of the two ends is true, so
//! whatever sees both is false. If the ends see each other, that holds at every weak link.
//!
//! Each named pattern is the same breadth-first search, over fewer links.

use std::collections::VecDeque;

use clausoku_base::{Deadline, Timed};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::family::{Family, Limits, Step};
use crate::layout::HouseKind::{Column, Region, Row};
use crate::links::{Arc, Graph, LinkKind};
use crate::position::Position;
use crate::structure::Structure;

struct Finder<'a> {
    structure: &'a Structure,
    graph: Graph,
    family: Family,
}

impl Position<'_> {
    pub(crate) fn chains(&self, family: Family, limits: Limits, deadline: &Deadline) -> Timed<Vec<Step>> {
        use LinkKind::{Bilocal, Bivalue};
        let (shortest, longest, takes): (usize, usize, fn(LinkKind) -> bool) = match family {
            Family::Turbot => (2, 2, |kind| kind == Bilocal),
            Family::EmptyRectangle => (2, 2, |kind| kind == Bilocal || kind == LinkKind::EmptyRectangle),
            Family::XyWing => (3, 3, |kind| kind == Bivalue),
            Family::WWing => (3, 3, |kind| kind <= Bilocal),
            Family::RemotePair => (4, usize::MAX, |kind| kind == Bivalue),
            Family::XChain => (2, usize::MAX, |kind| kind == Bilocal),
            Family::XyChain => (2, usize::MAX, |kind| kind == Bivalue),
            Family::Aic => (2, usize::MAX, |kind| kind <= Bilocal),
            _ => (2, usize::MAX, |_| true),
        };
        let links = self.strong_links().into_iter().filter(|link| takes(link.kind)).collect();
        let finder = Finder { structure: self.structure, graph: Graph::new(self, links), family };
        let (mut longest, mut steps) = (longest.min(limits.longest.unwrap_or(usize::MAX)), Vec::new());
        for first in 0..finder.graph.arcs.len() {
            deadline.check()?;
            let mut queue = VecDeque::from([vec![first]]);
            let mut reached = FxHashSet::default();
            while let Some(chain) = queue.pop_front().filter(|chain| chain.len() <= longest) {
                if let Some(step) = (chain.len() >= shortest).then(|| finder.step(&chain)).flatten() {
                    steps.push(step);
                    longest = if limits.wants_all { longest } else { chain.len() - 1 };
                }
                let end = finder.graph.arcs[chain[chain.len() - 1]].to;
                for &next in finder.graph.weak[end].iter().flat_map(|&node| &finder.graph.leaving[node]) {
                    // A chain that is too short to count must not hide a longer one to the same link.
                    if chain.len() < longest
                        && finder.may_follow(&chain, next)
                        && reached.insert((next, shortest.min(chain.len() + 1)))
                    {
                        queue.push_back([&chain[..], &[next]].concat());
                    }
                }
            }
        }
        steps.sort_by_key(|step| step.base.len());
        let key = |step: &Step| (step.base.iter().copied().sorted().collect_vec(), step.eliminations.clone());
        Ok(steps.into_iter().unique_by(key).take(limits.most_steps()).collect())
    }
}

impl Finder<'_> {
    fn digits(&self, arc: &Arc) -> [usize; 2] {
        [arc.from, arc.to].map(|node| self.structure.digit_of(self.graph.nodes[node][0]))
    }

    fn may_follow(&self, chain: &[usize], next: usize) -> bool {
        let arcs = &self.graph.arcs;
        let (first, last, next) = (&arcs[chain[0]], &arcs[chain[chain.len() - 1]], &arcs[next]);
        let ([a, b], [from, to]) = (self.digits(first), self.digits(next));
        let keeps_digit = from == self.digits(last)[1];
        let is_same_pair = [(a, b), (b, a)].contains(&(from, to));
        next.set != last.set
            && match self.family {
                Family::Aic | Family::GroupedAic => true,
                Family::RemotePair => {
                    keeps_digit && is_same_pair && chain.iter().all(|&arc| arcs[arc].set != next.set)
                }
                Family::WWing if chain.len() == 1 => {
                    keeps_digit && (first.kind, next.kind) == (LinkKind::Bivalue, LinkKind::Bilocal)
                }
                Family::WWing => keeps_digit && is_same_pair && next.set != first.set,
                _ => keeps_digit,
            }
    }

    fn step(&self, chain: &[usize]) -> Option<Step> {
        let (graph, structure) = (&self.graph, self.structure);
        let arcs = chain.iter().map(|&arc| &graph.arcs[arc]).collect_vec();
        let (start, end) = (arcs[0].from, arcs[arcs.len() - 1].to);
        let mut eliminations = graph.seen_by_both(start, end).collect_vec();
        if eliminations.is_empty() {
            return None;
        }
        let is_loop = graph.weak[end].contains(&start);
        let name = self.name(&arcs, is_loop)?;
        for (before, after) in arcs.iter().tuple_windows().filter(|_| is_loop) {
            eliminations.extend(graph.seen_by_both(before.to, after.from));
        }
        let strong =
            arcs.iter().map(|arc| structure.strong_link_name(&graph.nodes[arc.from], &graph.nodes[arc.to]));
        let notation = strong.chain(is_loop.then(|| "loop".into())).join(" - ");
        let base = arcs.iter().map(|arc| arc.set).collect();
        let mut made_true = arcs.iter().map(|arc| structure.confined(arc.set, &graph.nodes[arc.to]));
        let first = structure.confined(arcs[0].set, &graph.nodes[start]);
        let closing = if is_loop { ". That closes a loop, in which every link has one true end" } else { "" };
        let why = format!("either {first}, or {}{closing}", made_true.join(", and then "));
        let mut step = Step::new(self.family, name, notation, base, eliminations).because(why);
        if let (true, &[only]) = (start == end, &graph.nodes[start][..]) {
            step.placements.push(only);
        }
        Some(step)
    }

    /// `None` if the chain is not of this family after all.
    fn name(&self, arcs: &[&Arc], is_loop: bool) -> Option<String> {
        let (first, last) = (arcs[0], arcs[arcs.len() - 1]);
        let houses = [first, last].map(|arc| self.structure.house_kind(arc.set));
        let ends_alike = self.digits(first)[0] == self.digits(last)[1];
        let name = match (self.family, houses) {
            (Family::Turbot, [Some(Row(_)), Some(Row(_))] | [Some(Column(_)), Some(Column(_))]) => {
                "skyscraper"
            }
            (Family::Turbot, [Some(Row(_) | Column(_)), Some(Row(_) | Column(_))]) => "2-string kite",
            (Family::Turbot, _) => "turbot fish",
            (Family::EmptyRectangle, [Some(Region(_)), _]) if last.kind == LinkKind::Bilocal => {
                "empty rectangle"
            }
            (Family::XyWing, _) if ends_alike => "XY-wing",
            (Family::WWing, _) if ends_alike => "W-wing",
            (Family::RemotePair, _) if ends_alike => "remote pair",
            (Family::XChain, _) if is_loop => "X-cycle",
            (Family::XChain, _) => "X-chain",
            (Family::XyChain, _) if is_loop => "XY-cycle",
            (Family::XyChain, _) => "XY-chain",
            (Family::Aic | Family::GroupedAic, _) => match (is_loop, first.from == last.to) {
                (true, _) => "continuous loop",
                (_, true) => "discontinuous loop",
                _ => "AIC",
            },
            _ => return None,
        };
        let is_grouped =
            self.family == Family::GroupedAic && arcs.iter().any(|arc| arc.kind > LinkKind::Bilocal);
        Some(format!("{}{name}", if is_grouped { "grouped " } else { "" }))
    }
}
