version: 1
kind: sudoku
meaning: >
  No digit repeats in a row, a column or a box. The line also sets up the board: `sudoku 6x6`,
  `sudoku 6x6 boxes 3x2`, `sudoku 9x9 boxes none`, or `sudoku 9x9 at r7c7` for one of several grids.
parameters:
  houses:
    type: set<set<cell>>
    default: Houses
    description: The rows, columns and boxes of the grid. They follow from the line, and are never written.
maths: |
  ∀house∈houses: noRepeats(house)
drawing: []
sketches: {}
example:
  board: {rows: 9, cols: 9, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: sudoku 9x9
  satisfies: "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
  breaks: "213456789456789123789123456231564897564897231897231564312645978645978312978312645"
