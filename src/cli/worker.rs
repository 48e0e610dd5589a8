//! Turns one puzzle after another into reports.

use std::sync::Arc;
use std::time::Instant;

use clausoku::logic::Study;
use clausoku::{Compiled, Deadline, Options};

use super::arguments::{Arguments, Command};
use super::commands::Job;
use super::files::Entry;
use super::interrupt;
use super::report::{Finished, Report};

#[derive(Clone)]
pub struct Worker {
    pub arguments: Arc<Arguments>,
    pub options: Options,
    /// Warnings about the command line, which go with every report.
    pub cautions: Vec<String>,
    /// Whether there are several inputs, so that each result needs a heading.
    pub is_batch: bool,
    pub shows_progress: bool,
    /// The last puzzle of a collection, whose constraints the next may share.
    pub previous: Option<Arc<Compiled>>,
    pub studied: Option<Arc<Study>>,
}

impl Worker {
    /// The report, and whether the next puzzle has been read already.
    pub fn run(&mut self, entry: Entry) -> (Finished, bool) {
        let Entry { source, number, puzzle, reading, is_followed } = entry;
        let (started, Arguments { command, flags }) = (Instant::now(), &*self.arguments);
        let mut report = Report::new(&source, flags.json);
        self.cautions.iter().for_each(|caution| report.caution(caution.clone()));
        match number {
            Some(number) => {
                report.field("number", number);
                report.heading(format_args!("{source}, puzzle {number}"));
            }
            None if self.is_batch => report.heading(&source),
            None => {}
        }
        let deadline = flags.timeout.map_or_else(Deadline::never, Deadline::after);
        let done = puzzle.and_then(|mut puzzle| {
            if flags.ignore_unknown {
                puzzle.ignore_unknown();
            }
            let mut job = Job {
                puzzle: &puzzle,
                options: &self.options,
                deadline: &deadline,
                timeout: flags.timeout,
                report: &mut report,
                shows_progress: self.shows_progress,
                previous: &mut self.previous,
                studied: &mut self.studied,
                has_compiled: false,
            };
            match command {
                Command::Count { .. } => interrupt::cancelling(&deadline, || job.run(command)),
                _ => job.run(command),
            }
        });
        if number.is_none() {
            self.previous = None;
        }
        done.unwrap_or_else(|fault| report.fail(fault));
        (report.finish(|| reading + started.elapsed()), is_followed)
    }
}
