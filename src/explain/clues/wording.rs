//! Why a condition removes what it does, by the first reason that fits its constraints.
//!
//! A step claims only the removals that its words account for. The rest are left to later steps.

use clausoku_base::{Timed, listed};
use clausoku_encodings::model::{Constraint, Posted};
use itertools::Itertools;

use super::condition::Condition;
use super::equation::Equation;
use super::pairs::Pairing;
use super::solutions::Domains;
use crate::explain::effort::Effort;
use crate::explain::vocabulary::{Mask, Removal, Variable, Vocabulary, places};

/// The most combinations or fillings that a sentence lists, and the most premises.
const MOST_LISTED: usize = 6;
const MOST_PREMISES: usize = 9;
const MOST_SORTED: usize = 3000;

pub struct Account {
    pub name: &'static str,
    pub why: String,
    pub removals: Vec<Removal>,
}

pub struct Wording<'a> {
    pub vocabulary: &'a Vocabulary,
    pub condition: &'a Condition,
    /// What the condition is called.
    pub title: &'a str,
    pub before: Domains,
    pub after: Domains,
    pub effort: &'a Effort<'a>,
}

/// As in `1-2-4`, or `(-1, 2, 4)` where the `sign` could be misread.
fn together(digits: Vec<&String>, sign: &str) -> String {
    match digits.iter().any(|digit| digit.starts_with('-')) {
        true => format!("({})", digits.iter().join(", ")),
        false => digits.iter().join(sign),
    }
}

