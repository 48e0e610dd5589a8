//! Finds a kind by name: among the user's own, or among those built in, each checked on first use.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::kind::Kind;
use super::{PRELUDE, definitions};
use crate::formula::Scope;
use crate::puzzle::{Datum, DatumValue, KindDefinition, Puzzle};
use crate::source::{Diagnostic, Span};

/// The name and the text of each file in `kinds/`, in the order of their names.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/kinds.rs"));

static BUILT_IN: [OnceLock<Result<Arc<Kind>, Diagnostic>>; FILES.len()] =
    [const { OnceLock::new() }; FILES.len()];

/// Kinds of the Open Rules library that are not in the catalogue.
const UNSUPPORTED: &str = include_str!("unsupported.txt");

/// The kinds of rule that clues may name: those built in, and any that the user adds.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// An error stands for a page that has no formula.
    own: BTreeMap<String, Result<Arc<KindDefinition>, Diagnostic>>,
}

impl Catalogue {
    /// Adds the kinds in a folder: each `.yaml` file, and each `.md` file that is an Open Rules page.
    /// They take the place of built-in kinds of the same name.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, a kind is defined twice, or the folder holds no kind.
    #[cfg(not(target_family = "wasm"))]
    pub fn add_library(&mut self, folder: &std::path::Path) -> Result<(), Diagnostic> {
        use std::fs;
        use std::path::Path;
        const LARGEST_FILE: u64 = 1 << 20;
        let unreadable =
            |path: &Path, error| Diagnostic::new(format!("cannot read {}: {error}", path.display()));
        let entries =
            fs::read_dir(folder).and_then(|entries| entries.map_ok(|entry| entry.path()).try_collect());
        let paths: Vec<_> = entries.map_err(|error| unreadable(folder, error))?;
        let before = self.own.len();
        for path in paths.iter().sorted().filter(|path| path.is_file()) {
            let Some(extension @ ("yaml" | "yml" | "md")) = path.extension().and_then(|end| end.to_str())
            else {
                continue;
            };
            if path.metadata().is_ok_and(|file| file.len() > LARGEST_FILE) {
                return Err(Diagnostic::new(format!(
                    "{} is larger than a kind may be, 1 MiB",
                    path.display()
                )));
            }
            let text = fs::read_to_string(path).map_err(|error| unreadable(path, error))?;
            self.add_file(&path.display().to_string(), &text, extension == "md")?;
        }
        if self.own.len() == before {
            let fault = Diagnostic::new(format!("{} holds no kinds", folder.display()));
            return Err(fault.with_hint("a kind is a `.yaml` file, or an Open Rules page that ends in `.md`"));
        }
        Ok(())
    }

    fn add(&mut self, definition: KindDefinition) -> Result<(), Diagnostic> {
        let definition = Arc::new(definition);
        for name in &definition.names {
            if let Some(Ok(_)) = self.own.insert(name.text.clone(), Ok(Arc::clone(&definition))) {
                return Err(name.diagnostic(format!("the kind `{}` is defined twice", name.text)));
            }
        }
        Ok(())
    }

    /// The name of every kind, in order, without its aliases.
    pub fn names(&self) -> Vec<&str> {
        let own = self.own.values().flatten().map(|definition| definition.names[0].text.as_str());
        own.chain(FILES.iter().map(|(name, _)| *name)).sorted().dedup().collect()
    }

    /// Adds the kind in one file of a library, which `is_page` of Open Rules or else a kind file.
    ///
    /// # Errors
    ///
    /// If it is malformed, or the kind is defined twice.
    pub fn add_file(&mut self, name: &str, text: &str, is_page: bool) -> Result<(), Diagnostic> {
        let file = Span::of_input(name, &text.trim_start_matches('\u{feff}').replace('\u{a0}', " "));
        match if is_page { definitions::page(&file)? } else { Some(Ok(definitions::catalogue_file(&file)?)) }
        {
            Some(Ok(definition)) => self.add(definition)?,
            Some(Err((name, fault))) => _ = self.own.entry(name).or_insert(Err(fault)),
            None => {}
        }
        Ok(())
    }

    /// For a format that knows only the built-in kinds.
    ///
    /// # Errors
    ///
    /// If a clue of `puzzle` is of one of the user's kinds, even one with a built-in name.
    pub fn check_built_in(&self, puzzle: &Puzzle) -> Result<(), Diagnostic> {
        let is_own =
            |name: &&str| self.own.get(standard_name(name).unwrap_or(name)).is_some_and(Result::is_ok);
        for clue in &puzzle.clues {
            let arguments = clue.statement.heart().into_iter().flat_map(|own| &own.arguments);
            let mut names = vec![clue.statement.kind()];
            arguments.flat_map(|own| &own.value).for_each(|own| gather_embedded_kinds(own, &mut names));
            if let Some(name) = names.into_iter().find(is_own) {
                let fault =
                    clue.span.diagnostic(format!("this format cannot express your library's `{name}`"));
                return Err(fault.with_hint("`--to rules` and `--to json` keep every rule"));
            }
        }
        Ok(())
    }

