// The workbench: it joins the text, the picture and the rules, and asks the server after each edit.
//
// A verdict is shown only for the text that it is about. Words from a puzzle reach the page through
// `textContent` alone.

import { Board } from "./board.js";
import { addLine, cellsNeeded, fillSketch, setGiven } from "./case.js";
import { Editor, isInText } from "./editor.js";
import { keep, kept, save, textOf } from "./files.js";
import { Rules } from "./rules.js";
import { Refusal, catalogue, newTask } from "./server.js";

const COUNT_LIMIT = 100_000;
/** How long a picture with fewer findings waits for a better one, so that edits do not flicker. */
const PATIENCE_MS = 150;
const VERDICTS = {
  working: "Solving…",
  unique: "Unique solution",
  multiple: "Several solutions",
  none: "No solution",
  unknown: "Unknown: out of time",
  open: "Choose a number for ?",
  error: "No verdict",
};
const BLANKS = ["9x9", "6x6", "4x4"].map((size) => ({ name: `blank ${size}`, text: `sudoku ${size}\n` }));

const $ = (id) => document.getElementById(id);
const editor = new Editor($("text"), $("backdrop"), edited);
const board = new Board($("board"), chose);
const rules = new Rules({ list: $("kinds"), search: $("search"), dialog: $("reference"), onChoice: writeRule });

/** What is known of the current text. */
let known = { problems: [], hints: 0 };
/** What the last picture said of the puzzle. */
let loaded = { format: "rules", symbols: [] };
let pendingPicture;

function showPicture(svg, delay = 0) {
  clearTimeout(pendingPicture);
  if (delay) pendingPicture = setTimeout(() => board.show(svg), delay);
  else if (svg) board.show(svg);
}

function showVerdict(verdict) {
  $("verdict").dataset.verdict = verdict;
  $("verdict").textContent = VERDICTS[verdict];
  const allowed = {
    count: ["unique", "multiple", "none", "unknown"],
    conflict: ["none"],
    redundant: ["unique"],
    hint: ["unique", "multiple"],
    "save-dimacs": ["unique", "multiple", "none", "unknown", "working"],
    "save-certificate": ["unique", "none"],
  };
  Object.entries(allowed).forEach(([id, verdicts]) => ($(id).disabled = !verdicts.includes(verdict)));
}

/** A row for a sentence or a diagnostic. A click on one that has a place goes there. */
function row(entry) {
  const item = Object.assign(document.createElement("li"), { textContent: entry });
  if (typeof entry === "string") return item;
  item.textContent = `${isInText(entry) ? `Line ${entry.line}: ` : ""}${entry.message}${entry.hint ? `; ${entry.hint}` : ""}`;
  item.className = `${entry.role} ${isInText(entry) ? "located" : ""}`;
  if (isInText(entry)) item.addEventListener("click", () => editor.goTo(entry));
  return item;
}

const withRole = (role, diagnostics) => diagnostics.map((own) => ({ ...own, role }));

function showProblems(problems) {
  known.problems = problems;
  $("problems").replaceChildren(...problems.map(row));
  editor.mark(problems);
}

/** Some sentences, and clues that are marked in the text too. */
function report(sentences, mentions = []) {
  const quoted = (own) => ({ ...own, message: own.text?.includes(" ") ? own.text : own.message });
  const found = withRole("found", mentions.map(quoted));
  $("findings").replaceChildren(...[...sentences, ...found].map(row));
  editor.mark([...known.problems, ...found]);
}

/** Runs a task in place of the one that is running. */
async function run(task, onFault = (fault) => report([fault])) {
  const [ask, text] = [newTask(), editor.text];
  try {
    await task((route, request) => ask(route, { text, ...request }));
  } catch (fault) {
    if (fault.name === "AbortError") return;
    const lost = { message: "the server does not answer: is `clausoku serve` still running?" };
    onFault({ ...(fault instanceof Refusal ? fault.diagnostic : lost), role: "error" });
    if (!(fault instanceof Refusal)) throw fault;
  }
}

