version: 1
kind: greek-carpet
meaning: The line and its unrolled copy hold the same digits in the same order.
parameters:
  line: path<cell>
  unrolled: list<cell>
needs:
  - {test: "|line| = |unrolled|", asks: "as many cells in `unrolled` as on the line"}
maths: |
  ∀i∈[0,|line|): D(line[i]) = D(unrolled[i])
drawing:
  - {line: line, colour: "#d98c8c"}
  - {line: unrolled, colour: "#d98c8c", size: 0.08}
sketches: ["{group1} unrolled {group2}"]
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: greek-carpet r1c1-r1c2 unrolled r2c2-r2c1
  satisfies: 5 8 8 5
  breaks: 5 8 5 8
