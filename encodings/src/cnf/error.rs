//! Why encoding stops short.

use clausoku_base::Expired;

/// The most clauses that an encoding may have. It may also have no more than eight times as many literals.
pub const CLAUSE_LIMIT: usize = 20_000_000;

/// Why a model was not encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The deadline passed, or the work was cancelled.
    #[error("out of time")]
    Expired,
    /// The clauses would exceed [`CLAUSE_LIMIT`].
    #[error("too large to encode")]
    TooLarge {
        /// The origin of the constraint that reached the limit, or 0 if domains alone did.
        origin: usize,
    },
    /// The clauses had to stand alone, and lazy cuts were chosen.
    #[error("`connectivity=lazy` adds its clauses while solving, so it gives no formula that stands alone")]
    Incomplete,
}

impl From<Expired> for EncodeError {
    fn from(_: Expired) -> Self {
        Self::Expired
    }
}

pub(super) type Result<T = (), E = EncodeError> = std::result::Result<T, E>;
