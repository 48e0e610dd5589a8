//! The command line: a thin front end over the library's public functions.

mod arguments;
mod commands;
mod files;
mod report;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use clausoku::{Catalogue, Deadline, Options};
use itertools::Itertools;
use serde_json::json;

use self::arguments::{Arguments, Command, Flags};
use self::commands::Job;
use self::files::Entry;
use self::report::{Fault, Report, Status, one_line};

pub fn run() -> ExitCode {
    let Arguments { command, flags } = Arguments::parse();
    let mut session = Session { flags: &flags, out: anstream::stdout().lock(), status: Status::Done };
    match session.run(&command) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
            ExitCode::from(Status::BadInput as u8)
        }
        _ => ExitCode::from(session.status as u8),
    }
}

struct Session<'a, W> {
    flags: &'a Flags,
    out: W,
    status: Status,
}

impl<W: Write> Session<'_, W> {
    fn run(&mut self, command: &Command) -> io::Result<()> {
        let options = match self.options() {
            Ok(options) => options,
            Err(fault) => return self.refuse(fault),
        };
        let (names, takes_many) = match command {
            Command::Rules { kind } => return self.rules(&options.catalogue, kind.as_deref()),
            Command::Solve(inputs)
            | Command::Unique(inputs)
            | Command::Stats(inputs)
            | Command::Count { inputs, .. } => (&inputs.names[..], true),
            Command::Check { input, answer: Some(other) } | Command::Decode { input, model: other }
                if input == "-" && other == "-" =>
            {
                return self.refuse(Fault::Other("only one of the two inputs can be standard input".into()));
            }
            Command::Check { input, .. }
            | Command::Convert { input, .. }
            | Command::Export { input, .. }
            | Command::Decode { input, .. } => (std::slice::from_ref(input), false),
        };
        let mut started = Instant::now();
        let mut entries = files::entries(names, self.flags.format);
        let first = entries.by_ref().take(if takes_many { 1 } else { 2 }).collect_vec();
        if first.len() > 1 {
            return self.refuse(Fault::Other(format!(
                "this command takes one puzzle, and {} holds several",
                names[0]
            )));
        }
        let is_batch = names.len() > 1 || std::path::Path::new(&names[0]).is_dir();
        for (place, Entry { source, number, puzzle }) in first.into_iter().chain(entries).enumerate() {
            if place > 0 && !self.flags.json {
                writeln!(self.out)?;
            }
            let mut report = Report::new(&source, self.flags.json);
            number.into_iter().for_each(|number| report.field("number", number));
            let deadline = self.flags.timeout.map_or_else(Deadline::never, Deadline::after);
            let done = puzzle.and_then(|mut puzzle| {
                if self.flags.ignore_unknown {
                    puzzle.ignore_unknown();
                }
                let format = self.flags.format;
                Job { puzzle: &puzzle, format, options: &options, deadline: &deadline, report: &mut report }
                    .run(command)
            });
            done.unwrap_or_else(|fault| report.fail(fault));
            let heading =
                number.map(|number| format!("{source}, puzzle {number}")).or(is_batch.then_some(source));
            self.status = self.status.max(report.status);
            let elapsed = std::mem::replace(&mut started, Instant::now()).elapsed();
            report.print(heading.as_deref(), elapsed, &mut self.out)?;
        }
        Ok(())
    }

    fn options(&self) -> Result<Options, Fault> {
        let mut options = Options::default();
        (options.compare, options.integer_bound, options.seed) =
            (self.flags.compare.clone(), self.flags.integer_bound, self.flags.seed);
        if let Some(name) = &self.flags.backend {
            options.backend = clausoku::Strategy::by_name(name)?;
        }
        self.flags.library.iter().try_for_each(|folder| options.catalogue.add_library(folder))?;
        Ok(options)
    }

    /// Reports a fault that belongs to no puzzle.
    fn refuse(&mut self, fault: Fault) -> io::Result<()> {
        let mut report = Report::new("", self.flags.json);
        report.fail(fault);
        self.status = report.status;
        report.print(None, Default::default(), &mut self.out)
    }

    fn rules(&mut self, catalogue: &Catalogue, only: Option<&str>) -> io::Result<()> {
        let names = only.map_or_else(|| catalogue.names(), |kind| vec![kind]);
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        for name in names {
            match catalogue.describe(name) {
                Err(fault) => self.refuse(fault.into())?,
                Ok(kind) if self.flags.json => {
                    let example = kind.example().map(|(case, satisfies, breaks)| json!({ "case": case, "satisfies": satisfies, "breaks": breaks }));
                    let aliases = kind.aliases().collect_vec();
                    writeln!(
                        self.out,
                        "{}",
                        json!({ "kind": kind.name(), "aliases": aliases, "meaning": kind.meaning(), "example": example })
                    )?;
                }
                Ok(kind) if only.is_some() => write!(self.out, "{kind}")?,
                Ok(kind) => {
                    let first_sentence = kind.meaning().split_inclusive(". ").next().unwrap_or("").trim_end();
                    writeln!(self.out, "{}", one_line(&format!("{name:width$}  {first_sentence}")))?;
                }
            }
        }
        Ok(())
    }
}
