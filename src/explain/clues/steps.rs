//! The steps that one condition gives: by itself, with the houses of its cells, or as innies and outies.

use std::cell::OnceCell;
use std::rc::Rc;

use clausoku_base::{Timed, listed};
use clausoku_language::puzzle::Hint;
use itertools::Itertools;

use super::condition::Condition;
use super::conditions::Conditions;
use super::equation::Equation;
use super::solutions::Domains;
use super::sums::{Leftover, leftovers};
use super::wording::{Account, Wording};
use crate::explain::scene::Scene;
use crate::explain::vocabulary::{Mask, Removal, places};

/// Innies and outies are used once so few of them are open.
const MOST_OPEN: usize = 4;

/// A step before it is stated.
pub struct Deduction {
    pub name: String,
    pub notation: String,
    pub why: String,
    pub removals: Vec<Removal>,
    pub switches: Vec<usize>,
    /// The variables to look at.
    pub focus: Vec<usize>,
}

pub struct ClueSteps<'a> {
    scene: &'a Scene<'a>,
    pub conditions: Conditions,
    leftovers: OnceCell<Vec<Leftover>>,
}

impl<'a> ClueSteps<'a> {
    pub fn new(scene: &'a Scene<'a>, conditions: Conditions) -> Self {
        Self { scene, conditions, leftovers: OnceCell::new() }
    }

    /// Its domains before and after, if it removes something.
    fn effect(&self, condition: &Condition, masks: &[Mask]) -> Timed<Option<(Domains, Domains)>> {
        self.scene.effort.check()?;
        let before = condition.domains(masks);
        if before.iter().all(|mask| mask.is_power_of_two()) {
            return Ok(None);
        }
        Ok(condition
            .narrow(&before, self.scene.effort)?
            .filter(|after| *after != before)
            .map(|after| (before, after)))
    }

