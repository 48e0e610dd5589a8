//! How to read a symbolic value back from a solution of the model.

use std::sync::Arc;

use clausoku_encodings::model::{Literal, Var};
use clausoku_language::puzzle::{Cell, Number, Value};
use itertools::Itertools;

use super::circuit::Truth;
use super::emit::Emitter;
use super::symbolic::Symbolic;

/// Each variable and literal in it is fully defined by the model.
#[derive(Clone, Debug)]
pub enum Readout {
    Known(Value),
    Truth(Literal),
    /// A constant, plus for each variable the addend at the place that it takes.
    Sum(Number, Vec<(Var, Vec<Option<Number>>)>),
    /// The first case whose guard holds, or else `none`.
    Cases(Vec<Guarded>),
    Record(Vec<(Arc<str>, Readout)>),
    /// Cells, and for each two neighbours whether they share a part. Each part is connected.
    Parts(Vec<Cell>, Vec<([usize; 2], Literal)>),
    /// For so many cells, their places on a route, from whether each starts it and from its arcs.
    Places(usize, Vec<(usize, Literal)>, Vec<([usize; 2], Literal)>),
    Collection {
        is_set: bool,
        items: Vec<Guarded>,
    },
}

type Guarded = (Option<Literal>, Readout);

impl Readout {
    pub(super) fn new(value: &Symbolic, emitter: &mut Emitter) -> Self {
        let place = value.parts_by_member().and_then(|parts| parts.first()?.1.1.required().part);
        if let Some(parts) = place.map(|(place, _)| emitter.circuit.partitions[place].clone())
            && let Some(whole) = &parts.whole
        {
            let edges = whole.edges.iter().map(|&(ends, flag)| (ends, emitter.var(flag).takes(1)));
            return Self::Parts(parts.cells.clone(), edges.collect());
        }
        if let Some((_, course)) = value.quantities().and_then(|numbers| emitter.circuit.route_of(&numbers)) {
            let starts =
                course.starts.iter().copied().enumerate().filter(|(_, starts)| *starts != Truth::FALSE);
            let starts = starts.map(|(cell, starts)| (cell, emitter.equivalent(starts))).collect();
            let arcs = course.arcs.iter().map(|&(ends, arc)| (ends, emitter.equivalent(arc))).collect();
            return Self::Places(course.on.len(), starts, arcs);
        }
        let mut guarded = |guard: Truth, value: &Symbolic| {
            ((guard != Truth::TRUE).then(|| emitter.equivalent(guard)), Self::new(value, emitter))
        };
        match value {
            Symbolic::Known(value) => Self::Known(value.clone()),
            Symbolic::Unbounded(_) => unreachable!("nothing is read from a probe"),
            Symbolic::Truth(truth) => Self::Truth(emitter.equivalent(*truth)),
            Symbolic::Number(form) => {
                let term = |&(quantity, coefficient): &(_, Number)| {
                    (
                        emitter.var(quantity),
                        emitter
                            .circuit
                            .values(quantity)
                            .iter()
                            .map(|value| value.checked_mul(coefficient))
                            .collect(),
                    )
                };
                Self::Sum(form.constant, form.terms.iter().map(term).collect())
            }
            Symbolic::Choice(cases) => Self::Cases(
                cases.iter().map(|(guard, value)| guarded(*guard, &value.clone().into())).collect(),
            ),
            Symbolic::Maybe(maybe) => Self::Cases(vec![guarded(maybe.0, &maybe.1)]),
            Symbolic::Record(fields) => Self::Record(
                fields.iter().map(|(name, field)| (name.clone(), Self::new(field, emitter))).collect(),
            ),
            Symbolic::Collection(all) => Self::Collection {
                is_set: all.layout.is_set(),
                items: all.items.iter().map(|(guard, item)| guarded(*guard, item)).collect(),
            },
        }
    }

    /// The value when each variable takes the place `places[var.index()]`. It is `none` on overflow.
    pub fn read(&self, places: &[usize]) -> Value {
        let present = |(guard, item): &Guarded| {
            guard.is_none_or(|guard| guard.holds(places)).then(|| item.read(places))
        };
        match self {
            Self::Known(value) => value.clone(),
            Self::Truth(literal) => Value::Bool(literal.holds(places)),
            Self::Sum(constant, terms) => {
                let sum = terms.iter().try_fold(*constant, |sum, (var, addends)| {
                    sum.checked_add(addends[places[var.index()]]?)
                });
                sum.map_or(Value::Absent, Value::Number)
            }
            Self::Cases(cases) => cases.iter().find_map(present).unwrap_or(Value::Absent),
            Self::Record(fields) => {
                Value::Record(fields.iter().map(|(name, field)| (name.clone(), field.read(places))).collect())
            }
            Self::Parts(cells, edges) => {
                let mut parts = (0..cells.len()).collect_vec();
                for &([a, b], _) in edges.iter().filter(|(_, same)| same.holds(places)) {
                    let (old, new) = (parts[a], parts[b]);
                    parts.iter_mut().filter(|part| **part == old).for_each(|part| *part = new);
                }
                let members = parts.into_iter().zip(cells.iter().copied().map(Value::Cell)).into_group_map();
                Value::set(members.into_values().map(Value::set))
            }
            Self::Places(cells, starts, arcs) => {
                let start = starts.iter().find(|(_, starts)| starts.holds(places)).map(|(cell, _)| *cell);
                let next = |at: &usize| {
                    arcs.iter()
                        .find(|([from, _], arc)| from == at && arc.holds(places))
                        .map(|([_, to], _)| *to)
                };
                let mut numbers = vec![0; *cells];
                std::iter::successors(start, next)
                    .zip(0..*cells as i64)
                    .for_each(|(cell, steps)| numbers[cell] = steps);
                numbers.into()
            }
            Self::Collection { is_set: true, items } => Value::set(items.iter().filter_map(present)),
            Self::Collection { is_set: false, items } => {
                Value::List(items.iter().filter_map(present).collect())
            }
        }
    }

    /// Adds the variables that the value depends on.
    pub fn gather_vars(&self, vars: &mut Vec<Var>) {
        match self {
            Self::Known(_) => {}
            Self::Truth(literal) => vars.push(literal.var),
            Self::Parts(_, edges) => vars.extend(edges.iter().map(|(_, same)| same.var)),
            Self::Places(_, starts, arcs) => vars.extend(
                starts.iter().map(|(_, starts)| starts.var).chain(arcs.iter().map(|(_, arc)| arc.var)),
            ),
            Self::Sum(_, terms) => vars.extend(terms.iter().map(|(var, _)| *var)),
            Self::Record(fields) => fields.iter().for_each(|(_, field)| field.gather_vars(vars)),
            Self::Cases(items) | Self::Collection { items, .. } => {
                for (guard, item) in items {
                    vars.extend(guard.map(|literal| literal.var));
                    item.gather_vars(vars);
                }
            }
        }
    }
}
