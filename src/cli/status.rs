//! The exit status that a response stands for.

use crate::logic::Ending;
use crate::request::{Findings, Query, Response, Verified};
use crate::{Count, Error, Fillings, Verdict};

/// The exit status. With several puzzles the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    No,
    BadInput,
    OutOfTime,
    /// A certificate passed every check that this release can make of it.
    NotDerived,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

impl Status {
    pub fn of_error(error: &Error) -> Self {
        if let Error::Expired = error { Self::OutOfTime } else { Self::BadInput }
    }

    pub fn of(query: &Query, response: &Response) -> Self {
        let done_if = |is_met| if is_met { Self::Done } else { Self::No };
        match (&response.error, response.verdict, &response.findings) {
            (Some(error), ..) => Self::of_error(error),
            (_, Some(Verdict::Unknown), _) => Self::OutOfTime,
            (_, Some(verdict), _) => done_if(verdict == Verdict::Unique),
            (_, _, Some(Findings::Counted { ending: Count::OutOfTime(_), .. })) => Self::OutOfTime,
            (_, _, Some(Findings::Verified(Verified { encoder: Some(_), .. }))) => Self::NotDerived,
            (_, _, findings) => done_if(findings.as_ref().is_none_or(|findings| is_yes(query, findings))),
        }
    }
}

fn is_yes(query: &Query, findings: &Findings) -> bool {
    match findings {
        Findings::Blanks { blanks } => blanks.iter().all(|Fillings { possible, unique, .. }| {
            !if let Query::Unique { .. } = query { unique } else { possible }.is_empty()
        }),
        Findings::Finished { broken, .. } | Findings::Unfinished { broken, .. } => broken.is_empty(),
        Findings::Verified(verified) => verified.verified,
        Findings::Conflict { solvable, .. } => !solvable,
        Findings::Explained(path) => {
            path.solved || (path.ending == Some(Ending::Stopped) && !path.steps.is_empty())
        }
        Findings::NoStep { .. } => false,
        Findings::Sets { group, .. } => group.as_ref().is_some_and(|group| group.is_consistent),
        Findings::Structures { structures } => !structures.is_empty(),
        _ => true,
    }
}
