//! `generate --method`: minimal classics, one a line.

use std::io::{self, Write};

use serde::Serialize;

use super::console::Console;
use crate::Deadline;
use crate::patterns::{Generator, Sample, Sampler, unbiasing_weight};

#[derive(Serialize)]
struct Line<'a> {
    puzzle: &'a str,
    clues: usize,
    attempts: u64,
    weight: Option<f64>,
}

impl Console<'_> {
    pub fn sample(&mut self, generator: Generator, count: u64, side: usize) -> io::Result<()> {
        let mut sampler = match Sampler::new(side, self.flags.seed.unwrap_or(0)) {
            Ok(sampler) => sampler,
            Err(fault) => return self.refuse(fault),
        };
        let (mut total, mut weights, mut weighted) = (0, 0.0, 0.0);
        for _ in 0..count {
            let deadline = self.flags.timeout.map_or_else(Deadline::never, Deadline::after);
            let Sample { line, clues, attempts, .. } = match sampler.sample(generator, &deadline) {
                Ok(sample) => sample,
                Err(fault) => return self.refuse(fault),
            };
            let weight =
                (generator == Generator::ControlledBias).then(|| unbiasing_weight(side * side, clues));
            total += clues;
            weights += weight.unwrap_or(0.0);
            weighted += weight.unwrap_or(0.0) * clues as f64;
            match self.flags.json {
                true => self.json(&Line { puzzle: &line, clues, attempts, weight })?,
                false => writeln!(self.out, "{line}")?,
            }
            self.out.flush()?;
        }
        if count > 1 && !self.flags.json {
            let unbiased =
                if weights > 0.0 { format!("; unbiased, {:.2}", weighted / weights) } else { String::new() };
            let mean = total as f64 / count as f64;
            _ = writeln!(io::stderr(), "{count} puzzles, with a mean of {mean:.2} clues{unbiased}");
        }
        Ok(())
    }
}
