//! Results as JSON, in the form that both front ends give them.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};

use crate::puzzle::{Board, Cell, Mention, Number};
use crate::query::{Candidates, Fillings};
use crate::source::Diagnostic;

/// Its diagnostic, with its `label` and its `cells`.
pub fn mention_to_json(mention: &Mention) -> Json {
    let mut object = diagnostic_to_json(&mention.diagnostic);
    object["label"] = mention.label.as_str().into();
    object["cells"] = mention.cells.iter().map(ToString::to_string).collect();
    object
}

/// Its `message`, and where they are known its `file`, `line`, `column`, `text` and `hint`.
pub fn diagnostic_to_json(diagnostic: &Diagnostic) -> Json {
    let mut object = json!({ "message": diagnostic.message() });
    if let Some(at) = diagnostic.location() {
        (object["file"], object["line"], object["column"]) =
            (at.file.into(), at.line.into(), at.column.into());
        object["text"] = at.text.chars().take(200).collect::<String>().into();
    }
    if let Some(hint) = diagnostic.hint() {
        object["hint"] = hint.into();
    }
    object
}

/// The mention of the clue, with the numbers that are `possible` and `unique`, and what was `tried`.
pub fn fillings_to_json(fillings: &Fillings) -> Json {
    let number = |number: &Number| number.whole().map_or_else(|| number.to_string().into(), Json::from);
    let mut object = mention_to_json(&fillings.clue);
    object["possible"] = fillings.possible.iter().map(number).collect();
    object["unique"] = fillings.unique.iter().map(number).collect();
    object["tried"] = fillings.tried.as_str().into();
    object
}

/// The fields `candidates`, and where the puzzle has them `values` and `shading`: a list for each
/// place, row by row. With a cap above 1, `counts`, `value_counts` and `shading_counts` have the same shapes.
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
