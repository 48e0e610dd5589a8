//! Arrays as programs write them. Each innermost pair of brackets is a line, however it is wrapped.

use clausoku_language::source::Span;
use itertools::Itertools;

use super::characters::{is_mostly_cells, words};
use super::sizes::{LONGEST_LINE, SMALLEST_SIDE};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const SHORTEST_GRID: usize = SMALLEST_SIDE * SMALLEST_SIDE;

pub(super) enum Piece {
    /// What an innermost pair of brackets holds.
    List(Span),
    /// What stands between the lists, such as a name.
    Code(Span),
    /// The end of a list of lists. A `}` also ends whatever is said about it.
    End { is_final: bool },
}

#[derive(Default)]
pub(super) struct Arrays {
    depth: usize,
    /// The last bracket, if it was an opener.
    opener: Option<char>,
    /// What follows it on earlier lines.
    open: Option<OpenList>,
}

struct OpenList {
    first_line: Span,
    /// Whole lines, but for their comments.
    text: String,
    start: usize,
}

impl Arrays {
    /// Whether `text` is a line of an array.
    pub fn owns(&self, text: &str) -> bool {
        let is_list = |inside: &str| {
            is_mostly_cells(inside)
                && (words(inside).count() >= SMALLEST_SIDE || inside.starts_with(['"', '\'']))
        };
        let opens = |(is_last, piece): (bool, &str)| match piece.split_once(CLOSERS) {
            Some((inside, _)) => is_list(inside),
            None => is_last && (piece.trim().is_empty() || is_mostly_cells(piece)),
        };
        let mut pieces = text.rsplit(OPENERS).zip(0..text.matches(OPENERS).count());
        self.depth > 0 || pieces.any(|(piece, from_end)| opens((from_end == 0, piece)))
    }

    /// `line` is a whole line up to its comment.
    pub fn cut(&mut self, line: &Span) -> Vec<Piece> {
        let (text, mut from, mut pieces) = (line.text(), 0, vec![]);
        for (at, bracket) in
            text.char_indices().filter(|(_, next)| OPENERS.contains(next) || CLOSERS.contains(next))
        {
            let before = self.take(line, from..at);
            from = at + 1;
            if OPENERS.contains(&bracket) {
                (self.depth, self.opener) = (self.depth + 1, Some(bracket));
                pieces.push(Piece::Code(before));
                continue;
            }
            self.depth = self.depth.saturating_sub(1);
            match self.opener.take() {
                Some(_) => pieces.extend(lists(before)),
                None => pieces.extend([
                    Piece::Code(before),
                    Piece::End { is_final: bracket == '}' || self.depth == 0 },
                ]),
            }
        }
        let rest = &text[from..];
        let is_long = self.open.as_ref().is_some_and(|open| open.text.len() > LONGEST_LINE);
        match (self.opener, &mut self.open) {
            (None, _) => pieces.push(Piece::Code(line.around(rest))),
            // A list of whole grids may be of any length.
            (Some(opener), _) if is_long || (opener == '[' && has_only_long_words(rest)) => {
                pieces.extend(lists(self.take(line, from..text.len())));
            }
            (_, Some(open)) => open.text.extend([text, "\n"]),
            (_, None) => {
                self.open =
                    Some(OpenList { first_line: line.clone(), text: format!("{text}\n"), start: from })
            }
        }
        pieces
    }

    /// Ends an array that was left open.
    pub fn finish(&mut self) -> Vec<Piece> {
        std::mem::take(self).open.map_or_else(Vec::new, |open| lists(open.into_span()))
    }

    /// The text since the last bracket.
    fn take(&mut self, line: &Span, range: std::ops::Range<usize>) -> Span {
        let Some(mut open) = self.open.take() else { return line.part(range) };
        open.text += &line.text()[range];
        open.into_span()
    }
}

impl OpenList {
    /// Its lines may have arrived in different blocks, so they become a source of their own.
    fn into_span(self) -> Span {
        let lines = self.first_line.rewritten(self.text);
        lines.part(self.start..lines.text().len())
    }
}

fn has_only_long_words(text: &str) -> bool {
    words(text).next().is_some() && words(text).all(|word| word.chars().count() >= SHORTEST_GRID)
}

/// A list of long strings is a line for each.
fn lists(inside: Span) -> Vec<Piece> {
    match has_only_long_words(inside.text()) && words(inside.text()).all(|word| !word.contains("e+")) {
        true => words(inside.text()).map(|word| Piece::List(inside.around(word))).collect_vec(),
        false => vec![Piece::List(inside.trimmed())],
    }
}
