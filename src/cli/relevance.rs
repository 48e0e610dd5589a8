//! Which of the shared flags each command uses. Any other has no effect, and gets a warning.

use super::arguments::{Arguments, Command, Explain, Render};
use crate::{Format, Strategy};

const READING: &[&str] = &["--json", "--format", "--ignore-unknown", "--library", "--timeout", "--jobs"];
const SERVING: &[&str] = &["--json", "--ignore-unknown", "--library", "--timeout", "--jobs"];
const COMPILING: &[&str] = &["--integer-bound", "--no-rewrite"];
const COMPARE: &[&str] = &["--compare"];
const ENCODING: &[&str] = &["--encoding"];
const SOLVING: &[&str] = &["--backend", "--no-presolve", "--encoding", "--seed"];
const EVERY: &[&[&str]] = &[READING, COMPILING, COMPARE, SOLVING];

/// How much of a command's work the native search cannot do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SatWork {
    None,
    /// Some, for certain puzzles.
    Perhaps,
    Some,
    All,
}

impl Command {
    fn relevant_flags(&self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Completions { .. } | Self::Man => &[],
            Self::Rules { .. } => &[&["--json", "--library"]],
            Self::Generate { from: None, .. } => &[&["--json", "--seed", "--timeout", "--jobs"]],
            Self::Convert { written: Format::Sudokupad, .. } => &[READING, COMPILING, SOLVING],
            Self::Convert { .. } | Self::Verify { .. } => &[READING],
            Self::Render(flags) if !flags.solves() => &[READING, COMPILING],
            Self::Sets { .. }
            | Self::Explain(Explain { links: true, .. } | Explain { view: Some(_), .. }) => {
                &[READING, COMPILING]
            }
            Self::Export { .. } | Self::Decode { .. } | Self::Stats { compare_encodings: false, .. } => {
                &[READING, COMPILING, COMPARE, ENCODING]
            }
            Self::Conflict(_)
            | Self::Render(Render { conflict: true, .. })
            | Self::Rate { .. }
            | Self::Check { .. }
            | Self::Patterns(_)
            | Self::Transform { .. } => &[READING, COMPILING, SOLVING],
            Self::Count { estimate: true, .. } => &[READING, COMPILING, COMPARE, &["--seed"]],
            Self::Serve { fpuzzles: true, .. } => &[&["--json", "--timeout", "--jobs"], COMPILING, SOLVING],
            Self::Serve { .. } => &[SERVING, COMPILING, COMPARE, SOLVING],
            Self::Solve(_)
            | Self::Unique { .. }
            | Self::Count { .. }
            | Self::Candidates { .. }
            | Self::Minimise { .. }
            | Self::Generate { .. }
            | Self::Explain(_)
            | Self::Render(_)
            | Self::Stats { .. } => EVERY,
        }
    }

    fn sat_work(&self) -> SatWork {
        match self {
            Self::Stats { .. } => SatWork::All,
            Self::Conflict(_)
            | Self::Explain(_)
            | Self::Render(Render { conflict: true, .. } | Render { step: Some(_), .. }) => SatWork::Some,
            Self::Unique { proof: Some(_), .. }
            | Self::Check { .. }
            | Self::Patterns(_)
            | Self::Transform { .. }
            | Self::Serve { .. } => SatWork::Perhaps,
            _ => SatWork::None,
        }
    }
}

impl Arguments {
    /// A warning if another solver than the chosen one has a part in the work.
    pub fn backend_warning(&self, backend: &Strategy) -> Option<String> {
        let (solver, prover, is_native) =
            (backend.solver(), backend.prover(), matches!(backend, Strategy::Native));
        let chosen = if is_native { "cp" } else { solver.name() };
        match self.command {
            Command::Unique { proof: Some(_), .. } => (prover.writes_proofs() && chosen != prover.name()).then(|| {
                format!("--backend `{chosen}` writes no proofs: it finds the verdict, and the built-in `{}` proves it", prover.name())
            }),
            _ => (is_native && self.command.sat_work() == SatWork::Some)
                .then(|| format!("this command needs SAT too, so `{}` works beside `cp`", solver.name())),
        }
    }

    /// A warning for each flag that has no effect.
    pub fn unused_flag_warnings(&self) -> Vec<String> {
        let Self { command, flags, given_flags } = self;
        let relevant_flags = command.relevant_flags().concat();
        let why = |flag| match (flag, flags.backend.as_deref()) {
            _ if !relevant_flags.contains(&flag) => Some("on this command"),
            ("--backend", Some("cp")) if command.sat_work() == SatWork::All => {
                Some("here, as `cp` is no SAT solver")
            }
            ("--encoding", Some("cp")) if command.sat_work() == SatWork::None => Some("with --backend cp"),
            ("--no-presolve", Some("cp" | "auto")) => Some("unless --backend is a SAT solver"),
            _ => None,
        };
        let warning = |flag| Some(format!("{flag} has no effect {}", why(flag)?));
        given_flags.iter().map(String::as_str).filter_map(warning).collect()
    }
}
