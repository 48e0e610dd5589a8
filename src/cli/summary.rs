//! The progress of rating a collection, and the distribution of its ratings.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};

use clausoku::logic::Rating;
use indicatif::{ProgressBar, ProgressStyle};

use super::report::table;

pub struct Summary {
    ratings: Vec<Rating>,
    /// For each value, how many puzzles have it under each rating. `usize::MAX` is for no value.
    counts: BTreeMap<usize, Vec<usize>>,
    rated: usize,
    /// It draws only on a terminal.
    progress: ProgressBar,
}

impl Summary {
    pub fn new(ratings: &[Rating]) -> Self {
        let style = ProgressStyle::with_template("{spinner} {human_pos} puzzles in {elapsed}, {per_sec}");
        let progress = ProgressBar::new_spinner().with_style(style.expect("the template is well formed"));
        Self { ratings: ratings.to_vec(), counts: BTreeMap::new(), rated: 0, progress }
    }

    /// Counts a puzzle, and lets it `print` clear of the progress line.
    pub fn add<T>(&mut self, values: &[Option<usize>], print: impl FnOnce() -> T) -> T {
        for (place, value) in values.iter().enumerate() {
            self.counts.entry(value.unwrap_or(usize::MAX)).or_insert_with(|| vec![0; values.len()])[place] +=
                1;
        }
        self.rated += usize::from(!values.is_empty());
        self.progress.inc(1);
        if !self.progress.is_hidden() && io::stdout().is_terminal() {
            self.progress.suspend(print)
        } else {
            print()
        }
    }

    pub fn finish(self) -> String {
        self.progress.finish_and_clear();
        let heading = ["rating"]
            .into_iter()
            .chain(self.ratings.iter().map(|own| own.name()))
            .map(String::from)
            .collect();
        let share = |count: &usize| format!("{count} ({:.1}%)", 100.0 * *count as f64 / self.rated as f64);
        let rows = self.counts.iter().map(|(&value, counts)| {
            let value = if value == usize::MAX { "none".into() } else { value.to_string() };
            [value].into_iter().chain(counts.iter().map(share)).collect()
        });
        format!(
            "{} of {} puzzles rated\n{}",
            self.rated,
            self.progress.position(),
            table(&Vec::from_iter([heading].into_iter().chain(rows)))
        )
    }
}
