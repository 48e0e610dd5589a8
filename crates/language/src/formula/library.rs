//! The names that formulas may use: a list of `term`, `type`, `primitive` and `input` declarations, such
//! as the prelude, and what a puzzle declares itself.
//!
//! A declaration sees only those before it, so there is no recursion, and each is checked when it
//! is first used.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::lexer::is_name;
use super::parser;
use super::primitive::Primitive;
use super::syntax::{Declaration, LetSyntax};
use super::tree::{Function, Term};
use super::types::Type;
use crate::puzzle::Board;
use crate::source::{Diagnostic, Excerpt, Result};

pub struct Library {
    /// Where to look for a name that is not declared here.
    parent: Option<&'static Library>,
    entries: IndexMap<String, Entry, FxBuildHasher>,
}

pub(super) struct Entry {
    pub declaration: Declaration,
    /// The checker fills this in.
    pub checked: OnceLock<Result<Definition>>,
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
    /// A `let` line, by its index in the scope.
    Let(usize),
}

/// A `let` line. It is checked where it is used, once for each list of types that it is given.
pub(super) struct Let {
    pub syntax: LetSyntax,
    pub instances: RefCell<Vec<Instance>>,
    /// Whether it is being checked, so that a use of it would be circular.
    pub is_open: Cell<bool>,
}

#[derive(Clone)]
pub(super) struct Instance {
    pub parameters: Vec<Type>,
    pub function: Arc<Function>,
    pub result: Type,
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
    pub fn parse(text: &Excerpt, parent: Option<&'static Library>) -> Result<Self> {
        let mut entries = IndexMap::default();
        for declaration in parser::declarations(text)? {
            if entries.contains_key(&declaration.name.text) {
                return Err(declared_twice(&declaration.name));
            }
            entries.insert(declaration.name.text.clone(), Entry { declaration, checked: OnceLock::new() });
        }
        Ok(Self { parent, entries })
    }

    /// The declared names in order, followed by the parent's.
    pub fn names(&self) -> Vec<&str> {
        self.entries.keys().map(String::as_str).chain(self.parent.into_iter().flat_map(Self::names)).collect()
    }

    /// Looks among the first `visible` entries and then in the parent, and says where it found the name.
    pub(super) fn find(&self, name: &str, visible: usize) -> Option<(&Self, usize, &Entry)> {
        match self.entries.get_full(name) {
            Some((index, _, entry)) if index < visible => Some((self, index, entry)),
            _ => self.parent?.find(name, usize::MAX),
        }
    }
}

/// The names that a formula may use besides its own.
pub struct Scope<'a> {
    pub library: &'a Library,
    /// How many of the library's declarations are in sight.
    pub visible: usize,
    /// Cells can be named only where there is a board to hold them.
    pub board: Option<&'a Board>,
    /// What the puzzle itself declares. These hide the library's names.
    pub declared: IndexMap<String, Definition>,
    /// The indices in `declared` of the names that formulas have used.
    pub used: RefCell<BTreeSet<usize>>,
    pub(super) lets: Vec<Let>,
}

impl<'a> Scope<'a> {
    pub fn new(library: &'a Library) -> Self {
        let (declared, used) = Default::default();
        Self { library, visible: usize::MAX, board: None, declared, used, lets: Vec::new() }
    }

    /// Takes what follows the word `let` on a line, and gives its name.
    pub(crate) fn define(&mut self, line: &Excerpt) -> Result<Excerpt> {
        let syntax = parser::let_line(line)?;
        let name = syntax.name.clone();
        self.declare(&name, Definition::Let(self.lets.len()))?;
        self.lets.push(Let { syntax, instances: RefCell::default(), is_open: Cell::new(false) });
        Ok(name)
    }

    /// Gives formulas a name that the puzzle declares.
    pub(crate) fn declare(&mut self, name: &Excerpt, definition: Definition) -> Result<()> {
        let text = name.text.as_str();
        if !is_name(text) || ["C", "D", "V", "H", "none"].contains(&text) {
            let hint = "use letters, digits and `_`, and no word that formulas already need";
            return Err(name.diagnostic(format!("`{text}` cannot be a name in formulas")).with_hint(hint));
        }
        self.declared.insert(text.into(), definition).map_or(Ok(()), |_| Err(declared_twice(name)))
    }
}

fn declared_twice(name: &Excerpt) -> Diagnostic {
    name.diagnostic(format!("`{}` is declared twice", name.text))
}
