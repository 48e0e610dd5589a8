//! The promises of the `cnf` module that are not about solutions.

use clausoku_encodings::Deadline;
use clausoku_encodings::cnf::{CLAUSE_LIMIT, EncodeError, encode};
use clausoku_encodings::model::{Constraint, Model};

#[test]
fn dimacs_is_exact_and_comments_stay_inert() {
    let mut model = Model::default();
    let digit = model.new_var([1, 2, 5].into());
    let flag = model.new_bool();
    model.post(Constraint::Clause(vec![digit.takes(0), digit.takes(0)]), Some(flag), 0);
    let encoding = encode(&model, &[flag.var, digit], &Deadline::never()).unwrap();
    let shown = [!flag, flag, digit.takes(2)].map(|literal| encoding.literal(literal));
    let comments = ["--seed=1\n1 0\r", " p show 2 0"].map(String::from);
    let mut text = Vec::new();
    encoding.cnf().write_dimacs(&mut text, &comments, &shown).unwrap();
    let expected = "p cnf 4 5\nc t pmc\nc p show 1 4 0\nc --seed=1 1 0 \nc #  p show 2 0\n\
                    2 3 4 0\n-2 -3 0\n-2 -4 0\n-3 -4 0\n-1 2 0\n";
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}

#[test]
fn a_failed_write_is_reported() {
    let encoding = encode(&Model::default(), &[], &Deadline::never()).unwrap();
    assert!(encoding.cnf().write_dimacs(&mut [0; 4][..], &[], &[]).is_err());
}

#[test]
fn sizes_go_to_the_origin_that_caused_them() {
    let mut model = Model::default();
    let [shown, hidden] = [(); 2].map(|()| model.new_var([1, 2, 3].into()));
    model.post(Constraint::AllDifferent(vec![shown, hidden]), None, 4);
    model.post(Constraint::Clause(vec![shown.takes(0), !shown.takes(0)]), None, 6);
    let encoding = encode(&model, &[shown], &Deadline::never()).unwrap();
    let sizes = encoding.size_by_origin().iter();
    let sizes: Vec<_> =
        sizes.map(|(&origin, size)| (origin, size.variables, size.clauses, size.literals)).collect();
    assert_eq!(sizes, [(None, 3, 4, 9), (Some(4), 3, 7, 15), (Some(6), 0, 0, 0)]);
}

#[test]
fn a_cancelled_deadline_stops_the_work() {
    let deadline = Deadline::never();
    deadline.cancel();
    assert_eq!(encode(&Model::default(), &[], &deadline).unwrap_err(), EncodeError::Expired);
}

#[test]
fn domains_beyond_the_limit_are_refused() {
    let mut model = Model::default();
    let domain: std::sync::Arc<[i64]> = (0..10_000).collect();
    let vars = (0..CLAUSE_LIMIT / domain.len()).map(|_| model.new_var(domain.clone())).collect();
    model.post(Constraint::AllDifferent(vars), None, 5);
    assert_eq!(encode(&model, &[], &Deadline::never()).unwrap_err(), EncodeError::TooLarge { origin: 5 });
}
