version: 1
kind: outside
meaning: >
  The cells hold every listed digit, at least as often as it is listed. A cell that is named twice
  counts twice.
parameters:
  cells: path<cell>
  digits: list<digit>
expects:
  - {test: '|cells| ≠ 1', asks: "all of its cells, as in `r1c1..r1c3`, and has only one"}
maths: |
  ∀wanted∈setOf(digits): multiplicity(digits, wanted) ≤ (count c∈cells: D(c) = wanted)
drawing:
  - {outside: cells, text: digits, colour: "#37474f"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: outside r1c1-r1c2 digits [4]
  satisfies: 2 4 1 3
  breaks: 2 1 4 3
