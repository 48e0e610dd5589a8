//! Clues that can be switched off.

use clausoku_encodings::model::{Constraint, Literal, Model};
use clausoku_language::rules::Asserted;

use super::compiled::Compiled;

impl Compiled {
    /// For a [switchable](Self::switchable) puzzle: each clue that can be switched off, with the selectors of its rules.
    pub(crate) fn switches(&self) -> impl Iterator<Item = (&Asserted, &[Literal])> {
        let clues = self.theory.clues.iter().filter(|clue| !clue.narrows);
        clues.map(|clue| (clue, &self.grounding.selectors[clue.rules.clone()]))
    }

    /// Its model, in which every other rule holds outright.
    pub(crate) fn model_with_switches(&self) -> Model {
        let mut model = Model::clone(&self.grounding.model);
        for (rule, &selector) in self.grounding.selectors.iter().enumerate() {
            if !self.switches().any(|(clue, _)| clue.rules.contains(&rule)) {
                model.post(Constraint::Clause(vec![selector]), None, rule);
            }
        }
        model
    }
}
