use std::fs;

use clausoku::logic::Explainer;
use clausoku::render::{Picture, Showing};
use clausoku::{Catalogue, Cell, Compiled, Deadline, Error, Options, Puzzle};
use clausoku_language::puzzle::UNCHOSEN;
use clausoku_language::rules::{Form, Theory};
use clausoku_picture::{Depiction, Figure, PALETTE, depict};
use itertools::Itertools;

fn parse(text: &str) -> Puzzle {
    Puzzle::parse("test", text).unwrap_or_else(|fault| panic!("{fault}"))
}

fn picture(puzzle: &Puzzle) -> Picture<'_> {
    Picture::new(puzzle, &Options::default(), &Deadline::never()).unwrap_or_else(|fault| panic!("{fault}"))
}

fn theory(puzzle: &Puzzle) -> Theory {
    let mut filled = puzzle.clone().into_data();
    filled.clues.iter_mut().for_each(|clue| clue.statement.fill(UNCHOSEN.into()));
    Theory::bind(&filled, &Catalogue::default(), None).unwrap()
}

fn depictions(puzzle: &Puzzle) -> Vec<Depiction> {
    depict(puzzle, &theory(puzzle), &Deadline::never()).unwrap_or_else(|_| panic!("it cannot be drawn"))
}

fn compiled(puzzle: &Puzzle) -> Compiled {
    Compiled::new(puzzle, &Options::default(), &Deadline::never()).unwrap()
}

/// The caption of each clue, and the form, the cells and the text of its figures.
fn depicted(rules: &str) -> Vec<String> {
    let puzzle = parse(&format!("sudoku 6x6\n{rules}"));
    let figure = |Figure { form, groups, text, .. }: &Figure| {
        format!("{form:?} {} {text}", groups.iter().map(|cells| cells.iter().join("-")).format(","))
            .trim()
            .to_owned()
    };
    let all = depictions(&puzzle);
    all.iter()
        .map(|depiction| {
            format!("{} | {}", depiction.caption, depiction.figures.iter().map(figure).format("; "))
                .trim()
                .into()
        })
        .collect()
}

/// The position and the content of each text, in the order of the document.
fn texts(svg: &str) -> Vec<(f32, f32, &str)> {
    let number = |tag: &str, name: &str| {
        tag.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
    };
    let elements =
        svg.split("<text").skip(1).map(|rest| rest.split_once("</text>").unwrap().0.split_once('>').unwrap());
    elements.map(|(tag, content)| (number(tag, "x"), number(tag, "y"), content)).collect()
}

#[test]
fn every_drawing_checks_and_can_be_worked_out_for_its_kinds_example() {
    let (catalogue, mut drawn) = (Catalogue::default(), 0);
    for name in catalogue.names() {
        let puzzle = parse(&catalogue.describe(name).unwrap().example().unwrap().0);
        let theory = theory(&puzzle);
        let marks = theory
            .usages
            .iter()
            .find(|usage| usage.kind() == name)
            .unwrap()
            .marks()
            .unwrap_or_else(|fault| panic!("{fault}"));
        let picture = picture(&puzzle);
        let mut figures = depictions(&puzzle).into_iter().flat_map(|depiction| depiction.figures);
        let is_default = figures.any(|figure| figure.form == Form::Label && figure.text == name);
        assert!(!(is_default && marks.is_some()), "{name}");
        assert!(!picture.to_svg(Showing::Clues).contains("NaN"), "{name}");
        drawn += usize::from(marks.is_some());
    }
    assert!(drawn > 100);
}

#[test]
fn a_kinds_file_says_what_is_drawn() {
    let all = depicted(
        "thermo r1c1..r1c3\ncage r2c1-r2c2 total ?\narrow r4c3-r4c4 bulb r4c1-r4c2\nkropki r5c1-r5c2 black\n\
         entropic r1c5-r1c6-r2c6 loop true\nanti-knight\nunique r6c1..r6c6",
    );
    let expected = [
        "thermo | Line r1c1-r1c2-r1c3; Circle r1c1",
        "cage | Cage r2c1-r2c2 ?",
        "arrow | Arrow r4c2-r4c3-r4c4; Pill r4c1-r4c2",
        "kropki: black | Dot r5c1-r5c2",
        "entropic | Line r1c5-r1c6-r2c6-r1c5",
        "anti-knight |",
        "unique: rows, columns or regions |",
    ];
    assert_eq!(all, expected);
}

