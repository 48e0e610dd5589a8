//! Random formulas for `rule` lines. Each mentions the answer, and none tells rows from columns.

use std::rc::Rc;

use clausoku::Cell;
use itertools::Itertools;

use super::claim::{Claim, is_connected, offset};
use super::lines::Setter;
use super::stage::{Reading, World, halves};

type CellTest = Rc<dyn Fn(&World, Cell) -> bool>;
type Connective = fn(&[bool]) -> bool;

/// A statement about the cell `c`.
struct Test {
    text: String,
    holds: CellTest,
    reads_shade: bool,
}

const PLAIN: Reading = Reading::AsWritten;

impl Setter<'_> {
    fn test(&mut self) -> Test {
        let (stage, digit) = (self.stage, self.digit());
        let test = |text: String, holds| Test {
            reads_shade: text.contains("shaded") || text.contains('H') && !text.contains("Hot"),
            text,
            holds,
        };
        match self.rng.usize(..4 + 2 * stage.declarations.len()) {
            0 => test(format!("D(c) = {digit}"), Rc::new(move |w: &World, c| w.d(c, PLAIN) == 2 * digit)),
            1 => test(format!("V(c) > {digit}"), Rc::new(move |w: &World, c| w.v(c, PLAIN) > 2 * digit)),
            2 if self.is_shaded => {
                test(self.one_of(&["shaded(c)", "c in H"]).into(), Rc::new(|w: &World, c| w.is_shaded(c)))
            }
            3 if self.is_shaded => test(
                "shaded(c) or c notin C".into(),
                Rc::new(|w: &World, c| w.is_shaded(c) || !w.stage.board.contains(c)),
            ),
            2 | 3 => test("odd(D(c))".into(), Rc::new(|w: &World, c| w.d(c, PLAIN) % 4 != 0)),
            drawn => {
                let place = (drawn - 4) / 2;
                let mark = stage.declarations[place].sort.mark();
                test(mark.into(), Rc::new(move |w: &World, c| w.choices[place].marked.contains(&c)))
            }
        }
    }

    /// A claim that asks `test` of `cells`.
    fn asking(
        text: String,
        test: Test,
        cells: Vec<Cell>,
        of: impl Fn(Vec<Cell>, Vec<Cell>) -> bool + 'static,
    ) -> Claim {
        let shades = if test.reads_shade { cells.clone() } else { vec![] };
        let holds = move |world: &World, _| {
            let (passing, failing) = cells.iter().partition(|&&cell| (test.holds)(world, cell));
            of(passing, failing)
        };
        Claim::new(text, holds).shading(shades)
    }

    fn atom(&mut self) -> Claim {
        let (every, test, cells) = (self.stage.cells.clone(), self.test(), self.cells(2..=3));
        let (a, listed, said) = (cells[0], cells.iter().join(", "), test.text.clone());
        match self.rng.u8(..14) {
            0..=3 => Self::asking(format!("({said}) where c = {a}"), test, vec![a], |passing, _| {
                passing.len() == 1
            }),
            4 => {
                Self::asking(format!("exists c:cell: {said}"), test, every, |passing, _| !passing.is_empty())
            }
            5 => Self::asking(
                format!("forall c:cell: c = {a} or {said}"),
                test,
                others(&every, a),
                |_, failing| failing.is_empty(),
            ),
            6 => {
                let count = self.rng.usize(0..4);
                let board = self.stage.board.cells().collect();
                Self::asking(format!("(count c in C: {said}) = {count}"), test, board, move |passing, _| {
                    passing.len() == count
                })
            }
            7 => {
                let (name, offsets) = self.one_of(&[
                    ("king", &[(0, 1), (1, 1)][..]),
                    ("orthogonal", &[(0, 1)]),
                    ("knight", &[(1, 2)]),
                ]);
                let near = every.into_iter().filter(|&cell| offsets.contains(&offset(a, cell))).collect_vec();
                let head = match self.rng.u8(..3) {
                    0 => format!("c in moves(\"{name}\", {a}):"),
                    1 => format!("c:cell: moveRelation(\"{name}\", {a}, c) and"),
                    _ => format!("c:cell: {}(c, {a}) and", name.trim_end_matches("ogonal")),
                };
                match near.is_empty() {
                    true => self.atom(),
                    false => Self::asking(format!("exists {head} ({said})"), test, near, |passing, _| {
                        !passing.is_empty()
                    }),
                }
            }
            8 => Self::asking(
                format!("connected({{c in {{{listed}}}: {said}}})"),
                test,
                cells,
                |passing, _| is_connected(passing),
            ),
            9 if self.is_shaded => {
                let (shades, text) = (cells.clone(), format!("|H intersect {{{listed}}}| = 1"));
                Claim::new(text, move |w, _| cells.iter().filter(|&&cell| w.is_shaded(cell)).count() == 1)
                    .shading(shades)
            }
            10 if every.len() <= 6 => {
                let total = 2 * self.rng.i64(1..5);
                let text = format!(
                    "exists S:set<cell>: |S| = 2 and connected(S) and valueSum(S) = {}",
                    halves(total)
                );
                let adds_up = move |w: &World, (a, b): (&Cell, &Cell)| {
                    offset(*a, *b) == (0, 1) && w.v(*a, PLAIN) + w.v(*b, PLAIN) == total
                };
                Claim::new(text, move |w, _| every.iter().tuple_combinations().any(|pair| adds_up(w, pair)))
            }
            11 => {
                let total = self.digit() + self.digit();
                let text = format!("exists k in Integers: 2 * k + {total} = sum_D({{{listed}}})");
                Claim::new(text, move |w, _| {
                    (cells.iter().map(|&cell| w.d(cell, PLAIN)).sum::<i64>() / 2 - total) % 2 == 0
                })
            }
            12 => self.mention(),
            _ => Claim::new(format!("noRepeats(list({listed}))"), move |w, _| {
                cells.iter().map(|&cell| w.d(cell, PLAIN)).all_unique()
            }),
        }
    }

    pub fn formula(&mut self, depth: u8) -> Claim {
        if depth == 0 {
            return self.atom();
        }
        let parts = vec![self.formula(depth - 1), self.formula(depth - 1)];
        let connectives: [(&str, Connective); 5] = [
            ("or", |truths| truths[0] || truths[1]),
            ("or not", |truths| truths[0] || !truths[1]),
            ("and", |truths| truths[0] && truths[1]),
            ("implies", |truths| !truths[0] || truths[1]),
            ("iff", |truths| truths[0] == truths[1]),
        ];
        let (word, test) = self.one_of(&connectives);
        Claim::of(format!("({}) {word} ({})", parts[0].text, parts[1].text), parts, test)
    }

    /// A set and its complement are both connected, from which the compiler draws conclusions.
    pub fn two_sides(&mut self) -> Claim {
        let test = self.test();
        let text =
            format!("let S = {{c in EveryCell: {}}}; connected(S) and connected(EveryCell - S)", test.text);
        Self::asking(text, test, self.stage.cells.clone(), |inside, outside| {
            is_connected(inside) && is_connected(outside)
        })
    }

    /// Each cell of the board has a partner with another digit. It has too many witnesses to be denied.
    pub fn pairing(&mut self) -> Claim {
        let must_touch = self.rng.bool();
        let text = format!(
            "exists P:set<set<cell>>: partition(P, EveryCell) and forall c in C: |part(P, c)| = 2 and noRepeats(part(P, c)){}",
            if must_touch { " and connected(part(P, c))" } else { "" }
        );
        fn pairs_up(world: &World, cells: &[Cell], must_touch: bool) -> bool {
            let Some(&first) = cells.first().filter(|first| world.stage.board.contains(**first)) else {
                return true;
            };
            let suits = |other: &&Cell| {
                world.d(first, PLAIN) != world.d(**other, PLAIN)
                    && (!must_touch || offset(first, **other) == (0, 1))
            };
            cells.iter().filter(suits).any(|&other| pairs_up(world, &others(&cells[1..], other), must_touch))
        }
        Claim::new(text, move |world, _| pairs_up(world, &world.stage.cells, must_touch))
    }
}

fn others(cells: &[Cell], but: Cell) -> Vec<Cell> {
    cells.iter().copied().filter(|&cell| cell != but).collect()
}
