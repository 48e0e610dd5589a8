// What is done on the board, as edits to the text. The engine's parser makes each one.
//
// They wait for one another, and so does undo, since each starts from the text that the last one left.

import type { Selection } from "./board/selection.ts";
import type { Editor } from "./editor/editor.ts";
import type { Engine } from "./engine/engine.ts";
import { isInText, type Edit } from "./protocol.ts";

/** Figures that are typed within this time may make one symbol. */
const FIGURES_MS = 800;

export class Editing {
  #queue: Promise<unknown> = Promise.resolve();
  /** Counts the puzzles that were opened, so that an edit never lands in another. */
  #turns = 0;
  /** Counts the changes that may have given a clue another place, and what that count was when the text was read. */
  #order = 0;
  #orderRead = 0;
  #keepsOrder = false;
  /** Takes the digits in place of the givens, while it is on. */
  player?: { isOn: boolean; enter(digit: number | undefined): void; back(): void };
  #typed = { figures: "", at: 0, cells: "", wasGiven: false };

  constructor(
    private readonly engine: Engine,
    private readonly editor: Editor,
    private readonly selection: Selection,
    private readonly say: (words: string) => void,
  ) {}

  turn(): void {
    this.#turns++;
  }

  /** To be called after each change to the text. In the editor, the selected clue follows the cursor instead. */
  changed(): void {
    if (this.#keepsOrder) return;
    this.#order++;
    if (!this.editor.hasFocus && this.selection.clue !== undefined) this.selection.selectClue(undefined, true);
  }

  /** To be called once the current text has been read. */
  read(): void {
    this.#orderRead = this.#order;
  }

  history(way: "undo" | "redo"): void {
    this.#typed.at = 0;
    if (this.player?.isOn) return way === "undo" ? this.player.back() : undefined;
    this.#enqueue(() => this.editor[way]());
  }

  /** Gives the chosen cells a symbol, or takes their givens away. */
  give(digit: number | undefined, goesOn = false): void {
    if (this.player?.isOn) return this.player.enter(digit);
    const { cells, margin, cursor, grid } = this.selection;
    const targets = cells.length ? cells : [cursor];
    if (margin || !targets.every((cell) => grid.cells.has(cell)))
      return this.say("Choose the rule for this place first.");
    if (!cells.length) this.selection.choose(cursor);
    this.selection.selectClue(undefined, true);
    this.apply({ type: "givens", cells: targets, digit }, goesOn);
  }

  /** One of the figures of a given. */
  type(figure: string, symbols: number[]): void {
    const [last, at] = [this.#typed, performance.now()];
    const cells = String(this.selection.cells.length ? this.selection.cells : this.selection.cursor);
    const starts = (figures: string) => symbols.some((symbol) => String(symbol).startsWith(figures));
    const goesOn = at - last.at < FIGURES_MS && last.cells === cells && starts(last.figures + figure);
    const figures = goesOn ? last.figures + figure : figure;
    const isSymbol = symbols.includes(Number(figures));
    this.#typed = { figures, at, cells, wasGiven: isSymbol };
    if (isSymbol) this.give(Number(figures), goesOn && last.wasGiven);
  }

  /** Says whether it was made, and which clue it added or changed. */
  apply(edit: Edit, goesOn = false): Promise<{ clue?: number } | undefined> {
    const [turns, order] = [this.#turns, this.#orderRead];
    const refuse = (words: string) => void (edit.type === "title" || this.say(words));
    return this.#enqueue(async () => {
      while (turns === this.#turns) {
        if ("clue" in edit && order !== this.#order)
          return refuse("The text has changed meanwhile, so select the clue again.");
        const before = this.editor.text;
        const { text, clue, error } = await this.engine.respond({
          puzzle: { text: before },
          query: { type: "edit", edit },
        });
        if (turns !== this.#turns || before !== this.editor.text) continue;
        if (text === undefined) {
          const lead = error && isInText(error) && !("clue" in edit) ? `Mend line ${error.line} first` : "Not changed";
          return refuse(`${lead}: ${error?.message}${error?.hint ? `; ${error.hint}` : ""}.`);
        }
        this.#keepsOrder = edit.type !== "remove";
        this.editor.replace(text, goesOn);
        this.#keepsOrder = false;
        return { clue };
      }
      return undefined;
    });
  }

  #enqueue<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }
}
