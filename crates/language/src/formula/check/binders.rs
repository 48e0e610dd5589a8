//! Forms that bind names: quantifiers, comprehensions, lambdas and `let`.

use std::sync::Arc;

use super::operators::numeric;
use super::{Checked, Checker, Typed};
use crate::formula::lexer::Sign;
use crate::formula::syntax::{Bound, Bracket, Gathering, Head, Name, Syntax};
use crate::formula::{Binder, Collective, Expr, Node, Primitive, Reads, Space, Term, Type, Written, spaces};
use crate::source::Span;

impl Checker<'_> {
    /// Binds a name to `inferred` or to its annotation, which must then cover `inferred`.
    fn bind_typed(&mut self, bound: &Bound, inferred: Option<&Type>, reads: Reads) -> Checked<(usize, Type)> {
        let name = &bound.name;
        let ty = match (&bound.annotation, inferred) {
            (Some(annotation), _) => self.resolve_type(annotation)?,
            (None, Some(inferred)) => inferred.clone(),
            (None, None) => {
                let fault = name.span.diagnostic(format!("`{}` needs a type", name.text));
                return Err(fault.with_hint(format!("write it as `{}:cell`, for instance", name.text)));
            }
        };
        match inferred {
            Some(inferred) if !inferred.fits(&ty) => {
                let (declared, actual) = (ty.described(), inferred.described());
                Err(name
                    .span
                    .diagnostic(format!("`{}` is declared as {declared}, but is {actual}", name.text)))
            }
            None if matches!(ty, Type::Function(..)) => {
                Err(name.span.diagnostic("this name cannot stand for a function"))
            }
            _ => Ok((self.bind(name, ty.clone(), reads)?, ty)),
        }
    }

    /// What the names of a head range over. It is evaluated again for each name while the earlier
    /// ones are bound, so its own binders must keep clear of their slots.
    fn domain(&mut self, head: &Head, domain: &Syntax) -> Checked<Typed> {
        let outer = self.locals.len();
        for bound in &head.names[1..] {
            let hidden = Name { text: String::new(), span: bound.name.span.clone() };
            self.bind(&hidden, Type::Nothing, Reads::default())?;
        }
        let domain = self.data(domain);
        self.locals.truncate(outer);
        domain
    }

    pub(super) fn quantifier(
        &mut self,
        universal: bool,
        head: &Head,
        body: &Syntax,
        span: &Span,
    ) -> Checked<Typed> {
        let (member, space) = match &head.domain {
            None => (None, None),
            Some((Sign::In, domain)) if self.is_integers(domain) => (Some(Type::Position), None),
            Some((Sign::In, domain)) => {
                let domain = self.domain(head, domain)?;
                (Some(domain.member()?), Some(spaces::members(domain.term)))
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
                let binder = Binder { name: name.text.clone(), slot, space, written };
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

    pub(super) fn comprehension(
        &mut self,
        result: Gathering,
        head: &Head,
        filter: Option<&Syntax>,
        item: &Syntax,
        span: &Span,
    ) -> Checked<Typed> {
        let Some((Sign::In, source)) = &head.domain else {
            let name = &head.names[0].name;
            return Err(name
                .span
                .diagnostic(format!("say what `{0}` ranges over, as in `{0}∈cells`", name.text)));
        };
        let mut source = self.domain(head, source)?;
        let member = source.member()?;
        if result == Gathering::Collection(Bracket::List) {
            source = source.into_list()?;
        }
        let first_slot = self.locals.len();
        for bound in &head.names {
            self.bind_typed(bound, Some(&member), Reads::default())?;
        }
        let mut filter = filter.map(|filter| self.statement(filter)).transpose()?;
        let mut item = match result {
            Gathering::Collection(_) => self.data(item)?.storable()?,
            Gathering::Sum | Gathering::Product => self.number(item)?,
            Gathering::Count => {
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
                item.term = Expr::primitive(Primitive::Collection(Collective::Flatten), [item.term], span);
            }
        }
        let (operation, ty) = match result {
            Gathering::Collection(Bracket::List) => return Ok(Typed { term: item.term, ty: item.ty.list() }),
            Gathering::Collection(Bracket::Set) => (Collective::ToSet, item.ty.set()),
            Gathering::Sum => (Collective::Sum, numeric(item.ty.is_whole())),
            Gathering::Product => (Collective::Product, numeric(item.ty.is_whole())),
            Gathering::Count => (Collective::Size, Type::Position),
        };
        Ok(Typed::collective(operation, [item.term], ty, span))
    }

    pub(super) fn lambda(&mut self, parameters: &[Bound], body: &Syntax, span: &Span) -> Checked<Typed> {
        let slot = self.locals.len();
        let types = parameters.iter().map(|bound| Ok(self.bind_typed(bound, None, Reads::default())?.1));
        let types = types.collect::<Checked<_>>()?;
        let body = self.data(body)?;
        Ok(Typed::new(Node::Lambda { slot, body: body.term }, Type::Function(types, Arc::new(body.ty)), span))
    }

    pub(super) fn let_in(
        &mut self,
        bindings: &[(Bound, Syntax)],
        body: &Syntax,
        span: &Span,
    ) -> Checked<Typed> {
        let mut values = Vec::new();
        for (bound, value) in bindings {
            let value = self.any(value)?;
            values.push((self.bind_typed(bound, Some(&value.ty), value.term.reads)?.0, value.term));
        }
        let body = self.data(body)?;
        let wrap = |body: Typed, (slot, value)| {
            Typed::new(Node::Let { slot, value, body: body.term }, body.ty, span)
        };
        Ok(values.into_iter().rev().fold(body, wrap))
    }
}
