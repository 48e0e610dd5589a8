//! The routes that take a puzzle. Each is named after a command, and makes the library call that it does.

use std::io::{Cursor, Write};
use std::num::{NonZeroU64, NonZeroUsize};

use clausoku::logic::{Ending, Explainer};
use clausoku::render::{self, Picture, Showing};
use clausoku::{
    Certificate, Compiled, Count, Deadline, Diagnostic, Format, Mention, Puzzle, Stored, Trust,
    answer_to_json, fill_blanks, read_puzzles,
};
use hyper::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Settings;
use super::reply::{Refusal, Reply};

/// What diagnostics call the text.
const SOURCE: &str = "puzzle";

type Answered<T = Reply> = Result<T, Refusal>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    text: String,
    /// Where a count stops.
    limit: Option<NonZeroU64>,
    /// Which step to explain.
    step: Option<NonZeroUsize>,
}

#[derive(Clone, Copy)]
pub enum Question {
    Convert,
    About(fn(&Query) -> Answered),
}

pub struct Query<'a> {
    puzzle: Puzzle,
    asked: &'a Asked,
    settings: &'a Settings,
    deadline: &'a Deadline,
}

impl Question {
    pub fn named(name: &str) -> Option<Self> {
        Some(Self::About(match name {
            "convert" => return Some(Self::Convert),
            "render" => picture,
            "unique" => unique,
            "candidates" => candidates,
            "count" => count,
            "conflict" => conflict,
            "minimise" => minimise,
            "explain" => explain,
            "export" => export,
            "certificate" => certificate,
            _ => return None,
        }))
    }

    pub fn answer(self, asked: &Asked, settings: &Settings, deadline: &Deadline) -> Answered {
        let Self::About(answer) = self else { return convert(&asked.text) };
        let mut puzzle = Puzzle::parse(SOURCE, &asked.text)?;
        if settings.ignores_unknown {
            puzzle.ignore_unknown();
        }
        answer(&Query { puzzle, asked, settings, deadline })
    }
}

impl Query<'_> {
    fn compile(&self) -> Answered<Compiled> {
        Ok(Compiled::new(&self.puzzle, &self.settings.options, self.deadline)?)
    }

    /// The `fields`, and a picture as `svg`.
    fn pictured(&self, showing: Showing, mut fields: Value) -> Answered {
        fields["svg"] =
            Picture::new(&self.puzzle, &self.settings.options, self.deadline)?.to_svg(showing).into();
        Ok(Reply::json(&fields))
    }
}

fn diagnostics(all: &[Diagnostic]) -> Value {
    all.iter().map(render::diagnostic_to_json).collect()
}

fn mentions(all: &[Mention]) -> Value {
    all.iter().map(render::mention_to_json).collect()
}

/// The first puzzle as a case file. One that is a case file already keeps its prose and its comments.
fn convert(text: &str) -> Answered {
    if Format::of(text) == Some(Format::Rules) {
        return Ok(Reply::json(&json!({ "text": text, "more": false })));
    }
    let mut puzzles = read_puzzles(SOURCE, text.as_bytes(), None);
    let text = puzzles.next().expect("reading yields at least one item")?.write(Format::Rules)?;
    Ok(Reply::json(&json!({ "text": text, "more": puzzles.next().is_some() })))
}

fn picture(query: &Query) -> Answered {
    let puzzle = &query.puzzle;
    let fields = json!({
        "title": puzzle.title(),
        "format": puzzle.format().map(Format::name),
        "symbols": puzzle.board().symbols(),
        "clues": mentions(&puzzle.clue_mentions()),
        "givens": mentions(&puzzle.given_mentions()),
    });
    query.pictured(Showing::Clues, fields)
}

