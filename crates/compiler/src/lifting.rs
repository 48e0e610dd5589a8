//! Lifts sums over numbers that are required to differ into sums over the values that they show.
//!
//! A lifted sum equals the plain one only where they do differ. So it takes the facts of all the rules, and is
//! for where none of them can be switched off. Those facts count flags, and a sum of flags is never lifted.

use clausoku_encodings::global::Global;
use clausoku_language::puzzle::Number;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::circuit::{Built, Circuit, Definition, Form, Gate, Quantity, Truth};
use super::planar;
use super::rewrites::Rewrite;

/// A sum of fewer items has few more terms than their values would.
const MANY_ITEMS: usize = 12;

/// The most values of letters whose sets are listed, and the most sets.
const MOST_VALUES: usize = 12;
const MOST_SETS: usize = 160;

#[derive(Default)]
pub(super) struct Lifting {
    /// What is required outright.
    facts: Vec<Truth>,
    sums: Vec<LiftedSum>,
}

struct LiftedSum {
    plain: Form,
    lifted: Form,
    /// That there are as many items as values.
    sizes_agree: Truth,
}

impl Lifting {
    pub fn new(circuit: &mut Circuit, facts: Vec<Truth>) -> Built<Self> {
        let mut this = Self { facts, ..Self::default() };
        let required: FxHashSet<Truth> =
            this.facts.iter().copied().filter(|_| !circuit.distinct_items.is_empty()).collect();
        for group in std::mem::take(&mut circuit.distinct_items) {
            if !circuit.rewrites.pays(Rewrite::Lift, group.items.len() >= MANY_ITEMS)
                || !circuit.conjuncts(group.differ).all(|part| required.contains(&part))
            {
                continue;
            }
            let addend = |(present, item): &(Truth, Form)| {
                circuit.choice(vec![(*present, item.clone()), (!*present, 0.into())])
            };
            let addends: Vec<Form> = group.items.iter().map(addend).try_collect()?;
            let shown =
                group.holders.iter().map(|(_, holders)| circuit.any(holders.iter().copied())).collect_vec();
            let flags = shown.iter().map(|&is_shown| circuit.indicator(is_shown)).collect_vec();
            let size = circuit.count(group.items.iter().map(|(present, _)| *present))?;
            let plain = Form::sum(&addends)?;
            let lifted = Form::combination(group.holders.iter().map(|(value, _)| *value).zip(&flags))?;
            for &fact in &this.facts {
                if let (Gate::Connected(graph), false) = (circuit.gate_of(fact).clone(), fact.is_negated())
                    && graph.nodes.iter().map(|node| node.1).eq(group.items.iter().map(|item| item.0))
                {
                    let fits = planar::within_reach(&graph, &Form::sum(&flags)?, &required, circuit)?;
                    circuit.lemmas.push(fits);
                }
            }
            if plain.terms.iter().all(|(addend, _)| !circuit.is_flag(*addend)) {
                this.sums.push(LiftedSum {
                    plain,
                    lifted,
                    sizes_agree: circuit.equal(&size, &Form::sum(&flags)?)?,
                });
            }
        }
        Ok(this)
    }

    /// A linear gate, without its sign, with a sum lifted.
    pub fn linear(&self, circuit: &mut Circuit, truth: Truth) -> Built<Option<Truth>> {
        let Gate::Linear { terms, equal, bound } = circuit.gate_of(truth) else { return Ok(None) };
        if self.sums.is_empty() {
            return Ok(None);
        }
        let unscaled = |&(quantity, weight): &(Quantity, i64)| {
            Some((quantity, Number::from(weight).checked_mul(circuit.scale(quantity)?.into())?))
        };
        let Some(terms) = terms.iter().map(unscaled).collect() else { return Ok(None) };
        let (form, equal, bound) = (Form { terms, constant: Number::ZERO }, *equal, Form::from(*bound));
        let lift = |sum: &LiftedSum| Some((form.replacing(&sum.plain, &sum.lifted)?, sum.sizes_agree));
        let Some((form, sizes_agree)) = self.sums.iter().find_map(lift) else { return Ok(None) };
        circuit.lemmas.push(sizes_agree);
        if equal { circuit.equal(&form, &bound) } else { circuit.at_most(&form, &bound) }.map(Some)
    }

    /// The sets of values with which a sum makes `total`, if it adds one table of each of some letters that differ.
    pub fn sets(&self, circuit: &Circuit, terms: &[(Quantity, i64)], total: i64) -> Option<Global<Quantity>> {
        let table = |&(quantity, weight): &(Quantity, i64)| {
            let info = circuit.info(quantity);
            let view = info
                .view
                .as_ref()
                .filter(|view| view.inputs.len() == 1 && matches!(info.definition, Definition::Function))?;
            Some((view.inputs[0], (view.results, info.domain, weight)))
        };
        let (letters, tables): (Vec<_>, Vec<_>) = terms.iter().map(table).collect::<Option<_>>()?;
        let keeps_apart = |fact: &Truth| match circuit.gate_of(*fact) {
            Gate::AllDifferent(house) => {
                !fact.is_negated() && letters.iter().all(|letter| house.contains(letter))
            }
            _ => false,
        };
        let (&(quantity, weight), places) = (terms.first()?, circuit.values(letters[0]).len());
        (places <= MOST_VALUES && tables.iter().all_equal() && circuit.are_letters(&letters)).then_some(())?;
        self.facts.iter().any(keeps_apart).then_some(())?;
        let (results, scale) =
            (circuit.results(circuit.info(quantity).view.as_ref()?), circuit.scale(quantity)?);
        let addend =
            |place: &usize| weight * circuit.values(quantity)[results[*place] as usize].times_whole(scale);
        let fitting = (0..places)
            .combinations(letters.len())
            .filter(|set| set.iter().map(addend).sum::<i64>() == total);
        let sets = fitting.map(|set| set.iter().fold(0, |set, place| set | 1 << place)).collect_vec();
        (sets.len() <= MOST_SETS).then_some(Global::Sets { letters, sets })
    }
}
