//! Finds a kind by name: among the user's own, or among those built in, each checked on first use.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::definitions::{self, Page, definition, formula};
use super::kind::Kind;
use super::prelude::PRELUDE;
use crate::formula::Scope;
use crate::puzzle::{KindDefinition, Puzzle};
use crate::source::yaml::{Node, Recorded, Recording};
use crate::source::{Diagnostic, Excerpt, Result, Span};

/// The name, the text and the YAML of each file in `kinds/`, in the order of their names.
const FILES: &[(&str, &str, Recording)] = include!(concat!(env!("OUT_DIR"), "/kinds.rs"));

static BUILT_IN: [OnceLock<Result<Arc<Kind>>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

/// Kinds of the Open Rules library that are not in the catalogue.
const UNSUPPORTED: &str = include_str!("unsupported.txt");

/// The kinds of rule that clues may name: those built in, and any that the user adds.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// An error stands for a page that has no formula.
    added: BTreeMap<String, Result<Arc<KindDefinition>>>,
}

impl Catalogue {
    /// Adds the kinds in a folder: each `.yaml` file, and each `.md` file that is an Open Rules page.
    /// They take the place of built-in kinds of the same name.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, a kind is defined twice, or the folder holds no kind.
    #[cfg(not(target_family = "wasm"))]
    pub fn add_library(&mut self, folder: &std::path::Path) -> Result<()> {
        use std::fs;
        use std::path::Path;
        const LARGEST_FILE: u64 = 1 << 20;
        let unreadable =
            |path: &Path, error| Diagnostic::new(format!("cannot read {}: {error}", path.display()));
        let entries =
            fs::read_dir(folder).and_then(|entries| entries.map_ok(|entry| entry.path()).try_collect());
        let paths: Vec<_> = entries.map_err(|error| unreadable(folder, error))?;
        let before = self.added.len();
        for path in paths.iter().sorted().filter(|path| path.is_file()) {
            let Some(extension @ ("yaml" | "yml" | "md")) = path.extension().and_then(|end| end.to_str())
            else {
                continue;
            };
            if path.metadata().is_ok_and(|file| file.len() > LARGEST_FILE) {
                let message = format!("{} is larger than a kind may be, 1 MiB", path.display());
                return Err(Diagnostic::new(message));
            }
            let text = fs::read_to_string(path).map_err(|error| unreadable(path, error))?;
            self.add_file(&path.display().to_string(), &text, extension == "md")?;
        }
        if self.added.len() == before {
            let error = Diagnostic::new(format!("{} holds no kinds", folder.display()));
            return Err(error.with_hint("a kind is a `.yaml` file, or an Open Rules page that ends in `.md`"));
        }
        Ok(())
    }

    fn add(&mut self, definition: KindDefinition) -> Result<()> {
        let definition = Arc::new(definition);
        for name in &definition.names {
            if let Some(Ok(_)) = self.added.insert(name.text.clone(), Ok(Arc::clone(&definition))) {
                return Err(name.diagnostic(format!("the kind `{}` is defined twice", name.text)));
            }
        }
        Ok(())
    }

    /// The name of every kind, in order, without its aliases.
    pub fn names(&self) -> Vec<&str> {
        let added = self.added.values().flatten().map(|definition| definition.names[0].text.as_str());
        added.chain(FILES.iter().map(|(name, ..)| *name)).sorted().dedup().collect()
    }

    /// Adds the kind in one file of a library, which `is_page` of Open Rules or else a kind file.
    ///
    /// # Errors
    ///
    /// If it is malformed, or the kind is defined twice.
    pub fn add_file(&mut self, name: &str, text: &str, is_page: bool) -> Result<()> {
        let file = Span::of_input(name, &text.trim_start_matches('\u{feff}').replace('\u{a0}', " "));
        if !is_page {
            return self.add(definitions::catalogue_file(Node::parse(&file)?)?);
        }
        match definitions::page(&file)? {
            Page::Kind(definition) => self.add(*definition)?,
            Page::NoFormula(Excerpt { text: name, span }) => {
                let error = span.diagnostic(format!("the page of `{name}` has no formula of its own"));
                self.added.entry(name).or_insert(Err(error));
            }
            Page::Other => {}
        }
        Ok(())
    }

    /// For a format that knows only the built-in kinds.
    ///
    /// # Errors
    ///
    /// If a clue of `puzzle` is of one of the user's kinds, even one with a built-in name.
    pub fn check_built_in(&self, puzzle: &Puzzle) -> Result<()> {
        let is_users = |name: &&str| self.is_users(standard_name(name).unwrap_or(name));
        for clue in &puzzle.clues {
            let embedded = clue.statement.data().filter_map(|datum| datum.text_field("rule"));
            if let Some(name) = [clue.statement.kind()].into_iter().chain(embedded).find(is_users) {
                let error =
                    clue.span.diagnostic(format!("this format cannot express your library's `{name}`"));
                return Err(error.with_hint("`--to rules` and `--to json` keep every rule"));
            }
        }
        Ok(())
    }

