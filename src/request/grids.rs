//! The queries about full grids.

use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use super::findings::{Findings, MoveEffects};
use super::inquiry::{Done, Inquiry};
use crate::compile::Error;
use crate::patterns::{Grid, Move};

impl Inquiry<'_> {
    pub fn patterns(&mut self) -> Done {
        let patterns = Grid::of(self.puzzle, self.options, self.deadline)?.patterns(self.deadline)?;
        self.find(Findings::Patterns { patterns })
    }

    pub fn transform(&mut self, names: &[String]) -> Done {
        let (mut grid, mut moves) = (Grid::of(self.puzzle, self.options, self.deadline)?, Vec::new());
        let mut patterns = grid.patterns(self.deadline)?;
        if names.is_empty() {
            moves = grid
                .moves()?
                .iter()
                .map(|change| self.effects(change, &patterns, &grid.after(change)))
                .try_collect()?;
        }
        for name in names {
            let unknown = || {
                Diagnostic::new(format!(
                    "`{name}` is not a move that applies; without --apply, they are listed"
                ))
            };
            let change = grid.moves()?.into_iter().find(|change| change.name == *name).ok_or_else(unknown)?;
            grid = grid.after(&change);
            moves.push(self.effects(&change, &patterns, &grid)?);
            patterns = grid.patterns(self.deadline)?;
        }
        self.find(Findings::Transformed { moves, digits: grid.digits().collect(), patterns })
    }

    fn effects(&self, change: &Move, before: &[&'static str], grid: &Grid) -> Result<MoveEffects, Error> {
        let after = grid.patterns(self.deadline)?;
        let (keeps, breaks) = before.iter().partition(|pattern| after.contains(pattern));
        let makes = after.into_iter().filter(|pattern| !before.contains(pattern)).collect();
        Ok(MoveEffects {
            name: change.name.clone(),
            kind: change.kind,
            grid: grid.digits().join(""),
            keeps,
            breaks,
            makes,
        })
    }
}
