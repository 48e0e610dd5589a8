//! A refutation as a solver would tell it: moves, and perhaps cases.
//!
//! It is replayed from the start for each move and each reason that might be spared, so what is told has been seen to hold.

use clausoku_base::{Timed, listed};
use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::network::{Effect, Network, PLACED, Sources, Trial, Unit};
use crate::explain::clues::Deduction;
use crate::explain::vocabulary::{Removal, places};

/// A variable, and one of its places.
pub type Choice = (usize, usize);

/// A unit, and the one variable that it is applied to if it narrows several.
type Move = (usize, Option<usize>);

/// Options of which one is true.
#[derive(Clone, Copy)]
pub enum Split {
    Variable(usize),
    /// A digit in a house.
    Unit(usize),
}

#[derive(Clone)]
pub struct Proof {
    pub assumed: Choice,
    moves: Vec<Move>,
    pub cases: Option<(Split, Vec<Proof>)>,
}

/// What a replay has met.
#[derive(Default)]
struct Record {
    sources: Sources,
    /// Present if it is told.
    words: Option<String>,
    switches: Vec<usize>,
    focus: Vec<usize>,
    /// The variables whose one value has been told, in the case at hand.
    settled: Vec<usize>,
}

impl Network<'_> {
    pub fn options(&self, split: Split, trial: &Trial) -> Vec<Choice> {
        match split {
            Split::Variable(index) => {
                places(trial.masks[index] & !PLACED).map(|place| (index, place)).collect()
            }
            Split::Unit(unit) => {
                let Unit::Digit(cells, _, digit) = self.unit(unit) else {
                    unreachable!("only a house is split")
                };
                cells
                    .iter()
                    .filter(|&&cell| trial.masks[cell] >> digit & 1 == 1)
                    .map(|&cell| (cell, digit))
                    .collect()
            }
        }
    }

    /// What follows from an assumption by the `allowed` units, and the trial unless it fails.
    pub fn follow(
        &self,
        root: &Trial,
        assumed: Choice,
        allowed: &FixedBitSet,
    ) -> Timed<(Proof, Option<Trial>)> {
        self.effort().check()?;
        let (mut trial, mut moves) = (root.clone(), Vec::new());
        self.assume(&mut trial, assumed, &mut Sources::default());
        let holds = self.close(&mut trial, allowed, |unit, effect| match effect {
            Effect::Removes(removals) if unit >= self.sets() => {
                moves.extend(removals.iter().map(|&(index, _)| (unit, Some(index))))
            }
            _ => moves.push((unit, None)),
        })?;
        Ok((Proof { assumed, moves, cases: None }, holds.then_some(trial)))
    }

    fn replay(&self, proof: &Proof, mut trial: Trial, record: &mut Record) -> Timed<bool> {
        let variables = &self.scene.vocabulary.variables;
        let tell = |record: &mut Record, words: &dyn Fn() -> String| {
            record.words.iter_mut().for_each(|told| *told += &words())
        };
        tell(record, &|| format!("if {}", variables[proof.assumed.0].narrowed(!0, 1 << proof.assumed.1)));
        record.focus.push(proof.assumed.0);
        self.assume(&mut trial, proof.assumed, &mut record.sources);
        let mut last = None;
        for &(unit, only) in &proof.moves {
            let mut effect = self.effect(unit, &trial.masks, &mut record.sources)?;
            if let (Effect::Removes(removals), Some(only)) = (&mut effect, only) {
                removals.retain(|&(index, _)| index == only);
            }
            if record.words.is_some() {
                let words = self.move_in_words(unit, &effect, &trial, last, record);
                tell(record, &|| words.clone());
                last = Some(unit);
            }
            if effect == Effect::Fails {
                return Ok(true);
            }
            self.perform(&mut trial, &effect, &mut record.sources);
        }
        let Some((split, cases)) = &proof.cases else { return Ok(false) };
        let options = self.options(*split, &trial);
        if let (Split::Unit(unit), true) = (*split, record.words.is_some())
            && let Unit::Digit(_, switch, _) = self.unit(unit)
        {
            record.switches.push(switch);
        }
        let each = options.iter().map(|&(index, place)| variables[index].narrowed(!0, 1 << place));
        tell(record, &|| format!(", then either {}. [", each.clone().join(" or ")));
        for (number, option) in options.iter().enumerate() {
            let Some(case) = cases.iter().find(|case| case.assumed == *option) else { return Ok(false) };
            tell(record, &|| if number == 0 { "But " } else { "; and " }.into());
            let told = record.settled.len();
            if !self.replay(case, trial.clone(), record)? {
                return Ok(false);
            }
            record.settled.truncate(told);
        }
        tell(record, &|| "]".into());
        Ok(true)
    }

    fn move_in_words(
        &self,
        unit: usize,
        effect: &Effect,
        trial: &Trial,
        last: Option<usize>,
        record: &mut Record,
    ) -> String {
        let (scene, variables) = (self.scene, &self.scene.vocabulary.variables);
        let words = match (self.unit(unit), effect) {
            (_, Effect::None) => return String::new(),
            (Unit::Cell(cell), Effect::Places(..)) if record.settled.contains(&cell) => return String::new(),
            (Unit::Cell(cell), Effect::Fails) => {
                record.focus.push(cell);
                format!("{} has no digit left", variables[cell].name)
            }
            (Unit::Cell(cell), _) => {
                record.focus.push(cell);
                variables[cell].narrowed(!0, trial.masks[cell])
            }
            (Unit::Digit(_, switch, digit), _) => {
                let (house, digit) = (scene.title(switch), &variables[0].values[digit]);
                let homes =
                    self.options(Split::Unit(unit), trial).into_iter().map(|(cell, _)| cell).collect_vec();
                record.switches.push(switch);
                record.focus.extend(&homes);
                match listed(homes.iter().map(|&cell| &variables[cell].name), "or") {
                    none if none.is_empty() => format!("{house} has no place for {digit}"),
                    homes => format!("{house} has its {digit} in {homes}"),
                }
            }
            (Unit::Condition(condition), effect) => {
                record.switches.extend(condition.switches());
                record.focus.extend(condition.scope.iter().filter(|_| !condition.is_heavy()));
                let Effect::Removes(removals) = effect else {
                    return format!(", then {} cannot hold", scene.title_of(condition));
                };
                let is_settled = |(index, gone): &&Removal| (trial.masks[*index] & !gone).is_power_of_two();
                record.settled.extend(removals.iter().filter(is_settled).map(|&(index, _)| index));
                let left = |&(index, gone): &Removal| match trial.masks[index] & !gone {
                    few if few.count_ones() <= 3 => variables[index].narrowed(!0, few),
                    many => variables[index].narrowed(trial.masks[index], many),
                };
                let left = removals.iter().map(left).join(" and ");
                match last {
                    _ if left.is_empty() => return String::new(),
                    Some(same) if same == unit => return format!(" and {left}"),
                    _ => format!("by {}, {left}", scene.title_of(condition)),
                }
            }
        };
        format!(", then {words}")
    }

    /// Leaves out each move that the refutation holds without.
    pub fn trim(&self, root: &Trial, proof: &mut Proof) -> Timed<()> {
        fn at<'p>(proof: &'p mut Proof, path: &[usize]) -> &'p mut Proof {
            path.iter().fold(proof, |proof, &case| {
                &mut proof.cases.as_mut().expect("the path is of this proof").1[case]
            })
        }
        fn paths(proof: &Proof, path: Vec<usize>) -> Vec<Vec<usize>> {
            let cases = proof.cases.iter().flat_map(|(_, cases)| cases).enumerate();
            cases
                .flat_map(|(case, inner)| paths(inner, [&path[..], &[case]].concat()))
                .chain([path.clone()])
                .collect()
        }
        for path in paths(proof, vec![]) {
            for place in (0..at(proof, &path).moves.len()).rev() {
                self.effort().check()?;
                let spared = at(proof, &path).moves.remove(place);
                if !self.replay(proof, root.clone(), &mut Record::default())? {
                    at(proof, &path).moves.insert(place, spared);
                }
            }
        }
        Ok(())
    }

    /// The step, with only the links that it needs. `None` if it does not hold, which would be a bug.
    pub fn deduction(&self, root: &Trial, proof: &Proof) -> Timed<Option<Deduction>> {
        let replayed = |allowed: Option<Vec<usize>>, words| {
            let mut record =
                Record { sources: Sources { allowed, used: Some(vec![]) }, words, ..Record::default() };
            self.replay(proof, root.clone(), &mut record).map(|fails| fails.then_some(record))
        };
        let Some(Record { sources: Sources { used: Some(used), .. }, .. }) = replayed(None, None)? else {
            return Ok(None);
        };
        let is_clue = |&switch: &usize| self.scene.switches.is_clue(switch);
        let mut linking = used.into_iter().unique().collect_vec();
        for switch in linking.iter().copied().sorted_by_key(|switch| !is_clue(switch)) {
            let fewer = linking.iter().copied().filter(|&other| other != switch).collect_vec();
            linking = if replayed(Some(fewer.clone()), None)?.is_some() { fewer } else { linking };
        }
        let Some(Record { words: Some(mut why), switches, focus, .. }) =
            replayed(Some(linking.clone()), Some(String::new()))?
        else {
            return Ok(None);
        };
        let untold = linking
            .iter()
            .copied()
            .filter(|switch| is_clue(switch) && !switches.contains(switch))
            .collect_vec();
        if !untold.is_empty() {
            why = format!(
                "with {} in mind: {why}",
                listed(untold.iter().map(|&switch| self.scene.title(switch)), "and")
            );
        }
        let (index, place) = proof.assumed;
        let (name, length) = (
            if proof.cases.is_some() { "cases" } else { "contradiction" },
            proof.units().into_iter().unique().count(),
        );
        let variable = &self.scene.vocabulary.variables[index];
        let of_cell = || self.scene.compiled.fact(variable.var.takes(place)).stated(true).to_string();
        let assumed = variable.fact(place, true).map_or_else(of_cell, |fact| fact.to_string());
        Ok(Some(Deduction {
            name: format!("{name}[{length}]"),
            notation: format!("not {assumed}"),
            why,
            removals: vec![(index, 1 << place)],
            switches: [switches, linking].concat(),
            focus,
        }))
    }
}

impl Proof {
    pub fn units(&self) -> Vec<usize> {
        let cases = self.cases.iter().flat_map(|(_, cases)| cases).flat_map(Self::units);
        self.moves.iter().map(|&(unit, _)| unit).chain(cases).collect()
    }
}
