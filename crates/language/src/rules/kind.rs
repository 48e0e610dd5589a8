//! A kind whose types and formulas have been checked, and its use with some arguments.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::data;
use super::drawing::{Form, Mark};
use super::prelude::PRELUDE;
use crate::formula::{Checker, Function, Scope, Term, Type};
use crate::puzzle::KindDefinition;
use crate::source::yaml::Node;
use crate::source::{Diagnostic, Excerpt, Result};

#[derive(Debug)]
pub(super) struct Kind {
    pub definition: KindDefinition,
    /// In the order of the definition's.
    pub parameters: Vec<Parameter>,
    primary: Option<usize>,
    /// How many of the last parameters are never written.
    pub implied: usize,
    /// The definition's needs, and then what it expects.
    pub needs: Vec<Arc<Function>>,
    pub formula: Arc<Function>,
    pub values: Option<Arc<Function>>,
    /// The definition's drawing, checked on first use.
    pub marks: OnceLock<Result<Vec<Mark>>>,
}

#[derive(Debug)]
pub(super) struct Parameter {
    pub name: String,
    pub ty: Type,
    /// Absent where the parameter must be given.
    pub default: Option<Term>,
    /// The words that may stand in place of its name.
    pub keywords: Vec<String>,
    pub holds_expressions: bool,
}

impl Kind {
    pub fn check(definition: KindDefinition, scope: &Scope) -> Result<Self> {
        let mut checker = Checker::new(scope);
        let mut parameters = Vec::new();
        for written in &definition.parameters {
            let ty = checker.parse_type(&written.ty)?;
            checker.parameter(&written.name, ty.clone())?;
            let keywords = if written.keyword { keywords(&ty) } else { vec![] };
            let default = data::default(written, &ty, scope)?;
            let (name, holds_expressions) = (written.name.text.clone(), holds_expressions(&ty));
            parameters.push(Parameter { name, ty, default, keywords, holds_expressions });
        }
        let mut function = |text: &Excerpt, ty: Type| {
            let body = checker.formula(text, &ty)?;
            Result::Ok(checker.function(&definition.names[0].text, None, body))
        };
        let formula = function(&definition.maths, Type::Boolean)?;
        let tests = definition.needs.iter().chain(&definition.expects);
        let needs = tests.map(|(test, _)| function(test, Type::Boolean)).try_collect()?;
        let values =
            definition.values.as_ref().map(|values| function(values, Type::Number.set())).transpose()?;
        let named = |name| parameters.iter().position(|parameter| parameter.name == name);
        let primary = named("cells").or_else(|| named("line"));
        Ok(Self {
            definition,
            parameters,
            primary,
            implied: 0,
            needs,
            formula,
            values,
            marks: OnceLock::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.definition.names[0].text
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name == name)
    }

    /// Whether some formula of the kind reads the parameter at `index`.
    pub fn uses_parameter(&self, index: usize) -> bool {
        let mut formulas = self.needs.iter().chain(&self.values).chain([&self.formula]);
        formulas.any(|formula| formula.uses_parameter(index))
    }

    /// Whether its drawing has a mark of this form.
    pub fn draws(&self, form: Form) -> bool {
        let marks = self.definition.drawing.iter().flat_map(|drawing| drawing.list("`drawing`"));
        marks.flatten().any(|mark| mark.get(form.name()).is_some())
    }

    fn check_mark(&self, node: &Node) -> Result<Mark> {
        let scope = Scope::new(&PRELUDE);
        let mut checker = Checker::new(&scope);
        for (written, parameter) in self.definition.parameters.iter().zip(&self.parameters) {
            checker.parameter(&written.name, parameter.ty.clone())?;
        }
        Mark::check(node, checker)
    }

    /// The parameter that cells written straight after the kind's name fill.
    pub fn primary(&self) -> Option<usize> {
        self.primary
    }
}

fn holds_expressions(ty: &Type) -> bool {
    match ty {
        Type::Expression | Type::Nothing => true,
        Type::Optional(inner) => holds_expressions(inner),
        Type::Record(fields) => fields.iter().any(|(_, field)| holds_expressions(field)),
        _ => ty.member().is_some_and(holds_expressions),
    }
}

fn keywords(ty: &Type) -> Vec<String> {
    match ty {
        Type::Enum(members) => members.iter().map(ToString::to_string).collect(),
        Type::Optional(inner) => keywords(inner),
        Type::Record(fields) => {
            fields.iter().find(|(name, _)| &**name == "op").map(|(_, op)| keywords(op)).unwrap_or_default()
        }
        _ => vec![],
    }
}

/// A kind and its arguments, as a clue or a declared structure applies it.
#[derive(Debug)]
pub struct Usage {
    /// The index of the clue in the puzzle. A declaration has none.
    pub clue: Option<usize>,
    pub(super) kind: Arc<Kind>,
    pub arguments: Vec<Term>,
}

impl Usage {
    pub fn kind(&self) -> &str {
        self.kind.name()
    }

    pub fn meaning(&self) -> &str {
        &self.kind.definition.meaning
    }

    pub fn argument(&self, parameter: &str) -> Option<&Term> {
        self.arguments.get(self.kind.index_of(parameter)?)
    }

    /// Whether its own cells are a line.
    pub fn is_line(&self) -> bool {
        self.kind.primary().is_some_and(|index| self.kind.parameters[index].name == "line")
    }

    /// The name and the term of each argument that is not its parameter's default, and that no mark reads.
    pub fn unshown<'a>(&'a self, marks: &'a [Mark]) -> impl Iterator<Item = (&'a str, &'a Term)> {
        let is_default = |term: &Term, default: &Term| {
            Arc::ptr_eq(term, default)
                || (term.as_constant().is_some() && term.as_constant() == default.as_constant())
        };
        let all = self.kind.parameters.iter().zip(&self.arguments).enumerate();
        all.filter_map(move |(index, (Parameter { name, default, .. }, term))| {
            let is_plain = default.iter().any(|default| is_default(term, default));
            (!is_plain && !marks.iter().any(|mark| mark.reads(index))).then_some((name.as_str(), term))
        })
    }

    /// `None` if its kind does not say how it is drawn.
    pub fn marks(&self) -> Result<Option<&[Mark]>> {
        let Some(drawing) = &self.kind.definition.drawing else { return Ok(None) };
        let check = || drawing.list("`drawing`")?.iter().map(|node| self.kind.check_mark(node)).collect();
        self.kind.marks.get_or_init(check).as_deref().map(Some).map_err(Diagnostic::clone)
    }
}
