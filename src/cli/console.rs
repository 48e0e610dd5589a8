//! The output of one run, and its exit status so far.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use serde::Serialize;

use super::arguments::Flags;
use super::report::{Line, Report};
use super::status::Status;
use super::summary::Summary;
use crate::Error;

pub struct Console<'a> {
    pub flags: &'a Flags,
    /// It is written in blocks while results come quickly and nobody is waiting for one.
    pub out: BufWriter<AutoStream<StdoutLock<'static>>>,
    pub status: Status,
    is_terminal: bool,
    flushed: Instant,
}

impl<'a> Console<'a> {
    pub fn new(flags: &'a Flags) -> Self {
        let stdout = io::stdout().lock();
        let is_terminal = stdout.is_terminal();
        // JSON has no styles to take out.
        let stream = if flags.json { AutoStream::always_ansi(stdout) } else { AutoStream::auto(stdout) };
        let out = BufWriter::with_capacity(32 << 10, stream);
        Self { flags, out, status: Status::Done, is_terminal, flushed: Instant::now() }
    }

    /// Ends a result. It is held back only if the next puzzle has been read already.
    fn end_result(&mut self, is_followed: bool) -> io::Result<()> {
        const LONGEST_HOLD: Duration = Duration::from_millis(20);
        if is_followed && !self.is_terminal && self.flushed.elapsed() < LONGEST_HOLD {
            return Ok(());
        }
        self.flushed = Instant::now();
        self.out.flush()
    }

    pub fn json(&mut self, line: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, line)?;
        writeln!(self.out)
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
        report.print(&mut self.out)
    }

    /// Each report comes with whether the next puzzle has been read already.
    pub fn print(
        &mut self,
        reports: impl Iterator<Item = (Report, bool)>,
        mut summary: Option<Summary>,
    ) -> io::Result<()> {
        for (index, (report, is_followed)) in reports.enumerate() {
            if index > 0 && !self.flags.json {
                writeln!(self.out)?;
            }
            self.status = self.status.max(report.status);
            let mut print = || report.print(&mut self.out).and_then(|()| self.end_result(is_followed));
            match &mut summary {
                Some(summary) => summary.add(report.ratings.as_ref(), print)?,
                None => print()?,
            }
            if self.status == Status::Interrupted {
                break;
            }
        }
        match summary.map(Summary::finish) {
            Some(table) if !self.flags.json => write!(self.out, "\n{table}"),
            Some(table) if io::stderr().is_terminal() => write!(io::stderr(), "{table}"),
            _ => Ok(()),
        }
    }
}
