//! The `serve` command: it turns the flags into a server's settings, and says where that is.

use std::io::{self, Write};

use serde_json::json;

use super::console::Console;
use super::parallel::cores;
use crate::serve::{Server, Settings, fpuzzles, why_no_page, workbench};
use crate::{Diagnostic, Options};

impl Console<'_> {
    pub fn serve(&mut self, options: Options, port: Option<u16>, opens_browser: bool) -> io::Result<()> {
        let Some(server) = self.listen(options, port.unwrap_or(workbench::PORT))? else { return Ok(()) };
        let address = format!("http://127.0.0.1:{}/", server.port);
        self.announce("The workbench", &address)?;
        if let Some(notice) = why_no_page() {
            _ = writeln!(io::stderr(), "warning: only the routes work: {notice}");
        } else if opens_browser && open::that_detached(&address).is_err() {
            _ = writeln!(io::stderr(), "warning: no browser could be opened, so open that address yourself");
        }
        let Err(error) = workbench::run(server);
        self.refuse(Diagnostic::new(format!("cannot serve: {error}")))
    }

    pub fn serve_fpuzzles(&mut self, options: Options, port: Option<u16>) -> io::Result<()> {
        let Some(server) = self.listen(options, port.unwrap_or(fpuzzles::PORT))? else { return Ok(()) };
        self.announce("The solver for f-puzzles", &format!("ws://127.0.0.1:{}", server.port))?;
        let Err(error) = fpuzzles::run(server);
        self.refuse(Diagnostic::new(format!("cannot serve: {error}")))
    }

    /// `None` once it has said why it cannot.
    fn listen(&mut self, options: Options, port: u16) -> io::Result<Option<Server>> {
        let settings = Settings {
            options,
            ignores_unknown: self.flags.ignore_unknown,
            timeout: self.flags.timeout,
            // With a few slots, one long query does not hold up the edits in another tab.
            most_queries: self.flags.jobs.map_or(cores().max(4), usize::from),
        };
        Server::listen(port, settings).map(Some).or_else(|error| {
            let fault = format!("cannot listen on port {port}: {error}; `--port` chooses another");
            self.refuse(Diagnostic::new(fault)).map(|()| None)
        })
    }

    fn announce(&mut self, what: &str, address: &str) -> io::Result<()> {
        match self.flags.json {
            true => self.json(&json!({ "address": address }))?,
            false => writeln!(self.out, "{what} is at {address}. Ctrl-C stops it.")?,
        }
        self.out.flush()
    }
}
