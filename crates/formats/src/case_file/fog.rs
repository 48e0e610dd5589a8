//! The `fog` of a header. A cell is named, or numbered row by row from zero.

use clausoku_language::puzzle::{Board, Cell, Fog, FogLink};
use clausoku_language::source::yaml::Node;
use itertools::Itertools;

use super::board::cells_named;
use crate::digits::check_on;
use crate::results::Result;

pub(super) fn read(node: &Node, board: &Board) -> Result<Fog> {
    node.only_keys("`fog`", &["initiallyLit", "links"])?;
    let lit = |list: &Node| {
        let cells = cells(list, board)?;
        cells.iter().try_for_each(|&cell| check_on(board, &list.span, cell).map(drop)).map(|()| cells)
    };
    let link = |link: &Node| {
        link.only_keys("a link", &["trigger", "lights"])?;
        let trigger =
            Some(cells(link.require("a link", "trigger")?, board)?).filter(|cells| !cells.is_empty());
        let trigger = trigger.ok_or_else(|| link.span.diagnostic("a link needs a cell for its `trigger`"))?;
        Result::<_>::Ok(FogLink { trigger, lights: lit(link.require("a link", "lights")?)? })
    };
    let initially_lit = node.get("initiallyLit").map(lit).transpose()?.unwrap_or_default();
    let links = node.get("links").map(|links| links.list("`links`")?.iter().map(link).collect());
    Ok(Fog { initially_lit, links: links.transpose()? })
}

fn cells(list: &Node, board: &Board) -> Result<Vec<Cell>> {
    let named = |item: &Node| {
        let name = item.scalar("a cell")?;
        match name.text.parse().map(|number| board.places().nth(number)) {
            Ok(place) => {
                Ok(vec![place.ok_or_else(|| name.diagnostic("the board has no cell with this number"))?])
            }
            Err(_) => cells_named(name),
        }
    };
    list.list("the cells of `fog`")?.iter().map(named).flatten_ok().collect()
}
