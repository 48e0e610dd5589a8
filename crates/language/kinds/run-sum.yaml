version: 1
kind: run-sum
meaning: The digits that are consecutive with the digit before or after them add up to the sum.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  sum: number
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  sum = countRun(cells)
drawing:
  - {outside: cells, text: sum, colour: "#b26a00"}
example:
  board: {rows: 1, cols: 5, symbols: [1, 2, 3, 4, 5]}
  rule: run-sum r1c1-r1c2-r1c3-r1c4-r1c5 sum 7
  satisfies: 1 3 4 2 5
  breaks: 1 3 5 4 2