    /// Whether one of the user's kinds hides a built-in one of this name.
    pub(super) fn replaces(&self, name: &str) -> bool {
        self.own.get(name).is_some_and(Result::is_ok) && built_in(name).is_some()
    }

    /// The user's kinds are checked in `scope`, since they may name cells of the board.
    pub(super) fn find(&self, name: &str, scope: &Scope) -> Result<Arc<Kind>, Diagnostic> {
        match (self.own.get(name), built_in(name)) {
            (Some(Ok(own)), Some(Ok(hidden))) if hidden.values.is_some() && own.values.is_none() => Err(own
                .names[0]
                .diagnostic(format!(
                    "this replaces the built-in `{name}`, but does not say what values a cell can have"
                ))
                .with_hint("remove it from the library, or write it as a catalogue file with `values`")),
            (Some(Ok(own)), _) => Kind::check(KindDefinition::clone(own), scope).map(Arc::new),
            (_, Some(kind)) => kind,
            (Some(Err(no_formula)), None) => Err(no_formula.clone()),
            (None, None) if UNSUPPORTED.split_whitespace().any(|own| own == name) => {
                Err(Diagnostic::new(format!("the kind `{name}` is not supported"))
                    .with_hint("state it as a formula of your own: see docs/guide/writing-rules.md"))
            }
            (None, None) => {
                let known = self.names().into_iter().chain(FILES.iter().flat_map(|(_, text)| aliases(text)));
                Err(Diagnostic::new(format!("there is no kind `{name}`"))
                    .with_hint("`clausoku rules` lists the kinds")
                    .suggesting(name, known))
            }
        }
    }
}

fn gather_embedded_kinds<'a>(datum: &'a Datum, names: &mut Vec<&'a str>) {
    if let Some(DatumValue::Text(name)) = datum.field("rule").map(|own| &own.value) {
        names.push(name);
    }
    match &datum.value {
        DatumValue::List(items) => items.iter().for_each(|own| gather_embedded_kinds(own, names)),
        DatumValue::Record(fields) => fields.iter().for_each(|own| gather_embedded_kinds(&own.1, names)),
        _ => {}
    }
}

/// The kind that a URL in the standard Open Rules library stands for.
pub(super) fn standard_name(url: &str) -> Option<&str> {
    url.strip_prefix("https://rules.sudoku-sleuth.com/")?.strip_suffix(".md")
}

pub(super) fn built_in(name: &str) -> Option<Result<Arc<Kind>, Diagnostic>> {
    let by_alias = || FILES.iter().position(|(_, text)| aliases(text).any(|alias| alias == name));
    let place = FILES.binary_search_by_key(&name, |(own, _)| own).ok().or_else(by_alias)?;
    let check = || {
        let definition = definitions::catalogue_file(&Span::of_built_in(FILES[place].0, FILES[place].1))?;
        Kind::check(definition, &Scope::new(&PRELUDE)).map(Arc::new)
    };
    Some(BUILT_IN[place].get_or_init(check).clone())
}

/// Read off the file's third line, so that finding one kind does not mean parsing them all.
fn aliases(file: &str) -> impl Iterator<Item = &str> {
    let list =
        file.lines().nth(2).and_then(|line| line.trim_end().strip_prefix("aliases: [")?.strip_suffix(']'));
    list.into_iter().flat_map(|list| list.split(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prelude_checks() {
        for name in PRELUDE.names() {
            PRELUDE.get(name).unwrap().unwrap_or_else(|fault| panic!("{fault}"));
        }
    }

    #[test]
    fn every_kind_checks_and_is_found_by_each_of_its_names() {
        let catalogue = Catalogue::default();
        for (name, _) in FILES {
            let kind = catalogue.describe(name).unwrap_or_else(|fault| panic!("{fault}"));
            assert_eq!(kind.name(), *name);
            assert!(kind.example().is_some() && !kind.meaning().is_empty(), "{name}");
            for alias in kind.aliases() {
                assert_eq!(catalogue.describe(alias).unwrap().name(), *name);
            }
            assert!(!UNSUPPORTED.split_whitespace().contains(name), "{name}");
        }
    }
}
