//! Walks the tree of constraints: `Or`, `And`, `Replicate` and the puzzle itself.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Clue, Given, Puzzle, Shape, Unknown, Use};
use clausoku_language::source::{Excerpt, Span};
use itertools::Itertools;

use super::arguments::{Arguments, Shift, low_bits_first};
use super::layout::{GRID, LABELS, Layout, Place, is_label};
use super::reader::{COST_OF_A_CLUE, Conjunction, Reader, combined};
use super::tree::{self, Family, Node};
use crate::houses::assert_houses;
use crate::results::Result;

pub(super) fn read(nodes: &[Node], span: Span) -> Result<Puzzle> {
    let layout = Layout::new(nodes, &span)?;
    let mut reader = Reader {
        layout: &layout,
        nodes,
        all: Conjunction::default(),
        is_optional: false,
        marked: BTreeMap::new(),
        strict: nodes.iter().map(|node| node.name).filter(|name| name.starts_with("Strict")).collect(),
        reads_labels: false,
        unread: BTreeMap::new(),
        expansion: 0,
    };
    // A strict rule waits for the marks.
    let (strict, others): (Vec<_>, Vec<_>) = nodes.iter().partition(|node| node.name.starts_with("Strict"));
    others.into_iter().chain(strict).try_for_each(|node| reader.constraint(node, None))?;

    let mut puzzle = Puzzle::blank(layout.board(), span.clone());
    if layout.is_sudoku {
        assert_houses(&mut puzzle, &span);
    }
    for piece in layout.pieces.iter().filter(|piece| !puzzle.board.regions.contains(piece)) {
        reader.add(Use::new("unique", &span).on(piece));
    }
    reader.declare_regions(&mut puzzle);
    reader.declare_groups(&mut puzzle);
    puzzle.givens.reserve(reader.all.candidates.len());
    for (cell, (digits, span)) in std::mem::take(&mut reader.all.candidates) {
        if digits.count_ones() == 1 && puzzle.board.contains(cell) {
            puzzle.givens.push(Given { cell, digit: digits.trailing_zeros().into(), span });
        } else {
            reader.all.candidates.insert(cell, (digits, span));
        }
    }
    puzzle.clues.extend(reader.all.into_clues().into_iter().map(Clue::from));
    puzzle.unread = reader.unread.into_values().collect();
    Ok(puzzle)
}

impl<'a> Reader<'a> {
    fn constraint(&mut self, node: &'a Node<'a>, shift: Option<Shift>) -> Result<()> {
        let is_list = matches!(node.name, "Given" | "Sum" | "ContainAtLeast" | "ContainExact" | "LookAndSay");
        let length = if is_list { node.arguments.iter().map(|text| text.len()).sum() } else { 0 };
        self.charge(node, COST_OF_A_CLUE + node.arguments.len() + length)?;
        let args = Arguments { node, layout: self.layout, shift };
        match node.family {
            None => {
                let known = tree::types().map(|(name, _)| name);
                self.leave_unread(node, || {
                    node.error("is not a known constraint").suggesting(node.name, known)
                })
            }
            Some(Family::Group) => self.group(args),
            Some(Family::Clue) if node.arguments.iter().any(|name| is_label(name)) => {
                self.clue_on_labels(args)
            }
            Some(Family::Clue) => self.clue(args),
            Some(Family::Machine) => self.machine(args),
            Some(Family::Outside) => self.outside(args),
            Some(Family::WholeGrid) => self.whole_grid(args),
        }
    }

    fn group(&mut self, args: Arguments<'a>) -> Result<()> {
        let Arguments { node, shift, .. } = args;
        if node.name == "Replicate" {
            return self.replicate(args);
        }
        args.at_most(0)?;
        if node.name == "And" {
            return node.children.iter().try_for_each(|child| self.constraint(child, shift));
        }
        let (outer, was_optional) =
            (std::mem::take(&mut self.all), std::mem::replace(&mut self.is_optional, true));
        let mut branches = Vec::new();
        for child in node.children.iter().filter(|child| !child.is_vacant()) {
            self.constraint(child, shift)?;
            let mut clues = std::mem::take(&mut self.all).into_clues();
            let is_single = clues.len() == 1;
            branches.push(if is_single { clues.remove(0) } else { combined("all-of", clues, &child.span) });
        }
        (self.all, self.is_optional) = (outer, was_optional);
        self.add(combined("any-of", branches, &node.span));
        Ok(())
    }

    fn replicate(&mut self, args: Arguments<'a>) -> Result<()> {
        let Arguments { node, layout, shift } = args;
        args.at_most(2)?;
        let origin = Some(node.argument(1)).filter(|name| !name.is_empty()).unwrap_or("R1C1");
        let origin = Arguments { shift: None, ..args }.place(origin)?;
        let is_same_group = shift.is_none_or(|outer| outer.group == origin.group);
        args.require(is_same_group, "the group of the one around it")?;
        self.charge(node, node.argument(0).len())?;
        let targets =
            low_bits_first(node.argument(0)).ok_or_else(|| node.error("needs its targets in base 64"))?;
        let ((top, left), (down, right)) =
            (layout.position(origin), shift.map_or((0, 0), |outer| outer.step));
        let first = self.all.clues.len();
        for bit in targets.into_iter().positions(|is_target| is_target) {
            let index = bit + usize::from(origin.index);
            args.require(index < layout.groups[origin.group].count.into(), "targets in its origin's group")?;
            let (row, column) = layout.position(Place { index: index as u16, ..origin });
            let step = (down + row - top, right + column - left);
            let shift = Some(Shift { group: origin.group, step });
            self.charge(node, 1)?;
            node.children.iter().try_for_each(|child| self.constraint(child, shift))?;
        }
        // The copies of an `Or` share their text, and apart they would pass for one clue given twice.
        let choices =
            self.all.clues.extract_if(first.., |clue| clue.reference.text == "any-of").collect_vec();
        if !choices.is_empty() {
            self.add(combined("all-of", choices, &node.span));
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
