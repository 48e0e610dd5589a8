//! SudokuPad's own links, `scl`, which hold a drawing. One that this program wrote has its case file too.
//!
//! That is read only while the drawing is the one that was made from it, as a checksum shows.

use clausoku_language::puzzle::Puzzle;
use clausoku_language::source::Span;
use crc32fast::Hasher;
use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::case_file;
use crate::json_tree::{Json, objects};
use crate::packing::{compress, unpack};
use crate::results::{Result, ensure};

const KEY: &str = "clausoku";
const VERSION: i64 = 1;

/// What a host may add to a puzzle, or change, without changing how it looks.
const UNDRAWN: [&str; 3] = ["metadata", "id", "settings"];

pub(super) fn link(mut drawing: Value, source: &str) -> String {
    let rules = checksum(&drawing["metadata"]["rules"]);
    let ours = json!({"version": VERSION, "drawing": checksum(&drawing), "rules": rules, "source": source});
    // It comes first, so that a link shows at its start whether it is ours.
    let others = drawing["metadata"].as_object().cloned().unwrap_or_default();
    drawing["metadata"] = Map::from_iter([(KEY.into(), ours)].into_iter().chain(others)).into();
    format!("https://sudokupad.app/scl{}", compress(&drawing.to_string()))
}

/// Whether the data of a link starts as ours does, or else unpacks to our key.
pub(super) fn may_be_ours(data: &str, largest: usize) -> bool {
    let start = compress(&format!(r#"{{"metadata":{{"{KEY}""#));
    let is_kept = |(json, _): (String, _)| json.contains(&format!("\"{KEY}\":"));
    data.starts_with(&start[..start.len() - 4]) || unpack(data, largest).is_ok_and(is_kept)
}

pub(super) fn recognises(input: &Span) -> bool {
    let has = |key| input.text().contains(key);
    objects(input).is_some() && has("\"metadata\"") && has("\"overlays\"") && has("\"clausoku\"")
}

pub(super) fn puzzle(json: &Json) -> Result<Puzzle> {
    let metadata = json.require("metadata")?;
    let ours = metadata.require(KEY)?;
    let version = ours.require("version")?;
    ensure!(
        version.integer()? == VERSION,
        version.span.diagnostic("this link needs a later release of clausoku")
    );
    let whole: Value = serde_json::from_str(json.span.text()).map_err(|_| json.expected("JSON"))?;
    let drawn = ours.require("drawing")?;
    if drawn.text() != checksum(&whole) {
        let error =
            drawn.span.diagnostic("the drawing in this link was changed, so its rules may be others now");
        return Err(error.with_hint("make the change in the case file, and convert that again"));
    }
    let name = format!("{}, its case file", json.span.source().name);
    let mut puzzle = case_file::read(&Span::of_input(&name, ours.require("source")?.text()))?;
    let rules = metadata.filled("rules");
    if ours.require("rules")?.text() != checksum(&whole["metadata"]["rules"]) {
        let warning = "the rules in words were changed after this link was written, and are not read";
        puzzle.warnings.push(rules.unwrap_or(metadata).span.diagnostic(warning));
    }
    let [title, setter] = ["title", "author"].map(|key| metadata.text_under(key).map(String::from));
    Ok(Puzzle { title, setter, prose: rules.map(|rules| rules.text().into()), ..puzzle })
}

/// It does not depend on the order of keys, nor on how a number is spelt.
fn checksum(value: &Value) -> String {
    fn add(hasher: &mut Hasher, value: &Value) {
        match value {
            Value::Number(number) => hasher.update(&number.as_f64().unwrap_or_default().to_le_bytes()),
            Value::Array(items) => items.iter().for_each(|item| add(hasher, item)),
            Value::Object(entries) => {
                let drawn = entries.iter().filter(|(key, _)| !UNDRAWN.contains(&key.as_str()));
                for (key, item) in drawn.sorted_by_key(|&(key, _)| key) {
                    hasher.update(key.as_bytes());
                    add(hasher, item);
                }
            }
            _ => hasher.update(value.to_string().as_bytes()),
        }
        hasher.update(b";");
    }
    let mut hasher = Hasher::new();
    add(&mut hasher, value);
    format!("{:08x}", hasher.finalize())
}
