// The workbench: it joins the text, the picture and the rules, and asks the server after each edit.
//
// All that is known is known of one text. An edit cancels every question and starts afresh, so no
// verdict, picture or download is ever about an earlier one.

import { Board } from "./board.js";
import { addLines, cellsNeeded, fillSketch, setGivens } from "./case.js";
import { Editor } from "./editor.js";
import { keep, kept, save, textOf } from "./files.js";
import { $, Results, withRole } from "./results.js";
import { Rules } from "./rules.js";
import { Refusal, cancelAll, catalogue, newTask } from "./server.js";

/** @import { Ask, Blank, Diagnostic, Reading, Replies, Verdict } from "./types.js" */

const COUNT_LIMIT = 100_000;
/** How long the last picture stays while a better one than the bare clues may come, so that edits do not flicker. */
const PATIENCE_MS = 150;
const BLANKS = ["9x9", "6x6", "4x4"].map((size) => ({ name: `blank ${size}`, text: `sudoku ${size}\n` }));

const editor = new Editor($("text"), $("backdrop"), edited);
const results = new Results(editor);
const board = new Board($("board"), chose);
const rules = new Rules({ list: $("kinds"), search: $("search"), dialog: $("reference"), onChoice: writeRule });

/**
 * @typedef {object} Known
 * @property {string} text
 * @property {Promise<Reading | undefined>} [reading] The reply to `render`, if any.
 * @property {Diagnostic} [fault] Why there is none.
 * @property {Replies["unique"]} [found]
 * @property {number} hints How many were shown.
 * @property {number} [timer] For the bare picture.
 */

/** @type {Known} */
let known = { text: "", hints: 0 };
/** @type {Verdict | undefined} */
let lastVerdict;

/**
 * Runs a task on the current text, in place of the last of its sort. Undefined if it fails or is cancelled.
 * @template Result
 * @param {string} sort
 * @param {(ask: Ask) => Promise<Result>} task
 * @param {(fault: Diagnostic) => void} onFault
 */
async function run(sort, task, onFault = (fault) => results.report([fault])) {
  const [ask, { text }] = [newTask(sort), known];
  // Whatever is asked about the current text, and however it ends, its warnings are shown.
  /** @type {Ask} */
  const askAndWarn = async (route, request = {}) => {
    /** @param {{ warnings?: Diagnostic[] }} reply */
    const warn = ({ warnings = [] }) => "text" in request || text !== known.text || results.warn(warnings);
    const answer = await ask(route, { text, ...request }).catch((fault) => {
      warn(fault);
      throw fault;
    });
    warn(answer);
    return answer;
  };
  try {
    return await task(askAndWarn);
  } catch (fault) {
    if (fault instanceof Refusal) onFault({ ...fault.diagnostic, role: "error" });
    else if (!(fault instanceof DOMException && fault.name === "AbortError")) throw fault;
  }
}

function edited() {
  cancelAll();
  clearTimeout(known.timer);
  known = { text: editor.text, hints: 0 };
  const state = known;
  results.verdict("working");
  $("save-picture").disabled = true;
  state.reading = run("picture", (ask) => ask("render"), (fault) => (state.fault = fault));
  state.timer = setTimeout(async () => {
    board.fade();
    const reading = await state.reading;
    if (state === known && $("save-picture").disabled) showPicture(reading?.svg);
  }, board.svg ? PATIENCE_MS : 0);
  judge();
  if (!keep(state.text)) results.report(["The browser would not store this text, so download it before you reload."]);
}

/** @param {string | undefined} svg */
function showPicture(svg) {
  if (!svg) return;
  clearTimeout(known.timer);
  board.show(svg);
  $("save-picture").disabled = false;
}

/** Shows the verdict, and then the picture that the chosen view asks for. */
function judge() {
  const [state, view] = [known, document.querySelector("[name=view]:checked")?.getAttribute("value")];
  /** @param {Ask} ask */
  const task = async (ask) => {
    // A puzzle that was loose before the edit probably still is, so its candidates are asked for at once.
    const early = view === "candidates" && lastVerdict === "multiple" ? ask("candidates") : null;
    early?.catch(() => {});
    state.found ??= await ask("unique");
    const reading = await state.reading;
    if (state !== known) return;
    lastVerdict = state.found.verdict;
    const { verdict = "open", svg, stored, notes = [], blanks = [] } = state.found;
    // A stored solution that breaks the rules is the best sign that one of them was misread.
    const doubts = [...(state.fault ? [state.fault] : []), ...(stored === "invalid" ? notes.slice(-1).map((message) => ({ message })) : [])];
    results.verdict(verdict, withRole("warning", doubts), [...notes, ...blanks.map((blank) => numbersFor(blank, blanks.length))]);
    document.title = reading?.title ? `${reading.title} · clausoku` : "clausoku";

    if (verdict === "none") await showConflict(ask);
    else if (view === "clues" || !svg) showPicture(reading?.svg);
    else showPicture(verdict === "multiple" && view === "candidates" ? (await (early ?? ask("candidates"))).svg : svg);
  };
  run("query", task, (fault) => (state.found ? results.report([fault]) : results.verdict("error", [fault])));
}

