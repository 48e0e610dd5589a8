version: 1
kind: distinct-readings
meaning: Each row and each column is read from both ends, and no two readings are the same.
maths: |
  allDifferentLists(⟨⟨D(c) : c∈reading⟩ : reading∈Readings⟩)
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: distinct-readings
  satisfies: 1 2 3 4
  breaks: 1 2 2 3
