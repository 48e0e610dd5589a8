// The places of a board and of its margin, by the names of cells. A place above the first row is in row 0.

export type Step = readonly [down: number, across: number];

/** A straight run of cells that comes in from the margin. */
export interface Run {
  arrow: string;
  isDiagonal: boolean;
  cells: string[];
}

const WAYS: [string, Step][] = [
  ["↓", [1, 0]],
  ["→", [0, 1]],
  ["↑", [-1, 0]],
  ["←", [0, -1]],
  ["↘", [1, 1]],
  ["↙", [1, -1]],
  ["↗", [-1, 1]],
  ["↖", [-1, -1]],
];

export function placeOf(name: string): [row: number, column: number] {
  const [row, column] = name.split(/[rc]/).slice(1).map(Number);
  return [row, column];
}

export function moved(name: string, [down, across]: Step): string {
  const [row, column] = placeOf(name);
  return `r${row + down}c${column + across}`;
}

/** The places strictly between two on one row, column or diagonal. */
export function between(from: string, to: string): string[] {
  const [down, across] = placeOf(to).map((end, axis) => end - placeOf(from)[axis]);
  const isStraight = down * across === 0 || Math.abs(down) === Math.abs(across);
  const length = isStraight ? Math.max(Math.abs(down), Math.abs(across)) - 1 : 0;
  return Array.from({ length }, (_, step) =>
    moved(from, [Math.sign(down) * (step + 1), Math.sign(across) * (step + 1)]),
  );
}

export class Grid {
  readonly cells: Set<string>;
  readonly margin: Set<string>;

  constructor(cells: string[]) {
    this.cells = new Set(cells);
    const around = cells.flatMap((cell) => WAYS.map(([, step]) => moved(cell, step)));
    this.margin = new Set(around.filter((place) => !this.cells.has(place)));
  }

  /** Straight ones first. */
  runsFrom(place: string): Run[] {
    const runs = WAYS.map(([arrow, step]) => {
      const cells = [];
      for (let cell = moved(place, step); this.cells.has(cell); cell = moved(cell, step)) cells.push(cell);
      return { arrow, isDiagonal: step[0] * step[1] !== 0, cells };
    });
    return runs.filter(({ cells }) => cells.length);
  }

  /** The next cell or place of the margin that way, over any gap in the board. */
  next(from: string, step: Step): string | undefined {
    for (let [place, left] = [moved(from, step), 100]; left; [place, left] = [moved(place, step), left - 1]) {
      if (this.cells.has(place) || this.margin.has(place)) return place;
    }
    return undefined;
  }
}
