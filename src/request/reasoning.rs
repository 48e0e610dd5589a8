//! The queries that reason: explaining, rating and set logic.

use std::ops::ControlFlow;
use std::time::Duration;

use clausoku_formats::read_state;
use clausoku_language::puzzle::{Fact, Format};
use clausoku_logic::Rating;
use indexmap::IndexMap;
use itertools::iproduct;

use super::findings::{Explanation, Findings, Ratings, StatedStep};
use super::handler::{Done, Handler};
use super::query::{Stage, Text};
use crate::compile::Error;
use crate::explain::{Ending, Explainer, Rated};
use crate::patterns::unbiasing_weight;
use crate::render::Showing;
use crate::verdicts::Verdict;

/// Nested trials can take hours.
const FOR_UNASKED_DEPTH: Duration = Duration::from_secs(10);

impl Handler<'_> {
    /// The steps so far are given even if time runs out.
    pub fn explain(&mut self, explainer: &Explainer, wants_one: bool) -> Done {
        let (compiled, mut steps) = (self.compile()?, Vec::new());
        let ending = explainer.explain(&compiled, self.deadline, &mut |step| {
            let is_enough = wants_one && step.is_deduced();
            steps.push(step);
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let ending = match ending {
            Err(Error::Expired) => None,
            ending => Some(ending?),
        };
        let (mut open, mut unlit, mut mistakes) = Default::default();
        match ending.clone() {
            None => self.response.verdict = Some(Verdict::Unknown),
            Some(Ending::Unsolvable) => self.conclude(Verdict::None),
            Some(Ending::Stalled { open: cells, unlit: fogged }) => (open, unlit) = (cells, fogged),
            Some(Ending::Mistaken(wrong)) => mistakes = wrong,
            Some(_) => {}
        }
        let (mut steps, solved) = (steps.into_iter().map(StatedStep::from), ending == Some(Ending::Solved));
        let path = Explanation {
            start: steps.next(),
            steps: steps.collect(),
            solved,
            open,
            unlit,
            mistakes,
            ending,
        };
        self.finish(Findings::Explained(path.into()))
    }

    /// What a grid says, as statements.
    pub fn read_state(&self, state: Option<&Text>) -> Result<Vec<String>, Error> {
        let (Some(Text { name, text }), board) = (state, self.puzzle.board()) else { return Ok(vec![]) };
        let (answer, marks) = read_state(name, text, board)?;
        let digits = answer.digits.iter().map(|(&cell, &digit)| Fact::Digit(cell, digit));
        let values = answer.values.iter().map(|(&cell, &value)| Fact::Value(cell, value));
        let shades = answer.shading.iter().map(|(&cell, &shade)| Fact::Shade(cell, shade));
        let found = digits.chain(values).chain(shades).map(|fact| fact.stated(true).to_string());
        let struck = iproduct!(&marks, board.symbols()).filter(|((_, marks), digit)| !marks.contains(digit));
        let struck = struck.map(|((&cell, _), &digit)| Fact::Digit(cell, digit).stated(false).to_string());
        Ok(found.chain(struck).collect())
    }

    pub fn hint(&mut self, known: &[String], stage: Stage) -> Done {
        let (explainer, mut steps) = (Explainer { known: known.into(), ..Explainer::default() }, Vec::new());
        if stage > Stage::Board {
            self.explain(&explainer, true)?;
        }
        if !self.request.picture {
            return Ok(());
        }
        if let Some(Findings::Explained(path)) = &self.response.findings {
            steps.extend(path.start.iter().chain(&path.steps).map(|stated| stated.step.clone()));
        }
        if steps.is_empty() {
            steps.push(explainer.start(&*self.compile()?, self.deadline)?);
        }
        match steps.last_mut().filter(|last| last.is_deduced()) {
            Some(last) if stage < Stage::Result => {
                (last.facts, last.reasons) = Default::default();
                if stage == Stage::Where {
                    (last.strong, last.weak) = Default::default();
                }
            }
            Some(_) => {}
            None => return self.draw(Showing::Progress(&steps, None)),
        }
        let (last, earlier) = steps.split_last().expect("there is a start");
        self.draw(Showing::Progress(earlier, Some(last)))
    }

    pub fn step(&mut self, number: usize) -> Done {
        let (steps, ending) = Explainer::default().first_steps(&*self.compile()?, number, self.deadline)?;
        match (ending, steps.last()) {
            (Ending::Unsolvable, _) | (_, None) => self.show_any(None),
            (Ending::Stopped, Some(step)) => {
                self.draw(Showing::Step(&steps))?;
                self.finish(Findings::Step { step: step.to_string(), sentence: step.hint.sentence.clone() })
            }
            (ending, _) => {
                let (taken, solved) = (steps.len() - 1, ending == Ending::Solved);
                self.finish(Findings::NoStep { step: (), wanted: number, taken, solved })
            }
        }
    }

    pub fn rate(&mut self, asked: &[Rating], unbiases: bool) -> Done {
        let study = self.study()?;
        let usual: &[_] = if study.has_only_links() { &[Rating::W, Rating::B] } else { &[Rating::B] };
        let ratings = if asked.is_empty() { usual } else { asked };
        let Some(Rated { values, hardest }) = study.rate_in_full(ratings, self.deadline)? else {
            return self.conclude_not_unique(study.compiled(), "Only a unique puzzle can be rated.");
        };
        let mut values: IndexMap<_, _> = ratings.iter().copied().zip(values).collect();
        if asked.is_empty()
            && !self.puzzle.format().is_some_and(Format::is_classic)
            && values[&Rating::B].is_none()
        {
            match study.rate(&[Rating::Depth], &self.deadline.part(Some(FOR_UNASKED_DEPTH))) {
                Err(Error::Expired) => {}
                depth => values.extend(depth?.map(|depth| (Rating::Depth, depth[0]))),
            }
        }
        let clues = self.puzzle.givens().count();
        let weight = unbiases.then(|| unbiasing_weight(self.puzzle.board().cells().count(), clues));
        self.finish(Findings::Rated(Ratings { values, hardest, clues, weight }))
    }

    pub fn sets(&mut self, base: &str, links: &str) -> Done {
        let group = self.study()?.sets(base, links, self.deadline)?;
        self.finish(Findings::Sets { proved: None, group: Some(group.into()) })
    }

    pub fn prove(&mut self, statement: &str) -> Done {
        let group = self.study()?.prove(statement, self.deadline)?;
        self.finish(Findings::Sets { proved: Some(group.is_some()), group: group.map(Box::new) })
    }

    pub fn rank_zero(&mut self) -> Done {
        let structures = self.study()?.rank_zero(self.deadline)?;
        self.finish(Findings::Structures { structures })
    }
}
