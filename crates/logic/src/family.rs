//! The families of patterns, and the steps that they give.

use clausoku_base::named_enum;
use itertools::Itertools;

use crate::ids::{Candidate, SetId};

named_enum! {
    /// A kind of pattern. The simpler comes first.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Family {
        /// The last member of an exact set.
        Single = "single",
        /// What is linked to every member of an exact set.
        Locked = "locked",
        /// Naked, hidden and super-hidden subsets together, smallest first.
        Subset = "subset",
        /// So many cells of a house with so many digits between them.
        Naked = "naked",
        /// So many digits of a house in so many cells.
        Hidden = "hidden",
        /// A digit in so many rows and as many columns.
        Fish = "fish",
        /// Two bilocal links of one digit: a skyscraper, a 2-string kite or a turbot fish.
        Turbot = "turbot",
        /// A digit's link in a box, and another link of that digit.
        EmptyRectangle = "empty-rectangle",
        /// Three bivalue cells.
        XyWing = "xy-wing",
        /// Two cells with the same two digits, and a bilocal link between them.
        WWing = "w-wing",
        /// Four or more cells with the same two digits.
        RemotePair = "remote-pair",
        /// Bilocal links of one digit.
        XChain = "x-chain",
        /// Bivalue cells.
        XyChain = "xy-chain",
        /// Bivalue and bilocal links, in a chain or a loop.
        Aic = "aic",
        /// All six kinds of strong link.
        GroupedAic = "grouped-aic",
        /// Two almost locked sets.
        AlsXz = "als-xz",
        /// Three.
        AlsXyWing = "als-xy-wing",
        /// Any number of almost locked sets, almost hidden sets and almost fish.
        AlsChain = "als-chain",
        /// Cells that are covered by as many link sets.
        RankZero = "rank-0",
        /// A whip whose sets have two members each.
        BivalueChain = "bivalue-chain",
        /// A whip whose further members are linked to the target.
        ZChain = "z-chain",
        /// A whip whose further members are linked to earlier right-linking candidates.
        TWhip = "t-whip",
        /// Each set follows from the one before, given the target and all before that.
        Whip = "whip",
        /// A whip whose right-linking objects may be groups.
        GWhip = "g-whip",
        /// A whip whose right-linking objects may be subsets.
        SWhip = "s-whip",
        /// Each set follows from the target or any earlier one.
        Braid = "braid",
        /// A braid whose right-linking objects may be groups.
        GBraid = "g-braid",
        /// A braid whose right-linking objects may be subsets.
        SBraid = "s-braid",
    }
}

impl Family {
    /// Whether it is one of Berthier's chains, which are tried together, length by length.
    pub fn is_berthiers(self) -> bool {
        self >= Self::BivalueChain
    }
}

/// How far to look for steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Whether to list every step of every family, or to stop at the simplest.
    pub wants_all: bool,
    /// The most sets in a chain, a whip or a braid. Without it, each family has a limit that keeps it quick.
    pub longest: Option<usize>,
}

impl Limits {
    pub(crate) fn most_steps(self) -> usize {
        if self.wants_all { usize::MAX } else { 1 }
    }
}

/// One deduction. What it concludes follows from its base sets and the links among their members and its targets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The family that found it.
    pub family: Family,
    /// What the pattern is usually called.
    pub name: String,
    /// The pattern, in the notation of its family.
    pub notation: String,
    /// Why it holds, as a sentence that stops before its conclusion.
    pub why: String,
    /// The exact sets that it reasons from. Their number is its length.
    pub base: Vec<SetId>,
    /// The candidates that are true.
    pub placements: Vec<Candidate>,
    /// The candidates that are false, ascending.
    pub eliminations: Vec<Candidate>,
}

impl Step {
    pub(crate) fn new(
        family: Family,
        name: impl Into<String>,
        notation: String,
        base: Vec<SetId>,
        eliminations: impl IntoIterator<Item = Candidate>,
    ) -> Self {
        let eliminations = eliminations.into_iter().sorted_unstable().dedup().collect();
        Self {
            family,
            name: name.into(),
            notation,
            why: String::new(),
            base,
            placements: vec![],
            eliminations,
        }
    }

    pub(crate) fn because(self, why: String) -> Self {
        Self { why, ..self }
    }
}
