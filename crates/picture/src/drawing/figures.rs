//! The shapes that a kind's marks give, once their formulas are worked out for a clue's arguments.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_judge::Judge;
use clausoku_language::formula::{Expr, Function, Term};
use clausoku_language::puzzle::{BLANK, Cell, UNCHOSEN, Value};
use clausoku_language::rules::{Form, Mark, Style, Theory, Usage};
use clausoku_language::source::Failure;
use itertools::Itertools;

/// Colours for marks that have none, so that neighbours differ.
pub const PALETTE: [&str; 8] =
    ["#5c8fd6", "#e08a3c", "#58a868", "#c864b4", "#c9a227", "#3aa8b0", "#d9605a", "#8a73d1"];

/// What a `draw` line may ask for.
pub const COLOURS: [(&str, &str); 10] = [
    ("red", "#d9605a"),
    ("orange", "#e08a3c"),
    ("yellow", "#c9a227"),
    ("green", "#58a868"),
    ("teal", "#3aa8b0"),
    ("blue", "#5c8fd6"),
    ("purple", "#8a73d1"),
    ("pink", "#c864b4"),
    ("grey", "#a0a0a0"),
    ("black", "#202020"),
];

/// One shape, on one group of cells or more.
pub struct Figure {
    pub form: Form,
    pub style: Style,
    /// None is empty. A closed line ends with its first cell.
    pub groups: Vec<Vec<Cell>>,
    pub text: String,
}

pub struct FigureBuilder<'a> {
    judge: Judge,
    theory: &'a Theory,
    deadline: &'a Deadline,
    colours_taken: usize,
}

/// Why a clue's marks were not worked out.
enum Stop {
    /// An argument rests on the answer, or is not what the kind needs.
    Unknown,
    Expired,
}

impl<'a> FigureBuilder<'a> {
    pub fn new(theory: &'a Theory, deadline: &'a Deadline) -> Self {
        Self { judge: Judge::default(), theory, deadline, colours_taken: 0 }
    }

    pub fn next_colour(&mut self) -> String {
        self.colours_taken += 1;
        PALETTE[(self.colours_taken - 1) % PALETTE.len()].into()
    }

    /// `None` if the kind has no drawing, or it cannot be worked out for this clue.
    pub fn figures(&mut self, usage: &Usage) -> Result<Option<Vec<Figure>>, Failure> {
        let Some(marks) = usage.marks()? else { return Ok(None) };
        let mut figures = Vec::new();
        match marks.iter().try_for_each(|mark| self.add_each(mark, &usage.arguments, &mut figures)) {
            Ok(()) => {
                let unshown = usage.unshown(marks).filter(|_| usage.clue.is_some());
                figures.extend(unshown.map(|(name, term)| note_of(name, term)));
                Ok(Some(figures))
            }
            Err(Stop::Unknown) => Ok(None),
            Err(Stop::Expired) => Err(Failure::Expired),
        }
    }

    /// The figures of a `draw` line.
    pub fn drawn(&mut self, drawing: &Usage) -> Result<Vec<Figure>, Failure> {
        let name = drawing.argument("colour").and_then(|colour| colour.as_constant());
        let colour = COLOURS
            .iter()
            .find(|(known, _)| name == Some(&(*known).into()))
            .map(|(_, colour)| colour.to_string());
        let mut figures = self.figures(drawing)?.unwrap_or_default();
        figures.retain(|figure| figure.form != Form::Note);
        figures
            .iter_mut()
            .for_each(|figure| figure.style.colour = colour.clone().or(figure.style.colour.take()));
        Ok(figures)
    }

    fn value(&self, function: &Arc<Function>, arguments: &[Term]) -> Result<Value, Stop> {
        // An argument that rests on the answer stops only the formulas that read it.
        match self.judge.fixed_value(self.theory, function, &function.only_used(arguments), self.deadline) {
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
            collect_groups(&self.value(function, arguments)?, &mut groups);
        }
        if holds(&mark.closed, false)? {
            groups.iter_mut().filter(|line| line.len() > 2).for_each(|line| line.push(line[0]));
        }
        if groups.is_empty() && mark.form != Form::Note {
            return Ok(());
        }
        let pieces: Vec<_> = mark.text.iter().map(|piece| self.value(piece, arguments)).try_collect()?;
        let text = pieces.iter().map(plain_text).collect();
        let mut style = mark.style.clone();
        if matches!(mark.form, Form::Line | Form::Area) && style.colour.is_none() {
            style.colour = Some(self.next_colour());
        }
        figures.push(Figure { form: mark.form, style, groups, text });
        Ok(())
    }
}

/// An argument for the key: its name, and its value if that is short.
fn note_of(name: &str, term: &Term) -> Figure {
    let text = match term.as_constant().map(plain_text) {
        Some(value) if value != "true" && value.len() <= 24 => format!("{name} {value}").trim_end().into(),
        _ => name.into(),
    };
    Figure { form: Form::Note, style: Style::default(), groups: vec![], text }
}

/// The groups in a cell, a collection of cells, or any collection of those.
fn collect_groups(value: &Value, groups: &mut Vec<Vec<Cell>>) {
    let cell = |value: &Value| if let Value::Cell(cell) = value { Some(*cell) } else { None };
    let items = value.items().unwrap_or(std::slice::from_ref(value));
    match items.iter().filter_map(cell).collect_vec() {
        cells if !cells.is_empty() => groups.push(cells),
        _ => value.items().into_iter().flatten().for_each(|item| collect_groups(item, groups)),
    }
}

/// A value as a setter would write it on a grid: with no quotes, brackets or names of fields.
pub fn plain_text(value: &Value) -> String {
    match value {
        Value::Absent => String::new(),
        Value::Text(text) => text.to_string(),
        Value::Number(number) if *number == UNCHOSEN.into() => BLANK.into(),
        Value::List(items) | Value::Set(items) => {
            items.iter().map(plain_text).join(if items.iter().all(Value::is_single) { " " } else { ", " })
        }
        Value::Record(fields) => fields.iter().map(|(_, field)| plain_text(field)).join(" ").trim().into(),
        Value::Expression(expression) => {
            let text = expression.to_string().replace(' ', "");
            text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&text).into()
        }
        _ => value.to_string(),
    }
}
