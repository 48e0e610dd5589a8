//! Questions about a puzzle's first position: its ratings, its links, and what follows from sets.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_language::source::Diagnostic;
use clausoku_logic::{Candidate, Misnamed, Position, Rating, SetGroup, SetId, View};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::layout::{self, Reading};
use crate::compile::{Compiled, Error};

/// A puzzle's houses and pairs, with its givens placed and the digits that single cells refuse taken out.
pub struct Study {
    compiled: Arc<Compiled>,
    reading: Arc<Reading>,
}

/// The links of a position, in Eureka notation.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Links {
    /// All of them.
    pub strong: Vec<StrongLink>,
    /// Those between the ends of strong links.
    pub weak: Vec<String>,
}

/// Two ends of which one is true.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct StrongLink {
    /// The name of its kind.
    pub kind: &'static str,
    /// Its notation.
    pub link: String,
}

/// The candidates that lie in three sets or more.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Triplets {
    /// Those in two or more base sets and a link set.
    pub set: Vec<String>,
    /// Those in a base set and two or more link sets.
    pub link: Vec<String>,
}

/// Some sets, and exactly what follows from them. Sets are named as in `r21`, and candidates as in `r1c3<>7`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SetReport {
    /// The sets with exactly one true member.
    pub base: Vec<String>,
    /// The sets with at most one.
    pub links: Vec<String>,
    /// Both lists in their short forms, as in `r2(12) / c2(48)`.
    pub notation: String,
    /// How many more link sets there are than base sets.
    pub rank: isize,
    /// Whether the sets can all hold. If not, nothing is concluded.
    #[serde(rename = "consistent")]
    pub is_consistent: bool,
    /// Where the sets overlap.
    pub triplets: Triplets,
    /// The members that are false.
    pub eliminations: Vec<String>,
    /// The members that are true.
    pub placements: Vec<String>,
}

fn misnamed(fault: Misnamed) -> Diagnostic {
    Diagnostic::new(fault.to_string())
}

impl Study {
    /// It shares its work with `earlier`, if the two puzzles share their constraints.
    ///
    /// # Errors
    ///
    /// If the board is too large for logic.
    pub fn new(compiled: Arc<Compiled>, earlier: Option<&Self>) -> Result<Self, Error> {
        let grounding = &compiled.grounding;
        let reading = match earlier.filter(|earlier| Arc::ptr_eq(&earlier.compiled.grounding, grounding)) {
            Some(earlier) => Arc::clone(&earlier.reading),
            None => {
                let (plain, guarded): (Vec<_>, Vec<_>) =
                    grounding.model.constraints().iter().partition(|own| own.guard.is_none());
                let reading = layout::read(
                    &compiled.puzzle.board,
                    grounding,
                    plain.into_iter().map(|own| (own, own.origin)),
                )?;
                Arc::new(Reading {
                    beyond: reading.beyond.or(guarded.first().map(|own| own.origin)),
                    ..reading
                })
            }
        };
        Ok(Self { compiled, reading })
    }

    /// The puzzle that is studied.
    pub fn compiled(&self) -> &Compiled {
        &self.compiled
    }