/**
 * @param {Blank} blank
 * @param {number} count
 */
function numbersFor(blank, count) {
  /** @param {(number | string)[]} numbers */
  const listed = (numbers) => numbers.join(" ") || "none";
  const lists = `these leave a solution: ${listed(blank.possible)}. These make it unique: ${listed(blank.unique)}.`;
  return { ...blank, message: `${lists} Tried: ${blank.tried}${count > 1 ? ", without the other clues that have a ?" : ""}.` };
}

/** @param {Ask} ask */
async function showConflict(ask) {
  results.report(["Looking for the clues that clash…"]);
  const { conflict, svg } = await ask("conflict");
  const headings = ["The declarations alone have no solution.", "This cannot hold:"];
  results.report([headings[conflict.length] ?? `These ${conflict.length} cannot all hold:`], conflict);
  showPicture(svg);
}

/** @param {Ask} ask */
async function count(ask) {
  results.report(["Counting…"]);
  const { count, exact } = await ask("count", { limit: COUNT_LIMIT });
  results.report([`${exact ? "Exactly" : "At least"} ${count.toLocaleString("en")} solution${count === 1 ? "" : "s"}.`]);
}

/** @param {Ask} ask */
async function showRedundant(ask) {
  results.report(["Trying the puzzle without each clue…"]);
  const { redundant, svg } = await ask("minimise");
  const headings = ["Every clue and given is needed.", "This can go:"];
  results.report([headings[redundant.length] ?? `Any one of these ${redundant.length} can go, though perhaps not two:`], redundant);
  showPicture(svg);
}

/** @param {Ask} ask */
async function nextHint(ask) {
  results.report(["Looking for the next step…"]);
  const { step, solved, svg } = await ask("explain", { step: known.hints + 1 });
  known.hints = step ? known.hints + 1 : 0;
  results.report([step ? `${known.hints}. ${step}` : solved ? "That was the last step: it is solved." : "Nothing more follows."]);
  showPicture(svg);
}

/**
 * @param {BlobPart} content
 * @param {string} ending
 */
async function saveAs(content, ending) {
  const name = (await known.reading)?.title?.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60);
  save(content, (name ?? "puzzle") + ending);
}

/**
 * @param {"export" | "certificate"} route
 * @param {string} ending
 */
function download(route, ending) {
  run("download", async (ask) => {
    results.report(["Preparing the file…"]);
    await saveAs(await ask(route), ending);
    results.report([]);
  });
}

/**
 * Replaces the text with a puzzle in any format, and says whether it did. A case file may have faults,
 * unless it must be `whole`: a pasted scrap would otherwise take the place of the setter's work.
 * @param {string} source
 */
function load(source, { whole = false } = {}) {
  /** @param {Ask} ask */
  const task = async (ask) => {
    const { text, more } = await ask("convert", { text: source });
    if (whole && text === source) await ask("render", { text });
    board.choose([]);
    editor.apply({ start: 0, end: editor.text.length, text: text.replace(/\r\n?/g, "\n") });
    if (more) say("That holds several puzzles, and this is the first.");
    return true;
  };
  return run("load", task, (fault) => results.report([{ ...fault, file: undefined, message: `Cannot open this: ${fault.message}` }]));
}

/** @param {File | undefined} file */
async function loadFile(file) {
  if (file) await load(await textOf(file));
}

/** @param {string} words */
function say(words) {
  $("selection").textContent = words;
}

/** @param {string[]} cells */
function chose(cells) {
  const path = cells.length > 6 ? `${cells.length} cells from ${cells[0]}` : cells.join("-");
  say(cells.length ? `${path}: choose a rule, or type a digit` : "Drag over cells, then choose a rule or type a digit.");
}

let lastChange = Promise.resolve();

