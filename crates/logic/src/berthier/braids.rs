//! Finds a braid of at most a given length: a set of singles and groups that, with the target, empties a set.
//!
//! The order of a braid's objects does not matter, so each set of them is tried once. A branch is
//! cut if even taking every forced object at once would need more rounds than it has steps left
//! (the bound h_max of Bonet and Geffner, "Planning as Heuristic Search", 2001).

use clausoku_base::{Deadline, Timed};

use super::effects::{Effects, Forced, Object, Scratch, object_of};
use super::pattern::{Finder, Link, Pattern, Right, count_node};
use crate::ids::{Candidate, Mask, SetId};

pub(crate) struct Braids<'a> {
    effects: &'a Effects<'a>,
    deadline: &'a Deadline,
    nodes: u64,
    /// What is left after the target, and after each chosen object.
    levels: Vec<Vec<Mask>>,
    /// Every object that has been forced on the way here, once each.
    listed: Vec<Forced>,
    is_listed: Vec<bool>,
    chosen: Vec<Forced>,
    forced: Vec<Forced>,
    scratch: Scratch,
}

impl Finder for Braids<'_> {
    fn find(&mut self, domains: &[Mask], target: Candidate, length: usize) -> Timed<Option<Pattern>> {
        self.levels.resize(self.levels.len().max(length + 1), vec![0; domains.len()]);
        self.levels[0].copy_from_slice(domains);
        self.chosen.clear();
        let Some(emptied) = self.take(object_of(target), 0, length - 1)? else { return Ok(None) };
        let rights = self.chosen.iter().map(|&(set, object)| (set, Right::Object(object)));
        let rights = rights.chain([(emptied, Right::Nothing)]);
        Ok(Some(rights.map(|(set, right)| Link { set, left: None, right }).collect()))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl<'a> Braids<'a> {
    pub fn new(effects: &'a Effects<'a>, deadline: &'a Deadline) -> Self {
        let (nodes, levels, listed, chosen, forced, scratch) = Default::default();
        let is_listed = vec![false; effects.objects()];
        Self { effects, deadline, nodes, levels, listed, is_listed, chosen, forced, scratch }
    }

    /// Applies `object`, and then so many `steps` more from among those listed from `next` on.
    fn take(&mut self, object: Object, next: usize, steps: usize) -> Timed<Option<SetId>> {
        let depth = self.chosen.len();
        let (before, after) = self.levels.split_at_mut(depth + 1);
        after[0].copy_from_slice(&before[depth]);
        self.forced.clear();
        if let Err(emptied) = self.effects.apply(object, &mut after[0], &mut self.forced) {
            return Ok(Some(emptied));
        }
        let mark = self.listed.len();
        for &(set, object) in &self.forced {
            if !std::mem::replace(&mut self.is_listed[object as usize], true) {
                self.listed.push((set, object));
            }
        }
        let emptied = self.choose(next, steps);
        self.listed.drain(mark..).for_each(|(_, object)| self.is_listed[object as usize] = false);
        emptied
    }

    fn choose(&mut self, from: usize, steps: usize) -> Timed<Option<SetId>> {
        count_node(&mut self.nodes, self.deadline)?;
        let depth = self.chosen.len() + 1;
        for index in (from..self.listed.len()).filter(|_| steps > 0) {
            if steps > 2 && !self.is_within_reach(index, steps) {
                break;
            }
            let forced @ (_, object) = self.listed[index];
            self.chosen.push(forced);
            let emptied = match steps {
                1 => self.effects.emptied_by(object, &self.levels[depth]),
                _ => self.take(object, index + 1, steps - 1)?,
            };
            if emptied.is_some() {
                return Ok(emptied);
            }
            self.chosen.pop();
        }
        Ok(None)
    }

    fn is_within_reach(&mut self, from: usize, rounds: usize) -> bool {
        let (domains, forced) = self.scratch.copy_of(&self.levels[self.chosen.len() + 1]);
        forced.extend_from_slice(&self.listed[from..]);
        let is_barred = |round, object| round > 1 && self.is_listed[object as usize];
        self.effects.refute(domains, forced, rounds, is_barred).is_some()
    }
}
