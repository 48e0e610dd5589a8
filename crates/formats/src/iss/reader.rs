//! Walks the tree of constraints and gathers their clues: `Or`, `And`, `Replicate` and the puzzle itself.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Cell, Datum, Given, Puzzle, Shape, Unknown, Use};
use clausoku_language::source::{Diagnostic, Excerpt, Span};
use indexmap::IndexMap;
use itertools::Itertools;

use super::arguments::{Arguments, Shift, low_bits_first};
use super::layout::{GRID, LABELS, Layout, Place};
use super::tokens::{self, Family, Token};
use crate::houses::assert_houses;
use crate::results::Result;

/// How large a string may grow as it is read, where a cell counts as one.
const LARGEST_EXPANSION: usize = 2_000_000;
const COST_OF_A_CLUE: usize = 16;

/// A table or a machine that still lacks its `lines`, and those so far.
type SharedRule = (Use, Vec<Vec<Cell>>);

/// What must all hold. Whatever can share a clue is merged as it arrives.
#[derive(Default)]
pub(super) struct Conjunction<'a> {
    /// For each cell, a bit for each digit that it may hold.
    candidates: BTreeMap<Cell, (u32, Span)>,
    clues: Vec<Use>,
    /// By type and key.
    pub shared: IndexMap<(&'a str, &'a str), SharedRule>,
}

pub(super) struct Reader<'a> {
    pub layout: &'a Layout,
    pub tokens: &'a [Token<'a>],
    pub all: Conjunction<'a>,
    pub is_optional: bool,
    /// The pairs that a mark exempts, by the strict rule that would cover them.
    pub marked: BTreeMap<&'static str, Vec<Vec<Cell>>>,
    /// The strict rules that the string has.
    pub strict: Vec<&'a str>,
    pub reads_labels: bool,
    /// By where each was written, since `Replicate` meets one many times.
    pub unread: BTreeMap<usize, Diagnostic>,
    expansion: usize,
}

pub(super) fn read(tokens: &[Token], span: Span) -> Result<Puzzle> {
    let layout = Layout::new(tokens, &span)?;
    let mut reader = Reader {
        layout: &layout,
        tokens,
        all: Conjunction::default(),
        is_optional: false,
        marked: BTreeMap::new(),
        strict: tokens.iter().map(|token| token.name).filter(|name| name.starts_with("Strict")).collect(),
        reads_labels: false,
        unread: BTreeMap::new(),
        expansion: 0,
    };
    // A strict rule waits for the marks.
    let (strict, others): (Vec<_>, Vec<_>) =
        tokens.iter().partition(|token| token.name.starts_with("Strict"));
    others.into_iter().chain(strict).try_for_each(|token| reader.constraint(token, None))?;

    let mut puzzle = Puzzle::blank(layout.board(), span.clone());
    if layout.is_sudoku {
        assert_houses(&mut puzzle, &span);
    }
    for piece in layout.pieces.iter().filter(|piece| !puzzle.board.regions.contains(piece)) {
        reader.add(Use::new("unique", &span).on(piece));
    }
    reader.declare_regions(&mut puzzle);
    reader.declare_groups(&mut puzzle);
    reader.all.candidates.retain(|&cell, (digits, span)| {
        let is_given = digits.count_ones() == 1 && puzzle.board.contains(cell);
        let given = || Given { cell, digit: digits.trailing_zeros().into(), span: span.clone() };
        puzzle.givens.extend(is_given.then(given));
        !is_given
    });
    reader.all.into_clues().into_iter().for_each(|clue| puzzle.assert(clue));
    puzzle.unread = reader.unread.into_values().collect();
    Ok(puzzle)
}

impl Conjunction<'_> {
    fn into_clues(self) -> Vec<Use> {
        let mut alike: IndexMap<u32, (Span, Vec<Cell>)> = IndexMap::new();
        for (cell, (digits, span)) in self.candidates {
            alike.entry(digits).or_insert((span, vec![])).1.push(cell);
        }
        let candidates = alike.into_iter().map(|(digits, (span, cells))| {
            let digits = (0..32).filter(|digit| digits >> digit & 1 == 1).collect::<Vec<i64>>();
            Use::new("allowed-digits", &span).on(&cells).with("digits", digits)
        });
        let shared = self.shared.into_values().map(|(clue, lines)| clue.with("lines", lines));
        candidates.chain(self.clues).chain(shared).collect()
    }
}

/// `any-of` or `all-of`.
pub(super) fn combined(kind: &str, clues: Vec<Use>, span: &Span) -> Use {
    const ON_A_LINE: &str = "allowed-digits arrow between double-arrow entropic lockout modular palindrome \
        region-sum remainder-line renban sum-line thermo whispers zipper";
    let embedded = |clue: Use| {
        let is_line = ON_A_LINE.split(' ').any(|own| own == clue.reference.text);
        clue.embedded(if is_line { "line" } else { "cells" })
    };
    Use::new(kind, span).with_datum("clues", Datum::list(clues.into_iter().map(embedded).collect(), span))
}

impl<'a> Reader<'a> {
    pub fn add(&mut self, clue: Use) {
        self.all.clues.push(clue);
    }

    pub fn restrict(&mut self, cell: Cell, digits: impl IntoIterator<Item = i64>, span: &Span) {
        let digits = digits.into_iter().fold(0, |bits, digit| bits | 1 << digit);
        self.all.candidates.entry(cell).or_insert_with(|| (digits, span.clone())).0 &= digits;
    }