function edited() {
  known = { problems: [], hints: 0 };
  showVerdict("working");
  report([]);
  refresh();
  if (!keep(editor.text)) report(["The browser would not store this text, so download it before you reload."]);
}

function refresh() {
  let isDrawn = false;
  const task = async (ask) => {
    const view = document.querySelector("[name=view]:checked").value;
    loaded = await ask("render");
    isDrawn = true;
    document.title = loaded.title ? `${loaded.title} · clausoku` : "clausoku";
    showPicture(loaded.svg, view === "clues" || !board.svg ? 0 : PATIENCE_MS);

    const { verdict = "open", svg, notes = [], warnings, blanks = [] } = (known.found ??= await ask("unique"));
    showVerdict(verdict);
    showProblems(withRole("warning", warnings));
    report([...notes, ...blanks.map(numbersFor)]);
    if (verdict === "none") await showConflict(ask);
    else if (view === "clues" || !svg) showPicture(loaded.svg);
    else if (verdict === "multiple" && view === "candidates") showPicture((await ask("candidates")).svg);
    else showPicture(svg);
  };
  run(task, (fault) => {
    if (known.found) return report([fault]);
    showVerdict("error");
    showProblems([fault]);
    showPicture(isDrawn && loaded.svg);
    if (!isDrawn) board.fade();
  });
}

function numbersFor(blank) {
  const listed = (numbers) => numbers.join(" ") || "none";
  const message = `these leave a solution: ${listed(blank.possible)}. These make it unique: ${listed(blank.unique)}.`;
  return { ...blank, message, role: "" };
}

async function showConflict(ask) {
  report(["Looking for the clues that clash…"]);
  const { conflict, svg } = await ask("conflict");
  const headings = ["The declarations alone have no solution.", "This cannot hold:"];
  report([headings[conflict.length] ?? `These ${conflict.length} cannot all hold:`], conflict);
  showPicture(svg);
}

async function count(ask) {
  report(["Counting…"]);
  const { count, exact } = await ask("count", { limit: COUNT_LIMIT });
  report([`${exact ? "Exactly" : "At least"} ${count.toLocaleString("en")} solution${count === 1 ? "" : "s"}.`]);
}

async function showRedundant(ask) {
  report(["Trying the puzzle without each clue…"]);
  const { redundant, svg } = await ask("minimise");
  const headings = ["Every clue and given is needed.", "This can go:"];
  report([headings[redundant.length] ?? `Any one of these ${redundant.length} can go, though perhaps not two:`], redundant);
  showPicture(svg);
}

async function nextHint(ask) {
  report(["Looking for the next step…"]);
  const { step, solved, svg } = await ask("explain", { step: known.hints + 1 });
  known.hints = step ? known.hints + 1 : 0;
  report([step ? `${known.hints}. ${step}` : solved ? "That was the last step: it is solved." : "Nothing more follows."]);
  showPicture(svg);
}

function saveAs(content, ending) {
  const name = loaded.title?.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "puzzle";
  save(content, name + ending);
}

/** A download takes the place of the query that is running, so a verdict that is due is asked for again. */
function download(route, ending) {
  run(async (ask) => {
    report(["Preparing the file…"]);
    saveAs(await ask(route), ending);
    report([]);
  }).then(resume);
}

function resume() {
  if ($("verdict").dataset.verdict === "working") refresh();
}

/** Replaces the text with a puzzle in any format. The old text stays if this one cannot be read. */
async function load(source) {
  let hasMore = false;
  const task = async (ask) => {
    const { text, more } = await ask("convert", { text: source });
    hasMore = more;
    board.choose([]);
    editor.apply({ start: 0, end: editor.text.length, text: text.replace(/\r\n?/g, "\n") });
  };
  await run(task, (fault) => {
    resume();
    showProblems([{ ...fault, file: null, message: `cannot open this: ${fault.message}` }]);
  });
  if (hasMore) showNote("That holds several puzzles, and this is the first.");
}

function showNote(words) {
  $("selection").textContent = words;
}