impl Wording<'_> {
    pub fn account(&self) -> Timed<Account> {
        let equation = Equation::stated_by(self.condition, self.vocabulary);
        if let Some(account) = self.order().filter(|_| self.before.len() > 2) {
            return Ok(account);
        }
        if let Some(account) = self.combinations(equation.as_ref())? {
            return Ok(account);
        }
        if let Some(account) = self.pair()?.or_else(|| self.sum(equation.as_ref()?)) {
            return Ok(account);
        }
        self.fillings()?.map_or_else(|| self.premises(), Ok)
    }

    fn variable(&self, local: usize) -> &Variable {
        &self.vocabulary.variables[self.condition.scope[local]]
    }

    fn numbers(&self, local: usize, mask: Mask) -> Option<Vec<i64>> {
        places(mask).map(|place| self.variable(local).values[place].parse().ok()).collect()
    }

    fn gone(&self, local: usize) -> Mask {
        self.before[local] & !self.after[local]
    }

    fn changed(&self) -> impl Iterator<Item = usize> {
        (0..self.before.len()).filter(|&local| self.gone(local) != 0)
    }

    fn removals(&self, locals: impl IntoIterator<Item = usize>) -> Vec<Removal> {
        locals.into_iter().map(|local| (self.condition.scope[local], self.gone(local))).collect()
    }

    fn open(&self) -> Vec<usize> {
        self.before.iter().positions(|mask| !mask.is_power_of_two()).collect()
    }

    fn names(&self, locals: &[usize]) -> String {
        listed(locals.iter().map(|&local| &self.variable(local).name), "and")
    }

    /// A line along which each digit exceeds the last.
    pub fn order(&self) -> Option<Account> {
        let model = self.condition.model();
        let rise = |posted: &Posted| {
            let (Constraint::Table { vars, allowed }, None) = (&posted.constraint, posted.guard) else {
                return None;
            };
            let &[a, b] = &vars[..] else { return None };
            let ends = [self.vocabulary.index(a)?, self.vocabulary.index(b)?];
            match Pairing::of(model.domain(a), model.domain(b), |x, y| {
                allowed[x * model.domain(b).len() + y]
            })? {
                Pairing::Less => Some((ends[0], ends[1])),
                Pairing::Greater => Some((ends[1], ends[0])),
                _ => None,
            }
        };
        let rises: Vec<_> = self.condition.constraints.iter().map(rise).collect::<Option<_>>()?;
        let bulb =
            rises.iter().map(|&(low, _)| low).find(|&low| rises.iter().all(|&(_, high)| high != low))?;
        let next = |&cell: &usize| rises.iter().find_map(|&(low, high)| (low == cell).then_some(high));
        let line = std::iter::successors(Some(bulb), next).take(rises.len() + 1).collect_vec();
        (line.len() == rises.len() + 1 && line.iter().all_unique()).then(|| Account {
            name: "thermometer",
            why: format!(
                "digits rise along {}, as {}. Each must leave room for those between it and the bulb, and between it and the tip",
                self.title,
                line.iter().map(|&index| &self.vocabulary.variables[index].name).join(" < ")
            ),
            removals: self.removals(self.changed()),
        })
    }

    /// The few sets of digits that its open cells can have, where that leaves some digit out.
    pub fn sets(&self, equation: Option<&Equation>) -> Timed<Option<(String, Mask)>> {
        let (open, is_sum) = (self.open(), equation.is_some_and(Equation::is_plain_sum));
        let is_unordered = |posted: &Posted| {
            matches!(posted.constraint, Constraint::AllDifferent(_) | Constraint::Global(_))
        };
        let is_set = self.before.len() > 2
            && equation.is_none()
            && self.condition.constraints.iter().any(is_unordered);
        if !self.condition.is_on_digits(self.vocabulary)
            || open.len() < 2
            || !(is_sum || is_set)
            || self.condition.is_heavy()
        {
            return Ok(None);
        }
        let Some(all) = self.condition.solutions(&self.before, MOST_SORTED, self.effort)? else {
            return Ok(None);
        };
        let sets = all
            .iter()
            .map(|solution| open.iter().map(|&local| solution[local]).sorted().collect_vec())
            .sorted()
            .dedup()
            .collect_vec();
        let values =
            |set: &Vec<usize>| set.iter().map(|&place| &self.variable(0).values[place]).collect_vec();
        let choices = match &sets[..] {
            [only] => listed(values(only), "and"),
            _ => listed(sets.iter().map(|set| together(values(set), if is_sum { "+" } else { "-" })), "or"),
        };
        let why = match equation.filter(|_| is_sum).map(|equation| self.on_open_cells(equation)) {
            _ if open.len() == self.before.len() => format!("{} can only be {choices}", self.title),
            Some(rest) => format!(
                "{} needs {} more from {}, which can only be {choices}",
                self.title,
                rest.total,
                self.names(&open)
            ),
            None => {
                format!("the rest of {}, which is {}, can only be {choices}", self.title, self.names(&open))
            }
        };
        Ok((sets.len() <= MOST_LISTED)
            .then(|| (why, sets.iter().flatten().fold(0, |used, place| used | 1 << place))))
    }

    fn combinations(&self, equation: Option<&Equation>) -> Timed<Option<Account>> {
        Ok(self.sets(equation)?.and_then(|(why, used)| {
            let removals =
                self.removals(self.changed()).into_iter().map(|(index, gone)| (index, gone & !used));
            let removals = removals.filter(|(_, gone)| *gone != 0).collect_vec();
            (!removals.is_empty()).then_some(Account { name: "combinations", why, removals })
        }))
    }

    fn pair(&self) -> Timed<Option<Account>> {
        let (2, Some(target)) = (self.before.len(), self.changed().next()) else { return Ok(None) };
        let (source, everything) = (1 - target, [0, 1].map(|local| self.variable(local).everything()));
        let (Some(first), Some(second)) = (self.numbers(0, everything[0]), self.numbers(1, everything[1]))
        else {
            return Ok(None);
        };
        let Some(all) = self.condition.solutions(&everything, usize::MAX - 1, self.effort)? else {
            return Ok(None);
        };
        let pairing = Pairing::of(&first, &second, |a, b| all.contains(&vec![a, b]))
            .filter(|_| !self.variable(0).is_truth() && !self.variable(1).is_truth());
        let Some(pairing) = pairing else { return Ok(None) };
        let rule = format!(
            "by {}, {}",
            self.title,
            pairing.in_words(&self.variable(0).name, &self.variable(1).name)
        );
        let has_partner = |local: usize| all.iter().fold(0, |mask, pair| mask | 1 << pair[local]);
        let lonely = self
            .changed()
            .map(|local| (local, self.gone(local) & !has_partner(local)))
            .filter(|(_, gone)| *gone != 0)
            .collect_vec();
        if !lonely.is_empty() {
            let removals =
                lonely.into_iter().map(|(local, gone)| (self.condition.scope[local], gone)).collect();
            return Ok(Some(Account { name: "pair", why: rule, removals }));
        }
        let left = self.numbers(source, self.before[source]).unwrap_or_default();
        let (name, premise) = match pairing.class([&first, &second][source], &left).filter(|_| left.len() > 1)
        {
            Some((name, class)) => {
                (name, format!("{} is {class} ({})", self.variable(source).name, listed(&left, "or")))
            }
            None => ("pair", format!("{} is {}", self.variable(source).name, listed(&left, "or"))),
        };
        Ok(Some(Account { name, why: format!("{rule}, and {premise}"), removals: self.removals([target]) }))
    }

    /// Without the variables that have one value left.
    fn on_open_cells(&self, equation: &Equation) -> Equation {
        let mut rest = Equation { terms: vec![], total: equation.total };
        for &(index, by) in &equation.terms {
            let local = self.condition.scope.partition_point(|&other| other < index);
            match self.numbers(local, self.before[local]).unwrap_or_default()[..] {
                [only] => rest.total -= by * only,
                _ => rest.terms.push((index, by)),
            }
        }
        rest
    }

    fn sum(&self, equation: &Equation) -> Option<Account> {
        let rest = self.on_open_cells(equation);
        let local = |index: usize| self.condition.scope.partition_point(|&other| other < index);
        let changed = rest.terms.iter().filter(|(index, _)| self.gone(local(*index)) != 0);
        let term @ (index, by) = *changed.max_by_key(|(index, _)| self.gone(local(*index)).count_ones())?;
        let (target, others) = (local(index), rest.minus(&Equation { terms: vec![term], total: 0 }));
        let mut why = format!("{} needs {}", self.title, equation.in_words(self.vocabulary));
        if rest.terms.len() < equation.terms.len() {
            why += &format!(", which now leaves {}", rest.in_words(self.vocabulary));
        }
        let values = self.numbers(target, self.gone(target))?;
        let needs = values.iter().map(|value| others.total - by * value).collect_vec();
        for sign in [1, -1].into_iter().filter(|_| !others.terms.is_empty()) {
            let (mut least, mut bounds) = (0, Vec::new());
            for &(index, by) in &others.terms {
                let all = self.numbers(local(index), self.before[local(index)])?;
                let (end, bound) =
                    if sign * by > 0 { ("least", all.first()?) } else { ("most", all.last()?) };
                least += sign * by * bound;
                bounds.push(format!("{} is at {end} {bound}", self.variable(local(index)).name));
            }
            let beyond = places(self.gone(target)).zip(&needs).filter(|(_, need)| sign * *need < least);
            if let gone @ 1.. = beyond.fold(0, |gone, (place, _)| gone | 1 << place) {
                let why = format!("{why}, and {}", listed(bounds, "and"));
                return Some(Account { name: "sum", why, removals: vec![(index, gone)] });
            }
        }
        let with = format!(". With {} for {}", listed(values, "or"), self.variable(target).name);
        let sign = if others.terms.iter().all(|(_, by)| *by < 0) { -1 } else { 1 };
        let side = if sign < 0 { others.negated() } else { others.clone() }.left_side(self.vocabulary);
        let needed = listed(needs.iter().map(|need| sign * need), "or");
        why += &match others.terms[..] {
            [] => String::new(),
            [_] => format!("{with}, {side} would be {needed}, which it cannot be"),
            _ if others.terms.iter().map(|(_, by)| by.signum()).all_equal() => {
                format!("{with}, {side} would be {needed}, which their candidates cannot make")
            }
            _ => format!("{with}, no candidates of the others make the two sides equal"),
        };
        Some(Account { name: "sum", why, removals: self.removals([target]) })
    }

    /// The few ways in which its open cells can be filled.
    fn fillings(&self) -> Timed<Option<Account>> {
        let open = self.open();
        if !self.condition.is_on_digits(self.vocabulary)
            || !(2..=5).contains(&open.len())
            || self.before.len() < 3
        {
            return Ok(None);
        }
        Ok(self.condition.solutions(&self.before, MOST_LISTED, self.effort)?.map(|all| {
            let filling = |solution: &Vec<usize>| {
                together(
                    open.iter().map(|&local| &self.variable(local).values[solution[local]]).collect(),
                    "-",
                )
            };
            let why = format!(
                "by {}, {} can only be {}",
                self.title,
                self.names(&open),
                listed(all.iter().sorted().map(filling), "or")
            );
            Account { name: "fillings", why, removals: self.removals(self.changed()) }
        }))
    }

    /// What it needs to know of the other variables for its first removal, and all that follows from that.
    fn premises(&self) -> Timed<Account> {
        let target = self
            .changed()
            .max_by_key(|&local| (self.gone(local).count_ones(), std::cmp::Reverse(local)))
            .expect("something changes");
        let (mut domains, mut premises) = (self.before.clone(), Vec::<usize>::new());
        domains[target] = self.gone(target);
        let known = (0..domains.len())
            .filter(|&local| local != target && self.before[local] != self.variable(local).everything());
        let known =
            known.sorted_by_key(|&local| std::cmp::Reverse(self.before[local].count_ones())).collect_vec();
        // Halving, as in Junker's QuickXplain (2004), since few of them are needed.
        let mut groups = vec![&known[..]];
        while let Some(group) = groups.pop().filter(|_| premises.len() <= MOST_PREMISES) {
            let mut wider = domains.clone();
            group.iter().for_each(|&local| wider[local] = self.variable(local).everything());
            match (self.condition.narrow(&wider, self.effort)?, group.split_at(group.len() / 2)) {
                (None, _) => domains = wider,
                (_, ([], only)) => premises.extend(only),
                (_, (first, second)) => groups.extend([second, first]),
            }
        }
        domains[target] = self.variable(target).everything();
        let left = self.condition.narrow(&domains, self.effort)?.unwrap_or(domains);
        let follows =
            |local: usize| if local == target { self.gone(local) } else { self.gone(local) & !left[local] };
        let removals = self
            .changed()
            .map(|local| (self.condition.scope[local], follows(local)))
            .filter(|(_, gone)| *gone != 0)
            .collect();
        let is_connected = |posted: &Posted| matches!(posted.constraint, Constraint::Connected { .. });
        let (name, demand) = match self.condition.constraints.first().is_some_and(is_connected) {
            true => ("connection", format!("{} needs its cells to stay connected", self.title)),
            false => ("clue", format!("{} must hold", self.title)),
        };
        let stated = premises.iter().sorted().map(|&local| self.variable(local).within(self.before[local]));
        let why = match premises.len() {
            0 => format!("{demand}, whatever the other cells are"),
            1..=MOST_PREMISES => format!("{}, and {demand}", stated.into_iter().join("; ")),
            _ => format!("{demand}, given what is known around {}", self.variable(target).name),
        };
        Ok(Account { name, why, removals })
    }
}
