version: 1
kind: mean-lines
meaning: The digits on each line have the same mean.
parameters:
  lines: list<list<cell>>
needs:
  - {test: "∀line∈lines: |line| > 0", asks: "a cell on every line"}
maths: |
  ∀i∈[1,|lines|): sum_D(lines[i]) × |lines[0]| = sum_D(lines[0]) × |lines[i]|
drawing:
  - {line: lines, colour: "#8fb8de"}
example:
  board: {rows: 1, cols: 5, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: mean-lines lines [r1c1-r1c2, r1c3-r1c4-r1c5]
  satisfies: 3 7 2 4 9
  breaks: 3 7 2 4 4
