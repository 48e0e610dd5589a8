//! Matches the arguments of a clue to its kind's parameters.

use std::borrow::Cow;

use itertools::Itertools;

use super::data::{ClauseBinder, Reader};
use super::kind::{Kind, Parameter};
use crate::formula::{Scope, Term, Type};
use crate::puzzle::{Argument, Datum, DatumValue, ToDatum, Use};
use crate::source::{Diagnostic, Excerpt, Result};

/// One term for each parameter of `kind`.
pub(super) fn read(kind: &Kind, clue: &Use, scope: &Scope, clauses: ClauseBinder) -> Result<Vec<Term>> {
    let given = assign(kind, clue)?;
    let arguments = || kind.parameters.iter().zip(&given);
    let has_letters = kind.parameters.iter().any(|parameter| parameter.holds_expressions);
    let not_cells =
        arguments().filter(|(parameter, _)| has_letters && parameter.ty.member() != Some(&Type::Cell));
    let mut reader = Reader::new(scope, not_cells.filter_map(|(_, datum)| datum.as_deref()), Some(clauses));
    let mut terms = Vec::with_capacity(given.len());
    for (parameter, datum) in arguments() {
        terms.push(match datum {
            Some(datum) => reader.term(datum, &parameter.ty)?,
            None => parameter.default.clone().ok_or_else(|| missing(kind, terms.len(), &clue.reference))?,
        });
    }
    Ok(terms)
}

fn missing(kind: &Kind, parameter: usize, Excerpt { text: written, span }: &Excerpt) -> Diagnostic {
    if kind.primary() == Some(parameter) {
        let hint = format!("write them after it, as in `{written} r1c1-r1c2`");
        return span.diagnostic(format!("`{written}` needs its cells")).with_hint(hint);
    }
    let Parameter { name, ty, .. } = &kind.parameters[parameter];
    let mut examples = kind.definition.example.iter().flat_map(|example| example.rule.lines());
    let example = examples.find(|line| line.starts_with(kind.name())).map(|line| format!(", as in `{line}`"));
    let hint = format!("it is {}{}", ty.described(), example.unwrap_or_default());
    span.diagnostic(format!("`{written}` needs `{name}`")).with_hint(hint)
}

/// Whether a formula stands where `kind` takes a clue, or several.
pub(super) fn names_clues(kind: &Kind, clue: &Use) -> Result<bool> {
    let names_one = |datum: Cow<Datum>| match &datum.value {
        DatumValue::List(items) => items.iter().any(Datum::is_formula),
        _ => datum.is_formula(),
    };
    let mut given = kind.parameters.iter().zip(assign(kind, clue)?);
    Ok(given.any(|(parameter, datum)| parameter.ty.holds_clues() && datum.is_some_and(names_one)))
}

/// The datum written for each parameter, if any.
fn assign<'a>(kind: &Kind, clue: &'a Use) -> Result<Vec<Option<Cow<'a, Datum>>>> {
    let mut given = Vec::from_iter(kind.parameters.iter().map(|_| None));
    if let Some(cells) = &clue.cells {
        let refused =
            || cells.span.diagnostic(format!("`{}` takes no cells straight after its name", kind.name()));
        given[kind.primary().ok_or_else(refused)?] = Some(Cow::Borrowed(cells));
    }
    let mut arguments = clue.arguments.iter().peekable();
    while let Some(Argument { word, value }) = arguments.next() {
        let total = || kind.primary().and(kind.index_of("total")).filter(|_| word.text == "sum");
        let named = kind.index_of(&word.text).or_else(total);
        let is_keyed = |parameter: &Parameter| parameter.keywords.contains(&word.text);
        let keyed =
            if named.is_some() && value.is_some() { None } else { kind.parameters.iter().position(is_keyed) };
        let is_ignored = || word.text == "stated" || kind.definition.ignored.contains(&word.text);
        let (index, datum) = match (named, keyed, value) {
            (Some(index), _, Some(value)) => (index, Cow::Borrowed(value)),
            (_, Some(index), _) => {
                (index, Cow::Owned(keyword(word, value.as_ref(), &kind.parameters[index].ty)?))
            }
            (Some(index), None, None) if kind.parameters[index].ty == Type::Boolean => {
                (index, Cow::Owned(true.to_datum(&word.span)))
            }
            (Some(index), None, None) => {
                let ty = &kind.parameters[index].ty;
                let bare = arguments
                    .next_if(|next| next.value.is_none())
                    .map(|next| next.word.text.to_datum(&next.word.span));
                let missing =
                    || word.diagnostic(format!("`{}` must be followed by {}", word.text, ty.described()));
                (index, Cow::Owned(bare.ok_or_else(missing)?))
            }
            (None, None, Some(_)) if is_ignored() => continue,
            (None, None, _) => return Err(unknown_word(kind, word)),
        };
        if given[index].replace(datum).is_some() {
            return Err(word.diagnostic(format!("`{}` is given twice", kind.parameters[index].name)));
        }
    }
    Ok(given)
}

/// `white` is that member of an enumeration; `sum 10` is a record with that `op` and that `value`.
fn keyword(word: &Excerpt, value: Option<&Datum>, ty: &Type) -> Result<Datum> {
    let member = word.text.to_datum(&word.span);
    match (ty, value) {
        (Type::Optional(inner), _) => keyword(word, value, inner),
        (Type::Record(_), _) => {
            let value = value.map(|value| ("value", value.clone()));
            Ok(Datum::record([("op", member)].into_iter().chain(value), &word.span))
        }
        (_, None) => Ok(member),
        (_, Some(value)) => Err(value.span.diagnostic(format!("`{}` takes no value", word.text))),
    }
}

fn unknown_word(kind: &Kind, word: &Excerpt) -> Diagnostic {
    let names = || {
        kind.parameters[..kind.parameters.len() - kind.implied]
            .iter()
            .map(|parameter| parameter.name.as_str())
    };
    let keywords = kind.parameters.iter().flat_map(|parameter| &parameter.keywords).map(String::as_str);
    let taken = if kind.parameters.is_empty() { "none".into() } else { names().join(", ") };
    word.diagnostic(format!("`{}` has no parameter `{}`", kind.name(), word.text))
        .with_hint(format!("it takes {taken}"))
        .suggesting(&word.text, names().chain(keywords).chain(["if", "unless"]))
}
