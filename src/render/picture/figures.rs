//! What there is to draw of each clue: its kind's marks, worked out for its arguments.
//!
//! Every clue shows, on the board or in the key, unless its kind's drawing says that it needs nothing.

use std::sync::Arc;

use clausoku_encodings::Deadline;
use itertools::Itertools;

use super::outline::outlines;
use crate::eval;
use crate::lang::{Expr, Function, Term};
use crate::puzzle::{BLANK, Board, Cell, Clue, Condition, Puzzle, Statement, Test, Value};
use crate::query::{Error, Options};
use crate::rules::{Form, Mark, Style, Theory, Usage};
use crate::source::Failure;

/// Is written for each `?`, so that the clue can be bound, and is drawn as `?` again.
const UNCHOSEN: i64 = -987_654_321;

/// Colours for marks that have none, so that neighbours differ.
pub const PALETTE: [&str; 8] =
    ["#5c8fd6", "#e08a3c", "#58a868", "#c864b4", "#c9a227", "#3aa8b0", "#d9605a", "#8a73d1"];

/// One shape, on one group of cells or more.
pub struct Figure {
    pub form: Form,
    pub style: Style,
    /// None is empty. A closed line ends with its first cell.
    pub groups: Vec<Vec<Cell>>,
    pub text: String,
}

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

/// Binds the puzzle, even if it has a `?` or a rule that was not read.
pub fn bind(puzzle: &Puzzle, options: &Options) -> Result<Theory, Error> {
    let mut filled = puzzle.clone();
    filled.clues.iter_mut().for_each(|clue| clue.statement.fill(UNCHOSEN.into()));
    Ok(Theory::bind(&filled, &options.catalogue, options.integer_bound.map(i64::from))?)
}

pub fn depict(puzzle: &Puzzle, theory: &Theory, deadline: &Deadline) -> Result<Vec<Depiction>, Error> {
    let mut sketcher = Sketcher { theory, deadline, colours: PALETTE.iter().cycle() };
    let (mut usages, mut all) = (vec![None; puzzle.clues.len()], Vec::new());
    for usage in &theory.usages {
        match usage.clue {
            Some(place) => usages[place] = Some(usage),
            None => all.extend(sketcher.figures(usage)?.filter(|own| !own.is_empty()).map(|figures| {
                Depiction { clue: None, caption: usage.kind().into(), is_qualified: false, figures }
            })),
        }
    }
    for (place, (clue, usage)) in puzzle.clues.iter().zip(usages).enumerate() {
        let name = usage.map_or(clue.name(), |usage| short_name(usage.kind()));
        let caption = qualified(&clue.statement, name);
        let caption = if clue.asserted { caption } else { format!("maybe {}: {caption}", clue.name()) };
        let is_qualified =
            !clue.asserted || matches!(clue.statement, Statement::Not(_) | Statement::Provided(..));
        let drawn = usage.map(|usage| sketcher.figures(usage)).transpose()?.flatten();
        let is_on_board = |figures: &[Figure]| figures.iter().any(|own| !own.groups.is_empty());
        let mut figures = match drawn {
            Some(figures) if figures.is_empty() && !is_qualified => continue,
            Some(figures) if is_on_board(&figures) || !is_qualified => figures,
            _ => labelled(clue, name, usage.is_some_and(Usage::is_line), theory),
        };
        if let (true, Some(first)) =
            (is_negated(&clue.statement), figures.iter().find_map(|own| own.groups.first()))
        {
            figures.push(label(first[0], "not", None));
        }
        let notes = figures.extract_if(.., |own| own.form == Form::Note).map(|note| note.text).join(", ");
        let caption = if notes.is_empty() { caption } else { format!("{caption}: {notes}") };
        all.push(Depiction { clue: Some(place), caption, is_qualified, figures });
    }
    drop_patchwork(&mut all, &theory.board);
    Ok(all)
}

/// A custom kind's `#id` or address, as a word.
fn short_name(kind: &str) -> &str {
    kind.trim_end_matches(".md").rsplit(['/', '#']).next().unwrap_or(kind)
}

