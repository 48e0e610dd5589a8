//! The constraints that carry their own rule: tables of pairs, patterns and automata.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use clausoku_language::puzzle::Use;
use itertools::{Itertools, iproduct};
use percent_encoding::percent_decode_str;

use super::arguments::{Arguments, low_bits_first};
use super::automaton::{Automaton, Letter};
use super::layout::is_label;
use super::reader::Reader;
use crate::results::Result;

/// What parts two segments of an automaton's line.
const BREAK: &str = "-";

enum Rule {
    /// For each pair of symbols, row by row, whether it is allowed.
    Table(Vec<bool>),
    Pattern(String),
    Automaton(Automaton),
}

impl<'a> Reader<'a> {
    pub fn machine(&mut self, args: Arguments<'a>) -> Result<()> {
        let node = args.node;
        let lines = args.rest(1).split(|item| item.is_empty() || item.starts_with('_'));
        let lines = lines.filter(|names| !names.is_empty()).collect_vec();
        if lines.iter().copied().flatten().any(|name| is_label(name)) {
            self.reads_labels = true;
            if !self.ignores_numbering(args, &lines)? {
                return self.refuse_label_numbers(node);
            }
        }
        for names in lines {
            let segments = names.split(|&name| name == BREAK && node.name == "NFA").collect_vec();
            let key = (node.name, node.argument(0), segments.len());
            if !self.all.shared.contains_key(&key) {
                let mut clue = self.without_lines(args)?;
                if segments.len() > 1 {
                    clue = clue
                        .with("gap", self.layout.digits.end() + 1)
                        .with("segments", segments.len() as i64);
                }
                self.all.shared.insert(key, (clue, vec![]));
            }
            let (_, lines) = &mut self.all.shared[&key];
            match segments[..] {
                [whole] => lines.push(args.cells_named(whole)?),
                _ => {
                    for names in segments {
                        lines.push(self.layout.cells(&args.places(names)?));
                    }
                }
            }
        }
        Ok(())
    }

    fn rule(&mut self, args: Arguments) -> Result<Rule> {
        let (name, key) = (args.node.name, args.node.argument(0));
        self.charge(args.node, 8 * key.len())?;
        let bytes = || URL_SAFE_NO_PAD.decode(key.trim_end_matches('=')).ok();
        let rule = match name {
            "NFA" => bytes().and_then(|bytes| Automaton::decode(&bytes)).map(Rule::Automaton),
            "Regex" => {
                let bytes = if key.contains('%') { Some(percent_decode_str(key).collect()) } else { bytes() };
                let pattern = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
                pattern.map(|pattern| Rule::Pattern(pattern.split_whitespace().collect()))
            }
            _ => {
                let is_old = name.starts_with("Binary");
                let key = key.chars().map(|character| match character {
                    '-' if is_old => '_',
                    '_' if is_old => '-',
                    _ => character,
                });
                low_bits_first(&key.collect::<String>()).map(|mut bits| {
                    bits.resize(usize::from(self.layout.digit_count()).pow(2), false);
                    Rule::Table(bits)
                })
            }
        };
        rule.ok_or_else(|| args.error("has a first argument that is damaged or cut short"))
    }

    fn without_lines(&mut self, args: Arguments) -> Result<Use> {
        let (span, digits) = (&args.node.span, self.layout.digits.clone());
        Ok(match self.rule(args)? {
            Rule::Pattern(pattern) => Use::new("regex", span).with("pattern", pattern.as_str()),
            Rule::Automaton(machine) => {
                Use::new("automaton", span).with_datum("machine", machine.to_datum(*digits.start(), span))
            }
            Rule::Table(bits) => {
                let pairs = digits.clone().cartesian_product(digits).zip(bits);
                let allowed = pairs.filter(|(_, bit)| *bit).map(|((a, b), _)| vec![a, b]).collect_vec();
                let clue = Use::new("pair-table", span).with("allowed", allowed);
                if args.node.name.ends_with('X') { clue.with("everyPair", true) } else { clue }
            }
        })
    }

    /// Whether each line that reads label cells gives the same result however the regions are numbered.
    fn ignores_numbering(&mut self, args: Arguments, lines: &[&[&str]]) -> Result<bool> {
        let (node, symbols) = (args.node, usize::from(self.layout.digit_count()));
        args.require(self.layout.labels().is_some(), "`ChaosConstruction` for its `CC` cells")?;
        let letter = |name: &&str| match *name {
            BREAK => Letter::Break,
            _ if is_label(name) => Letter::Label,
            _ => Letter::Digit,
        };
        let mut words: BTreeSet<Vec<Letter>> =
            lines.iter().map(|names| names.iter().map(letter).collect()).collect();
        let machine = match self.rule(args)? {
            Rule::Automaton(machine) => machine,
            Rule::Table(bits) => {
                let orders = iproduct!([Letter::Digit, Letter::Label], [Letter::Digit, Letter::Label]);
                let occurs = |&(first, second): &(Letter, Letter)| {
                    words.iter().any(|word| match node.name.ends_with('X') {
                        true => word.iter().skip_while(|&&letter| letter != first).skip(1).contains(&second),
                        false => word.windows(2).contains(&[first, second][..]),
                    })
                };
                words = orders.filter(occurs).map(|(first, second)| vec![first, second]).collect();
                Automaton::of_pairs(&bits, symbols)
            }
            Rule::Pattern(_) => return Ok(false),
        };
        let labels = usize::from(self.region_count()).min(symbols);
        for word in words.iter().filter(|word| word.contains(&Letter::Label)) {
            if !machine.ignores_numbering(word, symbols, labels, |amount| self.charge(node, amount))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
