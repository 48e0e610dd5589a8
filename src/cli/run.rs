//! One run of the command, from its arguments to its exit status.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::arguments::{Arguments, Command, Explain};
use super::console::Console;
use super::status::Status;
use super::summary::Summary;
use super::worker::{Config, Worker};
use super::{inputs, interrupt, manual, parallel};
use crate::{Diagnostic, backend};

/// Runs the command whose name and arguments are `words`, and gives its exit status.
pub fn run(words: Vec<OsString>) -> u8 {
    if let [_, subcommand, name] = &words[..]
        && subcommand == backend::WORKER_SUBCOMMAND
    {
        // Ctrl-C is the parent's to handle, and a worker ends when its parent does.
        _ = ctrlc::set_handler(|| {});
        backend::serve_worker(&name.to_string_lossy());
    }
    let arguments = Arc::new(Arguments::read(words));
    let mut console = Console::new(&arguments.flags);
    match console.run(&arguments).and_then(|()| console.out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
            Status::BadInput as u8
        }
        _ => console.status as u8,
    }
}

impl Console<'_> {
    fn run(&mut self, arguments: &Arc<Arguments>) -> io::Result<()> {
        let (mut flag_warnings, (names, takes_many)) =
            (arguments.unused_flag_warnings(), arguments.command.inputs());
        if names.is_empty() {
            flag_warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        }
        let mut options = match self.flags.options() {
            Ok(options) => options,
            Err(fault) => return self.refuse(fault),
        };
        options.jobs = 1;
        match &arguments.command {
            Command::Rules { kind } => return self.rules(&options.catalogue, kind.as_deref()),
            Command::Serve { port, fpuzzles: true, .. } => return self.serve_fpuzzles(options, *port),
            Command::Serve { port, no_open, .. } => return self.serve(options, *port, !no_open),
            Command::Completions { shell } => return self.out.write_all(&manual::completions(*shell)),
            Command::Man => return manual::man_page(&mut self.out),
            Command::Generate { method: Some(method), count, size, .. } => {
                return self.sample(*method, *count, *size);
            }
            Command::Explain(Explain { inputs, state: Some(other), .. })
                if other == "-" && inputs.names.contains(other) =>
            {
                return self.refuse(Diagnostic::new("only one of the two inputs can be standard input"));
            }
            Command::Check { input, answer: Some(other) } | Command::Decode { input, model: other }
                if input == "-" && other == "-" =>
            {
                return self.refuse(Diagnostic::new("only one of the two inputs can be standard input"));
            }
            _ => {}
        }
        let mut entries = inputs::entries(names.to_vec(), self.flags.format);
        let first = entries.by_ref().take(if takes_many { 1 } else { 2 }).collect_vec();
        if first.len() > 1 {
            let several =
                if let [only] = names { format!("{only} holds several") } else { "several are given".into() };
            return self.refuse(Diagnostic::new(format!("this command takes one puzzle, and {several}")));
        }
        if let Command::Count { .. } = arguments.command {
            interrupt::listen();
        }
        let is_batch = names.len() > 1 || Path::new(&names[0]).is_dir();
        let has_many = is_batch || first.iter().any(|entry| entry.number.is_some());
        let jobs = self.flags.jobs.map_or_else(parallel::cores, usize::from);
        let is_parallel = has_many && jobs > 1;
        options.jobs = if is_parallel { 1 } else { jobs };
        let summary = match &arguments.command {
            Command::Rate { ratings, unbias, .. } if has_many || *unbias => {
                Some(Summary::new(ratings, *unbias))
            }
            _ => None,
        };
        flag_warnings.extend(arguments.backend_warning(&options.backend));
        let flag_warnings = flag_warnings.into_iter().map(Diagnostic::new).collect();
        let shows_progress = !is_parallel && io::stderr().is_terminal();
        let arguments = Arc::clone(arguments);
        let config = Arc::new(Config { arguments, options, flag_warnings, is_batch, shows_progress });
        let entries = first.into_iter().chain(entries);
        if is_parallel {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build().map_err(io::Error::other)?;
            let reports = parallel::map_in_order(&pool, entries, move || Worker::new(&config), Worker::run);
            self.print(reports, summary)
        } else {
            let mut worker = Worker::new(&config);
            self.print(entries.map(|entry| worker.run(entry)), summary)
        }
    }
}
