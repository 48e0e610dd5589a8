//! What a solver says that they have found, and which of it is wrong.

use clausoku_base::Deadline;
use clausoku_encodings::minimal_subset;
use clausoku_encodings::model::Literal;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::vocabulary::{Mask, Variable, Vocabulary};
use crate::compile::{Compiled, Error};

/// Each statement with `=`, as a step writes it, and its literal.
fn statements(compiled: &Compiled, vocabulary: &Vocabulary) -> FxHashMap<String, Literal> {
    let of_cells = compiled.cell_facts().map(|(fact, literal)| (fact.stated(true).to_string(), literal));
    of_cells.chain(vocabulary.unknown_facts().map(|(fact, literal)| (fact.to_string(), literal))).collect()
}

pub(super) fn read(
    compiled: &Compiled,
    vocabulary: &Vocabulary,
    known: &[String],
) -> Result<Vec<Literal>, Error> {
    let all = if known.is_empty() { FxHashMap::default() } else { statements(compiled, vocabulary) };
    let literal = |text: &String| {
        let denied = ["<>", "!=", "≠"].iter().find_map(|sign| text.split_once(sign));
        let plain = denied.map_or_else(|| text.clone(), |(subject, value)| format!("{subject}={value}"));
        let fault = || {
            Error::input(format!("`{text}` is not a statement about this puzzle, such as r1c3<>7 or r1c3=7"))
        };
        let literal = all.get(&plain).or_else(|| all.get(&plain.to_lowercase())).ok_or_else(fault)?;
        Ok(Literal { positive: denied.is_none(), ..*literal })
    };
    known.iter().map(literal).collect()
}

/// What comes of holding some statements against the solutions.
pub(super) enum Standing {
    /// For each variable, the place that it has in one solution that agrees with them, where that can be told.
    Right(Vec<Mask>),
    /// The places of the statements that are wrong by themselves, or else of a few that clash.
    Wrong(Vec<usize>),
    Unsolvable,
}

/// The `stated` literals are of the model that `spoken` describes. `compiled` is the same puzzle, made for solving.
pub(super) fn standing(
    compiled: &Compiled,
    spoken: &Vocabulary,
    stated: &[Literal],
    deadline: &Deadline,
) -> Result<Standing, Error> {
    let own = Vocabulary::new(compiled);
    let translated = |literal: &Literal| {
        let variable = &spoken.variables[spoken.index(literal.var)?];
        let twin = own.about(&variable.subject)?;
        let place = twin.values.iter().position(|value| *value == variable.values[literal.place as usize])?;
        Some(Literal { positive: literal.positive, ..twin.var.takes(place) })
    };
    let (stated, mut compiled) = (stated.iter().map(translated).collect_vec(), compiled.clone());
    // A solver who has begun to shade has chosen which shade is which.
    if stated.iter().flatten().any(|literal| compiled.is_shade(literal.var)) {
        compiled.problem.facts.truncate(compiled.puzzle.givens.len());
    }
    let solve = |assumed: &[Literal]| compiled.search(assumed, &compiled.compared, deadline)?.next_solution();
    if let Some(places) = solve(&stated.iter().flatten().copied().collect_vec())? {
        compiled.solution(&places, deadline)?;
        let taken = |variable: &Variable| {
            let holds = |&place: &usize| {
                translated(&variable.var.takes(place)).is_some_and(|literal| literal.holds(&places))
            };
            (0..variable.values.len()).find(holds).map_or(0, |place| 1 << place)
        };
        return Ok(Standing::Right(spoken.variables.iter().map(taken).collect()));
    }
    let Some(places) = solve(&[])? else { return Ok(Standing::Unsolvable) };
    let suspects = stated
        .iter()
        .positions(|literal| literal.is_some_and(|literal| !literal.holds(&places)))
        .collect_vec();
    let mut wrong = Vec::new();
    for &suspect in &suspects {
        wrong.extend(solve(stated[suspect].as_slice())?.is_none().then_some(suspect));
    }
    if wrong.is_empty() {
        let clash = |chosen: &[usize]| {
            let found = solve(&chosen.iter().filter_map(|&place| stated[place]).collect_vec())?;
            Ok::<_, Error>(found.is_none().then(|| chosen.to_vec()))
        };
        let all = (0..stated.len()).collect_vec();
        wrong = minimal_subset(all.clone(), all, clash)?.into_iter().sorted().collect();
    }
    Ok(Standing::Wrong(wrong))
}
