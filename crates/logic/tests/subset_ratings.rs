//! The ratings with subsets against a plain reading of their definitions, on 6x6 pencil marks.

use std::collections::BTreeSet;

use clausoku_base::Deadline;
use clausoku_logic::{Candidate, Family, Layout, Limits, Position, Rating, Structure};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

/// A row, a column and a digit.
type Mark = [usize; 3];

/// Whether each is still there, and whether it is placed.
#[derive(Clone)]
struct Grid {
    has: [[[bool; 6]; 6]; 6],
    is_placed: [[bool; 6]; 6],
}

/// Its rows are base sets, and its columns are covers.
type Matrix = [[Mark; 6]; 6];

/// Each of its base sets, and each cover with the members that those have there.
struct Subset {
    bases: Vec<[Mark; 6]>,
    covers: Vec<([Mark; 6], Vec<Mark>)>,
}

fn in_box(number: usize, place: usize, digit: usize) -> Mark {
    [number / 2 * 2 + place / 3, number % 2 * 3 + place % 3, digit]
}

fn matrices() -> impl Iterator<Item = Matrix> {
    let marks: [fn(usize, usize, usize) -> Mark; 4] =
        [|row, a, b| [row, a, b], |column, a, b| [a, column, b], in_box, |digit, a, b| [a, b, digit]];
    iproduct!(marks, 0..6, [false, true]).map(|(mark, which, is_turned)| {
        std::array::from_fn(|a| {
            std::array::from_fn(|b| if is_turned { mark(which, b, a) } else { mark(which, a, b) })
        })
    })
}

fn sets() -> &'static [[Mark; 6]] {
    static SETS: std::sync::LazyLock<Vec<[Mark; 6]>> =
        std::sync::LazyLock::new(|| matrices().flatten().unique().collect());
    &SETS
}

fn are_linked(a @ [row, column, digit]: Mark, b @ [other_row, other_column, other]: Mark) -> bool {
    let share_box = (row / 2, column / 3) == (other_row / 2, other_column / 3);
    a != b
        && (a[..2] == b[..2] || (digit == other && (row == other_row || column == other_column || share_box)))
}

fn all_marks() -> impl Iterator<Item = Mark> {
    iproduct!(0..6, 0..6, 0..6).map(Mark::from)
}

fn linked_to(mark: Mark) -> Vec<Mark> {
    all_marks().filter(|&other| are_linked(mark, other)).collect()
}

impl Subset {
    fn excluded(&self) -> Vec<Mark> {
        let covered = self.covers.iter().flat_map(|(cover, _)| *cover);
        covered.filter(|mark| self.bases.iter().all(|base| !base.contains(mark))).collect()
    }
}

impl Grid {
    fn has(&self, [row, column, digit]: Mark) -> bool {
        self.has[row][column][digit]
    }

    fn left(&self, set: &[Mark; 6]) -> impl Iterator<Item = Mark> {
        set.iter().copied().filter(|&mark| self.has(mark))
    }

    fn open(&self) -> Vec<Mark> {
        all_marks().filter(|&mark| self.has(mark) && !self.is_placed[mark[0]][mark[1]]).collect()
    }

    fn without(&self, marks: &[Mark]) -> Self {
        let mut next = self.clone();
        marks.iter().for_each(|&[row, column, digit]| next.has[row][column][digit] = false);
        next
    }

    fn with(&self, mark: Mark) -> Self {
        let mut next = self.without(&linked_to(mark));
        next.is_placed[mark[0]][mark[1]] = true;
        next
    }

    fn single(&self, set: &[Mark; 6]) -> Option<Mark> {
        self.left(set).exactly_one().ok().filter(|&[row, column, _]| !self.is_placed[row][column])
    }

    fn with_singles(self) -> Self {
        sets()
            .iter()
            .find_map(|set| self.single(set))
            .map_or(self.clone(), |single| self.with(single).with_singles())
    }

