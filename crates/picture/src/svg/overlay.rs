//! What is known of the cells, painted over the clues: a solution, candidates or a step of logic.

use std::collections::{BTreeMap, BTreeSet};

use clausoku_language::puzzle::{
    Answer, Block, Candidates, Cell, Fact, Number, Puzzle, Settled, Shape, Step, Unknown, UnknownFact, Value,
    Witness,
};
use clausoku_language::rules::{Form, Style};
use itertools::Itertools;

use super::canvas::Canvas;
use super::key::Entry;
use crate::drawing::figures::{Figure, PALETTE, plain_text};
use crate::drawing::outline::outlines;
use crate::drawing::shapes::Painter;
use crate::drawing::surface::{ALARM, CELL, Font, INK, Layer, PAPER, Pen, Point, Surface, point};
use crate::unknowns::{cells, drawn_partition, groups, is_partition, value_of};

const SOLVED: &str = "#1d6ae5";
const MODIFIED: &str = "#b0209a";
const SHADE: &str = "#6b6b6b";
const UNSHADED: &str = "#6fcf7f";
const DIFFERENT: &str = "#ffc400";
const REASON: &str = "#ffe066";
const PLACED: &str = "#1a9c4b";
const STRONG: &str = "#e8710a";
const WEAK: &str = "#1d9bb8";

/// More witnesses than this would bury the board.
const MOST_WITNESSES: usize = 4;

pub struct Overlay<'a> {
    pub painter: Painter<'a, Canvas>,
    pub puzzle: &'a Puzzle,
    pub key: &'a mut Vec<Entry>,
    pub givens: BTreeMap<Cell, i64>,
}

