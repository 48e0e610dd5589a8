//! Names for candidates, nodes and sets: Eureka for chains, Berthier's nrc for whips, and Barker's for sets.
//!
//! Where some number has two figures, the numbers of a name are parted by `.` and those of a list by `,`.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::position::Position;
use crate::sets::{Conclusion, SetGroup};
use crate::structure::{Candidate, HouseKind, SetId, SetKind, Structure};

/// A name that stands for nothing here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` {}", .0.escape_debug(), .1)]
pub struct Misnamed(String, &'static str);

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

/// The letter and the two numbers that name a set.
type Coordinates = (char, i64, i64);

impl HouseKind {
    /// Its letter, and its number from one.
    fn short(self) -> (char, i64) {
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
        self.symbols.iter().all(|own| (0..10).contains(own))
            && self.cells.iter().all(|own| own.0.max(own.1) < 9)
    }

    fn joined(&self, numbers: impl Iterator<Item = i64>) -> String {
        numbers.collect_vec().iter().join(if self.is_narrow() { "" } else { "," })
    }

    fn place(&self, candidate: Candidate) -> (i64, i64) {
        let (row, column) = self.cells[self.cell_of(candidate)];
        (row as i64 + 1, column as i64 + 1)
    }

    fn symbol(&self, candidate: Candidate) -> i64 {
        self.symbols[self.digit_of(candidate)]
    }

    /// Such as `r1c2`, `r1c78` or `r1c2,r2c3`.
    fn cells_name(&self, members: &[Candidate]) -> String {
        let places = members.iter().map(|&own| self.place(own));
        let (rows, columns) =
            (places.clone().map(|own| own.0).dedup(), places.clone().map(|own| own.1).dedup());
        match rows.clone().count() == 1 || columns.clone().count() == 1 {
            true => format!("r{}c{}", self.joined(rows), self.joined(columns)),
            false => places.map(|(row, column)| format!("r{row}c{column}")).join(","),
        }
    }

    /// Its cell, `sign` and its digit, as in `r1c3<>7`.
    pub fn candidate_name(&self, candidate: Candidate, sign: &str) -> String {
        format!("{}{sign}{}", self.cells_name(&[candidate]), self.symbol(candidate))
    }

    /// Candidates of one digit in Eureka notation, as in `(5)r1c78`.
    pub fn node_name(&self, members: &[Candidate]) -> String {
        format!("({}){}", self.symbol(members[0]), self.cells_name(members))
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
        match self.house_kind(set).map(HouseKind::short) {
            Some((letter, number)) => format!("{letter}{number}n{}{{{inside}}}", self.symbol(first)),
            None => format!("{}{{{inside}}}", self.cells_name(&[first])),
        }
    }

    /// What tells `members` from the rest of their set.
    pub(crate) fn within(&self, set: SetId, members: &[Candidate]) -> String {
        let each = |number: &dyn Fn(Candidate) -> i64| self.joined(members.iter().map(|&own| number(own)));
        match self.house_kind(set) {
            None => format!("n{}", each(&|own| self.symbol(own))),
            Some(HouseKind::Row(_)) => format!("c{}", each(&|own| self.place(own).1)),
            Some(HouseKind::Column(_)) => format!("r{}", each(&|own| self.place(own).0)),
            Some(_) => self.cells_name(members),
        }
    }

    /// A pair has none.
    fn coordinates(&self, set: SetId) -> Option<Coordinates> {
        let first = self.members(set)[0];
        match self.sets[set.index()].kind {
            SetKind::Cell => Some(('n', self.place(first).0, self.place(first).1)),
            SetKind::Digit(house, digit) => {
                let (letter, number) = self.houses[house].kind.short();
                Some((letter, number, self.symbols[digit]))
            }
            SetKind::Pair => None,
        }
    }

    /// As in `r21` for the digit 1 in row 2, `n56` for a cell, or `r1c1=5|r2c3=5` for a pair.
    pub fn set_name(&self, set: SetId) -> String {
        self.set_names(&[set])
    }

    /// As [`set_name`](Self::set_name), with neighbours drawn together as in `r2(12)`.
    pub fn set_names(&self, sets: &[SetId]) -> String {
        let sets =
            sets.iter().map(|&set| (self.coordinates(set), set)).sorted_by_key(|own| own.1).collect_vec();
        let head = |own: &(Option<Coordinates>, SetId)| own.0.map(|own| (own.0, own.1));
        let name = |run: &[(Option<Coordinates>, SetId)]| {
            let Some((letter, number)) = head(&run[0]) else {
                return self.members(run[0].1).iter().map(|&own| self.candidate_name(own, "=")).join("|");
            };
            let (dot, rest) = (
                if self.is_narrow() && number < 10 { "" } else { "." },
                self.joined(run.iter().flat_map(|own| own.0).map(|own| own.2)),
            );
            if run.len() == 1 {
                format!("{letter}{number}{dot}{rest}")
            } else {
                format!("{letter}{number}{dot}({rest})")
            }
        };
        sets.chunk_by(|a, b| head(a).is_some() && head(a) == head(b)).map(name).join(" ")
    }

    /// The base sets, a slash and the link sets.
    pub fn group_name(&self, group: &SetGroup) -> String {
        format!("{} / {}", self.set_names(&group.base), self.set_names(&group.links)).trim().into()
    }

    /// Reads what [`set_names`](Self::set_names) writes. Either number may be a list, as in `n(248)5`.
    pub fn read_sets(&self, text: &str) -> Result<Vec<SetId>, Misnamed> {
        let mut sets = Vec::new();
        for word in text.split_whitespace().map(|word| word.trim_end_matches(',').to_lowercase()) {
            let unknown = || Misnamed(word.clone(), "names a set that this puzzle does not have");
            if word.contains('|') {
                let pair: Vec<Conclusion> =
                    word.split('|').map(|own| self.read_conclusion(own)).try_collect()?;
                let members = pair.into_iter().map(|own| own.0).sorted().collect_vec();
                sets.push(self.sets().find(|&set| self.members(set) == members).ok_or_else(unknown)?);
                continue;
            }
            let malformed = || Misnamed(word.clone(), "is not a set such as r21, c3(45), n(248)5 or b12.3");
            let letter =
                word.chars().next().filter(|letter| "rcnbh".contains(*letter)).ok_or_else(malformed)?;
            let [firsts, seconds] = self.number_lists(&word[1..]).ok_or_else(malformed)?;
            for (&first, &second) in firsts.iter().cartesian_product(&seconds) {
                let before = sets.len();
                sets.extend(
                    self.sets().filter(|&set| self.coordinates(set) == Some((letter, first, second))),
                );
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
                    inner.chars().map(|own| own.to_digit(10).map(i64::from)).collect()
                }
                Some(inner) => inner.split(',').map(|own| own.parse().ok()).collect(),
                None => Some(vec![part.parse().ok()?]),
            }
        };
        Some([list(first)?, list(second)?]).filter(|lists| lists.iter().all(|own| !own.is_empty()))
    }

    /// Reads `r1c3<>7` or `r1c3=7`.
    pub fn read_conclusion(&self, text: &str) -> Result<Conclusion, Misnamed> {
        let plain = text.to_lowercase().replace(' ', "").replace("!=", "<>").replace('≠', "<>");
        let read = || {
            let (cell, digit) = plain.split_once("<>").or(plain.split_once('='))?;
            let (row, column) = cell.strip_prefix('r')?.split_once('c')?;
            let [row, column] = [row, column].map(|own| own.parse::<usize>().ok()?.checked_sub(1));
            let cell = self.cells.binary_search(&(row?, column?)).ok()?;
            Some((
                self.candidate(cell, self.symbols.binary_search(&digit.parse().ok()?).ok()?),
                !plain.contains("<>"),
            ))
        };
        read().ok_or_else(|| {
            Misnamed(text.into(), "is not a statement about this board, such as r1c3<>7 or r1c3=7")
        })
    }
}

impl Position<'_> {
    /// A table with a heading, and a line for each house. An entry lists the places that are left for its digit.
    pub fn view(&self, view: View) -> Vec<Vec<String>> {
        let structure = self.structure;
        let letter = match view {
            View::Rn => 'r',
            View::Cn => 'c',
            View::Bn => 'b',
        };
        let mut table = vec![
            [String::new()]
                .into_iter()
                .chain(structure.symbols.iter().map(|own| format!("n{own}")))
                .collect_vec(),
        ];
        for (place, house) in structure.houses.iter().enumerate().filter(|own| own.1.kind.short().0 == letter)
        {
            let number = |own: Candidate| match view {
                View::Rn => structure.place(own).1,
                View::Cn => structure.place(own).0,
                View::Bn => house.cells.partition_point(|&cell| cell <= structure.cell_of(own)) as i64,
            };
            let entries = (0..structure.symbols.len())
                .map(|digit| structure.joined(self.members(structure.digit_set(place, digit)).map(number)));
            table.push([format!("{letter}{}", house.kind.short().1)].into_iter().chain(entries).collect());
        }
        table
    }
}
