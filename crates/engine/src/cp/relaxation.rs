//! Counting arguments over all the houses and sums at once, by Lagrangian relaxation.
//!
//! Give each value of each house a price, and each sum one. A solution pays a total that is known, since it
//! holds each value of a house once. If the words cannot reach that total even at their dearest values, there is no
//! solution, and a value that falls too far short of its word's dearest is in none.
//!
//! Any prices will do, and that test is in integers. Floats only look for good ones, by iterative proportional fitting
//! (Deming and Stephan, "On a Least Squares Adjustment of a Sampled Frequency Table", 1940).

use std::ops::{Add, Mul};

use clausoku_encodings::model::{Constraint, Model, Relation, Term};

use super::network::Network;
use super::store::{Mask, Slot, Store, bits, mask_of};

/// Integer prices are in these parts of a nat.
const PRECISION: f32 = 1024.0;

/// Keeps the integer test far from overflow.
const LARGEST_NUMBER: i64 = 1 << 10;
const LARGEST_PRICE: i64 = 1 << 18;

/// No likelihood is so small as to be slow to compute with.
const LEAST_SCORE: f32 = -20.0;

/// A run stops after so many fits, or once one closes less than this part of the gap.
const MOST_FITS: usize = 10;
const SLOWEST_GAIN: i64 = 15;
const ROUNDS_IN_FIT: usize = 7;

/// Words with more places are left out.
const PLACES: usize = 12;

#[derive(Clone, Copy)]
struct Vector([f32; PLACES]);

impl Vector {
    fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|place| combine(self.0[place], other.0[place])))
    }

    /// Added up four at a time.
    fn total(self) -> f32 {
        let sums: [f32; 4] = std::array::from_fn(|lane| self.0[lane] + self.0[lane + 4] + self.0[lane + 8]);
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }

    fn normalised(self) -> Self {
        let scale = self.total().recip();
        Self(self.0.map(|odds| odds * scale))
    }

    fn reweigh(&mut self, factors: Self) {
        *self = self.zip(factors, f32::mul).normalised();
    }
}

/// A linear equation over the places of some words.
struct Equation {
    terms: Vec<(Slot, i64)>,
    total: i64,
}

#[derive(Clone)]
struct Prices {
    /// The logarithms of the factors for each house, and for each equation.
    houses: Vec<Vector>,
    equations: Vec<f32>,
}

pub(super) struct Relaxation {
    /// Each with its values.
    houses: Vec<(Vec<Slot>, Mask)>,
    equations: Vec<Equation>,
    slots: Vec<Slot>,
    prices: Prices,
    /// For each word, how likely each place is.
    odds: Vec<Vector>,
    scores: Vec<[i64; PLACES]>,
}

impl Relaxation {
    pub fn new(model: &Model, network: &Network, masks: &[Mask]) -> Option<Self> {
        let values = |slots: &[Slot]| slots.iter().fold(0, |union, &slot| union | masks[slot as usize]);
        let houses = Vec::from_iter(
            network
                .houses
                .iter()
                .map(|house| (house.slots.clone(), values(&house.slots)))
                .filter(|(_, values)| values >> PLACES == 0),
        );
        let equation = |constraint: &Constraint| {
            let Constraint::Linear { terms, relation: Relation::Equal, bound } = constraint else {
                return None;
            };
            let mut equation = Equation {
                terms: vec![],
                total: Some(*bound).filter(|bound| bound.abs() < LARGEST_NUMBER.pow(2))?,
            };
            for term in terms {
                let &Term::Scaled(factor, var) = term else { return None };
                let (domain, slot) = (model.domain(var), network.views[var.index()].first);
                let is_small = factor.abs() < LARGEST_NUMBER
                    && domain[0].unsigned_abs() < LARGEST_NUMBER as u64
                    && domain.len() <= PLACES;
                (is_small && domain[domain.len() - 1] == domain[0] + domain.len() as i64 - 1).then_some(())?;
                equation.total -= factor * domain[0];
                equation.terms.push((slot, factor));
            }
            Some(equation)
        };
        let unguarded = model.constraints().iter().filter(|posted| posted.guard.is_none());
        let equations = Vec::from_iter(unguarded.filter_map(|posted| equation(&posted.constraint)));
        let mut slots = Vec::from_iter(houses.iter().flat_map(|(slots, _)| slots).copied());
        slots.extend(equations.iter().flat_map(|equation| &equation.terms).map(|(slot, _)| slot));
        slots.sort_unstable();
        slots.dedup();
        let words = *slots.last()? as usize + 1;
        let prices = Prices {
            houses: vec![Vector([0.0; PLACES]); houses.len()],
            equations: vec![0.0; equations.len()],
        };
        Some(Self {
            houses,
            equations,
            slots,
            prices,
            odds: vec![Vector([0.0; PLACES]); words],
            scores: vec![[0; PLACES]; words],
        })
    }

    /// About what a run takes.
    pub fn usual_work(&self) -> u64 {
        400 * self.slots.len() as u64
    }

