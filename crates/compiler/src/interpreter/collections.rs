//! The primitives on sets and lists whose members may depend on the answer.

use std::collections::BTreeMap;

use clausoku_language::formula::{Arithmetic, CollectionOp};
use clausoku_language::puzzle::{Number, Value};
use clausoku_language::source::Diagnostic;
use itertools::Itertools;
use smallvec::SmallVec;

use super::outcome::{Grounded, form};
use super::state::Interpreter;
use crate::circuit::{DistinctItems, Form, Gate, Operation, Truth};
use crate::rewrites::Rewrite;
use crate::symbolic::{Item, Layout, Symbolic};

const LONGEST_INTERVAL: i64 = 1_000_000;

/// Fewer truths are counted as they are, and fewer numbers indexed.
const MANY_COUNTED: usize = 18;

impl Interpreter<'_> {
    pub(super) fn collection_op(&mut self, operation: CollectionOp, operands: &[Symbolic]) -> Grounded {
        let Some(first) = operands.first() else { return Ok(Value::List([].into()).into()) };
        let layout = first.layout().unwrap_or(Layout::List);
        Ok(match operation {
            CollectionOp::List => {
                self.list(operands.iter().map(|item| (Truth::TRUE, item.clone())).collect(), Layout::List)?
            }
            CollectionOp::Interval => self.interval(&form(first)?, &form(&operands[1])?)?,
            CollectionOp::ToSet if layout.is_set() => first.clone(),
            CollectionOp::ToSet => match self.plain_items(first).filter(|letters| letters.len() > 2) {
                Some(letters) => {
                    let values = self.circuit.values(letters[0]).to_vec();
                    let members = values.into_iter().map(|value| Value::Number(value).into());
                    Symbolic::collection(
                        self.circuit.shown(letters).into_iter().zip(members).collect(),
                        Layout::SortedSet,
                    )
                }
                None => self.set(first.items().collect())?,
            },
            CollectionOp::ToList => match first {
                Symbolic::Known(Value::Set(items) | Value::List(items)) => Value::List(items.clone()).into(),
                _ => Symbolic::collection(first.items().collect(), layout.listed()).drawn_from(first),
            },
            CollectionOp::Flatten => {
                let mut layouts = first.items().filter_map(|(_, item)| item.layout()).chain([layout]);
                let layout = if layouts.all(|layout| layout.listed() == Layout::List) {
                    Layout::List
                } else {
                    Layout::Bag
                };
                Symbolic::collection(self.concatenated(first.items())?, layout)
            }
            CollectionOp::Size => self.size(first)?.into(),
            CollectionOp::Index => self.index(first, &form(&operands[1])?)?,
            CollectionOp::IndexOf => self.index_of(first, &operands[1])?,
            CollectionOp::Member => self.member(first, &operands[1])?.into(),
            CollectionOp::NotMember => (!self.member(first, &operands[1])?).into(),
            CollectionOp::Subset => self.subset(first, &operands[1])?.into(),
            CollectionOp::Intersection | CollectionOp::Difference => {
                let kept = first.items().map(|(guard, item)| {
                    let stays =
                        self.member(&item, &operands[1])?.negated_if(operation == CollectionOp::Difference);
                    Grounded::Ok((self.circuit.and(guard, stays), item))
                });
                Symbolic::collection(kept.try_collect()?, layout)
            }
            CollectionOp::Sum if first.is_unguarded() => {
                let addends = first.guarded_items();
                self.spend(addends.len())?;
                with_forms(&addends, |forms| Form::sum(forms.iter().copied()))??.into()
            }
            CollectionOp::Sum => Form::sum(&self.numbers_or(first, 0)?)?.into(),
            CollectionOp::Product => {
                let mut product = Form::from(1);
                for factor in self.numbers_or(first, 1)? {
                    product = self
                        .circuit
                        .apply(Operation::Arithmetic(Arithmetic::Multiply), &[&product, &factor])?
                        .0;
                    self.spend(1)?;
                }
                product.into()
            }
            CollectionOp::Minimum | CollectionOp::Maximum => {
                self.extreme(first, operation == CollectionOp::Maximum)?
            }
            CollectionOp::AllDifferent => self.all_different(first)?.into(),
            CollectionOp::Part => self.part(first, &operands[1])?,
            CollectionOp::Connected if first.required().connected => Truth::TRUE.into(),
            CollectionOp::Connected | CollectionOp::ConnectedBy => {
                self.connected(first, operands.get(1))?.into()
            }
            CollectionOp::ComponentsBy => self.components(first, &operands[1])?,
            CollectionOp::Walks => {
                let pairs = self.pairs(first)?;
                self.for_known(&operands[1..], |this, length| this.walks(&pairs, &length[0]))?
            }
            CollectionOp::SameShape => self.for_known(&operands[2..], |this, by| {
                this.same_shape([first, &operands[1]], &by[0]).map(Symbolic::from)
            })?,
        })
    }

    /// Pays for all that the list holds at any depth: items are shared, but comparing them is not.
    pub(super) fn list(&mut self, items: Vec<Item>, layout: Layout) -> Grounded {
        let mut nested = Vec::new();
        for (_, outer) in items.iter().filter(|(_, item)| item.layout().is_some()) {
            nested.push(outer.clone());
            while let Some(collection) = nested.pop() {
                self.spend(1 + collection.items().len() / 4)?;
                nested.extend(
                    collection.items().map(|(_, item)| item).take_while(|item| item.layout().is_some()),
                );
            }
        }
        Ok(Symbolic::collection(items, layout))
    }

    /// The least and the greatest integer that may lie between two numbers.
    pub(super) fn integer_bounds(&self, least: &Form, most: &Form) -> Grounded<(i64, i64)> {
        Ok((self.circuit.bounds(least)?.0.ceiling(), self.circuit.bounds(most)?.1.floor()))
    }

    pub(super) fn within(&mut self, least: &Form, number: &Form, most: &Form) -> Grounded<Truth> {
        let (above, below) = (self.circuit.at_most(least, number)?, self.circuit.at_most(number, most)?);
        Ok(self.circuit.and(above, below))
    }

    fn interval(&mut self, least: &Form, most: &Form) -> Grounded {
        let (first, last) = self.integer_bounds(least, most)?;
        if last.saturating_sub(first) > LONGEST_INTERVAL {
            return Err(Diagnostic::new(format!(
                "an interval that is used as a set may hold at most {LONGEST_INTERVAL} integers"
            ))
            .into());
        }
        self.spend((first..=last).count())?;
        if least.terms.is_empty() && most.terms.is_empty() {
            return Ok(Value::Set((first..=last).map(Value::integer).collect()).into());
        }
        let member = |integer: i64| {
            self.spend(1)?;
            Grounded::Ok((self.within(least, &integer.into(), most)?, Value::integer(integer).into()))
        };
        Ok(Symbolic::collection((first..=last).map(member).try_collect()?, Layout::SortedSet))
    }

    pub(super) fn size(&mut self, collection: &Symbolic) -> Grounded<Form> {
        Ok(match collection {
            Symbolic::Known(Value::List(items) | Value::Set(items)) => (items.len() as i64).into(),
            _ => match collection.required().size {
                Some(size) => (size as i64).into(),
                None => self.count(&collection.items().map(|(guard, _)| guard).collect_vec())?,
            },
        })
    }

    fn count(&mut self, truths: &[Truth]) -> Grounded<Form> {
        let pays = |rewrite| self.circuit.rewrites.pays(rewrite, truths.len() >= MANY_COUNTED);
        let (ranks, lifts, mut count) = (pays(Rewrite::Order), pays(Rewrite::Lift), None);
        if ranks || lifts {
            let earlier = self.established.iter().filter(|(_, rule)| **rule < self.rule);
            let houses = earlier.filter_map(|(&differ, _)| match self.circuit.gate_of(differ) {
                Gate::AllDifferent(house) => Some(house.clone()),
                _ => None,
            });
            let houses = houses.sorted().collect_vec();
            count = if ranks { self.circuit.count_by_rank(truths, &houses)? } else { None };
            count =
                if lifts && count.is_none() { self.circuit.count_by_houses(truths, houses)? } else { count };
        }
        Ok(count.map_or_else(|| self.circuit.count(truths.iter().copied()), Ok)?)
    }

    /// Each item of a list, with the position that it has if it is present.
    pub(super) fn placed(&mut self, list: &Symbolic) -> Grounded<Vec<(Form, Item)>> {
        check_order(list)?;
        let mut place = Form::from(0);
        let mut placed = Vec::new();
        for item in list.items() {
            self.spend(1 + place.terms.len())?;
            let next = place.plus(&self.circuit.indicator(item.0))?;
            placed.push((std::mem::replace(&mut place, next), item));
        }
        Ok(placed)
    }

    fn index(&mut self, list: &Symbolic, index: &Form) -> Grounded {
        let fixed = index.as_constant().and_then(Number::whole).and_then(|place| usize::try_from(place).ok());
        let direct = match list {
            Symbolic::Known(Value::List(items)) => {
                fixed.and_then(|place| items.get(place)).map(|item| item.clone().into())
            }
            _ if list.layout() == Some(Layout::List) && list.is_unguarded() => {
                fixed.and_then(|place| list.item(place))
            }
            _ => None,
        };
        if let Some(item) = direct {
            return Ok(item);
        }
        if let Some(element) = self.letters_of(list).and_then(|letters| self.circuit.element(&letters, index))
        {
            let inside = self.within(&0.into(), index, &(list.items().len() as i64 - 1).into())?;
            return self.require(inside, "").map(|()| Form::from(element).into());
        }
        let mut cases = Vec::new();
        for (place, (present, item)) in self.placed(list)? {
            let hit = self.circuit.equal(&place, index)?;
            cases.push((self.circuit.and(present, hit), item));
        }
        let some = self.circuit.any(cases.iter().map(|(guard, _)| *guard));
        self.require(some, "this position is never inside the list")?;
        let is_open = |(_, item): &Item| matches!(item, Symbolic::Number(_));
        if list.is_unguarded()
            && cases.iter().all(is_open)
            && self.circuit.rewrites.pays(Rewrite::Split, cases.len() >= MANY_COUNTED)
        {
            let case = |((hit, item), place): (&Item, i64)| Grounded::Ok((place.into(), *hit, form(item)?));
            let cases =
                cases.iter().zip(0..).filter(|((hit, _), _)| *hit != Truth::FALSE).map(case).try_collect()?;
            return Ok(self.circuit.selection(index.clone(), cases)?.into());
        }
        self.merge(cases)
    }

    fn index_of(&mut self, list: &Symbolic, value: &Symbolic) -> Grounded {
        if let (Symbolic::Known(Value::List(items)), Symbolic::Known(value)) = (list, value)
            && let Some(place) = items.iter().position(|item| item == value)
        {
            return Ok(Value::integer(place as i64).into());
        }
        let mut hits = Vec::new();
        for (place, (present, item)) in self.placed(list)? {
            let same = self.equal(&item, value)?;
            hits.push((self.circuit.and(present, same), place.into()));
        }
        self.first_case(hits, "this is never in the list")
    }

    /// The first item that is present.
    fn first_case(&mut self, mut items: Vec<Item>, if_none: &str) -> Grounded {
        let mut earlier = Truth::FALSE;
        for (guard, _) in &mut items {
            (*guard, earlier) = (self.circuit.and(*guard, !earlier), self.circuit.or(*guard, earlier));
            self.spend(1)?;
        }
        self.require(earlier, if_none)?;
        self.merge(items)
    }

    pub(super) fn member(&mut self, value: &Symbolic, collection: &Symbolic) -> Grounded<Truth> {
        match (value, collection) {
            (Symbolic::Known(value), Symbolic::Known(Value::Set(all))) => {
                return Ok(all.binary_search(value).is_ok().into());
            }
            (Symbolic::Known(value), Symbolic::Collection(set)) if set.layout == Layout::SortedSet => {
                let found = set.items.binary_search_by(|(_, item)| item.known().as_ref().cmp(&Some(value)));
                return Ok(found.map_or(Truth::FALSE, |place| set.items[place].0));
            }
            (Symbolic::Number(number), Symbolic::Known(Value::Set(all))) => {
                if let Some((least, most)) = run_of_integers(all) {
                    let tests =
                        [self.circuit.is_whole(number)?, self.within(&least.into(), number, &most.into())?];
                    return Ok(self.circuit.all(tests));
                }
            }
            _ => {}
        }
        if let (Symbolic::Number(number), Symbolic::Known(Value::Set(all) | Value::List(all))) =
            (value, collection)
            && let Some(truth) =
                self.circuit.satisfies(number, all.len(), |number| all.contains(&Value::Number(number)))
        {
            return self.spend(all.len()).map(|()| truth);
        }
        match self.likely_part(value, collection) {
            Some(part) => self.equal(value, &part),
            None => self.among(value, collection.items()),
        }
    }

    pub(super) fn subset(&mut self, part: &Symbolic, whole: &Symbolic) -> Grounded<Truth> {
        let each = part
            .items()
            .map(|(guard, item)| self.member(&item, whole).map(|is| self.circuit.implies(guard, is)));
        let each: Vec<Truth> = each.try_collect()?;
        self.spend(each.len())?;
        Ok(self.circuit.all(each))
    }

    /// Each item, or `neutral` where it is absent.
    fn numbers_or(&mut self, collection: &Symbolic, neutral: i64) -> Grounded<Vec<Form>> {
        let number = |(guard, item): Item| {
            self.spend(1)?;
            Ok(match guard {
                Truth::TRUE => form(&item)?,
                _ => self.circuit.choice(vec![(guard, form(&item)?), (!guard, neutral.into())])?,
            })
        };
        collection.items().map(number).collect()
    }

    fn extreme(&mut self, collection: &Symbolic, greatest: bool) -> Grounded {
        const EMPTY: &str = "this collection is always empty, so it has no least or greatest member";
        if let Symbolic::Known(Value::List(all) | Value::Set(all)) = collection
            && let Some(extreme) = if greatest { all.iter().max() } else { all.iter().min() }
        {
            return self.spend(all.len()).map(|()| extreme.clone().into());
        }
        if let Some(letters) = self.letters_of(collection).filter(|letters| letters.len() > 2) {
            return Ok(Form::from(self.circuit.extreme(letters, greatest)).into());
        }
        let set = self.set(collection.items().collect())?;
        if set.layout() == Some(Layout::SortedSet) {
            let mut items = set.items().collect_vec();
            if greatest {
                items.reverse();
            }
            // The set's guards hide that an item which is surely present has some value.
            let mark = self.conditions.len();
            let extreme = self.first_case(items, EMPTY)?;
            if collection.items().any(|(guard, _)| guard == Truth::TRUE) {
                self.conditions.truncate(mark);
            }
            return Ok(extreme);
        }
        let (mut best, mut found) = (Form::from(0), Truth::FALSE);
        for (present, item) in collection.items() {
            let item = form(&item)?;
            let beats =
                if greatest { self.circuit.less(&best, &item)? } else { self.circuit.less(&item, &best)? };
            let leads = self.circuit.implies(found, beats);
            let taken = self.circuit.and(present, leads);
            (best, found) =
                (self.circuit.choice(vec![(taken, item), (!taken, best)])?, self.circuit.or(found, present));
            self.spend(1)?;
        }
        self.require(found, EMPTY).map(|()| best.into())
    }

    fn all_different(&mut self, collection: &Symbolic) -> Grounded<Truth> {
        let items = collection.guarded_items();
        self.spend(items.len() * items.len() / 16)?;
        if collection.is_unguarded() {
            let differ = with_forms(&items, |forms| self.circuit.all_different(forms))??;
            return Ok(if self.is_established(differ) { Truth::TRUE } else { differ });
        }
        if let Some(distinct) = self.distinct_in_part(collection)? {
            return Ok(distinct);
        }
        let mut holders: BTreeMap<Value, Vec<Truth>> = BTreeMap::new();
        for (present, item) in items.iter() {
            let Some(cases) = self.alternatives(item)? else { return self.pairwise_different(&items) };
            for (is, value) in cases {
                holders.entry(value).or_default().push(self.circuit.and(*present, is));
            }
        }
        let mut each = Vec::new();
        for truths in holders.values() {
            let count = self.circuit.count(truths.iter().copied())?;
            each.push(self.circuit.at_most(&count, &1.into())?);
        }
        let differ = self.circuit.all(each);
        let holders =
            holders.into_iter().map(|(value, truths)| Grounded::Ok((form(&value.into())?.constant, truths)));
        let items = items.iter().map(|(present, item)| Grounded::Ok((*present, form(item)?)));
        self.circuit.distinct_items.push(
            DistinctItems { differ, items: items.try_collect()?, holders: holders.try_collect()? }.into(),
        );
        Ok(differ)
    }

    fn pairwise_different(&mut self, items: &[Item]) -> Grounded<Truth> {
        let mut clashes = Vec::new();
        for (place, (present, item)) in items.iter().enumerate() {
            let repeats = self.among(item, items[..place].iter().cloned())?;
            clashes.push(self.circuit.and(*present, repeats));
        }
        Ok(!self.circuit.any(clashes))
    }
}

/// Calls `step` on the numbers that `items` are, which are copied only if some are known.
fn with_forms<T>(items: &[Item], step: impl FnOnce(&[&Form]) -> T) -> Grounded<T> {
    let mut forms = SmallVec::<[&Form; 16]>::new();
    for (_, item) in items {
        let Symbolic::Number(number) = item else {
            let copies: Vec<Form> = items.iter().map(|(_, item)| form(item)).try_collect()?;
            return Ok(step(&copies.iter().collect_vec()));
        };
        forms.push(number);
    }
    Ok(step(&forms))
}

pub(super) fn check_order(list: &Symbolic) -> Grounded<()> {
    match list.layout() {
        Some(Layout::Bag) => {
            Err(Diagnostic::new("this list was made from a set whose members cannot be put in order").into())
        }
        _ => Ok(()),
    }
}

/// The ends of a set of three or more successive integers.
fn run_of_integers(set: &[Value]) -> Option<(i64, i64)> {
    let whole = |value: &Value| if let Value::Number(number) = value { number.whole() } else { None };
    let least = whole(set.first()?)?;
    let most = least.checked_add(set.len() as i64 - 1)?;
    (set.len() > 2 && set.iter().map(whole).eq((least..=most).map(Some))).then_some((least, most))
}
