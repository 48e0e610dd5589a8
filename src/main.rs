//! The `clausoku` command.

use std::process::ExitCode;

use clausoku::backend;

fn main() -> ExitCode {
    match std::env::args_os().skip(1).collect::<Vec<_>>().as_slice() {
        [subcommand, name] if subcommand == backend::WORKER_SUBCOMMAND => {
            backend::serve_worker(&name.to_string_lossy())
        }
        _ => {
            eprintln!("usage: clausoku {} NAME", backend::WORKER_SUBCOMMAND);
            ExitCode::from(2)
        }
    }
}
