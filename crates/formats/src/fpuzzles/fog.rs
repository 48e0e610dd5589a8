//! Fog, in each of the ways that SudokuPad takes it from f-puzzles.

use clausoku_language::puzzle::{Board, Fog, FogLink};
use itertools::Itertools;

use super::conventions::run_together;
use crate::json_tree::Json;
use crate::results::Result;

/// The value of a `cage` that lights its cells, as the key `foglight` does.
const LIGHT: &str = "FOGLIGHT";
/// The same for the key `fogofwar`, which lights the cells around them too.
const WIDE_LIGHT: &str = "FOW";

pub(super) fn is_light(cage: &Json) -> bool {
    matches!(cage.text_under("value"), Some(LIGHT | WIDE_LIGHT))
}

pub(super) fn lifts_fog(trigger_effect: &Json) -> bool {
    trigger_effect.get("effect").and_then(|effect| effect.text_under("type")) == Some("foglight")
}

pub(super) fn read(root: &Json, board: &Board) -> Option<Result<Fog>> {
    let list = |key| root.list(key).unwrap_or_default().iter();
    let sources = |key, value| {
        let cages = list("cage").filter(|cage| cage.text_under("value") == Some(value));
        root.filled(key).into_iter().chain(cages.filter_map(|cage| cage.get("cells"))).collect_vec()
    };
    let (wide, lights) = (sources("fogofwar", WIDE_LIGHT), sources("foglight", LIGHT));
    let links = list("triggereffect").filter(|link| lifts_fog(link)).collect_vec();
    let is_dark = list("negative").any(|name| name.text() == "foglight");
    let cells = |lists: &[&Json]| -> Result<Vec<_>> {
        lists.iter().map(|names| run_together(board, names)).flatten_ok().collect()
    };
    (is_dark || wide.len() + lights.len() + links.len() > 0).then(|| {
        let around = cells(&wide)?.into_iter().flat_map(|cell| board.around(cell));
        let links: Vec<FogLink> = links.iter().map(|json| link(json, board)).try_collect()?;
        let initially_lit = around.chain(cells(&lights)?).collect();
        Ok(Fog { initially_lit, links: (!links.is_empty()).then_some(links) })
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
