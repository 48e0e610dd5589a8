//! Judges an answer, and names each clue that it breaks.
//!
//! The judge decides what it can. An answer may leave out values, shading and witnesses, and
//! then a solver looks for some that satisfy the remaining clues together.

use clausoku_base::Deadline;
use clausoku_compiler::Rules;
use clausoku_encodings::model::Literal;
use clausoku_language::formula::Reads;
use clausoku_language::puzzle::{Answer, Cell, Given, Mention, Number, Part};
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use crate::compile::{Compare, Compiled, Error, Options};
use crate::puzzle::Puzzle;

/// What became of an answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// Whether every cell has a digit.
    pub is_finished: bool,
    /// The clues and givens that a finished answer breaks, or the entries to take back from an
    /// unfinished one. Empty if it is a solution, or part of one.
    pub broken: Vec<Mention>,
    /// The answer, with any values, shading and witnesses that were found for it if it is finished.
    pub answer: Answer,
    /// As [`Compiled::warnings`].
    pub warnings: Vec<Diagnostic>,
}

/// Checks an answer. One that leaves a cell without a digit is judged by whether it can be completed.
///
/// # Errors
///
/// If the puzzle cannot be compiled, a digit is no symbol of the board, or the deadline passes.
pub fn check(
    puzzle: &Puzzle,
    answer: &Answer,
    options: &Options,
    deadline: &Deadline,
) -> Result<Check, Error> {
    let mut theory = options.bind(puzzle)?;
    let clues = theory.rules.len();
    for (name, value) in &answer.unknowns {
        let place = theory.unknowns.iter().position(|unknown| unknown.name == *name);
        let place = place.ok_or_else(|| {
            Diagnostic::new(format!("the answer has `{name}`, and the puzzle declares no such unknown"))
        })?;
        let ty = &theory.unknowns[place].ty;
        let misfit = || Diagnostic::new(format!("the answer's `{name}` must be {}", ty.described()));
        theory.pin(place, ty.conform(value).ok_or_else(misfit)?);
    }
    let board = &puzzle.board;
    if let Some((cell, _)) =
        answer.digits.iter().find(|(cell, digit)| !board.contains(**cell) || !board.symbols.contains(digit))
    {
        return Err(Diagnostic::new(format!("the answer has none of the board's symbols at {cell}")).into());
    }
    if answer.digits.len() < board.cells().count() {
        let options = Options { compare: Compare::Exact, ..options.clone() };
        let compiled = Compiled::of_theory(puzzle, theory, &options, Rules::Fixed, deadline)?;
        let mut broken = invented_values(&compiled, answer);
        broken.extend(compiled.wrong_entries(answer, deadline)?);
        return Ok(Check { is_finished: false, broken, answer: answer.clone(), warnings: compiled.warnings });
    }
    let compiled = Compiled::without_givens(puzzle, theory, options, Rules::Switchable, deadline)?;
    let (theory, grounding) = (&compiled.theory, &compiled.grounding);
    let stated = compiled.entries(answer).iter().filter_map(|entry| entry.literal).collect_vec();
    let mut broken = [changed_givens(puzzle, answer), invented_values(&compiled, answer)].concat();

    let lacks_values = grounding.values.iter().any(|(cell, ..)| !answer.values.contains_key(cell));
    let lacks_shading = grounding.shades.iter().any(|(cell, _)| !answer.shading.contains_key(cell));
    let (mut open, mut failed) = (Vec::new(), Vec::new());
    for (place, rule) in theory.rules.iter().enumerate() {
        let reads = rule.formula.reads();
        let lacks =
            (lacks_values && reads.any(Reads::VALUES)) || (lacks_shading && reads.any(Reads::SHADING));
        match if lacks || reads.any(Reads::UNKNOWNS) {
            None
        } else {
            options.judge.holds(theory, rule, answer, deadline)?
        } {
            Some(true) => {}
            Some(false) => failed.push((place, "is broken")),
            None => open.push(place),
        }
    }
    let is_impossible = |(cell, _, values): &(_, _, Vec<_>)| {
        answer.values.get(cell).is_some_and(|value| !values.contains(value))
    };
    if let Some(defined) = theory.values.as_ref().filter(|_| grounding.values.iter().any(is_impossible)) {
        open.retain(|&place| place != defined.definer);
        failed.push((defined.definer, "is broken"));
    }

    let mut completed = answer.clone();
    if !open.is_empty() {
        let (found, refused) = complete(&compiled, &stated, open, clues, deadline)?;
        let alone = "is broken, however the answer is completed";
        let together = "cannot hold together with the earlier clues, however the answer is completed";
        failed.extend(
            refused.into_iter().map(|(place, is_alone)| (place, if is_alone { alone } else { together })),
        );
        completed.values = found.values.into_iter().chain(completed.values).collect();
        completed.shading = found.shading.into_iter().chain(completed.shading).collect();
        completed.unknowns = found.unknowns.into_iter().chain(completed.unknowns).collect();
        completed.witnesses = found.witnesses;
    }
    for (place, why) in failed.into_iter().sorted().dedup_by(|a, b| a.0 == b.0) {
        let rule = &theory.rules[place];
        let clue = theory.clues.iter().find(|asserted| asserted.rules.contains(&place));
        let cells = clue.map_or_else(Vec::new, |asserted| puzzle.clues[asserted.clue].cells());
        let diagnostic = rule.span.diagnostic(format!("`{}` {why}", rule.label));
        broken.push(Mention { label: rule.label.clone(), cells, diagnostic });
    }
    Ok(Check { is_finished: true, broken, answer: completed, warnings: compiled.warnings })
}