#[test]
fn a_clue_that_is_not_simply_asserted_says_so() {
    let all = depicted(
        "not renban r1c1-r1c2\ncage r2c1-r2c2 if uniform\nmaybe a: palindrome r3c1-r4c4\nnot unique r6c1..r6c6",
    );
    let expected = [
        "not renban | Line r1c1-r1c2; Label r1c1 not",
        "cage if uniform | Cage r2c1-r2c2",
        "maybe a: palindrome | Line r3c1-r4c4",
        "not unique | Area r6c1-r6c2-r6c3-r6c4-r6c5-r6c6; Label r6c1 not; Label r6c1 unique",
    ];
    assert_eq!(all, expected);
}

#[test]
fn any_other_clue_gets_a_label() {
    let all = depicted(
        "same-region r1c1-r1c2\nbig: rule sum_D(r2c1..r2c3) > D(r5c5) # r6c6\ncage r3c1-r3c2 total (D(r1c1))",
    );
    assert_eq!(all[0], "same-region | Area r1c1-r1c2; Label r1c1 same-region");
    assert!(
        all[1].starts_with("big: sum_D(") && all[1].ends_with("| Square r2c1-r2c2-r2c3-r5c5; Label r2c1 big"),
        "{}",
        all[1]
    );
    assert_eq!(all[2], "cage | Area r3c1-r3c2; Label r3c1 cage");
}

#[test]
fn groups_that_would_colour_every_cell_are_left_to_the_key_and_take_nothing_with_them() {
    let group = |place: u16| {
        (0..6).map(|region| Cell::new(region / 2 * 2 + place / 3, region % 2 * 3 + place % 3)).join("-")
    };
    let all = depicted(&format!(
        "extremum r1c1-r3c3-r5c5 max\n{}",
        (0..6).map(|place| format!("unique {}", group(place))).join("\n")
    ));
    assert!(all[0].starts_with("extremum: max | Area r1c1-r3c3-r5c5; Chevron"), "{}", all[0]);
    assert_eq!(all[1..], ["unique: the cells at each place of the regions |"; 6]);
}

#[test]
fn other_groups_that_cover_the_board_are_lettered() {
    let lines = (1..=6).map(|row| format!("same-digits groups [r{row}c1..r{row}c6, r1c{row}..r6c{row}]"));
    let all = depicted(&lines.format("\n").to_string());
    assert!(
        all[1].starts_with("same-digits: groups by letter | Label r2c1,r2c2,r2c3,r2c4,r2c5,r2c6 B1; "),
        "{}",
        all[1]
    );
}

