//! No flag is ignored in silence.

use super::{CLASSIC, Desk};

const KIND: &str = "version: 1\nkind: NAME\nmeaning: It falls.\nparameters: {line: list<cell>}\nmaths: D(line[0]) > D(line[1])\n";

#[test]
fn a_flag_that_would_have_no_effect_gets_a_warning() {
    let desk = Desk::new();
    for (command, flag) in [
        ("export one", "--backend batsat"),
        ("export one", "--seed 0"),
        ("stats one", "--no-presolve"),
        ("decode one model", "--backend cp"),
        ("verify one proof", "--compare exact"),
        ("verify one proof", "--integer-bound 5"),
        ("convert one --to json", "--encoding sums=tree"),
        ("render one", "--backend cp"),
        ("conflict none", "--compare digits"),
        ("check one 123", "--compare answer"),
        ("sets one", "--backend batsat"),
        ("explain one --links", "--seed 1"),
        ("generate --method top-down", "--format iss"),
        ("stats one --compare-encodings", "--backend cp"),
        ("rules", "--timeout 1"),
        ("man", "--jobs 1"),
        ("solve one --backend cp", "--encoding sums=tree"),
        ("solve one --backend auto", "--no-presolve"),
    ] {
        let name = flag.split(' ').next().unwrap();
        let (with, without) = (desk.line(&format!("{command} {flag}")), desk.line(command));
        assert!(with.err.contains(&format!("warning: {name} has no effect")), "{command}: {with:?}");
        assert!(with.status == without.status && !without.err.contains("has no effect"), "{command}");
    }
    for command in [
        "explain one --links --fog",
        "explain one --view rn --rules single",
        "explain one --view rn --max-length 3",
        "sets one --prove r1c1=1 --links all",
        "unique one --cube 1/2 --trust-presolve",
        "generate --method top-down --force",
    ] {
        desk.line(command).refuses("cannot be used with");
    }
    desk.line("render one --force").refuses("--output");
    desk.write("open", "sudoku 4x4\ncage r1c1-r1c2 total ?");
    desk.line("candidates open --counts").refuses("has yet to be chosen");
}

#[test]
fn a_backend_that_does_only_part_of_the_work_is_said_to() {
    let desk = Desk::new();
    assert!(desk.line("conflict none --backend cp").err.contains("works beside `cp`"));
    assert_eq!(desk.line("conflict none --backend batsat").err, "");
    if cfg!(feature = "cadical") {
        for (backend, warnings) in [("auto", 0), ("cadical", 0), ("cp", 1), ("batsat", 1)] {
            let line = desk.json(&["unique", "one", "--proof", "proof", "--backend", backend], 0);
            assert_eq!(
                (&line["prover"], line["warnings"].as_array().unwrap().len()),
                (&"cadical".into(), warnings)
            );
        }
        desk.line("unique one --proof proof --backend false").refuses("the solver `false` failed");
    }
}

#[test]
fn a_flag_counts_on_both_sides_of_the_command() {
    let desk = Desk::new();
    desk.write("count/falls.yaml", KIND.replace("NAME", "falls"));
    desk.write("more/drops.yaml", KIND.replace("NAME", "drops"));
    desk.write("both", super::row(3, "falls r1c1-r1c2\ndrops r1c2-r1c3"));
    desk.line("--library count count both --library more").prints(0, "exactly 1 solution");
    desk.line("--compare digits count one --compare exact").refuses("cannot be used multiple times");
}

#[test]
fn unbias_weighs_a_single_puzzle_and_each_line_of_json() {
    let desk = Desk::new();
    desk.run(&["rate", CLASSIC, "--unbias"]).prints(0, "weighted");
    assert!(desk.json(&["rate", CLASSIC, "--unbias"], 0)["weight"].as_f64().unwrap() > 1.0);
}

#[test]
fn convert_knows_the_kinds_of_a_library() {
    let desk = Desk::new();
    for name in ["falls", "thermo"] {
        desk.write(&format!("{name}/{name}.yaml"), KIND.replace("NAME", name));
        desk.write("own", format!("sudoku 4x4\n{name} r1c1-r1c2"));
        let convert = |format| desk.run(&["convert", "own", "--library", name, "--to", format]);
        desk.pipe(&convert("json").out, &["count", "-", "--library", name]).prints(0, "exactly 144");
        convert("fpuzzles").refuses(&format!("cannot express your library's `{name}`"));
    }
    desk.line("convert own --library falls --to fpuzzles").prints(0, "https://");
    desk.write(
        "own",
        r#"sudoku 4x4
any-of clues [{"rule": "falls", "args": {"line": ["r1c1", "r1c2"]}}]"#,
    );
    desk.line("convert own --library falls --to fpuzzles").refuses("your library's `falls`");
}
