// The puzzle that is open. Every change to it is saved at once, and opening another adds to the library.

import { $ } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import type { Entry, Library } from "./library.ts";

export class Desk {
  entry?: Entry;
  /** Called before another puzzle's text is shown. */
  onTurn = () => {};
  onRename: (name: string) => void = () => {};

  constructor(
    readonly library: Library,
    private readonly editor: Editor,
  ) {
    library.onChange = (entry) => {
      if (entry.id !== this.entry?.id) return;
      this.#hold(entry);
      editor.replace(entry.text);
    };
    $("name").addEventListener("input", () => this.#save({ name: $("name").value.trim() || "Untitled" }));
    $("name").addEventListener("change", () => this.entry && this.onRename(this.entry.name));
    $("name").addEventListener("keydown", ({ key }) => key === "Enter" && $("name").blur());
    addEventListener("beforeunload", (event) => library.hasUnsaved && event.preventDefault());
  }

  open(entry: Entry): void {
    this.#hold(entry);
    this.onTurn();
    this.editor.show(entry.id, entry.text);
  }

  add(name: string, text: string): void {
    this.open(this.library.add(name, text.replace(/\r\n?/g, "\n")));
  }

  /** To be called after each change to the text. */
  keep(): void {
    if (this.editor.text !== this.entry?.text) this.#save({ text: this.editor.text });
  }

  #save(change: Partial<Entry>): void {
    // Text may be typed before the first puzzle has come.
    this.#hold(
      this.entry ? this.library.save({ ...this.entry, ...change }) : this.library.add("Untitled", this.editor.text),
    );
  }

  #hold(entry: Entry): void {
    this.entry = entry;
    this.library.open(entry);
    if (document.activeElement !== $("name")) $("name").value = entry.name;
    document.title = `${entry.name} · clausoku`;
    $("unsaved").hidden = !this.library.hasUnsaved;
  }
}
