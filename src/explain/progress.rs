//! What is known along a path, kept alike for the links, for the conditions and for the SAT solver.

use clausoku_encodings::model::Literal;
use clausoku_language::puzzle::{Cell, Fact, Facts};
use clausoku_logic::{Candidate, Position};
use indexmap::IndexSet;
use itertools::Itertools;

use super::scene::Scene;
use super::vocabulary::{Mask, Removal, Subject};

pub(super) struct Progress<'a> {
    scene: &'a Scene<'a>,
    pub masks: Vec<Mask>,
    /// The literals that are known to be false, in the order in which they were found.
    pub denied: IndexSet<Literal>,
    /// The cells in which a digit is placed, in order.
    pub filled: IndexSet<(Cell, i64)>,
}

impl<'a> Progress<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        Self { scene, masks: scene.vocabulary.everything(), denied: IndexSet::new(), filled: IndexSet::new() }
    }

    pub fn facts(&self, position: &Position, candidates: &[Candidate]) -> Vec<Fact> {
        let compiled = self.scene.compiled;
        candidates.iter().map(|&candidate| compiled.fact(compiled.literal_of(position, candidate))).collect()
    }

    /// The same as what a step finds.
    pub fn stated(&self, literals: impl IntoIterator<Item = Literal>) -> Facts {
        let (mut facts, vocabulary) = (Facts::default(), self.scene.vocabulary);
        for literal in literals {
            let part = vocabulary
                .index(literal.var)
                .and_then(|index| vocabulary.variables[index].fact(literal.place as usize, literal.positive));
            match (part, literal.positive) {
                (Some(fact), _) => facts.unknowns.push(fact),
                (_, true) => facts.placements.push(self.scene.compiled.fact(literal)),
                _ => facts.eliminations.push(self.scene.compiled.fact(literal)),
            }
        }
        facts
    }

    fn literals(&self, facts: &Facts) -> Vec<Literal> {
        let Scene { compiled, vocabulary, .. } = self.scene;
        let unknowns = facts.unknowns.iter().filter_map(|fact| {
            let variable = vocabulary.about(&Subject::Part(fact.unknown.clone(), fact.key.clone()))?;
            let place = variable.values.iter().position(|value| *value == fact.value)?;
            Some(Literal { positive: fact.holds, ..variable.var.takes(place) })
        });
        let denied = facts.eliminations.iter().map(|&fact| !compiled.literal(fact));
        facts.placements.iter().map(|&fact| compiled.literal(fact)).chain(denied).chain(unknowns).collect()
    }

    /// What the `facts` take from each variable that is spoken of.
    pub fn removals(&self, facts: &Facts) -> Vec<Removal> {
        let removal = |Literal { var, place, positive }| {
            Some((self.scene.vocabulary.index(var)?, if positive { !(1 << place) } else { 1 << place }))
        };
        let all = self.literals(facts).into_iter().filter_map(removal).sorted();
        let merged =
            all.coalesce(|(a, x), (b, y)| if a == b { Ok((a, x | y)) } else { Err(((a, x), (b, y))) });
        merged.map(|(index, gone): Removal| (index, gone & self.masks[index])).collect()
    }

    fn deny(&mut self, position: &mut Position, literal: Literal) {
        self.denied.insert(literal);
        self.scene
            .vocabulary
            .index(literal.var)
            .into_iter()
            .for_each(|index| self.masks[index] &= !(1 << literal.place));
        self.scene
            .compiled
            .candidate(position, literal)
            .into_iter()
            .for_each(|candidate| position.eliminate(candidate));
    }

    /// Takes out of a new position what is known to be false.
    pub fn restore(&self, position: &mut Position) {
        for &literal in &self.denied {
            self.scene
                .compiled
                .candidate(position, literal)
                .into_iter()
                .for_each(|candidate| position.eliminate(candidate));
        }
    }

    /// Makes the `facts` known, and adds to them what the digits placed clear.
    pub fn apply(&mut self, position: &mut Position, facts: &mut Facts) {
        let compiled = self.scene.compiled;
        for literal in self.literals(facts).into_iter().sorted_by_key(|literal| literal.positive) {
            let others =
                (0..compiled.grounding.model.domain(literal.var).len()).map(|place| literal.var.takes(place));
            match (literal.positive, compiled.candidate(position, literal)) {
                (false, _) => self.deny(position, !literal),
                (true, None) => {
                    others.filter(|&other| other != literal).for_each(|other| self.deny(position, other))
                }
                (true, Some(candidate)) => {
                    let cleared = position.place(candidate);
                    facts.cleared.extend(self.facts(position, &cleared));
                    cleared
                        .iter()
                        .for_each(|&other| self.deny(position, compiled.literal_of(position, other)));
                    if let Fact::Digit(cell, digit) = compiled.fact(literal) {
                        self.filled.insert((cell, digit));
                    }
                }
            }
        }
    }
}