fn qualified(statement: &Statement, name: &str) -> String {
    match statement {
        Statement::Use(_) => name.into(),
        Statement::Formula(formula) => format!("{name}: {}", formula.text.split_whitespace().format(" ")),
        Statement::Not(inner) => format!("not {}", qualified(inner, name)),
        Statement::Provided(Condition { unless, test, .. }, inner) => {
            let test = match test {
                Test::Uniform => "uniform",
                Test::Distinct => "distinct",
                Test::Connected => "connected",
            };
            format!("{} {} {test}", qualified(inner, name), if *unless { "unless" } else { "if" })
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
    let words = code.flat_map(|line| line.split(|own: char| !own.is_alphanumeric() && own != '.'));
    let cells = words.filter_map(|word| {
        let (from, to) = word.split_once("..").unwrap_or((word, word));
        board.run(Cell::parse(from)?, Cell::parse(to)?)
    });
    cells.flatten().unique().collect()
}

/// Scattered areas that cover the board between them, as disjoint groups do, would colour every cell and
/// tell nothing. They are left to the key.
fn drop_patchwork(all: &mut [Depiction], board: &Board) {
    let is_scattered = |figure: &Figure| {
        figure.form == Form::Area && figure.groups.iter().any(|cells| outlines(cells, 0.0).len() > 2)
    };
    let scattered = all.iter().flat_map(|own| &own.figures).filter(|own| is_scattered(own));
    if scattered.flat_map(|own| own.groups.concat()).unique().count() >= board.cells().count() {
        for own in all.iter_mut().filter(|own| own.figures.iter().any(is_scattered)) {
            own.figures.clear();
            own.caption += " on scattered groups of cells";
        }
    }
}

/// The default: the clue's cells in a colour that its name chooses, with that name. A clue that covers
/// half the board would only hide the others, and is left to the key.
fn labelled(clue: &Clue, name: &str, is_line: bool, theory: &Theory) -> Vec<Figure> {
    let cells = named_cells(clue, &theory.board);
    if cells.is_empty() || cells.len() > (theory.board.cells().count() / 2).max(9) {
        return vec![];
    }
    let colour = Some(PALETTE[name.bytes().map(usize::from).sum::<usize>() % PALETTE.len()].to_owned());
    let (tag, style) = (label(cells[0], name, colour.clone()), Style { colour, ..Style::default() });
    let form = if is_line { Form::Line } else { Form::Area };
    vec![Figure { form, style, groups: vec![cells], text: String::new() }, tag]
}

struct Sketcher<'a, Colours> {
    theory: &'a Theory,
    deadline: &'a Deadline,
    colours: Colours,
}

/// Why a clue's marks were not worked out.
enum Stop {
    /// An argument rests on the answer, or is not what the kind needs.
    Unknown,
    Expired,
}

impl<Colours: Iterator<Item = &'static &'static str>> Sketcher<'_, Colours> {
    /// `None` if the kind has no drawing, or it cannot be worked out for this clue.
    fn figures(&mut self, usage: &Usage) -> Result<Option<Vec<Figure>>, Error> {
        let Some(marks) = usage.marks()? else { return Ok(None) };
        let mut figures = Vec::new();
        match marks.iter().try_for_each(|mark| self.add_each(mark, &usage.arguments, &mut figures)) {
            Ok(()) => Ok(Some(figures)),
            Err(Stop::Unknown) => Ok(None),
            Err(Stop::Expired) => Err(Error::Expired),
        }
    }

    fn value(&self, function: &Arc<Function>, arguments: &[Term]) -> Result<Value, Stop> {
        // An argument that rests on the answer stops only the formulas that read it.
        let passed = arguments.iter().enumerate().map(|(place, term)| match function.uses_parameter(place) {
            true => term.clone(),
            false => Expr::constant(Value::Absent, &term.span),
        });
        match eval::fixed_value(self.theory, function, &passed.collect_vec(), self.deadline) {
            Err(Failure::Expired) => Err(Stop::Expired),
            value => value.ok().flatten().ok_or(Stop::Unknown),
        }
    }

    fn add_each(&mut self, mark: &Mark, arguments: &[Term], figures: &mut Vec<Figure>) -> Result<(), Stop> {
        let Some(each) = &mark.each else { return self.add(mark, arguments, figures) };
        self.value(each, arguments)?.items().into_iter().flatten().try_for_each(|item| {
            self.add(mark, &[arguments, &[Expr::constant(item.clone(), &each.body.span)]].concat(), figures)
        })
    }

    fn add(&mut self, mark: &Mark, arguments: &[Term], figures: &mut Vec<Figure>) -> Result<(), Stop> {
        let holds = |test: &Option<_>, usually| {
            test.as_ref().map_or(Ok(usually), |test| Ok(self.value(test, arguments)? == Value::Bool(true)))
        };
        if !holds(&mark.test, true)? {
            return Ok(());
        }
        let mut groups = Vec::new();
        for function in &mark.cells {
            gather(&self.value(function, arguments)?, &mut groups);
        }
        if holds(&mark.closed, false)? {
            groups.iter_mut().filter(|line| line.len() > 2).for_each(|line| line.push(line[0]));
        }
        if groups.is_empty() && mark.form != Form::Note {
            return Ok(());
        }
        let text = mark
            .text
            .iter()
            .map(|piece| self.value(piece, arguments).map(|own| words(&own)))
            .try_collect()?;
        let mut style = mark.style.clone();
        if matches!(mark.form, Form::Line | Form::Area) && style.colour.is_none() {
            style.colour = self.colours.next().map(ToString::to_string);
        }
        figures.push(Figure { form: mark.form, style, groups, text });
        Ok(())
    }
}

/// The groups in a cell, a collection of cells, or any collection of those.
fn gather(value: &Value, groups: &mut Vec<Vec<Cell>>) {
    let cell = |value: &Value| if let Value::Cell(cell) = value { Some(*cell) } else { None };
    let items = value.items().unwrap_or(std::slice::from_ref(value));
    match items.iter().filter_map(cell).collect_vec() {
        cells if !cells.is_empty() => groups.push(cells),
        _ => value.items().into_iter().flatten().for_each(|item| gather(item, groups)),
    }
}

/// A value as a setter would write it on a grid: with no quotes, brackets or names of fields.
pub fn words(value: &Value) -> String {
    match value {
        Value::Absent => String::new(),
        Value::Text(text) => text.to_string(),
        Value::Number(number) if *number == UNCHOSEN.into() => BLANK.into(),
        Value::List(items) | Value::Set(items) => {
            items.iter().map(words).join(if items.iter().all(Value::is_single) { " " } else { ", " })
        }
        Value::Record(fields) => fields.iter().map(|own| words(&own.1)).join(" ").trim().into(),
        Value::Expression(expression) => {
            let text = expression.to_string().replace(' ', "");
            text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&text).into()
        }
        _ => value.to_string(),
    }
}
