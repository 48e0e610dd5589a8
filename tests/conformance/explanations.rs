//! Each step is held to its reasons: the puzzle is cut down to them, compiled afresh and given to SAT.

use std::ops::ControlFlow;

use clausoku::logic::{Ending, Explainer, Fact, Rating, Reason, Step, Study};
use clausoku::{Cell, Compare, Compiled, Deadline, Format, Options, Puzzle, Strategy};
use clausoku_language::puzzle::{Clue, Part, Statement, Use};
use clausoku_language::rules::Theory;
use clausoku_language::source::{Excerpt, Span};
use itertools::Itertools;

pub(crate) fn compile(text: &str) -> Compiled {
    Compiled::new(&Puzzle::parse("test", text).unwrap(), &Options::default(), &Deadline::never()).unwrap()
}

pub(crate) fn explained(text: &str, explainer: &Explainer) -> (Vec<Step>, Ending) {
    let mut steps = Vec::new();
    let ending = explainer.explain(&compile(text), &Deadline::never(), &mut |step| {
        steps.push(step);
        ControlFlow::Continue(())
    });
    (steps, ending.unwrap())
}

fn formula(fact: &Fact, holds: bool) -> String {
    let statement = match fact {
        Fact::Digit(cell, digit) => format!("face({cell}) = {digit}"),
        Fact::Value(cell, value) => format!("V({cell}) = {value}"),
        Fact::Shade(cell, is_shaded) => format!("shaded({cell}) = {is_shaded}"),
    };
    format!("{}({statement})", if holds { "" } else { "not " })
}

/// Whether some answer obeys the declarations, the clue that defines values, the `reasons` and the `statements`.
fn is_possible(puzzle: &Puzzle, reasons: &[&Reason], statements: &[String]) -> bool {
    let theory = clausoku_language::rules::Theory::bind(puzzle, &Default::default(), None).unwrap();
    let defines = |rules: &std::ops::Range<usize>| {
        theory.values.as_ref().is_some_and(|values| rules.contains(&values.definer))
    };
    let unused = theory.clues.iter().filter(|asserted| {
        !defines(&asserted.rules) && reasons.iter().all(|reason| reason.clue != Some(asserted.clue))
    });
    let mut cut = puzzle.without(&unused.map(|asserted| Part::Clue(asserted.clue)).collect_vec());
    cut.givens.clear();
    for house in reasons.iter().filter(|reason| reason.clue.is_none()) {
        let channel = Some((clausoku_language::puzzle::Channel::Digits, puzzle.span.clone()));
        cut.assert(Use { channel, ..Use::new("unique", &puzzle.span).on(&house.cells) });
    }
    for statement in statements {
        let span = Span::of_input("statement", statement);
        cut.clues.push(Clue {
            label: None,
            statement: Statement::Formula(Excerpt::verbatim(span.clone())),
            asserted: true,
            drawings: vec![],
            span,
        });
    }
    let mut options = Options::default();
    (options.compare, options.backend, options.presolve) =
        (Compare::Exact, Strategy::by_name("batsat").unwrap(), false);
    Compiled::new(&cut.into(), &options, &Deadline::never())
        .unwrap()
        .solve(&Deadline::never())
        .unwrap()
        .is_some()
}

/// Gives how many of the steps were also shown to have no reason to spare.
///
/// No formula can speak of what a clue chooses for itself. So what is found of unknowns is held against the solutions,
/// and its reasons stay in force in its place.
pub(crate) fn assert_steps_follow(puzzle: &Puzzle, steps: &[Step]) -> usize {
    let (mut known, mut minimal, mut in_force) = (Vec::new(), 0, Vec::new());
    let has_values = Theory::bind(puzzle, &Default::default(), None).unwrap().values.is_some();
    for step in steps {
        let placed = step.facts.placements.iter().map(|fact| formula(fact, true));
        let found =
            placed.chain(step.facts.eliminations.iter().map(|fact| formula(fact, false))).collect_vec();
        in_force.extend(
            step.reasons
                .iter()
                .filter(|reason| !step.facts.unknowns.is_empty() && !in_force.contains(reason))
                .collect_vec(),
        );
        if step.is_deduced() && !found.is_empty() {
            let (reasons, denial) = (
                step.reasons.iter().chain(in_force.clone()).collect_vec(),
                [&known[..], &[format!("not ({})", found.join(" and "))]].concat(),
            );
            assert!(!is_possible(puzzle, &reasons, &denial), "{step:?}");
            if ["clues", "core"].contains(&step.method)
                && !has_values
                && in_force.is_empty()
                && !reasons.is_empty()
            {
                let mut fewer = reasons.iter().copied().combinations(reasons.len() - 1);
                assert!(
                    fewer.all(|fewer| is_possible(puzzle, &fewer, &denial)),
                    "a reason is spare in {step:?}"
                );
                minimal += 1;
            }
        }
        let all = found
            .into_iter()
            .chain(step.facts.cleared.iter().map(|fact| formula(fact, false)))
            .chain(["true".into()]);
        known.push(all.format(" and ").to_string());
    }
    assert!(is_possible(puzzle, &[], &known), "the steps contradict each other");
    let mut explainer = Explainer::default();
    explainer.known = steps.iter().flat_map(|step| &step.facts.unknowns).map(ToString::to_string).collect();
    let compiled = Compiled::new(puzzle, &Options::default(), &Deadline::never()).unwrap();
    assert_eq!(explainer.first_steps(&compiled, 0, &Deadline::never()).unwrap().1, Ending::Stopped);
    minimal
}

