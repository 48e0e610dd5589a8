//! Layers of SVG elements, and the box that holds them.
//!
//! Elements have presentation attributes alone, so a picture needs no style sheet. All text passes
//! through [`text_node`], and stays text.

use std::collections::BTreeMap;
use std::ops::Mul;

use ::svg::Node;
use ::svg::node::Text;
use ::svg::node::element::Element;
use clausoku_language::puzzle::Cell;
use clausoku_language::source::printable;
use derive_more::{Add, Sub};
use itertools::{Itertools, chain};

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

#[derive(Default)]
pub struct Canvas {
    layers: BTreeMap<Layer, Vec<Element>>,
    /// The corners of a box around all that is drawn, and the origin.
    pub min: Point,
    pub max: Point,
    /// The class of what is drawn next, by which a page or a test can find it.
    pub class: Option<&'static str>,
    /// The place in the puzzle of the clue that is drawn next.
    pub clue: Option<usize>,
    /// Whether what is drawn next is half transparent.
    pub is_faint: bool,
}

impl Canvas {
    pub fn size(&self) -> Point {
        self.max - self.min
    }

    /// Makes room for a box that reaches so far from its centre.
    pub fn cover(&mut self, centre: Point, reach: Point) {
        let (low, high) = (centre - reach, centre + reach);
        self.min = point(self.min.x.min(low.x), self.min.y.min(low.y));
        self.max = point(self.max.x.max(high.x), self.max.y.max(high.y));
    }

    fn push(&mut self, layer: Layer, mut element: Element, opacity: f32) -> &mut Element {
        let opacity = if self.is_faint { opacity / 2.0 } else { opacity };
        if opacity < 1.0 {
            element.assign("opacity", opacity);
        }
        self.class.into_iter().for_each(|class| element.assign("class", class));
        self.clue.into_iter().for_each(|clue| element.assign("data-clue", clue));
        let elements = self.layers.entry(layer).or_default();
        elements.push(element);
        elements.last_mut().expect("one has just been added")
    }

    fn shape(&mut self, layer: Layer, mut element: Element, pen: Pen) -> &mut Element {
        element.assign("fill", pen.fill);
        if pen.width > 0.0 {
            element.assign("stroke", pen.colour);
            element.assign("stroke-width", rounded(pen.width));
        }
        pen.dashes.into_iter().for_each(|dashes| element.assign("stroke-dasharray", dashes));
        self.push(layer, element, pen.opacity)
    }

    fn path(&mut self, layer: Layer, data: String, points: &[Point], pen: Pen) {
        points.iter().for_each(|&at| self.cover(at, point(0.5, 0.5) * pen.width));
        let mut path = Element::new("path");
        path.assign("d", data);
        self.shape(layer, path, pen);
    }

    /// One shape of several strokes, so that it is evenly transparent where they meet.
    pub fn strokes(&mut self, layer: Layer, strokes: &[Vec<Point>], pen: Pen) {
        self.path(layer, strokes.iter().map(|stroke| through(stroke)).join(""), &strokes.concat(), pen);
    }

    pub fn polygons(&mut self, layer: Layer, polygons: &[Vec<Point>], pen: Pen) {
        let data = polygons.iter().map(|polygon| through(polygon) + "Z").join("");
        self.path(layer, data, &polygons.concat(), pen);
    }

    pub fn curve(&mut self, layer: Layer, [from, control, to]: [Point; 3], pen: Pen) {
        self.path(layer, format!("M{}Q{} {}", pair(from), pair(control), pair(to)), &[from, to], pen);
    }

    pub fn circle(&mut self, layer: Layer, centre: Point, radius: f32, pen: Pen) {
        self.cover(centre, point(radius, radius));
        self.shape(layer, element("circle", [("cx", centre.x), ("cy", centre.y), ("r", radius)]), pen);
    }

    pub fn square(&mut self, layer: Layer, centre: Point, side: f32, pen: Pen) -> &mut Element {
        let reach = point(side, side) * 0.5;
        self.cover(centre, reach);
        let Point { x, y } = centre - reach;
        self.shape(layer, element("rect", [("x", x), ("y", y), ("width", side), ("height", side)]), pen)
    }

    /// `at` is halfway up the text.
    pub fn text(&mut self, layer: Layer, at: Point, text: &str, font: Font) {
        if text.is_empty() {
            return;
        }
        let reach = point(font.width(text), font.size) * 0.5;
        self.cover(if font.is_flush_left { at + point(reach.x, 0.0) } else { at }, reach);
        let mut node =
            element("text", [("x", at.x), ("y", at.y + 0.36 * font.size), ("font-size", font.size)]);
        node.assign("fill", font.colour);
        let options = [
            (font.is_flush_left, "text-anchor", "start"),
            (font.is_bold, "font-weight", "bold"),
            (font.has_halo, "stroke", PAPER),
            (font.has_halo, "stroke-width", "3"),
            (font.has_halo, "paint-order", "stroke"),
        ];
        for (_, name, value) in options.into_iter().filter(|&(applies, ..)| applies) {
            node.assign(name, value);
        }
        node.append(text_node(text));
        self.push(layer, node, 1.0);
    }

    /// Puts all of `other` on this, scaled, with its top left at `corner`. By the name of the `part` and
    /// its own box, a page can lay it out afresh.
    pub fn paste(&mut self, part: &str, other: Self, corner: Point, scale: f32) {
        let (reach, origin) = (other.size() * (scale / 2.0), corner - other.min * scale);
        self.cover(corner + reach, reach);
        let mut group = Element::new("g");
        group.assign("transform", format!("translate({}) scale({scale})", pair(origin)));
        group.assign("data-part", part);
        group.assign("data-box", format!("{} {}", pair(other.min), pair(other.size())));
        other.layers.into_values().flatten().for_each(|element| group.append(element));
        self.push(Layer::Cells, group, 1.0);
    }

    pub fn into_svg(self, title: &str, seal: &str) -> String {
        const MARGIN: Point = point(14.0, 14.0);
        let (corner, size) = (self.min - MARGIN, self.size() + MARGIN * 2.0);
        let extent = [("width", size.x), ("height", size.y)];
        let mut document = element("svg", extent);
        document.assign("viewBox", format!("{} {}", pair(corner), pair(size)));
        let settings = [
            ("xmlns", "http://www.w3.org/2000/svg"),
            ("role", "img"),
            ("font-family", "Tahoma, Roboto, Helvetica, Arial, sans-serif"),
            ("text-anchor", "middle"),
            ("stroke-linecap", "round"),
            ("stroke-linejoin", "round"),
        ];
        settings.into_iter().for_each(|(name, value)| document.assign(name, value));
        document.assign("data-seal", seal);
        let mut name = Element::new("title");
        name.append(text_node(title));
        let mut paper = element("rect", chain!([("x", corner.x), ("y", corner.y)], extent));
        paper.assign("fill", PAPER);
        chain!([name, paper], self.layers.into_values().flatten()).for_each(|child| document.append(child));
        format!("{document}\n")
    }
}

fn element<'a>(name: &str, numbers: impl IntoIterator<Item = (&'a str, f32)>) -> Element {
    let mut element = Element::new(name);
    numbers.into_iter().for_each(|(name, number)| element.assign(name, rounded(number)));
    element
}

/// The crate escapes markup, but not the characters that XML has no way to write.
fn text_node(text: &str) -> Text {
    Text::new(printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

fn rounded(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

fn pair(point: Point) -> String {
    format!("{} {}", rounded(point.x), rounded(point.y))
}

fn through(points: &[Point]) -> String {
    format!("M{}", points.iter().map(|&point| pair(point)).format("L"))
}
