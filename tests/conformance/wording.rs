//! What steps say, and hints from a solver's own state.

use clausoku::Deadline;
use clausoku::logic::{Ending, Explainer, Step};
use itertools::Itertools;

use crate::explanations::{assert_steps_follow, compile, explained};

fn from(known: &[String]) -> Explainer {
    let mut explainer = Explainer::default();
    explainer.known = known.into();
    explainer
}

fn findings(step: &Step) -> Vec<String> {
    let placed = step.facts.placements.iter().map(|fact| fact.stated(true).to_string());
    let gone = step.facts.eliminations.iter().map(|fact| fact.stated(false).to_string());
    placed.chain(gone).chain(step.facts.unknowns.iter().map(ToString::to_string)).collect()
}

#[test]
fn a_technique_has_its_name_whether_a_kind_or_a_formula_states_the_rule() {
    let cases = [
        (
            "cage r1c1-r1c2 total 4",
            "combinations",
            "Cage r1c1-r1c2 (total 4) can only be 1 and 3, so r1c1 and r1c2 are 1 or 3.",
        ),
        ("tiny: rule D(r1c1) + D(r1c2) = 3", "combinations", "The rule \"tiny\" can only be 1 and 2"),
        ("thermo r1c1..r1c4", "thermometer", "r1c1 < r1c2 < r1c3 < r1c4"),
        ("rule D(r1c1) > D(r2c1) > D(r3c1)", "thermometer", "r3c1 < r2c1 < r1c1"),
        ("rule |D(r1c1) - D(r1c2)| >= 3\nrule D(r1c1) < 3", "high and low", "r1c1 is low (1 or 2)"),
        ("parity r1c1-r1c2\nrule D(r1c1) in {2, 4}", "parity", "r1c1 is even (2 or 4)"),
        ("cage r1c1..r1c3 total 10\ncage r1c4-r1c5 total 7", "innies", "leaves r1c6 = 4"),
        ("cage r1c1..r1c3 total 10\ncage r1c4..r1c6-r2c6 total 15", "outies", "leaves r2c6 = 4"),
        ("cage r1c1-r1c2-r2c1 total 14", "pointing clue", "which takes"),
    ];
    for (rules, name, words) in cases {
        let text = format!("sudoku 6x6\n{rules}\n");
        let (steps, _) = explained(&text, &Explainer::default());
        let said = Vec::from_iter(steps.iter().map(|step| (&step.name, &step.hint.sentence)));
        assert!(
            said.iter().any(|(own, sentence)| *own == name && sentence.contains(words)),
            "{rules}: {said:#?}"
        );
        assert_steps_follow(&clausoku::Puzzle::parse("test", &text).unwrap(), &steps);
    }
}

#[test]
fn what_is_found_of_an_unknown_is_kept_and_used() {
    let text = "sudoku 4x4\nunknown Hot: set<cell>\nrule r1c1 in Hot\nrule forall c in Hot: D(c) = 4\n";
    let (steps, _) = explained(text, &Explainer::default());
    assert_eq!(findings(&steps[1]), ["Hot(r1c1)=1"]);
    assert!(steps[2].hint.sentence.starts_with("r1c1 is in Hot, and "), "{}", steps[2].hint.sentence);
    assert_eq!(steps[2].reasons.len(), 1);
}

#[test]
fn a_hint_starts_from_what_is_known_and_a_mistake_comes_first() {
    let text = "sudoku 4x4\ncage r1c1-r1c2 total 4\nthermo r1c1-r2c1-r3c1-r4c1\nthermo r2c3-r2c4\nthermo r3c3-r4c3\n";
    let (compiled, never) = (compile(text), Deadline::never());
    let (path, ending) = explained(text, &Explainer::default());
    let mut known = Vec::new();
    for step in &path[1..] {
        let (hint, _) = from(&known).first_steps(&compiled, 1, &never).unwrap();
        assert_eq!(hint[1].hint, step.hint);
        known.extend(findings(step));
    }
    assert_eq!(from(&known).first_steps(&compiled, 1, &never).unwrap().1, ending);

    let stated = ["r1c1=1", "r1c2<>3", "r4c1=3"].map(String::from);
    let (steps, ending) = from(&stated).first_steps(&compiled, 1, &never).unwrap();
    assert_eq!((steps.len(), ending), (0, Ending::Mistaken(stated[1..].into())));
}