#[test]
fn the_clues_inside_another_are_drawn_unless_they_are_a_heap() {
    let any_of = |count: usize| {
        let cage =
            |column| format!(r#"{{"rule": "cage", "args": {{"cells": [r2c2, r1c{column}], "total": 5}}}}"#);
        depicted(&format!("any-of clues [{}]", (1..=count).map(cage).join(", ")))
    };
    assert_eq!(any_of(2), ["any-of | Cage r1c1-r2c2 5; Label r2c2 any-of; Cage r1c2-r2c2 5"]);
    assert_eq!(any_of(6), ["any-of | Square r2c2; Label r2c2 any-of"]);
}

#[test]
fn clues_that_mean_different_things_never_look_alike() {
    let lines = [
        "",
        "cave-layout",
        "cage cells [] total 5",
        "renban r1c1..r1c3",
        "renban r1c1..r1c3 repeats true",
        "renban r1c1..r1c3 on D",
        "modular r1c1..r1c4",
        "modular r1c1..r1c4 modulus 4",
        "sandwich r1c1..r1c6 sum 5",
        "sandwich r1c1..r1c4 sum 5",
        "sandwich r1c1..r1c6 sum 5 crusts [2,3]",
        "sandwich r2c1..r2c6 sum 5",
        "sandwich r2c1 sum 5",
        "sandwich r2c1-r2c6 sum 5",
        "little-killer r1c1..r6c6 sum 9",
        "little-killer r1c1..r3c3 sum 9",
        "pair r1c1-r1c5 less",
        "pair r1c2-r1c4 less",
        "cage-pair cages [r1c1-r1c2, r3c3-r3c4] less",
        "cage-pair cages [r3c3-r3c4, r1c1-r1c2] less",
        "extremum r2c2 max",
        "extremum r2c2 max exhaustive true",
    ];
    let svg = |line: &&str| picture(&parse(&format!("sudoku 6x6\n{line}"))).to_svg(Showing::Clues);
    assert_eq!(lines.into_iter().duplicates_by(svg).collect_vec(), [""; 0]);
    assert_eq!(depicted("modular r1c1-r1c2 modulus 3 loop false"), ["modular | Line r1c1-r1c2"]);
}

#[test]
fn a_long_key_is_cut_short_but_keeps_what_was_not_read() {
    let rules = (0..45).map(|bound| format!("rule |C| > {bound}")).join("\n");
    let svg =
        picture(&parse(&format!("---\nunread: [a script]\n---\nsudoku 9x9\n{rules}"))).to_svg(Showing::Clues);
    assert!(svg.contains("and 6 more") && svg.contains("a script"), "{svg}");
}

#[test]
fn a_route_shows_its_walls_and_its_ends() {
    let all = depicted("unknown P: path from r1c1 to r6c6 walls [r1c1-r1c2]");
    assert_eq!(
        all,
        ["path: walls, from the circle, to the square | Wall r1c1-r1c2; Circle r1c1; Square r6c6"]
    );
}

#[test]
fn a_clue_on_part_of_a_line_is_not_drawn_as_if_on_all_of_it() {
    let svg = |line: &str| picture(&parse(&format!("sudoku 6x6\n{line}"))).to_svg(Showing::Clues);
    for (cells, rings, is_outside) in
        [("r2c1..r2c6", 0, true), ("r2c1..r2c3", 3, true), ("r2c1", 1, false), ("r2c1-r2c6", 2, false)]
    {
        let svg = svg(&format!("sandwich {cells} sum 7"));
        let (x, ..) = texts(&svg).into_iter().find(|&(.., text)| text == "7").unwrap();
        assert_eq!((svg.matches("<circle").count(), x < 0.0), (rings, is_outside), "{cells}");
    }
    // The centres of row 2 are 96 down, and its lower side 128.
    for line in ["renban r2c1-r2c4", "arrow r2c4 bulb r2c1"] {
        assert!(svg(line).contains("M32 96L64 128L192 128L"), "{}", svg(line));
    }
}

#[test]
fn outside_clues_stand_where_their_cells_come_in_and_never_on_each_other() {
    let puzzle = parse(
        "sudoku 6x6\nsandwich r2c1..r2c6 sum 7\nx-sum r2c1..r2c6 sum 11\nskyscraper r6c3..r1c3 visible 3\nlittle-killer r1c5-r2c6 sum 9",
    );
    let svg = picture(&puzzle).to_svg(Showing::Clues);
    let texts = texts(&svg);
    let at = |wanted| {
        texts.iter().find(|&&(.., text)| text == wanted).map(|(x, y, _)| (x / 64.0, y / 64.0)).unwrap()
    };
    let cell = |text| (at(text).0.floor(), at(text).1.floor());
    assert_eq!([cell("7"), cell("3"), cell("9")], [(-1.0, 1.0), (2.0, 6.0), (3.0, -1.0)]);
    assert!(at("11").0 < at("7").0 - 0.5 && at("11").1 == at("7").1);
}

#[test]
fn findings_are_drawn_in_their_cells() {
    let puzzle = parse("sudoku 4x4\ngivens .2.. .4.. 2143 4321");
    let (picture, compiled, deadline) = (picture(&puzzle), compiled(&puzzle), Deadline::never());
    let in_cell = |svg: &str, cell: Cell| {
        let is_inside = |&&(x, y, _): &&(f32, f32, &str)| {
            (y as usize / 64, x as usize / 64) == (cell.row(), cell.column())
        };
        texts(svg).iter().filter(is_inside).map(|&(.., text)| text).filter(|text| text.len() == 1).join("")
    };
    let candidates = compiled.candidates(1, &deadline).unwrap();
    let svg = picture.to_svg(Showing::Candidates(&candidates));
    candidates.digits.iter().for_each(|(&cell, digits)| {
        assert_eq!(in_cell(&svg, cell), digits.iter().map(|(digit, _)| digit).join(""))
    });

    let solutions = compiled.unique(&deadline).unwrap().solutions;
    let svg = picture.to_svg(Showing::Solutions(&solutions));
    for cell in puzzle.board().cells() {
        assert_eq!(in_cell(&svg, cell), solutions.iter().map(|solution| solution.digits[&cell]).join(""));
    }
    assert_eq!(svg.matches(r#"class="differs""#).count(), 2);
}

#[test]
fn a_chain_is_drawn_link_by_link() {
    let puzzle = parse(include_str!("../../fixtures/chains.txt"));
    let (steps, _) =
        Explainer::default().first_steps(&compiled(&puzzle), usize::MAX, &Deadline::never()).unwrap();
    let place = steps.iter().position(|step| step.name == "XY-chain").unwrap();
    let (svg, cells) = (
        picture(&puzzle).to_svg(Showing::Step(&steps[..=place])),
        steps[place].notation.split(" - ").count(),
    );
    assert_eq!(svg.matches(r#"class="strong""#).count(), cells);
    assert!(svg.matches(r#"class="weak""#).count() > cells);
}

#[test]
fn only_the_clues_that_clash_are_marked() {
    let puzzle = parse("sudoku 4x4\ngivens r1c1=4 r4c4=1\ncage r3c1-r3c2 total 5\nthermo r1c1-r1c2");
    let clash = compiled(&puzzle).conflict(&Deadline::never()).unwrap().unwrap();
    let picture = picture(&puzzle);
    assert_eq!(
        clausoku_picture::Picture::new(&puzzle, theory(&puzzle), &Deadline::never())
            .ok()
            .unwrap()
            .parts(&clash)
            .into_iter()
            .map(|part| puzzle.mention(part).label)
            .collect_vec(),
        ["thermo", "given r1c1"]
    );
    assert!(
        picture.to_svg(Showing::Marked(&clash)).contains("marked")
            && !picture.to_svg(Showing::Clues).contains("marked")
    );
}

#[test]
fn a_puzzles_words_stay_text() {
    let words = r#""</text><script>&'\u0007\uffff""#;
    let puzzle =
        parse(&format!("---\ntitle: {words}\nsetter: {words}\n---\nsudoku 4x4\n{words}: rule D(r1c1) < 3"));
    let svg = picture(&puzzle).to_svg(Showing::Clues);
    assert!(!svg.contains("<script") && !svg.contains(['\u{7}', '\u{ffff}']), "{svg}");
    assert!(svg.matches("&lt;/text&gt;&lt;script&gt;&amp;'").count() >= 4, "{svg}");
}

#[test]
fn a_users_kind_is_drawn_as_its_file_says_and_a_fault_there_is_located() {
    let with = |mark: &str| {
        let (folder, mut options) = (tempfile::tempdir().unwrap(), Options::default());
        let file = format!(
            "version: 1\nkind: mine\nparameters: {{cells: list<cell>, n: number}}\nmaths: n > 0\ndrawing:\n  - {mark}\n"
        );
        fs::write(folder.path().join("mine.yaml"), file).unwrap();
        options.catalogue.add_library(folder.path()).unwrap();
        let puzzle = parse("sudoku 4x4\nmine r1c1-r1c2 n 5");
        Picture::new(&puzzle, &options, &Deadline::never()).map(|picture| picture.to_svg(Showing::Clues))
    };
    assert!(
        with(r##"{dot: cells, text: ['"n"', n + 1], fill: "#123456"}"##)
            .is_ok_and(|svg| svg.contains(">n6<") && svg.contains("#123456"))
    );
    assert!(with("{area:\u{a0}cells}").is_ok_and(|svg| svg.contains(PALETTE[0])));
    let faults = [
        ("{lin: cells}", "no key `lin`"),
        ("{line: cells, cage: cells}", "one shape"),
        ("{line: n}", "expected cells"),
        ("{line: cells, colour: 'red\" onload=\"'}", "expected a colour"),
        ("{line: cells, size: NaN}", "part of a cell"),
        ("{each: n, line: cells}", "a set or a list"),
    ];
    for (mark, message) in faults {
        let Err(Error::Input(fault)) = with(mark) else { panic!("{mark}") };
        assert!(fault.message().contains(message) && fault.location().unwrap().line == 6, "{mark}: {fault}");
    }
}

/// Arguments may be empty, repeated or scattered: nothing has checked a kind's needs when it is drawn.
#[test]
fn every_sketch_is_a_line_of_its_kind_and_draws_on_any_cells() {
    let (catalogue, mut random, mut bound) = (Catalogue::default(), fastrand::Rng::with_seed(1), 0);
    let kinds = catalogue.names().into_iter().map(|name| catalogue.describe(name).unwrap());
    for (kind, sketch) in
        kinds.flat_map(|kind| kind.sketches().into_iter().map(move |sketch| (kind.clone(), sketch)))
    {
        for length in [3, 4, 7] {
            let cells = (0..length).map(|_| Cell::new(random.u16(..3), random.u16(..3))).collect_vec();
            let groups = [&cells[..1], &cells[1..2], &cells[2..]].map(<[_]>::to_vec);
            let Ok(lines) = kind.fill_sketch(&sketch, &groups) else { continue };
            let puzzle = parse(&format!("sudoku 6x6\n{}", lines.join("\n")));
            bound += usize::from(!picture(&puzzle).to_svg(Showing::Clues).contains("NaN"));
        }
    }
    assert!(bound > 450, "{bound}");
}
