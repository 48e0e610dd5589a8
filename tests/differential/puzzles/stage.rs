//! All of a random puzzle but its clues: the board, the declarations and the values; and its answers.

use std::collections::{BTreeMap, BTreeSet};

use clausoku::{Cell, Number, Value};
use clausoku_language::puzzle::{Block, Board};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::declarations::{Choice, Declaration, Sort, every_choice};
use crate::judge::Filling;

const MOST_CHOICES: usize = 130;

/// How a cell's value follows from its digit. Where it is modified it is `factor` halves of that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Digits,
    /// A `value` line modifies the cells that the first declaration marks, or all if there is none.
    Line {
        factor: i64,
    },
    /// A `value-modifier` modifies any one cell.
    Kind {
        factor: i64,
    },
}

pub struct Stage {
    pub board: Board,
    /// Whether a `sudoku` line lays out the board.
    pub is_sudoku: bool,
    /// Those of the board, and then the spare ones.
    pub cells: Vec<Cell>,
    pub is_spare_compared: bool,
    pub declarations: Vec<Declaration>,
    pub values: Values,
}

/// One answer. Numbers are counted in halves.
#[derive(Clone)]
pub struct World<'a> {
    pub stage: &'a Stage,
    /// For each of the stage's cells.
    pub digits: Vec<i64>,
    pub shaded: &'a [Cell],
    pub choices: &'a [&'a Choice],
    /// The cell that a `value-modifier` takes.
    pub modified: Cell,
}

/// What a clue is read on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    AsWritten,
    ReadsV,
    OnV,
    OnD,
}

impl Stage {
    pub fn draw(rng: &mut Rng) -> Self {
        let is_sudoku = rng.u8(..5) == 0;
        let shapes: &[_] =
            if is_sudoku { &[(3, 3), (4, 4)] } else { &[(1, 3), (2, 2), (2, 3), (2, 3), (3, 2), (1, 4)] };
        let (rows, columns) = shapes[rng.usize(..shapes.len())];
        let symbols: [&[i64]; 6] = [&[1, 2], &[1, 2], &[1, 2, 3], &[2, 0, 1], &[1, -1, 2], &[1]];
        let symbols = if is_sudoku { (1..=rows.into()).collect() } else { symbols[rng.usize(..6)].to_vec() };
        let mut board = Board::rectangle(rows, columns, symbols);
        if !is_sudoku && rows > 1 && rng.u8(..6) == 0 {
            let gap = rng.usize(usize::from(columns)..board.active.len());
            board.active[gap] = false;
        }
        let is_plain = rows == 4;
        if !is_plain && rng.u8(..5) < 2 {
            let block = |row, column, rows, columns| Block { corner: Cell::new(row, column), rows, columns };
            let beside =
                [block(rows, 0, 1, columns.min(3)), block(0, columns, rows, 1), block(0, columns, 1, 2)];
            let apart = [block(rows + 1, 0, 1, 1), block(rows, columns, 1, 1)];
            board.spare.extend(rng.choice([&beside[..], &beside[..2], &apart].concat()));
        }
        let cells = board.cells().chain(board.spare.iter().flat_map(|block| block.cells())).collect_vec();
        let mut sorts =
            Sort::ALL.into_iter().filter(|&sort| is_small(sort, &board, cells.len())).collect_vec();
        rng.shuffle(&mut sorts);
        let wanted = if is_plain { 0 } else { rng.choice([0, 1, 1, 1, 2]).unwrap() };
        let mut declarations: Vec<Declaration> = Vec::new();
        for sort in sorts.into_iter().unique_by(|sort| sort.name()).take(wanted) {
            let drawn = Declaration::draw(rng, sort, &board);
            let choices: usize =
                declarations.iter().chain([&drawn]).map(|declaration| declaration.choices.len()).product();
            if (1..=MOST_CHOICES).contains(&choices) && !drawn.lines.contains("distinct_") {
                declarations.push(drawn);
            }
        }
        let factor = rng.choice([4, 4, 1, -2]).unwrap();
        let values = match rng.u8(..6) {
            0 | 1 if !is_plain => Values::Line { factor },
            2 if !is_plain => Values::Kind { factor },
            _ => Values::Digits,
        };
        Self { board, is_sudoku, cells, is_spare_compared: rng.bool(), declarations, values }
    }

