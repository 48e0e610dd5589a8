//! Which digit each character stands for, where a grid has letters or may count from zero.

use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;

use super::characters::is_usual_blank;
use crate::results::Result;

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

impl Symbols {
    /// The symbols that `entries`, a grid of this side written at `span`, leave no doubt about.
    pub fn infer(entries: &[&str], side: usize, given: Option<FirstSymbol>, span: &Span) -> Result<Self> {
        let mut counts = [0_usize; 128];
        entries
            .iter()
            .flat_map(|entry| entry.bytes())
            .for_each(|byte| counts[usize::from(byte.to_ascii_uppercase() & 127)] += 1);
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
        let could_be_symbol = (1..=side).contains(&zeros.clone().count())
            && zeros.clone().map(|place| place / side).all_unique()
            && zeros.map(|place| place % side).all_unique()
            && !entries
                .iter()
                .any(|entry| from_one.digits(entry).is_some_and(|digits| digits >> side & 1 == 1));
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
        let error = entry.diagnostic(format!("`{text}` is not a digit or a blank of a {side}x{side} grid"));
        let (lowest, highest) = (all.start, all.end - 1);
        let blanks = if lowest == 0 { "`.` or `_`" } else { "`.`, `0` or `_`" };
        error.with_hint(match self.has_numbers && text.len() > 1 {
            true => {
                format!("here an entry is one number up to {highest}; to list candidates, write 10 as `A`")
            }
            false => format!(
                "write {lowest} to {highest} for a given, and for a blank {blanks}, or one other mark throughout"
            ),
        })
    }
}
