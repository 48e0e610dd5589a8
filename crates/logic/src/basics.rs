//! The basic patterns: singles, locked candidates, subsets and fish.

use itertools::{Itertools, iproduct};

use crate::family::{Family, Step};
use crate::ids::{SetGroup, SetId};
use crate::layout::HouseKind;
use crate::matrix::LARGEST_SUBSET;
use crate::position::Position;

impl Position<'_> {
    /// The last empty cells of houses come first, then hidden singles from the regions on, and then naked ones.
    pub(crate) fn singles(&self) -> impl Iterator<Item = Step> {
        let structure = self.structure;
        let empty_cells =
            |set| structure.members(set).iter().filter(|&&member| !self.is_settled(member)).count();
        let classify = |set: SetId| match structure.house_kind(set) {
            None => (3, "naked single"),
            Some(_) if empty_cells(set) == 1 => (0, "full house"),
            Some(HouseKind::Region(_)) => (1, "hidden single"),
            Some(_) => (2, "hidden single"),
        };
        let singles = self.open_sets().filter(|(_, mask)| mask.is_power_of_two());
        let singles = singles.map(|(set, mask)| (classify(set), set, structure.first_member(set, mask)));
        singles.sorted_unstable().unique_by(|&(.., only)| only).map(|((rank, name), set, only)| {
            let (place, digit) = (structure.place_in_words(set), structure.digits_in_words([only], ""));
            let why = match rank {
                0 => format!("{place} has one empty cell, and lacks only {digit}"),
                3 => format!("{place} has only one candidate left"),
                _ => format!("{place} has only one place left for {digit}"),
            };
            Step {
                placements: vec![only],
                why,
                ..Step::new(Family::Single, name, structure.set_name(set), vec![set], [])
            }
        })
    }

    pub(crate) fn locked(&self) -> impl Iterator<Item = Step> {
        let structure = self.structure;
        self.open_sets().filter(|(_, mask)| mask.count_ones() > 1).filter_map(move |(set, mask)| {
            let members = structure.members_in(set, mask).collect_vec();
            let eliminations = Some(self.seen_by(&members)).filter(|seen| !seen.is_empty())?;
            let name = match structure.house_kind(set) {
                _ if !structure.is_in_group(set, mask) => "common link",
                Some(HouseKind::Region(_)) => "pointing",
                _ => "claiming",
            };
            let notation = structure.nrc(set, &structure.within(set, &members));
            Some(
                Step::new(Family::Locked, name, notation, vec![set], eliminations)
                    .because(structure.confined(set, &members)),
            )
        })
    }

    pub(crate) fn subsets(&self, family: Family) -> impl Iterator<Item = Step> {
        let structure = self.structure;
        let step = move |kind: Family, subset: SetGroup| {
            let eliminations = structure.excluded_by(&subset).filter(|&other| self.has(other)).collect_vec();
            let size = eliminations.first().map(|_| subset.base.len())?;
            let name = match kind {
                Family::Fish => ["X-wing", "swordfish", "jellyfish"][size - 2].into(),
                _ => format!("{} {}", kind.name(), ["pair", "triple", "quad"][size - 2]),
            };
            let why = structure.subset_in_words(&subset.base, &subset.links);
            Some(
                Step::new(family, name, structure.group_name(&subset), subset.base, eliminations)
                    .because(why),
            )
        };
        let matrices =
            structure.matrices.iter().filter(|matrix| [Family::Subset, matrix.family].contains(&family));
        let matrices = matrices.sorted_by_key(|matrix| matrix.family as usize);
        iproduct!(2..=LARGEST_SUBSET, matrices).flat_map(move |(size, matrix)| {
            let subsets = matrix.subsets(&self.domains, size);
            subsets.into_iter().filter_map(move |subset| step(matrix.family, subset))
        })
    }
}
