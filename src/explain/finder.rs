//! The next step by each method in turn, stated with its reasons and its words.

use std::cell::{OnceCell, RefCell};

use clausoku_base::listed;
use clausoku_encodings::model::{Literal, Var};
use clausoku_language::puzzle::{Facts, Hint, Step};
use clausoku_logic::{Candidate, Limits, Position};
use itertools::Itertools;

use super::clues::{ClueSteps, Conditions, Deduction, Rigour};
use super::cores::Refuter;
use super::method::Method;
use super::progress::Progress;
use super::scene::Scene;
use super::trials::{Network, PLACED, Survivals, Trials, Use};
use super::vocabulary::{Mask, Removal, Subject, places};
use crate::compile::Error;

/// The most clues and houses that a hint names.
const MOST_NAMED: usize = 6;

/// A step with no notation, reasons, links or words.
pub(super) fn plain_step(method: &'static str, name: &str, facts: Facts) -> Step {
    let (notation, reasons, strong, weak, hint) = Default::default();
    Step { method, name: name.into(), notation, reasons, strong, weak, facts, hint }
}

pub(super) struct Finder<'a> {
    scene: &'a Scene<'a>,
    methods: &'a [Method],
    limits: Limits,
    usable: Vec<usize>,
    /// For each variable, its place in a solution.
    solution: &'a [Mask],
    has_clues: bool,
    clues: OnceCell<ClueSteps<'a>>,
    network: OnceCell<Network<'a>>,
    /// Whether the puzzle has one solution in digits.
    is_unique: OnceCell<bool>,
    survivals: RefCell<Survivals>,
    /// With the number of denials that it has been told of.
    refuter: Option<(Refuter<'a>, usize)>,
}

fn made<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
    cell.get().map_or_else(|| make().map(|value| cell.get_or_init(|| value)), Ok)
}

impl<'a> Finder<'a> {
    pub fn new(
        scene: &'a Scene<'a>,
        methods: &'a [Method],
        limits: Limits,
        usable: Vec<usize>,
        solution: &'a [Mask],
        has_clues: bool,
    ) -> Self {
        let (clues, network, is_unique, survivals, refuter) = Default::default();
        Self {
            scene,
            methods,
            limits,
            usable,
            solution,
            has_clues,
            clues,
            network,
            is_unique,
            survivals,
            refuter,
        }
    }

    pub fn next(&mut self, position: &Position, progress: &Progress) -> Result<Vec<Step>, Error> {
        let (mut all, mut has_tried) = (Vec::new(), false);
        for run in self.methods.chunk_by(|a, b| a.family().is_some() && b.family().is_some()) {
            match run[0] {
                Method::Pattern(_) => {
                    // Where no trial fails, hardly a whip or a braid does.
                    let families = run
                        .iter()
                        .filter_map(Method::family)
                        .filter(|family| !has_tried || !family.is_berthiers());
                    for step in
                        position.steps(&families.collect_vec(), self.limits, self.scene.effort.deadline)?
                    {
                        all.push(self.named(position, progress, step)?);
                    }
                }
                method
                    if self.limits.wants_all
                        || !(self.has_clues || [Method::Cases, Method::Core].contains(&method)) => {}
                method => {
                    has_tried |= method == Method::Contradiction;
                    all.extend(self.unnamed(method, position, progress)?);
                }
            }
            if !all.is_empty() && !self.limits.wants_all {
                break;
            }
        }
        Ok(all)
    }

