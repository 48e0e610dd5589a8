//! A puzzle's model with a selector for each clue, and for each house of a clue that is only houses.

use clausoku_encodings::model::{Constraint, Literal, Model, Posted};
use clausoku_logic::HouseKind;
use itertools::Itertools;

use super::layout::house_kind;
use super::step::Reason;
use crate::puzzle::Cell;
use crate::query::Compiled;

pub(super) struct Switches {
    /// The rules of declarations hold outright.
    pub model: Model,
    pub reasons: Vec<Reason>,
    pub selectors: Vec<Vec<Literal>>,
}

impl Switches {
    /// `compiled` has switchable rules.
    pub fn new(compiled: &Compiled) -> Self {
        let (grounding, puzzle, theory) = (compiled.grounding(), compiled.puzzle(), compiled.theory());
        let mut this = Self { model: grounding.model.unconstrained(), reasons: vec![], selectors: vec![] };
        let mut constraints = grounding.model.constraints().to_vec();
        let mut fixed = grounding.selectors.clone();
        for asserted in &theory.clues {
            let (selectors, clue) =
                (&grounding.selectors[asserted.rules.clone()], &puzzle.clues[asserted.clue]);
            fixed.retain(|selector| asserted.narrows || !selectors.contains(selector));
            let own = constraints.iter_mut().filter(|own| asserted.rules.contains(&own.origin)).collect_vec();
            let house = |posted: &&mut Posted| {
                let Constraint::AllDifferent(vars) = &posted.constraint else { return None };
                let cell = |var| grounding.digits.iter().find(|own| own.1 == var).map(|own| own.0);
                let cells: Vec<Cell> = vars.iter().copied().sorted().map(cell).collect::<Option<_>>()?;
                let kind = house_kind(&puzzle.board, &cells)
                    .filter(|_| posted.guard.is_some_and(|guard| selectors.contains(&guard)))?;
                Some(Reason { label: house_name(kind), clue: None, cells })
            };
            match own.iter().map(house).collect::<Option<Vec<_>>>() {
                Some(houses) if !asserted.narrows => {
                    for (posted, house) in own.into_iter().zip(houses) {
                        let known = this.reasons.iter().position(|own| *own == house).unwrap_or_else(|| {
                            this.reasons.push(house);
                            this.selectors.push(vec![this.model.new_bool()]);
                            this.reasons.len() - 1
                        });
                        posted.guard = Some(this.selectors[known][0]);
                    }
                }
                _ if asserted.narrows => {}
                _ => {
                    this.reasons.push(Reason {
                        label: clue.name().into(),
                        clue: Some(asserted.clue),
                        cells: clue.cells(),
                    });
                    this.selectors.push(selectors.to_vec());
                }
            }
        }
        constraints.into_iter().for_each(|own| this.model.post(own.constraint, own.guard, own.origin));
        fixed.into_iter().for_each(|selector| {
            this.model.post(Constraint::Clause(vec![selector]), None, theory.rules.len())
        });
        this
    }

    /// The constraints that hold wherever one switch is on, each with the place of that switch.
    pub fn constraints(&self) -> impl Iterator<Item = (&Posted, usize)> {
        let switch = |guard: Literal| self.selectors.iter().position(|own| own.contains(&guard));
        self.model.constraints().iter().filter_map(move |posted| Some((posted, switch(posted.guard?)?)))
    }
}

fn house_name(kind: HouseKind) -> String {
    match kind {
        HouseKind::Row(number) => format!("row {}", number + 1),
        HouseKind::Column(number) => format!("column {}", number + 1),
        HouseKind::Region(number) | HouseKind::Extra(number) => format!("box {}", number + 1),
    }
}