#[test]
fn each_step_follows_from_its_reasons_and_the_path_ends_in_the_solution() {
    let mut minimal = 0;
    for name in ["chains.txt", "killer.rules.md", "pairs.rules.md", "shading.rules.md", "doubler.rules"] {
        let text =
            std::fs::read_to_string(format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let (puzzle, solution) =
            (Puzzle::parse(name, &text).unwrap(), compile(&text).solve(&Deadline::never()).unwrap().unwrap());
        // The variant fixtures have no clue to spare, which makes their paths very long.
        let help = solution
            .digits
            .clone()
            .into_iter()
            .step_by(7)
            .filter(|entry| puzzle.givens().all(|given| given != *entry));
        let text = Puzzle::from(puzzle.with_more_givens(help.filter(|_| name != "chains.txt")))
            .write(Format::Rules)
            .unwrap();
        let mut by_cores = Explainer::default();
        by_cores.methods = "single,locked,clues,core".parse().unwrap();
        let puzzle = Puzzle::parse(name, &text).unwrap();
        minimal += assert_steps_follow(&puzzle, &explained(&text, &by_cores).0);
        let (steps, ending) = explained(&text, &Explainer::default());
        assert_eq!(ending, Ending::Solved, "{name}");
        let placed = steps
            .iter()
            .flat_map(|step| &step.facts.placements)
            .filter(|fact| matches!(fact, Fact::Digit(..)));
        assert!(
            placed
                .copied()
                .sorted()
                .eq(solution.digits.iter().map(|(&cell, &digit)| Fact::Digit(cell, digit))),
            "{name}"
        );
        assert_steps_follow(&puzzle, &steps);
    }
    assert!(minimal > 20, "{minimal}");
}

#[test]
fn a_loose_puzzle_stalls_at_the_cells_in_which_its_solutions_differ() {
    let (_, ending) =
        explained("sudoku 4x4\ngivens r1c1=1 r1c2=2 r1c3=3 r2c1=3 r3c1=2 r3c2=1\n", &Explainer::default());
    let open = ["r2c3", "r2c4", "r4c3", "r4c4"].map(|name| Cell::parse(name).unwrap()).into();
    assert_eq!(ending, Ending::Stalled { open, unlit: vec![] });
    assert_eq!(
        explained("sudoku 4x4\ncage r1c1-r1c2 total 2\n", &Explainer::default()).1,
        Ending::Unsolvable
    );
}

#[test]
fn under_fog_a_clue_waits_until_it_is_lit() {
    let case = |fog: &str| {
        format!(
            "---\nboard: {{rows: 1, cols: 4, symbols: [1, 2]}}\nfog: {fog}\n---\nthermo r1c1-r1c2\nthermo r1c3-r1c4\n"
        )
    };
    let ending = |fog| {
        let written = Puzzle::parse("test", &case(fog)).unwrap().write(Format::Rules).unwrap();
        let mut explainer = Explainer::default();
        explainer.heeds_fog = true;
        let (_, ending) = explained(&written, &explainer);
        ending
    };
    let cell = |column| Cell::new(0, column);
    assert_eq!(
        ending("{initiallyLit: [0, r1c2]}"),
        Ending::Stalled { open: vec![cell(2), cell(3)], unlit: vec![cell(3)] }
    );
    assert_eq!(ending("{initiallyLit: [0, 1, 3]}"), Ending::Solved);
    assert_eq!(
        ending("{initiallyLit: [0, 1, 3], links: []}"),
        Ending::Stalled { open: vec![cell(2), cell(3)], unlit: vec![cell(2)] }
    );
    assert_eq!(
        ending("{initiallyLit: [0, 1], links: [{trigger: [r1c1, r1c2], lights: [r1c3..r1c4]}]}"),
        Ending::Solved
    );
}

#[test]
fn whips_rate_pair_rules_and_refuse_others_by_place() {
    let rate = |text: &str| {
        Study::new(compile(text).into(), None).unwrap().rate(&[Rating::W, Rating::Depth], &Deadline::never())
    };
    let thermo = "---\nboard: {rows: 1, cols: 3, symbols: [1, 2, 3]}\n---\nthermo r1c1..r1c3\n";
    assert_eq!(rate(thermo).unwrap(), Some(vec![Some(1), Some(1)]));
    assert_eq!(rate("sudoku 4x4\nanti-knight\n").unwrap(), None);
    assert!(
        rate("sudoku 4x4\ncage r1c1..r1c3 total 7\n")
            .unwrap_err()
            .to_string()
            .starts_with("test:2:1: `w` is defined only")
    );
}