async function loadFile(file) {
  if (file) await load(await textOf(file));
}

function chose(cells) {
  const path = cells.length > 6 ? `${cells.length} cells from ${cells[0]}` : cells.join("-");
  showNote(cells.length ? `${path}: choose a rule, or type a digit` : "Drag over cells, then choose a rule or type a digit.");
}

/** Only a case file can take a new line, so any other format is converted first. */
async function asCaseFile() {
  const cells = board.cells;
  if (loaded.format !== "rules") await load(editor.text);
  board.choose(cells);
}

async function writeRule(sketch) {
  const needed = cellsNeeded(sketch);
  if (board.cells.length < needed) return showNote(`First drag over ${needed > 1 ? `at least ${needed} cells` : "the cells"} for this rule.`);
  await asCaseFile();
  const edit = addLine(editor.text, fillSketch(sketch, board.cells));
  editor.apply(edit);
  board.choose([]);
  const gap = /\?|(?<=\[)(?=\])|(?<=")(?=")/.exec(edit.text);
  if (gap) editor.select(edit.start + gap.index, edit.start + gap.index + gap[0].length);
}

/** Figures typed in quick succession make one symbol, if the board has it. */
let typed = { figures: "", at: 0, cells: [] };

async function typeGiven(event) {
  const erases = ["Backspace", "Delete"].includes(event.key);
  if (!(erases || /^\d$/.test(event.key)) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const goesOn = event.timeStamp - typed.at < 800 && String(typed.cells) === String(board.cells);
  const figures = goesOn && loaded.symbols.includes(Number(typed.figures + event.key)) ? typed.figures + event.key : event.key;
  typed = { figures, at: event.timeStamp, cells: board.cells };
  if (!erases && !loaded.symbols.includes(Number(figures))) return;
  await asCaseFile();
  for (const cell of board.cells) {
    const edit = setGiven(editor.text, loaded, cell, erases ? null : Number(figures));
    if (edit) editor.apply(edit);
  }
}

function listen(target, type, handler) {
  (typeof target === "string" ? $(target) : target).addEventListener(type, handler);
}

const actions = {
  count: () => run(count),
  conflict: () => run(showConflict),
  redundant: () => run(showRedundant),
  hint: () => run(nextHint),
  open: () => $("file").click(),
  "save-text": () => saveAs(editor.text, ".rules"),
  "save-picture": () => saveAs(board.svg, ".svg"),
  "save-dimacs": () => download("export", ".cnf"),
  "save-certificate": () => download("certificate", "-certificate.zip"),
};
Object.entries(actions).forEach(([id, action]) => listen(id, "click", action));
listen("views", "click", (event) => event.target.name === "view" && refresh());
listen("board", "keydown", typeGiven);
listen("file", "change", ({ target }) => loadFile(target.files[0]).then(() => (target.value = "")));
listen("link", "keydown", ({ key, target }) => key === "Enter" && load(target.value).then(() => (target.value = "")));
listen(document, "paste", (event) => {
  const text = event.clipboardData.getData("text");
  const replacesAll = $("text").selectionEnd - $("text").selectionStart === editor.text.length;
  const isLongLink = /^https?:\/\/\S{100,}$/.test(text.trim());
  if (event.target === $("search") || (event.target === $("text") && !replacesAll && !isLongLink)) return;
  if (event.target === $("text") && replacesAll && text.trim().includes("\n")) return;
  event.preventDefault();
  load(text);
});
listen(document, "dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
listen(document, "dragleave", () => document.body.classList.remove("dropping"));
listen(document, "drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  loadFile(event.dataTransfer.files[0]);
});

const { kinds, examples } = await catalogue();
const offered = [...BLANKS, ...examples];
rules.fill(kinds);
$("examples").append(...offered.map(({ name }, place) => new Option(name.replaceAll("-", " "), place)));
listen("examples", "change", ({ target }) => {
  load(offered[target.value].text);
  target.value = "";
});
board.choose([]);
editor.text = kept() ?? examples[0].text;
edited();
