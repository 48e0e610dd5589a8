//! Reads the puzzle of a request, hands the query on, and adds what every response has.

use std::borrow::Cow;

use clausoku_base::Deadline;
use clausoku_formats::{as_case_file, fragment_for};
use clausoku_language::puzzle::Format;
use itertools::Itertools;

use super::findings::Findings;
use super::handler::{Cache, Handler};
use super::query::{Query, Request, Source, Text};
use super::response::Response;
use crate::compile::{Compare, Error, Options, warnings};
use crate::explain::Explainer;
use crate::puzzle::{Puzzle, read_puzzles};
use crate::verdicts::{Count, Verdict};

/// Answers requests under one set of options. A run of puzzles that differ only in their givens is compiled once.
#[derive(derive_more::Debug)]
pub struct Session {
    options: Options,
    /// For a request that names none.
    usual_comparison: Compare,
    #[debug(skip)]
    cache: Cache,
    #[debug(skip)]
    progress: Box<dyn FnMut(u64) + Send>,
}

impl Session {
    /// It shares nothing with other sessions, so each thread does best with one of its own.
    pub fn new(options: Options) -> Self {
        let (compiler, judge) = Default::default();
        let options = Options { compiler, judge, ..options };
        Self {
            usual_comparison: options.compare.clone(),
            options,
            cache: Cache::default(),
            progress: Box::new(drop),
        }
    }

    /// From now on, a count calls `progress` with the number so far at each solution.
    pub fn watch_counts(&mut self, progress: impl FnMut(u64) + Send + 'static) {
        self.progress = Box::new(progress);
    }

    /// Frees what was compiled last.
    pub fn forget(&mut self) {
        self.cache = Cache::default();
    }

    /// It stops at `deadline`, or at the request's own timeout if that comes first.
    pub fn respond(&mut self, request: &Request, deadline: &Deadline) -> Response {
        let compare = request.compare.as_ref().unwrap_or(&self.usual_comparison);
        if *compare != self.options.compare {
            self.options.compare = compare.clone();
            self.forget();
        }
        let mut response = self.read_and_answer(request, deadline);
        if let Query::Share {} = request.query {
            response.text = response.text.as_deref().map(fragment_for);
        }
        response
    }

    fn read_and_answer(&mut self, request: &Request, deadline: &Deadline) -> Response {
        let (deadline, mut response) = (&deadline.part(request.timeout), Response::default());
        let mut puzzle = match (&request.puzzle, &request.query) {
            (Source::Puzzle(puzzle), _) => Cow::Borrowed(&**puzzle),
            (Source::Text(text), query) => match read(text, request.format, query, &mut response) {
                Ok(puzzle) => Cow::Owned(puzzle),
                Err(_) if response.text.is_some() => return response,
                Err(fault) => return fault.into(),
            },
        };
        if request.ignore_unknown && !puzzle.unread.is_empty() {
            puzzle.to_mut().ignore_unknown();
        }
        response.title = puzzle.title().filter(|title| !title.is_empty()).map(String::from);
        (response.format, response.loaded) = (puzzle.format(), Some(puzzle.summary()));

        let Self { options, cache, progress, .. } = self;
        let (puzzle, has_compiled) = (&*puzzle, false);
        let mut handler =
            Handler { request, puzzle, options, deadline, cache, progress, response, has_compiled };
        if let Err(error) = handler.answer() {
            handler.stop_short(error);
        }
        handler.note_costs();
        let Handler { mut response, has_compiled, .. } = handler;
        if !has_compiled {
            response.warnings.extend(warnings(puzzle, options, deadline));
        }
        let error = response.error.as_ref().map(|error| error.diagnostic().to_string());
        response.warnings.retain(|warning| error.as_ref().is_none_or(|error| *error != warning.to_string()));
        response.warnings = response.warnings.into_iter().unique_by(ToString::to_string).collect();
        response
    }
}

