//! Random `unknown` and `witness` lines, each with every value that it may take.
//!
//! The values are listed in plain Rust, with no help from the formulas that hold structures in shape.

use std::collections::BTreeSet;

use clausoku::{Cell, Value};
use clausoku_language::puzzle::Board;
use fastrand::Rng;
use itertools::Itertools;

use super::routes::{Route, is_move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Set,
    Cell,
    Map,
    Interval,
    Boolean,
    Partition,
    Path,
    Loop,
}

impl Sort {
    pub const ALL: [Self; 8] = [
        Self::Set,
        Self::Cell,
        Self::Map,
        Self::Interval,
        Self::Boolean,
        Self::Partition,
        Self::Path,
        Self::Loop,
    ];

    /// What the grammar calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Set => "Hot",
            Self::Cell => "Pick",
            Self::Map => "Second",
            Self::Interval => "Level",
            Self::Boolean => "Flag",
            Self::Partition => "Zones",
            Self::Path | Self::Loop => "Way",
        }
    }

    /// A statement about the cell `c`, which is true on [`Choice::marked`].
    pub fn mark(self) -> &'static str {
        match self {
            Self::Set => "c ∈ Hot",
            Self::Cell => "c = Pick",
            Self::Map => "present(Second(c))",
            Self::Interval => "Level > 0",
            Self::Boolean => "Flag",
            Self::Partition => "partSize(Zones, c) = 2",
            Self::Path | Self::Loop => "on(Way, c)",
        }
    }

    /// The rows and columns of the boards on which it has few enough values.
    pub fn boards(self) -> &'static [(usize, usize)] {
        match self {
            Self::Map => &[(1, 2), (1, 2), (1, 3)],
            Self::Set | Self::Cell | Self::Interval | Self::Boolean => &[(1, 2), (1, 3), (2, 2)],
            Self::Partition => &[(1, 3), (2, 2), (2, 2), (1, 4), (2, 3)],
            Self::Path => &[(1, 3), (2, 2), (2, 2), (2, 3), (3, 2)],
            Self::Loop => &[(2, 2), (2, 3), (3, 2), (3, 3)],
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub value: Value,
    /// The fields of a route that are not compared.
    pub hidden: Vec<(&'static str, Value)>,
    pub marked: BTreeSet<Cell>,
}

#[derive(Clone, Debug)]
pub(super) struct Declaration {
    pub sort: Sort,
    pub is_witness: bool,
    /// The declaration, and any `rule` lines that narrow it.
    pub lines: String,
    pub choices: Vec<Choice>,
}

impl Declaration {
    pub fn draw(rng: &mut Rng, sort: Sort, board: &Board) -> Self {
        let spare = board.spare.iter().flat_map(|block| block.cells()).sorted();
        let cells = board.cells().chain(spare).collect_vec();
        let everywhere_if = |holds: bool| cells.iter().copied().filter(move |_| holds);
        let (shape, choices) = match sort {
            Sort::Set => {
                let subsets = cells.iter().copied().powerset();
                ("set<cell>".into(), subsets.map(|subset| plain(cell_set(&subset), subset)).collect())
            }
            Sort::Cell => {
                ("cell".into(), cells.iter().map(|&cell| plain(Value::Cell(cell), [cell])).collect())
            }
            Sort::Map => {
                let results =
                    board.symbols().iter().map(|&digit| Value::integer(digit)).chain([Value::Absent]);
                let choice = |results: Vec<Value>| {
                    let present = cells.iter().zip(&results).filter(|(_, result)| **result != Value::Absent);
                    plain(Value::List(results.clone().into()), present.map(|(cell, _)| *cell))
                };
                let maps = itertools::repeat_n(results, cells.len()).multi_cartesian_product();
                ("cell -> optional<digit>".into(), maps.map(choice).collect())
            }
            Sort::Interval => {
                let (least, most) = (rng.i64(-2..=1), rng.i64(1..=4));
                let choice = |level| plain(Value::integer(level), everywhere_if(level > 0));
                (format!("[{least},{most}]"), (least..=most).map(choice).collect())
            }
            Sort::Boolean => (
                "boolean".into(),
                [false, true].map(|flag| plain(Value::Bool(flag), everywhere_if(flag))).into(),
            ),
            Sort::Partition => partition(rng, &board.cells().collect_vec()),
            Sort::Path | Sort::Loop => {
                let route = Route::draw(rng, &cells, sort == Sort::Loop);
                (route.shape(!board.spare.is_empty()), route.choices())
            }
        };
        let is_witness = rng.u8(..4) == 0;
        let lines = format!("{} {}: {shape}", if is_witness { "witness" } else { "unknown" }, sort.name());
        Self { sort, is_witness, lines, choices }
    }
}

fn plain(value: Value, marked: impl IntoIterator<Item = Cell>) -> Choice {
    Choice { value, hidden: vec![], marked: marked.into_iter().collect() }
}

pub(super) fn cell_set(cells: &[Cell]) -> Value {
    Value::set(cells.iter().copied().map(Value::Cell))
}

/// The size and the connectedness of parts are each free, declared, or stated by a rule.
fn partition(rng: &mut Rng, cells: &[Cell]) -> (String, Vec<Choice>) {
    let size = rng.choice((2..=cells.len()).filter(|&size| cells.len().is_multiple_of(size)).collect_vec());
    let size = size.filter(|_| rng.bool());
    let is_connected = rng.bool();
    let (mut shape, mut rules) = ("partition".to_owned(), String::new());
    let mut state = |declared: String, of_part: String| match rng.u8(..4) {
        0 => rules += &format!("\nrule ∀S∈Zones: {of_part}"),
        1 => rules += &format!("\nrule ∀c∈C: {}", of_part.replace('S', "part(Zones, c)")),
        _ => shape += &declared,
    };
    if let Some(size) = size {
        state(format!(" size {size}"), format!("|S| = {size}"));
    }
    if is_connected {
        state(" connected true".into(), "connected(S)".into());
    }
    if rng.u8(..3) == 0 {
        let (channel, part) = (if rng.bool() { 'D' } else { 'V' }, rng.bool());
        let (each, part) = if part { ("c∈C", "part(Zones, c)") } else { ("S∈Zones", "S") };
        rules += &format!("\nrule ∀{each}: distinct_{channel}({part})");
    }
    let fits =
        |part: &[Cell]| size.is_none_or(|size| part.len() == size) && (!is_connected || is_joined(part));
    let choice = |parts: Vec<Vec<Cell>>| {
        let paired = parts.iter().filter(|part| part.len() == 2).flatten().copied();
        plain(Value::set(parts.iter().map(|part| cell_set(part))), paired)
    };
    (shape + &rules, partitions(cells, &fits).into_iter().map(choice).collect())
}

fn partitions(cells: &[Cell], fits: &dyn Fn(&[Cell]) -> bool) -> Vec<Vec<Vec<Cell>>> {
    let Some((&first, others)) = cells.split_first() else { return vec![vec![]] };
    let parts = others.iter().copied().powerset().map(|mates| [vec![first], mates].concat());
    let completions = |part: Vec<Cell>| {
        let rest = others.iter().copied().filter(|cell| !part.contains(cell)).collect_vec();
        partitions(&rest, fits).into_iter().map(move |parts| [vec![part.clone()], parts].concat())
    };
    parts.filter(|part| fits(part)).flat_map(completions).collect()
}

fn is_joined(part: &[Cell]) -> bool {
    let mut reached = vec![part[0]];
    while let Some(&next) = part
        .iter()
        .find(|&&cell| !reached.contains(&cell) && reached.iter().any(|&from| is_move(false, (from, cell))))
    {
        reached.push(next);
    }
    reached.len() == part.len()
}

/// Every way to take one choice of each declaration.
pub fn every_choice(declarations: &[Declaration]) -> Vec<Vec<&Choice>> {
    declarations.iter().map(|declaration| &declaration.choices).multi_cartesian_product().collect()
}