impl Overlay<'_> {
    pub fn digit(&mut self, cell: Cell, digit: impl ToString, colour: &str) {
        let text = digit.to_string();
        let font = Font::new(colour, 38.0).fitted(&text, 0.66 * CELL);
        self.painter.canvas.text(Layer::Digits, Point::centre(cell), &text, font);
    }

    fn tint(&mut self, cells: &[Cell], colour: &str, meaning: &str) {
        if !cells.is_empty() {
            self.painter.canvas.polygons(Layer::Tints, &outlines(cells, 0.0), Pen::wash(colour, 0.36));
            self.key.push(Entry::new(Form::Area, colour, meaning));
        }
    }

    fn shading(&mut self, shades: &[(Cell, bool)], shows_unshaded: bool) {
        let with = |wanted| shades.iter().filter_map(move |&(cell, shade)| (shade == wanted).then_some(cell));
        self.tint(&with(true).collect_vec(), SHADE, "shaded");
        if shows_unshaded {
            self.tint(&with(false).collect_vec(), UNSHADED, "unshaded");
        }
    }

    fn value(&mut self, cell: Cell, digit: i64, value: Number) {
        if value != digit.into() {
            self.painter.canvas.circle(Layer::Marks, Point::centre(cell), 21.0, Pen::line(MODIFIED, 2.0));
            let text = format!("={value}");
            let font = Font::tag(MODIFIED, 14.0).fitted(&text, 0.9 * CELL);
            let at = Point::centre(cell) + point(29.0 - font.width(&text) / 2.0, 23.0);
            self.painter.canvas.text(Layer::Digits, at, &text, font);
            self.painter.take_foot(cell);
            self.key.push(Entry::new(Form::Circle, MODIFIED, "modified, with its value"));
        }
    }

    /// `regions` names the partition that the board's borders show already, if any.
    pub fn solution(&mut self, answer: &Answer, differing: &BTreeSet<Cell>, regions: Option<&str>) {
        self.shading(&Vec::from_iter(answer.shading.clone()), false);
        self.painter.canvas.class = Some("differs");
        self.tint(&Vec::from_iter(differing.clone()), DIFFERENT, "the solutions differ");
        self.painter.canvas.class = None;
        for (&cell, &digit) in &answer.digits {
            if !self.givens.contains_key(&cell) {
                self.digit(cell, digit, SOLVED);
            }
            answer.values.get(&cell).into_iter().for_each(|&value| self.value(cell, digit, value));
        }

        let (puzzle, mut colours) = (self.puzzle, PALETTE.iter().cycle().skip(1));
        self.key.extend(regions.map(|name| Entry::new(Form::Diagonal, INK, format!("borders of {name}"))));
        let declared = puzzle.unknowns.iter().filter(|unknown| Some(&*unknown.name.text) != regions);
        for (unknown, colour) in declared.zip(&mut colours) {
            value_of(unknown, answer).into_iter().for_each(|value| self.unknown(unknown, value, colour));
        }
        // With values, what a kind has chosen is the modified cells, which are ringed already.
        let is_drawn = |name: &String| Some(&**name) == regions || answer.hidden.contains_key(name);
        let bound =
            answer.witnesses.iter().filter(|witness| answer.values.is_empty() && !is_drawn(&witness.name));
        for (witness, colour) in bound.take(MOST_WITNESSES).zip(colours) {
            self.chosen_cells(&witness.name, &witness.value, colour);
        }
    }

    fn unknown(&mut self, unknown: &Unknown, value: &Value, colour: &str) {
        let (name, board) = (&unknown.name.text, self.painter.board);
        let items = value.items().unwrap_or_default();
        match &unknown.shape {
            Shape::Structure(structure) if !is_partition(structure) => {
                self.painter.canvas.is_faint = true;
                self.painter.lines(&groups(value, board).unwrap_or_default(), colour, 0.18 * CELL, "");
                self.painter.canvas.is_faint = false;
                self.key.push(Entry { is_faint: true, ..Entry::new(Form::Line, colour, name) });
            }
            Shape::Cells { corner, rows, columns } => {
                let block = Block { corner: *corner, rows: *rows, columns: *columns };
                let known = block.cells().zip(items).filter(|(_, digit)| **digit != Value::Absent);
                known.for_each(|(cell, digit)| self.digit(cell, digit, SOLVED));
            }
            Shape::Typed(_) if unknown.is_map() => {
                let results = board.every_cell().zip(items).filter(|(_, result)| **result != Value::Absent);
                results.for_each(|(cell, result)| self.painter.label(cell, colour, &plain_text(result)));
                self.key.push(Entry::new(Form::Label, colour, name));
            }
            _ if self.chosen_cells(name, value, colour) => {}
            _ => self.key.push(Entry::note(format!("{name} = {value}"))),
        }
    }

    /// Draws what every solution has of an unknown.
    fn settled(&mut self, unknown: &Unknown, items: &[Settled], colour: &str) {
        let only = |item: &Settled| item.surely.first().cloned().unwrap_or(Value::Absent);
        let sure = |item: &Settled| Value::set(item.surely.iter().cloned());
        let (name, board) = (format!("surely in {}", unknown.name.text), self.painter.board);
        match (&unknown.shape, items) {
            _ if items.iter().all(|item| item.surely.is_empty()) => {}
            (Shape::Structure(structure), [borders]) if is_partition(structure) => {
                let style = Style { colour: Some(colour.into()), ..Style::default() };
                let groups = groups(&sure(borders), board).unwrap_or_default();
                self.painter.paint(&Figure { form: Form::Wall, style, groups, text: String::new() });
                self.key.push(Entry::new(
                    Form::Wall,
                    colour,
                    format!("sure borders of {}", unknown.name.text),
                ));
            }
            (Shape::Structure(_), [steps]) => self.unknown(unknown, &sure(steps), colour),
            (Shape::Cells { .. }, _) => {
                self.unknown(unknown, &items.iter().map(only).collect_vec().into(), colour)
            }
            _ if unknown.is_map() => {
                self.unknown(unknown, &items.iter().map(only).collect_vec().into(), colour)
            }
            (_, [item]) if self.chosen_cells(&name, &sure(item), colour) => {}
            (_, [item]) => self.key.push(Entry::note(format!(
                "{}: surely {}",
                unknown.name.text,
                item.surely.iter().format(", ")
            ))),
            _ => _ = self.chosen_cells(&name, &items.iter().map(sure).collect_vec().into(), colour),
        }
    }

    /// Colours a set of cells, or each of several. False if the value is neither.
    fn chosen_cells(&mut self, name: &str, value: &Value, colour: &str) -> bool {
        let board = self.painter.board;
        match (cells(value, board), groups(value, board)) {
            (Some(cells), _) if !cells.is_empty() && matches!(value, Value::Set(_)) => {
                self.tint(&cells, colour, name)
            }
            (None, Some(parts)) => {
                let coloured = parts.iter().filter(|part| !part.is_empty()).zip(PALETTE.iter().cycle());
                coloured.for_each(|(part, colour)| self.painter.area(part, colour));
                self.key.push(Entry::new(Form::Area, PALETTE[0], name));
            }
            _ => return false,
        }
        true
    }

    /// Each symbol has its own place in a cell, as on a keypad.
    fn place_of(&self, cell: Cell, digit: i64) -> (Point, f32) {
        let symbols = self.puzzle.board.symbols();
        let columns = (symbols.len() - 1).isqrt() + 1;
        let rows = symbols.len().div_ceil(columns);
        let place = symbols.iter().position(|&symbol| symbol == digit).unwrap_or(0);
        let offset = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
        let pitch = 45.0 / columns.max(3) as f32;
        let within = point(offset(place % columns, columns), offset(place / columns, rows)) * pitch;
        (Point::centre(cell) + point(0.0, 3.0) + within, pitch)
    }

    fn pencil_mark(&mut self, cell: Cell, digit: i64, colour: &str) {
        let ((at, pitch), text) = (self.place_of(cell, digit), digit.to_string());
        let font = Font::new(colour, 0.94 * pitch).fitted(&text, 0.9 * pitch);
        self.painter.canvas.text(Layer::Digits, at, &text, font);
    }

    pub fn candidates(&mut self, candidates: &Candidates) {
        let settled = candidates.shading.iter().filter_map(|(&cell, shades)| match shades[..] {
            [(shade, _)] => Some((cell, shade)),
            _ => None,
        });
        self.shading(&settled.collect_vec(), true);
        for (unknown, colour) in self.puzzle.unknowns.iter().zip(PALETTE.iter().cycle().skip(1)) {
            candidates
                .unknowns
                .get(&unknown.name.text)
                .into_iter()
                .for_each(|items| self.settled(unknown, items, colour));
        }
        self.painter.canvas.class = Some("candidate");
        for (&cell, digits) in &candidates.digits {
            match (&digits[..], candidates.values.get(&cell).map(Vec::as_slice)) {
                ([(digit, _)], values) => {
                    if !self.givens.contains_key(&cell) {
                        self.digit(cell, digit, SOLVED);
                    }
                    if let Some([(value, _)]) = values {
                        self.value(cell, *digit, *value);
                    }
                }
                _ => digits.iter().for_each(|&(digit, _)| self.pencil_mark(cell, digit, SOLVED)),
            }
        }
        self.painter.canvas.class = None;
    }

    /// The position that the `earlier` steps leave, and on it what `step` uses and finds.
    pub fn step(&mut self, earlier: &[Step], step: Option<&Step>) {
        let (mut placed, mut gone) = (BTreeSet::<Fact>::new(), BTreeSet::<Fact>::new());
        for Step { facts, .. } in earlier {
            placed.extend(&facts.placements);
            gone.extend(facts.eliminations.iter().chain(&facts.cleared));
        }
        let (placements, denied) =
            step.map(|step| (&step.facts.placements[..], step.facts.denied())).unwrap_or_default();
        let board = &self.puzzle.board;
        self.painter.canvas.class = Some("candidate");
        for cell in board.cells().filter(|cell| !self.givens.contains_key(cell)).collect_vec() {
            let open = board.symbols().iter().map(|&digit| (digit, Fact::Digit(cell, digit)));
            match open.clone().find(|(_, fact)| placed.contains(fact)) {
                Some((digit, _)) => self.digit(cell, digit, SOLVED),
                None => open.filter(|(_, fact)| !gone.contains(fact)).for_each(|(digit, fact)| {
                    self.pencil_mark(cell, digit, if denied.contains(&fact) { ALARM } else { "#444444" })
                }),
            }
        }
        self.painter.canvas.class = None;
        let shade =
            |fact: &Fact| if let Fact::Shade(cell, shade) = *fact { Some((cell, shade)) } else { None };
        self.shading(&placed.iter().chain(placements).filter_map(shade).collect_vec(), true);
        self.unknowns_so_far(&earlier.iter().chain(step).flat_map(|step| &step.facts.unknowns).collect_vec());
        let Some(step) = step else { return };
        self.tint(&step.hint.cells, REASON, "the step's reasons");

        self.links(&step.weak, "weak", Pen::line(WEAK, 2.0).dashed("4 5"));
        self.links(&step.strong, "strong", Pen::line(STRONG, 2.4));
        self.rings(&step.strong.concat(), STRONG, None);
        self.rings(denied, ALARM, Some("eliminated"));
        self.rings(placements, PLACED, Some("placed"));
    }

    /// The members of sets, the steps of routes and the borders of partitions that have been found.
    fn unknowns_so_far(&mut self, facts: &[&UnknownFact]) {
        let names = facts.iter().map(|fact| &fact.unknown).filter(|name| !name.contains('.')).unique();
        for (name, colour) in names.sorted().zip(PALETTE.iter().cycle().skip(1)) {
            let declared = self.puzzle.unknowns.iter().find(|unknown| unknown.name.text == *name);
            let with = |value: &str, count: usize| {
                let own =
                    facts.iter().filter(|fact| fact.unknown == *name && fact.holds && fact.value == value);
                let cells = own.filter_map(|fact| {
                    fact.key.split(['-', '.']).map(Cell::parse).collect::<Option<Vec<_>>>()
                });
                cells.filter(|cells| cells.len() == count).collect_vec()
            };
            let (form, groups) = match declared.map(|unknown| &unknown.shape) {
                Some(Shape::Structure(route)) if !is_partition(route) => (Form::Line, with("1", 2)),
                _ => (
                    Form::Wall,
                    with("0", 2)
                        .into_iter()
                        .filter(|pair| pair[0].orthogonal_distance(pair[1]) == 1)
                        .collect(),
                ),
            };
            if !groups.is_empty() {
                let style = Style { colour: Some(colour.to_string()), size: Some(0.12), ..Style::default() };
                self.painter.paint(&Figure { form, style, groups, text: String::new() });
                self.key.push(Entry::new(form, colour, format!("{name} so far")));
            }
            if declared.is_none_or(|unknown| !unknown.is_map()) {
                self.tint(&with("1", 1).concat(), colour, &format!("surely in {name}"));
                with("0", 1).concat().into_iter().for_each(|cell| self.painter.label(cell, colour, "×"));
            }
        }
    }

    /// Links bow, so that they pass by the candidates in line with their ends.
    fn links(&mut self, links: &[Vec<Fact>], strength: &'static str, pen: Pen) {
        let spot = |fact: &Fact| {
            if let Fact::Digit(cell, digit) = *fact { Some(self.place_of(cell, digit)) } else { None }
        };
        let pairs = links.iter().flat_map(|link| link.iter().filter_map(spot).tuple_windows()).collect_vec();
        let entry = Entry::new(Form::Diagonal, pen.colour, format!("{strength} link"));
        self.key.extend((!pairs.is_empty()).then_some(entry));
        self.painter.canvas.class = Some(strength);
        for ((from, pitch), (to, _)) in pairs {
            let bow = from.towards(to).turned() * (10.0 + (to - from).length() * 0.07);
            let control = (from + to) * 0.5 + bow;
            let end = |at: Point| at + at.towards(control) * (pitch / 2.0);
            self.painter.canvas.curve(Layer::Links, [end(from), control, end(to)], pen);
        }
        self.painter.canvas.class = None;
    }

    /// Around each digit, or around the cell whose value or shade is meant.
    fn rings(&mut self, facts: &[Fact], colour: &str, meaning: Option<&'static str>) {
        let (ring, frame) = (Pen::line(colour, 1.6).filled(PAPER), Pen::line(colour, 2.5));
        self.painter.canvas.class = meaning;
        for &fact in facts {
            match fact {
                Fact::Digit(cell, digit) => {
                    let (at, pitch) = self.place_of(cell, digit);
                    self.painter.canvas.circle(Layer::Links, at, pitch / 2.0, ring);
                }
                Fact::Value(cell, _) | Fact::Shade(cell, _) => {
                    self.painter.canvas.square(Layer::Links, Point::centre(cell), CELL - 5.0, frame);
                }
            }
        }
        self.painter.canvas.class = None;
        let meaning = meaning.filter(|_| !facts.is_empty());
        self.key.extend(meaning.map(|meaning| Entry::new(Form::Circle, colour, meaning)));
    }
}

/// The name and the parts of what stands in for regions on a board that has none: a declared
/// partition, or else one that a clue has built.
pub fn found_regions<'a>(puzzle: &'a Puzzle, answer: &'a Answer) -> Option<(&'a str, Vec<Vec<Cell>>)> {
    let board = &puzzle.board;
    let covers = |parts: &Vec<Vec<Cell>>| parts.concat().into_iter().sorted().eq(board.cells());
    let built =
        |Witness { name, value, .. }: &'a Witness| Some((&**name, groups(value, board).filter(covers)?));
    drawn_partition(puzzle, answer)
        .or_else(|| answer.witnesses.iter().filter(|_| board.regions.is_empty()).find_map(built))
}
