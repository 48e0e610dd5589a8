version: 1
kind: primality
meaning: Prime and composite digits alternate along the line, so none is 1 or less.
parameters:
  line: {type: path<cell>, default: []}
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
needs:
  - {test: "isLine(line, edges, loop)", asks: "its cells, or connected `edges` that cover them and no `loop`"}
maths: |
  (∀c∈lineCells(line, edges): prime(D(c)) ∨ composite(D(c)))
  ∧ ∀step∈links(line, edges, loop): prime(D(step[0])) ≠ prime(D(step[1]))
drawing:
  - {line: [line, edges], colour: "#8fbf6a", closed: loop}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: primality r1c1-r1c2-r1c3
  satisfies: 9 7 6
  breaks: 1 7 6
