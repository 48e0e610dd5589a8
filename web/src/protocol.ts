// What the page uses of the requests and responses in schema/, and of the listing of kinds.

/** A message. It has all of the fields of a `Place`, or none. */
export interface Diagnostic extends Partial<Place> {
  message: string;
  hint?: string;
}

export interface Place {
  file: string;
  line: number;
  /** In characters, from 1. */
  column: number;
  text: string;
}

/** A clue or a given. */
export type Mention = Diagnostic & Place & { label: string; cells: string[] };

export type Clue = Mention & { last_line: number; numbers: { name: string; value: string }[] };

/** A clue with a `?`, and the numbers that can stand there. */
export type Blank = Mention & { possible: (number | string)[]; unique: (number | string)[]; tried: string };

export type Verdict = "unique" | "multiple" | "none" | "unknown";

/** How much of a hint is given. At `board`, none is. */
export type Stage = "board" | "where" | "why" | "result";

export interface Step {
  rule: string;
  placements: string[];
  eliminations: string[];
  words: string;
  look: string;
  why: string;
  sentence: string;
}

export type Edit =
  | { type: "givens"; cells: string[]; digit?: number }
  | { type: "add"; sketch: string; groups: string[][] }
  | { type: "remove"; clue: number }
  | { type: "number"; clue: number; field: number; value: string }
  | { type: "title"; title: string };

/** For each query, its fields and then its findings. */
interface Queries {
  open: [object, { text: string; more: boolean }];
  share: [object, { text: string }];
  describe: [object, { svg: string; symbols: number[]; clues: Clue[]; givens: Mention[]; unread: number }];
  edit: [{ edit: Edit }, { text: string; clue?: number }];
  unique: [object, { solutions: object[]; stored?: string; blanks?: Blank[] }];
  candidates: [object, object];
  count: [{ limit: number }, { count: number; exact: boolean }];
  estimate: [object, { estimate: number; low: number; high: number }];
  conflict: [object, { conflict: Mention[] }];
  minimise: [object, { redundant: Mention[] }];
  hint: [{ known: string[]; stage: Stage }, { steps: Step[]; solved: boolean; mistakes?: string[] }];
  export: [object, { dimacs: string }];
  convert: [{ to: "json" | "sudokupad" | "fpuzzles" | "iss" }, { text: string }];
}

export type QueryType = keyof Queries;
export type Query<Type extends QueryType> = { type: Type } & Queries[Type][0];

export interface Request<Type extends QueryType = QueryType> {
  puzzle: { text: string };
  query: Query<Type>;
  picture?: boolean;
  ignore_unknown?: boolean;
  timeout?: number;
}

/** With an `error`, the findings may be missing. */
export type Response<Type extends QueryType = QueryType> = {
  title?: string;
  format?: string;
  loaded?: string;
  verdict?: Verdict;
  svg?: string;
  error?: Diagnostic;
  notes?: string[];
  warnings?: Diagnostic[];
} & Partial<Queries[Type][1]>;

/** What the parser made of a text. */
export type Reading = Queries["describe"][1] & { title?: string };

export interface Kind {
  kind: string;
  aliases: string[];
  meaning: string;
  parameters: { name: string; type: string; usage: string; keywords: string[]; description: string }[];
  sketches: string[];
  titles: string[];
  outside: boolean;
  reference: string;
}

export interface Listing {
  kinds: Kind[];
  words: { signature: string; meaning: string }[];
  examples: { name: string; text: string }[];
}

/** A diagnostic may point into a file of the user's library, or into the JSON of a link. */
export function isInText<Found extends Diagnostic>(diagnostic: Found): diagnostic is Found & Place {
  return diagnostic.file === "puzzle";
}
