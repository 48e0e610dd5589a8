//! Tries the families of patterns in turn.

use clausoku_base::{Deadline, Timed};

use crate::family::{Family, Limits, Step};
use crate::position::Position;

impl Position<'_> {
    /// The simplest step of the first of `families` that has one, or else all their steps.
    /// Berthier's chains that stand next to each other count as one family.
    pub fn steps(&self, families: &[Family], limits: Limits, deadline: &Deadline) -> Timed<Vec<Step>> {
        let (most, mut steps) = (limits.most_steps(), Vec::new());
        for run in families.chunk_by(|a, b| a.is_berthiers() && b.is_berthiers()) {
            deadline.check()?;
            match run[0] {
                Family::Single => steps.extend(self.singles().take(most)),
                Family::Locked => steps.extend(self.locked().take(most)),
                family if family <= Family::Fish => steps.extend(self.subsets(family).take(most)),
                Family::RankZero => {
                    steps.extend(self.rank_zero(most, deadline)?.into_iter().map(|(step, _)| step))
                }
                family @ (Family::AlsXz | Family::AlsXyWing | Family::AlsChain) => {
                    steps.extend(self.almost_chains(family, limits, deadline)?)
                }
                family if family.is_berthiers() => steps.extend(self.berthier(run, limits, deadline)?),
                family => steps.extend(self.chains(family, limits, deadline)?),
            }
            if steps.len() >= most {
                break;
            }
        }
        Ok(steps)
    }
}
