//! Conjunctions in normal form: flat, sorted, and with one table for each support.

use itertools::Itertools;
use smallvec::SmallVec;

use super::nodes::{Gate, NARROW, Support, Truth};
use super::shapes::ConjunctionKey;
use super::store::Circuit;

type Parts = SmallVec<[Truth; 16]>;

impl Circuit {
    #[inline(never)]
    pub fn all(&mut self, parts: impl IntoIterator<Item = Truth>) -> Truth {
        let mut parts = parts.into_iter().filter(|&part| part != Truth::TRUE);
        let Some(first) = parts.next() else { return Truth::TRUE };
        let Some(second) = parts.next() else { return first };
        let mut flat = Parts::new();
        self.flatten(first, &mut flat);
        self.flatten(second, &mut flat);
        parts.for_each(|part| self.flatten(part, &mut flat));
        self.conjunction(&mut flat)
    }

    /// The same of truths that are at hand.
    #[inline]
    pub fn all_of(&mut self, parts: &[Truth]) -> Truth {
        match *parts {
            [] => Truth::TRUE,
            [only] => only,
            _ => self.all(parts.iter().copied()),
        }
    }

    #[inline]
    fn flatten(&self, truth: Truth, flat: &mut Parts) {
        match (!truth.is_negated()).then(|| self.gate_of(truth)) {
            Some(Gate::And(parts)) => flat.extend_from_slice(parts),
            _ => flat.push(truth),
        }
    }

    fn conjunction(&mut self, flat: &mut Parts) -> Truth {
        self.work += flat.len() as u64;
        flat.sort_unstable();
        flat.dedup();
        let flat = &flat[..];
        match *flat {
            [only] => return only,
            [Truth::FALSE, ..] => return Truth::FALSE,
            _ if flat.windows(2).any(|pair| pair[0] == !pair[1]) => return Truth::FALSE,
            _ => {}
        }
        let support = |part: Truth| self.supports[part.gate_index()].as_ref();
        let whole = self.united(flat.iter().map(|&part| support(part).map(|support| &support[..])));
        if let Some(whole) = &whole {
            let spanning = flat.iter().filter(|&&part| support(part) == Some(whole));
            let weight = |&part: &Truth| if let Gate::Table(..) = self.gate_of(part) { 2 } else { 1 };
            if spanning.map(weight).sum::<usize>() >= 2 {
                return self.conjoined_table(flat, whole);
            }
        }
        let mut alike = SmallVec::<[([u32; 3], Truth); 16]>::new();
        for &part in flat {
            if let Some(support) = support(part) {
                alike.push((
                    std::array::from_fn(|place| {
                        support.get(place).map_or(0, |quantity| quantity.index() as u32 + 1)
                    }),
                    part,
                ));
            }
        }
        alike.sort_unstable();
        if alike.windows(2).all(|pair| pair[0].0 != pair[1].0) {
            let small = whole.filter(|whole| whole.len() <= 2 && self.tuples(whole) <= NARROW);
            return self.gate(Gate::And(flat.into()), small);
        }
        let mut merged: Parts = flat.iter().copied().filter(|&part| support(part).is_none()).collect();
        for group in alike.chunk_by(|a, b| a.0 == b.0) {
            merged.push(match (group, self.supports[group[0].1.gate_index()]) {
                ([_, _, ..], Some(support)) => {
                    self.conjoined_table(&group.iter().map(|(_, part)| *part).collect_vec(), &support)
                }
                _ => group[0].1,
            });
        }
        self.all(merged)
    }

    fn conjoined_table(&mut self, parts: &[Truth], support: &Support) -> Truth {
        self.work += (parts.len() * self.tuples(support) / 8) as u64;
        let mut key: ConjunctionKey = smallvec::smallvec![support.len() as u32];
        support.iter().for_each(|&quantity| key.push(self.info(quantity).domain as u32));
        self.describe_parts(parts, support, &mut key);
        let shape = self.conjunctions.get(&key).copied().unwrap_or_else(|| {
            let shape = self.truth_shape(self.conjoined_column(parts, support), support);
            self.conjunctions.insert(key, shape);
            shape
        });
        self.truth_of(&shape, support)
    }

    /// Each part is a table or a conjunction, and the second bit of its first number says which.
    fn describe_parts(&self, parts: &[Truth], support: &Support, key: &mut ConjunctionKey) {
        key.push(parts.len() as u32);
        for &part in parts {
            let sign = u32::from(part.is_negated());
            match self.gate_of(part) {
                Gate::Table(inputs, table) => {
                    let places = support
                        .iter()
                        .fold(0, |bits, quantity| bits << 1 | u32::from(inputs.contains(quantity)));
                    key.push(places << 2 | sign);
                    key.push(*table as u32);
                }
                gate => {
                    key.push(2 | sign);
                    self.describe_parts(if let Gate::And(inner) = gate { inner } else { &[] }, support, key);
                }
            }
        }
    }
}
