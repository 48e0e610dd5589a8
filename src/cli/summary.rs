//! The progress of rating a collection, and the distribution of its ratings.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};

use indicatif::ProgressBar;

use super::layout::{spinner, table};
use crate::logic::Rating;
use crate::request::Ratings;

pub struct Summary {
    ratings: Vec<Rating>,
    unbiases: bool,
    /// For each value, the number and the weight of the puzzles that have it under each rating. `usize::MAX` is for no value.
    counts: BTreeMap<usize, Vec<(usize, f64)>>,
    rated: usize,
    weight: f64,
    weighted_clues: f64,
    /// It draws only on a terminal.
    progress: ProgressBar,
}

impl Summary {
    pub fn new(ratings: &[Rating], unbiases: bool) -> Self {
        let progress = spinner("{spinner} {human_pos} puzzles in {elapsed}, {per_sec}");
        let (counts, rated, weight, weighted_clues) = Default::default();
        let ratings = if ratings.is_empty() { &[Rating::W, Rating::B] } else { ratings };
        Self { ratings: ratings.to_vec(), unbiases, counts, rated, weight, weighted_clues, progress }
    }

    /// Counts a puzzle, and lets it `print` clear of the progress line.
    pub fn add<T>(&mut self, rated: Option<&Ratings>, print: impl FnOnce() -> T) -> T {
        if let Some(Ratings { values, clues, weight, .. }) = rated {
            let weight = weight.unwrap_or(1.0);
            let own = self
                .ratings
                .iter()
                .enumerate()
                .filter_map(|(column, rating)| Some((column, values.get(rating)?)));
            for (column, value) in own {
                let row = self.counts.entry(value.unwrap_or(usize::MAX));
                let (count, total) = &mut row.or_insert_with(|| vec![(0, 0.0); self.ratings.len()])[column];
                (*count, *total) = (*count + 1, *total + weight);
            }
            self.rated += 1;
            self.weight += weight;
            self.weighted_clues += weight * *clues as f64;
        }
        self.progress.inc(1);
        if !self.progress.is_hidden() && io::stdout().is_terminal() {
            self.progress.suspend(print)
        } else {
            print()
        }
    }

    pub fn finish(self) -> String {
        self.progress.finish_and_clear();
        let mut text = format!("{} of {} puzzles rated", self.rated, self.progress.position());
        if self.rated == 0 {
            return text + "\n";
        }
        text += &format!(", with a mean of {:.2} clues\n", self.weighted_clues / self.weight);
        if self.unbiases {
            text += "The mean and the shares are weighted for a controlled-bias sample.\n";
        }
        let names = self.ratings.iter().map(|rating| rating.name());
        let heading = ["rating"].into_iter().chain(names).map(String::from).collect();
        let share =
            |(count, weight): &(usize, f64)| format!("{count} ({:.1}%)", 100.0 * weight / self.weight);
        let rows = self.counts.iter().map(|(&value, counts)| {
            let value = if value == usize::MAX { "none".into() } else { value.to_string() };
            [value].into_iter().chain(counts.iter().map(share)).collect()
        });
        text + &table(&Vec::from_iter([heading].into_iter().chain(rows)))
    }
}
