//! Quantifiers: expanded over their values, or given a witness where polarity allows.
//!
//! One routine builds a value of a space out of small choices. For a witness the choices are new
//! variables; for an expansion they are counted through like an odometer.

use clausoku_language::formula::{Binder, Expr, Node, Space};
use clausoku_language::puzzle::{Number, Value};
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;

use super::handles::Handle;
use super::lists::Source;
use super::outcome::{Grounded, Run, form};
use super::state::{Interpreter, LONGEST_LIST, Letters, Polarity};
use crate::circuit::{Form, NARROW, Truth};
use crate::rewrites::Rewrite;
use crate::symbolic::{Item, Layout, Required, Symbolic};

/// The most values that a quantifier is expanded over when it cannot have a witness.
const MOST_EXPANDED: usize = 50_000;

/// A range is expanded even where it could have a witness, up to this length and this many repeats.
const SHORT_RANGE: usize = 128;
const FEW_REPEATS: usize = 20_000;

/// A space whose terms have been grounded.
enum Values {
    Members(Symbolic),
    Range(Form, Form),
    Subsets(Symbolic),
    Partitions(Symbolic, Required),
    Lists { item: Box<Values>, length: Form, exactly: bool },
    Letters(Letters),
    Optional(Box<Values>),
}

impl Values {
    /// Three or more small integers that are known. An unknown over just those is like a cell's digit.
    fn few_integers(&self) -> Option<Vec<Number>> {
        let small = |number: Number| number.whole().filter(|whole| whole.unsigned_abs() < NARROW as u64 / 2);
        let integers: Vec<i64> = match self {
            Self::Members(Symbolic::Known(Value::Set(all))) => all
                .iter()
                .map(|item| if let Value::Number(number) = item { small(*number) } else { None })
                .collect::<Option<_>>()?,
            Self::Range(least, most) => {
                (small(least.as_constant()?)?..=small(most.as_constant()?)?).collect()
            }
            _ => return None,
        };
        (integers.len() > 2).then(|| integers.into_iter().map(Number::from).collect())
    }
}

struct Quantified<'a> {
    universal: bool,
    binder: &'a Binder,
    body: &'a Expr,
    polarity: Polarity,
}

pub(super) enum Chooser {
    Witness,
    /// The option taken and the number of options at each choice, and which choice comes next.
    Odometer(Vec<(i64, i64)>, usize),
}

impl Chooser {
    /// Moves to the next combination, unless this was the last.
    fn advance(&mut self) -> bool {
        let Self::Odometer(wheels, next) = self else { return false };
        *next = 0;
        wheels.iter_mut().rev().any(|(taken, options)| {
            *taken = (*taken + 1) % *options;
            *taken > 0
        })
    }

    fn combinations(&self) -> usize {
        let Self::Odometer(wheels, _) = self else { return 1 };
        wheels.iter().fold(1, |count, wheel| count.saturating_mul(saturated(wheel.1)))
    }
}

/// A range of integers may be longer than a `usize` can count, since that has 32 bits in WebAssembly.
fn saturated(count: i64) -> usize {
    usize::try_from(count.max(0)).unwrap_or(usize::MAX)
}

