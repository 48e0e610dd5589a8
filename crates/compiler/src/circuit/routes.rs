//! Places along a route, and the distances between them, without a number on each cell.
//!
//! A distance is a quantity like any other until it is written out. A table over it then becomes truths about
//! steps: that one cell is so many ahead of another, or somewhere after it. Those are right wherever the route is
//! in shape, which its own rule requires.

use std::sync::Arc;

use clausoku_language::puzzle::Number;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::form::{Built, Form};
use super::nodes::{Definition, Distance, Gate, Quantity, Support, Truth};
use super::records::{Course, Route};
use super::store::Circuit;
use crate::rewrites::Rewrite;

/// A table that tells greater distances apart needs the cells to be numbered after all.
const NEAR: usize = 20;

/// How many marks are worth lemmas about every three of them.
const FEWEST_MARKS: usize = 5;
const MOST_MARKS: usize = 32;

impl Circuit {
    pub fn has_routes(&self) -> bool {
        !self.routes.is_empty()
    }

    /// Its numbers must be free so far.
    pub fn add_route(&mut self, course: Course) -> Built<usize> {
        let (number, mut ties) = (|cell: usize| Form::from(course.numbers[cell]), Vec::new());
        for &([a, b], arc) in &course.arcs {
            let follows = self.equal(&number(b), &number(a).plus(&1.into())?)?;
            ties.push(self.implies(arc, follows));
        }
        for cell in 0..course.on.len() {
            let (is_entered, is_zero) =
                (self.is_entered(&course, cell), self.equal(&number(cell), &0.into())?);
            ties.push(self.or(is_entered, is_zero));
        }
        let tie = self.all(ties);
        course.numbers.iter().for_each(|&number| self.tie(number, tie));
        let (ahead, later, reach) = Default::default();
        self.routes.push(Route { course: course.into(), reverse: None, ahead, later, reach });
        Ok(self.routes.len() - 1)
    }

    /// The route that has these numbers, if one has.
    pub fn route_of(&self, numbers: &[Quantity]) -> Option<(usize, Arc<Course>)> {
        let courses = self.routes.iter().map(|route| &route.course);
        courses
            .enumerate()
            .find(|(_, course)| course.numbers == numbers)
            .map(|(route, course)| (route, Arc::clone(course)))
    }

    pub fn place(&mut self, route: usize, to: usize) -> Quantity {
        self.distance(Distance { route, from: None, to })
    }

    pub fn as_distance(&self, quantity: Quantity) -> Option<Distance> {
        if let Definition::Distance(distance) = self.info(quantity).definition {
            Some(distance)
        } else {
            None
        }
    }

    /// The form with one distance for a difference of two places, or for the length of a route less a place.
    /// It is the same number only where those cells are on the route.
    pub fn with_distances(&mut self, form: &Form) -> Built<Option<Form>> {
        let place = |&(quantity, _): &(Quantity, _)| {
            Some((quantity, self.as_distance(quantity).filter(|it| it.from.is_none())?))
        };
        let places = form.terms.iter().filter_map(place).sorted_by_key(|(_, place)| place.to).collect_vec();
        let (old, new) = match places[..] {
            [(first, a), (second, b)] if a.route == b.route => (
                Form::from(second).minus(&first.into())?,
                self.distance(Distance { from: Some(a.to), ..b }).into(),
            ),
            [(quantity, Distance { route, to, .. })] if form.terms.len() > 2 => {
                let length = self.count(self.routes[route].course.on.clone())?;
                let reverse = self.reverse(route)?;
                (length.minus(&quantity.into())?, Form::from(self.place(reverse, to)).plus(&1.into())?)
            }
            _ => return Ok(None),
        };
        Ok(form.replacing(&old, &new))
    }

    fn is_entered(&mut self, course: &Course, cell: usize) -> Truth {
        self.and(course.on[cell], !course.starts[cell])
    }

    /// For each cell, whether the route ends in it.
    fn lasts(&mut self, course: &Course) -> Vec<Truth> {
        let is_last = |(cell, &on): (usize, &Truth)| {
            self.all(
                course.arcs.iter().filter(|([from, _], _)| *from == cell).map(|&(_, arc)| !arc).chain([on]),
            )
        };
        course.on.iter().enumerate().map(is_last).collect()
    }

    fn reverse(&mut self, route: usize) -> Built<usize> {
        if let Some(reverse) = self.routes[route].reverse {
            return Ok(reverse);
        }
        let course = Arc::clone(&self.routes[route].course);
        let starts = self.lasts(&course);
        let arcs = course.arcs.iter().map(|&([a, b], arc)| ([b, a], arc)).collect();
        let values = Arc::clone(self.values(course.numbers[0]));
        let numbers = self.free_alike(&values).take(course.on.len()).collect();
        let reverse = self.add_route(Course { on: course.on.clone(), starts, arcs, numbers })?;
        Ok(*self.routes[route].reverse.insert(reverse))
    }

