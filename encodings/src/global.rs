//! The constraints on a list of letters: variables that share one domain, so that their places compare as
//! their values do.
//!
//! A set of places is a word of bits. A variable that holds a count or an index is read by its place too.
//! There is at least one letter, and unless they make words there are at most [`MOST_PLACES`]. They have no more
//! values than that, and a count has at most one more.

use itertools::Itertools;

/// The limit on the domains and the lists of a [`Global`].
pub const MOST_PLACES: usize = 63;

/// A constraint on letters, which are of the type `V`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Global<V> {
    /// If `index` is `first + k` and there is a `k`th letter, that letter is `result`.
    Element { letters: Vec<V>, index: V, first: usize, result: V },
    /// `result` is the greatest of the letters, or else the least.
    Extreme { letters: Vec<V>, result: V, greatest: bool },
    /// There is a count for each place, of the letters that take it.
    Counts { letters: Vec<V>, counts: Vec<V> },
    /// The places that the letters take are, between them, just one of the sets.
    Sets { letters: Vec<V>, sets: Vec<u64> },
    /// Some letter lies in each class. There are at most [`MOST_CLASSES`], and no two overlap.
    Covers { letters: Vec<V>, classes: Vec<u64> },
    /// `count` of the letters exceed all before them, and are at the place `floor` or above.
    Records { letters: Vec<V>, floor: usize, count: V },
    /// `result` is the first letter that is less than the one before it, or the greatest value if none is.
    Drop { letters: Vec<V>, result: V },
    /// Two or more letters differ, and the values of those that stand between the least and the greatest
    /// add up to `total`. They have at most [`MOST_ADDED`] values.
    Filling { letters: Vec<V>, total: i64 },
    /// The letters are words of one `length`. Of the other words that start as the word `own` does, `lower`
    /// come before it in a dictionary, and `equal` are the same.
    Rank { letters: Vec<V>, length: usize, own: usize, lower: V, equal: V },
    /// The letters are words of one `length`, of which no two are the same.
    DifferentWords { letters: Vec<V>, length: usize },
}

/// The limit on the words of [`Global::Rank`].
pub const MOST_WORDS: usize = 64;

/// The limit on the classes of [`Global::Covers`].
pub const MOST_CLASSES: usize = 4;

/// The limit on the values of [`Global::Filling`].
pub const MOST_ADDED: usize = 16;

impl<V: Copy> Global<V> {
    /// The letters, and then the other variables.
    pub fn parts(&self) -> [&[V]; 3] {
        use std::slice::from_ref as one;
        match self {
            Self::Element { letters, index: a, result: b, .. }
            | Self::Rank { letters, lower: a, equal: b, .. } => [letters, one(a), one(b)],
            Self::Extreme { letters, result: a, .. }
            | Self::Drop { letters, result: a }
            | Self::Records { letters, count: a, .. } => [letters, one(a), &[]],
            Self::Counts { letters, counts } => [letters, counts, &[]],
            Self::Sets { letters, .. }
            | Self::Covers { letters, .. }
            | Self::Filling { letters, .. }
            | Self::DifferentWords { letters, .. } => [letters, &[], &[]],
        }
    }

    /// The same constraint on other variables, which are asked for in the order of [`parts`](Self::parts).
    pub fn map<W>(&self, mut to: impl FnMut(V) -> W) -> Global<W> {
        let letters = self.parts()[0].iter().map(|&letter| to(letter)).collect();
        match *self {
            Self::Element { index, first, result, .. } => {
                Global::Element { letters, index: to(index), first, result: to(result) }
            }
            Self::Extreme { result, greatest, .. } => {
                Global::Extreme { letters, result: to(result), greatest }
            }
            Self::Counts { ref counts, .. } => {
                Global::Counts { letters, counts: counts.iter().copied().map(to).collect() }
            }
            Self::Sets { ref sets, .. } => Global::Sets { letters, sets: sets.clone() },
            Self::Covers { ref classes, .. } => Global::Covers { letters, classes: classes.clone() },
            Self::Records { floor, count, .. } => Global::Records { letters, floor, count: to(count) },
            Self::Drop { result, .. } => Global::Drop { letters, result: to(result) },
            Self::Filling { total, .. } => Global::Filling { letters, total },
            Self::Rank { length, own, lower, equal, .. } => {
                Global::Rank { letters, length, own, lower: to(lower), equal: to(equal) }
            }
            Self::DifferentWords { length, .. } => Global::DifferentWords { letters, length },
        }
    }
}

impl Global<usize> {
    /// Whether it holds of these places, where the letters have the domain `values`.
    pub(crate) fn holds(&self, values: &[i64]) -> bool {
        let taken = self.parts()[0].iter().fold(0, |set: u64, place| set | 1 << place);
        match self {
            Self::Element { letters, index, first, result } => {
                index.checked_sub(*first).and_then(|k| letters.get(k)).is_none_or(|letter| letter == result)
            }
            Self::Extreme { letters, result, greatest: true } => letters.iter().max() == Some(result),
            Self::Extreme { letters, result, greatest: false } => letters.iter().min() == Some(result),
            Self::Counts { letters, counts } => (0..)
                .zip(counts)
                .all(|(place, &count)| letters.iter().filter(|&&letter| letter == place).count() == count),
            Self::Sets { sets, .. } => sets.contains(&taken),
            Self::Covers { classes, .. } => classes.iter().all(|class| class & taken != 0),
            Self::Records { letters, floor, count } => {
                let is_record =
                    |&k: &usize| letters[k] >= *floor && letters[..k].iter().all(|&other| other < letters[k]);
                (0..letters.len()).filter(is_record).count() == *count
            }
            Self::Drop { letters, result } => {
                letters.windows(2).find(|pair| pair[1] < pair[0]).map_or(values.len() - 1, |pair| pair[1])
                    == *result
            }
            Self::Filling { letters, total } => {
                let ends = letters.iter().position_minmax().into_option().unwrap_or_default();
                let between = letters[..ends.0.max(ends.1)].iter().skip(ends.0.min(ends.1) + 1);
                letters.iter().all_unique() && between.map(|&place| values[place]).sum::<i64>() == *total
            }
            Self::Rank { letters, length, own, lower, equal } => {
                let mut others = letters.chunks(*length).collect_vec();
                let word = others.remove(*own);
                others.retain(|other| other[0] == word[0]);
                others.iter().filter(|&&other| other < word).count() == *lower
                    && others.iter().filter(|&&other| other == word).count() == *equal
            }
            Self::DifferentWords { letters, length } => letters.chunks(*length).all_unique(),
        }
    }
}

/// The sets of places whose `values`, which ascend, add up to `total`.
pub fn sets_adding_to(values: &[i64], total: i64) -> Vec<u64> {
    fn gather(values: &[i64], missing: i128, [least, most]: [i128; 2], set: u64, sets: &mut Vec<u64>) {
        match values.split_last() {
            _ if missing < least || missing > most => {}
            None => sets.push(set),
            Some((&last, rest)) => {
                let last = i128::from(last);
                let reach = [least - last.min(0), most - last.max(0)];
                gather(rest, missing, reach, set, sets);
                gather(rest, missing - last, reach, set | 1 << rest.len(), sets);
            }
        }
    }
    let reach = [i64::min, i64::max].map(|side| values.iter().map(|&value| i128::from(side(value, 0))).sum());
    let mut sets = Vec::new();
    gather(values, total.into(), reach, 0, &mut sets);
    sets
}
