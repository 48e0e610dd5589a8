//! Case files with no header or no fence, and the lines that let a file do without them.

use clausoku::{Cell, Puzzle};
use clausoku_language::puzzle::{Channel, Shape, Statement};
use itertools::Itertools;

use super::assert_fault;
use super::case_files::{clues, parse, statement};

fn after_grid(lines: &str) -> Vec<String> {
    clues(&format!("sudoku 4x4\n{lines}")).split_off(1)
}

#[test]
fn header_and_fence_are_each_optional() {
    let rules = "# A comment.\nwarm: thermo r1c1-r1c2\nsudoku 4x4\n";
    for header in ["", "---\ntitle: T\n---\n"] {
        for body in [rules.to_owned(), format!("Prose.\n\n```rules\n{rules}```\n")] {
            assert_eq!(clues(&format!("{header}{body}")), ["warm: thermo([r1c1 r1c2])", "sudoku()"]);
        }
    }
    assert_eq!(clues("---\nboard: {rows: 1, cols: 1, symbols: [1]}\n---\nanti-king"), ["anti-king()"]);
    let grid = "1........".repeat(9);
    assert_eq!(parse(&format!("givens {grid}\nsudoku 9x9")).unwrap().givens.len(), 9);
    assert_eq!(parse(&format!("# sudoku 9x9\n{grid}")).unwrap().givens.len(), 9);
    assert_fault("«thermo r1c1-r1c2»", "no board", parse);
    assert_fault("«anti-king»", "no board", |text| Puzzle::parse("a.rules", text));
    assert_fault("sudoku 4x4\nDigits rise«.»", "start a comment", parse);
}

#[test]
fn runs_formulas_and_channels_are_read() {
    for (line, expected) in [
        ("k r1c1..r1c3-r2c3..r4c1,r1c1", "k([r1c1 r1c2 r1c3 r2c3 r3c2 r4c1 r1c1])"),
        ("k p [r3c1..r1c1..r1c2, r2c2..r2c2]", "k(p=[[r3c1 r2c1 r1c1 r1c2] r2c2])"),
        ("k n ( sum i in [0,3): f(\")\") ) m [(1)] # )", "k(n=(sum i in [0,3): f(\")\")) m=[(1)])"),
        ("k r1c1 on V total 3", "k([r1c1] total=3) on Values"),
        ("k on r1c1", "k(on=r1c1)"),
        ("a: not rule x = \" # \" if y # why", "a: !rule x = \" # \" if y"),
        ("maybe a: not k on D", "maybe a: !k() on Digits"),
        ("rule: k", "rule: k()"),
        ("maybe: rule x", "maybe: rule x"),
        ("value: value-modifier", "value: value-modifier()"),
    ] {
        assert_eq!(after_grid(line), [expected]);
    }
    let negated = clues("---\nnegate: all\n---\nsudoku 4x4\nmaybe a: k\nrule x");
    assert_eq!(negated, ["!sudoku()", "maybe a: k()", "!rule x"]);
    let houses = clues("---\nregions: [[r1c1..r3c3, r1c2]]\n---\nsudoku 4x4");
    assert_eq!(houses[0], "unique([r1c1 r2c2 r3c3 r1c2])");
}

#[test]
fn only_formulas_givens_and_open_brackets_take_in_indented_lines() {
    assert_eq!(
        after_grid("a\n  b\nrule x # one\n\n  and y\nc"),
        ["a()", "b()", "rule x # one\n\n  and y", "c()"]
    );
    assert_eq!(after_grid("k p [ # open\n  1, # [\n  2\n] n 3\n  b"), ["k(p=[1 2] n=3)", "b()"]);
    let indented = clues("  ```rules\n  rule x\n  sudoku 4x4\n  maybe a: rule\n    y\n  ```");
    assert_eq!(indented, ["rule x", "sudoku()", "maybe a: rule y"]);
}

#[test]
fn declarations_are_read() {
    let text = "sudoku 4x4\nreads V\nvalue c =\n  2 * D(c) # double\nunknown A: cell -> optional<digit>\n\
                witness B: path<cell>\nunknown P: path from r1c1 steps king\nwitness L: loop";
    let puzzle = parse(text).unwrap();
    let value = puzzle.value_line.as_ref().unwrap();
    assert_eq!((&*value.cell.text, &*value.formula.text), ("c", "2 * D(c)"));
    assert_eq!(puzzle.channel, Some(Channel::Values));
    assert_eq!(parse("---\nreads: D\n---\nsudoku 4x4").unwrap().channel, Some(Channel::Digits));
    let unknowns = puzzle.into_data().unknowns.into_iter().map(|unknown| {
        let shape = match unknown.shape {
            Shape::Typed(ty) => ty.text,
            Shape::Structure(rule) => statement(&Statement::Use(rule)),
            Shape::Cells { corner, rows, columns } => format!("cells {rows}x{columns} at {corner}"),
        };
        format!("{} {} {shape}", unknown.name.text, unknown.compared)
    });
    let expected = [
        "A true cell -> optional<digit>",
        "B false path<cell>",
        "P true path(from=r1c1 steps king)",
        "L false loop()",
    ];
    assert_eq!(unknowns.collect_vec(), expected);
}

