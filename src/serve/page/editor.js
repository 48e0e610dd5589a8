// The case text: a plain text field over a backdrop that numbers its lines and underlines places.

import { rangeOf } from "./case.js";

/** @import { Diagnostic, Edit, Place } from "./types.js" */

export class Editor {
  /**
   * `onEdit` must call `mark`, which lays the new text out on the backdrop.
   * @param {HTMLTextAreaElement} field
   * @param {HTMLElement} backdrop
   * @param {() => void} onEdit
   */
  constructor(field, backdrop, onEdit) {
    this.field = field;
    this.backdrop = backdrop;
    field.addEventListener("input", onEdit);
  }

  get text() {
    return this.field.value;
  }

  /**
   * Makes an edit as if it were typed, so that it can be undone.
   * @param {Edit} edit
   */
  apply({ start, end, text }) {
    const focused = document.activeElement;
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(start, end);
    // Inserted text costs a browser much for each line, and a long file is not worth undoing.
    if (text.split("\n").length > 2000 || !document.execCommand(text ? "insertText" : "delete", false, text)) {
      this.field.setRangeText(text, start, end, "end");
      this.field.dispatchEvent(new Event("input"));
    }
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    this.#reveal(start);
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  select(start, end) {
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(start, end);
    this.#reveal(start);
  }

  /**
   * Selects what a diagnostic points at.
   * @param {Place} diagnostic
   */
  goTo(diagnostic) {
    const { start, end } = rangeOf(this.text, diagnostic);
    this.select(start, end);
  }

  /**
   * Underlines these diagnostics, each in the style that its `role` names.
   * @param {Diagnostic[]} marks
   */
  mark(marks) {
    const located = marks.filter(isInText).sort((a, b) => a.column - b.column);
    const lines = document.createDocumentFragment();
    this.text.split("\n").forEach((line, place) => lines.append(this.#line(line, located.filter((mark) => mark.line === place + 1))));
    this.backdrop.replaceChildren(lines);
  }

  /**
   * @param {string} line
   * @param {(Diagnostic & Place)[]} marks
   */
  #line(line, marks) {
    const row = document.createElement("div");
    let done = 0;
    for (const diagnostic of marks) {
      const { start, end: whole } = rangeOf(line, { ...diagnostic, line: 1 });
      const end = Math.max(start + 1, Math.min(whole, line.length));
      if (start < done) continue;
      const mark = Object.assign(document.createElement("mark"), { className: diagnostic.role });
      mark.textContent = line.slice(start, end) || " ";
      row.append(line.slice(done, start), mark);
      done = end;
    }
    row.append(line.slice(done));
    return row;
  }

  /**
   * Scrolls the text alone, and never the page.
   * @param {number} offset
   */
  #reveal(offset) {
    const row = this.backdrop.children[this.text.slice(0, offset).split("\n").length - 1];
    const pane = this.backdrop.closest("#editor");
    if (pane && row instanceof HTMLElement && (row.offsetTop < pane.scrollTop || row.offsetTop + row.offsetHeight > pane.scrollTop + pane.clientHeight)) {
      pane.scrollTop = row.offsetTop - pane.clientHeight / 2;
    }
  }
}

/**
 * A diagnostic may point into a file of the user's library instead.
 * @param {Diagnostic} diagnostic
 * @returns {diagnostic is Diagnostic & Place}
 */
export function isInText(diagnostic) {
  return diagnostic.file === "puzzle";
}
