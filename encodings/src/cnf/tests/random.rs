//! Random models small enough for brute force, with every awkward case that a model allows.

use fastrand::Rng;
use itertools::Itertools;

use crate::model::{Automaton, Constraint, Domain, Edge, Literal, Model, Relation, Term, Var};

const MOST_ASSIGNMENTS: usize = 700;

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

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn domain(&mut self, size: usize) -> Domain {
        self.rng.choose_multiple(-2..=4, size).into_iter().sorted().collect()
    }

    fn add_vars(&mut self, family: Family) {
        let sizes: &[usize] = match family {
            Family::Connected | Family::Count => &[1, 2, 2, 2, 2, 2, 2, 3],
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

    fn entries(&self, vars: &[Var]) -> usize {
        vars.iter().map(|&var| self.model.domain(var).len()).product()
    }

    fn post(&mut self, constraint: Constraint, guard: Option<Literal>) {
        self.model.post(constraint, guard, self.rng.usize(..3));
    }

    fn add(&mut self, family: Family) {
        let guard = self.guard();
        let constraint = match family {
            Family::Clause => Constraint::Clause(self.literals(4)),
            Family::AllDifferent => Constraint::AllDifferent(self.vars(0, 5)),
            Family::Table => {
                let (vars, density) = (self.vars(1, 5), self.pick(&[20, 50, 90]));
                let allowed = (0..self.entries(&vars)).map(|_| self.rng.u8(..100) < density).collect();
                Constraint::Table { vars, allowed }
            }
            Family::Function => {
                let most = self.pick(&[1, 4]);
                let (inputs, output) = (self.vars(1, most), self.var());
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
                    let factor = self.pick(&[1, 1, 1, -1, -1, 0, 2, -3, 10, 100_000_000, -(1 << 55)]);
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
