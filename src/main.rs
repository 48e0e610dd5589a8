//! The `clausoku` command.

mod cli;
mod serve;

use std::process::ExitCode;

use clausoku::backend;

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if let [subcommand, name] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..]
        && subcommand == backend::WORKER_SUBCOMMAND
    {
        // Ctrl-C is the parent's to handle, and a worker ends when its parent does.
        _ = ctrlc::set_handler(|| {});
        backend::serve_worker(&name.to_string_lossy());
    }
    if let Ok(program) = std::env::current_exe() {
        backend::set_worker_program(program);
    }
    cli::run()
}
