//! Depth-first search that yields each solution once, as told apart by the compared variables.
//!
//! It may branch on other variables too. It then remembers the solutions that it could meet again,
//! and once there are many it branches on the compared variables first, so memory stays bounded.
//! A restart loses nothing: what was explored is kept as nogoods (Lecoutre, Saïs, Tabary and Vidal,
//! "Nogood Recording from Restarts", IJCAI 2007).

mod branching;
mod counting;
mod goal;
mod values;

use std::sync::Arc;

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::model::{Model, Var};
use rustc_hash::FxHashSet;

use self::branching::{Branching, Cursor};
use self::counting::Counting;
pub use self::goal::Goal;
use super::build::Purpose;
use super::cause::Cause;
use super::implied::Implied;
use super::network::Network;
use super::propagation::{Mark, Propagation, Status, WORK_BETWEEN_CHECKS};
use super::relaxation::Relaxation;
use super::store::{Atom, Mask, Slot, atom, bits, masks_of, places_of};

/// How many solutions may be remembered or met again before the compared variables go first.
const MOST_REMEMBERED: usize = 1000;

/// The conflicts before the first restart, and by how much each later one multiplies their total.
const FIRST_RESTART: u64 = 40;
const RESTART_GROWTH: u64 = 2;

/// The slower ways of finding implied constraints cost about this much.
const WORK_BEFORE_THOROUGH: u64 = 400_000;

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It stands at a new solution.
    Solution,
    /// There are no more.
    Exhausted,
    /// Its budget is spent.
    Paused,
}

/// A decision on the way to the current node.
struct Choice {
    atom: Atom,
    /// False once its branch is explored, and its negation holds instead.
    is_taken: bool,
    mark: Mark,
    cursor: Cursor,
    /// The work done before it was taken.
    since: u64,
    /// The share of the whole tree that lies under its branch, and under its negation.
    shares: [f64; 2],
}

/// The decisions of a path at a restart. Each refuted one is false wherever those taken before it hold.
pub(super) type Nogoods = Vec<(Atom, bool)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    Open,
    DeadEnd,
    Exhausted,
}

/// A search in progress.
pub struct Search<'a> {
    pub(super) model: &'a Model,
    pub(super) network: Arc<Network>,
    pub(super) state: Propagation,
    /// `None` until the search has proved hard enough to look for them.
    pub(super) implied: Option<Implied>,
    nogoods: Vec<Nogoods>,
    branching: Branching,
    counting: Option<Counting>,
    /// Whether the relaxation has seen the current node.
    is_counted: bool,
    path: Vec<Choice>,
    position: Position,
    /// The length of the path when the compared variables became fixed.
    settled: Option<usize>,
    seen: FxHashSet<Box<[Mask]>>,
    repeats: usize,
    conflicts: u64,
    next_restart: u64,
    /// The work at which to look at the clock.
    next_check: u64,
    /// The share of the tree that has been explored since the last restart.
    explored: f64,
    /// The work done and the work left at that restart.
    last_restart: (u64, f64),
}

impl<'a> Search<'a> {
    /// `network` must have been made from `model`.
    pub fn new(model: &'a Model, network: Arc<Network>, goal: &Goal) -> Self {
        let state =
            Propagation::assuming(&network, goal.facts.iter().map(|&fact| atom(&network.views, fact)));
        let is_possible = state.is_some();
        let state = state.unwrap_or_else(|| Propagation::new(&network));
        Self {
            model,
            branching: Branching::new(&network, goal),
            network,
            state,
            implied: None,
            counting: None,
            is_counted: false,
            nogoods: vec![],
            path: vec![],
            position: if is_possible { Position::Open } else { Position::Exhausted },
            settled: None,
            seen: FxHashSet::default(),
            repeats: 0,
            conflicts: 0,
            next_restart: FIRST_RESTART,
            next_check: WORK_BETWEEN_CHECKS,
            explored: 0.0,
            last_restart: (0, 0.0),
        }
    }

