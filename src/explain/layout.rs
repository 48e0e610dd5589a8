//! Reads houses, pairs and excluded digits off the constraints of a model.

use clausoku_compiler::Grounding;
use clausoku_encodings::model::{Constraint, Literal, Posted, Var};
use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::source::Diagnostic;
use clausoku_logic::{House, HouseKind, Layout, Structure};
use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

/// A cell and a digit, by their places.
pub(super) type Place = (usize, usize);

/// What links can tell of some constraints.
pub(super) struct Reading {
    pub structure: Structure,
    /// The digits that a constraint on one cell rules out.
    pub excluded: Vec<Place>,
    /// The source of the first constraint that says more than this.
    pub beyond: Option<usize>,
}

/// Each of the `constraints` holds, and comes with its source.
pub(super) fn read<'a>(
    board: &Board,
    grounding: &Grounding,
    constraints: impl Iterator<Item = (&'a Posted, usize)>,
) -> Result<Reading, Diagnostic> {
    let cells = board.cells().map(|cell| (cell.row(), cell.column())).collect();
    let layout =
        Layout { cells, symbols: board.symbols().iter().copied().sorted().collect(), ..Layout::default() };
    let places: FxHashMap<Var, usize> = grounding.digits.iter().map(|own| own.1).zip(0..).collect();
    let (digits, mut excluded, mut beyond) = (0..layout.symbols.len(), Vec::new(), None);
    let (mut layout, mut seen) = (layout, FxHashSet::default());
    for (posted, source) in constraints {
        let cells =
            |vars: &[Var]| vars.iter().map(|var| places.get(var).copied()).collect::<Option<Vec<_>>>();
        let breaking = |literal: &Literal| {
            digits
                .clone()
                .filter(|&digit| (digit == literal.place as usize) != literal.positive)
                .collect_vec()
        };
        let vars = match &posted.constraint {
            Constraint::AllDifferent(vars) | Constraint::Table { vars, .. } => cells(vars),
            Constraint::Clause(literals) => cells(&literals.iter().map(|literal| literal.var).collect_vec()),
            _ => None,
        };
        let mut pairs = |[a, b]: [usize; 2], digits: &mut dyn Iterator<Item = Place>| {
            layout.pairs.extend(digits.map(|(first, second)| ([(a, first), (b, second)], source)));
        };
        match (&posted.constraint, vars.as_deref().filter(|cells| cells.iter().all_unique())) {
            (Constraint::Clause(literals), Some(&[cell])) => {
                excluded.extend(breaking(&literals[0]).into_iter().map(|digit| (cell, digit)))
            }
            (Constraint::Clause(literals), Some(&[a, b])) => {
                pairs([a, b], &mut iproduct!(breaking(&literals[0]), breaking(&literals[1])))
            }
            (Constraint::Table { allowed, .. }, Some(&[cell])) => {
                excluded.extend(allowed.iter().positions(|own| !own).map(|digit| (cell, digit)))
            }
            (Constraint::Table { allowed, .. }, Some(&[a, b])) => pairs(
                [a, b],
                &mut allowed
                    .iter()
                    .positions(|own| !own)
                    .map(|tuple| (tuple / digits.end, tuple % digits.end)),
            ),
            (Constraint::AllDifferent(_), Some(&[a, b])) if digits.end > 2 => {
                pairs([a, b], &mut digits.clone().map(|digit| (digit, digit)))
            }
            (Constraint::AllDifferent(_), Some(cells)) if cells.len() <= digits.end => {
                let cells = cells.iter().copied().sorted().collect_vec();
                if seen.insert(cells.clone()) {
                    let extras =
                        layout.houses.iter().filter(|own| matches!(own.kind, HouseKind::Extra(_))).count();
                    let kind =
                        house_kind(board, &cells.iter().map(|&cell| grounding.digits[cell].0).collect_vec());
                    layout.houses.push(House {
                        cells,
                        kind: kind.unwrap_or(HouseKind::Extra(extras)),
                        source,
                    });
                }
            }
            _ => beyond = beyond.or(Some(source)),
        }
    }
    let structure = Structure::new(&layout).map_err(|fault| Diagnostic::new(fault.to_string()))?;
    Ok(Reading { structure, excluded, beyond })
}

/// What ascending `cells` are called, if they are a full row, column or region.
pub(super) fn house_kind(board: &Board, cells: &[Cell]) -> Option<HouseKind> {
    let first = cells.first().filter(|_| cells.len() == board.symbols().len())?;
    let row = cells.iter().all(|cell| cell.row() == first.row()).then_some(HouseKind::Row(first.row()));
    let column =
        cells.iter().all(|cell| cell.column() == first.column()).then_some(HouseKind::Column(first.column()));
    row.or(column)
        .or_else(|| board.regions().iter().position(|region| region == cells).map(HouseKind::Region))
}
