//! The units that a trial applies, and the links that come free with each digit that it places.
//!
//! A unit is a cell, a digit in a full house, or a condition, numbered in that order. Each only removes values, and no
//! fewer when fewer are left. So what some units lead to does not depend on the order in which they are applied.

use std::rc::Rc;

use clausoku_base::Timed;
use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::explain::clues::{Condition, Conditions};
use crate::explain::effort::Effort;
use crate::explain::scene::Scene;
use crate::explain::vocabulary::{Mask, Removal, places};

/// Marks a digit whose links have been cleared.
pub const PLACED: Mask = 1 << (Mask::BITS - 1);

/// Locked candidates are looked for among so many homes.
const MOST_LOCKED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// A relation between two digits is only links, and a house gives only singles.
    Rating,
    Explaining,
}

pub enum Unit<'a> {
    Cell(usize),
    /// The cells of a house, its switch, and a digit.
    Digit(&'a [usize], usize, usize),
    Condition(&'a Condition),
}

struct Link {
    cell: usize,
    digits: Mask,
    switch: Option<usize>,
}

pub struct Network<'a> {
    pub scene: &'a Scene<'a>,
    cells: usize,
    digits: usize,
    /// By cell and digit.
    links: Vec<Vec<Link>>,
    houses: Vec<(Vec<usize>, usize)>,
    /// For each cell, the unit of the first digit in each of its houses.
    houses_of: Vec<Vec<usize>>,
    conditions: Vec<Rc<Condition>>,
    /// For each variable, the units of its conditions.
    watchers: Vec<Vec<usize>>,
    /// What the conjuncts on one digit remove.
    pub marks: Vec<Removal>,
    usage: Use,
}

#[derive(Clone)]
pub struct Trial {
    pub masks: Vec<Mask>,
    /// The units that may have something to remove.
    pub pending: FixedBitSet,
}

impl Trial {
    /// Whether the variable may still take the place, and has no digit placed.
    pub fn is_open(&self, (index, place): (usize, usize)) -> bool {
        self.masks[index] >> place & 1 == 1 && self.masks[index] & PLACED == 0
    }
}

/// What applying a unit does.
#[derive(Clone, PartialEq, Eq)]
pub enum Effect {
    None,
    Fails,
    /// A digit goes in a cell.
    Places(usize, usize),
    Removes(Vec<Removal>),
}

/// The switches whose links count, or `None` for all; and those whose links have removed something.
#[derive(Default)]
pub struct Sources {
    pub allowed: Option<Vec<usize>>,
    pub used: Option<Vec<usize>>,
}

impl Sources {
    fn permit(&self, link: &Link) -> bool {
        self.allowed.as_ref().zip(link.switch).is_none_or(|(allowed, switch)| allowed.contains(&switch))
    }

    fn note(&mut self, link: &Link) {
        self.used.iter_mut().for_each(|used| used.extend(link.switch));
    }
}

