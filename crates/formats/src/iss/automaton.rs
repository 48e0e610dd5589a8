//! ISS's packed form of an automaton, whose symbols count from zero.

use std::collections::BTreeSet;

use clausoku_language::puzzle::{Datum, ToDatum};
use clausoku_language::source::Span;
use itertools::Itertools;

use crate::results::Result;

#[derive(Default)]
pub(super) struct Automaton {
    /// The states below this are those in which a word may begin.
    starts: usize,
    accepting: BTreeSet<usize>,
    /// For each state, pairs of a symbol and where it leads. Later states may be missing.
    moves: Vec<Vec<(usize, usize)>>,
}

/// What a position of a line feeds to a machine.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Letter {
    Digit,
    Label,
    Break,
}

/// Bytes as a stream of bits, the highest first.
struct Bits<'a> {
    bytes: &'a [u8],
    taken: usize,
}

impl Bits<'_> {
    /// At most 16.
    fn take(&mut self, count: usize) -> Option<usize> {
        let end = self.taken + count;
        let bytes = self.bytes.get(self.taken / 8..end.div_ceil(8))?;
        let word = bytes.iter().fold(0_u32, |word, &byte| word << 8 | u32::from(byte));
        self.taken = end;
        Some((word >> (end.next_multiple_of(8) - end)) as usize & ((1 << count) - 1))
    }
}

impl Automaton {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        if bytes.is_empty() {
            return Some(Self::default());
        }
        let mut bits = Bits { bytes, taken: 0 };
        let is_packed = bits.take(2).filter(|&format| format < 2)? == 1;
        let (state_width, symbols) = (bits.take(4)? + 1, bits.take(4)? + 1);
        let (starts, others) = (bits.take(state_width)?, bits.take(state_width)?);
        let mut accepting = BTreeSet::new();
        for start in (0..starts).rev() {
            accepting.extend((bits.take(1)? == 1).then_some(start));
        }
        let head_width = if is_packed { symbols } else { bits.take(4)? };
        let symbol_width = (usize::BITS - (symbols - 1).leading_zeros()) as usize;
        let mut moves = Vec::new();
        while let Some(head) = bits.take(head_width).filter(|_| head_width > 0) {
            let row: Option<Vec<_>> = if is_packed {
                let present = (0..symbols).filter(|symbol| head >> symbol & 1 == 1);
                present.map(|symbol| Some((symbol, bits.take(state_width)?))).collect()
            } else {
                (0..head).map(|_| Some((bits.take(symbol_width)?, bits.take(state_width)?))).collect()
            };
            moves.push(row?);
        }
        // Accepting states that nothing leads to cost the header no bits, so they are not kept.
        let reached =
            moves.iter().flatten().map(|&(_, to)| to).filter(|to| (starts..starts + others).contains(to));
        accepting.extend(reached);
        Some(Self { starts, accepting, moves })
    }

    /// Accepts the words of two symbols that a table allows.
    pub fn of_pairs(table: &[bool], symbols: usize) -> Self {
        let end = symbols + 1;
        let first = (0..symbols).map(|symbol| (symbol, symbol + 1)).collect();
        let second = |row: &[bool]| row.iter().positions(|&bit| bit).map(|symbol| (symbol, end)).collect();
        let moves = [first].into_iter().chain(table.chunks(symbols).map(second)).collect();
        Self { starts: 1, accepting: [end].into(), moves }
    }

    /// As the prelude's `Automaton`, where the first symbol is the digit `lowest`.
    pub fn to_datum(&self, lowest: i64, span: &Span) -> Datum {
        let number = |state: usize| (state as i64).to_datum(span);
        let (mut moves, mut by_target) = (Vec::new(), Vec::new());
        for (from, row) in self.moves.iter().enumerate() {
            by_target.clone_from(row);
            by_target.sort_by_key(|&(_, to)| to);
            for steps in by_target.chunk_by(|a, b| a.1 == b.1) {
                let on = steps.iter().map(|&(symbol, _)| (lowest + symbol as i64).to_datum(span)).collect();
                let fields =
                    [("from", number(from)), ("on", Datum::list(on, span)), ("to", number(steps[0].1))];
                moves.push(Datum::record(fields, span));
            }
        }
        let starts = Datum::list((0..self.starts).map(number).collect(), span);
        let accepting = Datum::list(self.accepting.iter().copied().map(number).collect(), span);
        let fields = [("starts", starts), ("accepting", accepting), ("moves", Datum::list(moves, span))];
        Datum::record(fields, span)
    }

    fn after(&self, states: &[usize], symbol: usize) -> Vec<usize> {
        let moves = states.iter().filter_map(|&state| self.moves.get(state)).flatten();
        moves.filter(|&&(on, _)| on == symbol).map(|&(_, to)| to).sorted_unstable().dedup().collect()
    }

    /// Whether renaming the first `labels` symbols, wherever `word` has a label, never changes the verdict.
    ///
    /// A swap and a rotation generate every renaming. For each, the machine runs on all words and
    /// on their renamed copies side by side.
    pub fn ignores_numbering(
        &self,
        word: &[Letter],
        symbols: usize,
        labels: usize,
        mut charge: impl FnMut(usize) -> Result<()>,
    ) -> Result<bool> {
        let swap = |label: usize| if label < 2 { (1 - label) % labels } else { label };
        let rotation = |label: usize| (label + 1) % labels;
        for rename in [&swap as &dyn Fn(usize) -> usize, &rotation] {
            let starts = (0..self.starts).collect_vec();
            let mut runs = BTreeSet::from([(starts.clone(), starts)]);
            for letter in word {
                charge(runs.iter().map(|(states, renamed)| 1 + states.len() + renamed.len()).sum())?;
                let choices = match letter {
                    Letter::Digit => (0..symbols).map(|symbol| (symbol, symbol)).collect_vec(),
                    Letter::Label => (0..labels).map(|label| (label, rename(label))).collect(),
                    Letter::Break => vec![(symbols, symbols)],
                };
                let steps = runs.iter().cartesian_product(&choices);
                runs = steps
                    .map(|((states, renamed), &(a, b))| (self.after(states, a), self.after(renamed, b)))
                    .collect();
            }
            let accepts = |states: &[usize]| states.iter().any(|state| self.accepting.contains(state));
            if runs.iter().any(|(states, renamed)| accepts(states) != accepts(renamed)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
