//! The usual names of a relation between two numbers, found from the pairs that it allows.

use itertools::{Itertools, iproduct};

/// What holds of a first number and a second.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pairing {
    Less,
    Greater,
    AtMost,
    AtLeast,
    Equal,
    Apart(i64),
    FarApart(i64),
    NotApart(i64),
    Ratio(i64),
    Sum(i64),
    OppositeParity,
    SameParity,
}

impl Pairing {
    /// `allows` takes a place in each list of values.
    pub fn of(first: &[i64], second: &[i64], allows: impl Fn(usize, usize) -> bool) -> Option<Self> {
        use Pairing::*;
        let pairs = iproduct!(0..first.len(), 0..second.len())
            .map(|(a, b)| (first[a], second[b], allows(a, b)))
            .collect_vec();
        let &(a, b, _) = pairs
            .iter()
            .filter(|(a, b, is_allowed)| *is_allowed && a != b)
            .min_by_key(|(a, b, _)| (a - b).abs())
            .or(pairs.first())?;
        let (gap, ratio) = ((a - b).abs(), a.max(b).checked_div(a.min(b)).unwrap_or(0));
        let guesses = [
            Less,
            Greater,
            AtMost,
            AtLeast,
            Equal,
            Apart(gap),
            FarApart(gap),
            NotApart(1),
            Ratio(ratio),
            Sum(a + b),
            OppositeParity,
            SameParity,
        ];
        // It may also keep the two different.
        let fits = |guess: &Self, is_strict: bool| {
            pairs
                .iter()
                .all(|&(a, b, is_allowed)| is_allowed == (guess.holds(a, b) && !(is_strict && a == b)))
        };
        [false, true]
            .into_iter()
            .find_map(|is_strict| guesses.into_iter().find(|guess| fits(guess, is_strict)))
    }

    fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Less => a < b,
            Self::Greater => a > b,
            Self::AtMost => a <= b,
            Self::AtLeast => a >= b,
            Self::Equal => a == b,
            Self::Apart(gap) => (a - b).abs() == gap,
            Self::FarApart(gap) => (a - b).abs() >= gap,
            Self::NotApart(gap) => (a - b).abs() != gap,
            Self::Ratio(ratio) => a == b * ratio || b == a * ratio,
            Self::Sum(total) => a + b == total,
            Self::OppositeParity => (a - b) % 2 != 0,
            Self::SameParity => (a - b) % 2 == 0,
        }
    }

    pub fn in_words(self, a: &str, b: &str) -> String {
        match self {
            Self::Less => format!("{a} is less than {b}"),
            Self::Greater => format!("{a} is greater than {b}"),
            Self::AtMost => format!("{a} is at most {b}"),
            Self::AtLeast => format!("{a} is at least {b}"),
            Self::Equal => format!("{a} and {b} are equal"),
            Self::Apart(1) => format!("{a} and {b} are consecutive"),
            Self::Apart(gap) => format!("{a} and {b} are {gap} apart"),
            Self::FarApart(gap) => format!("{a} and {b} are at least {gap} apart"),
            Self::NotApart(_) => format!("{a} and {b} are not consecutive"),
            Self::Ratio(2) => format!("one of {a} and {b} is double the other"),
            Self::Ratio(ratio) => format!("one of {a} and {b} is {ratio} times the other"),
            Self::Sum(total) => format!("{a} and {b} add up to {total}"),
            Self::OppositeParity => format!("one of {a} and {b} is odd and the other even"),
            Self::SameParity => format!("{a} and {b} are both odd or both even"),
        }
    }

    /// The name of the technique, and the class that all of `left` lie in, if that is what the relation goes by.
    pub fn class(self, all: &[i64], left: &[i64]) -> Option<(&'static str, &'static str)> {
        let twice_middle = all.first()? + all.last()?;
        let class = |&value: &i64| match self {
            Self::OppositeParity | Self::SameParity => {
                Some(("parity", if value % 2 == 0 { "even" } else { "odd" }))
            }
            Self::FarApart(gap) if 2 * gap > all[all.len() - 1] - all[0] && 2 * value != twice_middle => {
                Some(("high and low", if 2 * value > twice_middle { "high" } else { "low" }))
            }
            _ => None,
        };
        left.iter().map(class).all_equal_value().ok()?
    }
}
