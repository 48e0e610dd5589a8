//! The queries about full grids.

use itertools::Itertools;

use super::findings::{Findings, MoveEffects};
use super::handler::{Done, Handler};
use crate::compile::Error;
use crate::patterns::{Grid, Move};

impl Handler<'_> {
    pub fn patterns(&mut self) -> Done {
        let patterns = Grid::of(self.puzzle, self.options, self.deadline)?.patterns(self.deadline)?;
        self.finish(Findings::Patterns { patterns })
    }

    pub fn transform(&mut self, names: &[String]) -> Done {
        let (mut grid, mut moves) = (Grid::of(self.puzzle, self.options, self.deadline)?, Vec::new());
        let mut patterns = grid.patterns(self.deadline)?;
        if names.is_empty() {
            for change in grid.moves()? {
                moves.push(self.effects(&change, &patterns, &grid.after(&change))?);
            }
        }
        for name in names {
            let unknown = format!("`{name}` is not a move that applies; without --apply, they are listed");
            let change = grid.moves()?.into_iter().find(|change| change.name == *name);
            let change = change.ok_or_else(|| Error::input(unknown))?;
            grid = grid.after(&change);
            moves.push(self.effects(&change, &patterns, &grid)?);
            patterns = grid.patterns(self.deadline)?;
        }
        self.finish(Findings::Transformed { moves, digits: grid.digits().collect(), patterns })
    }

    fn effects(&self, change: &Move, before: &[&'static str], grid: &Grid) -> Result<MoveEffects, Error> {
        let after = grid.patterns(self.deadline)?;
        let (keeps, breaks) = before.iter().partition(|pattern| after.contains(pattern));
        let makes = after.into_iter().filter(|pattern| !before.contains(pattern)).collect();
        let (name, grid) = (change.name.clone(), grid.digits().join(""));
        Ok(MoveEffects { name, kind: change.kind, grid, keeps, breaks, makes })
    }
}
