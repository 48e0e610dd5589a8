//! A setter's own formula compiles to the very model of the built-in kind that it restates.

use clausoku::{Compiled, Deadline, Options, Puzzle};
use clausoku_encodings::model::Model;

fn model(clue: &str, custom_rules: &str) -> Model {
    let puzzle = Puzzle::parse(
        "case",
        &format!("---\nformat: open-rules\n---\n```rules\nsudoku 9x9\n{clue}\n```\n{custom_rules}"),
    )
    .unwrap();
    let (model, _) = Compiled::new(&puzzle, &Options::default(), &Deadline::never()).unwrap().model();
    model
}

#[test]
fn a_killer_cage_has_one_model_however_it_is_written() {
    let formulas = [
        ("set<cell>", "(∀a,b∈cells: a≠b → D(a)≠D(b)) ∧ Σ_{c∈cells} D(c) = total"),
        ("set<cell>", "distinct_D(cells) ∧ sum_D(cells) = total"),
        ("list<cell>", "distinctAt(cells, λc:cell: D(c)) ∧ valueSum(cells) = total"),
        (
            "list<cell>",
            "(forall i,j in [0,|cells|): i<j implies D(cells[i]) != D(cells[j])) and (sum c in cells: V(c)) = total",
        ),
        ("set<cell>", "total = sum_D(cells) ∧ distinct_D(cells)"),
    ];
    for (cells, total) in [("r3c3-r3c4", 9), ("r4c4-r3c4-r3c3", 12), ("r3c3-r3c4-r4c4-r4c5-r5c5", 23)] {
        let built_in = model(&format!("cage {cells} total {total}"), "");
        assert!(built_in != model(&format!("cage {cells} total {}", total + 1), ""));
        for (ty, maths) in formulas {
            let custom = format!(
                "```custom-rules\n- id: killer\n  parameters: {{cells: {ty}, total: number}}\n  maths: |\n    {maths}\n```\n"
            );
            assert!(
                model(&format!("#killer {cells} total {total}"), &custom) == built_in,
                "{maths} on {cells}"
            );
        }
    }
}
