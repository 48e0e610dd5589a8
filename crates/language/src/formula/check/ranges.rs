//! What an `unknown` line says that its value ranges over.

use super::Checker;
use super::typed::{Shaped, Typed};
use crate::formula::library::Definition;
use crate::formula::primitive::CollectionOp;
use crate::formula::syntax::{Range, TypeSyntax};
use crate::formula::tree::{Expr, Space};
use crate::formula::types::{SIMPLE_TYPES, Type};
use crate::formula::{parser, spaces};
use crate::source::{Excerpt, Result, Span};

impl Checker<'_> {
    pub(crate) fn shape(&mut self, text: &Excerpt) -> Result<Shaped> {
        let ((keys, range), span) = (parser::shape(text)?, &text.span);
        let keys = match keys.map(|keys| self.range(&keys, span)).transpose()? {
            None => None,
            Some((ty, Space::Members(all))) => Some((ty, all)),
            Some((ty, Space::Range(least, most))) => {
                Some((ty, Expr::collection_op(CollectionOp::Interval, [least, most], span)))
            }
            Some((ty, _)) => {
                let error = span.diagnostic(format!("a map cannot be from {}", ty.described()));
                return Err(error.with_hint("list its keys, as in `[1,9] -> digit`"));
            }
        };
        self.range(&range, span).map(|(ty, space)| Shaped { keys, ty, space })
    }

    fn range(&mut self, range: &Range, span: &Span) -> Result<(Type, Space)> {
        match range {
            Range::Type(TypeSyntax::Named(name, None)) if self.is_term(name) => {
                self.name(&name.text, &name.span).and_then(|all| self.members(all))
            }
            Range::Type(ty) => {
                let ty = self.data_type(ty, span)?;
                Ok((ty.clone(), spaces::of_type(&ty, span)?))
            }
            Range::Members(all) => self.data(all).and_then(|all| self.members(all)),
            Range::Subsets(of) => {
                let Typed { term, ty } = self.data(of)?.into_set()?;
                Ok((ty, Space::Subsets(Expr::in_frame(term, self.frame))))
            }
            Range::Several(count, each) => {
                let longest = Expr::in_frame(self.data(count)?.fitting(&Type::Position)?, self.frame);
                let (ty, item) = self.range(each, span)?;
                Ok((ty.list(), Space::Lists { item: Box::new(item), longest, exactly: true }))
            }
        }
    }

    fn is_term(&self, name: &Excerpt) -> bool {
        SIMPLE_TYPES.iter().all(|(simple, _)| *simple != name.text)
            && matches!(
                self.global(&name.text, &name.span),
                Ok(Definition::Term(..) | Definition::Value(..) | Definition::Let(_))
            )
    }

    fn members(&self, all: Typed) -> Result<(Type, Space)> {
        let (all, closed) = (all.into_set()?, |term| Expr::in_frame(term, self.frame));
        let space = match Space::members(all.term.clone()) {
            Space::Range(least, most) => Space::Range(closed(least), closed(most)),
            _ => Space::Members(closed(all.term.clone())),
        };
        Ok((all.member()?, space))
    }
}
