//! A search that learns a clause from each conflict, over the same propagators as the plain one (Ohrimenko,
//! Stuckey and Codish, "Propagation via Lazy Clause Generation", Constraints 2009).
//!
//! Every clause that it learns follows from the network and from the clauses that it was given.

mod analysis;
mod audit;
mod clauses;
mod history;
mod order;
mod reasons;

use std::sync::Arc;

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::model::Literal;

use self::analysis::{Analysis, Scene};
use self::clauses::Clauses;
use self::order::Order;
use super::lower::merged;
use super::network::Network;
use super::propagation::{Mark, Propagation, Status, WORK_BETWEEN_CHECKS};
use super::search::{Search, Step};
use super::store::{Atom, Slot, atom, places_of};

/// The most atoms in learned clauses that outlive a reduction, which bounds memory.
const MOST_ATOMS: usize = 1 << 22;

/// The conflicts before learned clauses are first thinned out.
const FIRST_REDUCTION: u64 = 1000;

/// It restarts after so many conflicts if their glue is this much above the usual (Audemard and Simon, "Refining
/// Restarts Strategies for SAT and UNSAT", CP 2012).
const SHORTEST_RUN: u64 = 20;
const RESTART_MARGIN: f32 = 1.1;

/// What a learner starts from.
struct Brief {
    network: Arc<Network>,
    leading: Vec<Slot>,
    root: Vec<Atom>,
    /// Clauses that leave out what another search has been through.
    explored: Vec<Vec<Atom>>,
    checks_reasons: bool,
}

/// A search in progress.
pub struct Learner {
    brief: Arc<Brief>,
    state: Propagation,
    clauses: Clauses,
    analysis: Analysis,
    order: Order,
    assumptions: Vec<Atom>,
    /// For each level, where it began and how many words were then open.
    levels: Vec<(Mark, usize)>,
    decisions: Vec<usize>,
    /// How much of the trail the analysis knows to be of the root.
    rooted: usize,
    is_exhausted: bool,
    conflicts: u64,
    last_restart: u64,
    next_reduction: u64,
    /// Averages of the glue, over the last few conflicts and over many.
    glues: [f32; 2],
    /// The total of the levels at which conflicts came.
    depths: u64,
}

impl Learner {
    /// For the part of `search` that is not yet explored, which still has the solutions that it remembers.
    pub fn new(search: &mut Search, checks_reasons: bool, deadline: &Deadline) -> Result<Self, Expired> {
        let network = search.network_for_learning(deadline)?;
        let masks = search.state.store.masks.iter().take(network.words);
        let root = (0..).zip(masks).map(|(slot, &mask)| Atom { slot, mask }).collect();
        let (leading, explored) = (search.leading(), search.explored().collect());
        Ok(Self::on(Arc::new(Brief { network, leading, root, explored, checks_reasons })))
    }

    fn on(brief: Arc<Brief>) -> Self {
        let mut state = Propagation::new(&brief.network);
        state.start_pointing();
        let clauses = Clauses::new(&state.store.masks);
        let mut this = Self {
            analysis: Analysis::new(&state.store.masks),
            order: Order::new(&brief.network, &brief.leading, &clauses.history),
            is_exhausted: brief.network.start.is_none(),
            brief: Arc::clone(&brief),
            state,
            clauses,
            assumptions: vec![],
            levels: vec![],
            decisions: vec![],
            rooted: 0,
            conflicts: 0,
            last_restart: 0,
            next_reduction: FIRST_REDUCTION,
            glues: [0.0; 2],
            depths: 0,
        };
        this.is_exhausted =
            this.is_exhausted || !brief.root.iter().all(|&atom| this.state.store.decide(atom));
        brief.explored.iter().for_each(|clause| this.add(clause.clone()));
        this
    }

    /// Drops the clauses that it was given, and all that it has learned.
    pub fn forget(&mut self) {
        let work = self.work();
        *self = Self::on(Arc::clone(&self.brief));
        self.state.store.work = work;
    }

    /// The work done so far, or since the last assumptions were made.
    pub fn work(&self) -> u64 {
        self.state.store.work
    }

    /// The share of the decisions before a conflict that its clause does without, on average.
    pub fn saving(&self) -> f32 {
        1.0 - self.glues[1] * self.conflicts as f32 / self.depths.max(1) as f32
    }

    /// The place that each variable takes, just after [`Step::Solution`].
    pub fn places(&self) -> Vec<usize> {
        places_of(&self.brief.network.views, &self.state.store.masks)
    }

    /// From now on, looks only for solutions in which one of the literals holds.
    pub fn require(&mut self, clause: &[Literal]) {
        if !self.is_exhausted {
            self.add(clause.iter().map(|&literal| atom(&self.brief.network.views, literal)).collect());
        }
    }

    /// Until the next call, looks only for solutions in which all the literals hold.
    pub fn assume(&mut self, literals: &[Literal]) {
        if !self.is_exhausted {
            self.backjump(0);
            self.assumptions =
                literals.iter().map(|&literal| atom(&self.brief.network.views, literal)).collect();
            self.state.store.work = 0;
        }
    }

