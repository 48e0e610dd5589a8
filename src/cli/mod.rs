//! The command line: a thin front end over the library's public functions.

mod arguments;
mod certificates;
mod commands;
mod destination;
mod encodings;
mod files;
mod grids;
mod interrupt;
mod logic;
mod manual;
mod output;
mod parallel;
mod pictures;
mod reach;
mod report;
mod setting;
mod summary;
mod workbench;
mod worker;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use clausoku::{Catalogue, Options, Strategy, backend};
use itertools::Itertools;
use serde_json::json;

use self::arguments::{Arguments, Command, Flags};
use self::output::Output;
use self::report::{Fault, Finished, Report, Status, one_line};
use self::summary::Summary;
use self::worker::Worker;

pub fn run() -> ExitCode {
    let arguments = Arc::new(Arguments::read());
    let flags = &arguments.flags;
    let mut session = Session { flags, out: Output::new(flags.json), status: Status::Done, summary: None };
    match session.run(&arguments).and_then(|()| session.out.end_result(false)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
            ExitCode::from(Status::BadInput as u8)
        }
        _ => ExitCode::from(session.status as u8),
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

struct Session<'a> {
    flags: &'a Flags,
    out: Output,
    status: Status,
    /// Present while a collection is rated.
    summary: Option<Summary>,
}

impl Session<'_> {
    fn run(&mut self, arguments: &Arc<Arguments>) -> io::Result<()> {
        let cautions = arguments.idle_flags();
        if arguments.command.inputs().0.is_empty() {
            cautions.iter().for_each(|caution| eprintln!("warning: {caution}"));
        }
        let mut options = match self.options() {
            Ok(options) => options,
            Err(fault) => return self.refuse(fault),
        };
        match &arguments.command {
            Command::Rules { kind } => return self.rules(&options.catalogue, kind.as_deref()),
            Command::Serve { port, no_open } => return self.serve(options, *port, !no_open),
            Command::Completions { shell } => return self.out.stream.write_all(&manual::completions(*shell)),
            Command::Man => return manual::man_page(&mut self.out.stream),
            Command::Generate { method: Some(method), count, size, .. } => {
                return self.sample(*method, *count, *size);
            }
            Command::Check { input, answer: Some(other) } | Command::Decode { input, model: other }
                if input == "-" && other == "-" =>
            {
                return self.refuse(Fault::Other("only one of the two inputs can be standard input".into()));
            }
            _ => {}
        }
        let (names, takes_many) = arguments.command.inputs();
        let mut entries = files::entries(names.to_vec(), self.flags.format);
        let first = entries.by_ref().take(if takes_many { 1 } else { 2 }).collect_vec();
        if first.len() > 1 {
            let several =
                if let [only] = names { format!("{only} holds several") } else { "several are given".into() };
            return self.refuse(Fault::Other(format!("this command takes one puzzle, and {several}")));
        }
        if let Command::Count { .. } = arguments.command {
            interrupt::listen();
        }
        let is_batch = names.len() > 1 || Path::new(&names[0]).is_dir();
        let has_many = is_batch || first.iter().any(|entry| entry.number.is_some());
        let jobs = self.flags.jobs.map_or_else(cores, usize::from);
        let is_parallel = has_many && jobs > 1;
        options.jobs = if is_parallel { 1 } else { jobs };
        if let Command::Rate { ratings, unbias, .. } = &arguments.command
            && (has_many || *unbias)
        {
            self.summary = Some(Summary::new(ratings, *unbias));
        }
        let shows_progress = !is_parallel && io::stderr().is_terminal();
        let mut worker = Worker {
            arguments: Arc::clone(arguments),
            options,
            cautions,
            is_batch,
            shows_progress,
            previous: None,
            studied: None,
        };
        let entries = first.into_iter().chain(entries);
        if is_parallel {
            self.print(parallel::map_in_order(entries, jobs, || {
                let mut worker = worker.clone();
                move |entry| worker.run(entry)
            }))
        } else {
            self.print(entries.map(|entry| worker.run(entry)))
        }
    }

    fn print(&mut self, reports: impl Iterator<Item = (Finished, bool)>) -> io::Result<()> {
        for (place, (report, is_followed)) in reports.enumerate() {
            if place > 0 && !self.flags.json {
                writeln!(self.out.stream)?;
            }
            self.status = self.status.max(report.status);
            let mut print =
                || report.print(&mut self.out.stream).and_then(|()| self.out.end_result(is_followed));
            match &mut self.summary {
                Some(summary) => summary.add(report.rated.as_ref(), print)?,
                None => print()?,
            }
            if self.status == Status::Interrupted {
                break;
            }
        }
        match self.summary.take().map(Summary::finish) {
            Some(table) if !self.flags.json => write!(self.out.stream, "\n{table}"),
            Some(table) if io::stderr().is_terminal() => write!(io::stderr(), "{table}"),
            _ => Ok(()),
        }
    }

    fn options(&self) -> Result<Options, Fault> {
        let mut options = Options::default();
        (options.compare, options.integer_bound, options.seed) = (
            self.flags.compare.clone().unwrap_or_default(),
            self.flags.integer_bound,
            self.flags.seed.unwrap_or(0),
        );
        options.presolve = !self.flags.no_presolve;
        for setting in &self.flags.encoding {
            options.encodings.set(setting).map_err(|fault| Fault::Other(fault.to_string()))?;
        }
        if let Some(name) = &self.flags.backend {
            options.backend = Strategy::by_name(name)?;
        } else if self.flags.no_presolve {
            options.backend = Strategy::Sat(backend::default_backend());
        }
        self.flags.library.iter().try_for_each(|folder| options.catalogue.add_library(folder))?;
        Ok(options)
    }

    /// Reports a fault that belongs to no puzzle.
    fn refuse(&mut self, fault: Fault) -> io::Result<()> {
        let mut report = Report::new("", self.flags.json);
        report.fail(fault);
        self.status = report.status;
        report.finish(Default::default).print(&mut self.out.stream)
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
                        self.out.stream,
                        "{}",
                        json!({ "kind": kind.name(), "aliases": aliases, "meaning": kind.meaning(), "example": example })
                    )?;
                }
                Ok(kind) if only.is_some() => write!(self.out.stream, "{kind}")?,
                Ok(kind) => {
                    let first_sentence = kind.meaning().split_inclusive(". ").next().unwrap_or("").trim_end();
                    writeln!(self.out.stream, "{}", one_line(&format!("{name:width$}  {first_sentence}")))?;
                }
            }
        }
        Ok(())
    }
}
