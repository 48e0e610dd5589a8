//! SAT solvers behind one interface.
//!
//! A [`Backend`] is a kind of solver, and starts a [`Solver`] for each formula. All of them take
//! clauses between solves, take assumptions and stop at a deadline.
//! Once a solve has returned, nothing goes on computing.
//!
//! ```
//! use clausoku_base::Deadline;
//! use clausoku_engine::backend::{self, Lit, Outcome, Setup};
//!
//! let (a, b) = (Lit::positive(0), Lit::positive(1));
//! let mut solver = backend::by_name("batsat")?.start(&Setup::new(2))?;
//! solver.add_clause(&[a, b]);
//! let outcome = solver.solve(&[!a], &Deadline::never())?;
//! assert!(matches!(outcome, Outcome::Satisfiable(model) if model.value(b)));
//! # Ok::<(), backend::BackendError>(())
//! ```

mod batsat;
#[cfg(feature = "cadical")]
mod cadical;
mod loading;
mod names;
mod output;
#[cfg(not(target_family = "wasm"))]
mod programs;
mod solver;

#[doc(hidden)]
pub use self::loading::{Timed, load};
pub use self::names::{by_name, default_backend};
#[doc(hidden)]
pub use self::output::read_solver_output;
#[cfg(not(target_family = "wasm"))]
pub use self::programs::worker::{WORKER_SUBCOMMAND, serve_worker, set_worker_program};
pub use self::solver::{Assignment, Backend, BackendError, Lit, Outcome, Setup, Solver};
