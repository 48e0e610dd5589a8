//! Standard output, written in blocks while results come quickly and nobody is waiting for one.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::time::{Duration, Instant};

use anstream::AutoStream;

pub struct Output {
    pub stream: BufWriter<AutoStream<StdoutLock<'static>>>,
    is_terminal: bool,
    flushed: Instant,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let stdout = io::stdout().lock();
        let is_terminal = stdout.is_terminal();
        // JSON has no styles to take out.
        let stream = if json { AutoStream::always_ansi(stdout) } else { AutoStream::auto(stdout) };
        Self { stream: BufWriter::with_capacity(32 << 10, stream), is_terminal, flushed: Instant::now() }
    }

    /// Ends a result. It is held back only if the next puzzle has been read already.
    pub fn end_result(&mut self, is_followed: bool) -> io::Result<()> {
        const LONGEST_HOLD: Duration = Duration::from_millis(20);
        if is_followed && !self.is_terminal && self.flushed.elapsed() < LONGEST_HOLD {
            return Ok(());
        }
        self.flushed = Instant::now();
        self.stream.flush()
    }
}
