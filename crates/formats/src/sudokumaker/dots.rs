//! Kropki dots, XV marks and the negative rules, from which the dots of other constraints exempt edges.

use std::collections::BTreeSet;

use clausoku_language::source::Span;

use super::numbering;
use crate::editors::{Ban, Draft, Edge, Relation};
use crate::json_tree::Json;
use crate::results::Result;

const MARK: &str = "a mark between two cells";

#[derive(Default)]
pub(super) struct Dots {
    /// Each dot, and whether it overrides the negative rule of the other colour.
    dots: BTreeSet<(Edge, Relation, bool)>,
    /// The edges of the dots that could not be read, which no negative rule may cover.
    unread: BTreeSet<Edge>,
    bans: Vec<(Ban, Span)>,
}

impl Dots {
    pub fn forbid_consecutive(&mut self, span: &Span) {
        let ban = Ban { relations: [Relation::Difference(1)].into(), exempt: BTreeSet::new() };
        self.bans.push((ban, span.clone()));
    }

    pub fn read(&mut self, draft: &mut Draft, entry: &Json, relation: fn(i64) -> Relation) -> Result<()> {
        let overrides = match relation(0) {
            Relation::Difference(_) => entry.flag_or("overrideNegativeRatios", true)?,
            Relation::Ratio(_) => entry.flag_or("overrideNegativeDifferences", true)?,
            Relation::Sum(_) => false,
        };
        let mut exempt = BTreeSet::new();
        for clue in entry.list("clues")? {
            draft.only_keys(clue, MARK, &[&["edge", "value"]])?;
            let result = numbering::edge(draft.board(), clue.require("edge")?).and_then(|edge| {
                exempt.insert(edge);
                match shown(clue, relation).inspect_err(|_| _ = self.unread.insert(edge))? {
                    Some(mark) => {
                        self.dots.insert((edge, mark, overrides));
                        draft.add(mark.clue(edge, &clue.span))?;
                    }
                    None => draft.warn_of_unfinished(&clue.span, "XV mark"),
                }
                Ok(())
            });
            draft.recover(MARK, result)?;
        }
        if let Some(negative) = entry.filled("negative") {
            let relations = negative.each(Json::integer)?.into_iter().map(relation).collect();
            self.bans.push((Ban { relations, exempt }, negative.span.clone()));
        }
        Ok(())
    }

    pub fn finish(self, draft: &mut Draft) -> Result<()> {
        let highest = draft.board().symbols.last().copied().unwrap_or_default();
        for (mut ban, span) in self.bans {
            let forbids = |relation| ban.relations.contains(&relation);
            let is_about_ratios = matches!(ban.relations.first(), Some(Relation::Ratio(_)));
            let lifts = |relation, overrides| match relation {
                Relation::Difference(number) => {
                    (number == 1 && forbids(relation)) || (overrides && is_about_ratios)
                }
                // Only where the two rules could clash: some pair in this ratio has a forbidden difference.
                Relation::Ratio(number @ 1..) if overrides => {
                    (1..=highest / number).any(|low| forbids(Relation::Difference(low * (number - 1))))
                }
                _ => false,
            };
            let lifted = self.dots.iter().filter(|&&(_, relation, overrides)| lifts(relation, overrides));
            ban.exempt.extend(lifted.map(|(edge, ..)| edge).chain(&self.unread).collect::<Vec<_>>());
            draft.add(ban.clue(&span))?;
        }
        Ok(())
    }
}

/// What a mark asks, unless it is an XV mark with no letter.
fn shown(clue: &Json, relation: fn(i64) -> Relation) -> Result<Option<Relation>> {
    let Some(value) = clue.filled("value") else {
        return Ok(match relation(0) {
            Relation::Difference(_) => Some(relation(1)),
            Relation::Ratio(_) => Some(relation(2)),
            Relation::Sum(_) => None,
        });
    };
    match relation(value.integer()?) {
        Relation::Sum(0) => Ok(None),
        Relation::Sum(total) if total != 5 && total != 10 => Err(value.expected("5 for a V or 10 for an X")),
        mark => Ok(Some(mark)),
    }
}
