//! Minimising and generating.

use std::collections::BTreeSet;

use clausoku::{Cell, Compare, Deadline, Error, Format, Options, Symmetry};
use itertools::Itertools;

use super::{Sample, common, compile, is_among, on, samples};

#[test]
fn a_minimal_puzzle_is_unique_until_any_member_is_dropped() {
    let (never, mut minimised) = (Deadline::never(), 0);
    for (mut sample, options) in samples(150, 4..9) {
        let Some(first) = sample.solutions().pop() else { continue };
        assert_eq!(
            compile(&sample.text(), &options).minimise(&never).unwrap().is_some(),
            sample.solutions().len() == 1
        );
        sample.members.retain(|line| !line.starts_with("givens"));
        sample.members.extend(first.digits.iter().map(|(cell, digit)| format!("givens {cell}={digit}")));
        let Some(found) = compile(&sample.text(), &options).minimise(&never).unwrap() else { continue };
        let is_unique =
            |candidate: &Sample| matches!(&candidate.solutions()[..], [only] if only.digits == first.digits);
        let minimal = sample.keeping(|line| !is_among(line, &found.dropped));
        assert!(is_unique(&minimal));
        assert_eq!(
            common::solutions(&found.minimal.write(Format::Rules).unwrap(), Compare::Answer),
            minimal.solutions()
        );
        for dropped in &sample.members {
            assert_eq!(
                is_unique(&sample.keeping(|line| line != dropped)),
                is_among(dropped, &found.redundant)
            );
            assert!(
                !minimal.members.contains(dropped) || !is_unique(&minimal.keeping(|line| line != dropped)),
                "{dropped} in {sample:?}"
            );
        }
        minimised += 1;
    }
    assert!(minimised > 20, "{minimised}");
}

#[test]
fn a_custom_kind_goes_with_its_last_use() {
    let text = common::case(1, 1, &[1, 2], "#low\n#one")
        + "```custom-rules\n- {id: low, maths: D(r1c1) < 3}\n- {id: one, maths: D(r1c1) = 1}\n```\n";
    let found = compile(&text, &Options::default()).minimise(&Deadline::never()).unwrap().unwrap();
    let written = found.minimal.write(Format::Rules).unwrap();
    assert!(!written.contains("low") && common::solutions(&written, Compare::Answer).len() == 1, "{written}");
}

fn generated(rules: &str, symmetry: Symmetry, seed: u64, strategy: &str) -> Result<Vec<(Cell, i64)>, Error> {
    let mut options = on(strategy);
    options.seed = seed;
    Ok(compile(rules, &options).generate(symmetry, &Deadline::never())?.unwrap().givens().collect())
}

#[test]
fn generated_givens_are_symmetric_and_each_orbit_is_needed() {
    const RULES: &str = "sudoku 6x6\nthermo r1c1-r2c2-r3c3\n";
    type Map = fn(u16, u16) -> (u16, u16);
    let (turn, mirror): (Map, Map) = (|r, c| (c, 5 - r), |r, c| (r, 5 - c));
    let generators: [&[Map]; 8] = [
        &[],
        &[|r, c| (5 - r, 5 - c)],
        &[turn],
        &[mirror],
        &[|r, c| (5 - r, c)],
        &[|r, c| (c, r)],
        &[|r, c| (5 - c, 5 - r)],
        &[turn, mirror],
    ];
    let is_unique = |givens: Vec<&(Cell, i64)>| {
        let text = format!(
            "{RULES}{}",
            givens.iter().map(|(cell, digit)| format!("givens {cell}={digit}\n")).join("")
        );
        compile(&text, &Options::default()).count(Some(2), &Deadline::never()).unwrap().found() == 1
    };
    let mut all = BTreeSet::new();
    for (((_, symmetry), maps), seed) in Symmetry::NAMED.into_iter().zip(generators).cartesian_product(0..2) {
        let givens = generated(RULES, symmetry, seed, "auto").unwrap();
        assert_eq!(givens, generated(RULES, symmetry, seed, "batsat").unwrap());
        assert!(is_unique(givens.iter().collect()) && all.insert(givens.clone()));
        for (cell, _) in &givens {
            let mut orbit = BTreeSet::from([(cell.row() as u16, cell.column() as u16)]);
            for map in maps.iter().cycle().take(8) {
                orbit.extend(orbit.clone().into_iter().map(|(row, column)| map(row, column)));
            }
            let rest = givens
                .iter()
                .filter(|(cell, _)| !orbit.contains(&(cell.row() as u16, cell.column() as u16)))
                .collect_vec();
            assert!(rest.len() + orbit.len() == givens.len() && !is_unique(rest), "{symmetry:?} {cell}");
        }
    }
}

#[test]
fn what_givens_cannot_do_is_refused() {
    let refusal = |rules: &str, symmetry| {
        generated(&common::case(1, 2, &[1, 2], rules), symmetry, 0, "auto").unwrap_err().to_string()
    };
    assert!(
        refusal("rule shaded(r1c1) or shaded(r1c2)", Symmetry::None).contains("even with every digit given")
    );
    assert!(refusal("thermo r1c1-r1c2", Symmetry::Diagonal).contains("does not have this symmetry"));
}
