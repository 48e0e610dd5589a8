//! Published ratings, HoDoKu's positions, and Barker's solution of Easter Monster.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use clausoku::logic::{Ending, Explainer, Rating, Study};
use clausoku::{Deadline, Puzzle};
use itertools::Itertools;
use serde_json::Value;

use super::shared;
use crate::explanations::{assert_steps_follow, compile, explained};

fn study(text: &str) -> Study {
    Study::new(compile(text).into(), None).unwrap()
}

/// How many of the ratings in every so many rows were compared, and those that differ.
fn differences(file: &str, every: usize, columns: &[(&str, Rating, usize)]) -> Option<(usize, Vec<String>)> {
    let text = shared(file)?;
    let mut rows = text.lines().map(|line| line.split('\t').collect_vec());
    let (heading, mut compared, mut differences) = (rows.next()?, 0, Vec::new());
    for (row, &(column, rating, most)) in rows.step_by(every).cartesian_product(columns) {
        let published = row[heading.iter().position(|name| *name == column).unwrap()].parse().ok();
        if published.is_some_and(|published| published <= most) {
            let ours = study(row[0]).rate(&[rating], &Deadline::never()).unwrap().unwrap();
            differences.extend((ours != [published]).then(|| format!("{column} of {}: {ours:?}", row[0])));
            compared += 1;
        }
    }
    Some((compared, differences))
}

#[test]
fn a_sample_of_ratings_is_as_published() {
    let exact = [("B", Rating::B, 9), ("gB", Rating::GB, 8), ("backdoor", Rating::Backdoor, 3)];
    let Some((compared, wrong)) = differences("corpus/logic/ratings.tsv", 19, &exact) else { return };
    assert!(compared > 250 && wrong.is_empty(), "{wrong:?}");
    // Whips depend on the order in which they are taken.
    let (compared, other) =
        differences("corpus/logic/ratings.tsv", 19, &[("W", Rating::W, 9), ("gW", Rating::GW, 8)]).unwrap();
    assert!(compared > 150 && other.len() <= 2, "{other:?}");
    let (compared, wrong) =
        differences("corpus/logic/te-depth.tsv", 16, &[("depth", Rating::Depth, 3), ("BxB", Rating::BxB, 4)])
            .unwrap();
    assert!(compared > 24 && wrong.is_empty(), "{wrong:?}");
}

