//! Judges an answer that is partly filled in: whether it can be completed, and if not, why.

use clausoku_base::Deadline;
use clausoku_encodings::model::Literal;
use clausoku_language::puzzle::{Answer, Cell, Mention};
use clausoku_language::source::Diagnostic;

use crate::compile::{Compiled, Error};

/// One thing that an answer says of a cell.
pub(super) struct Entry {
    cell: Cell,
    words: String,
    /// Absent if the cell can never have it.
    pub literal: Option<Literal>,
}

impl Compiled {
    /// The digits, values and shades of `answer` that the puzzle has a say in.
    pub(super) fn entries(&self, answer: &Answer) -> Vec<Entry> {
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
    pub(super) fn wrong_entries(&self, answer: &Answer, deadline: &Deadline) -> Result<Vec<Mention>, Error> {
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
            wrong.push(Mention {
                diagnostic: Diagnostic::new(format!("{words} {why}")),
                label: words,
                cells: vec![cell],
            });
        }
        self.solution(&places, deadline).map(|_| wrong)
    }
}
