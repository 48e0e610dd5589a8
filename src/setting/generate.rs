//! Adds givens to a set of rules until it has one solution.

use std::collections::BTreeSet;

use clausoku_base::Deadline;
use clausoku_engine::Places;
use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::source::Diagnostic;
use fastrand::Rng;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::compile::{Compiled, Error};
use crate::puzzle::Puzzle;

/// What the pattern of the givens is unchanged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Symmetry {
    /// Nothing.
    #[default]
    None,
    /// Half a turn.
    Rotational,
    /// A quarter of a turn.
    Quarter,
    /// Swapping left and right.
    Mirror,
    /// Swapping top and bottom.
    Flip,
    /// Reflection in the diagonal from the top left.
    Diagonal,
    /// Reflection in the diagonal from the top right.
    Antidiagonal,
    /// Every turn and reflection of a square.
    Dihedral,
}

impl Symmetry {
    /// Each symmetry, by its name.
    pub const NAMED: [(&str, Self); 8] = [
        ("none", Self::None),
        ("rotational", Self::Rotational),
        ("quarter", Self::Quarter),
        ("mirror", Self::Mirror),
        ("flip", Self::Flip),
        ("diagonal", Self::Diagonal),
        ("antidiagonal", Self::Antidiagonal),
        ("dihedral", Self::Dihedral),
    ];

    /// The groups of cells that it maps onto each other.
    fn orbits(self, board: &Board) -> Result<Vec<Vec<Cell>>, Diagnostic> {
        // Whether a map swaps rows with columns, then reverses the rows, and then the columns.
        let maps: &[u8] = match self {
            Self::None => &[0b000],
            Self::Rotational => &[0b000, 0b011],
            Self::Quarter => &[0b000, 0b101, 0b011, 0b110],
            Self::Mirror => &[0b000, 0b001],
            Self::Flip => &[0b000, 0b010],
            Self::Diagonal => &[0b000, 0b100],
            Self::Antidiagonal => &[0b000, 0b111],
            Self::Dihedral => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        let image = |cell: Cell, map: u8| {
            let (row, column) = (cell.row() as i64, cell.column() as i64);
            let (row, column) = if map & 0b100 == 0 { (row, column) } else { (column, row) };
            let along =
                |place, bit, length: usize| if map & bit == 0 { place } else { length as i64 - 1 - place };
            board.cell_at(along(row, 0b010, board.rows()), along(column, 0b001, board.columns()))
        };
        let orbit = |cell| maps.iter().map(|&map| image(cell, map)).collect::<Option<BTreeSet<_>>>();
        let orbits: Option<BTreeSet<_>> = board.cells().map(orbit).collect();
        let orbits =
            orbits.ok_or_else(|| Diagnostic::new("the shape of the board does not have this symmetry"))?;
        Ok(orbits.into_iter().map(Vec::from_iter).collect())
    }
}

impl Compiled {
    /// The puzzle with givens added from a random solution, so that it has no other. `None` if it
    /// has no solution. The options' seed chooses which.
    ///
    /// Its own givens stay, and get their images under `symmetry`. No other given can go together
    /// with its images.
    ///
    /// # Errors
    ///
    /// If even a full grid of givens would not make it unique.
    pub fn generate(&self, symmetry: Symmetry, deadline: &Deadline) -> Result<Option<Puzzle>, Error> {
        let (puzzle, mut rng) = (&self.puzzle, Rng::with_seed(self.options.seed));
        let mut orbits = symmetry.orbits(&puzzle.board)?;
        let Some(places) = self.random_solution(&mut rng, deadline)? else { return Ok(None) };
        let solution = self.solution(&places, deadline)?;
        let given: BTreeSet<Cell> = puzzle.givens().map(|(cell, _)| cell).collect();
        let with = |cells: &BTreeSet<Cell>| {
            let givens = cells.difference(&given).map(|cell| (*cell, solution.digits[cell]));
            let mut data = puzzle.with_more_givens(givens);
            data.stored_solution = None;
            Puzzle::from(data)
        };
        let mut cells: BTreeSet<Cell> = puzzle.board.cells().collect();
        if !self.pins_down(&with(&cells), &solution, deadline)? {
            let fault = Diagnostic::new("even with every digit given, this puzzle would not be unique");
            return Err(fault.with_hint("with `--compare digits`, only the digits need be unique").into());
        }
        orbits.retain(|orbit| !orbit.iter().any(|cell| given.contains(cell)));
        rng.shuffle(&mut orbits);
        for orbit in orbits {
            let fewer = cells.iter().copied().filter(|cell| !orbit.contains(cell)).collect();
            if self.pins_down(&with(&fewer), &solution, deadline)? {
                cells = fewer;
            }
        }
        Ok(Some(with(&cells)))
    }

    /// The cells take turns at random, and each takes the first of its shuffled digits that leaves
    /// a solution. So the digits depend on `rng` alone, and not on the engine.
    fn random_solution(&self, rng: &mut Rng, deadline: &Deadline) -> Result<Option<Places>, Error> {
        let mut oracle = self.oracle(deadline)?;
        let Some(mut places) = oracle.find(&[])? else { return Ok(None) };
        let mut vars = self.grounding.digit_vars();
        rng.shuffle(&mut vars);
        for var in vars {
            let mut choices = (0..self.grounding.model.domain(var).len()).collect_vec();
            rng.shuffle(&mut choices);
            let known = places[var.index()];
            for place in choices.into_iter().take_while(|&place| place != known) {
                if let Some(found) = oracle.find(&[var.takes(place)])? {
                    places = found;
                    break;
                }
            }
            oracle.settle(var.takes(places[var.index()]));
        }
        Ok(Some(places))
    }
}
