//! Resolves names, checks types, and lowers what was written to the tree in [`super::tree`].

mod binders;
mod lets;
mod names;
mod operators;
mod ranges;
mod typed;

use std::sync::Arc;

use clausoku_base::with_stack;

use super::library::{Callee, Definition, Entry, Library, Scope, Signature};
use super::parser;
use super::primitive::{CollectionOp, Primitive};
use super::syntax::{Bracket, Declaration, Declared, Form, Syntax};
use super::tree::{Function, MOST_SLOTS, Node, Reads, Term};
use super::types::Type;
use crate::source::{Excerpt, Result, Span};
pub(crate) use typed::Shaped;
use typed::Typed;

/// Checks the parts of one function, which share a frame.
pub struct Checker<'a> {
    scope: &'a Scope<'a>,
    locals: Vec<Local>,
    generics: Vec<Arc<str>>,
    frame: usize,
}

struct Local {
    name: String,
    ty: Type,
    reads: Reads,
}

impl Library {
    pub fn get(&self, name: &str) -> Option<Result<&Definition>> {
        self.definition(name, usize::MAX)
    }

    /// What `name` means to a formula that sees `visible` declarations. It is checked on first use.
    fn definition(&self, name: &str, visible: usize) -> Option<Result<&Definition>> {
        let (library, index, Entry { declaration, checked }) = self.find(name, visible)?;
        let check =
            || Checker::new(&Scope { visible: index, ..Scope::new(library) }).declaration(declaration);
        Some(checked.get_or_init(check).as_ref().map_err(Clone::clone))
    }
}

impl<'a> Checker<'a> {
    pub fn new(scope: &'a Scope<'a>) -> Self {
        Self { scope, locals: Vec::new(), generics: Vec::new(), frame: 0 }
    }

    /// Adds the next parameter of the function.
    pub fn parameter(&mut self, name: &Excerpt, ty: Type) -> Result<()> {
        self.bind(name, ty, Reads::default()).map(drop)
    }

    /// Parses and checks a formula. A list may stand for a set here, and a set of cells for a list.
    pub fn formula(&mut self, text: &Excerpt, wanted: &Type) -> Result<Term> {
        let typed = self.data(&parser::formula(text)?)?;
        let shape = if let Type::Optional(inner) = wanted { inner } else { wanted };
        match (&typed.ty, shape) {
            (Type::List(_), Type::Set(_)) => typed.into_set()?,
            (Type::Set(_), Type::List(_)) => typed.into_list()?,
            _ => typed,
        }
        .fitting(wanted)
    }

    /// Parses and checks a formula of any type but a function's.
    pub(crate) fn any_formula(&mut self, text: &Excerpt) -> Result<(Term, Type)> {
        self.data(&parser::formula(text)?).map(|typed| (typed.term, typed.ty))
    }

    pub fn parse_type(&self, text: &Excerpt) -> Result<Type> {
        self.data_type(&parser::type_syntax(text)?, &text.span)
    }

    /// The function whose parts this has checked.
    pub fn function(&self, name: &str, requires: Option<Term>, body: Term) -> Arc<Function> {
        Function::new(name, requires, body, self.frame)
    }

    fn declaration(&mut self, declaration: &Declaration) -> Result<Definition> {
        let name = &declaration.name;
        let term = match &declaration.declared {
            Declared::Type(alias) => return self.data_type(alias, &name.span).map(Definition::Type),
            Declared::Term(term) => term,
        };
        self.generics = term.generics.iter().map(|generic| generic.text.as_str().into()).collect();
        for (parameter, ty) in term.parameters.iter().flatten() {
            self.bind(parameter, self.resolve_type(ty)?, Reads::default())?;
        }
        let parameters = self.locals.iter().map(|local| (local.name.clone(), local.ty.clone()));
        let signature = Signature {
            generics: self.generics.clone(),
            parameters: term.parameters.is_some().then(|| parameters.collect()),
            result: self.data_type(&term.result, &name.span)?,
        };
        let requires = term.requires.as_ref().map(|requires| self.statement(requires)).transpose()?;
        let callee = match (&term.body, Primitive::named(&name.text)) {
            (Some(body), _) => {
                let body = self.data(body)?.fitting(&signature.result)?;
                Callee::Function(self.function(&name.text, requires, body))
            }
            (None, Some(primitive)) => Callee::Primitive(primitive),
            (None, None) if matches!(name.text.as_str(), "ℤ" | "Integers") => {
                return Ok(Definition::Integers);
            }
            (None, None) => return self.global(&name.text, &name.span).cloned(),
        };
        Ok(Definition::Term(signature, callee))
    }

