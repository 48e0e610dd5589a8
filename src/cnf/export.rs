//! The way out to other solvers: which formula is written, and in which language.

use clausoku_base::Deadline;
use clausoku_encodings::flatzinc;
use clausoku_encodings::model::{Constraint, Model, Var};
use clausoku_engine::{Strategy, agreeing};
use clausoku_language::source::printable;
use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::map::Entry;
use crate::compile::{BLOCKING, Compiled, Error};
use crate::seal::Seal;

/// What to export. Start from the default, which is the puzzle as DIMACS, and set fields.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Export {
    /// The language.
    pub to: Language,
    /// Whether one solution is forbidden, so that the formula is unsatisfiable just if that is the only one.
    pub uniqueness: bool,
    /// Whether it is narrowed by propagation first, as it is for a SAT backend.
    pub presolved: bool,
    /// Makes DIMACS into iCNF, with so many cubes: disjoint parts that have every solution between them.
    pub cubes: Option<usize>,
}

/// What other solvers read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    /// Clauses, for SAT solvers and model counters.
    #[default]
    Dimacs,
    /// Constraints, for CP solvers.
    Flatzinc,
}

impl Compiled {
    /// The puzzle as a DIMACS file that stands alone. The same puzzle always gives the same bytes.
    ///
    /// `c p show` lists the compared variables, so a projected model count is the number of
    /// solutions. A comment `c map D r1c1 5 12` says that literal 12 is true just where r1c1 has the
    /// digit 5; `V` lines do so for values, and `H` lines with the value 1 for shaded cells.
    pub fn export(&self, deadline: &Deadline) -> Result<Vec<u8>, Error> {
        self.export_as(Export::default(), deadline).map(Option::unwrap_or_default)
    }

    /// The same clauses as iCNF, with so many cubes.
    pub fn export_cubes(&self, count: usize, deadline: &Deadline) -> Result<Vec<u8>, Error> {
        self.export_as(Export { cubes: Some(count), ..Export::default() }, deadline)
            .map(Option::unwrap_or_default)
    }

    /// `None` if a solution is to be forbidden, and there is none.
    pub fn export_as(&self, export: Export, deadline: &Deadline) -> Result<Option<Vec<u8>>, Error> {
        if export.to == Language::Flatzinc && export.cubes.is_some() {
            return Err(Error::input("cubes are written as iCNF, and not as FlatZinc"));
        }
        let Some(model) = self.exported_model(export, deadline)? else { return Ok(None) };
        let forms = [
            (export.presolved, "form: presolved"),
            (
                export.uniqueness,
                "form: one solution is forbidden, so this is unsatisfiable just if the puzzle is unique",
            ),
        ];
        let forms =
            forms.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words.into()).collect();
        Ok(Some(match export.to {
            Language::Dimacs => self.clauses(&model, export.cubes, forms, deadline)?,
            Language::Flatzinc => self.flatzinc(&model, forms, deadline)?,
        }))
    }

    fn exported_model(&self, export: Export, deadline: &Deadline) -> Result<Option<Model>, Error> {
        // The bytes must not depend on how a search was set up.
        let mut plain = self.clone();
        let settings = &mut plain.problem.settings;
        (settings.strategy, settings.is_parallel, settings.seed) = (Strategy::default(), false, 0);
        settings.presolve = export.presolved;
        let mut model = plain.problem.model_for_sat(&[], &self.compared, deadline)?;
        if export.uniqueness {
            let Some(places) = plain.search(&[], &self.compared, deadline)?.next_solution()? else {
                return Ok(None);
            };
            self.solution(&places, deadline)?;
            let differs = agreeing(&self.compared, &places).map(|literal| !literal).collect();
            model.post(Constraint::Clause(differs), None, self.problem.derived + BLOCKING);
        }
        Ok(Some(model))
    }

    /// The title and the warnings.
    pub(super) fn remarks(&self) -> impl Iterator<Item = String> {
        let warnings =
            self.warnings.iter().map(|warning| format!("warning: {}", printable(warning.message())));
        chain(self.puzzle.title().map(|title| format!("title: {}", printable(title))), warnings)
    }

    fn flatzinc(&self, model: &Model, forms: Vec<String>, deadline: &Deadline) -> Result<Vec<u8>, Error> {
        let entries = self.map_of_cells().chain(self.map_of_unknowns());
        let entries = entries.filter(|entry| self.compared.contains(&entry.literal.var)).collect_vec();
        let of_cells = entries.iter().rev().filter(|entry| ["D", "V", "H"].contains(&&*entry.name));
        let names: FxHashMap<Var, String> =
            of_cells.map(|entry| (entry.literal.var, format!("{}_{}", entry.name, entry.key))).collect();
        let name = |var: Var| names.get(&var).cloned().unwrap_or_else(|| format!("u{}", var.index()));
        let map = entries.iter().filter(|entry| entry.name != "D").map(
            |Entry { name: whole, key, value, literal, .. }| {
                let (sign, taken) = (
                    if literal.positive { "=" } else { "!=" },
                    model.domain(literal.var)[literal.place as usize],
                );
                format!("map {whole} {key} {value} {}{sign}{taken}", name(literal.var))
            },
        );
        let comments =
            chain!(["clausoku flatzinc version 1".into(), Seal::Export.blank()], self.remarks(), forms, map);
        let shown = self.compared.iter().map(|&var| (var, name(var))).unique().collect_vec();
        let comments: String = comments.map(|comment| format!("% {comment}\n")).collect();
        let mut file = (comments + &flatzinc::write(model, &shown, deadline)?).into_bytes();
        Seal::Export.close(&mut file);
        Ok(file)
    }
}
