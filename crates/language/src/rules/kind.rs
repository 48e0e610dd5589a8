//! A kind whose types and formulas have been checked.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::defaults;
use super::drawing::Mark;
use crate::formula::{Checker, Function, Scope, Term, Type};
use crate::puzzle::KindDefinition;
use crate::source::{Diagnostic, Excerpt};

#[derive(Debug)]
pub(super) struct Kind {
    pub definition: KindDefinition,
    /// In the order of the definition's.
    pub parameters: Vec<Parameter>,
    /// The definition's needs, and then what it expects.
    pub needs: Vec<Arc<Function>>,
    pub formula: Arc<Function>,
    pub values: Option<Arc<Function>>,
    /// The definition's drawing, checked on first use.
    pub marks: OnceLock<Result<Vec<Mark>, Diagnostic>>,
}

#[derive(Debug)]
pub(super) struct Parameter {
    pub name: String,
    pub ty: Type,
    /// Absent where the parameter must be given.
    pub default: Option<Term>,
    /// The words that may stand in place of its name.
    pub keywords: Arc<[Arc<str>]>,
}

impl Kind {
    pub fn check(definition: KindDefinition, scope: &Scope) -> Result<Self, Diagnostic> {
        let mut checker = Checker::new(scope);
        let mut parameters = Vec::new();
        for written in &definition.parameters {
            let ty = checker.parse_type(&written.ty)?;
            checker.parameter(&written.name, ty.clone())?;
            let keywords = if written.keyword { keywords(&ty) } else { Arc::default() };
            let default = defaults::read(written, &ty, scope)?;
            parameters.push(Parameter { name: written.name.text.clone(), ty, default, keywords });
        }
        let mut function = |text: &Excerpt, ty: Type| {
            let body = checker.formula(text, &ty)?;
            Ok::<_, Diagnostic>(checker.function(&definition.names[0].text, None, body))
        };
        Ok(Self {
            formula: function(&definition.maths, Type::Boolean)?,
            needs: definition
                .needs
                .iter()
                .chain(&definition.expects)
                .map(|(test, _)| function(test, Type::Boolean))
                .try_collect()?,
            values: definition
                .values
                .as_ref()
                .map(|values| function(values, Type::Number.set()))
                .transpose()?,
            marks: OnceLock::new(),
            parameters,
            definition,
        })
    }

    pub fn name(&self) -> &str {
        &self.definition.names[0].text
    }

    pub fn place_of(&self, parameter: &str) -> Option<usize> {
        self.parameters.iter().position(|own| own.name == parameter)
    }

    /// Whether some formula of the kind reads the parameter at `place`.
    pub fn heeds(&self, place: usize) -> bool {
        self.needs
            .iter()
            .chain(&self.values)
            .chain([&self.formula])
            .any(|formula| formula.uses_parameter(place))
    }

    /// The parameter that cells written straight after the kind's name fill.
    pub fn primary(&self) -> Option<usize> {
        self.place_of("cells").or_else(|| self.place_of("line"))
    }
}

fn keywords(ty: &Type) -> Arc<[Arc<str>]> {
    match ty {
        Type::Enum(members) => Arc::clone(members),
        Type::Optional(inner) => keywords(inner),
        Type::Record(fields) => {
            fields.iter().find(|(name, _)| &**name == "op").map(|(_, op)| keywords(op)).unwrap_or_default()
        }
        _ => Arc::default(),
    }
}
