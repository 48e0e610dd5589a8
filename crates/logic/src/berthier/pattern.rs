//! What the searches for whips and for braids share.

use clausoku_base::{Deadline, Timed};

use super::effects::Object;
use crate::ids::{Candidate, Mask, SetGroup, SetId};

/// The sets of a whip or a braid in order. The last is emptied.
pub(crate) type Pattern = Vec<Link>;

/// A set with its left-linking candidate and its right-linking object.
pub(crate) struct Link {
    pub set: SetId,
    /// A braid may have any member that is excluded.
    pub left: Option<Candidate>,
    pub right: Right,
}

pub(crate) enum Right {
    Object(Object),
    Subset(SetGroup),
    Nothing,
}

/// The search for one family.
pub(crate) trait Finder {
    /// A pattern on `target` with at most `length` sets.
    fn find(&mut self, domains: &[Mask], target: Candidate, length: usize) -> Timed<Option<Pattern>>;

    /// How many partial patterns it has tried.
    fn nodes(&self) -> u64;

    /// Whether a longer pattern might be found where none was since this was last asked.
    fn take_was_cut(&mut self) -> bool {
        true
    }
}

/// Counts a node of a search, and looks at the clock now and then.
#[inline]
pub(super) fn count_node(nodes: &mut u64, deadline: &Deadline) -> Timed<()> {
    *nodes += 1;
    if nodes.is_multiple_of(1 << 12) { deadline.check() } else { Ok(()) }
}
