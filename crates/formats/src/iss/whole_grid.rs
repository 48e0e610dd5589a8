//! The constraints that cover the whole grid, or a whole group of cells. None stands inside another.

use clausoku_language::puzzle::{Cell, Datum, Use};
use itertools::{Itertools, iproduct};

use super::arguments::Arguments;
use super::clues::relation;
use super::layout::GRID;
use super::reader::{Reader, combined};
use crate::houses::rows_and_columns;
use crate::results::Result;

impl<'a> Reader<'a> {
    pub fn whole_grid(&mut self, given: Arguments<'a>) -> Result<()> {
        let (token, layout, span) = (given.token, self.layout, &given.token.span);
        let new = |kind| Use::new(kind, span);
        match token.name {
            "Shape" | "Var" => return given.at_most(3),
            "ConnectedValues" => return self.connected_values(given),
            "ChaosArrow" | "ChaosCount" => return self.chaos_clue(given),
            "Jigsaw" => {}
            "RegionSize" | "Diagonal" | "FullRankTies" => given.at_most(1)?,
            _ => given.at_most(0)?,
        }
        if !["Strict", "Global", "Dutch", "AntiC", "AntiT"].iter().any(|start| token.name.starts_with(start))
        {
            given.require_sudoku()?;
        }
        let clues = match token.name {
            "AntiKnight" => vec![new("anti-knight")],
            "AntiKing" => vec![new("anti-king")],
            "AntiTaxicab" => {
                given.require(*layout.digits.start() == 1, "values that start from 1")?;
                vec![new("anti-taxicab")]
            }
            "AntiConsecutive" => vec![self.negative(given, &[("difference", 1)])],
            "StrictKropki" => vec![self.negative(given, &[("difference", 1), ("ratio", 2)])],
            "StrictXV" => vec![self.negative(given, &[("sum", 5), ("sum", 10)])],
            "GlobalEntropy" => {
                given.require_one_to_nine()?;
                vec![new("window-classes").with("classes", "entropy")]
            }
            "GlobalMod" => {
                given.require(layout.digit_count() == 9, "nine values")?;
                vec![new("window-classes").with("classes", "mod3")]
            }
            "DutchFlatmates" => {
                given.require_one_to_nine()?;
                vec![new("flat-mates").with("digit", 5).with("above", 1).with("below", 9)]
            }
            "Diagonal" => {
                given.require_square()?;
                given.require(given.number(0)?.abs() == 1, "1 or -1")?;
                vec![new("diagonal").with("direction", if given.number(0)? == 1 { "anti" } else { "main" })]
            }
            "FullRankTies" => {
                given.require_square()?;
                let ties = token.argument(0);
                given.require(
                    matches!(ties, "none" | "only-unclued" | "any"),
                    "`none`, `only-unclued` or `any`",
                )?;
                (ties == "none").then(|| new("distinct-readings")).into_iter().collect()
            }
            "Windoku" => {
                given.require_square()?;
                self.windows().iter().map(|window| new("unique").on(window)).collect()
            }
            "DisjointSets" => {
                given.require_square()?;
                let boxes = layout.usual_boxes();
                let set = |place: usize| new("unique").on(&boxes.iter().map(|own| own[place]).collect_vec());
                (0..boxes.first().map_or(0, Vec::len)).map(set).collect()
            }
            "RegionSameValues" => {
                let lines = rows_and_columns((layout.rows, layout.columns));
                let houses = [lines, layout.boxes.clone(), layout.pieces.clone()].concat();
                let largest = houses.into_iter().max_set_by_key(Vec::len);
                let can_differ = largest[0].len() < layout.digit_count().into();
                can_differ.then(|| new("same-digits").with("groups", largest)).into_iter().collect()
            }
            "Doppelganger" => self.doppelganger(given),
            "ChaosConstruction" => return self.check_chaos(given),
            _ => vec![],
        };
        clues.into_iter().for_each(|clue| self.add(clue));
        Ok(())
    }

    fn negative(&mut self, given: Arguments, relations: &[(&str, i64)]) -> Use {
        let span = &given.token.span;
        let relations = relations.iter().map(|&(name, value)| relation(name, Some(value), span)).collect();
        let clue = Use::new("negative", span).with_datum("relations", Datum::list(relations, span));
        match self.marked.remove(given.token.name) {
            Some(pairs) => clue.with("except", pairs.into_iter().unique().collect_vec()),
            None => clue,
        }
    }

    /// Boxes that stand one cell from the edge and from each other.
    fn windows(&self) -> Vec<Vec<Cell>> {
        let layout = self.layout;
        let shape = layout.box_shape(layout.stated_region_size.unwrap_or(layout.digit_count()));
        let Some((height, width)) = shape else { return vec![] };
        let starts = |side: u16, length: u16| (1..side - length).step_by(usize::from(length) + 1);
        let window = |(top, left)| {
            iproduct!(top..top + height, left..left + width)
                .map(|(row, column)| Cell::new(row, column))
                .collect()
        };
        iproduct!(starts(layout.rows, height), starts(layout.columns, width)).map(window).collect()
    }

    fn connected_values(&mut self, given: Arguments) -> Result<()> {
        let (token, span) = (given.token, &given.token.span);
        given.at_most(3)?;
        let name = token.argument(0);
        let group =
            self.layout.group(name).ok_or_else(|| given.fault(format_args!("names no group: `{name}`")))?;
        if Some(group) == self.labels() {
            self.refuse_label_numbers(token);
            return Ok(());
        }
        let laid_out = &self.layout.groups[group];
        given.require(laid_out.width == laid_out.columns, "a group of at most 100 rows")?;
        let (cells, digits) =
            (self.layout.cells_of(group), given.digits(token.argument(1).split(['_', ',']))?);
        self.spend(token, 2 * cells.len())?;
        self.add(Use::new("connected-digits", span).on(&cells).with("digits", &digits));
        if !token.argument(2).is_empty() {
            let count = given.number(2)?;
            self.add(Use::new("digit-count", span).on(&cells).with("digits", digits).with("count", count));
        }
        Ok(())
    }

    /// Each house has one spare cell for the digit that it lacks.
    fn doppelganger(&mut self, given: Arguments) -> Vec<Use> {
        let (layout, span) = (self.layout, &given.token.span);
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
            clues.extend(
                houses.iter().zip(missing).map(|(house, &own)| unique(&[house, &[own][..]].concat())),
            );
            clues.extend((!houses.is_empty()).then(|| unique(missing)));
        }
        let at_zero = |cell: Cell| {
            let houses = families.iter().flat_map(|(houses, missing)| houses.iter().zip(missing));
            let missing =
                houses.filter(|(house, _)| house.contains(&cell)).map(|(_, &own)| own).collect_vec();
            let is_nonzero = Use::new("absent-digits", span).on(&[cell]).with("digits", vec![0]);
            combined("any-of", vec![is_nonzero, unique(&missing)], span)
        };
        clues.push(combined("all-of", layout.cells_of(GRID).into_iter().map(at_zero).collect(), span));
        clues
    }
}
