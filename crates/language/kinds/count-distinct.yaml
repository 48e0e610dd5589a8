version: 1
kind: count-distinct
meaning: The digit in `cell` is the number of different digits in the cells.
parameters:
  cells: set<cell>
  cell: cell
maths: |
  let shown = faceDigits(cells);
  D(cell) = (if shortcut(2 < |cells| < 64 ∧ shown ⊆ setOf(𝔄))
    then (count times∈tally(⟨D(c) : c∈cells⟩): times > 0) else |shown|)
drawing:
  - {area: cells, colour: "#b39ddb"}
  - {circle: cell, colour: "#8e73c9"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: count-distinct r1c2..r1c4 cell r1c1
  satisfies: 2 4 1 4
  breaks: 2 4 1 3
