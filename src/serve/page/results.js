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
  #verdict = "working";
  /** The server's warnings about the current text, each under its own JSON. */
  #warnings = new Map();
  #problems = [];
  #found = [];
  #notes = [];

  constructor(editor) {
    this.editor = editor;
  }

  /** The problems and the notes stay until the next verdict, whatever else is reported. */
  verdict(verdict, problems = [], notes = []) {
    if (verdict === "working") this.#warnings.clear();
    [this.#verdict, this.#problems, this.#notes] = [verdict, problems, notes];
    Object.entries(BUTTONS).forEach(([id, verdicts]) => ($(id).disabled = !verdicts.includes(verdict)));
    this.report([]);
    this.warn([]);
  }

  /** Adds to the warnings beside the verdict. They stay until the text changes. */
  warn(warnings) {
    withRole("warning", warnings).forEach((own) => this.#warnings.set(JSON.stringify(own), own));
    const count = this.#allProblems.filter((own) => own.role === "warning").length;
    $("verdict").dataset.verdict = this.#verdict;
    $("verdict").textContent = VERDICTS[this.#verdict] + (count ? `, with ${count} warning${count > 1 ? "s" : ""}` : "");
    $("verdict").classList.toggle("warned", count > 0);
    $("problems").replaceChildren(...this.#allProblems.map((own) => this.#row(own)));
    this.editor.mark([...this.#allProblems, ...this.#found]);
  }

  /** Warnings wait for a verdict to stand beside. One that the verdict has as its error is not said twice. */
  get #allProblems() {
    const isNew = (own) => !this.#problems.some(({ message, line }) => message === own.message && line === own.line);
    return this.#verdict === "working" ? [] : [...[...this.#warnings.values()].filter(isNew), ...this.#problems];
  }

  /** Sentences or diagnostics, and then clues that are marked in the text too. */
  report(entries, mentions = []) {
    const quoted = (own) => ({ ...own, message: own.text?.includes(" ") ? own.text : own.message });
    this.#found = withRole("found", mentions.map(quoted));
    $("findings").replaceChildren(...[...entries, ...this.#found, ...this.#notes].map((own) => this.#row(own)));
    this.editor.mark([...this.#allProblems, ...this.#found]);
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
