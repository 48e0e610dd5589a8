//! A [`Model`] as FlatZinc, in the standard predicates alone, so that any solver of that language takes it.
//!
//! Projected onto the shown variables, it has exactly the model's solutions. Every other variable is marked as
//! introduced, and need not be determined.

use std::fmt::{Display, Write};

use clausoku_base::{Deadline, Expired};
use itertools::{Itertools, chain};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cnf::expanded;
use crate::model::{Automaton, Constraint, Edge, Literal, Model, Relation, Term, Var};

const DEFINED: &str = "var_is_introduced :: is_defined_var";

/// The text, in which each of the `shown` variables has the name beside it, and is printed and searched.
pub fn write(model: &Model, shown: &[(Var, String)], deadline: &Deadline) -> Result<String, Expired> {
    let plain = expanded(model, deadline)?;
    let (defined, declarations, constraints, truths) = Default::default();
    let mut writer = Writer {
        model: plain.unwrap_or_else(|| model.clone()),
        names: shown.iter().cloned().collect(),
        defined,
        declarations,
        constraints,
        truths,
    };
    for posted in writer.model.constraints().to_vec() {
        deadline.check()?;
        writer.post(&posted.constraint, posted.guard);
    }
    let mut text = String::new();
    for var in writer.model.vars() {
        let role = match (writer.names.contains_key(&var), writer.defined.contains(&var)) {
            (true, _) => "output_var",
            (_, true) => DEFINED,
            _ => "var_is_introduced",
        };
        let domain = match &writer.model.domain(var)[..] {
            all @ [low, .., high] if high - low + 1 == all.len() as i64 => format!("{low}..{high}"),
            all => format!("{{{}}}", all.iter().format(",")),
        };
        _ = writeln!(text, "var {domain}: {} :: {role};", writer.name(var));
    }
    let searched = list(shown.iter().map(|(_, name)| name));
    let search = format!("solve :: int_search({searched},dom_w_deg,indomain_min,complete) satisfy;\n");
    Ok(text + &writer.declarations + &writer.constraints + &search)
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().format(","))
}

struct Writer {
    /// It gains a variable for each helper that is a number.
    model: Model,
    names: FxHashMap<Var, String>,
    /// The helpers that propagation fixes once the others are fixed.
    defined: FxHashSet<Var>,
    /// Of the Booleans.
    declarations: String,
    constraints: String,
    /// By the text of its predicate, a Boolean that says whether that holds.
    truths: FxHashMap<String, usize>,
}

/// A Boolean by its number, and whether it is meant or its negation.
type Truth = (usize, bool);

impl Writer {
    fn name(&self, var: Var) -> String {
        self.names.get(&var).cloned().unwrap_or_else(|| format!("x{}", var.index()))
    }

    fn number(&mut self, values: impl IntoIterator<Item = i64>) -> Var {
        let var = self.model.new_var(values.into_iter().collect());
        self.defined.insert(var);
        var
    }

    fn require(&mut self, predicate: &str, arguments: impl Display) {
        _ = writeln!(self.constraints, "constraint {predicate}({arguments});");
    }

    fn reified(&mut self, predicate: &str, arguments: String) -> usize {
        let count = self.truths.len();
        let truth = *self.truths.entry(format!("{predicate}{arguments}")).or_insert(count);
        if truth == count {
            _ = writeln!(self.declarations, "var bool: b{truth} :: {DEFINED};");
            self.require(&format!("{predicate}_reif"), format_args!("{arguments},b{truth}"));
        }
        truth
    }

    fn truth(&mut self, Literal { var, place, positive }: Literal) -> Truth {
        let arguments = format!("{},{}", self.name(var), self.model.domain(var)[place as usize]);
        (self.reified("int_eq", arguments), positive)
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Literal>, other: Option<Truth>) {
        let truths = literals.into_iter().map(|literal| self.truth(literal)).chain(other).collect_vec();
        let side = |wanted| {
            list(truths.iter().filter(|(_, sign)| *sign == wanted).map(|(truth, _)| format!("b{truth}")))
        };
        match truths[..] {
            [] => self.require("bool_eq", "false,true"),
            _ => self.require("bool_clause", format_args!("{},{}", side(true), side(false))),
        }
    }

    fn guarded(&mut self, predicate: &str, arguments: String, guard: Option<Literal>) {
        let Some(guard) = guard else { return self.require(predicate, arguments) };
        let truth = self.reified(predicate, arguments);
        self.clause([!guard], Some((truth, true)));
    }

    fn post(&mut self, constraint: &Constraint, guard: Option<Literal>) {
        let tuples =
            |vars: &[Var]| vars.iter().map(|&var| self.model.domain(var).to_vec()).multi_cartesian_product();
        match constraint {
            Constraint::Clause(literals) => {
                self.clause(chain(literals.iter().copied(), guard.map(|guard| !guard)), None)
            }
            Constraint::Table { vars, allowed } => {
                let rows = tuples(vars)
                    .zip(allowed.iter())
                    .filter_map(|(row, is_allowed)| is_allowed.then_some(row));
                self.table(vars, &rows.collect_vec(), guard)
            }
            Constraint::Function { inputs, output, results } => {
                let rows = tuples(inputs).zip(results.iter());
                let rows = rows
                    .map(|(row, &place)| [row, vec![self.model.domain(*output)[place as usize]]].concat());
                self.table(&[inputs, &[*output][..]].concat(), &rows.collect_vec(), guard)
            }
            Constraint::AllDifferent(vars) => {
                for (&a, &b) in vars.iter().tuple_combinations() {
                    self.guarded("int_ne", format!("{},{}", self.name(a), self.name(b)), guard);
                }
            }
            Constraint::Linear { terms, relation, bound } => self.linear(terms, *relation, *bound, guard),
            Constraint::Connected { nodes, edges } => self.connected(nodes, edges, guard),
            Constraint::Automaton { vars, machine } => self.automaton(vars, machine, guard),
            Constraint::Partition(_) | Constraint::Global(_) => unreachable!("these are expanded first"),
        }
    }

