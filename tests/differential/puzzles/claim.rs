//! A piece of a puzzle's text, with what it means in plain Rust.

use std::rc::Rc;

use clausoku::Cell;
use itertools::Itertools;

use super::stage::{Reading, World};

type Meaning = Rc<dyn Fn(&World, Reading) -> bool>;

#[derive(Clone)]
pub struct Claim {
    pub text: String,
    pub holds: Meaning,
    /// The cells whose shade it asks for.
    pub shades: Vec<Cell>,
}

impl Claim {
    pub fn new(text: String, holds: impl Fn(&World, Reading) -> bool + 'static) -> Self {
        Self { text, holds: Rc::new(holds), shades: vec![] }
    }

    pub fn shading(self, shades: impl IntoIterator<Item = Cell>) -> Self {
        Self { shades: shades.into_iter().collect(), ..self }
    }

    /// True if `test` is true of the truths of `parts`.
    pub fn of(text: String, parts: Vec<Self>, test: impl Fn(&[bool]) -> bool + 'static) -> Self {
        let shades = parts.iter().flat_map(|part| part.shades.clone()).collect_vec();
        let truths =
            move |world: &World, reading| parts.iter().map(|part| (part.holds)(world, reading)).collect_vec();
        Self::new(text, move |world, reading| test(&truths(world, reading))).shading(shades)
    }

    /// The same, whatever the clue around it is read on.
    pub fn read(self, reading: Reading) -> Self {
        let holds = self.holds;
        Self { holds: Rc::new(move |world, _| holds(world, reading)), ..self }
    }
}

pub fn is_connected(cells: impl IntoIterator<Item = Cell>) -> bool {
    let mut left = Vec::from_iter(cells);
    let mut reached = Vec::from_iter(left.pop());
    let is_empty = reached.is_empty();
    while let Some(from) = reached.pop() {
        reached.extend(left.extract_if(.., |to| offset(from, *to) == (0, 1)));
    }
    !is_empty && left.is_empty()
}

/// How far apart two cells are along each axis, the shorter first.
pub fn offset(a: Cell, b: Cell) -> (usize, usize) {
    let (down, across) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
    (down.min(across), down.max(across))
}
