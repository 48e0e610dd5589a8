// Finds rules by the words that setters use for them.

import type { Kind } from "../protocol.ts";

/** One line that can be written for a kind. A kind with no sketch can only be read about. */
export interface Rule {
  kind: Kind;
  title: string;
  sketch?: string;
}

/** What setters reach for first. */
const USUAL =
  "cage thermo arrow kropki xv whispers-5 renban region-sum little-killer sandwich x-sum skyscraper quadruple parity-cells palindrome between diagonal anti-knight anti-king".split(
    " ",
  );

export function rulesOf(kinds: Kind[]): Rule[] {
  const rank = ({ kind }: Kind) => (USUAL.includes(kind) ? USUAL.indexOf(kind) : USUAL.length);
  return kinds
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((kind): Rule[] =>
      kind.sketches.length
        ? kind.sketches.map((sketch, place) => ({ kind, sketch, title: kind.titles[place] }))
        : [{ kind, title: kind.kind }],
    );
}

export function needsCells({ sketch = "" }: Rule): boolean {
  return /\{\w+\}/.test(sketch);
}

/** Case, signs and a plural's ending make no difference. */
function wordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/['’]s\b/g, "")
      .match(/[\p{L}\d]+/gu) ?? []
  ).map((word) => word.replace(/(?<=..)s$/, ""));
}

/** The best first: a whole name, the start of one, names that hold each word, and then meanings that do. */
export function search(rules: Rule[], query: string): Rule[] {
  const wanted = wordsOf(query).filter(
    (word, _, all) => all.length === 1 || !["sudoku", "constraint", "rule"].includes(word),
  );
  if (!wanted.length) return rules;
  const joined = wanted.join("");
  const score = ({ kind, title }: Rule) => {
    const names = [title, kind.kind, ...kind.aliases].map(wordsOf);
    const whole = names.map((words) => words.join(""));
    const fields: [string[], number][] = [
      [names[0], 3],
      [names.flat(), 2],
      [wordsOf(kind.meaning), 1],
    ];
    const weights = wanted.map(
      (word) => fields.find(([words]) => words.some((known) => known.startsWith(word)))?.[1] ?? 0,
    );
    if (whole.includes(joined)) return whole[0] === joined ? 7 : 6;
    if (whole.some((name) => name.startsWith(joined))) return 5;
    // "renban line" and "antiknights" go on from a name.
    const goesOn = whole.some((name) => name.length > 3 && joined.startsWith(name));
    return Math.max(weights.includes(0) ? 0 : weights.reduce((a, b) => a + b) / weights.length, goesOn ? 2.4 : 0);
  };
  const scored = rules.map((rule) => ({ rule, score: score(rule) })).filter(({ score }) => score > 0);
  return scored.sort((a, b) => b.score - a.score).map(({ rule }) => rule);
}
