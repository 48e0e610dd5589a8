//! The commands that reason: explaining, rating and set logic.

use std::ops::ControlFlow;
use std::sync::Arc;

use clausoku::logic::{Ending, Explainer, Fact, Rating, SetReport, Step, Study};
use clausoku::patterns::unbiasing_weight;
use clausoku::{Cell, Error, Verdict};
use itertools::Itertools;
use serde_json::{Value, json};

use super::arguments::Explain;
use super::commands::{Done, Job};
use super::report::{Status, counted, table};
use super::summary::Rated;

impl Job<'_> {
    fn study(&mut self) -> Result<Arc<Study>, Error> {
        let study = Study::new(self.compile()?, self.studied.as_deref())?;
        Ok(Arc::clone(self.studied.insert(Arc::new(study))))
    }

    pub fn rate(&mut self, ratings: &[Rating], unbiases: bool) -> Done {
        self.introduce();
        let study = self.study()?;
        let Some(values) = study.rate(ratings, self.deadline)? else {
            return self.not_unique(study.compiled(), "Only a unique puzzle can be rated.");
        };
        ratings.iter().zip(&values).for_each(|(rating, &value)| self.report.field(rating.name(), value));
        let words = ratings.iter().zip(&values).map(|(rating, value)| match value {
            Some(value) => format!("{} {value}", rating.name()),
            None => format!("{} none", rating.name()),
        });
        self.report.line(words.format(", "));
        let (clues, cells) = (self.puzzle.givens().count(), self.puzzle.board().cells().count());
        self.report.field("clues", clues);
        if unbiases {
            self.report.field("weight", unbiasing_weight(cells, clues));
        }
        self.report.rated = Some(Rated { values, clues, cells });
        Ok(())
    }

    pub fn explain(&mut self, flags: &Explain) -> Done {
        self.introduce();
        if let Some(view) = flags.view {
            let rows = self.study()?.view(view)?;
            self.report.text(|| table(&rows));
            self.report.field("view", rows);
        } else if flags.links {
            let links = self.study()?.links()?;
            links.strong.iter().for_each(|(kind, link)| self.report.line(format_args!("{kind}: {link}")));
            links.weak.iter().for_each(|link| self.report.line(format_args!("weak: {link}")));
            self.report.field(
                "strong",
                links
                    .strong
                    .iter()
                    .map(|(kind, link)| json!({ "kind": kind, "link": link }))
                    .collect::<Value>(),
            );
            self.report.field("weak", links.weak);
        } else {
            self.path(flags)?;
        }
        Ok(())
    }

    /// The steps so far are shown even if time runs out.
    fn path(&mut self, flags: &Explain) -> Done {
        let (compiled, mut explainer, mut steps) = (self.compile()?, Explainer::default(), Vec::new());
        (explainer.methods, explainer.longest) = (flags.rules.clone().unwrap_or_default(), flags.max_length);
        (explainer.lists_all, explainer.heeds_fog) = (flags.all, flags.fog);
        let ending = explainer.explain(&compiled, self.deadline, &mut |step| {
            let is_enough = flags.hint && step.is_deduced();
            steps.push(step);
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let Some(start) = (!steps.is_empty()).then(|| steps.remove(0)) {
            self.report.field("start", step_to_json(&start));
        }
        (1..).zip(&steps).for_each(|(number, step)| self.report.line(format_args!("{number}. {step}")));
        self.report.field("steps", steps.iter().map(step_to_json).collect::<Value>());
        self.report.field("solved", matches!(ending, Ok(Ending::Solved)));
        let taken = counted(steps.len(), "step", "steps");
        match ending {
            Ok(Ending::Solved) => self.report.headline(Status::Done, &format!("solved in {taken}")),
            Ok(Ending::Unsolvable) => self.verdict(Verdict::None),
            Ok(Ending::Stalled { open, unlit }) => {
                self.report.headline(
                    Status::No,
                    &format!("stalled after {taken}, with {} open", counted(open.len(), "cell", "cells")),
                );
                for (name, cells) in
                    [("open", open), ("unlit", unlit)].into_iter().filter(|own| !own.1.is_empty())
                {
                    self.report.line(format_args!("{name}: {}", cells.iter().format(" ")));
                    self.report.field(name, cell_names(&cells));
                }
            }
            Ok(_) if steps.is_empty() => self.report.headline(Status::No, "no step"),
            Ok(_) => {}
            Err(Error::Expired) => {
                self.report.field("verdict", Verdict::Unknown.to_string());
                self.report.headline(Status::OutOfTime, &format!("out of time after {taken}"));
            }
            Err(fault) => return Err(fault.into()),
        }
        Ok(())
    }

    pub fn sets(&mut self, base: Option<&str>, links: &str, prove: Option<&str>) -> Done {
        self.introduce();
        let study = self.study()?;
        let group = match (base, prove) {
            (Some(base), _) => Some(study.sets(base, links, self.deadline)?),
            (_, Some(statement)) => study.prove(statement, self.deadline)?,
            _ => {
                let groups = study.rank_zero(self.deadline)?;
                let status = if groups.is_empty() { Status::No } else { Status::Done };
                self.report.headline(
                    status,
                    &format!("{} of rank 0", counted(groups.len(), "structure", "structures")),
                );
                groups.iter().for_each(|group| self.report.text(|| described(group)));
                self.report.field(
                    "structures",
                    groups.iter().map(|group| Value::from_iter(fields(group))).collect::<Value>(),
                );
                return Ok(());
            }
        };
        prove.iter().for_each(|_| self.report.field("proved", group.is_some()));
        let Some(group) = group else {
            self.report.headline(Status::No, "not proved: this does not follow from the puzzle's sets");
            return Ok(());
        };
        self.report.text(|| described(&group));
        fields(&group).into_iter().for_each(|(name, value)| self.report.field(name, value));
        if !group.is_consistent {
            self.report.headline(Status::No, "these sets cannot all hold");
        }
        Ok(())
    }
}

fn described(group: &SetReport) -> String {
    let lists = [
        ("set triplets", &group.set_triplets),
        ("link triplets", &group.link_triplets),
        ("placements", &group.placements),
        ("eliminations", &group.eliminations),
    ];
    let lines = lists
        .iter()
        .filter(|own| !own.1.is_empty())
        .map(|(name, all)| format!("  {name}: {}\n", all.join(" ")));
    let is_idle = group.is_consistent && group.placements.is_empty() && group.eliminations.is_empty();
    format!(
        "rank {}: {}\n{}{}",
        group.rank,
        group.notation,
        lines.format(""),
        if is_idle { "  nothing follows\n" } else { "" }
    )
}

fn fields(group: &SetReport) -> [(&'static str, Value); 7] {
    [
        ("base", json!(group.base)),
        ("links", json!(group.links)),
        ("rank", json!(group.rank)),
        ("consistent", json!(group.is_consistent)),
        ("triplets", json!({ "set": group.set_triplets, "link": group.link_triplets })),
        ("eliminations", json!(group.eliminations)),
        ("placements", json!(group.placements)),
    ]
}

fn stated(facts: &[Fact], holds: bool) -> Vec<String> {
    facts.iter().map(|fact| fact.stated(holds).to_string()).collect()
}

fn cell_names(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}

fn step_to_json(step: &Step) -> Value {
    let reasons = step
        .reasons
        .iter()
        .map(|own| json!({ "label": own.label, "clue": own.clue, "cells": cell_names(&own.cells) }));
    json!({
        "rule": step.method,
        "name": step.name,
        "notation": step.notation,
        "reasons": reasons.collect::<Value>(),
        "placements": stated(&step.facts.placements, true),
        "eliminations": stated(&step.facts.eliminations, false),
        "cleared": stated(&step.facts.cleared, false),
    })
}
