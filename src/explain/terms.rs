//! The same statement about a cell as a literal of the model, a candidate of the links, and a fact.

use clausoku_encodings::model::Literal;
use clausoku_language::puzzle::Fact;
use clausoku_logic::{Candidate, Position};

use crate::compile::Compiled;

impl Compiled {
    pub(super) fn candidate(&self, position: &Position, literal: Literal) -> Option<Candidate> {
        let cell = self.grounding.digits.binary_search_by_key(&literal.var, |own| own.1).ok()?;
        Some(position.structure().candidate(cell, literal.place as usize))
    }

    pub(super) fn literal_of(&self, position: &Position, candidate: Candidate) -> Literal {
        let structure = position.structure();
        self.grounding.digits[structure.cell_of(candidate)].1.takes(structure.digit_of(candidate))
    }

    pub(super) fn fact(&self, Literal { var, place, .. }: Literal) -> Fact {
        let (grounding, place) = (&self.grounding, place as usize);
        let digit = || {
            grounding
                .digits
                .iter()
                .find(|own| own.1 == var)
                .map(|own| Fact::Digit(own.0, grounding.model.domain(var)[place]))
        };
        let value =
            || grounding.values.iter().find(|own| own.1 == var).map(|own| Fact::Value(own.0, own.2[place]));
        let shade =
            || grounding.shades.iter().find(|own| own.1 == var).map(|own| Fact::Shade(own.0, place == 1));
        digit().or_else(value).or_else(shade).expect("only the variables of cells are reasoned about")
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
