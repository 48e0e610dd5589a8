//! The key below the board: what each look means, and the rules that have no place on the grid.

use clausoku_language::rules::Form;
use itertools::Itertools;

use super::canvas::Canvas;
use crate::drawing::figures::{Figure, PALETTE};
use crate::drawing::surface::{ALARM, Font, INK, Layer, MUTED, PAPER, Pen, Point, Surface, point};

const MOST_ENTRIES: usize = 40;
const LINE: f32 = 24.0;
const SWATCH: f32 = 28.0;

#[derive(Clone)]
pub struct Entry {
    pub swatch: Option<Swatch>,
    pub text: String,
    pub is_faint: bool,
    pub is_marked: bool,
}

#[derive(Clone, PartialEq)]
pub struct Swatch {
    form: Form,
    colour: String,
    fill: String,
}

impl Swatch {
    pub fn of(figure: &Figure) -> Self {
        Self { form: figure.form, colour: figure.colour().into(), fill: figure.fill().into() }
    }

    fn draw(&self, canvas: &mut Canvas, at: Point) {
        let (layer, dash) = (Layer::Marks, [vec![at - point(8.0, 0.0), at + point(8.0, 0.0)]]);
        let outline = Pen::line(&self.colour, 1.5).filled(&self.fill);
        match self.form {
            Form::Line | Form::Wall => canvas.strokes(layer, &dash, Pen::line(&self.colour, 7.0)),
            Form::Diagonal => canvas.strokes(layer, &dash, Pen::line(&self.colour, 2.5)),
            Form::Cage => canvas.square(layer, at, 15.0, outline.dashed("2 3")),
            Form::Area => canvas.square(layer, at, 17.0, Pen::wash(&self.colour, 0.4)),
            Form::Square => canvas.square(layer, at, 15.0, outline),
            Form::Outside | Form::Label => canvas.text(layer, at, "12", Font::new(&self.colour, 15.0)),
            Form::Arrow | Form::Pointer => canvas.text(layer, at, "→", Font::new(&self.colour, 18.0)),
            Form::Chevron => canvas.text(layer, at, ">", Font::new(&self.colour, 18.0)),
            _ if self.colour == PAPER => canvas.text(layer, at, "X", Font::new(INK, 15.0)),
            _ => canvas.circle(layer, at, 6.5, outline),
        }
    }
}

impl Entry {
    pub fn note(text: impl Into<String>) -> Self {
        Self { swatch: None, text: text.into(), is_faint: false, is_marked: false }
    }

    pub fn new(form: Form, colour: &str, text: impl Into<String>) -> Self {
        Self { swatch: Some(Swatch { form, colour: colour.into(), fill: PAPER.into() }), ..Self::note(text) }
    }
}

/// Each different entry once, in lines no wider than `width`.
pub fn draw(entries: &[Entry], width: f32) -> Canvas {
    let mut different: Vec<Entry> = Vec::new();
    for entry in entries {
        // Marks of no fixed colour take the palette in turn: one of each stands for all.
        let is_any_colour = entry.swatch.as_ref().is_some_and(|swatch| PALETTE.contains(&&*swatch.colour));
        let is_same = |old: &Entry| old.text == entry.text && (is_any_colour || old.swatch == entry.swatch);
        match different.iter_mut().find(|old| is_same(old)) {
            Some(old) => old.is_marked |= entry.is_marked,
            None => different.push(entry.clone()),
        }
    }
    // What is marked is never cut.
    different.sort_by_key(|entry| !entry.is_marked);
    let more = different.len().saturating_sub(MOST_ENTRIES);
    let shown = different.into_iter().take(MOST_ENTRIES).sorted_by_key(|entry| entry.swatch.is_none());
    let (mut canvas, mut at) = (Canvas::default(), point(0.0, LINE / 2.0));
    for entry in shown.chain((more > 0).then(|| Entry::note(format!("and {more} more")))) {
        let colour = if entry.is_marked { ALARM } else { MUTED };
        let font = Font { is_flush_left: true, is_bold: entry.is_marked, ..Font::new(colour, 14.0) };
        let indent = if entry.swatch.is_some() { SWATCH } else { 0.0 };
        let bullet = if entry.swatch.is_some() { "" } else { "• " };
        let text = font.clipped(&format!("{bullet}{}", entry.text), width - indent);
        if at.x > 0.0 && at.x + indent + font.width(&text) > width {
            at = point(0.0, at.y + LINE);
        }
        canvas.is_faint = entry.is_faint;
        entry.swatch.iter().for_each(|swatch| swatch.draw(&mut canvas, at + point(12.0, 0.0)));
        (canvas.is_faint, canvas.class) = (false, entry.is_marked.then_some("marked"));
        canvas.text(Layer::Marks, at + point(indent, 0.0), &text, font);
        canvas.class = None;
        at.x += indent + font.width(&text) + 16.0;
    }
    canvas
}
