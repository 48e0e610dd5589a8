//! Kinds of the setter's own: `custom-rules` fences, and libraries.

use std::fs;
use std::process::Command;

use clausoku::{Diagnostic, Options};
use tempfile::TempDir;

use super::{
    STRIP, assert_refused, assert_says, case, compile_with, count, count_with, refusal_with, stating,
};

const SMALL: &str = "parameters: {cells: set<cell>}, maths: '∀c∈cells: D(c) < 3'";

#[test]
fn a_custom_rule_answers_to_its_id_and_its_url() {
    let url = "https://example.org/small.md";
    for (names, reference) in [
        ("id: small".to_owned(), "#small"),
        ("id: '#small'".to_owned(), "#small"),
        ("url: '#small'".to_owned(), "#small"),
        (format!("url: '{url}'"), url),
        (format!("id: small, url: '{url}'"), url),
        (
            format!(
                "id: small, url: '{url}', name: Small, class: first-order, definition: Low., example: Any."
            ),
            "#small",
        ),
    ] {
        let custom = format!("- {{{names}, {SMALL}}}");
        assert_eq!(count(&case(STRIP, &format!("{reference} r1c1-r1c2"), &custom)), 12, "{names}");
        assert_eq!(count(&case(STRIP, &format!("big: not {reference} r1c1-r1c2"), &custom)), 15, "{names}");
    }
}

#[test]
fn faulty_custom_rules_are_refused() {
    let small = format!("- {{id: small, {SMALL}}}");
    let refused = |rules: &str, custom: &str, culprit, words| {
        assert_refused(&case(STRIP, rules, custom), culprit, words)
    };
    refused("#smal r1c1", &small, "#smal", "did you mean `#small`?");
    refused("small r1c1", &small, "small", "did you mean `#small`?");
    refused("cage r1c1", &small, "small", "no line uses the custom rule `#small`");
    refused("#small r1c1", &format!("{small}\n{small}"), "small", "defined twice");
    refused("#small", &small, "#small", "needs its cells");
    refused("#small r1c1 limit 2", &small, "limit", "has no parameter `limit`");
    refused("#a", "- maths: 'true'", "maths: 'true'", "needs an `id`");
    refused("#a", "- {id: a, math: 'true'}", "math", "did you mean `maths`?");
    refused("#a", "- {id: a, parameters: {n: numbr}, maths: 'true'}", "numbr", "did you mean `number`?");
    refused("#a", "- {id: a, parameters: {n: integer}, maths: 'true'}", "integer", "position");
    let needy =
        "- {id: a, parameters: {n: position}, needs: [{test: n > 0, asks: a positive n}], maths: 'true'}";
    refused("not #a n 0", needy, "not #a n 0", "`#a` needs a positive n");
}

#[test]
fn a_custom_rule_cannot_take_the_place_of_a_built_in_kind() {
    assert_refused(&case(STRIP, "cage r1c1", &format!("- {{url: cage, {SMALL}}}")), "cage", "ends in `.md`");
    let url = "https://rules.sudoku-sleuth.com/cage.md";
    assert_refused(
        &case(STRIP, &format!("{url} r1c1"), &format!("- {{url: {url}, {SMALL}}}")),
        url,
        "built-in",
    );
    let both = case(STRIP, "#cage r1c1-r1c2\ncage r1c1-r1c2", &format!("- {{id: cage, {SMALL}}}"));
    assert_eq!(count(&both), 6);
}

fn with_default(ty: &str, default: &str, line: &str, maths: &str) -> String {
    let parameter =
        format!("    x:\n      type: {ty}\n      description: Anything.\n      default: {default}");
    case(STRIP, line, &format!("- id: rule\n  parameters:\n{parameter}\n  maths: |\n    {maths}"))
}

#[test]
fn defaults_are_values_formulas_or_sentences() {
    for (ty, default, maths) in [
        ("number", "2.5", "x = 5/2"),
        ("number", "-1/3", "3 × x = −1"),
        ("position", "maximumDigit(𝔄) + 1", "x = 4"),
        ("position", "5 (the usual gap).", "x = 5"),
        ("position", "5.", "x = 5"),
        ("boolean", "true", "x"),
        ("boolean", "False; the line is open.", "¬x"),
        ("enum{up, down}", "down", "x = \"down\""),
        ("enum{up, down}", "'\"down\" unless stated.'", "x = \"down\""),
        ("Channel", "V.", "x = \"V\""),
        ("cell", "r1c2", "x = r1c2"),
        ("list<cell>", "[r1c2, r1c1]", "x = ⟨r1c2, r1c1⟩"),
        ("set<cell>", "C", "|x| = 3"),
        ("set<cell>", "Empty set.", "x = ∅"),
        ("list<digit>", "Empty list", "|x| = 0"),
        ("PairRelation", "{op: sum, value: 4}", "pairRelation(x, 1, 3)"),
        ("optional<number>", "No total is imposed.", "¬present(x)"),
        ("optional<number>", "null", "¬present(x)"),
        ("optional<number>", "3", "unwrap(x) = 3"),
        ("optional<string>", "No name is given.", "¬present(x)"),
        ("string", "two words", "x = \"two words\""),
        ("string", "'\"left\" unless stated.'", "x = \"left\""),
    ] {
        assert_eq!(count(&with_default(ty, default, "#rule", maths)), 27, "{default}");
    }
    assert_eq!(count(&with_default("digit", "1", "#rule x 3", "D(r1c1) < x")), 18);
    assert_refused(&with_default("number", "Required.", "#rule", "true"), "#rule", "needs `x`");
    assert_refused(&with_default("number", "The length of the line.", "#rule", "true"), "#rule", "needs `x`");
    assert_refused(&with_default("position", "2.5", "#rule", "true"), "2.5", "expected a whole number");
    assert_refused(&with_default("number", "colls", "#rule", "true"), "colls", "did you mean `cols`?");
}