#[test]
fn givens_lines_take_every_notation() {
    for givens in [
        "givens r1c2=1 # first\ngivens r2c1=2",
        "givens\n  .1 # r1c1=2\n  2.",
        "givens \".12.\"",
        "givens [{cell: r1c2, digit: 1}, {cell: r2c1, digit: 2}]",
    ] {
        let puzzle = parse(&format!("sudoku 2x2\n{givens}")).unwrap();
        assert_eq!(format!("{:?}", puzzle.givens().collect_vec()), "[(r1c2, 1), (r2c1, 2)]", "{givens}");
    }
}

#[test]
fn a_grid_of_any_size_has_boxes_that_fit() {
    for (size, last_of_first_box) in [
        ("1x1", None),
        ("4x4", Some("r2c2")),
        ("6x6", Some("r2c3")),
        ("6x6 boxes 3x2", Some("r3c2")),
        ("7x7", None),
        ("9x9 boxes none", None),
        ("12x12", Some("r3c4")),
    ] {
        let board = parse(&format!("sudoku {size}")).unwrap().into_data().board;
        assert_eq!(
            board.regions.first().and_then(|cells| cells.last().copied()),
            last_of_first_box.and_then(Cell::parse)
        );
        assert_eq!(board.regions.len(), last_of_first_box.map_or(0, |_| board.rows()));
        assert!(board.symbols.iter().copied().eq(1..=board.rows() as i64));
    }
    let board = parse("---\nboard: {symbols: [0, 1, 2]}\n---\nsudoku 2x2").unwrap().into_data().board;
    assert_eq!((board.rows(), board.symbols()), (2, &[0, 1, 2][..]));
}

#[test]
fn several_grids_make_one_board() {
    let measure = |text: &str| {
        let board = parse(text).unwrap().into_data().board;
        (board.rows(), board.columns(), board.cells().count(), board.regions.len(), board.houses.len())
    };
    assert_eq!(measure("sudoku 9x9\nsudoku 9x9 at r7c7"), (15, 15, 153, 17, 53));
    assert_eq!(measure("sudoku 4x4\nsudoku 4x4 at r4c3"), (7, 6, 30, 6, 24));
    let negated = "!sudoku(houses=[[r2c2 r2c3] [r3c2 r3c3] [r2c2 r3c2] [r2c3 r3c3]])";
    assert_eq!(clues("sudoku 2x2\nnot sudoku 2x2 at r2c2")[1], negated);
}

#[test]
fn faults_in_short_lines_are_located() {
    for (line, words) in [
        ("k «r1c1..r2c3»", "no row, column or diagonal"),
        ("k «r1c1..r1c999»", "not on the board"),
        ("k r1c1..«»", "expected a cell"),
        ("k n «(»f(1)\nk", "never closed"),
        ("k n «( )»", "no formula"),
        ("k on V «on» D", "twice"),
        ("rule «#» nothing", "a formula"),
        ("rule x\n  «#»own r1c1", "inside a formula"),
        ("maybe thermo «r1c1»-r1c2", "maybe a:"),
        ("maybe «a-1»: k", "cannot be a name"),
        ("maybe «in»: k", "cannot be a name"),
        ("unknown «r1c1»: digit", "cannot be a name"),
        ("unknown A:«»", "a type"),
        ("unknown L: loop «if» uniform", "end of the line"),
        ("a: «unknown» A: digit", "first word"),
        ("value c «1»", "`=`"),
        ("value c = 1\n«value c = 2»", "only one"),
        ("reads «values»", "`V`"),
        ("reads V\n«reads: D»", "only once"),
        ("k on «v»", "`V`"),
        ("givens r1c1=1\ngivens «r1c1=1»", "twice"),
        ("givens r1c1=1 # é\n  «r1c2=5»", "not a symbol"),
        ("givens: «r1c1»=1", "no colon"),
        ("sudoku 4x4 boxes «2x3»", "4 cells"),
        ("sudoku 4x4 at «r98c1»", "at most 100"),
        ("«sudoku 101x101»", "at most 100"),
        ("«sudoku 6x6» at r3c3", "which symbols"),
    ] {
        assert_fault(&format!("sudoku 4x4\n{line}"), words, parse);
    }
}

#[test]
fn a_path_is_not_the_list_of_its_cells() {
    let puzzle = |rest| Puzzle::parse("test", &format!("sudoku 4x4\nequal-sums groups {rest}")).unwrap();
    assert!(puzzle("r1c1-r2c3").has_rules_of(&puzzle("r1c1-r2c3\ngivens r1c1=1")));
    assert!(!puzzle("r1c1-r2c3").has_rules_of(&puzzle("[r1c1, r2c3]")));
}
