//! A count of work, so that a method gives way after the same effort on every machine.

use std::cell::Cell;

use clausoku_base::{Deadline, Expired, Timed};

/// Work is in the native search's units, of a few nanoseconds each.
pub(super) struct Effort<'a> {
    pub deadline: &'a Deadline,
    spent: Cell<u64>,
    limit: Cell<u64>,
    /// While it is, a large condition fails only if propagation shows that it must.
    pub is_hasty: Cell<bool>,
}

impl<'a> Effort<'a> {
    pub fn new(deadline: &'a Deadline) -> Self {
        Self { deadline, spent: Cell::new(0), limit: Cell::new(u64::MAX), is_hasty: Cell::new(false) }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn spend(&self, work: u64) {
        self.spent.set(self.spent() + work);
    }

    pub fn check(&self) -> Timed<()> {
        if self.spent() > self.limit.get() { Err(Expired) } else { self.deadline.check() }
    }

    /// `None` if the `task` is found to have passed its `budget`.
    pub fn within<T>(&self, budget: u64, task: impl FnOnce() -> Timed<T>) -> Timed<Option<T>> {
        let outer = self.limit.replace(self.limit.get().min(self.spent().saturating_add(budget)));
        let result = task();
        self.limit.set(outer);
        result.map(Some).or_else(|Expired| self.check().map(|()| None))
    }
}