    fn bind(&mut self, name: &Excerpt, ty: Type, reads: Reads) -> Result<usize> {
        if self.locals.len() == MOST_SLOTS {
            return Err(name.span.diagnostic(format!("at most {MOST_SLOTS} names can be bound at once")));
        }
        self.locals.push(Local { name: name.text.clone(), ty, reads });
        self.frame = self.frame.max(self.locals.len());
        Ok(self.locals.len() - 1)
    }

    fn statement(&mut self, syntax: &Syntax) -> Result<Term> {
        self.data(syntax)?.fitting(&Type::Boolean)
    }

    fn number(&mut self, syntax: &Syntax) -> Result<Typed> {
        let typed = self.data(syntax)?;
        typed.clone().fitting(&Type::Number).map(|_| typed)
    }

    /// Anything but a function.
    fn data(&mut self, syntax: &Syntax) -> Result<Typed> {
        let typed = self.any(syntax)?;
        if let Type::Function(..) = typed.ty {
            let error =
                syntax.span.diagnostic("a function can only be called, passed to a term or named with `let`");
            return Err(
                error.with_hint("give it its arguments in round brackets; no helper can give one back")
            );
        }
        Ok(typed)
    }

    fn any(&mut self, syntax: &Syntax) -> Result<Typed> {
        let outer = self.locals.len();
        let typed = with_stack(|| self.form(&syntax.form, &syntax.span));
        self.locals.truncate(outer);
        typed.and_then(Typed::within_height)
    }

    fn form(&mut self, form: &Form, span: &Span) -> Result<Typed> {
        match form {
            Form::Literal(value) => Ok(Typed::literal(value.clone(), span)),
            Form::Name(name) => self.name(name, span),
            Form::Blank => Ok(Typed::primitive(Primitive::Blank, [], Type::Position, span)),
            Form::Prefix(sign, operand) => self.prefix(*sign, operand, span),
            Form::Chain(first, links) => self.chain(first, links, span),
            Form::Call(callee, arguments) => self.call(callee, arguments, span),
            Form::Index(list, index) => self.index(list, index, span),
            Form::Field(record, field) => self.field(record, field, span),
            Form::Bars(inner) => self.bars(inner, span),
            Form::Floor(inner) => Ok(Typed::floor(self.number(inner)?.term, span)),
            Form::Interval(ends, closed) => self.interval(ends, *closed, span),
            Form::Items(bracket, items) => self.items(*bracket, items, span),
            Form::Comprehension(comprehension) => self.comprehension(comprehension, span),
            Form::Quantifier(sign, head, body) => self.quantify(*sign, head, body, span),
            Form::Lambda(parameters, body) => self.lambda(parameters, body, span),
            Form::Let(bindings, body) => self.let_in(bindings, body, span),
            Form::If(parts) => {
                let (test, then, otherwise) =
                    (self.statement(&parts[0])?, self.data(&parts[1])?, self.data(&parts[2])?);
                let ty = otherwise.joined(&then.ty)?;
                if !ty.has_equality() {
                    return Err(then.mismatch("a value that is plainly a set or plainly a list"));
                }
                Ok(Typed::new(Node::If([test, then.term, otherwise.term]), ty, span))
            }
        }
    }

    fn items(&mut self, bracket: Bracket, items: &[Syntax], span: &Span) -> Result<Typed> {
        let mut member = Type::Nothing;
        let mut terms = Vec::new();
        for item in items {
            let item = self.data(item)?.storable()?;
            member = item.joined(&member)?;
            terms.push(item.term);
        }
        let list = Typed::collection_op(CollectionOp::List, terms, member.list(), span);
        if bracket == Bracket::Set { list.into_set() } else { Ok(list) }
    }
}
