//! Ctrl-C for work that has released the GIL.
//!
//! Python runs a signal's handler only when its main thread asks. All work looks at its deadline's clock, so that asks.

use std::cell::RefCell;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use clausoku::Deadline;
use pyo3::prelude::*;

/// Taking the GIL may cost 5 ms while another thread runs.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// A deadline without a limit would never look at its clock.
const FOREVER: Duration = Duration::from_secs(1 << 40);

struct Watch {
    deadline: Deadline,
    next_look: Duration,
    raised: Option<PyErr>,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let now = START.elapsed();
    // It is out of its place meanwhile, since a handler may make a call of its own.
    if let Some(mut watch) = WATCH.with_borrow_mut(|watch| watch.take_if(|watch| now >= watch.next_look)) {
        watch.next_look = now + BETWEEN_LOOKS;
        if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
            watch.deadline.cancel();
            watch.raised = Some(raised);
        }
        WATCH.set(Some(watch));
    }
    now
}

/// Does `work` without the GIL, under a deadline that ends when a signal's handler raises.
pub fn interruptibly<T: Send>(py: Python, work: impl FnOnce(&Deadline) -> T + Send) -> PyResult<T> {
    let deadline = Deadline::on(clock, Some(FOREVER));
    WATCH.set(Some(Watch { deadline: deadline.clone(), next_look: clock() + BETWEEN_LOOKS, raised: None }));
    let outcome = py.detach(|| work(&deadline));
    WATCH.take().and_then(|watch| watch.raised).map_or(Ok(outcome), Err)
}