    fn distance(&mut self, distance @ Distance { route, from, to }: Distance) -> Quantity {
        if let Some(&known) = self.distances.get(&distance) {
            return known;
        }
        let most = self.routes[route].course.on.len() as i64 - 1;
        let reach = from.map(|from| [self.reach(route, from, to), self.reach(route, to, from)]);
        let is_possible = |&steps: &i64| match reach {
            None => steps >= 0,
            Some(_) if steps.abs() == most || steps.abs() > NEAR as i64 => true,
            Some(both_ways) => both_ways[usize::from(steps < 0)] >> steps.abs() & 1 == 1,
        };
        let domain = self.domain(&(-most..=most).filter(is_possible).map(Number::from).collect_vec());
        self.work += most as u64;
        let quantity = self.quantity(domain, Definition::Distance(distance), None);
        *self.distances.entry(distance).or_insert(quantity)
    }

    fn reach(&mut self, route: usize, from: usize, to: usize) -> u32 {
        let Route { course, reach, .. } = &mut self.routes[route];
        reach.entry(from).or_insert_with(|| {
            let mut reach = vec![0; course.on.len()];
            reach[from] = 1;
            for (steps, &([a, b], _)) in (0..NEAR).cartesian_product(&course.arcs) {
                reach[b] |= if b == from { 0 } else { (reach[a] & 1 << steps) << 1 };
            }
            reach
        })[to]
    }

    fn is_ahead(&mut self, Distance { route, from, to }: Distance, steps: usize) -> Truth {
        let course = Arc::clone(&self.routes[route].course);
        let alone = |from| (0..course.on.len()).map(|cell| Truth::from(cell == from)).collect();
        let known = self.routes[route].ahead.remove(&from);
        let mut layers = known.unwrap_or_else(|| vec![from.map_or_else(|| course.starts.clone(), alone)]);
        while layers.len() <= steps {
            let mut ways = vec![Vec::new(); course.on.len()];
            for &([a, b], arc) in course.arcs.iter().filter(|([_, b], _)| Some(*b) != from) {
                ways[b].push(self.and(layers[layers.len() - 1][a], arc));
            }
            layers.push(ways.into_iter().map(|ways| self.any(ways)).collect());
        }
        self.routes[route].ahead.entry(from).or_insert(layers)[steps][to]
    }

    /// Whether the distance is positive. The flags for one cell define each other, back to the start.
    fn is_later(&mut self, Distance { route, from, to }: Distance) -> Truth {
        let course = Arc::clone(&self.routes[route].course);
        let Some(from) = from else { return self.is_entered(&course, to) };
        if !self.routes[route].later.contains_key(&from) {
            let flags = course.on.iter().map(|_| self.free_flag()).collect_vec();
            let mut later = flags.iter().map(|&flag| self.is_set(flag)).collect_vec();
            later[from] = Truth::FALSE;
            let mut ties = Vec::new();
            for &([a, b], arc) in &course.arcs {
                let before = if a == from { Truth::TRUE } else { later[a] };
                ties.extend([self.any([!arc, !before, later[b]]), self.any([!arc, before, !later[b]])]);
            }
            for (cell, &later) in later.iter().enumerate() {
                ties.extend(
                    [course.on[cell], !course.starts[cell], course.on[from]]
                        .map(|needed| self.implies(later, needed)),
                );
            }
            let tie = self.all(ties);
            flags.into_iter().for_each(|flag| self.tie(flag, tie));
            self.routes[route].later.insert(from, later);
        }
        self.routes[route].later[&from][to]
    }

    /// A table over a distance in simpler gates, unless it tells far ones apart.
    pub fn spell_distance(&mut self, truth: Truth) -> Option<Truth> {
        let &Gate::Table(support, table) = self.gate_of(truth) else { return None };
        let (axis, distance) =
            support.iter().enumerate().find_map(|(axis, &it)| Some((axis, self.as_distance(it)?)))?;
        let others: Support = support.iter().copied().filter(|&other| other != support[axis]).collect();
        let steps = self.values(support[axis]).iter().map(|value| value.numerator()).collect_vec();
        let (table, stride) = (Arc::clone(self.table(table)), self.tuples(&support[axis + 1..]));
        let slice = |place: usize| {
            let entries = table.chunks(stride).skip(place).step_by(steps.len()).flatten();
            let shape = self.truth_shape(entries.map(|entry| entry ^ truth.is_negated()).collect(), &others);
            self.truth_of(&shape, &others)
        };
        let slices = (0..steps.len()).map(slice).collect_vec();
        let tails = [slices[0], slices[slices.len() - 1]];
        let exceptions = steps
            .into_iter()
            .zip(slices)
            .filter(|&(steps, slice)| slice != tails[usize::from(steps > 0)])
            .collect_vec();
        exceptions.iter().all(|(steps, _)| steps.abs() <= NEAR as i64).then_some(())?;

        let backwards = distance.from.map(|from| Distance { from: Some(distance.to), to: from, ..distance });
        let (mut each, mut excepted) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (steps, slice) in exceptions {
            let is = self
                .is_ahead(backwards.filter(|_| steps < 0).unwrap_or(distance), steps.unsigned_abs() as usize);
            each.push(self.implies(is, slice));
            excepted[usize::from(steps > 0)].push(is);
        }
        if tails[0] == tails[1] {
            each.push(self.any(excepted.concat().into_iter().chain([tails[0]])));
            return Some(self.all(each));
        }
        let is_later = self.is_later(distance);
        for ((excepted, tail), elsewhere) in excepted.into_iter().zip(tails).zip([is_later, !is_later]) {
            each.push(self.any(excepted.into_iter().chain([elsewhere, tail])));
        }
        backwards.into_iter().for_each(|backwards| _ = self.is_later(backwards));
        Some(self.all(each))
    }

