//! Innies and outies: what is left of the total of some houses once the sums that clues state are taken away.

use std::rc::Rc;

use clausoku_base::listed;
use clausoku_encodings::model::{Constraint, Posted, Relation, Term};
use itertools::Itertools;

use super::condition::{Condition, Rigour};
use super::conditions::Conditions;
use super::equation::Equation;
use crate::explain::scene::Scene;

const MOST_HOUSES: usize = 4;
const MOST_TERMS: usize = 9;

pub struct Leftover {
    pub condition: Rc<Condition>,
    pub name: &'static str,
    /// Where its equation comes from.
    pub origin: String,
    pub sources: Vec<usize>,
}

pub fn leftovers(scene: &Scene, conditions: &Conditions) -> Vec<Leftover> {
    let vocabulary = scene.vocabulary;
    let stated = conditions.alone.iter().flat_map(|condition| {
        let equations = condition
            .constraints
            .iter()
            .filter_map(|posted| Equation::of(posted, condition.model(), vocabulary));
        equations.filter_map(move |equation| Some((equation, condition.switch?, condition)))
    });
    let stated = stated.filter(|(equation, ..)| {
        equation.terms.iter().all(|&(index, by)| index < vocabulary.cells && by.abs() == 1)
    });
    let stated = stated.unique_by(|(equation, ..)| equation.clone()).collect_vec();
    let symbols = scene.compiled.puzzle.board.symbols();
    let houses = conditions
        .groups
        .iter()
        .filter(|(cells, _)| cells.len() == symbols.len() && !stated.is_empty())
        .collect_vec();
    let mut found = Vec::<(Equation, Leftover)>::new();
    for union in unions(scene, &houses) {
        let terms =
            union.iter().flat_map(|&house| &houses[house].0).sorted().map(|&cell| (cell, 1)).collect();
        let whole = Equation { terms, total: symbols.iter().sum::<i64>() * union.len() as i64 };
        let (mut rest, mut taken) = (whole.clone(), Vec::new());
        // An arrow may be taken away from either side.
        while let Some((shorter, which)) = (stated.iter().enumerate())
            .flat_map(|(which, (equation, ..))| {
                [rest.minus(equation), rest.minus(&equation.negated())].map(|shorter| (shorter, which))
            })
            .filter(|(shorter, _)| shorter.terms.len() < rest.terms.len() && !shorter.terms.is_empty())
            .min_by_key(|(shorter, _)| shorter.terms.len())
        {
            rest = shorter;
            taken.push(&stated[which]);
            if rest.terms.len() > MOST_TERMS
                || found.iter().any(|(known, _)| *known == rest || *known == rest.negated())
            {
                continue;
            }
            let is_inside = |&(cell, _): &(usize, i64)| whole.terms.contains(&(cell, 1));
            let (name, equation) = match (rest.terms.iter().all(is_inside), rest.terms.iter().any(is_inside))
            {
                (true, _) => ("innies", rest.clone()),
                (_, true) => ("innies and outies", rest.clone()),
                _ if rest.terms[0].1 < 0 => ("outies", rest.negated()),
                _ => ("outies", rest.clone()),
            };
            let terms = equation
                .terms
                .iter()
                .map(|&(cell, by)| Term::Scaled(by, vocabulary.variables[cell].var))
                .collect();
            let constraint = Constraint::Linear { terms, relation: Relation::Equal, bound: equation.total };
            let constraints = vec![Posted { constraint, guard: None, origin: 0 }];
            let condition = Condition::new(taken[0].2.model(), vocabulary, constraints, None, Rigour::Quick);
            let sources = union.iter().map(|&house| houses[house].1);
            let switches = sources.clone().chain(taken.iter().map(|(_, switch, _)| *switch)).collect();
            let clues = taken.iter().map(|&&(ref equation, switch, _)| match equation.is_plain_sum() {
                true => scene.title(switch),
                false => format!("{} with {}", scene.title(switch), equation.in_words(vocabulary)),
            });
            let origin = format!(
                "the digits of {} add up to {}. Taking away {} leaves {}",
                listed(sources.map(|switch| scene.title(switch)), "and"),
                whole.total,
                listed(clues, "and"),
                equation.in_words(vocabulary)
            );
            found.push((
                rest.clone(),
                Leftover {
                    condition: conditions.joined(&condition.into(), vocabulary, |_| true),
                    name,
                    origin,
                    sources: switches,
                },
            ));
        }
    }
    found.into_iter().map(|(_, leftover)| leftover).collect()
}

/// Each house, and then a few of one shape that lie side by side.
fn unions(scene: &Scene, houses: &[&(Vec<usize>, usize)]) -> Vec<Vec<usize>> {
    let cells = houses.iter().map(|(cells, _)| scene.vocabulary.cells_of(cells)).collect_vec();
    let shape = |house: usize| {
        (
            cells[house].iter().map(|cell| cell.row()).all_equal(),
            cells[house].iter().map(|cell| cell.column()).all_equal(),
        )
    };
    let distance = |a: usize, b: usize| {
        cells[a].iter().cartesian_product(&cells[b]).map(|(a, b)| a.orthogonal_distance(*b)).min()
    };
    let distances = (0..houses.len())
        .map(|a| (0..houses.len()).map(|b| distance(a, b).filter(|_| shape(a) == shape(b))).collect_vec())
        .collect_vec();
    let grown = |unions: &Vec<Vec<usize>>| {
        let fits = |&(union, next): &(&Vec<usize>, usize)| {
            union.iter().map(|&house| distances[house][next]).min() == Some(Some(1))
        };
        let larger = unions.iter().cartesian_product(0..houses.len()).filter(fits);
        Some(
            larger
                .map(|(union, next)| union.iter().copied().chain([next]).sorted().collect_vec())
                .unique()
                .collect(),
        )
    };
    std::iter::successors(Some((0..houses.len()).map(|house| vec![house]).collect()), grown)
        .take(MOST_HOUSES)
        .flatten()
        .collect()
}
