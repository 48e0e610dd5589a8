//! The library's options that the shared flags stand for.

use std::ffi::OsString;

use clap::{Args, Command, FromArgMatches};

use super::arguments::Flags;
use crate::{Diagnostic, Error, Options, Rewrites, Strategy, backend};

/// For a front end that takes the same flags.
pub fn options_of(words: Vec<OsString>) -> Result<Options, Error> {
    let grammar = Flags::augment_args(Command::new("clausoku").no_binary_name(true));
    let flags = grammar.try_get_matches_from(words).and_then(|matches| Flags::from_arg_matches(&matches));
    let first_line =
        |fault: clap::Error| fault.to_string().lines().next().unwrap_or_default().replace("error: ", "");
    flags.map_err(|fault| Diagnostic::new(first_line(fault)))?.options()
}

impl Flags {
    pub fn options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        options.compare = self.compare.clone().unwrap_or_default();
        options.integer_bound = self.integer_bound;
        options.seed = self.seed.unwrap_or(0);
        options.jobs = self.jobs.map_or(1, usize::from);
        options.presolve = !self.no_presolve;
        options.rewrites = self.no_rewrite.iter().copied().fold(options.rewrites, Rewrites::without);
        for setting in &self.encoding {
            options.encodings.set(setting).map_err(|fault| Diagnostic::new(fault.to_string()))?;
        }
        if let Some(name) = &self.backend {
            options.backend = Strategy::by_name(name)?;
        } else if self.no_presolve {
            options.backend = Strategy::Sat(backend::default_backend());
        }
        self.library.iter().try_for_each(|folder| options.catalogue.add_library(folder))?;
        Ok(options)
    }
}
