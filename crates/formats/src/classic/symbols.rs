//! Which digit each character stands for, where a grid has letters or may count from zero, and
//! what else its entries hold: its own sign for a blank, a player's progress, and marks.

use std::borrow::Cow;

use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;

use super::characters::{is_usual_blank, may_be_blank};
use crate::results::Result;
use crate::typography::is_dash;

/// How a grid's symbols start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FirstSymbol {
    /// `0` to `9`, then `A` for 10.
    Zero,
    /// `1` to `9`, then `A` for 10. `0` is a blank.
    One,
    /// `A` for 1. `0` is a blank.
    A,
}

/// The symbols of one grid.
#[derive(Clone, Copy)]
pub(super) struct Symbols {
    pub first: FirstSymbol,
    side: usize,
    /// Whether `12` is twelve, rather than the candidates 1 and 2.
    has_numbers: bool,
}

pub(super) fn no_digit(entry: &Span, side: usize) -> Diagnostic {
    entry.diagnostic(format!("`{}` is not a digit or a blank of a {side}x{side} grid", entry.text()))
}

impl Symbols {
    /// The symbols that `entries`, a grid of this side written at `span`, leave no doubt about.
    pub fn infer(entries: &[&str], side: usize, given: Option<FirstSymbol>, span: &Span) -> Result<Self> {
        let mut counts = [0_usize; 128];
        for byte in entries.iter().flat_map(|entry| entry.bytes()) {
            counts[usize::from(byte.to_ascii_uppercase() & 127)] += 1;
        }
        let count = |from: u8, to: u8| counts[usize::from(from)..=usize::from(to)].iter().sum::<usize>();
        let (letters, digits) = (count(b'A', b'Z'), count(b'1', b'9'));
        let symbols = |first| Self { first, side, has_numbers: side > 9 && letters == 0 };
        if let Some(first) = given {
            return Ok(symbols(first));
        }
        if letters > 0 && digits == 0 {
            if side <= 9 || count(b'A' + side as u8 - 9, b'Z') > 0 {
                return Ok(symbols(FirstSymbol::A));
            }
            let error = span.diagnostic("this grid does not show whether `A` is 1 or 10");
            return Err(error.with_hint("pass `--format classic-a` for 1, or `--format classic-1` for 10"));
        }
        let from_one = symbols(FirstSymbol::One);
        if count(b'0', b'0') == 0 {
            return Ok(from_one);
        }
        // A zero can be a symbol only if the last symbol is missing, and no row or column has two.
        let is_zero = |entry: &str| matches!(entry, "0" | "00");
        let zeros = entries.iter().positions(|entry| is_zero(entry));
        let has_last = |entry: &&str| from_one.digits(entry).is_some_and(|digits| digits >> side & 1 == 1);
        let could_be_symbol = (1..=side).contains(&zeros.clone().count())
            && zeros.clone().map(|place| place / side).all_unique()
            && zeros.map(|place| place % side).all_unique()
            && !entries.iter().any(has_last);
        let has_other_blanks =
            entries.iter().any(|entry| entry.is_empty() || entry.starts_with(is_usual_blank));
        match could_be_symbol {
            false => Ok(from_one),
            true if side == 16 && letters > 0 && has_other_blanks => Ok(symbols(FirstSymbol::Zero)),
            true => Err(span
                .diagnostic("this grid does not show whether `0` is a blank or a symbol")
                .with_hint("pass `--format classic-1` for a blank, or `--format classic-0` for a symbol")),
        }
    }

    pub fn all(self) -> std::ops::Range<i64> {
        let lowest = i64::from(self.first != FirstSymbol::Zero);
        lowest..lowest + self.side as i64
    }

    /// A bit for each digit that an entry names, so none for a blank. Nothing if it is neither.
    pub fn digits(self, entry: &str) -> Option<u32> {
        if entry.chars().all(|next| is_usual_blank(next) || (next == '0' && self.first != FirstSymbol::Zero))
        {
            return Some(0);
        }
        let bit = |digit: u32| self.all().contains(&digit.into()).then(|| 1 << digit);
        if self.has_numbers {
            return bit(entry.parse().ok()?);
        }
        let offset = if self.first == FirstSymbol::A { 9 } else { 0 };
        entry.chars().try_fold(0, |digits, next| {
            let bit = bit(next.to_digit(36)?.checked_sub(offset)?)?;
            (digits & bit == 0).then_some(digits | bit)
        })
    }

    /// The error for an entry that has no [`Self::digits`].
    pub fn refuse(self, entry: &Span) -> Diagnostic {
        let (text, side, all) = (entry.text(), self.side, self.all());
        let (lowest, highest) = (all.start, all.end - 1);
        let blanks = if lowest == 0 { "`.` or `_`" } else { "`.`, `0` or `_`" };
        no_digit(entry, side).with_hint(match self.has_numbers && text.len() > 1 {
            true => {
                format!("here an entry is one number up to {highest}; to list candidates, write 10 as `A`")
            }
            false => format!(
                "write {lowest} to {highest} for a given, and for a blank {blanks}, or one other mark throughout"
            ),
        })
    }
}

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
    let note = "the player's digits and notes in this saved game were not read, only its givens";
    Some((*places.first()?, note))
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
