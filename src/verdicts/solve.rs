//! Solving, proving uniqueness and counting.

use clausoku_base::Deadline;
use clausoku_encodings::model::{Literal, Var};
use clausoku_engine::{Places, agreeing};
use clausoku_language::puzzle::Answer;
use derive_more::Display;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::stored::Stored;
use crate::compile::{Compare, Compiled, Error};

/// A count hands the judge this many solutions, and then ever fewer.
const COUNTED_AND_CHECKED: u64 = 16;

const ALIKE_SHADES: &str =
    "The clues treat the two shades alike, so swapping them counts as the same answer.";

/// How many solutions a puzzle has. It prints in lower case.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[display(rename_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
    /// None at all.
    None,
    /// The deadline passed first.
    Unknown,
}

/// A verdict, and the solutions that show it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Uniqueness {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// The one solution, or two that differ; in their digits, if any two do.
    pub solutions: Vec<Answer>,
    /// Sentences that qualify the verdict, such as what differs when the digits do not.
    pub notes: Vec<String>,
    /// What the puzzle's stored solution is, if it has one.
    pub stored: Option<Stored>,
}

/// A number of solutions, and whether that is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// There are no others.
    Exact(u64),
    /// Counting stopped at the limit, and there may be more.
    Limited(u64),
    /// The deadline passed, and there may be more.
    OutOfTime(u64),
}

impl Count {
    /// How many solutions were found.
    pub fn found(self) -> u64 {
        let (Self::Exact(found) | Self::Limited(found) | Self::OutOfTime(found)) = self;
        found
    }
}

impl Compiled {
    /// Any one solution, or `None` if there is none.
    pub fn solve(&self, deadline: &Deadline) -> Result<Option<Answer>, Error> {
        self.solutions(deadline)?.next().transpose()
    }

