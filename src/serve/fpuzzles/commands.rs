//! Each command of the userscript as a request, and its response as a reply.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::board::Board;
use super::protocol::{Entry, Message, Reply, as_text};
use crate::logic::{Ending, Fact};
use crate::request::{Explanation, Findings, Query, Request, Response, Session, StatedStep};
use crate::{Compare, Count, Deadline, Error, Estimate, Format, Options, Verdict};

const BETWEEN_REPORTS: Duration = Duration::from_millis(500);
const NO_SOLUTION: &str = "There is no solution.";

/// Either way it is sent.
type Outcome<T = Reply> = Result<T, Reply>;

struct Job<'a> {
    board: Board,
    session: Session,
    deadline: &'a Deadline,
    /// What may be a rule, and was not read.
    warnings: Vec<String>,
}

/// The last reply to a message. Any before it go to `report`.
pub fn answer(
    message: &Message,
    options: &Options,
    deadline: &Deadline,
    report: impl Fn(Reply) + Send + 'static,
) -> Reply {
    let board = match Board::read(message) {
        Ok(board) => board,
        Err(fault) => return Reply::invalid(fault.message()),
    };
    let mut job = Job { board, session: Session::new(options.clone()), deadline, warnings: vec![] };
    let outcome = match message.command.as_str() {
        "truecandidates" => job.candidates(),
        "solve" => job.solve(),
        "check" => job.check(),
        "count" => job.count(report),
        "estimate" => job.estimate(report),
        "solvepath" => job.explain(false),
        "step" => job.explain(true),
        other => Err(Reply::invalid(format!("there is no command `{other}`"))),
    };
    // Most replies have no place for words.
    job.warnings.iter().for_each(|warning| _ = writeln!(io::stderr(), "{warning}"));
    outcome.unwrap_or_else(|refusal| refusal)
}

fn out_of_time() -> Reply {
    Reply::invalid("Out of time: `serve --timeout` allows more.")
}

