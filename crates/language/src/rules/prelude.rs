//! The terms that every formula may use.

use std::sync::{Arc, LazyLock};

use crate::formula::{Callee, Definition, Expr, Library, Node, Term, Type};
use crate::source::{Diagnostic, Excerpt, Result, Span};

pub(super) const TEXT: &str = include_str!("prelude.txt");

pub static PRELUDE: LazyLock<Library> = LazyLock::new(|| {
    let text = Excerpt::verbatim(Span::of_built_in("prelude", TEXT));
    Library::parse(&text, None).expect("a test checks the prelude")
});

pub(super) fn call(term: &str, arguments: Vec<Term>, span: &Span) -> Result<Term> {
    let Some(Definition::Term(signature, Callee::Function(function))) = PRELUDE.get(term).transpose()? else {
        return Err(Diagnostic::ill_typed());
    };
    Ok(Expr::new(Node::Call(Arc::clone(function), arguments), span, signature.result == Type::Boolean))
}
