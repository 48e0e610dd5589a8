//! The key that tells this JSON from any other, and holds its version.

use clausoku_language::puzzle::Datum;

use super::object;
use crate::results::Result;

pub(super) const MARKER: &str = "clausoku";
pub(super) const VERSION: i64 = 1;

pub(super) fn check(version: &Datum) -> Result<()> {
    match object::whole(version) {
        Some(VERSION) => Ok(()),
        Some(later) if later > VERSION => Err(version
            .span
            .diagnostic(format!("this puzzle is of version {later}, and only version {VERSION} can be read"))
            .with_hint("it needs a later release of clausoku")),
        _ => Err(version.span.diagnostic(format!("`{MARKER}` must be the number {VERSION}"))),
    }
}