    /// Every solution, each different from the others on what is compared. It ends after an error.
    pub fn solutions<'a>(
        &'a self,
        deadline: &'a Deadline,
    ) -> Result<impl Iterator<Item = Result<Answer, Error>>, Error> {
        let mut search = Some(self.search(&[], &self.compared, deadline)?);
        Ok(std::iter::from_fn(move || {
            let mut running = search.take()?;
            let places = running.next_solution().transpose()?;
            let solution = places.and_then(|places| self.solution(&places, deadline));
            search = solution.is_ok().then_some(running);
            Some(solution)
        }))
    }

    /// Counts the solutions, up to `limit` if one is given. The judge checks a sample of them.
    pub fn count(&self, limit: Option<u64>, deadline: &Deadline) -> Result<Count, Error> {
        self.count_reporting(limit, deadline, &mut |_| {})
    }

    /// As [`count`](Self::count), and calls `progress` with the number so far at each solution.
    pub fn count_reporting(
        &self,
        limit: Option<u64>,
        deadline: &Deadline,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Count, Error> {
        let (mut found, mut next_checked) = (0, 0);
        let counted = self.search(&[], &self.compared, deadline).and_then(|mut search| {
            while limit != Some(found) && search.advance()? {
                if found == next_checked {
                    self.solution(&search.places(), deadline)?;
                    next_checked += 1 + found / COUNTED_AND_CHECKED;
                }
                found += 1;
                progress(found);
            }
            Ok(())
        });
        match counted {
            Ok(()) if limit == Some(found) => Ok(Count::Limited(found)),
            Ok(()) => Ok(Count::Exact(found)),
            Err(Error::Expired) => Ok(Count::OutOfTime(found)),
            Err(fault) => Err(fault),
        }
    }

    /// Finds a solution, forbids it, and looks for another.
    pub fn unique(&self, deadline: &Deadline) -> Result<Uniqueness, Error> {
        let mut outcome =
            Uniqueness { verdict: Verdict::Unknown, solutions: vec![], notes: vec![], stored: None };
        match self.decide(&mut outcome, deadline) {
            Ok(()) | Err(Error::Expired) => {}
            Err(fault) => return Err(fault),
        }
        outcome.stored = self.judge_stored(&outcome.solutions, deadline)?;
        let compares_digits = || self.grounding.digits.iter().all(|(_, var)| self.compared.contains(var));
        let claims_all =
            || outcome.verdict == Verdict::None || (outcome.verdict == Verdict::Unique && compares_digits());
        if outcome.stored == Some(Stored::Another) && claims_all() {
            return Err(Error::internal("the search missed the stored solution, so no verdict is given"));
        }
        Ok(outcome)
    }

    /// A solution, if every other has the same digits.
    pub(crate) fn only_digits(&self, deadline: &Deadline) -> Result<Option<Answer>, Error> {
        self.only_solution(&self.grounding.digit_vars(), deadline)
    }

    /// A solution, if no other differs from it on `compared`.
    pub(crate) fn only_solution(
        &self,
        compared: &[Var],
        deadline: &Deadline,
    ) -> Result<Option<Answer>, Error> {
        let mut search = self.search(&[], compared, deadline)?;
        match search.next_solution()? {
            Some(places) if !search.advance()? => self.solution(&places, deadline).map(Some),
            _ => Ok(None),
        }
    }

    /// Keeps `outcome` true at every step, since the deadline may pass at any.
    fn decide(&self, outcome: &mut Uniqueness, deadline: &Deadline) -> Result<(), Error> {
        let mut search = self.search(&[], &self.compared, deadline)?;
        let Some(first) = search.next_solution()? else {
            outcome.verdict = Verdict::None;
            return Ok(());
        };
        outcome.solutions.push(self.solution(&first, deadline)?);
        let Some(second) = search.next_solution()? else {
            outcome.verdict = Verdict::Unique;
            if self.merged_shade().is_some_and(|(_, shade)| self.compared.contains(&shade)) {
                outcome.notes.push(ALIKE_SHADES.into());
            }
            outcome.notes.extend(self.loose_witnesses(&first, deadline)?);
            return Ok(());
        };
        outcome.solutions.push(self.solution(&second, deadline)?);
        outcome.verdict = Verdict::Multiple;
        if outcome.solutions[0].digits == outcome.solutions[1].digits {
            let parts = differing_parts(&outcome.solutions[0], &outcome.solutions[1]);
            outcome.notes.push(format!("These two have the same digits, and differ in {parts}."));
            outcome.notes = match self.differing_on(&self.grounding.digit_vars(), &first, &[], deadline)? {
                Some(third) => {
                    outcome.solutions[1] = self.solution(&third, deadline)?;
                    vec![]
                }
                None => vec![format!("The digits are unique, but these two solutions differ in {parts}.")],
            };
        }
        Ok(())
    }

    /// A solution in which `facts` hold, and that is not as `known` on `vars`.
    fn differing_on(
        &self,
        vars: &[Var],
        known: &Places,
        facts: &[Literal],
        deadline: &Deadline,
    ) -> Result<Option<Places>, Error> {
        let mut search = self.search(facts, vars, deadline)?;
        loop {
            match search.next_solution()? {
                Some(same) if agreeing(vars, &same).eq(agreeing(vars, known)) => {}
                other => return Ok(other),
            }
        }
    }

    /// A note for each witness that can change while the only `solution` stays the same.
    fn loose_witnesses(&self, solution: &Places, deadline: &Deadline) -> Result<Vec<String>, Error> {
        let mut vars = Vec::new();
        self.witnesses().for_each(|(_, _, readout)| readout.gather_vars(&mut vars));
        if vars.is_empty() || !matches!(self.options.compare, Compare::Answer | Compare::Exact) {
            return Ok(vec![]);
        }
        let same_answer = agreeing(&self.compared, solution).collect_vec();
        let Some(other) = self.differing_on(&vars, solution, &same_answer, deadline)? else {
            return Ok(vec![]);
        };
        let loose = self.witnesses().filter(|(_, _, readout)| readout.read(solution) != readout.read(&other));
        let note = |(clue, name, _)| {
            format!("The answer does not determine `{name}` ({clue}), which is not compared.")
        };
        Ok(loose.map(note).unique().collect())
    }
}

fn differing_parts(first: &Answer, second: &Answer) -> String {
    let parts = [("values", first.values != second.values), ("shading", first.shading != second.shading)];
    let declared =
        first.unknowns.iter().map(|(name, value)| (name.as_str(), second.unknowns.get(name) != Some(value)));
    let parts =
        parts.into_iter().chain(declared).filter(|(_, differs)| *differs).map(|(name, _)| name).join(" and ");
    if parts.is_empty() { "a witness".into() } else { parts }
}
