//! The same statement about a cell as a literal of the model, a candidate of the links, and a fact.

use clausoku_encodings::model::Literal;
use clausoku_language::puzzle::Fact;
use clausoku_logic::{Candidate, Position};

use crate::compile::Compiled;

impl Compiled {
    pub(super) fn candidate(&self, position: &Position, literal: Literal) -> Option<Candidate> {
        let cell = self.grounding.digits.binary_search_by_key(&literal.var, |&(_, var)| var).ok()?;
        Some(position.structure().candidate(cell, literal.place as usize))
    }

    pub(super) fn literal_of(&self, position: &Position, candidate: Candidate) -> Literal {
        let structure = position.structure();
        let (_, var) = self.grounding.digits[structure.cell_of(candidate)];
        var.takes(structure.digit_of(candidate))
    }

    pub(super) fn fact(&self, Literal { var, place, .. }: Literal) -> Fact {
        let (grounding, place) = (&self.grounding, place as usize);
        let digit =
            |&(cell, other)| (other == var).then(|| Fact::Digit(cell, grounding.model.domain(var)[place]));
        let shade = |&(cell, other)| (other == var).then_some(Fact::Shade(cell, place == 1));
        let mut values = grounding.values.iter().filter(|&&(_, other, _)| other == var);
        let value = || values.next().map(|(cell, _, values)| Fact::Value(*cell, values[place]));
        let fact = grounding.digits.iter().find_map(digit).or_else(value);
        fact.or_else(|| grounding.shades.iter().find_map(shade))
            .expect("only the variables of cells are reasoned about")
    }

    pub(super) fn literal(&self, fact: Fact) -> Literal {
        let grounding = &self.grounding;
        let literal = match fact {
            Fact::Digit(cell, digit) => grounding.digit_literal(cell, digit),
            Fact::Value(cell, value) => grounding.value_literal(cell, value),
            Fact::Shade(cell, is_shaded) => grounding.shade_literal(cell, is_shaded),
        };
        literal.expect("each fact was made from a literal")
    }
}
