//! Where one puzzle ends and the next begins.
//!
//! ISS ignores white space, so it would run a list of strings together. Here a line may be a puzzle,
//! a constraint or a piece of a wrapped string, and what it holds must tell which.

use std::iter::from_fn;

use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;

use super::pieces::{self, Piece};
use super::text::{self, content_lines};
use crate::decode::limit_document;
use crate::results::Result;

const HOW_TO_TELL: &str = "for several puzzles, start each on a new line with its `Shape`, as in `.Shape~9x9`; \
    for one, join the lines, or put its `Shape` alone on the first";

/// The text of one puzzle.
pub(super) struct Entry {
    pub span: Span,
    /// The warning that it may have been meant as two.
    pub warning: Option<Diagnostic>,
}

pub(super) fn entries(body: &Span) -> impl Iterator<Item = Result<Entry>> + use<> {
    let mut lines = content_lines(body).peekable();
    let up_to_a_link = from_fn(move || {
        let mut span = lines.next()?;
        while let Some(rest) = lines.next_if(|line| !text::opens_link(line.text())) {
            span = span.through(&rest);
        }
        Some(span)
    });
    up_to_a_link.flat_map(|span| match limit_document(&span, "a link or a text of constraints") {
        Err(error) => vec![Err(error)],
        Ok(()) if is_plainly_one(span.text()) => vec![Ok(Entry { span, warning: None })],
        Ok(()) => by_shapes(&pieces::of(&span)),
    })
}

fn is_plainly_one(text: &str) -> bool {
    let is_one_word = text.bytes().fold(true, |is_word, byte| is_word & byte.is_ascii_graphic());
    let has_two_shapes =
        text.contains(".Shape") && text.split_once(".Shape").is_some_and(|(_, rest)| rest.contains(".Shape"));
    (is_one_word || !text.contains(char::is_whitespace)) && !has_two_shapes
}

/// A puzzle has one `Shape`, so each of several starts another.
fn by_shapes(pieces: &[Piece]) -> Vec<Result<Entry>> {
    let Some(second) = pieces.iter().filter(|piece| piece.shapes > 0).nth(1) else {
        return by_content(pieces, false);
    };
    if !pieces.iter().take_while(|piece| piece.shapes == 0).all(Piece::may_stand_alone) {
        return vec![Err(ambiguity(second))];
    }
    pieces.chunk_by(|_, next| next.shapes == 0).flat_map(|group| by_content(group, true)).collect()
}

/// At most one of the pieces has a `Shape`. `is_in_list` says that there are other puzzles beside them.
fn by_content(pieces: &[Piece], is_in_list: bool) -> Vec<Result<Entry>> {
    let [first, later @ ..] = pieces else { return vec![] };
    let apart = || pieces.chunks(1).map(|piece| together(piece, None)).collect();
    if let Some(repeat) =
        pieces.iter().filter(|piece| piece.form.is_some()).duplicates_by(|piece| piece.form).next()
    {
        let are_alike = pieces.iter().all(|piece| piece.form == repeat.form);
        return if are_alike { apart() } else { vec![Err(ambiguity(repeat))] };
    }
    let small_grid = first.size.filter(|&(rows, columns)| rows.min(columns) < 9);
    let fits = small_grid.map(|(rows, columns)| {
        later.iter().all(|piece| piece.last_row <= rows && piece.last_column <= columns)
    });
    let clashes = share_a_cell(pieces, |piece| &piece.given);
    let rival = pieces.iter().filter(|piece| piece.may_stand_alone()).nth(1);
    let is_header = first.shapes == 1 && !first.may_stand_alone();
    if is_header {
        return vec![together(pieces, rival.filter(|_| clashes).or(second_block(pieces)))];
    }
    // Whatever was joined to a closed link would be lost after its end.
    let Some(rival) = rival.or(later.first().filter(|_| first.is_closed_link)) else {
        // One constraint beside a string may be a whole puzzle too, though not in a corner of a 9x9.
        let has_string = fits != Some(true) && pieces.iter().any(|piece| piece.constraints > 1);
        let second = pieces.iter().filter(|piece| piece.form.is_none()).nth(1);
        return vec![together(pieces, second.filter(|_| has_string).or(second_block(pieces)))];
    };
    if fits == Some(true) && !first.is_closed_link {
        return vec![if clashes { Err(ambiguity(rival)) } else { together(pieces, Some(rival)) }];
    }
    let is_list = is_in_list
        || clashes
        || share_a_cell(pieces, |piece| &piece.caged)
        || pieces.iter().filter(|piece| piece.constraints > 1 && !piece.given.is_empty()).count() > 1
        || fits == Some(false)
        || later.iter().any(|piece| piece.opens_with_shape);
    if is_list && pieces.iter().all(Piece::may_stand_alone) { apart() } else { vec![Err(ambiguity(rival))] }
}

fn share_a_cell(pieces: &[Piece], cells: impl Fn(&Piece) -> &[(u16, u16)]) -> bool {
    !pieces.iter().flat_map(|piece| cells(piece).iter().unique()).all_unique()
}

/// The start of the second run of several constraints between blank lines.
fn second_block(pieces: &[Piece]) -> Option<&Piece> {
    let blocks = pieces.chunk_by(|_, next| !next.follows_blank_line);
    blocks.filter(|block| block.iter().map(|piece| piece.constraints).sum::<usize>() > 1).nth(1)?.first()
}

fn together(pieces: &[Piece], warning: Option<&Piece>) -> Result<Entry> {
    if let Some(piece) = pieces.iter().find(|piece| piece.shapes > 1) {
        let error =
            piece.span.first_line().diagnostic("this string has a second `Shape`, so it may be two puzzles");
        return Err(error.with_hint("start each puzzle on a new line, or delete one `Shape`"));
    }
    let warning = warning.map(|piece| {
        let warning = piece.span.first_line().diagnostic("this line is read as part of the puzzle above it");
        warning.with_hint("another puzzle starts with its `Shape`, as in `.Shape~9x9`")
    });
    Ok(Entry { span: pieces[0].span.through(&pieces[pieces.len() - 1].span), warning })
}

fn ambiguity(piece: &Piece) -> Diagnostic {
    let message = "this line may be another puzzle, or more constraints of the one above it";
    piece.span.first_line().diagnostic(message).with_hint(HOW_TO_TELL)
}
