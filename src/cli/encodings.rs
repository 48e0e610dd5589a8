//! Choosing encodings, and the table that compares them.

use std::time::Duration;

use clausoku::{EncodingCost, Encodings, UnknownEncoding, Verdict};
use itertools::Itertools;
use serde_json::{Value, json};

use super::report::Report;

/// Checks one `FAMILY=NAME`.
pub fn setting(text: &str) -> Result<String, UnknownEncoding> {
    Encodings::default().set(text).map(|()| text.into())
}

/// The help for `--encoding`, which lists the alternatives.
pub fn help() -> String {
    let families = Encodings::default().chosen().map(|(family, default)| {
        let others = Encodings::alternatives().filter(|&(own, name)| own == family && name != default);
        format!("  {family}: {default} (default), {}", others.map(|(_, name)| name).join(", "))
    });
    format!("How to write a family of constraints as clauses; may be repeated\n{}", families.format("\n"))
}

/// The solver's time for each alternative: so much that all of them fit well within the puzzle's limit.
pub fn patience(timeout: Option<Duration>) -> Duration {
    let shares = Encodings::alternatives().count() as u32;
    timeout.map_or(Duration::from_secs(10), |timeout| timeout / shares)
}

pub fn print(costs: &[EncodingCost], report: &mut Report) {
    let milliseconds = |cost: &EncodingCost| (cost.time.as_secs_f64() * 1e6).round() / 1e3;
    let objects = costs.iter().map(|cost| {
        json!({
            "family": cost.family,
            "name": cost.name,
            "chosen": cost.is_chosen,
            "variables": cost.variables,
            "clauses": cost.clauses,
            "literals": cost.literals,
            "verdict": cost.verdict.to_string(),
            "solve_ms": milliseconds(cost),
        })
    });
    report.field("encodings", objects.collect::<Value>());
    if costs.is_empty() {
        return report.line("every encoding gives this puzzle the same clauses");
    }
    let mut row = |[family, name, variables, clauses, literals, time, verdict]: [&str; 7]| {
        report.line(format_args!(
            "{family:13} {name:13} {variables:>9} {clauses:>9} {literals:>9} {time:>10}  {verdict}"
        ));
    };
    row(["family", "encoding", "variables", "clauses", "literals", "solve ms", "verdict"]);
    for cost in costs {
        let name = format!("{}{}", cost.name, if cost.is_chosen { " *" } else { "" });
        let [variables, clauses, literals] =
            [cost.variables, cost.clauses, cost.literals].map(|size| size.to_string());
        let time =
            format!("{}{:.1}", if cost.verdict == Verdict::Unknown { ">" } else { "" }, milliseconds(cost));
        row([cost.family, &name, &variables, &clauses, &literals, &time, &cost.verdict.to_string()]);
    }
    report.line("* the encoding in use");
}
