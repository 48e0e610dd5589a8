//! Solutions of a condition, as a bitset of them for each value (Demeulenaere et al., "Compact-Table", 2016).

use smallvec::SmallVec;

use crate::explain::vocabulary::{Mask, places};

/// A mask for each variable of a condition.
pub type Domains = SmallVec<[Mask; 12]>;

pub fn is_within(domains: &[Mask], wider: &[Mask]) -> bool {
    wider.iter().zip(domains).all(|(all, some)| some & !all == 0)
}

#[derive(Default)]
pub struct Solutions {
    /// For each variable and each place, which solutions have it.
    columns: Vec<Vec<Vec<u64>>>,
    pub count: usize,
    /// Within these, every solution is kept.
    pub complete: Option<Domains>,
    /// Those that lie within the domains last asked about.
    rows: Vec<u64>,
}

impl Solutions {
    /// None yet, of variables with so many places.
    pub fn new(sizes: impl Iterator<Item = usize>) -> Self {
        Self { columns: sizes.map(|size| vec![vec![]; size]).collect(), ..Self::default() }
    }

    pub fn keep(&mut self, solution: &[usize]) {
        if self.count.is_multiple_of(64) {
            self.columns.iter_mut().flatten().for_each(|rows| rows.push(0));
        }
        for (column, &place) in self.columns.iter_mut().zip(solution) {
            column[place][self.count / 64] |= 1 << (self.count % 64);
        }
        self.count += 1;
    }

    /// Keeps just these, which are `all` that lie within `domains`.
    pub fn replace(&mut self, all: impl IntoIterator<Item = Vec<usize>>, domains: Domains) {
        self.columns.iter_mut().flatten().for_each(Vec::clear);
        (self.count, self.complete) = (0, Some(domains));
        all.into_iter().for_each(|solution| self.keep(&solution));
    }

    pub fn covers(&self, domains: &[Mask]) -> bool {
        self.complete.as_ref().is_some_and(|complete| is_within(domains, complete))
    }

    /// The places that those within `domains` have.
    pub fn supported(&mut self, domains: &[Mask]) -> Domains {
        self.rows.clear();
        self.rows.resize(self.count.div_ceil(64), !0);
        for (column, &mask) in self.columns.iter().zip(domains) {
            for gone in places(!mask & ((1 << column.len()) - 1)) {
                self.rows.iter_mut().zip(&column[gone]).for_each(|(row, has)| *row &= !has);
            }
        }
        let is_met = |rows: &[u64]| rows.iter().zip(&self.rows).any(|(has, row)| has & row != 0);
        let supported = |(column, &mask): (&Vec<Vec<u64>>, _)| {
            places(mask).filter(|&place| is_met(&column[place])).fold(0, |all, place| all | 1 << place)
        };
        self.columns.iter().zip(domains).map(supported).collect()
    }

    pub fn within(&mut self, domains: &[Mask]) -> impl Iterator<Item = Vec<usize>> {
        self.supported(domains);
        let (has, Self { columns, rows, .. }) =
            (|rows: &[u64], row: usize| rows[row / 64] >> (row % 64) & 1 == 1, &*self);
        let solution = move |row| {
            columns.iter().filter_map(|column| column.iter().position(|rows| has(rows, row))).collect()
        };
        (0..self.count).filter(move |&row| has(rows, row)).map(solution)
    }
}