    /// Adds what follows from a route's marks being in one order. A mark is a cell whose order has been asked.
    pub fn add_lemmas_of_order(&mut self) -> Built<()> {
        for Route { course, later, .. } in self.routes.clone() {
            let marks = later.keys().copied().sorted().collect_vec();
            let mut lemmas = Vec::new();
            for (&a, &b) in marks.iter().tuple_combinations() {
                lemmas.push(self.or(!later[&a][b], !later[&b][a]));
                lemmas.push(self.any([later[&a][b], later[&b][a], !course.on[a], !course.on[b]]));
            }
            if (2..=MOST_MARKS).contains(&marks.len())
                && self.rewrites.pays(Rewrite::Steps, marks.len() >= FEWEST_MARKS)
            {
                for (&a, &b, &c) in marks.iter().tuple_combinations() {
                    lemmas.push(self.any([!later[&a][b], !later[&b][c], later[&a][c]]));
                    lemmas.push(self.any([!later[&c][b], !later[&b][a], later[&c][a]]));
                }
                lemmas.push(self.last_marks(&course, &marks, &later)?);
            }
            self.lemmas.extend(lemmas);
        }
        Ok(())
    }

    /// Labels each cell, and the end, with the last mark before it. So which mark follows which is a local matter.
    fn last_marks(
        &mut self,
        course: &Course,
        marks: &[usize],
        later: &FxHashMap<usize, Vec<Truth>>,
    ) -> Built<Truth> {
        let (end, label_of) = (course.on.len(), |place: usize| Form::from(place as i64));
        let values = (0..=marks.len() as i64).map(Number::from).collect_vec();
        let labels = self.free_alike(&values).take(end + 1).map(Form::from).collect_vec();
        let leaving =
            |cell: usize| marks.binary_search(&cell).map_or_else(|_| labels[cell].clone(), label_of);
        let to_end = self.lasts(course).into_iter().enumerate().map(|(cell, is_last)| ([cell, end], is_last));
        let mut each = Vec::new();
        for ([a, b], arc) in to_end.chain(course.arcs.iter().copied()) {
            let carries = self.equal(&labels[b], &leaving(a))?;
            each.push(self.implies(arc, carries));
        }
        for (cell, label) in labels[..end].iter().enumerate() {
            let (is_entered, has_none) =
                (self.is_entered(course, cell), self.equal(label, &label_of(marks.len()))?);
            each.push(self.or(is_entered, has_none));
        }
        for &b in marks.iter().chain([&end]) {
            let leads = |a: usize| later[&a].get(b).copied().unwrap_or(course.on[a]);
            for (place, &a) in marks.iter().enumerate() {
                let between = marks.iter().map(|&c| !self.and(later[&a][c], leads(c))).collect_vec();
                let (is_next, says_so) = (
                    self.all(between.into_iter().chain([leads(a)])),
                    self.equal(&labels[b], &label_of(place))?,
                );
                each.push(self.iff(is_next, says_so));
            }
        }
        Ok(self.all(each))
    }

    /// A plain quantity with the domain and the value of a distance, from the numbers of the cells.
    pub fn numbered(
        &mut self,
        quantity: Quantity,
        Distance { route, from, to }: Distance,
    ) -> Built<Quantity> {
        let course = Arc::clone(&self.routes[route].course);
        let Some(from) = from else { return Ok(course.numbers[to]) };
        let values = Arc::clone(self.values(quantity));
        let (twin, difference) =
            (self.free(&values), Form::from(course.numbers[to]).minus(&course.numbers[from].into())?);
        let (are_on, agrees) =
            (self.and(course.on[from], course.on[to]), self.equal(&twin.into(), &difference)?);
        let is_least = self.equal(&twin.into(), &values[0].into())?;
        let tie = self.if_else(are_on, agrees, is_least);
        self.tie(twin, tie);
        Ok(twin)
    }
}
