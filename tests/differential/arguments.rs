//! Random boards, and random arguments of any type for the clues on them.

use clausoku_language::formula::Type;
use fastrand::Rng;
use itertools::Itertools;

const ALPHABETS: &[[i64; 4]] =
    &[[1, 2, 3, 4], [0, 1, 2, 3], [1, -1, 0, 2], [2, -3, 5, 0], [3, 1, 6, 4], [2, 1, 4, 9], [-2, 1, 3, -1]];

const MODIFIERS: &[(&str, &str)] = &[("0.5", "0"), ("2", "0"), ("-1.5", "1"), ("1", "-0.5"), ("0", "2")];

pub(super) struct Dealer {
    pub rng: Rng,
    /// A YAML mapping on one line.
    pub board: String,
    symbols: Vec<i64>,
    /// Cells are mostly dealt in turn, so that repeats occur but are not the rule.
    cells: Vec<String>,
}

impl Dealer {
    /// A board with as many symbols, from two to four, as keep its fillings within `fillings`.
    /// Its first row is always whole.
    pub fn new(mut rng: Rng, (rows, columns): (usize, usize), fillings: usize) -> Self {
        let mut cells =
            itertools::iproduct!(1..=rows, 1..=columns).map(|(r, c)| format!("\"r{r}c{c}\"")).collect_vec();
        if rows > 1 && rng.u8(..4) == 0 {
            cells.remove(rng.usize(columns..cells.len()));
        }
        let size = (3..=4usize).rfind(|size| size.pow(cells.len() as u32) <= fillings).unwrap_or(2);
        let symbols = ALPHABETS[rng.usize(..ALPHABETS.len())][..size].to_vec();
        let regions = cells.chunks(2).map(|region| format!("[{}]", region.join(", "))).join(", ");
        let shape = format!("rows: {rows}, cols: {columns}, activeCells: [{}]", cells.join(", "));
        let board = format!("{{{shape}, symbols: {symbols:?}, regions: [{regions}]}}");
        if rng.u8(..4) > 0 {
            rng.shuffle(&mut cells);
        }
        Self { rng, board, symbols, cells }
    }

    pub fn modifier(&mut self) -> (&'static str, &'static str) {
        self.one_of(MODIFIERS)
    }

    pub fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())].clone()
    }

    /// As it is written in a rule line.
    pub fn argument(&mut self, ty: &Type) -> String {
        match ty {
            Type::Boolean => self.rng.bool().to_string(),
            Type::Cell if self.rng.u8(..8) == 0 => self.one_of(&self.cells.clone()),
            Type::Cell => {
                self.cells.rotate_left(1);
                self.cells[self.cells.len() - 1].clone()
            }
            Type::Digit => self.one_of(&self.symbols.clone()).to_string(),
            Type::Value | Type::Number if self.rng.u8(..4) == 0 => {
                self.one_of(&["0.5", "1.5", "-0.5"]).into()
            }
            Type::Position | Type::Value | Type::Number => {
                self.one_of(&[-1, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6]).to_string()
            }
            Type::Text => self.one_of(&["\"one\"", "\"two\""]).into(),
            Type::Enum(members) => format!("{:?}", self.one_of(members)),
            Type::Expression => self.expression(2),
            Type::Clause => {
                let cells = self.argument(&Type::Cell.list());
                format!(r#"{{"rule":"{}","args":{{"cells":{cells}}}}}"#, self.one_of(&["unique", "cage"]))
            }
            Type::Set(member) | Type::List(member) | Type::Collection(member) => {
                let lengths: &[usize] = if **member == Type::Cell {
                    &[1, 2, 2, 2, 2, 3, 3, 4]
                } else {
                    &[0, 1, 1, 1, 2, 2, 2, 3]
                };
                format!("[{}]", (0..self.one_of(lengths)).map(|_| self.argument(member)).join(","))
            }
            Type::Optional(_) if self.rng.u8(..4) == 0 => "null".into(),
            Type::Optional(inner) => self.argument(inner),
            Type::Record(fields) => {
                let mut fields = fields.iter().map(|(name, ty)| format!("{name:?}:{}", self.argument(ty)));
                format!("{{{}}}", fields.join(","))
            }
            other => panic!("no parameter is {}", other.described()),
        }
    }

    fn expression(&mut self, depth: u8) -> String {
        match self.rng.u8(..if depth == 0 { 3 } else { 8 }) {
            0 => format!(r#"{{"op":"number","value":{}}}"#, self.rng.i8(-1..4)),
            1 | 2 => format!(r#"{{"op":"letter","name":"{}"}}"#, self.one_of(&["A", "B"])),
            _ => {
                let (left, right) = (self.expression(depth - 1), self.expression(depth - 1));
                format!(
                    r#"{{"op":"{}","left":{left},"right":{right}}}"#,
                    self.one_of(&["+", "-", "*", "/", "^"])
                )
            }
        }
    }
}
