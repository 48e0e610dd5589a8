//! The promises of the `cnf` module that are not about solutions.

use clausoku_encodings::Deadline;
use clausoku_encodings::cnf::{CLAUSE_LIMIT, EncodeError, Encodings};
use clausoku_encodings::model::{Constraint, Edge, Model, Relation, Term};
use itertools::Itertools;

#[test]
fn dimacs_is_exact_and_comments_stay_inert() {
    let mut model = Model::default();
    let digit = model.new_var([1, 2, 5].into());
    let flag = model.new_bool();
    model.post(Constraint::Clause(vec![digit.takes(0), digit.takes(0)]), Some(flag), 0);
    let encoding = Encodings::default().encode(&model, &[flag.var, digit], &Deadline::never()).unwrap();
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
    let encoding = Encodings::default().encode(&Model::default(), &[], &Deadline::never()).unwrap();
    assert!(encoding.cnf().write_dimacs(&mut [0; 4][..], &[], &[]).is_err());
}

#[test]
fn sizes_go_to_the_origin_that_caused_them() {
    let mut model = Model::default();
    let [shown, hidden] = [(); 2].map(|()| model.new_var([1, 2, 3].into()));
    model.post(Constraint::AllDifferent(vec![shown, hidden]), None, 4);
    model.post(Constraint::Clause(vec![shown.takes(0), !shown.takes(0)]), None, 6);
    let encoding = Encodings::default().encode(&model, &[shown], &Deadline::never()).unwrap();
    let sizes = encoding.size_by_origin().iter();
    let sizes: Vec<_> =
        sizes.map(|(&origin, size)| (origin, size.variables, size.clauses, size.literals)).collect();
    assert_eq!(sizes, [(None, 3, 4, 9), (Some(4), 3, 7, 15), (Some(6), 0, 0, 0)]);
}

#[test]
fn a_cancelled_deadline_stops_the_work() {
    let deadline = Deadline::never();
    deadline.cancel();
    assert_eq!(
        Encodings::default().encode(&Model::default(), &[], &deadline).unwrap_err(),
        EncodeError::Expired
    );
}

#[test]
fn domains_beyond_the_limit_are_refused() {
    let mut model = Model::default();
    let domain: std::sync::Arc<[i64]> = (0..10_000).collect();
    let vars = (0..CLAUSE_LIMIT / domain.len()).map(|_| model.new_var(domain.clone())).collect();
    model.post(Constraint::AllDifferent(vars), None, 5);
    assert_eq!(
        Encodings::default().encode(&model, &[], &Deadline::never()).unwrap_err(),
        EncodeError::TooLarge { origin: 5 }
    );
}

fn choosing(setting: &str) -> Encodings {
    let mut encodings = Encodings::default();
    encodings.set(setting).unwrap();
    encodings
}

#[test]
fn every_alternative_writes_clauses_of_its_own() {
    let mut model = Model::default();
    let vars = (0..3).map(|_| model.new_var((1..=9).collect())).collect_vec();
    let terms = vars.iter().map(|&var| Term::Scaled(1, var)).collect();
    let allowed = (0..81).map(|entry| entry % 4 == 0).collect();
    let nodes = vars.iter().map(|var| !var.takes(0)).collect();
    let edges = [[0, 1], [1, 2]].map(|ends| Edge { ends, literal: None }).to_vec();
    model.post(Constraint::AllDifferent(vars.clone()), None, 0);
    model.post(Constraint::Linear { terms, relation: Relation::Equal, bound: 15 }, None, 0);
    model.post(Constraint::Table { vars: vars[..2].to_vec(), allowed }, None, 0);
    model.post(Constraint::Connected { nodes, edges }, None, 0);
    let encode = |(family, name)| {
        let encodings = choosing(&format!("{family}={name}"));
        assert!(encodings.chosen().contains(&(family, name)));
        encodings.encode_for_search(&model, &vars, &Deadline::never()).unwrap().cnf().clone()
    };
    for (a, b) in Encodings::alternatives().tuple_combinations().filter(|(a, b)| a.0 == b.0) {
        assert_ne!(encode(a), encode(b), "{a:?} and {b:?}");
    }
}

#[test]
fn a_bad_setting_is_told_the_good_ones() {
    let fault = |setting| Encodings::default().set(setting).unwrap_err().to_string();
    assert!(fault("ladder").starts_with("write FAMILY=NAME"));
    assert_eq!(
        fault("sum\n=tree"),
        "there is no family `sum\\n`; the families are at-most-one, sums, tables, connectivity"
    );
    assert_eq!(
        fault("tables=ladder"),
        "there is no encoding `ladder` for tables; choose one of supports, conflicts, tuples"
    );
}

#[test]
fn clauses_that_must_stand_alone_cannot_be_lazy() {
    let encoded = choosing("connectivity=lazy").encode(&Model::default(), &[], &Deadline::never());
    assert_eq!(encoded.unwrap_err(), EncodeError::Incomplete);
}

#[test]
fn a_search_pays_nothing_for_what_is_fixed() {
    let mut model = Model::default();
    let vars = (0..9).map(|_| model.new_var((1..=9).collect())).collect_vec();
    model.post(Constraint::AllDifferent(vars.clone()), None, 0);
    for (place, var) in vars.iter().enumerate() {
        model.post(Constraint::Clause(vec![var.takes(place)]), None, 1);
    }
    let encoding = Encodings::default().encode_for_search(&model, &vars, &Deadline::never()).unwrap();
    // The one variable is the constant.
    assert_eq!((encoding.decisions(), encoding.cnf().variables(), encoding.cnf().len()), (0, 1, 1));
    assert_eq!(encoding.decode(|lit| lit.is_pos()), (0..9).collect_vec());
}
