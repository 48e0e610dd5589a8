//! Every kind of the catalogue: near its own example, and with random arguments on random boards.

use clausoku::{Catalogue, KindReference, read_answer};
use clausoku_language::formula::Type;
use fastrand::Rng;
use itertools::Itertools;

use super::arguments::Dealer;
use super::judge::{Case, Objection};
use super::setting;

/// How many times as many clues as are wanted may be drawn, since many do not meet their kind's needs.
const ATTEMPTS: u64 = 12;

const CONDITIONS: [&str; 6] =
    ["if distinct", "unless distinct", "if connected", "unless connected", "if uniform", "unless uniform"];

/// The example, with all but two cells given as in an answer that obeys it.
fn near_example(kind: &KindReference, rng: &mut Rng) -> Case {
    let (file, satisfies, _) = kind.example().expect("a built-in kind has an example");
    let between = |start, end| {
        file.split_once(start).and_then(|(_, rest)| rest.split_once(end)).map(|(between, _)| between)
    };
    let (board, rules) =
        between("board: ", "\n---").zip(between("```rules\n", "\n```")).expect("a case file");
    let mut case = Case { board: board.into(), rules: rules.into(), ..Case::default() };
    let answer = read_answer("answer", satisfies.as_bytes(), case.puzzle().unwrap().board()).unwrap();
    let mut givens = answer.digits.into_iter().collect_vec();
    rng.shuffle(&mut givens);
    case.givens = givens.into_iter().skip(2).collect();
    case
}

fn random_clue(kind: &KindReference, mut rng: Rng) -> Case {
    let is_modified = rng.u8(..3) == 0;
    let shapes = [(1, 3), (2, 2), (1, 4), (2, 2), (1, 4), (2, 3)];
    let shape = shapes[rng.usize(..if is_modified { 2 } else { shapes.len() })];
    let mut dealer = Dealer::new(rng, shape, if is_modified { 16 } else { 81 });
    let mut rules = kind.name().to_owned();
    for (name, ty, has_default) in kind.parameters() {
        if !has_default || dealer.rng.u8(..3) == 0 || (ty.member().is_some() && dealer.rng.bool()) {
            rules += &format!(" {name} {}", dealer.argument(ty));
        }
    }
    if is_modified && !rules.contains(" channel ") {
        rules += dealer.one_of(&["", " on V", " on V", " on D"]);
    }
    if dealer.rng.bool() {
        rules.insert_str(0, "not ");
    }
    if kind.parameters().any(|(_, ty, _)| ty.member() == Some(&Type::Cell)) && dealer.rng.bool() {
        rules += &format!(" {}", dealer.one_of(&CONDITIONS));
    }
    Case { modifier: is_modified.then(|| dealer.modifier()), board: dealer.board, rules, ..Case::default() }
}

/// Whether the case was judged, and if so whether its clue was neither always true nor always false.
fn varies(case: &Case, faults: &mut Vec<String>) -> Option<bool> {
    let judged = case.judge();
    if let Err(Objection::Fault(why)) = &judged {
        faults.push(format!("{why}\ngivens: {:?}\n{case}", case.givens));
    }
    judged.ok().map(|agreement| agreement.varies)
}

#[test]
fn every_kind_is_right_near_its_example_plain_and_negated() {
    let (catalogue, mut faults) = (Catalogue::default(), Vec::new());
    for name in catalogue.names() {
        let kind = catalogue.describe(name).unwrap();
        let mut rng = Rng::with_seed(setting("CLAUSOKU_SEED", 0));
        let negations: &[_] = if kind.defines_values() { &[""] } else { &["", "not "] };
        for negation in negations {
            let is_exercised = (0..ATTEMPTS).any(|_| {
                let mut case = near_example(&kind, &mut rng);
                case.rules.insert_str(0, negation);
                varies(&case, &mut faults) == Some(true)
            });
            if !is_exercised {
                let last = near_example(&kind, &mut rng).judge().err();
                faults.push(format!("`{negation}{name}` was never exercised: {last:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_kind_is_right_with_random_arguments() {
    let (first, wanted) = (setting("CLAUSOKU_SEED", 0), setting("CLAUSOKU_CLUES", 2));
    let (catalogue, mut faults, mut idle) = (Catalogue::default(), Vec::new(), Vec::new());
    let mut judged = Vec::new();
    for (name, place) in catalogue.names().into_iter().zip(0u64..) {
        let kind = catalogue.describe(name).unwrap();
        let seeds = (first..first + wanted * ATTEMPTS).map(|seed| seed ^ (place << 40));
        let cases = seeds.map(|seed| random_clue(&kind, Rng::with_seed(seed)));
        let before = judged.len();
        judged.extend(cases.filter(|case| varies(case, &mut faults) == Some(true)).take(wanted as usize));
        idle.extend((judged.len() == before).then_some(name));
    }
    println!("{} clues were not constant; none was of these kinds: {idle:?}", judged.len());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(5 * idle.len() < catalogue.names().len(), "random arguments reach too few kinds: {idle:?}");
    for word in CONDITIONS.into_iter().chain(["not ", " on V", " on D", "value-modifier factor 0.5"]) {
        assert!(judged.iter().any(|case| case.to_string().contains(word)), "no clue had `{word}`");
    }
}
