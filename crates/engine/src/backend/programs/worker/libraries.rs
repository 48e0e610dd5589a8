//! The solver libraries that run in a worker, by name.

use super::protocol::Uninterruptible;
use super::splr::Splr;
use super::varisat::Varisat;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Library {
    pub name: &'static str,
    pub(super) start: fn() -> Box<dyn Uninterruptible>,
}

impl Library {
    pub fn named(name: &str) -> Option<Self> {
        let varisat = Self { name: "varisat", start: || Box::<Varisat>::default() };
        let splr = Self { name: "splr", start: || Box::<Splr>::default() };
        [varisat, splr].into_iter().find(|library| library.name == name)
    }
}
