//! What makes two solutions different.

use std::fmt;
use std::str::FromStr;

use clausoku_compiler::Grounding;
use clausoku_encodings::model::Var;
use clausoku_language::rules::{Role, Theory};
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

/// The unknowns on which solutions are compared. Witnesses are never among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compare {
    /// Digits, values, shading and declared unknowns. A shading and its complement are one answer where the clues are
    /// shown to treat the two shades alike.
    #[default]
    Answer,
    /// Digits alone.
    Digits,
    /// As [`Answer`](Self::Answer), but a shading and its complement are always two.
    Exact,
    /// These alone: `D`, `V` and `H` are the digits, the values and the shading, and any other
    /// name is that of a declared unknown.
    Named(Vec<String>),
}

impl FromStr for Compare {
    type Err = Diagnostic;

    /// Reads `answer`, `digits`, `exact`, or names between commas.
    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Ok(match text {
            "answer" => Self::Answer,
            "digits" => Self::Digits,
            "exact" => Self::Exact,
            _ => Self::Named(text.split(',').map(|name| name.trim().to_owned()).collect()),
        })
    }
}

/// As it is read.
impl fmt::Display for Compare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer => f.write_str("answer"),
            Self::Digits => f.write_str("digits"),
            Self::Exact => f.write_str("exact"),
            Self::Named(names) => f.write_str(&names.join(",")),
        }
    }
}

impl Compare {
    pub(super) fn vars(&self, theory: &Theory, grounding: &Grounding) -> Result<Vec<Var>, Diagnostic> {
        let declared = |wanted: fn(Role) -> bool| {
            theory.unknowns.iter().zip(&grounding.unknowns).filter(move |(unknown, _)| wanted(unknown.role))
        };
        let built_in = |name: &str| match name {
            "D" | "digits" => Ok(grounding.digit_vars()),
            "V" | "values" if grounding.values.is_empty() => Ok(grounding.digit_vars()),
            "V" | "values" => Ok(grounding.values.iter().map(|(_, var, _)| *var).collect()),
            "H" | "shading" => Ok(grounding.shades.iter().map(|(_, var)| *var).collect()),
            _ => Err(Diagnostic::new(format!("there is no unknown `{name}` to compare solutions on"))
                .with_hint("compare on `answer`, `digits`, `exact`, or names such as `D,H`")
                .suggesting(
                    name,
                    ["answer", "digits", "exact", "values", "shading"]
                        .into_iter()
                        .chain(declared(|role| role != Role::Hidden).map(|(unknown, _)| &*unknown.name)),
                )),
        };
        let named = |name: &str| {
            let Some((_, readout)) =
                declared(|role| role != Role::Hidden).find(|(unknown, _)| unknown.name == name)
            else {
                return built_in(name);
            };
            let mut vars = Vec::new();
            readout.gather_vars(&mut vars);
            Ok(vars)
        };
        let names = match self {
            Self::Answer | Self::Exact => ["D", "V", "H"]
                .into_iter()
                .chain(declared(|role| role == Role::Compared).map(|(unknown, _)| &*unknown.name))
                .collect(),
            Self::Digits => vec!["D"],
            Self::Named(names) => names.iter().map(String::as_str).collect(),
        };
        let vars: Vec<Var> = names.into_iter().map(named).flatten_ok().try_collect()?;
        if vars.is_empty() {
            return Err(Diagnostic::new("no clue reads what solutions are to be compared on"));
        }
        Ok(vars.into_iter().sorted().dedup().collect())
    }
}
