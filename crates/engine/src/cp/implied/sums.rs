//! Sums that follow from adding and subtracting others: innies and outies, and sums of long sums.
//!
//! Each candidate starts as the total of some houses or of some long sums, and is shortened
//! greedily by the model's own equations. Those are kept that say most for each of their terms.

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::model::{Constraint, Model, Relation, Term, Var};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::houses::{House, Houses};
use crate::cp::network::Network;
use crate::cp::store::{Mask, bits, is_single};

/// Keeps all arithmetic here far from overflow.
const LARGEST_NUMBER: i64 = 10_000;

/// Limits on the effort: terms in a candidate, equations to shorten by and rounds through them, houses to try in
/// pairs, long sums to combine, and how many of those at once.
const MOST_TERMS: usize = 32;
const MOST_EQUATIONS: usize = 400;
const MOST_ROUNDS: usize = 8;
const MOST_PAIRED: usize = 9;
const MOST_LONG: usize = 24;
const MOST_COMBINED: usize = 5;

/// What is kept: a sum with few terms or a total far from the middle, that is worth so many bits a term.
const FEW_TERMS: usize = 9;
const LEAST_WORTH: f64 = 0.6;
const MOST_KEPT: usize = 32;

/// What also becomes clauses: a cage, a sum of so few terms, or one so many deviations from its mean.
const FEW_TO_ENCODE: usize = 3;
const TIGHT_ENOUGH_TO_ENCODE: f64 = 4.0;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Equation {
    /// Open variables in ascending order, each with a coefficient that is not zero.
    terms: Vec<(Var, i64)>,
    total: i64,
    signature: Signature,
}

/// A bit for each of some variables. Far ones share their bits with others, which costs only time.
type Signature = u128;

fn signature_of(vars: impl Iterator<Item = Var>) -> Signature {
    vars.fold(0, |signature, var| signature | 1 << (var.index() % Signature::BITS as usize))
}

impl Equation {
    fn new(terms: Vec<(Var, i64)>, total: i64) -> Self {
        Self { signature: signature_of(terms.iter().map(|(var, _)| *var)), terms, total }
    }

    fn normalised(mut self) -> Self {
        if self.terms.first().is_some_and(|(_, coefficient)| *coefficient < 0) {
            self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient = -*coefficient);
            self.total = -self.total;
        }
        self
    }
}

struct Finder<'a> {
    model: &'a Model,
    network: &'a Network,
    masks: &'a [Mask],
    /// The equation that is being worked on: a coefficient for each variable, and a total.
    coefficients: Vec<i64>,
    touched: Vec<Var>,
    total: i64,
}

/// The implied sums, best first, and how many of them are short enough to encode.
pub(super) fn find(
    model: &Model,
    network: &Network,
    masks: &[Mask],
    houses: &Houses,
    is_thorough: bool,
    deadline: &Deadline,
) -> Result<(Vec<Constraint>, usize), Expired> {
    let mut finder = Finder {
        model,
        network,
        masks,
        coefficients: vec![0; network.views.len()],
        touched: vec![],
        total: 0,
    };
    let mut known = FxHashSet::default();
    let (mut stated, mut found) = (Vec::new(), Vec::new());
    for posted in model.constraints().iter().filter(|posted| posted.guard.is_none()) {
        let Some(equation) =
            finder.equation(&posted.constraint).filter(|equation| !equation.terms.is_empty())
        else {
            continue;
        };
        match posted.constraint {
            Constraint::Linear { .. } => _ = known.insert(equation.clone()),
            _ if equation.terms.iter().all(|(_, coefficient)| *coefficient == 1) => {
                found.push(equation.clone())
            }
            _ => {}
        }
        stated.push(equation);
    }
    stated.truncate(MOST_EQUATIONS);
    if stated.is_empty() {
        return Ok((vec![], 0));
    }
    let of_house = |finder: &mut Finder, house: &House| {
        let total = house.values.iter().try_fold(0i64, |total, &value| total.checked_add(value))?;
        finder.folded(house.vars.iter().map(|&var| (var, 1)), total)
    };
    let families = houses
        .families
        .iter()
        .map(|family| family.iter().filter_map(|house| of_house(&mut finder, house)).collect_vec())
        .collect_vec();
    for family in &families {
        let runs =
            (1..=family.len()).flat_map(|length| family.windows(length)).map(|run| run.iter().collect_vec());
        let pairs = family
            .iter()
            .array_combinations::<2>()
            .filter(|_| is_thorough && family.len() <= MOST_PAIRED)
            .map(Vec::from);
        for region in runs.chain(pairs) {
            deadline.check()?;
            region.iter().for_each(|house| finder.add(house, 1));
            finder.shorten(&stated, true);
            found.extend((region.len() == 1).then(|| finder.current()).flatten());
            finder.shorten(&stated, false);
            found.extend(finder.take());
        }
    }
    let (long, mut short): (Vec<_>, Vec<_>) =
        stated.iter().cloned().partition(|equation| finder.is_long(equation));
    short.extend(families.into_iter().flatten());
    for sum in &long {
        finder.add(sum, 1);
        finder.shorten(&short, false);
        found.extend(finder.take());
    }
    if is_thorough {
        found.extend(finder.sums_of(&long, &short, deadline)?);
    }

    found.retain(|equation| {
        equation.terms.len() <= FEW_TERMS
            || finder.distance(equation).abs() > 1.2 * equation.terms.len() as f64
    });
    found.retain(|equation| known.insert(equation.clone()));
    let scored =
        found.into_iter().map(|sum| (finder.worth(&sum), sum)).filter(|(worth, _)| *worth >= LEAST_WORTH);
    let best = scored.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(MOST_KEPT).map(|(_, sum)| sum);
    let (encodable, others): (Vec<_>, Vec<_>) = best.partition(|sum| {
        sum.terms.len() <= FEW_TO_ENCODE
            || !finder.is_long(sum)
            || finder.surprise(sum) > TIGHT_ENOUGH_TO_ENCODE
    });
    let constraint = |Equation { terms, total, .. }: &Equation| Constraint::Linear {
        terms: terms.iter().map(|&(var, coefficient)| Term::Scaled(coefficient, var)).collect(),
        relation: Relation::Equal,
        bound: *total,
    };
    Ok((encodable.iter().chain(&others).map(constraint).collect(), encodable.len()))
}

