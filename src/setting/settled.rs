//! What can be asked of a declared unknown, one literal at a time: a member, a step, a border or a value.

use clausoku_compiler::Readout;
use clausoku_encodings::model::Literal;
use clausoku_language::puzzle::{Cell, Value};

/// Something that an unknown may have, and where it does. With no literal it always does.
pub(super) type Feature = (Value, Option<Literal>);

/// The features of each item of a list, or else of the whole.
pub(super) fn features(unknown: &Readout) -> Vec<Vec<Feature>> {
    match unknown {
        Readout::Collection { is_set: false, items } => {
            items.iter().map(|(_, item)| of_whole(item)).collect()
        }
        whole => vec![of_whole(whole)],
    }
}

fn of_whole(whole: &Readout) -> Vec<Feature> {
    let border = |ends: [Cell; 2], same: Literal| (Value::List(ends.map(Value::Cell).into()), Some(!same));
    match whole {
        Readout::Known(Value::Set(members)) => members.iter().map(|member| (member.clone(), None)).collect(),
        Readout::Known(value) => vec![(value.clone(), None)],
        Readout::Truth(literal) => vec![(false.into(), Some(!*literal)), (true.into(), Some(*literal))],
        Readout::Sum(constant, terms) => match &terms[..] {
            [(var, addends)] => {
                let value = |place: usize| {
                    Some((Value::Number(constant.checked_add(addends[place]?)?), Some(var.takes(place))))
                };
                (0..addends.len()).filter_map(value).collect()
            }
            _ => vec![],
        },
        Readout::Parts(cells, edges) => {
            edges.iter().map(|&(ends, same)| border(ends.map(|end| cells[end]), same)).collect()
        }
        Readout::Cases(items) | Readout::Collection { items, .. } => {
            let each = items.iter().flat_map(|(guard, item)| match item {
                Readout::Known(
                    value @ (Value::Cell(_)
                    | Value::List(_)
                    | Value::Number(_)
                    | Value::Text(_)
                    | Value::Bool(_)),
                ) => vec![(value.clone(), *guard)],
                // A part of a partition starts with its first cell, and says of each later one whether it is with that.
                Readout::Collection { items, .. } => {
                    let [(None, Readout::Known(Value::Cell(first))), later @ ..] = &items[..] else {
                        return vec![];
                    };
                    let beside = later.iter().filter_map(|item| match item {
                        (Some(same), Readout::Known(Value::Cell(cell)))
                            if cell.orthogonal_distance(*first) == 1 =>
                        {
                            Some(border([*first, *cell], *same))
                        }
                        _ => None,
                    });
                    beside.collect()
                }
                _ => vec![],
            });
            each.collect()
        }
        Readout::Record(_) | Readout::Places(..) => vec![],
    }
}
