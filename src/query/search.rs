//! Finds the solutions of a compiled puzzle one at a time: natively, by SAT, or by both.
//!
//! The two engines fail on different puzzles. So under `auto` a SAT solver joins a native search
//! that has stalled, and they take turns, or run side by side if they may. Each is told what the
//! other finds, so no solution comes twice, and either can prove that there are no more.

use std::time::{Duration, Instant};

use clausoku_encodings::Deadline;
use clausoku_encodings::model::{Literal, Var};
use clausoku_encodings::propagate::{Search, Step};

use super::sat::SatSolutions;
use super::{Compiled, Error, Strategy};

/// The place that each variable of the model takes in its domain.
pub(crate) type Places = Vec<usize>;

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

pub(super) struct Solutions<'a> {
    compiled: &'a Compiled,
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
        compiled: &'a Compiled,
        facts: &[Literal],
        compared: &'a [Var],
        deadline: &'a Deadline,
    ) -> Result<Self, Error> {
        deadline.check()?;
        let mut this =
            Self { compiled, compared, deadline, native: None, sat: None, sharing: None, latest: None };
        let native = || compiled.search(facts, compared, deadline);
        match compiled.options.backend {
            Strategy::Auto(_) => (this.native, this.sharing) = (Some(native()?), Some(Sharing::default())),
            Strategy::Native => this.native = Some(native()?),
            Strategy::Sat(_) => {
                let model = compiled.model_for_sat(facts, compared, deadline)?;
                this.sat = Some(SatSolutions::start(compiled, &model, compared, deadline)?);
            }
        }
        Ok(this)
    }

    pub fn next(&mut self) -> Result<Option<Places>, Error> {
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
            let earned = self.compiled.options.thresholds.head_start / SOLUTIONS_A_HEAD_START;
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
        let most_shared = self.compiled.options.thresholds.most_shared;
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
        let (deadline, grounding) = (self.deadline, &self.compiled.grounding);
        let head_start = self.compiled.options.thresholds.head_start;
        let favour =
            if grounding.model.vars().len() > 2 * grounding.digits.len() { FAVOUR_FOR_HELPERS } else { 1 };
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
            (None, Some(sat), _) => return sat.next(deadline).map(Turn::Sat),
            (None, None, _) => return Ok(Turn::Sat(None)),
        };
        if let Some(places) = sharing.waiting.take() {
            return Ok(Turn::Sat(Some(places)));
        }
        if self.compiled.options.jobs > 1 {
            return race(native, sat, &mut sharing.waiting, deadline);
        }
        let started = Instant::now();
        let share = match native.work_left() / native.work() as f64 {
            _ if native.work() < WORK_BEFORE_FORECAST => SHARES[1],
            ..10.0 => SHARES[0],
            ..100.0 => SHARES[1],
            _ => SHARES[2],
        };
        if sharing.native_time.mul_f64(share * f64::from(favour)) < sharing.sat_time {
            let step = native.advance(head_start / 12, deadline)?;
            sharing.native_time += started.elapsed();
            return Ok(Turn::Native(step));
        }
        let found = sat.next(&deadline.part(Some(sharing.sat_time / 8 + Duration::from_millis(15))));
        sharing.sat_time += started.elapsed();
        match found {
            Err(Error::Expired) if !deadline.expired() => Ok(Turn::Native(Step::Paused)),
            found => found.map(Turn::Sat),
        }
    }

    fn call_in_sat(&mut self) -> Result<(), Error> {
        let Some(native) = &mut self.native else { return Ok(()) };
        let model = native.presolve(self.compiled.theory.rules.len(), self.deadline)?;
        match SatSolutions::start(self.compiled, &model, self.compared, self.deadline) {
            Ok(mut sat) => {
                native.remembered().for_each(|places| sat.exclude(&places));
                self.sat = Some(sat);
            }
            // The clauses are past their limit, which the native search does not need.
            Err(Error::Input(_)) => self.sharing = None,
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
    let undecided = deadline.part(None);
    let (step, found) = std::thread::scope(|scope| {
        let searching = scope.spawn(|| (native.advance(u64::MAX, &undecided), undecided.cancel()).0);
        let found = sat.next(&undecided);
        undecided.cancel();
        (searching.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), found)
    });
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
pub(super) fn agreeing(vars: &[Var], places: &[usize]) -> impl Iterator<Item = Literal> {
    vars.iter().map(|var| var.takes(places[var.index()]))
}