    fn subsets(&self, size: usize, spare: usize) -> Vec<Subset> {
        let mut all = Vec::new();
        for matrix in matrices() {
            let open =
                matrix.into_iter().filter(|base| (2..=size + spare).contains(&self.left(base).count()));
            for bases in open.combinations(size) {
                let inside = |column: usize| {
                    bases.iter().map(|base| base[column]).filter(|&mark| self.has(mark)).collect_vec()
                };
                let covers = (0..6).map(|column| (matrix.map(|base| base[column]), inside(column)));
                let covers = covers.filter(|(_, members)| !members.is_empty()).collect_vec();
                all.extend((covers.len() == size + spare).then_some(Subset { bases, covers }));
            }
        }
        all
    }

    /// Whether so many more base sets end in an empty one. Each object needs a base set with a `linked` member.
    fn refutes(&self, start: &Self, linked: &[Mark], is_whip: bool, length: usize) -> bool {
        let is_linked = |set: &[Mark; 6]| start.left(set).any(|mark| linked.contains(&mark));
        let goes_on = |next: Self, more: Vec<Mark>, size: usize| {
            next.refutes(
                start,
                &if is_whip { more } else { [linked, &more].concat() },
                is_whip,
                length - size,
            )
        };
        let near = sets().iter().filter(|set| is_linked(set)).collect_vec();
        let mut singles = near.iter().filter_map(|set| self.single(set)).unique().filter(|_| length > 1);
        let subsets = (2..length.min(5)).flat_map(|size| self.subsets(size, 0));
        let mut subsets = subsets.filter(|subset| {
            subset.bases.iter().any(is_linked) && subset.excluded().iter().any(|&mark| self.has(mark))
        });
        near.iter().any(|set| self.left(set).next().is_none())
            || singles.any(|single| goes_on(self.with(single), linked_to(single), 1))
            || subsets.any(|subset| {
                goes_on(self.without(&subset.excluded()), subset.excluded(), subset.bases.len())
            })
    }

    fn with_pattern(&self, is_whip: bool, length: usize) -> Vec<Mark> {
        let has_one = |&target: &Mark| self.with(target).refutes(self, &linked_to(target), is_whip, length);
        self.open().into_iter().filter(|&mark| !is_true(mark)).filter(has_one).collect()
    }

    fn with_chain(&self, length: usize) -> Vec<Mark> {
        fn sees(mark: Mark, node: &[Mark]) -> bool {
            node.iter().all(|&other| are_linked(mark, other))
        }
        fn ends(all: &[Subset], before: &[Mark], target: Mark, length: usize) -> bool {
            all.iter().filter(|almost| almost.bases.len() <= length).any(|almost| {
                let mut nodes = almost.covers.iter().map(|(_, node)| node).permutations(2);
                almost.covers.iter().any(|(_, node)| sees(before[0], node))
                    && nodes.any(|pair| {
                        before.iter().all(|&mark| sees(mark, pair[0]))
                            && (sees(target, pair[1])
                                || ends(all, pair[1], target, length - almost.bases.len()))
                    })
            })
        }
        let all = (1..=length.min(4)).flat_map(|size| self.subsets(size, 1)).collect_vec();
        let locked = (2..=length.min(4))
            .flat_map(|size| self.subsets(size, 0))
            .flat_map(|subset| subset.excluded())
            .collect_vec();
        let has_one = |&target: &Mark| {
            locked.contains(&target)
                || sets().iter().any(|set| sees(target, &self.left(set).collect_vec()))
                || ends(&all, &[target], target, length)
        };
        self.open().into_iter().filter(|&mark| !is_true(mark)).filter(has_one).collect()
    }

    /// `None` if it is over `most`.
    fn rating(mut self, rating: Rating, most: usize) -> Option<usize> {
        let mut longest = 0;
        while !self.open().is_empty() {
            let targets = |length| match rating {
                Rating::LS => self.with_chain(length),
                _ => self.with_pattern(rating == Rating::SW, length),
            };
            let lengths = if rating == Rating::LS { longest.max(1) } else { 1 }..=most;
            let (length, found) =
                lengths.map(|length| (length, targets(length))).find(|(_, found)| !found.is_empty())?;
            (longest, self) = (longest.max(length), self.without(&found).with_singles());
        }
        Some(longest)
    }
}

fn is_true([row, column, digit]: Mark) -> bool {
    digit == (row * 3 + row / 2 + column) % 6
}

