//! A surface that collects the `lines`, `arrows`, `cages`, `underlays` and `overlays` of SudokuPad.
//!
//! Its places are a row and a column in cells, and its widths are in the units of our own pictures. It puts every line
//! of a layer below every shape of that layer.

use clausoku_language::puzzle::Cell;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::drawing::surface::{CELL, Font, INK, Layer, PAPER, Pen, Point, Surface};

/// SudokuPad adds this to the size of a text.
const FONT_GROWTH: f32 = 4.0;

#[derive(Default)]
pub struct Sheet {
    pub lines: Vec<(Layer, Value)>,
    pub arrows: Vec<Value>,
    pub cages: Vec<(Vec<Cell>, Value)>,
    pub shapes: Vec<(Layer, Value)>,
    /// Whether what is drawn next is half transparent.
    pub is_faint: bool,
    /// Whether the grid is ours to draw, over that of SudokuPad, so that its own cages would not do.
    pub has_gaps: bool,
}

pub fn places(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row(), cell.column()])).collect()
}

fn number(number: f32) -> Value {
    let rounded = (f64::from(number) * 1000.0).round() / 1000.0;
    if rounded.fract() == 0.0 { json!(rounded as i64) } else { json!(rounded) }
}

fn place(point: Point) -> Value {
    json!([number(point.y / CELL), number(point.x / CELL)])
}

/// The group of SudokuPad's picture that stands for a layer.
fn target(layer: Layer) -> &'static str {
    match layer {
        Layer::Cells | Layer::Tints | Layer::Solids => "underlay",
        Layer::Lines => "arrows",
        Layer::Arrows | Layer::Bodies | Layer::SmallBodies => "cages",
        Layer::Grid | Layer::Marks | Layer::Links | Layer::Digits => "overlay",
    }
}

impl Sheet {
    /// A colour with no alpha would be made half transparent.
    fn colour(&self, colour: &str, opacity: f32) -> String {
        match colour {
            "none" => format!("{PAPER}00"),
            _ => format!("{colour}{:02x}", (opacity * if self.is_faint { 127.0 } else { 255.0 }) as u8),
        }
    }

    fn line(&mut self, layer: Layer, mut line: Value, pen: Pen) {
        line["color"] = self.colour(pen.colour, pen.opacity).into();
        line["thickness"] = number(pen.width);
        line["target"] = target(layer).into();
        if pen.fill != "none" {
            line["fill"] = self.colour(pen.fill, pen.opacity).into();
        }
        pen.dashes.into_iter().for_each(|dashes| line["stroke-dasharray"] = dashes.into());
        self.lines.push((layer, line));
    }

    /// Its border lies inside its width, where ours lies on it.
    fn shape(&mut self, layer: Layer, centre: Point, side: f32, pen: Pen, is_round: bool) {
        let side = number((side + pen.width) / CELL);
        let mut shape = json!({
            "center": place(centre), "width": side, "height": side, "rounded": is_round, "target": target(layer),
            "backgroundColor": self.colour(pen.fill, pen.opacity),
        });
        if pen.width > 0.0 {
            shape["borderColor"] = self.colour(pen.colour, pen.opacity).into();
            shape["borderSize"] = number(pen.width);
        }
        pen.dashes.into_iter().for_each(|dashes| shape["stroke-dasharray"] = dashes.into());
        self.shapes.push((layer, shape));
    }
}

impl Surface for Sheet {
    fn strokes(&mut self, layer: Layer, strokes: &[Vec<Point>], pen: Pen) {
        for stroke in strokes {
            self.line(layer, json!({"wayPoints": stroke.iter().copied().map(place).collect_vec()}), pen);
        }
    }

    fn polygons(&mut self, layer: Layer, polygons: &[Vec<Point>], pen: Pen) {
        let pair = |point: &Point| format!("{} {}", number(point.x), number(point.y));
        match polygons {
            [] => {}
            [only] => self.strokes(layer, &[only.iter().chain(only.first()).copied().collect()], pen),
            // Only one path can have a hole.
            _ => {
                let mut outlines =
                    polygons.iter().map(|corners| format!("M{}Z", corners.iter().map(pair).join("L")));
                self.line(layer, json!({"d": outlines.join(""), "wayPoints": []}), pen)
            }
        }
    }

    fn circle(&mut self, layer: Layer, centre: Point, radius: f32, pen: Pen) {
        self.shape(layer, centre, 2.0 * radius, pen, true);
    }

    fn square(&mut self, layer: Layer, centre: Point, side: f32, pen: Pen) {
        self.shape(layer, centre, side, pen, false);
    }

    fn text(&mut self, _: Layer, at: Point, text: &str, font: Font) {
        if text.is_empty() {
            return;
        }
        let centre = Point { x: at.x + if font.is_flush_left { font.width(text) / 2.0 } else { 0.0 }, ..at };
        let mut shape = json!({
            "center": place(centre), "width": number(font.width(text) / CELL), "height": number(font.size / CELL),
            "text": text, "fontSize": number(font.size - FONT_GROWTH),
            "color": self.colour(font.colour, 1.0),
        });
        if !font.has_halo {
            shape["textStroke"] = self.colour("none", 0.0).into();
        }
        self.shapes.push((Layer::Digits, shape));
    }

    fn own_cage(&mut self, cells: &[Cell], colour: &str, text: &str) -> bool {
        // Other words there are orders to SudokuPad, such as `solution: …`.
        let is_plain = !self.is_faint && !self.has_gaps && text.chars().all(|next| next.is_ascii_digit());
        if is_plain {
            let mut cage = json!({"cells": places(cells), "value": text});
            if colour != INK {
                (cage["outlineC"], cage["fontC"]) = (colour.into(), colour.into());
            }
            self.cages.push((cells.to_vec(), cage));
        }
        is_plain
    }

    fn own_arrow(&mut self, points: &[Point], pen: Pen) -> bool {
        self.arrows.push(json!({
            "wayPoints": points.iter().copied().map(place).collect_vec(), "target": target(Layer::Arrows),
            "color": self.colour(pen.colour, pen.opacity), "thickness": number(pen.width), "headLength": 0.22,
        }));
        true
    }
}
