//! The set of truths that have been required, each with the guards under which it was.

use clausoku_encodings::model::Literal;
use rustc_hash::FxHashSet;

use super::circuit::Truth;

/// Nearly every truth has one guard at most, and is then found without hashing.
#[derive(Default)]
pub(super) struct RequiredTruths {
    /// By the place of the truth.
    entries: Vec<Entry>,
    later_guards: FxHashSet<(Truth, Literal)>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    everywhere: bool,
    first_guard: Option<Literal>,
    has_later_guards: bool,
}

impl RequiredTruths {
    /// Whether it is new.
    pub fn insert(&mut self, truth: Truth, guard: Option<Literal>) -> bool {
        if self.entries.len() <= truth.index() {
            self.entries.resize((truth.index() + 1).next_multiple_of(256), Entry::default());
        }
        let entry = &mut self.entries[truth.index()];
        match (guard, entry.first_guard) {
            (None, _) => !std::mem::replace(&mut entry.everywhere, true),
            (Some(guard), Some(first)) if guard != first => {
                entry.has_later_guards = true;
                self.later_guards.insert((truth, guard))
            }
            (Some(guard), _) => entry.first_guard.replace(guard).is_none(),
        }
    }

    /// Whether it is required everywhere, or under `guard`.
    pub fn covers(&self, truth: Truth, guard: Option<Literal>) -> bool {
        let Some(entry) = self.entries.get(truth.index()) else { return false };
        let is_later = |guard| entry.has_later_guards && self.later_guards.contains(&(truth, guard));
        entry.everywhere || guard.is_some_and(|guard| entry.first_guard == Some(guard) || is_later(guard))
    }
}
