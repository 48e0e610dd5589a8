//! The killer and jigsaw forms that have no constraint names, rewritten as constraint strings.
//!
//! A text is a list of sections between blank lines, each in any form, and all of them apply.

use itertools::Itertools;

use super::layout::cell_name;
use super::text::Text;
use crate::results::Result;

/// More bytes than any of these forms takes, however it is spaced.
pub(super) const LONGEST: usize = 4096;

const KILLER_SIDE: usize = 9;
const KILLER_CELLS: usize = KILLER_SIDE * KILLER_SIDE;
const LONG_KILLER: &str = "3x3:";

/// A puzzle has each of these once at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Killer,
    Jigsaw,
    Givens,
}

/// The form of a section without its white space.
pub(super) fn form(section: &str) -> Option<Form> {
    if section.starts_with(LONG_KILLER) || is_short_killer(section) {
        return Some(Form::Killer);
    }
    jigsaw(section)
        .map(|_| Form::Jigsaw)
        .or_else(|| givens(section.trim_start_matches('=')).map(|_| Form::Givens))
}

/// Whether a section is in a form that no other reader takes.
pub(super) fn is_iss(text: &Text) -> bool {
    text.sections().iter().any(|section| matches!(form(section.as_str()), Some(Form::Killer | Form::Jigsaw)))
}

pub(super) fn as_constraints(text: &Text) -> Result<Text> {
    let mut string = text.blank();
    for mut section in text.sections() {
        if !section.as_str().contains('~') && section.as_str().contains('%') {
            section = section.unescaped(section.as_str());
        }
        let written = section.as_str();
        let error = |message: &str| section.span(written).first_line().diagnostic(message);
        let rewritten = if written.starts_with(LONG_KILLER) {
            Some(long_killer(written).ok_or_else(|| error("expected `3x3::k:` and then 81 numbers"))?)
        } else if is_short_killer(written) {
            Some(short_killer(written).ok_or_else(|| error("a pointer in this killer leads to no total"))?)
        } else if written.contains('~') {
            None
        } else {
            jigsaw(written).or_else(|| givens(written.trim_start_matches('=')))
        };
        match rewritten {
            Some(constraints) => string.push_instead(&section, &constraints),
            None if written.starts_with('.') => string.push_unspaced(&section, written),
            None => {
                let error = error("a constraint starts with `.`");
                return Err(error.with_hint("a blank line may stand only between two constraints"));
            }
        }
    }
    Ok(string)
}

/// `Cage` constraints, from each caged cell's place and what names its cage, total first.
fn cages(cells: impl Iterator<Item = ((usize, usize), usize)>) -> String {
    let cage = |((total, _), places): ((usize, usize), Vec<usize>)| {
        let names = places.iter().map(|place| cell_name(place / KILLER_SIDE, place % KILLER_SIDE));
        format!(".Cage~{total}~{}", names.format("~"))
    };
    cells.into_group_map().into_iter().sorted_by_key(|(_, places)| places[0]).map(cage).collect()
}

/// Each cell has a number: 256 times its cage's total, plus the number of the cage.
fn long_killer(text: &str) -> Option<String> {
    let (diagonals, numbers) = text.strip_prefix(LONG_KILLER)?.split_once(":k:")?;
    let diagonals = match diagonals {
        "" => "",
        "d" => ".Diagonal~1.Diagonal~-1",
        _ => return None,
    };
    let numbers: Vec<usize> = numbers.split_terminator(':').map(str::parse).try_collect().ok()?;
    let caged = numbers.iter().enumerate().map(|(place, number)| ((number / 256, number % 256), place));
    let caged = caged.filter(|((total, _), _)| *total > 0);
    (numbers.len() == KILLER_CELLS).then(|| format!("{diagonals}{}", cages(caged)))
}

fn is_short_killer(text: &str) -> bool {
    text.len() == KILLER_CELLS
        && text.contains(['<', '>', '^'])
        && text.bytes().all(|byte| pointer(byte).is_some() || total(byte).is_some())
}

fn pointer(byte: u8) -> Option<(isize, isize)> {
    let place = b"`^'< >,v.".iter().position(|&listed| listed == byte)? as isize;
    Some((place / 3 - 1, place % 3 - 1))
}

fn total(byte: u8) -> Option<usize> {
    (b'0'..=b'9').chain(b'A'..=b'Z').chain(b'a'..=b'j').position(|listed| listed == byte)
}

/// One cell of each cage has its total, and every other points at a neighbour in the cage.
fn short_killer(text: &str) -> Option<String> {
    let cage = |mut place: usize| {
        for _ in 0..KILLER_CELLS {
            let byte = *text.as_bytes().get(place)?;
            let Some((down, right)) = pointer(byte) else { return Some((total(byte)?, place)) };
            place = place.checked_add_signed(down * KILLER_SIDE as isize + right)?;
        }
        None
    };
    let cells: Option<Vec<_>> = (0..KILLER_CELLS).map(|place| Some((cage(place)?, place))).collect();
    Some(cages(cells?.into_iter()))
}

fn square_side(text: &str) -> Option<usize> {
    let side = text.len().isqrt();
    (text.is_ascii() && side * side == text.len() && (4..=16).contains(&side)).then_some(side)
}

/// A layout, perhaps after a grid of givens.
fn jigsaw(text: &str) -> Option<String> {
    pieces(text).or_else(|| {
        let (grid, layout) = text.split_at_checked(text.len() / 2)?;
        Some(pieces(layout)? + &givens(grid)?)
    })
}

/// The pieces must be connected, which tells a layout from a filled grid.
fn pieces(layout: &str) -> Option<String> {
    let (side, labels) = (square_side(layout)?, layout.as_bytes());
    let are_beside = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) == 1;
    let is_piece = |(label, mut rest): (&u8, Vec<usize>)| {
        let is_full = rest.len() == side && label.is_ascii_alphanumeric();
        let mut reached = rest.split_off(rest.len() - 1);
        while let Some(place) = reached.pop() {
            reached.extend(rest.extract_if(.., |other| are_beside(place, *other)));
        }
        is_full && rest.is_empty()
    };
    let are_pieces = labels.iter().zip(0..).into_group_map().into_iter().all(is_piece);
    are_pieces.then(|| format!(".Shape~{side}x{side}.NoBoxes.Jigsaw~{layout}"))
}

/// A character for each cell: digits, or letters from `A` for 1 where there are more than nine.
fn givens(grid: &str) -> Option<String> {
    let side = square_side(grid)?;
    let first = if side > 9 { b'A' } else { b'1' };
    let mut string = format!(".Shape~{side}x{side}.");
    for (place, byte) in grid.bytes().enumerate().filter(|(_, byte)| !b".0_-*".contains(byte)) {
        let digit = byte.checked_sub(first).filter(|&digit| usize::from(digit) < side)? + 1;
        string += &format!("~{}_{digit}", cell_name(place / side, place % side));
    }
    Some(string)
}
