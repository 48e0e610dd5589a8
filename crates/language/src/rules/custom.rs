//! Reads the kinds that a puzzle defines for itself.

use itertools::Itertools;

use super::catalogue;
use super::definitions::{definition, formula};
use crate::puzzle::KindDefinition;
use crate::source::yaml::Node;
use crate::source::{Excerpt, Result};

/// The entries of one `custom-rules` fence.
pub fn custom_kinds(fence: &Node) -> Result<Vec<KindDefinition>> {
    const WHAT: &str = "a custom rule";
    const KEYS: [&str; 10] =
        ["id", "url", "name", "class", "parameters", "definition", "needs", "expects", "maths", "example"];
    let entry = |entry: &Node| {
        entry.only_keys(WHAT, &KEYS)?;
        let id = entry.get_scalar("id")?;
        let id = id.map(|id| Excerpt::new(format!("#{}", id.text.trim_start_matches('#')), &id.span));
        let url = entry.get_scalar("url")?.map(custom_url).transpose()?;
        let names = id.into_iter().chain(url).dedup_by(|a, b| a.text == b.text).collect_vec();
        if names.is_empty() {
            return Err(entry.span.first_line().diagnostic("a custom rule needs an `id`"));
        }
        definition(entry, names, "definition", formula(entry, WHAT, "maths")?, true)
    };
    fence.list("a `custom-rules` fence")?.iter().map(entry).collect()
}

/// Refuses a `url` that would change what a built-in kind means in this file.
fn custom_url(url: &Excerpt) -> Result<Excerpt> {
    let is_page = url.text.starts_with('#') || url.text.ends_with(".md");
    let message = match catalogue::standard_name(&url.text).filter(|name| catalogue::built_in(name).is_some())
    {
        Some(name) => format!("this is the address of the built-in `{name}`"),
        None if is_page => return Ok(url.clone()),
        None => "a `url` ends in `.md`".into(),
    };
    Err(url.diagnostic(message).with_hint("give the rule an `id` instead"))
}
