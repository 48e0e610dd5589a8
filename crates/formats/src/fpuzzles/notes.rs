//! What a puzzle says about itself. SudokuPad takes such a note from a key of the JSON, from a key of its
//! `metadata`, or from a cage whose value reads `key: text`.

use crate::case_file::CARRIED;
use crate::editors::Draft;
use crate::json_tree::Json;

/// The notes that bear on no rule. Nor does a message to the player, whose key starts with `msg`.
const IDLE: [&str; 11] = [
    "id",
    "source",
    "successMessage",
    "customstyle",
    "bgimageopacity",
    "bgimagetarget",
    "foganim",
    "fogofwar",
    "foglight",
    "disabledlogic",
    "truecandidatesoptions",
];

pub(super) struct Notes {
    /// Whether this program wrote the JSON as it stands, so that the prose only repeats the constraints.
    is_sealed: bool,
}

/// The `source` of a link that this program writes. `json` has an empty string in its place.
pub(super) fn seal(json: &str) -> String {
    format!("clausoku {:08x}", crc32fast::hash(json.as_bytes()))
}

/// The key and the text of a cage that may be a note.
pub(super) fn in_cage(cage: &Json) -> Option<(&str, &str)> {
    cage.get("value")?.text().split_once(':')
}

impl Notes {
    pub fn of(root: &Json) -> Self {
        let source = root.get("metadata").and_then(|metadata| metadata.filled("source")).map(Json::text);
        Self { is_sealed: source.is_some_and(|own| own == seal(&root.span.text().replacen(own, "", 1))) }
    }

    /// Reads the `text` that `json` holds under `key`. False if there is no such note.
    pub fn read(&self, draft: &mut Draft, (key, text): (&str, &str), json: &Json) -> bool {
        match key {
            "title" => _ = draft.puzzle.title.get_or_insert_with(|| text.trim().into()),
            "author" => _ = draft.puzzle.setter.get_or_insert_with(|| text.trim().into()),
            "ruleset" | "rules" if self.is_sealed => {}
            "ruleset" | "rules" => draft.warn_of_prose(text, &json.span),
            "solution" => draft.store_solution(json, text),
            "bgimage" => draft.warn_of_drawing(&json.span, "the background image"),
            "norowcol" => draft
                .leave_unread(&json.span, "`norowcol` lifts the rule of rows and columns, which is not read"),
            "warnings" => {
                for note in json.items().unwrap_or(std::slice::from_ref(json)) {
                    draft.add_warning(note.span.diagnostic(note.text()).with_hint(CARRIED));
                }
            }
            _ => return IDLE.contains(&key) || key.starts_with("msg"),
        }
        true
    }
}
