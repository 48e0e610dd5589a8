//! Paints figures, in the look that solvers know, and keeps those that share a place apart.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Board, Cell, Shape, Unknown};
use clausoku_language::rules::Form;
use itertools::Itertools;
use num_integer::Integer;

use super::figures::Figure;
use super::outline::outlines;
use super::surface::{CELL, Font, INK, Layer, MUTED, PAPER, Pen, Point, Surface, point};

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
enum Slot {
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

pub struct Painter<'a, S> {
    pub canvas: &'a mut S,
    pub board: &'a Board,
    /// How much of each slot is taken: a count of figures, or a width of text.
    taken: BTreeMap<Slot, f32>,
}

impl<'a, S: Surface> Painter<'a, S> {
    pub fn new(canvas: &'a mut S, board: &'a Board) -> Self {
        Self { canvas, board, taken: BTreeMap::new() }
    }

    /// Takes `amount` of each slot, and gives the most that was taken of any before.
    fn take(&mut self, slots: impl IntoIterator<Item = Slot>, amount: f32) -> f32 {
        let slots = slots.into_iter().collect_vec();
        let before = slots.iter().filter_map(|slot| self.taken.get(slot)).copied().fold(0.0, f32::max);
        self.taken.extend(slots.into_iter().map(|slot| (slot, before + amount)));
        before
    }

    /// The blocks of cells that have a digit: the board, and then the spare ones.
    pub fn blocks(&self) -> Vec<Vec<Cell>> {
        let spare = self.board.spare.iter().map(|block| block.cells().collect());
        std::iter::once(self.board.cells().collect()).chain(spare).collect()
    }

    /// The lines between the cells, the borders of the `regions`, and the names of spare cells.
    pub fn grid(&mut self, unknowns: &[Unknown], regions: &[Vec<Cell>]) {
        self.name_spare_cells(unknowns);
        let blocks = self.blocks();
        let squares = blocks.iter().flatten().flat_map(|&cell| outlines(&[cell], 0.0)).collect_vec();
        self.canvas.polygons(Layer::Grid, &squares, Pen::line("#6e6e6e", 0.8));
        // Where grids overlap, a box may be in no region.
        let is_box = |house: &&Vec<Cell>| {
            let is_straight = |line: fn(Cell) -> usize| house.iter().copied().map(line).all_equal();
            !is_straight(Cell::row) && !is_straight(Cell::column)
        };
        let bordered = blocks.iter().chain(regions).chain(self.board.houses.iter().filter(is_box));
        let borders = bordered.flat_map(|cells| outlines(cells, 0.0)).collect_vec();
        self.canvas.polygons(Layer::Grid, &borders, Pen::line(INK, 3.0));
    }

    fn name_spare_cells(&mut self, unknowns: &[Unknown]) {
        for unknown in unknowns {
            if let Shape::Cells { corner, .. } = unknown.shape {
                let font = Font { is_flush_left: true, ..Font::new(MUTED, 15.0) };
                let at = Point::centre(corner) - point(0.5, 0.7) * CELL;
                self.canvas.text(Layer::Marks, at, &font.clipped(&unknown.name.text, 4.0 * CELL), font);
            }
        }
    }

