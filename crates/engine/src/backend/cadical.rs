//! CaDiCaL, linked in. It is the strongest backend on hard puzzles.

use std::ops::Range;
use std::{fs, io};

use cadical_sys::{CaDiCal, Status, Terminator};
use clausoku_base::Deadline;

use super::loading::declare_all;
use super::solver::{Backend, BackendError, Lit, Outcome, Setup, Solver};

const LARGEST_SEED: u64 = 2_000_000_000;

#[derive(Debug)]
pub(super) struct Cadical;

impl Backend for Cadical {
    fn name(&self) -> &str {
        "cadical"
    }

    fn writes_proofs(&self) -> bool {
        true
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn Solver>, BackendError> {
        Ok(self.start_before(setup, &Deadline::never())?.expect("there is no deadline"))
    }

    fn start_before(
        &self,
        setup: &Setup,
        deadline: &Deadline,
    ) -> Result<Option<Box<dyn Solver>>, BackendError> {
        i32::try_from(setup.variables)
            .map_err(|_| BackendError::of_solver(self.name(), "cannot hold so many variables"))?;
        let mut search = Search::tuned(setup);
        let is_ready = declare_all(setup.variables, deadline, |variables| {
            search.solver.resize(variables.end as i32);
            search.favour_decisions(variables, setup);
        });
        Ok(is_ready.then(|| Box::new(search) as _))
    }

    fn prove(
        &self,
        formula: &[u8],
        proof: &mut Vec<u8>,
        setup: &Setup,
        deadline: &Deadline,
    ) -> Result<Outcome, BackendError> {
        let failed = |why: &str| BackendError::of_solver(self.name(), why);
        let no_file = |error: io::Error| failed(&format!("cannot use a temporary file: {error}"));
        let folder = tempfile::tempdir().map_err(no_file)?;
        let (input, output) = (folder.path().join("formula.cnf"), folder.path().join("proof.lrat"));
        let (input, output) =
            input.to_str().zip(output.to_str()).ok_or_else(|| failed("needs paths in Unicode"))?;
        fs::write(input, formula).map_err(no_file)?;
        let mut search = Search::tuned(setup);
        search.solver.set("lrat", 1);
        search.solver.set("binary", 0);
        if !search.solver.trace_proof2(output) {
            return Err(failed("cannot write its proof"));
        }
        // Clauses that are added one by one would not keep their numbers in the proof.
        search
            .solver
            .read_dimacs2(input, &mut 0, 1)
            .map_err(|why| failed(&format!("cannot read its formula: {why}")))?;
        let variables = search.solver.vars() as usize;
        search.favour_decisions(0..variables, setup);
        let outcome = search.solve(&[], deadline);
        search.solver.close_proof_trace(false);
        if let Ok(Outcome::Unsatisfiable) = outcome {
            *proof = fs::read(output).map_err(no_file)?;
        }
        outcome
    }
}

struct Search {
    solver: CaDiCal,
}

impl Search {
    fn tuned(setup: &Setup) -> Self {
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
        Self { solver }
    }

    fn favour_decisions(&mut self, variables: Range<usize>, setup: &Setup) {
        for variable in variables.take_while(|&index| index < setup.decisions).map(|index| index as i32 + 1) {
            self.solver.freeze(variable);
            // Placing a digit says far more than ruling one out.
            self.solver.phase(variable);
        }
    }
}

impl Solver for Search {
    fn add_clause(&mut self, clause: &[Lit]) {
        for literal in clause {
            self.solver.add(literal.to_ipasir());
        }
        self.solver.add(0);
    }

    fn solve(&mut self, assumptions: &[Lit], deadline: &Deadline) -> Result<Outcome, BackendError> {
        if deadline.expired() {
            return Ok(Outcome::Interrupted);
        }
        let solver = &mut self.solver;
        solver.connect_terminator(StopAt { deadline: deadline.clone() });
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

    fn limit_conflicts(&mut self, conflicts: u64) {
        self.solver.limit("conflicts", conflicts.try_into().unwrap_or(-1));
    }

    fn needed(&mut self, assumption: Lit) -> bool {
        self.solver.failed(assumption.to_ipasir())
    }
}

struct StopAt {
    deadline: Deadline,
}

impl Terminator for StopAt {
    fn terminated(&mut self) -> bool {
        self.deadline.expired()
    }
}
