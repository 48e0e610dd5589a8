//! The rating of puzzles with clues, against a plain reading of its definition on random 6x6 killers.

use std::collections::BTreeSet;

use clausoku::Deadline;
use clausoku::logic::{Rating, Study};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::explanations::compile;

type Cage = (Vec<usize>, usize);

/// For each cell, a bit for each digit from 1, and bit 0 once it is placed.
type Marks = [u8; 36];

fn houses() -> impl Iterator<Item = Vec<usize>> {
    let kinds: [fn(usize) -> usize; 3] =
        [|cell| cell / 6, |cell| cell % 6, |cell| cell / 12 * 2 + cell % 6 / 3];
    iproduct!(kinds, 0..6).map(|(kind, number)| (0..36).filter(|&cell| kind(cell) == number).collect())
}

enum Unit {
    /// Cells and digits, of which one is true.
    Set(Vec<(usize, u8)>),
    /// Some cells, and the ways to fill them.
    Condition(Vec<usize>, Vec<Vec<u8>>),
}

struct Killer {
    /// For each cell and digit, what it leaves of every cell.
    links: Vec<Marks>,
    units: Vec<Unit>,
    start: Marks,
}

impl Killer {
    fn new(cages: &[Cage]) -> Self {
        let (mut links, mut units, mut start) = (vec![[!0; 36]; 36 * 7], Vec::new(), [0b111_1110; 36]);
        units.extend((0..36).map(|cell| Unit::Set((1..=6).map(|digit| (cell, 1 << digit)).collect())));
        for (house, digit) in houses().cartesian_product(1..=6) {
            units.push(Unit::Set(house.iter().map(|&cell| (cell, 1 << digit)).collect()));
        }
        for (group, digit) in
            houses().chain(cages.iter().map(|(cells, _)| cells.clone())).cartesian_product(1..=6)
        {
            group
                .iter()
                .permutations(2)
                .for_each(|pair| links[pair[0] * 7 + digit][*pair[1]] &= !(1 << digit));
        }
        for (cells, total) in cages {
            match cells[..] {
                [only] => start[only] = 1 << total,
                [a, b] => iproduct!([(a, b), (b, a)], 1..=6).for_each(|((from, to), digit)| {
                    links[from * 7 + digit][to] &=
                        (1..=6).filter(|other| digit + other == *total).fold(1, |all, other| all | 1 << other)
                }),
                _ => {
                    let ways =
                        (1..=6).permutations(cells.len()).filter(|way| way.iter().sum::<usize>() == *total);
                    units.push(Unit::Condition(
                        cells.clone(),
                        ways.map(|way| way.iter().map(|digit| 1 << digit).collect()).collect(),
                    ));
                }
            }
        }
        Self { links, units, start }
    }

    fn placed(&self, marks: Marks, cell: usize, digit: u8) -> Marks {
        let allowed = self.links[cell * 7 + digit.ilog2() as usize];
        std::array::from_fn(|other| if other == cell { digit | 1 } else { marks[other] & allowed[other] })
    }

    /// `None` if it fails.
    fn applied(&self, unit: usize, mut marks: Marks) -> Option<Marks> {
        match &self.units[unit] {
            Unit::Set(members) => {
                match members.iter().filter(|(cell, digit)| marks[*cell] & digit != 0).at_most_one() {
                    Ok(only) => only.map(|&(cell, digit)| self.placed(marks, cell, digit)),
                    Err(_) => Some(marks),
                }
            }
            Unit::Condition(cells, ways) => {
                let left = ways
                    .iter()
                    .filter(|way| cells.iter().zip(*way).all(|(&cell, digit)| marks[cell] & digit != 0))
                    .collect_vec();
                for (place, &cell) in cells.iter().enumerate() {
                    marks[cell] &= left.iter().fold(1, |all, way| all | way[place]);
                }
                (!left.is_empty()).then_some(marks)
            }
        }
    }

    fn closed(&self, units: &[usize], marks: Marks) -> Option<Marks> {
        let next = units.iter().try_fold(marks, |marks, &unit| self.applied(unit, marks))?;
        if next == marks { Some(marks) } else { self.closed(units, next) }
    }

    fn fails(&self, marks: Marks, used: &[usize], length: usize) -> bool {
        let Some(marks) = self.closed(used, marks) else { return true };
        let mut next = (0..self.units.len())
            .filter(|&unit| used.len() < length && self.applied(unit, marks) != Some(marks));
        next.any(|unit| self.fails(marks, &[used, &[unit]].concat(), length))
    }

    /// `None` if it is over `most`.
    fn rating(&self, most: usize) -> Option<usize> {
        let (sets, mut marks, mut length) = ((0..36 * 4).collect_vec(), self.start, 0);
        while length <= most {
            marks = self.closed(&sets, marks).unwrap();
            if marks.iter().all(|cell| cell & 1 == 1) {
                return Some(length);
            }
            let before = marks;
            for (cell, digit) in iproduct!(0..36, (1..=6).map(|digit| 1 << digit)) {
                if marks[cell] & (digit | 1) == digit
                    && self.fails(self.placed(marks, cell, digit), &[], length)
                {
                    marks[cell] &= !digit;
                }
            }
            length += usize::from(marks == before);
        }
        None
    }
}

