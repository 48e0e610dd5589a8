// The board as something to work on: what the pointer and the keys do to the selection.

import type { Reading } from "../protocol.ts";
import type { Step } from "./grid.ts";
import type { Picture } from "./picture.ts";
import type { Selection } from "./selection.ts";

/** The diagonals are where they are on a numeric keypad. */
const STEPS: Record<string, Step | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [-1, -1],
  PageUp: [-1, 1],
  End: [1, -1],
  PageDown: [1, 1],
};

/** A drag enters a cell this near its middle, so that a diagonal one does not catch the cells beside it. */
const ENTRY = 0.46;
/** A click this near the middle of a cell is for its digit, whatever is drawn there. */
const MIDDLE = 0.3;

export interface BoardActions {
  /** Undefined while the text has a fault, or has not been read. */
  reading(): Reading | undefined;
  /** A drag or a click has ended, and left cells chosen. True if that was made into a clue. */
  drawn(): boolean;
  /** True if the key is for a clue's number. */
  typesNumber(key: string): boolean;
  figure(figure: string): void;
  /** Unless it `takesClue`, it is for the givens of any cells that are chosen. */
  erase(takesClue: boolean): void;
  search(): void;
}

export class Board {
  /** Whether each drag adds a group, as it does with Shift. It is for fingers. */
  addsGroups = false;
  #press?: { place: string; adds: boolean; wasChosen: boolean; hasMoved: boolean };

  constructor(
    frame: HTMLElement,
    private readonly picture: Picture,
    private readonly selection: Selection,
    private readonly actions: BoardActions,
  ) {
    frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      frame.setPointerCapture(event.pointerId);
      this.#start(event);
    });
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", () => (this.#press = undefined));
    frame.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
  }

  #start(event: PointerEvent): void {
    const { selection } = this;
    const place = this.picture.placeAt(event)?.place ?? "";
    const isCell = selection.grid.cells.has(place);
    const adds = isCell && (this.addsGroups || event.shiftKey || event.ctrlKey || event.metaKey);
    this.#press = { place, adds, wasChosen: selection.cells.includes(place), hasMoved: false };
    if (adds) selection.startGroup(place);
    else if (isCell || selection.grid.margin.has(place)) selection.choose(place);
    else selection.clear();
  }

  #drag(event: PointerEvent): void {
    const at = this.#press && this.picture.placeAt(event);
    if (!this.#press || !at || at.offCentre > ENTRY || at.place === this.selection.cursor) return;
    if (!this.selection.grid.cells.has(at.place) || !this.selection.grid.cells.has(this.#press.place)) return;
    this.#press.hasMoved = true;
    this.selection.extend(at.place);
  }

  #release(event: PointerEvent): void {
    const [press, { selection }] = [this.#press, this];
    this.#press = undefined;
    if (!press) return;
    if (press.adds) return void (press.wasChosen && !press.hasMoved && selection.toggle(press.place));
    if ((selection.cells.length && this.actions.drawn()) || press.hasMoved || this.picture.isStale) return;

    const isForDigit = selection.grid.cells.has(press.place) && (this.picture.placeAt(event)?.offCentre ?? 1) < MIDDLE;
    const hasGiven = this.actions.reading()?.givens.some(({ cells }) => cells[0] === press.place);
    const clue = this.picture.clueAt(event);
    if (clue !== undefined && !(isForDigit && hasGiven)) selection.selectClue(clue, isForDigit);
  }

  /** True if the key was for the board. */
  #key({ key, shiftKey, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
    const [{ selection, actions }, step] = [this, STEPS[key]];
    const isModified = ctrlKey || altKey || metaKey;
    if (!isModified && actions.typesNumber(key)) return true;
    if (step) this.#move(step, shiftKey, isModified);
    else if (key === " " && shiftKey) selection.startGroup(selection.cursor);
    else if (key === " ") selection.toggle(selection.cursor);
    else if (isModified) return false;
    else if (key === "Escape") selection.clear();
    else if (key === "Enter") this.#enter();
    else if (key === "Backspace" || key === "Delete") actions.erase(key === "Delete");
    else if (/^[\d-]$/.test(key)) actions.figure(key);
    // A letter is left to be typed, once the search has the focus.
    else if (/^[a-z/]$/i.test(key)) return (actions.search(), key === "/");
    else return false;
    return true;
  }

  #move(step: Step, extending: boolean, pointing: boolean): void {
    const { selection } = this;
    const next = selection.grid.next(selection.cursor, step);
    if (!next) return;
    if (pointing) return selection.point(next);
    if (!extending) return selection.choose(next);
    if (selection.margin || !selection.groups.at(-1)?.includes(selection.cursor)) {
      if (selection.margin) selection.clear();
      selection.startGroup(selection.cursor);
    }
    selection.extend(next);
  }

  /** Writes the rule that is waiting for cells, or else selects the next clue at the cursor. */
  #enter(): void {
    const { selection } = this;
    if (selection.cells.length && this.actions.drawn()) return;
    const cell = selection.margin ? selection.cells[0] : selection.cursor;
    const here = (this.actions.reading()?.clues ?? []).flatMap(({ cells }, clue) =>
      cells.includes(cell) ? [clue] : [],
    );
    const next = here.find((clue) => clue > (selection.clue ?? -1));
    if (next === undefined) selection.choose(selection.cursor);
    else selection.selectClue(next);
  }
}
