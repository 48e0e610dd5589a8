//! The numbers of a clue, as fields that a setter can fill in.

use clausoku_language::puzzle::{BLANK, Clue, Datum, DatumValue};
use clausoku_language::source::Span;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::datum::parse_number;
use crate::results::{Result, ensure};

/// A number, a `?` or a list of those, among the arguments of a clue.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct NumberField {
    /// The parameter or the key that it stands under.
    pub name: String,
    /// With spaces between the members of a list.
    pub value: String,
    #[serde(skip)]
    pub(super) span: Span,
    #[serde(skip)]
    is_list: bool,
}

/// In the order written.
pub fn numbers_of(clue: &Clue) -> Vec<NumberField> {
    let mut fields = Vec::new();
    for argument in clue.statement.inner_use().iter().flat_map(|rule| &rule.arguments) {
        argument.value.iter().for_each(|value| gather(&argument.word.text, value, &mut fields));
    }
    fields
}

fn gather(name: &str, datum: &Datum, fields: &mut Vec<NumberField>) {
    let number = |datum: &Datum| match datum.value {
        DatumValue::Number(number) => Some(number.to_string()),
        _ => datum.is_blank().then(|| BLANK.to_owned()),
    };
    let field = |value, is_list| NumberField { name: name.into(), value, span: datum.span.clone(), is_list };
    match &datum.value {
        DatumValue::List(items) => match items.iter().map(number).collect::<Option<Vec<_>>>() {
            Some(numbers) if !numbers.is_empty() => fields.push(field(numbers.join(" "), true)),
            _ => items.iter().for_each(|item| gather(name, item, fields)),
        },
        DatumValue::Record(entries) => {
            entries.iter().for_each(|(key, value)| gather(&key.text, value, fields))
        }
        _ => fields.extend(number(datum).map(|value| field(value, false))),
    }
}

impl NumberField {
    /// What was typed for it, as a case file has it. Nothing at all is a `?`.
    pub(super) fn rewritten(&self, typed: &str) -> Result<String> {
        let words =
            typed.split(|next: char| next.is_whitespace() || next == ',').filter(|word| !word.is_empty());
        let words = words.pad_using(1, |_| BLANK).collect_vec();
        for word in words.iter().filter(|&&word| word != BLANK) {
            parse_number(&self.span, word)?;
        }
        ensure!(self.is_list || words.len() == 1, self.span, "`{}` is one number", self.name);
        Ok(if self.is_list { format!("[{}]", words.join(", ")) } else { words[0].into() })
    }
}
