//! The text around a grid: its title and setter, and whatever may be a rule that a classic grid lacks.

use std::sync::LazyLock;

use clausoku_language::puzzle::{Cell, Puzzle};
use clausoku_language::rules::Catalogue;
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::houses::SUDOKU;

/// What setters call variants and their clues, without spaces or hyphens. None is a word for a technique.
const VARIANTS: &str = "antiking antiknight antiqueen argyle arrow asterisk cage centerdot centredot coloursudoku \
    consecutive constraint diagonal diagonally disjoint entropic entropy evenodd extraregion fortress futoshiki girandola \
    greaterthan hyper inequality irregular jigsaw killer kingsmove knight kropki latinsquare magicsquare miracle \
    nonconsecutive nonomino oddeven palindrome quadruple region renban samurai sandwich skyscraper squiggly sudokux \
    thermo thermometer toroidal whisper windoku xsudoku xsum xv zipper";

/// Words that a rule is likelier to have than a title is.
const HINTS: &str = "adjacent box boxes cannot cell column digit even must odd row rule sum variant";

static KINDS: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
    // Every puzzle is said to be these.
    let is_significant = |name: &&str| ![SUDOKU, "unique"].contains(name);
    Catalogue::default().names().into_iter().filter(is_significant).map(String::from).collect()
});

/// What is said of some text beside the verdict.
#[derive(Clone)]
pub(super) enum Remark {
    /// The puzzle is refused unless it is to go without the rule.
    Rule(Diagnostic),
    Warning(Diagnostic),
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|next: char| !next.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether a word, or two run together, is in `list`, perhaps with an `s` or `sudoku` attached.
fn mentions(words: &[String], list: &FxHashSet<&str>) -> bool {
    let is_listed = |word: &str| {
        let stems = [word.strip_suffix('s'), word.strip_suffix(SUDOKU), word.strip_prefix(SUDOKU)];
        list.contains(word) || stems.into_iter().flatten().any(|stem| list.contains(stem))
    };
    words.iter().any(|word| is_listed(word)) || words.windows(2).any(|pair| is_listed(&pair.concat()))
}

fn names_a_variant(text: &str) -> bool {
    static LIST: LazyLock<FxHashSet<&str>> = LazyLock::new(|| VARIANTS.split_whitespace().collect());
    let mut words = if text.contains(char::is_alphabetic) { words(text) } else { return false };
    // Givens may be laid out with diagonal symmetry.
    if words.iter().any(|word| word.starts_with("symmetr")) {
        words.retain(|word| !word.starts_with("diagonal"));
    }
    mentions(&words, &LIST)
}

/// Whether a line is one that a case file could have, or just the name of a kind.
fn is_clue(line: &str, words: &[String]) -> bool {
    let is_kind = |(at, word): (usize, &str)| (at == 0 || word.contains('-')) && KINDS.contains(word);
    line.starts_with("rule ")
        || line.split_whitespace().enumerate().any(is_kind)
        || KINDS.contains(&words.iter().filter(|word| *word != SUDOKU).join("-"))
        || words.iter().any(|word| Cell::parse(word).is_some())
}

impl Remark {
    fn rule(text: &Span) -> Self {
        Self::Rule(text.diagnostic(
            "this looks like a rule, and a classic grid has none: write a case file, or make it a comment with `#`",
        ))
    }

    pub fn unread(text: &Span) -> Self {
        let warning = text.diagnostic("this text was not read: the grid is taken for a plain Sudoku");
        Self::Warning(warning.with_hint("start a comment with `#`"))
    }

    /// For text on a grid's own line, or in the code around an array.
    pub fn beside(text: &Span) -> Option<Self> {
        names_a_variant(text.text()).then(|| Self::rule(&text.trimmed()))
    }

    pub fn in_comment(text: &Span) -> Option<Self> {
        let message = "this comment names a variant, but the grid is taken for a plain Sudoku";
        names_a_variant(text.text()).then(|| Self::Warning(text.trimmed().diagnostic(message)))
    }

    /// For a line of its own.
    fn on_line(line: &Span, is_title: bool) -> Option<Self> {
        static LIST: LazyLock<FxHashSet<&str>> = LazyLock::new(|| HINTS.split_whitespace().collect());
        let words = words(line.text());
        if names_a_variant(line.text()) || is_clue(line.text(), &words) {
            return Some(Self::rule(line));
        }
        if !is_title {
            return Some(Self::unread(line));
        }
        let message = "this was read as a title, not as a rule: the grid is taken for a plain Sudoku";
        let hint = "for other rules, write a case file, with `sudoku 9x9` and `givens` lines";
        let may_be_rule = mentions(&words, &LIST) || words.iter().any(|word| KINDS.contains(word));
        may_be_rule.then(|| Self::Warning(line.diagnostic(message).with_hint(hint)))
    }

    fn diagnostic(&self) -> &Diagnostic {
        let (Self::Rule(diagnostic) | Self::Warning(diagnostic)) = self;
        diagnostic
    }
}

/// What stands around one grid.
#[derive(Default)]
pub(super) struct Surroundings {
    pub title: Option<Span>,
    pub setter: Option<Span>,
    /// The first of each sort.
    pub remarks: Vec<Remark>,
}

impl Surroundings {
    pub fn add_prose(&mut self, line: Span, is_above: bool) {
        let is_title = is_above && self.title.is_none();
        self.add_remarks(Remark::on_line(&line, is_title));
        if is_title {
            self.title = Some(line);
        }
    }

    pub fn add_remarks(&mut self, remarks: impl IntoIterator<Item = Remark>) {
        for remark in remarks {
            if self.remarks.iter().all(|known| known.diagnostic().message() != remark.diagnostic().message())
            {
                self.remarks.push(remark);
            }
        }
    }

    pub fn rule(&self) -> Option<&Remark> {
        self.remarks.iter().find(|remark| matches!(remark, Remark::Rule(_)))
    }

    /// The error for text that belongs to no grid.
    pub fn stray(self) -> Option<Diagnostic> {
        self.rule().map(|rule| rule.diagnostic().clone()).or_else(|| {
            let error = self.title?.diagnostic("this is not a grid, and none follows it");
            Some(error.with_hint("start a comment with `#`"))
        })
    }

    pub fn around(self, mut puzzle: Puzzle) -> Puzzle {
        [puzzle.title, puzzle.setter] = [self.title, self.setter].map(|text| Some(text?.text().into()));
        for remark in self.remarks {
            match remark {
                Remark::Rule(rule) => puzzle.unread.push(rule),
                Remark::Warning(warning) => puzzle.warnings.push(warning),
            }
        }
        puzzle
    }
}
