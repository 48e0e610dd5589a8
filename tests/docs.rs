//! Runs every command that the README and the pages in `docs/` show, and keeps their generated parts current.
//!
//! Each page has a scratch folder with a copy of `fixtures/`, in which bash runs its commands in order.
//!
//! | In a page | Meaning |
//! |---|---|
//! | A fence whose label ends in `file=NAME` | A file, for the commands below it. |
//! | A line of an `sh` fence | A command, which must succeed. `\` continues it. |
//! | A line of a `console` fence that starts with `$ ` | A command. It must print the lines below it, standard output first, or succeed if there are none. A line `...` stands for any lines. |
//! | A comment that ends in `exits with N` | The command must end with that status. |
//!
//! `cargo run -- …` is run as `clausoku …`.
//! A command in any other block, or a program that is in none of the lists below, fails the test.
//!
//! `CLAUSOKU_BLESS=1 cargo test --test docs` rewrites the generated parts.

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use clausoku::Catalogue;
use clausoku_language::rules::{Word, vocabulary};
use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use tempfile::TempDir;

/// The first words of the commands that are shown and not run, and why.
const NOT_RUN: &[(&str, &str)] = &[
    ("cargo", "it would build, install or time the project inside its own test"),
    ("pip install", "it builds the package; `.ci/run` does, and runs its manual"),
    (".ci/run", "it runs this test"),
    ("scripts/check-install", "it makes three release builds"),
    ("scripts/check-imports", "it reads the source; `.ci/run` runs it"),
    ("scripts/build-page", "it makes a release build; `.ci/run` runs it"),
    ("python3 -m http.server", "it runs until it is stopped"),
    ("web/run-wasm.js", "it needs a built page; `.ci/run` runs it"),
    ("scripts/bench-workbench", "it is a benchmark, and needs a browser"),
    ("scripts/fuzz", "it builds the fuzz targets, and runs them for minutes"),
    ("scripts/cluster.py", "it needs Dask; `.ci/run` tests it"),
    ("lrat-trim", "it is seldom installed; `scripts/check-certificates` builds and runs it"),
    ("clausoku serve", "it runs until it is stopped"),
];

/// The programs that are always there.
const PROGRAMS: &[&str] = &["clausoku", "cat", "echo", "grep", "head", "mkdir"];

/// The programs that CI installs. Elsewhere, a fence stops aloud at one that is missing.
const SOLVERS: &[&str] = &["cadical", "minisat", "picosat"];

fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn read(file: &str) -> String {
    fs::read_to_string(path(file)).unwrap_or_else(|error| panic!("{file}: {error}")).replace("\r\n", "\n")
}

/// Every file under a folder of the project, by its path from the root.
fn files_under(folder: &str) -> Vec<String> {
    let names = fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let files = names.map(|name| format!("{folder}/{}", name.display())).sorted();
    files.flat_map(|file| if path(&file).is_dir() { files_under(&file) } else { vec![file] }).collect()
}

/// The label and the text of each block of code. An indented one has no label.
fn blocks(page: &str) -> Vec<(String, String)> {
    let (mut events, mut blocks) = (Parser::new(page), Vec::new());
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(kind)) = event {
            let label = if let CodeBlockKind::Fenced(label) = kind { label.into_string() } else { "".into() };
            let texts = events.by_ref().map_while(|event| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            blocks.push((label, texts.collect()));
        }
    }
    blocks
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        ([line, shown @ ..], [same, printed @ ..]) => line == same && matches(shown, printed),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// A command, and the output that is shown below it.
struct Example {
    command: String,
    shown: String,
}

fn examples(label: &str, text: &str) -> Result<Vec<Example>, String> {
    let example = |command: &str, shown: &str| Example {
        command: command.replacen("cargo run -- ", "clausoku ", 1),
        shown: shown.into(),
    };
    let text = text.replace("\\\n", "");
    match label {
        "sh" => {
            let commands =
                text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
            Ok(commands.map(|command| example(command, "")).collect())
        }
        "console" => {
            let sessions =
                text.strip_prefix("$ ").ok_or("a `console` fence must start with `$ `")?.split("\n$ ");
            let sessions = sessions.map(|session| session.split_once('\n').unwrap_or((session, "")));
            Ok(sessions.map(|(command, shown)| example(command, shown)).collect())
        }
        _ => {
            let is_shell =
                ["bash", "zsh", "shell", "sh ", "console "].iter().any(|shell| label.starts_with(shell));
            let is_command = |line: &&str| {
                let mut parts = line.split(['|', '&', ';']).map(str::trim_start);
                is_shell
                    || parts
                        .any(|part| ["$ ", "clausoku ", "cargo "].iter().any(|start| part.starts_with(start)))
            };
            let stray = text.lines().find(is_command);
            stray.map_or(Ok(vec![]), |line| Err(format!("`{line}` belongs in an `sh` or `console` fence")))
        }
    }
}