/**
 * Hands `change` the text, its reading and the cells that are chosen now. Changes wait for one another,
 * since each needs the reading of what the last one left. Any format but a case file is converted first.
 * @param {(text: string, reading: Reading, cells: string[]) => void} change
 */
function changeCase(change) {
  const { cells } = board;
  /** @returns {Promise<Reading | undefined>} */
  const currentReading = async (state = known) => {
    const reading = await state.reading;
    return state === known ? reading : currentReading();
  };
  lastChange = lastChange.then(async () => {
    let reading = await currentReading();
    if (reading && reading.format !== "rules") reading = (await load(known.text)) ? await currentReading() : undefined;
    if (reading) change(known.text, reading, cells);
    else say("Mend the text first.");
  });
}

/** @param {string} sketch */
function writeRule(sketch) {
  const needed = cellsNeeded(sketch);
  if (board.cells.length < needed) return say(`First drag over ${needed > 1 ? `at least ${needed} cells` : "the cells"} for this rule.`);
  changeCase((text, reading, cells) => {
    const edit = addLines(text, reading, fillSketch(sketch, cells));
    editor.apply(edit);
    if (String(board.cells) === String(cells)) board.choose([]);
    const gap = /\?|(?<=\[)(?=\])|(?<=")(?=")/.exec(edit.text);
    if (gap) editor.select(edit.start + gap.index, edit.start + gap.index + gap[0].length);
  });
}

/**
 * Figures typed in quick succession make one symbol, if the board has it.
 * @type {{ figures: string, at: number, cells: string[] }}
 */
let typed = { figures: "", at: 0, cells: [] };

/** @param {KeyboardEvent} event */
function typeGiven(event) {
  const { key, timeStamp } = event;
  const erases = ["Backspace", "Delete"].includes(key);
  if (!(erases || /^\d$/.test(key)) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  changeCase((text, reading, cells) => {
    /** @param {string} figures */
    const isSymbol = (figures) => reading.symbols.includes(Number(figures));
    const goesOn = timeStamp - typed.at < 800 && String(typed.cells) === String(cells) && isSymbol(typed.figures + key);
    typed = { figures: goesOn ? typed.figures + key : key, at: timeStamp, cells };
    if (!erases && !isSymbol(typed.figures)) return;
    const { edit, stuck } = setGivens(text, reading, cells, erases ? null : Number(typed.figures));
    if (edit) editor.apply(edit);
    if (stuck) results.report(["This given can be changed only in the text:"], [stuck]);
  });
}

/**
 * In the text, only a long link opens, and not where it is the value of a key or part of a comment.
 * @param {ClipboardEvent} event
 */
function paste(event) {
  const text = event.clipboardData?.getData("text") ?? "";
  const before = editor.text.slice(0, $("text").selectionStart).split("\n").at(-1) ?? "";
  const opensInText = /^https?:\/\/\S{100,}$/.test(text.trim()) && !/:\s*$|#\s/.test(before);
  if (event.target === $("search") || (event.target === $("text") && !opensInText)) return;
  event.preventDefault();
  load(text, { whole: true });
}

const actions = {
  count: () => run("query", count),
  conflict: () => run("query", showConflict),
  redundant: () => run("query", showRedundant),
  hint: () => run("query", nextHint),
  open: () => $("file").click(),
  "save-text": () => saveAs(editor.text, ".rules"),
  "save-picture": () => saveAs(board.svg, ".svg"),
  "save-dimacs": () => download("export", ".cnf"),
  "save-certificate": () => download("certificate", "-certificate.zip"),
};
Object.entries(actions).forEach(([id, action]) => $(id).addEventListener("click", action));
$("views").addEventListener("click", (event) => event.target instanceof HTMLInputElement && judge());
$("board").addEventListener("keydown", typeGiven);
$("file").addEventListener("change", () => loadFile($("file").files?.[0]).then(() => ($("file").value = "")));
$("link").addEventListener("keydown", async ({ key }) => {
  if (key === "Enter" && (await load($("link").value, { whole: true }))) $("link").value = "";
});
document.addEventListener("paste", paste);
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  loadFile(event.dataTransfer.files[0]);
});

const { kinds, examples } = await catalogue();
const offered = [...BLANKS, ...examples];
rules.fill(kinds);
$("examples").append(...offered.map(({ name }, place) => new Option(name.replaceAll("-", " "), String(place))));
$("examples").addEventListener("change", () => {
  load(offered[Number($("examples").value)].text);
  $("examples").value = "";
});
board.choose([]);
$("text").value = kept() ?? examples[0].text;
edited();
