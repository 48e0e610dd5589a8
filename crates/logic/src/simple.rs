//! The patterns of one set: singles and locked candidates.

use itertools::Itertools;

use crate::family::{Family, Step};
use crate::position::Position;
use crate::structure::{HouseKind, SetId};

impl Position<'_> {
    /// The last empty cells of houses come first, then hidden singles from the regions on, and then naked ones.
    pub(crate) fn singles(&self) -> impl Iterator<Item = Step> {
        let structure = self.structure;
        let classify = |set: SetId| match structure.house_kind(set) {
            None => (3, "naked single"),
            Some(_)
                if structure
                    .members(set)
                    .iter()
                    .filter(|&&own| !self.is_filled(structure.cell_of(own)))
                    .count()
                    == 1 =>
            {
                (0, "full house")
            }
            Some(HouseKind::Region(_)) => (1, "hidden single"),
            Some(_) => (2, "hidden single"),
        };
        let singles = self.open_sets().filter(|own| own.1.is_power_of_two());
        let singles = singles
            .flat_map(|(set, mask)| structure.chosen(set, mask).map(move |only| (classify(set), set, only)));
        singles.sorted_unstable().unique_by(|own| own.2).map(|((_, name), set, only)| Step {
            placements: vec![only],
            ..Step::eliminating(Family::Single, name, structure.set_name(set), vec![set], [])
        })
    }

    pub(crate) fn locked(&self) -> impl Iterator<Item = Step> {
        let structure = self.structure;
        self.open_sets().filter(|own| own.1.count_ones() > 1).filter_map(move |(set, mask)| {
            let members = structure.chosen(set, mask).collect_vec();
            let eliminations = Some(self.seen_by(&members)).filter(|seen| !seen.is_empty())?;
            let is_group = structure.groups_in[set.index()].iter().any(|group| mask & !group.0 == 0);
            let name = match structure.house_kind(set) {
                Some(HouseKind::Region(_)) if is_group => "pointing",
                _ if is_group => "claiming",
                _ => "common link",
            };
            let notation = structure.nrc(set, &structure.within(set, &members));
            Some(Step::eliminating(Family::Locked, name, notation, vec![set], eliminations))
        })
    }
}
