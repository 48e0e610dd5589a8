//! What names stand for: locals, cells, terms and types; and calls to them.

use std::sync::Arc;

use itertools::Itertools;

use super::typed::Typed;
use super::{Checker, Local};
use crate::formula::guesses;
use crate::formula::lexer::is_name;
use crate::formula::library::{Callee, Definition, Signature};
use crate::formula::primitive::{Geometry, Primitive};
use crate::formula::syntax::{Form, Syntax, TypeSyntax};
use crate::formula::tree::{Expr, Node, Reads, Term};
use crate::formula::types::{SIMPLE_TYPES, Substitution, Type};
use crate::puzzle::{Cell, Value};
use crate::source::{Diagnostic, Excerpt, Result, Span};

const MULTIPLY: &str = "write `*` to multiply";

type Constructor = fn(Type) -> Type;

const TYPE_CONSTRUCTORS: &[(&str, Constructor)] = &[
    ("collection", Type::collection),
    ("list", Type::list),
    ("optional", Type::optional),
    ("path", Type::list),
    ("set", Type::set),
];

impl<'a> Checker<'a> {
    pub(super) fn slot(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|local| local.name == name)
    }

    pub(super) fn global(&self, name: &str, span: &Span) -> Result<&'a Definition> {
        let scope = self.scope;
        scope.used.borrow_mut().extend(scope.declared.get_index_of(name));
        let found =
            scope.declared.get(name).map(Ok).or_else(|| scope.library.definition(name, scope.visible));
        found.unwrap_or_else(|| {
            let locals = self.locals.iter().map(|local| local.name.as_str());
            let known = locals.chain(scope.declared.keys().map(String::as_str)).chain(scope.library.names());
            Err(guesses::answered(
                span.diagnostic(format!("nothing is called `{name}` here")).suggesting(name, known),
                name,
            ))
        })
    }

    /// Whether the name stands for no value here, so that `name ∈ …` can only bind it.
    pub(super) fn is_free(&self, name: &str) -> bool {
        let is_value =
            |definition| matches!(definition, Ok(&Definition::Term(Signature { parameters: None, .. }, _)));
        self.slot(name).is_none()
            && is_name(name)
            && name != "none"
            && !self.scope.declared.contains_key(name)
            && !self.scope.library.definition(name, self.scope.visible).is_some_and(is_value)
    }

    pub(super) fn is_integers(&self, syntax: &Syntax) -> bool {
        matches!(&syntax.form, Form::Name(name) if self.slot(name).is_none()
            && matches!(self.global(name, &syntax.span), Ok(Definition::Integers)))
    }

    fn term(&self, name: &str, span: &Span) -> Result<(&'a Signature, &'a Callee)> {
        match self.global(name, span)? {
            Definition::Term(signature, callee) => Ok((signature, callee)),
            Definition::Value(ty, _) => {
                let hint = format!("test a cell with `c in {name}`, or declare `{name}: cell -> …`");
                Err(not_callable(name, ty, span).with_hint(hint))
            }
            Definition::Type(_) => Err(span.diagnostic(format!("`{name}` is a type, not a value"))),
            Definition::Let(_) => Err(span.diagnostic(format!("`{name}` takes no arguments"))),
            Definition::Integers => {
                let message =
                    format!("`{name}` is endless, so it can only follow `∈` in a quantifier or a test");
                Err(span.diagnostic(message).with_hint("use an interval such as `[0,10]`"))
            }
        }
    }

    pub(super) fn name(&mut self, name: &str, span: &Span) -> Result<Typed> {
        if let Some(slot) = self.slot(name) {
            let Local { ty, reads, .. } = &self.locals[slot];
            let is_statement = matches!(ty, Type::Boolean | Type::Clause);
            return Ok(Typed { term: Expr::local(slot, *reads, span, is_statement), ty: ty.clone() });
        }
        if let (Some(cell), Some(board)) = (Cell::parse(name), self.scope.board) {
            if !board.has_digit(cell) {
                return Err(span.diagnostic(format!("{cell} is not on the board")));
            }
            return Ok(Typed::new(Node::Constant(Value::Cell(cell)), Type::Cell, span));
        }
        if name == "none" {
            return Ok(Typed::new(Node::Constant(Value::Absent), Type::Nothing.optional(), span));
        }
        match self.global(name, span)? {
            Definition::Value(ty, term) => {
                return Ok(Typed {
                    term: Expr::new(term.node.clone(), span, term.is_statement),
                    ty: ty.clone(),
                });
            }
            &Definition::Let(index) => return self.let_alone(index, span),
            _ => {}
        }
        let (signature, callee) = self.term(name, span)?;
        match &signature.parameters {
            None => Ok(applied(callee, vec![], signature.result.clone(), span)),
            Some(parameters) if signature.generics.is_empty() => {
                let slot = self.locals.len();
                let mut arguments = Vec::new();
                for (_, ty) in parameters {
                    let slot = self.bind(&Excerpt::new("", span), ty.clone(), Reads::default())?;
                    arguments.push(Expr::value(Node::Local(slot), span));
                }
                let types = parameters.iter().map(|(_, ty)| ty.clone()).collect();
                Ok(applied(callee, arguments, signature.result.clone(), span).into_lambda(slot, types, span))
            }
            Some(_) => {
                Err(span.diagnostic(format!("`{name}` needs its arguments: `{}`", usage(name, signature))))
            }
        }
    }

    pub(super) fn call(&mut self, callee: &Syntax, arguments: &[Syntax], span: &Span) -> Result<Typed> {
        let Form::Name(name) = &callee.form else {
            return Err(callee.span.diagnostic("only a name can be called").with_hint(MULTIPLY));
        };
        let given: Vec<Typed> = arguments.iter().map(|argument| self.any(argument)).try_collect()?;
        let miscounted = |wanted: usize| miscounted(name, wanted, arguments.len(), span);

        if let Some(slot) = self.slot(name) {
            let Type::Function(parameters, result) = &self.locals[slot].ty else {
                return Err(not_callable(name, &self.locals[slot].ty, &callee.span));
            };
            if parameters.len() != given.len() {
                return Err(miscounted(parameters.len()));
            }
            let terms =
                given.into_iter().zip(&**parameters).map(|(given, ty)| given.fitting(ty)).try_collect()?;
            return Ok(Typed::new(Node::Apply(slot, terms), (**result).clone(), span));
        }
        if let Some(&Definition::Let(index)) = self.scope.declared.get(name)
            && self.scope.lets[index].syntax.parameters.is_some()
        {
            return self.global(name, span).and_then(|_| self.let_applied(index, given, span));
        }
        let (signature, target) = self.term(name, &callee.span)?;
        let Signature { generics, parameters, result } = signature;
        let parameters = parameters.as_ref().ok_or_else(|| not_callable(name, result, &callee.span))?;
        if parameters.len() != given.len() {
            return Err(miscounted(parameters.len()).with_hint(format!("it is `{}`", usage(name, signature))));
        }
        let mut instances: Substitution =
            generics.iter().map(|name| (Arc::clone(name), Type::Nothing)).collect();
        parameters.iter().zip(&given).for_each(|((_, ty), given)| ty.infer(&given.ty, &mut instances));
        let types = parameters.iter().map(|(_, ty)| ty.instantiate(&instances));
        let fitted = given.into_iter().zip(types).map(|(given, ty)| argument(given, &ty));
        Ok(applied(target, fitted.try_collect()?, result.instantiate(&instances), span))
    }

    /// A type that is not a function's.
    pub(super) fn data_type(&self, syntax: &TypeSyntax, span: &Span) -> Result<Type> {
        match self.resolve_type(syntax)? {
            Type::Function(..) => Err(span.diagnostic("only a parameter of a term can have a function type")),
            ty => Ok(ty),
        }
    }

    pub(super) fn resolve_type(&self, syntax: &TypeSyntax) -> Result<Type> {
        Ok(match syntax {
            TypeSyntax::Named(name, argument) => self.named_type(name, argument.as_deref())?,
            TypeSyntax::Enum(members) => {
                Type::Enum(members.iter().map(|name| name.text.as_str().into()).unique().collect())
            }
            TypeSyntax::Record(fields) => {
                if let Some((twice, _)) = fields.iter().duplicates_by(|(name, _)| &name.text).next() {
                    return Err(twice.diagnostic(format!("the field `{}` is declared twice", twice.text)));
                }
                let fields = fields.iter().sorted_by_key(|(name, _)| &name.text);
                let field = |(name, ty): &(Excerpt, _)| {
                    Result::Ok((name.text.as_str().into(), self.data_type(ty, &name.span)?))
                };
                Type::Record(fields.map(field).try_collect()?)
            }
            TypeSyntax::Function(parameters, result, span) => Type::Function(
                parameters.iter().map(|ty| self.data_type(ty, span)).try_collect()?,
                Arc::new(self.data_type(result, span)?),
            ),
        })
    }

    fn named_type(&self, name: &Excerpt, argument: Option<&TypeSyntax>) -> Result<Type> {
        let Excerpt { text, span } = name;
        match (TYPE_CONSTRUCTORS.iter().find(|(name, _)| name == text), argument) {
            (Some((_, construct)), Some(argument)) => return self.data_type(argument, span).map(construct),
            (Some(_), None) => {
                return Err(span.diagnostic(format!("say what it holds, as in `{text}<cell>`")));
            }
            (None, _) => {}
        }
        let simple = SIMPLE_TYPES.iter().find(|(name, _)| name == text).map(|(_, ty)| ty.clone());
        let generic = || self.generics.iter().find(|name| ***name == **text).cloned().map(Type::Variable);
        let alias = || match self.global(text, span) {
            Ok(Definition::Type(ty)) => Some(ty.clone()),
            _ => None,
        };
        match simple.or_else(generic).or_else(alias) {
            Some(ty) if argument.is_none() => Ok(ty),
            Some(_) => Err(span.diagnostic(format!("the type `{text}` takes nothing in angle brackets"))),
            None => {
                let known = SIMPLE_TYPES.iter().map(|(name, _)| *name);
                let known = known.chain(TYPE_CONSTRUCTORS.iter().map(|(name, _)| *name));
                let hint = "types include `cell`, `digit`, `position` (any integer) and `set<cell>`; \
                            a name is bound as in `∀c:cell: …` or `∀c∈cells: …`; \
                            an unknown may also be a `path`, a `loop` or a `partition`";
                let error = span.diagnostic(format!("there is no type `{text}`"));
                Err(error.with_hint(hint).suggesting(text, known))
            }
        }
    }
}

