//! What made a change to the store. It is enough to work out the reason later, if that is wanted.

/// The kinds of step. Each comes with a number, which is explained here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// Nothing implies it. The number is unused.
    Decision,
    /// The word with this number is fixed, and differs.
    Peer,
    /// A value has one home left in a house. The number is a [`Lane`](super::tallies::Lane).
    HiddenSingle,
    /// The word differs from every home of such a value.
    Pointing,
    /// The arc of a pair table.
    Arc,
    Clause,
    Learned,
    Propagator,
}

/// A rule and its number, in the room that a change has to spare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cause(u32);

impl Cause {
    pub const DECISION: Self = Self(0);
    const RULE_BITS: u32 = 3;

    #[inline]
    pub fn new(rule: Rule, number: u32) -> Self {
        Self(number << Self::RULE_BITS | rule as u32)
    }

    #[inline]
    pub fn rule(self) -> Rule {
        use Rule::*;
        [Decision, Peer, HiddenSingle, Pointing, Arc, Clause, Learned, Propagator][self.0 as usize % 8]
    }

    #[inline]
    pub fn number(self) -> usize {
        (self.0 >> Self::RULE_BITS) as usize
    }
}
