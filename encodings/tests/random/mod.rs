//! Random models small enough for brute force, with every awkward case that a model allows.

#![allow(dead_code, reason = "each suite that includes this uses a part")]

use std::collections::BTreeSet;

use clausoku_encodings::global::Global;
use clausoku_encodings::model::{
    Automaton, Constraint, Domain, Edge, Literal, Model, Partition, Relation, Term, Var,
};
use fastrand::Rng;
use itertools::Itertools;

const MOST_ASSIGNMENTS: usize = 700;

pub fn brute_force(model: &Model) -> BTreeSet<Vec<usize>> {
    let assignments = model.vars().map(|var| 0..model.domain(var).len()).multi_cartesian_product();
    assignments.filter(|places| model.satisfied_by(places)).collect()
}

/// The same, but giving up on a partial assignment once a constraint on it alone is broken.
pub fn backtrack(model: &Model) -> BTreeSet<Vec<usize>> {
    let mut partials = vec![vec![]];
    for var in model.vars() {
        let mut completed = model.unconstrained();
        for posted in
            model.constraints().iter().filter(|posted| posted.vars().max().is_none_or(|last| last == var))
        {
            completed.post(posted.constraint.clone(), posted.guard, 0);
        }
        // A group that is not yet complete already keeps its earlier members apart.
        for posted in model.constraints() {
            if let (Constraint::AllDifferent(vars), None) = (&posted.constraint, posted.guard) {
                let so_far = vars.iter().copied().filter(|&other| other <= var).collect_vec();
                completed.post(
                    Constraint::AllDifferent(if vars.contains(&var) { so_far } else { vec![] }),
                    None,
                    0,
                );
            }
        }
        let longer = partials.into_iter().cartesian_product(0..model.domain(var).len());
        let longer = longer.map(|(places, place): (Vec<usize>, _)| [places, vec![place]].concat());
        partials = longer.filter(|places| completed.satisfied_by(places)).collect();
    }
    partials.into_iter().collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Clause,
    AllDifferent,
    Table,
    Function,
    Linear,
    Count,
    Cage,
    Connected,
    Automaton,
}

impl Family {
    pub const ALL: [Self; 9] = {
        use Family::*;
        [Clause, AllDifferent, Table, Function, Linear, Count, Cage, Connected, Automaton]
    };
}

pub struct Generator {
    rng: Rng,
    model: Model,
}

impl Generator {
    pub fn model(rng: Rng, families: &[Family]) -> Model {
        let mut generator = Self { rng, model: Model::default() };
        let first = generator.pick(families);
        generator.add_vars(first);
        generator.add(first);
        for _ in 0..generator.pick(&[0, 0, 1, 2]) {
            let family = generator.pick(families);
            generator.add(family);
        }
        for _ in 0..generator.pick(&[0, 0, 1, 2]) {
            let unit = Constraint::Clause(vec![generator.literal()]);
            generator.post(unit, None);
        }
        generator.model
    }

    /// With one variable of more than 64 values.
    pub fn wide_model(rng: Rng, families: &[Family]) -> Model {
        let mut generator = Self { rng, model: Model::default() };
        let size = generator.pick(&[64, 65, 126, 130]);
        for domain in [generator.domain(2), (-size / 2..size - size / 2).collect(), generator.domain(3)] {
            generator.model.new_var(domain);
        }
        for _ in 0..generator.rng.usize(1..3) {
            let family = generator.pick(families);
            generator.add(family);
        }
        generator.model
    }

    /// With words whose diagrams are large, and have more nodes in a layer than a word has bits.
    pub fn machine_model(rng: Rng) -> Model {
        let mut generator = Self { rng, model: Model::default() };
        (0..5).for_each(|_| _ = generator.model.new_var((0..4).collect()));
        for _ in 0..2 {
            let (vars, rng) = (generator.vars(5, 7), &mut generator.rng);
            let (states, rarity) = (rng.usize(40..400), rng.u8(2..60));
            let machine = Automaton {
                accepting: (0..states).map(|_| rng.u8(..rarity) == 0).collect(),
                starts: (0..rng.usize(1..states / 8)).map(|_| rng.usize(..states)).collect(),
                moves: (0..states)
                    .map(|_| (0..rng.usize(2..6)).map(|_| (rng.i64(0..4), rng.usize(..states))).collect())
                    .collect(),
            };
            generator.post(Constraint::Automaton { vars, machine: machine.into() }, None);
        }
        generator.add(Family::Table);
        generator.model
    }

