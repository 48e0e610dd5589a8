//! Dots, XV marks and negative rules.
//!
//! f-puzzles has its own idea of which edges a negative rule spares. So the pairs of digits that each
//! edge allows are worked out for the puzzle and for the link, and must be the same.

use std::collections::{BTreeMap, BTreeSet};

use clausoku_language::puzzle::Cell;
use itertools::{Itertools, iproduct};
use serde_json::json;

use super::clue::{Clue, Pairing};
use super::document::{Document, names};
use crate::editors::Relation::{Difference, Ratio, Sum};
use crate::editors::geometry::edge;
use crate::editors::{Ban, Relation};
use crate::fpuzzles::conventions::Negative;
use crate::results::Result;

pub(super) fn share_a_side(a: Cell, b: Cell) -> bool {
    a.orthogonal_distance(b) == 1
}

impl Document<'_> {
    pub fn mark(&mut self, clue: &Clue, cells: &[Cell], relation: Relation) -> Result<()> {
        clue.require(matches!(*cells, [a, b] if share_a_side(a, b)), "between cells that share no side")?;
        let (key, sentence) = match relation {
            Difference(1) => ("difference", "A white dot joins consecutive digits."),
            Difference(2..) => ("difference", "A number in a white dot is the difference of its digits."),
            Ratio(2) => ("ratio", "A black dot joins a digit and its double."),
            Ratio(3..) => ("ratio", "A number in a black dot is the ratio of its digits."),
            Sum(10) => ("xv", "An X joins digits that add up to 10."),
            Sum(5) => ("xv", "A V joins digits that add up to 5."),
            _ => return Err(clue.refusal("with this relation")),
        };
        let mut entry = json!({"cells": names(cells)});
        match relation {
            Difference(1) | Ratio(2) => {}
            Difference(number) | Ratio(number) => entry["value"] = json!(number.to_string()),
            Sum(total) => entry["value"] = json!(if total == 10 { "X" } else { "V" }),
        }
        self.push(key, entry);
        self.describe(sentence);
        self.seen.marks.insert((edge(cells[0], cells[1]), relation));
        Ok(())
    }

    /// A `kropki` or an `xv` clue, whose parameter `key` chooses between two sorts of mark.
    pub fn marks(&mut self, clue: &mut Clue, key: &str, options: [(&str, Relation); 2]) -> Result<()> {
        let (cells, chosen) = (clue.cells()?, clue.choice(key, &options.map(|(word, _)| word))?);
        let all_given = clue.list("allGiven", Clue::text)?;
        for (word, relation) in options {
            let mut pairs = clue.groups(word)?;
            pairs.extend((chosen == Some(word)).then(|| cells.clone()));
            pairs.iter().try_for_each(|pair| self.mark(clue, pair, relation))?;
            if all_given.contains(&word) {
                self.ban(clue, [relation].into(), &pairs);
            }
        }
        Ok(())
    }

    pub fn negative(&mut self, clue: &mut Clue) -> Result<()> {
        let relation = |pairing| if let Pairing::Mark(relation) = pairing { Some(relation) } else { None };
        let relations: Option<_> =
            clue.list("relations", Clue::recorded_pairing)?.into_iter().map(relation).collect();
        let relations = relations.ok_or_else(|| clue.refusal("with this relation"))?;
        let exempt = clue.groups("except")?;
        self.ban(clue, relations, &exempt);
        Ok(())
    }

    fn ban(&mut self, clue: &Clue, relations: BTreeSet<Relation>, exempt: &[Vec<Cell>]) {
        let exempt = exempt.iter().flat_map(|pair| pair.iter().tuple_windows()).map(|(&a, &b)| edge(a, b));
        let refusal = clue.refusal("with this negative rule").with_hint(
            "there, X and V are all given together, and a dot of either colour spares its edge from the rules of both",
        );
        self.seen.bans.push((Ban { relations, exempt: exempt.collect() }, refusal));
    }

    pub fn write_negatives(&mut self) -> Result<()> {
        let (bans, mut negatives) = (std::mem::take(&mut self.seen.bans), BTreeMap::new());
        for (ban, refusal) in &bans {
            for &relation in &ban.relations {
                let negative = Negative::about(relation);
                negatives.entry(negative).or_insert_with(|| (negative.ban(&self.seen.marks), refusal));
            }
        }
        if negatives.is_empty() {
            return Ok(());
        }
        let shown = self.seen.marks.iter().copied().into_group_map();
        let sides = self.puzzle.board.cells().tuple_combinations().filter(|&(a, b)| share_a_side(a, b));
        let digits = (1..=self.size).tuple_combinations::<(_, _)>();
        for (edge, (a, b)) in iproduct!(sides.map(|(a, b)| [a, b]), digits) {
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
                Negative::Consecutive => self.switch_on("nonconsecutive"),
                Negative::Ratio => {
                    self.push("negative", json!("ratio"));
                    for (_, ratio) in ban.relations.into_iter().map(Relation::parts) {
                        let subject = "Digits that share a side with no dot";
                        self.describe(format!("{subject} are not in the ratio 1:{ratio}."));
                    }
                }
                Negative::Xv => {
                    self.push("negative", json!("xv"));
                    self.describe("Digits that share a side with no X or V add up to neither 5 nor 10.");
                }
            }
        }
        Ok(())
    }
}
