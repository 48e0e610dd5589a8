//! Candidates as JSON. Each list runs row by row over every place of the rectangle.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json};

use crate::puzzle::{Board, Cell};
use crate::query::Candidates;

/// The fields `candidates`, and where the puzzle has them `values` and `shading`: a list for each
/// cell. With a cap above 1, `counts`, `value_counts` and `shading_counts` have the same shapes.
pub fn candidates_to_json(candidates: &Candidates, board: &Board) -> Map<String, Json> {
    let mut fields = Fields { board, is_counted: candidates.cap > 1, all: Map::new() };
    fields.add(["candidates", "counts"], &candidates.digits, |&digit| digit.into());
    fields.add(["values", "value_counts"], &candidates.values, |value| value.to_string().into());
    fields.add(["shading", "shading_counts"], &candidates.shading, |&is_shaded| is_shaded.into());
    if fields.is_counted {
        fields.all.insert("cap".into(), candidates.cap.into());
        let deciding = candidates.deciding().map(|(cell, digit)| format!("{cell}={digit}"));
        fields.all.insert("deciding".into(), deciding.collect());
    }
    fields.all
}

struct Fields<'a> {
    board: &'a Board,
    is_counted: bool,
    all: Map<String, Json>,
}

impl Fields<'_> {
    fn add<T>(
        &mut self,
        [name, counts]: [&str; 2],
        cells: &BTreeMap<Cell, Vec<(T, u64)>>,
        write: fn(&T) -> Json,
    ) {
        let by_place = |each: &dyn Fn(&(T, u64)) -> Json| {
            self.board
                .places()
                .map(|place| cells.get(&place).map(|own| own.iter().map(each).collect::<Json>()))
                .collect()
        };
        if !cells.is_empty() {
            self.all.insert(name.into(), by_place(&|own| write(&own.0)));
            self.all.extend(self.is_counted.then(|| (counts.into(), by_place(&|own| own.1.into()))));
        }
    }
}
