//! Random lines: a clue or a formula, under negations, `on`, conditions and `maybe`.

use std::ops::RangeInclusive;

use clausoku::Cell;
use fastrand::Rng;
use itertools::Itertools;

use super::claim::{Claim, is_connected};
use super::clues::Clue;
use super::stage::{Reading, Stage, World};

/// Draws lines for a stage. Most of them hold in the planted answer, so that most puzzles have a solution.
pub struct Setter<'a> {
    pub rng: &'a mut Rng,
    pub stage: &'a Stage,
    pub planted: World<'a>,
    pub is_shaded: bool,
    /// What a clue reads if it has no `on`.
    pub reading: Reading,
    /// The `maybe` lines that formulas have named.
    pub mentioned: Vec<String>,
}

pub struct Line {
    pub claim: Claim,
    /// The same line with its clue inside an `all-of`, where it can be.
    pub wrapped: Option<String>,
    pub can_be_denied: bool,
}

impl Line {
    pub fn negated(self) -> Self {
        let claim = Claim::of(format!("not {}", self.claim.text), vec![self.claim], |truths| !truths[0]);
        Self { claim, wrapped: self.wrapped.map(|text| format!("not {text}")), ..self }
    }
}

impl Setter<'_> {
    pub fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())].clone()
    }

    pub fn digit(&mut self) -> i64 {
        self.one_of(self.stage.board.symbols())
    }

    /// Different cells. On a Sudoku they often lie in a row, and so are known to differ.
    pub fn cells(&mut self, count: RangeInclusive<usize>) -> Vec<Cell> {
        let mut cells = self.stage.cells.clone();
        if self.stage.is_sudoku && self.rng.bool() {
            cells.truncate(self.stage.board.columns());
        }
        self.rng.shuffle(&mut cells);
        cells.truncate(self.rng.usize(count));
        cells
    }

    pub fn line(&mut self) -> Line {
        let rule = |claim: Claim, can_be_denied| Line {
            claim: Claim { text: format!("rule {}", claim.text), ..claim },
            wrapped: None,
            can_be_denied,
        };
        let is_kept = |this: &mut Self, line: &Line| {
            (line.claim.holds)(&this.planted, this.reading) || this.rng.u8(..12) == 0
        };
        let line = match self.rng.u8(..20) {
            _ if self.stage.cells.len() == 16 => self.clue_line(),
            0..=9 => self.clue_line(),
            10 | 11 => return rule(self.two_sides(), true),
            12 if self.stage.cells.len() <= 7 => return rule(self.pairing(), false),
            drawn => rule(self.formula(drawn % 3), true),
        };
        if !line.can_be_denied || is_kept(self, &line) { line } else { line.negated() }
    }

    /// A formula that names a new `maybe` line.
    pub fn mention(&mut self) -> Claim {
        // As a guard, one that is settled before solving would hide the shades behind it.
        let mut line = std::iter::repeat_with(|| self.clue_line())
            .find(|line| !line.claim.text.ends_with("connected"))
            .expect("the draws never end");
        if line.can_be_denied && self.rng.u8(..4) == 0 {
            line = line.negated();
        }
        let name = format!("name{}", self.mentioned.len());
        self.mentioned.push(format!("maybe {name}: {}", line.claim.text));
        Claim { text: format!("holds({name})"), ..line.claim }
    }

    fn clue_line(&mut self) -> Line {
        let is_plain = self.stage.cells.len() == 16;
        let clue = self.clue(if is_plain { 0 } else { 2 });
        let (on, reading) = match self.rng.u8(..4) {
            0 if !clue.names_channel && !is_plain => (" on V", Reading::OnV),
            1 if !clue.names_channel && !is_plain => (" on D", Reading::OnD),
            _ => ("", self.reading),
        };
        let wrapped =
            Clue::holding("all-of", std::slice::from_ref(&clue), &[], |broken| broken == 0).claim.text + on;
        let claim = Claim { text: clue.claim.text.clone() + on, ..clue.claim.read(reading) };
        match clue.cells.filter(|_| self.rng.u8(..5) == 0) {
            Some(cells) => self.conditional(claim, cells),
            None => Line { claim, wrapped: Some(wrapped), can_be_denied: true },
        }
    }

    /// A `not` before it would be inside the condition, so it is drawn here.
    fn conditional(&mut self, mut claim: Claim, cells: Vec<Cell>) -> Line {
        let (is_unless, is_negated, members) = (self.rng.bool(), self.rng.bool(), cells.clone());
        let test = match self.rng.u8(..3) {
            0 if self.is_shaded => Claim::new("uniform".into(), move |w, _| {
                members.iter().map(|&cell| w.is_shaded(cell)).all_equal()
            })
            .shading(cells),
            1 => {
                let holds = is_connected(cells);
                if holds == is_unless {
                    claim.shades.clear();
                }
                Claim::new("connected".into(), move |_, _| holds)
            }
            _ => Claim::new("distinct".into(), move |w, _| {
                members.iter().map(|&cell| w.face(cell, Reading::OnD)).all_unique()
            }),
        };
        let (not, word) = (if is_negated { "not " } else { "" }, if is_unless { "unless" } else { "if" });
        let text = format!("{not}{} {word} {}", claim.text, test.text);
        let claim = Claim::of(text, vec![test, claim], move |truths| {
            truths[0] == is_unless || truths[1] != is_negated
        });
        Line { claim, wrapped: None, can_be_denied: false }
    }
}
