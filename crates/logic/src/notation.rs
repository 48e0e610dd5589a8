//! Names for candidates, nodes and sets: Eureka for chains, Berthier's nrc for whips, and Barker's for sets.
//!
//! Where some number has two figures, the numbers of a name are parted by `.` and those of a list by `,`.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ids::{Candidate, SetGroup, SetId};
use crate::layout::HouseKind;
use crate::position::Position;
use crate::sets::Conclusion;
use crate::structure::{SetKind, Structure};

/// A name that stands for nothing here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` {fault}", .name.escape_debug())]
pub struct NameError {
    name: String,
    fault: &'static str,
}

/// A side of the extended board: for each house of one kind and each digit, where that digit can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// Rows, with columns as entries.
    Rn,
    /// Columns, with rows as entries.
    Cn,
    /// Boxes, with their cells numbered in reading order.
    Bn,
}

/// A set is named by a letter and a number, which it shares with its neighbours, and a second number.
type Prefix = (char, i64);

impl HouseKind {
    /// Its letter, and its number from one.
    fn prefix(self) -> Prefix {
        let (letter, number) = match self {
            Self::Row(number) => ('r', number),
            Self::Column(number) => ('c', number),
            Self::Region(number) => ('b', number),
            Self::Extra(number) => ('h', number),
        };
        (letter, number as i64 + 1)
    }
}

impl Structure {
    fn is_narrow(&self) -> bool {
        self.symbols.iter().all(|symbol| (0..10).contains(symbol))
            && self.cells.iter().all(|&(row, column)| row.max(column) < 9)
    }

    fn joined(&self, mut numbers: impl Iterator<Item = i64>) -> String {
        numbers.join(if self.is_narrow() { "" } else { "," })
    }

    fn row(&self, candidate: Candidate) -> i64 {
        let (row, _) = self.row_and_column(candidate);
        row as i64 + 1
    }

    fn column(&self, candidate: Candidate) -> i64 {
        let (_, column) = self.row_and_column(candidate);
        column as i64 + 1
    }

    fn symbol(&self, candidate: Candidate) -> i64 {
        self.symbols[self.digit_of(candidate)]
    }

    /// Such as `r1c2`, `r1c78` or `r1c2,r2c3`.
    fn cells_name(&self, members: &[Candidate]) -> String {
        let rows = members.iter().map(|&member| self.row(member));
        let columns = members.iter().map(|&member| self.column(member));
        match rows.clone().all_equal() || columns.clone().all_equal() {
            true => format!("r{}c{}", self.joined(rows.dedup()), self.joined(columns.dedup())),
            false => rows.zip(columns).map(|(row, column)| format!("r{row}c{column}")).join(","),
        }
    }

    /// Its cell, `sign` and its digit, as in `r1c3<>7`.
    pub fn candidate_name(&self, candidate: Candidate, sign: &str) -> String {
        format!("{}{sign}{}", self.cells_name(&[candidate]), self.symbol(candidate))
    }

    /// Candidates of one digit or of one cell in Eureka notation, as in `(5)r1c78` and `(35)r1c7`.
    pub fn node_name(&self, members: &[Candidate]) -> String {
        let digits = self.joined(members.iter().map(|&member| self.symbol(member)).dedup());
        format!(
            "({digits}){}",
            self.cells_name(&members.iter().copied().unique_by(|&member| self.cell_of(member)).collect_vec())
        )
    }

    /// As in `(5=3)r2c7` or `(5)r1c2 = (5)r1c78`.
    pub fn strong_link_name(&self, from: &[Candidate], to: &[Candidate]) -> String {
        match self.cell_of(from[0]) == self.cell_of(to[0]) {
            true => format!("({}={}){}", self.symbol(from[0]), self.symbol(to[0]), self.cells_name(from)),
            false => format!("{} = {}", self.node_name(from), self.node_name(to)),
        }
    }

    /// A set with `inside` between braces, as in `r1n2{c2 c5}`.
    pub(crate) fn nrc(&self, set: SetId, inside: &str) -> String {
        let first = self.members(set)[0];
        match self.house_kind(set).map(HouseKind::prefix) {
            Some((letter, number)) => format!("{letter}{number}n{}{{{inside}}}", self.symbol(first)),
            None => format!("{}{{{inside}}}", self.cells_name(&[first])),
        }
    }

    /// What tells `members` from the rest of their set.
    pub(crate) fn within(&self, set: SetId, members: &[Candidate]) -> String {
        let each = |number: fn(&Self, Candidate) -> i64| {
            self.joined(members.iter().map(|&member| number(self, member)))
        };
        match self.house_kind(set) {
            None => format!("n{}", each(Self::symbol)),
            Some(HouseKind::Row(_)) => format!("c{}", each(Self::column)),
            Some(HouseKind::Column(_)) => format!("r{}", each(Self::row)),
            Some(_) => self.cells_name(members),
        }
    }

    /// A pair has none.
    fn coordinates(&self, set: SetId) -> Option<(Prefix, i64)> {
        let first = self.members(set)[0];
        match self.sets[set.index()].kind {
            SetKind::Cell => Some((('n', self.row(first)), self.column(first))),
            SetKind::Digit(house, digit) => Some((self.houses[house].kind.prefix(), self.symbols[digit])),
            SetKind::Pair => None,
        }
    }

    /// As in `r21` for the digit 1 in row 2, `n56` for a cell, or `r1c1=5|r2c3=5` for a pair.
    pub fn set_name(&self, set: SetId) -> String {
        self.set_names(&[set])
    }

