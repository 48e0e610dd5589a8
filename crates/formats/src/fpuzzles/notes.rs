//! What a puzzle says about itself. SudokuPad takes such a note from a key of the JSON, from a key of its
//! `metadata`, or from a cage whose value reads `key: text`.

use itertools::Itertools;

use crate::case_file::CONVERSION_HINT;
use crate::editors::Draft;
use crate::json_tree::Json;

/// The notes that bear on no rule. Nor does a message to the player, whose key starts with `msg`.
const IGNORED: &str = "id source successMessage customstyle bgimageopacity bgimagetarget foganim fogofwar \
    foglight disabledlogic truecandidatesoptions";

pub(super) struct Notes {
    /// Whether this program wrote the JSON as it stands, so that the prose only repeats the constraints.
    is_unedited: bool,
}

/// The `source` of a link that this program writes. `json` has an empty string in its place.
pub(super) fn checksum(json: &str) -> String {
    format!("clausoku {:08x}", crc32fast::hash(json.as_bytes()))
}

impl Notes {
    pub fn of(root: &Json) -> Self {
        let source = root.get("metadata").and_then(|metadata| metadata.filled("source")).map(Json::text);
        let expected = |source| checksum(&root.span.text().replacen(source, "", 1));
        Self { is_unedited: source.is_some_and(|source| source == expected(source)) }
    }

    /// Whether the cage is a note, which is then read.
    pub fn read_cage(&self, draft: &mut Draft, cage: &Json) -> bool {
        let Some(value) = cage.get("value") else { return false };
        value.text().split_once(':').is_some_and(|note| self.read(draft, note, value))
    }

    /// Reads the `text` that `json` holds under `key`. False if there is no such note.
    pub fn read(&self, draft: &mut Draft, (key, text): (&str, &str), json: &Json) -> bool {
        match key {
            "title" => _ = draft.puzzle.title.get_or_insert_with(|| text.trim().into()),
            "author" => _ = draft.puzzle.setter.get_or_insert_with(|| text.trim().into()),
            "ruleset" | "rules" if self.is_unedited => {}
            "ruleset" | "rules" => draft.warn_of_prose(text, &json.span),
            "solution" => draft.store_solution(json, text),
            "bgimage" => draft.warn_of_drawing(&json.span, "the background image"),
            "norowcol" => draft
                .leave_unread(&json.span, "`norowcol` lifts the rule of rows and columns, which is not read"),
            "warnings" => {
                for note in json.one_or_many() {
                    draft.add_warning(note.span.diagnostic(note.text()).with_hint(CONVERSION_HINT));
                }
            }
            _ => return IGNORED.split(' ').contains(&key) || key.starts_with("msg"),
        }
        true
    }
}
