//! The `serve` command: it turns the flags into the workbench's settings, and says where that is.

use std::io::{self, Write};
use std::time::Duration;

use clausoku::{Diagnostic, Options};
use serde_json::json;

use super::console::Console;
use super::parallel::cores;
use crate::serve::{Settings, Workbench, why_no_page};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

impl Console<'_> {
    pub fn serve(&mut self, options: Options, port: u16, opens_browser: bool) -> io::Result<()> {
        let settings = Settings {
            options,
            ignores_unknown: self.flags.ignore_unknown,
            timeout: self.flags.timeout.unwrap_or(DEFAULT_TIMEOUT),
            // With a few slots, one long query does not hold up the edits in another tab.
            most_queries: self.flags.jobs.map_or(cores().max(4), usize::from),
        };
        let workbench = match Workbench::listen(port, settings) {
            Ok(workbench) => workbench,
            Err(error) => {
                let fault = format!("cannot listen on port {port}: {error}; `--port` chooses another");
                return self.refuse(Diagnostic::new(fault));
            }
        };
        let address = workbench.address();
        match self.flags.json {
            true => self.json(&json!({ "address": address }))?,
            false => writeln!(self.out, "The workbench is at {address}. Ctrl-C stops it.")?,
        }
        self.out.flush()?;
        if let Some(notice) = why_no_page() {
            _ = writeln!(io::stderr(), "warning: only the routes work: {notice}");
        } else if opens_browser && open::that_detached(&address).is_err() {
            _ = writeln!(io::stderr(), "warning: no browser could be opened, so open that address yourself");
        }
        let Err(error) = workbench.run();
        self.refuse(Diagnostic::new(format!("cannot serve: {error}")))
    }
}
