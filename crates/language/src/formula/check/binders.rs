//! Forms that bind names: quantifiers, comprehensions, lambdas and `let`.

use super::Checker;
use super::operators::numeric;
use super::typed::Typed;
use crate::formula::lexer::Sign;
use crate::formula::primitive::CollectionOp;
use crate::formula::spaces;
use crate::formula::syntax::{Aggregate, Binding, Bound, Bracket, Comprehension, Form, Head, Syntax};
use crate::formula::tree::{Binder, Expr, Node, Reads, Space, Term, Written};
use crate::formula::types::Type;
use crate::source::{Excerpt, Result, Span};

/// Names that range over one collection, and what follows them in their head.
struct Source<'s> {
    names: Vec<Bound>,
    domain: Option<(Sign, &'s Syntax)>,
    rest: &'s [Syntax],
}

struct Quantifier<'s> {
    universal: bool,
    /// The slot of its first name.
    first: usize,
    body: &'s Syntax,
    span: &'s Span,
}

impl<'s> From<&'s Head> for Source<'s> {
    fn from(Head { names, domain, rest }: &'s Head) -> Self {
        Self { names: names.clone(), domain: domain.as_ref().map(|(sign, all)| (*sign, &**all)), rest }
    }
}

impl Checker<'_> {
    /// The source with which `rest` starts, if its names are new. Otherwise it starts with a test.
    fn further_source<'s>(&self, rest: &'s [Syntax]) -> Option<Source<'s>> {
        let new = |syntax: &Syntax| match &syntax.form {
            Form::Name(name) if self.is_free(name) => {
                Some(Bound { name: Excerpt::new(name, &syntax.span), annotation: None })
            }
            _ => None,
        };
        let mut names = rest.iter().map_while(new).collect::<Vec<_>>();
        let Form::Chain(last, links) = &rest.get(names.len())?.form else { return None };
        let [(sign @ (Sign::In | Sign::Subset), all)] = &links[..] else { return None };
        names.push(new(last)?);
        Some(Source { domain: Some((*sign, all)), rest: &rest[names.len()..], names })
    }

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
    fn domain(&mut self, head: &Source, domain: &Syntax) -> Result<Typed> {
        let outer = self.locals.len();
        for bound in &head.names[1..] {
            self.bind(&Excerpt::new("", &bound.name.span), Type::Nothing, Reads::default())?;
        }
        let domain = self.data(domain);
        self.locals.truncate(outer);
        domain
    }

    pub(super) fn quantify(&mut self, sign: Sign, head: &Head, body: &Syntax, span: &Span) -> Result<Typed> {
        let whole = Quantifier { universal: sign == Sign::Forall, first: self.locals.len(), body, span };
        Ok(Typed { term: self.quantified(&whole, &head.into())?, ty: Type::Boolean })
    }

    /// `b ∈ T` in the head of a quantifier could be meant either way if `b` was named before the slot `first`.
    fn refuse_rebinding(&self, test: &Syntax, first: usize) -> Result<()> {
        let Form::Chain(left, links) = &test.form else { return Ok(()) };
        let (Form::Name(name), [(Sign::In, _)]) = (&left.form, &links[..]) else { return Ok(()) };
        if self.slot(name).map_or_else(|| self.scope.declared.contains_key(name), |slot| slot < first) {
            let hint =
                "choose a new name to range over this; or, to test the old one, move this after the colon";
            return Err(left.span.diagnostic(format!("`{name}` is taken")).with_hint(hint));
        }
        Ok(())
    }

    /// The body, under the `rest` of its quantifier's head.
    fn narrowed(&mut self, whole: &Quantifier, rest: &[Syntax]) -> Result<Term> {
        let &Quantifier { universal, first, body, span } = whole;
        let Some((test, others)) = rest.split_first() else { return self.statement(body) };
        if let Some(source) = self.further_source(rest) {
            return self.quantified(whole, &source);
        }
        self.refuse_rebinding(test, first)?;
        let (test, body) = (self.statement(test)?, self.narrowed(whole, others)?);
        let node = match universal {
            true => Node::Or(vec![Expr::statement(Node::Not(test), span), body]),
            false => Node::And(vec![test, body]),
        };
        Ok(Expr::statement(node, span))
    }

    fn quantified(&mut self, whole: &Quantifier, head: &Source) -> Result<Term> {
        let &Quantifier { universal, span, .. } = whole;
        let (member, space) = match head.domain {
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
        let mut term = self.narrowed(whole, head.rest)?;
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
        Ok(term)
    }

    pub(super) fn comprehension(&mut self, comprehension: &Comprehension, span: &Span) -> Result<Typed> {
        let Typed { term, ty: item } = self.collected(&(&comprehension.head).into(), comprehension, span)?;
        let (operation, ty) = match comprehension.result {
            Aggregate::Collection(Bracket::List) => return Ok(Typed { term, ty: item.list() }),
            Aggregate::Collection(Bracket::Set) => (CollectionOp::ToSet, item.set()),
            Aggregate::Sum => (CollectionOp::Sum, numeric(item.is_whole())),
            Aggregate::Product => (CollectionOp::Product, numeric(item.is_whole())),
            Aggregate::Count => (CollectionOp::Size, Type::Position),
        };
        Ok(Typed::collection_op(operation, [term], ty, span))
    }

    /// The list of the items, with the type of one.
    fn collected(&mut self, head: &Source, whole: &Comprehension, span: &Span) -> Result<Typed> {
        let Some((Sign::In, source)) = head.domain else {
            let name = &head.names[0].name;
            return Err(name.diagnostic(format!("say what `{0}` ranges over, as in `{0}∈cells`", name.text)));
        };
        let mut source = self.domain(head, source)?;
        let member = source.member()?;
        if whole.result == Aggregate::Collection(Bracket::List) {
            source = source.into_list()?;
        }
        let slots = self.locals.len()..self.locals.len() + head.names.len();
        for bound in &head.names {
            self.bind_typed(bound, Some(&member), Reads::default())?;
        }
        let (mut tests, mut rest) = (Vec::new(), head.rest);
        while let ([test, others @ ..], None) = (rest, self.further_source(rest)) {
            tests.push(self.statement(test)?);
            rest = others;
        }
        let mut item = match (self.further_source(rest), whole.result) {
            (Some(further), _) => self.collected(&further, whole, span)?,
            (None, Aggregate::Collection(_)) => self.data(&whole.item)?.storable()?,
            (None, Aggregate::Sum | Aggregate::Product) => self.number(&whole.item)?,
            (None, Aggregate::Count) => {
                tests.push(self.statement(&whole.item)?);
                Typed::new(Node::Local(slots.start), member, span)
            }
        };
        let mut filter = match tests.len() {
            ..2 if whole.result != Aggregate::Count => tests.pop(),
            _ => Some(Expr::statement(Node::And(tests), &whole.item.span)),
        };
        for slot in slots.clone().rev() {
            let collect =
                Node::Collect { slot, source: source.term.clone(), filter: filter.take(), item: item.term };
            item.term = Expr::value(collect, span);
            if slot + 1 < slots.end || !rest.is_empty() {
                item.term = Expr::collection_op(CollectionOp::Flatten, [item.term], span);
            }
        }
        Ok(item)
    }

    pub(super) fn lambda(&mut self, parameters: &[Bound], body: &Syntax, span: &Span) -> Result<Typed> {
        let slot = self.locals.len();
        let bound = parameters.iter().map(|bound| {
            self.bind_typed(bound, bound.annotation.is_none().then_some(&Type::Cell), Reads::default())
        });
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
