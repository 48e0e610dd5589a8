//! Naked subsets, hidden subsets and fish as one rule: if the members of so many disjoint exact
//! sets lie in as many covers, then those hold no other (Berthier, "The Hidden Logic of Sudoku", 2007).

use itertools::{Itertools, iproduct};

use crate::family::{Family, Step};
use crate::position::{Position, SOLVED};
use crate::sets::SetGroup;
use crate::structure::{Candidate, HouseKind, Mask, SetId, Structure, bits};

const LARGEST: usize = 4;

/// One view of the candidates as a matrix.
#[derive(Debug)]
pub(crate) struct Plane {
    family: Family,
    /// Disjoint exact sets, each with the place of the cover of each of its members.
    bases: Vec<(SetId, Vec<u8>)>,
    covers: Vec<SetId>,
}

impl Plane {
    pub fn all(structure: &Structure) -> Vec<Self> {
        let (digits, mut planes) = (structure.symbols.len(), Vec::new());
        for (place, house) in structure.houses.iter().enumerate().filter(|own| own.1.cells.len() > 2) {
            let cells = house.cells.iter().map(|&cell| SetId(cell as u32)).collect_vec();
            let sets = (0..digits).map(|digit| structure.digit_set(place, digit)).collect_vec();
            planes.push(Self::new(structure, Family::Naked, &cells, &sets));
            planes
                .extend((cells.len() == digits).then(|| Self::new(structure, Family::Hidden, &sets, &cells)));
        }
        let rows = parallel(structure, |kind| matches!(kind, HouseKind::Row(_)));
        let columns = parallel(structure, |kind| matches!(kind, HouseKind::Column(_)));
        for (rows, columns, digit) in iproduct!(&rows, &columns, 0..digits) {
            let [rows, columns] = [rows, columns]
                .map(|own| own.iter().map(|&house| structure.digit_set(house, digit)).collect_vec());
            planes.extend(
                [(&rows, &columns), (&columns, &rows)]
                    .map(|(bases, covers)| Self::new(structure, Family::Fish, bases, covers)),
            );
        }
        planes.retain(|plane| plane.bases.len() > 1);
        planes
    }

    /// A base that the covers do not hold whole is left out.
    fn new(structure: &Structure, family: Family, bases: &[SetId], covers: &[SetId]) -> Self {
        let covers = &covers[..covers.len().min(Mask::BITS as usize)];
        let cover = |member: &Candidate| {
            covers
                .iter()
                .position(|cover| structure.sets_of[member.index()].contains(cover))
                .map(|place| place as u8)
        };
        let covered =
            |&base: &SetId| Some((base, structure.members(base).iter().map(cover).collect::<Option<_>>()?));
        Self { family, bases: bases.iter().filter_map(covered).collect(), covers: covers.to_vec() }
    }

    pub fn has_base(&self, set: SetId) -> bool {
        self.bases.iter().any(|base| base.0 == set)
    }

    /// The subsets of this size among the members `left`.
    pub fn subsets(&self, left: &[Mask], size: usize) -> Vec<SetGroup> {
        let open = self.bases.iter().filter(|base| left[base.0.index()] & SOLVED == 0);
        let open = open.filter(|base| (2..=size as u32).contains(&left[base.0.index()].count_ones()));
        let rows = open
            .map(|(set, covers)| (*set, bits(left[set.index()]).fold(0, |all, bit| all | 1 << covers[bit])));
        let mut found = Vec::new();
        self.extend(&rows.collect_vec(), size, &mut Vec::new(), 0, &mut found);
        found
    }

    fn extend(
        &self,
        rows: &[(SetId, Mask)],
        size: usize,
        bases: &mut Vec<SetId>,
        covers: Mask,
        found: &mut Vec<SetGroup>,
    ) {
        if bases.len() == size {
            let covers = bits(covers).map(|place| self.covers[place]).collect_vec();
            return found
                .extend((covers.len() == size).then(|| SetGroup { base: bases.clone(), links: covers }));
        }
        for (place, &(set, own)) in
            rows.iter().enumerate().filter(|own| (covers | own.1.1).count_ones() as usize <= size)
        {
            bases.push(set);
            self.extend(&rows[place + 1..], size, bases, covers | own, found);
            bases.pop();
        }
    }
}

/// The full houses of one direction, in families that share no cell. Overlapping grids have several.
fn parallel(structure: &Structure, is_wanted: fn(HouseKind) -> bool) -> Vec<Vec<usize>> {
    let houses = &structure.houses;
    let start = |house: usize| {
        let (row, column) = structure.cells[houses[house].cells[0]];
        if matches!(houses[house].kind, HouseKind::Row(_)) { column } else { row }
    };
    let wanted = houses.iter().positions(|house| is_wanted(house.kind));
    let families = wanted.into_group_map_by(|&house| start(house)).into_values().sorted();
    families.map(|family| family.into_iter().unique_by(|&house| houses[house].cells[0]).collect()).collect()
}

impl SetGroup {
    /// The members of its link sets that are in no base set.
    pub(crate) fn excluded(&self, structure: &Structure) -> impl Iterator<Item = Candidate> {
        let is_outside = |member: &Candidate| {
            !structure.homes[member.index()].iter().any(|home| self.base.contains(&home.0))
        };
        self.links.iter().flat_map(|&cover| structure.members(cover)).copied().filter(is_outside)
    }
}

impl Position<'_> {
    pub(crate) fn subsets(&self, family: Family) -> impl Iterator<Item = Step> {
        let structure = self.structure;
        let planes =
            structure.planes.iter().filter(move |plane| family == Family::Subset || plane.family == family);
        iproduct!(2..=LARGEST, planes.sorted_by_key(|plane| plane.family as usize)).flat_map(
            move |(size, plane)| {
                plane.subsets(&self.left, size).into_iter().filter_map(move |subset| {
                    let eliminations = subset.excluded(structure).filter(|&own| self.has(own)).collect_vec();
                    let name = || match plane.family {
                        Family::Fish => ["X-wing", "swordfish", "jellyfish"][size - 2].into(),
                        own => format!("{} {}", own.name(), ["pair", "triple", "quad"][size - 2]),
                    };
                    (!eliminations.is_empty()).then(|| {
                        Step::eliminating(
                            family,
                            name(),
                            structure.group_name(&subset),
                            subset.base,
                            eliminations,
                        )
                    })
                })
            },
        )
    }
}
