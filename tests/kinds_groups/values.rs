//! Kinds that say what each cell's value is. They cannot be negated.

use itertools::Itertools;

use crate::grids::{Grid, board, differ};

#[test]
fn value_modifier() {
    type Placed = fn(&Grid, &[usize]) -> bool;
    let placements: [(&str, Placed); 4] = [
        ("", |_, _| true),
        ("exactly [r1c1-r1c2]", |_, chosen| chosen.contains(&0) != chosen.contains(&1)),
        ("exactly [ALL] count 2 distinct true", |g, chosen| chosen.len() == 2 && differ(&g.at(chosen))),
        ("atMostOne [r1c1-r1c2,r1c2-r1c3]", |_, chosen| !chosen.contains(&1) || chosen.len() == 1),
    ];
    let row = board(1, 3, 0..=2).valued(|digit| vec![digit + 2, -2 * digit]);
    // Each of these leaves one digit as it is, so a modified cell may look like any other.
    for (change, twice_factor, twice_offset) in [("factor 0.5 offset 1", 1, 2), ("factor -1", -2, 0)] {
        for (groups, placed) in placements {
            row.check_plain(&format!("value-modifier {change} {groups}"), |g| {
                (0..3).powerset().any(|chosen| {
                    let value = |cell| match chosen.contains(&cell) {
                        true => twice_factor * g.digits[cell] + twice_offset,
                        false => 2 * g.digits[cell],
                    };
                    placed(g, &chosen) && (0..3).map(value).eq(g.halves.iter().copied())
                })
            });
        }
    }
}

#[test]
fn liar_cells() {
    let row = board(1, 3, 1..=3).valued(|_| vec![2, 4, 7]);
    for (count, distinct_digits, distinct_values) in [(1, true, true), (1, false, true), (2, true, false)] {
        let rule = format!(
            "liar-cells groups [r1c1-r1c2] values [1,3.5] count {count} \
             distinctDigits {distinct_digits} distinctValues {distinct_values}"
        );
        row.check_plain(&rule, |g| {
            let liars = (0..3).filter(|&cell| g.halves[cell] != 2 * g.digits[cell]).collect_vec();
            let lies = liars.iter().map(|&cell| g.halves[cell]).collect_vec();
            liars.iter().filter(|&&cell| cell < 2).count() == count
                && !lies.contains(&4)
                && (!distinct_digits || differ(&g.at(&liars)))
                && (!distinct_values || differ(&lies))
        });
    }
    row.refuses("liar-cells groups [ALL]", "`groups` and `values`");
}
