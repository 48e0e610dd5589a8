//! Runs the examples in the documentation, and keeps its generated parts current.
//!
//! In a page, a fence whose label ends in `file=NAME` is a file. In a fence labelled `console`, each
//! line that starts with `$ clausoku` is run among the files above it, and must print the lines
//! that follow: standard output, then standard error. A line `...` stands for any lines.
//!
//! `CLAUSOKU_BLESS=1 cargo test --test docs` rewrites the generated parts.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use clausoku::Catalogue;
use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use tempfile::TempDir;

/// The pages whose examples are run.
const PAGES: &[&str] = &[
    "docs/writing-rules.md",
    "docs/unknowns.md",
    "docs/language.md",
    "docs/json.md",
    "docs/setting.md",
    "docs/logic.md",
];

fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn read(file: &str) -> String {
    fs::read_to_string(path(file)).unwrap_or_else(|error| panic!("{file}: {error}")).replace("\r\n", "\n")
}

/// The label and the text of each fence.
fn fences(page: &str) -> Vec<(String, String)> {
    let (mut events, mut fences) = (Parser::new(page), Vec::new());
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) = event {
            let texts = events.by_ref().map_while(|event| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            fences.push((label.into_string(), texts.collect()));
        }
    }
    fences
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

/// How many commands the page runs, or the first that prints something else.
fn run_examples(page: &str) -> Result<usize, String> {
    let (folder, mut commands) = (TempDir::new().unwrap(), 0);
    for (label, text) in fences(page) {
        if let Some((_, name)) = label.split_once("file=") {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, text)).unwrap();
        } else if label == "console" {
            for session in format!("\n{text}").split("\n$ ").skip(1) {
                let (command, shown) = session.split_once('\n').unwrap_or((session, ""));
                let arguments = command.strip_prefix("clausoku ").and_then(shlex::split);
                let mut program = Command::new(env!("CARGO_BIN_EXE_clausoku"));
                program.args(arguments.ok_or_else(|| format!("cannot run `{command}`"))?);
                let output = program.current_dir(&folder).env("NO_COLOR", "1").output().unwrap();
                let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                if !matches(&lines(shown), &lines(&printed)) {
                    return Err(format!("`{command}` prints:\n{printed}\nbut the page shows:\n{shown}"));
                }
                commands += 1;
            }
        }
    }
    Ok(commands)
}

#[test]
fn each_command_prints_what_its_page_shows() {
    for page in PAGES {
        let commands = run_examples(&read(page)).unwrap_or_else(|fault| panic!("{page}: {fault}"));
        assert!(commands > 0, "{page} runs nothing");
    }
}

#[test]
fn a_page_that_shows_something_else_is_caught() {
    let page = |shown| format!("```console\n$ clausoku rules cage\n{shown}\n```");
    assert_eq!(run_examples(&page("## cage\n...\nFormula:\n...")), Ok(1));
    for shown in ["## cage", "## arrow\n...", "...\nFormula:\n...\n## cage\n..."] {
        assert!(run_examples(&page(shown)).is_err(), "{shown}");
    }
}

/// Everything below the marker in `page` must be `generated`.
fn assert_current(page: &str, generated: &str) {
    const MARKER: &str = "<!-- The rest is generated: CLAUSOKU_BLESS=1 cargo test --test docs -->\n";
    let text = read(page);
    let (written, rest) = text.split_once(MARKER).unwrap_or_else(|| panic!("{page} has no line {MARKER}"));
    if env::var_os("CLAUSOKU_BLESS").is_some_and(|value| value == "1") {
        fs::write(path(page), [written, MARKER, generated].concat()).unwrap();
    } else {
        assert!(rest == generated, "{page} is out of date: run `CLAUSOKU_BLESS=1 cargo test --test docs`");
    }
}

#[test]
fn the_reference_of_kinds_is_current() {
    let catalogue = Catalogue::default();
    let names = catalogue.names();
    let index = names.chunks(5).map(|row| row.iter().map(|name| format!("[{name}](#{name})")).join(" · "));
    let mut text = format!("\n{}\n", index.format(" ·\n"));
    names.iter().for_each(|name| write!(text, "\n{}", catalogue.describe(name).unwrap()).unwrap());
    text += "\n## Kinds that are not supported\n\nThese Open Rules kinds are refused by name.\n\n";
    for line in read("src/rules/unsupported.txt").lines() {
        writeln!(text, "{}", line.split_whitespace().map(|name| format!("`{name}`")).format(" ")).unwrap();
    }
    assert_current("docs/kinds.md", &text);
}

/// Each section of the prelude becomes a table of signatures and their comments.
#[test]
fn the_reference_of_names_is_current() {
    let (prelude, mut text) = (read("src/rules/prelude.txt"), String::new());
    for section in prelude.split("\n## ").skip(1) {
        let (title, declarations) = section.split_once('\n').unwrap();
        writeln!(text, "\n### {title}\n\n| Name | Meaning |\n|---|---|").unwrap();
        let joined = declarations.replace("\n  ", "\0");
        for declaration in joined.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (code, comments): (Vec<_>, Vec<_>) =
                declaration.split('\0').map(|line| line.split_once(" # ").unwrap_or((line, ""))).unzip();
            let code = code.iter().flat_map(|line| line.split_whitespace()).join(" ");
            let (word, code) = code.trim_end_matches(';').split_once(' ').unwrap();
            let (signature, body) = split_definition(code);
            let comment = comments.iter().filter(|comment| !comment.is_empty()).join(" ");
            let meaning = match body {
                Some(body) if word == "type" => format!("the type `{body}`"),
                Some(body) if comment.is_empty() => format!("`{body}`"),
                _ => comment,
            };
            assert!(!meaning.is_empty(), "`{signature}` needs a comment in the prelude");
            writeln!(text, "| `{}` | {} |", signature.replace('|', "\\|"), meaning.replace('|', "\\|"))
                .unwrap();
        }
    }
    assert_current("docs/language.md", &text);
}

/// Splits a declaration at the `=` that is in no brackets.
fn split_definition(code: &str) -> (&str, Option<&str>) {
    let is_outside = |&at: &usize| code[..at].matches('(').count() == code[..at].matches(')').count();
    let at = code.match_indices(" = ").map(|(at, _)| at).find(is_outside);
    at.map_or((code, None), |at| (&code[..at], Some(&code[at + 3..])))
}
