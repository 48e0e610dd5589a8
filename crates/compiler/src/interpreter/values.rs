//! What can be done with a symbolic value of any type: compare it, split it into the known values
//! that it may be, and merge the outcomes of several cases.

use clausoku_language::formula::Primitive;
use clausoku_language::puzzle::Value;
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use super::outcome::{Grounded, borrowed_form, form, undefined};
use super::state::Interpreter;
use crate::circuit::Truth;
use crate::symbolic::{Item, Layout, Symbolic};

/// The most values of a number that are tried one by one.
const MOST_ALTERNATIVES: usize = 512;

/// Known values, each with its guard.
type Cases = Vec<(Truth, Value)>;

impl Interpreter<'_> {
    /// The known values that `value` may be, each with its guard, unless it is compound or has too many.
    pub(super) fn alternatives(&mut self, value: &Symbolic) -> Grounded<Option<Cases>> {
        let mut cases = match value {
            Symbolic::Known(known) => vec![(Truth::TRUE, known.clone())],
            Symbolic::Truth(truth) => vec![(!*truth, Value::Bool(false)), (*truth, Value::Bool(true))],
            Symbolic::Choice(cases) => cases.to_vec(),
            Symbolic::Number(form) => {
                let Some(range) = self.circuit.range(form, MOST_ALTERNATIVES)? else { return Ok(None) };
                let narrow = if form.terms.len() > 2 { self.circuit.narrowed(form)? } else { None };
                let form = narrow.as_ref().unwrap_or(form);
                range
                    .into_iter()
                    .map(|number| {
                        self.circuit.equal(form, &number.into()).map(|is| (is, Value::Number(number)))
                    })
                    .try_collect()?
            }
            _ => return Ok(None),
        };
        cases.retain(|(guard, _)| *guard != Truth::FALSE);
        Ok(Some(cases))
    }

    /// Applies `step` to each combination of known values that the operands may be.
    pub(super) fn for_known(
        &mut self,
        operands: &[Symbolic],
        step: impl Fn(&mut Self, &[Value]) -> Grounded,
    ) -> Grounded {
        if let Some(known) =
            operands.iter().map(Symbolic::known).collect::<Option<smallvec::SmallVec<[Value; 3]>>>()
        {
            return step(self, &known);
        }
        let mut combinations = vec![(Truth::TRUE, vec![])];
        for operand in operands {
            let cases = self
                .alternatives(operand)?
                .ok_or_else(|| Diagnostic::new("this has too many possible values to try each in turn"))?;
            self.spend(combinations.len() * cases.len() * 8)?;
            let extended =
                combinations.iter().cartesian_product(&cases).map(|((so_far, values), (guard, value))| {
                    (self.circuit.and(*so_far, *guard), values.iter().chain([value]).cloned().collect_vec())
                });
            combinations = extended.collect();
        }
        self.by_cases(combinations, |this, values| step(this, &values))
    }

    /// The outcome of `step` on the case whose guard holds. No two guards may hold together.
    pub(super) fn by_cases<T>(
        &mut self,
        cases: impl IntoIterator<Item = (Truth, T)>,
        mut step: impl FnMut(&mut Self, T) -> Grounded,
    ) -> Grounded {
        let mut outcomes = Vec::new();
        for (guard, case) in cases {
            outcomes.extend(self.under(guard, |this| step(this, case))?.map(|outcome| (guard, outcome)));
        }
        self.merge(outcomes)
    }

    /// The value whose guard holds. No two guards may hold together; if none does, any value will do.
    pub(super) fn merge(&mut self, mut cases: Vec<Item>) -> Grounded {
        cases.retain(|(guard, _)| *guard != Truth::FALSE);
        self.spend(cases.len())?;
        let first = match &cases[..] {
            [] => return Err(undefined("this is undefined whatever the answer is")),
            [(_, only)] => return Ok(only.clone()),
            [(_, first), ..] => first,
        };
        if cases.iter().any(|(_, value)| value.is_optional()) {
            let there = cases.iter().filter_map(|(guard, value)| {
                value.optional().map(|(is, value)| (self.circuit.and(*guard, is), value.clone()))
            });
            let there = there.collect_vec();
            let present = self.circuit.any(there.iter().map(|(guard, _)| *guard));
            return Ok(if present == Truth::FALSE {
                Value::Absent.into()
            } else {
                Symbolic::maybe(present, self.merge(there)?)
            });
        }
        if cases.iter().any(|(_, value)| value.is_unbounded()) {
            return self.merge_unbounded(cases);
        }
        if let Symbolic::Truth(_) = first {
            let holds = |(guard, value): &Item| {
                self.circuit
                    .implies(*guard, if let Symbolic::Truth(truth) = value { *truth } else { Truth::FALSE })
            };
            let each = cases.iter().map(holds).collect_vec();
            return Ok(self.circuit.all(each).into());
        }
        if first.form().is_some() {
            let forms =
                cases.iter().map(|(guard, value)| Grounded::Ok((*guard, form(value)?))).try_collect()?;
            return Ok(self.circuit.choice(forms)?.into());
        }
        if let Some(fields) = first.fields() {
            let records =
                cases.iter().filter_map(|(guard, value)| Some((*guard, value.fields()?))).collect_vec();
            let field = |(place, (name, _)): (usize, (_, Symbolic))| {
                Grounded::Ok((
                    name,
                    self.merge(
                        records.iter().map(|(guard, fields)| (*guard, fields[place].1.clone())).collect(),
                    )?,
                ))
            };
            return Ok(Symbolic::Record(fields.into_iter().enumerate().map(field).try_collect()?));
        }
        if first.layout().is_some() {
            return self.merge_collections(&cases);
        }
        let choices = self.spell_out(cases)?.0;
        Ok(match &choices[..] {
            [(_, only)] => only.clone().into(),
            _ => Symbolic::Choice(choices.into()),
        })
    }

    fn merge_collections(&mut self, cases: &[Item]) -> Grounded {
        let layouts = || cases.iter().filter_map(|(_, value)| value.layout());
        let are_lists = layouts().all(|layout| layout == Layout::List);
        let lists = cases.iter().map(|(guard, list)| (*guard, list.items().collect_vec())).collect_vec();
        if are_lists
            && cases.iter().all(|(_, value)| value.is_unguarded())
            && lists.iter().map(|(_, items)| items.len()).all_equal()
        {
            let at = |place: usize| {
                self.merge(lists.iter().map(|(guard, list)| (*guard, list[place].1.clone())).collect())
            };
            let items = (0..lists[0].1.len()).map(at).map_ok(|item| (Truth::TRUE, item)).try_collect()?;
            return Ok(Symbolic::collection(items, Layout::List));
        }
        let items = self.concatenated(cases.iter().cloned())?;
        match layouts().any(Layout::is_set) {
            true => self.set(items),
            false => Ok(Symbolic::collection(items, if are_lists { Layout::List } else { Layout::Bag })),
        }
    }

    /// The items of some guarded collections, one after another.
    pub(super) fn concatenated(&mut self, collections: impl Iterator<Item = Item>) -> Grounded<Vec<Item>> {
        let mut items = Vec::new();
        for (outer, collection) in collections {
            self.spend(collection.items().len())?;
            items.extend(collection.items().map(|(inner, item)| (self.circuit.and(outer, inner), item)));
        }
        Ok(items)
    }

    /// Each known value that an item may be, once and in order, with where one is; and the other items.
    fn spell_out(&mut self, items: Vec<Item>) -> Grounded<(Cases, Vec<Item>)> {
        let (mut known, mut loose) = (Vec::with_capacity(items.len()), Vec::new());
        for (guard, item) in items {
            if let Symbolic::Known(value) = item {
                known.push((guard, value));
                continue;
            }
            match self.alternatives(&item)? {
                Some(cases) => {
                    known.extend(cases.into_iter().map(|(is, value)| (self.circuit.and(guard, is), value)))
                }
                None => loose.push((guard, item)),
            }
        }
        known.sort_by(|a, b| a.1.cmp(&b.1));
        let once = known.chunk_by(|a, b| a.1 == b.1).map(|same| match same {
            [only] => only.clone(),
            _ => (self.circuit.any(same.iter().map(|(guard, _)| *guard)), same[0].1.clone()),
        });
        Ok((once.filter(|(guard, _)| *guard != Truth::FALSE).collect(), loose))
    }

    /// The set of some items, which may repeat.
    pub(super) fn set(&mut self, items: Vec<Item>) -> Grounded {
        if items.iter().all(|(guard, item)| *guard == Truth::TRUE && matches!(*item, Symbolic::Known(_))) {
            return Ok(Symbolic::collection(items, Layout::SortedSet));
        }
        let (known, loose) = self.spell_out(items)?;
        let layout = if loose.is_empty() { Layout::SortedSet } else { Layout::LooseSet };
        let mut items = known.into_iter().map(|(guard, value)| (guard, value.into())).collect_vec();
        for (guard, item) in loose {
            let repeats = self.among(&item, items.iter().cloned())?;
            items.push((self.circuit.and(guard, !repeats), item));
        }
        Ok(Symbolic::collection(items, layout))
    }

    pub(super) fn among(&mut self, value: &Symbolic, items: impl Iterator<Item = Item>) -> Grounded<Truth> {
        let matches =
            items.map(|(guard, item)| self.equal(value, &item).map(|same| self.circuit.and(guard, same)));
        let matches: Vec<Truth> = matches.try_collect()?;
        Ok(self.circuit.any(matches))
    }

    pub(super) fn equal(&mut self, a: &Symbolic, b: &Symbolic) -> Grounded<Truth> {
        self.spend(1)?;
        Ok(match (a, b) {
            (Symbolic::Known(a), Symbolic::Known(b)) => (a == b).into(),
            (Symbolic::Truth(a), Symbolic::Truth(b)) => self.circuit.iff(*a, *b),
            _ if a.is_optional() || b.is_optional() => match (a.optional(), b.optional()) {
                (Some((has_a, a)), Some((has_b, b))) => {
                    let same = self.equal(a, b)?;
                    let both = self.circuit.and(has_b, same);
                    self.circuit.if_else(has_a, both, !has_b)
                }
                (a, b) => !a.or(b).map_or(Truth::FALSE, |(present, _)| present),
            },
            _ if a.is_unbounded() || b.is_unbounded() => self.compare_unbounded(Primitive::Equal, a, b)?,
            (Symbolic::Number(_), _) | (_, Symbolic::Number(_)) => {
                self.circuit.equal(&*borrowed_form(a)?, &*borrowed_form(b)?)?
            }
            (Symbolic::Choice(cases), other) | (other, Symbolic::Choice(cases)) => {
                self.among(other, cases.iter().map(|(guard, value)| (*guard, value.clone().into())))?
            }
            (Symbolic::Record(_), _) | (_, Symbolic::Record(_)) => {
                let pairs = a.fields().into_iter().flatten().zip(b.fields().into_iter().flatten());
                self.pairwise_equal(pairs.map(|((_, a), (_, b))| (a, b)))?
            }
            _ if a.layout().is_some_and(Layout::is_set) => {
                if let Some(same) = self.is_part(a, b).or_else(|| self.is_part(b, a)) {
                    return Ok(same);
                }
                let both_ways = [self.subset(a, b)?, self.subset(b, a)?];
                self.circuit.all(both_ways)
            }
            _ => self.lists_equal(a, b)?,
        })
    }

    fn pairwise_equal(&mut self, pairs: impl Iterator<Item = (Symbolic, Symbolic)>) -> Grounded<Truth> {
        let each: Vec<Truth> = pairs.map(|(a, b)| self.equal(&a, &b)).try_collect()?;
        Ok(self.circuit.all(each))
    }

    fn lists_equal(&mut self, a: &Symbolic, b: &Symbolic) -> Grounded<Truth> {
        let (first, second) = (self.placed(a)?, self.placed(b)?);
        let (size_a, size_b) = (self.size(a)?, self.size(b)?);
        let mut each = vec![self.circuit.equal(&size_a, &size_b)?];
        if a.is_unguarded() && b.is_unguarded() {
            each.push(self.pairwise_equal(first.into_iter().zip(second).map(|((_, a), (_, b))| (a.1, b.1)))?);
            return Ok(self.circuit.all(each));
        }
        for ((place_a, (has_a, a)), (place_b, (has_b, b))) in first.iter().cartesian_product(&second) {
            let faced = [*has_a, *has_b, self.circuit.equal(place_a, place_b)?, !self.equal(a, b)?];
            each.push(!self.circuit.all(faced));
        }
        Ok(self.circuit.all(each))
    }
}
