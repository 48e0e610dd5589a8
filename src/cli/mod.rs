//! The command line: it makes a request of each puzzle, and prints each response.

mod arguments;
mod console;
mod destination;
mod inputs;
mod interrupt;
mod kinds;
mod layout;
mod manual;
mod options;
mod parallel;
mod query;
mod relevance;
mod report;
mod run;
mod sampling;
mod serving;
mod status;
mod summary;
mod text;
mod worker;

pub use options::options_of;
pub use run::run;
