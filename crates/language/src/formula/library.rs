//! A list of `term`, `type`, `primitive` and `input` declarations, such as the prelude.
//!
//! A declaration sees only those before it, so there is no recursion, and each is checked when it
//! is first used.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::syntax::Declaration;
use super::{Checker, Function, Primitive, Scope, Term, Type, parser};
use crate::source::{Diagnostic, Excerpt};

pub struct Library {
    /// Where to look for a name that is not declared here.
    parent: Option<&'static Library>,
    entries: Vec<(Declaration, OnceLock<Result<Definition, Diagnostic>>)>,
    places: FxHashMap<String, usize>,
}

/// What a name that is not local stands for.
#[derive(Clone, Debug)]
pub enum Definition {
    Type(Type),
    /// `ℤ`, which is too large to be a value.
    Integers,
    Term(Signature, Callee),
    /// A term that binds no slots, and so can stand anywhere as it is.
    Value(Type, Term),
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub generics: Vec<Arc<str>>,
    /// Absent where the name is used without brackets.
    pub parameters: Option<Vec<(String, Type)>>,
    pub result: Type,
}

#[derive(Clone, Debug)]
pub enum Callee {
    Primitive(Primitive),
    Function(Arc<Function>),
}

impl Library {
    pub fn parse(text: &Excerpt, parent: Option<&'static Library>) -> Result<Self, Diagnostic> {
        let mut library = Self { parent, entries: Vec::new(), places: FxHashMap::default() };
        for declaration in parser::declarations(text)? {
            let name = &declaration.name;
            if library.places.insert(name.text.clone(), library.entries.len()).is_some() {
                return Err(name.span.diagnostic(format!("`{}` is declared twice", name.text)));
            }
            library.entries.push((declaration, OnceLock::new()));
        }
        Ok(library)
    }

    /// The declared names in order, followed by the parent's.
    pub fn names(&self) -> Vec<&str> {
        let own = self.entries.iter().map(|(declaration, _)| declaration.name.text.as_str());
        own.chain(self.parent.into_iter().flat_map(Self::names)).collect()
    }

    pub fn get(&self, name: &str) -> Option<Result<&Definition, Diagnostic>> {
        self.get_before(name, usize::MAX)
    }

    pub(super) fn get_before(&self, name: &str, limit: usize) -> Option<Result<&Definition, Diagnostic>> {
        let Some(&place) = self.places.get(name).filter(|&&place| place < limit) else {
            return self.parent?.get(name);
        };
        let (declaration, checked) = &self.entries[place];
        let check = || Checker::new(&Scope { visible: place, ..Scope::new(self) }).declaration(declaration);
        Some(checked.get_or_init(check).as_ref().map_err(Clone::clone))
    }
}
