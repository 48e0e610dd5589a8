//! Collects clauses: folds constants, keeps the accounts, and enforces the limit and the deadline.

use std::collections::BTreeMap;
use std::ops::Not;

use clausoku_base::Deadline;
use itertools::Itertools;
use rustsat::types::Lit;

use super::config::Config;
use super::error::{EncodeError, Result};
use super::formula::{Cnf, Run, Size};

const LITERALS_PER_CLAUSE: usize = 8;
const CLAUSES_BETWEEN_CHECKS: usize = 1024;

/// A SAT literal or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bit {
    Known(bool),
    Open(Lit),
}

impl Bit {
    pub const TRUE: Self = Self::Known(true);
    pub const FALSE: Self = Self::Known(false);

    pub fn open(self) -> Option<Lit> {
        match self {
            Self::Known(_) => None,
            Self::Open(lit) => Some(lit),
        }
    }

    /// Itself if `positive`, and otherwise its negation.
    pub fn signed(self, positive: bool) -> Self {
        if positive { self } else { !self }
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(truth) => Self::Known(!truth),
            Self::Open(lit) => Self::Open(!lit),
        }
    }
}

pub(super) struct Builder<'a> {
    pub config: Config,
    deadline: &'a Deadline,
    cnf: Cnf,
    clause: Vec<Lit>,
    offered: usize,
    truth: Option<Lit>,
    origin: Option<usize>,
    charged: Size,
    sizes: BTreeMap<Option<usize>, Size>,
    runs: Vec<Run>,
}

impl<'a> Builder<'a> {
    pub fn new(config: Config, deadline: &'a Deadline) -> Self {
        Self {
            config,
            deadline,
            cnf: Cnf { variables: 0, literals: Vec::new(), bounds: vec![0] },
            clause: Vec::new(),
            offered: 0,
            truth: None,
            origin: None,
            charged: Size::default(),
            sizes: BTreeMap::new(),
            runs: Vec::new(),
        }
    }

    /// Charges whatever is added from now on to `origin`.
    pub fn charge(&mut self, origin: Option<usize>) {
        if origin != self.origin {
            self.settle();
            self.origin = origin;
        }
    }

    fn settle(&mut self) {
        let Cnf { variables, ref literals, .. } = self.cnf;
        let total = Size { variables, clauses: self.cnf.len(), literals: literals.len() };
        if total == self.charged {
            return;
        }
        let size = self.sizes.entry(self.origin).or_default();
        size.variables += total.variables - self.charged.variables;
        size.clauses += total.clauses - self.charged.clauses;
        size.literals += total.literals - self.charged.literals;
        match self.runs.last_mut() {
            Some((origin, clauses)) if *origin == self.origin => clauses.end = total.clauses,
            _ if total.clauses > self.charged.clauses => {
                self.runs.push((self.origin, self.charged.clauses..total.clauses))
            }
            _ => {}
        }
        self.charged = total;
    }

    pub fn finish(mut self) -> (Cnf, BTreeMap<Option<usize>, Size>, Vec<Run>) {
        self.settle();
        (self.cnf, self.sizes, self.runs)
    }

    pub fn check_deadline(&self) -> Result {
        Ok(self.deadline.check()?)
    }

    /// Refuses now if there is no room for so many more clauses.
    pub fn check_room(&self, clauses: usize) -> Result {
        if clauses > self.config.clauses - self.cnf.len()
            || self.cnf.literals.len() > self.config.clauses * LITERALS_PER_CLAUSE
        {
            return Err(self.too_large());
        }
        Ok(())
    }

    pub fn too_large(&self) -> EncodeError {
        EncodeError::TooLarge { origin: self.origin.unwrap_or(0) }
    }

    pub fn variables(&self) -> usize {
        self.cnf.variables
    }

    pub fn new_lit(&mut self) -> Lit {
        self.cnf.variables += 1;
        Lit::positive(self.cnf.variables as u32 - 1)
    }

    pub fn new_bit(&mut self) -> Bit {
        Bit::Open(self.new_lit())
    }

    /// A literal equal to `bit`. The constants share one variable.
    pub fn lit(&mut self, bit: Bit) -> Result<Lit> {
        match (bit, self.truth) {
            (Bit::Open(lit), _) => Ok(lit),
            (Bit::Known(positive), Some(truth)) => Ok(if positive { truth } else { !truth }),
            (Bit::Known(_), None) => {
                let truth = self.new_lit();
                self.truth = Some(truth);
                self.clause([Bit::Open(truth)])?;
                self.lit(bit)
            }
        }
    }

    /// Requires one of `bits`.
    pub fn clause(&mut self, bits: impl IntoIterator<Item = Bit>) -> Result {
        self.require(Bit::TRUE, bits)
    }

    /// Requires one of `bits` where `guard` is true.
    pub fn require(&mut self, guard: Bit, bits: impl IntoIterator<Item = Bit>) -> Result {
        self.pace()?;
        self.clause.clear();
        for bit in bits {
            match bit {
                Bit::Known(true) => return Ok(()),
                Bit::Known(false) => {}
                Bit::Open(lit) => self.clause.push(lit),
            }
        }
        match guard {
            Bit::Known(false) => return Ok(()),
            Bit::Known(true) => {}
            Bit::Open(lit) => self.clause.push(!lit),
        }
        self.write_clause()
    }

    /// Requires that `a` and `b` are not both true where `guard` is. Most clauses come this way.
    #[inline]
    pub fn exclude(&mut self, guard: Bit, a: Bit, b: Bit) -> Result {
        match (guard, a, b) {
            (Bit::TRUE, Bit::Open(a), Bit::Open(b)) if a.var() != b.var() => {
                self.pace()?;
                self.cnf.literals.extend_from_slice(&[!a.min(b), !a.max(b)]);
                self.end_clause()
            }
            _ => self.require(guard, [!a, !b]),
        }
    }

    #[inline]
    fn pace(&mut self) -> Result {
        self.offered += 1;
        if self.offered.is_multiple_of(CLAUSES_BETWEEN_CHECKS) { self.check_deadline() } else { Ok(()) }
    }

    fn write_clause(&mut self) -> Result {
        if self.clause.is_empty() {
            // Not every solver accepts an empty clause.
            let falsity = self.lit(Bit::FALSE)?;
            return self.clause([Bit::Open(falsity)]);
        }
        self.clause.sort_unstable();
        if self.clause.windows(2).any(|pair| pair[0].var() == pair[1].var()) {
            if self.clause.windows(2).any(|pair| pair[0] == !pair[1]) {
                return Ok(());
            }
            self.clause.dedup();
        }
        self.cnf.literals.extend_from_slice(&self.clause);
        self.end_clause()
    }

    #[inline]
    fn end_clause(&mut self) -> Result {
        self.check_room(1)?;
        self.cnf.bounds.push(self.cnf.literals.len() as u32);
        Ok(())
    }

    /// A bit that is true exactly when one of `bits` is.
    pub fn any(&mut self, bits: impl IntoIterator<Item = Bit>) -> Result<Bit> {
        let bits = bits.into_iter().filter(|&bit| bit != Bit::FALSE).collect_vec();
        match bits[..] {
            [] => Ok(Bit::FALSE),
            [only] => Ok(only),
            _ if bits.contains(&Bit::TRUE) => Ok(Bit::TRUE),
            _ => {
                let any = self.new_bit();
                bits.iter().try_for_each(|&bit| self.require(bit, [any]))?;
                self.require(any, bits)?;
                Ok(any)
            }
        }
    }
}
