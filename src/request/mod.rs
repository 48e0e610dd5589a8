//! The one way in for every front end: a [`Session`] turns a [`Request`] into a [`Response`].
//!
//! Whatever is asked and however it ends, the response has the puzzle's warnings. A request never names
//! a file or a program, so it may come from anyone. The schemas of both are in `schema/`.

mod documents;
mod editing;
mod findings;
mod grids;
mod handler;
mod listing;
mod query;
mod reasoning;
mod response;
mod session;
mod setting;
mod verdicts;

pub use clausoku_formats::{NumberField, Solution};
pub use findings::{
    CandidateLists, DescribedClue, Explanation, Findings, MoveEffects, Ratings, SettledLists, StatedStep,
    Verified,
};
pub use listing::Listing;
pub use query::{CubeChoice, Edit, Query, Request, Source, Stage, Text};
pub use response::Response;
pub use session::Session;