    fn named(
        &self,
        position: &Position,
        progress: &Progress,
        step: clausoku_logic::Step,
    ) -> Result<Step, Error> {
        let (structure, group) = (position.structure(), position.reasons(&step, self.scene.effort.deadline)?);
        let group = group
            .ok_or_else(|| Error::internal(format_args!("{} does not follow from its sets", step.name)))?;
        let sources = group
            .base
            .iter()
            .chain(&group.links)
            .filter_map(|&set| structure.source(set))
            .sorted()
            .dedup()
            .collect_vec();
        let facts = |candidates: &[Candidate]| progress.facts(position, candidates);
        let strong = group.base.iter().map(|&set| position.members(set).collect_vec()).collect_vec();
        let is_involved =
            |member: &Candidate| strong.iter().flatten().chain(&step.eliminations).contains(member);
        let weak = group.links.iter().map(|&set| position.members(set).filter(is_involved).collect_vec());
        let found = Facts {
            placements: facts(&step.placements),
            eliminations: facts(&step.eliminations),
            ..Facts::default()
        };

        let vocabulary = self.scene.vocabulary;
        let clues = sources.iter().filter(|&&switch| self.scene.switches.is_clue(switch));
        let why = match listed(clues.map(|&switch| self.scene.title(switch)), "and") {
            none if none.is_empty() => step.why,
            clues => format!("{}, and {clues} must hold", step.why),
        };
        let result = match &step.placements[..] {
            [only] => structure.candidate_name(*only, " is "),
            _ => vocabulary.result(&progress.masks, &progress.removals(&found)),
        };
        // The places of a single would give it away.
        let is_single = step.family == clausoku_logic::Family::Single;
        let members = step.base.iter().flat_map(|&set| {
            if is_single { structure.members(set).to_vec() } else { position.members(set).collect() }
        });
        let cells = vocabulary.cells_of(&members.map(|member| structure.cell_of(member)).collect_vec());
        let places = step.base.iter().map(|&set| structure.place_in_words(set)).unique().collect();
        Ok(Step {
            method: step.family.name(),
            strong: strong.iter().map(|members| facts(members)).collect(),
            weak: weak.map(|members| facts(&members)).collect(),
            reasons: self.scene.switches.reasons_of(sources),
            hint: Hint::new(&some_of(places), cells, &why, &result),
            facts: found,
            name: step.name,
            notation: step.notation,
        })
    }