impl Finder<'_> {
    fn mask(&self, var: Var) -> Mask {
        self.masks[self.network.views[var.index()].first as usize]
    }

    fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        bits(self.mask(var)).map(move |place| self.model.domain(var)[place])
    }

    fn is_small(&self, var: Var) -> bool {
        let domain = self.model.domain(var);
        self.network.views[var.index()].is_narrow()
            && -LARGEST_NUMBER <= domain[0]
            && domain[domain.len() - 1] <= LARGEST_NUMBER
    }

    /// The equation that a constraint states. A table states one if all its pairs have one sum or difference.
    fn equation(&mut self, constraint: &Constraint) -> Option<Equation> {
        match constraint {
            Constraint::Linear { terms, relation: Relation::Equal, bound } => {
                let scaled = |term: &Term| {
                    if let Term::Scaled(factor, var) = *term { Some((var, factor)) } else { None }
                };
                self.folded(terms.iter().map(scaled).collect::<Option<Vec<_>>>()?, *bound)
            }
            Constraint::Table { vars, allowed } => {
                let [a, b] =
                    vars[..].try_into().ok().filter(|_| vars.iter().all(|&var| self.is_small(var)))?;
                let (firsts, seconds) = (self.model.domain(a), self.model.domain(b));
                let pairs = || {
                    allowed
                        .iter()
                        .positions(|&entry| entry)
                        .map(|tuple| (firsts[tuple / seconds.len()], seconds[tuple % seconds.len()]))
                };
                let total =
                    |sign: i64| Some((sign, pairs().map(|(a, b)| a + sign * b).all_equal_value().ok()?));
                let (sign, total) = total(1).or_else(|| total(-1))?;
                self.folded([(a, 1), (b, sign)], total)
            }
            _ => None,
        }
    }

    /// The equation without its fixed variables, unless its numbers are large.
    fn folded(&mut self, terms: impl IntoIterator<Item = (Var, i64)>, total: i64) -> Option<Equation> {
        let mut equation = Equation::new(vec![], total);
        (total.unsigned_abs() < 1 << 40).then_some(())?;
        for (var, coefficient) in terms {
            (self.is_small(var) && coefficient.unsigned_abs() <= LARGEST_NUMBER as u64).then_some(())?;
            match is_single(self.mask(var)) {
                true => equation.total -= coefficient * self.values(var).next()?,
                false => equation.terms.push((var, coefficient)),
            }
        }
        self.add(&equation, 1);
        self.take().or(Some(Equation::new(vec![], 0))).filter(|sum| sum.terms.len() == equation.terms.len())
    }

    fn add(&mut self, equation: &Equation, sign: i64) {
        for &(var, coefficient) in &equation.terms {
            let current = &mut self.coefficients[var.index()];
            if *current == 0 {
                self.touched.push(var);
            }
            *current += sign * coefficient;
        }
        self.total += sign * equation.total;
    }

    /// Adds and subtracts equations for as long as that lowers the sum of the coefficients' sizes.
    fn shorten(&mut self, equations: &[Equation], only_within: bool) {
        let is_open = |var: &Var| self.coefficients[var.index()] != 0;
        let mut changed = signature_of(self.touched.iter().copied().filter(is_open));
        for _ in 0..MOST_ROUNDS {
            let earlier = std::mem::take(&mut changed);
            for equation in equations {
                if equation.signature & (earlier | changed) == 0 {
                    continue;
                }
                let (mut size, mut added, mut subtracted) = (0, 0, 0);
                for &(var, coefficient) in &equation.terms {
                    let current = self.coefficients[var.index()];
                    size += coefficient.abs();
                    added += (current + coefficient).abs() - current.abs();
                    subtracted += (current - coefficient).abs() - current.abs();
                }
                if added.min(subtracted) < if only_within { 1 - size } else { 0 } {
                    self.add(equation, if added < subtracted { 1 } else { -1 });
                    changed |= equation.signature;
                }
            }
            if changed == 0 {
                break;
            }
        }
    }

    fn current(&self) -> Option<Equation> {
        let mut terms = SmallVec::<[(Var, i64); 2 * MOST_TERMS]>::new();
        for &var in &self.touched {
            if self.coefficients[var.index()] != 0 {
                (terms.len() + 1 < 2 * MOST_TERMS)
                    .then(|| terms.push((var, self.coefficients[var.index()])))?;
            }
        }
        terms.sort_unstable_by_key(|(var, _)| *var);
        terms.dedup();
        let terms = terms.to_vec();
        (!terms.is_empty()).then(|| Equation::new(terms, self.total).normalised())
    }

    /// The current equation, unless it is empty or very long. The next starts from nothing.
    fn take(&mut self) -> Option<Equation> {
        let equation = self.current();
        self.touched.drain(..).for_each(|var| self.coefficients[var.index()] = 0);
        self.total = 0;
        equation
    }

    fn differ(&self, a: Var, b: Var) -> bool {
        let slot = |var: Var| self.network.views[var.index()].first;
        self.network.differences.differ(slot(a), slot(b))
    }

    /// Whether it has many terms, and is more than a cage.
    fn is_long(&self, equation: &Equation) -> bool {
        let terms = &equation.terms;
        terms.len() > 3
            && !terms
                .iter()
                .tuple_combinations()
                .all(|(&(a, times_a), &(b, times_b))| times_a == times_b && self.differ(a, b))
    }

    /// From each long sum, takes in others for as long as the total grows more surprising.
    fn sums_of(
        &mut self,
        long: &[Equation],
        short: &[Equation],
        deadline: &Deadline,
    ) -> Result<Vec<Equation>, Expired> {
        let mut found = Vec::new();
        let long = &long[..long.len().min(MOST_LONG)];
        for first in long {
            let mut best = first.clone();
            for _ in 0..MOST_COMBINED {
                deadline.check()?;
                let mut next = Vec::new();
                for (other, sign) in long.iter().cartesian_product([1, -1]) {
                    self.add(&best, 1);
                    self.add(other, sign);
                    self.shorten(short, false);
                    next.extend(self.take().filter(|sum| {
                        sum.terms.iter().all(|(_, coefficient)| coefficient.abs() <= 2)
                            && !long.contains(sum)
                            && !found.contains(sum)
                    }));
                }
                let scored = next.into_iter().map(|sum| (self.worth(&sum), sum));
                let Some((_, better)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
                found.push(better.clone());
                best = better;
            }
        }
        Ok(found)
    }

    /// How far the total lies from the middle of its bounds.
    fn distance(&self, equation: &Equation) -> f64 {
        let ends = |&(var, coefficient): &(Var, i64)| {
            let (domain, mask) = (self.model.domain(var), self.mask(var));
            coefficient * (domain[mask.trailing_zeros() as usize] + domain[mask.ilog2() as usize])
        };
        equation.total as f64 - equation.terms.iter().map(ends).sum::<i64>() as f64 / 2.0
    }

    /// The variance of the sum, and how far its total lies from the mean, were values taken at random.
    fn spread(&self, equation: &Equation) -> (f64, f64) {
        let (mut mean, mut variance) = (0.0, 0.0);
        for (place, &(var, coefficient)) in equation.terms.iter().enumerate() {
            let (domain, mask) = (self.model.domain(var), self.mask(var));
            let (low, high) =
                (domain[mask.trailing_zeros() as usize] as f64, domain[mask.ilog2() as usize] as f64);
            let alone = (coefficient * coefficient) as f64 * ((high - low + 1.0).powi(2) - 1.0) / 12.0;
            // Values that differ pull each other's sum towards the middle.
            let rivals = equation.terms[..place]
                .iter()
                .filter(|(rival, weight)| *weight == coefficient && self.differ(var, *rival));
            mean += coefficient as f64 * (low + high) / 2.0;
            variance += alone * (1.0 - 2.0 * rivals.count() as f64 / (high - low).max(8.0)).max(-0.5);
        }
        (variance.max(1.0), equation.total as f64 - mean)
    }

    /// How many standard deviations the total lies from the mean.
    fn surprise(&self, equation: &Equation) -> f64 {
        let (variance, distance) = self.spread(equation);
        distance.abs() / variance.sqrt()
    }

    /// The bits of information in the equation for each of its terms, by a normal approximation.
    fn worth(&self, equation: &Equation) -> f64 {
        let (variance, distance) = self.spread(equation);
        let nats = (std::f64::consts::TAU * variance).ln() / 2.0 + distance * distance / variance / 2.0;
        nats * std::f64::consts::LOG2_E / equation.terms.len() as f64
    }
}
