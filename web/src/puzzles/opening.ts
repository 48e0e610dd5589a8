// The ways in: the page's own address, a pasted link, and a file. Each opens a puzzle beside the others.

import { $, element, prose } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Desk } from "./desk.ts";

export class Opening {
  constructor(
    private readonly engine: Engine,
    private readonly desk: Desk,
    private readonly say: (words: string) => void,
  ) {
    $("opener").addEventListener("submit", async (event) => {
      event.preventDefault();
      if (await this.open($("link").value)) $("link").value = "";
    });
    $("choose-file").addEventListener("click", () => $("file").click());
    $("file").addEventListener("change", () => {
      this.#openFile($("file").files?.[0]);
      $("file").value = "";
    });
    addEventListener("hashchange", () => this.openAddress());
    // These come before the editor's own, which would put a file's text into the puzzle.
    addEventListener("paste", (event) => this.#paste(event), true);
    addEventListener("drop", (event) => this.#drop(event), true);
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
  }

  /** Opens a puzzle in any format, and says whether it did. A case file opens even with faults. */
  async open(source: string, name?: string): Promise<boolean> {
    const { text, title, loaded, more, error } = await this.engine.respond({
      puzzle: { text: source },
      query: { type: "open" },
    });
    if (text === undefined) return this.#refuse(`${error?.message}${error?.hint ? `; ${error.hint}` : ""}`);
    $("puzzles").close();
    this.desk.add(title ?? name ?? `Untitled ${loaded?.split(":")[0] ?? "puzzle"}`, text);
    if (more) this.say("That holds several puzzles, and this is the first.");
    return true;
  }

  /** The fragment is one of our own links, or any other puzzle after `#open=`. It is then taken off the address. */
  async openAddress(): Promise<boolean> {
    const { hash, href } = location;
    const source = hash.startsWith("#clausoku")
      ? hash
      : new URLSearchParams(hash.slice(1).replace(/[+&]/g, encodeURIComponent)).get("open");
    if (source === null) return false;
    const isOpen = await this.open(source);
    if (isOpen && href === location.href) history.replaceState(null, "", href.split("#")[0]);
    return isOpen;
  }

  #refuse(reason: string): false {
    const words = `Cannot open this: ${reason}.`;
    if ($("puzzles").open) $("open-fault").replaceChildren(element("p", {}, ...prose(words)));
    else this.say(words);
    return false;
  }

  #openFile(file: File | undefined): void {
    if (!file) return;
    // It heeds a byte-order mark, as `File.text` does not.
    const reader = new FileReader();
    reader.onerror = () => this.#refuse("the file could not be read");
    reader.onload = () => {
      const text = String(reader.result);
      if (text.includes("\ufffd")) this.#refuse("it is not text in UTF-8 or UTF-16");
      else this.open(text, file.name.replace(/(\.rules)?\.\w+$/, ""));
    };
    reader.readAsText(file);
  }

  /** In the editor only a long link opens, and not where it is the value of a key or part of a comment. */
  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    const target = event.target instanceof Element ? event.target : document.body;
    const line = $("editor").querySelector(".cm-activeLine")?.textContent ?? "";
    const opensInText = /^https?:\/\/\S{100,}$|^https?:\S+#clausoku\S+$/.test(text.trim()) && !/:\s*$|#\s/.test(line);
    // The field for links would join the lines of a grid.
    const opens = target === $("link") ? text.trim().includes("\n") : !target.closest("input");
    if (!text || !(target.closest(".cm-content") ? opensInText : opens)) return;
    event.preventDefault();
    event.stopPropagation();
    this.open(text);
  }

  #drop(event: DragEvent): void {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    this.#openFile(event.dataTransfer.files[0]);
  }
}
