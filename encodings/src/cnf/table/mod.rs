//! Tables and functions. Both become a list of the allowed tuples among the values that are left.

mod listed;
mod pair;
mod relation;

use itertools::Itertools;

use self::relation::Relation;
use super::builder::{Bit, Builder};
use super::choice::Tables;
use super::domains::Choices;
use super::encoder::Encoder;
use super::error::Result;
use crate::model::Var;

impl Encoder<'_> {
    pub(super) fn table(&mut self, vars: &[Var], allowed: &[bool], guard: Bit) -> Result {
        let columns = self.columns(vars)?;
        let entry = self.entry_finder(vars, &columns);
        self.tabulate(&columns, guard, |picks| allowed[entry(picks)])
    }

    /// Requires `allows` of the choices taken, which it gets by their indices in the columns.
    pub(super) fn tabulate(
        &mut self,
        columns: &[Choices],
        guard: Bit,
        allows: impl Fn(&[usize]) -> bool,
    ) -> Result {
        if let [left, right] = columns
            && self.config.encodings.tables == Tables::Supports
            && columns.iter().all(|column| (2..=pair::WIDEST).contains(&column.len()))
        {
            return pair::supports(left, right, guard, |a, b| allows(&[a, b]), &mut self.out);
        }
        let mut relation = Relation::new(columns, guard);
        for_each_tuple(columns, &self.out, |picks| {
            if allows(picks) {
                relation.allow(picks.iter().copied());
            }
        })?;
        let widest = (0..columns.len()).max_by_key(|&column| columns[column].len());
        relation.write(widest.unwrap_or(0), &self.config, &mut self.out)
    }

    pub(super) fn function(&mut self, inputs: &[Var], output: Var, results: &[u32], guard: Bit) -> Result {
        let arguments = self.columns(inputs)?;
        let entry = self.entry_finder(inputs, &arguments);
        let result = |picks: &[usize]| results[entry(picks)] as usize;
        if guard == Bit::TRUE && !self.domains.has_bits(output) {
            self.define_output(output, &arguments, result)?;
        }
        let outputs = self.choices(output)?;
        let columns = arguments.iter().chain([&outputs]).cloned().collect_vec();
        let mut relation = Relation::new(&columns, guard);
        for_each_tuple(&arguments, &self.out, |picks| {
            if let Ok(pick) = outputs.binary_search_by_key(&result(picks), |choice| choice.place) {
                relation.allow(picks.iter().copied().chain([pick]));
            }
        })?;
        relation.write(inputs.len(), &self.config, &mut self.out)
    }

    /// Gives bits only to results that occur. One that a single value of one input causes shares its bit.
    fn define_output(
        &mut self,
        output: Var,
        arguments: &[Choices],
        result: impl Fn(&[usize]) -> usize,
    ) -> Result {
        let varying = (0..arguments.len()).filter(|&input| arguments[input].len() > 1).exactly_one().ok();
        let mut causes: Vec<Option<Option<Bit>>> = vec![None; self.model.domain(output).len()];
        for_each_tuple(arguments, &self.out, |picks| {
            let cause = &mut causes[result(picks)];
            *cause =
                Some(varying.filter(|_| cause.is_none()).map(|input| arguments[input][picks[input]].bit));
        })?;
        let places = self.domains.places(output);
        let places = places.filter_map(|place| Some((place, causes[place]?))).collect_vec();
        if !places.is_empty() {
            self.domains.define(output, &places, &mut self.out)?;
        }
        Ok(())
    }

    /// Maps choices, by their indices in the columns, to their entry in a table over `vars`.
    fn entry_finder<'c>(&self, vars: &[Var], columns: &'c [Choices]) -> impl Fn(&[usize]) -> usize + use<'c> {
        let sizes = vars.iter().map(|&var| self.model.domain(var).len()).collect_vec();
        move |picks| (0..picks.len()).fold(0, |entry, i| entry * sizes[i] + columns[i][picks[i]].place)
    }
}

fn for_each_tuple(columns: &[Choices], out: &Builder, mut visit: impl FnMut(&[usize])) -> Result {
    let mut picks = vec![0; columns.len()];
    for visited in 1usize.. {
        visit(&picks);
        let Some(turning) = (0..picks.len()).rfind(|&i| picks[i] + 1 < columns[i].len()) else { break };
        picks[turning] += 1;
        picks[turning + 1..].fill(0);
        if visited.is_multiple_of(1 << 16) {
            out.check_deadline()?;
        }
    }
    Ok(())
}