    /// Whether one of the user's kinds hides a built-in one of this name.
    pub(super) fn replaces(&self, name: &str) -> bool {
        self.is_users(name) && built_in(name).is_some()
    }

    fn is_users(&self, name: &str) -> bool {
        matches!(self.added.get(name), Some(Ok(_)))
    }

    /// The user's kinds are checked in `scope`, since they may name cells of the board.
    pub(super) fn find(&self, name: &str, scope: &Scope) -> Result<Arc<Kind>> {
        match (self.added.get(name), built_in(name)) {
            (Some(Ok(added)), Some(Ok(hidden))) if hidden.values.is_some() && added.values.is_none() => {
                let message = format!(
                    "this replaces the built-in `{name}`, but does not say what values a cell can have"
                );
                let hint = "remove it from the library, or write it as a catalogue file with `values`";
                Err(added.names[0].diagnostic(message).with_hint(hint))
            }
            (Some(Ok(added)), _) => Kind::check(KindDefinition::clone(added), scope).map(Arc::new),
            (_, Some(kind)) => kind,
            (Some(Err(no_formula)), None) => Err(no_formula.clone()),
            (None, None) if UNSUPPORTED.split_whitespace().contains(name) => {
                Err(Diagnostic::new(format!("the kind `{name}` is not supported"))
                    .with_hint("state it as a formula of your own: see docs/guide/writing-rules.md"))
            }
            (None, None) => {
                let known =
                    self.names().into_iter().chain(FILES.iter().flat_map(|(_, text, _)| aliases(text)));
                Err(Diagnostic::new(format!("there is no kind `{name}`"))
                    .with_hint("`clausoku rules` lists the kinds")
                    .suggesting(name, known))
            }
        }
    }
}

/// The kind that a URL in the standard Open Rules library stands for.
pub(super) fn standard_name(url: &str) -> Option<&str> {
    url.strip_prefix("https://rules.sudoku-sleuth.com/")?.strip_suffix(".md")
}

fn built_in(name: &str) -> Option<Result<Arc<Kind>>> {
    let by_alias = || FILES.iter().position(|(_, text, _)| aliases(text).any(|alias| alias == name));
    let index = FILES.binary_search_by_key(&name, |(kind, ..)| kind).ok().or_else(by_alias)?;
    let check = || {
        let (kind, text, recording) = FILES[index];
        let definition =
            definitions::catalogue_file(Node::replay(&Span::of_built_in(kind, text), recording)?)?;
        Kind::check(definition, &Scope::new(&PRELUDE)).map(Arc::new)
    };
    Some(BUILT_IN[index].get_or_init(check).clone())
}

/// Read off the file's third line, so that finding one kind does not mean parsing them all.
fn aliases(file: &str) -> impl Iterator<Item = &str> {
    let list =
        file.lines().nth(2).and_then(|line| line.trim_end().strip_prefix("aliases: [")?.strip_suffix(']'));
    list.into_iter().flat_map(|list| list.split(", "))
}

/// The kinds that a puzzle defines for itself, in one `custom-rules` fence.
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
    let message = match standard_name(&url.text).filter(|name| built_in(name).is_some()) {
        Some(name) => format!("this is the address of the built-in `{name}`"),
        None if is_page => return Ok(url.clone()),
        None => "a `url` ends in `.md`".into(),
    };
    Err(url.diagnostic(message).with_hint("give the rule an `id` instead"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prelude_checks() {
        for name in PRELUDE.names() {
            PRELUDE.get(name).unwrap().unwrap_or_else(|error| panic!("{error}"));
        }
    }

    #[test]
    fn each_recording_gives_the_tree_that_parsing_does() {
        for &(name, text, recording) in FILES {
            let file = Span::of_built_in(name, text);
            assert!(!recording.events.is_empty(), "{name}");
            assert_eq!(format!("{:?}", Node::replay(&file, recording)), format!("{:?}", Node::parse(&file)));
        }
    }

    #[test]
    fn every_kind_checks_and_is_found_by_each_of_its_names() {
        let catalogue = Catalogue::default();
        for (name, ..) in FILES {
            let kind = catalogue.describe(name).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(kind.name(), *name);
            assert!(kind.example().is_some() && !kind.meaning().is_empty(), "{name}");
            for alias in kind.aliases() {
                assert_eq!(catalogue.describe(alias).unwrap().name(), *name);
            }
            assert!(!UNSUPPORTED.split_whitespace().contains(name), "{name}");
        }
    }
}
