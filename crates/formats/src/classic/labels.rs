//! The numbers or letters that name the rows and columns of a grid.

use itertools::Itertools;

use super::characters::{DELIMITERS, is_gap};
use super::row::Cut;
use super::sizes::SMALLEST_SIDE;

/// The place that a label stands for, as in `3`, `c3`, `Row 3:` or `C`.
fn place(label: &str) -> Option<u32> {
    let label = label.trim_matches(|next: char| !next.is_alphanumeric());
    match label.chars().exactly_one() {
        Ok(letter) if letter.is_alphabetic() => Some(letter.to_digit(36)? - 9),
        _ => label.trim_start_matches(|next: char| !next.is_ascii_digit()).parse().ok(),
    }
}

/// Whether labels count up from 0, 1 or `A`. Letters may leave out `I`.
pub(super) fn count_up(labels: &[&str]) -> bool {
    let is_next = |(before, label): (&&str, &&str)| {
        place(label).is_some_and(|at| at.checked_sub(1) == place(before) && at > 0)
            || (before.eq_ignore_ascii_case("h") && label.eq_ignore_ascii_case("j"))
    };
    labels.len() >= SMALLEST_SIDE
        && place(labels[0]).is_some_and(|first| first <= 1)
        && labels.iter().tuple_windows().all(is_next)
}

/// The numbers of columns that `line` could be the labels of, with or without a corner before them.
pub(super) fn columns_named(line: &str) -> impl Iterator<Item = usize> {
    Cut::all().flat_map(move |cut| {
        let mut labels = cut.entries(line).collect_vec();
        labels.truncate(labels.iter().rposition(|label| !label.is_empty()).map_or(0, |last| last + 1));
        let has_corner =
            labels.first().is_some_and(|corner| !corner.parse().is_ok_and(|digit: u32| digit > 0));
        let starts = 0..=usize::from(has_corner);
        starts.filter_map(move |start| count_up(&labels[start..]).then_some(labels.len() - start))
    })
}

pub(super) fn head_columns(line: &str) -> bool {
    columns_named(line).next().is_some()
}

/// The label that a row may start with, and the rest of the row.
pub(super) fn split(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_start_matches(is_gap);
    let number = row.get(..4).filter(|word| word.eq_ignore_ascii_case("row ")).map_or(0, str::len);
    let (label, rest) = row.split_at(number + row[number..].find(is_gap)?);
    let rest = rest.strip_prefix(['"', ':']).unwrap_or(rest);
    place(label)?;
    Some((label, rest.trim_start_matches(' ').strip_prefix(DELIMITERS).unwrap_or(rest)))
}

/// The rest of each row, if they start with labels.
pub(super) fn without_first<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let (labels, rests): (Vec<_>, Vec<_>) = rows.iter().map(|row| split(row)).collect::<Option<_>>()?;
    count_up(&labels).then_some(rests)
}

/// The rest of each row, if they end with labels.
pub(super) fn without_last<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let split = |row: &&'a str| {
        let rest = row.trim_end_matches(is_gap).trim_end_matches(|next| !is_gap(next));
        (rest, row[rest.len()..].trim_end_matches(is_gap))
    };
    let (rests, labels): (Vec<_>, Vec<_>) = rows.iter().map(split).unzip();
    count_up(&labels).then_some(rests)
}
