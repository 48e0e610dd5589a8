//! The parts of an answer that only the evaluator needs, written so that each value keeps its type.

use clausoku_language::puzzle::{Answer, Cell, Number, Value, Witness};
use serde_json::{Value as Json, json};

pub(super) fn write(answer: &Answer) -> Json {
    let witness = |Witness { clue, name, value }: &Witness| json!([clue, name, typed(value)]);
    json!({
        "hidden": answer.hidden.iter().map(|(name, value)| (name, typed(value))).collect::<Json>(),
        "witnesses": answer.witnesses.iter().map(witness).collect::<Json>(),
    })
}

/// Adds them to `answer`, or says that they are malformed.
pub(super) fn read(evidence: &Json, answer: &mut Answer) -> Option<()> {
    for (name, item) in evidence["hidden"].as_object()? {
        answer.hidden.insert(name.clone(), value(item)?);
    }
    for witness in evidence["witnesses"].as_array()? {
        let (clue, name) = (witness[0].as_str()?.into(), witness[1].as_str()?.into());
        answer.witnesses.push(Witness { clue, name, value: value(&witness[2])? });
    }
    Some(())
}

fn typed(value: &Value) -> Json {
    match value {
        // No space holds an expression, so none is ever chosen.
        Value::Absent | Value::Expression(_) => Json::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => number.to_string().into(),
        Value::Cell(cell) => cell.to_string().into(),
        Value::Text(text) => json!({ "text": **text }),
        Value::List(items) => items.iter().map(typed).collect(),
        Value::Set(items) => json!({ "set": items.iter().map(typed).collect::<Json>() }),
        Value::Record(fields) => {
            json!({ "record": fields.iter().map(|(name, item)| (&**name, typed(item))).collect::<Json>() })
        }
    }
}

fn value(typed: &Json) -> Option<Value> {
    let values = |items: &[Json]| items.iter().map(value).collect::<Option<Vec<_>>>();
    Some(match typed {
        Json::Null => Value::Absent,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(_) => return None,
        Json::String(text) => Cell::parse(text).map(Value::Cell).or(Number::parse(text).map(Value::Number))?,
        Json::Array(items) => Value::List(values(items)?.into()),
        Json::Object(tagged) => match tagged.iter().next().map(|(tag, item)| (tag.as_str(), item))? {
            ("text", Json::String(text)) => Value::Text(text.as_str().into()),
            ("set", Json::Array(items)) => Value::set(values(items)?),
            ("record", Json::Object(fields)) => {
                let field = |(name, typed): (&String, _)| Some((name.as_str().into(), value(typed)?));
                Value::Record(fields.iter().map(field).collect::<Option<_>>()?)
            }
            _ => return None,
        },
    })
}
