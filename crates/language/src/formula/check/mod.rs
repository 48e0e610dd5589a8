//! Resolves names, checks types, and lowers what was written to the tree in [`super::tree`].

mod binders;
mod names;
mod operators;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use clausoku_base::with_stack;
use indexmap::IndexMap;

use super::syntax::{Bracket, Declaration, Declared, Form, Name, Range, Syntax};
use super::tree::MOST_SLOTS;
use super::{
    Callee, Collective, Definition, Expr, Function, Library, Node, Primitive, Reads, Signature, Space, Term,
    Type, in_frame, parser, spaces,
};
use crate::puzzle::Board;
use crate::source::{Diagnostic, Excerpt, Span};

const TALLEST_TREE: usize = 1000;

type Checked<T> = Result<T, Diagnostic>;

/// The names that a formula may use besides its own.
pub struct Scope<'a> {
    pub library: &'a Library,
    /// How many of the library's declarations are in sight.
    pub visible: usize,
    /// Cells can be named only where there is a board to hold them.
    pub board: Option<&'a Board>,
    /// What the puzzle itself declares. These hide the library's names.
    pub declared: IndexMap<String, Definition>,
    /// The places in `declared` of the names that formulas have used.
    pub used: RefCell<BTreeSet<usize>>,
}

impl<'a> Scope<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            visible: usize::MAX,
            board: None,
            declared: IndexMap::new(),
            used: RefCell::default(),
        }
    }
}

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

#[derive(Clone)]
struct Typed {
    term: Term,
    ty: Type,
}

impl Typed {
    fn new(node: Node, ty: Type, span: &Span) -> Self {
        Self { term: Expr::new(node, span, matches!(ty, Type::Boolean | Type::Clause)), ty }
    }

    fn primitive(primitive: Primitive, operands: impl Into<Vec<Term>>, ty: Type, span: &Span) -> Self {
        Self::new(Node::Primitive(primitive, operands.into()), ty, span)
    }

    fn collective(operation: Collective, operands: impl Into<Vec<Term>>, ty: Type, span: &Span) -> Self {
        Self::primitive(Primitive::Collection(operation), operands, ty, span)
    }

    fn mismatch(&self, wanted: &str) -> Diagnostic {
        let fault =
            self.term.span.diagnostic(format!("expected {wanted} here, but this is {}", self.ty.described()));
        match &self.ty {
            Type::Optional(_) => fault.with_hint("test it with `present(x)`, then read it with `unwrap(x)`"),
            Type::Clause => fault.with_hint("write `holds(name)` for the statement that a clue is true"),
            _ => fault,
        }
    }

    fn fitting(self, wanted: &Type) -> Checked<Term> {
        if self.ty.fits(wanted) {
            return Ok(self.term);
        }
        let fault = self.mismatch(&wanted.described());
        Err(match (&self.ty, wanted) {
            (Type::Cell, _) if wanted.is_numeric() => {
                fault.with_hint("write `D(c)` for a cell's digit, or `V(c)` for its value")
            }
            (_, Type::Cell) if self.ty.is_numeric() => {
                fault.with_hint("a cell is written as `r1c1`, and the digit in a cell `c` as `D(c)`")
            }
            (_, Type::Digit | Type::Position) if self.ty.is_numeric() => {
                fault.with_hint("it may be a fraction: `floor(x)` makes it whole")
            }
            (Type::Boolean, _) if wanted.is_numeric() => fault.with_hint("write `if test then 1 else 0`"),
            (Type::List(_) | Type::Collection(_), Type::Set(_)) => {
                fault.with_hint("`setOf(list)` drops its order and repeats")
            }
            (Type::Set(_) | Type::Collection(_), Type::List(_)) => {
                fault.with_hint("`list(x : x in set)` puts it in order")
            }
            (Type::Enum(given), Type::Enum(allowed)) => {
                fault.suggesting(&given[0], allowed.iter().map(|name| &**name))
            }
            _ => fault,
        })
    }

    fn member(&self) -> Checked<Type> {
        self.ty.member().cloned().ok_or_else(|| self.mismatch("a set or a list"))
    }

    fn into_set(self) -> Checked<Self> {
        let (ty, span) = (self.member()?.set(), self.term.span.clone());
        Ok(if self.ty == ty { self } else { Self::collective(Collective::ToSet, [self.term], ty, &span) })
    }

    /// The type that covers both `earlier` and this.
    fn joined(&self, earlier: &Type) -> Checked<Type> {
        earlier
            .join(&self.ty)
            .ok_or_else(|| self.clone().fitting(earlier).err().unwrap_or_else(|| self.mismatch("the like")))
    }
}

impl<'a> Checker<'a> {
    pub fn new(scope: &'a Scope<'a>) -> Self {
        Self { scope, locals: Vec::new(), generics: Vec::new(), frame: 0 }
    }

    /// Adds the next parameter of the function.
    pub fn parameter(&mut self, name: &Excerpt, ty: Type) -> Checked<()> {
        self.bind(&Name { text: name.text.clone(), span: name.span.clone() }, ty, Reads::default()).map(drop)
    }

