//! The prelude as its documentation, for the manual and for completion in an editor.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::prelude::TEXT;

/// A name that every formula may use.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Word {
    /// The heading that it stands under.
    pub section: &'static str,
    /// Its name, and then its parameters and its type.
    pub signature: String,
    /// Its comment, or failing that its formula.
    pub meaning: String,
}

/// In the order of the prelude.
pub fn vocabulary() -> Vec<Word> {
    let mut words = Vec::new();
    for (section, declarations) in TEXT.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'))
    {
        let joined = declarations.replace("\n  ", "\0");
        let declarations = joined.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        words.extend(declarations.filter_map(|declaration| word(section, declaration)));
    }
    words
}

/// The lines of `declaration` are joined by NULs.
fn word(section: &'static str, declaration: &str) -> Option<Word> {
    let (code, comments): (Vec<_>, Vec<_>) =
        declaration.split('\0').map(|line| line.split_once(" # ").unwrap_or((line, ""))).unzip();
    let code = code.iter().flat_map(|line| line.split_whitespace()).join(" ");
    let (opener, code) = code.trim_end_matches(';').split_once(' ')?;
    let is_outside = |&at: &usize| code[..at].matches('(').count() == code[..at].matches(')').count();
    let equals = code.match_indices(" = ").map(|(at, _)| at).find(is_outside);
    let comment = comments.iter().filter(|comment| !comment.is_empty()).join(" ");
    let meaning = match equals.map(|at| &code[at + 3..]) {
        Some(body) if opener == "type" => format!("the type `{body}`"),
        Some(body) if comment.is_empty() => format!("`{body}`"),
        _ => comment,
    };
    Some(Word { section, signature: code[..equals.unwrap_or(code.len())].into(), meaning })
}