pub(crate) fn changed_givens(puzzle: &Puzzle, answer: &Answer) -> Vec<Mention> {
    let changed = |(place, given): (usize, &Given)| {
        let digit = answer.digits.get(&given.cell).filter(|&&digit| digit != given.digit)?;
        let message = format!("{} is given as {}, but the answer has {digit}", given.cell, given.digit);
        Some(Mention { diagnostic: given.span.diagnostic(message), ..puzzle.mention(Part::Given(place)) })
    };
    puzzle.givens.iter().enumerate().filter_map(changed).collect()
}

fn invented_values(compiled: &Compiled, answer: &Answer) -> Vec<Mention> {
    let values = answer.values.iter().filter(|_| compiled.theory.values.is_none());
    let invented =
        values.filter(|(cell, value)| answer.digits.get(cell).is_none_or(|&digit| **value != digit.into()));
    let mention = |(&cell, value): (&Cell, &Number)| {
        let diagnostic =
            Diagnostic::new(format!("the answer gives {cell} the value {value}, but no clue changes values"));
        Mention { label: format!("value {cell}"), cells: vec![cell], diagnostic }
    };
    invented.map(mention).collect()
}

/// Satisfies as many of the `open` rules as it can, in order. First come those past the `clues`,
/// which pin the answer's unknowns, and then the one that defines values.
/// Each rule that is refused comes with whether it fails even by itself.
fn complete(
    compiled: &Compiled,
    stated: &[Literal],
    mut open: Vec<usize>,
    clues: usize,
    deadline: &Deadline,
) -> Result<(Answer, Vec<(usize, bool)>), Error> {
    let mut search = compiled.sat(&compiled.grounding.model, deadline)?;
    let mut with = |rules: &[usize]| {
        search.find(
            &stated
                .iter()
                .copied()
                .chain(rules.iter().map(|&rule| compiled.grounding.selectors[rule]))
                .collect_vec(),
            deadline,
        )
    };
    let mut refused = Vec::new();
    let mut found = with(&open)?;
    if found.is_none() {
        open.sort_by_key(|&place| {
            (place < clues, compiled.theory.values.as_ref().is_none_or(|defined| defined.definer != place))
        });
        for place in std::mem::take(&mut open) {
            open.push(place);
            match with(&open)? {
                Some(places) => found = Some(places),
                None => refused.push((open.remove(open.len() - 1), with(&[place])?.is_none())),
            }
        }
    }
    let answer = found.map(|places| compiled.read_answer(&places)).unwrap_or_default();
    compiled.confirm(open.iter().map(|&place| &compiled.theory.rules[place]), &answer, deadline)?;
    Ok((answer, refused))
}
