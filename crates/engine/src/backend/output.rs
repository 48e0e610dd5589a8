//! Reads what a SAT solver prints: the competition format (`c`, `s` and `v` lines), MiniSat's result
//! file (`SAT`, then literals) or a bare list of literals.
//!
//! Literals may come in any order, over any number of lines; a variable left out is false. Whatever
//! is ambiguous or seems cut short is refused.

use std::fmt;

use clausoku_base::printable;

use super::solver::Outcome;

/// Why a text is not a solver's answer.
#[derive(Debug, PartialEq, Eq)]
pub struct OutputFault {
    /// Counted from 1. What is missing is blamed on the last line.
    pub line: usize,
    pub message: String,
}

impl fmt::Display for OutputFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// The answer in `text` to a formula over so many variables. A solver that says it does not know
/// counts as [`Outcome::Interrupted`]. The model is not checked against anything.
pub fn read_solver_output(text: &str, variables: usize) -> Result<Outcome, OutputFault> {
    read(text, variables, true)
}

/// Like [`read_solver_output`], but a status line is required.
#[cfg(not(target_family = "wasm"))]
pub(super) fn read_stated_outcome(text: &str, variables: usize) -> Result<Outcome, OutputFault> {
    read(text, variables, false)
}

fn read(text: &str, variables: usize, status_optional: bool) -> Result<Outcome, OutputFault> {
    let mut reader = Reader { status: None, values: vec![None; variables], model: Model::Absent };
    let mut line = 1;
    for (number, content) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        line = number;
        reader.read_line(content.trim()).map_err(|message| OutputFault { line, message })?;
    }
    reader.finish(status_optional).map_err(|message| OutputFault { line, message: message.into() })
}

#[derive(Clone, Copy)]
enum Status {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
enum Model {
    Absent,
    Open,
    Closed,
}

struct Reader {
    status: Option<Status>,
    values: Vec<Option<bool>>,
    model: Model,
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match first {
            "" | "c" => return Ok(()),
            "s" => self.read_status(rest.trim_start())?,
            "SAT" | "UNSAT" | "INDET" | "SATISFIABLE" | "UNSATISFIABLE" => self.read_status(line)?,
            "v" => self.read_literals(rest)?,
            _ => self.read_literals(line)?,
        }
        if self.model != Model::Absent && matches!(self.status, Some(Status::Unsatisfiable | Status::Unknown))
        {
            return Err("there is a model, but the status is not satisfiable".into());
        }
        Ok(())
    }

    fn read_status(&mut self, word: &str) -> Result<(), String> {
        let status = match word {
            "SATISFIABLE" | "SAT" => Status::Satisfiable,
            "UNSATISFIABLE" | "UNSAT" => Status::Unsatisfiable,
            "UNKNOWN" | "INDETERMINATE" | "INDET" => Status::Unknown,
            _ => return Err(format!("`{}` is not a status", abridged(word))),
        };
        match self.status.replace(status) {
            Some(_) => Err("there is a second status line".into()),
            None => Ok(()),
        }
    }

    fn read_literals(&mut self, words: &str) -> Result<(), String> {
        words.split_whitespace().try_for_each(|word| self.read_literal(word))
    }

    fn read_literal(&mut self, word: &str) -> Result<(), String> {
        let literal: isize = word.parse().map_err(|_| format!("`{}` is not a literal", abridged(word)))?;
        if self.model == Model::Closed {
            return Err("the model goes on after its closing 0".into());
        }
        if literal == 0 {
            self.model = Model::Closed;
            return Ok(());
        }
        self.model = Model::Open;
        let (variable, variables) = (literal.unsigned_abs(), self.values.len());
        let value = self.values.get_mut(variable - 1).ok_or_else(|| {
            format!("literal {literal} is out of range: the formula's variables end at {variables}")
        })?;
        if value.replace(literal > 0) == Some(literal < 0) {
            return Err(format!("variable {variable} is both true and false"));
        }
        Ok(())
    }

    fn finish(self, status_optional: bool) -> Result<Outcome, &'static str> {
        match (self.status, self.model) {
            (Some(Status::Unsatisfiable), _) => Ok(Outcome::Unsatisfiable),
            (Some(Status::Unknown), _) => Ok(Outcome::Interrupted),
            (Some(Status::Satisfiable), Model::Absent) => {
                Err("the status is satisfiable, but there is no model")
            }
            (Some(Status::Satisfiable), Model::Open) => Err("the model is cut short: it has no closing 0"),
            (None, _) if !status_optional => Err("there is no status line"),
            (None, Model::Absent) => Err("there is no status line and no model"),
            _ => Ok(Outcome::Satisfiable(self.values.iter().map(|&value| value == Some(true)).collect())),
        }
    }
}

/// A solver's words, fit for a message.
pub(super) fn abridged(text: &str) -> String {
    const LONGEST: usize = 160;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_gives_the_same_model() {
        let expected = Outcome::Satisfiable([true, false, true, false].into_iter().collect());
        for text in [
            "c banner\ns SATISFIABLE\nv 1 -2 3 -4 0\nc statistics\n",
            "v 3\r\nc\r\n\r\nv\t1 1\r\nv 0\r\ns SATISFIABLE\r\n",
            "SAT\n1 -2 3 -4 0\n",
            "\u{feff}-4 3\n1",
            "1 3 0",
        ] {
            assert_eq!(read_solver_output(text, 4).as_ref(), Ok(&expected), "{text:?}");
        }
    }

    #[test]
    fn statuses_without_a_model() {
        for (text, expected) in [
            ("s UNSATISFIABLE\n", Outcome::Unsatisfiable),
            ("UNSAT\n", Outcome::Unsatisfiable),
            ("s UNKNOWN\n", Outcome::Interrupted),
            ("INDET\n", Outcome::Interrupted),
        ] {
            assert_eq!(read_solver_output(text, 4), Ok(expected), "{text:?}");
        }
    }

    #[test]
    fn faults_are_located() {
        for (text, line, message) in [
            ("", 1, "no status line"),
            ("c one\nc two\n", 2, "no status line"),
            ("s SATISFIABLE\n", 1, "no model"),
            ("s SATISFIABLE\nv 1 2\n", 2, "cut short"),
            ("c\ns MAYBE\n", 2, "`MAYBE` is not a status"),
            ("UNSAT core\n", 1, "not a status"),
            ("UNSAT\nUNSAT\nc\n", 2, "second status"),
            ("v 1 0\ns UNSATISFIABLE\nc\n", 2, "not satisfiable"),
            ("1 0\n2 0\n", 2, "after its closing 0"),
            ("1\n-5\n2\n", 2, "-5 is out of range"),
            ("-9223372036854775808", 1, "literal"),
            ("1 2\n-1\n", 2, "variable 1 is both"),
            ("p cnf 4 1\n1 0\n", 1, "`p` is not a literal"),
            ("\u{1b}[2J", 1, "`\u{fffd}[2J` is not a literal"),
        ] {
            let fault = read_solver_output(text, 4).unwrap_err();
            assert!(fault.line == line && fault.message.contains(message), "{text:?}: {fault}");
        }
    }
}
