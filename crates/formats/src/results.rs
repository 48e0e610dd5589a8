//! What readers and writers return, and how they refuse.

use clausoku_language::puzzle::Puzzle;
use clausoku_language::source::Diagnostic;

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// The puzzles of one input. An error need not be the last item.
pub(crate) type Puzzles = Box<dyn Iterator<Item = Result<Puzzle>> + Send>;

/// Returns an error unless the test holds. The error is a diagnostic, or a place and a message to format.
macro_rules! ensure {
    ($test:expr, $at:expr, $($message:tt)+) => { ensure!($test, $at.diagnostic(format!($($message)+))) };
    ($test:expr, $error:expr) => {
        match $test {
            true => {}
            false => return Err($error),
        }
    };
}
pub(crate) use ensure;
