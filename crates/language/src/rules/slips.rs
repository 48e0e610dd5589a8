//! Warnings about clues that are well formed, and probably not what the setter meant.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::kind::Kind;
use crate::formula::{Reads, Scope, Term};
use crate::puzzle::{Clue, Puzzle, Shape, Statement, Use, Value};
use crate::source::Diagnostic;

#[derive(Default)]
pub(super) struct Slips {
    /// The kind and wrapping of each clue so far, with its arguments.
    seen: FxHashSet<(String, Vec<Value>)>,
    pub warnings: Vec<Diagnostic>,
}

impl Slips {
    /// A `path` argument should move a king's step at a time, unless `edges` says how its cells join.
    pub fn check_lines(&mut self, kind: &Kind, clue: &Use, arguments: &[Term]) {
        let paths = kind
            .definition
            .parameters
            .iter()
            .zip(arguments)
            .filter(|(parameter, _)| parameter.ty.text.starts_with("path<"));
        for (_, path) in paths.filter(|_| clue.arguments.iter().all(|argument| argument.word.text != "edges"))
        {
            let Some(Value::List(cells)) = path.as_constant() else { continue };
            if let Some((cell, _)) = cells.iter().tuple_windows().find(|(a, b)| a == b) {
                let warning = path.span.diagnostic(format!("this line has {cell} twice running"));
                self.warnings.push(warning.with_hint("name a corner once, as in `r1c1..r1c4..r3c4`"));
            }
            let jump = cells.iter().tuple_windows().find(|ends| match ends {
                (Value::Cell(a), Value::Cell(b)) => a.king_distance(*b) > 1,
                _ => false,
            });
            if let Some((from, to)) = jump {
                let warning = path.span.diagnostic(format!("this line jumps from {from} to {to}"));
                self.warnings.push(
                    warning.with_hint(format!("`{from}..{to}` is the whole run of cells between them")),
                );
            }
        }
    }

    /// An `on`, or an argument, that nothing in the kind could heed.
    pub fn check_effect(&mut self, kind: &Kind, clue: &Use) {
        let reads_numbers = || {
            kind.formula.reads().any(Reads::FACES | Reads::DIGITS | Reads::VALUES)
                || kind.parameters.iter().any(|parameter| parameter.ty.holds_clues())
        };
        if let Some((_, on)) = clue.channel.as_ref().filter(|_| !reads_numbers()) {
            self.warnings.push(on.diagnostic(format!("`{}` reads neither digits nor values", kind.name())));
        }
        if kind.formula.body.span.source().built_in {
            return;
        }
        let named =
            clue.arguments.iter().map(|argument| (kind.place_of(&argument.word.text), &argument.word.span));
        for (place, span) in named.chain(clue.cells.iter().map(|cells| (kind.primary(), &cells.span))) {
            if let Some(place) = place.filter(|&place| !kind.heeds(place)) {
                let (kind, name) = (kind.name(), &kind.parameters[place].name);
                self.warnings.push(span.diagnostic(format!("the formula of `{kind}` never reads `{name}`")));
            }
        }
    }

    pub fn check_repeat(&mut self, clue: &Clue, heart: Option<(&str, &[Term])>) {
        let (kind, arguments) = heart.unwrap_or_default();
        let value =
            |term: &Term| term.as_constant().cloned().unwrap_or_else(|| Value::Text(term.span.text().into()));
        if !self
            .seen
            .insert((kind.to_owned() + &wrapping(&clue.statement), arguments.iter().map(value).collect()))
        {
            let warning = clue.span.first_line().diagnostic("this clue is given twice");
            self.warnings
                .push(warning.with_hint("remove one, or check that the other was not meant for other cells"));
        }
    }
}

fn wrapping(statement: &Statement) -> String {
    match statement {
        Statement::Use(clue) => {
            clue.channel.as_ref().map(|(channel, _)| format!(" on {channel:?}")).unwrap_or_default()
        }
        Statement::Formula(formula) => formula.text.split_whitespace().join(" "),
        Statement::Not(inner) => format!("{} not", wrapping(inner)),
        Statement::Provided(condition, inner) => {
            format!("{} {} {:?}", wrapping(inner), condition.unless, condition.test)
        }
    }
}

pub(super) fn unread_names(puzzle: &Puzzle, scope: &Scope) -> Vec<Diagnostic> {
    let unknowns = puzzle.unknowns.iter().filter(|unknown| !matches!(unknown.shape, Shape::Cells { .. }));
    let unknowns = unknowns.map(|unknown| (&unknown.name, "so it is free to be anything"));
    let mentioned = puzzle.clues.iter().filter(|clue| !clue.asserted).filter_map(|clue| clue.label.as_ref());
    let names = unknowns.chain(mentioned.map(|label| (label, "so that clue has no effect")));
    let used = scope.used.borrow();
    let unread = names.filter(|(name, _)| {
        scope.declared.get_index_of(&name.text).is_some_and(|place| !used.contains(&place))
    });
    unread.map(|(name, effect)| name.diagnostic(format!("nothing reads `{}`, {effect}", name.text))).collect()
}
