//! Ways to state the same puzzle otherwise.

use clausoku::{Cell, Format, Puzzle};
use fastrand::Rng;
use itertools::Itertools;

use super::Drawn;

#[derive(Clone, Copy, Debug, Default)]
pub struct Restating {
    /// The seed of the order of the lines, if they are shuffled.
    order: Option<u64>,
    renames: bool,
    wraps: bool,
    negates_twice: bool,
    /// Whether the board is reflected in its main diagonal.
    pub transposes: bool,
    /// The format that it is written in and read back from, if any.
    pub format: Option<Format>,
}

impl Restating {
    pub fn draw(rng: &mut Rng, is_plain: bool) -> Self {
        let formats =
            [None, Some(Format::Rules), Some(Format::Json), Some(Format::Fpuzzles), Some(Format::Iss)];
        let format = formats[rng.usize(if is_plain { 2..5 } else { 0..3 })];
        let is_drawable = matches!(format, Some(Format::Fpuzzles | Format::Iss));
        Self {
            order: Some(rng.u64(..)),
            renames: rng.bool(),
            wraps: !is_drawable && rng.u8(..3) == 0,
            negates_twice: !is_drawable && rng.u8(..3) == 0,
            transposes: rng.u8(..3) == 0,
            format,
        }
    }

    pub fn text(self, drawn: &Drawn) -> String {
        let rules = drawn.lines.iter().enumerate().map(|(place, line)| {
            let label = if self.renames { format!("\"clue {place}\": ") } else { String::new() };
            let text = line.wrapped.as_ref().filter(|_| self.wraps).unwrap_or(&line.claim.text);
            format!("{label}{}{text}", if self.negates_twice { "not not " } else { "" })
        });
        let mut lines = drawn.other_lines.iter().cloned().chain(rules).collect_vec();
        self.order.into_iter().for_each(|seed| Rng::with_seed(seed).shuffle(&mut lines));
        let rules = lines.join("\n");
        let custom = if rules.contains("#gentle") { super::clues::CUSTOM_RULES } else { "" };
        let text = format!(
            "---\nformat: open-rules\n{}\n---\n```rules\n{rules}\n```\n{custom}\n",
            drawn.header.join("\n")
        );
        let text = if self.renames {
            text.replace("name", "other_").replace("#gentle", "#mild").replace("id: gentle", "id: mild")
        } else {
            text
        };
        if self.transposes { transposed(&text) } else { text }
    }

    /// `None` if the format has no way to say it, as f-puzzles and ISS may not.
    pub fn puzzle(self, text: &str) -> Result<Option<Puzzle>, String> {
        let puzzle = Puzzle::parse("puzzle.rules.md", text).map_err(|fault| fault.to_string())?;
        match self.format.map(|format| puzzle.write(format)) {
            None => Ok(Some(puzzle)),
            Some(Err(_)) if matches!(self.format, Some(Format::Fpuzzles | Format::Iss)) => Ok(None),
            Some(written) => written
                .and_then(|text| Puzzle::parse("written", &text))
                .map(Some)
                .map_err(|fault| fault.to_string()),
        }
    }

    pub fn image(self, cell: Cell) -> Cell {
        if self.transposes { Cell::new(cell.column() as u16, cell.row() as u16) } else { cell }
    }
}

/// Swaps the two digits of each `r1c2` and `1x2`, and the words `rows` and `cols`.
fn transposed(text: &str) -> String {
    let mut signs = text.chars().collect_vec();
    for place in 3..signs.len() {
        if let ['r', a, 'c', b] | [' ', a, 'x', b] = signs[place - 3..=place]
            && a.is_ascii_digit()
            && b.is_ascii_digit()
        {
            signs.swap(place - 2, place);
        }
    }
    String::from_iter(signs).replace("{rows:", "{cols:").replace(", cols:", ", rows:")
}
