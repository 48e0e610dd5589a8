//! Random paths and loops, with every walk that each allows, found by depth-first search.

use std::collections::BTreeSet;

use clausoku::{Cell, Value};
use fastrand::Rng;
use itertools::Itertools;

use super::declarations::{Choice, cell_set};

type Step = (Cell, Cell);

pub(super) struct Route {
    cells: Vec<Cell>,
    is_loop: bool,
    is_king: bool,
    from: Option<Cell>,
    to: Option<Cell>,
    wall: Option<Step>,
    door: Option<Step>,
    avoided: Option<Cell>,
    directed: Option<bool>,
    may_cross: bool,
}

impl Route {
    pub fn draw(rng: &mut Rng, cells: &[Cell], is_loop: bool) -> Self {
        let is_king = rng.bool();
        let steps = cells.iter().copied().cartesian_product(cells.iter().copied());
        let steps = steps.filter(|&step| is_move(is_king, step)).collect_vec();
        Self {
            cells: cells.to_vec(),
            is_loop,
            is_king,
            from: sometimes(rng, 2, cells),
            to: sometimes(rng, 2, cells).filter(|_| !is_loop),
            wall: sometimes(rng, 3, &steps),
            door: sometimes(rng, 3, &steps),
            avoided: sometimes(rng, 5, cells),
            directed: sometimes(rng, 2, &[false, true]),
            may_cross: !is_king || rng.bool(),
        }
    }

    /// As it is written after the colon. Without a `within` it would keep off spare cells.
    pub fn shape(&self, has_spare_cells: bool) -> String {
        let mut within = self.cells.iter().filter(|&&cell| Some(cell) != self.avoided);
        let words = [
            Some(if self.is_loop { "loop" } else { "path" }.into()),
            self.from.map(|cell| format!("from {cell}")),
            self.to.map(|cell| format!("to {cell}")),
            self.is_king.then(|| "steps king".into()),
            self.wall.map(|(a, b)| format!("walls [{a}-{b}]")),
            self.door.map(|(a, b)| format!("doors [{a}-{b}]")),
            (has_spare_cells || self.avoided.is_some()).then(|| format!("within {}", within.join(","))),
            self.directed.map(|directed| format!("directed {directed}")),
            (!self.may_cross).then(|| "crossing false".into()),
        ];
        words.into_iter().flatten().join(" ")
    }

    /// One for each walk, so a loop comes in each direction and from each start that it allows.
    pub fn choices(&self) -> Vec<Choice> {
        let starts = self.cells.iter().filter(|&&cell| self.from.is_none_or(|from| from == cell));
        let (mut pending, mut choices) = (starts.map(|&cell| vec![cell]).collect_vec(), Vec::new());
        while let Some(walk) = pending.pop() {
            let last = walk[walk.len() - 1];
            let mut steps: Vec<Step> = walk.iter().copied().tuple_windows().collect();
            let is_whole = if self.is_loop {
                steps.push((last, walk[0]));
                walk.len() > 2 && self.allows((last, walk[0]))
            } else {
                walk.len() > 1 && self.to.is_none_or(|to| to == last)
            };
            if is_whole && (self.may_cross || !steps.iter().tuple_combinations().any(|(&a, &b)| cross(a, b)))
            {
                choices.push(self.choice(&walk, &steps));
            }
            let onward =
                self.cells.iter().filter(|&&next| !walk.contains(&next) && self.allows((last, next)));
            pending.extend(onward.map(|&next| [&walk[..], &[next]].concat()));
        }
        choices
    }

    fn allows(&self, (a, b): Step) -> bool {
        is_move(self.is_king, (a, b))
            && ![Some((a, b)), Some((b, a))].contains(&self.wall)
            && self.door != Some((b, a))
            && ![Some(a), Some(b)].contains(&self.avoided)
    }

    fn choice(&self, walk: &[Cell], steps: &[Step]) -> Choice {
        let is_directed = self.directed.unwrap_or(!self.is_loop && self.from.or(self.to).is_some());
        let pair = |&(a, b): &Step| Value::List([Value::Cell(a), Value::Cell(b)].into());
        let shown = |&(a, b): &Step| pair(&if is_directed || a < b { (a, b) } else { (b, a) });
        let place =
            |cell| Value::integer(walk.iter().position(|visited| visited == cell).unwrap_or(0) as i64);
        Choice {
            value: Value::set(steps.iter().map(shown)),
            hidden: vec![
                ("arcs", Value::set(steps.iter().map(pair))),
                ("cells", cell_set(walk)),
                ("order", Value::List(self.cells.iter().map(place).collect())),
            ],
            marked: BTreeSet::from_iter(walk.iter().copied()),
        }
    }
}

fn sometimes<T: Copy>(rng: &mut Rng, one_in: u8, options: &[T]) -> Option<T> {
    rng.choice(options).copied().filter(|_| rng.u8(..one_in) == 0)
}

pub(super) fn is_move(is_king: bool, (a, b): Step) -> bool {
    let (down, across) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
    if is_king { down.max(across) == 1 } else { down + across == 1 }
}

/// Two different steps of a king cross where they have the same midpoint.
fn cross(first: Step, second: Step) -> bool {
    let middle = |(a, b): Step| (a.row() + b.row(), a.column() + b.column());
    middle(first) == middle(second)
}