impl Example {
    /// The words of each program that it calls, without the variables set before them.
    fn calls(&self) -> Result<Vec<Vec<String>>, String> {
        let parted = self.command.replace("&&", "|").replace(';', "|").replace('|', " | ");
        let words = shlex::split(&parted).ok_or("it leaves a quote open")?;
        let calls = words.split(|word| word == "|").filter(|call| !call.is_empty());
        Ok(calls.map(|call| call.iter().skip_while(|word| word.contains('=')).cloned().collect()).collect())
    }

    fn stated_status(&self) -> Option<i32> {
        self.command.rsplit_once(" # ")?.1.rsplit_once("exits with ")?.1.trim().parse().ok()
    }

    fn run(&self, folder: &Path) -> Result<(), String> {
        let binaries = Path::new(env!("CARGO_BIN_EXE_clausoku")).parent().unwrap();
        let inherited = env::var_os("PATH").unwrap_or_default();
        let search =
            env::join_paths([binaries.into()].into_iter().chain(env::split_paths(&inherited))).unwrap();
        let mut shell = Command::new("bash");
        shell.args(["-eo", "pipefail", "-c", &self.command]).current_dir(folder);
        // A page may write under `~`.
        shell.env_clear().env("PATH", search).env("HOME", folder).env("TMPDIR", env::temp_dir());
        let output = shell.output().map_err(|error| format!("bash cannot be run: {error}"))?;
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();

        let shown = lines(&self.shown);
        if !shown.is_empty() && !matches(&shown, &lines(&printed)) {
            return Err(format!("it prints:\n{printed}\nbut the page shows:\n{}", self.shown));
        }
        let shows_result = shown.iter().any(|&line| line != "...");
        match self.stated_status().or((!shows_result).then_some(0)) {
            Some(status) if output.status.code() != Some(status) => {
                Err(format!("it must exit with {status}, but ends with {}:\n{printed}", output.status))
            }
            _ => Ok(()),
        }
    }
}

fn is_excused(call: &[String]) -> bool {
    let line = call.join(" ") + " ";
    let starts = |words: &str| line.starts_with(&format!("{words} "));
    NOT_RUN.iter().any(|(words, _)| starts(words)) && !starts("cargo run")
}

/// Refuses a line of which any part would go unchecked without an entry in [`NOT_RUN`].
fn is_to_be_run(calls: &[Vec<String>]) -> Result<bool, String> {
    let is_run = !calls.iter().all(|call| is_excused(call));
    for call in calls {
        let program = call.first().map_or("", String::as_str);
        if is_excused(call) {
            if is_run {
                return Err(format!("`{program}` is not run, so give it a line of its own"));
            } else if program.contains('/') && !path(program).is_file() {
                return Err(format!("there is no `{program}`"));
            }
        } else if !PROGRAMS.contains(&program) && !SOLVERS.contains(&program) {
            return Err(format!("`{program}` is in none of the lists in tests/docs.rs"));
        }
    }
    Ok(is_run)
}

/// What a call needs, if this machine or this build lacks it.
fn lack(call: &[String]) -> Option<String> {
    let backend = call.iter().skip_while(|&word| word != "--backend").nth(1).map(String::as_str);
    let is_built_in = backend == Some("cadical");
    if !cfg!(feature = "cadical") && (is_built_in || call.iter().any(|word| word == "--proof")) {
        return Some("THIS BUILD HAS NO CaDiCaL".into());
    }
    let external = backend
        .filter(|_| !is_built_in)
        .and_then(|line| line.trim_start_matches("external:").split(' ').next());
    let mut programs = external.into_iter().chain([call[0].as_str()]);
    let missing = programs.find(|program| SOLVERS.contains(program) && which::which(program).is_err())?;
    assert!(env::var_os("CI").is_none(), "CI must install `{missing}`");
    Some(format!("`{missing}` IS NOT INSTALLED"))
}

/// How many commands the page runs, or the first that does not do as it shows.
fn run_examples(page: &str) -> Result<usize, String> {
    let (folder, mut commands) = (TempDir::new().unwrap(), 0);
    let write = |name: &str, bytes: &[u8]| {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, bytes)).unwrap();
    };
    files_under("fixtures").iter().for_each(|file| write(file, &fs::read(path(file)).unwrap()));
    for (label, text) in blocks(page) {
        if let Some((_, name)) = label.split_once("file=") {
            write(name, text.as_bytes());
            continue;
        }
        for example in examples(&label, &text)? {
            let blame = |fault| format!("`{}`: {fault}", example.command);
            let calls = example.calls().map_err(blame)?;
            if !is_to_be_run(&calls).map_err(blame)? {
                continue;
            }
            if let Some(lack) = calls.iter().find_map(|call| lack(call)) {
                // The harness would swallow `eprintln!`.
                let notice = format!("\n*** {lack}: a fence is not run from `{}` on ***\n", example.command);
                io::stderr().write_all(notice.as_bytes()).unwrap();
                break;
            }
            example.run(folder.path()).map_err(blame)?;
            commands += 1;
        }
    }
    Ok(commands)
}