    fn add(&mut self, atoms: Vec<Atom>) {
        if self.is_exhausted {
            return;
        }
        self.backjump(0);
        let store = &mut self.state.store;
        let left = |atom: Atom| Atom { mask: atom.mask & store.mask(atom.slot), ..atom };
        let atoms = Vec::from_iter(merged(atoms).into_iter().map(left).filter(|atom| atom.mask != 0));
        match atoms[..] {
            [] => self.is_exhausted = true,
            [only] => self.is_exhausted = !store.decide(only),
            _ => _ = self.clauses.add(&atoms, 0, store),
        }
    }

    /// Searches on for about `budget` units of work.
    pub fn advance(&mut self, budget: u64, deadline: &Deadline) -> Result<Step, Expired> {
        let end = self.work().saturating_add(budget);
        let mut next_check = self.work() + WORK_BETWEEN_CHECKS;
        while !self.is_exhausted {
            let status = self
                .state
                .run(&self.brief.network, end.min(next_check), |store| self.clauses.propagate(store));
            if let Some(&start) =
                self.decisions.last().filter(|_| self.brief.checks_reasons && status != Status::Paused)
            {
                audit::check(
                    &self.brief.network,
                    &self.clauses,
                    &self.analysis.sandbox.root,
                    &self.state.store,
                    start,
                );
            }
            match status {
                Status::Paused if self.work() > end => return Ok(Step::Paused),
                Status::Paused => {
                    deadline.check()?;
                    next_check = self.work() + WORK_BETWEEN_CHECKS;
                }
                Status::Conflict => self.is_exhausted = self.levels.is_empty() || !self.learn(),
                Status::Stable => match self.descend() {
                    Step::Paused => {}
                    step => return Ok(step),
                },
            }
        }
        Ok(Step::Exhausted)
    }

    /// Restarts or takes a decision, unless it is at a solution or an assumption has failed.
    fn descend(&mut self) -> Step {
        if self.levels.is_empty() {
            let store = &self.state.store;
            for change in &store.trail[std::mem::replace(&mut self.rooted, store.trail.len())..] {
                self.analysis.sandbox.narrow_root(change.slot, change.after);
            }
            if self.conflicts >= self.next_reduction {
                self.next_reduction = self.conflicts + FIRST_REDUCTION / 2 + 6 * self.conflicts.isqrt();
                self.clauses.reduce(store, MOST_ATOMS);
            }
        } else if self.conflicts >= self.next_reduction
            || (self.conflicts >= self.last_restart + SHORTEST_RUN
                && self.glues[0] > RESTART_MARGIN * self.glues[1])
        {
            self.last_restart = self.conflicts;
            self.backjump(0);
            return Step::Paused;
        }
        let store = &mut self.state.store;
        let atom = match self.assumptions.iter().find(|&&assumption| !store.entails(assumption)) {
            Some(&assumption) => Some(assumption),
            None => self.order.choose(store, &self.clauses.history),
        };
        let Some(atom) = atom else { return Step::Solution };
        if !store.allows(atom) {
            return Step::Exhausted;
        }
        let mark = self.state.mark();
        self.levels.push((mark, self.order.open));
        self.decisions.push(mark.trail);
        if self.state.store.decide(atom) { Step::Paused } else { Step::Exhausted }
    }

    /// False if the conflict rests on no decision.
    fn learn(&mut self) -> bool {
        let Self { brief, state, clauses, analysis, decisions, order, .. } = self;
        let network = &brief.network;
        order.save(&state.store.trail[decisions[decisions.len() - 1]..]);
        let Some(level) = analysis.learn(&mut Scene { network, clauses, store: &mut state.store, decisions })
        else {
            return false;
        };
        let involved =
            analysis.touched.iter().map(|&slot| Atom { slot, mask: analysis.involved[slot as usize] });
        order.bump(involved, &analysis.sandbox.root, &clauses.history);
        self.conflicts += 1;
        self.depths += decisions.len() as u64;
        for (average, span) in self.glues.iter_mut().zip([32, 4096]) {
            *average += (analysis.glue as f32 - *average) / self.conflicts.min(span) as f32;
        }
        self.backjump(level);
        let (store, clause) = (&mut self.state.store, &self.analysis.clause);
        if clause.len() == 1 {
            return store.decide(clause[0]);
        }
        store.cause = self.clauses.add(clause, self.analysis.glue, store);
        store.require(clause[0])
    }

    fn backjump(&mut self, level: usize) {
        let Some(&(mark, open)) = self.levels.get(level) else { return };
        self.order.save(&self.state.store.trail[mark.trail..]);
        self.state.undo(mark);
        self.clauses.history.forget(mark.trail);
        self.order.open = open;
        self.levels.truncate(level);
        self.decisions.truncate(level);
    }
}
