//! Layers of SVG elements, and the box that holds them.
//!
//! Elements have presentation attributes alone, so a picture needs no style sheet. All text passes
//! through [`text_node`], and stays text.

use std::collections::BTreeMap;

use ::svg::Node;
use ::svg::node::Text;
use ::svg::node::element::Element;
use clausoku_language::puzzle::Cell;
use clausoku_language::source::printable;
use itertools::{Itertools, chain};

use crate::drawing::surface::{CELL, Font, Layer, PAPER, Pen, Point, Surface, point};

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

    fn rect(&mut self, layer: Layer, centre: Point, side: f32, pen: Pen) -> &mut Element {
        let reach = point(side, side) * 0.5;
        self.cover(centre, reach);
        let Point { x, y } = centre - reach;
        self.shape(layer, element("rect", [("x", x), ("y", y), ("width", side), ("height", side)]), pen)
    }

    /// The paper of a cell, by which a page finds it.
    pub fn cell(&mut self, cell: Cell) {
        let square = self.rect(Layer::Cells, Point::centre(cell), CELL, Pen::wash(PAPER, 1.0));
        square.assign("data-cell", cell.to_string());
    }

    pub fn curve(&mut self, layer: Layer, [from, control, to]: [Point; 3], pen: Pen) {
        self.path(layer, format!("M{}Q{} {}", pair(from), pair(control), pair(to)), &[from, to], pen);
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

impl Surface for Canvas {
    fn strokes(&mut self, layer: Layer, strokes: &[Vec<Point>], pen: Pen) {
        self.path(layer, strokes.iter().map(|stroke| through(stroke)).join(""), &strokes.concat(), pen);
    }

    fn polygons(&mut self, layer: Layer, polygons: &[Vec<Point>], pen: Pen) {
        let data = polygons.iter().map(|polygon| through(polygon) + "Z").join("");
        self.path(layer, data, &polygons.concat(), pen);
    }

    fn circle(&mut self, layer: Layer, centre: Point, radius: f32, pen: Pen) {
        self.cover(centre, point(radius, radius));
        self.shape(layer, element("circle", [("cx", centre.x), ("cy", centre.y), ("r", radius)]), pen);
    }

    fn square(&mut self, layer: Layer, centre: Point, side: f32, pen: Pen) {
        self.rect(layer, centre, side, pen);
    }

    fn text(&mut self, layer: Layer, at: Point, text: &str, font: Font) {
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