const KIND_FILE: &str = "version: 1
kind: rising
aliases: [climb]
meaning: Each digit exceeds the one before it by `step` or more.
parameters:
  line: list<cell>
  step: {type: position, default: 1}
maths: |
  ∀p∈steps(line, false): D(p[1]) ≥ D(p[0]) + step
";

const PAGE: &str = "---
name: Capped
kind: capped
aliases: [Low Ceiling]
parameters:
  cells: {description: The marked cells., default: Required., type: set<cell>}
  cap: {description: The greatest digit., default: 2 (a low ceiling)., type: digit, shared: false}
---

# Capped

```text
not a formula
```

## Maths

Class: **first-order**.

```text
∀c ∈ cells:
  D(c) ≤ cap
```
";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn library(files: &[(&str, &str)]) -> Result<Options, Diagnostic> {
    let mut options = Options::default();
    options.catalogue.add_library(folder(files).path()).map(|()| options)
}

#[test]
fn a_library_holds_kind_files_and_pages() {
    let bound = "---\nkind: bound\nalias_of: capped\n---\n";
    let files =
        [("a.yaml", KIND_FILE), ("b.md", PAGE), ("c.md", bound), ("README.md", "# Mine"), ("d.txt", "?")];
    let options = library(&files).unwrap();
    for (rules, solutions) in [
        ("rising r1c1-r1c2", 9),
        ("climb r1c1-r1c2 step 2", 3),
        ("capped r1c1-r1c2", 12),
        ("not capped r1c1-r1c2 cap 1", 24),
        ("https://rules.sudoku-sleuth.com/capped.md r1c1\ncage r1c1-r1c2 total 4", 3),
    ] {
        assert_eq!(count_with(&case(STRIP, rules, ""), &options), solutions, "{rules}");
    }
    assert_says(&refusal_with(&case(STRIP, "bound", ""), &options), "bound", "has no formula of its own");
    assert_eq!(options.catalogue.describe("climb").unwrap().name(), "rising");
}

#[test]
fn the_example_of_a_kind_file_is_a_case_file() {
    let example = "example:\n  board:\n    rows: 1\n    cols: 2\n    symbols: [1, 2]\n  rule: rising r1c1-r1c2\n  satisfies: 1 2\n  breaks: 2 1";
    let options = library(&[("a.yaml", &format!("{KIND_FILE}{example}"))]).unwrap();
    assert_eq!(count_with(&options.catalogue.describe("rising").unwrap().example().unwrap().0, &options), 1);
}

#[test]
fn a_library_replaces_a_built_in_kind_with_a_warning() {
    let options = library(&[("a.md", &PAGE.replace("kind: capped", "kind: cage"))]).unwrap();
    let text = case(STRIP, "cage r1c1-r1c2", "");
    assert_eq!(count_with(&text, &options), 12);
    assert_says(&compile_with(&text, &options).unwrap().warnings()[0], "cage", "your library's `cage`");
}

#[test]
fn a_faulty_library_is_refused_at_its_own_line() {
    let fault = |files: &[(&str, &str)]| library(files).unwrap_err();
    assert!(fault(&[("notes.md", "# Nothing")]).message().contains("holds no kinds"));
    assert_says(&fault(&[("a.yaml", KIND_FILE), ("b.yml", KIND_FILE)]), "rising", "defined twice");
    assert_says(&fault(&[("a.yaml", &KIND_FILE.replace("version: 1", "version: 2"))]), "2", "version 1");
    assert_says(&fault(&[("a.yaml", &KIND_FILE.replace("meaning", "meening"))]), "meening", "`meaning`");
    assert_says(&fault(&[("a.yaml", &KIND_FILE.replace("rising", "My Kind"))]), "My Kind", "lower-case");

    let options = library(&[("capped.md", &PAGE.replace("≤ cap", "≤ cop"))]).unwrap();
    let fault = refusal_with(&case(STRIP, "capped r1c1", ""), &options);
    let at = fault.location().unwrap();
    assert_eq!((at.file.ends_with("capped.md"), at.line, at.column), (true, 22, 10));
}

#[test]
fn the_command_line_takes_a_library_and_a_bound() {
    let kinds = folder(&[("rising.yaml", KIND_FILE)]);
    let unbounded = stating("∃k∈ℤ: k > 3 × D(r1c1)");
    let puzzles = folder(&[("a.md", &case(STRIP, "rising r1c1-r1c2", "")), ("b.md", &unbounded)]);
    let run = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clausoku"));
        let output = command.current_dir(&puzzles).arg("count").args(arguments).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let library = kinds.path().to_str().unwrap();
    for (arguments, status, words) in [
        (&["a.md", "--library", library][..], 0, "exactly 9 solutions"),
        (&["a.md"], 2, "there is no kind `rising`"),
        (&["b.md", "--integer-bound", "7"], 0, "exactly 18 solutions"),
        (&["b.md", "--integer-bound", "7"], 0, "assumed to lie within ±7"),
        (&["b.md"], 2, "--integer-bound"),
    ] {
        let (code, said) = run(arguments);
        assert!(code == status && said.contains(words), "{arguments:?}: {code} {said}");
    }
}
