//! The two servers, which are thin front ends over the library's requests: the workbench, and the solver
//! behind f-puzzles.

mod assets;
pub mod fpuzzles;
mod guard;
mod reply;
mod routes;
mod server;
pub mod workbench;

pub use self::assets::why_no_page;
pub use self::server::{Server, Settings};
