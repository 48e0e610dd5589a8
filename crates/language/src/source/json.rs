//! A diagnostic as JSON has it.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::diagnostic::{Diagnostic, Location};

const LONGEST_QUOTE: usize = 200;

/// What is wrong or worth knowing, and where.
#[derive(Serialize, JsonSchema)]
struct DiagnosticJson<'a> {
    message: &'a str,
    #[serde(flatten)]
    location: Option<LocationJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
struct LocationJson<'a> {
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
        let location = self.location().map(|Location { file, line, column, text }| LocationJson {
            file,
            line,
            column,
            text: text.chars().take(LONGEST_QUOTE).collect(),
        });
        DiagnosticJson { message: self.message(), location, hint: self.hint() }.serialize(serializer)
    }
}

impl JsonSchema for Diagnostic {
    fn schema_name() -> Cow<'static, str> {
        "Diagnostic".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        DiagnosticJson::json_schema(generator)
    }
}
