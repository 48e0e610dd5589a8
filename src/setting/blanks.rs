//! The numbers that a clue's `?` can stand for.
//!
//! The clue's formula says which numbers are worth trying. A number may shape a formula in any way,
//! so each is then written in, and the puzzle compiled with it.

use std::collections::BTreeSet;
use std::ops::Range;

use clausoku_base::Deadline;
use clausoku_compiler::{Probed, Side, Subject};
use clausoku_engine::Sat;
use clausoku_language::formula::Reads;
use clausoku_language::puzzle::{Clue, Mention, Number, Part};
use clausoku_language::rules::Theory;
use clausoku_language::source::Diagnostic;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::compile::{Compiled, Error, Options};
use crate::puzzle::Puzzle;

/// More numbers than this are tried only if the user asks for them.
const MOST_TRIED: i64 = 20_000;

/// What can be written for one `?`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fillings {
    /// The clue that has it.
    #[serde(flatten)]
    pub clue: Mention,
    /// The numbers that leave a solution, ascending.
    pub possible: Vec<Number>,
    /// Those of them that leave exactly one.
    pub unique: Vec<Number>,
    /// Which numbers were tried, and how the others act, in words.
    pub tried: String,
    /// As [`Compiled::warnings`], for the rest of the puzzle.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

/// The numbers for each clue that has a `?`, while any other such clues are left out.
///
/// # Errors
///
/// If a clue has two, cannot be compiled with any number, or does not bound it; or if the deadline passes.
pub fn fill_blanks(puzzle: &Puzzle, options: &Options, deadline: &Deadline) -> Result<Vec<Fillings>, Error> {
    let open = open_clues(puzzle).collect_vec();
    if let Some(second) = puzzle.clues.iter().find_map(|clue| clue.blanks().nth(1)) {
        return Err(second.diagnostic("a clue can have only one `?`").into());
    }
    let without = |kept: Option<usize>| {
        let others = open.iter().copied().filter(|&clue| Some(clue) != kept);
        Puzzle::from(puzzle.without(&others.map(Part::Clue).collect_vec()))
    };
    let rest = Compiled::new(&without(None), options, deadline)?;
    let fillings = |(earlier, &place): (usize, &usize)| {
        let (clue, alone) = (puzzle.mention(Part::Clue(place)), without(Some(place)));
        let trial = Trial::new(&alone, &puzzle.clues[place], options, deadline)?;
        // The number with its count of solutions up to two, or with the reason that it is refused.
        let attempt = |number: Number| {
            let mut filled = alone.clone();
            filled.data_mut().clues[place - earlier].statement.fill(number);
            let compiled = match Compiled::new(&filled, options, deadline) {
                Err(Error::Input(fault)) => return Ok(Err((number, fault))),
                compiled => compiled?,
            };
            compiled.solutions(deadline)?.take(2).process_results(|found| Ok((number, found.count())))
        };
        let (mut counts, refused): (Vec<_>, Vec<_>) =
            trial.numbers().map(attempt).process_results(|attempts| attempts.partition_result())?;
        let has_compiled = !counts.is_empty();
        if trial.compares_by_size && counts.iter().all(|&(_, count)| count == 0) {
            let middle = |(low, high): (Number, Number)| low.checked_add(high)?.checked_div(2.into());
            for number in trial.numbers().tuple_windows().filter_map(middle) {
                counts.extend(attempt(number)?);
            }
        }
        let possible = counts.iter().filter_map(|&(number, count)| (count > 0).then_some(number)).collect();
        let unique = counts.iter().filter_map(|&(number, count)| (count == 1).then_some(number)).collect();
        let tried = match refused.first() {
            None => trial.words,
            Some((_, fault)) if !has_compiled => return Err(fault.clone().into()),
            Some((first, fault)) => {
                format!("{}; {} refused, such as {first}: {}", trial.words, refused.len(), fault.message())
            }
        };
        Ok(Fillings { clue, possible, unique, tried, warnings: rest.warnings.clone() })
    };
    open.iter().enumerate().map(fillings).collect()
}

/// The clues that have no `?`, compiled, if those alone have no solution. Then no numbers can give one.
pub(crate) fn clashing_rest(
    puzzle: &Puzzle,
    options: &Options,
    deadline: &Deadline,
) -> Result<Option<Compiled>, Error> {
    let open = open_clues(puzzle);
    let rest = Compiled::new(&puzzle.without(&open.map(Part::Clue).collect_vec()).into(), options, deadline)?;
    // Without the clue that defines values, the others mean something else.
    let means_the_same = options.bind_draft(puzzle)?.values.is_some() == rest.theory.values.is_some();
    Ok((means_the_same && rest.solve(deadline)?.is_none()).then_some(rest))
}

