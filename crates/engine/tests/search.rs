//! Compares the native search and presolve with brute force, on random models.

#[path = "../../../encodings/tests/random/mod.rs"]
mod random;

use std::collections::BTreeSet;
use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_encodings::model::{Model, Var};
use clausoku_engine::cp::{Goal, Learner, Network, Sampler, Search, Step};
use fastrand::Rng;
use itertools::Itertools;

use self::random::{Family, Generator, brute_force};

fn projected<'a>(solutions: impl IntoIterator<Item = &'a Vec<usize>>, vars: &[Var]) -> Vec<Vec<usize>> {
    solutions
        .into_iter()
        .map(|places| vars.iter().map(|var| places[var.index()]).collect())
        .sorted()
        .collect()
}

/// Searches with pauses, and now and then hands the rest to a learner and to presolve.
/// That also restarts it, and adds implied constraints.
fn check(model: &Model, rng: &mut Rng, solve: impl Fn(&Model) -> BTreeSet<Vec<usize>>) -> usize {
    let never = Deadline::never();
    let some = |rng: &mut Rng, percent| model.vars().filter(|_| rng.u8(..100) < percent).collect_vec();
    let share = rng.u8(40..140);
    let (compared, leading) = (some(rng, share), some(rng, 60));
    let facts =
        some(rng, 5).into_iter().map(|var| !var.takes(rng.usize(..model.domain(var).len()))).collect_vec();
    let mut expected = solve(model);
    expected.retain(|places| facts.iter().all(|fact| places[fact.var.index()] != fact.place as usize));
    let all = projected(&expected, &compared).into_iter().dedup().collect_vec();

    let network = Arc::new(Network::new(model, &never).unwrap());
    let goal = Goal { facts: &facts, compared: &compared, leading: &leading, seed: rng.u64(..3) };
    let mut search = Search::new(model, network, &goal);
    let mut found = Vec::from_iter(rng.choice(&expected).filter(|_| rng.bool()).cloned());
    found.iter().for_each(|places| search.exclude(places));
    let mut presolves = rng.usize(..4);
    loop {
        if presolves > 0 && rng.u8(..3) == 0 {
            presolves -= 1;
            let mut learned = found.clone();
            learned.extend(all_learned(model, &mut search, &compared, rng));
            assert!(learned.iter().all(|places| expected.contains(places)));
            assert_eq!(projected(&learned, &compared), all);
            let rest = solve(&search.presolve(0, &never).unwrap());
            assert!(rest.is_subset(&expected));
            let (again, known) =
                (projected(&rest, &compared), projected(&search.remembered().collect_vec(), &compared));
            assert!(
                projected(&found, &compared).iter().all(|part| known.contains(part) || !again.contains(part))
            );
            assert_eq!(
                projected(rest.iter().chain(&found), &compared).into_iter().dedup().collect_vec(),
                all
            );
        }
        match search.advance(rng.u64(1..200), &never).unwrap() {
            Step::Solution => found.push(search.places()),
            Step::Exhausted => break,
            Step::Paused => {}
        }
    }
    assert!(found.iter().all(|places| expected.contains(places)));
    assert_eq!(projected(&found, &compared), all);
    expected.len()
}

/// What a learner finds of the rest of a search, with every reason checked, and under assumptions at first.
fn all_learned(model: &Model, search: &mut Search, compared: &[Var], rng: &mut Rng) -> Vec<Vec<usize>> {
    let (never, mut found) = (Deadline::never(), Vec::new());
    let mut learner = Learner::new(search, true, &never).unwrap();
    let differing =
        |places: &[usize]| compared.iter().map(|var| !var.takes(places[var.index()])).collect_vec();
    search.remembered().for_each(|places| learner.require(&differing(&places)));
    for assumed in [3, 1, 0] {
        let vars = rng.choose_multiple(model.vars(), assumed).into_iter();
        let assumptions = vars.map(|var| var.takes(rng.usize(..model.domain(var).len()))).collect_vec();
        learner.assume(&assumptions);
        loop {
            match learner.advance(rng.u64(1..400), &never).unwrap() {
                Step::Solution => found.push(learner.places()),
                Step::Exhausted => break,
                Step::Paused => continue,
            }
            let places = &found[found.len() - 1];
            assert!(assumptions.iter().all(|assumption| assumption.holds(places)));
            learner.require(&differing(places));
        }
    }
    found
}

