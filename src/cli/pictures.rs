//! The `render` command: it asks what its flags need, and draws that.

use clausoku::logic::{Ending, Explainer};
use clausoku::render::{Picture, Showing};
use clausoku::{Error, Verdict};

use super::arguments::Render;
use super::commands::{Done, Job};
use super::report::{Fault, Status, counted};

impl Job<'_> {
    /// Nothing is written if what is asked for does not exist.
    pub fn render(&mut self, flags: &Render) -> Done {
        if let Some(ending) = (flags.to.output.as_deref())
            .and_then(|path| path.extension())
            .filter(|own| ["png", "jpg", "jpeg", "pdf"].iter().any(|other| own.eq_ignore_ascii_case(other)))
        {
            return Err(Fault::Other(format!(
                "pictures are SVG, so name the file `.svg` and not `.{}`",
                ending.display()
            )));
        }
        let picture = Picture::new(self.puzzle, self.options, self.deadline)?;
        let Some(svg) = self.drawn(&picture, flags)? else { return Ok(()) };
        self.deliver("svg", svg.as_bytes(), &flags.to)
    }

    /// `None` once the report says why there is no such picture.
    fn drawn(&mut self, picture: &Picture, flags: &Render) -> Result<Option<String>, Error> {
        let Render { solution, candidates, conflict, step, .. } = *flags;
        if !flags.solves() {
            return Ok(Some(picture.to_svg(Showing::Clues)));
        }
        let (compiled, deadline) = (self.compile()?, self.deadline);
        let svg = if solution {
            compiled.solve(deadline)?.map(|found| picture.to_svg(Showing::Solutions(&[found])))
        } else if candidates {
            let found = compiled.candidates(1, deadline)?;
            found.is_solvable().then(|| picture.to_svg(Showing::Candidates(&found)))
        } else if conflict {
            let Some(clash) = compiled.conflict(deadline)? else {
                self.report.headline(Status::No, "no conflict: the puzzle has a solution");
                return Ok(None);
            };
            Some(picture.to_svg(Showing::Marked(&clash)))
        } else if let Some(number) = step {
            let (steps, ending) = Explainer::default().first_steps(&compiled, number.get(), deadline)?;
            if let Ending::Solved | Ending::Stalled { .. } = ending {
                let taken = counted(steps.len() - 1, "step", "steps");
                self.report.headline(Status::No, &format!("no step {number}: the explanation has {taken}"));
                return Ok(None);
            }
            (ending == Ending::Stopped).then(|| picture.to_svg(Showing::Step(&steps)))
        } else {
            let found = compiled.unique(deadline)?;
            if found.verdict == Verdict::Unknown {
                return Err(Error::Expired);
            }
            self.report.field("verdict", found.verdict.to_string());
            (found.verdict != Verdict::None).then(|| picture.to_svg(Showing::Solutions(&found.solutions)))
        };
        if svg.is_none() {
            self.verdict(Verdict::None);
        }
        Ok(svg)
    }
}
