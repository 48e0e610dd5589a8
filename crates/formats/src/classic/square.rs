//! The one rule for a grid in rows: it has as many cells in each row as it has rows.
//!
//! That settles how its lines are cut, whether they have labels, and which lines without a symbol
//! are rows of blanks. The gaps between its cells may then show the shape of its boxes.

use clausoku_language::source::{Diagnostic, Span};
use itertools::{Itertools, iproduct};

use super::borders::Borders;
use super::characters::{has_horizontal_line, is_bar, is_gap, is_usual_blank};
use super::labels;
use super::row::{Cut, Row, is_entry};
use super::sizes::{LARGEST_SIDE, SMALLEST_SIDE};
use super::symbols::no_digit;
use crate::results::Result;
use crate::scanner::range_in;

/// One row of a square.
pub(super) struct SquareRow<'a> {
    pub line: &'a Row,
    pub entries: Vec<&'a str>,
    /// Whether a frame or a gap stands above it.
    pub starts_band: bool,
}

pub(super) fn arrange(lines: &[Row]) -> Result<Vec<SquareRow<'_>>> {
    let (first, last) = lines.iter().positions(is_written).minmax().into_option().unwrap_or((0, 0));
    let heading = lines[first].span.text();
    let is_repeated =
        last > first && Cut::Characters.entries(heading).eq(Cut::Characters.entries(lines[last].span.text()));
    let body = &lines[first + 1..if is_repeated { last } else { lines.len() }];
    let labelled = labels::columns_named(heading).unique().find_map(|side| with_side(body, side));
    match (labelled, (SMALLEST_SIDE..=LARGEST_SIDE).rev().find_map(|side| with_side(lines, side))) {
        (Some(labelled), Some(plain)) if labelled.len() == plain.len() && plain[0].entries[0] == "1" => {
            let error =
                lines[first].span.diagnostic("this line may number the columns, or be a row of givens");
            Err(error.with_hint("remove it if it numbers them, and write `.` in each cell of an empty row"))
        }
        (Some(square), _) | (None, Some(square)) => Ok(square),
        (None, None) => Err(stray_field(lines).unwrap_or_else(|| error(lines, first))),
    }
}

/// Whether a line is a row for certain. A line of `_` may be a frame too.
fn is_written(line: &Row) -> bool {
    !line.is_separator && !line.span.text().chars().all(|next| next == '_' || is_gap(next))
}

fn with_side(lines: &[Row], side: usize) -> Option<Vec<SquareRow<'_>>> {
    let written = lines.iter().filter(|line| is_written(line)).map(|line| line.span.text()).collect_vec();
    if !(written.len()..=lines.len().min(LARGEST_SIDE)).contains(&side) {
        return None;
    }
    let unlabelled = labels::without_first(&written).filter(|_| written.len() == side);
    let bare = unlabelled.as_deref().and_then(labels::without_last);
    let cuts = Cut::all().map(Some).chain([None]).collect_vec();
    iproduct!([Some(written), unlabelled, bare].into_iter().flatten(), cuts).find_map(|(rows, cut)| {
        let borders = if cut.is_none() { Some(Borders::of(&rows, side)?) } else { None };
        let entries = |text| match cut {
            Some(cut) => exactly(side, cut, text),
            None => borders.as_ref()?.entries(text),
        };
        let rows: Vec<_> = rows.into_iter().map(entries).collect::<Option<_>>()?;
        let is_blank =
            |entry: &&str| entry.chars().all(is_usual_blank) || rows.iter().any(|row| row.contains(entry));
        let mut rest = rows.iter().cloned();
        let cut_lines = lines.iter().map(|line| match is_written(line) {
            true => rest.next(),
            false if has_horizontal_line(line.span.text()) => None,
            false => entries(line.span.text()).filter(|row| row.iter().all(is_blank)),
        });
        select(lines, cut_lines.collect(), side)
    })
}

/// A record may end with empty fields.
fn exactly(side: usize, cut: Cut, text: &str) -> Option<Vec<&str>> {
    let mut entries = cut.entries(text);
    let row = entries.by_ref().take(side).collect_vec();
    let is_full = row.len() == side && !(matches!(cut, Cut::Fields(_)) && text.contains(is_bar));
    (is_full && entries.all(|extra| matches!(cut, Cut::Fields(_)) && extra.is_empty())).then_some(row)
}

/// Takes the written rows, and enough of the others: all, those below the head of a table, those among the
/// written ones, or none.
fn select<'a>(lines: &'a [Row], rows: Vec<Option<Vec<&'a str>>>, side: usize) -> Option<Vec<SquareRow<'a>>> {
    let (first, last) = lines.iter().positions(is_written).minmax().into_option().unwrap_or((0, 0));
    let head = rows[..first].iter().rposition(Option::is_none).unwrap_or(0);
    let places = [0..lines.len(), head..lines.len(), first..last, 0..0].into_iter().find_map(|range| {
        let is_taken = |at: &usize| rows[*at].is_some() && (range.contains(at) || is_written(&lines[*at]));
        Some((0..lines.len()).filter(is_taken).collect_vec()).filter(|places| places.len() == side)
    })?;
    let cells = |&at: &usize| SquareRow {
        line: &lines[at],
        entries: rows[at].clone().unwrap_or_default(),
        starts_band: lines[at].is_below_gap || !places.contains(&at.wrapping_sub(1)),
    };
    Some(places.iter().map(cells).collect())
}