impl Job<'_> {
    fn respond(&mut self, query: Query, timeout: Option<Duration>) -> Response {
        let mut request = Request::new(self.board.source(), query);
        (request.format, request.compare, request.timeout) =
            (Some(Format::Fpuzzles), Some(Compare::Digits), timeout);
        let response = self.session.respond(&request, self.deadline);
        self.warnings = response
            .warnings
            .iter()
            .map(|warning| as_text(&format!("warning: {}", warning.message())))
            .collect();
        response
    }

    fn ask(&mut self, query: Query) -> Outcome<Response> {
        let response = self.respond(query, None);
        match (&response.error, response.verdict) {
            (Some(Error::Expired), _) | (_, Some(Verdict::Unknown)) => Err(out_of_time()),
            (Some(fault), _) => Err(Reply::invalid(fault.diagnostic().message())),
            _ => Ok(response),
        }
    }

    fn solve(&mut self) -> Outcome {
        let solution = self.ask(Query::Solve {})?.solutions.into_iter().flatten().next();
        let solution = solution.ok_or_else(|| Reply::invalid(NO_SOLUTION))?;
        Ok(Reply::Solved { solution: solution.digits.into_iter().flatten().collect() })
    }

    fn check(&mut self) -> Outcome {
        let count = self.ask(Query::Unique { cube: None })?.solutions.map_or(0, |all| all.len() as u64);
        Ok(Reply::Count { count, in_progress: false })
    }

    fn count(&mut self, report: impl Fn(Reply) + Send + 'static) -> Outcome {
        let mut reported = Instant::now();
        self.session.watch_counts(move |count| {
            if reported.elapsed() > BETWEEN_REPORTS {
                report(Reply::Count { count, in_progress: true });
                reported = Instant::now();
            }
        });
        match self.ask(Query::Count { limit: None, cube: None })?.findings {
            Some(Findings::Counted { ending: Count::Exact(count), .. }) => {
                Ok(Reply::Count { count, in_progress: false })
            }
            _ => Err(out_of_time()),
        }
    }

    /// Each round has twice the time of the last, until one is as precise as an estimate gets.
    fn estimate(&mut self, report: impl Fn(Reply)) -> Outcome {
        let mut limit = BETWEEN_REPORTS;
        while !self.deadline.expired() {
            let (response, taken) = self.deadline.time(|| self.respond(Query::Estimate {}, Some(limit)));
            match (response.findings, response.error) {
                (Some(Findings::Estimated(Estimate { estimate, low, high, samples, .. })), _) => {
                    const STANDARD_ERRORS: f64 = 1.96;
                    let reach = (high - low) / 2.0;
                    let (stderr, rel_err_percent) =
                        (reach / STANDARD_ERRORS, 100.0 * reach / estimate.max(1.0));
                    let reply =
                        Reply::Estimate { estimate, stderr, iterations: samples, low, high, rel_err_percent };
                    if taken < limit {
                        return Ok(reply);
                    }
                    report(reply);
                }
                (_, None | Some(Error::Expired)) => {}
                (_, Some(fault)) => return Err(Reply::invalid(fault.diagnostic().message())),
            }
            limit *= 2;
        }
        Err(out_of_time())
    }

    fn candidates(&mut self) -> Outcome {
        let response = self.ask(Query::Candidates { cap: NonZeroU64::new(self.board.cap()) })?;
        let (Some(Findings::Candidates(found)), None) = (response.findings, response.verdict) else {
            return Err(Reply::invalid(NO_SOLUTION));
        };
        let by_logic =
            self.board.has_option("logical").then(|| self.path(false, vec![], false)).transpose()?;
        let by_logic = by_logic.map(|path| self.entries(path.start.iter().chain(&path.steps)));
        let counts = found.by_cell.digits.values().enumerate().cartesian_product(1..=self.board.size as i64);
        let count = |((place, taken), digit): ((usize, &Vec<_>), i64)| {
            let is_left = by_logic.as_ref().is_some_and(|entries| entries[place].candidates.contains(&digit));
            taken
                .iter()
                .find(|(other, _)| *other == digit)
                .map_or(-i64::from(is_left), |&(_, count)| count as i64)
        };
        Ok(Reply::TrueCandidates { solutions_per_candidate: counts.map(count).collect() })
    }

    fn path(&mut self, hint: bool, known: Vec<String>, may_search: bool) -> Outcome<Box<Explanation>> {
        let rules = self.board.families(may_search).parse().expect("each is the name of a method");
        let response = self.ask(Query::Explain {
            rules,
            max_length: None,
            hint,
            all: false,
            fog: false,
            known,
            state: None,
        })?;
        match (response.findings, response.verdict) {
            (Some(Findings::Explained(path)), None) => Ok(path),
            _ => Err(Reply::invalid(NO_SOLUTION)),
        }
    }

    /// The board that some steps leave.
    fn entries<'s>(&self, steps: impl Iterator<Item = &'s StatedStep>) -> Vec<Entry> {
        let size = self.board.size;
        let mut entries = vec![Entry { value: 0, candidates: (1..=size as i64).collect() }; size * size];
        for facts in steps.map(|step| &step.step.facts) {
            let denied = facts.eliminations.iter().chain(&facts.cleared).map(|fact| (fact, false));
            for (fact, holds) in denied.chain(facts.placements.iter().map(|fact| (fact, true))) {
                let &Fact::Digit(cell, digit) = fact else { continue };
                let entry = &mut entries[cell.row() * size + cell.column()];
                entry.candidates.retain(|&other| !holds && other != digit);
                entry.value = if holds { digit } else { entry.value };
            }
        }
        entries
    }

    fn explain(&mut self, wants_one: bool) -> Outcome {
        let path = self.path(wants_one, self.board.known(), true)?;
        let mut cells = self.entries(path.start.iter());
        let (mut lines, is_valid) = (self.warnings.clone(), path.mistakes.is_empty());
        if !is_valid {
            cells.clone_from(&self.board.entries);
            let is_blank = |entry: &&mut Entry| entry.value == 0 && entry.candidates.is_empty();
            cells
                .iter_mut()
                .filter(is_blank)
                .for_each(|entry| entry.candidates.extend(1..=self.board.size as i64));
            lines.push(as_text(&format!("No solution has these entries: {}.", path.mistakes.join(" "))));
        } else if wants_one && cells != self.board.entries {
            lines.push("Initial candidates.".into());
        } else {
            cells = self.entries(path.start.iter().chain(&path.steps));
            lines.extend(path.steps.iter().map(|step| as_text(&step.hint.sentence)));
            match path.ending {
                Some(Ending::Solved) => lines.push("Solved.".into()),
                Some(Ending::Stalled { .. }) => lines.push("No further step was found.".into()),
                _ => {}
            }
        }
        Ok(Reply::Logical { cells, message: lines.into_iter().map(|line| line + "\n").collect(), is_valid })
    }
}
