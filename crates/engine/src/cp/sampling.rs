//! Unbiased guesses at the number of solutions, by stochastic enumeration (Rubinstein, "Stochastic
//! Enumeration Method for Counting NP-Hard Problems", 2013).
//!
//! The search tree is walked level by level, and only a fair sample of each level is kept. A solution that
//! is reached stands for as many as the odds against reaching it. With a width of one this is Knuth's estimator.

use std::sync::Arc;

use clausoku_base::{Deadline, Timed};
use fastrand::Rng;

use super::search::{Goal, Search, Step};
use super::store::{Mask, Slot, bits, is_single};

/// The most words in the nodes of one level, which bounds memory.
const MOST_WORDS: usize = 1 << 22;

/// What a failed decision adds to the weight of its word, where a house gives each of its own about 0.1.
const FAILURE_WEIGHT: f32 = 0.001;

/// One walk down the tree.
#[derive(Debug, Default)]
pub struct Sample {
    /// Its expectation is the number of solutions.
    pub count: f64,
    /// One of the solutions that were reached.
    pub solution: Option<Vec<usize>>,
}

/// Samples the tree whose decisions are on the compared variables alone.
pub struct Sampler<'a> {
    /// It stays at its root, and lends its propagation.
    search: Search<'a>,
    root: Vec<Mask>,
    /// How good a choice each word is.
    weights: Vec<f32>,
    rng: Rng,
}

impl<'a> Sampler<'a> {
    /// `search` must not have begun.
    pub fn new(mut search: Search<'a>, seed: u64, deadline: &Deadline) -> Timed<Self> {
        search.retreat(deadline)?;
        search.strengthen(true, deadline)?;
        Ok(Self {
            root: search.state.store.masks.clone(),
            weights: search.network.tightness.iter().map(|tightness| tightness + 0.01).collect(),
            rng: Rng::with_seed(seed),
            search,
        })
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.search.work()
    }

    /// The greatest width that [`sample`](Self::sample) should be given.
    pub fn widest(&self) -> usize {
        (MOST_WORDS / self.root.len().max(1)).max(1)
    }

    /// Keeps at most `width` nodes of each level.
    pub fn sample(&mut self, width: usize, deadline: &Deadline) -> Timed<Sample> {
        let (mut sample, mut odds, words) = (Sample::default(), 1.0, self.root.len());
        let (mut level, mut next) = (self.root.clone(), Vec::new());
        let mut nodes = usize::from(!self.search.is_exhausted());
        let mut children = Vec::new();
        while nodes > 0 {
            deadline.check()?;
            children.clear();
            for node in 0..nodes {
                let masks = &level[node * words..][..words];
                self.search.state.store.work += self.search.compared().len() as u64;
                if let Some(slot) = self.choose(masks) {
                    children.extend(bits(masks[slot as usize]).map(|place| (node, slot, place)));
                } else if let Some(solution) = self.completed(masks, deadline)? {
                    (sample.count, sample.solution) = (sample.count + odds, Some(solution));
                }
            }
            let kept = children.len().min(width);
            odds *= children.len() as f64 / kept.max(1) as f64;
            nodes = 0;
            for stratum in 0..kept {
                // One from each equal stretch, so that every child is expected equally often.
                let pick = (stratum * children.len() + self.rng.usize(..children.len())) / kept;
                let (node, slot, place) = children[pick];
                if self.decide(&level[node * words..][..words], slot, place, deadline)? {
                    next.extend_from_slice(&self.search.state.store.masks);
                    nodes += 1;
                } else {
                    self.weights[slot as usize] += FAILURE_WEIGHT;
                }
            }
            std::mem::swap(&mut level, &mut next);
            next.clear();
        }
        Ok(sample)
    }

    /// The open word with the fewest places for its weight.
    fn choose(&self, masks: &[Mask]) -> Option<Slot> {
        let open = self.search.compared().iter().copied().filter(|&slot| !is_single(masks[slot as usize]));
        let cost = |slot: usize| (masks[slot].count_ones() - 1) as f32 / self.weights[slot];
        // The bits of floats that are not negative order as the floats do.
        open.min_by_key(|&slot| cost(slot as usize).to_bits())
    }

    /// Whether propagation allows the decision. The store then holds the child.
    fn decide(&mut self, node: &[Mask], slot: Slot, place: usize, deadline: &Deadline) -> Timed<bool> {
        let Search { state, network, .. } = &mut self.search;
        state.jump(network, node);
        Ok(state.store.keep(slot, 1 << place) && state.settle(network, deadline)?)
    }

    /// A solution under a node whose compared variables are all fixed, if there is one.
    fn completed(&mut self, node: &[Mask], deadline: &Deadline) -> Timed<Option<Vec<usize>>> {
        if node.iter().all(|&mask| is_single(mask)) {
            return Ok(Some(self.search.places_in(node)));
        }
        let goal = Goal { facts: &[], compared: &[], leading: &[], seed: 0 };
        let mut rest = Search::new(self.search.model, Arc::clone(&self.search.network), &goal);
        let is_solved = (0..).zip(node).all(|(slot, &mask)| rest.state.store.keep(slot, mask))
            && rest.advance(u64::MAX, deadline)? == Step::Solution;
        self.search.state.store.work += rest.work();
        Ok(is_solved.then(|| rest.places()))
    }
}
