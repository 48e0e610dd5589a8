//! What a solver says that they have found, and which of it is wrong.

use clausoku_base::Deadline;
use clausoku_encodings::model::Literal;
use clausoku_language::puzzle::Answer;
use itertools::Itertools;

use crate::compile::{Compiled, Error};

impl Compiled {
    /// Reads a statement as a step writes it.
    pub(super) fn read_statement(&self, text: &str) -> Result<Literal, Error> {
        let mut both = self.cell_facts().cartesian_product([true, false]);
        let found = both.find(|((fact, _), holds)| fact.stated(*holds).to_string() == text);
        let fault = || {
            Error::input(format!("`{text}` is not a statement about this board, such as r1c3<>7 or r1c3=7"))
        };
        found.map(|((_, literal), holds)| if holds { literal } else { !literal }).ok_or_else(fault)
    }

    /// A solution in which all that is `stated` holds. Or else the places of the statements that are to blame, of
    /// which there are none if the puzzle has no solution at all.
    pub(super) fn solution_with(
        &self,
        stated: &[Literal],
        deadline: &Deadline,
    ) -> Result<Result<Answer, Vec<usize>>, Error> {
        let solve = |assumed: &[Literal]| self.search(assumed, &self.compared, deadline)?.next_solution();
        if let Some(places) = solve(stated)? {
            return self.solution(&places, deadline).map(Ok);
        }
        let Some(places) = solve(&[])? else { return Ok(Err(vec![])) };
        let (suspects, mut wrong) =
            (stated.iter().positions(|literal| !literal.holds(&places)).collect_vec(), vec![]);
        for &suspect in &suspects {
            wrong.extend(solve(&[stated[suspect]])?.is_none().then_some(suspect));
        }
        Ok(Err(if wrong.is_empty() { suspects } else { wrong }))
    }
}
