//! What there is to show of each clue: its figures, and its entry in the key.
//!
//! Every clue shows, on the board or in the key, unless its kind's drawing says that it needs nothing.

use std::collections::BTreeMap;

use clausoku_base::Deadline;
use clausoku_language::puzzle::{Board, Cell, Clue, Condition, Puzzle, Statement, Use};
use clausoku_language::rules::{Form, Style, Theory, Usage};
use clausoku_language::source::Failure;
use itertools::Itertools;

use super::figures::{Figure, FigureBuilder};
use super::outline::outlines;

/// A clue or a declaration, as it is drawn.
pub struct Depiction {
    /// The place of the clue in the puzzle.
    pub clue: Option<usize>,
    /// Its entry in the key.
    pub caption: String,
    /// Whether it is negated, conditional or only mentioned.
    pub is_qualified: bool,
    pub figures: Vec<Figure>,
}

impl Depiction {
    fn new(clue: Option<usize>, caption: String, is_qualified: bool, mut figures: Vec<Figure>) -> Self {
        let notes =
            figures.extract_if(.., |figure| figure.form == Form::Note).map(|note| note.text).join(", ");
        let caption = if notes.is_empty() { caption } else { format!("{caption}: {notes}") };
        Self { clue, caption, is_qualified, figures }
    }
}

pub fn depict(puzzle: &Puzzle, theory: &Theory, deadline: &Deadline) -> Result<Vec<Depiction>, Failure> {
    let (mut builder, mut default_colours) = (FigureBuilder::new(theory, deadline), BTreeMap::new());
    let (mut usages, mut all) = (vec![None; puzzle.clues.len()], Vec::new());
    for usage in &theory.usages {
        match usage.clue {
            Some(place) => usages[place] = Some(usage),
            None => {
                let figures = builder.figures(usage)?.filter(|figures| !figures.is_empty());
                all.extend(figures.map(|figures| Depiction::new(None, usage.kind().into(), false, figures)));
            }
        }
    }
    let embedded = theory.embedded.iter().into_group_map_by(|inner| inner.clue);
    for (place, (clue, usage)) in puzzle.clues.iter().zip(usages).enumerate() {
        let name = usage.map_or(clue.name(), |usage| short_name(usage.kind()));
        let caption = qualified(&clue.statement, name);
        let caption = if clue.asserted { caption } else { format!("maybe {}: {caption}", clue.name()) };
        let mut is_qualified =
            !clue.asserted || matches!(clue.statement, Statement::Not(_) | Statement::Provided(..));
        let mut drawn = Vec::new();
        for drawing in theory.drawings.iter().filter(|drawing| drawing.clue == Some(place)) {
            drawn.extend(builder.drawn(drawing)?);
        }
        let needs_nothing = usage.map(Usage::marks).transpose()?.flatten().is_some_and(<[_]>::is_empty);
        if !is_qualified && needs_nothing && drawn.is_empty() {
            continue;
        }
        let inner = inner_figures(embedded.get(&Some(place)).map_or(&[], Vec::as_slice), name, &mut builder)?;
        let mut figures = match usage.map(|usage| builder.figures(usage)).transpose()?.flatten() {
            Some(figures) if !is_qualified || figures.iter().any(|figure| figure.form != Form::Note) => {
                figures
            }
            _ if !drawn.is_empty() => vec![],
            _ if !inner.is_empty() => {
                is_qualified = true;
                inner
            }
            _ => {
                let colour = || {
                    default_colours.entry(caption.clone()).or_insert_with(|| builder.next_colour()).clone()
                };
                labelled(clue, name, usage.is_some_and(Usage::is_line), &theory.board, colour)
            }
        };
        figures.append(&mut drawn);
        let first = figures.iter().find_map(|figure| figure.groups.first()).map(|cells| cells[0]);
        if let Some(cell) = first.filter(|_| is_negated(&clue.statement)) {
            // It goes before other labels, since a cell has room for only two.
            figures.insert(1, label(cell, "not", None));
        }
        all.push(Depiction::new(Some(place), caption, is_qualified, figures));
    }
    letter_board_covers(&mut all, &theory.board);
    Ok(all)
}

/// The figures of the clues inside another, whose name stands on the cell that they use most. A heap of them would
/// hide the board, and is only a frame.
fn inner_figures(inner: &[&Usage], name: &str, builder: &mut FigureBuilder) -> Result<Vec<Figure>, Failure> {
    const MOST_DRAWN: usize = 4;
    let mut drawn = Vec::new();
    for usage in inner {
        let mut figures = builder.figures(usage)?.unwrap_or_default();
        figures.retain(|figure| figure.form != Form::Note);
        drawn.extend((!figures.is_empty()).then_some(figures));
    }
    let cells = drawn.iter().flatten().flat_map(|figure| figure.groups.iter().flatten().copied());
    let uses = cells.clone().counts();
    let Some(anchor) = cells.rev().max_by_key(|cell| uses[cell]) else { return Ok(vec![]) };
    let mut figures = match drawn.len() {
        ..=MOST_DRAWN => drawn.into_iter().flatten().collect(),
        _ => vec![frames(vec![anchor], builder.next_colour())],
    };
    figures.insert(1, label(anchor, name, None));
    Ok(figures)
}

fn frames(cells: Vec<Cell>, colour: String) -> Figure {
    let style = Style { colour: Some(colour), fill: Some("none".into()), size: None };
    Figure { form: Form::Square, style, groups: vec![cells], text: String::new() }
}

