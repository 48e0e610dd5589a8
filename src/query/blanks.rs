//! The numbers that a clue's `?` can stand for.
//!
//! A number may shape a formula in any way, so each is written in and the puzzle compiled with it.

use std::collections::BTreeSet;

use clausoku_encodings::Deadline;
use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::{Compiled, Error, Options};
use crate::puzzle::{Mention, Number, Part, Puzzle};
use crate::source::Diagnostic;

/// Numbers are tried as far from zero as the clue's cells add up to, within these, unless the user says how far.
const LEAST_REACH: i64 = 200;
const MOST_REACH: i64 = 5000;

/// With more products than this, or finer fractions, they are not tried.
const MOST_PRODUCTS: usize = 1000;
const FINEST_FRACTION: i64 = 12;

/// What can be written for one `?`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fillings {
    /// The clue that has it.
    pub clue: Mention,
    /// The numbers that leave a solution, ascending.
    pub possible: Vec<Number>,
    /// Those of them that leave exactly one.
    pub unique: Vec<Number>,
    /// Which numbers were tried, in words.
    pub tried: String,
    /// As [`Compiled::warnings`], for the rest of the puzzle.
    pub warnings: Vec<Diagnostic>,
}

/// The numbers for each clue that has a `?`, while any other such clues are left out.
///
/// # Errors
///
/// If a clue has two, or cannot be compiled with any number; or if the deadline passes.
pub fn fill_blanks(puzzle: &Puzzle, options: &Options, deadline: &Deadline) -> Result<Vec<Fillings>, Error> {
    let open = puzzle.clues.iter().positions(|clue| clue.blanks().next().is_some()).collect_vec();
    if let Some(second) = puzzle.clues.iter().find_map(|clue| clue.blanks().nth(1)) {
        return Err(second.diagnostic("a clue can have only one `?`").into());
    }
    let without = |kept: Option<usize>| {
        puzzle
            .without(&open.iter().filter(|&&own| Some(own) != kept).map(|&own| Part::Clue(own)).collect_vec())
    };
    let rest = Compiled::new(&without(None), options, deadline)?;
    let fillings = |(earlier, &place): (usize, &usize)| {
        let (clue, alone) = (puzzle.mention(Part::Clue(place)), without(Some(place)));
        let (numbers, tried) = rest.numbers_for(clue.cells.len());
        let mut fillings =
            Fillings { clue, possible: vec![], unique: vec![], tried, warnings: rest.warnings.clone() };
        let (mut refusal, mut has_compiled) = (None, false);
        for number in numbers {
            let mut filled = alone.clone();
            filled.clues[place - earlier].statement.fill(number);
            let count = match Compiled::new(&filled, options, deadline) {
                Ok(compiled) => {
                    compiled.solutions(deadline)?.take(2).process_results(|found| found.count())?
                }
                // A kind may refuse a number, such as a negative count.
                Err(Error::Input(fault)) => {
                    refusal = Some(fault);
                    continue;
                }
                Err(fault) => return Err(fault),
            };
            has_compiled = true;
            fillings.possible.extend((count > 0).then_some(number));
            fillings.unique.extend((count == 1).then_some(number));
        }
        refusal.filter(|_| !has_compiled).map_or(Ok(fillings), |fault| Err(fault.into()))
    };
    open.iter().enumerate().map(fillings).collect()
}

impl Compiled {
    /// The numbers worth trying in a clue over so many cells, and the same in words.
    fn numbers_for(&self, cells: usize) -> (impl Iterator<Item = Number> + use<>, String) {
        let symbols = self.puzzle.board.symbols().iter().map(|&symbol| Number::from(symbol));
        let values: BTreeSet<Number> =
            symbols.chain(self.grounding.values.iter().flat_map(|own| own.2.clone())).collect();
        let greatest = values.iter().map(|value| value.abs().ceiling()).max().unwrap_or(0);
        let reach = self
            .options
            .integer_bound
            .map_or(greatest.saturating_mul(cells as i64).clamp(LEAST_REACH, MOST_REACH), i64::from);
        let finer = |step: i64, value: &Number| {
            Some(step.lcm(&value.denominator().min(FINEST_FRACTION + 1)))
                .filter(|&own| own <= FINEST_FRACTION)
        };
        let step = values.iter().try_fold(1, finer).unwrap_or(1);
        let longer = |products: BTreeSet<Number>, _| {
            let longer: Option<BTreeSet<_>> =
                iproduct!(&products, &values).map(|(a, b)| a.checked_mul(*b)).collect();
            longer.filter(|longer| longer.len() <= MOST_PRODUCTS)
        };
        let mut products = (0..cells).try_fold(BTreeSet::from([Number::ONE]), longer).unwrap_or_default();
        products.retain(|product| product.abs() > reach.into());
        let units = if step == 1 { "whole numbers".into() } else { format!("multiples of 1/{step}") };
        let also = if products.is_empty() { "" } else { ", and the products of its cells" };
        let multiples =
            (-reach * step..=reach * step).filter_map(move |own| Number::from(own).checked_div(step.into()));
        (multiples.merge(products), format!("{units} within ±{reach}{also}"))
    }
}
