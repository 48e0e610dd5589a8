//! The constraints on lists of letters, rewritten as clauses, sums and automata over further variables.
//!
//! What defines a new variable holds everywhere, and only what restricts the letters takes the guard.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::global::Global;
use crate::model::{Automaton, Constraint, Literal, Model, Posted, Relation, Term, Var};

/// For a variable and a set of its places, a literal that is true just where it takes one of them.
pub(super) type Memberships = FxHashMap<(Var, u64), Literal>;

pub(super) struct Rewriter<'a> {
    pub original: &'a Model,
    pub model: &'a mut Model,
    pub posted: &'a Posted,
    pub memberships: &'a mut Memberships,
}

impl Rewriter<'_> {
    pub fn post(&mut self, global: &Global<Var>) {
        let places = self.size(global.parts()[0][0]);
        match *global {
            Global::Element { ref letters, index, first, result } => {
                for (&letter, chosen) in letters.iter().zip(first..self.size(index)) {
                    for place in 0..places {
                        self.clause([!index.takes(chosen), !result.takes(place), letter.takes(place)]);
                    }
                }
            }
            Global::Extreme { ref letters, result, greatest } => {
                for place in 0..places {
                    let (is_result, beyond) =
                        (result.takes(place), if greatest { place..places } else { 0..place + 1 });
                    self.clause(letters.iter().map(|letter| letter.takes(place)).chain([!is_result]));
                    for letter in letters {
                        self.clause(among(result, beyond.clone()).chain([!letter.takes(place)]));
                    }
                }
            }
            Global::Counts { ref letters, ref counts } => {
                for (place, &count) in counts.iter().enumerate() {
                    self.count(letters.iter().map(|letter| letter.takes(place)).collect(), count);
                }
                let terms = counts.iter().map(|&count| Term::Scaled(1, self.place_of(count))).collect();
                self.sum(terms, letters.len() as i64, self.posted.guard);
            }
            Global::Sets { ref letters, ref sets } => self.sets(letters, sets, places),
            Global::Covers { ref letters, ref classes } => {
                for &class in classes {
                    let members = letters.iter().map(|&letter| self.lies_in(letter, class)).collect_vec();
                    self.clause(members);
                }
            }
            Global::Records { ref letters, floor, count } => self.records(letters, floor, count),
            Global::Drop { ref letters, result } => self.first_drop(letters, result),
            Global::Filling { ref letters, total } => self.filling(letters, total, places),
            Global::Rank { ref letters, length, own, lower, equal } => {
                let mut others = letters.chunks(length).collect_vec();
                let word = others.remove(own);
                let (lowers, equals) = others.iter().map(|other| self.compare(other, word, places)).unzip();
                self.count(lowers, lower);
                self.count(equals, equal);
            }
            Global::DifferentWords { ref letters, length } => {
                for (one, other) in letters.chunks(length).tuple_combinations() {
                    let apart = one.iter().map(|_| self.model.new_bool()).collect_vec();
                    for ((&a, &b), &differ) in one.iter().zip(other).zip(&apart) {
                        (0..places)
                            .for_each(|place| self.define([!differ, !a.takes(place), !b.takes(place)]));
                    }
                    self.clause(apart);
                }
            }
        }
    }

    fn size(&self, var: Var) -> usize {
        self.model.domain(var).len()
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.model.post(
            Constraint::Clause(literals.into_iter().collect()),
            self.posted.guard,
            self.posted.origin,
        );
    }

    fn define(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.model.post(Constraint::Clause(literals.into_iter().collect()), None, self.posted.origin);
    }

    fn sum(&mut self, terms: Vec<Term>, bound: i64, guard: Option<Literal>) {
        self.model.post(
            Constraint::Linear { terms, relation: Relation::Equal, bound },
            guard,
            self.posted.origin,
        );
    }

    /// A variable whose value is the place of `var`.
    fn place_of(&mut self, var: Var) -> Var {
        let size = self.size(var);
        if self.model.domain(var).iter().copied().eq(0..size as i64) {
            return var;
        }
        let place = self.model.new_var((0..size as i64).collect());
        (0..size).for_each(|k| self.define([!var.takes(k), place.takes(k)]));
        place
    }

    fn count(&mut self, literals: Vec<Literal>, count: Var) {
        let terms = literals.into_iter().map(|literal| Term::Indicator(1, literal));
        let terms = terms.chain([Term::Scaled(-1, self.place_of(count))]).collect();
        self.sum(terms, 0, self.posted.guard);
    }

    /// A literal that is true just where one of `literals` is.
    fn any(&mut self, literals: Vec<Literal>) -> Literal {
        let any = self.model.new_bool();
        literals.iter().for_each(|&literal| self.define([!literal, any]));
        self.define(literals.into_iter().chain([!any]));
        any
    }

    fn lies_in(&mut self, var: Var, set: u64) -> Literal {
        if let Some(&known) = self.memberships.get(&(var, set)) {
            return known;
        }
        let (inside, outside): (Vec<_>, Vec<_>) =
            among(var, 0..self.size(var)).partition(|literal| set >> literal.place & 1 == 1);
        let lies_in = self.any(inside);
        self.define(outside.into_iter().chain([lies_in]));
        self.memberships.insert((var, set), lies_in);
        lies_in
    }

    fn sets(&mut self, letters: &[Var], sets: &[u64], places: usize) {
        let chosen = sets.iter().map(|_| self.model.new_bool()).collect_vec();
        self.clause(chosen.iter().copied());
        for place in 0..places {
            let is_taken = self.any(letters.iter().map(|letter| letter.takes(place)).collect());
            for (bit, literal) in [(1, is_taken), (0, !is_taken)] {
                let agreeing = chosen.iter().zip(sets).filter(|(_, set)| *set >> place & 1 == bit);
                let agreeing = agreeing.map(|(&chosen, _)| chosen).collect_vec();
                agreeing.iter().for_each(|&chosen| self.define([!chosen, literal]));
                self.clause(agreeing.into_iter().chain([!literal]));
            }
        }
    }

    /// The machine reads the count first. A state is how many records are to come, and the lowest place for the next.
    fn records(&mut self, letters: &[Var], floor: usize, count: Var) {
        let values = self.model.domain(letters[0]);
        let differ = self.differ(letters);
        let (floor, counts) = (floor.min(values.len()), self.model.domain(count));
        let state = |left: usize, next: usize| 1 + left * (values.len() + 1) + next;
        let first = counts.iter().enumerate().map(|(left, &value)| (value, state(left, floor))).collect();
        let mut machine = Automaton { accepting: vec![false], starts: vec![0], moves: vec![first] };
        for (left, next) in (0..counts.len()).cartesian_product(0..=values.len()) {
            let step = |(place, &value): (usize, &i64)| match place < next {
                true => (!differ || place + 1 < next || next == floor).then(|| (value, state(left, next))),
                false => (left > 0).then(|| (value, state(left - 1, place + 1))),
            };
            machine.moves.push(values.iter().enumerate().filter_map(step).collect());
            machine.accepting.push(left == 0 && (!differ || next >= letters.len()));
        }
        self.accept(machine, count, letters);
    }

    /// The machine reads the result first. A state is that, and the lowest place to climb to or that the drop is past.
    fn first_drop(&mut self, letters: &[Var], result: Var) {
        let (values, differ) = (self.model.domain(result), self.differ(letters));
        let (none, past) = (values.len() - 1, values.len() + 1);
        let state = |wanted: usize, next: usize| 1 + wanted * (past + 1) + next;
        let first = values.iter().enumerate().map(|(wanted, &value)| (value, state(wanted, 0))).collect();
        let mut machine = Automaton { accepting: vec![false], starts: vec![0], moves: vec![first] };
        for (wanted, next) in (0..values.len()).cartesian_product(0..=past) {
            let step = |(place, &value): (usize, &i64)| match next {
                _ if next < past && place + 1 < next => {
                    (place == wanted).then(|| (value, state(wanted, past)))
                }
                _ if differ && (place == wanted && wanted != none || next < past && place + 1 == next) => {
                    None
                }
                _ => Some((value, state(wanted, next.max(place + 1)))),
            };
            machine.moves.push(values.iter().enumerate().filter_map(step).collect());
            machine.accepting.push(next == past || wanted == none);
        }
        self.accept(machine, result, letters);
    }

    /// Whether one constraint always keeps the letters apart.
    fn differ(&self, letters: &[Var]) -> bool {
        letters.iter().all_unique()
            && self.original.constraints().iter().any(|posted| {
                matches!(&posted.constraint, Constraint::AllDifferent(vars)
                    if posted.guard.is_none() && letters.iter().all(|letter| vars.contains(letter)))
            })
    }

    fn accept(&mut self, machine: Automaton, first: Var, letters: &[Var]) {
        let vars = [first].iter().chain(letters).copied().collect();
        self.model.post(
            Constraint::Automaton { vars, machine: machine.into() },
            self.posted.guard,
            self.posted.origin,
        );
    }

    fn filling(&mut self, letters: &[Var], total: i64, places: usize) {
        self.model.post(Constraint::AllDifferent(letters.to_vec()), self.posted.guard, self.posted.origin);
        let [lowest, highest] = [false, true].map(|is_highest| self.extremes(letters, is_highest, places));
        for (i, j) in (0..letters.len()).tuple_combinations() {
            let is_filled = self.model.new_bool();
            self.clause([!lowest[i], !highest[j], is_filled]);
            self.clause([!highest[i], !lowest[j], is_filled]);
            self.define([!is_filled, lowest[i], highest[i]]);
            self.define([!is_filled, lowest[j], highest[j]]);
            self.sum(
                letters[i + 1..j].iter().map(|&letter| Term::Scaled(1, letter)).collect(),
                total,
                Some(is_filled),
            );
            if let Some(guard) = self.posted.guard {
                self.define([!is_filled, guard]);
            }
        }
    }

    /// For each of some letters that differ, whether it is the highest, or else the lowest.
    fn extremes(&mut self, letters: &[Var], is_highest: bool, places: usize) -> Vec<Literal> {
        let flags = match letters.len() == places {
            true => {
                letters.iter().map(|letter| letter.takes(if is_highest { places - 1 } else { 0 })).collect()
            }
            false => {
                let flags = letters.iter().map(|_| self.model.new_bool()).collect_vec();
                for (own, other) in (0..letters.len()).cartesian_product(0..letters.len()) {
                    for place in (0..places).filter(|_| own != other) {
                        let beyond = if is_highest { place + 1..places } else { 0..place };
                        self.define(
                            among(letters[own], beyond).chain([!flags[own], !letters[other].takes(place)]),
                        );
                    }
                }
                flags
            }
        };
        self.clause(flags.iter().copied());
        flags
    }

    /// Whether `other` starts as `word` does and comes before it, and whether the two are the same.
    fn compare(&mut self, other: &[Var], word: &[Var], places: usize) -> (Literal, Literal) {
        let (is_lower, mut agreed) = (self.model.new_bool(), None::<Literal>);
        for (&a, &b) in other.iter().zip(word) {
            let agrees = self.model.new_bool();
            match agreed {
                Some(agreed) => self.define([!agrees, agreed]),
                None => self.define([!is_lower, agrees]),
            }
            for place in 0..places {
                self.define([!agrees, !b.takes(place), a.takes(place)]);
                self.define(
                    [!a.takes(place), !b.takes(place), agrees].into_iter().chain(agreed.map(|it| !it)),
                );
                if let Some(agreed) = agreed {
                    self.define(among(a, 0..place + 1).chain([!agreed, !is_lower, !b.takes(place)]));
                    self.define(among(a, place..places).chain([!agreed, is_lower, !b.takes(place)]));
                }
            }
            agreed = Some(agrees);
        }
        let is_equal = agreed.expect("a word has a letter");
        self.define([!is_equal, !is_lower]);
        (is_lower, is_equal)
    }
}

fn among(var: Var, places: Range<usize>) -> impl Iterator<Item = Literal> {
    places.map(move |place| var.takes(place))
}
