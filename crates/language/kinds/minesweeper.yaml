version: 1
kind: minesweeper
meaning: Each marked cell is unshaded, and its digit counts the shaded cells among the eight around it.
parameters:
  cells: set<cell>
maths: |
  ∀c∈cells: ¬shaded(c) ∧ (count near∈moves("king", c): shaded(near)) = D(c)
drawing:
  - {square: cells, colour: "#555555"}
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3, 4]}
  rule: minesweeper r1c2
  satisfies: |
    1 3 2
    4 1 3
    shading
    #..
    .##
  breaks: |
    1 3 2
    4 1 3
    shading
    #..
    ..#