    pub fn paint(&mut self, figure: &Figure) {
        let (colour, size, text) = (figure.colour(), figure.size(), figure.text.as_str());
        let body = Pen::line(colour, 2.8).filled(figure.fill());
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
                    let spine = [[&points[..1], &polyline(cells)].concat()];
                    self.canvas.strokes(Layer::Bodies, &spine, Pen::line(colour, size + body.width));
                    self.canvas.strokes(Layer::Bodies, &spine, Pen::line(body.fill, size - body.width));
                }
                Form::Circle => points.iter().for_each(|&at| self.canvas.circle(layer, at, size / 2.0, body)),
                Form::Square => {
                    for (&cell, at) in cells.iter().zip(points) {
                        let around = self.take([Slot::Square(cell)], 1.0);
                        self.canvas.square(layer, at, size * 0.82_f32.powf(around), body);
                    }
                }
                Form::Diamond => {
                    let corners = [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0)];
                    let corners = |&at: &Point| corners.map(|way| at + way * (size / 2.0)).into();
                    self.canvas.polygons(layer, &points.iter().map(corners).collect_vec(), body);
                }
                Form::Arrow => self.directed(Form::Arrow, polyline(cells), Pen::line(colour, size)),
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
                if self.canvas.own_arrow(&points, pen) {
                    return;
                }
                (Layer::Arrows, vec![points, arrowhead(last + last_way * 8.0, last_way, 11.0)], pen.width)
            }
            Form::Pointer => {
                let tip = first + way * (29.0 / way.x.abs().max(way.y.abs()).max(0.8));
                (Layer::Marks, vec![vec![tip - way * 11.0, tip], arrowhead(tip, way, 5.0)], 2.2)
            }
            Form::Wall => {
                let ends = [-0.5, 0.5].map(|side| border + way.turned() * (side * CELL));
                (Layer::Marks, vec![ends.into()], 7.0)
            }
            _ => {
                if (border - first).length() > 0.51 * CELL {
                    self.leader_lines(&[points], INK);
                }
                let chevron = vec![arrowhead(border + way * 4.0, way, 8.0)];
                self.canvas.strokes(Layer::Marks, &chevron, Pen::line(PAPER, 7.0));
                (Layer::Marks, chevron, 2.4)
            }
        };
        self.canvas.strokes(layer, &strokes, Pen { width, ..pen });
    }

    /// A line that runs along earlier ones is drawn thinner, so that they still show.
    pub fn lines(&mut self, lines: &[Vec<Cell>], colour: &str, width: f32, text: &str) {
        let steps = lines.iter().flat_map(|line| line.iter().tuple_windows());
        let below = self.take(steps.map(|(&a, &b)| Slot::Step(a.min(b), a.max(b))), 1.0);
        let stroke = |line: &Vec<Cell>| polyline(&[&line[..usize::from(line.len() == 1)], line].concat());
        let strokes = lines.iter().map(stroke).collect_vec();
        let width = (width * 0.55_f32.powf(below)).max(2.0);
        self.canvas.strokes(Layer::Lines, &strokes, Pen::line(colour, width));
        if let Some([first, second, ..]) = strokes.first().map(Vec::as_slice) {
            self.canvas.text(Layer::Marks, (*first + *second) * 0.5, text, Font::tag(INK, 12.0));
        }
    }

    /// Dotted lines, which say which cells a mark is about where its place does not.
    fn leader_lines(&mut self, lines: &[Vec<Point>], colour: &str) {
        self.canvas.strokes(Layer::Arrows, lines, Pen { opacity: 0.5, ..dotted(colour) });
    }

    /// Its outline lies inside any other on its cells.
    fn cage(&mut self, cells: &[Cell], colour: &str, text: &str) {
        let around = self.take(cells.iter().map(|&cell| Slot::Outline(cell)), 1.0);
        if around == 0.0 && self.canvas.own_cage(cells, colour, text) {
            let width = Font::new(colour, 13.0).width(text) + 5.0;
            self.take(cells.iter().min().filter(|_| !text.is_empty()).map(|&cell| Slot::Corner(cell)), width);
            return;
        }
        let outline = outlines(cells, 5.0 + 3.5 * (around % 3.0));
        self.canvas.polygons(Layer::Marks, &outline, Pen::line(colour, 1.3).dashed("4 4.5"));
        let Some(&corner) = cells.iter().min().filter(|_| !text.is_empty()) else { return };
        let is_wide = cells.contains(&Cell::new(corner.row() as u16, corner.column() as u16 + 1));
        self.corner_text(corner, if is_wide { 1.9 } else { 0.9 }, colour, text);
    }

    /// At the top left of a cell, in a width of `room` cells.
    fn corner_text(&mut self, corner: Cell, room: f32, colour: &str, text: &str) {
        let font =
            Font { is_flush_left: true, is_bold: true, ..Font::new(colour, 13.0) }.fitted(text, room * CELL);
        let shift = self.take([Slot::Corner(corner)], font.width(text) + 5.0);
        let at = Point::centre(corner) + point(shift - 28.5, -22.5);
        let backing = vec![at + point(4.0, 0.0), at + point((font.width(text) - 3.0).max(4.0), 0.0)];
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
        self.take([Slot::Foot(cell)], 1.0)
    }

    /// Small print at the foot of a cell, or at its head if that is taken. A third has no room.
    pub fn label(&mut self, cell: Cell, colour: &str, text: &str) {
        let font = Font { is_bold: text.len() < 4, ..Font::tag(colour, 12.0) };
        let text = font.clipped(text, 1.4 * CELL);
        let line = self.take_foot(cell);
        if line < 2.0 {
            let at = Point::centre(cell) + point(0.0, 24.0 - 48.0 * line);
            self.canvas.text(Layer::Digits, at, &text, font.fitted(&text, 0.92 * CELL));
        }
    }

    /// In the middle of its cells, and tied to them unless they share a side or surround a corner.
    fn dot(&mut self, cells: &[Cell], figure: &Figure) {
        let (points, radius) = (centres(cells), figure.size() / 2.0);
        let mut at =
            points.iter().fold(Point::default(), |sum, &at| sum + at) * (points.len() as f32).recip();
        let reach = points.iter().map(|&point| (point - at).length()).fold(0.0, f32::max);
        if reach > CELL * if cells.len() == 4 { 0.71 } else { 0.51 } {
            let ties = points.iter().map(|&point| vec![at, point]).collect_vec();
            self.leader_lines(&ties, INK);
        }
        let earlier = self.take([Slot::Dot((at.x / CELL * 2.0) as i32, (at.y / CELL * 2.0) as i32)], 1.0);
        let aside = (earlier / 2.0).ceil() * if earlier % 2.0 == 0.0 { -2.1 } else { 2.1 };
        at = at + at.towards(points[0]).turned() * (aside * radius);
        self.canvas.circle(Layer::Marks, at, radius, Pen::line(figure.colour(), 1.5).filled(figure.fill()));

        let words = figure.text.split(' ').collect_vec();
        let lines = words.chunks(words.len().div_ceil(2).max(2)).map(|line| line.join(" ")).collect_vec();
        let size = if figure.colour() == PAPER { 19.0 } else { 13.0 };
        let font = Font { is_bold: true, ..Font::new(ink_on(figure.fill()), size) };
        for (place, line) in lines.iter().enumerate() {
            let down = 13.0 * (place as f32 - (lines.len() - 1) as f32 / 2.0);
            self.canvas.text(Layer::Marks, at + point(0.0, down), line, font.fitted(line, 1.7 * radius));
        }
    }

    /// Beside the board, where the run of cells comes in. Unless they go right across it, each is ringed.
    /// Cells that make no such run have the text in the first of them.
    fn outside(&mut self, cells: &[Cell], colour: &str, text: &str) {
        let (way, last) = (entry_direction(cells, self.board), cells[cells.len() - 1]);
        let beyond = |(dx, dy): (i32, i32)| {
            self.board.cell_at(last.row() as i64 + i64::from(dy), last.column() as i64 + i64::from(dx))
        };
        if cells.len() == 1 || way.is_none_or(|way| beyond(way).is_some()) {
            self.leader_lines(&[polyline(cells)], colour);
            for at in centres(cells) {
                self.canvas.circle(Layer::Arrows, at, 0.36 * CELL, dotted(colour));
            }
        }
        let Some((dx, dy)) = way else { return self.corner_text(cells[0], 0.9, colour, text) };
        let (x, y) = (cells[0].column() as i32 - dx, cells[0].row() as i32 - dy);
        let (way, is_diagonal) = (point(dx as f32, dy as f32), dx != 0 && dy != 0);
        let mut at = Point::centre(cells[0]) - way * CELL;
        let is_above_or_below = !(0..self.board.rows() as i32).contains(&y);
        let away = if is_above_or_below || dx == 0 { point(0.0, -way.y) } else { point(-way.x, 0.0) };
        let font = Font::new(colour, if is_diagonal { 22.0 } else { 26.0 });
        let depth = |word: &str| if away.x == 0.0 { 30.0 } else { font.width(word) + 12.0 };
        let words = text.split(' ').collect_vec();
        let before =
            self.take([Slot::Margin(x, y)], words.iter().map(|word| depth(word)).sum::<f32>() + 14.0);
        if is_diagonal {
            at = at + away * before;
            let (tip, unit) = (at + way * 26.0, Point::default().towards(way));
            let arrow = [vec![at + way * 14.0, tip], arrowhead(tip, unit, 6.0)];
            self.canvas.strokes(Layer::Marks, &arrow, Pen::line(colour, 2.0));
            return self.canvas.text(Layer::Marks, at, text, font.fitted(text, 0.8 * CELL));
        }
        at = at + away * (before + 4.0 - CELL / 2.0);
        for word in words.into_iter().rev() {
            let font = if away.x == 0.0 { font.fitted(word, 0.9 * CELL) } else { font };
            self.canvas.text(Layer::Marks, at + away * (depth(word) / 2.0), word, font);
            at = at + away * depth(word);
        }
    }
}

