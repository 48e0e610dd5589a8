//! batsat, a MiniSat in Rust. It loads clauses fastest, so it wins on easy puzzles.

use batsat::{Callbacks, ClauseKind, SolverInterface, SolverOpts, lbool};
use clausoku_base::Deadline;

use super::loading::declare_all;
use super::solver::{Backend, BackendError, Lit, Outcome, Setup, Solver};

/// Ten times batsat's own: puzzles do better with rare restarts.
const CONFLICTS_BEFORE_RESTART: i32 = 1000;
/// A little below batsat's own, so that the search stays closer to its latest conflicts.
const ACTIVITY_DECAY: f64 = 0.9;
/// batsat's generator needs a seed that is not a multiple of this.
const RANDOM_MODULUS: u64 = (1 << 31) - 1;

#[derive(Debug)]
pub(super) struct Batsat;

impl Backend for Batsat {
    fn name(&self) -> &str {
        "batsat"
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn Solver>, BackendError> {
        Ok(self.start_before(setup, &Deadline::never())?.expect("there is no deadline"))
    }

    fn start_before(
        &self,
        setup: &Setup,
        deadline: &Deadline,
    ) -> Result<Option<Box<dyn Solver>>, BackendError> {
        let options = SolverOpts {
            restart_first: CONFLICTS_BEFORE_RESTART,
            var_decay: ACTIVITY_DECAY,
            random_seed: (1 + setup.seed % (RANDOM_MODULUS - 1)) as f64,
            rnd_init_act: setup.seed != 0,
            ..SolverOpts::default()
        };
        let mut solver =
            batsat::Solver::new(options, StopAt { deadline: Deadline::never(), conflicts_left: u64::MAX });
        let is_ready = declare_all(setup.variables, deadline, |variables| {
            for variable in variables {
                solver.new_var(if variable < setup.decisions { lbool::TRUE } else { lbool::UNDEF }, true);
            }
        });
        Ok(is_ready.then(|| Box::new(Search { solver, translated: Vec::new() }) as _))
    }
}

struct Search {
    solver: batsat::Solver<StopAt>,
    translated: Vec<batsat::Lit>,
}

impl Search {
    fn translate(&mut self, literals: &[Lit]) {
        self.translated.clear();
        for literal in literals {
            let variable = self.solver.var_of_int(literal.vidx32());
            self.translated.push(batsat::Lit::new(variable, literal.is_pos()));
        }
    }
}

impl Solver for Search {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.translate(clause);
        self.solver.add_clause_reuse(&mut self.translated);
    }

    fn solve(&mut self, assumptions: &[Lit], deadline: &Deadline) -> Result<Outcome, BackendError> {
        if deadline.expired() {
            return Ok(Outcome::Interrupted);
        }
        self.translate(assumptions);
        self.solver.cb_mut().deadline = deadline.clone();
        let status = self.solver.solve_limited(&self.translated);
        self.limit_conflicts(u64::MAX);
        Ok(if status == lbool::TRUE {
            Outcome::Satisfiable(self.solver.get_model().iter().map(|&value| value == lbool::TRUE).collect())
        } else if status == lbool::FALSE {
            Outcome::Unsatisfiable
        } else {
            Outcome::Interrupted
        })
    }

    fn limit_conflicts(&mut self, conflicts: u64) {
        self.solver.cb_mut().conflicts_left = conflicts;
    }

    fn needed(&mut self, assumption: Lit) -> bool {
        let variable = self.solver.var_of_int(assumption.vidx32());
        self.solver.unsat_core().iter().any(|literal| literal.var() == variable)
    }
}

struct StopAt {
    deadline: Deadline,
    conflicts_left: u64,
}

impl Callbacks for StopAt {
    fn on_new_clause(&mut self, _: &[batsat::Lit], kind: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(u64::from(kind == ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.deadline.expired()
    }
}
