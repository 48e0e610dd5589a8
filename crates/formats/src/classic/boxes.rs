//! The shape of the boxes, where a grid in rows is drawn with them.

use itertools::Itertools;

use super::characters::is_bar;
use super::square::SquareRow;
use crate::results::Result;

/// The height and the width of a box. Bars show them, or else spaces, or else the lines between the rows.
pub(super) fn drawn(rows: &[SquareRow]) -> Result<Option<(usize, usize)>> {
    let side = rows.len();
    let mut barred = None;
    for row in rows {
        let edges = edges(row, |gap| gap.matches(is_bar).collect::<String>());
        if !edges.is_empty()
            && spacing(&edges, side).is_none_or(|width| *barred.get_or_insert(width) != width)
        {
            let error = row.line.span.diagnostic("the bars in this row do not divide it into equal boxes");
            return Err(error.with_hint("for regions of other shapes, write a case file"));
        }
    }
    let spaced = || rows.iter().map(|row| spacing(&edges(row, str::len), side)).all_equal_value().ok()?;
    let bands = rows.iter().positions(|row| row.starts_band).filter(|&at| at > 0).collect_vec();
    let width = barred.or_else(spaced).or_else(|| Some(side / spacing(&bands, side)?));
    Ok(width.map(|width| (side / width, width)))
}

/// The cells before which the gap looks unlike the first, which is inside a box.
fn edges<T: PartialEq>(row: &SquareRow, look: impl Fn(&str) -> T) -> Vec<usize> {
    let (line, span) = (row.line.span.source().text.as_str(), |entry| row.line.span.around(entry).range());
    let gaps = row
        .entries
        .iter()
        .tuple_windows()
        .map(|(left, right)| look(line.get(span(left).end..span(right).start).unwrap_or_default()));
    let gaps = gaps.collect_vec();
    gaps.iter().positions(|gap| *gap != gaps[0]).map(|at| at + 1).collect()
}

/// The size of the equal parts, of more than one cell, that `edges` cut a side into.
fn spacing(edges: &[usize], side: usize) -> Option<usize> {
    let size = *edges.first().filter(|&&size| size > 1 && side.is_multiple_of(size))?;
    edges.iter().copied().eq((size..side).step_by(size)).then_some(size)
}
