// The bar below the board. It says what is chosen, and offers what can be done with it.

import type { Analysis } from "./analysis.ts";
import type { Selection } from "./board/selection.ts";
import { $, button, counted, element, oneTabStop, prose } from "./dom.ts";
import type { Editing } from "./editing.ts";
import type { Clue } from "./protocol.ts";
import type { Palette } from "./rules/palette.ts";
import { needsCells, type Rule } from "./rules/search.ts";

const MOST_FIELDS = 6;
const MOST_CLUES = 6;
/** The kinds that are offered at once, by what is chosen. */
const USUAL = {
  straight: ["sandwich", "x-sum", "skyscraper"],
  diagonal: ["little-killer"],
  pair: ["kropki", "xv", "cage"],
  path: ["cage", "thermo", "arrow", "whispers-5", "renban"],
};

export class Inspector {
  /** A rule that was chosen before its cells. */
  #waiting?: Rule;
  #last?: Rule;
  /** The clue whose fields are shown. They are left alone while they are typed in. */
  #fieldsOf = "";
  /** The keys that were typed for a new clue's number, until it has been read. */
  #early?: string;
  #adding = 0;

  constructor(
    private readonly selection: Selection,
    private readonly analysis: Analysis,
    private readonly editing: Editing,
    private readonly palette: Palette,
  ) {
    palette.onChoice = (rule) => this.write(rule);
    oneTabStop($("offers"));
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#waiting && this.cancel(), true);
  }

  /** Until the selection next changes. */
  say(words: string): void {
    $("message").replaceChildren(...prose(words));
  }

