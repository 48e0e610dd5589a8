version: 1
kind: sudoku
meaning: >
  No digit repeats in a row, a column or a box. The line `sudoku 9x9` also sets up the board.
maths: |
  ∀house∈Houses: noRepeats(house)
example:
  board: {rows: 9, cols: 9, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: sudoku 9x9
  satisfies: "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
  breaks: "213456789456789123789123456231564897564897231897231564312645978645978312978312645"
