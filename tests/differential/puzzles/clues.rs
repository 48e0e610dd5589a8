//! Random clues of some kinds, among them those that hold other clues.

use clausoku::Cell;
use itertools::{Itertools, iproduct};

use super::claim::{Claim, is_connected, offset};
use super::lines::Setter;
use super::stage::{Reading, World};

pub const CUSTOM_RULES: &str = "```custom-rules
- id: gentle
  parameters: {line: list<cell>}
  maths: 'forall p in steps(line, false): D(p[0]) <= V(p[1]) and face(p[0]) <= face(p[1]) + 1'
```";

#[derive(Clone)]
pub struct Clue {
    /// Its text is that of a line, without what may stand around the kind and its arguments.
    pub claim: Claim,
    /// As it is written inside another.
    pub record: String,
    /// Those that a condition tests.
    pub cells: Option<Vec<Cell>>,
    pub names_channel: bool,
}

impl Clue {
    fn new(kind: &str, cells: Option<(&str, &[Cell])>, arguments: &[(&str, String)], claim: Claim) -> Self {
        let quoted = cells.map(|(name, cells)| {
            (name, format!("[{}]", cells.iter().map(|cell| format!("\"{cell}\"")).join(",")))
        });
        let fields =
            quoted.iter().chain(arguments).map(|(name, value)| format!("\"{name}\":{value}")).join(",");
        let bare = cells.map(|(_, cells)| format!(" {}", cells.iter().join("-"))).unwrap_or_default();
        let named = arguments.iter().map(|(name, value)| format!(" {name} {value}")).join("");
        Self {
            claim: Claim { text: format!("{kind}{bare}{named}"), ..claim },
            record: format!(r#"{{"rule":"{kind}","args":{{{fields}}}}}"#),
            cells: cells.map(|(_, cells)| cells.to_vec()),
            names_channel: arguments.iter().any(|(name, _)| *name == "channel"),
        }
    }

    /// A kind that takes these clues, and asks `test` of how many are false.
    pub fn holding(
        kind: &str,
        clues: &[Self],
        more: &[(&str, String)],
        test: impl Fn(usize) -> bool + 'static,
    ) -> Self {
        let listed = [("clues", format!("[{}]", clues.iter().map(|clue| &clue.record).join(",")))];
        let parts = clues.iter().map(|clue| clue.claim.clone()).collect();
        let claim = Claim::of(String::new(), parts, move |truths| {
            test(truths.iter().filter(|&&truth| !truth).count())
        });
        Self::new(kind, None, &[&listed[..], more].concat(), claim)
    }
}

fn meaning(holds: impl Fn(&World, Reading) -> bool + 'static) -> Claim {
    Claim::new(String::new(), holds)
}

fn each_step(cells: &[Cell], test: impl Fn(&World, Reading, Cell, Cell) -> bool + 'static) -> Claim {
    let cells = cells.to_vec();
    meaning(move |world, reading| cells.iter().tuple_windows().all(|(&a, &b)| test(world, reading, a, b)))
}

impl Setter<'_> {
    pub fn clue(&mut self, depth: u8) -> Clue {
        let (cells, board) = (self.cells(2..=3), self.stage.board.cells().collect_vec());
        let (as_set, as_line, members) =
            (Some(("cells", &cells[..])), Some(("line", &cells[..])), cells.clone());
        match self.rng.u8(..if depth > 0 { 16 } else { 11 }) {
            0..=2 => self.cage(cells),
            3 => Clue::new("thermo", as_line, &[], each_step(&cells, |w, r, a, b| w.v(a, r) < w.v(b, r))),
            4 => {
                Clue::new("slow-thermo", as_line, &[], each_step(&cells, |w, r, a, b| w.d(a, r) <= w.d(b, r)))
            }
            5 => Clue::new(
                "unique",
                as_set,
                &[],
                meaning(move |w, r| members.iter().map(|&c| w.face(c, r)).all_unique()),
            ),
            6 if self.is_shaded => {
                let (centre, around) = (cells[0], move |centre, cell: &Cell| offset(centre, *cell).1 <= 1);
                let near = board.into_iter().filter(|cell| around(centre, cell)).collect_vec();
                let shades = near.clone();
                let counts = move |w: &World, r| {
                    2 * near.iter().filter(|&&c| w.is_shaded(c)).count() as i64 == w.d(centre, r)
                };
                let claim = meaning(move |w, r| !w.is_shaded(centre) && counts(w, r)).shading(shades);
                Clue::new("minesweeper", Some(("cells", &cells[..1])), &[], claim)
            }
            7 if self.is_shaded => Clue::new("yin-yang", None, &[], meaning(is_yin_yang).shading(board)),
            8 => {
                let (kind, offsets) =
                    self.one_of(&[("anti-king", &[(0, 1), (1, 1)][..]), ("anti-knight", &[(1, 2)])]);
                let pairs = board
                    .into_iter()
                    .tuple_combinations()
                    .filter(|&(a, b)| offsets.contains(&offset(a, b)))
                    .collect_vec();
                match pairs.is_empty() {
                    true => self.clue(depth),
                    false => Clue::new(
                        kind,
                        None,
                        &[],
                        meaning(move |w, r| pairs.iter().all(|&(a, b)| w.face(a, r) != w.face(b, r))),
                    ),
                }
            }
            9 => {
                let is_gentle =
                    |w: &World, r, a, b| w.d(a, r) <= w.v(b, r) && w.face(a, r) <= w.face(b, r) + 2;
                Clue::new("#gentle", as_line, &[], each_step(&cells, is_gentle))
            }
            6 | 7 | 10 => {
                let gap = self.rng.i64(1..=2);
                let claim = each_step(&cells, move |w, r, a, b| (w.v(a, r) - w.v(b, r)).abs() >= 2 * gap);
                Clue::new("whispers", as_line, &[("gap", gap.to_string())], claim)
            }
            drawn => {
                let clues = (0..self.rng.usize(1..=3)).map(|_| self.clue(depth - 1)).collect_vec();
                let (all, count) = (clues.len(), self.rng.usize(0..=2));
                type Comparison = fn(&usize, &usize) -> bool;
                let comparisons: [(&str, Comparison); 3] =
                    [("exactly", usize::eq), ("at-least", usize::ge), ("at-most", usize::le)];
                let (word, compare) = self.one_of(&comparisons);
                let counted = [("comparison", format!("\"{word}\"")), ("count", count.to_string())];
                match drawn {
                    11 | 12 => Clue::holding("any-of", &clues, &[], move |broken| broken < all),
                    13 => Clue::holding("all-of", &clues, &[], |broken| broken == 0),
                    _ => {
                        Clue::holding("clue-count", &clues, &counted, move |broken| compare(&broken, &count))
                    }
                }
            }
        }
    }

    fn cage(&mut self, cells: Vec<Cell>) -> Clue {
        let (repeats, channel) = (self.rng.bool(), self.one_of(&[None, None, None, Some("D"), Some("V")]));
        let reading = self.one_of(&[Reading::OnD, Reading::OnV]);
        let total: i64 = cells.iter().map(|&cell| self.planted.v(cell, reading)).sum();
        let mut arguments = vec![("total", (total as f64 / 2.0).to_string())];
        arguments.extend(repeats.then(|| ("repeats", "true".into())));
        arguments.extend(channel.map(|channel| ("channel", format!("\"{channel}\""))));
        let members = cells.clone();
        let claim = meaning(move |w, r| {
            let added =
                members.iter().map(|&cell| if channel == Some("D") { w.d(cell, r) } else { w.v(cell, r) });
            added.sum::<i64>() == total
                && (repeats || members.iter().map(|&cell| w.face(cell, r)).all_unique())
        });
        let claim = if channel.is_some() { claim.read(Reading::AsWritten) } else { claim };
        Clue::new("cage", Some(("cells", &cells)), &arguments, claim)
    }
}

fn is_yin_yang(world: &World, _: Reading) -> bool {
    let board = &world.stage.board;
    let is_mixed = |corner: Cell| {
        let square = iproduct!(0..2, 0..2)
            .map(|(down, right)| Cell::new(corner.row() as u16 + down, corner.column() as u16 + right));
        !square.clone().all(|cell| board.contains(cell))
            || !square.map(|cell| world.is_shaded(cell)).all_equal()
    };
    let side = |shade| board.cells().filter(move |&cell| world.is_shaded(cell) == shade);
    is_connected(side(true)) && is_connected(side(false)) && board.cells().all(is_mixed)
}
