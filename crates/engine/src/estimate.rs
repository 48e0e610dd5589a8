//! Counts solutions that may be too many to list.
//!
//! An exact count and a sampler take turns, so a count that can finish soon does. The interval is
//! Student's over the samples, on a scale of logarithms. It can be trusted only while no rare sample
//! outweighs the rest, so samples that disagree widely are set aside for wider ones.

use clausoku_base::{Deadline, Timed};
use clausoku_encodings::model::Var;

use crate::cp::{Sampler, Search, Step};
use crate::problem::{Places, Problem};

/// The work that the exact count does before any sample, and how many times more the sampler does after it.
const HEAD_START: u64 = 10_000_000;
const SAMPLING_SHARE: u64 = 2;

const FIRST_WIDTH: usize = 32;
const WIDENING: usize = 4;

/// Samples give an interval once they are so many.
const FEWEST_SAMPLES: usize = 12;

/// Samples are widened while their standard deviation is above this share of their mean.
const LARGEST_SPREAD: f64 = 0.8;

/// Sampling ends once the interval reaches no further than this share of the estimate.
const PRECISE_ENOUGH: f64 = 0.03;

/// A number of solutions, with a 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

pub struct Estimator<'a> {
    exact: Search<'a>,
    sampler: Sampler<'a>,
    /// The solutions that the exact count has found.
    pub found: u64,
    /// Whether those are all.
    pub is_exact: bool,
    width: usize,
    samples: Vec<f64>,
    /// What the samples before the last widening gave.
    earlier: Option<Interval>,
}

impl<'a> Estimator<'a> {
    pub fn start(problem: &'a Problem, compared: &[Var], deadline: &Deadline) -> Timed<Self> {
        let search = || problem.search(&[], compared, deadline);
        let sampler = Sampler::new(search()?, problem.settings.seed, deadline)?;
        let width = FIRST_WIDTH.min(sampler.widest());
        Ok(Self {
            exact: search()?,
            sampler,
            found: 0,
            is_exact: false,
            width,
            samples: vec![],
            earlier: None,
        })
    }

    pub fn samples(&self) -> u64 {
        self.samples.len() as u64
    }

    /// Whether more steps would gain little.
    pub fn is_done(&self) -> bool {
        let is_precise = |Interval { estimate, high, .. }| high <= estimate * (1.0 + PRECISE_ENOUGH);
        self.is_exact || interval_of(&self.samples).is_some_and(is_precise)
    }

    /// Counts on for a while or takes a sample, and gives a solution that it came upon.
    pub fn step(&mut self, deadline: &Deadline) -> Timed<Option<Places>> {
        let (allowed, mut solution) = (HEAD_START + self.sampler.work() / SAMPLING_SHARE, None);
        if self.exact.work() < allowed {
            loop {
                match self.exact.advance(allowed.saturating_sub(self.exact.work()), deadline)? {
                    Step::Solution => _ = solution.get_or_insert_with(|| self.exact.places()),
                    step => {
                        self.is_exact = step == Step::Exhausted;
                        return Ok(solution);
                    }
                }
                self.found += 1;
            }
        }
        let sample = self.sampler.sample(self.width, deadline)?;
        self.samples.push(sample.count);
        let is_wild = || mean_and_spread(&self.samples).is_none_or(|(_, spread)| spread > LARGEST_SPREAD);
        if self.samples.len() >= FEWEST_SAMPLES && self.width * WIDENING <= self.sampler.widest() && is_wild()
        {
            self.earlier = self.interval();
            self.width *= WIDENING;
            self.samples.clear();
        }
        Ok(sample.solution)
    }

    /// `None` until enough samples have reached solutions.
    pub fn interval(&self) -> Option<Interval> {
        let found = self.found as f64;
        if self.is_exact {
            return Some(Interval { estimate: found, low: found, high: found });
        }
        let Interval { estimate, low, high } = interval_of(&self.samples).or(self.earlier)?;
        let rise = (found / estimate).max(1.0);
        Some(Interval { estimate: estimate * rise, low: low.max(found), high: high * rise })
    }
}

/// The mean, unless it is zero, and the standard deviation as a share of it.
fn mean_and_spread(samples: &[f64]) -> Option<(f64, f64)> {
    let size = samples.len() as f64;
    let mean: f64 = samples.iter().map(|count| count / size).sum();
    let squares: f64 = samples.iter().map(|count| (count / mean - 1.0).powi(2)).sum();
    (mean > 0.0).then(|| (mean, (squares / (size - 1.0)).sqrt()))
}

fn interval_of(samples: &[f64]) -> Option<Interval> {
    let (estimate, spread) = mean_and_spread(samples).filter(|_| samples.len() >= FEWEST_SAMPLES)?;
    let size = samples.len() as f64;
    let quantile = 1.96 + 2.7 / (size - 1.0);
    // The last term allows for a kind of sample that has not come up yet.
    let factor = (quantile * spread / size.sqrt() + 1.0 / size).exp();
    // Samples that disagree widely more often fall short of the truth than exceed it.
    Some(Interval {
        estimate,
        low: estimate / factor,
        high: estimate * factor.powf(1.0 + spread * spread / 2.0),
    })
}
