// What is chosen on the board: groups of cells, each in the order drawn, or a run from the margin; and perhaps a clue.

import { Grid, between } from "./grid.ts";

export class Selection {
  grid = new Grid([]);
  groups: string[][] = [];
  /** Where the keyboard is. It need not be chosen. */
  cursor = "";
  /** The place in the margin that the cells run in from, if they were chosen there. */
  margin?: string;
  /** By its place in the puzzle. */
  clue?: number;
  onChange = () => {};

  get cells(): string[] {
    return [...new Set(this.groups.flat())];
  }

  /** Keeps what another board still has. */
  moveTo(grid: Grid): void {
    this.grid = grid;
    if (!grid.cells.has(this.cursor) && !grid.margin.has(this.cursor)) this.cursor = [...grid.cells][0] ?? "";
    if (this.cells.some((cell) => !grid.cells.has(cell))) this.clear();
  }

  clear(): void {
    this.#set([]);
  }

  /** Chooses a cell alone. In the margin it chooses a run, and each time the next. */
  choose(place: string): void {
    this.cursor = place;
    if (this.grid.cells.has(place)) return this.#set([[place]]);
    const runs = this.grid.runsFrom(place);
    const last = this.margin === place ? runs.findIndex(({ cells }) => String(cells) === String(this.cells)) : -1;
    this.#set(runs.length ? [runs[(last + 1) % runs.length].cells] : [], place);
  }

  /** Another group may start on a cell that is chosen already, as a branch does. */
  startGroup(cell: string): void {
    this.cursor = cell;
    if (this.grid.cells.has(cell)) this.#set([...this.groups, [cell]]);
  }

  /** Goes on to `cell` over any cells that a quick drag has skipped. Going back a cell takes the last one off,
   * and going to the first closes a loop. */
  extend(cell: string): void {
    const [earlier, group] = [this.groups.slice(0, -1), this.groups.at(-1) ?? []];
    if (!this.grid.cells.has(cell) || cell === group.at(-1)) return;
    const skipped = group.at(-1) === this.cursor ? between(this.cursor, cell) : [];
    const longer = new Set([...group, ...skipped.filter((other) => this.grid.cells.has(other)), cell]);
    this.cursor = cell;
    const closing = cell === group[0] && longer.size > 2 ? [cell] : [];
    this.#set([...earlier, cell === group.at(-2) ? group.slice(0, -1) : [...longer, ...closing]]);
  }

  /** Takes a cell out, or adds it to the last group. */
  toggle(cell: string): void {
    if (!this.grid.cells.has(cell)) return this.choose(cell);
    if (this.cells.includes(cell))
      return this.#set(this.groups.map((group) => group.filter((other) => other !== cell)));
    this.#set([...this.groups.slice(0, -1), [...(this.groups.at(-1) ?? []), cell]]);
  }

  point(place: string): void {
    this.cursor = place;
    this.onChange();
  }

  /** The cells stay chosen only if they are to be `kept`. */
  selectClue(clue: number | undefined, kept = false): void {
    if (!kept) [this.groups, this.margin] = [[], undefined];
    this.clue = clue;
    this.onChange();
  }

  #set(groups: string[][], margin?: string): void {
    [this.groups, this.margin, this.clue] = [groups.filter((group) => group.length), margin, undefined];
    this.onChange();
  }
}
