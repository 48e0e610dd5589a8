//! A kind of rule as it was written, in a catalogue file, a rule page or a `custom-rules` fence.

use crate::source::Excerpt;
use crate::source::yaml::Node;

#[derive(Clone, Debug)]
pub struct KindDefinition {
    /// What a rule line calls it: `cage`, `#my-rule` or a URL. The first is its own name.
    pub names: Vec<Excerpt>,
    pub meaning: String,
    pub parameters: Vec<ParameterDefinition>,
    /// Words that real files give it, and that mean nothing.
    pub ignored: Vec<String>,
    /// Formulas over the parameters that a clue must make true, each with what it asks for.
    pub needs: Vec<(Excerpt, String)>,
    /// The same, but a clue that makes one false gets only a warning.
    pub expects: Vec<(Excerpt, String)>,
    pub maths: Excerpt,
    /// For a kind that defines V: a formula for the set of values that a cell can have.
    pub values: Option<Excerpt>,
    pub example: Option<Example>,
    /// The marks that show a clue in a picture. They are checked when one is drawn.
    pub drawing: Option<Node>,
    /// What follows its name when a clue is written for some chosen cells. Absent if its parameters say.
    pub sketches: Option<Vec<Sketch>>,
}

/// A rule line with holes for cells.
#[derive(Clone, Debug)]
pub struct Sketch {
    /// What setters call such a clue. It may be empty.
    pub title: String,
    pub line: String,
}

#[derive(Clone, Debug)]
pub struct ParameterDefinition {
    pub name: Excerpt,
    pub ty: Excerpt,
    pub description: String,
    pub default: Option<Node>,
    /// Whether a member of its enumeration, or of its `op` field's, may stand in place of its name.
    pub keyword: bool,
}

/// A rule line on a small board, with an answer that obeys it and one that does not.
#[derive(Clone, Debug)]
pub struct Example {
    /// A YAML mapping on one line, as a case file's header would hold it.
    pub board: String,
    pub rule: String,
    pub satisfies: String,
    pub breaks: String,
}
