//! Paints figures, in the look that solvers know, and keeps those that share a place apart.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::rules::Form;
use itertools::Itertools;
use num_integer::Integer;

use super::canvas::{CELL, Canvas, Font, INK, Layer, PAPER, Pen, Point};
use super::figures::Figure;
use super::outline::outlines;

const GREY: &str = "#8c8c8c";

impl Figure {
    pub fn colour(&self) -> &str {
        self.style.colour.as_deref().unwrap_or(match self.form {
            Form::Arrow | Form::Pill | Form::Circle | Form::Square | Form::Diamond => GREY,
            Form::Diagonal => "#4db3e6",
            Form::Label | Form::Pointer => "#666666",
            _ => INK,
        })
    }

    pub fn fill(&self) -> &str {
        self.style.fill.as_deref().unwrap_or(PAPER)
    }

    /// The width of its line or its body.
    fn size(&self) -> f32 {
        CELL * self.style.size.unwrap_or(match self.form {
            Form::Line => 0.2,
            Form::Diagonal => 0.035,
            Form::Arrow => 0.05,
            Form::Square => 0.72,
            Form::Diamond => 0.92,
            Form::Dot if self.text.is_empty() => 0.24,
            Form::Dot => 0.32,
            _ => 0.78,
        })
    }
}

/// What figures compete for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spot {
    Step(Cell, Cell),
    Outline(Cell),
    Square(Cell),
    Corner(Cell),
    Foot(Cell),
    /// A point in half cells.
    Dot(i32, i32),
    /// A column and a row off the board.
    Margin(i32, i32),
}

pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub board: &'a Board,
    /// How much of each spot is taken: a count of figures, or a width of text.
    taken: BTreeMap<Spot, f32>,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut Canvas, board: &'a Board) -> Self {
        Self { canvas, board, taken: BTreeMap::new() }
    }

    /// Takes `amount` of each spot, and gives the most that was taken of any before.
    fn take(&mut self, spots: impl IntoIterator<Item = Spot>, amount: f32) -> f32 {
        let spots = spots.into_iter().collect_vec();
        let before = spots.iter().filter_map(|spot| self.taken.get(spot)).copied().fold(0.0, f32::max);
        self.taken.extend(spots.into_iter().map(|spot| (spot, before + amount)));
        before
    }

    pub fn paint(&mut self, figure: &Figure) {
        let (colour, size, text) = (figure.colour(), figure.size(), figure.text.as_str());
        let body = Pen { fill: figure.fill(), ..Pen::line(colour, 2.8) };
        let layer = match body.fill == colour {
            _ if size < 0.7 * CELL => Layer::SmallBodies,
            true => Layer::Solids,
            false => Layer::Bodies,
        };
        if figure.form == Form::Line {
            return self.lines(&figure.groups, colour, size, text);
        }
        for cells in &figure.groups {
            let points = centres(cells);
            match figure.form {
                Form::Cage => self.cage(cells, colour, text),
                Form::Area => self.area(cells, colour),
                Form::Dot => self.dot(cells, figure),
                Form::Outside => self.outside(cells, colour, text),
                Form::Label => self.label(cells[0], colour, text),
                Form::Pill => {
                    for pen in [Pen::line(colour, size + body.width), Pen::line(body.fill, size - body.width)]
                    {
                        self.canvas.strokes(Layer::Bodies, &[[&points[..1], &course(cells)].concat()], pen);
                    }
                }
                Form::Circle => points.iter().for_each(|&at| self.canvas.circle(layer, at, size / 2.0, body)),
                Form::Square => {
                    for (&cell, at) in cells.iter().zip(points) {
                        let around = self.take([Spot::Square(cell)], 1.0);
                        self.canvas.square(layer, at, size * 0.82_f32.powf(around), body);
                    }
                }
                Form::Diamond => {
                    let corners = |&at: &Point| {
                        std::iter::successors(Some(Point(size / 2.0, 0.0)), |way| Some(way.turned()))
                            .take(4)
                            .map(|way| at + way)
                            .collect()
                    };
                    self.canvas.polygons(layer, &points.iter().map(corners).collect_vec(), body);
                }
                Form::Arrow => self.directed(Form::Arrow, course(cells), Pen::line(colour, size)),
                form => self.directed(form, points, Pen::line(colour, size)),
            }
        }
    }

    /// The forms that take their direction from two cells, and are nothing without.
    fn directed(&mut self, form: Form, mut points: Vec<Point>, pen: Pen) {
        let ([first, second, ..], [.., before, last]) = (&points[..], &points[..]) else { return };
        let (first, border, way) = (*first, (*first + *second) * 0.5, first.towards(*second));
        let (last, last_way) = (*last, before.towards(*last));
        let (layer, strokes, width) = match form {
            Form::Diagonal => {
                let half = (border - first).length();
                (Layer::Lines, vec![vec![first - way * half, last + last_way * half]], pen.width)
            }
            Form::Arrow => {
                points.pop();
                points.push(last + last_way * 8.0);
                (Layer::Arrows, vec![points, head(last + last_way * 8.0, last_way, 11.0)], pen.width)
            }
            Form::Pointer => {
                let tip = first + way * (29.0 / way.0.abs().max(way.1.abs()).max(0.8));
                (Layer::Marks, vec![vec![tip - way * 11.0, tip], head(tip, way, 5.0)], 2.2)
            }
            Form::Wall => (
                Layer::Marks,
                vec![[-0.5, 0.5].map(|side| border + way.turned() * (side * CELL)).into()],
                7.0,
            ),
            _ => {
                if (border - first).length() > 0.51 * CELL {
                    self.tie(&[points], INK);
                }
                let chevron = vec![head(border + way * 4.0, way, 8.0)];
                self.canvas.strokes(Layer::Marks, &chevron, Pen::line(PAPER, 7.0));
                (Layer::Marks, chevron, 2.4)
            }
        };
        self.canvas.strokes(layer, &strokes, Pen { width, ..pen });
    }

    /// A line that runs along earlier ones is drawn thinner, so that they still show.
    pub fn lines(&mut self, lines: &[Vec<Cell>], colour: &str, width: f32, text: &str) {
        let steps = lines.iter().flat_map(|line| line.iter().tuple_windows());
        let below = self.take(steps.map(|(&a, &b)| Spot::Step(a.min(b), a.max(b))), 1.0);
        let strokes = lines
            .iter()
            .map(|line| course(&[&line[..usize::from(line.len() == 1)], line].concat()))
            .collect_vec();
        let width = (width * 0.55_f32.powf(below)).max(2.0);
        self.canvas.strokes(Layer::Lines, &strokes, Pen::line(colour, width));
        if let Some([first, second, ..]) = strokes.first().map(Vec::as_slice) {
            let font = Font { has_halo: true, is_bold: true, ..Font::new(INK, 12.0) };
            self.canvas.text(Layer::Marks, (*first + *second) * 0.5, text, font);
        }
    }

    /// Dotted lines, which say which cells a mark is about where its place does not.
    fn tie(&mut self, lines: &[Vec<Point>], colour: &str) {
        self.canvas.strokes(
            Layer::Arrows,
            lines,
            Pen { dashes: Some("1 5"), opacity: 0.5, ..Pen::line(colour, 2.4) },
        );
    }

    /// An outline that lies inside any other on its cells.
    fn inner_outline(&mut self, cells: &[Cell]) -> Vec<Vec<Point>> {
        let around = self.take(cells.iter().map(|&cell| Spot::Outline(cell)), 1.0);
        outlines(cells, 5.0 + 3.5 * (around % 3.0))
    }

    fn cage(&mut self, cells: &[Cell], colour: &str, text: &str) {
        let outline = self.inner_outline(cells);
        self.canvas.polygons(Layer::Marks, &outline, Pen { dashes: Some("4 4.5"), ..Pen::line(colour, 1.3) });
        let Some(&corner) = cells.iter().min().filter(|_| !text.is_empty()) else { return };
        let room = if cells.contains(&Cell::new(corner.row() as u16, corner.column() as u16 + 1)) {
            1.9
        } else {
            0.9
        };
        self.corner_text(corner, room, colour, text);
    }

    /// At the top left of a cell, in a width of `room` cells.
    fn corner_text(&mut self, corner: Cell, room: f32, colour: &str, text: &str) {
        let font = Font { starts: true, is_bold: true, ..Font::new(colour, 13.0) }.fitted(text, room * CELL);
        let shift = self.take([Spot::Corner(corner)], font.width(text) + 5.0);
        let at = Point::centre(corner) + Point(shift - 28.5, -22.5);
        let backing = vec![at + Point(4.0, 0.0), at + Point((font.width(text) - 3.0).max(4.0), 0.0)];
        self.canvas.strokes(Layer::Marks, &[backing], Pen::line(PAPER, 11.0));
        self.canvas.text(Layer::Digits, at, text, font);
    }

    pub fn area(&mut self, cells: &[Cell], colour: &str) {
        let outline = outlines(cells, 3.0);
        self.canvas.polygons(Layer::Tints, &outline, Pen::wash(colour, 0.26));
        self.canvas.polygons(Layer::Tints, &outline, Pen { opacity: 0.6, ..Pen::line(colour, 1.2) });
    }

    /// How many texts were at the foot of the cell before.
    pub fn take_foot(&mut self, cell: Cell) -> f32 {
        self.take([Spot::Foot(cell)], 1.0)
    }

    /// Small print at the foot of a cell, or at its head if that is taken. A third has no room.
    pub fn label(&mut self, cell: Cell, colour: &str, text: &str) {
        let font = Font { has_halo: true, is_bold: text.len() < 4, ..Font::new(colour, 12.0) };
        let text = font.clipped(text, 1.4 * CELL);
        let line = self.take_foot(cell);
        if line < 2.0 {
            let at = Point::centre(cell) + Point(0.0, 24.0 - 48.0 * line);
            self.canvas.text(Layer::Digits, at, &text, font.fitted(&text, 0.92 * CELL));
        }
    }

    /// In the middle of its cells, and tied to them unless they share a side or surround a corner.
    fn dot(&mut self, cells: &[Cell], figure: &Figure) {
        let (points, radius) = (centres(cells), figure.size() / 2.0);
        let mut at =
            points.iter().fold(Point::default(), |sum, &point| sum + point) * (points.len() as f32).recip();
        let reach = points.iter().map(|&point| (point - at).length()).fold(0.0, f32::max);
        if reach > CELL * if cells.len() == 4 { 0.71 } else { 0.51 } {
            let ties = points.iter().map(|&point| vec![at, point]).collect_vec();
            self.tie(&ties, INK);
        }
        let earlier = self.take([Spot::Dot((at.0 / CELL * 2.0) as i32, (at.1 / CELL * 2.0) as i32)], 1.0);
        let aside = (earlier / 2.0).ceil() * if earlier % 2.0 == 0.0 { -2.1 } else { 2.1 };
        at = at + at.towards(points[0]).turned() * (aside * radius);
        self.canvas.circle(
            Layer::Marks,
            at,
            radius,
            Pen { fill: figure.fill(), ..Pen::line(figure.colour(), 1.5) },
        );

        let words = figure.text.split(' ').collect_vec();
        let lines = words
            .chunks(if words.len() > 2 { words.len().div_ceil(2) } else { 2 })
            .map(|line| line.join(" "))
            .collect_vec();
        let has_ring = figure.colour() != PAPER;
        let font =
            Font { is_bold: true, ..Font::new(ink_on(figure.fill()), if has_ring { 13.0 } else { 19.0 }) };
        for (place, line) in lines.iter().enumerate() {
            let down = 13.0 * (place as f32 - (lines.len() - 1) as f32 / 2.0);
            self.canvas.text(Layer::Marks, at + Point(0.0, down), line, font.fitted(line, 1.7 * radius));
        }
    }

    /// Beside the board, where the run of cells comes in. Unless they go right across it, each is ringed.
    /// Cells that make no such run have the text in the first of them.
    fn outside(&mut self, cells: &[Cell], colour: &str, text: &str) {
        let (way, last) = (way_in(cells, self.board), cells[cells.len() - 1]);
        let beyond = |(dx, dy): (i32, i32)| {
            self.board.cell_at(last.row() as i64 + i64::from(dy), last.column() as i64 + i64::from(dx))
        };
        if cells.len() == 1 || way.is_none_or(|way| beyond(way).is_some()) {
            self.tie(&[course(cells)], colour);
            let ring = Pen { dashes: Some("1 5"), ..Pen::line(colour, 2.4) };
            centres(cells)
                .into_iter()
                .for_each(|at| self.canvas.circle(Layer::Arrows, at, 0.36 * CELL, ring));
        }
        let Some((dx, dy)) = way else { return self.corner_text(cells[0], 0.9, colour, text) };
        let (x, y) = (cells[0].column() as i32 - dx, cells[0].row() as i32 - dy);
        let (way, is_diagonal) = (Point(dx as f32, dy as f32), dx != 0 && dy != 0);
        let mut at = Point::centre(cells[0]) - way * CELL;
        let is_above_or_below = !(0..self.board.rows() as i32).contains(&y);
        let away = if is_above_or_below || dx == 0 { Point(0.0, -way.1) } else { Point(-way.0, 0.0) };
        let font = Font::new(colour, if is_diagonal { 22.0 } else { 26.0 });
        let depth = |word: &str| if away.0 == 0.0 { 30.0 } else { font.width(word) + 12.0 };
        let words = text.split(' ').collect_vec();
        let before =
            self.take([Spot::Margin(x, y)], words.iter().map(|word| depth(word)).sum::<f32>() + 14.0);
        if is_diagonal {
            at = at + away * before;
            let (tip, unit) = (at + way * 26.0, Point::default().towards(way));
            self.canvas.strokes(
                Layer::Marks,
                &[vec![at + way * 14.0, tip], head(tip, unit, 6.0)],
                Pen::line(colour, 2.0),
            );
            return self.canvas.text(Layer::Marks, at, text, font.fitted(text, 0.8 * CELL));
        }
        at = at + away * (before + 4.0 - CELL / 2.0);
        for word in words.into_iter().rev() {
            let font = if away.0 == 0.0 { font.fitted(word, 0.9 * CELL) } else { font };
            self.canvas.text(Layer::Marks, at + away * (depth(word) / 2.0), word, font);
            at = at + away * depth(word);
        }
    }
}

