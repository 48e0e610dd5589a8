//! The lines that a front end offers to write for a kind, once some cells are chosen.

use itertools::Itertools;

use super::kind::{Kind, Parameter};
use super::reference::KindReference;
use crate::formula::Type;
use crate::puzzle::BLANK;

impl KindReference {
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
