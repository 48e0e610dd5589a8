//! A diagnostic as JSON has it.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::diagnostic::Diagnostic;

const LONGEST_QUOTE: usize = 200;

/// What is wrong or worth knowing, and where.
#[derive(Serialize, JsonSchema)]
struct Written<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Option<Place<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
struct Place<'a> {
    file: &'a str,
    /// From 1.
    line: usize,
    /// In characters, from 1.
    column: usize,
    /// The offending text, cut short if it is long.
    text: String,
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let place = self.location().map(|at| Place {
            file: at.file,
            line: at.line,
            column: at.column,
            text: at.text.chars().take(LONGEST_QUOTE).collect(),
        });
        Written { message: self.message(), place, hint: self.hint() }.serialize(serializer)
    }
}

impl JsonSchema for Diagnostic {
    fn schema_name() -> Cow<'static, str> {
        "Diagnostic".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Written::json_schema(generator)
    }
}
