//! A response in words, for a terminal.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::layout::{counted, one_line, table};
use super::status::Status;
use crate::logic::{Ending, Links, Rating, SetReport};
use crate::request::{
    Explanation, Findings, MoveEffects, Ratings, Response, Solution, Stage, StatedStep, Verified,
};
use crate::{
    Candidates, Count, EncodingCost, Estimate, Fillings, Format, KindSize, Mention, Puzzle, Verdict,
    printable, render,
};

pub struct TextWriter<'a> {
    pub puzzle: &'a Puzzle,
    /// It colours the headline.
    pub status: Status,
    /// How much of a hint is shown.
    pub stage: Stage,
    pub text: String,
}

impl TextWriter<'_> {
    /// The line must be safe to print.
    fn line(&mut self, line: impl Display) {
        _ = writeln!(self.text, "{line}");
    }

    fn headline(&mut self, words: impl Display) {
        let colour = match self.status {
            Status::Done => AnsiColor::Green,
            Status::OutOfTime | Status::NotDerived | Status::Interrupted => AnsiColor::Yellow,
            _ => AnsiColor::Red,
        };
        let style = Style::new().bold().fg_color(Some(colour.into()));
        self.line(format_args!("{style}{words}{style:#}"));
    }

    /// The title, and what was made of the puzzle unless the setter wrote it in our own words.
    pub fn heading(&mut self, response: &Response) {
        if let Some(title) = &response.title {
            let setter = self.puzzle.setter().filter(|setter| !setter.is_empty());
            self.line(printable(&setter.map_or(title.clone(), |setter| format!("{title} by {setter}"))));
        }
        let origin = match response.format {
            None | Some(Format::Rules | Format::Json | Format::Sudokupad) => return,
            Some(Format::Fpuzzles) => "f-puzzles",
            Some(Format::Sudokumaker) => "SudokuMaker",
            Some(Format::Iss) => "Interactive Sudoku Solver",
            Some(
                Format::Classic | Format::ClassicFromZero | Format::ClassicFromOne | Format::ClassicFromA,
            ) => "Classic grid",
        };
        self.line(format_args!("{origin}, {}", printable(response.loaded.as_deref().unwrap_or_default())));
    }

    /// `advice` follows the verdict that there is no solution.
    pub fn response(&mut self, response: &Response, advice: Option<&str>) {
        if let Some((number, count)) = response.cube.as_ref().and_then(|cube| cube.split_once('/')) {
            self.line(format_args!("In cube {number} of {count} alone:"));
        }
        match (response.verdict, &response.findings) {
            (Some(Verdict::None), _) => self.headline("none: there is no solution"),
            (_, Some(findings)) => self.findings(findings),
            (Some(Verdict::Unique), _) => self.headline("unique: there is exactly one solution"),
            (Some(Verdict::Multiple), _) => self.headline("multiple: there are at least two solutions"),
            (Some(Verdict::Unknown), _) => self.headline("unknown: out of time"),
            (None, None) => self.headline("solved"),
        }
        self.solutions(response.solutions.as_deref().unwrap_or_default());
        if let (Some(advice), Some(Verdict::None)) = (advice, response.verdict) {
            self.line(advice);
        }
        response.notes.iter().for_each(|note| self.line(printable(note)));
    }

    /// One, or two side by side with their differences marked.
    fn solutions(&mut self, solutions: &[Solution]) {
        let answers = solutions.iter().map(|solution| solution.answer.clone()).collect_vec();
        let marked = match &answers[..] {
            [] => return,
            [first, second] => first.differences(second),
            _ => BTreeSet::new(),
        };
        let grids = answers.iter().map(|answer| render::grid(self.puzzle, answer, &marked));
        self.text.extend(grids.reduce(|left, right| render::side_by_side(&left, &right)));
        self.text += &render::legend(self.puzzle, &answers, &marked);
        self.text += &render::hidden_parts(self.puzzle, &answers);
    }

    /// Each above its line as it was written.
    fn mentions(&mut self, headline: impl Display, mentions: &[Mention]) {
        self.headline(headline);
        for Mention { diagnostic, .. } in mentions {
            self.line(diagnostic);
            // One word is a given, or a kind with no arguments, and the message has named it already.
            if let Some(at) = diagnostic.location().filter(|at| at.text.contains([' ', ','])) {
                self.line(one_line(&format!("    {}", at.text)));
            }
        }
    }

    fn findings(&mut self, findings: &Findings) {
        match findings {
            Findings::Blanks { blanks } => self.blanks(blanks),
            Findings::Counted { ending, .. } => self.count(*ending),
            Findings::Estimated(estimate) if estimate.exact => self.count(Count::Exact(estimate.count)),
            Findings::Estimated(Estimate { estimate, low, high, .. }) => self.headline(format!(
                "about {estimate:.2e} solutions: from {low:.2e} to {high:.2e}, with 95% confidence"
            )),
            Findings::Finished { valid: true, .. } => self.headline("valid: the answer obeys every clue"),
            Findings::Finished { broken, .. } => self.mentions(
                format!("invalid: the answer breaks {}", counted(broken.len(), "clue", "clues")),
                broken,
            ),
            Findings::Unfinished { completable: true, .. } => {
                self.headline("unfinished: the answer can still be completed")
            }
            Findings::Unfinished { broken, .. } => {
                self.mentions("unfinished: the answer cannot be completed", broken)
            }
            Findings::Verified(Verified { rejected: Some(why), .. }) => {
                self.headline(format!("rejected: {}", printable(why)))
            }
            Findings::Verified(Verified { verified: true, claim, .. }) => {
                self.headline(format!("verified: {claim}"))
            }
            Findings::Verified(_) => self.headline("partly verified: this version gives other clauses"),
            Findings::Candidates(lists) => self.candidates(&lists.by_cell),
            Findings::Conflict { solvable: true, .. } => {
                self.headline("no conflict: the puzzle has a solution")
            }
            Findings::Conflict { conflict, .. } => match conflict.len() {
                0 => self.headline("conflict: the declarations alone have no solution"),
                1 => self.mentions("conflict: this cannot hold", conflict),
                count => self.mentions(format!("conflict: these {count} cannot all hold"), conflict),
            },
            Findings::Redundant { redundant, dropped } => self.redundant(redundant, dropped),
            Findings::Sizes { clues, variables, clauses, literals, kinds } => {
                self.sizes(kinds, [*clues, *variables, *clauses, *literals])
            }
            Findings::Encodings { encodings } => self.encodings(encodings),
            Findings::Explained(explanation) => self.explanation(explanation),
            Findings::NoStep { wanted, taken, .. } => {
                let taken = counted(*taken, "step", "steps");
                self.headline(format!("no step {wanted}: the explanation has {taken}"))
            }
            Findings::Links(Links { strong, weak, .. }) => {
                strong.iter().for_each(|strong| self.line(format_args!("{}: {}", strong.kind, strong.link)));
                weak.iter().for_each(|link| self.line(format_args!("weak: {link}")));
            }
            Findings::View { view } => self.text += &table(view),
            Findings::Rated(Ratings { values, hardest, .. }) => {
                let rated = |(rating, value): (&Rating, &Option<_>)| {
                    format!("{} {}", rating.name(), listed(value.as_slice()))
                };
                self.line(values.iter().map(rated).format(", "));
                // A collection of classics keeps to one line for each.
                for hardest in
                    hardest.iter().filter(|_| !self.puzzle.format().is_some_and(Format::is_classic))
                {
                    let filled = counted(hardest.filled, "cell", "cells");
                    self.line(format_args!("hardest step, with {filled} filled: {}", hardest.sentence));
                }
            }
            Findings::Sets { group: None, .. } => {
                self.headline("not proved: this does not follow from the puzzle's sets")
            }
            Findings::Sets { group: Some(group), .. } => self.group(group),
            Findings::Structures { structures } => {
                self.headline(format!("{} of rank 0", counted(structures.len(), "structure", "structures")));
                structures.iter().for_each(|group| self.group(group));
            }
            Findings::Patterns { patterns } => self.line(format_args!("patterns: {}", listed(patterns))),
            Findings::Transformed { moves, digits, patterns } => {
                self.text += &table(&moves.iter().map(effects).collect_vec());
                self.line(format_args!("{}\npatterns: {}", digits.iter().format(""), listed(patterns)));
            }
            _ => {}
        }
    }

    fn blanks(&mut self, blanks: &[Fillings]) {
        self.headline(format!("open: {} `?` for a number", counted(blanks.len(), "clue has", "clues have")));
        for Fillings { clue, possible, unique, tried, .. } in blanks {
            self.line(&clue.diagnostic);
            self.line(format_args!("    leave a solution: {}", listed(possible)));
            self.line(format_args!("    make it unique:   {}", listed(unique)));
            self.line(format_args!("    tried: {}", printable(tried)));
        }
    }

    fn count(&mut self, count: Count) {
        let solutions = counted(count.found() as usize, "solution", "solutions");
        self.headline(match (count, self.status) {
            (Count::Exact(_), _) => format!("exactly {solutions}"),
            (Count::Limited(_), _) => format!("at least {solutions}: stopped at the limit"),
            (_, Status::Interrupted) => format!("at least {solutions}: interrupted"),
            _ => format!("at least {solutions}: out of time"),
        });
    }

    fn candidates(&mut self, candidates: &Candidates) {
        let open = candidates.digits.values().filter(|digits| digits.len() > 1).count();
        self.headline(format!("candidates: {} more than one digit", counted(open, "cell has", "cells have")));
        self.text += &render::pencil_marks(self.puzzle.board(), candidates);
        match &*candidates.deciding().map(|(cell, digit)| format!("{cell}={digit}")).join(" ") {
            _ if candidates.cap == 1 || open == 0 => {}
            "" => self.line("No single given makes the puzzle unique."),
            deciding => {
                self.line(format_args!("Any one of these givens makes the puzzle unique: {deciding}"))
            }
        }
    }

    fn redundant(&mut self, redundant: &[Mention], dropped: &[Mention]) {
        match redundant.len() {
            0 => return self.headline("minimal: every clue and given is needed"),
            1 => return self.mentions("redundant: this can go", redundant),
            count => self.mentions(format!("redundant: any one of these {count} can go"), redundant),
        }
        let dropped = dropped.iter().map(|Mention { label, diagnostic, .. }| match diagnostic.location() {
            Some(at) if redundant.iter().filter(|other| other.label == *label).count() > 1 => {
                format!("{label} ({}:{})", at.line, at.column)
            }
            _ => label.clone(),
        });
        self.line(printable(&format!("A minimal puzzle leaves out: {}", dropped.format(", "))));
    }

    fn sizes(&mut self, kinds: &[KindSize], total: [usize; 4]) {
        let name = |size: &KindSize| {
            size.line.map_or_else(|| size.kind.clone(), |line| format!("{}, line {line}", size.kind))
        };
        let width = kinds.iter().map(|size| name(size).chars().count()).max().unwrap_or(0);
        let mut row = |kind: &str, [clues, variables, clauses, literals]: [String; 4]| {
            self.line(format_args!("{kind:width$} {clues:>6} {variables:>10} {clauses:>10} {literals:>10}"));
        };
        row("kind", ["clues", "variables", "clauses", "literals"].map(String::from));
        for size in kinds {
            let figures = [size.clues, size.variables, size.clauses, size.literals];
            row(&printable(&name(size)), figures.map(|figure| figure.to_string()));
        }
        row("total", total.map(|figure| figure.to_string()));
    }

    fn encodings(&mut self, costs: &[EncodingCost]) {
        if costs.is_empty() {
            return self.line("every encoding gives this puzzle the same clauses");
        }
        let mut row = |[family, name, variables, clauses, literals, time, verdict]: [&dyn Display; 7]| {
            self.line(format_args!(
                "{family:13} {name:13} {variables:>9} {clauses:>9} {literals:>9} {time:>10}  {verdict}"
            ));
        };
        row([&"family", &"encoding", &"variables", &"clauses", &"literals", &"solve ms", &"verdict"]);
        for cost in costs {
            let name = format!("{}{}", cost.name, if cost.is_chosen { " *" } else { "" });
            let bound = if cost.verdict == Verdict::Unknown { ">" } else { "" };
            let time = format!("{bound}{:.1}", cost.time.as_secs_f64() * 1e3);
            row([&cost.family, &name, &cost.variables, &cost.clauses, &cost.literals, &time, &cost.verdict]);
        }
        self.line("* the encoding in use");
    }

    fn explanation(&mut self, Explanation { steps, open, unlit, mistakes, ending, .. }: &Explanation) {
        for (number, StatedStep { words, hint, step, .. }) in (1..).zip(steps) {
            match self.stage {
                Stage::Where if step.is_deduced() => self.line(&hint.look),
                Stage::Why if step.is_deduced() => self.line(&hint.why),
                _ => self.line(format_args!("{number}. {words}\n   {}", hint.sentence)),
            }
        }
        let (taken, left) = (counted(steps.len(), "step", "steps"), counted(open.len(), "cell", "cells"));
        match ending {
            None => self.headline(format!("out of time after {taken}")),
            Some(Ending::Solved) => self.headline(format!("solved in {taken}")),
            Some(Ending::Stalled { .. }) => self.headline(format!("stalled after {taken}, with {left} open")),
            Some(Ending::Mistaken(_)) => {
                self.headline(format!("mistake: no solution has {}", printable(&mistakes.join(" "))))
            }
            Some(_) if steps.is_empty() => self.headline("no step"),
            Some(_) => {}
        }
        self.list("open", open);
        self.list("unlit", unlit);
    }

    /// Nothing, if there are no items.
    fn list(&mut self, name: &str, items: &[impl Display]) {
        if !items.is_empty() {
            self.line(format_args!("{name}: {}", listed(items)));
        }
    }

    fn group(&mut self, group: &SetReport) {
        self.line(format_args!("rank {}: {}", group.rank, group.notation));
        self.list("  set triplets", &group.triplets.set);
        self.list("  link triplets", &group.triplets.link);
        self.list("  placements", &group.placements);
        self.list("  eliminations", &group.eliminations);
        if !group.is_consistent {
            self.headline("these sets cannot all hold");
        } else if group.placements.is_empty() && group.eliminations.is_empty() {
            self.line("  nothing follows");
        }
    }
}

fn listed<T: Display>(items: &[T]) -> String {
    if items.is_empty() { "none".into() } else { items.iter().join(" ") }
}

fn effects(change: &MoveEffects) -> Vec<String> {
    let effects = [("keeps", &change.keeps), ("breaks", &change.breaks), ("makes", &change.makes)];
    let effects = effects.iter().filter(|(_, patterns)| !patterns.is_empty());
    let effects = effects.map(|(verb, patterns)| format!("{verb} {}", listed(patterns))).join("; ");
    vec![change.name.clone(), effects]
}
