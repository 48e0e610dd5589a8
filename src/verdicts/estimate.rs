//! A count that is too large to finish, estimated from samples of the search tree.

use clausoku_base::Deadline;
use clausoku_engine::{Estimator, Interval};
use clausoku_language::source::Diagnostic;
use schemars::JsonSchema;
use serde::Serialize;

use crate::compile::{Compiled, Error};

/// About how many solutions there are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// How many were found one by one.
    pub count: u64,
    /// Whether those are all. The three numbers below are then the count.
    pub exact: bool,
    /// The estimate itself.
    pub estimate: f64,
    /// The lower end of its 95% confidence interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// How many samples the interval rests on.
    pub samples: u64,
}

impl Compiled {
    /// Samples until the interval is within 3% of the estimate, the count is exact, or the deadline passes.
    /// It uses the native search whatever the backend, and the judge checks some of the solutions.
    ///
    /// # Errors
    ///
    /// [`Error::Expired`] if the deadline passes before enough samples reach a solution.
    pub fn estimate(&self, deadline: &Deadline) -> Result<Estimate, Error> {
        let mut estimator = Estimator::start(&self.problem, &self.compared, deadline)?;
        let mut sample = || {
            let mut solutions = 0u64;
            while !estimator.is_done() {
                let Some(places) = estimator.step(deadline)? else { continue };
                solutions += 1;
                if solutions.is_power_of_two() {
                    self.solution(&places, deadline)?;
                }
                if estimator.interval().is_some_and(|interval| !interval.estimate.is_finite()) {
                    return Err(Diagnostic::new(
                        "there seem to be over 10^308 solutions, too many to estimate",
                    )
                    .into());
                }
            }
            Ok(())
        };
        match sample() {
            Ok(()) | Err(Error::Expired) => {}
            Err(fault) => return Err(fault),
        }
        let Interval { estimate, low, high } = estimator.interval().ok_or(Error::Expired)?;
        Ok(Estimate {
            count: estimator.found,
            exact: estimator.is_exact,
            estimate,
            low,
            high,
            samples: estimator.samples(),
        })
    }
}