    /// A clause whose literals guard constraints.
    pub fn choice_model(rng: Rng) -> Model {
        let mut generator = Self { rng, model: Model::default() };
        for size in [4, 3, 4, 2, 2, 2] {
            let domain = generator.domain(size);
            generator.model.new_var(domain);
        }
        let guards = match generator.rng.bool() {
            true => (0..4).map(|place| Var::at(0).takes(place)).collect_vec(),
            false => (3..6).map(|index| generator.literal_of(Var::at(index))).collect(),
        };
        generator.post(Constraint::Clause(guards.clone()), None);
        for _ in 0..generator.rng.usize(2..7) {
            let (family, guard) = (generator.pick(&Family::ALL), generator.pick(&guards));
            generator.add_under(family, Some(guard));
        }
        generator.model
    }

    /// A partition of a small graph, with a few literals fixed.
    pub fn partition_model(rng: Rng) -> Model {
        let mut generator = Self { rng, model: Model::default() };
        let (nodes, has_values) =
            generator.pick(&[(2, true), (3, true), (4, true), (4, false), (6, false), (6, false)]);
        let mut partition = Partition {
            nodes,
            size: generator.pick(&[None, Some(2), Some(nodes / 2), Some(nodes)]),
            ..Partition::default()
        };
        let values = generator.rng.usize(2..=3);
        let domain = generator.domain(values);
        partition.distinct =
            (0..nodes).filter(|_| has_values).map(|_| generator.model.new_var(domain.clone())).collect();
        let count = generator.rng.usize(nodes - 1..=nodes + if has_values { 1 } else { 4 });
        for (a, b) in generator.rng.choose_multiple((0..nodes).tuple_combinations(), count) {
            let (is_edge, same) = (generator.rng.u8(..4) > 0, generator.model.new_bool());
            let pair = (generator.pick(&[[a, b], [b, a]]), generator.pick(&[same, same, !same]));
            if is_edge { partition.edges.push(pair) } else { partition.pairs.push(pair) }
        }
        let guard = generator.guard().filter(|_| generator.rng.bool());
        generator.post(Constraint::Partition(partition.into()), guard);
        for _ in 0..generator.rng.usize(..3) {
            let unit = Constraint::Clause(vec![generator.literal()]);
            generator.post(unit, None);
        }
        generator.model
    }

    /// A few constraints on the same letters, of which some are known to differ.
    pub fn global_model(rng: Rng) -> Model {
        let mut generator = Self { rng, model: Model::default() };
        let (places, count) =
            generator.pick(&[(1, 2), (2, 6), (3, 4), (3, 5), (4, 3), (4, 4), (5, 3), (5, 4)]);
        let domain = generator.domain(places);
        let pool = (0..count).map(|_| generator.model.new_var(domain.clone())).collect_vec();
        for _ in 0..generator.rng.usize(..3) {
            let size = generator.pick(&[2, places, places]);
            let group = generator.rng.choose_multiple(pool.iter().copied(), size);
            generator.post(Constraint::AllDifferent(group), None);
        }
        let (global, guard) = (generator.global(&pool), generator.guard().filter(|_| generator.rng.bool()));
        if let Global::Rank { ref letters, length, equal, .. } = global {
            let (own, lower) = (generator.rng.usize(..letters.len() / length), generator.counter(3));
            let other = Global::Rank { letters: letters.clone(), length, own, lower, equal };
            let guard = generator.guard();
            generator.post(Constraint::Global(other.into()), guard);
        }
        generator.post(Constraint::Global(global.into()), guard);
        for _ in 0..generator.rng.usize(..4) {
            let unit = Constraint::Clause(vec![generator.literal()]);
            generator.post(unit, None);
        }
        generator.model
    }

    /// A new variable of up to `most` values, or an old one once the model is large.
    fn counter(&mut self, most: usize) -> Var {
        if self.entries(&self.model.vars().collect_vec()) > 1000 || self.rng.u8(..10) == 0 {
            return self.var();
        }
        let size = self.rng.usize(most / 2..most) + 1;
        let domain = if self.rng.bool() { (0..size as i64).collect() } else { self.domain(size) };
        self.model.new_var(domain)
    }