impl<'a> Network<'a> {
    pub fn new(scene: &'a Scene<'a>, all: &Conditions, usage: Use) -> Timed<Self> {
        let (vocabulary, effort) = (scene.vocabulary, scene.effort);
        let (cells, digits) = (vocabulary.cells, vocabulary.variables[0].values.len());
        let (mut links, mut marks) = ((0..cells * digits).map(|_| vec![]).collect_vec(), Vec::new());
        for (group, switch) in &all.groups {
            for ((&a, &b), digit) in
                group.iter().cartesian_product(group).filter(|(a, b)| a != b).cartesian_product(0..digits)
            {
                links[a * digits + digit].push(Link { cell: b, digits: 1 << digit, switch: Some(*switch) });
            }
        }
        let everything = vocabulary.variables[0].everything();
        for pair in &all.pairs {
            let left = |domains: &[Mask], local: usize| {
                pair.narrow(&domains.into(), effort).map(|left| left.map_or(0, |left| left[local]))
            };
            let &[a, b] = &pair.scope[..] else {
                marks.push((pair.scope[0], everything & !left(&[everything], 0)?));
                continue;
            };
            for digit in 0..digits {
                let forbidden = [
                    (a, b, left(&[1 << digit, everything], 1)?),
                    (b, a, left(&[everything, 1 << digit], 0)?),
                ];
                for (from, cell, allowed) in
                    forbidden.into_iter().filter(|&(.., allowed)| allowed != everything)
                {
                    links[from * digits + digit].push(Link {
                        cell,
                        digits: everything & !allowed,
                        switch: pair.switch,
                    });
                }
            }
        }
        let houses = all
            .groups
            .iter()
            .filter(|(group, _)| group.len() == digits)
            .unique_by(|(group, _)| group)
            .cloned()
            .collect_vec();
        let own = |cell| {
            houses
                .iter()
                .positions(move |(group, _)| group.contains(&cell))
                .map(|house| cells + house * digits)
                .collect()
        };
        let wanted = all.strongest.iter().filter(|(_, is_more)| *is_more || usage == Use::Explaining);
        let conditions = wanted.map(|(condition, _)| condition.clone()).collect_vec();
        let mut watchers = vec![vec![]; vocabulary.variables.len()];
        for (unit, condition) in (cells + houses.len() * digits..).zip(&conditions) {
            condition.scope.iter().for_each(|&index| watchers[index].push(unit));
        }
        Ok(Self {
            scene,
            cells,
            digits,
            links,
            houses_of: (0..cells).map(own).collect(),
            houses,
            conditions,
            watchers,
            marks,
            usage,
        })
    }

    pub fn effort(&self) -> &'a Effort<'a> {
        self.scene.effort
    }

    /// How many of the units are cells, and digits in houses.
    pub fn sets(&self) -> usize {
        self.cells + self.houses.len() * self.digits
    }

    pub fn units(&self) -> usize {
        self.sets() + self.conditions.len()
    }

    /// The units that are not heavy conditions.
    pub fn light(&self) -> usize {
        self.sets() + self.conditions.iter().take_while(|condition| !condition.is_heavy()).count()
    }

    pub fn has_large(&self) -> bool {
        self.conditions.iter().any(|condition| condition.is_large())
    }

    /// So many of the first units.
    pub fn first(&self, count: usize) -> FixedBitSet {
        let mut units = FixedBitSet::with_capacity(self.units());
        units.insert_range(..count);
        units
    }

