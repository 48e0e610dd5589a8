//! What a character or a word can be in a line of cells, and whether a line is one.

use itertools::Itertools;

use super::sizes::{LARGEST_SIDE, SMALLEST_SIDE};

pub(super) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// How programs write an empty cell of an array.
const NOTHINGS: [&str; 8] = ["null", "none", "nil", "nan", "na", "<na>", "undefined", "-1"];

/// A blank in any grid. `0` is one too, unless it is a symbol.
pub(super) fn is_usual_blank(character: char) -> bool {
    matches!(character, '.' | '_' | '…')
}

/// A character that some grid may have for a blank. A `+` belongs to the digit after it.
pub(super) fn may_be_blank(character: char) -> bool {
    matches!(character, 'x' | 'X')
        || !(character.is_alphanumeric() || is_gap(character) || matches!(character, '+' | '\u{fffd}'))
}

pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | ':' | '¦' | '‖' | '─'..='╿')
}

pub(super) fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || matches!(character, ',' | ';' | '"' | '/')
}

/// The fields of a record as slices of it, without the spaces and quotes around them.
pub(super) fn fields(record: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_field = move |next: char| {
        is_quoted ^= next == '"';
        next == delimiter && !is_quoted
    };
    record.split(ends_field).map(|field| unquoted(field.trim()).trim())
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|word| !word.is_empty()).map(unquoted)
}

/// A spreadsheet keeps digits as text if they are written `'012` or `="012"`.
fn unquoted(word: &str) -> &str {
    match word.strip_prefix(['\'', '‘']) {
        Some(rest) => rest.trim_end_matches(['\'', '’']),
        None => word.strip_prefix("=\"").unwrap_or(word).trim_matches(['"', '“', '”']),
    }
}

/// A word as a person would write it: `5` for a program's `5.0` or `5E+00`, and nothing for its `null`.
pub(super) fn plain(word: &str) -> &str {
    let mantissa = word.strip_suffix("e+00").or(word.strip_suffix("E+00")).unwrap_or(word);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let is_whole =
        whole.len() < word.len() && whole.parse::<i8>().is_ok() && fraction.bytes().all(|byte| byte == b'0');
    let word = if is_whole { whole } else { word };
    if NOTHINGS.iter().any(|nothing| nothing.eq_ignore_ascii_case(word)) { &word[..0] } else { word }
}

/// Whether text has a horizontal line of box-drawing characters, which no row does.
pub(super) fn has_horizontal_line(text: &str) -> bool {
    text.contains(['─', '━', '═'])
}

/// Whether text has no symbol and is not just blanks: a horizontal line, an empty record, or a row of
/// some other mark. Only the grid around it can tell which.
pub(super) fn is_separator(text: &str) -> bool {
    let mut marks = text.chars().filter(|&next| !is_gap(next) && !"'‘’“”".contains(next)).peekable();
    !text.contains(char::is_alphanumeric)
        && (has_horizontal_line(text) || marks.peek().is_none() || !marks.all(is_usual_blank))
}

/// Whether text is cells, perhaps with a slip in them, rather than prose.
pub(super) fn is_mostly_cells(text: &str) -> bool {
    let entries = words(text).map(plain).map(|word| if word.is_empty() { "." } else { word });
    let is_divided =
        text.matches(DELIMITERS).count().max(text.matches(is_bar).count() + 1) >= SMALLEST_SIDE - 1;
    let is_lone =
        |word: &str| word.chars().count() == 1 || word.trim_matches(may_be_blank).parse::<u32>().is_ok();
    if is_divided
        && entries.clone().enumerate().all(|(at, word)| is_lone(word) || (at == 0 && word.len() < 4))
    {
        return true;
    }
    let marks = entries.clone().flat_map(str::chars);
    let count = marks.clone().count();
    let starts_word = |(first, second, third): (char, char, char)| {
        first.is_uppercase() && second.is_lowercase() && third.is_lowercase() && second != 'x'
    };
    let has_word = entries.flat_map(|word| word.chars().tuple_windows()).any(starts_word);
    let usual = marks.clone().filter(|&next| next.is_ascii_digit() || is_usual_blank(next)).count();
    let could_be_symbols = || {
        let letters = marks.clone().filter(|&next| next.is_alphabetic() && !may_be_blank(next));
        let highest = letters.clone().map(|letter| letter.to_digit(36).unwrap_or(u32::MAX) as usize).max();
        let are_within = |side: usize| highest.is_none_or(|digit| digit < 10 + side);
        let other_blanks =
            marks.clone().filter(|&next| !(next.is_alphanumeric() || is_usual_blank(next) || next == '+'));
        // The letters of a row differ, and a row of n cells has no more than n to choose from.
        let is_row = count <= LARGEST_SIDE && are_within(count) && letters.clone().all_unique();
        other_blanks.clone().all_equal() && (is_row || (count >= 16 && are_within(count.isqrt())))
    };
    let is_saved_game = || words(text).all(|word| word.trim_start_matches(['u', '+']).parse::<u32>().is_ok());
    count >= SMALLEST_SIDE - 1
        && !has_word
        && !is_date_or_size(text)
        && (usual * 2 > count || could_be_symbols() || is_saved_game())
}

/// Captions that are nearly all digits. No row has a digit twice, or `0` for one blank and `-` for another.
fn is_date_or_size(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_number = |part: &str| part.parse::<u16>().is_ok();
    let is_date = first.split(['-', '/']).collect_tuple().is_some_and(|(first, month, last)| {
        let is_year = |part: &str| part.len() == 4 && part.starts_with("20");
        [first, month, last].into_iter().all(is_number) && month.len() <= 2 && is_year(first) != is_year(last)
    });
    is_date || first.split_once(['x', '×']).is_some_and(|(rows, columns)| rows == columns && is_number(rows))
}
