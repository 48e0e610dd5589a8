//! Reads houses, pairs and excluded digits off the constraints of a model.

use clausoku_compiler::Grounding;
use clausoku_encodings::global::Global;
use clausoku_encodings::model::{Constraint, Literal, Posted, Var};
use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::source::Diagnostic;
use clausoku_logic::{House, HouseKind, Layout, Structure};
use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

/// A cell and a digit, by their indices.
pub(super) type CellDigit = (usize, usize);

/// What links can tell of some constraints.
pub(super) struct LinkModel {
    pub structure: Structure,
    /// The digits that a constraint on one cell rules out.
    pub excluded: Vec<CellDigit>,
    /// The source of the first constraint that says more than this.
    pub unsupported: Option<usize>,
}

/// Each of the `constraints` holds, and comes with its source.
pub(super) fn read<'a>(
    board: &Board,
    grounding: &Grounding,
    constraints: impl Iterator<Item = (&'a Posted, usize)>,
) -> Result<LinkModel, Diagnostic> {
    let cells = board.cells().map(|cell| (cell.row(), cell.column())).collect();
    let symbols = board.symbols().iter().copied().sorted().collect_vec();
    let (digits, mut layout) = (symbols.len(), Layout { cells, symbols, ..Layout::default() });
    let indices: FxHashMap<Var, usize> = grounding.digit_vars().into_iter().zip(0..).collect();
    let cells_of =
        |vars: &[Var]| vars.iter().map(|var| indices.get(var).copied()).collect::<Option<Vec<_>>>();
    let falsifying = |Literal { place, positive, .. }| {
        (0..digits).filter(move |&digit| (digit == place as usize) != positive)
    };
    let (mut excluded, mut unsupported, mut seen, mut extras) = (vec![], None, FxHashSet::default(), 0);
    let elements: FxHashMap<Var, &Global<Var>> =
        grounding.model.constraints().iter().filter_map(element).collect();
    for (Posted { constraint, .. }, source) in constraints {
        if let Constraint::Clause(literals) = constraint
            && let [Literal { var, place, positive: true }] = literals[..]
            && let Some(&Global::Element { letters, index, first, .. }) = elements.get(&var)
            && let (Some(letters), Some(&index)) = (cells_of(letters), indices.get(index))
        {
            for (letter, picking) in letters.into_iter().zip(*first..digits) {
                let others = (0..digits).filter(|&digit| digit != place as usize);
                match letter == index {
                    true => excluded.extend((picking != place as usize).then_some((index, picking))),
                    false => {
                        layout.pairs.extend(others.map(|digit| ([(index, picking), (letter, digit)], source)))
                    }
                }
            }
            continue;
        }
        if let Constraint::Global(global) = constraint
            && let Global::Sets { letters, sets } = &**global
            && let Some(cells) = cells_of(letters)
        {
            let never_meet = |&(a, b): &(usize, usize)| sets.iter().all(|set| set >> a & set >> b & 1 == 0);
            let clashes = iproduct!(0..digits, 0..digits).filter(never_meet).collect_vec();
            for ((a, b), &(first, second)) in iproduct!(cells.into_iter().tuple_combinations(), &clashes) {
                layout.pairs.push(([(a, first), (b, second)], source));
            }
        }
        let cells = match constraint {
            Constraint::AllDifferent(vars) | Constraint::Table { vars, .. } => cells_of(vars),
            Constraint::Clause(literals) => {
                cells_of(&literals.iter().map(|literal| literal.var).collect_vec())
            }
            _ => None,
        };
        let pair = |a, b| move |(first, second)| ([(a, first), (b, second)], source);
        match (constraint, cells.as_deref().filter(|cells| cells.iter().all_unique())) {
            (Constraint::Clause(literals), Some(&[cell])) => {
                excluded.extend(iproduct!([cell], falsifying(literals[0])))
            }
            (Constraint::Clause(literals), Some(&[a, b])) => layout
                .pairs
                .extend(iproduct!(falsifying(literals[0]), falsifying(literals[1])).map(pair(a, b))),
            (Constraint::Table { allowed, .. }, Some(&[cell])) => {
                excluded.extend(iproduct!([cell], allowed.iter().positions(|is_allowed| !is_allowed)))
            }
            (Constraint::Table { allowed, .. }, Some(&[a, b])) => {
                let forbidden = allowed.iter().positions(|is_allowed| !is_allowed);
                layout.pairs.extend(forbidden.map(|tuple| (tuple / digits, tuple % digits)).map(pair(a, b)))
            }
            (Constraint::AllDifferent(_), Some(&[a, b])) if digits > 2 => {
                layout.pairs.extend((0..digits).zip(0..digits).map(pair(a, b)))
            }
            (Constraint::AllDifferent(_), Some(cells)) if cells.len() <= digits => {
                let cells = cells.iter().copied().sorted().collect_vec();
                if seen.insert(cells.clone()) {
                    let named = cells.iter().map(|&cell| grounding.digits[cell]).map(|(cell, _)| cell);
                    let kind = house_kind(board, &named.collect_vec()).unwrap_or(HouseKind::Extra(extras));
                    extras += usize::from(matches!(kind, HouseKind::Extra(_)));
                    layout.houses.push(House { cells, kind, source });
                }
            }
            _ => unsupported = unsupported.or(Some(source)),
        }
    }
    let structure = Structure::new(&layout).map_err(|fault| Diagnostic::new(fault.to_string()))?;
    Ok(LinkModel { structure, excluded, unsupported })
}

/// The result of a constraint that picks one of some letters, and that constraint.
fn element(posted: &Posted) -> Option<(Var, &Global<Var>)> {
    let (Constraint::Global(global), None) = (&posted.constraint, posted.guard) else { return None };
    if let Global::Element { result, .. } = **global { Some((result, global)) } else { None }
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