/// A run of cells has no repeats to lose, so it may stand for a set.
pub(super) fn argument(given: Typed, wanted: &Type) -> Result<Term> {
    let mut term = &given.term;
    while let Node::Call(named, _) = &term.node {
        term = &named.body;
    }
    let is_run = matches!(term.node, Node::Primitive(Primitive::Board(Geometry::Run), _));
    if is_run && matches!(wanted, Type::Set(_)) { given.into_set()? } else { given }.fitting(wanted)
}

fn applied(callee: &Callee, mut arguments: Vec<Term>, ty: Type, span: &Span) -> Typed {
    match callee {
        Callee::Primitive(Primitive::Identity) => Typed { term: arguments.remove(0), ty },
        Callee::Primitive(primitive) => Typed::primitive(*primitive, arguments, ty, span),
        Callee::Function(function) => Typed::new(Node::Call(Arc::clone(function), arguments), ty, span),
    }
}

pub(super) fn miscounted(name: &str, wanted: usize, given: usize, span: &Span) -> Diagnostic {
    let noun = if wanted == 1 { "argument" } else { "arguments" };
    span.diagnostic(format!("`{name}` takes {wanted} {noun}, but is given {given}"))
}

fn not_callable(name: &str, ty: &Type, span: &Span) -> Diagnostic {
    let error = span.diagnostic(format!("`{name}` is {}, and cannot be called", ty.described()));
    guesses::answered(
        error.with_hint(if ty.is_numeric() { MULTIPLY } else { "index a list with `L[i]`" }),
        name,
    )
}

fn usage(name: &str, signature: &Signature) -> String {
    let parameters = signature.parameters.iter().flatten().map(|(name, ty)| format!("{name}:{ty}"));
    format!("{name}({})", parameters.format(", "))
}