    /// One more variable picks the row.
    fn table(&mut self, vars: &[Var], rows: &[Vec<i64>], guard: Option<Literal>) {
        if rows.is_empty() {
            return self.clause(guard.map(|guard| !guard), None);
        }
        let row = self.number(1..=rows.len() as i64);
        guard.into_iter().for_each(|guard| self.clause([guard, row.takes(0)], None));
        for (column, &var) in vars.iter().enumerate() {
            let entry = if guard.is_some() { self.number(self.model.domain(var).to_vec()) } else { var };
            let entries = list(rows.iter().map(|row| row[column]));
            self.require("array_int_element", format!("{},{entries},{}", self.name(row), self.name(entry)));
            if guard.is_some() {
                self.guarded("int_eq", format!("{},{}", self.name(entry), self.name(var)), guard);
            }
        }
    }

    fn linear(&mut self, terms: &[Term], relation: Relation, mut bound: i64, guard: Option<Literal>) {
        let mut addends = Vec::new();
        for &term in terms {
            addends.push(match term {
                Term::Scaled(coefficient, var) => (coefficient, var),
                Term::Indicator(coefficient, literal) => {
                    let (flag, (truth, is_positive)) = (self.number(0..=1), self.truth(literal));
                    self.require("bool2int", format!("b{truth},{}", self.name(flag)));
                    bound -= if is_positive { 0 } else { coefficient };
                    (if is_positive { coefficient } else { -coefficient }, flag)
                }
            });
        }
        if addends.is_empty() {
            addends.push((1, self.number([0])));
        }
        let predicate = match relation {
            Relation::AtMost => "int_lin_le",
            Relation::Equal => "int_lin_eq",
            Relation::NotEqual => "int_lin_ne",
        };
        let (coefficients, names): (Vec<_>, Vec<_>) =
            addends.into_iter().map(|(by, var)| (by, self.name(var))).unzip();
        self.guarded(predicate, format!("{},{},{bound}", list(coefficients), list(names)), guard);
    }

    /// Each node has its distance from the first that is present, or the number of nodes if it has none.
    fn connected(&mut self, nodes: &[Literal], edges: &[Edge], guard: Option<Literal>) {
        let far = nodes.len() as i64;
        let distances = nodes.iter().map(|_| self.number(0..=far)).collect_vec();
        for (node, &distance) in distances.iter().enumerate() {
            let mut ways = vec![self.number([far])];
            let mut add_way = |this: &mut Self, from: Option<Var>, obstacles: Vec<Literal>| {
                let way = this.number(0..=far * (obstacles.len() as i64 + 1) + 1);
                let terms = obstacles.into_iter().map(|obstacle| Term::Indicator(far, obstacle));
                let terms = chain!(terms, from.map(|from| Term::Scaled(1, from)), [Term::Scaled(-1, way)]);
                this.linear(&terms.collect_vec(), Relation::Equal, -i64::from(from.is_some()), None);
                ways.push(way);
            };
            add_way(self, None, nodes[..node].to_vec());
            for &Edge { ends: [a, b], literal } in edges.iter().filter(|edge| edge.ends.contains(&node)) {
                let other = a + b - node;
                add_way(
                    self,
                    Some(distances[other]),
                    chain([nodes[other]], literal).map(|needed| !needed).collect(),
                );
            }
            let ways = list(ways.into_iter().map(|way| self.name(way)));
            self.require("array_int_minimum", format!("{},{ways}", self.name(distance)));
            self.clause(
                chain!([!nodes[node], !distance.takes(nodes.len())], guard.map(|guard| !guard)),
                None,
            );
        }
    }

    /// A variable for the state before each letter, and a table of the moves.
    fn automaton(&mut self, vars: &[Var], machine: &Automaton, guard: Option<Literal>) {
        let mut states = machine.starts.iter().copied().sorted().dedup().collect_vec();
        let mut before = self.model.new_var((0..machine.moves.len().max(1) as i64).collect());
        let column = |states: &[usize]| states.iter().map(|&state| vec![state as i64]).collect_vec();
        self.table(&[before], &column(&states), guard);
        for &var in vars {
            let moves = states
                .iter()
                .flat_map(|&from| machine.moves[from].iter().map(move |&(value, to)| (from, value, to)));
            let moves =
                moves.filter(|(_, value, _)| self.model.domain(var).contains(value)).unique().collect_vec();
            let after = self.model.new_var(self.model.domain(before).clone());
            let rows =
                moves.iter().map(|&(from, value, to)| vec![from as i64, value, to as i64]).collect_vec();
            self.table(&[before, var, after], &rows, guard);
            (before, states) = (after, moves.into_iter().map(|(.., to)| to).sorted().dedup().collect());
        }
        states.retain(|&state| machine.accepting[state]);
        self.table(&[before], &column(&states), guard);
    }
}