    fn global(&mut self, pool: &[Var]) -> Global<Var> {
        let values = self.model.domain(pool[0]).clone();
        let (count, has_repeats) = (self.rng.usize(2..=pool.len()), self.rng.u8(..6) == 0);
        let mut letters = self.rng.choose_multiple(pool.iter().copied(), count);
        self.rng.shuffle(&mut letters);
        letters[0] = if has_repeats { self.pick(pool) } else { letters[0] };
        let (length, words, result) = (self.rng.usize(1..4), self.rng.usize(2..6), self.pick(pool));
        let text = (0..length * words).map(|_| self.pick(pool)).collect();
        match self.rng.u8(..11) {
            0 => {
                let (fresh, first) = (self.counter(4), self.pick(&[0, 0, 1]));
                Global::Element { letters, index: self.pick(&[fresh, pool[0]]), first, result }
            }
            1 => Global::Extreme { letters, result, greatest: self.rng.bool() },
            2 => Global::Counts { letters, counts: values.iter().map(|_| self.counter(3)).collect() },
            3 => Global::Sets { letters, sets: (0..1 << values.len()).filter(|_| self.rng.bool()).collect() },
            4 => {
                let mut classes = vec![0; self.rng.usize(1..=count.min(values.len()).min(4))];
                let size = classes.len();
                (0..values.len())
                    .filter(|_| self.rng.u8(..6) > 0)
                    .for_each(|place| classes[place % size] |= 1 << place);
                Global::Covers { letters, classes }
            }
            5 => Global::Records { letters, floor: self.pick(&[0, 0, 1, 2, 9]), count: self.counter(4) },
            6 => {
                Global::Filling { letters, total: (0..self.rng.usize(..3)).map(|_| self.pick(&values)).sum() }
            }
            8 if self.rng.bool() => Global::Drop { letters, result },
            8 => Global::Drop { letters, result: self.model.new_var(values) },
            7 => Global::DifferentWords { letters: text, length },
            _ => {
                let own = self.rng.usize(..words);
                Global::Rank { letters: text, length, own, lower: self.counter(3), equal: self.counter(2) }
            }
        }
    }

