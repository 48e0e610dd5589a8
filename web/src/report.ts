// What the page says: the verdict, the problems below the text, and the findings.

import { $, button, counted, element, oneTabStop, prose } from "./dom.ts";
import type { Editor, Marked, Role } from "./editor/editor.ts";
import { isInText, type Diagnostic, type Mention } from "./protocol.ts";

const VERDICTS = {
  working: "Solving…",
  unique: "Unique solution",
  multiple: "Several solutions",
  none: "No solution",
  unknown: "Unknown: out of time",
  stopped: "Unknown: stopped",
  open: "A ? needs a number",
  error: "No verdict",
};

export type State = keyof typeof VERDICTS;

/** The states in which each button has something to do. */
const BUTTONS: Record<string, State[]> = {
  count: ["unique", "multiple", "none", "unknown", "stopped"],
  conflict: ["none"],
  redundant: ["unique"],
  hint: ["unique", "multiple"],
  play: ["unique", "multiple"],
};

export type Entry = string | Marked | HTMLElement;

export function withRole(role: Role, diagnostics: Diagnostic[]): Marked[] {
  return diagnostics.map((diagnostic) => ({ ...diagnostic, role }));
}

export class Report {
  #state: State = "working";
  /** The engine's warnings about the current text, each under its own JSON. */
  readonly #warnings = new Map<string, Marked>();
  #problems: Marked[] = [];
  #found: Marked[] = [];
  #notes: Entry[] = [];

  constructor(private readonly editor: Editor) {
    ["problems", "findings"].forEach((id) => oneTabStop($(id)));
  }

  /** Forgets all that was said of the last text. */
  reset(): void {
    this.#warnings.clear();
    this.verdict("working");
  }

  /** The problems and the notes stay until the next verdict, whatever else is found. */
  verdict(state: State, problems: Marked[] = [], notes: Entry[] = []): void {
    [this.#state, this.#problems, this.#notes] = [state, problems, notes];
    Object.entries(BUTTONS).forEach(([id, states]) => $(id).toggleAttribute("disabled", !states.includes(state)));
    this.findings([]);
    this.warn([]);
  }

  /** Adds to the warnings beside the verdict. */
  warn(warnings: Diagnostic[]): void {
    withRole("warning", warnings).forEach((warning) => this.#warnings.set(JSON.stringify(warning), warning));
    const problems = this.#allProblems;
    const count = problems.filter(({ role }) => role === "warning").length;
    $("verdict").dataset.verdict = this.#state;
    $("verdict").textContent = VERDICTS[this.#state] + (count ? `, with ${counted(count, "warning")}` : "");
    $("verdict").classList.toggle("warned", count > 0);
    $("problems").replaceChildren(...problems.map((problem) => this.#row(problem)));
    this.editor.mark([...problems, ...this.#found]);
  }

  /** Sentences or diagnostics, and then clues that are marked in the text too. */
  findings(entries: Entry[], mentions: Mention[] = []): void {
    const quoted = (mention: Mention) => ({
      ...mention,
      message: mention.text.includes(" ") ? mention.text : mention.message,
    });
    this.#found = withRole("found", mentions.map(quoted));
    $("findings").replaceChildren(...[...entries, ...this.#found, ...this.#notes].map((entry) => this.#row(entry)));
    this.editor.mark([...this.#allProblems, ...this.#found]);
  }

  /** Warnings wait for a verdict to stand beside. One that the verdict has as its error is not said twice. */
  get #allProblems(): Marked[] {
    const isNew = (warning: Marked) =>
      !this.#problems.some(({ message, line }) => message === warning.message && line === warning.line);
    return this.#state === "working" ? [] : [...this.#problems, ...[...this.#warnings.values()].filter(isNew)];
  }

  #row(entry: Entry): HTMLElement {
    if (typeof entry === "string") return element("li", {}, ...prose(entry));
    if (entry instanceof HTMLElement) return element("li", {}, entry);
    const words = prose(`${entry.message}${entry.hint ? `; ${entry.hint}` : ""}`);
    const place = isInText(entry)
      ? [button(`Line ${entry.line}`, () => this.editor.goTo(entry, true), { className: "place" }), " "]
      : [entry.file ? `${entry.file}, line ${entry.line}: ` : ""];
    return element("li", { className: entry.role ?? "" }, ...place, ...words);
  }
}
