version: 1
kind: quadruple
meaning: The cells hold every listed digit. A digit that is listed twice is there at least twice.
parameters:
  cells: set<cell>
  digits: list<digit>
expects:
  - {test: '|digits| ≤ |cells|', asks: "all the cells around its circle, and has fewer cells than digits"}
maths: |
  ∀wanted∈setOf(digits): multiplicity(digits, wanted) ≤ (count c∈cells: D(c) = wanted)
drawing:
  - {dot: cells, text: digits, size: 0.56}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: quadruple r1c1-r1c2-r2c1-r2c2 digits [3,3,4]
  satisfies: |
    3 1
    4 3
  breaks: |
    3 1
    4 4