fn for_seeds(cases: u64, case: impl Fn(&mut Rng) -> usize) {
    let scale = std::env::var("CLAUSOKU_MODELS").map_or(1, |times| times.parse().unwrap());
    let run = |seed| {
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| case(&mut Rng::with_seed(seed))));
        outcome.unwrap_or_else(|_| panic!("seed {seed}"))
    };
    let solvable = (0..cases * scale).filter(|&seed| run(seed) > 0).count() as u64;
    assert!(solvable > cases * scale / 3, "only {solvable} models had solutions");
}

fn agrees_with_brute_force(families: &[Family], cases: u64) {
    for_seeds(cases, |rng| check(&Generator::model(rng.fork(), families), rng, brute_force));
}

#[test]
fn each_family_alone() {
    Family::ALL.iter().for_each(|&family| agrees_with_brute_force(&[family], 1500));
}

#[test]
fn all_families_together() {
    agrees_with_brute_force(&Family::ALL, 5000);
}

#[test]
fn variables_that_span_several_words() {
    use Family::*;
    let families = [Clause, AllDifferent, Table, Function, Linear, Count, Automaton];
    for_seeds(400, |rng| check(&Generator::wide_model(rng.fork(), &families), rng, brute_force));
}

#[test]
fn choices_between_guards() {
    for_seeds(3000, |rng| check(&Generator::choice_model(rng.fork()), rng, brute_force));
}

#[test]
fn partitions() {
    for_seeds(1500, |rng| check(&Generator::partition_model(rng.fork()), rng, brute_force));
}

#[test]
fn constraints_on_letters() {
    for_seeds(3000, |rng| check(&Generator::global_model(rng.fork()), rng, brute_force));
}

#[test]
fn machines_with_many_states() {
    for_seeds(200, |rng| check(&Generator::machine_model(rng.fork()), rng, brute_force));
}

#[test]
fn latin_squares_with_regions_and_sums() {
    for_seeds(400, |rng| check(&Generator::grid_model(rng.fork()), rng, random::backtrack));
}

/// A sample that keeps every node is the count, and narrow ones average out to it.
#[test]
fn samples_count_the_solutions_that_differ_on_what_is_compared() {
    let never = Deadline::never();
    for_seeds(300, |rng| {
        let model = Generator::model(rng.fork(), &Family::ALL);
        let (solutions, compared) =
            (brute_force(&model), model.vars().filter(|_| rng.u8(..4) > 0).collect_vec());
        let count = projected(&solutions, &compared).into_iter().dedup().count() as f64;
        let goal = Goal { facts: &[], compared: &compared, leading: &[], seed: 0 };
        let search = Search::new(&model, Network::new(&model, &never).unwrap().into(), &goal);
        let mut sampler = Sampler::new(search, rng.u64(..), &never).unwrap();
        let whole = sampler.sample(usize::MAX, &never).unwrap();
        assert_eq!(whole.count, count);
        assert!(whole.solution.is_none_or(|places| solutions.contains(&places)));
        let mean = (0..400).map(|_| sampler.sample(3, &never).unwrap().count).sum::<f64>() / 400.0;
        assert!((mean - count).abs() <= 0.3 * count, "{mean} for {count}");
        solutions.len()
    });
}

#[test]
fn many_solutions_that_differ_only_in_what_is_not_compared() {
    let mut model = Model::default();
    let vars = (0..7).map(|_| model.new_var((0..4).collect())).collect_vec();
    let network = Arc::new(Network::new(&model, &Deadline::never()).unwrap());
    let mut search =
        Search::new(&model, network, &Goal { facts: &[], compared: &vars[1..], leading: &vars, seed: 0 });
    let steps = std::iter::repeat_with(|| search.advance(u64::MAX, &Deadline::never()).unwrap());
    assert_eq!(steps.take_while(|&step| step == Step::Solution).count(), 4usize.pow(6));
}
