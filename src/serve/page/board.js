// The picture, and the path of cells that is chosen on it.

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /**
   * The chosen cells' names, in the order in which they were chosen.
   * @type {string[]}
   */
  cells = [];
  /** The picture as the server wrote it. */
  svg = "";
  #isDragging = false;

  /**
   * @param {HTMLElement} frame
   * @param {(cells: string[]) => void} onChoice
   */
  constructor(frame, onChoice) {
    this.frame = frame;
    this.onChoice = onChoice;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("lostpointercapture", () => (this.#isDragging = false));
    frame.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * The server's SVG is parsed as XML, in which a puzzle's words are text nodes.
   * @param {string} svg
   */
  show(svg) {
    this.frame.classList.remove("stale");
    if (svg === this.svg) return;
    this.svg = svg;
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const title = picture.querySelector("title");
    picture.setAttribute("aria-label", title?.textContent ?? "");
    title?.remove();
    this.frame.replaceChildren(picture);
    this.choose(this.cells.filter((cell) => this.#square(cell)));
  }

  /** Says that the picture is of an earlier text. */
  fade() {
    this.frame.classList.add("stale");
  }

  /** @param {string[]} cells */
  choose(cells) {
    this.cells = cells;
    this.frame.querySelectorAll(".chosen").forEach((group) => group.remove());
    const boxes = cells.flatMap((cell) => this.#square(cell)?.getBBox() ?? []);
    const group = shape("g", { class: "chosen" });
    group.append(...boxes.map(({ x, y, width }) => shape("rect", { x: x + 2, y: y + 2, width: width - 4, height: width - 4 })));
    group.append(shape("polyline", { points: boxes.map(({ x, y, width }) => `${x + width / 2},${y + width / 2}`).join(" ") }));
    // Two solutions are two boards.
    this.frame.querySelectorAll(`[data-cell="${cells[0]}"]`).forEach((square) => square.parentNode?.append(group.cloneNode(true)));
    this.onChoice(cells);
  }

  /**
   * @param {string} cell
   * @returns {SVGGraphicsElement | null}
   */
  #square(cell) {
    return this.frame.querySelector(`[data-cell="${cell}"]`);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    const cell = cellOf(event.target);
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    const kept = adds ? this.cells.filter((other) => other !== cell) : [];
    this.choose(cell && !(adds && this.cells.includes(cell)) ? [...kept, cell] : kept);
    this.#isDragging = Boolean(cell);
    this.frame.setPointerCapture(event.pointerId);
  }

  /**
   * A cell is entered near its middle, so that a diagonal drag does not catch the cells beside it.
   * @param {PointerEvent} event
   */
  #drag({ clientX, clientY }) {
    const square = this.#isDragging ? document.elementFromPoint(clientX, clientY) : null;
    const cell = cellOf(square);
    if (!square || !cell) return;
    const { x, y, width } = square.getBoundingClientRect();
    if (Math.hypot(clientX - x - width / 2, clientY - y - width / 2) < 0.46 * width) this.#extend(cell);
  }

  /**
   * Going back a cell takes the last one off. A quick straight drag takes the cells that it skipped.
   * @param {string} cell
   */
  #extend(cell) {
    if (cell === this.cells.at(-2)) return this.choose(this.cells.slice(0, -1));
    if (this.cells.includes(cell)) return;
    const [from, to] = [place(this.cells.at(-1) ?? cell), place(cell)];
    const [down, across] = [to[0] - from[0], to[1] - from[1]];
    const length = down * across === 0 || Math.abs(down) === Math.abs(across) ? Math.max(Math.abs(down), Math.abs(across)) : 0;
    const skipped = Array.from({ length: length - 1 }, (_, step) => moved(from, [Math.sign(down), Math.sign(across)], step + 1));
    this.choose([...new Set([...this.cells, ...skipped.filter((between) => this.#square(between)), cell])]);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Escape") this.choose([]);
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const last = this.cells.at(-1);
    const next = last ? moved(place(last), STEPS[event.key], 1) : cellOf(this.frame.querySelector("[data-cell]"));
    if (!next || !this.#square(next)) return;
    if (event.shiftKey) this.#extend(next);
    else this.choose([next]);
  }
}

/** @param {EventTarget | null} target */
function cellOf(target) {
  return target instanceof SVGElement ? target.dataset.cell : undefined;
}

/** @param {string} cell */
function place(cell) {
  return cell.split(/[rc]/).slice(1).map(Number);
}

/**
 * @param {number[]} from
 * @param {number[]} step
 * @param {number} times
 */
function moved([row, column], [down, across], times) {
  return `r${row + down * times}c${column + across * times}`;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const element = document.createElementNS(SVG, name);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, String(value)));
  return element;
}