fn unique(query: &Query) -> Answered {
    if query.puzzle.has_blanks() {
        let all = fill_blanks(&query.puzzle, &query.settings.options, query.deadline)?;
        let warnings = diagnostics(all.first().map_or(&[], |first| &first.warnings));
        return Ok(Reply::json(
            &json!({ "blanks": all.iter().map(render::fillings_to_json).collect::<Value>(), "warnings": warnings }),
        ));
    }
    let compiled = query.compile()?;
    let mut found = compiled.unique(query.deadline)?;
    found.notes.extend(found.stored.map(Stored::note));
    let solutions: Value =
        found.solutions.iter().map(|own| answer_to_json(own, query.puzzle.board())).collect();
    let fields = json!({
        "verdict": found.verdict.to_string(),
        "solutions": solutions,
        "stored": found.stored.map(Stored::name),
        "notes": found.notes,
        "warnings": diagnostics(compiled.warnings()),
    });
    // The verdict stands even if its picture runs out of time, or a kind's drawing has a fault.
    query.pictured(Showing::Solutions(&found.solutions), fields.clone()).or_else(|_| Ok(Reply::json(&fields)))
}

fn candidates(query: &Query) -> Answered {
    let found = query.compile()?.candidates(1, query.deadline)?;
    query.pictured(
        Showing::Candidates(&found),
        render::candidates_to_json(&found, query.puzzle.board()).into(),
    )
}

fn count(query: &Query) -> Answered {
    let count = query.compile()?.count(query.asked.limit.map(NonZeroU64::get), query.deadline)?;
    Ok(Reply::json(&json!({ "count": count.found(), "exact": matches!(count, Count::Exact(_)) })))
}

fn conflict(query: &Query) -> Answered {
    let found = query.compile()?.conflict(query.deadline)?;
    let clash = found.as_deref().unwrap_or_default();
    query
        .pictured(Showing::Marked(clash), json!({ "solvable": found.is_none(), "conflict": mentions(clash) }))
}

fn minimise(query: &Query) -> Answered {
    let Some(found) = query.compile()?.minimise(query.deadline)? else {
        return Err(Refusal::new(StatusCode::CONFLICT, "only a unique puzzle has redundant clues"));
    };
    query.pictured(
        Showing::Marked(&found.redundant),
        json!({ "redundant": mentions(&found.redundant), "dropped": mentions(&found.dropped) }),
    )
}

fn explain(query: &Query) -> Answered {
    let number = query.asked.step.map_or(1, NonZeroUsize::get);
    let (steps, ending) = Explainer::default().first_steps(&query.compile()?, number, query.deadline)?;
    match (ending, steps.last()) {
        (Ending::Stopped, Some(step)) => {
            query.pictured(Showing::Step(&steps), json!({ "step": step.to_string() }))
        }
        (Ending::Unsolvable, _) => {
            Err(Refusal::new(StatusCode::CONFLICT, "a puzzle with no solution has no hints"))
        }
        (ending, _) => Ok(Reply::json(&json!({ "step": null, "solved": ending == Ending::Solved }))),
    }
}

fn export(query: &Query) -> Answered {
    Ok(Reply::new("text/plain; charset=utf-8", query.compile()?.export(query.deadline)?))
}

fn certificate(query: &Query) -> Answered {
    let Some(certificate) = query.compile()?.certify(Trust::Rules, query.deadline)? else {
        return Err(Refusal::new(StatusCode::CONFLICT, "a puzzle with several solutions has no certificate"));
    };
    let archive = zipped(&certificate, &query.asked.text);
    Ok(Reply::new(
        "application/zip",
        archive.map_err(|fault| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()))?,
    ))
}

/// The puzzle beside a folder `certificate`, which are the two things that `verify` takes.
fn zipped(certificate: &Certificate, text: &str) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let files = certificate
        .files()
        .into_iter()
        .filter_map(|(name, bytes)| Some((format!("certificate/{name}"), bytes?)));
    for (name, bytes) in files.chain([("puzzle.rules".into(), text.as_bytes())]) {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
