// What the page says: the verdict, the problems below the text, and the findings below the picture.
//
// Words from a puzzle reach the page through `textContent` alone.

import { isInText } from "./editor.js";

const VERDICTS = {
  working: "Solving…",
  unique: "Unique solution",
  multiple: "Several solutions",
  none: "No solution",
  unknown: "Unknown: out of time",
  open: "Choose a number for ?",
  error: "No verdict",
};

/** The verdicts under which each button has something to do. */
const BUTTONS = {
  count: ["unique", "multiple", "none", "unknown"],
  conflict: ["none"],
  redundant: ["unique"],
  hint: ["unique", "multiple"],
  "save-dimacs": ["unique", "multiple", "none", "unknown", "working"],
  "save-certificate": ["unique", "none"],
};

export const $ = (id) => document.getElementById(id);

export const withRole = (role, diagnostics) => diagnostics.map((own) => ({ ...own, role }));

export class Results {
  #problems = [];
  #notes = [];

  constructor(editor) {
    this.editor = editor;
  }

  /** The problems and the notes stay until the next verdict, whatever else is reported. */
  verdict(verdict, problems = [], notes = []) {
    [this.#problems, this.#notes] = [problems, notes];
    const count = problems.filter((own) => own.role === "warning").length;
    $("verdict").dataset.verdict = verdict;
    $("verdict").textContent = VERDICTS[verdict] + (count ? `, with ${count} warning${count > 1 ? "s" : ""}` : "");
    $("verdict").classList.toggle("warned", count > 0);
    Object.entries(BUTTONS).forEach(([id, verdicts]) => ($(id).disabled = !verdicts.includes(verdict)));
    $("problems").replaceChildren(...problems.map((own) => this.#row(own)));
    this.report([]);
  }

  /** Sentences or diagnostics, and then clues that are marked in the text too. */
  report(entries, mentions = []) {
    const quoted = (own) => ({ ...own, message: own.text?.includes(" ") ? own.text : own.message });
    const found = withRole("found", mentions.map(quoted));
    $("findings").replaceChildren(...[...entries, ...found, ...this.#notes].map((own) => this.#row(own)));
    this.editor.mark([...this.#problems, ...found]);
  }

  /** A click on a diagnostic that has a place in the text goes there. */
  #row(entry) {
    const item = Object.assign(document.createElement("li"), { textContent: entry });
    if (typeof entry === "string") return item;
    const place = isInText(entry) ? `Line ${entry.line}: ` : entry.file ? `${entry.file}, line ${entry.line}: ` : "";
    item.textContent = `${place}${entry.message}${entry.hint ? `; ${entry.hint}` : ""}`;
    item.className = `${entry.role ?? ""} ${isInText(entry) ? "located" : ""}`;
    if (isInText(entry)) item.addEventListener("click", () => this.editor.goTo(entry));
    return item;
  }
}