    /// Searches on for about `budget` units of work, of a few nanoseconds each.
    pub fn advance(&mut self, budget: u64, deadline: &Deadline) -> Result<Step, Expired> {
        let end = self.work().saturating_add(budget);
        loop {
            if self.position == Position::DeadEnd {
                self.backtrack();
            }
            if self.position == Position::Exhausted {
                return Ok(Step::Exhausted);
            }
            match self.propagate(end.min(self.next_check)) {
                Status::Paused if self.work() > end => return Ok(Step::Paused),
                Status::Paused => {
                    deadline.check()?;
                    self.next_check = self.work() + WORK_BETWEEN_CHECKS;
                }
                Status::Conflict => self.fail(),
                Status::Stable if self.conflicts >= self.next_restart || self.is_crowded() => {
                    self.restart(deadline)?
                }
                Status::Stable if self.count() => {}
                Status::Stable if self.descend() => return Ok(Step::Solution),
                Status::Stable => {}
            }
        }
    }

    /// For a search that has not begun: takes one way down, on which `pick` chooses among so many
    /// values at each decision. At a solution it gives the product of those numbers, and the search is spent.
    pub fn dive(&mut self, mut pick: impl FnMut(usize) -> usize) -> Option<f64> {
        let mut odds = 1.0;
        while !self.is_exhausted() && self.propagate(u64::MAX) == Status::Stable {
            let Some(Atom { slot, .. }) = self.branching.choose(&mut self.state, &self.network.houses) else {
                self.position = Position::Exhausted;
                return Some(odds);
            };
            let store = &mut self.state.store;
            let choices = store.mask(slot).count_ones() as usize;
            odds *= choices as f64;
            store.keep(slot, 1 << bits(store.mask(slot)).nth(pick(choices))?).then_some(())?;
        }
        self.position = Position::Exhausted;
        None
    }

    /// The places that propagation leaves each of `vars` at the root, or `None` if it shows that there is no solution.
    pub fn places_left(
        &mut self,
        vars: &[Var],
        deadline: &Deadline,
    ) -> Result<Option<Vec<Vec<usize>>>, Expired> {
        self.retreat(deadline)?;
        let left = |var: &Var| self.network.views[var.index()].places(&self.state.store.masks).collect();
        Ok((!self.is_exhausted()).then(|| vars.iter().map(left).collect()))
    }

    /// The place that each variable takes, just after [`Step::Solution`].
    pub fn places(&self) -> Vec<usize> {
        self.places_in(&self.state.store.masks)
    }

    pub(super) fn places_in(&self, masks: &[Mask]) -> Vec<usize> {
        places_of(&self.network.views, masks)
    }

    /// From now on, passes over what agrees with `places` on the compared variables.
    pub fn exclude(&mut self, places: &[usize]) {
        let masks = masks_of(&self.network.views, places);
        self.seen.insert(self.branching.compared_part(&masks));
    }

    /// The solutions that it would pass over if it met them. Only the compared variables have their places.
    pub fn remembered(&self) -> impl Iterator<Item = Vec<usize>> {
        self.seen.iter().map(|part| self.places_in(&self.branching.with_compared_part(part)))
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.state.store.work
    }

