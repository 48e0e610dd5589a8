//! The terms of the prelude for which the model has a constraint.
//!
//! Each means what its formula says, and the judge knows nothing else of it. The compiler may take a call
//! whole where its arguments suit the constraint, and otherwise grounds the formula too.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idiom {
    AllDifferentLists,
    AreAnagrams,
    FirstDropsTo,
    IsNumbered,
    IsSandwich,
    Place,
    ShowsEach,
    SomeAddUpTo,
    Standing,
    Tally,
    VisibleCount,
}

impl Idiom {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "allDifferentLists" => Self::AllDifferentLists,
            "areAnagrams" => Self::AreAnagrams,
            "firstDropsTo" => Self::FirstDropsTo,
            "isNumbered" => Self::IsNumbered,
            "isSandwich" => Self::IsSandwich,
            "place" => Self::Place,
            "showsEach" => Self::ShowsEach,
            "someAddUpTo" => Self::SomeAddUpTo,
            "standing" => Self::Standing,
            "tally" => Self::Tally,
            "visibleCount" => Self::VisibleCount,
            _ => return None,
        })
    }
}
