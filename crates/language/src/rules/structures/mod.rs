//! The kinds behind `partition`, `path`, `loop` and `draw`. No clue can name them.

use std::sync::{Arc, LazyLock};

use super::builder::Builder;
use super::definitions;
use super::kind::{Kind, Usage};
use super::prelude::PRELUDE;
use crate::formula::{Library, Reads, Scope};
use crate::puzzle::{DatumValue, Use};
use crate::source::{Excerpt, Result, Span, yaml};

static TERMS: LazyLock<Library> = LazyLock::new(|| {
    let text = Excerpt::verbatim(Span::of_built_in("structure", include_str!("terms.txt")));
    Library::parse(&text, Some(&PRELUDE)).expect("the tests declare routes")
});

impl Builder<'_> {
    /// The kind in `file`, with the arguments that are `written` and those that its line implies.
    pub(super) fn structure(
        &mut self,
        file: &str,
        written: &Use,
        implied: &[(&str, DatumValue)],
        scope: &Scope,
    ) -> Result<Usage> {
        let mut definition =
            definitions::catalogue_file(yaml::Node::parse(&Span::of_built_in("structure", file))?)?;
        definition.names = vec![written.reference.clone()];
        let mut kind = Kind::check(definition, &Scope::new(&TERMS))?;
        kind.implied = implied.len();
        let kind = Arc::new(kind);

        let mut words = written.arguments.iter().map(|argument| &argument.word);
        let stray = words.find(|word| implied.iter().any(|(name, _)| *name == word.text));
        if let Some(stray) = stray.map(|word| &word.span).or(written.channel.as_ref().map(|(_, span)| span)) {
            return Err(stray.diagnostic(format!("a {} takes no `{}`", kind.name(), stray.text())));
        }
        let whole = implied.iter().fold(written.clone(), |whole, (name, value)| whole.with(name, value));
        let arguments = self.arguments(&kind, &whole, &written.reference.span, scope)?;
        Ok(Usage { clue: None, kind, arguments })
    }

    /// Adds a `draw` line of the clue at `index`.
    pub(super) fn draw(&mut self, index: usize, drawing: &Use, scope: &Scope) -> Result<()> {
        let shape = ("shape", DatumValue::Text(drawing.reference.text.clone()));
        let usage = self.structure(include_str!("draw.yaml"), drawing, &[shape], scope)?;
        if let Some(open) = usage.arguments.iter().find(|argument| argument.reads.any(Reads::ANSWER)) {
            return Err(open.span.diagnostic("a drawing cannot depend on the answer"));
        }
        if drawing.cells.is_none()
            && !drawing.arguments.iter().any(|argument| ["cells", "groups"].contains(&&*argument.word.text))
        {
            let hint = "write them as in `draw line r1c1-r1c2`, `draw circle cells (Ring)` or `draw cage groups (Cages)`";
            return Err(drawing.reference.diagnostic("this drawing needs its cells").with_hint(hint));
        }
        self.theory.drawings.push(Usage { clue: Some(index), ..usage });
        Ok(())
    }
}
