//! The worker's side: one thread solves while another watches standard input.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::{panic, process, thread};

use super::libraries::Library;
use super::protocol;
use super::protocol::{GREETING, Request};

/// Turns this process into the worker for the backend `name`, until its standard input closes.
///
/// The program given to [`set_worker_program`](super::set_worker_program) must call this, before it
/// prints anything, when its arguments are [`WORKER_SUBCOMMAND`](super::WORKER_SUBCOMMAND) and `name`.
pub fn serve_worker(name: &str) -> ! {
    say(GREETING);
    panic::set_hook(Box::new(|panic| fail(panic.to_string())));
    let Some(library) = Library::named(name) else { fail(format!("there is no worker for {name:?}")) };
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || forward_requests(&sender));
    let mut solver = (library.start)();
    for request in requests {
        match request {
            Request::Clause(clause) => solver.add_clause(&clause),
            Request::Solve(assumptions) => say(&protocol::write_reply(&solver.find_model(&assumptions))),
        }
    }
    process::exit(0)
}

fn forward_requests(sender: &Sender<Request>) -> ! {
    for line in io::stdin().lines().map_while(Result::ok) {
        let Some(request) = protocol::read_request(&line) else { fail("a request is malformed".into()) };
        if sender.send(request).is_err() {
            break;
        }
    }
    process::exit(0)
}

fn say(line: &str) {
    let mut output = io::stdout().lock();
    if writeln!(output, "{line}").and_then(|()| output.flush()).is_err() {
        process::exit(0);
    }
}

fn fail(message: String) -> ! {
    say(&protocol::write_reply(&Err(message)));
    process::exit(2)
}