#[test]
fn each_command_does_what_its_page_shows() {
    let pages =
        files_under("docs").into_iter().filter(|file| file.ends_with(".md")).chain(["README.md".into()]);
    let run = |page: String| run_examples(&read(&page)).map_err(|fault| format!("{page}: {fault}"));
    let (commands, faults): (Vec<_>, Vec<_>) = thread::scope(|scope| {
        let running = pages.map(|page| scope.spawn(move || run(page))).collect_vec();
        running.into_iter().map(|page| page.join().unwrap()).partition_result()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(commands.iter().any(|&count| count > 0), "no page runs anything");
}

fn run_fence(label: &str, text: &str) -> Result<usize, String> {
    run_examples(&format!("```{label}\n{text}\n```"))
}

#[test]
fn a_page_that_shows_something_else_is_caught() {
    let run = |shown| run_fence("console", &format!("$ clausoku rules cage\n{shown}"));
    assert_eq!(run("## cage\n...\nFormula:\n..."), Ok(1));
    for shown in ["## cage", "## arrow\n...", "...\nFormula:\n...\n## cage\n..."] {
        assert!(run(shown).is_err_and(|fault| fault.contains("but the page shows")), "{shown}");
    }
}

#[test]
fn a_command_must_succeed_or_state_its_status() {
    let passing =
        "# Two.\ncargo run -- rules \\\n  cage > out\n\nclausoku rules nothing  # so it exits with 2";
    assert_eq!(run_fence("sh", passing), Ok(2));
    for (label, text) in [
        ("sh", "clausoku rules nothing"),
        ("sh", "clausoku rules nothing | cat"),
        ("sh", "clausoku rules cage  # exits with 1"),
        ("console", "$ clausoku rules nothing"),
        ("console", "$ clausoku rules nothing\n..."),
    ] {
        assert!(run_fence(label, text).is_err_and(|fault| fault.contains("must exit with")), "{text}");
    }
}

#[test]
fn no_command_is_passed_over_without_a_reason() {
    assert_eq!(run_fence("sh", "CLAUSOKU_BLESS=1 cargo test\nscripts/fuzz 60"), Ok(0));
    for (label, text, reason) in [
        ("sh", "generate | clausoku unique -", "none of the lists"),
        ("sh", "cargo run -q -- rules", "none of the lists"),
        ("sh", "cargo build; clausoku rules", "a line of its own"),
        ("console", "clausoku rules", "must start with"),
        ("text", "cat grid | clausoku unique -", "belongs in"),
        ("bash", "ls", "belongs in"),
    ] {
        assert!(run_fence(label, text).is_err_and(|fault| fault.contains(reason)), "{text}");
    }
    assert!(run_examples("Try:\n\n    clausoku rules\n").is_err_and(|fault| fault.contains("belongs in")));
}

/// Everything below the marker in `page` must be `generated`.
fn assert_current(page: &str, generated: &str) {
    const MARKER: &str = "<!-- The rest is generated: CLAUSOKU_BLESS=1 cargo test --test docs -->\n";
    let text = read(page);
    let (written, _) = text.split_once(MARKER).unwrap_or_else(|| panic!("{page} has no line {MARKER}"));
    assert_written(page, &[written, MARKER, generated].concat());
}

fn assert_written(file: &str, text: &str) {
    if env::var_os("CLAUSOKU_BLESS").is_some_and(|value| value == "1") {
        fs::write(path(file), text).unwrap();
    } else {
        assert!(read(file) == text, "{file} is out of date: run `CLAUSOKU_BLESS=1 cargo test --test docs`");
    }
}

#[test]
fn the_guides_picture_is_current() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clausoku"));
    let drawn =
        command.args(["render", "--solution"]).arg(path("fixtures/killer.rules.md")).output().unwrap();
    assert_written("docs/killer.svg", &String::from_utf8(drawn.stdout).unwrap());
}

#[test]
fn the_reference_of_kinds_is_current() {
    let catalogue = Catalogue::default();
    let names = catalogue.names();
    let index = names.chunks(5).map(|row| row.iter().map(|name| format!("[{name}](#{name})")).join(" · "));
    let mut text = format!("\n{}\n", index.format(" ·\n"));
    names.iter().for_each(|name| write!(text, "\n{}", catalogue.describe(name).unwrap()).unwrap());
    text += "\n## Kinds that are not supported\n\nThese Open Rules kinds are refused by name.\n\n";
    for line in read("crates/language/src/rules/unsupported.txt").lines() {
        writeln!(text, "{}", line.split_whitespace().map(|name| format!("`{name}`")).format(" ")).unwrap();
    }
    assert_current("docs/reference/kinds.md", &text);
}

/// Each section of the prelude becomes a table of signatures and their comments.
#[test]
fn the_reference_of_names_is_current() {
    let mut text = String::new();
    for (title, words) in &vocabulary().into_iter().chunk_by(|word| word.section) {
        writeln!(text, "\n### {title}\n\n| Name | Meaning |\n|---|---|").unwrap();
        for Word { signature, meaning, .. } in words {
            assert!(!meaning.is_empty(), "`{signature}` needs a comment in the prelude");
            writeln!(text, "| `{}` | {} |", signature.replace('|', "\\|"), meaning.replace('|', "\\|"))
                .unwrap();
        }
    }
    assert_current("docs/reference/language.md", &text);
}
