//! The solutions that a solver finds under blocking clauses, each different from the others on the compared variables.
//!
//! The solver starts over for each cube, so that a late solution costs no more than an early one.

use clausoku_base::Deadline;
use clausoku_encodings::model::{Literal, Var};

use crate::blocking::Cubes;
use crate::cp::{Learner, Step};
use crate::problem::{Error, Places, Problem};

/// How a search with a limit ended.
pub enum Tried {
    Solution(Places),
    Refuted,
    GaveUp,
}

impl Tried {
    /// For a search that had no limit but the deadline.
    pub fn finished(self) -> Result<Option<Places>, Error> {
        match self {
            Self::Solution(places) => Ok(Some(places)),
            Self::Refuted => Ok(None),
            Self::GaveUp => Err(Error::Expired),
        }
    }
}

/// A solver that takes more clauses between its searches.
pub trait Incremental {
    fn require(&mut self, clause: &[Literal]);

    /// Searches on, for so much of the solver's own measure of effort.
    fn attempt(&mut self, effort: u64, deadline: &Deadline) -> Result<Tried, Error>;

    /// Forgets all that it was given and has learned, and takes these clauses.
    fn start_over(&mut self, clauses: Vec<Vec<Literal>>, deadline: &Deadline) -> Result<(), Error>;
}

impl Incremental for Learner {
    fn require(&mut self, clause: &[Literal]) {
        Learner::require(self, clause);
    }

    fn attempt(&mut self, work: u64, deadline: &Deadline) -> Result<Tried, Error> {
        Ok(match self.advance(work, deadline)? {
            Step::Solution => Tried::Solution(self.places()),
            Step::Exhausted => Tried::Refuted,
            Step::Paused => Tried::GaveUp,
        })
    }

    fn start_over(&mut self, clauses: Vec<Vec<Literal>>, _: &Deadline) -> Result<(), Error> {
        self.forget();
        clauses.iter().for_each(|clause| self.require(clause));
        Ok(())
    }
}

pub struct Enumeration<S> {
    pub(crate) solver: S,
    cubes: Cubes,
    /// Whether the solver is still that of an earlier cube.
    is_stale: bool,
}

impl<S: Incremental> Enumeration<S> {
    pub fn new(solver: S, problem: &Problem, compared: &[Var]) -> Self {
        let cubes = Cubes::new(&problem.model, compared, problem.settings.thresholds.solutions_in_a_cube);
        Self { solver, cubes, is_stale: false }
    }

    pub fn next_solution(&mut self, deadline: &Deadline) -> Result<Option<Places>, Error> {
        self.attempt(u64::MAX, deadline)?.finished()
    }

    /// After giving up or running out of time it can be asked again, and carries on.
    pub fn attempt(&mut self, effort: u64, deadline: &Deadline) -> Result<Tried, Error> {
        loop {
            while self.cubes.split_if_full() {
                self.is_stale = true;
            }
            if self.is_stale {
                self.solver.start_over(self.cubes.clauses().collect(), deadline)?;
                self.is_stale = false;
            }
            match self.solver.attempt(effort, deadline)? {
                Tried::Refuted if self.cubes.advance() => self.is_stale = true,
                Tried::Solution(places) => {
                    self.exclude(&places);
                    return Ok(Tried::Solution(places));
                }
                tried => return Ok(tried),
            }
        }
    }

    /// Passes over a solution, which may have been found elsewhere.
    pub fn exclude(&mut self, places: &[usize]) {
        self.solver.require(&self.cubes.record(places));
    }
}
