//! The output of one run, and its exit status so far.

use std::io::{self, IsTerminal, Write};

use clausoku::Error;
use serde::Serialize;

use super::arguments::Flags;
use super::output::Output;
use super::report::{Line, Report};
use super::status::Status;
use super::summary::Summary;

pub struct Console<'a> {
    pub flags: &'a Flags,
    pub out: Output,
    pub status: Status,
}

impl Console<'_> {
    pub fn json(&mut self, line: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out.stream, line)?;
        writeln!(self.out.stream)
    }

    /// Reports a fault that belongs to no puzzle.
    pub fn refuse(&mut self, error: impl Into<Error>) -> io::Result<()> {
        let error = error.into();
        self.status = Status::of_error(&error);
        let line = Line { response: error.into(), ..Line::default() };
        let report = match self.flags.json {
            true => Report::json(line, self.status, Default::default),
            false => Report::text(String::new(), line.response, self.status),
        };
        report.print(&mut self.out.stream)
    }

    /// Each report comes with whether the next puzzle has been read already.
    pub fn print(
        &mut self,
        reports: impl Iterator<Item = (Report, bool)>,
        mut summary: Option<Summary>,
    ) -> io::Result<()> {
        for (index, (report, is_followed)) in reports.enumerate() {
            if index > 0 && !self.flags.json {
                writeln!(self.out.stream)?;
            }
            self.status = self.status.max(report.status);
            let mut print =
                || report.print(&mut self.out.stream).and_then(|()| self.out.end_result(is_followed));
            match &mut summary {
                Some(summary) => summary.add(report.ratings.as_ref(), print)?,
                None => print()?,
            }
            if self.status == Status::Interrupted {
                break;
            }
        }
        match summary.map(Summary::finish) {
            Some(table) if !self.flags.json => write!(self.out.stream, "\n{table}"),
            Some(table) if io::stderr().is_terminal() => write!(io::stderr(), "{table}"),
            _ => Ok(()),
        }
    }
}
