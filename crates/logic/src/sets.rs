//! Set logic: what follows from exactly one candidate in each base set, and at most one in each link
//! set (Barker, "A General Logic for Sudoku", 2008).
//!
//! Ranks and triplets are reported, but decide nothing. A SAT solver decides.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use clausoku_encodings::{Deadline, Expired, minimal_subset};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::family::Step;
use crate::position::Position;
use crate::structure::{Candidate, SetId};

/// How many minimal groups of base sets are found, from different starts, to choose the smallest.
const ATTEMPTS: usize = 12;

/// Sets to reason from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetGroup {
    /// Each has exactly one true member, so each must be [exact](crate::Structure::is_exact).
    pub base: Vec<SetId>,
    /// Each has at most one.
    pub links: Vec<SetId>,
}

impl SetGroup {
    /// How many more link sets there are than base sets.
    pub fn rank(&self) -> isize {
        self.links.len() as isize - self.base.len() as isize
    }
}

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
    pub fn consequences(&self, group: &SetGroup, deadline: &Deadline) -> Result<Consequences, Expired> {
        let mut problem = Problem::new(self, deadline);
        let (base, links) = (problem.add(&group.base, true), problem.add(&group.links, false));
        let all = [base, links].concat();
        let mut found =
            Consequences { is_consistent: problem.is_satisfiable(&all)?, ..Consequences::default() };
        for (candidate, literal) in problem.literals.clone().into_iter().sorted() {
            for (conclusions, opposite) in
                [(&mut found.eliminations, literal), (&mut found.placements, !literal)]
            {
                if found.is_consistent && !problem.is_satisfiable(&[&all[..], &[opposite]].concat())? {
                    conclusions.push(candidate);
                }
            }
            let among = |sets: &[SetId]| {
                self.structure.sets_of[candidate.index()].iter().filter(|own| sets.contains(own)).count()
            };
            let (base, links) = (among(&group.base), among(&group.links));
            found.set_triplets.extend((base > 1 && links > 0).then_some(candidate));
            found.link_triplets.extend((base > 0 && links > 1).then_some(candidate));
        }
        Ok(found)
    }

    /// Sets from which `conclusion` follows, and no longer does without any one of them. `None` if
    /// it does not follow from all that there are.
    pub fn prove(&self, conclusion: Conclusion, deadline: &Deadline) -> Result<Option<SetGroup>, Expired> {
        let mut problem = Problem::new(self, deadline);
        let links = self.structure.sets().filter(|&set| self.members(set).nth(1).is_some()).collect_vec();
        problem.add(&links, false).into_iter().for_each(|selector| problem.clause(vec![selector]));
        problem.deny(&[conclusion]);
        let sets = self.structure.exact_sets().sorted_by_key(|&set| self.members(set).count()).collect_vec();
        let (selectors, mut best) = (problem.add(&sets, true), None::<Vec<usize>>);
        for attempt in 0..ATTEMPTS {
            // Each attempt after the first does without one of the best sets so far.
            let barred = best.as_ref().map(|best| best[attempt * best.len() / ATTEMPTS]);
            let found =
                problem.minimal(&selectors, (0..sets.len()).filter(|&own| Some(own) != barred).collect())?;
            best = found.into_iter().chain(best).min_by_key(Vec::len);
            if best.as_ref().is_none_or(|best| best.len() < 2) {
                break;
            }
        }
        let Some(base) = best.map(|best| best.into_iter().map(|own| sets[own]).sorted().collect_vec()) else {
            return Ok(None);
        };
        Ok(self.links_for(&base, &[conclusion], deadline)?.map(|links| SetGroup { base, links }))
    }

    /// The base sets of `step`, and link sets with which all that it concludes follows, and none
    /// to spare. `None` if the step is wrong, which would be a bug.
    pub fn reasons(&self, step: &Step, deadline: &Deadline) -> Result<Option<SetGroup>, Expired> {
        let placed = step.placements.iter().map(|&own| (own, true));
        let conclusions = placed.chain(step.eliminations.iter().map(|&own| (own, false))).collect_vec();
        let base = step.base.iter().copied().unique().collect_vec();
        Ok(self.links_for(&base, &conclusions, deadline)?.map(|links| SetGroup { base, links }))
    }

    fn links_for(
        &self,
        base: &[SetId],
        conclusions: &[Conclusion],
        deadline: &Deadline,
    ) -> Result<Option<Vec<SetId>>, Expired> {
        let mut problem = Problem::new(self, deadline);
        problem.add(base, true).into_iter().for_each(|selector| problem.clause(vec![selector]));
        problem.deny(conclusions);
        let sets = problem
            .literals
            .keys()
            .flat_map(|own| &self.structure.sets_of[own.index()])
            .copied()
            .sorted_unstable();
        let sets = sets.dedup_with_count().filter(|own| own.0 > 1 && !base.contains(&own.1));
        // Those that hold the most of the pattern are dropped last.
        let sets = sets.sorted_by_key(|own| std::cmp::Reverse(own.0)).map(|own| own.1).collect_vec();
        let selectors = problem.add(&sets, false);
        let all = (0..sets.len()).collect_vec();
        let Some(core) = problem.core(&selectors, &all)? else { return Ok(None) };
        let kept = minimal_subset(all, core, |chosen| problem.core(&selectors, chosen))?;
        Ok(Some(kept.into_iter().map(|own| sets[own]).sorted().collect()))
    }
}

