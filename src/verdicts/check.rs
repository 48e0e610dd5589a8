//! Judges an answer, and names each clue that it breaks or, if it is unfinished, each entry that is wrong.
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
        let Some(place) = theory.unknowns.iter().position(|unknown| unknown.name == *name) else {
            return Err(Error::input(format!(
                "the answer has `{name}`, and the puzzle declares no such unknown"
            )));
        };
        let ty = &theory.unknowns[place].ty;
        let misfit = || Diagnostic::new(format!("the answer's `{name}` must be {}", ty.described()));
        theory.pin(place, ty.conform(value).ok_or_else(misfit)?);
    }
    let board = &puzzle.board;
    if let Some((cell, _)) =
        answer.digits.iter().find(|(cell, digit)| !board.contains(**cell) || !board.symbols.contains(digit))
    {
        return Err(Error::input(format!("the answer has none of the board's symbols at {cell}")));
    }
    if answer.digits.len() < board.cells().count() {
        let options = Options { compare: Compare::Exact, ..options.clone() };
        let compiled = Compiled::of_theory(puzzle, theory, &options, Rules::Fixed, deadline)?;
        let mut broken = invented_values(&compiled, answer);
        broken.extend(compiled.wrong_entries(answer, deadline)?);
        return Ok(Check { is_finished: false, broken, answer: answer.clone(), warnings: compiled.warnings });
    }
    let compiled = Compiled::of_theory(puzzle, theory, options, Rules::Switchable, deadline)?;
    let (theory, grounding) = (&compiled.theory, &compiled.grounding);
    let stated = compiled.entries(answer).iter().filter_map(|entry| entry.literal).collect_vec();
    let mut broken = [changed_givens(puzzle, answer), invented_values(&compiled, answer)].concat();

    let lacks_values = grounding.values.iter().any(|(cell, ..)| !answer.values.contains_key(cell));
    let lacks_shading = grounding.shades.iter().any(|(cell, _)| !answer.shading.contains_key(cell));
    let (mut open, mut failed) = (Vec::new(), Vec::new());
    let mut hearing = options.judge.hear(theory, answer, deadline);
    for (place, rule) in theory.rules.iter().enumerate() {
        let reads = rule.formula.reads();
        let lacks =
            (lacks_values && reads.any(Reads::VALUES)) || (lacks_shading && reads.any(Reads::SHADING));
        let is_judged = !lacks && !reads.any(Reads::UNKNOWNS);
        match if is_judged { hearing.holds(rule)? } else { None } {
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
        failed.extend(refused);
        completed.values = found.values.into_iter().chain(completed.values).collect();
        completed.shading = found.shading.into_iter().chain(completed.shading).collect();
        completed.unknowns = found.unknowns.into_iter().chain(completed.unknowns).collect();
        completed.witnesses = found.witnesses;
    }
    for (place, why) in failed.into_iter().sorted().unique_by(|&(place, _)| place) {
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

/// The place of a rule that cannot be satisfied, and why.
type Refusal = (usize, &'static str);

/// Satisfies as many of the `open` rules as it can, in order. First come those past the `clues`,
/// which pin the answer's unknowns, and then the one that defines values.
fn complete(
    compiled: &Compiled,
    stated: &[Literal],
    mut open: Vec<usize>,
    clues: usize,
    deadline: &Deadline,
) -> Result<(Answer, Vec<Refusal>), Error> {
    let mut search = compiled.sat(&compiled.grounding.model, deadline)?;
    let mut with = |rules: &[usize]| {
        let selectors = rules.iter().map(|&rule| compiled.grounding.selectors[rule]);
        search.find(&stated.iter().copied().chain(selectors).collect_vec(), deadline)
    };
    let mut refused = Vec::new();
    let mut found = with(&open)?;
    if found.is_none() {
        let definer = compiled.theory.values.as_ref().map(|defined| defined.definer);
        open.sort_by_key(|&place| (place < clues, definer != Some(place)));
        let alone = "is broken, however the answer is completed";
        let together = "cannot hold together with the earlier clues, however the answer is completed";
        for place in std::mem::take(&mut open) {
            match with(&[&open[..], &[place]].concat())? {
                Some(places) => {
                    open.push(place);
                    found = Some(places);
                }
                None => refused.push((place, if with(&[place])?.is_none() { alone } else { together })),
            }
        }
    }
    let answer = found.map(|places| compiled.read_answer(&places)).unwrap_or_default();
    compiled.confirm(open.iter().map(|&place| &compiled.theory.rules[place]), &answer, deadline)?;
    Ok((answer, refused))
}

/// One thing that an answer says of a cell.
struct Entry {
    cell: Cell,
    words: String,
    /// Absent if the cell can never have it.
    literal: Option<Literal>,
}

impl Compiled {
    /// The digits, values and shades of `answer` that the puzzle has a say in.
    fn entries(&self, answer: &Answer) -> Vec<Entry> {
        let digits = answer.digits.iter().map(|(&cell, &digit)| Entry {
            cell,
            words: format!("{cell}={digit}"),
            literal: self.grounding.digit_literal(cell, digit),
        });
        let values = self.grounding.values.iter().filter_map(|&(cell, ..)| {
            let value = *answer.values.get(&cell)?;
            let literal = self.grounding.value_literal(cell, value);
            Some(Entry { cell, words: format!("{cell} worth {value}"), literal })
        });
        let shades = answer.shading.iter().filter_map(|(&cell, &is_shaded)| {
            let literal = Some(self.grounding.shade_literal(cell, is_shaded)?);
            let words = format!("{cell} {}", if is_shaded { "shaded" } else { "unshaded" });
            Some(Entry { cell, words, literal })
        });
        digits.chain(values).chain(shades).collect()
    }

    /// Entries without which the others can be completed, though not once any of them is put back.
    /// In a unique puzzle, those are just the wrong ones.
    fn wrong_entries(&self, answer: &Answer, deadline: &Deadline) -> Result<Vec<Mention>, Error> {
        let (entries, mut oracle) = (self.entries(answer), self.oracle(deadline)?);
        if let Some(all) = entries.iter().map(|entry| entry.literal).collect::<Option<Vec<_>>>()
            && let Some(places) = oracle.find(&all)?
        {
            return self.solution(&places, deadline).map(|_| vec![]);
        }
        let Some(mut places) = oracle.find(&[])? else {
            let diagnostic = Diagnostic::new("the puzzle has no solution, whatever these entries are");
            return Ok(vec![Mention { label: "puzzle".into(), cells: vec![], diagnostic }]);
        };
        let (mut kept, mut wrong) = (Vec::new(), Vec::new());
        for Entry { cell, words, literal } in entries {
            let mut why = "is in no solution";
            if let Some(literal) = literal {
                kept.push(literal);
                let found = if literal.holds(&places) { Some(places.clone()) } else { oracle.find(&kept)? };
                if let Some(found) = found {
                    places = found;
                    continue;
                }
                kept.pop();
                if oracle.find(&[literal])?.is_some() {
                    why = "cannot stand together with the earlier entries";
                }
            }
            let diagnostic = Diagnostic::new(format!("{words} {why}"));
            wrong.push(Mention { label: words, cells: vec![cell], diagnostic });
        }
        self.solution(&places, deadline).map(|_| wrong)
    }
}
