//! What a link holds beside its rules: fog, the stored solution, and the warnings of its source.

use clausoku_language::puzzle::{Cell, Fog, Puzzle};
use itertools::Itertools;
use serde_json::{Value, json};

use super::sheet::{Sheet, names};
use crate::case_file::write::outline::note;
use crate::fpuzzles::notes::seal;

impl Sheet<'_> {
    pub fn write_fog(&mut self, fog: &Fog) {
        self.say("Correct digits clear the fog.");
        if fog.initially_lit.is_empty() {
            self.push("negative", json!("foglight"));
        }
        let lit = fog.initially_lit.iter().copied().unique().collect_vec();
        names(&lit).into_iter().for_each(|name| self.push("foglight", json!(name)));
        let mut link = |trigger: &[Cell], lights: &[Cell]| {
            let trigger = json!({"type": "cellvalue", "cell": trigger.iter().join("")});
            let effect = json!({"type": "foglight", "cells": lights.iter().join("")});
            self.push("triggereffect", json!({"trigger": trigger, "effect": effect}));
        };
        match fog.links.as_deref() {
            // With no link at all, each digit would light the cells around it.
            Some([]) => link(&[Cell::new(0, 0)], &[]),
            links => links.into_iter().flatten().for_each(|own| link(&own.trigger, &own.lights)),
        }
    }
}

/// The text of the finished `json`.
pub(super) fn with_notes(mut json: Value, puzzle: &Puzzle) -> String {
    if let Some(digits) = &puzzle.stored_solution {
        let entry = |cell| digits.get(&cell).map_or(json!("."), |digit| json!(digit));
        json["solution"] = puzzle.board.places().map(entry).collect();
    }
    let lost_fog = puzzle.fog.iter().filter_map(|fog| fog.as_ref().err());
    let lost_fog = lost_fog.map(|fault| format!("the fog was left out: {}", fault.message()));
    let warnings = puzzle.warnings.iter().map(note).chain(lost_fog).unique().collect_vec();
    json["metadata"] = json!({"source": ""});
    if !warnings.is_empty() {
        json["metadata"]["warnings"] = warnings.into();
    }
    json["metadata"]["source"] = seal(&json.to_string()).into();
    json.to_string()
}
