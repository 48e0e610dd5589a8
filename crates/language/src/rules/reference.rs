//! A kind as its documentation, which `clausoku rules` prints and docs/reference/kinds.md is made of,
//! and the lines that a front end offers to write for it.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::catalogue::Catalogue;
use super::drawing::Form;
use super::kind::{Kind, Parameter};
use super::prelude::PRELUDE;
use super::sketch::{lines_of, sketches_of};
use crate::formula::{Scope, Type};
use crate::puzzle::{Cell, Example};
use crate::source::{Result, printable};

/// The description of one kind. It prints as a section of Markdown.
#[derive(Clone, Debug)]
pub struct KindReference {
    pub(super) kind: Arc<Kind>,
}

/// The description of one parameter of a kind.
#[derive(Clone, Debug, Serialize)]
pub struct ParameterReference {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// Whether it is required, or what its default is, in words.
    pub usage: String,
    /// The words that may stand in place of its name.
    pub keywords: Vec<String>,
    pub description: String,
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

    /// The same as their documentation has them.
    pub fn described_parameters(&self) -> Vec<ParameterReference> {
        let all = self.kind.definition.parameters.iter().zip(&self.kind.parameters).enumerate();
        let described = all.map(|(index, (written, parameter))| ParameterReference {
            name: parameter.name.clone(),
            ty: written.ty.text.clone(),
            usage: match (&written.default, &parameter.default) {
                (Some(default), Some(_)) => format!("default `{}`", default.span.text()),
                (None, Some(_)) => "optional".into(),
                (_, None) if self.kind.primary() == Some(index) => "the cells after the kind's name".into(),
                (_, None) => "required".into(),
            },
            keywords: parameter.keywords.clone(),
            description: written.description.clone(),
        });
        described.collect()
    }

    /// Rule lines of this kind, with holes such as `{cells}` for what a setter has chosen. docs/guide/pictures.md
    /// lists the holes. A `?` is left for the setter to fill in.
    pub fn sketches(&self) -> Vec<String> {
        sketches_of(&self.kind).into_iter().map(|sketch| sketch.line).collect()
    }

    /// What setters call the clue of each sketch.
    pub fn sketch_titles(&self) -> Vec<String> {
        sketches_of(&self.kind).into_iter().map(|sketch| sketch.title).collect()
    }

    /// Whether its clue stands beside the board.
    pub fn is_drawn_outside(&self) -> bool {
        self.kind.draws(Form::Outside)
    }

    /// The rule lines that one of its sketches gives for some groups of cells.
    ///
    /// # Errors
    ///
    /// If there are too few cells or groups for it.
    pub fn fill_sketch(&self, sketch: &str, groups: &[Vec<Cell>]) -> Result<Vec<String>> {
        lines_of(&self.kind, sketch, groups)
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
        for ParameterReference { name, ty, usage, keywords, description } in self.described_parameters() {
            let keyword = if keywords.is_empty() { "" } else { "; its name may be left out" };
            let line = format!("- `{name}`: `{ty}`, {usage}{keyword}. {description}");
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
