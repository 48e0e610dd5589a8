//! What figures are painted with, and on: points, pens, fonts and layers.

use std::ops::Mul;

use clausoku_language::puzzle::Cell;
use derive_more::{Add, Sub};

/// The side of a cell, in the picture's units.
pub const CELL: f32 = 64.0;

pub const INK: &str = "#222222";
pub const PAPER: &str = "#ffffff";
pub const MUTED: &str = "#555555";
pub const ALARM: &str = "#e0241b";

#[derive(Clone, Copy, Debug, Default, PartialEq, Add, Sub)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn centre(cell: Cell) -> Self {
        point(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5) * CELL
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// The step of length 1 towards `other`, or none if that is here.
    pub fn towards(self, other: Self) -> Self {
        (other - self) * (other - self).length().max(f32::EPSILON).recip()
    }

    /// Turned a quarter clockwise.
    pub fn turned(self) -> Self {
        point(-self.y, self.x)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// From the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Cells,
    Tints,
    /// Shapes of one colour, over which lines still show.
    Solids,
    Lines,
    Arrows,
    Bodies,
    SmallBodies,
    Grid,
    Marks,
    Links,
    Digits,
}

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub colour: &'a str,
    pub width: f32,
    pub fill: &'a str,
    pub dashes: Option<&'a str>,
    pub opacity: f32,
}

impl<'a> Pen<'a> {
    pub fn line(colour: &'a str, width: f32) -> Self {
        Self { colour, width, fill: "none", dashes: None, opacity: 1.0 }
    }

    pub fn dashed(self, dashes: &'a str) -> Self {
        Self { dashes: Some(dashes), ..self }
    }

    pub fn filled(self, fill: &'a str) -> Self {
        Self { fill, ..self }
    }

    pub fn wash(fill: &'a str, opacity: f32) -> Self {
        Self { fill, opacity, ..Self::line("none", 0.0) }
    }
}

#[derive(Clone, Copy)]
pub struct Font<'a> {
    pub colour: &'a str,
    pub size: f32,
    /// Whether the text starts at its point, rather than being centred on it.
    pub is_flush_left: bool,
    pub is_bold: bool,
    /// Whether it clears a margin for itself in what lies below.
    pub has_halo: bool,
}

impl<'a> Font<'a> {
    pub fn new(colour: &'a str, size: f32) -> Self {
        Self { colour, size, is_flush_left: false, is_bold: false, has_halo: false }
    }

    /// For a few characters on top of other marks.
    pub fn tag(colour: &'a str, size: f32) -> Self {
        Self { has_halo: true, is_bold: true, ..Self::new(colour, size) }
    }

    /// An estimate, since the viewer chooses the typeface.
    pub fn width(&self, text: &str) -> f32 {
        let ems = |character: char| match character {
            ' ' | '.' | ',' | ':' | ';' | '|' | '(' | ')' | '-' | 'i' | 'j' | 'l' | 'r' | 't' | 'f' => 0.36,
            'm' | 'w' | 'A'..='Z' => 0.76,
            '\u{2e80}'.. => 1.0,
            _ => 0.6,
        };
        text.chars().map(ems).sum::<f32>() * self.size
    }

    /// Made smaller, if `text` would be wider than `room`.
    pub fn fitted(self, text: &str, room: f32) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// `text`, cut short if it would be wider than `room`.
    pub fn clipped(&self, text: &str, room: f32) -> String {
        if self.width(text) <= room {
            return text.into();
        }
        let mut left = room - self.size;
        let fits = |character: &char| {
            left -= self.width(character.encode_utf8(&mut [0; 4]));
            left >= 0.0
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }
}

pub trait Surface {
    /// One shape of several strokes, so that it is evenly transparent where they meet.
    fn strokes(&mut self, layer: Layer, strokes: &[Vec<Point>], pen: Pen);

    fn polygons(&mut self, layer: Layer, polygons: &[Vec<Point>], pen: Pen);

    fn circle(&mut self, layer: Layer, centre: Point, radius: f32, pen: Pen);

    fn square(&mut self, layer: Layer, centre: Point, side: f32, pen: Pen);

    /// `at` is halfway up the text.
    fn text(&mut self, layer: Layer, at: Point, text: &str, font: Font);

    /// Adds a cage in the surface's own way. False if it has none, and the cage is still to be painted.
    fn own_cage(&mut self, _cells: &[Cell], _colour: &str, _text: &str) -> bool {
        false
    }

    /// The same for an arrow that ends at the last point.
    fn own_arrow(&mut self, _points: &[Point], _pen: Pen) -> bool {
        false
    }
}
