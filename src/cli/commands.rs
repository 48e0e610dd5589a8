//! Runs a command on one puzzle. Each is one call to the library, and the words for its result.

use std::sync::Arc;
use std::time::Duration;

use clausoku::logic::Study;
use clausoku::{
    Compiled, Count, Cube, Deadline, Error, Format, KindSize, Options, Puzzle, Stored, Strategy, Verdict,
    printable, read_answer,
};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::arguments::{Command, Destination};
use super::certificates::Proof;
use super::reach::SatWork;
use super::report::{Fault, Report, Status, counted};
use super::{encodings, files, interrupt};

pub struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    pub deadline: &'a Deadline,
    /// How long `deadline` was at the start.
    pub timeout: Option<Duration>,
    pub report: &'a mut Report,
    pub shows_progress: bool,
    /// What was compiled last.
    pub previous: &'a mut Option<Arc<Compiled>>,
    /// What was studied last.
    pub studied: &'a mut Option<Arc<Study>>,
    /// Whether the report has the compiler's warnings.
    pub has_compiled: bool,
}

pub type Done = Result<(), Fault>;

impl Job<'_> {
    /// However the command ends, the report gets the puzzle's warnings.
    pub fn run(&mut self, command: &Command) -> Done {
        let done = self.check_destination(command).and_then(|()| self.perform(command));
        if !self.has_compiled {
            self.report.warn(&clausoku::warnings(self.puzzle, self.options, self.deadline));
        }
        match (done, command) {
            (Err(Fault::Query(Error::Expired)), Command::Count { .. }) => self.counted(Count::OutOfTime(0)),
            (Err(Fault::Query(Error::Expired)), Command::Solve(_) | Command::Unique { .. }) => {
                self.verdict(Verdict::Unknown)
            }
            (done, _) => return done,
        }
        Ok(())
    }

    fn perform(&mut self, command: &Command) -> Done {
        if matches!((&self.options.backend, command.sat_work()), (Strategy::Native, SatWork::Some)) {
            let solver = self.options.backend.solver();
            self.report
                .caution(format!("this command needs SAT too, so `{}` works beside `cp`", solver.name()));
        }
        match command {
            Command::Solve(_)
            | Command::Unique { proof: None, cube: None, .. }
            | Command::Candidates { counts: false, .. }
                if self.puzzle.has_blanks() =>
            {
                self.blanks(matches!(command, Command::Unique { .. }))
            }
            Command::Solve(_) => self.solve(),
            Command::Unique { cube: Some(cube), .. } => self.unique_in_cube(*cube),
            Command::Unique { proof, trust_presolve, force, .. } => {
                self.unique(proof.as_deref().map(|folder| Proof::new(folder, *trust_presolve, *force)))
            }
            Command::Verify { folder, .. } => self.verify(folder),
            Command::Candidates { counts, cap, .. } => self.candidates(if *counts { *cap } else { 1 }),
            Command::Explain(explain) => self.explain(explain),
            Command::Rate { ratings, unbias, .. } => self.rate(ratings, *unbias),
            Command::Sets { base, links, prove, .. } => self.sets(base.as_deref(), links, prove.as_deref()),
            Command::Patterns(_) => self.patterns(),
            Command::Transform { apply, .. } => self.transform(apply),
            Command::Conflict(_) => self.conflict(),
            Command::Minimise { to, .. } => self.minimise(to),
            Command::Generate { symmetry, to, .. } => self.generate(*symmetry, to),
            Command::Count { limit, cube, .. } => self.count(*limit, *cube),
            Command::Check { answer, .. } => self.check(answer.as_deref()),
            Command::Convert { written, to, .. } => self.convert(*written, to),
            Command::Export { to, cubes, .. } => self.export(*cubes, to),
            Command::Decode { model, .. } => self.decode(model),
            Command::Stats { compare_encodings: false, .. } => self.stats(),
            Command::Stats { compare_encodings: true, .. } => self.compare_encodings(),
            Command::Render(flags) => self.render(flags),
            Command::Rules { .. } | Command::Serve { .. } | Command::Completions { .. } | Command::Man => {
                Ok(())
            }
        }
    }

    /// The title, and what was made of the puzzle. Only JSON repeats what a setter wrote out in our own words.
    pub fn introduce(&mut self) {
        self.report.title(self.puzzle);
        let Some(format) = self.puzzle.format() else { return };
        let origin = match format {
            Format::Rules | Format::Json => None,
            Format::Fpuzzles => Some("f-puzzles"),
            Format::Sudokumaker => Some("SudokuMaker"),
            Format::Iss => Some("Interactive Sudoku Solver"),
            _ => Some("Classic grid"),
        };
        let summary = self.puzzle.summary();
        if let Some(origin) = origin {
            self.report.text(|| format!("{origin}, {}\n", printable(&summary)));
        }
        self.report.field("format", format.name());
        self.report.field("loaded", summary);
    }

    pub fn compile(&mut self) -> Result<Arc<Compiled>, Error> {
        let compiled = match self.previous.take().and_then(|previous| previous.with_givens_of(self.puzzle)) {
            Some(compiled) => compiled,
            None => Compiled::new(self.puzzle, self.options, self.deadline)?,
        };
        self.report.warn(compiled.warnings());
        self.has_compiled = true;
        Ok(Arc::clone(self.previous.insert(Arc::new(compiled))))
    }

    /// For a puzzle that is known not to be unique.
    pub fn not_unique(&mut self, compiled: &Compiled, consequence: &str) -> Done {
        self.verdict(if compiled.solve(self.deadline)?.is_some() {
            Verdict::Multiple
        } else {
            Verdict::None
        });
        self.report.line(consequence);
        Ok(())
    }

    pub fn verdict(&mut self, verdict: Verdict) {
        self.report.field("verdict", verdict.to_string());
        self.report.solutions(self.puzzle, &[]);
        match verdict {
            Verdict::Unique => self.report.headline(Status::Done, "unique: there is exactly one solution"),
            Verdict::Multiple => {
                self.report.headline(Status::No, "multiple: there are at least two solutions")
            }
            Verdict::None => self.report.headline(Status::No, "none: there is no solution"),
            Verdict::Unknown => self.report.headline(Status::OutOfTime, "unknown: out of time"),
        }
    }

    fn found(&mut self, solution: Option<clausoku::Answer>) {
        let Some(solution) = solution else { return self.verdict(Verdict::None) };
        self.report.headline(Status::Done, "solved");
        self.report.solutions(self.puzzle, &[solution]);
    }

    fn solve(&mut self) -> Done {
        self.introduce();
        let compiled = self.compile()?;
        let solution = compiled.solve(self.deadline)?;
        let stored = compiled.judge_stored(solution.as_slice(), self.deadline)?;
        self.found(solution);
        if let Some(note) = self.stored(stored) {
            self.notes(vec![note]);
        }
        Ok(())
    }

    fn unique(&mut self, proof: Option<Proof>) -> Done {
        self.introduce();
        proof.iter().try_for_each(|_| self.check_prover())?;
        let compiled = self.compile()?;
        let mut outcome = compiled.unique(self.deadline)?;
        self.verdict(outcome.verdict);
        self.report.solutions(self.puzzle, &outcome.solutions);
        if outcome.verdict == Verdict::Unknown && !outcome.solutions.is_empty() {
            outcome.notes.push("This is a solution, and there may be others.".into());
        }
        outcome.notes.extend(self.stored(outcome.stored));
        if outcome.verdict == Verdict::None {
            self.report.line("`clausoku conflict` names clues and givens that clash.");
        }
        if let Some(proof) = proof {
            outcome.notes.push(self.certify(&compiled, outcome.verdict, &proof)?);
        }
        self.notes(outcome.notes);
        Ok(())
    }

    /// Sets the field for a stored solution, and gives the note.
    fn stored(&mut self, stored: Option<Stored>) -> Option<String> {
        self.report.field("stored", stored?.name());
        stored.map(Stored::note)
    }

    pub fn notes(&mut self, notes: Vec<String>) {
        notes.iter().for_each(|note| self.report.line(printable(note)));
        self.report.field("notes", notes);
    }

    /// The line that this prints must come before any verdict.
    fn cube(&mut self, compiled: &Compiled, (cube, count): (usize, usize)) -> Result<Cube, Error> {
        self.report.field("cube", format!("{cube}/{count}"));
        self.report.line(format_args!("In cube {cube} of {count} alone:"));
        compiled.within_cube(cube, count, self.deadline)
    }

    fn unique_in_cube(&mut self, cube: (usize, usize)) -> Done {
        self.introduce();
        let compiled = self.compile()?;
        let outcome = self.cube(&compiled, cube)?.unique(self.deadline)?;
        self.verdict(outcome.verdict);
        self.report.solutions(self.puzzle, &outcome.solutions);
        self.notes([outcome.notes, vec!["The other cubes may have solutions too.".into()]].concat());
        Ok(())
    }

    fn count(&mut self, limit: Option<u64>, cube: Option<(usize, usize)>) -> Done {
        self.introduce();
        let compiled = self.compile()?;
        let progress = self.shows_progress.then(count_progress);
        let mut show = |found| progress.iter().for_each(|progress| progress.set_position(found));
        let count = match cube {
            Some(cube) => self.cube(&compiled, cube)?.count(limit, self.deadline, &mut show)?,
            None => compiled.count_reporting(limit, self.deadline, &mut show)?,
        };
        self.counted(count);
        Ok(())
    }

    fn counted(&mut self, count: Count) {
        let solutions = format!("{} solution{}", count.found(), if count.found() == 1 { "" } else { "s" });
        self.report.field("count", count.found());
        self.report.field("exact", matches!(count, Count::Exact(_)));
        match count {
            Count::Exact(_) => self.report.headline(Status::Done, &format!("exactly {solutions}")),
            Count::Limited(_) => {
                self.report.headline(Status::Done, &format!("at least {solutions}: stopped at the limit"))
            }
            _ if interrupt::has_happened() => {
                self.report.field("interrupted", true);
                self.report.headline(Status::Interrupted, &format!("at least {solutions}: interrupted"))
            }
            _ => self.report.headline(Status::OutOfTime, &format!("at least {solutions}: out of time")),
        }
    }

    fn check(&mut self, answer: Option<&str>) -> Done {
        self.introduce();
        let answer = match answer.map(files::read) {
            Some((name, bytes)) => read_answer(&name, &bytes.map_err(Fault::Other)?, self.puzzle.board())?,
            None => (self.puzzle.stored_solution()).ok_or_else(|| {
                Fault::Other("this puzzle stores no solution, so give an ANSWER to check".into())
            })?,
        };
        let check = clausoku::check(self.puzzle, &answer, self.options, self.deadline)?;
        self.report.warn(&check.warnings);
        self.report.field(if check.is_finished { "valid" } else { "completable" }, check.broken.is_empty());
        match (check.is_finished, check.broken.len()) {
            (true, 0) => {
                self.report.headline(Status::Done, "valid: the answer obeys every clue");
                self.report.solutions(self.puzzle, &[check.answer]);
            }
            (true, broken) => self.report.headline(
                Status::No,
                &format!("invalid: the answer breaks {}", counted(broken, "clue", "clues")),
            ),
            (false, 0) => self.report.headline(Status::Done, "unfinished: the answer can still be completed"),
            (false, _) => self.report.headline(Status::No, "unfinished: the answer cannot be completed"),
        }
        self.report.mentions("broken", &check.broken);
        Ok(())
    }

    fn convert(&mut self, format: Format, to: &Destination) -> Done {
        if format == Format::Fpuzzles {
            self.options.catalogue.check_built_in(self.puzzle)?;
        }
        let text = self.puzzle.write(format)?;
        self.deadline.check()?;
        self.deliver("text", text.as_bytes(), to)
    }

    fn export(&mut self, cubes: Option<usize>, to: &Destination) -> Done {
        let compiled = self.compile()?;
        let dimacs = cubes.map_or_else(
            || compiled.export(self.deadline),
            |count| compiled.export_cubes(count, self.deadline),
        )?;
        self.deliver("dimacs", &dimacs, to)
    }

    fn decode(&mut self, model: &str) -> Done {
        self.introduce();
        let (name, bytes) = files::read(model);
        let output = String::from_utf8_lossy(&bytes.map_err(Fault::Other)?).into_owned();
        let solution = self.compile()?.decode(&name, &output, self.deadline)?;
        let is_refuted = solution.is_none();
        self.found(solution);
        if is_refuted {
            self.notes(vec!["This is the solver's word, and has not been checked.".into()]);
        }
        Ok(())
    }

    fn compare_encodings(&mut self) -> Done {
        self.introduce();
        let costs = self.compile()?.compare_encodings(encodings::patience(self.timeout), self.deadline)?;
        encodings::print(&costs, self.report);
        Ok(())
    }

    fn stats(&mut self) -> Done {
        self.introduce();
        let kinds = self.compile()?.stats(self.deadline)?;
        let figures = |size: &KindSize| [size.clues, size.variables, size.clauses, size.literals];
        let total = kinds
            .iter()
            .map(figures)
            .fold([0; 4], |total, row| std::array::from_fn(|column| total[column] + row[column]));
        let width = kinds.iter().map(|size| size.kind.chars().count()).max().unwrap_or(0);
        self.report.line(format_args!(
            "{:width$} {:>6} {:>10} {:>10} {:>10}",
            "kind", "clues", "variables", "clauses", "literals"
        ));
        for (kind, [clues, variables, clauses, literals]) in
            kinds.iter().map(|size| (&*size.kind, figures(size))).chain([("total", total)])
        {
            self.report.line(format_args!(
                "{:width$} {clues:6} {variables:10} {clauses:10} {literals:10}",
                printable(kind)
            ));
        }
        for (name, total) in ["clues", "variables", "clauses", "literals"].into_iter().zip(total) {
            self.report.field(name, total);
        }
        let rows = kinds.iter().map(|size| {
            json!({ "kind": size.kind, "clues": size.clues, "variables": size.variables, "clauses": size.clauses, "literals": size.literals })
        });
        self.report.field("kinds", rows.collect::<Value>());
        Ok(())
    }
}

/// A line on standard error, which is wiped when it is dropped.
fn count_progress() -> ProgressBar {
    let style = ProgressStyle::with_template("{human_pos} solutions in {elapsed}; Ctrl-C stops the count");
    ProgressBar::new_spinner().with_style(style.expect("the template is well formed"))
}