    pub fn unit(&self, unit: usize) -> Unit<'_> {
        match (unit.checked_sub(self.sets()), unit.checked_sub(self.cells)) {
            (Some(condition), _) => Unit::Condition(&self.conditions[condition]),
            (_, Some(set)) => {
                let (cells, switch) = &self.houses[set / self.digits];
                Unit::Digit(cells, *switch, set % self.digits)
            }
            _ => Unit::Cell(unit),
        }
    }

    /// With nothing pending.
    pub fn trial(&self, masks: Vec<Mask>) -> Trial {
        Trial { masks, pending: self.first(0) }
    }

    pub fn prepare(&self, root: &Trial) {
        self.conditions.iter().for_each(|condition| condition.prepare(condition.domains(&root.masks)));
    }

    pub fn is_solved(&self, trial: &Trial) -> bool {
        trial.masks[..self.cells].iter().all(|mask| mask & PLACED != 0)
    }

    /// The values of the variables that have several.
    pub fn open(&self, trial: &Trial) -> Vec<(usize, usize)> {
        let masks =
            trial.masks.iter().enumerate().filter(|(_, mask)| *mask & PLACED == 0 && !mask.is_power_of_two());
        masks.flat_map(|(index, &mask)| places(mask).map(move |place| (index, place))).collect()
    }

    pub fn remove(&self, trial: &mut Trial, (index, gone): Removal) {
        let gone = trial.masks[index] & gone & !PLACED;
        if gone == 0 {
            return;
        }
        trial.masks[index] &= !gone;
        self.watchers[index].iter().for_each(|&unit| trial.pending.insert(unit));
        if index < self.cells {
            trial.pending.insert(index);
            places(gone).for_each(|digit| {
                self.houses_of[index].iter().for_each(|first| trial.pending.insert(first + digit))
            });
        }
    }

    pub fn assume(&self, trial: &mut Trial, (index, place): (usize, usize), sources: &mut Sources) {
        self.effort().spend(50);
        self.remove(trial, (index, !(1 << place)));
        if index < self.cells {
            trial.masks[index] |= PLACED;
            for link in &self.links[index * self.digits + place] {
                if trial.masks[link.cell] & link.digits != 0 && sources.permit(link) {
                    sources.note(link);
                    self.remove(trial, (link.cell, link.digits));
                }
            }
        }
    }

    pub fn effect(&self, unit: usize, masks: &[Mask], sources: &mut Sources) -> Timed<Effect> {
        self.effort().spend(10);
        Ok(match self.unit(unit) {
            Unit::Cell(cell) if masks[cell] & !PLACED == 0 => Effect::Fails,
            Unit::Cell(cell) if masks[cell].is_power_of_two() => {
                Effect::Places(cell, masks[cell].ilog2() as usize)
            }
            Unit::Cell(_) => Effect::None,
            Unit::Digit(cells, _, digit) => {
                let mut homes = cells.iter().copied().filter(|&cell| masks[cell] >> digit & 1 == 1);
                match (homes.next(), homes.clone().count()) {
                    (None, _) => Effect::Fails,
                    (Some(home), _) if masks[home] & PLACED != 0 => Effect::None,
                    (Some(home), 0) => Effect::Places(home, digit),
                    (Some(home), ..MOST_LOCKED) if self.usage == Use::Explaining => {
                        self.locked(home, homes, digit, masks, sources)
                    }
                    _ => Effect::None,
                }
            }
            Unit::Condition(condition) => {
                let before = condition.domains(masks);
                match condition.narrow(&before, self.effort())? {
                    None => Effect::Fails,
                    Some(after) if after == before => Effect::None,
                    Some(after) => Effect::Removes(condition.removals(&before, &after)),
                }
            }
        })
    }

    /// Removes the digit wherever one switch links it to every home.
    fn locked(
        &self,
        first: usize,
        others: impl Iterator<Item = usize> + Clone,
        digit: usize,
        masks: &[Mask],
        sources: &mut Sources,
    ) -> Effect {
        let links = |home: usize| {
            self.links[home * self.digits + digit].iter().filter(|link| link.digits == 1 << digit)
        };
        let is_shared = |link: &Link| {
            others
                .clone()
                .all(|home| links(home).any(|other| (other.cell, other.switch) == (link.cell, link.switch)))
        };
        let shared = links(first)
            .filter(|link| masks[link.cell] & link.digits != 0 && sources.permit(link) && is_shared(link))
            .collect_vec();
        shared.iter().for_each(|link| sources.note(link));
        if shared.is_empty() {
            Effect::None
        } else {
            Effect::Removes(shared.iter().map(|link| (link.cell, link.digits)).collect())
        }
    }

    pub fn perform(&self, trial: &mut Trial, effect: &Effect, sources: &mut Sources) {
        match effect {
            Effect::Places(cell, digit) => self.assume(trial, (*cell, *digit), sources),
            Effect::Removes(removals) => removals.iter().for_each(|&removal| self.remove(trial, removal)),
            Effect::None | Effect::Fails => {}
        }
    }

    /// Applies the `allowed` units until none has an effect, and tells `note` of each that has. False if one fails.
    pub fn close(
        &self,
        trial: &mut Trial,
        allowed: &FixedBitSet,
        mut note: impl FnMut(usize, &Effect),
    ) -> Timed<bool> {
        let sources = &mut Sources::default();
        loop {
            let mut words = trial
                .pending
                .as_slice()
                .iter()
                .zip(allowed.as_slice())
                .map(|(pending, allowed)| pending & allowed)
                .enumerate();
            let Some((word, bits)) = words.find(|(_, bits)| *bits != 0) else { return Ok(true) };
            let unit = word * usize::BITS as usize + bits.trailing_zeros() as usize;
            let effect = self.effect(unit, &trial.masks, sources)?;
            if effect != Effect::None {
                note(unit, &effect);
                self.perform(trial, &effect, sources);
            }
            if effect == Effect::Fails {
                return Ok(false);
            }
            trial.pending.remove(unit);
        }
    }
}
