// What is asked about the text, and shown of the answers.
//
// All that is known is known of one text. A change cancels every question and starts afresh, so no verdict, picture
// or download is ever about an earlier one.

import { $, button, counted, element } from "./dom.ts";
import { unlessCancelled, type Engine } from "./engine/engine.ts";
import type { Blank, Diagnostic, Query, QueryType, Reading, Response, Verdict } from "./protocol.ts";
import { withRole, type Entry, type Report } from "./report.ts";

const COUNT_LIMIT = 100_000;
/** How long the last picture stays while a better one than the bare clues may come, so that edits do not flicker. */
const PATIENCE_MS = 80;
/** The time for a query in the browser, and for one that is tried again. The server has a limit of its own. */
const [SECONDS, MORE_SECONDS] = [60, 1800];

/** A question whose answer has an error. */
class Refusal extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

export type Ask = <Type extends QueryType>(query: Query<Type>, picture?: boolean) => Promise<Response<Type>>;

interface Known {
  text: string;
  /** Cancels all that is asked of this text. */
  life: AbortController;
  /** Cancels the question that the findings wait for. */
  task?: AbortController;
  described?: Promise<Response<"describe"> | undefined>;
  reading?: Reading;
  found?: Response<"unique">;
  isDrawn: boolean;
  seconds: number;
}

export interface Display {
  draw(svg: string): void;
  /** The picture is of an earlier text. */
  fade(): void;
  /** The text has been read, or has a fault. */
  read(): void;
  /** The numbers for each `?` are known. */
  blanks(): void;
}

export class Analysis {
  /** Whether to go on without the rules that could not be read. */
  ignoresUnread = false;
  #known: Known = { text: "", life: new AbortController(), isDrawn: false, seconds: SECONDS };
  #lastVerdict?: Verdict;

