//! Set logic: what follows from exactly one candidate in each base set, and at most one in each link
//! set (Barker, "A General Logic for Sudoku", 2008).
//!
//! Ranks and triplets are reported, but decide nothing. A SAT solver decides.

use std::cmp::Reverse;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use clausoku_base::{Deadline, Expired, Timed};
use clausoku_encodings::minimal_subset;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::family::Step;
use crate::ids::{Candidate, SetGroup, SetId};
use crate::position::Position;

/// How many minimal groups of base sets are found, from different starts, to choose the smallest.
const ATTEMPTS: usize = 12;

/// That a candidate is true, or that it is false.
pub type Conclusion = (Candidate, bool);

/// All that follows from some sets alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Consequences {
    /// Whether they can all hold. If not, nothing is concluded.
    pub is_consistent: bool,
    /// The members that are false whenever they hold.
    pub eliminations: Vec<Candidate>,
    /// The members that are true.
    pub placements: Vec<Candidate>,
    /// The candidates in two or more base sets and a link set.
    pub set_triplets: Vec<Candidate>,
    /// The candidates in a base set and two or more link sets.
    pub link_triplets: Vec<Candidate>,
}

impl Position<'_> {
    /// Exactly what follows from `group` in this position.
    pub fn consequences(&self, group: &SetGroup, deadline: &Deadline) -> Timed<Consequences> {
        let mut solver = SetSolver::new(self, deadline);
        let (base, links) = (solver.add(&group.base, true), solver.add(&group.links, false));
        let all = [base, links].concat();
        let is_consistent = solver.is_satisfiable(&all)?;
        let mut found = Consequences { is_consistent, ..Consequences::default() };
        for (candidate, literal) in solver.literals.clone().into_iter().sorted() {
            for (list, denial) in [(&mut found.eliminations, literal), (&mut found.placements, !literal)] {
                if is_consistent && !solver.is_satisfiable(&[&all[..], &[denial]].concat())? {
                    list.push(candidate);
                }
            }
            let holding = &self.structure.sets_of[candidate.index()];
            let among = |sets: &[SetId]| holding.iter().filter(|set| sets.contains(set)).count();
            let (base, links) = (among(&group.base), among(&group.links));
            found.set_triplets.extend((base > 1 && links > 0).then_some(candidate));
            found.link_triplets.extend((base > 0 && links > 1).then_some(candidate));
        }
        Ok(found)
    }

    /// Sets from which `conclusion` follows, and no longer does without any one of them. `None` if
    /// it does not follow from all that there are.
    pub fn prove(&self, conclusion: Conclusion, deadline: &Deadline) -> Timed<Option<SetGroup>> {
        let mut solver = SetSolver::new(self, deadline);
        let links = self.structure.sets().filter(|&set| self.members(set).nth(1).is_some()).collect_vec();
        solver.require(&links, false);
        solver.deny(&[conclusion]);
        let sets = self.structure.exact_sets().sorted_by_key(|&set| self.members(set).count()).collect_vec();
        let (selectors, mut best) = (solver.add(&sets, true), None::<Vec<usize>>);
        for attempt in 0..ATTEMPTS {
            // Each attempt after the first does without one of the best sets so far.
            let barred = best.as_ref().map(|best| best[attempt * best.len() / ATTEMPTS]);
            let allowed = (0..sets.len()).filter(|&index| Some(index) != barred).collect_vec();
            best = solver.minimal(&selectors, &allowed)?.into_iter().chain(best).min_by_key(Vec::len);
            if best.as_ref().is_none_or(|best| best.len() < 2) {
                break;
            }
        }
        let Some(best) = best else { return Ok(None) };
        let base = best.into_iter().map(|index| sets[index]).sorted().collect_vec();
        self.with_links(base, &[conclusion], deadline)
    }

    /// The base sets of `step`, and link sets with which all that it concludes follows, and none
    /// to spare. `None` if the step is wrong, which would be a bug.
    pub fn reasons(&self, step: &Step, deadline: &Deadline) -> Timed<Option<SetGroup>> {
        let placed = step.placements.iter().map(|&candidate| (candidate, true));
        let conclusions =
            placed.chain(step.eliminations.iter().map(|&candidate| (candidate, false))).collect_vec();
        self.with_links(step.base.iter().copied().unique().collect(), &conclusions, deadline)
    }

    fn with_links(
        &self,
        base: Vec<SetId>,
        conclusions: &[Conclusion],
        deadline: &Deadline,
    ) -> Timed<Option<SetGroup>> {
        let mut solver = SetSolver::new(self, deadline);
        solver.require(&base, true);
        solver.deny(conclusions);
        let touched = solver.literals.keys().flat_map(|member| &self.structure.sets_of[member.index()]);
        let counted = touched.copied().sorted_unstable().dedup_with_count();
        let shared = counted.filter(|(count, set)| *count > 1 && !base.contains(set));
        // Those that hold the most of the pattern are dropped last.
        let sets = shared.sorted_by_key(|&(count, _)| Reverse(count)).map(|(_, set)| set).collect_vec();
        let selectors = solver.add(&sets, false);
        let all = (0..sets.len()).collect_vec();
        let Some(core) = solver.core(&selectors, &all)? else { return Ok(None) };
        let kept = minimal_subset(all, core, |chosen| solver.core(&selectors, chosen))?;
        Ok(Some(SetGroup { base, links: kept.into_iter().map(|index| sets[index]).sorted().collect() }))
    }
}

