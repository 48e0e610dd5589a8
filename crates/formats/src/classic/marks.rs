//! What a grid's entries hold beside symbols: its own sign for a blank, a player's progress, and marks.

use std::borrow::Cow;

use itertools::Itertools;

use super::characters::{is_usual_blank, may_be_blank};
use crate::results::Result;
use crate::typography::is_dash;

/// The side from which `X` may be a symbol, where letters count from `A`.
const SIDE_WITH_X: usize = 24;

/// A remark on the entry at a place.
pub(super) type Note = (usize, &'static str);

/// In a saved game, `u5` or `+5` is a digit that the player placed, and candidates are the player's notes.
/// Neither can be trusted, so both become blanks.
pub(super) fn forget_progress(entries: &mut [Cow<str>], side: usize, is_saved_game: bool) -> Option<Note> {
    let is_placed = |entry: &str| {
        let digit = entry.strip_prefix('+').or(entry.strip_prefix('u').filter(|_| side <= 9));
        digit.is_some_and(|digit| match digit.len() {
            1 => digit.starts_with(char::is_alphanumeric),
            _ => side > 9 && digit.parse::<u8>().is_ok(),
        })
    };
    let is_note = |entry: &str| side <= 9 && entry.matches(char::is_alphanumeric).count() > 1;
    if !is_saved_game && !entries.iter().any(|entry| is_placed(entry)) {
        return None;
    }
    let places = entries.iter().positions(|entry| is_placed(entry) || is_note(entry)).collect_vec();
    // They take the grid's own blank, so that it still has only one.
    let blank = entries.iter().find(|entry| entry.chars().all(may_be_blank)).cloned().unwrap_or_default();
    places.iter().for_each(|&place| entries[place] = blank.clone());
    Some((
        *places.first()?,
        "the player's digits and notes in this saved game were not read, only its givens",
    ))
}

/// Any mark is a blank if the grid has no other. Beside other blanks it may mean something, and stays.
pub(super) fn clear_blanks(entries: &mut [Cow<str>], side: usize) {
    let has_digits = entries.iter().any(|entry| entry.contains(|next| matches!(next, '1'..='9')));
    let is_blank =
        |next: char| may_be_blank(next) && (has_digits || side < SIDE_WITH_X || !next.is_alphabetic());
    let is_blank = |entry: &str| entry.chars().all(is_blank) || (entry == "0" && side <= 9);
    let look = |next: char| if is_dash(next) { '-' } else { next.to_ascii_lowercase() };
    if entries.iter().filter(|entry| is_blank(entry)).map(|entry| entry.chars().next().map(look)).all_equal()
    {
        let is_other = |entry: &str| is_blank(entry) && entry != "0" && !entry.starts_with(is_usual_blank);
        entries.iter_mut().filter(|entry| is_other(entry)).for_each(|entry| *entry = ".".into());
    }
}

/// Takes the marks off the symbols where they cannot set givens apart from other digits: if all have the
/// same, as in bold type, or in a full grid of candidates.
pub(super) fn strip(entries: &mut [Cow<str>], side: usize) -> Result<Option<Note>, Note> {
    let is_mark = |next: char| !(is_usual_blank(next) || next.is_digit(if side <= 9 { 10 } else { 36 }));
    let is_filled =
        |entry: &str| entry != "0" && entry.contains(|next| !is_mark(next) && !is_usual_blank(next));
    let marks = |entry: &str| entry.matches(is_mark).collect::<String>();
    let Some(first) = entries.iter().position(|entry| is_filled(entry) && entry.contains(is_mark)) else {
        return Ok(None);
    };
    let are_alike = entries.iter().filter(|entry| is_filled(entry)).map(|entry| marks(entry)).all_equal();
    let has_candidates = entries.iter().any(|entry| entry.replace(is_mark, "").len() > 1);
    let are_candidates = side <= 9 && has_candidates && entries.iter().all(|entry| is_filled(entry));
    if !(are_candidates || (are_alike && (side > 9 || !has_candidates))) {
        return Err((first, "some digits are marked, and the grid does not show what that means"));
    }
    for entry in entries.iter_mut().filter(|entry| is_filled(entry)) {
        *entry = entry.replace(is_mark, "").into();
    }
    Ok(are_candidates
        .then_some((first, "the marks on candidates were not read: every digit written is allowed")))
}
