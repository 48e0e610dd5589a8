//! What every part of an explanation looks at, and what it calls a clue or a house.

use clausoku_base::Deadline;

use super::effort::Effort;
use super::switches::Switches;
use super::title::{quoted, title};
use super::vocabulary::Vocabulary;
use crate::compile::{Compiled, Error};

pub(super) struct Scene<'a> {
    /// With switchable rules.
    pub compiled: &'a Compiled,
    /// The same puzzle, made for solving.
    pub solving: &'a Compiled,
    pub has_fog: bool,
    pub switches: &'a Switches,
    pub vocabulary: &'a Vocabulary,
    pub effort: &'a Effort<'a>,
}

impl Scene<'_> {
    /// Sets the scene of a puzzle that was compiled for `solving`, for as long as `act` takes.
    pub fn set<T>(
        solving: &Compiled,
        has_fog: bool,
        deadline: &Deadline,
        act: impl FnOnce(&Scene) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let compiled = &solving.switchable(deadline)?;
        let (switches, vocabulary) = (&Switches::new(compiled), &Vocabulary::new(compiled));
        act(&Scene { compiled, solving, has_fog, switches, vocabulary, effort: &Effort::new(deadline) })
    }

    pub fn title(&self, switch: usize) -> String {
        let reason = &self.switches.reasons[switch];
        reason.clue.map_or_else(|| reason.label.clone(), |clue| title(&self.compiled.puzzle.clues[clue]))
    }

    /// That of a rule which is always in force.
    pub fn title_of_rule(&self, origin: usize) -> Option<String> {
        let clue = self.compiled.theory.clues.iter().find(|clue| clue.rules.contains(&origin));
        let declared = || self.compiled.theory.rules.get(origin).map(|rule| quoted(&rule.span));
        clue.map(|clue| title(&self.compiled.puzzle.clues[clue.clue])).or_else(declared)
    }
}
