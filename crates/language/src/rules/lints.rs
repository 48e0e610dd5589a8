//! Warnings about clues that are well formed, and probably not what the setter meant.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::kind::{Kind, Usage};
use crate::formula::{Reads, Scope, Term};
use crate::puzzle::{Clue, Puzzle, Shape, Statement, Use, Value};
use crate::source::{Diagnostic, Excerpt};

pub(super) struct Lints {
    /// The kind and modifiers of each clue so far, with its arguments.
    seen: FxHashSet<(String, Vec<Value>)>,
    pub warnings: Vec<Diagnostic>,
}

impl Lints {
    pub fn new(clues: usize) -> Self {
        Self { seen: FxHashSet::with_capacity_and_hasher(clues, FxBuildHasher), warnings: Vec::new() }
    }

    /// A `path` argument should move a king's step at a time, unless `edges` says how its cells join.
    pub fn check_lines(&mut self, kind: &Kind, clue: &Use, arguments: &[Term]) {
        let has_edges = || clue.arguments.iter().any(|argument| argument.word.text == "edges");
        let arguments = kind.definition.parameters.iter().zip(arguments);
        for (_, path) in
            arguments.filter(|(parameter, _)| parameter.ty.text.starts_with("path<") && !has_edges())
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
                let hint = format!("`{from}..{to}` is the whole run of cells between them");
                self.warnings.push(warning.with_hint(hint));
            }
        }
    }

    /// An `on`, or an argument, that nothing in the kind reads.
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
            clue.arguments.iter().map(|argument| (kind.index_of(&argument.word.text), &argument.word.span));
        for (index, span) in named.chain(clue.cells.iter().map(|cells| (kind.primary(), &cells.span))) {
            if let Some(index) = index.filter(|&index| !kind.uses_parameter(index)) {
                let (kind, name) = (kind.name(), &kind.parameters[index].name);
                self.warnings.push(span.diagnostic(format!("the formula of `{kind}` never reads `{name}`")));
            }
        }
    }

    pub fn check_repeat(&mut self, clue: &Clue, usage: Option<&Usage>) {
        let value = |term: &Term| term.as_constant().cloned().unwrap_or_else(|| term.span.text().into());
        let arguments = usage.map(|usage| usage.arguments.iter().map(value).collect()).unwrap_or_default();
        let kind = usage.map_or("", Usage::kind).to_owned() + &modifiers(&clue.statement);
        if !self.seen.insert((kind, arguments)) {
            let hint = "remove one, or check that the other was not meant for other cells";
            self.warnings.push(clue.span.first_line().diagnostic("this clue is given twice").with_hint(hint));
        }
    }
}

fn modifiers(statement: &Statement) -> String {
    match statement {
        Statement::Use(clue) => {
            clue.channel.as_ref().map(|(channel, _)| format!(" on {channel:?}")).unwrap_or_default()
        }
        Statement::Formula(formula) => formula.text.split_whitespace().join(" "),
        Statement::Not(inner) => format!("{} not", modifiers(inner)),
        Statement::Provided(condition, inner) => {
            format!("{} {} {:?}", modifiers(inner), condition.unless, condition.test)
        }
    }
}

pub(super) fn unread_names(puzzle: &Puzzle, scope: &Scope, defined: &[Excerpt]) -> Vec<Diagnostic> {
    let unknowns = puzzle.unknowns.iter().filter(|unknown| !matches!(unknown.shape, Shape::Cells { .. }));
    let unknowns = unknowns.map(|unknown| (&unknown.name, "so it is free to be anything"));
    let mentioned = puzzle.clues.iter().filter(|clue| !clue.asserted).filter_map(|clue| clue.label.as_ref());
    let names = unknowns.chain(mentioned.map(|label| (label, "so that clue has no effect")));
    let names = names.chain(defined.iter().map(|name| (name, "and a `let` line is no rule")));
    let used = scope.used.borrow();
    let unread = names.filter(|(name, _)| {
        scope.declared.get_index_of(&name.text).is_some_and(|index| !used.contains(&index))
    });
    unread.map(|(name, effect)| name.diagnostic(format!("nothing reads `{}`, {effect}", name.text))).collect()
}
