// The searchable list of kinds, with a button for each line that a kind can write.

import { cellsNeeded } from "./case.js";

/** @import { Kind } from "./types.js" */

export class Rules {
  /** @type {(Kind & { row: HTMLElement })[]} */
  #rows = [];

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.list
   * @param {HTMLInputElement} parts.search
   * @param {HTMLDialogElement} parts.dialog
   * @param {(sketch: string) => void} parts.onChoice
   */
  constructor({ list, search, dialog, onChoice }) {
    this.list = list;
    this.search = search;
    this.dialog = dialog;
    this.onChoice = onChoice;
    search.addEventListener("input", () => this.#filter());
    search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      /** @type {HTMLButtonElement | null} */ (list.querySelector("button[data-sketch]"))?.click();
    });
    dialog.querySelector("button")?.addEventListener("click", () => dialog.close());
  }

  /**
   * The kinds that setters reach for first lead the list.
   * @param {Kind[]} kinds
   */
  fill(kinds) {
    const usual = ["cage", "thermo", "arrow", "kropki", "xv", "whispers-5", "renban", "region-sum", "little-killer", "sandwich"];
    /** @param {Kind} kind */
    const rank = ({ kind }) => (usual.includes(kind) ? usual.indexOf(kind) : usual.length);
    this.#rows = kinds.toSorted((a, b) => rank(a) - rank(b)).map((kind) => ({ ...kind, row: this.#row(kind) }));
    this.#filter();
  }

  /** @param {Kind} kind */
  #row({ kind, meaning, sketches, reference }) {
    const row = document.createElement("li");
    const more = button("details", () => {
      this.dialog.querySelector("pre")?.replaceChildren(reference);
      this.dialog.showModal();
      this.dialog.scrollTop = 0;
    });
    more.className = "more";
    const choices = sketches.map((sketch) => {
      const words = sketches.length > 1 ? sketch.replace(/ \{\w+\}|"/g, "") : kind;
      const choice = button(words, () => this.onChoice(sketch));
      choice.dataset.sketch = sketch;
      choice.title = cellsNeeded(sketch) ? "Write this for the chosen cells" : "Write this rule";
      return choice;
    });
    row.append(more, ...choices, Object.assign(document.createElement("p"), { textContent: meaning.replaceAll("`", "") }));
    return row;
  }

  /** Exact names come first, then names that hold the words, then meanings that do. */
  #filter() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    /** @param {string} text */
    const holds = (text) => words.every((word) => text.toLowerCase().includes(word));
    /** @param {Kind} kind */
    const rank = ({ kind, aliases, meaning }) =>
      [[kind, ...aliases].includes(words.join("-")), holds(`${kind} ${aliases}`), holds(`${kind} ${meaning}`)].indexOf(true);
    const found = this.#rows.filter((kind) => rank(kind) >= 0).sort((a, b) => rank(a) - rank(b));
    const none = Object.assign(document.createElement("li"), { textContent: "No kind matches. A `rule` line takes any formula." });
    this.list.replaceChildren(...(found.length ? found.map(({ row }) => row) : [none]));
    this.list.scrollTop = 0;
  }
}

/**
 * @param {string} words
 * @param {() => void} action
 */
function button(words, action) {
  const element = Object.assign(document.createElement("button"), { textContent: words });
  element.addEventListener("click", action);
  return element;
}
