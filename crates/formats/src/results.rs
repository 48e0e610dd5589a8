//! What readers and writers return.

use clausoku_language::puzzle::Puzzle;
use clausoku_language::source::Diagnostic;

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// The puzzles of one input. An error need not be the last item.
pub(crate) type Puzzles = Box<dyn Iterator<Item = Result<Puzzle>> + Send>;
