//! The command line: it makes a request of each puzzle, and prints each response.

mod arguments;
mod console;
mod destination;
mod inputs;
mod interrupt;
mod kinds;
mod layout;
mod manual;
mod parallel;
mod query;
mod relevance;
mod report;
mod run;
mod sampling;
mod status;
mod summary;
mod text;
mod workbench;
mod worker;

pub use run::run;