impl Fillings {
    /// For each clue with a `?`, where the other clues clash.
    pub(crate) fn none(puzzle: &Puzzle, rest: &Compiled) -> Vec<Self> {
        let none = |place| Self {
            clue: puzzle.mention(Part::Clue(place)),
            possible: vec![],
            unique: vec![],
            tried: "none, since the other clues have no solution".into(),
            warnings: rest.warnings.clone(),
        };
        open_clues(puzzle).map(none).collect()
    }
}

/// The places of the clues that have a `?`.
fn open_clues(puzzle: &Puzzle) -> impl Iterator<Item = usize> {
    puzzle.clues.iter().positions(|clue| clue.blanks().next().is_some())
}

/// The numbers to try for a `?`.
struct Trial {
    whole: Range<i64>,
    /// Those at which some comparison in the clue turns.
    critical: BTreeSet<Number>,
    /// Then the fractions between these numbers may do where none of them does.
    compares_by_size: bool,
    words: String,
}

impl Trial {
    /// `puzzle` has one `?`, which is in `clue`.
    fn new(puzzle: &Puzzle, clue: &Clue, options: &Options, deadline: &Deadline) -> Result<Self, Error> {
        let derived = match Self::derived(options.bind_with_blanks(puzzle)?, options, deadline) {
            Err(Error::Input(_)) if options.integer_bound.is_some() => None,
            derived => derived?,
        };
        let Some(bound) = options.integer_bound.map(i64::from) else {
            let fault = format!("no bound on the `?` follows from `{}`", clue.statement.kind());
            let hint = "say how far from zero to try with --integer-bound";
            return derived.ok_or(clue.span.diagnostic(fault).with_hint(hint).into());
        };
        let mut critical = derived.map(|derived| derived.critical).unwrap_or_default();
        critical.retain(|number| number.abs() <= bound.into());
        let words = format!("whole numbers within ±{bound}{}", and_fractions(&critical));
        Ok(Self { whole: -bound..bound + 1, critical, compares_by_size: false, words })
    }

    fn numbers(&self) -> impl Iterator<Item = Number> {
        self.whole.clone().map(Number::from).merge(self.critical.iter().copied()).dedup()
    }

    /// `None` if no short list of numbers is seen to stand for all.
    fn derived(mut theory: Theory, options: &Options, deadline: &Deadline) -> Result<Option<Self>, Error> {
        if theory.values.as_ref().is_some_and(|values| values.range.reads().any(Reads::BLANK)) {
            return Ok(None);
        }
        options.work_out_extent(&mut theory, deadline)?;
        let probe = |side| {
            let probed = clausoku_compiler::probe(&theory, Subject::Blank(side), deadline)?;
            let is_open = Sat::has_solution(&probed.model, deadline)?;
            Ok::<_, Error>((probed, is_open))
        };
        if let (Probed { critical, .. }, false) = probe(Side::Anywhere)? {
            let is_short = critical.len() as i64 <= MOST_TRIED;
            let words = "every number with which the clue can hold".into();
            return Ok(is_short.then_some(Self { whole: 0..0, critical, compares_by_size: false, words }));
        }
        let [(below, goes_lower), (above, goes_higher)] = [probe(Side::BelowAll)?, probe(Side::AboveAll)?];
        let critical = &below.critical | &above.critical;
        let least = critical.first().map_or(0, |least| least.ceiling().saturating_sub(goes_lower.into()));
        let most = critical.last().map_or(0, |most| most.floor().saturating_add(goes_higher.into()));
        let is_inexact = (goes_lower && !below.is_exact) || (goes_higher && !above.is_exact);
        if is_inexact || most.saturating_sub(least) > MOST_TRIED {
            return Ok(None);
        }
        let beyond = |side, goes_on, end| match goes_on {
            true => format!("any {side} number acts as {end}"),
            false => format!("no {side} number can do"),
        };
        let (lower, higher) = (beyond("lower", goes_lower, least), beyond("higher", goes_higher, most));
        let fractions = and_fractions(&critical);
        let words = format!("whole numbers from {least} to {most}{fractions}; {lower}, and {higher}");
        Ok(Some(Self { whole: least..most.saturating_add(1), critical, compares_by_size: true, words }))
    }
}

fn and_fractions(critical: &BTreeSet<Number>) -> &'static str {
    if critical.iter().all(|number| number.whole().is_some()) { "" } else { ", and the clue's fractions" }
}