/// The only puzzle of the text, or the first if it is to be opened.
fn read(
    Text { name, text }: &Text,
    format: Option<Format>,
    query: &Query,
    response: &mut Response,
) -> Result<Puzzle, Error> {
    let mut puzzles = read_puzzles(name, text, format);
    let (Query::Open {} | Query::Share {}) = query else { return Ok(Puzzle::only(puzzles)?) };
    let first = puzzles.next().expect("reading yields at least one item");
    response.text = as_case_file(text).filter(|_| format.is_none_or(|format| format == Format::Rules));
    response.findings = Some(Findings::Opened { more: puzzles.next().is_some() });
    Ok(first?)
}

impl Handler<'_> {
    fn answer(&mut self) -> Result<(), Error> {
        match &self.request.query {
            Query::Solve {} | Query::Unique { cube: None } | Query::Candidates { cap: None }
                if self.puzzle.has_blanks() =>
            {
                self.blanks()
            }
            Query::Describe {} => self.describe(),
            Query::Open {} | Query::Share {} if self.response.text.is_some() => Ok(()),
            Query::Open {} | Query::Share {} => self.convert(Format::Rules),
            Query::Edit { edit } => self.edit(edit),
            Query::Convert { to } => self.convert(*to),
            Query::Solve {} => self.solve(),
            Query::Unique { cube } => self.unique(*cube),
            Query::Certify { trust } => self.certify(*trust),
            Query::Verify { certificate } => self.verify(certificate),
            Query::Count { limit, cube } => self.count(limit.map(u64::from), *cube),
            Query::Estimate {} => {
                let estimate = self.compile()?.estimate(self.deadline)?;
                self.finish(Findings::Estimated(estimate))
            }
            Query::Check { answer } => self.check(answer.as_ref()),
            Query::Candidates { cap } => self.candidates(cap.map_or(1, u64::from)),
            Query::Conflict {} => self.conflict(),
            Query::Minimise { write } => self.minimise(*write),
            Query::Generate { symmetry } => self.generate(*symmetry),
            Query::Export(export) => self.export(*export),
            Query::Decode { output } => self.decode(output),
            Query::Stats {} => self.stats(),
            Query::CompareEncodings {} => self.compare_encodings(),
            &Query::Explain {
                ref rules,
                max_length: longest,
                hint,
                all: lists_all,
                fog: heeds_fog,
                ref known,
                ref state,
            } => {
                let (methods, known) =
                    (rules.clone(), [self.read_state(state.as_ref())?, known.clone()].concat());
                self.explain(&Explainer { methods, longest, lists_all, heeds_fog, known }, hint)
            }
            Query::Hint { known, stage } => self.hint(known, *stage),
            Query::Step { number } => self.step(number.get()),
            Query::Links {} => self.study().and_then(|study| self.finish(Findings::Links(study.links()?))),
            Query::View { view } => {
                self.study().and_then(|study| self.finish(Findings::View { view: study.view(*view)? }))
            }
            Query::Rate { ratings, unbias } => self.rate(ratings, *unbias),
            Query::Sets { base, links } => self.sets(base, links),
            Query::Prove { statement } => self.prove(statement),
            Query::RankZero {} => self.rank_zero(),
            Query::Patterns {} => self.patterns(),
            Query::Transform { apply } => self.transform(apply),
        }
    }

    /// Running out of time is a result of the queries that can say how far they came.
    fn stop_short(&mut self, error: Error) {
        let is_decided = self.response.verdict.is_some() || self.response.solutions.is_some();
        match (&error, &self.request.query) {
            (Error::Expired, Query::Count { .. }) => {
                self.response.findings = Some(Count::OutOfTime(0).into())
            }
            (Error::Expired, Query::Solve {} | Query::Unique { .. } | Query::Certify { .. })
                if !is_decided =>
            {
                self.conclude(Verdict::Unknown);
            }
            (Error::Internal(_), _) => {
                self.response =
                    Response { warnings: std::mem::take(&mut self.response.warnings), ..error.into() };
            }
            _ => self.response.error = Some(error),
        }
    }
}
