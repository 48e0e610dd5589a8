//! Looks for a short contradiction, or else for one with a few cases.

use clausoku_base::Timed;
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::braids::Braids;
use super::network::{Network, Sources, Trial};
use super::proof::{Choice, Proof, Split};
use crate::explain::clues::Deduction;
use crate::explain::vocabulary::Mask;

/// How many of the shallowest contradictions are trimmed, to choose the shortest.
const TRIMMED: usize = 12;

/// The most options of one split, and the most cases of a step.
const MOST_OPTIONS: usize = 3;
const MOST_CASES: usize = 8;

/// How many targets are tried with each number of cases.
const MOST_TARGETS: [(usize, usize); 2] = [(MOST_OPTIONS, 60), (MOST_CASES, 12)];

/// The work after which a contradiction that is in hand will do, and the most for a search that finds none.
const ENOUGH: u64 = 1_500_000;
const BUDGET: u64 = 20_000_000;

/// When each target last stood up to a trial with so many units. One that never has is tried first, then the oldest.
pub type Survivals = FxHashMap<(Choice, usize), u64>;

pub struct Trials<'a> {
    pub network: &'a Network<'a>,
    pub root: Trial,
    /// For each variable, a value that is not worth trying.
    pub solution: &'a [Mask],
}

fn size(trial: &Trial) -> u32 {
    trial.masks.iter().map(|mask| (mask << 1).count_ones()).sum()
}

impl Trials<'_> {
    fn targets(&self) -> Vec<Choice> {
        self.network
            .open(&self.root)
            .into_iter()
            .filter(|&(index, place)| self.solution[index] != 1 << place)
            .collect()
    }

    /// How many of the units to try: the heavy conditions only if the others are not enough.
    fn efforts(&self) -> Vec<usize> {
        [self.network.light(), self.network.units()].into_iter().dedup().collect()
    }

    pub fn contradiction(&self, longest: usize, survivals: &mut Survivals) -> Timed<Option<Deduction>> {
        let (network, effort) = (self.network, self.network.effort());
        network.prepare(&self.root);
        for units in self.efforts() {
            let mut found = Vec::new();
            effort.within(BUDGET, || self.gather(units, longest, survivals, &mut found))?;
            let (mut best, start) = (None::<(Choice, Vec<usize>)>, effort.spent());
            for (target, mut braids) in
                found.into_iter().sorted_by_key(|(_, braids)| braids.least).take(TRIMMED)
            {
                let shortest = best.as_ref().map_or(longest.saturating_add(1), |(_, units)| units.len());
                let is_worthwhile = best.is_none() || effort.spent() < start + ENOUGH;
                if is_worthwhile && braids.least < shortest && braids.trimmed(network)?.len() < shortest {
                    best = Some((target, braids.trimmed(network)?.to_vec()));
                }
            }
            if let Some((target, units)) = best {
                return self.told(target, &units);
            }
        }
        Ok(None)
    }

    /// Adds to `found` some targets that the first `units` refute in few rounds.
    fn gather(
        &self,
        units: usize,
        mut rounds: usize,
        survivals: &mut Survivals,
        found: &mut Vec<(Choice, Braids)>,
    ) -> Timed<()> {
        let (network, effort) = (self.network, self.network.effort());
        let start = effort.spent();
        for target in self
            .targets()
            .into_iter()
            .sorted_by_cached_key(|&target| survivals.get(&(target, units)).copied())
        {
            let mut trial = self.root.clone();
            network.assume(&mut trial, target, &mut Sources::default());
            survivals.insert((target, units), effort.spent());
            if let Some(braids) = Braids::new(network, trial, units, rounds)? {
                rounds = rounds.min(braids.least + 1);
                survivals.remove(&(target, units));
                found.push((target, braids));
            }
            if !found.is_empty() && effort.spent() > start + ENOUGH {
                break;
            }
        }
        Ok(())
    }

    /// The step in which these units refute `target`.
    pub fn told(&self, target: Choice, units: &[usize]) -> Timed<Option<Deduction>> {
        let mut allowed = self.network.first(0);
        allowed.extend(units.iter().copied());
        let (mut proof, _) = self.network.follow(&self.root, target, &allowed)?;
        self.network.trim(&self.root, &mut proof)?;
        self.network.deduction(&self.root, &proof)
    }

    pub fn cases(&self) -> Timed<Option<Deduction>> {
        self.network.prepare(&self.root);
        let Some(Some(mut proof)) = self.network.effort().within(BUDGET, || self.proof_by_cases())? else {
            return Ok(None);
        };
        self.network.trim(&self.root, &mut proof)?;
        self.network.deduction(&self.root, &proof)
    }

    /// The targets whose trials come nearest to failing are tried first.
    fn proof_by_cases(&self) -> Timed<Option<Proof>> {
        let allowed = self.network.first(self.network.light());
        let follow = |target| self.network.follow(&self.root, target, &allowed);
        let mut trials: Vec<_> = self.targets().into_iter().map(follow).try_collect()?;
        trials.sort_by_cached_key(|(_, trial)| trial.as_ref().map(size));
        for (cases, most) in MOST_TARGETS {
            for (proof, trial) in trials.iter().take(most) {
                if let Some((proof, _)) = self.with_cases(proof.clone(), trial.clone(), cases, &allowed)? {
                    return Ok(Some(proof));
                }
            }
        }
        Ok(None)
    }

    /// Completes a proof with at most so many cases, and gives their number. It splits where the least is left.
    fn with_cases(
        &self,
        mut proof: Proof,
        trial: Option<Trial>,
        most: usize,
        allowed: &FixedBitSet,
    ) -> Timed<Option<(Proof, usize)>> {
        let (network, Some(trial)) = (self.network, trial) else { return Ok(Some((proof, 1))) };
        let variables = (0..trial.masks.len()).map(Split::Variable);
        let splits = variables.chain((network.scene.vocabulary.cells..network.sets()).map(Split::Unit));
        let splits = splits
            .map(|split| (split, network.options(split, &trial)))
            .filter(|(_, options)| (2..=MOST_OPTIONS.min(most)).contains(&options.len()));
        let (mut best, mut sizes) = (None::<((usize, u32), Split)>, FxHashMap::default());
        for (split, options) in splits.sorted_by_key(|(_, options)| options.len()) {
            let mut left = Vec::new();
            for &option in &options {
                if let std::collections::hash_map::Entry::Vacant(entry) = sizes.entry(option) {
                    entry.insert(network.follow(&trial, option, allowed)?.1.as_ref().map(size));
                }
                left.extend(sizes[&option]);
                if options.len() + left.len() > most {
                    break;
                }
            }
            let score = (left.len(), left.iter().sum());
            if options.len() + left.len() <= most && best.is_none_or(|(least, _)| score < least) {
                best = Some((score, split));
            }
            if left.is_empty() {
                break;
            }
        }
        let Some((_, split)) = best else { return Ok(None) };
        let (options, mut cases, mut count) = (network.options(split, &trial), Vec::new(), 0);
        for (done, &option) in options.iter().enumerate() {
            let (case, rest) = network.follow(&trial, option, allowed)?;
            let Some((case, more)) =
                self.with_cases(case, rest, most - count - (options.len() - done - 1), allowed)?
            else {
                return Ok(None);
            };
            cases.push(case);
            count += more;
        }
        proof.cases = Some((split, cases));
        Ok(Some((proof, count)))
    }
}
