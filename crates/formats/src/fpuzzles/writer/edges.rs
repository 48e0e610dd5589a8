//! Dots, XV marks and negative rules.
//!
//! f-puzzles has its own idea of which edges a negative rule spares. So the pairs of digits that each
//! edge allows are worked out for the puzzle and for the link, and must be the same.

use std::collections::{BTreeMap, BTreeSet};

use clausoku_language::puzzle::Cell;
use itertools::{Itertools, iproduct};
use serde_json::json;

use super::clue::{Clue, Pairing};
use super::sheet::{Sheet, names};
use crate::editors::geometry::edge;
use crate::editors::{Ban, Relation};
use crate::fpuzzles::conventions::Negative;
use crate::results::Result;

pub(super) fn share_a_side(a: Cell, b: Cell) -> bool {
    a.orthogonal_distance(b) == 1
}

impl Sheet<'_> {
    pub(super) fn mark(&mut self, clue: &Clue, cells: &[Cell], relation: Relation) -> Result<()> {
        clue.require(matches!(*cells, [a, b] if share_a_side(a, b)), "between cells that share no side")?;
        let (key, value, sentence) = match relation {
            Relation::Difference(1) => ("difference", None, "A white dot joins consecutive digits."),
            Relation::Difference(number @ 2..) => (
                "difference",
                Some(number.to_string()),
                "A number in a white dot is the difference of its digits.",
            ),
            Relation::Ratio(2) => ("ratio", None, "A black dot joins a digit and its double."),
            Relation::Ratio(number @ 3..) => {
                ("ratio", Some(number.to_string()), "A number in a black dot is the ratio of its digits.")
            }
            Relation::Sum(10) => ("xv", Some("X".into()), "An X joins digits that add up to 10."),
            Relation::Sum(5) => ("xv", Some("V".into()), "A V joins digits that add up to 5."),
            _ => return Err(clue.refusal("with this relation")),
        };
        let mut entry = json!({"cells": names(cells)});
        value.into_iter().for_each(|value| entry["value"] = json!(value));
        self.push(key, entry);
        self.say(sentence);
        self.marks.insert((edge(cells[0], cells[1]), relation));
        Ok(())
    }

    /// A `kropki` or an `xv` clue, whose `parameter` chooses between two sorts of mark.
    pub(super) fn marks(
        &mut self,
        clue: &mut Clue,
        parameter: &str,
        sorts: [(&str, Relation); 2],
    ) -> Result<()> {
        let (cells, chosen) = (clue.cells()?, clue.choice(parameter, &sorts.map(|(word, _)| word))?);
        let all_given = clue.list("allGiven", Clue::text)?;
        for (word, relation) in sorts {
            let mut pairs = clue.groups(word)?;
            pairs.extend((chosen == Some(word)).then(|| cells.clone()));
            pairs.iter().try_for_each(|pair| self.mark(clue, pair, relation))?;
            if all_given.contains(&word) {
                self.ban(clue, [relation].into(), &pairs);
            }
        }
        Ok(())
    }

    pub(super) fn negative(&mut self, clue: &mut Clue) -> Result<()> {
        let relation = |pairing| match pairing {
            Pairing::Mark(relation) => Ok(relation),
            _ => Err(()),
        };
        let relations =
            clue.list("relations", Clue::recorded_pairing)?.into_iter().map(relation).try_collect();
        let relations = relations.map_err(|()| clue.refusal("with this relation"))?;
        let exempt = clue.groups("except")?;
        self.ban(clue, relations, &exempt);
        Ok(())
    }

    fn ban(&mut self, clue: &Clue, relations: BTreeSet<Relation>, exempt: &[Vec<Cell>]) {
        let exempt = exempt.iter().flat_map(|pair| pair.iter().tuple_windows()).map(|(&a, &b)| edge(a, b));
        let refusal = clue.refusal("with this negative rule").with_hint(
            "there, X and V are all given together, and a dot of either colour spares its edge from the rules of both",
        );
        self.bans.push((Ban { relations, exempt: exempt.collect() }, refusal));
    }

    pub fn write_negatives(&mut self) -> Result<()> {
        let (bans, mut negatives) = (std::mem::take(&mut self.bans), BTreeMap::new());
        for (ban, refusal) in &bans {
            for &relation in &ban.relations {
                let negative = Negative::about(relation);
                negatives.entry(negative).or_insert_with(|| (negative.ban(&self.marks), refusal));
            }
        }
        if negatives.is_empty() {
            return Ok(());
        }
        let shown = self.marks.iter().copied().into_group_map();
        let sides = self.puzzle.board.cells().tuple_combinations().filter(|&(a, b)| share_a_side(a, b));
        for (edge, (a, b)) in
            iproduct!(sides.map(|(a, b)| [a, b]), (1..=self.size).tuple_combinations::<(_, _)>())
        {
            let ours = bans.iter().find(|(ban, _)| ban.forbids(edge, a, b)).map(|(_, refusal)| refusal);
            let theirs =
                negatives.values().find(|(ban, _)| ban.forbids(edge, a, b)).map(|&(_, refusal)| refusal);
            let fits_marks = || shown.get(&edge).into_iter().flatten().all(|relation| relation.holds(a, b));
            if let Some(refusal) = ours.xor(theirs).filter(|_| fits_marks()) {
                return Err(refusal.clone());
            }
        }
        for (negative, (ban, _)) in negatives {
            match negative {
                Negative::Consecutive => {
                    self.switch_on(
                        "nonconsecutive",
                        "Digits that share a side with no dot are not consecutive.",
                    );
                }
                Negative::Ratio => {
                    self.push("negative", json!("ratio"));
                    for relation in ban.relations {
                        if let Relation::Ratio(number) = relation {
                            self.say(format!(
                                "Digits that share a side with no dot are not in the ratio 1:{number}."
                            ));
                        }
                    }
                }
                Negative::Xv => {
                    self.push("negative", json!("xv"));
                    self.say("Digits that share a side with no X or V add up to neither 5 nor 10.");
                }
            }
        }
        Ok(())
    }
}
