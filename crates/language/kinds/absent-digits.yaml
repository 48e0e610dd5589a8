version: 1
kind: absent-digits
meaning: None of the cells holds a listed digit.
parameters:
  cells: set<cell>
  digits: list<digit>
maths: |
  excludes(cells, digits)
drawing:
  - {cage: cells, colour: "#c0392b", text: ['"no "', digits]}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5]}
  rule: absent-digits r1c1-r1c2-r1c3 digits [1,5]
  satisfies: 2 4 3
  breaks: 2 5 3
