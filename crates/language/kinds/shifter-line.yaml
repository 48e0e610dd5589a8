version: 1
kind: shifter-line
meaning: >
  No digit on the line is 5. A step inside a region keeps both the parity and the side of 5. A step
  across a border changes exactly one of the two.
parameters:
  line: {type: path<cell>, default: []}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
needs:
  - {test: "isLine(line, edges, false)", asks: "its cells, or connected `edges` that cover them"}
maths: |
  let changes = λa:cell, b:cell:
    (if odd(D(a)) = odd(D(b)) then 0 else 1) + (if high(D(a)) = high(D(b)) then 0 else 1);
  (∀c∈lineCells(line, edges): D(c) ≠ 5)
  ∧ ∀step∈links(line, edges, false): changes(step[0], step[1]) = (if sameRegion(step[0], step[1]) then 0 else 1)
drawing:
  - {line: [line, edges], colour: "#e6b422"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9], regions: [[r1c1, r1c2], [r1c3, r1c4]]}
  rule: shifter-line r1c1-r1c2-r1c3-r1c4
  satisfies: 2 4 8 6
  breaks: 2 4 7 9