    fn wording<'b>(
        &'b self,
        condition: &'b Condition,
        title: &'b str,
        (before, after): (Domains, Domains),
    ) -> Wording<'b> {
        Wording {
            vocabulary: self.scene.vocabulary,
            condition,
            title,
            before,
            after,
            effort: self.scene.effort,
        }
    }

    fn deduction(&self, condition: &Condition, Account { name, why, removals }: Account) -> Deduction {
        let focus = if condition.is_heavy() {
            removals.iter().map(|&(index, _)| index).collect()
        } else {
            condition.scope.clone()
        };
        Deduction {
            name: name.into(),
            notation: String::new(),
            why,
            removals,
            switches: condition.switches().collect(),
            focus,
        }
    }

    pub fn by_one_clue(&self, masks: &[Mask]) -> Timed<Option<Deduction>> {
        for condition in &self.conditions.alone {
            let Some(effect) = self.effect(condition, masks)? else { continue };
            // A thermometer is read from end to end, and not pair by pair.
            let is_its_whole = |whole: &&Rc<Condition>| {
                whole.is_whole && whole.switch == condition.switch && whole.scope.len() > 2
            };
            for whole in
                self.conditions.alone.iter().filter(|whole| condition.switch.is_some() && is_its_whole(whole))
            {
                let (title, effect) = (self.scene.title_of(whole), self.effect(whole, masks)?);
                if let Some(account) = effect.and_then(|effect| self.wording(whole, &title, effect).order()) {
                    return Ok(Some(self.deduction(whole, account)));
                }
            }
            if let Some(step) = self.within_cells(condition, masks)? {
                return Ok(Some(step));
            }
            let title = self.scene.title_of(condition);
            return Ok(Some(self.deduction(condition, self.wording(condition, &title, effect).account()?)));
        }
        Ok(None)
    }

    /// Where `first` ties a cell's digit to its value or the like, its rule is applied to every cell at once.
    fn within_cells(&self, first: &Condition, masks: &[Mask]) -> Timed<Option<Deduction>> {
        let is_alike = |condition: &Condition| {
            (condition.switch, condition.origin) == (first.switch, first.origin)
                && condition.scope.len() > 1
                && self.scene.vocabulary.cells_of(&condition.scope).len() == 1
        };
        let mut removals = Vec::new();
        for condition in self.conditions.alone.iter().filter(|other| is_alike(first) && is_alike(other)) {
            for (before, after) in self.effect(condition, masks)?.iter() {
                removals.extend(condition.removals(before, after));
            }
        }
        let removals = removals.into_iter().unique_by(|&(index, _)| index).collect_vec();
        let focus = removals.iter().map(|&(index, _)| index).collect_vec();
        let why = format!("{} must hold in each cell by itself", self.scene.title_of(first));
        let has_several = self.scene.vocabulary.cells_of(&focus).len() > 1;
        Ok(has_several
            .then(|| Deduction { focus, ..self.deduction(first, Account { name: "clue", why, removals }) }))
    }

    pub fn with_houses(&self, masks: &[Mask]) -> Timed<Option<Deduction>> {
        for (condition, _) in
            self.conditions.strongest.iter().filter(|(condition, _)| !condition.others.is_empty())
        {
            if self.effect(condition, masks)?.is_some() {
                let (condition, title) =
                    (self.with_fewest_houses(condition, masks)?, self.scene.title_of(condition));
                let Some(effect) = self.effect(&condition, masks)? else { continue };
                let mut account = self.wording(&condition, &title, effect).account()?;
                account.why = self.with_reminder(&condition.others, &account.why);
                return Ok(Some(self.deduction(&condition, account)));
            }
        }
        let wholes = self
            .conditions
            .alone
            .iter()
            .filter(|condition| condition.is_whole && condition.is_on_digits(self.scene.vocabulary));
        wholes.map(|condition| self.pointing(condition, masks)).find_map(Result::transpose).transpose()
    }

    fn with_reminder(&self, houses: &[usize], why: &str) -> String {
        match listed(houses.iter().map(|&house| self.scene.title(house)), "and") {
            none if none.is_empty() => why.into(),
            houses => format!("digits differ in {houses}. {}", Hint::opening(why)),
        }
    }

    /// The same condition without the groups that it can remove something without.
    fn with_fewest_houses(&self, condition: &Condition, masks: &[Mask]) -> Timed<Rc<Condition>> {
        let (bare, mut houses) = (Rc::new(condition.bare(self.scene.vocabulary)), condition.others.clone());
        let with = |houses: &[usize]| {
            self.conditions.joined(&bare, self.scene.vocabulary, |switch| {
                houses.contains(&switch) || (Some(switch) == bare.switch && !bare.is_whole)
            })
        };
        for house in condition.others.clone() {
            let fewer = houses.iter().copied().filter(|&other| other != house).collect_vec();
            if self.effect(&with(&fewer), masks)?.is_some() {
                houses = fewer;
            }
        }
        Ok(with(&houses))
    }

    /// A digit that a clue cannot do without, and that it has only within one house.
    fn pointing(&self, condition: &Condition, masks: &[Mask]) -> Timed<Option<Deduction>> {
        let (domains, vocabulary) = (condition.domains(masks), self.scene.vocabulary);
        let homes =
            |digit: usize| condition.scope.iter().copied().filter(move |&cell| masks[cell] >> digit & 1 == 1);
        let mut by_house = Vec::<(&(Vec<usize>, usize), usize)>::new();
        for digit in
            places(domains.iter().fold(0, |all, mask| all | mask)).filter(|&digit| homes(digit).count() > 1)
        {
            let is_outside = |cell: &usize| masks[*cell] >> digit & 1 == 1 && !condition.scope.contains(cell);
            let holds_all = |(cells, switch): &&(Vec<usize>, usize)| {
                Some(*switch) != condition.switch
                    && homes(digit).all(|home| cells.contains(&home))
                    && cells.iter().any(is_outside)
            };
            let houses = self.conditions.groups.iter().filter(holds_all).collect_vec();
            let without = domains.iter().map(|mask| mask & !(1 << digit)).collect();
            if !houses.is_empty() && condition.narrow(&without, self.scene.effort)?.is_none() {
                by_house.extend(houses.into_iter().map(|house| (house, digit)));
            }
        }
        let Some(&(house @ (cells, switch), _)) = by_house.first() else { return Ok(None) };
        let needed = by_house
            .iter()
            .filter(|(other, _)| *other == house)
            .fold(0, |mask, (_, digit)| mask | 1 << digit);
        let outside = cells.iter().copied().filter(|cell| !condition.scope.contains(cell));
        let removals =
            outside.map(|cell| (cell, masks[cell] & needed)).filter(|(_, gone)| *gone != 0).collect();
        let (title, digits) =
            (self.scene.title_of(condition), vocabulary.variables[0].values_in(needed, "and"));
        let wording = self.wording(condition, &title, (domains.clone(), domains));
        let need = match wording.sets(Equation::stated_by(condition, vocabulary).as_ref())? {
            Some((why, used)) if used == needed => why,
            Some((why, _)) => format!("{why}. Each way has {digits}"),
            None => format!(
                "{title} cannot be filled without {}",
                vocabulary.variables[0].values_in(needed, "or without")
            ),
        };
        let within =
            places(needed).flat_map(homes).sorted().dedup().map(|cell| &vocabulary.variables[cell].name);
        let why = format!(
            "{need}, which takes {digits} of {} into {}",
            self.scene.title(*switch),
            listed(within, "or")
        );
        let mut deduction = self.deduction(condition, Account { name: "pointing clue", why, removals });
        deduction.switches.push(*switch);
        Ok(Some(deduction))
    }

    pub fn by_sums(&self, masks: &[Mask]) -> Timed<Option<Deduction>> {
        let open = |leftover: &Leftover| {
            leftover.condition.domains(masks).iter().filter(|mask| !mask.is_power_of_two()).count()
        };
        let all = self.leftovers.get_or_init(|| leftovers(self.scene, &self.conditions)).iter();
        let near = all.filter(|leftover| (1..=MOST_OPEN).contains(&open(leftover)));
        for leftover in near.sorted_by_key(|leftover| open(leftover) + leftover.sources.len()) {
            if self.effect(&leftover.condition, masks)?.is_none() {
                continue;
            }
            let condition = self.with_fewest_houses(&leftover.condition, masks)?;
            let Some(effect) = self.effect(&condition, masks)? else { continue };
            let account = self.wording(&condition, "that", effect).account()?;
            let equation = Equation::stated_by(&condition, self.scene.vocabulary)
                .map(|equation| equation.in_words(self.scene.vocabulary));
            let notation = equation.unwrap_or_default();
            let rest = account.why.replacen(&format!("that needs {notation}"), "that must hold", 1);
            let rest = self.with_reminder(&condition.others, &rest);
            let why = format!("{}. {}", leftover.origin, Hint::opening(&rest));
            let mut deduction = self.deduction(&condition, Account { name: leftover.name, why, ..account });
            deduction.switches.extend(&leftover.sources);
            return Ok(Some(Deduction { notation, ..deduction }));
        }
        Ok(None)
    }
}