  constructor(
    private readonly engine: Engine,
    private readonly report: Report,
    private readonly display: Display,
  ) {
    const tasks: Record<string, (ask: Ask) => Promise<void>> = {
      count: (ask) => this.#count(ask),
      conflict: (ask) => this.#conflict(ask),
      redundant: (ask) => this.#redundant(ask),
    };
    Object.entries(tasks).forEach(([id, task]) => $(id).addEventListener("click", () => this.run(task)));
    $("views").addEventListener("click", ({ target }) => target instanceof HTMLInputElement && this.judge());
    $("stop").addEventListener("click", () => {
      this.#known.task?.abort();
      if (this.#known.found) report.findings(["Stopped."]);
      else report.verdict("stopped", [], [button("Solve again", () => this.start(this.text))]);
    });
  }

  get text(): string {
    return this.#known.text;
  }

  get reading(): Reading | undefined {
    return this.#known.reading;
  }

  get blanks(): Blank[] {
    return this.#known.found?.blanks ?? [];
  }

  start(text: string, seconds = SECONDS): void {
    this.#known.life.abort();
    const known: Known = (this.#known = { text, life: new AbortController(), isDrawn: false, seconds });
    this.report.reset();
    $("save-picture").toggleAttribute("disabled", true);
    known.described = this.#respond(known, { type: "describe" }, true, known.life.signal).then((described) => {
      known.reading = described.error ? undefined : (described as Reading);
      this.display.read();
      return described;
    }, unlessCancelled);
    setTimeout(async () => {
      if (known === this.#known && !known.isDrawn) this.display.fade();
      const described = await known.described;
      if (known === this.#known && !known.isDrawn) this.draw(described?.svg);
    }, PATIENCE_MS);
    this.judge();
  }

  /** The answer for a download or a link. A fault is reported. */
  async prepare<Type extends QueryType>(query: Query<Type>): Promise<Response<Type> | undefined> {
    const known = this.#known;
    const response = await this.#respond(known, query, query.type === "describe", known.life.signal).catch(
      unlessCancelled,
    );
    if (response?.error) this.report.findings(withRole("error", [response.error]));
    return response?.error ? undefined : response;
  }

  async certificate(): Promise<Blob | undefined> {
    this.report.findings(["Writing the certificate…"]);
    const result = await this.engine.certificate(this.text, this.#known.life.signal).catch(unlessCancelled);
    if (result) this.report.findings(result instanceof Blob ? [] : withRole("error", [result]));
    return result instanceof Blob ? result : undefined;
  }

  /** Whatever is asked, and however it ends, its warnings are shown. */
  async #respond<Type extends QueryType>(known: Known, query: Query<Type>, picture: boolean, signal: AbortSignal) {
    const timeout = this.engine.isNative ? undefined : known.seconds;
    const request = { puzzle: { text: known.text }, query, picture, timeout, ignore_unknown: this.ignoresUnread };
    const response = await this.engine.respond(request, signal);
    signal.throwIfAborted();
    if (response.warnings?.length) this.report.warn(response.warnings);
    return response;
  }

  /** Runs a task in place of the last one. */
  async run(task: (ask: Ask) => Promise<void>): Promise<void> {
    const known = this.#known;
    known.task?.abort();
    const own = (known.task = new AbortController());
    const signal = AbortSignal.any([known.life.signal, own.signal]);
    const ask: Ask = async (query, picture = true) => {
      const response = await this.#respond(known, query, picture, signal);
      // A verdict stands even if its picture fails.
      if (response.error && !(query.type === "unique" && response.verdict)) throw new Refusal(response.error);
      return response;
    };
    $("status").classList.add("busy");
    try {
      await task(ask);
    } catch (fault) {
      if (!(fault instanceof Refusal)) return unlessCancelled(fault);
      if (known.found) return this.report.findings(withRole("error", [fault.diagnostic]));
      await known.described;
      if (!signal.aborted) this.report.verdict("error", withRole("error", [fault.diagnostic]), this.#waysOn());
    } finally {
      own.abort();
      if (this.#known.task === own) $("status").classList.remove("busy");
    }
  }

  #waysOn(): Entry[] {
    const unread = this.reading?.unread;
    const ignore = () => {
      this.ignoresUnread = true;
      this.start(this.text);
    };
    return unread ? [button(`Go on without ${counted(unread, "unread rule")}`, ignore)] : [];
  }

  draw(svg: string | undefined): void {
    if (!svg) return;
    this.#known.isDrawn = true;
    this.display.draw(svg);
    $("save-picture").toggleAttribute("disabled", false);
  }

  /** Shows the verdict, and then the picture that the chosen view asks for. */
  judge(): void {
    const known = this.#known;
    const view = document.querySelector<HTMLInputElement>("[name=view]:checked")?.value;
    this.run(async (ask) => {
      const candidates = () => ask({ type: "candidates" });
      // A puzzle that was loose before the edit probably still is, so its candidates are asked for at once.
      const early = view === "candidates" && this.#lastVerdict === "multiple" ? candidates() : undefined;
      early?.catch(() => {});
      const found = known.found ?? (await ask({ type: "unique" }, !early));
      const described = await known.described;
      known.life.signal.throwIfAborted();
      [known.found, this.#lastVerdict] = [found, found.verdict];
      this.#announce(found, described?.error);

      if (found.verdict === "none") await this.#conflict(ask);
      else if (view === "clues" || !found.solutions?.length) this.draw(described?.svg);
      else if (found.verdict === "multiple" && view === "candidates") this.draw((await (early ?? candidates())).svg);
      else this.draw(found.svg ?? (await ask({ type: "unique" })).svg);
    });
  }

  #announce({ verdict, loaded, stored, notes = [], blanks = [] }: Response<"unique">, drawingFault?: Diagnostic): void {
    // A stored solution that breaks the rules is the best sign that one of them was misread.
    const doubts = stored === "invalid" ? notes.slice(-1).map((message) => ({ message })) : [];
    const entries: Entry[] = [...notes, ...(verdict ? [] : blanks.map(numbersFor))];
    if (verdict === "unknown" && !this.engine.isNative) {
      entries.push("The native program has CaDiCaL and threads, which decide more. See Help.");
      entries.push(button("Try for half an hour", () => this.start(this.text, MORE_SECONDS)));
    }
    if (loaded) entries.push(element("span", { className: "aside" }, `Read as ${loaded}`));
    this.report.verdict(
      verdict ?? "open",
      withRole("warning", [...(drawingFault ? [drawingFault] : []), ...doubts]),
      entries,
    );
    if (blanks.length) this.display.blanks();
  }

  async #conflict(ask: Ask): Promise<void> {
    this.report.findings(["Looking for the clues that clash…"]);
    const { conflict = [], svg } = await ask({ type: "conflict" });
    const headings = ["The declarations alone have no solution.", "This cannot hold:"];
    this.report.findings([headings[conflict.length] ?? `These ${conflict.length} cannot all hold:`], conflict);
    this.draw(svg);
  }

  async #count(ask: Ask): Promise<void> {
    this.report.findings(["Counting…"]);
    const { count = 0, exact } = await ask({ type: "count", limit: COUNT_LIMIT });
    const words = `${exact ? "Exactly" : "At least"} ${counted(count, "solution")}.`;
    const estimate = async (ask: Ask) => {
      this.report.findings([words, "Estimating…"]);
      const { estimate, low, high } = await ask({ type: "estimate" });
      const [about, from, to] = [estimate, low, high].map((figure) => figure?.toPrecision(3).replace("e+", " × 10^"));
      this.report.findings([words, `About ${about}: from ${from} to ${to}, with 95% confidence.`]);
    };
    this.report.findings(exact ? [words] : [words, button("Estimate how many", () => this.run(estimate))]);
  }

  async #redundant(ask: Ask): Promise<void> {
    this.report.findings(["Trying the puzzle without each clue…"]);
    const { redundant = [], svg } = await ask({ type: "minimise" });
    const headings = ["Every clue and given is needed.", "This can go:"];
    const heading =
      headings[redundant.length] ?? `Any one of these ${redundant.length} can go, though perhaps not two:`;
    this.report.findings([heading], redundant);
    this.draw(svg);
  }
}

function numbersFor(blank: Blank): Entry {
  const listed = (numbers: (number | string)[]) => numbers.join(" ") || "none";
  const lists = `These leave a solution: ${listed(blank.possible)}. These make it unique: ${listed(blank.unique)}.`;
  return {
    ...blank,
    message: `${blank.possible.length ? lists : "No number leaves a solution."} Tried: ${blank.tried}.`,
  };
}