    /// A rough estimate of the work that is left, from the share of the tree that has been explored
    /// (Kilby, Slaney, Thiébaux and Walsh, "Estimating Search Tree Size", AAAI 2006).
    pub fn work_left(&self) -> f64 {
        let (restart, left_then) = self.last_restart;
        let since = (self.work() - restart) as f64;
        match 4.0 * since < restart as f64 {
            true => left_then,
            false => since * (1.0 - self.explored).max(0.0) / self.explored.max(f64::EPSILON),
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.position == Position::Exhausted
    }

    fn is_crowded(&self) -> bool {
        !self.branching.is_strict && self.seen.len() + self.repeats > MOST_REMEMBERED
    }

    pub(super) fn propagate(&mut self, work_limit: u64) -> Status {
        loop {
            let status = self.state.run(&self.network, work_limit, |_| true);
            if status != Status::Stable {
                return status;
            }
            let store = &mut self.state.store;
            let changes = store.trail.len();
            store.cause = Cause::DECISION;
            for nogoods in &self.nogoods {
                for &(atom, is_taken) in nogoods {
                    match is_taken {
                        true if store.entails(atom) => {}
                        true => break,
                        false if store.require(!atom) => {}
                        false => return Status::Conflict,
                    }
                }
            }
            if store.trail.len() == changes {
                return Status::Stable;
            }
        }
    }

    fn fail(&mut self) {
        let (last, store) = (self.path.last(), &self.state.store);
        let changes = &store.trail[last.map_or(0, |last| last.mark.trail)..];
        self.branching.blame(last.map(|last| last.atom), changes, self.network.scope(store.cause));
        self.conflicts += 1;
        self.position = Position::DeadEnd;
    }

    /// Consults the relaxation if it is time to, and says whether it was.
    fn count(&mut self) -> bool {
        let (store, Some(counting)) = (&mut self.state.store, &mut self.counting) else { return false };
        if store.work < counting.rested && !std::mem::replace(&mut self.is_counted, true) {
            store.cause = Cause::DECISION;
            if !counting.run(store) {
                self.fail();
            }
            return true;
        }
        if !counting.is_due(store.work) {
            return false;
        }
        let depth = self.path.iter().rposition(|choice| choice.since <= counting.rested).unwrap_or(0);
        if counting.refutes(store, self.path.get(depth).map_or(store.trail.len(), |choice| choice.mark.trail))
        {
            self.path.truncate(depth);
            self.position = Position::DeadEnd;
        }
        true
    }

    /// Takes the next decision. True if none is left to take, at a solution that is new.
    fn descend(&mut self) -> bool {
        let next = self.branching.choose(&mut self.state, &self.network.houses);
        let store = &self.state.store;
        self.is_counted = false;
        let masks = &store.masks;
        let is_known = || !self.seen.is_empty() && self.seen.contains(&self.branching.compared_part(masks));
        let settles = self.settled.is_none() && self.branching.is_settled;
        if settles {
            self.settled = Some(self.path.len());
        }
        let is_repeat = (settles || next.is_none()) && is_known();
        let Some(atom) = next.filter(|_| !is_repeat) else {
            self.path.truncate(self.settled.unwrap_or(usize::MAX));
            let strays = |choice: &Choice| choice.is_taken && !self.branching.is_compared(choice.atom.slot);
            if !is_repeat && self.branching.may_stray() && self.path.iter().any(strays) {
                self.seen.insert(self.branching.compared_part(masks));
            }
            self.repeats += usize::from(is_repeat);
            self.position = Position::DeadEnd;
            return !is_repeat;
        };
        let share = self.path.last().map_or(1.0, |last| last.shares[usize::from(!last.is_taken)]);
        let taken = share / f64::from(store.mask(atom.slot).count_ones());
        let (mark, cursor) = (self.state.mark(), self.branching.cursor);
        self.path.push(Choice {
            atom,
            is_taken: true,
            mark,
            cursor,
            since: self.work(),
            shares: [taken, share - taken],
        });
        if !self.state.store.require(atom) {
            self.position = Position::DeadEnd;
        }
        false
    }

    /// Refutes the latest decision that stands.
    fn backtrack(&mut self) {
        self.explored += self.path.last().map_or(1.0, |last| last.shares[usize::from(!last.is_taken)]);
        let Some(depth) = self.path.iter().rposition(|choice| choice.is_taken) else {
            self.position = Position::Exhausted;
            return;
        };
        self.path.truncate(depth + 1);
        self.settled = self.settled.filter(|&settled| settled <= depth);
        let choice = &mut self.path[depth];
        choice.is_taken = false;
        self.is_counted = false;
        self.state.undo(choice.mark);
        self.branching.cursor = choice.cursor;
        self.position =
            if self.state.store.require(!choice.atom) { Position::Open } else { Position::DeadEnd };
    }

    /// Goes back to the root, and propagates there.
    pub(super) fn retreat(&mut self, deadline: &Deadline) -> Result<(), Expired> {
        if self.position == Position::DeadEnd {
            self.backtrack();
        }
        if let Some(first) = self.path.iter().position(|choice| choice.is_taken) {
            self.state.undo(self.path[first].mark);
            self.nogoods
                .push(self.path[first..].iter().map(|choice| (choice.atom, choice.is_taken)).collect());
            self.position = Position::Open;
        }
        self.path.clear();
        self.last_restart = (self.work(), self.work_left());
        (self.settled, self.explored) = (None, 0.0);
        self.branching.reset(self.is_crowded());
        while !self.is_exhausted() {
            match self.propagate(self.work() + WORK_BETWEEN_CHECKS) {
                Status::Stable => break,
                Status::Conflict => self.position = Position::Exhausted,
                Status::Paused => deadline.check()?,
            }
        }
        Ok(())
    }

    /// Rules out `atom` at the root.
    pub(super) fn refute(&mut self, atom: Atom, deadline: &Deadline) -> Result<(), Expired> {
        if !self.state.store.require(!atom) {
            self.position = Position::Exhausted;
        }
        self.retreat(deadline)
    }

    /// Clauses that leave out what was explored before the last restart.
    pub(super) fn explored(&self) -> impl Iterator<Item = Vec<Atom>> {
        self.nogoods.iter().flat_map(|path| {
            let denials = |end: usize| {
                path[..=end]
                    .iter()
                    .enumerate()
                    .filter(move |&(depth, &(_, is_taken))| is_taken || depth == end)
            };
            (0..path.len())
                .filter(|&end| !path[end].1)
                .map(move |end| denials(end).map(|(_, &(atom, _))| !atom).collect())
        })
    }

    /// A network for what is left at the root and all that it implies. It is the search's own if that will do.
    pub(super) fn network_for_learning(&mut self, deadline: &Deadline) -> Result<Arc<Network>, Expired> {
        self.retreat(deadline)?;
        if self.is_exhausted() || !self.network.has_trials {
            self.strengthen(true, deadline)?;
            return Ok(if self.is_exhausted() { Arc::default() } else { Arc::clone(&self.network) });
        }
        let masks = &self.state.store.masks;
        let implied = Implied::find(self.model, &self.network, masks, true, deadline)?;
        Ok(self.network.within(self.model, masks, &implied, Purpose::Learning, deadline)?.into())
    }

    pub(super) fn compared(&self) -> &[Slot] {
        &self.branching.compared
    }

    pub(super) fn leading(&self) -> Vec<Slot> {
        self.branching.leading().collect()
    }

    fn restart(&mut self, deadline: &Deadline) -> Result<(), Expired> {
        self.next_restart = self.conflicts.max(self.next_restart) * RESTART_GROWTH;
        self.retreat(deadline)?;
        if self.counting.is_none() && self.work() > WORK_BEFORE_THOROUGH && !self.is_exhausted() {
            let relaxation = Relaxation::new(self.model, &self.network, &self.state.store.masks);
            self.counting = relaxation.map(|relaxation| Counting::new(relaxation, self.work()));
        }
        self.strengthen(self.work() > WORK_BEFORE_THOROUGH, deadline)
    }

    /// Adds what the model implies at the root, unless that has been done.
    pub(super) fn strengthen(&mut self, is_thorough: bool, deadline: &Deadline) -> Result<(), Expired> {
        if self.implied.as_ref().is_some_and(|implied| implied.is_thorough || !is_thorough)
            || self.is_exhausted()
        {
            return Ok(());
        }
        let masks = &self.state.store.masks;
        let implied = Implied::find(self.model, &self.network, masks, is_thorough, deadline)?;
        if implied.adds_to(self.implied.as_ref().unwrap_or(&Implied::default())) {
            let network = self.network.within(self.model, masks, &implied, Purpose::Search, deadline)?;
            let work = self.work();
            match &network.start {
                Some(_) => self.state = Propagation::new(&network),
                None => self.position = Position::Exhausted,
            }
            self.state.store.work = work;
            self.branching.adopt(&network);
            self.network = network.into();
        }
        self.implied = Some(implied);
        self.state.start_pointing();
        self.retreat(deadline)
    }
}