    /// A Latin square with regions, and sums that one of its solutions obeys.
    pub fn grid_model(mut rng: Rng) -> Model {
        let (side, first) = (rng.usize(4..=5), rng.i64(-1..=1));
        let mut model = Model::default();
        let cells =
            (0..side * side).map(|_| model.new_var((first..first + side as i64).collect())).collect_vec();
        let mut orders = [(); 3].map(|()| (0..side).collect_vec());
        orders.iter_mut().for_each(|order| rng.shuffle(order));
        let place = |cell: usize| orders[2][(orders[0][cell / side] + orders[1][cell % side]) % side];
        // The regions start as rows, and trade cells that hold the same value.
        let mut regions = (0..side * side).map(|cell| cell / side).collect_vec();
        for _ in 0..rng.usize(..8) {
            let one = rng.usize(..cells.len());
            regions.swap(
                one,
                rng.choice((0..cells.len()).filter(|&cell| place(cell) == place(one)).collect_vec()).unwrap(),
            );
        }
        for line in 0..side {
            let tests: [&dyn Fn(&usize) -> bool; 3] =
                [&|cell| cell / side == line, &|cell| cell % side == line, &|&cell| regions[cell] == line];
            for test in tests {
                let house = (0..cells.len()).filter(test).map(|cell| cells[cell]).collect();
                model.post(Constraint::AllDifferent(house), None, 0);
            }
        }
        for _ in 0..rng.usize(..3) {
            let count = rng.usize(3..8);
            let members = rng.choose_multiple(0..cells.len(), count);
            for value in (0..side).filter(|_| rng.bool()).collect_vec() {
                let (sign, relation) =
                    [(1, Relation::Equal), (1, Relation::AtMost), (-1, Relation::AtMost)][rng.usize(..3)];
                let bound = sign * members.iter().filter(|&&cell| place(cell) == value).count() as i64;
                let terms =
                    members.iter().map(|&cell| Term::Indicator(sign, cells[cell].takes(value))).collect();
                model.post(Constraint::Linear { terms, relation, bound }, None, 0);
            }
        }
        let mut start = 0;
        while start < cells.len() {
            let (length, stride) = (rng.usize(2..6), [1, 1, 1, side, side + 1][rng.usize(..5)]);
            let members = (start..cells.len()).step_by(stride).take(length);
            let terms = members.map(|cell| (cell, [1, 1, 1, 1, 1, -1, -1, 2][rng.usize(..8)])).collect_vec();
            let bound = terms.iter().map(|&(cell, factor)| factor * (first + place(cell) as i64)).sum();
            let terms = terms.iter().map(|&(cell, factor)| Term::Scaled(factor, cells[cell])).collect();
            model.post(Constraint::Linear { terms, relation: Relation::Equal, bound }, None, 0);
            start += rng.usize(1..=length);
        }
        model
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn domain(&mut self, size: usize) -> Domain {
        let first = self.rng.i64(-2..=1);
        match self.rng.bool() {
            true => (first..first + size as i64).collect(),
            false => self.rng.choose_multiple(-2..=4, size).into_iter().sorted().collect(),
        }
    }

    fn add_vars(&mut self, family: Family) {
        let sizes: &[usize] = match family {
            Family::Connected => &[1, 2, 2, 2, 2, 2, 2, 3],
            Family::Count => &[1, 2, 2, 2, 3, 3, 3],
            _ => &[1, 2, 3, 3, 4, 4, 5],
        };
        let size = self.pick(sizes);
        let common = self.domain(size.max(2));
        let alike = self.pick(&[0, 60, 90]);
        let mut assignments = 1;
        for _ in 0..self.rng.usize(2..12) {
            let size = self.pick(sizes);
            let domain = if self.rng.u8(..100) < alike { common.clone() } else { self.domain(size) };
            if assignments * domain.len() <= MOST_ASSIGNMENTS {
                assignments *= domain.len();
                self.model.new_var(domain);
            }
        }
    }

    fn var(&mut self) -> Var {
        self.rng.choice(self.model.vars()).unwrap()
    }

    /// Up to `most` variables, now and then with repeats.
    fn vars(&mut self, fewest: usize, most: usize) -> Vec<Var> {
        let count = self.rng.usize(fewest..=most);
        if self.rng.u8(..6) == 0 {
            return (0..count).map(|_| self.var()).collect();
        }
        let mut vars = self.rng.choose_multiple(self.model.vars(), count);
        self.rng.shuffle(&mut vars);
        vars
    }

    fn literal_of(&mut self, var: Var) -> Literal {
        let literal = var.takes(self.rng.usize(..self.model.domain(var).len()));
        self.pick(&[literal, !literal])
    }

    fn literal(&mut self) -> Literal {
        let var = self.var();
        self.literal_of(var)
    }

    fn literals(&mut self, most: usize) -> Vec<Literal> {
        self.vars(0, most).into_iter().map(|var| self.literal_of(var)).collect()
    }

    fn guard(&mut self) -> Option<Literal> {
        self.rng.bool().then(|| self.literal())
    }

    fn table_vars(&mut self, most: usize) -> Vec<Var> {
        let mut vars = self.vars(1, most);
        while self.entries(&vars) > 20_000 {
            vars.pop();
        }
        vars
    }

    fn entries(&self, vars: &[Var]) -> usize {
        vars.iter().map(|&var| self.model.domain(var).len()).product()
    }

    fn post(&mut self, constraint: Constraint, guard: Option<Literal>) {
        self.model.post(constraint, guard, self.rng.usize(..3));
    }

    fn add(&mut self, family: Family) {
        let guard = self.guard();
        self.add_under(family, guard);
    }

    fn add_under(&mut self, family: Family, guard: Option<Literal>) {
        let constraint = match family {
            Family::Clause => Constraint::Clause(self.literals(4)),
            Family::AllDifferent => Constraint::AllDifferent(self.vars(0, 5)),
            Family::Table => {
                let (vars, density) = (self.table_vars(5), self.pick(&[20, 50, 90]));
                let allowed = (0..self.entries(&vars)).map(|_| self.rng.u8(..100) < density).collect();
                Constraint::Table { vars, allowed }
            }
            Family::Function => {
                let most = self.pick(&[1, 4]);
                let (inputs, output) = (self.table_vars(most), self.var());
                let size = self.model.domain(output).len() as u32;
                let results = (0..self.entries(&inputs)).map(|_| self.rng.u32(..size)).collect();
                Constraint::Function { inputs, output, results }
            }
            Family::Connected => self.graph(),
            Family::Automaton => self.automaton(),
            Family::Linear | Family::Count | Family::Cage => {
                let terms = self.terms(family, guard);
                return self.compare(terms, guard);
            }
        };
        self.post(constraint, guard);
    }

    fn graph(&mut self) -> Constraint {
        let nodes = self.literals(12);
        let edges = (0..self.rng.usize(..=2 * nodes.len())).map(|_| Edge {
            ends: [(); 2].map(|()| self.rng.usize(..nodes.len())),
            literal: (self.rng.u8(..4) == 0).then(|| self.literal()),
        });
        Constraint::Connected { edges: edges.collect(), nodes }
    }

    fn automaton(&mut self) -> Constraint {
        let (vars, states) = (self.vars(0, 6), self.rng.usize(1..5));
        let rng = &mut self.rng;
        let machine = Automaton {
            accepting: (0..states).map(|_| rng.u8(..3) > 0).collect(),
            starts: (0..rng.usize(1..3)).map(|_| rng.usize(..states)).collect(),
            moves: (0..states)
                .map(|_| (0..rng.usize(3..14)).map(|_| (rng.i64(-2..=4), rng.usize(..states))).collect())
                .collect(),
        };
        Constraint::Automaton { vars, machine: machine.into() }
    }

    fn terms(&mut self, family: Family, guard: Option<Literal>) -> Vec<Term> {
        let factor = self.pick(&[1, 1, -1, 3]);
        match family {
            Family::Count if self.rng.bool() => {
                let (vars, sign) = (self.vars(2, 6), self.rng.bool());
                let different = Constraint::AllDifferent(self.vars(2, 3));
                self.post(different, None);
                let place =
                    self.rng.usize(..vars.iter().map(|&var| self.model.domain(var).len()).min().unwrap());
                let term = |var: Var| Term::Indicator(factor, Literal { positive: sign, ..var.takes(place) });
                vars.into_iter().map(term).collect()
            }
            Family::Count => {
                self.literals(10).into_iter().map(|literal| Term::Indicator(factor, literal)).collect()
            }
            Family::Cage => {
                for _ in 0..self.rng.usize(1..4) {
                    let (different, other) = (Constraint::AllDifferent(self.vars(2, 4)), self.guard());
                    let guard = self.pick(&[None, guard, guard, other]);
                    self.post(different, guard);
                }
                let vars = self.vars(2, 6).into_iter();
                vars.map(|var| Term::Scaled(self.pick(&[factor, factor, factor, factor, -1]), var)).collect()
            }
            _ => {
                let vars = [self.vars(0, 6), self.vars(0, 2)].concat();
                let term = |var| {
                    let factor = self.pick(&[1, 1, 1, -1, -1, 0, 2, -3, 10, 100_000_000, -(1 << 50)]);
                    if self.rng.u8(..3) > 0 {
                        Term::Scaled(factor, var)
                    } else {
                        Term::Indicator(factor, self.literal_of(var))
                    }
                };
                vars.into_iter().map(term).collect()
            }
        }
    }

    /// Posts a few comparisons of the sum or its negation, with bounds near values that it takes.
    fn compare(&mut self, terms: Vec<Term>, mut guard: Option<Literal>) {
        for _ in 0..self.pick(&[1, 1, 2, 3]) {
            let sign = self.pick(&[1, -1]);
            let signed = terms.iter().map(|&term| match term {
                Term::Scaled(factor, var) => Term::Scaled(sign * factor, var),
                Term::Indicator(factor, literal) => Term::Indicator(sign * factor, literal),
            });
            let terms = signed.collect_vec();
            let sample = terms.iter().map(|&term| match term {
                Term::Scaled(factor, var) => factor * self.rng.choice(self.model.domain(var).iter()).unwrap(),
                Term::Indicator(factor, _) => factor * self.rng.i64(0..=1),
            });
            let bound = sample.sum::<i64>() + self.pick(&[0, 0, 0, 0, 0, 1, -1, 20, -20]);
            let relation = self.pick(&[Relation::AtMost, Relation::Equal, Relation::NotEqual]);
            self.post(Constraint::Linear { terms, relation, bound }, guard);
            let other = self.guard();
            guard = self.pick(&[guard, guard.map(|guard| !guard), other]);
        }
    }
}
