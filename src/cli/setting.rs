//! The commands that help to set a puzzle.

use std::path::Path;

use clausoku::{Format, Number, Symmetry, Verdict, fill_blanks, render};
use itertools::Itertools;
use serde_json::Value;

use super::arguments::Destination;
use super::commands::{Done, Job};
use super::report::{Status, counted};

impl Job<'_> {
    pub fn candidates(&mut self, cap: u64) -> Done {
        self.introduce();
        let (candidates, board) = (self.compile()?.candidates(cap, self.deadline)?, self.puzzle.board());
        render::candidates_to_json(&candidates, board)
            .into_iter()
            .for_each(|(name, value)| self.report.field(&name, value));
        if !candidates.is_solvable() {
            self.verdict(Verdict::None);
            return Ok(());
        }
        let open = candidates.digits.values().filter(|own| own.len() > 1).count();
        self.report.headline(
            Status::Done,
            &format!("candidates: {} more than one digit", counted(open, "cell has", "cells have")),
        );
        self.report.text(|| render::pencil_marks(board, &candidates));
        let deciding = candidates.deciding().map(|(cell, digit)| format!("{cell}={digit}")).join(" ");
        if cap > 1 && open > 0 {
            self.report.line(match &*deciding {
                "" => "No single given makes the puzzle unique.".into(),
                _ => format!("Any one of these givens makes the puzzle unique: {deciding}"),
            });
        }
        Ok(())
    }

    pub fn conflict(&mut self) -> Done {
        self.introduce();
        let conflict = self.compile()?.conflict(self.deadline)?;
        self.report.field("solvable", conflict.is_none());
        match conflict.as_deref().map(<[_]>::len) {
            None => self.report.headline(Status::No, "no conflict: the puzzle has a solution"),
            Some(0) => {
                self.report.headline(Status::Done, "conflict: the declarations alone have no solution")
            }
            Some(1) => self.report.headline(Status::Done, "conflict: this cannot hold"),
            Some(count) => {
                self.report.headline(Status::Done, &format!("conflict: these {count} cannot all hold"))
            }
        }
        self.report.mentions("conflict", &conflict.unwrap_or_default());
        Ok(())
    }

    pub fn minimise(&mut self, to: &Destination) -> Done {
        self.introduce();
        let compiled = self.compile()?;
        let Some(found) = compiled.minimise(self.deadline)? else {
            return self.not_unique(&compiled, "Only a unique puzzle can be minimised.");
        };
        self.report.field("verdict", Verdict::Unique.to_string());
        match found.redundant.len() {
            0 => self.report.headline(Status::Done, "minimal: every clue and given is needed"),
            1 => self.report.headline(Status::Done, "redundant: this can go"),
            count => {
                self.report.headline(Status::Done, &format!("redundant: any one of these {count} can go"))
            }
        }
        self.report.mentions("redundant", &found.redundant);
        self.report.field("dropped", found.dropped.iter().map(render::mention_to_json).collect::<Value>());
        if found.redundant.len() > 1 {
            let dropped = found.dropped.iter().map(|own| match own.diagnostic.location() {
                Some(at) if found.redundant.iter().filter(|other| other.label == own.label).count() > 1 => {
                    format!("{} ({}:{})", own.label, at.line, at.column)
                }
                _ => own.label.clone(),
            });
            self.report
                .line(clausoku::printable(&format!("A minimal puzzle leaves out: {}", dropped.format(", "))));
        }
        let Some(output) = &to.output else { return Ok(()) };
        if output == Path::new("-") {
            self.report.clear_text();
        }
        self.deliver("text", found.minimal.write(Format::Rules)?.as_bytes(), to)
    }

    pub fn generate(&mut self, symmetry: Symmetry, to: &Destination) -> Done {
        let Some(puzzle) = self.compile()?.generate(symmetry, self.deadline)? else {
            self.verdict(Verdict::None);
            return Ok(());
        };
        self.report.field("givens", puzzle.givens().count());
        self.deliver("text", puzzle.write(Format::Rules)?.as_bytes(), to)
    }

    /// The answer is yes if each `?` has a number that leaves a solution, or if `wants_unique` just one.
    pub fn blanks(&mut self, wants_unique: bool) -> Done {
        self.introduce();
        let all = fill_blanks(self.puzzle, self.options, self.deadline)?;
        self.report.warn(all.first().map_or(&[], |first| &first.warnings));
        let is_met = all.iter().all(|own| !if wants_unique { &own.unique } else { &own.possible }.is_empty());
        let headline = format!("open: {} `?` for a number", counted(all.len(), "clue has", "clues have"));
        self.report.headline(if is_met { Status::Done } else { Status::No }, &headline);
        let listed =
            |numbers: &[Number]| if numbers.is_empty() { "none".into() } else { numbers.iter().join(" ") };
        for own in &all {
            self.report.line(&own.clue.diagnostic);
            self.report.line(format_args!("    leave a solution: {}", listed(&own.possible)));
            self.report.line(format_args!("    make it unique:   {}", listed(&own.unique)));
            self.report.line(format_args!("    tried: {}", own.tried));
        }
        self.report.field("blanks", all.iter().map(render::fillings_to_json).collect::<Value>());
        if all.len() > 1 {
            self.notes(vec!["Each of these clues was judged without the others.".into()]);
        }
        Ok(())
    }
}
