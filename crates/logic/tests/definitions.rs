//! The searches against their definitions, on positions of small grids.

use std::collections::BTreeSet;

use clausoku_base::Deadline;
use clausoku_logic::{
    Candidate, Family, Layout, Limits, LinkKind, Position, SetGroup, SetId, Step, Structure,
};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

fn exact_sets(structure: &Structure) -> impl Iterator<Item = SetId> {
    structure.sets().filter(|&set| structure.is_exact(set))
}

/// The candidates of the empty cells of a 6x6 position.
fn open(position: &Position) -> impl Iterator<Item = Candidate> {
    let cells = (0..36).filter(|&cell| !position.is_filled(cell));
    let all = iproduct!(cells, 0..6).map(|(cell, digit)| position.structure().candidate(cell, digit));
    all.filter(|&candidate| position.has(candidate))
}

/// By the rules of a 6x6 classic.
fn are_linked(structure: &Structure, a: Candidate, b: Candidate) -> bool {
    let houses = |cell: usize| [cell / 6, cell % 6, cell / 12 * 2 + cell % 6 / 3];
    let (first, second) = (structure.cell_of(a), structure.cell_of(b));
    let see_each_other = || houses(first).into_iter().zip(houses(second)).any(|(a, b)| a == b);
    a != b && (first == second || (structure.digit_of(a) == structure.digit_of(b) && see_each_other()))
}

/// A 6x6 position that has a solution, no single, and few candidates.
fn random_position<'a>(structure: &'a Structure, rng: &mut Rng) -> Position<'a> {
    let solution = |cell: usize| (cell / 6 * 3 + cell / 12 + cell % 6) % 6;
    let is_false = |&target: &Candidate| structure.digit_of(target) != solution(structure.cell_of(target));
    let mut position = Position::new(structure);
    let mut targets = open(&position).filter(is_false).collect_vec();
    rng.shuffle(&mut targets);
    for target in targets.into_iter().take(rng.usize(110..180)) {
        let leaves_two = |set| !position.members(set).contains(&target) || position.members(set).count() > 2;
        if exact_sets(structure).all(leaves_two) {
            position.eliminate(target);
        }
    }
    position
}

fn all_steps(position: &Position, family: Family, longest: usize) -> Vec<Step> {
    position.steps(&[family], Limits { wants_all: true, longest: Some(longest) }, &Deadline::never()).unwrap()
}

fn eliminated(position: &Position, family: Family, longest: usize) -> BTreeSet<Candidate> {
    all_steps(position, family, longest).into_iter().flat_map(|step| step.eliminations).collect()
}

/// Whether so many singles, in any order, empty a set.
fn empties(position: &Position, singles: usize) -> bool {
    let structure = position.structure();
    let mut forced = BTreeSet::new();
    for set in exact_sets(structure) {
        match position.members(set).at_most_one() {
            Ok(None) => return true,
            Ok(Some(only)) if !position.is_filled(structure.cell_of(only)) => _ = forced.insert(only),
            _ => {}
        }
    }
    let empties_after = |single| {
        let mut next = position.clone();
        next.place(single);
        empties(&next, singles - 1)
    };
    singles > 0 && forced.into_iter().any(empties_after)
}

#[test]
fn braids_are_the_refutations_by_so_many_singles() {
    let (structure, mut rng, mut found) =
        (Structure::new(&Layout::sudoku(2, 3)).unwrap(), Rng::with_seed(1), 0);
    for length in (1..=5).cycle().take(40) {
        let position = random_position(&structure, &mut rng);
        let is_refuted = |&target: &Candidate| {
            let mut trial = position.clone();
            trial.place(target);
            empties(&trial, length - 1)
        };
        let expected: BTreeSet<_> = open(&position).filter(is_refuted).collect();
        assert_eq!(eliminated(&position, Family::Braid, length), expected);
        found += expected.len();
    }
    assert!(found > 200, "{found}");
}

/// Whether the target and the right-linking candidates in `rights` go on to a whip with so many more sets.
fn is_whip(position: &Position, rights: &[Candidate], lefts: &[Candidate], sets: usize) -> bool {
    let structure = position.structure();
    let is_excluded = |member| rights.iter().any(|&right| are_linked(structure, right, member));
    exact_sets(structure).any(|set| {
        let rest = position.members(set).filter(|&member| !is_excluded(member)).collect_vec();
        let mut options = position.members(set).filter(|member| {
            are_linked(structure, rights[rights.len() - 1], *member) && !lefts.contains(member)
        });
        options.any(|left| match rest[..] {
            [] => true,
            [right] => {
                sets > 1
                    && !rights.contains(&right)
                    && is_whip(position, &[rights, &[right]].concat(), &[lefts, &[left]].concat(), sets - 1)
            }
            _ => false,
        })
    })
}

#[test]
fn whips_are_those_of_the_definition() {
    let (structure, mut rng, mut found) =
        (Structure::new(&Layout::sudoku(2, 3)).unwrap(), Rng::with_seed(6), 0);
    for length in (1..=4).cycle().take(16) {
        let position = random_position(&structure, &mut rng);
        let expected: BTreeSet<_> =
            open(&position).filter(|&target| is_whip(&position, &[target], &[], length)).collect();
        assert_eq!(eliminated(&position, Family::Whip, length), expected);
        found += expected.len();
    }
    assert!(found > 100, "{found}");
}

