// The puzzles that this browser keeps.
//
// Each has a key of its own in local storage, so that tabs on different puzzles never write over each other. A text is
// replaced only by a tab that has seen it: any other saves a copy.

const PREFIX = "clausoku.puzzle.2.";
/** The puzzle that this tab has open, or that was opened last. */
const CURRENT = "clausoku.current.2";
/** Version 1 was one text for the browser, and one for each tab. */
const TEXT_1 = "clausoku.text.1";

export interface Entry {
  id: string;
  name: string;
  text: string;
  /** In milliseconds since 1970. */
  changed: number;
}

/** Storage may be full, or forbidden altogether. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class Library {
  /** What storage has refused. It lasts as long as the page. */
  readonly #unsaved = new Map<string, Entry>();
  /** The text of each puzzle as this tab last found it in storage, or put it there. */
  readonly #seen = new Map<string, string>();
  /** Called when another tab has changed a puzzle. */
  onChange: (entry: Entry) => void = () => {};

  constructor() {
    for (const storage of attempt(() => [localStorage, sessionStorage]) ?? []) {
      const text = storage.getItem(TEXT_1);
      if (text === null) continue;
      const entry = this.add(/^title: *["']?(.+?)["']? *$/m.exec(text)?.[1] ?? "Earlier work", text);
      this.open(entry);
      if (!this.#unsaved.has(entry.id)) storage.removeItem(TEXT_1);
    }
    addEventListener("storage", ({ key }) => {
      const entry = key?.startsWith(PREFIX) ? this.#stored(key.slice(PREFIX.length)) : undefined;
      if (entry && !this.#unsaved.has(entry.id)) this.onChange(entry);
    });
  }

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  /** The latest first. */
  get all(): Entry[] {
    const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(PREFIX)) ?? [];
    const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...this.#unsaved.keys()]);
    return [...ids]
      .flatMap((id) => this.#unsaved.get(id) ?? this.#stored(id) ?? [])
      .sort((a, b) => b.changed - a.changed);
  }

  get current(): Entry | undefined {
    const [ids, all] = [
      attempt(() => [sessionStorage, localStorage].map((storage) => storage.getItem(CURRENT))),
      this.all,
    ];
    return ids?.map((wanted) => all.find(({ id }) => id === wanted)).find(Boolean) ?? all[0];
  }

  /** Notes that this tab now shows `entry` as it is. */
  open({ id, text }: Entry): void {
    if (!this.#unsaved.has(id)) this.#seen.set(id, text);
    attempt(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(CURRENT, id)));
  }

  /** A new puzzle, unless one has just this text already. */
  add(name: string, text: string): Entry {
    const all = this.all;
    const same = all.find((entry) => entry.text === text);
    if (same) return same;
    let free = name;
    for (let number = 2; all.some((entry) => entry.name === free); number++) free = `${name} (${number})`;
    return this.#write({ id: crypto.getRandomValues(new Uint32Array(2)).join("-"), name: free, text, changed: 0 });
  }

  /** Gives the entry as it was saved, which is a copy if another tab has changed the puzzle unseen. */
  save(entry: Entry): Entry {
    const stored = this.#stored(entry.id);
    const isOvertaken = stored && stored.text !== this.#seen.get(entry.id) && stored.text !== entry.text;
    const saved = isOvertaken ? this.add(entry.name, entry.text) : this.#write(entry);
    this.open(saved);
    return saved;
  }

  remove({ id }: Entry): void {
    this.#unsaved.delete(id);
    attempt(() => localStorage.removeItem(PREFIX + id));
  }

  restore(entry: Entry): void {
    this.#write(entry);
  }

  #write({ id, name, text }: Entry): Entry {
    const entry = { id, name, text, changed: Date.now() };
    this.#unsaved.set(id, entry);
    attempt(() => {
      localStorage.setItem(PREFIX + id, JSON.stringify({ name, text, changed: entry.changed }));
      this.#unsaved.delete(id);
      this.#seen.set(id, text);
    });
    return entry;
  }

  #stored(id: string): Entry | undefined {
    const fields = attempt(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
    return typeof fields?.text === "string" ? { ...fields, id } : undefined;
  }
}
