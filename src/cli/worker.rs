//! Turns one puzzle after another into a request, and its response into a report.

use std::sync::Arc;
use std::time::Instant;

use indicatif::ProgressBar;

use super::arguments::{Arguments, Command};
use super::destination::take_document;
use super::inputs::Entry;
use super::interrupt;
use super::layout::{counted, spinner};
use super::report::{Line, Report};
use super::status::Status;
use super::text::TextWriter;
use crate::request::{Findings, Query, Request, Response, Session, Source};
use crate::{Count, Deadline, Diagnostic, Options, Puzzle, printable};

/// What every worker of a run is told.
pub struct Config {
    pub arguments: Arc<Arguments>,
    pub options: Options,
    /// Warnings about the command line, which go with every report.
    pub flag_warnings: Vec<Diagnostic>,
    /// Whether there are several inputs, so that each result needs a heading.
    pub is_batch: bool,
    pub shows_progress: bool,
}

pub struct Worker {
    config: Arc<Config>,
    session: Session,
}

impl Worker {
    pub fn new(config: &Arc<Config>) -> Self {
        Self { session: Session::new(config.options.clone()), config: Arc::clone(config) }
    }

    /// The report, and whether the next puzzle has been read already.
    pub fn run(&mut self, Entry { source, number, puzzle, reading, is_followed }: Entry) -> (Report, bool) {
        let (started, mut line) = (Instant::now(), Line { source, number, ..Line::default() });
        let mut words = match number {
            _ if self.config.arguments.flags.json => String::new(),
            Some(number) => format!("== {}, puzzle {number}\n", printable(&line.source)),
            None if self.config.is_batch => format!("== {}\n", printable(&line.source)),
            None => String::new(),
        };
        let status = match puzzle {
            Ok(puzzle) => self.answer(puzzle, &mut line, &mut words),
            Err(fault) => {
                line.response = fault.into();
                Status::BadInput
            }
        };
        line.response.warnings.extend_from_slice(&self.config.flag_warnings);
        if number.is_none() {
            self.session.forget();
        }
        match self.config.arguments.flags.json {
            true => (Report::json(line, status, || reading + started.elapsed()), is_followed),
            false => (Report::text(words, line.response, status), is_followed),
        }
    }

    fn answer(&mut self, puzzle: Puzzle, line: &mut Line, words: &mut String) -> Status {
        let arguments = Arc::clone(&self.config.arguments);
        let Arguments { command, flags, .. } = &*arguments;
        let deadline = Deadline::never();
        let checked = command.check_destination(&puzzle, &deadline.part(flags.timeout));
        // Even a command that cannot start gives the puzzle's warnings.
        let (query, setup_error) = match checked.and_then(|()| Ok(command.query()?)) {
            Ok(query) => (query, None),
            Err(setup_error) => (Query::Describe {}, Some(setup_error)),
        };
        let mut request = Request::new(Source::Puzzle(puzzle.into()), query);
        (request.ignore_unknown, request.timeout) = (flags.ignore_unknown, flags.timeout);
        request.picture = setup_error.is_none() && matches!(command, Command::Render(_));
        let response = &mut line.response;
        *response = self.respond(&request, &deadline);
        if let Some(setup_error) = setup_error {
            (response.findings, response.error) = (None, Some(setup_error));
        }
        let mut status = Status::of(&request.query, response);
        match command.deliver(response) {
            Ok(written) => line.written = written,
            Err(error) => (status, response.error) = (Status::of_error(&error), Some(error)),
        }
        if (matches!(response.findings, Some(Findings::Counted { ending: Count::OutOfTime(_), .. }))
            || matches!(request.query, Query::Estimate {}))
            && interrupt::has_happened()
        {
            (status, line.interrupted) = (Status::Interrupted, Some(true));
        }
        let documents = [&response.svg, &response.text, &response.dimacs];
        let has_document = line.written.is_some() || documents.into_iter().any(Option::is_some);
        if command.makes_document() && response.error.is_none() {
            status = if has_document { Status::Done } else { status.max(Status::No) };
        }
        if let (Source::Puzzle(puzzle), false, None) = (&request.puzzle, flags.json, &response.error) {
            *words += &match take_document(response) {
                Some(document) => document,
                None if command.makes_document() && has_document => String::new(),
                None => in_words(
                    command,
                    TextWriter { puzzle, status, stage: command.stage(), text: String::new() },
                    response,
                ),
            };
        }
        status
    }

    fn respond(&mut self, request: &Request, deadline: &Deadline) -> Response {
        match request.query {
            Query::Count { .. } => {}
            Query::Estimate {} => {
                return interrupt::cancelling(deadline, || self.session.respond(request, deadline));
            }
            _ => return self.session.respond(request, deadline),
        }
        let template = "{human_pos} solutions in {elapsed}; Ctrl-C stops the count";
        let progress = self.config.shows_progress.then(|| spinner(template));
        if let Some(progress) = progress.clone() {
            self.session.watch_counts(move |found| progress.set_position(found));
        }
        let response = interrupt::cancelling(deadline, || self.session.respond(request, deadline));
        progress.inspect(ProgressBar::finish_and_clear);
        response
    }
}

fn in_words(command: &Command, mut writer: TextWriter, response: &Response) -> String {
    if !command.makes_document() {
        writer.heading(response);
    }
    if let (Command::Transform { apply, .. }, Some(Findings::Transformed { moves, .. })) =
        (command, &response.findings)
        && apply.is_empty()
    {
        writer.text += &(counted(moves.len(), "move applies", "moves apply") + "\n");
    }
    let is_whole = matches!(command, Command::Unique { cube: None, .. });
    writer.response(response, is_whole.then_some("`clausoku conflict` names clues and givens that clash."));
    writer.text
}
