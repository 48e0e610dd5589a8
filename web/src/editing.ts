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

  history(way: "undo" | "redo"): void {
    this.#typed.at = 0;
    this.#enqueue(() => {
      this.selection.selectClue(undefined, true);
      this.editor[way]();
    });
  }

  /** Gives the chosen cells a symbol, or takes their givens away. */
  give(digit: number | undefined, goesOn = false): void {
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
    const turns = this.#turns;
    return this.#enqueue(async () => {
      while (turns === this.#turns) {
        const before = this.editor.text;
        const { text, clue, error } = await this.engine.respond({
          puzzle: { text: before },
          query: { type: "edit", edit },
        });
        if (turns !== this.#turns) break;
        if (before !== this.editor.text) {
          // The text was typed in meanwhile, and a clue may have another place by now.
          if ("clue" in edit) break;
          continue;
        }
        if (text !== undefined) return (this.editor.replace(text, goesOn), { clue });
        const words = `${error?.message}${error?.hint ? `; ${error.hint}` : ""}.`;
        this.say(
          error && isInText(error) && !("clue" in edit)
            ? `Mend line ${error.line} first: ${words}`
            : `Not changed: ${words}`,
        );
        break;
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