/// The step from each cell to the next, if they run straight in from the edge of the board.
/// A lone cell does so only in a corner, as the shortest diagonal.
fn way_in(cells: &[Cell], board: &Board) -> Option<(i32, i32)> {
    let place = |cell: &Cell| (cell.column() as i32, cell.row() as i32);
    let (x, y) = place(&cells[0]);
    let is_off = |x: i32, y: i32| board.cell_at(y.into(), x.into()).is_none();
    let mut steps = cells.iter().map(place).tuple_windows().map(|(a, b)| (b.0 - a.0, b.1 - a.1));
    let ways = match steps.all_equal_value() {
        Ok(step) => vec![step],
        Err(_) if cells.len() > 1 => vec![],
        Err(_) => [(-1, 1), (1, 1)].into_iter().filter(|way| is_off(x + way.0, y + way.1)).collect(),
    };
    ways.into_iter()
        .find(|&(dx, dy)| dx.abs().max(dy.abs()) == 1 && is_off(x - dx, y - dy) && board.contains(cells[0]))
}

fn centres(cells: &[Cell]) -> Vec<Point> {
    cells.iter().map(|&cell| Point::centre(cell)).collect()
}

/// The points of a line through `cells`. It swerves around any cell that it jumps, so as not to seem to hold it.
fn course(cells: &[Cell]) -> Vec<Point> {
    let mut points = centres(&cells[..cells.len().min(1)]);
    for (&a, &b) in cells.iter().tuple_windows() {
        let (from, to) = (Point::centre(a), Point::centre(b));
        let steps = a.row().abs_diff(b.row()).gcd(&a.column().abs_diff(b.column()));
        if steps > 1 {
            let (half, aside) =
                ((to - from) * (0.5 / steps as f32), from.towards(to).turned() * (CELL / 2.0));
            points.extend([from + half + aside, to - half + aside]);
        }
        points.push(to);
    }
    points
}

fn head(tip: Point, way: Point, length: f32) -> Vec<Point> {
    vec![tip - (way + way.turned() * 0.8) * length, tip, tip - (way - way.turned() * 0.8) * length]
}

/// The colour of text that can be read on a `#rrggbb`.
fn ink_on(fill: &str) -> &'static str {
    let green = u8::from_str_radix(&fill[3..5], 16).unwrap_or(u8::MAX);
    if green < 0x70 { PAPER } else { INK }
}
