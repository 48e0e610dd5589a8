//! Chaos construction: a partition into connected regions of one size, in which digits differ.

use clausoku_language::puzzle::{Cell, DatumValue, Use};
use clausoku_language::rules::Usage;
use clausoku_language::source::Span;
use itertools::Itertools;

use super::arguments::Arguments;
use super::sheet::Sheet;
use crate::iss::layout::LABELS;
use crate::results::Result;

/// The size of the parts, if the `partition` line asks no more than ISS does.
pub(super) fn region_size(usage: &Usage, span: &Span) -> Result<i64> {
    let mut args = Arguments::new(usage, span);
    let (size, is_connected) = (args.optional("size", Arguments::positive)?, args.flag("connected")?);
    args.ignore("unknown");
    args.check_rest()?;
    size.filter(|&size| size > 1 && is_connected)
        .ok_or_else(|| args.refusal("unless its parts are connected and of one size"))
}

/// Whether the `regions` of a clue are just the unknown of this name.
pub(super) fn is_about(clue: &Use, partition: &str) -> bool {
    let regions = clue.arguments.iter().filter(|argument| argument.word.text == "regions");
    let mut values = regions.flat_map(|argument| &argument.value);
    values
        .any(|datum| matches!(&datum.value, DatumValue::Formula(formula) if formula.text.trim() == partition))
}

impl Sheet<'_> {
    pub fn chaos_clue(&mut self, args: &mut Arguments) -> Result<()> {
        let board = self.grid.board;
        let labels = |args: &Arguments, cells: &[Cell]| {
            args.require(
                !cells.is_empty() && cells.iter().all(|&cell| board.contains(cell)),
                "on these cells",
            )?;
            Result::Ok(cells.iter().map(|&cell| format!("~{LABELS}{}", board.index(cell) + 1)).join(""))
        };
        let listed =
            |args: &mut Arguments| args.different_cells("cells").and_then(|cells| labels(args, &cells));
        let control = |args: &mut Arguments| {
            let (cell, offset) = (args.cells("cell")?, args.number("offset")?);
            args.require(matches!(offset, 0 | 1), "with this `offset`")
                .map(|()| format!("{}~{offset}", self.grid.names(&cell)))
        };
        args.ignore("regions");
        let written = match args.kind() {
            "different-regions" => format!("AllDifferent{}", listed(args)?),
            "same-region" => format!("SameValues~{}{}", args.cells("cells")?.len(), listed(args)?),
            "regions-visited" => {
                format!("CountDistinct{}{}", self.grid.names(&args.cells("cell")?), listed(args)?)
            }
            "region-count" => self
                .require_top(args)
                .and_then(|()| Ok(format!("ChaosCount{}{}", control(args)?, listed(args)?)))?,
            "region-run" => {
                self.require_top(args)?;
                let arms: Vec<_> = args.groups("arms")?.iter().map(|arm| labels(args, arm)).try_collect()?;
                format!("ChaosArrow{}{}", control(args)?, arms.join("~-"))
            }
            _ => return Err(args.refusal("on regions that are to be found")),
        };
        self.put(written, &[]);
        Ok(())
    }
}
