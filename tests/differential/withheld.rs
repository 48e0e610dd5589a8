//! A rule that is too large to ground, and is left to the judge, must give what it gives when it is small.

use clausoku::request::Session;
use clausoku::{Compare, Deadline, Options};
use serde_json::{Value, json};

use super::engines::Engine;
use super::judge::options;

const BOARD: &str = "---\nboard: {rows: 2, cols: 2, symbols: [1, 2, 3]}\n---\n";

/// The same rule, with a part that the compiler runs out of steps on, and that the judge never comes to.
fn bloated(formula: &str) -> String {
    format!("rule let holds = ({formula}); holds and (holds or (forall a in [0,100): |[0,999999]| > a))")
}

fn ask(text: &str, query: &str, options: &Options) -> Value {
    let request = json!({ "puzzle": { "text": text }, "query": { "type": query } });
    let request = serde_json::from_value(request).unwrap();
    serde_json::to_value(Session::new(options.clone()).respond(&request, &Deadline::never())).unwrap()
}

fn is_refused(response: &Value) -> bool {
    response["error"]["message"].as_str().is_some_and(|message| message.contains("limit of 15000000 steps"))
}

#[test]
fn the_count_is_that_of_the_grounded_rule() {
    let cases: [(&str, &[&str]); 7] = [
        ("", &["D(r1c1) + D(r2c2) = D(r1c2)"]),
        ("", &["D(r1c1) < D(r1c2)", "D(r2c1) != D(r1c2)"]),
        (
            "unknown R: partition connected true\nrule samePartition(R, r1c1, r1c2) iff D(r1c1) = 1",
            &["|R| = 2"],
        ),
        ("witness S: subset C\nrule sum_D(S) = 5", &["r1c1 in S"]),
        ("unknown P: path from r1c1", &["forall c in P.cells: D(c) = place(P, c) + 1"]),
        ("value-modifier factor 2 offset 0", &["V(r1c1) + V(r2c2) = 8"]),
        ("unknown X: cells 1x1 at r4c1", &["D(r4c1) = D(r1c1) + 1"]),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut engines = Engine::ALL.into_iter().cycle();
    for (before, formulas) in cases {
        let text = |rule: fn(&str) -> String| {
            formulas.iter().fold(format!("{BOARD}{before}"), |text, formula| text + "\n" + &rule(formula))
        };
        let (small, large) = (text(|formula| format!("rule {formula}")), text(bloated));
        for compare in [Compare::Answer, Compare::Digits] {
            let options = engines.next().unwrap().options(&mut rng, options(compare));
            let [expected, found] = [&small, &large].map(|text| ask(text, "count", &options));
            assert!(expected["count"].as_u64() > Some(1), "{small}\n{expected}");
            assert_eq!(
                (&found["count"], &found["exact"]),
                (&expected["count"], &json!(true)),
                "{large}\n{found}"
            );
            assert_eq!(found.to_string().matches("too large to compile").count(), formulas.len(), "{found}");
        }
    }
}

#[test]
fn each_verdict_heeds_the_rule() {
    for (total, verdict) in [(4, "unique"), (5, "multiple"), (6, "none")] {
        let text = format!(
            "{BOARD}{}",
            bloated(&format!("sum_D(C) = {total} and D(r1c1) * D(r1c2) < 3 and sum_D(C) mod 3 > 0"))
        );
        assert_eq!(ask(&text, "unique", &Options::default())["verdict"], verdict, "{text}");
    }
}

#[test]
fn no_other_query_works_without_the_rule_even_after_a_verdict() {
    let text = format!("{BOARD}{}", bloated("sum_D(C) = 4"));
    let mut session = Session::new(Options::default());
    for query in ["unique", "export", "candidates", "estimate", "explain"] {
        let request = json!({ "puzzle": { "text": text }, "query": { "type": query } });
        let response = session.respond(&serde_json::from_value(request).unwrap(), &Deadline::never());
        assert_eq!(is_refused(&serde_json::to_value(response).unwrap()), query != "unique", "{query}");
    }
}

#[test]
fn it_is_refused_where_the_judge_cannot_settle_it() {
    let too_many_trials = format!("sudoku 6x6\n{}", bloated("sum_D(C) = 100"));
    let too_long_a_trial =
        "sudoku 9x9\nrule forall a, b, c, e, f, g in C: D(a) + D(b) + D(c) + D(e) + D(f) + D(g) > 5";
    let shaded = format!("{BOARD}{}", bloated("r1c1 in H iff r1c2 in H"));
    for text in [&too_many_trials, too_long_a_trial, &shaded] {
        let response = ask(text, "unique", &Options::default());
        assert!(is_refused(&response), "{text}\n{response}");
    }
}
