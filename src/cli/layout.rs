//! Lines and columns of text for a terminal.

use indicatif::{ProgressBar, ProgressStyle};

use crate::printable;

/// The text, safe to print and cut short if it would wrap in a wide terminal.
pub fn one_line(text: &str) -> String {
    const COLUMNS: usize = 120;
    if text.chars().nth(COLUMNS).is_none() {
        return printable(text);
    }
    printable(&text.chars().take(COLUMNS - 3).collect::<String>()) + "..."
}

/// Lines of columns that are as wide as their entries.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|entry| entry.chars().count()).max().unwrap_or(0)
    };
    let padded = |(column, entry)| format!("{entry:0$}  ", width(column));
    let lines = rows.iter().map(|row| row.iter().enumerate().map(padded).collect::<String>());
    lines.map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// It draws on standard error, and only if that is a terminal.
pub fn spinner(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new_spinner().with_style(style)
}

/// `1 clue` or `2 clues`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
