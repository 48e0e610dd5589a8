version: 1
kind: diagonal
meaning: >
  No digit repeats on a long diagonal: `main` runs down from the top left corner, and `anti` from the
  top right.
parameters:
  direction: {type: "enum{main, anti}", keyword: true}
maths: |
  noRepeats(diagonal(direction))
drawing:
  - {diagonal: diagonal(direction)}
sketches: {main diagonal: "main", anti-diagonal: "anti"}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: diagonal anti
  satisfies: 3 1 2 3
  breaks: 3 1 1 4
