// The dialog that lists the saved puzzles, the blank grids and the examples.

import { $, button, element, oneTabStop } from "../dom.ts";
import type { Listing } from "../protocol.ts";
import type { Desk } from "./desk.ts";
import type { Entry } from "./library.ts";

const SIZES = ["9x9", "6x6", "4x4", "8x8", "16x16", "9x9 boxes none"];

export function capitalised(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
}

export class Shelf {
  /** Each stays in the list, to be restored, until the page is closed. */
  readonly #deleted: Entry[] = [];

  constructor(private readonly desk: Desk) {
    $("open").addEventListener("click", () => {
      this.#list();
      $("open-fault").replaceChildren();
      $("puzzles").showModal();
    });
    const blank = (size: string) =>
      this.#closing(size.replace(" boxes none", " jigsaw"), () =>
        desk.add(`New ${size.split(" ")[0]}`, `sudoku ${size}\n`),
      );
    $("blanks").append(...SIZES.map(blank));
    ["saved", "blanks", "examples"].forEach((id) => oneTabStop($(id)));
  }

  offer(examples: Listing["examples"], open: (text: string, name: string) => unknown): void {
    const named = examples.map(({ name, text }) => ({ name: capitalised(name), text }));
    $("examples").append(...named.map(({ name, text }) => this.#closing(name, () => open(text, name))));
  }

  #closing(words: string, action: () => unknown): HTMLButtonElement {
    return button(words, () => {
      $("puzzles").close();
      action();
    });
  }

  #list(): void {
    const { library } = this.desk;
    const changing = (words: string, entry: Entry, change: () => void) => {
      const action = () => {
        change();
        this.#list();
        $("saved").querySelector<HTMLElement>(`[data-id="${entry.id}"] button:last-child`)?.focus();
      };
      return button(words, action, { ariaLabel: `${words} ${entry.name}`, className: "quiet" });
    };
    const row = (entry: Entry) => {
      const when = new Date(entry.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const item = element("li", {});
      item.dataset.id = entry.id;
      if (this.#deleted.includes(entry)) {
        const restore = () => library.restore(this.#deleted.splice(this.#deleted.indexOf(entry), 1)[0]);
        item.append(element("del", {}, entry.name), changing("Restore", entry, restore));
        return item;
      }
      const opener = this.#closing(entry.name, () =>
        this.desk.open(library.all.find(({ id }) => id === entry.id) ?? entry),
      );
      opener.ariaCurrent = String(entry.id === this.desk.entry?.id);
      item.append(
        opener,
        element("time", {}, when),
        changing("Delete", entry, () => this.#delete(entry)),
      );
      return item;
    };
    $("saved").replaceChildren(...[...library.all, ...this.#deleted].sort((a, b) => b.changed - a.changed).map(row));
  }

  #delete(entry: Entry): void {
    const { desk } = this;
    desk.library.remove(entry);
    this.#deleted.push(entry);
    if (entry.id !== desk.entry?.id) return;
    const [next] = desk.library.all;
    if (next) desk.open(next);
    else desk.add(`New ${SIZES[0]}`, `sudoku ${SIZES[0]}\n`);
  }
}
