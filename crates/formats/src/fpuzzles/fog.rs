//! Fog, in each of the ways that SudokuPad takes it from f-puzzles.

use clausoku_language::puzzle::{Board, Fog, FogLink};
use itertools::Itertools;

use super::cells::run_together;
use crate::json_tree::Json;
use crate::results::Result;

/// Each key that lists cells, and the value of a `cage` that means the same. The first of the two
/// lights the cells around its own too.
const LAMPS: (&str, &str) = ("fogofwar", "FOW");
const LIGHTS: (&str, &str) = ("foglight", "FOGLIGHT");

pub(super) fn is_light(cage: &Json) -> bool {
    cage.get("value").is_some_and(|value| [LAMPS.1, LIGHTS.1].contains(&value.text()))
}

pub(super) fn lifts_fog(trigger_effect: &Json) -> bool {
    trigger_effect
        .get("effect")
        .and_then(|effect| effect.get("type"))
        .is_some_and(|sort| sort.text() == LIGHTS.0)
}

pub(super) fn read(root: &Json, board: &Board) -> Option<Result<Fog>> {
    let list = |key| root.list(key).unwrap_or_default().iter();
    let sources = |(key, value): (&str, &str)| {
        let cages = list("cage").filter(|cage| cage.get("value").is_some_and(|own| own.text() == value));
        root.filled(key).into_iter().chain(cages.filter_map(|cage| cage.get("cells"))).collect_vec()
    };
    let (lamps, lights) = (sources(LAMPS), sources(LIGHTS));
    let links = list("triggereffect").filter(|link| lifts_fog(link)).collect_vec();
    let is_dark = list("negative").any(|name| name.text() == LIGHTS.0);
    let cells = |lists: &[&Json]| -> Result<Vec<_>> {
        lists.iter().map(|names| run_together(board, names)).flatten_ok().collect()
    };
    (is_dark || lamps.len() + lights.len() + links.len() > 0).then(|| {
        let around = cells(&lamps)?.into_iter().flat_map(|cell| board.around(cell));
        let links: Vec<FogLink> = links.iter().map(|json| link(json, board)).try_collect()?;
        Ok(Fog {
            initially_lit: around.chain(cells(&lights)?).collect(),
            links: (!links.is_empty()).then_some(links),
        })
    })
}

fn link(json: &Json, board: &Board) -> Result<FogLink> {
    let trigger = json.require("trigger")?;
    let cells = run_together(board, trigger.require("cell")?)?;
    if trigger.require("type")?.text() != "cellvalue" || cells.is_empty() {
        return Err(trigger.expected("a trigger of type `cellvalue` on some cells"));
    }
    Ok(FogLink { trigger: cells, lights: run_together(board, json.require("effect")?.require("cells")?)? })
}
