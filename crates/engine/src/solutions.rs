//! Finds the solutions of a problem one at a time: natively, by SAT, or by both.
//!
//! The two engines fail on different puzzles. So under `auto` a SAT solver joins a native search
//! that has stalled, and they take turns, or run side by side if they may. Each is told what the
//! other finds, so no solution comes twice, and either can prove that there are no more.

use std::time::Duration;

use clausoku_base::Deadline;
use clausoku_encodings::model::{Literal, Var};

use crate::cp::{Search, Step};
use crate::problem::{Error, Places, Problem};
use crate::sat::SatSolutions;
use crate::strategy::Strategy;

/// So many solutions earn the native search another head start.
const SOLUTIONS_A_HEAD_START: u64 = 2000;

/// SAT does better where rules take many helper variables, so it then starts this many times sooner
/// and gets this many times the share.
const FAVOUR_FOR_HELPERS: u32 = 4;

/// The time that SAT gets for each second of native search: when the end of that is in sight, when
/// nothing can be told, and when it is hopeless.
const SHARES: [f64; 3] = [0.1, 0.25, 2.0];

/// The work before which the native search cannot tell how much is left.
const WORK_BEFORE_FORECAST: u64 = 100_000_000;

pub struct Solutions<'a> {
    problem: &'a Problem,
    compared: &'a [Var],
    deadline: &'a Deadline,
    native: Option<Search<'a>>,
    sat: Option<SatSolutions<'a>>,
    /// Present while both engines have a part to play.
    sharing: Option<Sharing>,
    /// The latest solution, unless it is the one at which the native search stands.
    latest: Option<Places>,
}

#[derive(Default)]
struct Sharing {
    /// How many solutions either engine has found since SAT joined.
    found: usize,
    found_by_sat: usize,
    /// What SAT found just as the native search found another.
    waiting: Option<Places>,
    /// The work that the native search has earned beyond its head start.
    credit: u64,
    native_time: Duration,
    sat_time: Duration,
}

enum Turn {
    Native(Step),
    Sat(Option<Places>),
}

impl<'a> Solutions<'a> {
    /// The solutions in which `facts` hold, each different from the others on `compared`.
    pub fn start(
        problem: &'a Problem,
        facts: &[Literal],
        compared: &'a [Var],
        deadline: &'a Deadline,
    ) -> Result<Self, Error> {
        deadline.check()?;
        let mut this =
            Self { problem, compared, deadline, native: None, sat: None, sharing: None, latest: None };
        let native = || problem.search(facts, compared, deadline);
        match problem.settings.strategy {
            Strategy::Auto(_) => (this.native, this.sharing) = (Some(native()?), Some(Sharing::default())),
            Strategy::Native => this.native = Some(native()?),
            Strategy::Sat(_) => {
                let model = problem.model_for_sat(facts, compared, deadline)?;
                this.sat = Some(SatSolutions::start(problem, &model, compared, deadline)?);
            }
        }
        Ok(this)
    }

    pub fn next_solution(&mut self) -> Result<Option<Places>, Error> {
        Ok(self.advance()?.then(|| self.places()))
    }

    /// The solution that [`advance`](Self::advance) came to.
    pub fn places(&self) -> Places {
        self.latest.clone().or_else(|| self.native.as_ref().map(Search::places)).unwrap_or_default()
    }

