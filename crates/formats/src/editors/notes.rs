//! What both tools keep beside the clues: the rules in words, and a solution.

use clausoku_language::source::Span;
use itertools::Itertools;

use super::draft::Draft;
use crate::houses::lays_out_board;
use crate::json_tree::Json;

const LONGEST_QUOTE: usize = 300;

/// No sentence that has only these words asks for more than rows, columns and boxes.
const PLAIN_WORDS: [&str; 8] =
    ["normal", "standard", "classic", "regular", "usual", "sudoku", "rules", "apply"];

impl Draft {
    /// Comes after the houses are asserted, since they may be all that the prose asks for.
    pub fn warn_of_prose(&mut self, prose: &str, span: &Span) {
        let is_sudoku = !self.board().regions.is_empty() && self.puzzle.clues.iter().any(lays_out_board);
        let mut words = prose.split(|next: char| next.is_whitespace() || ".,:;!-+*•".contains(next));
        let is_plain =
            |word: &str| is_sudoku && PLAIN_WORDS.iter().any(|plain| plain.eq_ignore_ascii_case(word));
        if words.all(|word| word.is_empty() || is_plain(word)) {
            return;
        }
        let mut quote = prose.split_whitespace().join(" ");
        if let Some((end, _)) = quote.char_indices().nth(LONGEST_QUOTE) {
            quote.replace_range(end.., "...");
        }
        let warning = span.diagnostic(format!("the rules in words are not read: {quote}"));
        let hint = "only the constraints count; to add a rule that they lack, first use `convert --to rules`";
        self.add_warning(warning.with_hint(hint));
    }

    /// `json` is a list of digits or of rows, or else `text` has them, parted by commas, spaces or nothing.
    pub fn store_solution(&mut self, json: &Json, text: &str) {
        let board = self.board();
        let words =
            text.split(|next: char| next == ',' || next.is_whitespace()).filter(|word| !word.is_empty());
        let entries: Vec<&str> = match json.items() {
            Ok(items) => {
                let cells = items.iter().flat_map(|item| item.one_or_many());
                cells.map(Json::text).collect()
            }
            Err(_) if words.clone().count() == board.active.len() => words.collect(),
            Err(_) => words.flat_map(|word| word.matches(|_| true)).collect(),
        };
        let is_blank =
            |entry: &str| matches!(entry, "" | "." | "?" | "null") || (entry == "0" && board.symbols[0] > 0);
        if entries.iter().all(|entry| is_blank(entry)) {
            return;
        }
        let filled = board.places().zip(&entries).filter(|(_, entry)| !is_blank(entry));
        let digits: Option<_> = filled.map(|(cell, entry)| Some((cell, entry.parse().ok()?))).collect();
        match digits.filter(|_| entries.len() == board.active.len()) {
            None => self.warn(&json.span, "the stored solution is not a digit for each cell, and is ignored"),
            digits => self.puzzle.stored_solution = digits,
        }
    }
}
