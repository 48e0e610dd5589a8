// Edits to a case file, worked out on its text. Each is `{ start, end, text }`, in UTF-16 units.

/** The row and the column of a cell such as `r1c2`. */
export function place(cell) {
  return cell.match(/\d+/g).map(Number);
}

/** Adds a line at the end of the last `rules` fence, or of the file if it has none. */
export function addLine(text, line) {
  const opening = [...text.matchAll(/^ {0,3}(`{3,}|~{3,})[ \t]*rules[ \t]*$/gm)].at(-1);
  const start = opening ? opening.index + opening[0].length : text.length;
  const closing = opening ? text.slice(start).search(new RegExp(`^ {0,3}${opening[1]}`, "m")) : -1;
  const at = closing < 0 ? text.length : start + closing;
  return { start: at, end: at, text: `${at > 0 && text[at - 1] !== "\n" ? "\n" : ""}${line}\n` };
}

/** Lines that list givens as `r1c1=5`, in the header or among the rules, with their continuations. */
const GIVENS = /^[ \t]*givens:?(?:(?:[ \t]+|\n[ \t]+)r\d+c\d+=-?\d+)+(?=[ \t]*(?:#.*)?$)/gim;

/** Givens that are drawn as a grid, with a character for each place. */
const GRID = /^[ \t]*givens:?[ \t"'|]*(?:[\d._ \t]|\n[ \t]+)+/m;

/** Gives the cell a digit, or takes its given away if `digit` is null. Null if nothing changes. */
export function setGiven(text, { rows, columns }, cell, digit) {
  const lists = [...text.matchAll(GIVENS)];
  const entry = digit === null ? "" : ` ${cell}=${digit}`;
  const old = new RegExp(`[ \\t]${cell}=-?\\d+`, "i");
  const listing = lists.find((own) => old.test(own[0]));
  const grid = GRID.exec(text);
  const places = [...(grid?.[0].matchAll(/[\d._]/g) ?? [])];
  const [row, column] = place(cell);
  if (!listing && places.length === rows * columns && row <= rows && column <= columns && (digit ?? 0) < 10) {
    const start = grid.index + places[(row - 1) * columns + column - 1].index;
    return { start, end: start + 1, text: String(digit ?? ".") };
  }
  const list = listing ?? (entry && lists.at(-1));
  if (!list) return entry ? addLine(text, `givens${entry}`) : null;
  const changed = old.test(list[0]) ? list[0].replace(old, entry).replace(/\n[ \t]*(?=\n|$)/, "") : list[0] + entry;
  const end = list.index + list[0].length;
  if (changed.includes("=")) return { start: list.index, end, text: changed };
  return { start: list.index, end: text[end] === "\n" ? end + 1 : end, text: "" };
}

/** How many cells a kind's sketch needs. */
export function cellsNeeded(sketch) {
  return sketch.includes("{inner}") ? 3 : sketch.includes("{rest}") ? 2 : sketch.includes("{") ? 1 : 0;
}

/** The sketch with its holes filled from a path of cells. */
export function fillSketch(sketch, cells) {
  const holes = { cells, first: cells.slice(0, 1), last: cells.slice(-1), rest: cells.slice(1), inner: cells.slice(1, -1) };
  return sketch.replace(/\{(cells|first|last|rest|inner)\}/g, (_, hole) => holes[hole].join("-"));
}