    fn clues(&self) -> Result<&ClueSteps<'a>, Error> {
        made(&self.clues, || {
            Ok(ClueSteps::new(self.scene, Conditions::new(self.scene, &self.usable, Rigour::Quick)?))
        })
    }

    fn trials(&self, position: &Position, progress: &Progress) -> Result<Trials<'_>, Error> {
        let network = made(&self.network, || {
            Ok(Network::new(self.scene, &self.clues()?.conditions, Use::Explaining)?)
        })?;
        let mut root = network.trial(progress.masks.clone());
        (0..self.scene.vocabulary.cells)
            .filter(|&cell| position.is_filled(cell))
            .for_each(|cell| root.masks[cell] |= PLACED);
        Ok(Trials { network, root, solution: self.solution })
    }

    fn unnamed(
        &mut self,
        method: Method,
        position: &Position,
        progress: &Progress,
    ) -> Result<Option<Step>, Error> {
        let (masks, name) = (
            &progress.masks,
            Method::named().find(|&(_, named)| named == method).map_or("", |(name, _)| name),
        );
        let deduction = match method {
            Method::Clue => self.clues()?.by_one_clue(masks)?,
            Method::Combination => self.clues()?.with_houses(masks)?,
            Method::Sum => self.clues()?.by_sums(masks)?,
            Method::Contradiction => self
                .trials(position, progress)?
                .contradiction(self.limits.longest.unwrap_or(usize::MAX), &mut self.survivals.borrow_mut())?,
            Method::Cases => self.trials(position, progress)?.cases()?,
            _ => None,
        };
        let Scene { vocabulary, switches, .. } = self.scene;
        if let Some(Deduction { name: technique, notation, why, removals, switches: used, focus }) = deduction
        {
            if removals.iter().any(|&(index, gone)| {
                vocabulary.variables[index].is_of_cell() && gone & self.solution[index] != 0
            }) {
                return Err(Error::internal(format_args!("a step removes part of a solution: {why}")));
            }
            let hint = self.hint(&used, &focus, &why, &removals, progress);
            let step = plain_step(name, &technique, progress.stated(vocabulary.literals(masks, &removals)));
            return Ok(Some(Step {
                notation,
                hint,
                reasons: switches.reasons_of(used.into_iter().sorted().dedup()),
                ..step
            }));
        }
        // A large clue may exclude more than its conditions do. Trials say that in better words.
        let is_last_resort = method == Method::Clue && !self.methods.contains(&Method::Contradiction);
        if is_last_resort || [Method::Clues, Method::Core].contains(&method) {
            self.by_core(method, name, progress)
        } else {
            Ok(None)
        }
    }

    fn hint(
        &self,
        used: &[usize],
        focus: &[usize],
        why: &str,
        removals: &[Removal],
        progress: &Progress,
    ) -> Hint {
        let vocabulary = self.scene.vocabulary;
        let result = vocabulary.result(&progress.masks, removals);
        Hint::new(&self.places(used, focus), vocabulary.cells_of(focus), why, &result)
    }

    /// The clues among some switches; or else the houses, or else the cells of the `focus`.
    fn places(&self, switches: &[usize], focus: &[usize]) -> String {
        let (clues, houses): (Vec<usize>, Vec<_>) =
            switches.iter().unique().partition(|&&switch| self.scene.switches.is_clue(switch));
        match clues.into_iter().chain(houses).map(|switch| self.scene.title(switch)).collect_vec() {
            none if none.is_empty() => {
                some_of(self.scene.vocabulary.cells_of(focus).iter().map(ToString::to_string).collect())
            }
            titles => some_of(titles),
        }
    }

    fn by_core(
        &mut self,
        method: Method,
        name: &'static str,
        progress: &Progress,
    ) -> Result<Option<Step>, Error> {
        let (Scene { compiled, switches, vocabulary, effort, .. }, targets) =
            (self.scene, self.targets(progress));
        if targets.is_empty() {
            return Ok(None);
        }
        let (refuter, told) = match &mut self.refuter {
            Some(refuter) => refuter,
            none => none.insert((Refuter::new(compiled, switches, effort.deadline)?, 0)),
        };
        progress
            .denied
            .iter()
            .skip(std::mem::replace(told, progress.denied.len()))
            .for_each(|&literal| refuter.learn(!literal));
        let found = match method {
            Method::Clue => refuter.by_one_clue(&self.usable, &targets)?,
            Method::Clues => refuter.by_small_core(&self.usable, &targets)?,
            _ => {
                let truth = |var| {
                    Some(Var::takes(var, self.solution[vocabulary.index(var)?].checked_ilog2()? as usize))
                };
                let is_forced = |var| {
                    let is_unique = || Ok(self.scene.solving.only_digits(effort.deadline)?.is_some());
                    let is_digit = vocabulary.index(var).is_some_and(|index| index < vocabulary.cells);
                    Ok(is_digit && !self.scene.has_fog && *made(&self.is_unique, is_unique)?)
                };
                refuter.by_core(&self.usable, &targets, truth, is_forced)?
            }
        };
        Ok(found.map(|(used, excluded)| {
            let removals = progress.removals(&progress.stated(excluded.iter().map(|&literal| !literal)));
            let facts = progress.stated(vocabulary.literals(&progress.masks, &removals));
            let focus = removals.iter().map(|&(index, _)| index).collect_vec();
            let reasons = listed(used.iter().map(|&switch| self.scene.title(switch)), "and");
            let why = match used.len() {
                0 => "the declarations allow nothing else".into(),
                1 => format!("nothing else satisfies {reasons}"),
                _ => format!("nothing else satisfies {reasons} together"),
            };
            let hint = self.hint(&used, &focus, &why, &removals, progress);
            Step { hint, reasons: switches.reasons_of(used), ..plain_step(name, name, facts) }
        }))
    }

    /// What is not in the solution, and not yet known to be false. Values come after the digits and shades.
    fn targets(&self, progress: &Progress) -> Vec<Literal> {
        let of_cells =
            self.scene.vocabulary.variables.iter().enumerate().filter(|(_, variable)| variable.is_of_cell());
        let of_cells = of_cells.sorted_by_key(|(_, variable)| matches!(variable.subject, Subject::Value(_)));
        let open = |index: usize| places(progress.masks[index] & !self.solution[index]);
        of_cells.flat_map(|(index, variable)| open(index).map(|place| variable.var.takes(place))).collect()
    }

    /// Whether some digit, value or shade is still to be found.
    pub fn has_cell_targets(&self, progress: &Progress) -> bool {
        !self.targets(progress).is_empty()
    }
}

fn some_of(mut places: Vec<String>) -> String {
    if places.len() > MOST_NAMED {
        let more = places.len() - MOST_NAMED + 1;
        places.splice(MOST_NAMED - 1.., [format!("{more} more")]);
    }
    listed(places, "and")
}
