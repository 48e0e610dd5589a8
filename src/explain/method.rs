//! The ways of finding steps, and their order.

use std::str::FromStr;

use clausoku_language::source::Diagnostic;
use clausoku_logic::Family;
use itertools::Itertools;

/// A way of finding steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// A named pattern of links.
    Pattern(Family),
    /// One clue by itself.
    Clue,
    /// One clue with the houses of its cells.
    Combination,
    /// Innies and outies.
    Sum,
    /// An assumption that soon fails, by way of clues.
    Contradiction,
    /// One that fails in each of a few cases.
    Cases,
    /// A few clues and houses together.
    Clues,
    /// A minimal set of clues and houses, however large.
    Core,
}

impl Method {
    /// Every method by its name.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let patterns = Family::NAMED.into_iter().map(|(name, family)| (name, Self::Pattern(family)));
        patterns.chain([
            ("clue", Self::Clue),
            ("combination", Self::Combination),
            ("sum", Self::Sum),
            ("contradiction", Self::Contradiction),
            ("cases", Self::Cases),
            ("clues", Self::Clues),
            ("core", Self::Core),
        ])
    }

    pub(super) fn family(&self) -> Option<Family> {
        if let Self::Pattern(family) = *self { Some(family) } else { None }
    }
}

/// Methods in the order in which they are tried. The default finishes every unique puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Methods(pub Vec<Method>);

impl Default for Methods {
    fn default() -> Self {
        let usual = "single,clue,locked,combination,subset,sum,turbot,empty-rectangle,xy-wing,w-wing,remote-pair,\
            contradiction,x-chain,xy-chain,aic,grouped-aic,als-xz,als-xy-wing,als-chain,rank-0,\
            z-chain,t-whip,whip,g-whip,s-whip,braid,g-braid,s-braid,cases,core";
        usual.parse().expect("each is the name of a method")
    }
}

impl FromStr for Methods {
    type Err = Diagnostic;

    /// Reads names between commas.
    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let method = |name: &str| {
            let names = || Method::named().map(|(name, _)| name);
            Method::named().find_map(|(known, method)| (known == name).then_some(method)).ok_or_else(|| {
                let hint = format!("the families are {}", names().format(", "));
                Diagnostic::new(format!("there is no family `{name}`"))
                    .with_hint(hint)
                    .suggesting(name, names())
            })
        };
        text.split(',').map(str::trim).map(method).try_collect().map(Self)
    }
}
