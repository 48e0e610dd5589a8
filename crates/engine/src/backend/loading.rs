//! Hands clauses over, and stops at the deadline: a large formula takes seconds to load.

use std::io::{self, Write};
use std::ops::Range;

use clausoku_base::{Deadline, Expired};

use super::solver::{Lit, Solver};

const CLAUSES_BETWEEN_CHECKS: usize = 1 << 12;
const VARIABLES_BETWEEN_CHECKS: usize = 1 << 16;

/// Hands `declare` the variables, some at a time, and says whether there was time for all.
pub(super) fn declare_all(
    variables: usize,
    deadline: &Deadline,
    mut declare: impl FnMut(Range<usize>),
) -> bool {
    (0..variables).step_by(VARIABLES_BETWEEN_CHECKS).all(|first| {
        declare(first..variables.min(first + VARIABLES_BETWEEN_CHECKS));
        !deadline.expired()
    })
}

pub fn load<'a>(
    solver: &mut dyn Solver,
    clauses: impl Iterator<Item = &'a [Lit]>,
    deadline: &Deadline,
) -> Result<(), Expired> {
    for (loaded, clause) in clauses.enumerate() {
        if loaded.is_multiple_of(CLAUSES_BETWEEN_CHECKS) {
            deadline.check()?;
        }
        solver.add_clause(clause);
    }
    Ok(())
}

/// A writer that fails once the deadline has passed. It reads the clock at each write, so it belongs behind a buffer.
pub struct Timed<'a, W> {
    pub out: W,
    pub deadline: &'a Deadline,
}

impl<W: Write> Write for Timed<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.deadline.check().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
