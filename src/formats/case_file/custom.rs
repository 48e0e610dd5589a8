//! The kinds that a case file defines for itself in `custom-rules` fences.

use crate::puzzle::Puzzle;
use crate::source::Diagnostic;
use crate::source::yaml::Node;

/// Takes the YAML of each `custom-rules` fence, in the order written.
pub(super) fn define(_puzzle: &mut Puzzle, fences: Vec<Node>) -> Result<(), Diagnostic> {
    match fences.first() {
        Some(fence) => Err(fence.span.first_line().diagnostic("custom rules are not supported")),
        None => Ok(()),
    }
}
