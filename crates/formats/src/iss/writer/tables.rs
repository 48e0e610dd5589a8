//! The constraints that carry their own rule: dots and other pairs as tables, patterns, and automata.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use clausoku_language::puzzle::{Cell, Value};
use indexmap::IndexSet;
use itertools::{Itertools, iproduct};

use super::arguments::{Arguments, items};
use super::sheet::Sheet;
use crate::editors::Relation::{self, Difference, Ratio, Sum};
use crate::results::Result;

impl Sheet<'_> {
    /// `name` is `Pair` for the steps of each line, or `PairX` for every two of its cells.
    pub fn table(&mut self, name: &str, lines: &[Vec<Cell>], allows: impl Fn(i64, i64) -> bool) {
        let bits = iproduct!(self.grid.digits.clone(), self.grid.digits.clone())
            .map(|(a, b)| allows(a, b))
            .collect_vec();
        let letter = |six: &[bool]| {
            URL_SAFE.as_str().as_bytes()[six.iter().rev().fold(0, |sum, &bit| 2 * sum + usize::from(bit))]
        };
        let key = String::from_iter(bits.chunks(6).map(letter).map(char::from));
        let lines = lines.iter().filter(|line| line.len() > 1).map(|line| self.grid.names(line)).join("~");
        if !lines.is_empty() {
            self.put(format_args!("{name}~{key}~_{lines}"), &[]);
        }
    }

    fn share_a_side(&self, pair: &[Cell]) -> bool {
        pair.iter().all(|&cell| self.grid.board.contains(cell)) && pair[0].orthogonal_distance(pair[1]) == 1
    }

    fn mark(&mut self, pair: &[Cell], relation: Relation) {
        match relation {
            Difference(1) if self.share_a_side(pair) => self.put("WhiteDot", pair),
            Ratio(2) if self.share_a_side(pair) => self.put("BlackDot", pair),
            Sum(10) if self.share_a_side(pair) => self.put("X", pair),
            Sum(5) if self.share_a_side(pair) => self.put("V", pair),
            _ => self.table("Pair", &[pair.into()], |a, b| relation.holds(a, b)),
        }
    }

    /// A `kropki` or an `xv` clue, whose parameter `key` chooses between two sorts of mark.
    pub fn marks(
        &mut self,
        args: &mut Arguments,
        key: &'static str,
        sorts: [(&'static str, Relation); 2],
    ) -> Result<()> {
        let (cells, chosen, all_given) =
            (args.cells("cells")?, args.word(key)?, items(args.value("allGiven")?));
        for (word, relation) in sorts {
            let mut pairs = args.groups(word)?;
            pairs.extend((chosen == word).then(|| cells.clone()));
            args.require(pairs.iter().all(|pair| pair[0] != pair[1]), "with a cell that comes twice")?;
            pairs.iter().for_each(|pair| self.mark(pair, relation));
            if all_given.contains(&word.into()) {
                self.ban(&[relation], &pairs);
            }
        }
        Ok(())
    }

    pub fn pair(&mut self, args: &mut Arguments) -> Result<()> {
        let (cells, record) = (args.different_cells("cells")?, args.value("relation")?);
        match (record.field("op"), record.field("value")) {
            (Some(op), _) if *op == "less".into() => self.less(cells[0], cells[1]),
            (Some(op), Some(gap)) if *op == "at-least".into() => {
                let gap = args.whole(gap)?;
                self.table("Pair", &[cells], |a, b| (a - b).abs() >= gap);
            }
            _ => self.mark(&cells, relation(args, record)?),
        }
        Ok(())
    }

    pub fn less(&mut self, low: Cell, high: Cell) {
        if self.share_a_side(&[low, high]) {
            self.put("GreaterThan", &[high, low])
        } else {
            self.put("Thermo", &[low, high])
        }
    }

    pub fn negative(&mut self, args: &mut Arguments) -> Result<()> {
        let relations: Vec<_> =
            items(args.value("relations")?).iter().map(|record| relation(args, record)).try_collect()?;
        match args.groups("except")? {
            none if none.is_empty() && relations == [Difference(1)] && self.require_top(args).is_ok() => {
                self.put("AntiConsecutive", &[])
            }
            exempt => self.ban(&relations, &exempt),
        }
        Ok(())
    }

    /// ISS's own negative rules would spare every marked edge, whichever clue it is from.
    fn ban(&mut self, relations: &[Relation], exempt: &[Vec<Cell>]) {
        let is_exempt =
            |pair: &Vec<Cell>| exempt.iter().any(|other| pair.iter().all(|cell| other.contains(cell)));
        let sides = self
            .grid
            .board
            .cells()
            .combinations(2)
            .filter(|pair| self.share_a_side(pair) && !is_exempt(pair));
        self.table("Pair", &sides.collect_vec(), |a, b| {
            !relations.iter().any(|relation| relation.holds(a, b))
        });
    }

    pub fn pair_table(&mut self, args: &mut Arguments) -> Result<()> {
        let (allowed, lines) = (items(args.value("allowed")?), args.groups("lines")?);
        let name = if args.flag("everyPair")? { "PairX" } else { "Pair" };
        let allows = |a: i64, b: i64| allowed.contains(&vec![a, b].into());
        let is_symmetric = || {
            iproduct!(self.grid.digits.clone(), self.grid.digits.clone())
                .all(|(a, b)| allows(a, b) == allows(b, a))
        };
        match name == "Pair" || is_symmetric() {
            true => self.table(name, &lines, allows),
            false => self.table(
                "Pair",
                &lines.into_iter().flat_map(|line| line.into_iter().combinations(2)).collect_vec(),
                allows,
            ),
        }
        Ok(())
    }

    pub fn regex(&mut self, args: &mut Arguments) -> Result<()> {
        let key = URL_SAFE_NO_PAD.encode(args.word("pattern")?);
        for line in args.groups("lines")? {
            args.require(!line.is_empty(), "with no cells")?;
            self.put(format_args!("Regex~{key}"), &line);
        }
        Ok(())
    }

    pub fn automaton(&mut self, args: &mut Arguments) -> Result<()> {
        let (lines, gap) = (args.groups("lines")?, args.optional("gap", Arguments::number)?);
        let segments = args.optional("segments", Arguments::positive)?;
        let (low, high) = self.grid.digits.clone().into_inner();
        let symbols = (low..=high).chain(gap).collect_vec();
        args.require(gap.is_none_or(|gap| gap > high) && symbols.len() <= 16, "with this `gap`")?;
        args.require(lines.iter().all(|line| !line.is_empty()), "with no cells")?;
        let key = packed(args.value("machine")?, &symbols)
            .ok_or_else(|| args.refusal("with so large a machine"))?;
        let together =
            if gap.is_none() { 1 } else { segments.map_or(lines.len().max(1), |count| count as usize) };
        let word = |parts: &[Vec<Cell>]| parts.iter().map(|part| self.grid.names(part)).join("~-");
        let words = lines.chunks(together).map(word).join("~");
        if !words.is_empty() {
            self.put(format_args!("NFA~{key}~_{words}"), &[]);
        }
        Ok(())
    }
}

fn relation(args: &Arguments, record: &Value) -> Result<Relation> {
    let number = || args.whole(record.field("value").unwrap_or(&Value::Absent));
    match record.field("op") {
        Some(Value::Text(op)) if &**op == "difference" => number().map(Difference),
        Some(Value::Text(op)) if &**op == "ratio" => number().map(Ratio),
        Some(Value::Text(op)) if &**op == "sum" => number().map(Sum),
        _ => Err(args.refusal("with this relation")),
    }
}

/// The plain form that `automaton.rs` reads: the starts, then the other accepting states, then the rest.
fn packed(machine: &Value, symbols: &[i64]) -> Option<String> {
    let [starts, accepting, moves] =
        ["starts", "accepting", "moves"].map(|name| machine.field(name).map_or(&[][..], items));
    let mut states: IndexSet<&Value> = starts.iter().collect();
    let start_count = states.len();
    states.extend(accepting);
    let other_accepting = states.len() - start_count;
    let mut steps = Vec::new();
    for step in moves {
        let [from, to] = [step.field("from")?, step.field("to")?].map(|state| states.insert_full(state).0);
        let read = items(step.field("on")?)
            .iter()
            .filter_map(|on| symbols.iter().position(|&symbol| *on == symbol.into()));
        steps.extend(read.map(|symbol| (from, (symbol, to))));
    }
    let rows = steps.into_iter().sorted().dedup().into_group_map();
    let width = |largest: usize| (usize::BITS - largest.leading_zeros()) as usize;
    let (state_width, head_width) =
        (width(states.len()).max(1), width(rows.values().map(Vec::len).max().unwrap_or(1)));
    (state_width <= 12 && head_width < 16).then_some(())?;
    let mut fields = vec![
        (0, 2),
        (state_width - 1, 4),
        (symbols.len() - 1, 4),
        (start_count, state_width),
        (other_accepting, state_width),
    ];
    fields.extend((0..start_count).rev().map(|start| (accepting.contains(states[start]).into(), 1)));
    fields.push((head_width, 4));
    for row in (0..states.len()).map(|state| rows.get(&state).map_or(&[][..], Vec::as_slice)) {
        fields.push((row.len(), head_width));
        fields.extend(
            row.iter().flat_map(|&(symbol, to)| [(symbol, width(symbols.len() - 1)), (to, state_width)]),
        );
    }
    let bits = fields
        .into_iter()
        .flat_map(|(number, width)| (0..width).rev().map(move |bit| (number >> bit & 1) as u8))
        .collect_vec();
    let byte = |eight: &[u8]| eight.iter().zip((0..8).rev()).map(|(bit, shift)| bit << shift).sum::<u8>();
    Some(URL_SAFE_NO_PAD.encode(bits.chunks(8).map(byte).collect_vec()))
}
