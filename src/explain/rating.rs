//! Ratings of a puzzle whose clues say more than links can, and the hardest step of any puzzle.

use clausoku_language::puzzle::{Cell, Hint};
use clausoku_logic::Rating;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::clues::{Conditions, Rigour};
use super::known::{Standing, standing};
use super::scene::Scene;
use super::trials::{Network, PLACED, Rater, Use};
use crate::compile::Error;

/// Some ratings, and the step that decides `b` if that is one of them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rated {
    /// Each is `None` if no length is enough.
    pub values: Vec<Option<usize>>,
    /// Absent where singles are enough, or no braid is.
    pub hardest: Option<Hardest>,
}

/// The first step that needs a braid as long as the rating.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Hardest {
    /// How many sets and conditions it has.
    pub length: usize,
    /// How many cells are filled before it, the givens among them.
    pub filled: usize,
    /// The cells that it rests on, with that of its target first.
    pub cells: Vec<Cell>,
    /// The step in words.
    pub sentence: String,
}

/// The puzzle has one solution in digits, and each of the `ratings` carries over to clues.
pub(super) fn with_clues(scene: &Scene, ratings: &[Rating]) -> Result<Rated, Error> {
    let Scene { compiled, solving, switches, vocabulary, effort, .. } = scene;
    let Standing::Right(solution) = standing(solving, vocabulary, &[], effort.deadline)? else {
        return Err(Error::internal("a unique puzzle has no solution"));
    };
    let all = (0..switches.reasons.len()).collect_vec();
    let network = Network::new(scene, &Conditions::new(scene, &all, Rigour::Exact)?, Use::Rating)?;
    let givens = compiled.literals_of_givens(&solving.puzzle);
    let givens = givens
        .iter()
        .filter_map(|given| Some((vocabulary.index(given.var)?, given.place as usize)))
        .collect_vec();
    let (rater, mut rated) = (Rater::new(&network, &givens, &solution)?, Rated::default());
    for rating in ratings {
        rated.values.push(match rating {
            Rating::Depth => Some(rater.depth()?),
            Rating::Backdoor => Some(rater.backdoor()?),
            _ => {
                let (length, hardest) = rater.braids()?;
                rated.hardest = length.zip(hardest).map(|(length, (step, masks))| Hardest {
                    length,
                    filled: masks[..vocabulary.cells].iter().filter(|&mask| mask & PLACED != 0).count(),
                    cells: step
                        .focus
                        .iter()
                        .flat_map(|&index| &vocabulary.variables[index].cells)
                        .copied()
                        .unique()
                        .collect(),
                    sentence: Hint::new("", vec![], &step.why, &vocabulary.result(&masks, &step.removals))
                        .sentence,
                });
                length
            }
        });
    }
    Ok(rated)
}
