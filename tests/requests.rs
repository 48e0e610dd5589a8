//! Requests and responses in their JSON form, and the schemas that describe them.

use std::{env, fs};

use clausoku::request::{Request, Response, Session};
use clausoku::{Deadline, Options};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

const UNIQUE: &str =
    "sudoku 4x4\ngivens r4c4=1\nthermo r1c1..r1c4\ncage r2c1-r3c1 total 5\nrule D(r3c3) > D(r3c4)";

fn respond(request: Value) -> Value {
    let request = serde_json::from_value(request).unwrap();
    serde_json::to_value(Session::new(Options::default()).respond(&request, &Deadline::never())).unwrap()
}

fn ask(text: &str, query: Value) -> Value {
    respond(json!({ "puzzle": { "text": text }, "query": query }))
}

/// `CLAUSOKU_BLESS=1` rewrites them.
#[test]
fn the_schemas_are_those_of_the_types() {
    let request =
        SchemaSettings::draft07().for_deserialize().into_generator().into_root_schema_for::<Request>();
    let response =
        SchemaSettings::draft07().for_serialize().into_generator().into_root_schema_for::<Response>();
    for (name, schema) in [("request", request), ("response", response)] {
        let path = format!("{}/schema/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
        let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if env::var_os("CLAUSOKU_BLESS").is_some_and(|value| value == "1") {
            fs::write(&path, &text).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap() == text,
            "{path} is stale: run this test with CLAUSOKU_BLESS=1"
        );
    }
}

#[test]
fn every_query_gives_the_warnings_however_it_ends() {
    let text = "---\nwarnings: [a rule was lost]\n---\nsudoku 4x4\ngivens r1c1=1";
    let schema = serde_json::to_value(schemars::schema_for!(Request)).unwrap();
    let queries = schema["$defs"]["Query"]["oneOf"].as_array().unwrap();
    assert!(queries.len() > 20);
    let samples = json!({
        "to": "json", "certificate": { "manifest": "", "formula": "", "proof": "" }, "output": { "text": "" },
        "number": 1, "view": "rn", "ratings": ["w"], "base": "r21", "statement": "r1c2<>1",
        "edit": { "type": "givens", "cells": [] },
    });
    for query in queries {
        let mut fields = json!({ "type": query["properties"]["type"]["const"] });
        for name in query["required"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str)
            .filter(|&name| name != "type")
        {
            fields[name] = samples[name].clone();
        }
        for timeout in [Value::Null, 0.into()] {
            let response =
                respond(json!({ "puzzle": { "text": text }, "query": fields, "timeout": timeout }));
            let warnings = response["warnings"].as_array().unwrap();
            assert!(
                warnings.len() == 1 && warnings[0].to_string().contains("a rule was lost"),
                "{fields}: {response}"
            );
        }
    }
}

#[test]
fn a_field_that_a_query_does_not_take_is_refused() {
    for request in [
        json!({ "puzzle": { "text": "" }, "query": { "type": "solve", "limit": 3 } }),
        json!({ "puzzle": { "text": "" }, "query": { "type": "solve" }, "backend": "sh" }),
        json!({ "puzzle": { "text": "" }, "query": { "type": "solve" }, "timeout": -1 }),
    ] {
        assert!(serde_json::from_value::<Request>(request.clone()).is_err(), "{request}");
    }
}

#[test]
fn a_fault_is_located_and_gives_no_verdict() {
    let response = ask("sudoku 4x4\ntermo r1c1-r1c2", json!({ "type": "unique" }));
    assert_eq!((&response["error"]["line"], &response["error"]["text"]), (&json!(2), &json!("termo")));
    assert!(response.get("verdict").is_none());
}

#[cfg(feature = "cadical")]
#[test]
fn a_certificate_goes_out_and_back_as_json() {
    let mut certificate = ask(UNIQUE, json!({ "type": "certify" }))["certificate"].take();
    assert_eq!(ask(UNIQUE, json!({ "type": "verify", "certificate": certificate }))["verified"], true);
    certificate["proof"] = "".into();
    assert_eq!(ask(UNIQUE, json!({ "type": "verify", "certificate": certificate }))["verified"], false);
}

#[test]
fn a_picture_comes_only_on_request() {
    let query = json!({ "type": "unique" });
    assert!(ask(UNIQUE, query.clone()).get("svg").is_none());
    let response = respond(json!({ "puzzle": { "text": UNIQUE }, "query": query, "picture": true }));
    assert!(response["verdict"] == "unique" && response["svg"].as_str().unwrap().contains("<svg"));
}

#[test]
fn candidates_leave_out_the_lists_that_a_puzzle_lacks() {
    let response = ask(UNIQUE, json!({ "type": "candidates" }));
    assert!(response["candidates"].is_array());
    for field in ["counts", "values", "value_counts", "shading", "shading_counts"] {
        assert_eq!(response.get(field), None, "{field}");
    }
}
