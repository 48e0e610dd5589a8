// What the page says: the verdict, the problems below the text, and the findings below the picture.
//
// Words from a puzzle reach the page through `textContent` alone.

import { isInText } from "./editor.js";

/** @import { Editor } from "./editor.js" */
/** @import { Controls, Diagnostic, Role } from "./types.js" */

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

/** @type {<Id extends string>(id: Id) => Id extends keyof Controls ? Controls[Id] : HTMLElement} */
export const $ = (id) => /** @type {any} */ (document.getElementById(id));

/** @type {(role: Role, diagnostics: Diagnostic[]) => Diagnostic[]} */
export const withRole = (role, diagnostics) => diagnostics.map((diagnostic) => ({ ...diagnostic, role }));

export class Results {
  /** @type {keyof typeof VERDICTS} */
  #verdict = "working";
  /**
   * The server's warnings about the current text, each under its own JSON.
   * @type {Map<string, Diagnostic>}
   */
  #warnings = new Map();
  /** @type {Diagnostic[]} */
  #problems = [];
  /** @type {Diagnostic[]} */
  #found = [];
  /** @type {(string | Diagnostic)[]} */
  #notes = [];

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /**
   * The problems and the notes stay until the next verdict, whatever else is reported.
   * @param {keyof typeof VERDICTS} verdict
   * @param {Diagnostic[]} problems
   * @param {(string | Diagnostic)[]} notes
   */
  verdict(verdict, problems = [], notes = []) {
    if (verdict === "working") this.#warnings.clear();
    [this.#verdict, this.#problems, this.#notes] = [verdict, problems, notes];
    Object.entries(BUTTONS).forEach(([id, verdicts]) => $(id).toggleAttribute("disabled", !verdicts.includes(verdict)));
    this.report([]);
    this.warn([]);
  }

  /**
   * Adds to the warnings beside the verdict. They stay until the text changes.
   * @param {Diagnostic[]} warnings
   */
  warn(warnings) {
    withRole("warning", warnings).forEach((warning) => this.#warnings.set(JSON.stringify(warning), warning));
    const count = this.#allProblems.filter(({ role }) => role === "warning").length;
    $("verdict").dataset.verdict = this.#verdict;
    $("verdict").textContent = VERDICTS[this.#verdict] + (count ? `, with ${count} warning${count > 1 ? "s" : ""}` : "");
    $("verdict").classList.toggle("warned", count > 0);
    $("problems").replaceChildren(...this.#allProblems.map((problem) => this.#row(problem)));
    this.editor.mark([...this.#allProblems, ...this.#found]);
  }

  /** Warnings wait for a verdict to stand beside. One that the verdict has as its error is not said twice. */
  get #allProblems() {
    /** @param {Diagnostic} warning */
    const isNew = (warning) => !this.#problems.some(({ message, line }) => message === warning.message && line === warning.line);
    return this.#verdict === "working" ? [] : [...[...this.#warnings.values()].filter(isNew), ...this.#problems];
  }

  /**
   * Sentences or diagnostics, and then clues that are marked in the text too.
   * @param {(string | Diagnostic)[]} entries
   * @param {Diagnostic[]} mentions
   */
  report(entries, mentions = []) {
    /** @param {Diagnostic} mention */
    const quoted = (mention) => ({ ...mention, message: mention.text?.includes(" ") ? mention.text : mention.message });
    this.#found = withRole("found", mentions.map(quoted));
    $("findings").replaceChildren(...[...entries, ...this.#found, ...this.#notes].map((entry) => this.#row(entry)));
    this.editor.mark([...this.#allProblems, ...this.#found]);
  }

  /**
   * A click on a diagnostic that has a place in the text goes there.
   * @param {string | Diagnostic} entry
   */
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