/// The error for a field that is no cell, such as `#DIV/0!`. Its record passes for prose or ends in a
/// comment, and so cuts the grid short: it is one of `lines`, or the line just above or below them.
fn stray_field(lines: &[Row]) -> Option<Diagnostic> {
    let is_record = |line: &&Row| matches!(line.cut, Cut::Fields(_));
    let model = lines.iter().filter(is_record).max_by_key(|line| line.width)?;
    let mut neighbours = lines.iter().flat_map(|line| {
        let (source, start) = (line.span.source(), line.span.range().start);
        let above = source.text[..start].rmatch_indices('\n').nth(1).map_or(0, |(at, _)| at + 1);
        source.text[above..].lines().take(3).map(move |text| (source, text))
    });
    neighbours.find_map(|(source, text)| {
        let (record, side) = (model.cut.entries(text).collect_vec(), model.width);
        let is_stray =
            |field: &&&str| field.len() > 2 && field.contains(char::is_alphabetic) && !is_entry(field, side);
        let stray = record.iter().filter(is_stray).exactly_one().ok().filter(|_| record.len() == side)?;
        let is_remark = stray.starts_with("# ") || record[1..].iter().all(|field| field.is_empty());
        let above = source.line_of(range_in(&source.text, text).start) - 1;
        let line = Span::of_lines(&source.name, text.into(), above);
        (!is_remark).then(|| no_digit(&line.part(range_in(text, stray)), side))
    })
}

/// Why the lines are no square, going by the likeliest cut of each.
fn error(lines: &[Row], first: usize) -> Diagnostic {
    let (start, rows) = (&lines[first].span, lines.iter().filter(|line| !line.is_separator).collect_vec());
    let widths = rows.iter().map(|row| row.reach()).counts();
    let likeliest = widths.into_iter().max_by_key(|&(width, count)| (count, width == rows.len(), width));
    let side = likeliest.map_or(0, |(width, _)| width);
    if let Some(row) = rows.iter().find(|row| row.reach() != side) {
        let error =
            row.span.diagnostic(format!("this line should have {side} cells, but has {}", row.reach()));
        return match row.span.text().contains(is_bar) {
            true => error.with_hint("where blanks are left empty, the cells must line up from row to row"),
            false => error,
        };
    }
    if !(SMALLEST_SIDE..=LARGEST_SIDE).contains(&side) {
        return start.diagnostic(format!(
            "a classic grid has {SMALLEST_SIDE} to {LARGEST_SIDE} cells in a row, not {side}"
        ));
    }
    if rows.len() == side {
        return start.diagnostic("the rows of the grid that starts here are not all written in one way");
    }
    let doubtful = lines.iter().filter(|line| line.is_separator && line.reach() == side);
    let is_mark = |entry: &&str| !entry.chars().all(is_usual_blank);
    let mark =
        doubtful.clone().find_map(|line| line.entries().find(is_mark).map(|mark| line.span.around(mark)));
    let doubtful = doubtful.count();
    if let Some(mark) = mark.filter(|_| rows.len() + doubtful == side) {
        let error = mark.diagnostic(format!("`{}` is not a digit or a blank of this grid", mark.text()));
        return error.with_hint("for a blank write `.`, `0` or `_`, or one other mark throughout");
    }
    let rows =
        if rows.len() + doubtful == 1 { "1 row".into() } else { format!("{} rows", rows.len() + doubtful) };
    start.diagnostic(format!("the grid that starts here has {rows}, not {side}")).with_hint(match doubtful {
        0 => "leave a blank line between two grids",
        _ => "an empty record or a line of dashes may be a row of blanks or a gap: write `.` in each cell of such a row",
    })
}

/// The height and the width of a box. Bars show them, or else spaces, or else the lines between the rows.
pub(super) fn drawn_boxes(rows: &[SquareRow]) -> Result<Option<(usize, usize)>> {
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
    let gap = |(left, right)| look(line.get(span(left).end..span(right).start).unwrap_or_default());
    let gaps = row.entries.iter().copied().tuple_windows().map(gap).collect_vec();
    gaps.iter().positions(|gap| *gap != gaps[0]).map(|at| at + 1).collect()
}

/// The size of the equal parts, of more than one cell, that `edges` cut a side into.
fn spacing(edges: &[usize], side: usize) -> Option<usize> {
    let size = *edges.first().filter(|&&size| size > 1 && side.is_multiple_of(size))?;
    edges.iter().copied().eq((size..side).step_by(size)).then_some(size)
}
