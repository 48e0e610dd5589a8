//! The queries that reason: explaining, rating and set logic.

use std::ops::ControlFlow;

use clausoku_logic::Rating;

use super::findings::{Explanation, Findings, Ratings, StatedStep};
use super::handler::{Done, Handler};
use crate::compile::Error;
use crate::explain::{Ending, Explainer};
use crate::patterns::unbiasing_weight;
use crate::render::Showing;
use crate::verdicts::Verdict;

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

    pub fn step(&mut self, number: usize) -> Done {
        let (steps, ending) = Explainer::default().first_steps(&*self.compile()?, number, self.deadline)?;
        match (ending, steps.last()) {
            (Ending::Unsolvable, _) | (_, None) => self.show_any(None),
            (Ending::Stopped, Some(step)) => {
                self.draw(Showing::Step(&steps))?;
                self.finish(Findings::Step { step: step.to_string() })
            }
            (ending, _) => {
                let (taken, solved) = (steps.len() - 1, ending == Ending::Solved);
                self.finish(Findings::NoStep { step: (), wanted: number, taken, solved })
            }
        }
    }

    pub fn rate(&mut self, ratings: &[Rating], unbiases: bool) -> Done {
        let study = self.study()?;
        let Some(values) = study.rate(ratings, self.deadline)? else {
            return self.conclude_not_unique(study.compiled(), "Only a unique puzzle can be rated.");
        };
        let clues = self.puzzle.givens().count();
        let weight = unbiases.then(|| unbiasing_weight(self.puzzle.board().cells().count(), clues));
        let values = ratings.iter().copied().zip(values).collect();
        self.finish(Findings::Rated(Ratings { values, clues, weight }))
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
