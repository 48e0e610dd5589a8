// What may come next in a case file, with its meaning: kinds at the start of a line, then the arguments of that kind,
// and in a formula the prelude's names and the puzzle's own.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";

import { element, prose } from "../dom.ts";
import type { Listing } from "../protocol.ts";
import { KEYWORDS, OPENERS, contextAt } from "./highlighting.ts";

const UNKNOWNS: Record<string, string> = {
  partition: "Regions to find, as in `partition size 9 connected true`.",
  path: "A path to find, as in `path from r1c1 to r9c9`.",
  loop: "A loop to find.",
  cells: "Spare cells, as in `cells 2x9 at r11c1`.",
};

type Entry = Completion & { meaning: string };

const entry = (label: string, meaning: string, more: Partial<Completion> = {}): Entry => ({
  label,
  meaning,
  info: () => element("div", {}, ...prose(meaning)),
  ...more,
});

const entries = (words: Record<string, string>) => Object.entries(words).map(([word, meaning]) => entry(word, meaning));

export class Vocabulary {
  listing: Listing = { kinds: [], words: [], examples: [] };

  readonly complete = (context: CompletionContext): CompletionResult | null => {
    const found = this.#at(context.state, context.pos);
    const typed = found ? context.state.sliceDoc(found.from, context.pos) : "";
    const isWord = (text: string) => found?.pattern.exec(text)?.[0] === text && !/^(r\d|[\d-])/i.test(text);
    return found && (typed ? isWord(typed) : context.explicit) ? { ...found, validFor: isWord } : null;
  };

  readonly hover = hoverTooltip(({ state }, offset) => {
    const found = this.#at(state, offset);
    const word = found?.pattern.exec(state.sliceDoc(found.from, state.doc.lineAt(offset).to))?.[0];
    const known = found?.options.find(({ label }) => label === word);
    if (!found || !known) return null;
    const dom = element("div", { className: "meaning" }, ...prose(`\`${word}${known.detail ?? ""}\` ${known.meaning}`));
    return { pos: found.from, end: found.from + known.label.length, create: () => ({ dom }) };
  });

  /** Where the word around `offset` starts, and the words that could stand there. */
  #at(state: EditorState, offset: number) {
    const before = state.sliceDoc(state.doc.lineAt(offset).from, offset);
    const start = (pattern: RegExp) => offset - (pattern.exec(before)?.[0].length ?? 0);
    const context = contextAt(state, start(/[\w-]*$/));
    if (!context) return undefined;
    if (context.inFormula) {
      const options = context.opener === "givens" ? [] : this.#formulaWords(state, context.opener);
      return { from: start(/\w*$/), pattern: /^\w+/, options };
    }
    const options = context.opener ? this.#arguments(context.opener) : this.#openers();
    return { from: start(/[\w-]*$/), pattern: /^[\w-]+/, options };
  }

  #openers(): Entry[] {
    const kinds = this.listing.kinds.flatMap(({ kind, aliases, meaning }) => [
      entry(kind, meaning),
      ...aliases.map((alias) => entry(alias, meaning, { boost: -1 })),
    ]);
    return [...kinds, ...entries(OPENERS)];
  }

  #arguments(name: string): Entry[] {
    const kind = this.listing.kinds.find(({ kind, aliases }) => kind === name || aliases.includes(name));
    return (kind?.parameters ?? []).flatMap(({ name, type, usage, keywords, description }) => {
      const meaning = `${description || kind?.meaning} (${usage})`;
      return [
        entry(name, meaning, { detail: `: ${type}` }),
        ...keywords.map((word) => entry(word, meaning, { boost: 1 })),
      ];
    });
  }

  #formulaWords(state: EditorState, opener: string): Entry[] {
    const names = this.listing.words.map(({ signature, meaning }) => {
      const name = /^[^(<:]+/.exec(signature)?.[0] ?? signature;
      return entry(name, meaning, { detail: signature.slice(name.length) });
    });
    const declarations = state.doc.toString().matchAll(/^\s*(?:let|unknown|witness|maybe) +(\w+).*/gm);
    const own = [...declarations].map(([line, name]) => entry(name, `\`${line.trim()}\``, { boost: 1 }));
    const shapes = opener === "unknown" || opener === "witness" ? entries(UNKNOWNS) : [];
    return [...own, ...shapes, ...entries(KEYWORDS), ...names];
  }
}
