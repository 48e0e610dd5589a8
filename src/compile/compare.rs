//! What makes two solutions different.

use std::str::FromStr;

use clausoku_compiler::Grounding;
use clausoku_encodings::model::Var;
use clausoku_language::rules::{Role, Theory};
use clausoku_language::source::Diagnostic;
use derive_more::Display;
use itertools::chain;

/// The unknowns on which solutions are compared. Witnesses are never among them. It prints as it is read.
#[derive(Clone, Debug, Default, Display, PartialEq, Eq)]
#[display(rename_all = "lowercase")]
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
    #[display("{}", _0.join(","))]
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

impl Compare {
    pub(super) fn vars(&self, theory: &Theory, grounding: &Grounding) -> Result<Vec<Var>, Diagnostic> {
        let declared = theory.unknowns.iter().zip(&grounding.unknowns);
        let declared = declared.filter(|(unknown, _)| unknown.role != Role::Hidden);
        let named = |name: &str| {
            let mut vars = Vec::new();
            match (declared.clone().find(|(unknown, _)| unknown.name == name), name) {
                (Some((_, readout)), _) => readout.gather_vars(&mut vars),
                (_, "D" | "digits") => vars = grounding.digit_vars(),
                (_, "V" | "values") if grounding.values.is_empty() => vars = grounding.digit_vars(),
                (_, "V" | "values") => vars.extend(grounding.values.iter().map(|&(_, var, _)| var)),
                (_, "H" | "shading") => vars.extend(grounding.shades.iter().map(|&(_, var)| var)),
                _ => {
                    let known = ["answer", "digits", "exact", "values", "shading"].into_iter();
                    return Err(Diagnostic::new(format!(
                        "there is no unknown `{name}` to compare solutions on"
                    ))
                    .with_hint("compare on `answer`, `digits`, `exact`, or names such as `D,H`")
                    .suggesting(name, known.chain(declared.clone().map(|(unknown, _)| &*unknown.name))));
                }
            }
            Ok(vars)
        };
        let compared = theory.unknowns.iter().filter(|unknown| unknown.role == Role::Compared);
        let names = match self {
            Self::Answer | Self::Exact => {
                chain(["D", "V", "H"], compared.map(|unknown| &*unknown.name)).collect()
            }
            Self::Digits => vec!["D"],
            Self::Named(names) => names.iter().map(String::as_str).collect(),
        };
        let mut vars = Vec::new();
        for name in names {
            vars.append(&mut named(name)?);
        }
        if vars.is_empty() {
            return Err(Diagnostic::new("no clue reads what solutions are to be compared on"));
        }
        vars.sort();
        vars.dedup();
        Ok(vars)
    }
}
