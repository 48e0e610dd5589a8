version: 1
kind: clone
meaning: All the cells hold the same digit. Two cloned shapes take one clue for each pair of matching cells.
parameters:
  cells: set<cell>
maths: |
  allEqual(⟨D(c) : c∈cells⟩)
drawing:
  - {area: cells}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: clone r1c2-r2c1
  satisfies: |
    1 4
    4 2
  breaks: |
    1 4
    3 1