    /// Moves to the next solution, if there is one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.settle_on_one();
        self.latest = None;
        let turn = loop {
            match self.turn()? {
                Turn::Native(Step::Paused) => {}
                turn => break turn,
            }
        };
        let by_sat = matches!(turn, Turn::Sat(_));
        match turn {
            Turn::Native(Step::Solution) => {}
            Turn::Sat(Some(places)) => self.latest = Some(places),
            Turn::Native(_) | Turn::Sat(None) => return Ok(false),
        }
        if let (Some(native), None, Some(sharing)) = (&self.native, &self.sat, &mut self.sharing) {
            let earned = self.problem.settings.thresholds.head_start / SOLUTIONS_A_HEAD_START;
            sharing.credit = (sharing.credit + earned).min(2 * native.work());
        } else if let Some(mut sharing) = self.sharing.take() {
            let places = self.places();
            match by_sat {
                true => self.native.iter_mut().for_each(|native| native.exclude(&places)),
                false => self.sat.iter_mut().for_each(|sat| sat.exclude(&places)),
            }
            let agrees =
                |other: &Places| self.compared.iter().all(|var| other[var.index()] == places[var.index()]);
            sharing.waiting.take_if(|other| agrees(other));
            sharing.found_by_sat += usize::from(by_sat);
            sharing.found += 1;
            self.sharing = Some(sharing);
        }
        Ok(true)
    }

    fn settle_on_one(&mut self) {
        let most_shared = self.problem.settings.thresholds.most_shared;
        let is_full = |sharing: &mut Sharing| sharing.found >= most_shared && sharing.waiting.is_none();
        match self.sharing.take_if(is_full) {
            Some(sharing) if 2 * sharing.found_by_sat > sharing.found => self.native = None,
            Some(_) => {
                let credit = self.native.as_ref().map_or(0, Search::work);
                (self.sat, self.sharing) = (None, Some(Sharing { credit, ..Sharing::default() }));
            }
            None => {}
        }
    }

    fn turn(&mut self) -> Result<Turn, Error> {
        let (deadline, Problem { model, decisions, .. }) = (self.deadline, self.problem);
        let head_start = self.problem.settings.thresholds.head_start;
        let favour = if model.vars().len() > 2 * decisions.len() { FAVOUR_FOR_HELPERS } else { 1 };
        let (native, sat, sharing) = match (&mut self.native, &mut self.sat, &mut self.sharing) {
            (Some(native), Some(sat), Some(sharing)) => (native, sat, sharing),
            (Some(native), None, Some(sharing)) => {
                let allowed = head_start / u64::from(favour) + sharing.credit;
                if native.work() >= allowed {
                    return self.call_in_sat().map(|()| Turn::Native(Step::Paused));
                }
                return Ok(Turn::Native(native.advance(allowed - native.work(), deadline)?));
            }
            (Some(native), ..) => return Ok(Turn::Native(native.advance(u64::MAX, deadline)?)),
            (None, Some(sat), _) => return sat.next_solution(deadline).map(Turn::Sat),
            (None, None, _) => return Ok(Turn::Sat(None)),
        };
        if let Some(places) = sharing.waiting.take() {
            return Ok(Turn::Sat(Some(places)));
        }
        if self.problem.settings.is_parallel {
            return race(native, sat, &mut sharing.waiting, deadline);
        }
        let share = match native.work_left() / native.work() as f64 {
            _ if native.work() < WORK_BEFORE_FORECAST => SHARES[1],
            ..10.0 => SHARES[0],
            ..100.0 => SHARES[1],
            _ => SHARES[2],
        };
        if sharing.native_time.mul_f64(share * f64::from(favour)) < sharing.sat_time {
            let (step, time) = deadline.time(|| native.advance(head_start / 12, deadline));
            sharing.native_time += time;
            return Ok(Turn::Native(step?));
        }
        let turn = deadline.part(Some(sharing.sat_time / 8 + Duration::from_millis(15)));
        let (found, time) = deadline.time(|| sat.next_solution(&turn));
        sharing.sat_time += time;
        match found {
            Err(Error::Expired) if !deadline.expired() => Ok(Turn::Native(Step::Paused)),
            found => found.map(Turn::Sat),
        }
    }

    fn call_in_sat(&mut self) -> Result<(), Error> {
        let Some(native) = &mut self.native else { return Ok(()) };
        let model = native.presolve(self.problem.derived, self.deadline)?;
        match SatSolutions::start(self.problem, &model, self.compared, self.deadline) {
            Ok(mut sat) => {
                native.remembered().for_each(|places| sat.exclude(&places));
                self.sat = Some(sat);
            }
            // The clauses are past their limit, which the native search does not need.
            Err(Error::Encode(_)) => self.sharing = None,
            Err(fault) => return Err(fault),
        }
        Ok(())
    }
}

/// Runs both engines until one has something to say. If both find a solution, SAT's is left `waiting`.
fn race(
    native: &mut Search,
    sat: &mut SatSolutions,
    waiting: &mut Option<Places>,
    deadline: &Deadline,
) -> Result<Turn, Error> {
    fn ending<T>(outcome: T, race: &Deadline) -> T {
        race.cancel();
        outcome
    }
    let undecided = deadline.part(None);
    let (found, step) = clausoku_base::join(
        || ending(sat.next_solution(&undecided), &undecided),
        || ending(native.advance(u64::MAX, &undecided), &undecided),
    );
    match (step, found) {
        (Ok(Step::Solution), Ok(other)) => {
            *waiting = other;
            Ok(Turn::Native(Step::Solution))
        }
        (Ok(step), Err(Error::Expired)) => Ok(Turn::Native(step)),
        (_, found) => found.map(Turn::Sat),
    }
}

/// The literals that say that `vars` are as in `places`.
pub fn agreeing(vars: &[Var], places: &[usize]) -> impl Iterator<Item = Literal> {
    vars.iter().map(|var| var.takes(places[var.index()]))
}
