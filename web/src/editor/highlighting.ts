// Colours for a case file. This only cuts lines into words: what they mean is for the parser to say.

import { HighlightStyle, StreamLanguage, StringStream, syntaxHighlighting } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** The words that open a line, with what each says. */
export const OPENERS: Record<string, string> = {
  givens: "Digits that are given, as in `givens r1c1=5 r2c3=7`.",
  rule: "A formula that must hold, as in `rule D(r1c1) < D(r2c2)`.",
  let: "Names a formula, as in `let Ring = {r2c2, r2c5}`.",
  unknown: "Something to find besides the digits: a set of cells, a partition, a path or a loop.",
  witness: "An unknown that is shown, and on which solutions are not compared.",
  value: "What a cell counts as, as in `value c = 2 * D(c)`.",
  maybe: "A clue that holds only where a formula asks, as in `maybe a: thermo r1c1-r1c2`.",
  not: "Negates the rule after it.",
  draw: "A mark for the clue above, as in `draw circle r1c1 blue`.",
  reads: "`reads V` makes every clue read values, not digits.",
};

/** The words of formulas that are not names in the prelude. */
export const KEYWORDS: Record<string, string> = {
  forall: "True for each member, as in `forall c in C: D(c) > 0`.",
  exists: "True for some member, as in `exists c in r1c1..r1c3: D(c) = 5`.",
  count: "How many members pass, as in `count c in C: odd(D(c))`.",
  sum: "The total over the members, as in `sum c in r1c1..r1c3: D(c)`.",
  product: "The product over the members.",
  lambda: "A function, as in `lambda c: D(c) > 4`.",
  where: "Keeps only the members that pass.",
  if: "`if … then … else …`",
  then: "`if … then … else …`",
  else: "`if … then … else …`",
  and: "Both are true.",
  or: "One or both are true.",
  not: "It is false.",
  implies: "If the first is true, so is the second.",
  iff: "Both are true, or neither.",
  in: "It is a member.",
  notin: "It is no member.",
  subset: "Each member of the first is in the second.",
  union: "The members of either.",
  intersect: "The members of both.",
  mod: "The remainder.",
  empty: "The set with no members.",
  true: "Truth.",
  false: "Falsehood.",
};

const FREE_TEXT = ["rule", "let", "value", "givens", "unknown", "witness"];

interface State {
  part: "start" | "header" | "bare" | "prose" | "rules" | "yaml";
  /** The word that opens the logical line, once it has come. */
  opener: string;
  margin: number;
  brackets: number;
}

function token(stream: StringStream, state: State): string | null {
  if (stream.sol() && isBorder(stream, state)) return "meta";
  if (state.part === "prose") return (stream.skipToEnd(), "prose");
  if (stream.eatSpace()) return null;
  if (stream.match(/^#(\s.*|$)/)) return "comment";
  if (stream.match(/^"(\\.|[^"\\])*":/)) return state.opener ? "propertyName" : "labelName";
  if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
  if (stream.match(/^r\d+c\d+\b/i)) return "cell";
  if (state.part === "header" || state.part === "yaml") {
    if (stream.match(/^[\w-]+(?=:)/)) return "propertyName";
    return (stream.match(/^\w+|^./u), null);
  }
  if (!state.opener && stream.match(/^[\w.-]+:(?!\/)/)) return "labelName";
  const word = (stream.match(state.opener ? /^\p{L}[\p{L}\d_]*/u : /^#?[\w-]+/) as RegExpMatchArray | null)?.[0];
  if (word && !state.opener) {
    if (word !== "not" && word !== "maybe") state.opener = word;
    return Object.hasOwn(OPENERS, word) ? "keyword" : "kind";
  }
  const inFormula = FREE_TEXT.includes(state.opener) || state.brackets > 0;
  if (word) return inFormula ? (Object.hasOwn(KEYWORDS, word) ? "keyword" : null) : "propertyName";
  if (stream.match(/^\d+(x\d+)?|^\?/)) return "number";
  const sign = stream.next() ?? "";
  state.brackets += Number("([{".includes(sign)) - Number(")]}".includes(sign));
  return null;
}

/** Takes in the start of a line. True if it is the border of a header or a fence, which is then passed. */
function isBorder(stream: StringStream, state: State): boolean {
  const fence = /^ {0,3}(?:`{3,}|~{3,})\s*(\S*)/.exec(stream.string);
  const isDelimiter = stream.string.trimEnd() === "---" && (state.part === "start" || state.part === "header");
  if (isDelimiter) state.part = state.part === "start" ? "header" : "bare";
  else if (fence) state.part = fence[1] === "rules" ? "rules" : fence[1] ? "yaml" : "prose";
  else if (state.part === "start") state.part = "bare";
  if (isDelimiter || fence) return (stream.skipToEnd(), true);
  if (state.part === "bare" && /^\p{Lu}[^:]*$/u.test(stream.string)) state.part = "prose";

  const isDeeper = stream.indentation() > state.margin && !/^\s*draw \w/.test(stream.string);
  const goesOn =
    (isDeeper || /^\s*[)\]}]/.test(stream.string)) && (state.brackets > 0 || FREE_TEXT.includes(state.opener));
  if (!goesOn && !/^\s*#(\s|$)/.test(stream.string)) {
    Object.assign(state, { opener: "", brackets: 0, margin: stream.indentation() });
  }
  return false;
}

const startState = (): State => ({ part: "start", opener: "", margin: 0, brackets: 0 });

export const language = StreamLanguage.define<State>({
  startState,
  token,
  tokenTable: { kind: tags.typeName, cell: tags.atom, prose: tags.content },
  languageData: { commentTokens: { line: "#" } },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.typeName, class: "word-kind" },
    { tag: tags.keyword, class: "word-keyword" },
    { tag: tags.atom, class: "word-cell" },
    { tag: tags.number, class: "word-number" },
    { tag: [tags.string, tags.labelName], class: "word-string" },
    { tag: [tags.comment, tags.meta, tags.content], class: "word-comment" },
    { tag: tags.propertyName, class: "word-argument" },
  ]),
);

/** What is being written at `offset`, or undefined in a comment, a string, the header or prose. */
export function contextAt(editor: EditorState, offset: number) {
  const state = startState();
  let last: string | null = null;
  for (const line of `${editor.sliceDoc(0, offset)} `.split("\n")) {
    const stream = new StringStream(line, editor.tabSize, 2);
    for (last = null; !stream.eol(); stream.start = stream.pos) last = token(stream, state);
  }
  if (!["bare", "rules"].includes(state.part) || last === "comment" || last === "string") return undefined;
  return { opener: state.opener, inFormula: FREE_TEXT.includes(state.opener) || state.brackets > 0 };
}
