//! Turns one puzzle after another into a request, and its response into a report.

use std::sync::Arc;
use std::time::Instant;

use clausoku::request::{Findings, Query, Request, Response, Session, Source};
use clausoku::{Count, Deadline, Diagnostic, Options, Puzzle, printable};
use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{Arguments, Command};
use super::destination::take_document;
use super::inputs::Entry;
use super::interrupt;
use super::layout::counted;
use super::report::{Line, Report};
use super::status::Status;
use super::words::Words;

/// What every worker of a run is told.
pub struct Brief {
    pub arguments: Arc<Arguments>,
    pub options: Options,
    /// Warnings about the command line, which go with every report.
    pub cautions: Vec<Diagnostic>,
    /// Whether there are several inputs, so that each result needs a heading.
    pub is_batch: bool,
    pub shows_progress: bool,
}

pub struct Worker {
    brief: Arc<Brief>,
    session: Session,
}

impl Worker {
    pub fn new(brief: &Arc<Brief>) -> Self {
        Self { session: Session::new(brief.options.clone()), brief: Arc::clone(brief) }
    }

    /// The report, and whether the next puzzle has been read already.
    pub fn run(&mut self, Entry { source, number, puzzle, reading, is_followed }: Entry) -> (Report, bool) {
        let (started, mut line) = (Instant::now(), Line { source, number, ..Line::default() });
        let mut words = match number {
            _ if self.brief.arguments.flags.json => String::new(),
            Some(number) => format!("== {}, puzzle {number}\n", printable(&line.source)),
            None if self.brief.is_batch => format!("== {}\n", printable(&line.source)),
            None => String::new(),
        };
        let status = match puzzle {
            Ok(puzzle) => self.answer(puzzle, &mut line, &mut words),
            Err(fault) => {
                line.response = fault.into();
                Status::BadInput
            }
        };
        line.response.warnings.extend_from_slice(&self.brief.cautions);
        if number.is_none() {
            self.session.forget();
        }
        match self.brief.arguments.flags.json {
            true => (Report::json(line, status, || reading + started.elapsed()), is_followed),
            false => (Report::text(words, line.response, status), is_followed),
        }
    }

    fn answer(&mut self, puzzle: Puzzle, line: &mut Line, words: &mut String) -> Status {
        let arguments = Arc::clone(&self.brief.arguments);
        let Arguments { command, flags } = &*arguments;
        let deadline = Deadline::never();
        let checked = command.check_destination(&puzzle, &deadline.part(flags.timeout));
        // Even a command that cannot start gives the puzzle's warnings.
        let (query, obstacle) = match checked.and_then(|()| Ok(command.query()?)) {
            Ok(query) => (query, None),
            Err(obstacle) => (Query::Describe {}, Some(obstacle)),
        };
        let mut request = Request::new(Source::Puzzle(puzzle.into()), query);
        (request.ignore_unknown, request.timeout) = (flags.ignore_unknown, flags.timeout);
        request.picture = obstacle.is_none() && matches!(command, Command::Render(_));
        let response = &mut line.response;
        *response = self.respond(&request, &deadline);
        if let Some(obstacle) = obstacle {
            (response.findings, response.error) = (None, Some(obstacle));
        }
        let mut status = Status::of(&request.query, response);
        match command.deliver(response) {
            Ok(written) => line.written = written,
            Err(error) => (status, response.error) = (Status::of_error(&error), Some(error)),
        }
        if matches!(response.findings, Some(Findings::Counted { ending: Count::OutOfTime(_), .. }))
            && interrupt::has_happened()
        {
            (status, line.interrupted) = (Status::Interrupted, Some(true));
        }
        let has_document = line.written.is_some()
            || response.svg.is_some()
            || response.text.is_some()
            || response.dimacs.is_some();
        if command.makes_document() && response.error.is_none() {
            status = if has_document { Status::Done } else { status.max(Status::No) };
        }
        if let (Source::Puzzle(puzzle), false, None) = (&request.puzzle, flags.json, &response.error) {
            *words += &match take_document(response) {
                Some(document) => document,
                None if command.makes_document() && has_document => String::new(),
                None => in_words(command, Words { puzzle, status, text: String::new() }, response),
            };
        }
        status
    }

    fn respond(&mut self, request: &Request, deadline: &Deadline) -> Response {
        let Query::Count { .. } = request.query else { return self.session.respond(request, deadline) };
        let style =
            ProgressStyle::with_template("{human_pos} solutions in {elapsed}; Ctrl-C stops the count");
        let progress = self
            .brief
            .shows_progress
            .then(|| ProgressBar::new_spinner().with_style(style.expect("the template is well formed")));
        if let Some(progress) = progress.clone() {
            self.session.watch_counts(move |found| progress.set_position(found));
        }
        let response = interrupt::cancelling(deadline, || self.session.respond(request, deadline));
        progress.inspect(ProgressBar::finish_and_clear);
        response
    }
}

fn in_words(command: &Command, mut words: Words, response: &Response) -> String {
    if !command.makes_document() {
        words.introduce(response);
    }
    if let (Command::Transform { apply, .. }, Some(Findings::Transformed { moves, .. })) =
        (command, &response.findings)
        && apply.is_empty()
    {
        words.text += &(counted(moves.len(), "move applies", "moves apply") + "\n");
    }
    let is_whole = matches!(command, Command::Unique { cube: None, .. });
    words.tell(response, is_whole.then_some("`clausoku conflict` names clues and givens that clash."));
    words.text
}
