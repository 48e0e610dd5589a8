// The case text. It holds the one undo history, since whatever is done on the board is an edit to it.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  moveCompletionSelection,
  startCompletion,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Prec, Transaction, type Extension } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";

import { isInText, type Diagnostic, type Place } from "../protocol.ts";
import { Vocabulary } from "./completion.ts";
import { colours, language } from "./highlighting.ts";

export type Role = "error" | "warning" | "found";
export type Marked = Diagnostic & { role?: Role };

export class Editor {
  readonly vocabulary = new Vocabulary();
  readonly #view: EditorView;
  readonly #extensions: Extension;
  /** Each puzzle that was left keeps its history. */
  readonly #left = new Map<string, EditorState>();
  #shown = "";
  #marks = "";
  /** When the last step of `replace` began. */
  #replaced = 0;
  onChange = () => {};
  /** Called with the line that the user has put the cursor on. */
  onCursor: (line: number) => void = () => {};

  constructor(parent: HTMLElement) {
    // Enter takes a completion only once one was moved to, so that it never changes a finished line.
    const completing = keymap.of([
      { key: "Ctrl-Space", run: startCompletion },
      { key: "Escape", run: closeCompletion },
      { key: "ArrowDown", run: moveCompletionSelection(true) },
      { key: "ArrowUp", run: moveCompletionSelection(false) },
      { key: "Enter", run: acceptCompletion },
      {
        key: "Tab",
        run: (view) => acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view)),
      },
    ]);
    this.#extensions = [
      [language, colours, bracketMatching(), lineNumbers(), highlightActiveLine(), drawSelection(), history()],
      autocompletion({
        override: [this.vocabulary.complete],
        defaultKeymap: false,
        selectOnOpen: false,
        icons: false,
        interactionDelay: 0,
      }),
      this.vocabulary.hover,
      Prec.highest(completing),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Case text", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, selectionSet, focusChanged, view }) => {
        if (docChanged) this.onChange();
        if ((selectionSet || focusChanged) && view.hasFocus) this.onCursor(this.line);
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get line(): number {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head).number;
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus;
  }

  get depths(): { undo: number; redo: number } {
    return { undo: undoDepth(this.#view.state), redo: redoDepth(this.#view.state) };
  }

  undo(): void {
    undo(this.#view);
  }

  redo(): void {
    redo(this.#view);
  }

  /** Turns to another puzzle. */
  show(id: string, text: string): void {
    this.#left.set(this.#shown, this.#view.state);
    const earlier = this.#left.get(id);
    const isCurrent = earlier?.doc.toString() === text;
    this.#view.setState(isCurrent ? earlier : EditorState.create({ doc: text, extensions: this.#extensions }));
    [this.#shown, this.#marks] = [id, ""];
    this.onChange();
  }

  /** Makes the least change that gives `text`. It is one step of the history, unless it `goesOn` from the last. */
  replace(text: string, goesOn = false): void {
    const old = this.text;
    let [from, end] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    while (end < Math.min(old.length, text.length) - from && old.at(-1 - end) === text.at(-1 - end)) end++;
    if (old === text) return;
    if (!goesOn) this.#replaced = Date.now();
    this.#view.dispatch({
      changes: { from, to: old.length - end, insert: text.slice(from, text.length - end) },
      // The history joins changes that come close together.
      annotations: goesOn ? Transaction.time.of(this.#replaced) : isolateHistory.of("before"),
    });
    this.#reveal(from);
  }

  /** Puts the cursor at the start of a place, or with `focus` selects it to be typed over. */
  goTo(place: Place, focus: boolean): void {
    const { from, to } = this.#rangeOf(place);
    this.#view.dispatch({ selection: { anchor: from, head: focus ? to : from }, scrollIntoView: focus });
    if (focus) this.#view.focus();
    else this.#reveal(from);
  }

  mark(marks: Marked[]): void {
    const diagnostics = marks.filter(isInText).map((mark) => ({
      ...this.#rangeOf(mark),
      severity: mark.role === "found" || !mark.role ? ("info" as const) : mark.role,
      message: mark.hint ? `${mark.message}; ${mark.hint}` : mark.message,
    }));
    const key = JSON.stringify(diagnostics);
    if (key === this.#marks) return;
    this.#marks = key;
    // This may be asked for while the view is telling of a change.
    queueMicrotask(() => key === this.#marks && this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics)));
  }

  #rangeOf({ line, column, text }: Place): { from: number; to: number } {
    const { doc } = this.#view.state;
    const row = doc.line(Math.min(line, doc.lines));
    const from = row.from + [...row.text].slice(0, column - 1).join("").length;
    return { from, to: Math.min(from + text.length, doc.length) };
  }

  /** Scrolls the text alone, and never the page. */
  #reveal(offset: number): void {
    this.#view.requestMeasure({
      read: (view) => {
        const { top, bottom } = view.lineBlockAt(Math.min(offset, view.state.doc.length));
        const { scrollTop, clientHeight } = view.scrollDOM;
        return top < scrollTop || bottom + 40 > scrollTop + clientHeight ? top - clientHeight / 2 : undefined;
      },
      write: (top, view) => top !== undefined && (view.scrollDOM.scrollTop = top),
    });
  }
}
