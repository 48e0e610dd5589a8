//! Turns a [`Model`] into clauses.
//!
//! Projected onto the model's variables, the clauses have exactly the model's solutions. Helper
//! variables need not be determined, so count solutions only under projection. The same model
//! always gives the same clauses.
//!
//! ```
//! use clausoku_encodings::model::{Constraint, Model};
//! use clausoku_encodings::{Deadline, cnf};
//!
//! let mut model = Model::default();
//! let vars = [(); 3].map(|()| model.new_var([1, 2, 3].into()));
//! model.post(Constraint::AllDifferent(vars.to_vec()), None, 0);
//! let encoding = cnf::Encodings::default().encode(&model, &vars, &Deadline::never())?;
//! assert_eq!(encoding.literal(vars[1].takes(0)).to_ipasir(), 4);
//! # Ok::<(), cnf::EncodeError>(())
//! ```

mod all_different;
mod automaton;
mod builder;
mod choice;
mod config;
mod connected;
mod cuts;
mod domains;
mod formula;
mod linear;
mod partition;
mod stock;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use clausoku_base::{Deadline, Expired};
use itertools::Itertools;
pub use rustsat::types::Lit;

use self::all_different::Differences;
use self::builder::{Bit, Builder};
use self::choice::Connectivity;
pub use self::choice::{Encodings, UnknownEncoding};
use self::config::Config;
use self::cuts::Graph;
use self::domains::Domains;
pub use self::formula::Cnf;
use self::linear::Sums;
use crate::model::{Constraint, Literal, Model, Var};

/// The most clauses that an [`Encoding`] may have. It may also have no more than eight times as many literals.
pub const CLAUSE_LIMIT: usize = 20_000_000;

/// Why a model was not encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The deadline passed, or the work was cancelled.
    #[error("out of time")]
    Expired,
    /// The clauses would exceed [`CLAUSE_LIMIT`].
    #[error("too large to encode")]
    TooLarge {
        /// The origin of the constraint that reached the limit, or 0 if domains alone did.
        origin: usize,
    },
    /// The clauses had to stand alone, and lazy cuts were chosen.
    #[error("`connectivity=lazy` adds its clauses while solving, so it gives no formula that stands alone")]
    Incomplete,
}

impl From<Expired> for EncodeError {
    fn from(_: Expired) -> Self {
        Self::Expired
    }
}

type Result<T = (), E = EncodeError> = std::result::Result<T, E>;

/// A share of a CNF.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// The SAT variables introduced.
    pub variables: usize,
    /// The clauses written.
    pub clauses: usize,
    /// The total length of those clauses.
    pub literals: usize,
}

/// The clauses for a model, and the way between their variables and the model's.
#[derive(Clone, Debug)]
pub struct Encoding {
    cnf: Cnf,
    /// By variable, then by place.
    literals: Vec<Lit>,
    /// Where each variable starts in `literals`, and where the last one ends.
    starts: Vec<usize>,
    decisions: usize,
    /// The constraints that are left to cuts.
    graphs: Vec<Graph>,
    sizes: BTreeMap<Option<usize>, Size>,
}

impl Encoding {
    /// The clauses.
    pub fn cnf(&self) -> &Cnf {
        &self.cnf
    }

    /// The SAT literal that agrees with `literal` in every solution.
    ///
    /// Literals of variables that are not shown may share a SAT variable with any other.
    pub fn literal(&self, literal: Literal) -> Lit {
        let takes = self.literals_of(literal.var.index())[literal.place as usize];
        if literal.positive { takes } else { !takes }
    }

    /// The place of each variable's value, given the truth of every literal in a solution of the clauses.
    ///
    /// An assignment that is no solution gives valid places, which need not satisfy the model.
    pub fn decode(&self, value: impl Fn(Lit) -> bool) -> Vec<usize> {
        let place = |var| self.literals_of(var).iter().position(|&lit| value(lit)).unwrap_or(0);
        (0..self.starts.len() - 1).map(place).collect()
    }

    fn literals_of(&self, var: usize) -> &[Lit] {
        &self.literals[self.starts[var]..self.starts[var + 1]]
    }

    /// Clauses that the model implies and that a solution of the clauses so far breaks. One may be empty.
    ///
    /// There are none exactly when it is a solution of the model, which it always is unless the
    /// encoding is [for a search](Encodings::encode_for_search).
    pub fn cuts(&self, value: impl Fn(Lit) -> bool) -> Vec<Vec<Lit>> {
        let mut cuts = Vec::new();
        self.graphs.iter().for_each(|graph| graph.cut(&value, &mut cuts));
        cuts
    }

    /// How many of the lowest SAT variables belong to the `decisions` of a search.
    pub fn decisions(&self) -> usize {
        self.decisions
    }

    /// What each origin added. What several constraints share is charged to the first.
    ///
    /// `None` holds the domains of the variables that are shown or that no constraint needs.
    pub fn size_by_origin(&self) -> &BTreeMap<Option<usize>, Size> {
        &self.sizes
    }
}

