// The workbench. It joins the text, the board and the engine, and knows nothing of what a rule means.

import { Analysis } from "./analysis.ts";
import { Board } from "./board/board.ts";
import { Picture } from "./board/picture.ts";
import { Selection } from "./board/selection.ts";
import { $, button, oneTabStop } from "./dom.ts";
import { Editing } from "./editing.ts";
import { Editor } from "./editor/editor.ts";
import { Server } from "./engine/server.ts";
import { Workers } from "./engine/workers.ts";
import { Inspector } from "./inspector.ts";
import { Playing } from "./playing.ts";
import { Desk } from "./puzzles/desk.ts";
import { Library } from "./puzzles/library.ts";
import { Opening } from "./puzzles/opening.ts";
import { offerSaving } from "./puzzles/saving.ts";
import { Shelf, capitalised } from "./puzzles/shelf.ts";
import { Report } from "./report.ts";
import { Palette } from "./rules/palette.ts";

const program = document.querySelector<HTMLMetaElement>("meta[name=program]")?.content;
const engine = program ? new Workers(program) : new Server((isReached) => ($("away").hidden = isReached));
document.body.dataset.engine = engine.isNative ? "native" : "browser";

const say = (words: string) => inspector.say(words);
const editor = new Editor($("editor"));
const report = new Report(editor);
const picture = new Picture($("board"), $("key"));
const selection = new Selection();
const palette = new Palette();
const desk = new Desk(new Library(), editor);
const editing = new Editing(engine, editor, selection, say);
const analysis = new Analysis(engine, report, {
  draw(svg) {
    picture.show(svg);
    selection.moveTo(picture.grid);
    markBoard();
  },
  fade: () => picture.fade(),
  read() {
    if (analysis.reading) {
      editing.read();
      showKeypad(analysis.reading.symbols);
    }
    if (editor.hasFocus) selectClueOnLine(editor.line);
    inspector.refresh();
  },
  blanks: () => inspector.refresh(),
});
const playing = (editing.player = new Playing(analysis, report, selection));
const inspector = new Inspector(selection, analysis, editing, palette);
const opening = new Opening(engine, desk, say);
const shelf = new Shelf(desk);

/** Those of the last text that could be read. */
let symbols: number[] = [];

const board = new Board($("board"), picture, selection, {
  reading: () => analysis.reading,
  drawn: () => inspector.drawn(),
  typesNumber: (key) => !playing.isOn && inspector.takes(key),
  figure: (figure) => editing.type(figure, symbols),
  erase: (takesClue) => (playing.isOn ? playing.enter(undefined) : inspector.erase(takesClue)),
  search: () => palette.focus(),
});

function markBoard(): void {
  picture.mark(selection, analysis.reading?.clues[selection.clue ?? -1]?.cells ?? []);
}

function selectClueOnLine(line: number): void {
  const place = analysis.reading?.clues.findIndex((clue) => clue.line <= line && line <= clue.last_line) ?? -1;
  const clue = place < 0 ? undefined : place;
  if (analysis.reading && clue !== selection.clue) selection.selectClue(clue, clue === undefined);
}

function showKeypad(latest: number[]): void {
  if (String(latest) === String(symbols)) return;
  symbols = latest;
  const key = (symbol: number) =>
    button(String(symbol), () => (!playing.isOn && inspector.appends(String(symbol))) || editing.give(symbol));
  const zero = button("0", () => inspector.appends("0"));
  $("symbols").replaceChildren(...symbols.slice(0, 25).map(key), ...(symbols.includes(0) ? [] : [zero]));
}

selection.onChange = () => {
  const clue = analysis.reading?.clues[selection.clue ?? -1];
  if (clue && !editor.hasFocus) editor.goTo(clue, false);
  say("");
  palette.isForMargin = selection.margin !== undefined;
  inspector.refresh();
  markBoard();
};
editor.onCursor = (line) => queueMicrotask(() => selectClueOnLine(line));
editor.onChange = () => {
  analysis.start(editor.text);
  playing.reset();
  editing.changed();
  desk.keep();
  say("");
  Object.entries(editor.depths).forEach(([way, depth]) => $(way).toggleAttribute("disabled", depth === 0));
};
desk.onTurn = () => {
  editing.turn();
  analysis.ignoresUnread = false;
  picture.clear();
  inspector.cancel();
};
desk.onRename = (title) => editing.apply({ type: "title", title });

$("undo").addEventListener("click", () => editing.history("undo"));
$("redo").addEventListener("click", () => editing.history("redo"));
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const hasOwnUndo = event.target instanceof Element && event.target.closest("dialog, #name, .cm-editor");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key) || hasOwnUndo) return;
  event.preventDefault();
  editing.history(key === "y" || event.shiftKey ? "redo" : "undo");
});
$("erase").addEventListener("click", () => (playing.isOn ? playing.enter(undefined) : inspector.backspace()));
$("add-groups").addEventListener(
  "click",
  () => ($("add-groups").ariaPressed = String((board.addsGroups = !board.addsGroups))),
);
// The keypad takes no focus from the board or from a clue's number.
$("keypad").addEventListener("mousedown", (event) => event.preventDefault());
$("show-help").addEventListener("click", () => $("help").showModal());
["menu", "keypad", "queries"].forEach((id) => oneTabStop($(id)));
offerSaving(analysis, desk, () => picture.svg);

async function start(): Promise<void> {
  const { current } = desk.library;
  if (current) desk.open(current);
  const [listing] = await Promise.all([engine.listing(), opening.openAddress()]);
  if (!desk.entry) {
    const said = [...$("message").childNodes];
    desk.add(capitalised(listing.examples[0].name), listing.examples[0].text);
    $("message").append(...said);
  }
  editor.vocabulary.listing = listing;
  palette.fill(listing.kinds);
  shelf.offer(listing.examples, (text, name) => opening.open(text, name));
  // Where a browser has no service workers, the page still needs no network once it has loaded.
  if (program) navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch((fault) =>
  report.verdict("error", [{ message: `The solver could not be loaded: ${fault}`, role: "error" }]),
);