impl<'a> Interpreter<'a> {
    #[inline(never)]
    pub(super) fn quantifier(
        &mut self,
        universal: bool,
        binder: &'a Binder,
        body: &'a Expr,
        polarity: Polarity,
        span: &Span,
    ) -> Run<Handle<'a>> {
        self.picks.clear();
        let quantified = Quantified { universal, binder, body, polarity };
        let (repeats, first) = (self.repeats, self.instances.len());
        let outcome = self.expand(&quantified, span);
        self.repeats = repeats;
        let all = outcome.map(|()| self.circuit.all_of(&self.instances[first..]));
        self.instances.truncate(first);
        Ok(all?.negated_if(!universal).into())
    }

    #[inline(always)]
    fn expand(&mut self, quantified: &Quantified<'a>, span: &Span) -> Run<()> {
        let source = match &quantified.binder.space {
            Space::Members(all) => match self.source(all)? {
                Source::Symbolic(members) => return self.over_members(quantified, all, members),
                known => known,
            },
            Space::Range(least, most) => {
                let (least, most) = (self.operand(least)?, self.operand(most)?);
                match Source::between(least, most) {
                    Some(integers) if !self.takes_witness(quantified, integers.len()) => integers,
                    _ => {
                        return self.over_values(quantified, |this| {
                            Ok(Values::Range(
                                form(&this.heap.symbolic(least))?,
                                form(&this.heap.symbolic(most))?,
                            ))
                        });
                    }
                }
            }
            space => {
                return self
                    .over_values(quantified, |this| this.values(space, &quantified.binder.name, span));
            }
        };
        if self.is_never(quantified.body, !quantified.universal, quantified.binder.slot, source.len()) {
            return Ok(());
        }
        self.repeats = self.repeats.saturating_mul(source.len());
        for place in 0..source.len() {
            let mark = self.heap.mark();
            let present = self.bind(quantified.binder.slot, &source, place)?;
            if !self.instance(quantified, present, mark)? {
                break;
            }
        }
        Ok(())
    }

    /// Adds the instance for the value that has just been bound, and is false once that settles the quantifier.
    /// For an `∃`, the instances are those of the `∀` that it denies.
    #[inline(always)]
    fn instance(&mut self, quantified: &Quantified<'a>, present: Truth, mark: usize) -> Run<bool> {
        let holds = self.run_under(present, quantified.body, quantified.polarity)?.and_then(Handle::truth);
        self.heap.release(mark);
        let found = self
            .circuit
            .and(present, holds.map_or(Truth::FALSE, |holds| holds.negated_if(quantified.universal)));
        if found != Truth::FALSE {
            self.instances.push(!found);
        }
        Ok(found != Truth::TRUE)
    }

    /// `members` is what `source` came to, and depends on the answer.
    #[inline(never)]
    fn over_members(&mut self, quantified: &Quantified<'a>, source: &'a Expr, members: Symbolic) -> Run<()> {
        let (&Quantified { universal, binder, body, .. }, count) = (quantified, members.members().len());
        if self.is_never(body, !universal, binder.slot, count) {
            return Ok(());
        }
        if let (Some(parts), Node::Quantifier { universal: alike, binder: inner, body }) =
            (members.parts_by_member(), &body.node)
            && matches!(&inner.space, Space::Members(all) if matches!(all.node, Node::Local(slot) if slot == binder.slot))
            && *alike == universal
            && self.circuit.rewrites.has(Rewrite::Parts)
        {
            return self.over_anchors(&Quantified { binder: inner, body, ..*quantified }, binder.slot, parts);
        }
        let Some(pivot) = self.pivot(binder.slot, source, &[body], count) else {
            return self.over_values(quantified, |_| Ok(Values::Members(members)));
        };
        let (first, repeats) = (self.instances.len(), self.repeats);
        let cases = self.for_each_case(&pivot, |this| {
            let outcome = this.for_each_value(Values::Members(members.clone()), quantified);
            let all = this.circuit.all(this.instances.drain(first..));
            this.repeats = repeats;
            outcome.map(|()| all)
        });
        for (_, holds, all) in cases.map_err(|stop| self.halt(stop))? {
            let instance = self.circuit.implies(holds, all);
            self.instances.push(instance);
        }
        Ok(())
    }

    /// For each part and each member of it: so for each member once, with its part in `slot`.
    fn over_anchors(
        &mut self,
        quantified: &Quantified<'a>,
        slot: usize,
        parts: &[(Symbolic, Item)],
    ) -> Run<()> {
        self.repeats = self.repeats.saturating_mul(parts.len());
        for (member, (present, part)) in parts {
            let mark = self.heap.mark();
            self.stack[self.base + slot] = self.heap.hold(part.clone());
            self.stack[self.base + quantified.binder.slot] = self.heap.hold(member.clone());
            self.step()?;
            if !self.instance(quantified, *present, mark)? {
                break;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn over_values(
        &mut self,
        quantified: &Quantified<'a>,
        values: impl FnOnce(&mut Self) -> Grounded<Values>,
    ) -> Run<()> {
        let solving = self.solving.len();
        let outcome = values(self).and_then(|values| self.for_each_value(values, quantified));
        self.solving.truncate(solving);
        outcome.map_err(|stop| self.halt(stop))
    }

    fn takes_witness(&self, &Quantified { universal, polarity, .. }: &Quantified, count: usize) -> bool {
        polarity == if universal { Polarity::Negative } else { Polarity::Positive }
            && count > 1
            && (count > SHORT_RANGE || self.repeats.saturating_mul(count) > FEW_REPEATS)
    }

    /// A new unknown, and what must hold for it to lie in its space.
    pub fn declare(&mut self, space: &'a Space, name: &str, span: &Span) -> Grounded<Item> {
        let values = self.values(space, name, span)?;
        self.choose(&values, &mut Chooser::Witness)
    }

    fn for_each_value(&mut self, values: Values, quantified: &Quantified<'a>) -> Grounded<()> {
        let binder = quantified.binder;
        let instance = |this: &mut Self, (present, value): Item| {
            let mark = this.heap.mark();
            this.stack[this.base + binder.slot] = this.heap.hold(value);
            let goes_on = this.step().and_then(|()| this.instance(quantified, present, mark));
            this.grounded(goes_on)
        };
        let mut count = usize::MAX;
        match values {
            Values::Members(all) => {
                self.repeats = self.repeats.saturating_mul(all.members().len());
                for item in all.members() {
                    if !instance(self, item)? {
                        break;
                    }
                }
                return Ok(());
            }
            Values::Range(ref least, ref most) => {
                let (first, last) = self.integer_bounds(least, most)?;
                count = saturated(last.saturating_sub(first).saturating_add(1));
            }
            Values::Letters(ref letters) => self.solving.push((self.base + binder.slot, letters.clone())),
            _ => {}
        }
        if self.takes_witness(quantified, count) {
            let witness = self.choose(&values, &mut Chooser::Witness)?;
            self.witnesses.push((binder.name.clone(), witness.1.clone()));
            return instance(self, witness).map(drop);
        }
        if let Values::Range(least, most) = &values
            && least.terms.is_empty()
            && most.terms.is_empty()
            && count <= MOST_EXPANDED
        {
            self.repeats = self.repeats.saturating_mul(count);
            for integer in least.constant.ceiling()..=most.constant.floor() {
                if !instance(self, (Truth::TRUE, Value::integer(integer).into()))? {
                    break;
                }
            }
            return Ok(());
        }
        let mut odometer = Chooser::Odometer(Vec::new(), 0);
        let mut item = self.choose(&values, &mut odometer)?;
        if odometer.combinations() > MOST_EXPANDED {
            let message =
                format!("`{}` has too many values to try each in turn, as this place needs", binder.name);
            let hint = "a large `∃` must not be negated, counted or tested by `↔` or `if`, and a large `∀` must be negated";
            return Err(Diagnostic::new(message).with_hint(hint).into());
        }
        self.repeats = self.repeats.saturating_mul(odometer.combinations());
        while instance(self, item)? && odometer.advance() {
            item = self.choose(&values, &mut odometer)?;
        }
        Ok(())
    }

    fn values(&mut self, space: &'a Space, name: &str, span: &Span) -> Grounded<Values> {
        Ok(match space {
            Space::Members(all) => Values::Members(self.value(all)?),
            Space::Range(least, most) => Values::Range(form(&self.value(least)?)?, form(&self.value(most)?)?),
            Space::Integers => {
                let bound = self.stated_bound(&format!("`{name}` is"), span).ok_or_else(|| {
                    Diagnostic::new(format!("nothing in the formula bounds the integer `{name}`")).with_hint(
                        format!("bind it as `{name}∈[0,100]`, or assume a bound with --integer-bound"),
                    )
                })?;
                Values::Range((-bound).into(), bound.into())
            }
            Space::Letters { count, equations } => Values::Letters(self.letters(count, equations, span)?),
            Space::Subsets(of) => Values::Subsets(self.value(of)?),
            Space::Partitions { of, parts } => {
                let size = parts.size.as_ref().map(|size| form(&self.value(size)?)).transpose()?;
                let size = size
                    .and_then(|size| size.as_constant()?.whole()?.try_into().ok())
                    .filter(|&size| size > 0);
                Values::Partitions(self.value(of)?, Required { size, connected: parts.connected, part: None })
            }
            Space::Lists { item, longest, exactly } => {
                let length = form(&self.value(longest)?)?;
                Values::Lists { item: Box::new(self.values(item, name, span)?), length, exactly: *exactly }
            }
            Space::Optional(inner) => Values::Optional(Box::new(self.values(inner, name, span)?)),
        })
    }

    /// The user's bound on integers, if there is one. A warning then says what `subject` rests on.
    pub(super) fn stated_bound(&mut self, subject: &str, span: &Span) -> Option<i64> {
        let bound = self.theory.integer_bound?;
        let assumption = format!("{subject} assumed to lie within ±{bound}");
        if !self.warnings.iter().any(|known| known.message() == assumption) {
            self.warnings.push(span.diagnostic(assumption).with_hint("--integer-bound changes the bound"));
        }
        Some(bound)
    }

    /// One of the integers from zero up to `options`, which is left out.
    pub(super) fn pick(&mut self, options: i64, chooser: &mut Chooser) -> Grounded<Form> {
        self.spend(1)?;
        let pick: Form = match chooser {
            _ if options <= 1 => 0.into(),
            Chooser::Witness if saturated(options) > NARROW => {
                let bits = (0..i64::BITS - (options - 1).leading_zeros())
                    .map(|bit| (self.circuit.free_flag(), (1 << bit).into()));
                Form { terms: bits.collect(), constant: Number::ZERO }
            }
            Chooser::Witness => {
                self.spend(saturated(options))?;
                self.circuit.free(&(0..options).map(Number::from).collect_vec()).into()
            }
            Chooser::Odometer(wheels, next) => {
                wheels.resize(wheels.len().max(*next + 1), (0, options));
                *next += 1;
                wheels[*next - 1].0.into()
            }
        };
        self.picks.push(pick.clone());
        Ok(pick)
    }

    pub(super) fn pick_truth(&mut self, chooser: &mut Chooser) -> Grounded<Truth> {
        let flag = self.pick(2, chooser)?;
        Ok(self.circuit.equal(&flag, &1.into())?)
    }

    /// A value, and the guard that it lies in the space. Each value comes of just one set of choices,
    /// unless members of the space depend on the answer or lists vary in length.
    fn choose(&mut self, values: &Values, chooser: &mut Chooser) -> Grounded<Item> {
        if let (Chooser::Witness, Some(numbers)) = (&chooser, values.few_integers()) {
            self.spend(numbers.len())?;
            let number = Form::from(self.circuit.free(&numbers));
            self.picks.push(number.minus(&numbers[0].into())?);
            return Ok((Truth::TRUE, number.into()));
        }
        Ok(match values {
            Values::Members(all) if all.members().len() == 0 => (Truth::FALSE, Value::Absent.into()),
            Values::Members(all) => {
                let items = all.members();
                let place = self.pick(items.len() as i64, chooser)?;
                let (mut cases, mut present) = (Vec::new(), Vec::new());
                for (index, (guard, item)) in (0..).zip(items) {
                    let taken = self.circuit.equal(&place, &Form::from(index))?;
                    present.push(self.circuit.and(taken, guard));
                    cases.push((taken, item));
                }
                (self.circuit.any(present), self.merge(cases)?)
            }
            Values::Range(least, most) => {
                let (first, last) = self.integer_bounds(least, most)?;
                let width = last
                    .checked_sub(first)
                    .filter(|&width| width < 1 << 61)
                    .ok_or_else(Diagnostic::overflow)?;
                let number = self.pick(width + 1, chooser)?.plus(&first.into())?;
                (self.within(least, &number, most)?, number.into())
            }
            Values::Subsets(of) => {
                let member = |(present, item): Item| {
                    self.pick_truth(chooser).map(|taken| (self.circuit.and(present, taken), item))
                };
                (
                    Truth::TRUE,
                    Symbolic::collection(
                        of.items().map(member).try_collect()?,
                        of.layout().unwrap_or(Layout::SortedSet),
                    ),
                )
            }
            Values::Partitions(of, parts) => self.choose_partition(of, *parts, chooser)?,
            Values::Lists { item, length, exactly } => {
                let longest = self.circuit.bounds(length)?.1.floor();
                if longest > LONGEST_LIST {
                    return Err(Diagnostic::new(format!(
                        "a bound list may hold at most {LONGEST_LIST} items"
                    ))
                    .into());
                }
                let size = if *exactly { length.clone() } else { self.pick(longest + 1, chooser)? };
                let mut guards = vec![self.circuit.is_whole(&size)?, self.within(&0.into(), &size, length)?];
                let mut items = Vec::new();
                for place in 0..longest {
                    let (present, (valid, value)) =
                        (self.circuit.less(&place.into(), &size)?, self.choose(item, chooser)?);
                    guards.push(self.circuit.implies(present, valid));
                    items.push((if valid == Truth::FALSE { valid } else { present }, value));
                }
                (self.circuit.all(guards), Symbolic::collection(items, Layout::List))
            }
            Values::Letters(letters) => {
                let letter = |&(least, most): &(i64, i64)| {
                    self.choose(&Values::Range(least.into(), most.into()), chooser)
                };
                let (guards, items): (Vec<_>, Vec<_>) =
                    letters.ranges.iter().map(letter).process_results(|each| each.unzip())?;
                let items = items.into_iter().map(|item| (Truth::TRUE, item)).collect();
                (self.circuit.all(guards), Symbolic::collection(items, Layout::List))
            }
            Values::Optional(inner) => {
                let (present, first) = (self.pick_truth(chooser)?, self.picks.len());
                let (valid, value) = self.choose(inner, chooser)?;
                let picks = Form::sum(&self.picks[first..])?;
                let at_rest = self.circuit.equal(&picks, &0.into())?;
                (self.circuit.if_else(present, valid, at_rest), Symbolic::maybe(present, value))
            }
        })
    }
}
