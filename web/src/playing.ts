// Solving on the board: the solver's own digits and marks, and hints that start from them.
//
// All that is found is a list of statements such as `r1c1=5`, which the engine is given whole. So no hint needs the
// ones before it, and going back is taking an earlier list.

import type { Analysis, Ask } from "./analysis.ts";
import type { Selection } from "./board/selection.ts";
import { $, button, element } from "./dom.ts";
import type { Stage, Step } from "./protocol.ts";
import type { Entry, Report } from "./report.ts";

interface Moment {
  known: string[];
  stage: Stage;
  /** How many hints have been taken, with the one that is shown. */
  number: number;
  /** What that one finds, once it has been asked for. */
  finds?: string[];
}

const START: Moment = { known: [], stage: "board", number: 0 };
const NEXT: Record<Stage, Stage> = { board: "where", where: "why", why: "result", result: "where" };
const LABELS: Record<Stage, string> = { board: "Next hint", where: "Why?", why: "And so?", result: "Next hint" };

export class Playing {
  #now = START;
  #past: Moment[] = [];

  constructor(
    private readonly analysis: Analysis,
    private readonly report: Report,
    private readonly selection: Selection,
  ) {
    $("hint").addEventListener("click", () => this.#hint());
    $("play").addEventListener("click", () => {
      this.#press(!this.isOn);
      if (this.isOn) this.#show();
      else analysis.judge();
    });
    $("strike").addEventListener("click", () => ($("strike").ariaPressed = String(!this.#strikes)));
  }

  /** Whether a digit is the solver's, and not a given. */
  get isOn(): boolean {
    return $("play").ariaPressed === "true";
  }

  get #strikes(): boolean {
    return $("strike").ariaPressed === "true";
  }

  /** To be called when the text changes. */
  reset(): void {
    [this.#now, this.#past] = [START, []];
    $("hint").textContent = LABELS.board;
    this.#press(false);
  }

  /** Writes a digit in the chosen cells, or strikes it out there or back in. Without one, it clears them. */
  enter(digit: number | undefined): void {
    const givens = this.analysis.reading?.givens.map(({ cells }) => cells[0]) ?? [];
    const { cells, cursor, grid } = this.selection;
    const chosen = (cells.length ? cells : [cursor]).filter((cell) => grid.cells.has(cell) && !givens.includes(cell));
    const stated = chosen.map((cell) => `${cell}${this.#strikes ? "<>" : "="}${digit}`);
    const isReplaced = (statement: string) => {
      const [cell, sign] = statement.split(/(=|<>)/);
      const isContrary = sign === "=" || statement === `${cell}<>${digit}`;
      return chosen.includes(cell) && (digit === undefined || isContrary);
    };
    const known = this.#found;
    const isUndone = digit === undefined || stated.every((statement) => known.includes(statement));
    this.#settle([...known.filter((statement) => !isReplaced(statement)), ...(isUndone ? [] : stated)]);
  }

  back(): void {
    this.#now = this.#past.pop() ?? this.#now;
    this.#show();
  }

  #press(isOn: boolean): void {
    $("play").ariaPressed = String(isOn);
    $("strike").hidden = !isOn;
    $("strike").ariaPressed = "false";
  }

  /** With the result of the hint, if that is shown. */
  get #found(): string[] {
    const { known, stage, finds = [] } = this.#now;
    return stage === "result" ? [...known, ...finds] : known;
  }

  #settle(known: string[]): void {
    const { stage, number } = this.#now;
    this.#go({ known, stage: "board", number: stage === "where" || stage === "why" ? number - 1 : number });
  }

  #hint(): void {
    const { stage, number, finds } = this.#now;
    if (stage !== "board" && !finds) return this.#show();
    this.#go({ known: this.#found, stage: NEXT[stage], number: number + Number(NEXT[stage] === "where") });
  }

  #go(moment: Moment): void {
    this.#past.push(this.#now);
    this.#now = moment;
    this.#show();
  }

  #show(): void {
    const moment = this.#now;
    const { known, stage } = moment;
    const back = this.#past.length ? [button("Back", () => this.back())] : [];
    this.analysis.run(async (ask: Ask) => {
      this.report.findings(stage === "board" ? [] : ["Looking for the next step…"]);
      const { steps = [], mistakes, solved, verdict, svg } = await ask({ type: "hint", known, stage });
      const isFound = steps.some((step) => step.rule !== "naming");
      moment.finds = isFound ? steps.flatMap((step) => [...step.placements, ...step.eliminations]) : undefined;
      $("hint").textContent = LABELS[isFound ? stage : "board"];
      const ending = solved
        ? "It is solved."
        : verdict === "unknown"
          ? "No step was found in time."
          : "Nothing more follows.";
      const entries = mistakes ? this.#mistakes(mistakes) : isFound ? inWords(steps, moment) : [ending];
      this.report.findings([...(stage === "board" ? [] : entries), ...back]);
      this.analysis.draw(svg);
    });
  }

  #mistakes(wrong: string[]): Entry[] {
    const listed = wrong.map((statement) => statement.replace("<>", " is not ").replace("=", " is ")).join("; ");
    const mend = () => this.#settle(this.#now.known.filter((statement) => !wrong.includes(statement)));
    return [element("span", {}, `First, a mistake. No solution has this: ${listed}.`), button("Take it out", mend)];
  }
}

function inWords(steps: Step[], { stage, number }: Moment): Entry[] {
  const { look, why, sentence, words } = steps[steps.length - 1];
  const said = stage === "where" ? look : stage === "why" ? why : sentence;
  const notation = stage === "result" ? [element("span", { className: "aside" }, words)] : [];
  const naming = steps.slice(0, -1).map((step) => element("span", {}, step.sentence));
  return [...naming, element("span", {}, `${number}. ${said}`), ...notation];
}
