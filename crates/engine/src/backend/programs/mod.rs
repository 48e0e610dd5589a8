//! The solvers that run as other processes: any DIMACS solver, and the libraries that cannot be interrupted.

mod external;
mod formula;
mod process;
pub(super) mod worker;

use std::sync::Arc;

use clausoku_base::suggestion;

use self::external::External;
use self::worker::Library;
use super::solver::{Backend, BackendError};

const NAMES: [&str; 4] = ["cadical", "batsat", "varisat", "splr"];

pub(super) fn by_name(name: &str) -> Result<Arc<dyn Backend>, BackendError> {
    if let Some(library) = Library::named(name) {
        return Ok(Arc::new(library));
    }
    let forced = name.strip_prefix("external:");
    let fault = match External::new(name, forced.unwrap_or(name)) {
        Ok(external) => return Ok(Arc::new(external)),
        Err(fault) => fault,
    };
    if forced.is_some() {
        return Err(BackendError::new(format!("cannot use the backend `{name}`: {fault}")));
    }
    let hint = suggestion(name, NAMES).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Err(BackendError::new(format!(
        "unknown backend `{name}` ({fault}): choose auto, cp, {} or the command of a DIMACS solver{hint}",
        NAMES.join(", ")
    )))
}
