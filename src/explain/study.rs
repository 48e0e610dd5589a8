//! Questions about a puzzle's first position: its ratings, its links, and what follows from sets.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_language::puzzle::{Cell, Hint};
use clausoku_language::source::Diagnostic;
use clausoku_logic::{Candidate, Position, Rating, SetGroup, SetId, View};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::layout::{self, LinkModel};
use super::rating::{Hardest, Rated, with_clues};
use super::scene::Scene;
use super::trials::carries_over;
use crate::compile::{Compiled, Error};

/// A puzzle's houses and pairs, with its givens placed and the digits that single cells refuse taken out.
pub struct Study {
    compiled: Arc<Compiled>,
    model: Arc<LinkModel>,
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
    /// How many base sets there are, which compares with the length of a chain.
    pub length: usize,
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

impl Study {
    /// It shares its work with `earlier`, if the two puzzles share their constraints.
    ///
    /// # Errors
    ///
    /// If the board is too large for logic.
    pub fn new(compiled: Arc<Compiled>, earlier: Option<&Self>) -> Result<Self, Error> {
        let grounding = &compiled.grounding;
        let model = match earlier.filter(|earlier| Arc::ptr_eq(&earlier.compiled.grounding, grounding)) {
            Some(earlier) => Arc::clone(&earlier.model),
            None => {
                let (plain, guarded): (Vec<_>, Vec<_>) =
                    grounding.model.constraints().iter().partition(|posted| posted.guard.is_none());
                let plain = plain.into_iter().map(|posted| (posted, posted.origin));
                let mut model = layout::read(&compiled.puzzle.board, grounding, plain)?;
                model.unsupported = model.unsupported.or(guarded.first().map(|posted| posted.origin));
                Arc::new(model)
            }
        };
        Ok(Self { compiled, model })
    }

    /// The puzzle that is studied.
    pub fn compiled(&self) -> &Compiled {
        &self.compiled
    }

    fn position(&self) -> Result<Position<'_>, Diagnostic> {
        let LinkModel { structure, excluded, .. } = &*self.model;
        let mut position = Position::new(structure);
        excluded.iter().for_each(|&(cell, digit)| position.eliminate(structure.candidate(cell, digit)));
        for given in &self.compiled.puzzle.givens {
            let clash = || given.span.diagnostic("this given clashes with a clue or another given");
            position.place(self.candidate(&position, given.cell, given.digit).ok_or_else(clash)?);
        }
        Ok(position)
    }

    /// `None` if it is gone.
    fn candidate(&self, position: &Position, cell: Cell, digit: i64) -> Option<Candidate> {
        let literal = self.compiled.grounding.digit_literal(cell, digit)?;
        self.compiled.candidate(position, literal).filter(|&candidate| position.has(candidate))
    }

    /// Whether its rules are all houses and relations between two digits, so that it has every rating.
    pub fn has_only_links(&self) -> bool {
        self.model.unsupported.is_none()
    }

    /// Each rating, which is `None` if no length is enough. There are none unless the digits are unique.
    ///
    /// # Errors
    ///
    /// If a rating is defined only for links and some rule is more than that, or the deadline passes.
    pub fn rate(&self, ratings: &[Rating], deadline: &Deadline) -> Result<Option<Vec<Option<usize>>>, Error> {
        Ok(self.rate_in_full(ratings, deadline)?.map(|rated| rated.values))
    }

