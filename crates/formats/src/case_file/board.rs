//! The board that a case file declares, and the houses that its header asserts.

use clausoku_language::puzzle::{Board, Cell, Clue, Datum, ToDatum, Use};
use clausoku_language::source::yaml::Node;
use clausoku_language::source::{Excerpt, Span};
use rustc_hash::FxHashSet;

use super::grids::{self, Grid};
use crate::datum;
use crate::digits::{check_on, parse_cell};
use crate::results::{Result, ensure};

pub(super) const KEYS: [&str; 7] = ["rows", "cols", "symbols", "givens", "regions", "houses", "activeCells"];

/// The kind that keeps the digits of a house apart.
const ALL_DIFFERENT: &str = "unique";

/// The board, from the header or from the `sudoku` lines where there are any.
pub(super) fn read(header: &Node, grids: &[Grid]) -> Result<Board> {
    let described = header.get("board");
    described.map_or(Ok(()), |node| node.only_keys("`board`", &KEYS))?;
    match (described, grids.first(), header.get("regions")) {
        (Some(node), Some(_), _) => {
            agreeing(node, grids::board(grids, node.get("symbols").map(symbols).transpose()?)?)
        }
        (None, Some(_), _) => grids::board(grids, None),
        (Some(node), None, None) => explicit(node),
        (Some(_), None, Some(regions)) => Err(regions
            .span
            .first_line()
            .diagnostic("`regions` at the top of the header needs a line such as `sudoku 9x9`")
            .with_hint("under `board`, write `regions` for geometry or `houses` for different digits")),
        (None, None, _) => Err(header.span.first_line().diagnostic("this file declares no board").with_hint(
            "add the rule `sudoku 9x9`, or `board` with `rows`, `cols` and `symbols` to the header",
        )),
    }
}

/// A clue for each group in `board.houses` and in the top-level `regions`.
pub(super) fn houses(header: &Node, board: &Board) -> Result<Vec<Clue>> {
    let under_board = header.get("board").and_then(|node| node.get("houses"));
    let mut clues = Vec::new();
    for (what, groups) in [("`houses`", under_board), ("`regions`", header.get("regions"))] {
        for house in groups.map_or(Ok(&[][..]), |groups| groups.list(what))? {
            let cells = group(house, "a house", board, &mut FxHashSet::default())?;
            let cells = cells.iter().map(|(cell, span)| cell.to_datum(span)).collect();
            let cells = Some(Datum::list(cells, &house.span));
            clues.push(Use { cells, ..Use::new(ALL_DIFFERENT, &house.span) }.into());
        }
    }
    Ok(clues)
}

fn explicit(node: &Node) -> Result<Board> {
    let part = |key| node.require("`board`", key);
    let (rows, columns) = (side(part("rows")?, "`rows`")?, side(part("cols")?, "`cols`")?);
    let mut board = Board::rectangle(rows, columns, symbols(part("symbols")?)?);
    if let Some(cells) = node.get("activeCells") {
        board.active = active(cells, &board)?;
    }
    let mut taken = FxHashSet::default();
    for region in node.get("regions").map_or(Ok(&[][..]), |regions| regions.list("`regions`"))? {
        let cells = group(region, "a region", &board, &mut taken)?;
        let mut cells: Vec<Cell> = cells.into_iter().map(|(cell, _)| cell).collect();
        cells.sort_unstable();
        board.regions.push(cells);
    }
    Ok(board)
}

/// `board`, if nothing in `node` contradicts it.
fn agreeing(node: &Node, board: Board) -> Result<Board> {
    for (key, _) in node.map("`board`")? {
        let Some(value) = node.get(&key.text) else { continue };
        let agrees = match key.text.as_str() {
            "rows" => side(value, "`rows`")? == board.rows,
            "cols" => side(value, "`cols`")? == board.columns,
            "activeCells" => active(value, &board)? == board.active,
            "regions" => value.list("`regions`")?.is_empty(),
            _ => true,
        };
        if !agrees {
            return Err(key
                .diagnostic(format!("`{}` conflicts with the `sudoku` line", key.text))
                .with_hint("that line sets the size and the boxes; remove one of the two"));
        }
    }
    Ok(board)
}

fn side(node: &Node, what: &str) -> Result<u16> {
    let longest = Board::LONGEST_SIDE;
    let length = node.scalar(what)?.text.parse().ok().filter(|length| (1..=longest).contains(length));
    length.ok_or_else(|| node.span.diagnostic(format!("{what} must be a whole number from 1 to {longest}")))
}

fn symbols(node: &Node) -> Result<Vec<i64>> {
    let (most, largest) = (Board::MOST_SYMBOLS, Board::LARGEST_SYMBOL);
    let items = node.list("`symbols`")?;
    let count = items.len();
    ensure!((1..=most).contains(&count), node.span, "a board has from 1 to {most} symbols, not {count}");
    let mut symbols = Vec::with_capacity(items.len());
    for item in items {
        let symbol = item.scalar("a symbol")?.text.parse().ok();
        let Some(symbol) = symbol.filter(|symbol| (-largest..=largest).contains(symbol)) else {
            let message = format!("a symbol must be a whole number from -{largest} to {largest}");
            return Err(item.span.diagnostic(message));
        };
        ensure!(!symbols.contains(&symbol), item.span, "the symbol {symbol} is listed twice");
        symbols.push(symbol);
    }
    Ok(symbols)
}

fn active(node: &Node, board: &Board) -> Result<Vec<bool>> {
    let mut listed = FxHashSet::default();
    group(node, "`activeCells`", board, &mut listed)?;
    Ok(board.places().map(|place| listed.contains(&place)).collect())
}

/// A non-empty list of cells, none of them yet `taken`.
fn group(node: &Node, what: &str, board: &Board, taken: &mut FxHashSet<Cell>) -> Result<Vec<(Cell, Span)>> {
    let items = node.list(what).map_err(|error| error.with_hint("write cells as in `[r1c1, r1c2]`"))?;
    ensure!(!items.is_empty(), node.span, "{what} needs at least one cell");
    let mut members = Vec::new();
    for item in items {
        for cell in cells_named(item.scalar("a cell")?)? {
            check_on(board, &item.span, cell)?;
            ensure!(taken.insert(cell), item.span, "{cell} is listed twice");
            members.push((cell, item.span.clone()));
        }
    }
    Ok(members)
}

/// One cell, or the run between two.
pub(super) fn cells_named(name: &Excerpt) -> Result<Vec<Cell>> {
    let cell = |text| parse_cell(&name.span, text);
    match name.text.split_once("..") {
        Some((from, to)) => datum::run(cell(from)?, cell(to)?, &name.span),
        None => Ok(vec![cell(&name.text)?]),
    }
}