  /** Writes a rule for the chosen cells, or waits for them. */
  async write(rule: Rule, groups = this.selection.groups): Promise<void> {
    $("board").focus({ preventScroll: true });
    $("board").scrollIntoView({ block: "nearest" });
    if (needsCells(rule) && !groups.length) return this.#await(rule);
    const runs = this.selection.margin ? this.selection.grid.runsFrom(this.selection.margin) : [];
    const isStraight = runs.some(({ isDiagonal, cells }) => !isDiagonal && String(cells) === String(groups));
    if (isStraight && USUAL.diagonal.includes(rule.kind.kind)) {
      this.#waiting = undefined;
      this.refresh();
      return this.say("Choose which diagonal, below.");
    }
    [this.#waiting, this.#early] = [undefined, rule.sketch?.includes("?") ? "" : undefined];
    const chosen = this.selection.groups;
    this.#adding++;
    const added = await this.editing.apply({ type: "add", sketch: rule.sketch ?? "", groups });
    this.#adding--;
    if (added && needsCells(rule)) this.#last = rule;
    if (added && chosen === this.selection.groups) this.selection.selectClue(added.clue);
    else this.#early = undefined;
  }

  /** True if the chosen cells were waited for. */
  drawn(): boolean {
    const rule = this.#waiting;
    if (rule) this.write(rule);
    return rule !== undefined;
  }

  /** True if the key is for the number of the selected clue, or of one that is still being written. */
  takes(key: string): boolean {
    if (this.#early !== undefined && /^([\d -]|Enter)$/.test(key)) return ((this.#early += key), true);
    const field = this.#field;
    if (!field || this.selection.cells.length || !/^[\d-]$/.test(key)) return false;
    this.#typeOver(field, key);
    return true;
  }

  /** For the keypad, whose figures follow one another in a field that has the focus. */
  appends(figure: string): boolean {
    const field = this.#focused;
    if (!field) return this.takes(figure);
    field.setRangeText(figure, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.dispatchEvent(new Event("input"));
    return true;
  }

  /** For the keypad, which takes a figure off a field that has the focus. */
  backspace(): void {
    const field = this.#focused;
    if (!field) return this.erase(false);
    field.value = field.value.slice(0, -1);
    field.dispatchEvent(new Event("input"));
  }

  /** Clears the selection, and waits for no cells. */
  cancel(): void {
    this.#await(undefined);
  }

  erase(takesClue: boolean): void {
    const { clue, cells } = this.selection;
    if (clue === undefined || (cells.length && !takesClue)) return this.editing.give(undefined);
    this.selection.clear();
    $("board").focus({ preventScroll: true });
    this.editing.apply({ type: "remove", clue });
  }

  refresh(): void {
    const { selection, analysis } = this;
    // While the text is being read, the fields of the last reading stay.
    if (selection.clue !== undefined && !analysis.reading && this.#fieldsOf.startsWith(`${selection.clue} `)) return;
    const clue = analysis.reading?.clues[selection.clue ?? -1];
    this.#showFields(clue);
    $("selection").replaceChildren(...prose(this.#words(clue)));
    $("offers").replaceChildren(...(clue ? this.#offersFor(clue) : this.#offers()));
    if (selection.clue === undefined && !this.#adding) this.#early = undefined;
    if (this.#early === undefined || !clue || this.#adding) return;
    const [field, [figures, afterEnter]] = [this.#field, this.#early.split("Enter")];
    this.#early = undefined;
    if (field && figures) this.#typeOver(field, figures);
    if (afterEnter !== undefined) $("board").focus({ preventScroll: true });
  }

  get #focused(): HTMLInputElement | null {
    return $("fields").querySelector("input:focus");
  }

  get #field(): HTMLInputElement | undefined {
    const fields = [...$("fields").querySelectorAll("input")];
    return fields.find(({ value }) => value.includes("?")) ?? fields[0];
  }

  #typeOver(field: HTMLInputElement, figures: string): void {
    field.focus({ preventScroll: true });
    field.value = field.value.includes("?") ? field.value.replace("?", figures) : figures;
    field.dispatchEvent(new Event("input"));
  }

  #await(rule: Rule | undefined): void {
    this.#waiting = rule;
    this.selection.clear();
  }

  #words(clue: Clue | undefined): string {
    const { cells, groups, margin, cursor } = this.selection;
    if (clue) return `\`${clue.label}\`, line ${clue.line}`;
    if (this.#waiting) return `Now drag over the cells of the ${this.#waiting.title}, or choose them and press Enter.`;
    if (margin) return `Outside ${cells[0]}`;
    if (!cells.length) return "Drag over cells and choose a rule, or click one and type a digit.";
    const chosen = cells.length > 4 ? `${cells.length} cells from ${cells[0]}` : cells.join("-");
    return (
      chosen +
      (groups.length > 1 ? `, in ${counted(groups.length, "group")}` : "") +
      (cells.includes(cursor) ? "" : `; at ${cursor}`)
    );
  }

  #offers(): HTMLElement[] {
    const { cells, margin, grid } = this.selection;
    if (this.#waiting) return [button("Cancel", () => this.cancel())];
    if (margin) {
      return grid.runsFrom(margin).flatMap(({ arrow, isDiagonal, cells }) => {
        const usual = this.#usual(isDiagonal ? USUAL.diagonal : USUAL.straight);
        return usual.map((rule) => button(`${rule.title} ${arrow}`, () => this.write(rule, [cells])));
      });
    }
    const usual = cells.length > 1 ? this.#usual(cells.length > 2 ? USUAL.path : USUAL.pair) : [];
    const rules = new Set([...(this.#last && cells.length ? [this.#last] : []), ...usual]);
    const writers = [...rules].map((rule) => button(`+ ${rule.title.split(",")[0]}`, () => this.write(rule)));
    const clues = [...(this.analysis.reading?.clues.entries() ?? [])];
    const here = clues.filter(([, clue]) => cells.length === 1 && clue.cells.includes(cells[0])).slice(0, MOST_CLUES);
    const select = (place: number) => {
      this.selection.selectClue(place);
      $("board").focus({ preventScroll: true });
    };
    return [...writers, ...here.map(([place, { label }]) => button(label, () => select(place), { className: "chip" }))];
  }

  #usual(kinds: string[]): Rule[] {
    return this.palette.rules.filter(({ kind }) => kinds.includes(kind.kind));
  }

  /** For a `?`, the numbers that make the puzzle unique, or else those that leave a solution. */
  #offersFor(clue: Clue): HTMLElement[] {
    const blank = this.analysis.blanks.find(({ line }) => line === clue.line);
    const numbers = (blank?.unique.length ? blank.unique : (blank?.possible ?? [])).slice(0, 8);
    const fill = (number: number | string) => this.#field && this.#typeOver(this.#field, String(number));
    const className = blank?.unique.length ? "chip good" : "chip";
    const title = blank?.unique.length ? "Makes the puzzle unique" : "Leaves a solution";
    const choices = numbers.map((number) => button(String(number), () => fill(number), { className, title }));
    return [...choices, button("Delete", () => this.erase(true), { id: "delete" })];
  }

  #showFields(clue: Clue | undefined): void {
    const [place, numbers] = [this.selection.clue, clue?.numbers.slice(0, MOST_FIELDS) ?? []];
    const key = clue ? `${place} ${clue.label} ${numbers.map(({ name }) => name)}` : "";
    if (key !== this.#fieldsOf) {
      if ($("fields").contains(document.activeElement)) $("board").focus({ preventScroll: true });
      this.#fieldsOf = key;
      $("fields").replaceChildren(
        ...numbers.map(({ name }, field) => element("label", {}, `${name} `, this.#input(place ?? 0, field))),
      );
    }
    $("fields")
      .querySelectorAll("input")
      .forEach((input, field) => {
        if (input !== document.activeElement) input.value = numbers[field].value;
      });
  }

  /** Each change is made as it is typed, and the changes of one visit are one step of the history. */
  #input(clue: number, field: number): HTMLInputElement {
    const input = element("input", { type: "text", autocomplete: "off", size: 5 });
    let goesOn = false;
    input.addEventListener("focus", () => ((goesOn = false), input.select()));
    input.addEventListener("keydown", (event) => {
      if (!["Enter", "Escape", "ArrowUp", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      $("board").focus();
      if (event.key.startsWith("Arrow")) $("board").dispatchEvent(new KeyboardEvent("keydown", event));
    });
    input.addEventListener("input", () => {
      if (/[-./]$/.test(input.value)) return;
      this.editing.apply({ type: "number", clue, field, value: input.value }, goesOn);
      goesOn = true;
    });
    return input;
  }
}