/// The step from each cell to the next, if they run straight in from the edge of the board.
/// A lone cell does so only in a corner, as the shortest diagonal.
fn entry_direction(cells: &[Cell], board: &Board) -> Option<(i32, i32)> {
    let place = |cell: &Cell| (cell.column() as i32, cell.row() as i32);
    let (x, y) = place(&cells[0]);
    let is_off = |x: i32, y: i32| board.cell_at(y.into(), x.into()).is_none();
    let mut steps = cells.iter().map(place).tuple_windows().map(|((x, y), (u, v))| (u - x, v - y));
    let ways = match steps.all_equal_value() {
        Ok(step) => vec![step],
        Err(_) if cells.len() > 1 => vec![],
        Err(_) => [(-1, 1), (1, 1)].into_iter().filter(|(dx, dy)| is_off(x + dx, y + dy)).collect(),
    };
    ways.into_iter()
        .find(|&(dx, dy)| dx.abs().max(dy.abs()) == 1 && is_off(x - dx, y - dy) && board.contains(cells[0]))
}

fn dotted(colour: &str) -> Pen<'_> {
    Pen::line(colour, 2.4).dashed("1 5")
}

fn centres(cells: &[Cell]) -> Vec<Point> {
    cells.iter().map(|&cell| Point::centre(cell)).collect()
}

/// The points of a line through `cells`. It swerves around any cell that it jumps, so as not to seem to hold it.
fn polyline(cells: &[Cell]) -> Vec<Point> {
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

fn arrowhead(tip: Point, way: Point, length: f32) -> Vec<Point> {
    vec![tip - (way + way.turned() * 0.8) * length, tip, tip - (way - way.turned() * 0.8) * length]
}

/// The colour of text that can be read on a `#rrggbb`.
fn ink_on(fill: &str) -> &'static str {
    let green = u8::from_str_radix(&fill[3..5], 16).unwrap_or(u8::MAX);
    if green < 0x70 { PAPER } else { INK }
}
