//! The routes that take a puzzle. Each is named after a command, and makes the library call that it does.

use std::cell::OnceCell;
use std::io::{Cursor, Write};
use std::num::{NonZeroU64, NonZeroUsize};

use clausoku::logic::{Ending, Explainer};
use clausoku::render::{self, Picture, Showing};
use clausoku::{
    Certificate, Compiled, Count, Deadline, Diagnostic, Format, Mention, Puzzle, Stored, Trust,
    answer_to_json, fill_blanks, read_puzzles,
};
use hyper::StatusCode;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Settings;
use super::reply::{Refusal, Reply};

/// What diagnostics call the text.
const SOURCE: &str = "puzzle";

type Answered<T = Body> = Result<T, Refusal>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    text: String,
    /// Where a count stops.
    limit: Option<NonZeroU64>,
    /// Which step to explain.
    step: Option<NonZeroUsize>,
}

/// What a route gives. Only [`Question::answer`] makes a reply of it, so none can leave out the warnings.
enum Body {
    Fields(Value),
    /// With its media type. It holds the warnings itself, as comments of its DIMACS.
    File(&'static str, Vec<u8>),
}

#[derive(Clone, Copy)]
pub struct Question {
    name: &'static str,
    /// The field that it takes besides the text, if any.
    field: Option<&'static str>,
    route: fn(&Query) -> Answered,
}

const QUESTIONS: [Question; 10] = [
    Question { name: "convert", field: None, route: convert },
    Question { name: "render", field: None, route: picture },
    Question { name: "unique", field: None, route: unique },
    Question { name: "candidates", field: None, route: candidates },
    Question { name: "count", field: Some("limit"), route: count },
    Question { name: "conflict", field: None, route: conflict },
    Question { name: "minimise", field: None, route: minimise },
    Question { name: "explain", field: Some("step"), route: explain },
    Question { name: "export", field: None, route: export },
    Question { name: "certificate", field: None, route: certificate },
];

struct Query<'a> {
    asked: &'a Asked,
    settings: &'a Settings,
    deadline: &'a Deadline,
    puzzle: OnceCell<Puzzle>,
    /// What compiling warned of.
    warnings: OnceCell<Vec<Diagnostic>>,
}

impl Question {
    pub fn named(name: &str) -> Option<Self> {
        QUESTIONS.into_iter().find(|own| own.name == name)
    }

    pub fn answer(self, asked: &Asked, settings: &Settings, deadline: &Deadline) -> Answered<Reply> {
        let Asked { text: _, limit, step } = asked;
        let mut given = [limit.map(|_| "limit"), step.map(|_| "step")].into_iter().flatten();
        if let Some(field) = given.find(|&own| Some(own) != self.field) {
            return Err(Refusal::new(StatusCode::BAD_REQUEST, format!("`{}` takes no `{field}`", self.name)));
        }
        let query = Query { asked, settings, deadline, puzzle: OnceCell::new(), warnings: OnceCell::new() };
        match (self.route)(&query) {
            Ok(Body::Fields(mut fields)) => {
                fields["warnings"] = query.into_warnings().into();
                Ok(Reply::json(&fields))
            }
            Ok(Body::File(media_type, bytes)) => Ok(Reply::new(media_type, bytes)),
            Err(refusal) => Err(refusal.with_warnings(query.into_warnings())),
        }
    }
}

