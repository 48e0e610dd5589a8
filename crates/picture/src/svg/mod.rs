//! A puzzle as SVG, in the look that solvers know from SudokuPad.
//!
//! The same puzzle and findings always give the same bytes.

mod canvas;
mod key;
mod overlay;

use std::collections::BTreeSet;

use clausoku_base::Deadline;
use clausoku_language::puzzle::{Answer, Board, Candidates, Mention, Part, Puzzle, Step};
use clausoku_language::rules::{Form, Theory};
use clausoku_language::source::Failure;

use self::canvas::Canvas;
use self::key::{Entry, Swatch};
use self::overlay::{Overlay, found_regions};
use crate::drawing::depiction::{Depiction, depict, named_cells};
use crate::drawing::outline::outlines;
use crate::drawing::shapes::Painter;
use crate::drawing::surface::{ALARM, CELL, Font, INK, Layer, MUTED, Pen, Surface, point};

/// Small boards still leave this much room for words.
const NARROWEST: f32 = 6.0 * CELL;

/// What a picture shows besides the clues and the givens.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Showing<'a> {
    /// Nothing more.
    Clues,
    /// A board for each solution. If there are two, their differences are marked.
    Solutions(&'a [Answer]),
    /// What each cell can be.
    Candidates(&'a Candidates),
    /// The last of these steps with its links, in the position that the others leave.
    Step(&'a [Step]),
    /// The position that some steps leave, and on it perhaps one more, with no words.
    Progress(&'a [Step], Option<&'a Step>),
    /// These clues and givens, in red.
    Marked(&'a [Mention]),
}

/// The drawing of a puzzle's clues, over which any findings can be shown.
pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    /// With the spare cells.
    board: Board,
    depictions: Vec<Depiction>,
}

impl<'a> Picture<'a> {
    /// `theory` is that of the puzzle.
    pub fn new(puzzle: &'a Puzzle, theory: Theory, deadline: &Deadline) -> Result<Self, Failure> {
        Ok(Self { puzzle, depictions: depict(puzzle, &theory, deadline)?, board: theory.board })
    }

    /// A whole document. Each cell has a square with its name as `data-cell`, each mark of a clue has
    /// that clue's place as `data-clue`, and the root has `seal` as `data-seal`.
    pub fn to_svg(&self, showing: Showing, seal: &str) -> String {
        let mut key = Vec::new();
        let panels = match showing {
            Showing::Solutions(all @ [_, ..]) => {
                all.iter().map(|answer| self.panel(showing, Some(answer), &mut key)).collect()
            }
            _ => vec![self.panel(showing, None, &mut key)],
        };
        let unread =
            self.puzzle.unread.iter().map(|rule| Entry::note(format!("not read: {}", rule.message())));
        key.extend(unread.map(|entry| Entry { is_marked: true, ..entry }));

        // A large board is drawn smaller, so that the words around it stay in proportion.
        let scale = match panels[0].size().x.max(panels[0].size().y) / CELL {
            side if side > 18.0 => 0.5,
            side if side > 13.0 => 0.75,
            _ => 1.0,
        };
        let (mut page, mut left) = (Canvas::default(), 0.0);
        for panel in panels {
            page.paste("board", panel, point(left, 0.0), scale);
            left = page.size().x + CELL / 2.0;
        }
        let (width, middle) = (page.size().x.max(NARROWEST), page.size().x / 2.0);
        let title = self.heading(&mut page, middle, width);
        if let Showing::Step([.., step]) = showing {
            caption(&mut page, &step.to_string(), middle, width);
            caption(&mut page, &step.hint.sentence, middle, width);
        }
        let key = key::draw(&key, width);
        if key.size().x > 0.0 {
            let at = point(middle - key.size().x / 2.0, page.max.y + 12.0);
            page.paste("key", key, at, 1.0);
        }
        page.into_svg(title, seal)
    }

    /// Writes the title and the setter above the page, and gives the picture's name.
    fn heading(&self, page: &mut Canvas, middle: f32, width: f32) -> &str {
        let title = self.puzzle.title().filter(|title| !title.is_empty());
        let byline =
            self.puzzle.setter().filter(|setter| !setter.is_empty()).map(|setter| format!("by {setter}"));
        for (line, font) in [(byline.as_deref(), Font::new(MUTED, 15.0)), (title, Font::new(INK, 24.0))] {
            let Some(line) = line.map(|line| font.clipped(line, 1.6 * width)) else { continue };
            let at = point(middle, page.min.y - 8.0 - font.size / 2.0);
            page.text(Layer::Digits, at, &line, font.fitted(&line, width));
        }
        title.unwrap_or("Sudoku")
    }

    fn panel(&self, showing: Showing, solution: Option<&Answer>, key: &mut Vec<Entry>) -> Canvas {
        let (puzzle, mut canvas) = (self.puzzle, Canvas::default());
        let (regions, parts) = solution.and_then(|answer| found_regions(puzzle, answer)).unzip();
        let marked =
            if let Showing::Marked(mentions) = showing { self.parts(mentions) } else { BTreeSet::new() };
        let mut painter = Painter::new(&mut canvas, &self.board);
        painter.blocks().into_iter().flatten().for_each(|cell| painter.canvas.cell(cell));
        painter.grid(&puzzle.unknowns, parts.as_deref().unwrap_or(self.board.regions()));
        let mut overlay = Overlay { painter, puzzle, key, givens: puzzle.givens().collect() };

        for Depiction { clue, caption, is_qualified, figures } in &self.depictions {
            let is_marked = clue.is_some_and(|place| marked.contains(&Part::Clue(place)));
            overlay.painter.canvas.clue = *clue;
            for figure in figures {
                overlay.painter.canvas.is_faint = *is_qualified && figure.form != Form::Label;
                overlay.painter.paint(figure);
            }
            let swatch = figures.first().map(Swatch::of);
            overlay.key.push(Entry { swatch, text: caption.clone(), is_faint: *is_qualified, is_marked });
        }
        (overlay.painter.canvas.is_faint, overlay.painter.canvas.clue) = (false, None);
        for (place, (cell, digit)) in puzzle.givens().enumerate() {
            overlay.digit(cell, digit, if marked.contains(&Part::Given(place)) { ALARM } else { INK });
        }
        match (showing, solution) {
            (Showing::Solutions([first, second]), Some(answer)) => {
                overlay.solution(answer, &first.differences(second), regions)
            }
            (_, Some(answer)) => overlay.solution(answer, &BTreeSet::new(), regions),
            (Showing::Candidates(candidates), _) => overlay.candidates(candidates),
            (Showing::Step([earlier @ .., step]), _) => overlay.step(earlier, Some(step)),
            (Showing::Progress(earlier, step), _) => overlay.step(earlier, step),
            _ => {}
        }
        canvas.class = Some("marked");
        for part in marked {
            let cells = match part {
                Part::Clue(place) => named_cells(&puzzle.clues[place], &self.board),
                Part::Given(place) => vec![puzzle.givens[place].cell],
            };
            let outline = outlines(&cells, 2.0);
            if !outline.is_empty() {
                canvas.polygons(Layer::Tints, &outline, Pen::wash(ALARM, 0.13));
                canvas.polygons(Layer::Links, &outline, Pen::line(ALARM, 2.5));
            }
        }
        canvas.class = None;
        canvas
    }

    /// The clues and givens that are mentioned.
    pub fn parts(&self, mentions: &[Mention]) -> BTreeSet<Part> {
        let is_mentioned = |&part: &Part| {
            let mention = self.puzzle.mention(part);
            let is_same = |other: &Mention| {
                (&mention.label, &mention.cells) == (&other.label, &other.cells)
                    && mention.diagnostic.location() == other.diagnostic.location()
            };
            mentions.iter().any(is_same)
        };
        self.puzzle.parts().filter(is_mentioned).collect()
    }
}

/// A few lines of words below the page.
fn caption(page: &mut Canvas, text: &str, middle: f32, width: f32) {
    const MOST_LINES: usize = 4;
    let (font, mut lines) = (Font::new(INK, 15.0), vec![String::new()]);
    for word in text.split(' ') {
        let is_last = lines.len() == MOST_LINES;
        match lines.last_mut() {
            Some(line) if is_last || font.width(line) + font.width(word) < width - font.size => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    page.max.y += 6.0;
    for line in lines {
        let at = point(middle, page.max.y + 13.0);
        page.text(Layer::Digits, at, &font.clipped(line.trim(), width), font);
    }
}
