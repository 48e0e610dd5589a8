//! A step of logic: the pencil marks before it, its strong and weak links, and what it finds.

use std::collections::BTreeSet;

use clausoku_language::puzzle::{Fact, Step};
use clausoku_language::rules::Form;
use itertools::Itertools;

use super::canvas::{ALARM, CELL, Layer, PAPER, Pen, Point};
use super::key::Entry;
use super::overlay::{Overlay, SOLVED};

const REASON: &str = "#ffe066";
const PLACED: &str = "#1a9c4b";
const STRONG: &str = "#e8710a";
const WEAK: &str = "#1d9bb8";

impl Overlay<'_> {
    /// The position that the `earlier` steps leave, and on it what `step` uses and finds.
    pub fn step(&mut self, earlier: &[Step], step: &Step) {
        let (mut placed, mut gone) = (BTreeSet::<Fact>::new(), BTreeSet::<Fact>::new());
        for Step { facts, .. } in earlier {
            placed.extend(&facts.placements);
            gone.extend(facts.eliminations.iter().chain(&facts.cleared));
        }
        let (placements, denied) = (&step.facts.placements, step.facts.denied());
        let board = &self.puzzle.board;
        for cell in board.cells().filter(|cell| !self.givens.contains_key(cell)).collect_vec() {
            let open = board.symbols().iter().map(|&digit| (digit, Fact::Digit(cell, digit)));
            match open.clone().find(|(_, fact)| placed.contains(fact)) {
                Some((digit, _)) => self.digit(cell, digit, SOLVED),
                None => open.filter(|(_, fact)| !gone.contains(fact)).for_each(|(digit, fact)| {
                    self.pencil_mark(cell, digit, if denied.contains(&fact) { ALARM } else { "#444444" })
                }),
            }
        }
        let shade =
            |fact: &Fact| if let Fact::Shade(cell, shade) = *fact { Some((cell, shade)) } else { None };
        self.shading(&placed.iter().chain(placements).filter_map(shade).collect_vec(), true);
        let clues = step.reasons.iter().filter(|reason| reason.clue.is_some() || step.strong.len() < 2);
        self.tint(&clues.flat_map(|reason| reason.cells.clone()).collect_vec(), REASON, "the step's reasons");

        self.links(&step.weak, "weak", Pen::line(WEAK, 2.0).dashed("4 5"));
        self.links(&step.strong, "strong", Pen::line(STRONG, 2.4));
        self.rings(&step.strong.concat(), STRONG, None);
        self.rings(denied, ALARM, Some("eliminated"));
        self.rings(placements, PLACED, Some("placed"));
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
    fn rings(&mut self, facts: &[Fact], colour: &str, meaning: Option<&str>) {
        let (ring, frame) = (Pen::line(colour, 1.6).filled(PAPER), Pen::line(colour, 2.5));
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
        let meaning = meaning.filter(|_| !facts.is_empty());
        self.key.extend(meaning.map(|meaning| Entry::new(Form::Circle, colour, meaning)));
    }
}