#[test]
fn each_family_finds_all_that_a_narrower_one_does() {
    use Family::*;
    let (structure, mut rng) = (Structure::new(&Layout::sudoku(2, 3)).unwrap(), Rng::with_seed(2));
    let pairs = [
        (BivalueChain, ZChain),
        (BivalueChain, TWhip),
        (ZChain, Whip),
        (TWhip, Whip),
        (Whip, GWhip),
        (Whip, SWhip),
        (Whip, Braid),
        (Braid, GBraid),
        (GWhip, GBraid),
        (Braid, SBraid),
        (SWhip, SBraid),
        (Turbot, XChain),
        (XyWing, XyChain),
        (XyChain, Aic),
        (WWing, Aic),
        (Aic, GroupedAic),
    ];
    let mut widened = BTreeSet::new();
    for _ in 0..10 {
        let position = random_position(&structure, &mut rng);
        for (place, (narrow, wide)) in pairs.into_iter().enumerate() {
            let [few, many] = [narrow, wide].map(|family| eliminated(&position, family, 4));
            assert!(few.is_subset(&many), "{narrow:?} {wide:?}: {:?}", few.difference(&many));
            widened.extend((few != many).then_some(place));
        }
    }
    assert!(widened.len() > 11, "{widened:?}");
}

#[test]
fn every_step_follows_from_its_sets() {
    let mut layout = Layout::sudoku(2, 3);
    // The solution of every position has no equal digits on these pairs.
    layout.pairs = (0..6)
        .flat_map(|digit| [(0, 14), (7, 21), (20, 34)].map(|(a, b)| ([(a, digit), (b, digit)], 99)))
        .collect();
    let (structure, mut rng, never) =
        (Structure::new(&layout).unwrap(), Rng::with_seed(3), Deadline::never());
    let mut families = BTreeSet::new();
    for _ in 0..15 {
        let position = random_position(&structure, &mut rng);
        for step in Family::NAMED
            .iter()
            .flat_map(|&(_, family)| all_steps(&position, family, 5).into_iter().rev().take(3))
        {
            let group = position.reasons(&step, &never).unwrap().unwrap_or_else(|| panic!("{step:?}"));
            let follows = position.consequences(&group, &never).unwrap();
            assert!(step.eliminations.iter().all(|target| follows.eliminations.contains(target)), "{step:?}");
            assert!(step.placements.iter().all(|target| follows.placements.contains(target)), "{step:?}");
            families.insert(step.family.name());
        }
    }
    assert!(families.len() > 20, "{families:?}");
}

#[test]
fn a_proof_has_no_set_to_spare() {
    let (structure, mut rng, never) =
        (Structure::new(&Layout::sudoku(2, 3)).unwrap(), Rng::with_seed(4), Deadline::never());
    for _ in 0..10 {
        let position = random_position(&structure, &mut rng);
        let target = eliminated(&position, Family::Braid, 6).pop_last().unwrap();
        let eliminates =
            |group: &SetGroup| position.consequences(group, &never).unwrap().eliminations.contains(&target);
        let SetGroup { base, links } = position.prove((target, false), &never).unwrap().unwrap();
        assert!(eliminates(&SetGroup { base: base.clone(), links: links.clone() }));
        for dropped in base.iter().chain(&links) {
            let [base, links] =
                [&base, &links].map(|sets| sets.iter().copied().filter(|set| set != dropped).collect());
            assert!(!eliminates(&SetGroup { base, links }));
        }
        assert_eq!(position.prove((target, true), &never), Ok(None));
    }
}

#[test]
fn all_six_kinds_of_strong_link_are_named() {
    let structure = Structure::new(&Layout::sudoku(3, 3)).unwrap();
    let cases = [
        ("n11", "(1=4)r1c1", &[0, 3][..], LinkKind::Bivalue),
        ("r15", "(5)r1c2 = (5)r1c8", &[1, 7], LinkKind::Bilocal),
        ("r15", "(5)r1c2 = (5)r1c789", &[1, 6, 7, 8], LinkKind::SingleToGroup),
        ("c15", "(5)r12c1 = (5)r8c1", &[0, 1, 7], LinkKind::GroupToSingle),
        ("r15", "(5)r1c13 = (5)r1c78", &[0, 2, 6, 7], LinkKind::GroupToGroup),
        ("b15", "(5)r13c2 = (5)r2c13", &[1, 3, 5, 7], LinkKind::EmptyRectangle),
    ];
    for (set, name, kept, kind) in cases {
        let (set, mut position) = (structure.read_sets(set).unwrap()[0], Position::new(&structure));
        let members = position.members(set).collect_vec();
        (0..9).filter(|index| !kept.contains(index)).for_each(|index| position.eliminate(members[index]));
        let links = position
            .strong_links()
            .into_iter()
            .filter(|link| link.set == set)
            .map(|link| (structure.strong_link_name(&link.ends[0], &link.ends[1]), link.kind));
        assert_eq!(links.collect_vec(), [(name.into(), kind)]);
    }
}

#[test]
fn the_names_of_sets_read_back() {
    let mut rng = Rng::with_seed(5);
    for mut layout in [Layout::sudoku(3, 3), Layout::sudoku(3, 4)] {
        layout.pairs.push(([(0, 4), (40, 5)], 0));
        let structure = Structure::new(&layout).unwrap();
        for _ in 0..20 {
            let sets =
                structure.sets().filter(|&set| rng.u8(..8) == 0 || !structure.is_exact(set)).collect_vec();
            assert_eq!(structure.read_sets(&structure.set_names(&sets)), Ok(sets));
        }
        for word in ["r", "r1", "r01", "x11", "r1(", "r(1", "r1()", "né1", "n1é", "r13.1", "r1c1=5|r9c9=5"]
        {
            assert!(structure.read_sets(word).is_err(), "{word}");
        }
    }
}
