//! A puzzle's rules for a player: the setter's own words, or else a sentence for each look on the board.

use clausoku_base::capitalised;
use clausoku_language::puzzle::{Clue, Format, Puzzle};
use clausoku_language::rules::{Form, Theory, Usage};
use clausoku_language::source::Span;
use itertools::Itertools;

use crate::drawing::depiction::Depiction;
use crate::drawing::figures::{COLOURS, Figure};

/// A clue that is not drawn is quoted, unless it is longer than this.
const LONGEST_LINE: usize = 120;

/// The rules, and whether some are still formulas.
pub fn in_words(puzzle: &Puzzle, theory: &Theory, depictions: &[Depiction]) -> (String, bool) {
    let symbols = puzzle.board.symbols();
    let letters = symbols.iter().filter(|symbol| (10..36).contains(*symbol)).min();
    let letters =
        letters.map(|&first| format!("Type {} for {first}, and so on.", char::from(b'A' + first as u8 - 10)));
    if let Some(prose) = &puzzle.prose {
        return (std::iter::once(prose).chain(&letters).join("\n\n"), false);
    }
    let listed = match symbols {
        [first, _, _, .., last] if symbols.iter().copied().eq(*first..=*last) => {
            format!("a digit from {first} to {last}")
        }
        _ => format!("one of {}", symbols.iter().format(", ")),
    };
    let mut sentences = vec![format!("Fill each cell with {listed}.")];
    sentences.extend(letters);
    let mut has_formulas = false;
    let mut own_line = |span: &Span, lead: &str| {
        comment_above(span).unwrap_or_else(|| {
            has_formulas = true;
            format!("{lead}{}", one_line(span))
        })
    };
    let declared = puzzle.definitions.iter().map(|line| (&line.span, "let "));
    let declared = declared.chain(puzzle.unknowns.iter().map(|unknown| (&unknown.span, "")));
    for (span, lead) in declared.chain(puzzle.value_line.iter().map(|line| (&line.span, ""))) {
        sentences.push(own_line(span, lead));
    }
    for (place, clue) in puzzle.clues.iter().enumerate() {
        let usage = theory.usages.iter().find(|usage| usage.clue == Some(place));
        let depiction = depictions.iter().find(|depiction| depiction.clue == Some(place));
        let inner = theory.embedded.iter().filter(|inner| inner.clue == Some(place));
        match usage.filter(|usage| !usage.meaning().is_empty()) {
            Some(usage) => sentences.push(sentence(puzzle, clue, usage, depiction)),
            None => sentences.push(own_line(&clue.span, "")),
        }
        sentences.extend(inner.map(|inner| format!("{}: {}", inner.kind(), meaning(inner))));
    }
    sentences.extend(puzzle.fog.iter().flatten().map(|_| "Right digits clear the fog.".into()));
    (sentences.into_iter().unique().join("\n\n"), has_formulas)
}

fn sentence(puzzle: &Puzzle, clue: &Clue, usage: &Usage, depiction: Option<&Depiction>) -> String {
    let (cells, meaning) = (clue.cells(), meaning(usage));
    let is_house = depiction.is_some_and(|depiction| !depiction.is_qualified)
        && cells.len() == puzzle.board.symbols().len();
    match depiction.map(|depiction| (depiction.figures.first(), &depiction.caption)) {
        // What follows the first sentence of a kind that lays out the board is for a setter.
        None => meaning.split_inclusive(". ").next().unwrap_or_default().trim_end().into(),
        Some((Some(figure), caption)) => match look(figure) {
            look if look.to_lowercase().ends_with(&**caption) => format!("{look}: {meaning}"),
            look => format!("{look} ({caption}): {meaning}"),
        },
        Some((None, caption)) if is_house => {
            format!("{}: {meaning}", capitalised(caption.rsplit(": ").next().unwrap_or(caption)))
        }
        Some((None, caption))
            if puzzle.format != Some(Format::Rules) || clue.span.text().len() > LONGEST_LINE =>
        {
            format!("{caption}: {meaning}")
        }
        Some((None, _)) => format!("{}: {meaning}", one_line(&clue.span)),
    }
}

fn meaning(usage: &Usage) -> String {
    usage.meaning().replace('`', "").split_whitespace().join(" ")
}

fn one_line(span: &Span) -> String {
    span.text().split_whitespace().join(" ")
}

/// The comment on the lines straight above the one on which `span` starts.
fn comment_above(span: &Span) -> Option<String> {
    let before = &span.source().text[..span.range().start];
    let above = before[..before.rfind('\n')?].rsplit('\n');
    let comments = above.map_while(|line| line.trim().strip_prefix("# ")).collect_vec();
    (!comments.is_empty()).then(|| comments.into_iter().rev().join(" "))
}

/// As in `Green line`.
fn look(figure: &Figure) -> String {
    let (colour, shape) = match figure.form {
        Form::Cage => (None, "Cage"),
        Form::Outside => (None, "Clue outside the grid"),
        Form::Label | Form::Note => (None, "Small text"),
        Form::Chevron | Form::Wall => (None, "Sign between two cells"),
        Form::Pointer => (None, "Small arrow"),
        Form::Dot if !figure.text.is_empty() => (None, "Mark where cells meet"),
        Form::Dot => (Some(figure.fill()), "dot"),
        form => (Some(figure.colour()), form.name()),
    };
    colour.map_or(shape.into(), |colour| format!("{} {shape}", capitalised(colour_name(colour))))
}

/// The name of the nearest hue, or of a grey.
fn colour_name(colour: &str) -> &'static str {
    let parts = |colour: &str| {
        [1, 3, 5]
            .map(|at| colour.get(at..at + 2).and_then(|hex| i32::from_str_radix(hex, 16).ok()).unwrap_or(255))
    };
    let range = |[red, green, blue]: [i32; 3]| (red.min(green).min(blue), red.max(green).max(blue));
    let hue = |colour: &str| {
        let (least, most) = range(parts(colour));
        parts(colour).map(|part| (part - least) * 255 / (most - least).max(1))
    };
    match range(parts(colour)) {
        (240.., _) => "white",
        (_, ..64) => "black",
        (least, most) if most - least < 24 => "grey",
        _ => {
            let distance = |other: &str| {
                hue(colour).into_iter().zip(hue(other)).map(|(a, b)| (a - b).pow(2)).sum::<i32>()
            };
            let hues = COLOURS.iter().filter(|(name, _)| !["grey", "black"].contains(name));
            hues.min_by_key(|(_, other)| distance(other)).map_or("grey", |(name, _)| name)
        }
    }
}
