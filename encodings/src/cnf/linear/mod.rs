//! Linear constraints.
//!
//! Short sums and tiny counts become clauses directly. Otherwise the constraints over the same terms
//! share one sum, which each compares with its own bound. The sum is an order-encoded adder tree over
//! groups of different values and the remaining addends, or a binary adder if that tree is too large.
//! The alternatives leave out the groups, go straight to binary, or use rustsat's totalizer.
//!
//! A sum has a premise: the guard common to its constraints, if there is one. Where the premise is
//! true the sum is right. Where it is false the sum means nothing, and restricts nothing.

mod binary;
mod direct;
mod form;
mod order;
mod sets;
mod totalizer;
mod tree;

use std::collections::hash_map::Entry;
use std::rc::Rc;

use clausoku_base::Deadline;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::binary::Binary;
use self::form::{Addend, Operand, Test};
use self::order::Order;
use self::sets::Contents;
use self::tree::{Tree, Window};
use super::builder::Bit;
use super::choice;
use super::differences::Differences;
use super::encoder::Encoder;
use super::error::Result;
use super::task::Task;
use crate::model::{Constraint, Literal, Var};

/// The linear constraints of a model, and what they share.
#[derive(Default)]
pub(super) struct Sums {
    families: Vec<Family>,
    /// The family and the test of each constraint, by the number of its task.
    members: FxHashMap<usize, (usize, Test)>,
    /// The order encodings of variables.
    orders: FxHashMap<Var, Order>,
    contents: Contents,
}

/// The constraints that share a sum.
struct Family {
    addends: Rc<[Addend]>,
    tests: Vec<(Option<Literal>, Test)>,
    sum: Option<Sum>,
}

enum Sum {
    Order(Order),
    Binary(Binary),
}

impl Sums {
    pub fn new(tasks: &[Task], differences: &Differences, deadline: &Deadline) -> Result<Self> {
        let mut sums = Self::default();
        let mut numbers = FxHashMap::default();
        for (number, task) in tasks.iter().enumerate() {
            let Constraint::Linear { terms, relation, bound } = task.constraint else { continue };
            deadline.check()?;
            let (addends, test) = form::normalise(terms, *relation, *bound);
            // Addends that differ only under this guard get a sum of their own, which may rely on that.
            let groups = addends.iter().flat_map(|addend| differences.groups_of(addend.var, task.guard));
            let apart =
                task.guard.filter(|_| !groups.filter(|&group| differences.is_guarded(group)).all_unique());
            let family = *numbers.entry((addends.clone(), apart)).or_insert_with(|| {
                sums.families.push(Family { addends, tests: Vec::new(), sum: None });
                sums.families.len() - 1
            });
            sums.families[family].tests.push((task.guard, test));
            sums.members.insert(number, (family, test));
        }
        Ok(sums)
    }
}

impl Encoder<'_> {
    pub(super) fn linear(&mut self, sums: &mut Sums, task: usize, guard: Bit) -> Result {
        let (family, test) = sums.members[&task];
        let (operands, constant) = self.operands(&sums.families[family].addends)?;
        let test = test.less(constant);
        if self.linear_directly(&operands, test, guard)? {
            return Ok(());
        }
        if self.config.encodings.sums == choice::Sums::Totalizer
            && totalizer::write(&operands, test, guard, self.config.totalizer_weight, &mut self.out)?
        {
            return Ok(());
        }
        let sum = match sums.families[family].sum.take() {
            Some(sum) => sum,
            None => {
                let tests = &sums.families[family].tests;
                let premise = tests.iter().map(|&(guard, _)| guard).all_equal_value().ok().flatten();
                let tests = tests.iter().map(|&(guard, test)| (test.less(constant), guard == premise));
                self.sum(sums, &operands, Window::for_tests(tests), premise)?
            }
        };
        match sums.families[family].sum.insert(sum) {
            Sum::Order(order) => order.require(test, guard, &mut self.out),
            Sum::Binary(binary) => binary.require(test, guard, &mut self.out),
        }
    }

    /// The addends that can vary, and the total of the others.
    fn operands(&mut self, addends: &[Addend]) -> Result<(Vec<Operand>, i128)> {
        let (mut operands, mut constant) = (Vec::new(), 0);
        for addend in addends {
            let operand = Operand::new(addend, self.choices(addend.var)?);
            if operand.min() == operand.max() {
                constant += operand.min();
            } else {
                operands.push(operand);
            }
        }
        Ok((operands, constant))
    }

    fn sum(
        &mut self,
        sums: &mut Sums,
        operands: &[Operand],
        window: Window,
        premise: Option<Literal>,
    ) -> Result<Sum> {
        let condition = self.condition(premise)?;
        let (groups, singles) = match self.config.encodings.sums {
            choice::Sums::Sets => self.plan_groups(operands, window, premise)?,
            choice::Sums::Tree | choice::Sums::Totalizer => (Vec::new(), operands.iter().collect()),
            choice::Sums::Binary => return Binary::add(operands, &mut self.out).map(Sum::Binary),
        };
        let leaves =
            groups.iter().map(|group| group.totals()).chain(singles.iter().map(|single| single.weights()));
        let leaves = leaves.collect_vec();
        if leaves.iter().any(Vec::is_empty) {
            self.out.require(condition, [])?;
            return Ok(Sum::Order(Order::constant(0)));
        }
        let Some(tree) = Tree::plan(leaves, window, self.config.adder_pairs, &self.out)? else {
            return Binary::add(operands, &mut self.out).map(Sum::Binary);
        };
        let mut leaves = Vec::new();
        for group in &groups {
            leaves.push(self.group_total(&mut sums.contents, group, condition)?);
        }
        for single in singles {
            leaves.push(self.order_of(sums, single)?);
        }
        tree.write(leaves, condition, &mut self.out).map(Sum::Order)
    }

    fn order_of(&mut self, sums: &mut Sums, operand: &Operand) -> Result<Order> {
        if let Some(bit) = operand.as_bit() {
            return Ok(Order::either(operand.min(), operand.max(), bit));
        }
        let Some(scale) = operand.scale else {
            return Order::of_options(&operand.options, Bit::TRUE, &mut self.out);
        };
        let order = match sums.orders.entry(operand.var) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let options = operand.choices.iter().map(|choice| (choice.value.into(), choice.bit));
                new.insert(Order::of_options(&options.collect_vec(), Bit::TRUE, &mut self.out)?)
            }
        };
        Ok(order.scaled(scale))
    }
}