    /// As [`set_name`](Self::set_name), with neighbours drawn together as in `r2(12)`.
    pub fn set_names(&self, sets: &[SetId]) -> String {
        let prefix = |&set: &SetId| self.coordinates(set).map(|(prefix, _)| prefix);
        let name = |run: &[SetId]| {
            let Some((letter, number)) = prefix(&run[0]) else {
                return self.members(run[0]).iter().map(|&member| self.candidate_name(member, "=")).join("|");
            };
            let dot = if self.is_narrow() && number < 10 { "" } else { "." };
            let rest = self.joined(run.iter().flat_map(|&set| self.coordinates(set)).map(|(_, last)| last));
            let rest = if run.len() == 1 { rest } else { format!("({rest})") };
            format!("{letter}{number}{dot}{rest}")
        };
        let sets = sets.iter().copied().sorted().collect_vec();
        sets.chunk_by(|a, b| prefix(a).is_some() && prefix(a) == prefix(b)).map(name).join(" ")
    }

    /// The base sets, a slash and the link sets.
    pub fn group_name(&self, group: &SetGroup) -> String {
        format!("{} / {}", self.set_names(&group.base), self.set_names(&group.links)).trim().into()
    }

    /// Reads what [`set_names`](Self::set_names) writes. Either number may be a list, as in `n(248)5`.
    pub fn read_sets(&self, text: &str) -> Result<Vec<SetId>, NameError> {
        let mut sets = Vec::new();
        for word in text.split_whitespace().map(|word| word.trim_end_matches(',').to_lowercase()) {
            let error = |fault| NameError { name: word.clone(), fault };
            let unknown = || error("names a set that this puzzle does not have");
            if word.contains('|') {
                let pair: Vec<_> = word.split('|').map(|side| self.read_conclusion(side)).try_collect()?;
                let members = pair.into_iter().map(|(candidate, _)| candidate).sorted().collect_vec();
                sets.push(self.sets().find(|&set| self.members(set) == members).ok_or_else(unknown)?);
                continue;
            }
            let malformed = || error("is not a set such as r21, c3(45), n(248)5 or b12.3");
            let letter =
                word.chars().next().filter(|&first| "rcnbh".contains(first)).ok_or_else(malformed)?;
            let [firsts, seconds] = self.number_lists(&word[1..]).ok_or_else(malformed)?;
            for (&first, &second) in firsts.iter().cartesian_product(&seconds) {
                let before = sets.len();
                let wanted = Some(((letter, first), second));
                sets.extend(self.sets().filter(|&set| self.coordinates(set) == wanted));
                (sets.len() > before).then_some(()).ok_or_else(unknown)?;
            }
        }
        Ok(sets.into_iter().unique().collect())
    }

    fn number_lists(&self, text: &str) -> Option<[Vec<i64>; 2]> {
        let end_of_first = if text.starts_with('(') { text.find(')')? + 1 } else { 1 };
        let (first, second) = text.split_once('.').or(text.split_at_checked(end_of_first))?;
        let list = |part: &str| -> Option<Vec<i64>> {
            match part.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')) {
                Some(inner) if self.is_narrow() && !inner.contains(',') => {
                    inner.chars().map(|figure| figure.to_digit(10).map(i64::from)).collect()
                }
                Some(inner) => inner.split(',').map(|number| number.parse().ok()).collect(),
                None => Some(vec![part.parse().ok()?]),
            }
        };
        Some([list(first)?, list(second)?]).filter(|lists| lists.iter().all(|list| !list.is_empty()))
    }

    /// Reads `r1c3<>7` or `r1c3=7`.
    pub fn read_conclusion(&self, text: &str) -> Result<Conclusion, NameError> {
        let plain = text.to_lowercase().replace(' ', "").replace("!=", "<>").replace('≠', "<>");
        let read = || {
            let (cell, digit) = plain.split_once("<>").or(plain.split_once('='))?;
            let (row, column) = cell.strip_prefix('r')?.split_once('c')?;
            let [row, column] = [row, column].map(|number| number.parse::<usize>().ok()?.checked_sub(1));
            let digit = self.symbols.binary_search(&digit.parse().ok()?).ok()?;
            Some((self.candidate(self.cell_at(row?, column?)?, digit), !plain.contains("<>")))
        };
        let fault = "is not a statement about this board, such as r1c3<>7 or r1c3=7";
        read().ok_or_else(|| NameError { name: text.into(), fault })
    }
}

impl Position<'_> {
    /// A table with a heading, and a line for each house. An entry lists the places that are left for its digit.
    pub fn view(&self, view: View) -> Vec<Vec<String>> {
        let structure = self.structure;
        let heading = structure.symbols.iter().map(|symbol| format!("n{symbol}"));
        let mut table = vec![[String::new()].into_iter().chain(heading).collect_vec()];
        for (index, house) in structure.houses.iter().enumerate() {
            let entry: &dyn Fn(Candidate) -> i64 = match (view, house.kind) {
                (View::Rn, HouseKind::Row(_)) => &|member| structure.column(member),
                (View::Cn, HouseKind::Column(_)) => &|member| structure.row(member),
                (View::Bn, HouseKind::Region(_)) => {
                    &|member| house.cells.partition_point(|&cell| cell <= structure.cell_of(member)) as i64
                }
                _ => continue,
            };
            let entries =
                |digit| structure.joined(self.members(structure.digit_set(index, digit)).map(entry));
            let (letter, number) = house.kind.prefix();
            let digits = 0..structure.symbols.len();
            table.push([format!("{letter}{number}")].into_iter().chain(digits.map(entries)).collect());
        }
        table
    }
}
