//! The numbers that stand for candidates and sets, and the masks that stand for a set's members.

pub(crate) use clausoku_base::bits;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(pub(crate) u32);

/// A set of candidates of which at most one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetId(pub(crate) u32);

impl Candidate {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl SetId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Sets to reason from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetGroup {
    /// Each has exactly one true member, so each must be [exact](crate::Structure::is_exact).
    pub base: Vec<SetId>,
    /// Each has at most one.
    pub links: Vec<SetId>,
}

impl SetGroup {
    /// How many more link sets there are than base sets.
    pub fn rank(&self) -> isize {
        self.links.len() as isize - self.base.len() as isize
    }
}

/// A bit for each member of an exact set.
pub(crate) type Mask = u64;

/// Marks an exact set whose true member is placed. With two bits, its mask never looks like a single.
pub(crate) const SOLVED: Mask = 0b11 << (Mask::BITS - 2);

pub(crate) fn mask_of(indices: impl Iterator<Item = usize>) -> Mask {
    indices.fold(0, |mask, index| mask | 1 << index)
}