fn candidate(structure: &Structure, [row, column, digit]: Mark) -> Candidate {
    structure.candidate(6 * row + column, digit)
}

/// The grid once its marks are all `moved`.
fn position<'a>(structure: &'a Structure, grid: &Grid, moved: fn(Mark) -> Mark) -> Position<'a> {
    let mut position = Position::new(structure);
    all_marks()
        .filter(|&mark| !grid.has(mark))
        .for_each(|mark| position.eliminate(candidate(structure, moved(mark))));
    position
}

fn computed(structure: &Structure, grid: &Grid, rating: Rating, moved: fn(Mark) -> Mark) -> Option<usize> {
    let solution = all_marks()
        .filter(|&mark| is_true(mark))
        .map(|mark| candidate(structure, moved(mark)))
        .sorted()
        .collect_vec();
    position(structure, grid, moved).rate(rating, &solution, &Deadline::never()).unwrap().value
}

/// False marks go at random, but leave no single, until braids of length 5 solve it.
fn random_grid(structure: &Structure, rng: &mut Rng) -> Option<Grid> {
    let mut grid = Grid { has: [[[true; 6]; 6]; 6], is_placed: Default::default() };
    let mut marks = all_marks().filter(|&mark| !is_true(mark)).collect_vec();
    rng.shuffle(&mut marks);
    marks.into_iter().find_map(|mark| {
        let next = grid.without(&[mark]);
        sets().iter().all(|set| next.single(set).is_none()).then(|| grid = next)?;
        let is_solved = grid.open().len() < 135
            && computed(structure, &grid, Rating::B, |mark| mark).is_some_and(|length| length <= 5);
        is_solved.then(|| grid.clone())
    })
}

#[test]
fn each_rating_is_that_of_its_definition_however_the_grid_is_moved() {
    let (structure, mut rng) = (Structure::new(&Layout::sudoku(2, 3)).unwrap(), Rng::with_seed(7));
    let (ratings, mut seen) = ([Rating::LS, Rating::SW, Rating::SB, Rating::B], BTreeSet::new());
    for (number, grid) in (0..50).filter_map(|_| random_grid(&structure, &mut rng)).enumerate() {
        let values = ratings.map(|rating| computed(&structure, &grid, rating, |mark| mark));
        let moved = |[row, column, digit]: Mark| [((row + 2) % 6) ^ 1, 5 - column, (digit * 5 + 2) % 6];
        assert_eq!(values, ratings.map(|rating| computed(&structure, &grid, rating, moved)));
        // They seldom differ, so each way in which they do is tried.
        if seen.insert(values) || number < 4 {
            for (rating, value) in ratings.into_iter().zip(values).take(3) {
                assert_eq!(value.filter(|&length| length <= 5), grid.clone().rating(rating, 5), "{rating:?}");
            }
        }
    }
    assert!(seen.len() > 3 && seen.iter().any(|[ls, _, sb, _]| ls != sb), "{seen:?}");
}

/// A rating hardly ever hangs on a subset, but single eliminations do.
#[test]
fn whips_and_braids_with_subsets_are_those_of_the_definition() {
    let (structure, mut rng, mut gained) =
        (Structure::new(&Layout::sudoku(2, 3)).unwrap(), Rng::with_seed(8), 0);
    for (grid, length) in
        (0..16).filter_map(|_| random_grid(&structure, &mut rng)).zip([3, 4].into_iter().cycle())
    {
        let (position, limits) =
            (position(&structure, &grid, |mark| mark), Limits { wants_all: true, longest: Some(length) });
        let [whips, braids, plain] = [Family::SWhip, Family::SBraid, Family::Braid].map(|family| {
            let targets = position
                .steps(&[family], limits, &Deadline::never())
                .unwrap()
                .into_iter()
                .flat_map(|step| step.eliminations);
            let mark = |target| {
                [structure.cell_of(target) / 6, structure.cell_of(target) % 6, structure.digit_of(target)]
            };
            targets.map(mark).sorted().dedup().collect_vec()
        });
        gained += braids.len() - plain.len();
        assert_eq!([whips, braids], [true, false].map(|is_whip| grid.with_pattern(is_whip, length)));
    }
    assert!(gained > 2, "{gained}");
}