impl Query<'_> {
    fn puzzle(&self) -> Answered<&Puzzle> {
        match self.puzzle.get() {
            Some(puzzle) => Ok(puzzle),
            None => Ok(self.adopt(Puzzle::parse(SOURCE, &self.asked.text)?)),
        }
    }

    /// Makes `puzzle` the one that the reply is about.
    fn adopt(&self, mut puzzle: Puzzle) -> &Puzzle {
        if self.settings.ignores_unknown {
            puzzle.ignore_unknown();
        }
        self.puzzle.get_or_init(|| puzzle)
    }

    fn compile(&self) -> Answered<Compiled> {
        let compiled = Compiled::new(self.puzzle()?, &self.settings.options, self.deadline)?;
        _ = self.warnings.set(compiled.warnings().to_vec());
        Ok(compiled)
    }

    /// The `fields`, and a picture as `svg`.
    fn pictured(&self, showing: Showing, mut fields: Value) -> Answered {
        fields["svg"] =
            Picture::new(self.puzzle()?, &self.settings.options, self.deadline)?.to_svg(showing).into();
        Ok(Body::Fields(fields))
    }

    fn into_warnings(self) -> Vec<Value> {
        let uncompiled = |puzzle| clausoku::warnings(puzzle, &self.settings.options, self.deadline);
        let all = self.warnings.into_inner().or_else(|| self.puzzle.get().map(uncompiled));
        all.iter().flatten().unique_by(ToString::to_string).map(render::diagnostic_to_json).collect()
    }
}

fn mentions(all: &[Mention]) -> Value {
    all.iter().map(render::mention_to_json).collect()
}

/// The first puzzle as a case file. One that is a case file already keeps its prose and its comments.
fn convert(query: &Query) -> Answered {
    let text = &query.asked.text;
    let mut puzzles = read_puzzles(SOURCE, text.as_bytes(), None);
    let first = puzzles.next().expect("reading yields at least one item").map(|own| query.adopt(own));
    Ok(Body::Fields(match Format::of(text) {
        Some(Format::Rules) => json!({ "text": text, "more": false }),
        _ => json!({ "text": first?.write(Format::Rules)?, "more": puzzles.next().is_some() }),
    }))
}

fn picture(query: &Query) -> Answered {
    let puzzle = query.puzzle()?;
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
    let (puzzle, options) = (query.puzzle()?, &query.settings.options);
    if puzzle.has_blanks() {
        let all = fill_blanks(puzzle, options, query.deadline)?;
        let of_rest = all.first().map_or(&[][..], |first| &first.warnings);
        _ = query.warnings.set([of_rest, &clausoku::warnings(puzzle, options, query.deadline)].concat());
        return Ok(Body::Fields(
            json!({ "blanks": all.iter().map(render::fillings_to_json).collect::<Value>() }),
        ));
    }
    let mut found = query.compile()?.unique(query.deadline)?;
    found.notes.extend(found.stored.map(Stored::note));
    let solutions: Value = found.solutions.iter().map(|own| answer_to_json(own, puzzle.board())).collect();
    let fields = json!({
        "verdict": found.verdict.to_string(),
        "solutions": solutions,
        "stored": found.stored.map(Stored::name),
        "notes": found.notes,
    });
    // The verdict stands even if its picture runs out of time, or a kind's drawing has a fault.
    query.pictured(Showing::Solutions(&found.solutions), fields.clone()).or(Ok(Body::Fields(fields)))
}

fn candidates(query: &Query) -> Answered {
    let found = query.compile()?.candidates(1, query.deadline)?;
    query.pictured(
        Showing::Candidates(&found),
        render::candidates_to_json(&found, query.puzzle()?.board()).into(),
    )
}

fn count(query: &Query) -> Answered {
    let count = query.compile()?.count(query.asked.limit.map(NonZeroU64::get), query.deadline)?;
    Ok(Body::Fields(json!({ "count": count.found(), "exact": matches!(count, Count::Exact(_)) })))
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
        (ending, _) => Ok(Body::Fields(json!({ "step": null, "solved": ending == Ending::Solved }))),
    }
}

fn export(query: &Query) -> Answered {
    Ok(Body::File("text/plain; charset=utf-8", query.compile()?.export(query.deadline)?))
}

fn certificate(query: &Query) -> Answered {
    let Some(certificate) = query.compile()?.certify(Trust::Rules, query.deadline)? else {
        return Err(Refusal::new(StatusCode::CONFLICT, "a puzzle with several solutions has no certificate"));
    };
    let archive = zipped(&certificate, &query.asked.text);
    Ok(Body::File(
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
