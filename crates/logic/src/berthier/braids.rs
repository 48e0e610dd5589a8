//! Finds a braid of at most a given length: a set of singles and groups that, with the target, empties a set.
//!
//! The order of a braid's objects does not matter, so each set of them is tried once. A branch is
//! cut if even taking every forced object at once would need more rounds than it has steps left
//! (the bound h_max of Bonet and Geffner, "Planning as Heuristic Search", 2001).

use clausoku_base::{Deadline, Expired};

use super::effects::{Effects, Forced, Object, Scratch};
use super::{Link, Pacer, Pattern, Right};
use crate::structure::{Candidate, Mask, SetId};

pub(crate) struct Braids<'a> {
    effects: &'a Effects<'a>,
    pub(super) pacer: Pacer<'a>,
    /// What is left after the target, and after each chosen object.
    levels: Vec<Vec<Mask>>,
    /// Every object that has been forced on the way here, once each.
    listed: Vec<Forced>,
    is_listed: Vec<bool>,
    chosen: Vec<Forced>,
    forced: Vec<Forced>,
    scratch: Scratch,
}

impl<'a> Braids<'a> {
    pub fn new(effects: &'a Effects<'a>, deadline: &'a Deadline) -> Self {
        let (levels, listed, chosen, forced, scratch) = Default::default();
        Self {
            effects,
            pacer: Pacer::new(deadline),
            levels,
            listed,
            is_listed: vec![false; effects.objects()],
            chosen,
            forced,
            scratch,
        }
    }

    pub fn find(
        &mut self,
        left: &[Mask],
        target: Candidate,
        length: usize,
    ) -> Result<Option<Pattern>, Expired> {
        self.levels.resize(self.levels.len().max(length + 1), vec![0; left.len()]);
        self.levels[0].copy_from_slice(left);
        self.chosen.clear();
        let emptied = self.take(target.0, 0, length - 1)?;
        let links =
            self.chosen.iter().map(|&(set, object)| Link { set, left: None, right: Right::Object(object) });
        Ok(emptied.map(|set| Pattern {
            target,
            links: links.chain([Link { set, left: None, right: Right::Nothing }]).collect(),
        }))
    }

    /// Applies `object`, and then so many `steps` more from among those listed from `next` on.
    fn take(&mut self, object: Object, next: usize, steps: usize) -> Result<Option<SetId>, Expired> {
        let depth = self.chosen.len();
        let (before, after) = self.levels.split_at_mut(depth + 1);
        after[0].copy_from_slice(&before[depth]);
        self.forced.clear();
        if let Err(emptied) = self.effects.apply(object, &mut after[0], &mut self.forced) {
            return Ok(Some(emptied));
        }
        let mark = self.listed.len();
        for &own in &self.forced {
            if !std::mem::replace(&mut self.is_listed[own.1 as usize], true) {
                self.listed.push(own);
            }
        }
        let emptied = self.choose(next, steps);
        self.listed.drain(mark..).for_each(|own| self.is_listed[own.1 as usize] = false);
        emptied
    }

    fn choose(&mut self, from: usize, steps: usize) -> Result<Option<SetId>, Expired> {
        self.pacer.step()?;
        let depth = self.chosen.len() + 1;
        for place in (from..self.listed.len()).filter(|_| steps > 0) {
            let own = self.listed[place];
            let emptied = if steps == 1 {
                let left = &self.levels[depth];
                self.effects
                    .of(own.1)
                    .iter()
                    .find(|(set, mask)| left[set.index()] & !mask == 0)
                    .map(|own| own.0)
            } else if steps > 2 && !self.is_within_reach(place, steps) {
                break;
            } else {
                self.chosen.push(own);
                let emptied = self.take(own.1, place + 1, steps - 1)?;
                if emptied.is_some() {
                    return Ok(emptied);
                }
                self.chosen.pop();
                None
            };
            if emptied.is_some() {
                self.chosen.push(own);
                return Ok(emptied);
            }
        }
        Ok(None)
    }

    fn is_within_reach(&mut self, from: usize, rounds: usize) -> bool {
        let (left, forced) = self.scratch.copy_of(&self.levels[self.chosen.len() + 1]);
        forced.extend_from_slice(&self.listed[from..]);
        self.effects
            .refute(left, forced, rounds, |round, object| round > 1 && self.is_listed[object as usize])
            .is_some()
    }
}
