//! CaDiCaL, linked in. It is the strongest backend on hard puzzles.

use cadical_sys::{CaDiCal, Status, Terminator};
use clausoku_encodings::Deadline;

use super::{Backend, BackendError, Capabilities, Lit, Outcome, Setup, Solver};

const LARGEST_SEED: u64 = 2_000_000_000;

#[derive(Debug)]
pub(super) struct Cadical;

impl Backend for Cadical {
    fn name(&self) -> &str {
        "cadical"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities { incremental: true, assumptions: true, interruption: true }
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn Solver>, BackendError> {
        let variables = i32::try_from(setup.variables)
            .map_err(|_| BackendError::of_solver(self.name(), "cannot hold so many variables"))?;
        let mut solver = CaDiCal::new();
        // On puzzles, preprocessing, lucky guesses and local search cost more than they save.
        solver.configure("plain");
        solver.set("lucky", 0);
        solver.set("walk", 0);
        // Start on the cells, and leave helpers false: one set true by chance imposes its constraint.
        solver.set("reverse", 1);
        solver.set("phase", 0);
        solver.set("quiet", 1);
        solver.set("seed", (setup.seed % LARGEST_SEED) as i32);
        solver.resize(variables);
        for variable in (1..=variables).take(setup.decisions) {
            solver.freeze(variable);
            // Placing a digit says far more than ruling one out.
            solver.phase(variable);
        }
        Ok(Box::new(Search(solver)))
    }
}

struct Search(CaDiCal);

impl Solver for Search {
    fn add_clause(&mut self, clause: &[Lit]) {
        for literal in clause {
            self.0.add(literal.to_ipasir());
        }
        self.0.add(0);
    }

    fn solve(&mut self, assumptions: &[Lit], deadline: &Deadline) -> Result<Outcome, BackendError> {
        if deadline.expired() {
            return Ok(Outcome::Interrupted);
        }
        let solver = &mut self.0;
        solver.connect_terminator(StopAt(deadline.clone()));
        for literal in assumptions {
            solver.assume(literal.to_ipasir());
        }
        Ok(match solver.solve() {
            Status::SATISFIABLE => {
                Outcome::Satisfiable((1..=solver.vars()).map(|variable| solver.val(variable) > 0).collect())
            }
            Status::UNSATISFIABLE => Outcome::Unsatisfiable,
            Status::UNKNOWN => Outcome::Interrupted,
        })
    }
}

struct StopAt(Deadline);

impl Terminator for StopAt {
    fn terminated(&mut self) -> bool {
        self.0.expired()
    }
}
