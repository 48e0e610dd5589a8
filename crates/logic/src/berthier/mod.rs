//! Whips and braids: a candidate is false if, with singles alone, taking it would empty a set
//! (Berthier, "Pattern-Based Constraint Satisfaction and Logic Puzzles", 2012).
//!
//! A pattern's length is the number of its exact sets, the emptied one included.

mod braids;
mod effects;
mod pattern;
mod whips;

use clausoku_base::{Deadline, Timed};
use itertools::Itertools;

use self::braids::Braids;
pub(crate) use self::effects::{Effects, Scratch};
pub(crate) use self::pattern::Finder;
pub(crate) use self::pattern::Pattern;
use self::pattern::{Link, Right};
use self::whips::Whips;
use crate::family::{Family, Limits, Step};
use crate::ids::Candidate;
use crate::position::Position;

/// Unless a length is asked for, a family is given up once it has tried this many partial patterns for one step.
const USUAL_EFFORT: u64 = 100_000;

/// `effects` must have groups just if the family does.
pub(crate) fn finder<'a>(
    effects: &'a Effects,
    family: Family,
    deadline: &'a Deadline,
) -> Box<dyn Finder + 'a> {
    match family {
        Family::Braid | Family::GBraid => Box::new(Braids::new(effects, deadline)),
        _ => Box::new(Whips::new(effects, family, deadline)),
    }
}

impl Family {
    pub(crate) fn has_groups(self) -> bool {
        matches!(self, Self::GWhip | Self::GBraid)
    }

    pub(crate) fn has_subsets(self) -> bool {
        matches!(self, Self::SWhip | Self::SBraid)
    }

    fn usual_length(self) -> usize {
        match self {
            Self::SWhip => 6,
            Self::SBraid => 5,
            Self::Braid | Self::GBraid => 8,
            _ => 12,
        }
    }
}

impl Position<'_> {
    /// The shortest pattern, by the first of `families` that has it; or else one for each target.
    pub(crate) fn berthier(
        &self,
        families: &[Family],
        limits: Limits,
        deadline: &Deadline,
    ) -> Timed<Vec<Step>> {
        let effects = [false, true].map(|has_groups| Effects::new(self, has_groups));
        let (mut scratch, mut steps) = (Scratch::default(), Vec::new());
        let mut bounds =
            |target| effects.each_ref().map(|all| all.least_length(target, &self.domains, &mut scratch));
        let mut targets = self.open().map(|target| (target, bounds(target))).collect_vec();
        let finder = |family: Family| finder(&effects[usize::from(family.has_groups())], family, deadline);
        let mut finders = families.iter().map(|&family| (family, finder(family))).collect_vec();
        for length in 1..=self.open_sets().count() {
            finders.retain(|(family, _)| length <= limits.longest.unwrap_or(family.usual_length()));
            for (family, finder) in &mut finders {
                let mut found = Vec::new();
                for &(target, least) in &targets {
                    if limits.longest.is_none() && !limits.wants_all && finder.nodes() > USUAL_EFFORT {
                        break;
                    }
                    let is_possible = family.has_subsets()
                        || least[usize::from(family.has_groups())].is_some_and(|least| least <= length);
                    if is_possible && let Some(pattern) = finder.find(&self.domains, target, length)? {
                        steps.push(self.step_of(*family, target, &pattern, &effects[1]));
                        if !limits.wants_all {
                            return Ok(steps);
                        }
                        found.push(target);
                    }
                }
                targets.retain(|(target, _)| !found.contains(target));
            }
        }
        Ok(steps)
    }

    pub(crate) fn step_of(
        &self,
        family: Family,
        target: Candidate,
        pattern: &[Link],
        effects: &Effects,
    ) -> Step {
        let (structure, mut base, mut words) = (self.structure, Vec::new(), Vec::new());
        let (mut trial, mut story) = (self.clone(), Vec::new());
        trial.place(target);
        for Link { set, left, right } in pattern {
            let left = left.or_else(|| self.members(*set).find(|&member| !trial.has(member)));
            let rest = trial.members(*set).collect_vec();
            story.push(match right {
                Right::Nothing => structure.emptied(*set),
                Right::Subset(subset) => structure.subset_in_words(&subset.base, &subset.links),
                Right::Object(_) => structure.confined(*set, &rest),
            });
            let (right, excluded) = match right {
                Right::Nothing => (".".into(), vec![]),
                Right::Subset(subset) => {
                    base.extend(subset.base.iter().filter(|&other| other != set));
                    (format!("[{}]", structure.group_name(subset)), structure.excluded_by(subset).collect())
                }
                Right::Object(object) => {
                    let excluded =
                        effects.of(*object).iter().flat_map(|&(set, mask)| structure.members_in(set, mask));
                    let linked = structure.links.get(*object as usize).into_iter().flatten().copied();
                    (structure.within(*set, &rest), excluded.chain(linked).collect())
                }
            };
            excluded.into_iter().for_each(|candidate| trial.eliminate(candidate));
            base.push(*set);
            words.push(structure.nrc(*set, &format!("{} {right}", structure.within(*set, left.as_slice()))));
        }
        let digits = base.iter().flat_map(|&set| self.members(set)).map(|member| structure.digit_of(member));
        let is_xyz_wing = family == Family::ZChain
            && base.iter().all(|&set| structure.house_kind(set).is_none())
            && base.iter().map(|&set| self.members(set).count()).eq([2, 3, 2])
            && digits.unique().count() == 3;
        let alias = if is_xyz_wing { ", XYZ-wing" } else { "" };
        let name = format!("{}[{}]{alias}", family.name(), base.len());
        let (cell, digit) = (structure.cells_in_words([target], ""), structure.digits_in_words([target], ""));
        let why = format!("if {cell} is {digit}, then {}", story.join(", then "));
        Step::new(family, name, words.join(" - "), base, [target]).because(why)
    }
}
