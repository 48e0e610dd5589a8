//! The rules that a model leaves out because they are too large to ground.
//!
//! Such a model has every solution of the puzzle, and others. Whether one of them obeys the rules that were left out
//! depends on nothing but the variables that are named here.

use clausoku_encodings::model::Var;
use clausoku_language::formula::Reads;
use clausoku_language::rules::Theory;
use clausoku_language::source::Diagnostic;

use crate::readout::Readout;

/// Each costs a grounding that runs to the limit.
const MOST_WITHHELD: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Withheld {
    /// The place of each rule, and the refusal that it met.
    pub rules: Vec<(usize, Diagnostic)>,
    /// All that they read.
    pub vars: Vec<Var>,
}

impl Withheld {
    pub(crate) fn has(&self, place: usize) -> bool {
        self.rules.iter().any(|(rule, _)| *rule == place)
    }

    /// A rule that defines an unknown must be grounded. So must one that may need a witness, and one that reads
    /// shading, since only its circuit shows whether the two shades are alike.
    pub(crate) fn may_take(&self, theory: &Theory, place: usize) -> bool {
        let reads = theory.rules[place].formula.reads();
        self.rules.len() < MOST_WITHHELD
            && theory.clues.iter().any(|clue| clue.rules.contains(&place) && !clue.narrows)
            && theory.values.as_ref().is_none_or(|values| values.definer != place)
            && reads.any(Reads::ANSWER)
            && !reads.any(Reads::SHADING | Reads::SEARCH)
    }

    /// `cells` are the variables of the digits and the values.
    pub(crate) fn gather_vars(
        &mut self,
        theory: &Theory,
        unknowns: &[Readout],
        cells: impl Iterator<Item = Var>,
    ) {
        let read =
            |wanted| self.rules.iter().any(|(rule, _)| theory.rules[*rule].formula.reads().any(wanted));
        let reads_cells = read(Reads::FACES | Reads::DIGITS | Reads::VALUES);
        if read(Reads::UNKNOWNS) || (reads_cells && !theory.spare_unknowns.is_empty()) {
            unknowns.iter().for_each(|readout| readout.gather_vars(&mut self.vars));
        }
        if reads_cells {
            self.vars.extend(cells);
        }
        self.vars.sort();
        self.vars.dedup();
    }
}