    /// Removes what no solution can have. False if there is none.
    pub fn run(&mut self, store: &mut Store) -> bool {
        let (before, mut slack) = (self.prices.clone(), self.price(store));
        for _ in 0..MOST_FITS {
            if slack < 0 {
                break;
            }
            self.fit(store);
            let last = std::mem::replace(&mut slack, self.price(store));
            if (last - slack) * SLOWEST_GAIN < slack {
                break;
            }
        }
        if slack < 0 {
            // Prices that refute are extreme, and a poor start for anything else.
            self.prices = before;
            return false;
        }
        self.slots.iter().all(|&slot| {
            let scores = &self.scores[slot as usize];
            store.keep(slot, mask_of(bits(store.mask(slot)).filter(|&place| scores[place] + slack >= 0)))
        })
    }

    /// How much more than a solution the dearest values cost. Each score is left as its shortfall from the dearest.
    fn price(&mut self, store: &mut Store) -> i64 {
        let whole = |price: f32| i64::from((price * PRECISION) as i32).clamp(-LARGEST_PRICE, LARGEST_PRICE);
        let mut slack = 0;
        self.slots.iter().for_each(|&slot| self.scores[slot as usize] = [0; PLACES]);
        for ((slots, values), prices) in self.houses.iter().zip(&self.prices.houses) {
            let prices = prices.0.map(whole);
            slack -= bits(*values).map(|place| prices[place]).sum::<i64>();
            for &slot in slots {
                self.scores[slot as usize].iter_mut().zip(prices).for_each(|(score, price)| *score += price);
            }
        }
        for (equation, &price) in self.equations.iter().zip(&self.prices.equations) {
            slack -= whole(price) * equation.total;
            for &(slot, factor) in &equation.terms {
                (0..)
                    .zip(&mut self.scores[slot as usize])
                    .for_each(|(place, score)| *score += whole(price) * factor * place);
            }
        }
        for &slot in &self.slots {
            let scores = &mut self.scores[slot as usize];
            let dearest = bits(store.mask(slot)).map(|place| scores[place]).max().unwrap_or(0);
            scores.iter_mut().for_each(|score| *score -= dearest);
            slack += dearest;
        }
        store.work += 15 * self.slots.len() as u64;
        slack
    }

    /// Takes each score as the logarithm of a likelihood, and moves the prices so that each house and each
    /// equation comes out right on average.
    fn fit(&mut self, store: &mut Store) {
        for &slot in &self.slots {
            let (mut odds, scores) = (Vector([0.0; PLACES]), &self.scores[slot as usize]);
            for place in bits(store.mask(slot)) {
                odds.0[place] = (scores[place] as f32 / PRECISION).max(LEAST_SCORE).exp();
            }
            self.odds[slot as usize] = odds.normalised();
        }
        let mut products = vec![Vector([1.0; PLACES]); self.houses.len()];
        for _ in 0..ROUNDS_IN_FIT {
            for ((slots, _), product) in self.houses.iter().zip(&mut products) {
                let sums = slots
                    .iter()
                    .fold(Vector([0.0; PLACES]), |sums, &slot| sums.zip(self.odds[slot as usize], f32::add));
                // Going half as far again as would mend this house gets there sooner.
                let factors =
                    Vector(sums.0.map(|sum| if sum > 0.0 { sum.recip().clamp(0.3, 3.0) } else { 1.0 }));
                let factors = Vector(factors.0.map(|factor| factor * factor.sqrt()));
                *product = product.zip(factors, f32::mul);
                slots.iter().for_each(|&slot| self.odds[slot as usize].reweigh(factors));
                store.work += 2 * slots.len() as u64;
            }
            for (equation, price) in self.equations.iter().zip(&mut self.prices.equations) {
                *price += equation.tilt(&mut self.odds);
                store.work += 4 * equation.terms.len() as u64;
            }
        }
        for (prices, product) in self.prices.houses.iter_mut().zip(products) {
            *prices = prices.zip(product, |price, product| price + product.ln());
        }
        store.work += 25 * self.slots.len() as u64;
    }
}

impl Equation {
    /// Takes one step of Newton's method towards the total, and gives the change in price.
    fn tilt(&self, odds: &mut [Vector]) -> f32 {
        let places = Vector(std::array::from_fn(|place| place as f32));
        let (mut excess, mut variance) = (-self.total as f32, 0.2);
        for &(slot, factor) in &self.terms {
            let moments = odds[slot as usize].zip(places, f32::mul);
            let (mean, square) = (moments.total(), moments.zip(places, f32::mul).total());
            excess += factor as f32 * mean;
            variance += (factor * factor) as f32 * (square - mean * mean);
        }
        let step = (-excess / variance).clamp(-0.5, 0.5);
        for terms in self.terms.chunk_by(|a, b| a.1 == b.1) {
            let (ratio, mut powers) = ((step * terms[0].1 as f32).clamp(-2.0, 2.0).exp(), [1.0; PLACES]);
            (1..PLACES).for_each(|place| powers[place] = powers[place - 1] * ratio);
            terms.iter().for_each(|&(slot, _)| odds[slot as usize].reweigh(Vector(powers)));
        }
        step
    }
}