fn random_cages(rng: &mut Rng) -> Vec<Cage> {
    let mut digits = [1, 2, 3, 4, 5, 6];
    rng.shuffle(&mut digits);
    let digit = |cell: usize| digits[(cell / 6 * 3 + cell / 12 + cell % 6) % 6];
    let (mut free, mut cages) = (BTreeSet::<usize>::from_iter(0..36), Vec::new());
    while let Some(first) = free.pop_first() {
        let mut cells = vec![first];
        for _ in 0..rng.usize(1..4) {
            let touches = |next: usize| {
                cells.iter().any(|&cell| (cell / 6).abs_diff(next / 6) + (cell % 6).abs_diff(next % 6) == 1)
            };
            let fits = free
                .iter()
                .copied()
                .filter(|&next| touches(next) && cells.iter().all(|&cell| digit(cell) != digit(next)));
            cells.extend(rng.choice(fits.collect_vec()).filter(|next| free.remove(next)));
        }
        cages.push((cells.clone(), cells.into_iter().map(digit).sum()));
    }
    cages
}

/// `None` unless it is unique.
fn rated(text: &str) -> Option<Option<usize>> {
    let study = Study::new(compile(text).into(), None).unwrap();
    assert!(!study.has_only_links());
    Some(study.rate(&[Rating::B], &Deadline::never()).unwrap()?[0])
}

fn written<'a>(cages: impl Iterator<Item = &'a Cage>, moved: impl Fn(usize) -> usize) -> String {
    let name = |&cell: &usize| format!("r{}c{}", moved(cell) / 6 + 1, moved(cell) % 6 + 1);
    let lines =
        cages.map(|(cells, total)| format!("cage {} total {total}", cells.iter().map(name).join("-")));
    format!("sudoku 6x6\n{}\n", lines.format("\n"))
}

#[test]
fn it_is_that_of_the_definition_in_any_order_of_lines_and_any_way_up() {
    let (mut rng, mut seen) = (Rng::with_seed(1), Vec::new());
    for cages in (0..200).map(|_| random_cages(&mut rng)) {
        let text = written(cages.iter(), |cell| cell);
        let Some(rating) =
            rated(&text).filter(|&rating| seen.iter().filter(|&&other| other == rating).count() < 4)
        else {
            continue;
        };
        assert_eq!(rating.filter(|&length| length <= 3), Killer::new(&cages).rating(3), "{text}");
        assert_eq!(rated(&written(cages.iter().rev(), |cell| 35 - cell)), Some(rating), "{text}");
        seen.push(rating);
    }
    assert!((1..=3).all(|length| seen.contains(&Some(length))), "{seen:?}");
}

#[test]
fn a_clue_that_says_nothing_new_leaves_the_rating_of_a_classic() {
    let (mut rng, mut seen, never) = (Rng::with_seed(2), BTreeSet::new(), Deadline::never());
    let grid = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/chains.txt")).unwrap();
    let (classic, solution) =
        (clausoku::Puzzle::parse("grid", &grid).unwrap(), compile(&grid).solve(&never).unwrap().unwrap());
    let empty = solution.digits.into_iter().filter(|entry| !classic.givens().contains(entry)).collect_vec();
    for count in (0..3).cycle().take(24) {
        let puzzle = clausoku::Puzzle::from(
            classic.with_more_givens(rng.choose_multiple(empty.iter().copied(), count)),
        );
        let text = puzzle.write(clausoku::Format::Rules).unwrap();
        let plain =
            Study::new(compile(&text).into(), None).unwrap().rate(&[Rating::B], &never).unwrap().unwrap()[0];
        let (cells, digits): (Vec<_>, Vec<_>) = classic.givens().take(3).unzip();
        let sum = format!(
            "rule {} = {}\n",
            cells.iter().map(|cell| format!("D({cell})")).join(" + "),
            digits.iter().sum::<i64>()
        );
        assert_eq!(rated(&(text + &sum)), Some(plain));
        seen.insert(plain);
    }
    assert!(seen.len() > 3, "{seen:?}");
}

#[test]
fn a_whip_through_the_first_candidate_is_found_like_any_other() {
    let rules = "givens r3c5=1 r3c1=5 r5c6=2 r4c1=2 r6c2=1 r1c6=4
        whispers r2c4-r2c5-r2c6 gap 2\nwhispers r2c1-r3c1 gap 2\nwhispers r2c2-r3c2 gap 2\nwhispers r4c3-r4c4 gap 2
        thermo r6c4-r6c3\nthermo r4c6-r5c6\nthermo r4c2-r5c2\nthermo r1c5-r1c4
        kropki r3c2-r3c3 white\nkropki r3c4-r4c4 white";
    let turn = |(before, next): (char, char)| match next.to_digit(10) {
        Some(number) if "rc".contains(before) => char::from_digit(7 - number, 10).unwrap(),
        _ => next,
    };
    for rules in
        [rules.into(), " ".chars().chain(rules.chars()).tuple_windows().map(turn).collect::<String>()]
    {
        let text = format!("sudoku 6x6 boxes none\n{}", rules.lines().map(str::trim).join("\n"));
        let study = Study::new(compile(&text).into(), None).unwrap();
        assert_eq!(study.rate(&[Rating::SW], &Deadline::never()).unwrap().unwrap(), [Some(5)]);
    }
}
