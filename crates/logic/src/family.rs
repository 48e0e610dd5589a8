//! The families of patterns, and the steps that they give.

use itertools::Itertools;

use crate::ids::{Candidate, SetId};

/// A kind of pattern. The simpler comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Family {
    /// The last member of an exact set.
    Single,
    /// What is linked to every member of an exact set.
    Locked,
    /// Naked, hidden and super-hidden subsets together, smallest first.
    Subset,
    /// So many cells of a house with so many digits between them.
    Naked,
    /// So many digits of a house in so many cells.
    Hidden,
    /// A digit in so many rows and as many columns.
    Fish,
    /// Two bilocal links of one digit: a skyscraper, a 2-string kite or a turbot fish.
    Turbot,
    /// A digit's link in a box, and another link of that digit.
    EmptyRectangle,
    /// Three bivalue cells.
    XyWing,
    /// Two cells with the same two digits, and a bilocal link between them.
    WWing,
    /// Four or more cells with the same two digits.
    RemotePair,
    /// Bilocal links of one digit.
    XChain,
    /// Bivalue cells.
    XyChain,
    /// Bivalue and bilocal links, in a chain or a loop.
    Aic,
    /// All six kinds of strong link.
    GroupedAic,
    /// Cells that are covered by as many link sets.
    RankZero,
    /// A whip whose sets have two members each.
    BivalueChain,
    /// A whip whose further members are linked to the target.
    ZChain,
    /// A whip whose further members are linked to earlier right-linking candidates.
    TWhip,
    /// Each set follows from the one before, given the target and all before that.
    Whip,
    /// A whip whose right-linking objects may be groups.
    GWhip,
    /// A whip whose right-linking objects may be subsets.
    SWhip,
    /// Each set follows from the target or any earlier one.
    Braid,
    /// A braid whose right-linking objects may be groups.
    GBraid,
    /// A braid whose right-linking objects may be subsets.
    SBraid,
}

impl Family {
    /// Every family by its name, simplest first.
    pub const NAMED: [(&str, Self); 25] = [
        ("single", Self::Single),
        ("locked", Self::Locked),
        ("subset", Self::Subset),
        ("naked", Self::Naked),
        ("hidden", Self::Hidden),
        ("fish", Self::Fish),
        ("turbot", Self::Turbot),
        ("empty-rectangle", Self::EmptyRectangle),
        ("xy-wing", Self::XyWing),
        ("w-wing", Self::WWing),
        ("remote-pair", Self::RemotePair),
        ("x-chain", Self::XChain),
        ("xy-chain", Self::XyChain),
        ("aic", Self::Aic),
        ("grouped-aic", Self::GroupedAic),
        ("rank-0", Self::RankZero),
        ("bivalue-chain", Self::BivalueChain),
        ("z-chain", Self::ZChain),
        ("t-whip", Self::TWhip),
        ("whip", Self::Whip),
        ("g-whip", Self::GWhip),
        ("s-whip", Self::SWhip),
        ("braid", Self::Braid),
        ("g-braid", Self::GBraid),
        ("s-braid", Self::SBraid),
    ];

    /// Its name in [`NAMED`](Self::NAMED).
    pub fn name(self) -> &'static str {
        let (name, _) = Self::NAMED[self as usize];
        name
    }

    /// Whether it is one of Berthier's chains, which are tried together, length by length.
    pub(crate) fn is_berthiers(self) -> bool {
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
    /// The exact sets that it reasons from.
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
        Self { family, name: name.into(), notation, base, placements: vec![], eliminations }
    }
}
