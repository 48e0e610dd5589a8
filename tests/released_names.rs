//! A program that follows the manual of release 0.1.0 still compiles, and gets the same results.
//!
//! It uses every name that the manual showed. A line here may change only with an upgrade step in CHANGELOG.md.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use clausoku::backend::{Backend, BackendError, Lit, Outcome, Setup, Solver};
use clausoku::logic::{Ending, Explainer, Rating, Study};
use clausoku::patterns::{Generator, Grid, Sampler};
use clausoku::render::{Picture, Showing};
use clausoku::{
    Catalogue, Cell, Certificate, Compare, Compiled, Count, Deadline, Diagnostic, Encodings, Error, Finding,
    Format, Options, Puzzle, PuzzleBuilder, Strategy, Symmetry, Trust, Verdict, answer_to_json, backend,
    check, fill_blanks, read_answer, read_puzzles, render, stream_puzzles,
};
use clausoku_encodings::model::{Constraint, Model};
use itertools::Itertools;
use serde_json::json;

type Done = Result<(), Box<dyn std::error::Error>>;

const FULL: &str = "1234341221434321";
/// [`FULL`] without its diagonal.
const UNIQUE: &str = ".2343.1221.3432.";
const LOOSE: &str = "sudoku 4x4\nthermo r1c1..r1c4";

fn compile_with(text: &str, options: &Options) -> Result<Compiled, Error> {
    Compiled::new(&Puzzle::parse("puzzle", text)?, options, &Deadline::never())
}

fn compile(text: &str) -> Result<Compiled, Error> {
    compile_with(text, &Options::default())
}

fn count_with(text: &str, options: &Options) -> Result<Count, Error> {
    compile_with(text, options)?.count(None, &Deadline::never())
}

