//! Kinds that come from pencil puzzles, and newer lines, arrows and outside clues.

use itertools::Itertools;

use crate::grids::{Grid, board, differ, total};

type Place = (i64, i64);

const SIDES: [Place; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Clockwise from the top left.
const RING: [Place; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];

fn cells(g: &Grid, shaded: bool) -> Vec<usize> {
    g.shaded.iter().positions(|&shade| shade == shaded).collect()
}

fn place(columns: usize, cell: usize) -> Place {
    ((cell / columns) as i64, (cell % columns) as i64)
}

/// How many rows and how many columns lie between two cells.
fn apart(columns: usize, a: usize, b: usize) -> Place {
    let (a, b) = (place(columns, a), place(columns, b));
    ((a.0 - b.0).abs(), (a.1 - b.1).abs())
}

fn share_side(columns: usize, a: usize, b: usize) -> bool {
    matches!(apart(columns, a, b), (0, 1) | (1, 0))
}

/// The shade of the cell so far down and to the right of another, if the board has such a cell.
fn shade_from(g: &Grid, columns: usize, cell: usize, (down, right): Place) -> Option<bool> {
    let (row, column) = place(columns, cell);
    let row = usize::try_from(row + down).ok()?;
    let column = usize::try_from(column + right).ok().filter(|&column| column < columns)?;
    g.shaded.get(row * columns + column).copied()
}

fn has_shaded_square(g: &Grid, columns: usize) -> bool {
    let is_corner =
        |cell| [(0, 1), (1, 0), (1, 1)].iter().all(|&by| shade_from(g, columns, cell, by) == Some(true));
    cells(g, true).into_iter().any(is_corner)
}

fn run_lengths(shades: &[bool]) -> Vec<usize> {
    shades.split(|&shade| !shade).map(|run| run.len()).filter(|&length| length > 0).collect()
}

/// Every order in which a walk from side to side visits each shaded cell once.
fn walks(g: &Grid, columns: usize) -> Vec<Vec<usize>> {
    let shaded = cells(g, true);
    let mut walks = shaded.iter().map(|&cell| vec![cell]).collect_vec();
    for _ in 1..shaded.len() {
        walks = itertools::iproduct!(&walks, &shaded)
            .filter(|&(walk, &next)| !walk.contains(&next) && share_side(columns, walk[walk.len() - 1], next))
            .map(|(walk, &next)| [walk.clone(), vec![next]].concat())
            .collect();
    }
    walks
}

/// Whether cells that share a side are one step apart on the walk, and those that share a corner two.
fn keeps_clear(walk: &[usize], columns: usize, closed: bool, diagonal_touch: bool) -> bool {
    (0..walk.len()).tuple_combinations().all(|(from, to): (usize, usize)| {
        let steps = if closed { (to - from).min(walk.len() + from - to) } else { to - from };
        match apart(columns, walk[from], walk[to]) {
            (0, 1) | (1, 0) => steps == 1,
            (1, 1) => diagonal_touch || steps == 2,
            _ => true,
        }
    })
}

#[test]
fn same_difference() {
    let even = |numbers: &[i64]| numbers.windows(2).map(|step| step[0].abs_diff(step[1])).all_equal();
    let row = board(1, 4, [-1, 0, 1, 3]);
    row.check("same-difference ALL", |g| even(&g.digits));
    row.check("same-difference ALL loop true", |g| even(&g.at(&[0, 1, 2, 3, 0])));
    let halved = board(1, 3, 1..=3).halved();
    halved.check("same-difference ALL", |g| even(&g.halves));
    halved.check(r#"same-difference ALL channel "D""#, |g| even(&g.digits));
}

#[test]
fn average_arrow() {
    let row = board(1, 4, [-1, 0, 1, 3]);
    row.check("average-arrow r1c2..r1c4 bulb r1c1", |g| g.sum(&[1, 2, 3]) == 3 * g.digits[0]);
    board(1, 3, 1..=3)
        .halved()
        .check("average-arrow r1c2-r1c3 bulb r1c1", |g| total(&g.halves[1..]) == 2 * g.halves[0]);
    row.refuses("average-arrow line [] bulb r1c1", "a cell on its shaft");
}

#[test]
fn product_arrow() {
    let row = board(1, 4, [0, 1, 2, 6]);
    row.check("product-arrow r1c2..r1c4 bulb r1c1", |g| g.digits[1..].iter().product::<i64>() == g.digits[0]);
    row.check("product-arrow r1c3-r1c4 bulb r1c1-r1c2", |g| {
        g.digits[2] * g.digits[3] == 10 * g.digits[0] + g.digits[1]
    });
    row.refuses("product-arrow r1c1 bulb []", "one in its `bulb`");
}

#[test]
fn quad_sum() {
    let square = board(2, 2, [-1, 0, 1, 3]);
    square.check("quad-sum ALL", |g| g.digits.iter().any(|&digit| 2 * digit == total(&g.digits)));
    square.refuses("quad-sum r1c1-r1c2-r2c1", "four different cells");
}

#[test]
fn rossini() {
    let rises = |g: &Grid, cells: [usize; 3]| g.at(&cells).windows(2).all(|step| step[0] < step[1]);
    let row = board(1, 4, 0..=3);
    row.check("rossini ALL inward", |g| rises(g, [0, 1, 2]));
    row.check("rossini ALL outward", |g| rises(g, [2, 1, 0]));
    row.check("rossini ALL neither", |g| !rises(g, [0, 1, 2]) && !rises(g, [2, 1, 0]));
}

#[test]
fn next_to_nine() {
    let beside = |g: &Grid, target: i64| {
        let is_beside =
            |at: &usize| (0..4usize).any(|other| at.abs_diff(other) == 1 && g.digits[other] == target);
        (0..4usize).filter(is_beside).map(|at| g.digits[at]).sorted().dedup().collect_vec()
    };
    let row = board(1, 4, [1, 4, 2, 3]);
    for digits in [&[2][..], &[1, 3]] {
        row.check(&format!("next-to-nine ALL digits {digits:?}"), |g| beside(g, 4) == digits);
        row.check(&format!("next-to-nine ALL digits {digits:?} target 1"), |g| beside(g, 1) == digits);
    }
    row.refuses("next-to-nine ALL digits [1, 2, 3]", "one digit or two");
}

#[test]
fn battlefield() {
    let row = board(1, 4, [0, 1, 3, 5]);
    for sum in [0, 4] {
        row.check(&format!("battlefield ALL sum {sum}"), |g| {
            let (near, far) = (g.digits[0] as usize, g.digits[3] as usize);
            near <= 4 && far <= 4 && total(&g.digits[near.min(4 - far)..near.max(4 - far)]) == sum
        });
    }
}

#[test]
fn copycats() {
    let row = board(1, 3, 1..=3).valued(|_| vec![2, 4, 6]);
    for distinct in [false, true] {
        row.check_plain(&format!("copycats groups [r1c1-r1c2] distinct {distinct}"), |g| {
            (0..3usize).powerset().any(|chosen| {
                let value = |cell: usize| 2 * g.digits[if chosen.contains(&cell) { 2 - cell } else { cell }];
                chosen.contains(&0) != chosen.contains(&1)
                    && (!distinct || differ(&g.at(&chosen)))
                    && (0..3).map(value).eq(g.halves.iter().copied())
            })
        });
    }
}

#[test]
fn nurikabe() {
    let grid = board(3, 3, 1..=3).given(".11 111 112").shaded();
    let holds = |g: &Grid, clues: [(usize, i64); 2]| {
        let islands = grid.groups(cells(g, false));
        let fits = |island: &Vec<usize>| {
            let sizes = clues.iter().filter(|clue| island.contains(&clue.0)).map(|clue| clue.1);
            sizes.eq([island.len() as i64])
        };
        islands.len() == 2
            && islands.iter().all(fits)
            && grid.groups(cells(g, true)).len() == 1
            && !has_shaded_square(g, 3)
    };
    grid.check("nurikabe r1c1-r3c3", |g| holds(g, [(0, g.digits[0]), (8, 2)]));
    grid.check("nurikabe r3c3-r1c1 sizes [3, 1]", |g| holds(g, [(8, 3), (0, 1)]));
    grid.refuses("nurikabe r1c1-r3c3 sizes [3]", "as many `sizes` as cells");
    grid.refuses("nurikabe r1c1-r1c2-r1c1", "different cells");
}

#[test]
fn sight_count() {
    let seen = |g: &Grid, cell: usize| {
        let arm = |(down, right): Place| {
            let is_clear = |n: &i64| shade_from(g, 4, cell, (n * down, n * right)) == Some(g.shaded[cell]);
            (1..4).take_while(is_clear).count() as i64
        };
        1 + total(&SIDES.map(arm))
    };
    let grid = board(2, 4, 1..=4).given("1.11 1112").shaded();
    for (shade, allowed) in [("", &[false][..]), ("shaded", &[true][..]), ("either", &[false, true][..])] {
        grid.check(&format!("sight-count r1c2-r2c4 {shade}"), |g| {
            [1, 7].into_iter().all(|at: usize| allowed.contains(&g.shaded[at]) && seen(g, at) == g.digits[at])
        });
    }
    grid.check("sight-count r1c2 number 5", |g| !g.shaded[1] && seen(g, 1) == 5);
}

#[test]
fn kurotto() {
    let grid = board(2, 4, 0..=3).given("1.11 1112").shaded();
    let counts = |g: &Grid, cell: usize, number: i64| {
        let areas = grid.groups(cells(g, true));
        let beside = areas.iter().filter(|area| area.iter().any(|&other| share_side(4, cell, other)));
        !g.shaded[cell] && beside.map(|area| area.len() as i64).sum::<i64>() == number
    };
    grid.check("kurotto r1c2-r2c4", |g| counts(g, 1, g.digits[1]) && counts(g, 7, 2));
    grid.check("kurotto r1c2 number 5", |g| counts(g, 1, 5));
}

#[test]
fn snake() {
    let grid = board(3, 3, [1]).shaded();
    for (ends, known) in [("[]", vec![]), ("[r1c2]", vec![1]), ("[r1c2, r2c1]", vec![1, 3])] {
        for touch in [false, true] {
            grid.check(&format!("snake ends {ends} diagonalTouch {touch}"), |g| {
                walks(g, 3).iter().any(|walk| {
                    walk.len() >= 2
                        && known.iter().all(|end: &usize| [walk[0], walk[walk.len() - 1]].contains(end))
                        && keeps_clear(walk, 3, false, touch)
                })
            });
        }
    }
    grid.refuses("snake ends r1c1..r1c3", "at most two");
}

#[test]
fn shaded_loop() {
    board(3, 4, [1]).shaded().check_plain("shaded-loop r1c2", |g| {
        g.shaded[1]
            && walks(g, 4).iter().any(|walk| {
                walk.len() >= 4
                    && share_side(4, walk[0], walk[walk.len() - 1])
                    && keeps_clear(walk, 4, true, false)
            })
    });
}

/// The smallest loop that touches itself at a corner needs a board too large to fill in every way.
#[test]
fn shaded_loop_touches_itself_only_if_allowed() {
    let pinched = "###. #.## ##.# .###".replace(' ', "").chars().map(|shade| shade == '#').collect_vec();
    for touch in [false, true] {
        let loops = board(4, 4, [1]).shaded().solutions(&format!("shaded-loop diagonalTouch {touch}"));
        assert_eq!(loops.iter().any(|g| g.shaded == pinched), touch);
    }
}

#[test]
fn star_battle() {
    let holds = |stars: Vec<usize>, each: usize| {
        let touch = |a: usize, b: usize| matches!(apart(5, a, b), (0..=1, 0..=1));
        [0, 1].into_iter().all(|row: usize| stars.iter().filter(|&&star| star / 5 == row).count() == each)
            && !stars.iter().tuple_combinations().any(|(&a, &b)| touch(a, b))
    };
    let shading = board(2, 5, [1]).shaded();
    shading.check("star-battle stars 1 groups (Rows)", |g| holds(cells(g, true), 1));
    board(2, 5, 0..=1).check("star-battle stars 1 digits [0] groups (Rows)", |g| {
        holds(g.digits.iter().positions(|&digit| digit == 0).collect(), 1)
    });
    board(1, 5, [1])
        .shaded()
        .check("star-battle stars 2 groups (Rows)", |g| run_lengths(&g.shaded) == [1, 1]);
    assert_eq!(board(4, 4, [1]).shaded().solutions("star-battle stars 1").len(), 2);
    shading.refuses("star-battle stars -1", "0 `stars` or more");
}

#[test]
fn fillomino() {
    for grid in [board(2, 3, 1..=3), board(2, 2, [0, 1, 2, 4])] {
        grid.check("fillomino", |g| {
            grid.symbols().iter().all(|&digit| {
                let areas = grid.groups(g.digits.iter().positions(|&other| other == digit));
                areas.iter().all(|area| area.len() as i64 == digit)
            })
        });
    }
}

#[test]
fn slitherlink() {
    let fences = |g: &Grid, cell: usize| {
        let is_fence = |by: &Place| shade_from(g, 3, cell, *by).unwrap_or(false) != g.shaded[cell];
        SIDES.into_iter().filter(is_fence).count() as i64
    };
    // With a border of unshaded cells, the inside and the outside of one loop are each connected.
    let is_loop = |g: &Grid| {
        let bordered = board(5, 5, [1]);
        let inside = cells(g, true).into_iter().map(|cell| (cell / 3 + 1) * 5 + cell % 3 + 1).collect_vec();
        bordered.groups((0..25).filter(|cell| !inside.contains(cell))).len() == 1
            && bordered.groups(inside).len() == 1
    };
    let grid = board(3, 3, 0..=3).given("211 1.1 111").shaded();
    grid.check("slitherlink r1c1-r2c2", |g| is_loop(g) && fences(g, 0) == 2 && fences(g, 4) == g.digits[4]);
    board(3, 3, [1]).shaded().check("slitherlink r1c2 number 3", |g| is_loop(g) && fences(g, 1) == 3);
}

#[test]
fn nonogram() {
    let row = board(1, 6, [1]).shaded();
    for lengths in [&[][..], &[6], &[2, 1], &[1, 1, 2]] {
        row.check(&format!("nonogram ALL lengths {lengths:?}"), |g| run_lengths(&g.shaded) == lengths);
    }
    assert!(row.solutions("nonogram ALL lengths [3, 3]").is_empty());
    row.refuses("nonogram ALL lengths [0]", "1 or more");
}

#[test]
fn tapa_clue() {
    let around = |g: &Grid, cell: usize| {
        let mut ring = RING.map(|by| shade_from(g, 3, cell, by) == Some(true));
        let gap = ring.iter().position(|&shade| !shade).unwrap_or(0);
        ring.rotate_left(gap);
        run_lengths(&ring).into_iter().sorted().collect_vec()
    };
    let grid = board(3, 3, [1]).shaded();
    for lengths in [&[][..], &[8], &[3, 1], &[2, 1, 2]] {
        let sorted = lengths.iter().copied().sorted().collect::<Vec<usize>>();
        grid.check(&format!("tapa-clue cell r2c2 lengths {lengths:?}"), |g| {
            !g.shaded[4] && around(g, 4) == sorted
        });
    }
    grid.check("tapa-clue cell r1c2 lengths [1, 2]", |g| !g.shaded[1] && around(g, 1) == [1, 2]);
    grid.refuses("tapa-clue cell r2c2 lengths [0]", "from 1 to 8");
}

#[test]
fn tapa_layout() {
    let grid = board(3, 3, [1]).shaded();
    grid.check("tapa-layout", |g| grid.groups(cells(g, true)).len() == 1 && !has_shaded_square(g, 3));
}

#[test]
fn norinori() {
    let grid = board(2, 4, [1]).shaded();
    grid.check("norinori regions [r1c1..r1c3-r2c1, r1c4-r2c4..r2c2]", |g| {
        let shaded = |region: [usize; 4]| region.iter().filter(|&&cell| g.shaded[cell]).count();
        [[0, 1, 2, 4], [3, 5, 6, 7]].map(shaded) == [2, 2]
            && grid.groups(cells(g, true)).iter().all(|area| area.len() == 2)
    });
    grid.refuses("norinori", "regions");
}

#[test]
fn lits() {
    let grid = board(3, 4, [1]).shaded();
    // The distances between its cells tell a tetromino's shape.
    let shape = |piece: &[usize]| {
        let gaps = piece.iter().tuple_combinations().map(|(&a, &b)| apart(4, a, b));
        gaps.map(|(down, across)| down * down + across * across).sorted().collect_vec()
    };
    grid.check_plain("lits regions [r1c1..r3c1-r3c2..r1c2, r1c3..r3c3-r3c4..r1c4]", |g| {
        let (left, right): (Vec<usize>, Vec<usize>) =
            cells(g, true).into_iter().partition(|cell| cell % 4 < 2);
        [&left, &right].iter().all(|piece| piece.len() == 4 && grid.groups(piece.to_vec()).len() == 1)
            && grid.groups(cells(g, true)).len() == 1
            && !has_shaded_square(g, 4)
            && shape(&left) != shape(&right)
    });
    grid.refuses("lits regions [r1c1..r1c4]", "each cell of the board once");
}
