// Edits to a case file. Each goes by the places that the server's own reading of that text gave.

/** @import { Edit, Mention, Place, Reading } from "./types.js" */

/**
 * Where a diagnostic's text is. Its column counts characters.
 * @param {string} text
 * @param {Place} place
 */
export function rangeOf(text, { line, column, text: quoted }) {
  const lines = text.split("\n");
  const before = lines.slice(0, line - 1).reduce((length, earlier) => length + earlier.length + 1, 0);
  const start = before + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
  return { start, end: start + quoted.length };
}

/**
 * Adds lines after the last clue. With none, they open the last `rules` fence, or else end the file.
 * @param {string} text
 * @param {Reading} reading
 * @param {string[]} lines
 * @returns {Edit}
 */
export function addLines(text, { clues }, lines) {
  const body = /^\s*---\n[^]*?\n---[ \t]*$/m.exec(text);
  const headerEnd = body?.index === 0 ? body[0].length : 0;
  const last = clues.map((clue) => rangeOf(text, clue).start).reduce((a, b) => Math.max(a, b), -1);
  const fence = [...text.matchAll(/^ {0,3}(?:`{3,}|~{3,})[ \t]*rules[ \t]*$/gm)].at(-1);
  const from = last >= headerEnd ? last : (fence?.index ?? text.length);
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", from - 1) + 1))?.[0] ?? "";
  // A line that is deeper, or closes a bracket, goes on from the one before. Givens are passed too.
  const rest = new RegExp(String.raw`^.*(\n(${indent}[ \t]+\S|[ \t]*([\])}]|givens\b)).*)*\n?`);
  const at = from + (rest.exec(text.slice(from))?.[0].length ?? 0);
  const isOpen = at > 0 && text[at - 1] !== "\n";
  return { start: at, end: at, text: `${isOpen ? "\n" : ""}${lines.map((line) => `${indent}${line}\n`).join("")}` };
}

/**
 * Gives the cells a digit, or takes their givens away if it is null. If some given is written in a way
 * that cannot be changed in place, that is returned as `stuck`.
 * @param {string} text
 * @param {Reading} reading
 * @param {string[]} cells
 * @param {number | null} digit
 * @returns {{ edit?: Edit, stuck?: Mention }}
 */
export function setGivens(text, reading, cells, digit) {
  /** @type {Edit[]} */
  const edits = [];
  const added = [];
  for (const cell of cells) {
    const given = reading.givens.find((mention) => mention.cells[0] === cell);
    const edit = given && changeGiven(text, given, digit);
    if (given && !edit) return { stuck: given };
    if (edit) edits.push(edit);
    if (digit !== null && (!given || edit?.text === ".")) added.push(` ${cell}=${digit}`);
  }
  if (added.length) edits.push(addGivens(text, reading, added.join("")));
  if (!edits.length) return {};
  edits.sort((a, b) => a.start - b.start);
  const { end } = edits[edits.length - 1];
  const wholeLines = { start: text.lastIndexOf("\n", edits[0].start - 1) + 1, end: lineEnd(text, end) };
  const pieces = edits.map((edit, place) => text.slice(edits[place - 1]?.end ?? wholeLines.start, edit.start) + edit.text);
  const changed = pieces.join("") + text.slice(end, wholeLines.end);
  const isEmptied = changed.trim() === "givens" && !/^[ \t]+\S/.test(text.slice(wholeLines.end));
  return { edit: { ...wholeLines, text: isEmptied ? "" : changed } };
}

/**
 * @param {string} text
 * @param {number} offset
 */
function lineEnd(text, offset) {
  return text.indexOf("\n", offset) + 1 || text.length;
}

/**
 * A place in a grid takes only one figure, so it is cleared for any other digit.
 * @param {string} text
 * @param {Mention} given
 * @param {number | null} digit
 */
function changeGiven(text, given, digit) {
  const { start, end } = rangeOf(text, given);
  if (text.slice(start, end) !== given.text) return null;
  if (given.text.length === 1) return { start, end, text: /^\d$/.test(String(digit)) ? String(digit) : "." };
  if (digit !== null) {
    const figures = /(?<==|digit"?:\s*)-?\d+/;
    return figures.test(given.text) ? { start, end, text: given.text.replace(figures, String(digit)) } : null;
  }
  return given.text.includes("=") ? { start: text[start - 1] === " " ? start - 1 : start, end, text: "" } : null;
}

/**
 * After the last given of a plain list, or on a line of their own.
 * @param {string} text
 * @param {Reading} reading
 * @param {string} entries
 */
function addGivens(text, reading, entries) {
  const ends = reading.givens.map((given) => rangeOf(text, given).end);
  /** @param {number} end */
  const isListed = (end) => /^\s*givens:?(\s+r\d+c\d+=-?\d+)+$/i.test(text.slice(text.lastIndexOf("\n", end - 1) + 1, end));
  const at = ends.filter(isListed).reduce((a, b) => Math.max(a, b), -1);
  return at < 0 ? addLines(text, reading, [`givens${entries}`]) : { start: at, end: at, text: entries };
}

/**
 * How many cells a kind's sketch needs.
 * @param {string} sketch
 */
export function cellsNeeded(sketch) {
  return sketch.includes("{inner}") ? 3 : /\{(rest|step)\}/.test(sketch) ? 2 : sketch.includes("{") ? 1 : 0;
}

/**
 * The lines that a sketch writes for a path of cells.
 * @param {string} sketch
 * @param {string[]} cells
 */
export function fillSketch(sketch, cells) {
  const steps = sketch.includes("{step}") ? cells.slice(1).map((cell, place) => [cells[place], cell]) : [cells];
  /** @type {Record<string, string[] | undefined>} */
  const holes = { cells, first: cells.slice(0, 1), last: cells.slice(-1), rest: cells.slice(1), inner: cells.slice(1, -1) };
  return steps.map((step) => sketch.replace(/\{(\w+)\}/g, (whole, hole) => (hole === "step" ? step : holes[hole])?.join("-") ?? whole));
}
