//! Lines and columns of text for a terminal.

use clausoku::printable;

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
    let line = |row: &Vec<String>| {
        row.iter()
            .enumerate()
            .map(|(column, entry)| format!("{entry:0$}  ", width(column)))
            .collect::<String>()
    };
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

/// `1 clue` or `2 clues`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
