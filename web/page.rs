//! The files of the workbench's page, bundled by `build.js` when this crate was built.

/// The name and the text of each, or else why there are none.
pub const FILES: Result<&[(&str, &str)], &str> = include!(concat!(env!("OUT_DIR"), "/files.rs"));
