//! Chaos construction: the regions are an unknown partition, and ISS's label cells stand for it.
//!
//! ISS numbers the regions in its own way, so only what holds under every numbering is read.

use clausoku_language::puzzle::{Cell, DatumValue, Puzzle, Shape, Unknown, Use};
use clausoku_language::source::{Excerpt, Span};
use itertools::Itertools;

use super::arguments::Arguments;
use super::layout::{GRID, Place, is_label};
use super::reader::Reader;
use super::tree::Node;
use crate::results::Result;

const PARTITION: &str = "R";

fn partition_name(span: &Span) -> Excerpt {
    Excerpt { text: PARTITION.into(), span: span.clone() }
}

fn about_regions(kind: &str, span: &Span) -> Use {
    Use::new(kind, span).with("regions", DatumValue::Formula(partition_name(span)))
}

impl<'a> Reader<'a> {
    pub fn region_count(&self) -> u16 {
        self.layout.groups[GRID].count / self.layout.region_size()
    }

    pub fn check_chaos(&self, args: Arguments) -> Result<()> {
        let (size, cells) = (self.layout.region_size(), self.layout.groups[GRID].count);
        let divides = size > 1 && cells.is_multiple_of(size);
        args.require(divides, "a region size, above 1, that divides the grid")?;
        args.require(self.region_count() <= self.layout.digit_count(), "no more regions than values")
    }

    pub fn declare_regions(&mut self, puzzle: &mut Puzzle) {
        let Some(labels) = self.layout.labels() else { return };
        let (span, size) = (&self.layout.groups[labels].span, i64::from(self.layout.region_size()));
        let shape = Shape::Structure(Use::new("partition", span).with("size", size).with("connected", true));
        let name = partition_name(span);
        puzzle.unknowns.push(Unknown { name, compared: true, shape, span: span.clone() });
        puzzle.assert(about_regions("unique-regions", span));
        if self.reads_labels {
            puzzle.assert(about_regions("region-numbers", span).on(&self.layout.cells_of(labels)));
        }
    }

    pub fn refuse_label_numbers(&mut self, node: &Node) -> Result<()> {
        let problem = "depends on how the regions of `ChaosConstruction` are numbered";
        self.leave_unread(node, || node.error(problem))
    }

    /// The cells of the grid that these label cells stand for.
    fn labelled(&self, args: Arguments, names: &[&str]) -> Result<Vec<Cell>> {
        args.require(!names.is_empty() && names.iter().all(|name| is_label(name)), "`CC` cells")?;
        let in_grid = |place| self.layout.cell(Place { group: GRID, ..place });
        Ok(args.places(names)?.into_iter().map(in_grid).collect())
    }

    pub fn chaos_clue(&mut self, args: Arguments) -> Result<()> {
        let (node, layout) = (args.node, self.layout);
        args.require(self.layout.labels().is_some(), "`ChaosConstruction`")?;
        let (control, offset, names) = (args.place(node.argument(0))?, args.number_or(1, 0)?, args.rest(2));
        args.require(matches!(offset, 0 | 1), "an offset of 0 or 1")?;
        args.require(control.group == GRID || !names.is_empty(), "`CC` cells")?;
        if Some(control.group) == self.layout.labels() {
            return self.refuse_label_numbers(node);
        }
        let clue = if node.name == "ChaosCount" {
            let around = [0, -1, 1].into_iter().cartesian_product([0, -1, 1]);
            let around = around.filter_map(|step| layout.moved(control, step)).collect_vec();
            let cells = if names.is_empty() { layout.cells(&around) } else { self.labelled(args, names)? };
            about_regions("region-count", &node.span).on(&cells)
        } else {
            let rays =
                [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|step| layout.cells(&layout.ray(control, step)));
            let listed = names.split(|&name| name == "-").map(|arm| self.labelled(args, arm));
            let arms: Vec<_> = if names.is_empty() { rays.into() } else { listed.try_collect()? };
            args.require(arms.iter().map(|arm| arm[0]).all_equal(), "arms that start at one cell")?;
            about_regions("region-run", &node.span).with("arms", arms)
        };
        self.add(clue.with("cell", layout.cell(control)).with("offset", offset));
        Ok(())
    }

    /// An ordinary constraint that names a label cell.
    pub fn clue_on_labels(&mut self, args: Arguments<'a>) -> Result<()> {
        let (node, span) = (args.node, &args.node.span);
        args.require(self.layout.labels().is_some(), "`ChaosConstruction` for its `CC` cells")?;
        let first = usize::from(matches!(node.name, "SameValues" | "CountDistinct" | "Cage"));
        let names = args.rest(first);
        let are_labels =
            names.iter().all(|name| is_label(name)) && (first == 0 || !is_label(node.argument(0)));
        let clue = match node.name {
            "SearchPriority" => return self.clue(args),
            _ if !are_labels => None,
            "Cage" if args.number_or(0, 0)? != 0 => None,
            "AllDifferent" | "Cage" => Some(about_regions("different-regions", span)),
            "CountDistinct" => {
                let control = self.layout.cell(args.place(node.argument(0))?);
                Some(about_regions("regions-visited", span).with("cell", control))
            }
            "SameValues" if args.number(0)? >= names.len() as i64 => Some(about_regions("same-region", span)),
            "SameValues" | "Palindrome" => {
                self.reads_labels = true;
                return self.clue(args);
            }
            _ => None,
        };
        match clue {
            Some(clue) => self.add(clue.on(&self.labelled(args, names)?)),
            None => self.refuse_label_numbers(node)?,
        }
        Ok(())
    }
}
