version: 1
kind: digit-count
meaning: Exactly `count` of the cells hold one of the listed digits.
parameters:
  cells: set<cell>
  digits: list<digit>
  count: position
maths: |
  count = |{c∈cells: D(c) ∈ digits}|
drawing:
  - {cage: cells, colour: "#283593", text: [count, '" of "', digits]}
sketches: ["{cells} digits [1, 2] count ?"]
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: digit-count r1c1..r1c3 digits [1, 2] count 2
  satisfies: 1 4 1
  breaks: 1 4 3