struct StopAt<'a>(&'a Deadline);

impl Callbacks for StopAt<'_> {
    fn stop(&self) -> bool {
        let Self(deadline) = self;
        deadline.expired()
    }
}

/// Sets as clauses, each behind a selector.
struct SetSolver<'a> {
    position: &'a Position<'a>,
    solver: Solver<StopAt<'a>>,
    literals: FxHashMap<Candidate, Lit>,
}

impl<'a> SetSolver<'a> {
    fn new(position: &'a Position<'a>, deadline: &'a Deadline) -> Self {
        let solver = Solver::new(SolverOpts::default(), StopAt(deadline));
        Self { position, solver, literals: FxHashMap::default() }
    }

    fn literal(&mut self, candidate: Candidate) -> Lit {
        *self.literals.entry(candidate).or_insert_with(|| Lit::new(self.solver.new_var_default(), true))
    }

    fn clause(&mut self, mut literals: Vec<Lit>) {
        self.solver.add_clause_reuse(&mut literals);
    }

    /// Gives the selector of each.
    fn add(&mut self, sets: &[SetId], are_exact: bool) -> Vec<Lit> {
        let add = |&set: &SetId| {
            let selector = Lit::new(self.solver.new_var_default(), true);
            let members = self.position.members(set).map(|member| self.literal(member)).collect_vec();
            members.iter().tuple_combinations().for_each(|(&a, &b)| self.clause(vec![!selector, !a, !b]));
            if are_exact {
                self.clause([&members[..], &[!selector]].concat());
            }
            selector
        };
        sets.iter().map(add).collect()
    }

    fn require(&mut self, sets: &[SetId], are_exact: bool) {
        self.add(sets, are_exact).into_iter().for_each(|selector| self.clause(vec![selector]));
    }

    /// Requires one of the conclusions to fail.
    fn deny(&mut self, conclusions: &[Conclusion]) {
        let failures =
            conclusions.iter().map(|&(candidate, holds)| self.literal(candidate) ^ holds).collect();
        self.clause(failures);
        for &(gone, _) in conclusions.iter().filter(|&&(candidate, _)| !self.position.has(candidate)) {
            let literal = self.literal(gone);
            self.clause(vec![!literal]);
        }
    }

    fn is_satisfiable(&mut self, assumptions: &[Lit]) -> Timed<bool> {
        let status = self.solver.solve_limited(assumptions);
        if status == lbool::UNDEF { Err(Expired) } else { Ok(status == lbool::TRUE) }
    }

    fn core(&mut self, selectors: &[Lit], chosen: &[usize]) -> Timed<Option<Vec<usize>>> {
        let assumptions = chosen.iter().map(|&index| selectors[index]).collect_vec();
        let is_satisfiable = self.is_satisfiable(&assumptions)?;
        let is_needed = |&index: &usize| self.solver.unsat_core().contains(&!selectors[index]);
        Ok((!is_satisfiable).then(|| chosen.iter().copied().filter(is_needed).collect()))
    }

    fn minimal(&mut self, selectors: &[Lit], chosen: &[usize]) -> Timed<Option<Vec<usize>>> {
        let core = self.core(selectors, chosen)?;
        core.map(|core| minimal_subset(core.clone(), core, |chosen| self.core(selectors, chosen))).transpose()
    }
}
