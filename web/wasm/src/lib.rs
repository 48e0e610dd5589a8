//! One [`Session`] as a WebAssembly module. `web/src/engine/program.js` is the other half.
//!
//! JSON goes both ways through one buffer. The host asks for [`room`], writes a request there, calls [`respond`],
//! and finds the response at [`reply`]. Nothing can interrupt a call, so a host cancels by dropping the instance.

use std::cell::RefCell;
use std::time::Duration;

use clausoku::request::{Listing, Response, Session};
use clausoku::{Catalogue, Deadline, Diagnostic, Options};
use serde::Serialize;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since any fixed moment.
    safe fn now() -> f64;
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = Session::new(Options::default()).into();
}

/// Where to write a request of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn room(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Gives the length of the response.
#[unsafe(no_mangle)]
extern "C" fn respond() -> usize {
    let deadline = Deadline::on(|| Duration::from_micros((now() * 1e3) as u64), None);
    hand_over(&match serde_json::from_slice(&BUFFER.take()) {
        Ok(request) => SESSION.with_borrow_mut(|session| session.respond(&request, &deadline)),
        Err(fault) => Response::from(Diagnostic::new(format!("cannot read the request: {fault}"))),
    })
}

/// Gives the length of the [`Listing`].
#[unsafe(no_mangle)]
extern "C" fn listing() -> usize {
    hand_over(&Listing::of(&Catalogue::default()))
}

#[unsafe(no_mangle)]
extern "C" fn reply() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

fn hand_over(reply: &impl Serialize) -> usize {
    BUFFER.set(serde_json::to_vec(reply).expect("memory can be written"));
    BUFFER.with_borrow(Vec::len)
}