    fn position(&self) -> Result<Position<'_>, Diagnostic> {
        let (structure, puzzle) = (&self.reading.structure, &self.compiled.puzzle);
        let mut position = Position::new(structure);
        self.reading
            .excluded
            .iter()
            .for_each(|&(cell, digit)| position.eliminate(structure.candidate(cell, digit)));
        for given in &puzzle.givens {
            let candidate = self
                .compiled
                .grounding
                .digit_literal(given.cell, given.digit)
                .and_then(|own| self.compiled.candidate(&position, own))
                .filter(|&own| position.has(own));
            position.place(
                candidate.ok_or_else(|| {
                    given.span.diagnostic("this given clashes with a clue or another given")
                })?,
            );
        }
        Ok(position)
    }

    /// Each rating, which is `None` if no length is enough. There are none unless the digits are unique.
    ///
    /// # Errors
    ///
    /// If some rule is more than houses and relations between two digits, or the deadline passes.
    pub fn rate(&self, ratings: &[Rating], deadline: &Deadline) -> Result<Option<Vec<Option<usize>>>, Error> {
        if let Some(rule) = self.reading.beyond {
            let fault =
                Diagnostic::new("ratings are defined only for houses and relations between two digits")
                    .with_hint("`explain` takes every rule");
            return Err(self
                .compiled
                .theory
                .rules
                .get(rule)
                .map_or(fault.clone(), |rule| fault.at(&rule.span))
                .into());
        }
        let Some(solution) = self.compiled.only_digits(deadline)? else { return Ok(None) };
        let position = self.position()?;
        let literals = solution
            .digits
            .iter()
            .filter_map(|(&cell, &digit)| self.compiled.grounding.digit_literal(cell, digit));
        let solution = literals.filter_map(|own| self.compiled.candidate(&position, own)).collect_vec();
        Ok(Some(ratings.iter().map(|&rating| position.rate(rating, &solution, deadline)).try_collect()?))
    }

    /// Every strong link, and the weak links between them.
    pub fn links(&self) -> Result<Links, Error> {
        let (position, structure) = (self.position()?, &self.reading.structure);
        let strong = position.strong_links().into_iter().map(|link| StrongLink {
            kind: link.kind.name(),
            link: structure.strong_link_name(&link.ends[0], &link.ends[1]),
        });
        let weak = position
            .weak_links()
            .into_iter()
            .map(|ends| ends.map(|end| structure.node_name(&end)).join(" - "));
        Ok(Links { strong: strong.unique().collect(), weak: weak.collect() })
    }

    /// A side of the extended board: a heading, and a line for each house.
    pub fn view(&self, view: View) -> Result<Vec<Vec<String>>, Error> {
        Ok(self.position()?.view(view))
    }

    /// What follows from the named sets. For `links`, `all` stands for every other set.
    ///
    /// # Errors
    ///
    /// If a name stands for no set, or a base set need not have a true member.
    pub fn sets(&self, base: &str, links: &str, deadline: &Deadline) -> Result<SetReport, Error> {
        let structure = &self.reading.structure;
        let base = structure.read_sets(base).map_err(misnamed)?;
        if let Some(&loose) = base.iter().find(|&&set| !structure.is_exact(set)) {
            let name = structure.set_name(loose);
            return Err(Diagnostic::new(format!(
                "`{name}` need not have a true member, so it cannot be a base set"
            ))
            .into());
        }
        let links = match links {
            "all" => structure.sets().filter(|set| !base.contains(set)).collect(),
            _ => structure.read_sets(links).map_err(misnamed)?,
        };
        self.report(&self.position()?, &SetGroup { base, links }, deadline)
    }

    /// A minimal group of sets for a statement such as `r1c3<>7` or `r1c3=7`, if the sets imply it.
    pub fn prove(&self, statement: &str, deadline: &Deadline) -> Result<Option<SetReport>, Error> {
        let (position, conclusion) =
            (self.position()?, self.reading.structure.read_conclusion(statement).map_err(misnamed)?);
        position
            .prove(conclusion, deadline)?
            .map(|group| self.report(&position, &group, deadline))
            .transpose()
    }

    /// The groups of cells and as many link sets that eliminate something.
    pub fn rank_zero(&self, deadline: &Deadline) -> Result<Vec<SetReport>, Error> {
        let position = self.position()?;
        position
            .rank_zero_groups(deadline)?
            .iter()
            .map(|group| self.report(&position, group, deadline))
            .collect()
    }

    fn report(&self, position: &Position, group: &SetGroup, deadline: &Deadline) -> Result<SetReport, Error> {
        let (structure, found) = (position.structure(), position.consequences(group, deadline)?);
        let sets = |sets: &[SetId]| sets.iter().map(|&set| structure.set_name(set)).collect();
        let candidates =
            |all: &[Candidate], sign| all.iter().map(|&own| structure.candidate_name(own, sign)).collect();
        Ok(SetReport {
            base: sets(&group.base),
            links: sets(&group.links),
            notation: structure.group_name(group),
            rank: group.rank(),
            is_consistent: found.is_consistent,
            triplets: Triplets {
                set: candidates(&found.set_triplets, "n"),
                link: candidates(&found.link_triplets, "n"),
            },
            eliminations: candidates(&found.eliminations, "<>"),
            placements: candidates(&found.placements, "="),
        })
    }
}