struct StopAt<'a>(&'a Deadline);

impl Callbacks for StopAt<'_> {
    fn stop(&self) -> bool {
        self.0.expired()
    }
}

/// Sets as clauses, each behind a selector.
struct Problem<'a> {
    position: &'a Position<'a>,
    solver: Solver<StopAt<'a>>,
    literals: FxHashMap<Candidate, Lit>,
}

impl<'a> Problem<'a> {
    fn new(position: &'a Position<'a>, deadline: &'a Deadline) -> Self {
        Self {
            position,
            solver: Solver::new(SolverOpts::default(), StopAt(deadline)),
            literals: FxHashMap::default(),
        }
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
            let members = self.position.members(set).map(|own| self.literal(own)).collect_vec();
            members.iter().tuple_combinations().for_each(|(&a, &b)| self.clause(vec![!selector, !a, !b]));
            if are_exact {
                self.clause([&members[..], &[!selector]].concat());
            }
            selector
        };
        sets.iter().map(add).collect()
    }

    /// Requires one of the conclusions to fail.
    fn deny(&mut self, conclusions: &[Conclusion]) {
        let failures =
            conclusions.iter().map(|&(candidate, is_true)| self.literal(candidate) ^ is_true).collect();
        self.clause(failures);
        for &(gone, _) in conclusions.iter().filter(|own| !self.position.has(own.0)) {
            let literal = self.literal(gone);
            self.clause(vec![!literal]);
        }
    }

    fn is_satisfiable(&mut self, assumptions: &[Lit]) -> Result<bool, Expired> {
        let status = self.solver.solve_limited(assumptions);
        if status == lbool::UNDEF { Err(Expired) } else { Ok(status == lbool::TRUE) }
    }

    fn core(&mut self, selectors: &[Lit], chosen: &[usize]) -> Result<Option<Vec<usize>>, Expired> {
        let is_satisfiable = self.is_satisfiable(&chosen.iter().map(|&own| selectors[own]).collect_vec())?;
        let is_needed = |own: &usize| self.solver.unsat_core().contains(&!selectors[*own]);
        Ok((!is_satisfiable).then(|| chosen.iter().copied().filter(is_needed).collect()))
    }

    fn minimal(&mut self, selectors: &[Lit], chosen: Vec<usize>) -> Result<Option<Vec<usize>>, Expired> {
        let core = self.core(selectors, &chosen)?;
        core.map(|core| minimal_subset(core.clone(), core, |chosen| self.core(selectors, chosen))).transpose()
    }
}
