//! A puzzle's model with a selector for each clue, and for each house of a clue that is only houses.

use clausoku_encodings::model::{Literal, Model, Posted};
use clausoku_language::puzzle::Reason;
use clausoku_logic::HouseKind;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::layout::house_kind;
use crate::compile::Compiled;

pub(super) struct Switches {
    /// The rules of declarations hold outright.
    pub model: Model,
    pub reasons: Vec<Reason>,
    pub selectors: Vec<Vec<Literal>>,
}

impl Switches {
    /// `compiled` has switchable rules.
    pub fn new(compiled: &Compiled) -> Self {
        let whole = compiled.model_with_switches();
        let mut this = Self { model: whole.unconstrained(), reasons: vec![], selectors: vec![] };
        let mut constraints = whole.constraints().to_vec();
        for (asserted, selectors) in compiled.switches() {
            let rules = constraints.iter_mut().filter(|posted| asserted.rules.contains(&posted.origin));
            let rules = rules.collect_vec();
            match rules.iter().map(|posted| house(compiled, posted, selectors)).collect::<Option<Vec<_>>>() {
                Some(houses) => {
                    for (posted, house) in rules.into_iter().zip(houses) {
                        posted.guard = Some(this.selector_of(house));
                    }
                }
                None => {
                    let clue = &compiled.puzzle.clues[asserted.clue];
                    let (label, cells) = (clue.name().into(), compiled.puzzle.cells_named_by(clue));
                    this.reasons.push(Reason { label, clue: Some(asserted.clue), cells });
                    this.selectors.push(selectors.to_vec());
                }
            }
        }
        constraints
            .into_iter()
            .for_each(|posted| this.model.post(posted.constraint, posted.guard, posted.origin));
        this
    }

    /// A house has one selector, however many clues assert it.
    fn selector_of(&mut self, house: Reason) -> Literal {
        let index = self.reasons.iter().position(|reason| *reason == house).unwrap_or_else(|| {
            self.reasons.push(house);
            self.selectors.push(vec![self.model.new_bool()]);
            self.reasons.len() - 1
        });
        self.selectors[index][0]
    }

    /// Whether it is not a house.
    pub fn is_clue(&self, switch: usize) -> bool {
        self.reasons[switch].clue.is_some()
    }

    pub fn reasons_of(&self, switches: impl IntoIterator<Item = usize>) -> Vec<Reason> {
        switches.into_iter().map(|switch| self.reasons[switch].clone()).collect()
    }

    /// The constraints that hold wherever one switch is on, each with the index of that switch.
    pub fn constraints(&self) -> impl Iterator<Item = (&Posted, usize)> {
        let all = self.selectors.iter().enumerate();
        let switches: FxHashMap<_, _> =
            all.flat_map(|(switch, own)| own.iter().map(move |&selector| (selector, switch))).collect();
        self.model
            .constraints()
            .iter()
            .filter_map(move |posted| Some((posted, *switches.get(&posted.guard?)?)))
    }
}

/// The row, column or region that `posted` keeps different, if one of the `selectors` is its guard.
fn house(compiled: &Compiled, posted: &Posted, selectors: &[Literal]) -> Option<Reason> {
    posted.guard.filter(|guard| selectors.contains(guard))?;
    let cells = compiled.cells_kept_different(&posted.constraint)?;
    let label = match house_kind(&compiled.puzzle.board, &cells)? {
        HouseKind::Row(number) => format!("row {}", number + 1),
        HouseKind::Column(number) => format!("column {}", number + 1),
        HouseKind::Region(number) | HouseKind::Extra(number) => format!("box {}", number + 1),
    };
    Some(Reason { label, clue: None, cells })
}
