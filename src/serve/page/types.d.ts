// The types that the page's modules share. Only the type checker reads this file.

/** A message. It has all of the fields of a `Place`, or none. */
export interface Diagnostic extends Partial<Place> {
  message: string;
  hint?: string;
  /** The page's own addition: the style in which it is shown. */
  role?: Role;
}

export interface Place {
  file: string;
  line: number;
  column: number;
  text: string;
}

export type Role = "error" | "warning" | "found";

/** A clue or a given. */
export interface Mention extends Diagnostic {
  file: string;
  line: number;
  column: number;
  text: string;
  cells: string[];
}

/** A clue with a `?`, and the numbers that can stand there. */
export interface Blank extends Mention {
  possible: (number | string)[];
  unique: (number | string)[];
  tried: string;
}

export type Verdict = "unique" | "multiple" | "none" | "unknown";

/** What the page uses of each route's reply. schema/response.schema.json has all of it. */
export interface Replies {
  convert: { text: string; more: boolean };
  render: { svg: string; title?: string; format: string; symbols: number[]; clues: Mention[]; givens: Mention[] };
  unique: { verdict?: Verdict; svg?: string; stored?: string; notes: string[]; blanks?: Blank[] };
  candidates: { svg?: string };
  count: { count: number; exact: boolean };
  conflict: { conflict: Mention[]; svg: string };
  minimise: { redundant: Mention[]; svg: string };
  explain: { step: string | null; solved?: boolean; svg?: string };
  export: Blob;
  certificate: Blob;
}

export type Reading = Replies["render"];

export type Ask = <Route extends keyof Replies>(
  route: Route,
  request?: { text?: string; limit?: number; step?: number },
) => Promise<Replies[Route] & { warnings?: Diagnostic[] }>;

export interface Kind {
  kind: string;
  aliases: string[];
  meaning: string;
  sketches: string[];
  reference: string;
}

/** A replacement in the case text. Its ends count UTF-16 units. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** The elements of index.html that are more than an `HTMLElement`, by id. */
export interface Controls {
  examples: HTMLSelectElement;
  file: HTMLInputElement;
  link: HTMLInputElement;
  reference: HTMLDialogElement;
  "save-picture": HTMLButtonElement;
  search: HTMLInputElement;
  text: HTMLTextAreaElement;
}
