//! Whips and braids: a candidate is false if, with singles alone, taking it would empty a set
//! (Berthier, "Pattern-Based Constraint Satisfaction and Logic Puzzles", 2012).
//!
//! A pattern's length is the number of its exact sets, the emptied one included.

mod braids;
mod effects;
mod whips;

use clausoku_base::{Deadline, Expired};
use itertools::Itertools;

use self::braids::Braids;
use self::effects::Object;
pub(crate) use self::effects::{Effects, Scratch};
use self::whips::Whips;
use crate::family::{Family, Limits, Step};
use crate::position::Position;
use crate::sets::SetGroup;
use crate::structure::{Candidate, Mask, SetId};

/// Unless a length is asked for, a family is given up once it has tried this many partial patterns for one step.
const USUAL_EFFORT: u64 = 100_000;

pub(crate) struct Pattern {
    target: Candidate,
    links: Vec<Link>,
}

struct Link {
    set: SetId,
    /// A braid may have any member that is excluded.
    left: Option<Candidate>,
    right: Right,
}

enum Right {
    Object(Object),
    Subset(SetGroup),
    Nothing,
}

/// Looks at the clock now and then.
struct Pacer<'a> {
    deadline: &'a Deadline,
    steps: u64,
}

impl<'a> Pacer<'a> {
    fn new(deadline: &'a Deadline) -> Self {
        Self { deadline, steps: 0 }
    }

    #[inline]
    fn step(&mut self) -> Result<(), Expired> {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 12) { self.deadline.check() } else { Ok(()) }
    }
}

/// The search for one family.
pub(crate) enum Finder<'a> {
    Whips(Whips<'a>),
    Braids(Braids<'a>),
}

impl<'a> Finder<'a> {
    /// `effects` must have groups just if the family does.
    pub fn new(effects: &'a Effects<'a>, family: Family, deadline: &'a Deadline) -> Self {
        match family {
            Family::Braid | Family::GBraid => Self::Braids(Braids::new(effects, deadline)),
            _ => Self::Whips(Whips::new(effects, family, deadline)),
        }
    }

    pub fn find(
        &mut self,
        left: &[Mask],
        target: Candidate,
        length: usize,
    ) -> Result<Option<Pattern>, Expired> {
        match self {
            Self::Whips(whips) => whips.find(left, target, length),
            Self::Braids(braids) => braids.find(left, target, length),
        }
    }

    fn effort(&self) -> u64 {
        let (Self::Whips(Whips { pacer, .. }) | Self::Braids(Braids { pacer, .. })) = self;
        pacer.steps
    }

    /// Whether a longer pattern might be found where none was since this was last asked.
    pub fn take_hope(&mut self) -> bool {
        if let Self::Whips(whips) = self { std::mem::take(&mut whips.was_cut) } else { true }
    }
}

impl Family {
    pub(crate) fn has_groups(self) -> bool {
        matches!(self, Self::GWhip | Self::GBraid)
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
    ) -> Result<Vec<Step>, Expired> {
        let (effects, mut scratch) =
            ([false, true].map(|has_groups| Effects::new(self, has_groups)), Scratch::default());
        let mut targets = self
            .open()
            .map(|own| (own, effects.each_ref().map(|all| all.least_length(own, &self.left, &mut scratch))))
            .collect_vec();
        let mut finders = families
            .iter()
            .map(|&own| (own, Finder::new(&effects[usize::from(own.has_groups())], own, deadline)))
            .collect_vec();
        let mut steps = Vec::new();
        for length in 1..=self.open_sets().count() {
            finders.retain(|own| length <= limits.longest.unwrap_or(own.0.usual_length()));
            for (family, finder) in &mut finders {
                let mut found = Vec::new();
                for &(target, least) in &targets {
                    if limits.longest.is_none() && !limits.wants_all && finder.effort() > USUAL_EFFORT {
                        break;
                    }
                    let has_subsets = matches!(family, Family::SWhip | Family::SBraid);
                    let is_possible = has_subsets
                        || least[usize::from(family.has_groups())].is_some_and(|least| least <= length);
                    let Some(pattern) =
                        is_possible.then(|| finder.find(&self.left, target, length)).transpose()?.flatten()
                    else {
                        continue;
                    };
                    steps.push(self.step_of(*family, &pattern, &effects[1]));
                    if !limits.wants_all {
                        return Ok(steps);
                    }
                    found.push(target);
                }
                targets.retain(|own| !found.contains(&own.0));
            }
        }
        Ok(steps)
    }

    fn step_of(&self, family: Family, pattern: &Pattern, effects: &Effects) -> Step {
        let (structure, mut base, mut words) = (self.structure, Vec::new(), Vec::new());
        let mut trial = self.clone();
        trial.place(pattern.target);
        for Link { set, left, right } in &pattern.links {
            let left = left.or_else(|| self.members(*set).find(|&own| !trial.has(own)));
            let rest = trial.members(*set).collect_vec();
            let (right, excluded) = match right {
                Right::Nothing => (".".into(), vec![]),
                Right::Subset(subset) => {
                    base.extend(subset.base.iter().filter(|&own| own != set));
                    (format!("[{}]", structure.group_name(subset)), subset.excluded(structure).collect())
                }
                Right::Object(object) => {
                    let excluded =
                        effects.of(*object).iter().flat_map(|&(set, mask)| structure.chosen(set, mask));
                    let own = structure.links.get(*object as usize).into_iter().flatten().copied();
                    (structure.within(*set, &rest), excluded.chain(own).collect())
                }
            };
            excluded.into_iter().for_each(|own| trial.eliminate(own));
            base.push(*set);
            words.push(structure.nrc(*set, &format!("{} {right}", structure.within(*set, left.as_slice()))));
        }
        let is_xyz_wing = family == Family::ZChain
            && base.len() == 3
            && base.iter().all(|&set| structure.house_kind(set).is_none())
            && base.iter().map(|&set| self.members(set).count()).eq([2, 3, 2])
            && base
                .iter()
                .flat_map(|&set| self.members(set))
                .map(|own| structure.digit_of(own))
                .unique()
                .count()
                == 3;
        let name =
            format!("{}[{}]{}", family.name(), base.len(), if is_xyz_wing { ", XYZ-wing" } else { "" });
        Step::eliminating(family, name, words.join(" - "), base, [pattern.target])
    }
}
