//! The fewest units with which a trial fails.
//!
//! A landmark is some units of which every refutation has one. Those that hit all the landmarks so far either refute,
//! or show another (Bonet and Castillo, "A Complete Algorithm for Generating Landmarks", 2011).

use clausoku_base::Timed;
use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::network::{Effect, Network, Sources, Trial};
use crate::explain::effort::Effort;

/// The search on one assumption that is refuted.
pub struct Braids {
    start: Trial,
    landmarks: Vec<FixedBitSet>,
    /// No refutation is shorter.
    pub least: usize,
    /// The shortest so far.
    best: Vec<usize>,
    is_trimmed: bool,
}

impl Braids {
    /// Takes all the units that have an effect, round by round. `None` if so many `rounds` among the first `units` do not refute it.
    pub fn new(network: &Network, start: Trial, units: usize, rounds: usize) -> Timed<Option<Self>> {
        network.effort().check()?;
        let (mut trial, mut allowed, mut landmarks, mut best) =
            (start.clone(), network.first(0), Vec::new(), Vec::new());
        while landmarks.len() < rounds {
            let mut frontier = network.first(0);
            for unit in trial.pending.ones().take_while(|&unit| unit < units).collect_vec() {
                match network.effect(unit, &trial.masks, &mut Sources::default())? {
                    Effect::None => trial.pending.remove(unit),
                    _ => frontier.insert(unit),
                }
            }
            if frontier.is_clear() {
                break;
            }
            allowed.union_with(&frontier);
            landmarks.push(frontier);
            if !network.close(&mut trial, &allowed, |unit, _| best.push(unit))? {
                let best = best.into_iter().unique().collect();
                return Ok(Some(Self { start, least: landmarks.len(), landmarks, best, is_trimmed: false }));
            }
        }
        Ok(None)
    }

    /// Those of the `units` that have an effect, if they refute it.
    fn refutation(&self, network: &Network, units: impl Iterator<Item = usize>) -> Timed<Option<Vec<usize>>> {
        let (mut allowed, mut used) = (network.first(0), Vec::new());
        allowed.extend(units);
        let holds = network.close(&mut self.start.clone(), &allowed, |unit, _| used.push(unit))?;
        Ok((!holds).then(|| used.into_iter().unique().collect()))
    }

    /// A refutation with no unit to spare. It need not be the shortest.
    pub fn trimmed(&mut self, network: &Network) -> Timed<&[usize]> {
        for unit in if self.is_trimmed { vec![] } else { self.best.iter().rev().copied().collect() } {
            if self.best.contains(&unit) {
                let others = self.best.iter().copied().filter(|&other| other != unit);
                self.best = self.refutation(network, others)?.unwrap_or_else(|| self.best.clone());
            }
        }
        self.is_trimmed = true;
        Ok(&self.best)
    }

    /// Whether there is one of at most `length` units. It is then the trimmed one.
    pub fn has_length(&mut self, network: &Network, length: usize) -> Timed<bool> {
        let mut chosen = Vec::new();
        while self.least <= length && self.best.len() > length {
            network.effort().check()?;
            let Some(landmark) = self.landmark(network, &chosen)? else {
                self.best = chosen;
                break;
            };
            // A unit of the new landmark is the likeliest to be of use if it is in many others.
            let next = landmark
                .ones()
                .max_by_key(|&unit| self.landmarks.iter().filter(|other| other.contains(unit)).count());
            self.landmarks.push(landmark);
            chosen.extend(next);
            if chosen.len() > length {
                self.landmarks.sort_by_cached_key(|landmark| landmark.count_ones(..));
                let all = self.landmarks.iter().collect_vec();
                match hitting_set(&all, &mut network.first(0), length, network.effort())? {
                    Some(units) => chosen = units,
                    None => self.least = length + 1,
                }
            }
        }
        Ok(self.best.len() <= length)
    }

    /// Adds to the `chosen` every unit with which it still does not fail, and gives the others. `None` if it fails already.
    fn landmark(&self, network: &Network, chosen: &[usize]) -> Timed<Option<FixedBitSet>> {
        let (mut trial, mut allowed, mut landmark) = (self.start.clone(), network.first(0), network.first(0));
        allowed.extend(chosen.iter().copied());
        if !network.close(&mut trial, &allowed, |_, _| ())? {
            return Ok(None);
        }
        let mut further = trial.clone();
        while let Some(unit) = trial.pending.difference(&landmark).next() {
            if network.effect(unit, &trial.masks, &mut Sources::default())? == Effect::None {
                trial.pending.remove(unit);
                continue;
            }
            allowed.insert(unit);
            further.masks.copy_from_slice(&trial.masks);
            further.pending.clone_from(&trial.pending);
            if network.close(&mut further, &allowed, |_, _| ())? {
                std::mem::swap(&mut trial, &mut further);
            } else {
                allowed.remove(unit);
                landmark.insert(unit);
            }
        }
        Ok(Some(landmark))
    }
}

/// At most `size` units, none of them `barred`, of which each landmark has one.
fn hitting_set(
    landmarks: &[&FixedBitSet],
    barred: &mut FixedBitSet,
    size: usize,
    effort: &Effort,
) -> Timed<Option<Vec<usize>>> {
    let Some(narrowest) = landmarks.iter().min_by_key(|landmark| landmark.difference_count(barred)) else {
        return Ok(Some(vec![]));
    };
    effort.check()?;
    let (mut taken, mut disjoint) = (FixedBitSet::with_capacity(barred.len()), 0);
    for landmark in std::iter::once(narrowest).chain(landmarks) {
        if landmark.is_disjoint(&taken) {
            disjoint += 1;
            taken.union_with(landmark);
            taken.difference_with(barred);
        }
    }
    let hits = |unit: usize| landmarks.iter().filter(|landmark| landmark.contains(unit)).count();
    let units = narrowest
        .difference(barred)
        .filter(|_| disjoint <= size)
        .sorted_by_cached_key(|&unit| std::cmp::Reverse(hits(unit)))
        .collect_vec();
    let mut found = None;
    for &unit in &units {
        let rest = landmarks.iter().copied().filter(|landmark| !landmark.contains(unit)).collect_vec();
        found = hitting_set(&rest, barred, size - 1, effort)?.map(|others| [others, vec![unit]].concat());
        if found.is_some() {
            break;
        }
        barred.insert(unit);
    }
    units.into_iter().for_each(|unit| barred.remove(unit));
    Ok(found)
}