#[test]
fn prove_a_puzzle_unique() -> Done {
    let puzzle = Puzzle::parse("puzzle", UNIQUE)?;
    let deadline = Deadline::after(Duration::from_secs(600));
    let compiled = Compiled::new(&puzzle, &Options::default(), &deadline)?;
    assert!(compiled.warnings().is_empty());
    let outcome = compiled.unique(&deadline)?;
    assert_eq!(outcome.verdict, Verdict::Unique);

    let solution = &outcome.solutions[0];
    let printed = render::grid(&puzzle, solution, &Default::default());
    let bold = "\x1b[1m";
    assert_eq!(printed.replace(bold, "").matches(['1', '2', '3', '4']).join(""), FULL);
    assert_eq!(answer_to_json(solution, puzzle.board())["digits"][5], json!(4));
    let picture = Picture::new(&puzzle, &Options::default(), &deadline)?;
    assert!(picture.to_svg(Showing::Clues).contains(r#"data-cell="r4c4""#));
    Ok(())
}

#[test]
fn build_a_puzzle_and_write_it() -> Done {
    let top_row = [0, 1, 2, 3].map(|column| Cell::new(0, column));
    let built = PuzzleBuilder::sudoku(4)
        .title("Small start")
        .givens([(Cell::new(3, 3), 1)])
        .clue("thermo", &top_row, &[])
        .clue("cage", &[Cell::new(1, 0), Cell::new(2, 0)], &[("total", 5.into())])
        .formula("D(r3c3) > D(r3c4)")
        .build()?;
    for format in [Format::Rules, Format::Json] {
        let outcome = compile(&built.write(format)?)?.unique(&Deadline::never())?;
        assert_eq!(outcome.verdict, Verdict::Unique);
        assert_eq!(top_row.map(|cell| outcome.solutions[0].digits[&cell]), [1, 2, 3, 4]);
    }
    Ok(())
}

#[test]
fn faults_and_warnings_are_diagnostics() -> Done {
    let fault: Diagnostic = PuzzleBuilder::sudoku(4).givens([(Cell::new(4, 0), 1)]).build().unwrap_err();
    assert_eq!(fault.message(), "r5c1 is not on the board");

    let Err(Error::Input(fault)) = compile("sudoku 4x4\ntermo r1c1-r1c2") else { panic!("a slip was taken") };
    assert_eq!(fault.location().map(|at| (at.line, at.column)), Some((2, 1)));
    assert!(fault.hint().is_some_and(|hint| hint.contains("thermo")));

    let compiled = compile("---\nwarnings: [a rule was lost]\n---\nsudoku 4x4")?;
    assert!(compiled.warnings()[0].to_string().contains("a rule was lost"));
    Ok(())
}

#[test]
fn a_collection_shares_one_compilation() -> Done {
    let text = format!("{UNIQUE}\n1234............\n");
    let read: Vec<Puzzle> = read_puzzles("list", text.as_bytes(), None).try_collect()?;
    let streamed: Vec<Puzzle> =
        stream_puzzles("list", Cursor::new(text), Some(Format::Classic)).try_collect()?;
    assert_eq!((read.len(), streamed.len()), (2, 2));

    let never = Deadline::never();
    let first = Compiled::new(&read[0], &Options::default(), &never)?;
    let second = first.with_givens_of(&read[1]).ok_or("the rules are the same")?;
    assert_eq!(second.count(None, &never)?, Count::Exact(12));
    assert_eq!(second.solutions(&never)?.try_collect::<_, Vec<_>, _>()?.len(), 12);
    assert_eq!(second.solve(&never)?.map(|solution| solution.digits[&Cell::new(0, 3)]), Some(4));
    Ok(())
}

#[test]
fn another_thread_cancels() -> Done {
    let (compiled, deadline) = (compile("sudoku 9x9")?, Deadline::never());
    thread::scope(|scope| _ = scope.spawn(|| deadline.cancel()));
    assert!(deadline.expired());
    assert!(matches!(compiled.count(None, &deadline), Ok(Count::OutOfTime(_))));
    Ok(())
}

#[test]
fn options_change_no_count() -> Done {
    let mut encodings = Encodings::default();
    encodings.set("at-most-one=ladder")?;
    for strategy in [Strategy::default(), Strategy::Native, Strategy::Sat(backend::by_name("batsat")?)] {
        let mut options = Options::default();
        (options.backend, options.encodings, options.compare) = (strategy, encodings, Compare::Digits);
        assert_eq!(count_with("sudoku 4x4", &options)?, Count::Exact(288));
    }
    Ok(())
}

#[test]
fn encode_a_model() -> Done {
    let mut model = Model::default();
    let vars = [(); 3].map(|()| model.new_var([1, 2, 3].into()));
    model.post(Constraint::AllDifferent(vars.to_vec()), None, 0);
    let encoding = Encodings::default().encode(&model, &vars, &Deadline::never())?;
    assert_eq!(encoding.literal(vars[1].takes(0)).to_ipasir(), 4);
    Ok(())
}

#[test]
fn add_a_folder_of_kinds() -> Done {
    let folder = tempfile::tempdir()?;
    let kind =
        "version: 1\nkind: low\nparameters:\n  cells: list<cell>\nmaths: 'forall c in cells: D(c) <= 2'";
    fs::write(folder.path().join("low.yaml"), kind)?;
    let mut catalogue = Catalogue::default();
    catalogue.add_library(folder.path())?;
    assert!(["low", "thermo"].iter().all(|name| catalogue.names().contains(name)));

    let mut options = Options::default();
    options.catalogue = catalogue;
    assert_eq!(count_with("sudoku 4x4\nlow r1c1-r1c2", &options)?, Count::Exact(48));
    Ok(())
}

#[test]
fn set_a_puzzle() -> Done {
    let (loose, options, never) = (compile(LOOSE)?, Options::default(), Deadline::never());
    let candidates = loose.candidates(1, &never)?;
    assert_eq!(candidates.digits[&Cell::new(1, 0)], [(3, 1), (4, 1)]);

    let generated = loose.generate(Symmetry::None, &never)?.ok_or("it has solutions")?;
    assert_eq!(Compiled::new(&generated, &options, &never)?.count(None, &never)?, Count::Exact(1));

    let clashing = compile(&format!("{LOOSE}\ngivens r1c1=2"))?;
    let conflict = clashing.conflict(&never)?.ok_or("it has no solution")?;
    assert_eq!(conflict.iter().map(|clue| &clue.label).sorted().collect_vec(), ["given r1c1", "thermo"]);

    let redundancy = compile(FULL)?.minimise(&never)?.ok_or("it is unique")?;
    assert_eq!(redundancy.minimal.givens().count() + redundancy.dropped.len(), 16);

    let blanks = fill_blanks(
        &Puzzle::parse("puzzle", &format!("{LOOSE}\ncage r1c1-r2c1 total ?"))?,
        &options,
        &never,
    )?;
    assert_eq!(blanks[0].possible.iter().join(" "), "4 5");
    Ok(())
}

#[test]
fn check_an_answer() -> Done {
    let puzzle = Puzzle::parse("puzzle", LOOSE)?;
    for (text, broken) in [(FULL, vec![]), ("2134341212434321", vec!["thermo"])] {
        let answer = read_answer("answer", text.as_bytes(), puzzle.board())?;
        let checked = check(&puzzle, &answer, &Options::default(), &Deadline::never())?;
        assert_eq!(checked.broken.iter().map(|clue| &clue.label).collect_vec(), broken);
    }
    Ok(())
}

#[cfg(feature = "cadical")]
#[test]
fn write_and_check_a_certificate() -> Done {
    let (folder, never) = (tempfile::tempdir()?, Deadline::never());
    let written = compile(UNIQUE)?.certify(Trust::Rules, &never)?.ok_or("it is unique")?;
    for (name, bytes) in written.files() {
        fs::write(folder.path().join(name), bytes.ok_or("a unique puzzle has every file")?)?;
    }
    let certificate = Certificate::read(folder.path())?;
    for (text, holds) in [(UNIQUE, true), (LOOSE, false)] {
        let verification =
            certificate.verify(&Puzzle::parse("puzzle", text)?, &Catalogue::default(), &never)?;
        assert_eq!(verification.finding == Finding::Verified, holds);
    }
    Ok(())
}

#[test]
fn exchange_dimacs() -> Done {
    let (compiled, never) = (compile(UNIQUE)?, Deadline::never());
    let dimacs = String::from_utf8(compiled.export(&never)?)?;
    assert!(dimacs.contains("\nc clausoku map version 1\n"));

    let mut solver = backend::by_name("batsat")?.start(&Setup::new(0))?;
    let mut variables = 0;
    for line in dimacs.lines().filter(|line| !line.starts_with(['c', 'p'])) {
        let numbers: Vec<i32> = line.split_whitespace().map(str::parse).try_collect()?;
        let clause = numbers.into_iter().filter_map(|number| Lit::from_ipasir(number).ok()).collect_vec();
        variables = clause.iter().map(|lit| lit.vidx32() + 1).fold(variables, u32::max);
        solver.add_clause(&clause);
    }
    let Outcome::Satisfiable(model) = solver.solve(&[], &never)? else { panic!("it has a solution") };
    let literals = (0..variables).map(Lit::positive).map(|lit| if model.value(lit) { lit } else { !lit });
    let output = format!("s SATISFIABLE\nv {} 0\n", literals.map(Lit::to_ipasir).join(" "));
    let solution = compiled.decode("output", &output, &never)?.ok_or("it is satisfiable")?;
    assert_eq!(solution.digits.values().join(""), FULL);

    let corner =
        dimacs.lines().find_map(|line| line.strip_prefix("c map D r1c1 1 ")).ok_or("r1c1 is mapped")?;
    assert!(model.value(Lit::from_ipasir(corner.parse()?)?));
    Ok(())
}

#[test]
fn explain_and_rate() -> Done {
    let (compiled, never) = (Arc::new(compile(UNIQUE)?), Deadline::never());
    let mut deductions = 0;
    let ending = Explainer::default().explain(&compiled, &never, &mut |step| {
        deductions += usize::from(step.is_deduced());
        ControlFlow::Continue(())
    })?;
    assert!(ending == Ending::Solved && deductions > 0);
    assert_eq!(Study::new(compiled, None)?.rate(&[Rating::W], &never)?, Some(vec![Some(0)]));
    Ok(())
}

#[test]
fn classify_and_sample_grids() -> Done {
    let never = Deadline::never();
    let grid = Grid::of(&Puzzle::parse("grid", FULL)?, &Options::default(), &never)?;
    assert_eq!(grid.digits().join(""), FULL);
    assert!(grid.patterns(&never)?.contains(&"ibpu"));

    let sample = Sampler::new(4, 1)?.sample(Generator::TopDown, &never)?;
    let minimised = compile(&sample.line)?.minimise(&never)?.ok_or("a sample is unique")?;
    assert_eq!(minimised.minimal.givens().count(), sample.clues);
    Ok(())
}

/// Hands the work to batsat, through every method that a backend could have.
#[derive(Debug)]
struct Wrapper {
    inner: Arc<dyn Backend>,
}

struct Wrapped {
    inner: Box<dyn Solver>,
}

impl Backend for Wrapper {
    fn name(&self) -> &str {
        "wrapper"
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn Solver>, BackendError> {
        Ok(Box::new(Wrapped { inner: self.inner.start(setup)? }))
    }

    fn prove(&self, _: &[u8], _: &mut Vec<u8>, _: &Setup, _: &Deadline) -> Result<Outcome, BackendError> {
        Ok(Outcome::Interrupted)
    }
}

impl Solver for Wrapped {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.inner.add_clause(clause);
    }

    fn solve(&mut self, assumptions: &[Lit], deadline: &Deadline) -> Result<Outcome, BackendError> {
        Ok(match self.inner.solve(assumptions, deadline)? {
            Outcome::Satisfiable(model) => {
                Outcome::Satisfiable((0..1000).map(|variable| model.value(Lit::positive(variable))).collect())
            }
            Outcome::Unsatisfiable => Outcome::Unsatisfiable,
            _ => Outcome::Interrupted,
        })
    }

    fn limit_conflicts(&mut self, conflicts: u64) {
        self.inner.limit_conflicts(conflicts);
    }

    fn needed(&mut self, assumption: Lit) -> bool {
        self.inner.needed(assumption)
    }
}

#[test]
fn add_a_backend() -> Done {
    let mut options = Options::default();
    options.backend = Strategy::Sat(Arc::new(Wrapper { inner: backend::by_name("batsat")? }));
    assert_eq!(count_with("sudoku 3x3", &options)?, Count::Exact(12));
    Ok(())
}

#[test]
fn name_a_worker() -> Done {
    // It would serve until its input ends, so only the worker's process calls it.
    let _serve = |name: &String| backend::serve_worker(name);
    assert_eq!(backend::WORKER_SUBCOMMAND, "__worker");
    backend::set_worker_program(std::path::PathBuf::from(env!("CARGO_BIN_EXE_clausoku")));
    for name in ["varisat", "splr"] {
        let mut options = Options::default();
        options.backend = Strategy::Sat(backend::by_name(name)?);
        assert_eq!(count_with(LOOSE, &options)?, Count::Exact(12));
    }
    Ok(())
}
