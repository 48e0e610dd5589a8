//! Cutting rule text into logical lines.
//!
//! A line goes on over those after it that are indented more deeply, but only while it has a
//! bracket open or if it ends in free text. Other lines may be indented at will.

use clausoku_language::source::Span;

use super::line::ends_in_free_text;
use crate::scanner::{nesting, without_comments};

/// The logical lines of `text`, without blank lines and lines of comment between them.
pub(super) fn logical_lines(text: &Span) -> impl Iterator<Item = Span> {
    let mut lines = text.lines().filter(|line| !is_blank(line.text())).peekable();
    std::iter::from_fn(move || {
        let first = lines.next()?;
        let (margin, free) = (indentation(&first), ends_in_free_text(&first));
        let (mut whole, mut open) = (first.clone(), brackets_opened(&first));
        while let Some(next) = lines.next_if(|next| {
            let closes = next.text().trim_start().starts_with([')', ']', '}']);
            (open > 0 && closes) || ((open > 0 || free) && indentation(next) > margin)
        }) {
            open += brackets_opened(&next);
            whole = whole.through(&next);
        }
        Some(whole.trimmed())
    })
}

fn is_blank(line: &str) -> bool {
    matches!(line.split_whitespace().next(), None | Some("#"))
}

/// Counted in the source, since the text of an indented fence starts in the middle of a line.
fn indentation(line: &Span) -> usize {
    let before = &line.source().text[..line.trimmed().range().start];
    before.chars().rev().take_while(|&character| character != '\n').count()
}

fn brackets_opened(line: &Span) -> isize {
    without_comments(line.text()).map(|(_, piece)| nesting(piece)).sum()
}
