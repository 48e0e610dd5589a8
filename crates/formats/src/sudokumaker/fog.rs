//! Fog: the cells that are lit at first, and what each digit lights.

use std::collections::BTreeSet;

use clausoku_language::puzzle::{Board, Fog, FogLink};
use itertools::{Itertools, iproduct};

use super::numbering;
use crate::editors::geometry::Place;
use crate::json_tree::Json;
use crate::results::Result;

pub(super) const LIGHTS: i64 = 4000;
pub(super) const TRIGGERS: i64 = 4001;

/// The cell itself, those beside it and those at its corners.
const USUAL_PATTERNS: [i64; 3] = [0, 1, 2];
const KNIGHT: i64 = 3;
const ROW: i64 = 4;
const COLUMN: i64 = 5;

pub(super) fn read(entries: &[(i64, &Json)], board: &Board) -> Result<Fog> {
    let cells = |json: &Json, key| numbering::cells_under(board, json, key);
    let (mut initially_lit, mut links, mut overridden) = (vec![], vec![], BTreeSet::new());
    let mut patterns: Option<BTreeSet<i64>> = None;
    for &(code, entry) in entries {
        if code == LIGHTS {
            initially_lit.extend(cells(entry, "cells")?);
            // Up to version 1.4.0 the triggers stood here, each under the number of its cell.
            let Some(triggers) = entry.filled("triggers") else { continue };
            let has_usual = entry.flag("useDefaults")?;
            patterns.get_or_insert_default().extend(USUAL_PATTERNS.iter().filter(|_| has_usual));
            for (number, lights) in triggers.entries()? {
                let cell = number.parse().ok().and_then(|number| board.places().nth(number));
                let cell = cell.ok_or_else(|| triggers.expected("the numbers of cells as keys"))?;
                overridden.insert(cell);
                links.push(FogLink { trigger: vec![cell], lights: numbering::cells(board, lights)? });
            }
        } else if code == TRIGGERS {
            let listed =
                entry.list("patterns")?.iter().map(|pattern| pattern.within(0..=COLUMN, "a pattern"));
            patterns.get_or_insert_default().extend(listed.collect::<Result<Vec<_>>>()?);
            overridden.extend(cells(entry, "overrides")?);
            let mut effects =
                entry.list("effects")?.iter().into_group_map_by(|&json| json.text_under("label"));
            for trigger in entry.list("triggers")? {
                let effects = effects.remove(&trigger.text_under("label")).unwrap_or_default();
                let lights =
                    effects.iter().map(|effect| cells(effect, "cells")).flatten_ok().try_collect()?;
                links.push(FogLink { trigger: cells(trigger, "cells")?, lights });
            }
        }
    }
    let is_usual =
        |set: &BTreeSet<i64>| set.iter().eq(&USUAL_PATTERNS) && links.is_empty() && overridden.is_empty();
    let links = patterns.filter(|patterns| !is_usual(patterns)).map(|patterns| {
        for cell in board.places().filter(|cell| !overridden.contains(cell)) {
            let steps = patterns.iter().flat_map(|&pattern| steps(pattern));
            let at = |(down, right)| board.cell_at(cell.row() as i64 + down, cell.column() as i64 + right);
            let lights = steps.filter_map(at).sorted().dedup().collect();
            links.push(FogLink { trigger: vec![cell], lights });
        }
        links.into_iter().filter(|link| !link.trigger.is_empty() && !link.lights.is_empty()).collect()
    });
    Ok(Fog { initially_lit, links })
}

/// The steps from a cell to those that it lights.
fn steps(pattern: i64) -> Vec<Place> {
    let near = |square: i64| {
        iproduct!(-2..=2, -2..=2).filter(|(down, right)| down * down + right * right == square).collect()
    };
    let far = -i64::from(Board::LONGEST_SIDE)..Board::LONGEST_SIDE.into();
    match pattern {
        0..=2 => near(pattern),
        KNIGHT => near(5),
        ROW => far.map(|right| (0, right)).collect(),
        _ => far.map(|down| (down, 0)).collect(),
    }
}
