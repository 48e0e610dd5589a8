//! Tests of the f-puzzles reader and writer, and the JSON that they start from.

mod links;
mod notes;
mod reading;
mod writing;

use serde_json::{Value, json};

/// An empty grid with the constraints in `rest`.
fn document(size: usize, rest: Value) -> Value {
    let mut json = json!({"size": size, "grid": vec![vec![json!({}); size]; size]});
    json.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    json
}
