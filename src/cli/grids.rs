//! The commands about full grids, and sampling their minimal puzzles.

use std::io::{self, Write};

use clausoku::Deadline;
use clausoku::patterns::{Generator, Grid, Sampler, unbiasing_weight};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Session;
use super::commands::{Done, Job};
use super::report::{Fault, counted, table};

fn listed(patterns: &[&str]) -> String {
    if patterns.is_empty() { "none".into() } else { patterns.join(" ") }
}

/// The patterns that a change keeps, breaks and makes.
fn effects<'a>(before: &[&'a str], after: &[&'a str]) -> [(&'static str, Vec<&'a str>); 3] {
    let (kept, broken) = before.iter().partition(|own| after.contains(own));
    [
        ("keeps", kept),
        ("breaks", broken),
        ("makes", after.iter().copied().filter(|own| !before.contains(own)).collect()),
    ]
}

impl Job<'_> {
    pub fn patterns(&mut self) -> Done {
        self.introduce();
        let patterns = Grid::of(self.puzzle, self.options, self.deadline)?.patterns(self.deadline)?;
        self.report.line(format_args!("patterns: {}", listed(&patterns)));
        self.report.field("patterns", patterns);
        Ok(())
    }

    pub fn transform(&mut self, names: &[String]) -> Done {
        self.introduce();
        let mut grid = Grid::of(self.puzzle, self.options, self.deadline)?;
        let mut changes = Vec::new();
        for name in names {
            let change = grid.moves()?.into_iter().find(|own| own.name == *name);
            let change = change.ok_or_else(|| {
                Fault::Other(format!("`{name}` is not a move that applies; without --apply, they are listed"))
            })?;
            let before = grid.patterns(self.deadline)?;
            grid = grid.after(&change);
            changes.push((change, before, grid.clone()));
        }
        let patterns = grid.patterns(self.deadline)?;
        if names.is_empty() {
            changes.extend(
                grid.moves()?
                    .into_iter()
                    .map(|change| (change.clone(), patterns.clone(), grid.after(&change))),
            );
            self.report.line(counted(changes.len(), "move applies", "moves apply"));
        }
        let (mut rows, mut objects) = (Vec::new(), Vec::new());
        for (change, before, after) in changes {
            let effects = effects(&before, &after.patterns(self.deadline)?);
            let words = effects
                .iter()
                .filter(|own| !own.1.is_empty())
                .map(|(verb, own)| format!("{verb} {}", listed(own)));
            rows.push(vec![change.name.clone(), words.format("; ").to_string()]);
            let mut object =
                json!({ "move": change.name, "kind": change.kind, "grid": after.digits().join("") });
            effects.into_iter().for_each(|(verb, own)| object[verb] = own.into());
            objects.push(object);
        }
        self.report.text(|| {
            format!("{}{}\npatterns: {}\n", table(&rows), grid.digits().join(""), listed(&patterns))
        });
        self.report.field("moves", objects);
        self.report.field("digits", grid.digits().collect::<Value>());
        self.report.field("patterns", patterns);
        Ok(())
    }
}

impl Session<'_> {
    pub fn sample(&mut self, generator: Generator, count: u64, side: usize) -> io::Result<()> {
        let mut sampler = match Sampler::new(side, self.flags.seed.unwrap_or(0)) {
            Ok(sampler) => sampler,
            Err(fault) => return self.refuse(fault.into()),
        };
        let (mut clues, mut weights, mut weighted) = (0, 0.0, 0.0);
        for _ in 0..count {
            let sample = match sampler
                .sample(generator, &self.flags.timeout.map_or_else(Deadline::never, Deadline::after))
            {
                Ok(sample) => sample,
                Err(fault) => return self.refuse(fault.into()),
            };
            let weight =
                (generator == Generator::ControlledBias).then(|| unbiasing_weight(side * side, sample.clues));
            clues += sample.clues;
            weights += weight.unwrap_or(0.0);
            weighted += weight.unwrap_or(0.0) * sample.clues as f64;
            let object = json!({ "puzzle": sample.line, "clues": sample.clues, "attempts": sample.attempts, "weight": weight });
            writeln!(self.out.stream, "{}", if self.flags.json { object.to_string() } else { sample.line })?;
            self.out.end_result(false)?;
        }
        if count > 1 && !self.flags.json {
            let unbiased =
                if weights > 0.0 { format!("; unbiased, {:.2}", weighted / weights) } else { String::new() };
            _ = writeln!(
                io::stderr(),
                "{count} puzzles, with a mean of {:.2} clues{unbiased}",
                clues as f64 / count as f64
            );
        }
        Ok(())
    }
}
