//! The searches against their definitions, on positions of small grids.

use std::collections::BTreeSet;

use clausoku_base::Deadline;
use fastrand::Rng;
use itertools::Itertools;

use crate::{Candidate, Family, Layout, Limits, LinkKind, Position, SetGroup, Structure};

/// A 6x6 position that has a solution, no single, and few candidates.
fn random_position<'a>(structure: &'a Structure, rng: &mut Rng) -> Position<'a> {
    let digit = |(row, column): (usize, usize)| (3 * row + row / 2 + column) % 6;
    let mut targets = Position::new(structure)
        .open()
        .filter(|&own| structure.digit_of(own) != digit(structure.cells[structure.cell_of(own)]))
        .collect_vec();
    rng.shuffle(&mut targets);
    let mut position = Position::new(structure);
    for target in targets.into_iter().take(rng.usize(110..180)) {
        if structure.homes[target.index()].iter().all(|home| position.members(home.0).count() > 2) {
            position.eliminate(target);
        }
    }
    position
}

fn all_steps(position: &Position, family: Family, longest: usize) -> Vec<crate::Step> {
    position.steps(&[family], Limits { wants_all: true, longest: Some(longest) }, &Deadline::never()).unwrap()
}

fn eliminated(position: &Position, family: Family, longest: usize) -> BTreeSet<Candidate> {
    all_steps(position, family, longest).into_iter().flat_map(|step| step.eliminations).collect()
}

/// Whether so many singles, in any order, empty a set.
fn empties(position: &Position, singles: usize) -> bool {
    let after = |(set, mask)| {
        let mut next = position.clone();
        position.structure.chosen(set, mask).for_each(|only| _ = next.place(only));
        empties(&next, singles - 1)
    };
    position.left.contains(&0)
        || (singles > 0 && position.open_sets().filter(|own| own.1.is_power_of_two()).any(after))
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
        let expected: BTreeSet<_> = position.open().filter(is_refuted).collect();
        assert_eq!(eliminated(&position, Family::Braid, length), expected);
        found += expected.len();
    }
    assert!(found > 200, "{found}");
}

/// Whether the target and the right-linking candidates in `rights` go on to a whip with so many more sets.
fn is_whip(position: &Position, rights: &[Candidate], lefts: &[Candidate], sets: usize) -> bool {
    let structure = position.structure;
    let is_excluded = |own: Candidate| rights.iter().any(|&right| structure.are_linked(right, own));
    position.open_sets().any(|(set, _)| {
        let rest = position.members(set).filter(|&own| !is_excluded(own)).collect_vec();
        let mut options = position
            .members(set)
            .filter(|own| structure.are_linked(rights[rights.len() - 1], *own) && !lefts.contains(own));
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
            position.open().filter(|&own| is_whip(&position, &[own], &[], length)).collect();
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
        for step in
            Family::NAMED.iter().flat_map(|own| all_steps(&position, own.1, 5).into_iter().rev().take(3))
        {
            let group = position.reasons(&step, &never).unwrap().unwrap_or_else(|| panic!("{step:?}"));
            let follows = position.consequences(&group, &never).unwrap();
            assert!(step.eliminations.iter().all(|own| follows.eliminations.contains(own)), "{step:?}");
            assert!(step.placements.iter().all(|own| follows.placements.contains(own)), "{step:?}");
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
                [&base, &links].map(|sets| sets.iter().copied().filter(|own| own != dropped).collect());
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
        (0..9)
            .filter(|own| !kept.contains(own))
            .for_each(|own| position.eliminate(structure.members(set)[own]));
        let links = position
            .strong_links()
            .into_iter()
            .filter(|own| own.set == set)
            .map(|own| (structure.strong_link_name(&own.ends[0], &own.ends[1]), own.kind));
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
                structure.sets().filter(|&own| rng.u8(..8) == 0 || !structure.is_exact(own)).collect_vec();
            assert_eq!(structure.read_sets(&structure.set_names(&sets)), Ok(sets));
        }
        for word in ["r", "r1", "r01", "x11", "r1(", "r(1", "r1()", "né1", "n1é", "r13.1", "r1c1=5|r9c9=5"]
        {
            assert!(structure.read_sets(word).is_err(), "{word}");
        }
    }
}
