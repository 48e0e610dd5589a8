//! On WebAssembly, rustsat takes the clock of a timer from here. Nothing in clausoku starts that timer.

pub use std::time::*;