    pub fn leave_unread(&mut self, token: &Token, fault: impl FnOnce() -> Diagnostic) {
        self.unread.entry(token.span.range().start).or_insert_with(fault);
    }

    pub fn spend(&mut self, token: &Token, amount: usize) -> Result<()> {
        self.expansion += amount;
        if self.expansion > LARGEST_EXPANSION {
            let limit = format_args!("makes the puzzle grow past the limit of {LARGEST_EXPANSION} items");
            return Err(token.fault(limit));
        }
        Ok(())
    }

    /// Pays for this many clues, or lists of cells.
    pub fn spend_on_clues(&mut self, token: &Token, count: usize) -> Result<()> {
        self.spend(token, COST_OF_A_CLUE * count)
    }

    fn constraint(&mut self, token: &'a Token<'a>, shift: Option<Shift>) -> Result<()> {
        let is_list =
            matches!(token.name, "Given" | "Sum" | "ContainAtLeast" | "ContainExact" | "LookAndSay");
        let length = if is_list { token.arguments.iter().map(|text| text.len()).sum() } else { 0 };
        self.spend(token, COST_OF_A_CLUE + token.arguments.len() + length)?;
        let arguments = Arguments { token, layout: self.layout, shift };
        match token.family {
            None => {
                let known = tokens::types().map(|(name, _)| name);
                self.leave_unread(token, || {
                    token.fault("is not a known constraint").suggesting(token.name, known)
                });
                Ok(())
            }
            Some(Family::Group) => self.group(arguments),
            Some(Family::Clue) if token.arguments.iter().any(|name| arguments.is_label(name)) => {
                self.clue_on_labels(arguments)
            }
            Some(Family::Clue) => self.clue(arguments),
            Some(Family::Machine) => self.machine(arguments),
            Some(Family::Outside) => self.outside(arguments),
            Some(Family::WholeGrid) => self.whole_grid(arguments),
        }
    }

    fn group(&mut self, arguments: Arguments<'a>) -> Result<()> {
        let Arguments { token, shift, .. } = arguments;
        if token.name == "Replicate" {
            return self.replicate(arguments);
        }
        arguments.at_most(0)?;
        if token.name == "And" {
            return token.children.iter().try_for_each(|child| self.constraint(child, shift));
        }
        let (outer, was_optional) =
            (std::mem::take(&mut self.all), std::mem::replace(&mut self.is_optional, true));
        let mut branches = Vec::new();
        for child in token.children.iter().filter(|child| !child.is_vacant()) {
            self.constraint(child, shift)?;
            let mut clues = std::mem::take(&mut self.all).into_clues();
            branches.push(if clues.len() == 1 {
                clues.remove(0)
            } else {
                combined("all-of", clues, &child.span)
            });
        }
        (self.all, self.is_optional) = (outer, was_optional);
        self.add(combined("any-of", branches, &token.span));
        Ok(())
    }

    fn replicate(&mut self, arguments: Arguments<'a>) -> Result<()> {
        let Arguments { token, layout, shift } = arguments;
        arguments.at_most(2)?;
        let origin = Some(token.argument(1)).filter(|name| !name.is_empty()).unwrap_or("R1C1");
        let origin = Arguments { shift: None, ..arguments }.place(origin)?;
        arguments.require(
            shift.is_none_or(|outer| outer.group == origin.group),
            "the group of the one around it",
        )?;
        self.spend(token, token.argument(0).len())?;
        let targets =
            low_bits_first(token.argument(0)).ok_or_else(|| token.fault("needs its targets in base 64"))?;
        let (from, outer) = (layout.position(origin), shift.map_or((0, 0), |outer| outer.step));
        let first = self.all.clues.len();
        for index in
            targets.into_iter().positions(|is_target| is_target).map(|bit| bit + usize::from(origin.index))
        {
            arguments
                .require(index < layout.groups[origin.group].count.into(), "targets in its origin's group")?;
            let to = layout.position(Place { index: index as u16, ..origin });
            let step = (outer.0 + to.0 - from.0, outer.1 + to.1 - from.1);
            let shift = Some(Shift { group: origin.group, step });
            self.spend(token, 1)?;
            token.children.iter().try_for_each(|child| self.constraint(child, shift))?;
        }
        // The copies of an `Or` share their text, and apart they would pass for one clue given twice.
        let choices =
            self.all.clues.extract_if(first.., |clue| clue.reference.text == "any-of").collect_vec();
        if !choices.is_empty() {
            self.add(combined("all-of", choices, &token.span));
        }
        Ok(())
    }

    fn declare_groups(&mut self, puzzle: &mut Puzzle) {
        for group in &self.layout.groups[GRID + 1..] {
            let (compared, span) = (group.name != LABELS, &group.span);
            if compared || self.reads_labels {
                let shape = Shape::Cells { corner: group.corner, rows: group.rows(), columns: group.width };
                let name = Excerpt { text: group.name.clone(), span: span.clone() };
                puzzle.unknowns.push(Unknown { name, compared, shape, span: span.clone() });
                for surplus in group.count..group.rows() * group.width {
                    self.restrict(group.cell(surplus), [*self.layout.digits.start()], span);
                }
            }
        }
    }
}
