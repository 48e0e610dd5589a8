//! The `clausoku` command.

use std::process::ExitCode;

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if let Ok(program) = std::env::current_exe() {
        clausoku::backend::set_worker_program(program);
    }
    clausoku::cli::run(std::env::args_os().collect()).into()
}
