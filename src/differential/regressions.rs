//! Single cases that random ones do not reach.

use super::judge::{Case, Objection};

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
