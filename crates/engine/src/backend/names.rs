//! The backends by name.

use std::sync::Arc;

use super::solver::{Backend, BackendError};

/// The backend called `cadical`, `batsat`, `varisat` or `splr`, or else the external DIMACS solver
/// with this command line. The prefix `external:` forces the second reading.
///
/// Any program may be named, so `name` must not come from an untrusted source.
pub fn by_name(name: &str) -> Result<Arc<dyn Backend>, BackendError> {
    match name {
        #[cfg(feature = "cadical")]
        "cadical" => Ok(Arc::new(super::cadical::Cadical)),
        #[cfg(not(feature = "cadical"))]
        "cadical" => Err(BackendError::new(
            "this build has no CaDiCaL: rebuild with the `cadical` feature, \
             or run an installed one as `external:cadical`",
        )),
        "batsat" => Ok(Arc::new(super::batsat::Batsat)),
        #[cfg(not(target_family = "wasm"))]
        _ => super::programs::by_name(name),
        #[cfg(target_family = "wasm")]
        _ => Err(BackendError::new(format!("the backend `{name}` needs the native program"))),
    }
}

/// CaDiCaL if it is built in, and otherwise batsat.
pub fn default_backend() -> Arc<dyn Backend> {
    #[cfg(feature = "cadical")]
    return Arc::new(super::cadical::Cadical);
    #[cfg(not(feature = "cadical"))]
    return Arc::new(super::batsat::Batsat);
}
