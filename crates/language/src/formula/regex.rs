//! Regular expressions over a board's symbols, as values of the type `Automaton`.
//!
//! There is a state for each place in the pattern that reads a symbol, and one to start from
//! (Glushkov, "The Abstract Theory of Automata", 1961).

use std::collections::BTreeSet;

use itertools::Itertools;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

use super::machine;
use crate::puzzle::Value;
use crate::source::Diagnostic;

const MOST_PIECES: usize = 20_000;
const MOST_MOVES: usize = 100_000;

/// Stands for each symbol that has no character, so that only `.` and `[^…]` match it.
const NAMELESS: u8 = 0xff;

/// The automaton for the lists of `symbols` that match the whole of `pattern`.
pub fn regex_automaton(pattern: &str, symbols: &[i64]) -> Result<Value, Diagnostic> {
    let mut parser = ParserBuilder::new();
    parser.unicode(false).utf8(false).case_insensitive(true).ignore_whitespace(true).nest_limit(64);
    let is_known =
        |character: char| character.is_ascii_alphanumeric() || " .[]^-()|*+?{},".contains(character);
    if let Some(stray) = pattern.chars().find(|&character| !is_known(character)) {
        return Err(malformed(format!("`{stray}` has no meaning in it")));
    }
    let tree = parser.build().parse(pattern).map_err(|fault| match fault {
        regex_syntax::Error::Parse(fault) => malformed(fault.kind().to_string()),
        other => malformed(other.to_string()),
    })?;
    let mut builder = Builder { symbols, reads: vec![vec![]], moves: BTreeSet::new(), pieces: 0 };
    let accepting = builder.follow(&tree, vec![0])?.1;

    let state = |state: usize| Value::integer(state as i64);
    let reads = builder.reads.iter().map(|on| Value::List(on.iter().copied().map(Value::integer).collect()));
    let reads = reads.collect_vec();
    let step = |&(from, to): &(usize, usize)| machine::step(state(from), reads[to].clone(), state(to));
    let accepting = Value::List(accepting.into_iter().map(state).collect());
    Ok(machine::automaton(accepting, builder.moves.iter().map(step).collect()))
}

fn malformed(why: String) -> Diagnostic {
    Diagnostic::new(format!("this pattern cannot be read: {why}"))
        .with_hint("a pattern is made of symbols, `.`, `[…]`, `[^…]`, `(…)`, `|`, `*`, `+`, `?` and `{n,m}`")
}

struct Builder<'a> {
    symbols: &'a [i64],
    /// For each state, the symbols that lead into it.
    reads: Vec<Vec<i64>>,
    moves: BTreeSet<(usize, usize)>,
    pieces: usize,
}

/// The states that a piece of the pattern can read first, and those in which a match of it can end.
type Ends = (Vec<usize>, Vec<usize>);

impl Builder<'_> {
    /// Adds `piece` after the states `before`.
    fn follow(&mut self, piece: &Hir, before: Vec<usize>) -> Result<Ends, Diagnostic> {
        self.pieces += 1;
        if self.pieces > MOST_PIECES {
            return Err(Diagnostic::new(format!("this pattern passes the limit of {MOST_PIECES} pieces")));
        }
        let first_new = self.reads.len();
        let entry = before.first().copied();
        let last = match piece.kind() {
            HirKind::Empty => before,
            HirKind::Literal(literal) => literal.0.iter().try_fold(before, |before, &own| {
                if !own.is_ascii_alphanumeric() {
                    return Err(malformed(format!("`{}` is not a symbol", char::from(own))));
                }
                self.read(|byte| byte == own, &before)
            })?,
            HirKind::Class(Class::Bytes(class)) => self.read(
                |byte| class.iter().any(|range| (range.start()..=range.end()).contains(&byte)),
                &before,
            )?,
            HirKind::Class(Class::Unicode(class)) => self.read(
                |byte| class.iter().any(|range| (range.start()..=range.end()).contains(&byte.into())),
                &before,
            )?,
            HirKind::Capture(group) => self.follow(&group.sub, before)?.1,
            HirKind::Concat(parts) => {
                parts.iter().try_fold(before, |before, part| self.follow(part, before).map(|ends| ends.1))?
            }
            HirKind::Alternation(parts) => {
                let each = parts.iter().map(|part| self.follow(part, before.clone()).map(|ends| ends.1));
                each.flatten_ok().try_collect()?
            }
            HirKind::Repetition(repetition) => self.repeat(repetition, before)?,
            HirKind::Look(_) => {
                return Err(malformed("it always matches the whole line, and needs no `^`".into()));
            }
        };
        let first = entry.into_iter().flat_map(|entry| self.moves.range((entry, first_new)..(entry + 1, 0)));
        Ok((first.map(|step| step.1).collect(), last.into_iter().sorted().dedup().collect()))
    }

    fn repeat(&mut self, repetition: &Repetition, mut before: Vec<usize>) -> Result<Vec<usize>, Diagnostic> {
        for _ in 0..repetition.min {
            before = self.follow(&repetition.sub, before)?.1;
        }
        let mut ends = before.clone();
        for _ in repetition.min..repetition.max.unwrap_or(repetition.min.saturating_add(1)) {
            let first;
            (first, before) = self.follow(&repetition.sub, before)?;
            if repetition.max.is_none() {
                self.link(&before, &first)?;
            }
            ends = ends.into_iter().merge(before.iter().copied()).dedup().collect();
        }
        Ok(ends)
    }

    fn read(&mut self, matches: impl Fn(u8) -> bool, before: &[usize]) -> Result<Vec<usize>, Diagnostic> {
        let written = |symbol: i64| {
            let character = u32::try_from(symbol).ok().and_then(|digit| char::from_digit(digit, 36));
            character.map_or(NAMELESS, |character| character as u8)
        };
        self.reads.push(self.symbols.iter().copied().filter(|&symbol| matches(written(symbol))).collect());
        let state = vec![self.reads.len() - 1];
        self.link(before, &state).map(|()| state)
    }

    fn link(&mut self, from: &[usize], to: &[usize]) -> Result<(), Diagnostic> {
        if self.moves.len() + from.len() * to.len() > MOST_MOVES {
            return Err(Diagnostic::new(format!("this pattern passes the limit of {MOST_MOVES} moves")));
        }
        self.moves.extend(from.iter().copied().cartesian_product(to.iter().copied()));
        Ok(())
    }
}
