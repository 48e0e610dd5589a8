//! A kind as its documentation, which `clausoku rules` prints and docs/reference/kinds.md is made of,
//! and the lines that a front end offers to write for it.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::catalogue::Catalogue;
use super::kind::{Kind, Parameter};
use super::prelude::PRELUDE;
use crate::formula::{Scope, Type};
use crate::puzzle::{BLANK, Example};
use crate::source::{Result, printable};

/// The description of one kind. It prints as a section of Markdown.
#[derive(Clone, Debug)]
pub struct KindReference {
    pub(super) kind: Arc<Kind>,
}

impl Catalogue {
    /// Describes the kind that has this name or alias.
    ///
    /// # Errors
    ///
    /// If there is no such kind, or it is one of the user's and has a fault.
    pub fn describe(&self, name: &str) -> Result<KindReference> {
        self.find(name, &Scope::new(&PRELUDE)).map(|kind| KindReference { kind })
    }
}

impl KindReference {
    /// Its own name, as opposed to an alias.
    pub fn name(&self) -> &str {
        self.kind.name()
    }

    /// The other names that it answers to.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        self.kind.definition.names[1..].iter().map(|name| name.text.as_str())
    }

    /// What it asks, in a sentence or two.
    pub fn meaning(&self) -> &str {
        &self.kind.definition.meaning
    }

    /// A whole case file that uses it, an answer that obeys that file, and one that breaks it.
    pub fn example(&self) -> Option<(String, &str, &str)> {
        let Example { board, rule, satisfies, breaks } = self.kind.definition.example.as_ref()?;
        let case = format!("---\nformat: open-rules\nboard: {board}\n---\n\n```rules\n{rule}\n```\n");
        Some((case, satisfies, breaks))
    }

    /// The name and the type of each parameter, and whether it may be left out.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, &Type, bool)> {
        let parameters = self.kind.parameters.iter();
        parameters.map(|Parameter { name, ty, default, .. }| (&**name, ty, default.is_some()))
    }

    /// Rule lines of this kind, with holes for a path of cells: `{cells}` is all of it, `{first}` and
    /// `{last}` are its ends, `{rest}` lacks the first, and `{inner}` lacks both. `{step}` asks for a line
    /// for each two successive cells. A `?` or a `[]` is left for the setter to fill in.
    pub fn sketches(&self) -> Vec<String> {
        let kind = &self.kind;
        let endings = match &kind.definition.sketches[..] {
            [] => from_parameters(kind),
            written => written.to_vec(),
        };
        endings.iter().map(|ending| format!("{} {ending}", kind.name()).trim_end().into()).collect()
    }

    pub fn defines_values(&self) -> bool {
        self.kind.values.is_some()
    }
}

impl fmt::Display for KindReference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Kind { definition, parameters, .. } = &*self.kind;
        let indented = |line: &str| format!("    {}", printable(line)).trim_end().to_owned();
        let block = |text: &str| text.trim_end().lines().map(indented).join("\n");
        writeln!(f, "## {}\n\n{}", printable(self.name()), printable(self.meaning()))?;
        let aliases = self.aliases().map(|alias| format!("`{}`", printable(alias))).join(", ");
        if !aliases.is_empty() {
            writeln!(f, "\nAlso called {aliases}.")?;
        }
        if !parameters.is_empty() {
            writeln!(f)?;
        }
        for (index, (written, parameter)) in definition.parameters.iter().zip(parameters).enumerate() {
            let usage = match (&written.default, &parameter.default) {
                (Some(default), Some(_)) => format!("default `{}`", default.span.text()),
                (None, Some(_)) => "optional".into(),
                (_, None) if self.kind.primary() == Some(index) => "the cells after the kind's name".into(),
                (_, None) => "required".into(),
            };
            let keyword = if written.keyword { "; its name may be left out" } else { "" };
            let (name, ty) = (&parameter.name, &written.ty.text);
            let line = format!("- `{name}`: `{ty}`, {usage}{keyword}. {}", written.description);
            writeln!(f, "{}", printable(line.trim_end()))?;
        }
        writeln!(f, "\nFormula:\n\n{}", block(&definition.maths.text))?;
        if let Some((case, satisfies, breaks)) = self.example() {
            writeln!(f, "\nExample:\n\n{}", block(&case))?;
            writeln!(f, "\nObeyed by:\n\n{}\n\nBroken by:\n\n{}", block(satisfies), block(breaks))?;
        }
        Ok(())
    }
}

/// The kind's own cells and each parameter that it requires: a line for each choice among their words.
fn from_parameters(kind: &Kind) -> Vec<String> {
    let required = || kind.parameters.iter().filter(|parameter| parameter.default.is_none());
    let cells = if required().any(|parameter| parameter.ty == Type::Cell) { "{rest}" } else { "{cells}" };
    let primary = kind.primary().map(|index| &kind.parameters[index].name);
    let named = required().filter(|parameter| Some(&parameter.name) != primary);
    let named = named.map(|parameter| arguments(parameter, cells));
    let first = primary.map(|_| vec![cells.to_owned()]);
    first.into_iter().chain(named).multi_cartesian_product().map(|words| words.join(" ")).collect()
}

fn arguments(Parameter { name, ty, keywords, .. }: &Parameter, cells: &str) -> Vec<String> {
    let value = match ty {
        Type::Enum(members) if keywords.is_empty() => {
            return members.iter().map(|member| format!("{name} \"{member}\"")).collect();
        }
        Type::Enum(_) => return keywords.clone(),
        Type::Cell => "{first}",
        Type::Boolean => "true",
        Type::Text => "\"\"",
        _ if ty.is_numeric() => BLANK,
        _ if [ty.member(), ty.member().and_then(Type::member)].contains(&Some(&Type::Cell)) => cells,
        _ => "[]",
    };
    vec![format!("{name} {value}")]
}