    /// The lines that say all this. Each may stand anywhere among the others.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = self
            .declarations
            .iter()
            .flat_map(|declaration| declaration.lines.lines())
            .map(String::from)
            .collect_vec();
        lines.extend(self.is_sudoku.then(|| format!("sudoku {0}x{0}", self.board.rows())));
        lines.extend(self.board.spare.iter().map(|Block { corner, rows, columns }| {
            format!(
                "{} X: cells {rows}x{columns} at {corner}",
                if self.is_spare_compared { "unknown" } else { "witness" }
            )
        }));
        let mark = self.declarations.first().map_or("true", |first| first.sort.mark());
        lines.extend(match self.values {
            Values::Digits => None,
            Values::Line { factor } => {
                Some(format!("value c = if {mark} then {factor} * D(c) / 2 else D(c)"))
            }
            Values::Kind { factor } => {
                Some(format!("value-modifier factor {} exactly (list(C))", halves(factor)))
            }
        });
        lines
    }

    pub fn header(&self) -> Option<String> {
        let Board { rows, columns, symbols, .. } = &self.board;
        let cells = self.board.cells().join(", ");
        (!self.is_sudoku).then(|| {
            format!("board: {{rows: {rows}, cols: {columns}, symbols: {symbols:?}, activeCells: [{cells}]}}")
        })
    }

    /// Digits that obey the `sudoku` line, if there is one.
    pub fn planted_digits(&self, rng: &mut Rng) -> Vec<i64> {
        let mut symbols = self.board.symbols().to_vec();
        rng.shuffle(&mut symbols);
        let size = symbols.len();
        let digit = |cell: &Cell| match self.is_sudoku && self.board.contains(*cell) {
            true => symbols[([0, 2, 1, 3][cell.row()] + cell.column()) % size],
            false => symbols[rng.usize(..size)],
        };
        self.cells.iter().map(digit).collect()
    }

    pub fn modifiable(&self) -> Vec<Cell> {
        self.board
            .cells()
            .take(if matches!(self.values, Values::Kind { .. }) { usize::MAX } else { 1 })
            .collect()
    }

    /// How many answers there are to try.
    pub fn size(&self, givens: usize, covered: usize) -> f64 {
        let choices: usize = self.declarations.iter().map(|declaration| declaration.choices.len()).product();
        let fillings = (self.board.symbols().len() as f64).powi((self.cells.len() - givens) as i32);
        fillings * (covered as f64).exp2() * (choices * self.modifiable().len()) as f64
    }

    /// Every answer that has the givens and passes `test`, with a shade for each `covered` cell.
    pub fn solutions(
        &self,
        givens: &BTreeMap<Cell, i64>,
        covered: &BTreeSet<Cell>,
        test: impl Fn(&World) -> bool,
    ) -> BTreeSet<Filling> {
        let options =
            |cell| givens.get(cell).map_or(self.board.symbols(), std::slice::from_ref).iter().copied();
        let shadings = covered.iter().copied().powerset().collect_vec();
        let choices = every_choice(&self.declarations);
        let mut solutions = BTreeSet::new();
        for digits in self.cells.iter().map(options).multi_cartesian_product() {
            let mut world = World { stage: self, digits, shaded: &[], choices: &[], modified: self.cells[0] };
            if self.is_sudoku && !world.is_sudoku() {
                continue;
            }
            for (shaded, choices, modified) in iproduct!(&shadings, &choices, self.modifiable()) {
                (world.shaded, world.choices, world.modified) = (shaded, choices, modified);
                solutions.extend(test(&world).then(|| world.filling(covered)));
            }
        }
        solutions
    }
}

/// Whether its values can all be listed.
fn is_small(sort: Sort, board: &Board, cells: usize) -> bool {
    match sort {
        Sort::Map => (board.symbols().len() + 1).pow(cells.min(8) as u32) <= MOST_CHOICES,
        Sort::Set | Sort::Partition | Sort::Path => cells <= 7,
        Sort::Loop => cells <= 9,
        _ => true,
    }
}

pub fn halves(count: i64) -> Number {
    Number::new(count, 2).expect("two is not zero")
}

impl World<'_> {
    fn digit(&self, cell: Cell) -> i64 {
        self.digits[self.stage.cells.iter().position(|&other| other == cell).expect("it is a cell")]
    }

    fn value(&self, cell: Cell) -> i64 {
        let factor = match self.stage.values {
            _ if !self.stage.board.contains(cell) => 2,
            Values::Line { factor }
                if self.choices.first().is_none_or(|first| first.marked.contains(&cell)) =>
            {
                factor
            }
            Values::Kind { factor } if cell == self.modified => factor,
            _ => 2,
        };
        factor * self.digit(cell)
    }

    pub fn face(&self, cell: Cell, reading: Reading) -> i64 {
        if reading == Reading::OnV { self.value(cell) } else { 2 * self.digit(cell) }
    }

    pub fn d(&self, cell: Cell, reading: Reading) -> i64 {
        if reading == Reading::ReadsV { self.value(cell) } else { self.face(cell, reading) }
    }

    pub fn v(&self, cell: Cell, reading: Reading) -> i64 {
        if reading == Reading::OnD { self.face(cell, reading) } else { self.value(cell) }
    }

    pub fn is_shaded(&self, cell: Cell) -> bool {
        self.shaded.contains(&cell)
    }

    fn is_sudoku(&self) -> bool {
        let in_box = |a: Cell, b: Cell| {
            self.stage.board.rows() == 4 && (a.row() / 2, a.column() / 2) == (b.row() / 2, b.column() / 2)
        };
        let sees = |&(a, b): &(Cell, Cell)| a.row() == b.row() || a.column() == b.column() || in_box(a, b);
        self.stage
            .board
            .cells()
            .tuple_combinations()
            .filter(sees)
            .all(|(a, b)| self.digit(a) != self.digit(b))
    }

    fn filling(&self, covered: &BTreeSet<Cell>) -> Filling {
        let Stage { board, declarations, values, .. } = self.stage;
        let compared =
            declarations.iter().zip(self.choices).filter(|(declaration, _)| !declaration.is_witness);
        let spare = self.digits[board.cells().count()..].iter().copied().map(Value::integer).collect_vec();
        let spare = (self.stage.is_spare_compared && !spare.is_empty())
            .then(|| ("X".into(), Value::List(spare.into())));
        (
            board.cells().map(|cell| (cell, self.digit(cell))).collect(),
            board
                .cells()
                .filter(|_| *values != Values::Digits)
                .map(|cell| (cell, halves(self.value(cell))))
                .collect(),
            covered.iter().map(|&cell| (cell, self.is_shaded(cell))).collect(),
            compared
                .map(|(declaration, choice)| (declaration.sort.name().into(), choice.value.clone()))
                .chain(spare)
                .collect(),
        )
    }
}