    /// Parses and checks a formula. A list may stand for a set here, and a set of cells for a list.
    pub fn formula(&mut self, text: &Excerpt, wanted: &Type) -> Checked<Term> {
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
    pub fn any_formula(&mut self, text: &Excerpt) -> Checked<(Term, Type)> {
        self.data(&parser::formula(text)?).map(|typed| (typed.term, typed.ty))
    }

    pub fn parse_type(&self, text: &Excerpt) -> Checked<Type> {
        self.data_type(&parser::type_syntax(text)?, &text.span)
    }

    /// Whether an unknown has a value for each cell, the type of a value, and what that ranges over.
    pub fn shape(&mut self, text: &Excerpt) -> Checked<(bool, Type, Space)> {
        Ok(match parser::shape(text)? {
            (is_map, Range::Type(ty)) => {
                let ty = self.data_type(&ty, &text.span)?;
                let space = spaces::whole(&Name { text: String::new(), span: text.span.clone() }, &ty)?;
                (is_map, ty, space)
            }
            (is_map, Range::Members(all)) => {
                let all = self.data(&all)?.into_set()?;
                let space = match spaces::members(all.term.clone()) {
                    Space::Range(least, most) => {
                        Space::Range(in_frame(least, self.frame), in_frame(most, self.frame))
                    }
                    _ => Space::Members(in_frame(all.term.clone(), self.frame)),
                };
                (is_map, all.member()?, space)
            }
        })
    }

    /// The function whose parts this has checked.
    pub fn function(&self, name: &str, requires: Option<Term>, body: Term) -> Arc<Function> {
        Function::new(name, requires, body, self.frame)
    }

    pub(super) fn declaration(&mut self, declaration: &Declaration) -> Checked<Definition> {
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

    fn bind(&mut self, name: &Name, ty: Type, reads: Reads) -> Checked<usize> {
        if self.locals.len() == MOST_SLOTS {
            return Err(name.span.diagnostic(format!("at most {MOST_SLOTS} names can be bound at once")));
        }
        self.locals.push(Local { name: name.text.clone(), ty, reads });
        self.frame = self.frame.max(self.locals.len());
        Ok(self.locals.len() - 1)
    }

    fn statement(&mut self, syntax: &Syntax) -> Checked<Term> {
        self.data(syntax)?.fitting(&Type::Boolean)
    }

    fn number(&mut self, syntax: &Syntax) -> Checked<Typed> {
        let typed = self.data(syntax)?;
        typed.clone().fitting(&Type::Number).map(|_| typed)
    }

    /// Anything but a function.
    fn data(&mut self, syntax: &Syntax) -> Checked<Typed> {
        let typed = self.any(syntax)?;
        if let Type::Function(..) = typed.ty {
            let fault =
                syntax.span.diagnostic("a function can only be called, passed to a term or named with `let`");
            return Err(fault.with_hint("give it its arguments in round brackets"));
        }
        Ok(typed)
    }

    fn any(&mut self, syntax: &Syntax) -> Checked<Typed> {
        let outer = self.locals.len();
        let typed = with_stack(|| self.form(&syntax.form, &syntax.span));
        self.locals.truncate(outer);
        typed.and_then(within_height)
    }

    fn form(&mut self, form: &Form, span: &Span) -> Checked<Typed> {
        match form {
            Form::Literal(value) => {
                Ok(Typed::new(Node::Constant(value.clone()), Type::of_literal(value), span))
            }
            Form::Name(name) => self.name(name, span),
            Form::Prefix(sign, operand) => self.prefix(*sign, operand, span),
            Form::Chain(first, links) => self.chain(first, links, span),
            Form::Call(callee, arguments) => self.call(callee, arguments, span),
            Form::Index(list, index) => self.index(list, index, span),
            Form::Field(record, field) => self.field(record, field, span),
            Form::Bars(inner) => self.bars(inner, span),
            Form::Floor(inner) => Ok(operators::floor(self.number(inner)?.term, span)),
            Form::Interval { first, limit, closed } => self.interval(first, limit, *closed, span),
            Form::Items(bracket, items) => self.items(*bracket, items, span),
            Form::Comprehension { result, head, filter, item } => {
                self.comprehension(*result, head, filter.as_deref(), item, span)
            }
            Form::Quantifier { universal, head, body } => self.quantifier(*universal, head, body, span),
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

    fn items(&mut self, bracket: Bracket, items: &[Syntax], span: &Span) -> Checked<Typed> {
        let mut member = Type::Nothing;
        let mut terms = Vec::new();
        for item in items {
            let item = self.data(item)?.storable()?;
            member = item.joined(&member)?;
            terms.push(item.term);
        }
        let list = Typed::collective(Collective::List, terms, member.list(), span);
        if bracket == Bracket::Set { list.into_set() } else { Ok(list) }
    }
}

impl Typed {
    /// Members of collections are compared, so each must be plainly a set or plainly a list.
    fn storable(self) -> Checked<Self> {
        if self.ty.has_equality() {
            return Ok(self);
        }
        Err(self.mismatch("a value that can be compared").with_hint("`setOf(x)` makes a set of it"))
    }

    fn into_list(self) -> Checked<Self> {
        let (member, span) = (self.member()?, self.term.span.clone());
        Ok(match self.ty {
            Type::List(_) => self,
            _ => Self::collective(Collective::ToList, [self.term], member.list(), &span),
        })
    }
}

fn within_height(typed: Typed) -> Checked<Typed> {
    if typed.term.height > TALLEST_TREE {
        return Err(typed
            .term
            .span
            .diagnostic(format!("a formula may chain at most {TALLEST_TREE} operations")));
    }
    Ok(typed)
}
