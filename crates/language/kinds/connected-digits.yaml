version: 1
kind: connected-digits
meaning: Those of the cells that hold a listed digit form one orthogonal group, which is not empty.
parameters:
  cells: {type: set<cell>, default: C}
  digits: list<digit>
maths: |
  connected({c∈cells: D(c) ∈ digits})
drawing:
  - {note: digits}
sketches: ["digits [1, 2, 3]"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: connected-digits digits [1, 2]
  satisfies: 3 1 2 4
  breaks: 1 3 2 4
