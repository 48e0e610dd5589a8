//! What a parameter is when a clue leaves it out.
//!
//! A default is a value or a formula. Open Rules pages write an English sentence instead, and
//! then its first word counts.

use super::arguments::{self, Reader};
use crate::lang::{Expr, Scope, Term, Type};
use crate::puzzle::{Datum, DatumValue, Number, ParameterDefinition, Value};
use crate::source::Diagnostic;
use crate::source::yaml::{Content, Node};

/// `None` where the parameter must be given.
pub(super) fn read(
    parameter: &ParameterDefinition,
    ty: &Type,
    scope: &Scope,
) -> Result<Option<Term>, Diagnostic> {
    let absent = matches!(ty, Type::Optional(_)).then(|| Expr::constant(Value::Absent, &parameter.name.span));
    let Some(node) = &parameter.default else { return Ok(absent) };
    let typed = |datum: &Datum| Reader::plain(scope).term(datum, ty);
    let Content::Scalar(written) = &node.content else { return typed(&datum(node)).map(Some) };
    if written.text.starts_with("Required") {
        return Ok(None);
    }
    let value = |value| typed(&Datum { value, span: node.span.clone() }).ok();
    if let Some(term) = value(scalar(&written.text)).or_else(|| value(DatumValue::Text(written.text.clone())))
    {
        return Ok(Some(term));
    }
    let formula = arguments::formula(written, ty, scope);
    let is_sentence = written.text.trim_end().ends_with('.') || written.text.starts_with("Empty ");
    if formula.is_ok() || !is_sentence {
        return formula.map(Some);
    }
    let first = written.text.split([' ', ';', ',']).next().unwrap_or("").trim_matches(['.', '"', '`']);
    let leading = if first == "Empty" && absent.is_none() { DatumValue::List(vec![]) } else { scalar(first) };
    Ok(value(leading).or_else(|| value(scalar(&first.to_lowercase()))).or(absent))
}

fn scalar(text: &str) -> DatumValue {
    let boolean = text.parse().ok().map(DatumValue::Bool);
    boolean
        .or_else(|| Number::parse(text).map(DatumValue::Number))
        .unwrap_or_else(|| DatumValue::Text(text.into()))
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
