//! Every command, end to end through the binary.

mod answers;
#[cfg(feature = "cadical")]
mod certificates;
mod conversions;
mod dimacs;
mod encodings;
mod exports;
mod files;
mod flags;
mod fpuzzles_solver;
mod inputs;
mod jobs;
mod manners;
mod pictures;
mod playable;
mod reasoning;
mod stored;
mod verdicts;
mod warnings;
mod workbench;

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const KILLER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/killer.rules.md");
const CLASSIC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/classic.txt");

/// A case file for one row of the digits 1 to 3, on which nothing holds but `rules`, from line 5.
fn row(cells: usize, rules: &str) -> String {
    format!("---\nboard: {{rows: 1, cols: {cells}, symbols: [1, 2, 3]}}\n---\n```rules\n{rules}\n```\n")
}

/// A scratch folder to run in. It starts with the puzzles `one`, `six`, `none` and `bad`.
struct Desk(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("one", row(3, "thermo r1c1-r1c2-r1c3"));
        desk.write("six", row(3, "cage r1c1-r1c2-r1c3"));
        desk.write("none", row(3, "cage r1c1-r1c2 total 6"));
        desk.write("bad", row(3, "warm: termo r1c1-r1c2"));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &[&str]) -> Run {
        self.pipe("", arguments)
    }

    /// Runs the words of `line`.
    fn line(&self, line: &str) -> Run {
        self.run(&Vec::from_iter(line.split(' ')))
    }

    fn pipe(&self, input: &str, arguments: &[&str]) -> Run {
        self.launch(env!("CARGO_BIN_EXE_clausoku"), input, arguments, &[])
    }

    fn launch(&self, program: &str, input: &str, arguments: &[&str], environment: &[(&str, &str)]) -> Run {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let mut command = Command::new(program);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").envs(environment.iter().copied());
        let output = command.args(arguments).current_dir(self.0.path()).stdin(stdin).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The lines that `--json` prints, given that the command ends with `status`.
    #[track_caller]
    fn json_lines(&self, arguments: &[&str], status: i32) -> Vec<Value> {
        let run = self.run(&[arguments, &["--json"]].concat());
        assert_eq!((run.status, &*run.err), (status, ""), "{arguments:?}: {}", run.out);
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn json(&self, arguments: &[&str], status: i32) -> Value {
        let [line] = self.json_lines(arguments, status).try_into().expect("one line");
        line
    }
}

impl Run {
    #[track_caller]
    fn prints(&self, status: i32, text: &str) {
        assert!(
            self.status == status && self.out.contains(text),
            "expected {status} and {text:?}: {self:#?}"
        );
    }

    #[track_caller]
    fn refuses(&self, text: &str) {
        assert!(self.status == 2 && self.out.is_empty() && self.err.contains(text), "{text:?}: {self:#?}");
    }
}
