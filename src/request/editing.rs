//! The query that changes a puzzle's text. An edit never leaves a fault that was not there before.

use clausoku_formats::{CaseFile, as_case_file, numbers_of};
use clausoku_language::formula::Type;
use clausoku_language::puzzle::{Cell, Format};
use itertools::Itertools;

use super::findings::Findings;
use super::handler::{Done, Handler};
use super::query::{Edit, Source};
use crate::compile::{Error, check_needs};

/// A clue with a `?` fits its cells if it does with one of these.
const TRIAL_NUMBERS: [i64; 3] = [1, 2, 3];

impl Handler<'_> {
    pub fn edit(&mut self, edit: &Edit) -> Done {
        let file = self.case_file()?;
        let (edited, clue) = match edit {
            Edit::Givens { cells, digit } => {
                let place = |file: CaseFile, &cell| {
                    self.deadline.check()?;
                    Ok::<_, Error>(file.with_given(cell, *digit)?)
                };
                (cells.iter().try_fold(file, place)?, None)
            }
            Edit::Add { sketch, groups } => {
                (self.add(&file, sketch, groups)?, Some(file.puzzle().clues.len()))
            }
            Edit::Remove { clue } => (self.if_still_sound(&file, file.without_clue(*clue)?)?, None),
            Edit::Number { clue, field, value } => {
                let is_run = self.lists_single_figures(&file, *clue, *field) == Some(true);
                let value = if is_run { value.chars().join(" ") } else { value.clone() };
                (self.if_still_sound(&file, file.with_number(*clue, *field, &value)?)?, Some(*clue))
            }
            Edit::Title { title } => (file.with_title(title)?, None),
        };
        self.response.text = Some(edited.into_text());
        self.finish(Findings::Edited { clue })
    }

    /// The text as it was typed, if it is a case file, and otherwise converted.
    fn case_file(&self) -> Result<CaseFile, Error> {
        let (name, typed) = match &self.request.puzzle {
            Source::Text(text) => (&*text.name, as_case_file(&text.text)),
            Source::Puzzle(_) => ("puzzle", None),
        };
        let typed = typed.filter(|_| self.puzzle.format() == Some(Format::Rules));
        Ok(CaseFile::read(name, typed.map_or_else(|| self.puzzle.write(Format::Rules), Ok)?)?)
    }

    fn add(&self, file: &CaseFile, sketch: &str, groups: &[Vec<Cell>]) -> Result<CaseFile, Error> {
        self.options.bind_draft(file.puzzle())?;
        let kind = self.options.catalogue.describe(sketch.split(' ').next().unwrap_or_default())?;
        let edited = file.with_lines(&kind.fill_sketch(sketch, groups)?)?;
        let mut trials = TRIAL_NUMBERS.into_iter().map(|number| {
            let mut theory = self.options.bind_filled(edited.puzzle(), number.into())?;
            let first_new = edited.puzzle().clues.get(file.puzzle().clues.len());
            theory.needs.retain(|need| {
                first_new.is_some_and(|new| need.span.range().start >= new.span.range().start)
            });
            check_needs(&theory, self.options, self.deadline)
        });
        let first = trials.next().expect("there are numbers to try");
        match first.or_else(|fault| trials.find(Result::is_ok).unwrap_or(Err(fault))) {
            Ok(_) => Ok(edited),
            Err(fault) => Err(without_place(fault)),
        }
    }

    /// Whether that number of a clue is a list of digits, on a board where `123` can only be three of them.
    fn lists_single_figures(&self, file: &CaseFile, clue: usize, field: usize) -> Option<bool> {
        let clue = file.puzzle().clues.get(clue)?;
        let (kind, numbers) =
            (self.options.catalogue.describe(clue.statement.kind()).ok()?, numbers_of(clue));
        let name = &numbers.get(field)?.name;
        let (_, ty, _) = kind.parameters().find(|(parameter, ..)| parameter == name)?;
        let are_figures = file.puzzle().board().has_narrow_symbols();
        Some(are_figures && ty.member() == Some(&Type::Digit))
    }

    /// Refuses an edit that leaves a fault where there was none, as when another line names the clue that goes.
    fn if_still_sound(&self, before: &CaseFile, after: CaseFile) -> Result<CaseFile, Error> {
        match self.options.bind_draft(after.puzzle()) {
            Err(fault) if self.options.bind_draft(before.puzzle()).is_ok() => {
                Err(fault.without_place().prefaced("that would leave a fault").into())
            }
            _ => Ok(after),
        }
    }
}

/// The place is in a text that the user will never see.
fn without_place(error: Error) -> Error {
    if let Error::Input(fault) = error { fault.without_place().into() } else { error }
}