impl Encodings {
    /// Encodes `model` as clauses that stand alone, so lazy cuts are refused.
    ///
    /// The `shown` variables get the lowest SAT variables, in the order given: one for each value, of
    /// which exactly one is true. A variable with two values gets just one, true for the greater value.
    pub fn encode(self, model: &Model, shown: &[Var], deadline: &Deadline) -> Result<Encoding, EncodeError> {
        if self.connectivity == Connectivity::Lazy {
            return Err(EncodeError::Incomplete);
        }
        encode_with(model, shown, &[], deadline, Config::new(self))
    }

    /// Encodes `model` for a solver that will add the [cuts](Encoding::cuts) of each assignment it finds.
    ///
    /// What unit clauses settle gets no SAT variable. The other values of `decisions` get the lowest.
    pub fn encode_for_search(
        self,
        model: &Model,
        decisions: &[Var],
        deadline: &Deadline,
    ) -> Result<Encoding, EncodeError> {
        encode_with(model, &[], decisions, deadline, Config::new(self))
    }
}

fn encode_with(
    model: &Model,
    shown: &[Var],
    decisions: &[Var],
    deadline: &Deadline,
    config: Config,
) -> Result<Encoding> {
    deadline.check()?;
    if let Some(plain) = partition::expanded(model, deadline)? {
        let mut encoding = encode_with(&plain, shown, decisions, deadline, config)?;
        encoding.starts.truncate(model.vars().len() + 1);
        return Ok(encoding);
    }
    let mut out = Builder::new(config, deadline);
    let mut domains = Domains::new(model, shown, &mut out)?;
    let decisions = domains.number_first(decisions, &mut out)?;
    let tasks = tasks(model, &domains);
    let differences = Differences::new(model, &tasks);
    let sums = Sums::new(&tasks, &differences, deadline)?;
    let mut encoder = Encoder { model, config, out, domains, differences, sums, graphs: Vec::new() };
    for (number, task) in tasks.iter().enumerate() {
        encoder.post(number, task)?;
    }
    let Encoder { mut out, domains, graphs, .. } = encoder;
    out.charge(None);
    let (literals, starts) = domains.into_literals(&mut out)?;
    let (cnf, mut sizes) = out.finish();
    for origin in model.constraints().iter().map(|posted| Some(posted.origin)).dedup().chain([None]) {
        sizes.entry(origin).or_default();
    }
    Ok(Encoding { cnf, literals, starts, decisions, graphs, sizes })
}

/// A constraint that may have to hold, without its guard if unit clauses make that true.
struct Task<'a> {
    constraint: &'a Constraint,
    guard: Option<Literal>,
    origin: usize,
}

fn tasks<'a>(model: &'a Model, domains: &Domains) -> Vec<Task<'a>> {
    let tasks = model.constraints().iter().filter_map(|posted| {
        if let Constraint::Clause(literals) = &posted.constraint
            && literals.iter().any(|&literal| domains.known(literal) == Some(true))
        {
            return None;
        }
        let guard = match posted.guard.and_then(|guard| domains.known(guard)) {
            Some(false) => return None,
            Some(true) => None,
            None => posted.guard,
        };
        Some(Task { constraint: &posted.constraint, guard, origin: posted.origin })
    });
    tasks.collect()
}

/// The state of one run. Each constraint family adds its methods in its own module.
struct Encoder<'a> {
    model: &'a Model,
    config: Config,
    out: Builder<'a>,
    domains: Domains<'a>,
    differences: Differences<'a>,
    sums: Sums,
    graphs: Vec<Graph>,
}

impl Encoder<'_> {
    fn post(&mut self, number: usize, task: &Task) -> Result {
        self.out.check_deadline()?;
        self.out.charge(Some(task.origin));
        let guard = self.condition(task.guard)?;
        match task.constraint {
            Constraint::Clause(literals) => {
                let bits = self.bits(literals)?;
                self.out.require(guard, bits)
            }
            Constraint::Table { vars, allowed } => self.table(vars, allowed, guard),
            Constraint::Function { inputs, output, results } => {
                self.function(inputs, *output, results, guard)
            }
            Constraint::AllDifferent(vars) => self.all_different(vars, guard),
            Constraint::Linear { .. } => self.linear(number, guard),
            Constraint::Connected { nodes, edges } => self.connected(nodes, edges, guard),
            Constraint::Automaton { vars, machine } => self.automaton(vars, machine, guard),
            Constraint::Partition(_) => unreachable!("partitions are expanded first"),
        }
    }

    fn condition(&mut self, literal: Option<Literal>) -> Result<Bit> {
        literal.map_or(Ok(Bit::TRUE), |literal| self.domains.bit(literal, &mut self.out))
    }

    fn bits(&mut self, literals: &[Literal]) -> Result<Vec<Bit>> {
        literals.iter().map(|&literal| self.domains.bit(literal, &mut self.out)).collect()
    }

    fn choices(&mut self, var: Var) -> Result<domains::Choices> {
        self.domains.choices(var, &mut self.out)
    }

    fn columns(&mut self, vars: &[Var]) -> Result<Vec<domains::Choices>> {
        self.domains.check_room(vars, &self.out)?;
        vars.iter().map(|&var| self.choices(var)).collect()
    }
}
