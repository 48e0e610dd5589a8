//! Uses of the names that `let` lines define.
//!
//! Each is a call of a function, checked for the types of its arguments. None may use itself, even through others.

use itertools::Itertools;

use super::Checker;
use super::names::{argument, miscounted};
use super::typed::Typed;
use crate::formula::library::{Instance, Let};
use crate::formula::syntax::Bound;
use crate::formula::tree::{Expr, Node, Reads};
use crate::formula::types::Type;
use crate::source::{Excerpt, Result, Span};

impl Checker<'_> {
    /// Checks the lines that nothing has used, if they give all their types.
    pub(crate) fn unused_lets(&mut self) -> Result<()> {
        for (index, Let { syntax, instances, .. }) in self.scope.lets.iter().enumerate() {
            let is_typed = syntax.parameters.iter().flatten().all(|bound| bound.annotation.is_some());
            if is_typed && instances.borrow().is_empty() {
                self.let_alone(index, &syntax.name.span)?;
            }
        }
        Ok(())
    }

    /// The name without brackets. One that has parameters is then a function, of cells unless it says otherwise.
    pub(super) fn let_alone(&mut self, index: usize, span: &Span) -> Result<Typed> {
        let Some(parameters) = &self.scope.lets[index].syntax.parameters else {
            return self.let_applied(index, vec![], span);
        };
        let (slot, mut given) = (self.locals.len(), Vec::new());
        for bound in parameters {
            let ty = self.annotated(bound, &Type::Cell)?;
            let slot = self.bind(&Excerpt::new("", span), ty.clone(), Reads::default())?;
            given.push(Typed { term: Expr::value(Node::Local(slot), span), ty });
        }
        let types = given.iter().map(|typed| typed.ty.clone()).collect();
        Ok(self.let_applied(index, given, span)?.into_lambda(slot, types, span))
    }

    pub(super) fn let_applied(&mut self, index: usize, given: Vec<Typed>, span: &Span) -> Result<Typed> {
        let line = &self.scope.lets[index];
        let bounds = line.syntax.parameters.as_deref().unwrap_or_default();
        if bounds.len() != given.len() {
            return Err(miscounted(&line.syntax.name.text, bounds.len(), given.len(), span));
        }
        let types: Vec<Type> =
            bounds.iter().zip(&given).map(|(bound, given)| self.annotated(bound, &given.ty)).try_collect()?;
        let arguments = given.into_iter().zip(&types).map(|(given, ty)| argument(given, ty)).try_collect()?;
        let known = line.instances.borrow().iter().find(|instance| instance.parameters == types).cloned();
        let Instance { function, result, .. } = known.map_or_else(|| self.instance(line, types, span), Ok)?;
        Ok(Typed::new(Node::Call(function, arguments), result, span))
    }

    fn annotated(&self, bound: &Bound, otherwise: &Type) -> Result<Type> {
        bound.annotation.as_ref().map_or_else(|| Ok(otherwise.clone()), |ty| self.resolve_type(ty))
    }

    fn instance(&self, line: &Let, parameters: Vec<Type>, span: &Span) -> Result<Instance> {
        let name = &line.syntax.name.text;
        if line.is_open.replace(true) {
            let error = span.diagnostic(format!("`{name}` is defined in terms of itself"));
            return Err(error.with_hint("declare it as an `unknown`, and state the equation in a `rule`"));
        }
        let mut checker = Checker::new(self.scope);
        let mut bounds = line.syntax.parameters.iter().flatten().zip(&parameters);
        let bound = bounds.try_for_each(|(bound, ty)| checker.parameter(&bound.name, ty.clone()));
        let body = bound.and_then(|()| checker.data(&line.syntax.body));
        line.is_open.set(false);
        let Typed { term, ty: result } = body?;
        let instance = Instance { parameters, function: checker.function(name, None, term), result };
        line.instances.borrow_mut().push(instance.clone());
        Ok(instance)
    }
}
