//! Forms that bind names: quantifiers, comprehensions, lambdas and `let`.

use super::Checker;
use super::operators::numeric;
use super::typed::Typed;
use crate::formula::lexer::Sign;
use crate::formula::primitive::CollectionOp;
use crate::formula::spaces;
use crate::formula::syntax::{Aggregate, Binding, Bound, Bracket, Comprehension, Head, Syntax};
use crate::formula::tree::{Binder, Expr, Node, Reads, Space, Term, Written};
use crate::formula::types::Type;
use crate::source::{Excerpt, Result, Span};

impl Checker<'_> {
    /// Binds a name to `inferred` or to its annotation, which must then cover `inferred`.
    fn bind_typed(&mut self, bound: &Bound, inferred: Option<&Type>, reads: Reads) -> Result<(usize, Type)> {
        let name = &bound.name;
        let ty = match (&bound.annotation, inferred) {
            (Some(annotation), _) => self.resolve_type(annotation)?,
            (None, Some(inferred)) => inferred.clone(),
            (None, None) => {
                let error = name.diagnostic(format!("`{}` needs a type", name.text));
                return Err(error.with_hint(format!("write it as `{}:cell`, for instance", name.text)));
            }
        };
        match inferred {
            Some(inferred) if !inferred.fits(&ty) => {
                let (declared, actual) = (ty.described(), inferred.described());
                Err(name.diagnostic(format!("`{}` is declared as {declared}, but is {actual}", name.text)))
            }
            None if matches!(ty, Type::Function(..)) => {
                Err(name.diagnostic("this name cannot stand for a function"))
            }
            _ => Ok((self.bind(name, ty.clone(), reads)?, ty)),
        }
    }

    /// What the names of a head range over. It is evaluated again for each name while the earlier
    /// ones are bound, so its own binders must keep clear of their slots.
    fn domain(&mut self, head: &Head, domain: &Syntax) -> Result<Typed> {
        let outer = self.locals.len();
        for bound in &head.names[1..] {
            self.bind(&Excerpt::new("", &bound.name.span), Type::Nothing, Reads::default())?;
        }
        let domain = self.data(domain);
        self.locals.truncate(outer);
        domain
    }

    pub(super) fn quantify(&mut self, sign: Sign, head: &Head, body: &Syntax, span: &Span) -> Result<Typed> {
        let universal = sign == Sign::Forall;
        let (member, space) = match &head.domain {
            None => (None, None),
            Some((Sign::In, domain)) if self.is_integers(domain) => (Some(Type::Position), None),
            Some((Sign::In, domain)) => {
                let domain = self.domain(head, domain)?;
                (Some(domain.member()?), Some(Space::members(domain.term)))
            }
            Some((_, domain)) => {
                let domain = self.domain(head, domain)?.into_set()?;
                (Some(domain.ty), Some(Space::Subsets(domain.term)))
            }
        };
        let mut binders = Vec::new();
        for bound in &head.names {
            let (slot, ty) = self.bind_typed(bound, member.as_ref(), Reads::default())?;
            binders.push((&bound.name, slot, member.clone().unwrap_or(ty)));
        }
        let mut term = self.statement(body)?;
        for (name, slot, ty) in binders.into_iter().rev() {
            let quantified = |universal, space, written, body| {
                let binder = Box::new(Binder { name: name.text.clone(), slot, space, written });
                Expr::statement(Node::Quantifier { universal, binder, body }, span)
            };
            // A bound that is taken from the body may be undefined, which must make a `∀` true.
            let flipped = |term: Term| if universal { Expr::statement(Node::Not(term), span) } else { term };
            term = match &space {
                Some(space) => quantified(universal, space.clone(), None, term),
                None => {
                    let written = Written { ty, body: flipped(term) };
                    let (space, body) = spaces::infer(name, slot, &written.ty, written.body.clone())?;
                    flipped(quantified(false, space, Some(written), body))
                }
            };
        }
        Ok(Typed { term, ty: Type::Boolean })
    }

    pub(super) fn comprehension(&mut self, comprehension: &Comprehension, span: &Span) -> Result<Typed> {
        let Comprehension { result, head, filter, item } = comprehension;
        let Some((Sign::In, source)) = &head.domain else {
            let name = &head.names[0].name;
            return Err(name.diagnostic(format!("say what `{0}` ranges over, as in `{0}∈cells`", name.text)));
        };
        let mut source = self.domain(head, source)?;
        let member = source.member()?;
        if *result == Aggregate::Collection(Bracket::List) {
            source = source.into_list()?;
        }
        let first_slot = self.locals.len();
        for bound in &head.names {
            self.bind_typed(bound, Some(&member), Reads::default())?;
        }
        let mut filter = filter.as_ref().map(|filter| self.statement(filter)).transpose()?;
        let mut item = match result {
            Aggregate::Collection(_) => self.data(item)?.storable()?,
            Aggregate::Sum | Aggregate::Product => self.number(item)?,
            Aggregate::Count => {
                let tests = filter.into_iter().chain([self.statement(item)?]).collect();
                filter = Some(Expr::statement(Node::And(tests), &item.span));
                Typed::new(Node::Local(first_slot), member, span)
            }
        };
        for slot in (first_slot..self.locals.len()).rev() {
            let collect =
                Node::Collect { slot, source: source.term.clone(), filter: filter.take(), item: item.term };
            item.term = Expr::value(collect, span);
            if slot + 1 < self.locals.len() {
                item.term = Expr::collection_op(CollectionOp::Flatten, [item.term], span);
            }
        }
        let (operation, ty) = match result {
            Aggregate::Collection(Bracket::List) => return Ok(Typed { term: item.term, ty: item.ty.list() }),
            Aggregate::Collection(Bracket::Set) => (CollectionOp::ToSet, item.ty.set()),
            Aggregate::Sum => (CollectionOp::Sum, numeric(item.ty.is_whole())),
            Aggregate::Product => (CollectionOp::Product, numeric(item.ty.is_whole())),
            Aggregate::Count => (CollectionOp::Size, Type::Position),
        };
        Ok(Typed::collection_op(operation, [item.term], ty, span))
    }

    pub(super) fn lambda(&mut self, parameters: &[Bound], body: &Syntax, span: &Span) -> Result<Typed> {
        let slot = self.locals.len();
        let bound = parameters.iter().map(|bound| self.bind_typed(bound, None, Reads::default()));
        let types = bound.map(|bound| bound.map(|(_, ty)| ty)).collect::<Result<_>>()?;
        Ok(self.data(body)?.into_lambda(slot, types, span))
    }

    pub(super) fn let_in(&mut self, bindings: &[Binding], body: &Syntax, span: &Span) -> Result<Typed> {
        let mut values = Vec::new();
        for (bound, value) in bindings {
            let value = self.any(value)?;
            let (slot, _) = self.bind_typed(bound, Some(&value.ty), value.term.reads)?;
            values.push((slot, value.term));
        }
        let body = self.data(body)?;
        let wrap = |body: Typed, (slot, value)| {
            Typed::new(Node::Let { slot, value, body: body.term }, body.ty, span)
        };
        Ok(values.into_iter().rev().fold(body, wrap))
    }
}