    /// The same, with the hardest step.
    pub fn rate_in_full(&self, ratings: &[Rating], deadline: &Deadline) -> Result<Option<Rated>, Error> {
        if let Some((rule, rating)) =
            self.model.unsupported.zip(ratings.iter().find(|&&rating| !carries_over(rating)))
        {
            let fault = Diagnostic::new(format!(
                "`{}` is defined only for houses and relations between two digits",
                rating.name()
            ))
            .with_hint("`b`, `depth` and `backdoor` take every rule");
            let rule = self.compiled.theory.rules.get(rule);
            return Err(rule.map_or(fault.clone(), |rule| fault.at(&rule.span)).into());
        }
        let Some(solution) = self.compiled.only_digits(deadline)? else { return Ok(None) };
        if !self.has_only_links() {
            return Scene::set(&self.compiled, false, deadline, |scene| with_clues(scene, ratings)).map(Some);
        }
        let (position, mut rated) = (self.position()?, Rated::default());
        let digits = solution.digits.into_iter();
        let solution =
            digits.filter_map(|(cell, digit)| self.candidate(&position, cell, digit)).collect_vec();
        for &rating in ratings {
            let clausoku_logic::Rated { value, hardest } = position.rate(rating, &solution, deadline)?;
            rated.values.push(value);
            rated.hardest = hardest.map(|hardest| self.hardest(&position, hardest)).or(rated.hardest);
        }
        Ok(Some(rated))
    }

    fn hardest(
        &self,
        position: &Position,
        clausoku_logic::Hardest { step, filled }: clausoku_logic::Hardest,
    ) -> Hardest {
        let (structure, target) = (position.structure(), step.eliminations[0]);
        let cell = |candidate| self.compiled.grounding.digits[structure.cell_of(candidate)].0;
        let members = step.base.iter().flat_map(|&set| position.members(set));
        let result = structure.candidate_name(target, " is not ");
        Hardest {
            length: step.base.len(),
            filled,
            cells: std::iter::once(target).chain(members).map(cell).unique().collect(),
            sentence: Hint::new("", vec![], &step.why, &result).sentence,
        }
    }

    /// Every strong link, and the weak links between them.
    pub fn links(&self) -> Result<Links, Error> {
        let (position, structure) = (self.position()?, &self.model.structure);
        let strong = position.strong_links().into_iter().map(|link| StrongLink {
            kind: link.kind.name(),
            link: structure.strong_link_name(&link.ends[0], &link.ends[1]),
        });
        let name = |ends: [Vec<Candidate>; 2]| ends.map(|end| structure.node_name(&end)).join(" - ");
        let weak = position.weak_links().into_iter().map(name).collect();
        Ok(Links { strong: strong.unique().collect(), weak })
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
        let structure = &self.model.structure;
        let base = structure.read_sets(base).map_err(Error::input)?;
        if let Some(&loose) = base.iter().find(|&&set| !structure.is_exact(set)) {
            let name = structure.set_name(loose);
            let fault = format!("`{name}` need not have a true member, so it cannot be a base set");
            return Err(Error::input(fault));
        }
        let links = match links {
            "all" => structure.sets().filter(|set| !base.contains(set)).collect(),
            _ => structure.read_sets(links).map_err(Error::input)?,
        };
        self.report(&self.position()?, &SetGroup { base, links }, deadline)
    }

    /// A minimal group of sets for a statement such as `r1c3<>7` or `r1c3=7`, if the sets imply it.
    pub fn prove(&self, statement: &str, deadline: &Deadline) -> Result<Option<SetReport>, Error> {
        let position = self.position()?;
        let conclusion = position.structure().read_conclusion(statement).map_err(Error::input)?;
        let group = position.prove(conclusion, deadline)?;
        group.map(|group| self.report(&position, &group, deadline)).transpose()
    }

    /// The groups of cells and as many link sets that eliminate something.
    pub fn rank_zero(&self, deadline: &Deadline) -> Result<Vec<SetReport>, Error> {
        let position = self.position()?;
        let groups = position.rank_zero_groups(deadline)?;
        groups.iter().map(|group| self.report(&position, group, deadline)).collect()
    }

    fn report(&self, position: &Position, group: &SetGroup, deadline: &Deadline) -> Result<SetReport, Error> {
        let (structure, found) = (position.structure(), position.consequences(group, deadline)?);
        let sets = |sets: &[SetId]| sets.iter().map(|&set| structure.set_name(set)).collect();
        let candidates = |all: &[Candidate], sign| {
            all.iter().map(|&member| structure.candidate_name(member, sign)).collect()
        };
        Ok(SetReport {
            base: sets(&group.base),
            links: sets(&group.links),
            notation: structure.group_name(group),
            length: group.base.len(),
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
