//! Checks that a formula is unsatisfiable, from a proof in LRAT (Cruz-Filipe, Heule, Hunt, Kaufmann
//! and Schneider-Kamp, "Efficient Certified RAT Verification", CADE 2017).
//!
//! Each step names the clauses that give it by unit propagation, so nothing here searches. It shares
//! no code with the encoder or a solver. Steps that need RAT are refused.
//!
//! ```
//! use clausoku_encodings::Deadline;
//! use clausoku_encodings::proof::{Formula, Proof};
//!
//! let formula = Formula::read(b"p cnf 1 2\n1 0\n-1 0\n")?;
//! Proof::read(b"3 0 1 2 0\n", &Deadline::never())?.refutes(&formula, &Deadline::never())?;
//! # Ok::<(), clausoku_encodings::proof::Flaw>(())
//! ```

mod dimacs;
mod lrat;
mod text;

pub use self::dimacs::Formula;
pub use self::lrat::Proof;
pub use self::text::Flaw;
