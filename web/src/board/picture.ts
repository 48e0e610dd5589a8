// The engine's picture, laid out for editing, and the marks of the selection over it.
//
// The board and the key are taken apart, so that a cell stays where it is while clues come and go. The SVG is parsed
// as XML, in which a puzzle's words are text nodes.

import { shape } from "../dom.ts";
import { Grid, placeOf } from "./grid.ts";
import type { Selection } from "./selection.ts";

/** The side of a cell in the picture's units. */
const CELL = 64;
const MARGIN = 0.8 * CELL;
/** How many pixels a click may miss a mark by. */
const REACH = 3;

const corner = (place: string) => placeOf(place).map((line) => (line - 1) * CELL);
const centre = (place: string) => corner(place).map((edge) => edge + CELL / 2);

function square(place: string, inset: number, className: string): SVGRectElement {
  const [y, x] = corner(place);
  const side = CELL - 2 * inset;
  return shape("rect", { x: x + inset, y: y + inset, width: side, height: side, rx: 3, class: className });
}

export class Picture {
  /** As the engine wrote it. */
  svg = "";
  grid = new Grid([]);

  constructor(
    private readonly frame: HTMLElement,
    private readonly key: HTMLElement,
  ) {}

  /** Whether it is of an earlier text. */
  get isStale(): boolean {
    return this.frame.classList.contains("stale");
  }

  fade(): void {
    this.frame.classList.add("stale");
  }

  clear(): void {
    [this.svg, this.grid] = ["", new Grid([])];
    this.frame.replaceChildren();
    this.key.replaceChildren();
  }

  show(svg: string): void {
    this.frame.classList.remove("stale");
    if (svg === this.svg) return;
    this.svg = svg;
    const whole = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const parts = (name: string) => [...whole.querySelectorAll<SVGGElement>(`[data-part=${name}]`)];
    const cells = [...parts("board")[0].querySelectorAll<SVGElement>("[data-cell]")].map(
      (cell) => cell.dataset.cell ?? "",
    );
    if (String(cells) !== String([...this.grid.cells])) this.grid = new Grid(cells);

    const sheet = (part: SVGGElement, box: number[], label: string) => {
      const root = whole.cloneNode() as SVGSVGElement;
      ["width", "height", "data-seal"].forEach((name) => root.removeAttribute(name));
      root.setAttribute("viewBox", box.join(" "));
      root.setAttribute("aria-label", label);
      part.removeAttribute("transform");
      root.append(part);
      return root;
    };
    const title = whole.querySelector("title")?.textContent ?? "";
    const boards = parts("board").map((part) => sheet(part, this.#withMargin(boxOf(part)), title));
    boards.forEach((board) => board.prepend(this.#marginSquares()));
    this.frame.replaceChildren(...boards);
    const keys = parts("key").map((part) => {
      const [x, y, width, height] = boxOf(part);
      const key = sheet(
        part,
        [x - 4, y, width + 8, height + 4],
        `Key: ${[...part.querySelectorAll("text")].map((text) => text.textContent).join(", ")}`,
      );
      key.setAttribute("width", String(0.9 * (width + 8)));
      return key;
    });
    this.key.replaceChildren(...keys);
  }

  #withMargin([x, y, width, height]: number[]): number[] {
    const corners = [...this.grid.cells].map(corner);
    const [bottom, right] = [0, 1].map((axis) => corners.reduce((most, at) => Math.max(most, at[axis]), 0) + CELL);
    const [left, top] = [Math.min(x - 4, -MARGIN), Math.min(y - 4, -MARGIN)];
    return [left, top, Math.max(x + width + 4, right + MARGIN) - left, Math.max(y + height + 4, bottom + MARGIN) - top];
  }

  #marginSquares(): SVGGElement {
    const group = shape("g", {});
    for (const place of this.grid.margin) group.appendChild(square(place, 14, "margin")).dataset.margin = place;
    return group;
  }

  /** `lit` are the cells of the selected clue. */
  mark({ groups, cells, cursor, margin, clue }: Selection, lit: string[]): void {
    const isDrawn = this.frame.querySelector(`[data-clue="${clue}"]`) !== null;
    this.frame.classList.toggle("has-lit", isDrawn);
    for (const mark of this.frame.querySelectorAll<SVGElement>("[data-clue]")) {
      mark.classList.toggle("lit", mark.dataset.clue === String(clue));
    }
    for (const board of this.frame.children) {
      const marks = shape("g", { class: "selection" });
      marks.append(
        ...lit.map((cell) => square(cell, 1, "lit-cell")),
        ...[...cells, ...(margin ? [margin] : [])].map((cell) => square(cell, cell === margin ? 14 : 3, "chosen")),
        ...groups.map((group) => shape("polyline", { points: group.map((cell) => centre(cell).reverse()).join(" ") })),
        ...(cursor ? [square(cursor, this.grid.cells.has(cursor) ? 7 : 14, "cursor")] : []),
      );
      board.querySelector(".selection")?.remove();
      board.append(marks);
    }
  }

  /** The place under the pointer, and how far the pointer is from its middle, in cells. */
  placeAt({ clientX, clientY }: PointerEvent): { place: string; offCentre: number } | undefined {
    const boards = [...this.frame.querySelectorAll("svg")];
    const board = boards.findLast((board) => board.getBoundingClientRect().left <= clientX) ?? boards[0];
    const toPicture = board?.getScreenCTM()?.inverse();
    if (!toPicture) return undefined;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    const place = `r${Math.floor(y / CELL) + 1}c${Math.floor(x / CELL) + 1}`;
    return { place, offCentre: Math.hypot(y - centre(place)[0], x - centre(place)[1]) / CELL };
  }

  /** The clue whose mark is on top under the pointer, or else close to it. */
  clueAt({ clientX, clientY }: PointerEvent): number | undefined {
    const offsets = [0, -REACH, REACH].flatMap((x) => [0, -REACH, REACH].map((y) => [x, y]));
    const marks = offsets.flatMap(([x, y]) => document.elementsFromPoint(clientX + x, clientY + y));
    const clue = marks.map((mark) => mark.getAttribute("data-clue")).find((clue) => clue !== null);
    return clue === undefined ? undefined : Number(clue);
  }
}

function boxOf(part: SVGGElement): number[] {
  return (part.dataset.box ?? "").split(" ").map(Number);
}
