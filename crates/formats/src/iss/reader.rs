//! The clues that have been gathered so far, and the limit on their growth.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Cell, Datum, Use};
use clausoku_language::source::{Diagnostic, Span};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::layout::Layout;
use super::tree::Node;
use crate::clues::allowed_digits;
use crate::results::{Result, ensure};

/// How large a string may grow as it is read, where a cell counts as one.
const LARGEST_EXPANSION: usize = 2_000_000;
pub(super) const COST_OF_A_CLUE: usize = 16;

/// A table or a machine that still lacks its `lines`, and those so far.
type SharedRule = (Use, Vec<Vec<Cell>>);

/// What must all hold. Whatever can share a clue is merged as it arrives.
#[derive(Default)]
pub(super) struct Conjunction<'a> {
    /// For each cell, a bit for each digit that it may hold.
    pub candidates: BTreeMap<Cell, (u32, Span)>,
    pub clues: Vec<Use>,
    /// By type, key and the number of segments in a line.
    pub shared: IndexMap<(&'a str, &'a str, usize), SharedRule, FxBuildHasher>,
}

pub(super) struct Reader<'a> {
    pub layout: &'a Layout,
    pub nodes: &'a [Node<'a>],
    pub all: Conjunction<'a>,
    pub is_optional: bool,
    /// The pairs that a mark exempts, by the strict rule that would cover them.
    pub marked: BTreeMap<&'static str, Vec<Vec<Cell>>>,
    /// The strict rules that the string has.
    pub strict: Vec<&'a str>,
    pub reads_labels: bool,
    /// By where each was written, since `Replicate` meets one many times.
    pub unread: BTreeMap<usize, Diagnostic>,
    pub expansion: usize,
}

impl Conjunction<'_> {
    pub fn into_clues(self) -> Vec<Use> {
        if self.candidates.is_empty() && self.shared.is_empty() {
            return self.clues;
        }
        let mut alike: IndexMap<u32, (Span, Vec<Cell>), FxBuildHasher> = IndexMap::default();
        for (cell, (digits, span)) in self.candidates {
            let (_, cells) = alike.entry(digits).or_insert((span, vec![]));
            cells.push(cell);
        }
        let candidates =
            alike.into_iter().map(|(digits, (span, cells))| allowed_digits(&cells, digits, &span));
        let shared = self.shared.into_values().map(|(clue, lines)| clue.with("lines", lines));
        candidates.chain(self.clues).chain(shared).collect()
    }
}

/// `any-of` or `all-of`.
pub(super) fn combined(kind: &str, clues: Vec<Use>, span: &Span) -> Use {
    #[rustfmt::skip]
    const ON_A_LINE: [&str; 15] = [
        "allowed-digits", "arrow", "between", "double-arrow", "entropic", "lockout", "modular", "palindrome",
        "region-sum", "remainder-line", "renban", "sum-line", "thermo", "whispers", "zipper",
    ];
    let embedded = |clue: Use| {
        let is_line = ON_A_LINE.contains(&&*clue.reference.text);
        clue.embedded(if is_line { "line" } else { "cells" })
    };
    Use::new(kind, span).with_datum("clues", Datum::list(clues.into_iter().map(embedded).collect(), span))
}

impl<'a> Reader<'a> {
    pub fn add(&mut self, clue: Use) {
        self.all.clues.push(clue);
    }

    pub fn restrict(&mut self, cell: Cell, digits: impl IntoIterator<Item = i64>, span: &Span) {
        self.restrict_to_bits(cell, digits.into_iter().fold(0, |bits, digit| bits | 1 << digit), span);
    }

    pub fn restrict_to_bits(&mut self, cell: Cell, digits: u32, span: &Span) {
        let (allowed, _) = self.all.candidates.entry(cell).or_insert_with(|| (digits, span.clone()));
        *allowed &= digits;
    }

    pub fn leave_unread(&mut self, node: &Node, error: impl FnOnce() -> Diagnostic) -> Result<()> {
        self.unread.entry(node.span.range().start).or_insert_with(error);
        Ok(())
    }

    pub fn charge(&mut self, node: &Node, amount: usize) -> Result<()> {
        self.expansion += amount;
        let limit = format_args!("makes the puzzle grow past the limit of {LARGEST_EXPANSION} items");
        ensure!(self.expansion <= LARGEST_EXPANSION, node.error(limit));
        Ok(())
    }

    /// Pays for this many clues, or lists of cells.
    pub fn charge_for_clues(&mut self, node: &Node, count: usize) -> Result<()> {
        self.charge(node, COST_OF_A_CLUE * count)
    }
}