#[test]
fn each_position_of_hodoku_has_its_step_in_the_matching_family() {
    let Some(text) = shared("corpus/logic/hodoku-reglib.txt") else { return };
    let (mut tried, mut missed) = (0, Vec::new());
    for line in text.lines() {
        let fields = line.split(':').collect_vec();
        let family = match fields[1].split_once('-').unwrap_or((fields[1], "")) {
            ("0000" | "0002" | "0003", _) => "single",
            ("0100" | "0101", _) => "locked",
            ("0110" | "0111" | "0200" | "0201" | "0202", _) => "naked",
            ("0210" | "0211" | "0212", _) => "hidden",
            ("0300" | "0301" | "0302", _) => "fish",
            ("0400" | "0401" | "0403", _) => "turbot",
            ("0402", _) => "empty-rectangle",
            ("0701", _) => "x-chain",
            ("0702", _) => "xy-chain",
            ("0703", _) => "remote-pair",
            ("0706" | "0707" | "0708", _) => "aic",
            ("0709", "1") | ("0710" | "0711", "1" | "2") => "grouped-aic",
            ("0800", _) => "xy-wing",
            ("0803", _) => "w-wing",
            ("0901", _) => "als-xz",
            ("0902", _) => "als-xy-wing",
            ("0903", _) => "als-chain",
            _ => continue,
        };
        let triples = |field: usize| {
            fields[field].split_whitespace().map(|triple| triple.chars().collect_tuple().unwrap())
        };
        let mut marks: Vec<u8> = fields[3]
            .bytes()
            .filter(|&symbol| symbol != b'+')
            .flat_map(|symbol| {
                (b'1'..=b'9').map(move |digit| if symbol == b'.' || symbol == digit { digit } else { b'.' })
            })
            .collect();
        for (digit, row, column) in triples(4) {
            marks[[row, column, digit]
                .iter()
                .fold(0, |place, &symbol| 9 * place + (symbol as usize - '1' as usize))] = b'.';
        }
        let mut explainer = Explainer::default();
        (explainer.methods, explainer.lists_all) = (family.parse().unwrap(), true);
        let mut found = BTreeSet::new();
        let ending =
            explainer.explain(&compile(str::from_utf8(&marks).unwrap()), &Deadline::never(), &mut |step| {
                let facts = step.facts.placements.iter().map(|fact| fact.stated(true).to_string());
                found.extend(
                    facts
                        .chain(step.facts.eliminations.iter().map(|fact| fact.stated(false).to_string()))
                        .filter(|_| step.method == family),
                );
                ControlFlow::Continue(())
            });
        assert_eq!(ending.unwrap(), Ending::Stopped);
        let expected = |field, sign| {
            triples(field).map(move |(digit, row, column)| format!("r{row}c{column}{sign}{digit}"))
        };
        missed.extend(
            expected(5, "<>")
                .chain(expected(6, "="))
                .find(|fact| !found.contains(fact))
                .map(|fact| format!("{fact} in {line}")),
        );
        tried += 1;
    }
    assert!(tried > 646 && missed.is_empty(), "{} of {tried}: {missed:#?}", missed.len());
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).sorted().collect()
}

#[test]
fn each_step_of_easter_monster_has_its_stated_verdict() {
    let Some(text) = shared("corpus/logic/easter-monster.json") else { return };
    let (monster, never): (Value, _) = (serde_json::from_str(&text).unwrap(), Deadline::never());
    let mut rejected = Vec::new();
    for step in monster["steps"].as_array().unwrap() {
        let (position, text) =
            (study(step["candidates_before"].as_str().unwrap()), |key: &str| step[key].as_str().unwrap());
        let printed = position.sets(text("base_printed"), text("links_printed"), &never).unwrap();
        assert_eq!(printed.base.iter().sorted().collect_vec(), names(&step["base"]));
        assert_eq!(printed.rank as i64, step["links_minus_base"]);
        assert_eq!(
            printed.eliminations,
            names(&step["all_eliminations_from_printed_sets"]),
            "{}",
            step["id"]
        );
        assert!(
            names(&step["placements"])
                .iter()
                .all(|name| printed.placements.iter().any(|found| found == name))
        );
        let verifies = names(&step["eliminations"])
            .iter()
            .all(|name| printed.eliminations.iter().any(|found| found == name));
        assert_eq!(verifies, step["verifies_with_printed_links"]);
        rejected.extend((!verifies).then(|| text("id")));
    }
    assert_eq!(rejected, ["3", "7"]);
    let structures = study(monster["puzzle"].as_str().unwrap()).rank_zero(&never).unwrap();
    assert_eq!((structures[0].base.len(), structures[0].rank), (16, 0));
    assert_eq!(structures[0].eliminations, names(&monster["steps"][0]["eliminations"]));
}

#[test]
fn the_steps_of_a_sample_of_cases_follow_from_their_reasons() {
    let Some(text) = shared("corpus/cases.jsonl") else { return };
    let rows = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    for row in
        rows.filter(|row| row["verdict"] == "unique" && row["cpsat_ms"].as_u64() < Some(100)).step_by(16)
    {
        let text = shared(&format!("corpus/{}", row["file"].as_str().unwrap())).unwrap();
        let (steps, ending) = explained(&text, &Explainer::default());
        assert_eq!(ending, Ending::Solved);
        assert_steps_follow(&Puzzle::parse("case", &text).unwrap(), &steps);
    }
}