/// A custom kind's `#id` or address, as a word.
fn short_name(kind: &str) -> &str {
    kind.trim_end_matches(".md").rsplit(['/', '#']).next().unwrap_or(kind)
}

fn qualified(statement: &Statement, name: &str) -> String {
    match statement {
        Statement::Use(Use { channel: Some((channel, _)), .. }) => format!("{name} on {}", channel.name()),
        Statement::Use(_) => name.into(),
        Statement::Formula(formula) => format!("{name}: {}", formula.text.split_whitespace().format(" ")),
        Statement::Not(inner) => format!("not {}", qualified(inner, name)),
        Statement::Provided(Condition { unless, test, .. }, inner) => {
            format!("{} {} {}", qualified(inner, name), if *unless { "unless" } else { "if" }, test.name())
        }
    }
}

fn is_negated(statement: &Statement) -> bool {
    match statement {
        Statement::Not(inner) => !is_negated(inner),
        Statement::Provided(_, inner) => is_negated(inner),
        _ => false,
    }
}

fn label(cell: Cell, text: &str, colour: Option<String>) -> Figure {
    let style = Style { colour, ..Style::default() };
    Figure { form: Form::Label, style, groups: vec![vec![cell]], text: text.into() }
}

/// The cells in its arguments, or in its formula.
pub fn named_cells(clue: &Clue, board: &Board) -> Vec<Cell> {
    let mut statement = &clue.statement;
    while let Statement::Not(inner) | Statement::Provided(_, inner) = statement {
        statement = inner;
    }
    let Statement::Formula(formula) = statement else { return clue.cells() };
    let code = formula.text.lines().flat_map(|line| line.split('#').next());
    let words = code.flat_map(|line| line.split(|sign: char| !sign.is_alphanumeric() && sign != '.'));
    let cells = words.filter_map(|word| {
        let (from, to) = word.split_once("..").unwrap_or((word, word));
        board.run(Cell::parse(from)?, Cell::parse(to)?)
    });
    cells.flatten().unique().collect()
}

/// The default: the clue's name, and a line through its cells, an area over them, or a frame in each if
/// they lie apart. A clue that covers half the board would only hide the others, and is left to the key.
fn labelled(
    clue: &Clue,
    name: &str,
    is_line: bool,
    board: &Board,
    colour: impl FnOnce() -> String,
) -> Vec<Figure> {
    let cells = named_cells(clue, board);
    if cells.is_empty() || cells.len() > (board.cells().count() / 2).max(9) {
        return vec![];
    }
    let form = match (is_line, outlines(&cells, 0.0).len()) {
        (true, _) => Form::Line,
        (_, 1) => Form::Area,
        _ => Form::Square,
    };
    let style = Style { colour: Some(colour()), fill: Some("none".into()), size: None };
    let tag = label(cells[0], name, style.colour.clone());
    vec![Figure { form, style, groups: vec![cells], text: String::new() }, tag]
}

/// Areas of one kind that would colour the whole board tell nothing, unless they cut it into pieces as a
/// jigsaw does. Their cells get a letter for each group instead. Disjoint groups, which solvers know by
/// their rule, are left to the key.
fn letter_board_covers(all: &mut [Depiction], board: &Board) {
    let is_area = |figure: &Figure| [Form::Area, Form::Square].contains(&figure.form);
    let place_in_region =
        |cell: &Cell| board.regions().iter().find_map(|region| region.iter().position(|own| own == cell));
    for alike in all.iter_mut().into_group_map_by(|depiction| depiction.caption.clone()).into_values() {
        let figures = alike.iter().flat_map(|depiction| &depiction.figures);
        let groups = figures.filter(|figure| is_area(figure)).flat_map(|area| &area.groups).collect_vec();
        let count = groups.len();
        let cells = groups.iter().copied().flatten().filter(|&&cell| board.contains(cell));
        let is_jigsaw =
            cells.clone().all_unique() && groups.iter().all(|area| outlines(area, 0.0).len() <= 2);
        if cells.count() < board.cells().count() || count < 2 || is_jigsaw {
            continue;
        }
        let are_disjoint_groups = groups.iter().all(|group| {
            group.len() > 1 && matches!(group.iter().map(place_in_region).all_equal_value(), Ok(Some(_)))
        });
        let mut letters = ('A'..='Z').chain('a'..='z').cycle();
        for depiction in alike {
            let areas = depiction.figures.extract_if(.., |figure| is_area(figure)).collect_vec();
            if are_disjoint_groups {
                depiction.caption += ": the cells at each place of the regions";
                continue;
            }
            let lettered = areas.iter().flat_map(|area| {
                let letter = letters.next().map(String::from).unwrap_or_default();
                let numbered =
                    area.groups.iter().zip(1..).map(move |(group, number)| match area.groups.len() {
                        1 => (group, letter.clone()),
                        _ => (group, format!("{letter}{number}")),
                    });
                numbered.map(|(group, text)| Figure {
                    form: Form::Label,
                    style: area.style.clone(),
                    groups: group.iter().map(|&cell| vec![cell]).collect(),
                    text,
                })
            });
            depiction.figures = lettered.chain(std::mem::take(&mut depiction.figures)).collect();
            depiction.caption += ": groups by letter";
        }
    }
}