#[test]
fn statements_that_only_clash_together_are_blamed_together() {
    let compiled = compile("sudoku 4x4\ngivens r1c1=1\n");
    let stated = ["r1c2=2", "r3c3=1", "r2c1<>3", "r4c4=1"].map(String::from);
    let (_, ending) = from(&stated).first_steps(&compiled, 1, &Deadline::never()).unwrap();
    assert_eq!(ending, Ending::Mistaken(vec![stated[1].clone(), stated[3].clone()]));
}

#[test]
fn negative_digits_are_not_run_together() {
    let text = "---\nboard: {symbols: [-2, -1, 1, 2]}\n---\nsudoku 4x4\ngivens r1c1=-2\n";
    let (steps, _) = explained(&format!("{text}between r4c2 ends [r4c1, r3c2]\n"), &Explainer::default());
    assert!(steps.iter().any(|step| step.hint.why.contains("(-2, ")), "{steps:?}");
    assert!(steps.iter().all(|step| !step.hint.why.contains("--") && !step.hint.why.contains("+-")));
}

#[test]
fn what_is_said_of_an_unknown_is_in_the_setters_terms() {
    let maps = "sudoku 4x4\nunknown Ht: {r1c1, r2c2} -> [0,5]\nunknown K: digit -> [0,9]\ngivens r1c1=1\nrule Ht(r1c1) = D(r1c1) + 1\nrule forall d in {1,2,3,4}: K(d) = 2 * d\n";
    let ring = "sudoku 4x4\nunknown L: loop\nrule L.cells = {r1c1, r1c2, r2c1, r2c2}\n";
    for (text, right, wrong) in [
        (maps, "K(1)=2", "K(2)=2"),
        (maps, "Ht(r1c1)=2", "Ht(r1c1)=1"),
        (ring, "L(r1c2-r1c1)=1", "L(r1c2-r1c1)=0"),
        (ring, "L(r1c1-r1c2)=1", "L(r1c3-r1c2)=1"),
    ] {
        let stated = [right, wrong].map(String::from);
        let (_, ending) = from(&stated).first_steps(&compile(text), 1, &Deadline::never()).unwrap();
        assert_eq!(ending, Ending::Mistaken(stated[1..].into()));
    }
    let told = |text: &str| {
        explained(text, &Explainer::default()).0.iter().map(|step| &step.hint.sentence).join("\n")
    };
    assert!(told(ring).contains("takes the step r1c1-r1c2") && !told(ring).contains("step r1c2-r1c1"));
    let parts = told(
        "sudoku 4x4\nunknown R: partition within (r1c1..r1c4)\nrule forall S in R: sum_D(S) = 5\ngivens r1c1=1\n",
    );
    assert!(parts.contains("r1c4 is not the first cell of its part of R"), "{parts}");
}

#[test]
fn a_formula_is_under_fog_while_a_cell_that_it_names_is() {
    let mut explainer = Explainer::default();
    explainer.heeds_fog = true;
    for rules in [
        "rule sum_D({r4c1, r4c2}) = 3",
        "rule sum_D(r4c1..r4c3) = 6",
        "let Pair = {r4c1, r4c2}\nrule sum_D(Pair) = 3",
        "maybe a: thermo r4c1-r4c2-r4c3\nrule holds(a)",
    ] {
        let steps = |lit: &str| {
            explained(&format!("---\nfog: {{initiallyLit: [{lit}]}}\n---\nsudoku 4x4\n{rules}\n"), &explainer)
                .0
                .len()
        };
        assert!(steps("r4c1, r4c3") == 1 && steps("r4c1, r4c2, r4c3") > 1, "{rules}");
    }
}
