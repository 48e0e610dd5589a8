//! Single cases that random ones do not reach.

use clausoku::{Compare, Compiled, Count, Deadline};

use super::judge::{Case, Objection, options};

fn case(rules: &str) -> Case {
    Case { board: "{rows: 1, cols: 3, symbols: [1, 2, 6]}".into(), rules: rules.into(), ..Case::default() }
}

#[test]
fn a_negative_power_of_a_wide_number_is_refused_as_too_wide() {
    let refusal = case("unknown n: [1,100000]\nrule n^(−1) < D(r1c1)").judge().err();
    assert!(
        matches!(&refusal, Some(Objection::Refused(why)) if why.contains("too many possible values")),
        "{refusal:?}"
    );
}

#[test]
fn the_range_of_values_may_read_a_shading_that_no_rule_reads() {
    let library = tempfile::tempdir().unwrap();
    let kind = "version: 1\nkind: tinted\nmeaning: Each cell counts as 0 or 1.\n\
        values: '{0, |H ∩ {r1c1}|}'\nmaths: '∀c∈C: V(c) = face(c) mod 2'\n";
    std::fs::write(library.path().join("tinted.yaml"), kind).unwrap();
    let (mut options, deadline) = (options(Compare::Exact), Deadline::never());
    options.catalogue.add_library(library.path()).unwrap();
    let compiled = Compiled::new(&case("tinted").puzzle().unwrap(), &options, &deadline).unwrap();
    assert_eq!(compiled.count(None, &deadline).unwrap(), Count::Exact(27));
}

#[test]
fn a_declaration_may_ask_for_a_place_on_an_earlier_route() {
    let case = case("unknown P: path from r1c1 to r1c3\nunknown R: partition size (place(P, r1c2))");
    let deadline = Deadline::never();
    let compiled = Compiled::new(&case.puzzle().unwrap(), &options(Compare::Exact), &deadline).unwrap();
    assert_eq!(compiled.count(None, &deadline).unwrap(), Count::Exact(27));
}

#[test]
fn a_tree_may_divide_by_a_quotient_that_is_never_whole() {
    let number = |value: i8| format!(r#"{{"op":"number","value":{value}}}"#);
    let over = |left: String, right: String| format!(r#"{{"op":"/","left":{left},"right":{right}}}"#);
    let tree = over(r#"{"op":"letter","name":"A"}"#.into(), over(number(1), number(3)));
    let case = Case {
        board: "{rows: 1, cols: 1, symbols: [1, 2]}".into(),
        rules: format!("not #own t {tree}"),
        custom_rule: Some((
            "t: expression".into(),
            "∃j:list<position>: |j| = 1 ∧ eval(t, j) = D(r1c1)".into(),
        )),
        ..Case::default()
    };
    assert!(!matches!(case.judge(), Err(Objection::Fault(_) | Objection::Malformed(_))));
}
