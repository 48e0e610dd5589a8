//! What a parameter is when a clue leaves it out.
//!
//! A default is a value or a formula. Open Rules pages write an English sentence instead, and
//! then its first word counts.

use super::data;
use super::data::Reader;
use crate::formula::{Expr, Scope, Term, Type};
use crate::puzzle::{Datum, DatumValue, Number, ParameterDefinition, Value};
use crate::source::Result;
use crate::source::yaml::{Content, Node};

/// `None` where the parameter must be given.
pub(super) fn read(parameter: &ParameterDefinition, ty: &Type, scope: &Scope) -> Result<Option<Term>> {
    let absent = matches!(ty, Type::Optional(_)).then(|| Expr::constant(Value::Absent, &parameter.name.span));
    let Some(node) = &parameter.default else { return Ok(absent) };
    let typed = |datum: &Datum| Reader::new(scope, std::iter::empty(), None).term(datum, ty);
    let Content::Scalar(written) = &node.content else { return typed(&datum(node)).map(Some) };
    if written.text.starts_with("Required") {
        return Ok(None);
    }
    let value = |value| typed(&Datum { value, span: node.span.clone() }).ok();
    let text = written.text.trim_end();
    let is_sentence = text.ends_with('.') || text.starts_with("Empty ");
    let bare = || value(scalar(text)).or_else(|| value(DatumValue::Text(text.into())));
    if let Some(term) = (!is_sentence && !text.starts_with('"')).then(bare).flatten() {
        return Ok(Some(term));
    }
    let formula = data::formula(written, ty, scope);
    if formula.is_ok() || !is_sentence {
        return formula.map(Some);
    }
    let first = text.split([' ', ';', ',']).next().unwrap_or("").trim_matches(['.', '`']);
    let leading = match text.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        Some((quoted, _)) => value(DatumValue::Text(quoted.into())),
        None if first == "Empty" && absent.is_none() => value(DatumValue::List(vec![])),
        // Any word would do for a string, so only a quoted one counts.
        None if Type::Text.fits(ty) => None,
        None => {
            let word = first.trim_matches('"');
            value(scalar(word)).or_else(|| value(scalar(&word.to_lowercase())))
        }
    };
    Ok(leading.or(absent))
}

fn scalar(text: &str) -> DatumValue {
    let number = || Number::parse(text).map(DatumValue::Number);
    text.parse().ok().map(DatumValue::Bool).or_else(number).unwrap_or_else(|| DatumValue::Text(text.into()))
}

fn datum(node: &Node) -> Datum {
    let value = match &node.content {
        Content::Null => DatumValue::Null,
        Content::Scalar(text) => scalar(&text.text),
        Content::List(items) => DatumValue::List(items.iter().map(datum).collect()),
        Content::Map(entries) => {
            DatumValue::Record(entries.iter().map(|(key, value)| (key.clone(), datum(value))).collect())
        }
    };
    Datum { value, span: node.span.clone() }
}
