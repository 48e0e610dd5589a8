//! Values of the type `Automaton`, from listed moves or from a regular expression. Each starts in state 0.
//!
//! A regular expression has a further state for each position in it that reads a symbol
//! (Glushkov, "The Abstract Theory of Automata", 1961).

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Literal, Repetition};

use crate::puzzle::Value;
use crate::source::{Diagnostic, Result};

const MOST_PIECES: usize = 20_000;
const MOST_MOVES: usize = 100_000;

/// Stands for each symbol that has no character, so that only `.` and `[^…]` match it.
const NO_CHARACTER: u8 = 0xff;

/// From moves written as lists: a state, the state that it leads to, and the numbers that lead there.
/// A list that is too short is no move.
pub fn listed_automaton(accepting: &Value, moves: &Value) -> Value {
    let moves = moves.items().into_iter().flatten().filter_map(|listed| match listed.items()? {
        [from, to, on @ ..] => Some(transition(from.clone(), Value::List(on.into()), to.clone())),
        _ => None,
    });
    automaton(accepting.clone(), moves.collect())
}

fn automaton(accepting: Value, moves: Arc<[Value]>) -> Value {
    let starts = Value::List([Value::integer(0)].into());
    let fields = [("accepting", accepting), ("moves", Value::List(moves)), ("starts", starts)];
    Value::Record(fields.map(|(name, value)| (name.into(), value)).into())
}

fn transition(from: Value, on: Value, to: Value) -> Value {
    static NAMES: LazyLock<[Arc<str>; 3]> = LazyLock::new(|| ["from", "on", "to"].map(Arc::from));
    let [first, second, third] = NAMES.clone();
    Value::Record([(first, from), (second, on), (third, to)].into())
}

/// The automaton for the lists of `symbols` that match the whole of `pattern`.
pub fn regex_automaton(pattern: &str, symbols: &[i64]) -> Result<Value> {
    let mut parser = ParserBuilder::new();
    parser.unicode(false).utf8(false).case_insensitive(true).ignore_whitespace(true).nest_limit(64);
    let is_known =
        |character: char| character.is_ascii_alphanumeric() || " .[]^-()|*+?{},".contains(character);
    if let Some(stray) = pattern.chars().find(|&character| !is_known(character)) {
        return Err(malformed(format!("`{stray}` has no meaning in it")));
    }
    let tree = parser.build().parse(pattern).map_err(|error| match error {
        regex_syntax::Error::Parse(error) => malformed(error.kind().to_string()),
        other => malformed(other.to_string()),
    })?;
    let mut builder = Glushkov { symbols, reads: vec![vec![]], moves: BTreeSet::new(), pieces: 0 };
    let accepting = builder.follow(&tree, vec![0])?;

    let state = |state: usize| Value::integer(state as i64);
    let reads = builder.reads.iter().map(|on| Value::List(on.iter().copied().map(Value::integer).collect()));
    let reads = reads.collect_vec();
    let step = |&(from, to): &(usize, usize)| transition(state(from), reads[to].clone(), state(to));
    let accepting = Value::List(accepting.into_iter().map(state).collect());
    Ok(automaton(accepting, builder.moves.iter().map(step).collect()))
}

fn is_in(class: &Class, byte: u8) -> bool {
    match class {
        Class::Bytes(class) => class.iter().any(|range| (range.start()..=range.end()).contains(&byte)),
        Class::Unicode(class) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(&byte.into()))
        }
    }
}

fn malformed(why: String) -> Diagnostic {
    Diagnostic::new(format!("this pattern cannot be read: {why}"))
        .with_hint("a pattern is made of symbols, `.`, `[…]`, `[^…]`, `(…)`, `|`, `*`, `+`, `?` and `{n,m}`")
}

struct Glushkov<'a> {
    symbols: &'a [i64],
    /// For each state, the symbols that lead into it.
    reads: Vec<Vec<i64>>,
    moves: BTreeSet<(usize, usize)>,
    pieces: usize,
}

impl Glushkov<'_> {
    /// Adds `piece` after the states `before`, and gives those in which a match of it can end.
    fn follow(&mut self, piece: &Hir, before: Vec<usize>) -> Result<Vec<usize>> {
        self.pieces += 1;
        if self.pieces > MOST_PIECES {
            return Err(Diagnostic::new(format!("this pattern passes the limit of {MOST_PIECES} pieces")));
        }
        let last = match piece.kind() {
            HirKind::Empty => before,
            HirKind::Literal(Literal(bytes)) => bytes.iter().try_fold(before, |before, &wanted| {
                if !wanted.is_ascii_alphanumeric() {
                    return Err(malformed(format!("`{}` is not a symbol", char::from(wanted))));
                }
                self.read(|byte| byte == wanted, &before)
            })?,
            HirKind::Class(class) => self.read(|byte| is_in(class, byte), &before)?,
            HirKind::Capture(group) => self.follow(&group.sub, before)?,
            HirKind::Concat(parts) => {
                parts.iter().try_fold(before, |before, part| self.follow(part, before))?
            }
            HirKind::Alternation(parts) => {
                let each = parts.iter().map(|part| self.follow(part, before.clone()));
                each.flatten_ok().try_collect()?
            }
            HirKind::Repetition(repetition) => self.repeat(repetition, before)?,
            HirKind::Look(_) => {
                return Err(malformed("it always matches the whole line, and needs no `^`".into()));
            }
        };
        Ok(last.into_iter().sorted().dedup().collect())
    }

    fn repeat(&mut self, repetition: &Repetition, mut before: Vec<usize>) -> Result<Vec<usize>> {
        for _ in 0..repetition.min {
            before = self.follow(&repetition.sub, before)?;
        }
        let mut ends = before.clone();
        for _ in repetition.min..repetition.max.unwrap_or(repetition.min.saturating_add(1)) {
            let (entry, first_new) = (before.first().copied(), self.reads.len());
            before = self.follow(&repetition.sub, before)?;
            if let (None, Some(entry)) = (repetition.max, entry) {
                // The states that the piece reads first are the new ones that follow any state before it.
                let first = self.moves.range((entry, first_new)..(entry + 1, 0)).map(|&(_, to)| to);
                self.link(&before, &first.collect_vec())?;
            }
            ends = ends.into_iter().merge(before.iter().copied()).dedup().collect();
        }
        Ok(ends)
    }

    fn read(&mut self, matches: impl Fn(u8) -> bool, before: &[usize]) -> Result<Vec<usize>> {
        let written = |symbol: i64| {
            let character = u32::try_from(symbol).ok().and_then(|digit| char::from_digit(digit, 36));
            character.map_or(NO_CHARACTER, |character| character as u8)
        };
        self.reads.push(self.symbols.iter().copied().filter(|&symbol| matches(written(symbol))).collect());
        let state = vec![self.reads.len() - 1];
        self.link(before, &state).map(|()| state)
    }

    fn link(&mut self, from: &[usize], to: &[usize]) -> Result<()> {
        if self.moves.len() + from.len() * to.len() > MOST_MOVES {
            return Err(Diagnostic::new(format!("this pattern passes the limit of {MOST_MOVES} moves")));
        }
        self.moves.extend(from.iter().copied().cartesian_product(to.iter().copied()));
        Ok(())
    }
}
