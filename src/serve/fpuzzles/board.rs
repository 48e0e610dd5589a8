//! What a message holds: the puzzle, the digits and marks that the user has entered, and the userscript's settings.

use clausoku_formats::json_in_link;
use itertools::Itertools;
use serde_json::Value;

use super::protocol::{Entry, Message};
use crate::logic::Fact;
use crate::request::{Source, Text};
use crate::{Cell, Diagnostic};

/// For each of the userscript's switches, the families of steps that it turns off. They are in the order of use.
const LOGIC: [(&str, &str); 9] = [
    ("", "single,clue"),
    ("pointing", "locked,combination"),
    ("tuples", "naked,hidden,sum"),
    ("fishes", "fish"),
    ("wings", "turbot,empty-rectangle,xy-wing,w-wing,remote-pair"),
    ("contradictions", "contradiction"),
    ("aic", "x-chain,xy-chain,aic,grouped-aic,als-xz,als-xy-wing"),
    ("contradictions", "whip"),
    ("contradictions", "cases,core"),
];

pub struct Board {
    /// Without what was entered.
    json: Value,
    pub size: usize,
    /// Row by row, with the givens.
    pub entries: Vec<Entry>,
}

impl Board {
    pub fn read(message: &Message) -> Result<Self, Diagnostic> {
        let data = message.data.as_deref().filter(|_| message.data_type.as_deref() == Some("fpuzzles"));
        let text = json_in_link(data.ok_or_else(|| Diagnostic::new("the message has no f-puzzles data"))?)?;
        let mut json: Value =
            serde_json::from_str(&text).map_err(|fault| Diagnostic::new(fault.to_string()))?;
        let rows = json.get_mut("grid").and_then(Value::as_array_mut).map_or(&mut [][..], Vec::as_mut_slice);
        let size = rows.len();
        let is_digit = |digit: &i64| (1..=size as i64).contains(digit);
        let cells =
            rows.iter_mut().filter_map(Value::as_array_mut).flatten().filter_map(Value::as_object_mut);
        let entries = cells.map(|cell| {
            let value = cell.get("value").and_then(Value::as_i64).filter(is_digit).unwrap_or(0);
            let marks = cell.remove("centerPencilMarks").filter(|_| value == 0).unwrap_or_default();
            cell.remove("cornerPencilMarks");
            if cell.get("given").is_none_or(|given| *given == false) {
                cell.remove("value");
            }
            let marks = marks.as_array().into_iter().flatten().filter_map(Value::as_i64).filter(is_digit);
            Entry { value, candidates: marks.sorted().dedup().collect() }
        });
        Ok(Self { entries: entries.collect(), size, json })
    }

    pub fn source(&self) -> Source {
        Text { name: "f-puzzles".into(), text: self.json.to_string().into() }.into()
    }

    fn words(&self, key: &str) -> impl Iterator<Item = &str> {
        self.json[key].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    pub fn has_option(&self, option: &str) -> bool {
        self.words("truecandidatesoptions").contains(option)
    }

    /// Where the count of solutions for each candidate stops.
    pub fn cap(&self) -> u64 {
        let mut options = self.words("truecandidatesoptions");
        let stated =
            options.find_map(|option| option.strip_prefix("truecandidatesnumsolutions=")?.parse().ok());
        stated.unwrap_or(if self.has_option("colored") { 8 } else { 1 })
    }

    /// The families that are switched on. The last finds whatever is true, so it is no test of what logic can do.
    pub fn families(&self, with_last: bool) -> String {
        let switches = LOGIC[..LOGIC.len() - usize::from(!with_last)].iter();
        switches
            .filter(|(name, _)| !self.words("disabledlogic").contains(name))
            .map(|(_, families)| families)
            .join(",")
    }

    pub fn cell(&self, place: usize) -> Cell {
        Cell::new((place / self.size) as u16, (place % self.size) as u16)
    }

    /// What the entries say, as in `r1c1=5` and `r1c2<>5`.
    pub fn known(&self) -> Vec<String> {
        let stated = |(place, Entry { value, candidates }): (usize, &Entry)| {
            let is_struck = |digit: &i64| !candidates.is_empty() && !candidates.contains(digit);
            let struck = (1..=self.size as i64).filter(is_struck).map(|digit| (digit, false));
            let all = struck.chain((*value != 0).then_some((*value, true)));
            all.map(|(digit, holds)| Fact::Digit(self.cell(place), digit).stated(holds).to_string())
                .collect_vec()
        };
        self.entries.iter().enumerate().flat_map(stated).collect()
    }
}
