//! The constraints that cover the whole grid, or a whole group of cells. None stands inside another.

use clausoku_language::puzzle::{Block, Cell, Use};
use itertools::{Itertools, iproduct};

use super::arguments::Arguments;
use super::layout::GRID;
use super::reader::{Reader, combined};
use crate::clues::negative;
use crate::editors::geometry::disjoint_groups;
use crate::houses::rows_and_columns;
use crate::results::Result;

impl<'a> Reader<'a> {
    pub fn whole_grid(&mut self, args: Arguments<'a>) -> Result<()> {
        let (node, layout, span) = (args.node, self.layout, &args.node.span);
        let new = |kind| Use::new(kind, span);
        match node.name {
            "Shape" | "Var" => return args.at_most(3),
            "ConnectedValues" => return self.connected_values(args),
            "ChaosArrow" | "ChaosCount" => return self.chaos_clue(args),
            "Jigsaw" => {}
            "RegionSize" | "Diagonal" | "FullRankTies" => args.at_most(1)?,
            _ => args.at_most(0)?,
        }
        if !["Strict", "Global", "Dutch", "AntiC", "AntiT"].iter().any(|start| node.name.starts_with(start)) {
            args.require_sudoku()?;
        }
        match node.name {
            "Diagonal" | "FullRankTies" | "Windoku" | "DisjointSets" => args.require_square()?,
            "GlobalEntropy" | "DutchFlatmates" => args.require_one_to_nine()?,
            "GlobalMod" => args.require(layout.digit_count() == 9, "nine values")?,
            "AntiTaxicab" => args.require(*layout.digits.start() == 1, "values that start from 1")?,
            _ => {}
        }
        let unique = |groups: Vec<Vec<Cell>>| groups.iter().map(|group| new("unique").on(group)).collect();
        let clues = match node.name {
            "AntiKnight" => vec![new("anti-knight")],
            "AntiKing" => vec![new("anti-king")],
            "AntiTaxicab" => vec![new("anti-taxicab")],
            "AntiConsecutive" => vec![self.negative(args, &[("difference", 1)])],
            "StrictKropki" => vec![self.negative(args, &[("difference", 1), ("ratio", 2)])],
            "StrictXV" => vec![self.negative(args, &[("sum", 5), ("sum", 10)])],
            "GlobalEntropy" => vec![new("window-classes").with("classes", "entropy")],
            "GlobalMod" => vec![new("window-classes").with("classes", "mod3")],
            "DutchFlatmates" => vec![new("flat-mates").with("digit", 5).with("above", 1).with("below", 9)],
            "Diagonal" => {
                args.require(args.number(0)?.abs() == 1, "1 or -1")?;
                vec![new("diagonal").with("direction", if args.number(0)? == 1 { "anti" } else { "main" })]
            }
            "FullRankTies" => {
                let ties = node.argument(0);
                let is_known = matches!(ties, "none" | "only-unclued" | "any");
                args.require(is_known, "`none`, `only-unclued` or `any`")?;
                (ties == "none").then(|| new("distinct-readings")).into_iter().collect()
            }
            "Windoku" => unique(self.windows()),
            "DisjointSets" => unique(disjoint_groups(&layout.usual_boxes()).unwrap_or_default()),
            "RegionSameValues" => {
                let lines = rows_and_columns((layout.rows, layout.columns));
                let houses = [lines, layout.boxes.clone(), layout.pieces.clone()].concat();
                let largest = houses.into_iter().max_set_by_key(Vec::len);
                let can_differ = largest[0].len() < layout.digit_count().into();
                can_differ.then(|| new("same-digits").with("groups", largest)).into_iter().collect()
            }
            "Doppelganger" => self.doppelganger(args),
            "ChaosConstruction" => return self.check_chaos(args),
            _ => vec![],
        };
        clues.into_iter().for_each(|clue| self.add(clue));
        Ok(())
    }

    fn negative(&mut self, args: Arguments, relations: &[(&str, i64)]) -> Use {
        let marked = self.marked.remove(args.node.name).unwrap_or_default();
        negative(relations, marked.into_iter().unique().collect(), &args.node.span)
    }

    /// Boxes that stand one cell from the edge and from each other.
    fn windows(&self) -> Vec<Vec<Cell>> {
        let layout = self.layout;
        let shape = layout.box_shape(layout.stated_region_size.unwrap_or(layout.digit_count()));
        let Some((rows, columns)) = shape else { return vec![] };
        let starts = |side: u16, length: u16| (1..side - length).step_by(usize::from(length) + 1);
        let corners = iproduct!(starts(layout.rows, rows), starts(layout.columns, columns));
        let block = |(top, left)| Block { corner: Cell::new(top, left), rows, columns };
        corners.map(|corner| block(corner).cells().collect()).collect()
    }

    fn connected_values(&mut self, args: Arguments) -> Result<()> {
        let (node, span) = (args.node, &args.node.span);
        args.at_most(3)?;
        let name = node.argument(0);
        let group =
            self.layout.group(name).ok_or_else(|| args.error(format_args!("names no group: `{name}`")))?;
        if Some(group) == self.layout.labels() {
            return self.refuse_label_numbers(node);
        }
        let laid_out = &self.layout.groups[group];
        args.require(laid_out.width == laid_out.columns, "a group of at most 100 rows")?;
        let (cells, digits) = (self.layout.cells_of(group), args.digits(node.argument(1).split(['_', ',']))?);
        self.charge(node, 2 * cells.len())?;
        self.add(Use::new("connected-digits", span).on(&cells).with("digits", &digits));
        if !node.argument(2).is_empty() {
            let count = args.number(2)?;
            self.add(Use::new("digit-count", span).on(&cells).with("digits", digits).with("count", count));
        }
        Ok(())
    }

    /// Each house has one spare cell for the digit that it lacks.
    fn doppelganger(&mut self, args: Arguments) -> Vec<Use> {
        let (layout, span) = (self.layout, &args.node.span);
        let spare = |name| layout.group(name).map_or_else(Vec::new, |group| layout.cells_of(group));
        let unique = |cells: &[Cell]| Use::new("unique", span).on(cells);
        let nonzero = 1..=i64::from(layout.rows);
        let families = [
            (layout.tiles((1, layout.columns)), spare("DGC")),
            (layout.tiles((layout.rows, 1)), spare("DGR")),
            (layout.boxes.clone(), spare("DGB")),
            (vec![], spare("DGZ")),
        ];
        let mut clues = Vec::new();
        for (houses, missing) in &families {
            let digits = if houses.is_empty() { 0..=0 } else { nonzero.clone() };
            missing.iter().for_each(|&cell| self.restrict(cell, digits.clone(), span));
            let completed = houses.iter().zip(missing).map(|(house, &cell)| [house, &[cell][..]].concat());
            clues.extend(completed.map(|house| unique(&house)));
            clues.extend((!houses.is_empty()).then(|| unique(missing)));
        }
        let at_zero = |cell: Cell| {
            let houses = families.iter().flat_map(|(houses, missing)| houses.iter().zip(missing));
            let missing =
                houses.filter(|(house, _)| house.contains(&cell)).map(|(_, &spare)| spare).collect_vec();
            let is_nonzero = Use::new("absent-digits", span).on(&[cell]).with("digits", vec![0]);
            combined("any-of", vec![is_nonzero, unique(&missing)], span)
        };
        clues.push(combined("all-of", layout.cells_of(GRID).into_iter().map(at_zero).collect(), span));
        clues
    }
}
